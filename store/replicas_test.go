package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
)

func TestEachProcessHasOneHeartbeat(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		startedAt := time.UnixMilli(1_800_000_000_000)
		latest := store.Heartbeat{Replica: "a", StartedAt: startedAt, ServingSince: startedAt, ConfirmedAt: startedAt.Add(time.Second)}
		for _, heartbeat := range []store.Heartbeat{{Replica: "a"}, {Replica: "a", StartedAt: startedAt}, latest} {
			require.NoError(t, s.SaveHeartbeat(t.Context(), heartbeat))
		}
		require.NoError(t, s.DeleteHeartbeat(t.Context(), store.Heartbeat{Replica: "a"}))
		heartbeats, err := s.ListHeartbeats(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []store.Heartbeat{latest}, heartbeats)
	})
}
