//go:build unix

package store_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// SQLite keeps writing to a WAL that has been renamed, but syncing it by name fails.
func TestOnlyDurableWritesWaitForSync(t *testing.T) {
	path, ctx := filepath.Join(t.TempDir(), "noughts.db"), t.Context()
	s := openTestStore(t, "sqlite:"+path)
	start := newSeatedMatch(engine.Classic, ann, bob)
	id := createMatch(t, s, newStoredMatch(start)).ID
	require.NoError(t, os.Rename(path+"-wal", path+"-moved"))
	save := func(mutate func(*store.StoredMatch)) error {
		stored := must(s.Load(ctx, id))
		mutate(&stored)
		return s.Save(ctx, &stored, nil)
	}

	require.NoError(t, save(func(stored *store.StoredMatch) {
		stored.Match.Proposal = match.Proposal{Steps: []match.Step{{To: new(engine.Cell(8))}}}
	}), "a proposal")
	require.NoError(t, save(func(stored *store.StoredMatch) { stored.MatchDueAt = startTime }), "a tick")
	require.NoError(t, markDelivered(t, s, "one", id, 0))
	assert.True(t, tryConsumeMention(t, s, "telegram@cat", time.Now(), 1))

	require.ErrorIs(t, save(func(stored *store.StoredMatch) { stored.Match = playMoves(start, "a1") }), os.ErrNotExist, "a move")
	require.ErrorIs(t, save(func(stored *store.StoredMatch) { stored.Match = must(stored.Match.LeaveChat(bob, startTime)) }), os.ErrNotExist, "a result")
	require.ErrorIs(t, s.Create(ctx, newStoredMatch(start), "new"), os.ErrNotExist)
	_, err := s.UpdateProfile(ctx, cat, func(*profile.Profile) error { return nil }, store.Job{Kind: "erase", Key: string(cat.ID)})
	require.ErrorIs(t, err, os.ErrNotExist, "a job")
	require.ErrorIs(t, s.Erase(ctx, cat.ID), os.ErrNotExist)
	assert.Error(t, s.Ping(ctx), "a failed sync must fail the readiness check")
}
