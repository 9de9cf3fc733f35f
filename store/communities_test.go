package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/store"
)

func TestMigrateCommunityKeepsRulesAndOriginalID(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		extendCooldown := func(id match.CommunityID) {
			_, err := s.UpdateCommunity(t.Context(), id, func(r *community.Rules) error {
				r.Cooldown += time.Second
				return nil
			})
			assert.NoError(t, err)
		}
		assert.Equal(t, community.Rules{ID: "a"}, must(s.LoadCommunity(t.Context(), "a")))
		runConcurrently(8, func() { extendCooldown("a") })
		extendCooldown("b")
		for _, migration := range [][2]match.CommunityID{{"a", "b"}, {"a", "b"}, {"b", "c"}, {"c", "a"}, {"x", "y"}} {
			require.NoError(t, s.MigrateCommunity(t.Context(), migration[0], migration[1]))
		}
		extendCooldown("c")
		for _, id := range []match.CommunityID{"a", "b", "c"} {
			assert.Equal(t, community.Rules{ID: "a", Cooldown: 9 * time.Second}, must(s.LoadCommunity(t.Context(), id)))
		}
		assert.Equal(t, community.Rules{ID: "x"}, must(s.LoadCommunity(t.Context(), "y")))
		extendCooldown("y")
		assert.Equal(t, community.Rules{ID: "x", Cooldown: time.Second}, must(s.LoadCommunity(t.Context(), "y")))
	})
}
