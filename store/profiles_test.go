package store_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store/storetest"
)

func TestConcurrentProfileUpdatesAreAllApplied(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s := openTestStore(t, url)
		assert.Equal(t, profile.Profile{Account: match.Person{ID: ann.ID}}, must(s.LoadProfile(t.Context(), ann.ID)))
		runConcurrently(12, func() { updateProfile(t, s, ann, func(p *profile.Profile) { p.LastPersonaID++ }) })
		assert.Equal(t, profile.Profile{Account: ann, LastPersonaID: 12}, must(s.LoadProfile(t.Context(), ann.ID)))
		assert.Equal(t, ann.ID, must(s.FindPersonByHandle(t.Context(), "telegram", "ANN")).ID)

		before, rejection := dumpRows(t, url), errors.New("no")
		updateProfile(t, s, ann, func(*profile.Profile) {})
		_, err := s.UpdateProfile(t.Context(), ann, func(p *profile.Profile) error {
			p.LastPersonaID++
			return rejection
		})
		require.ErrorIs(t, err, rejection)
		assert.Equal(t, before, dumpRows(t, url))
	})
}
