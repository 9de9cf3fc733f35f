package store_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

// truncateState is an assignment that leaves a document with its names but without its end.
const truncateState = "state = SUBSTR(state, 1, LENGTH(state) - 9)"

func damageMatch(t *testing.T, url string, id match.ID, assignment string) {
	t.Helper()
	execSQL(t, url, fmt.Sprintf("UPDATE matches SET %s WHERE id = %d", assignment, id))
}

func TestDamagedMatchIsOmittedAndErased(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, ctx, start := openTestStore(t, url), t.Context(), newSeatedMatch(engine.Classic, cat, bob)
		// More than one batch is damaged, before any match that is not.
		for range store.AccountBatchSize {
			createMatch(t, s, newStoredMatch(start))
		}
		execSQL(t, url, "UPDATE matches SET "+truncateState)
		assignments := []string{"state = '{}'", "state = 'null'", "state = REPLACE(state, 'classic', 'clasxic')"}
		if _, isSQLite := parseBackend(t, url).(store.SQLiteFile); isSQLite {
			assignments = append(assignments, "revision = 'text'")
		}
		for _, assignment := range assignments {
			id := createMatch(t, s, newStoredMatch(start)).ID
			damageMatch(t, url, id, assignment)
			_, err := s.Load(ctx, id)
			require.ErrorIs(t, err, store.ErrNotFound, assignment)
		}
		damageMatch(t, url, recordWin(t, s, cat, bob).ID, truncateState)
		finished, live := recordWin(t, s, cat, bob), createMatch(t, s, newStoredMatch(start))

		if games := must(s.ListLiveByPlayer(ctx, cat.ID)); assert.Len(t, games, 1) {
			assert.Equal(t, live.ID, games[0].ID)
		}
		if history := loadHistory(t, s, cat); assert.Len(t, history, 1) {
			assert.Equal(t, finished.ID, history[0].MatchID)
		}
		assert.Len(t, must(s.LoadRatingTrend(ctx, cat, engine.Classic.ID)), 1)
		var export bytes.Buffer
		require.NoError(t, s.Export(ctx, cat.ID, &export))
		assert.Equal(t, 2, bytes.Count(export.Bytes(), []byte(`"phase"`)))
		_, err := store.Check(ctx, parseBackend(t, url))
		require.ErrorContains(t, err, fmt.Sprint("has damaged rows, which the bot ignores, including: matches ", finished.ID-1))

		live.Match = must(live.Match.LeaveChat(cat, startTime))
		require.NoError(t, s.Save(ctx, live, nil))
		require.NoError(t, s.Erase(ctx, cat.ID))
		for _, row := range dumpRows(t, url) {
			assert.NotRegexp(t, `Cat|telegram:3\b`, row)
		}
		assert.Equal(t, liveCounts{}, countLive(t, s, bob))
		assert.Len(t, loadHistory(t, s, bob), 2)
	})
}

func TestDamagedDueMatchIsPostponedThenRetired(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, now := openTestStore(t, url), time.Now()
		createDueMatch := func(overdue time.Duration) match.ID {
			stored := newStoredMatch(newSeatedMatch(engine.Classic, ann, bob))
			stored.MatchDueAt, stored.MatchOrMessageDueAt = now.Add(-overdue), now.Add(-overdue)
			return createMatch(t, s, stored).ID
		}
		listDue := func(at time.Time) []match.ID {
			return must(s.ListDueMatchIDs(t.Context(), "one", []string{"telegram"}, at, 2))
		}
		abandoned, recent, intact := createDueMatch(25*time.Hour), createDueMatch(time.Hour), createDueMatch(time.Second)
		require.Equal(t, []match.ID{abandoned, recent}, listDue(now))
		for _, id := range listDue(now) {
			damageMatch(t, url, id, truncateState)
			_, err := s.Load(t.Context(), id)
			require.ErrorIs(t, err, store.ErrNotFound)
		}
		assert.Equal(t, []match.ID{intact}, listDue(now))
		assert.Equal(t, []match.ID{intact, recent}, listDue(now.Add(time.Hour)))
		assert.Equal(t, liveCounts{games: 2}, countLive(t, s, ann))
	})
}

func TestDamagedSettingsCanBeReplacedAndErased(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, ctx := openTestStore(t, url), t.Context()
		blockBob := func(p *profile.Profile) { p.Settings.BlockedAccounts = []match.Person{bob} }
		setCooldown := func(rules *community.Rules) error {
			rules.Cooldown = time.Minute
			return nil
		}
		updateProfile(t, s, cat, blockBob)
		expectedRules := must(s.UpdateCommunity(ctx, "telegram:-1", setCooldown))
		execSQL(t, url, "UPDATE profiles SET "+truncateState, "UPDATE communities SET "+truncateState)
		_, err := store.Check(ctx, parseBackend(t, url))
		require.ErrorContains(t, err, "profiles telegram:3, communities telegram:-1")

		assert.Equal(t, profile.Profile{Account: match.Person{ID: cat.ID}}, must(s.LoadProfile(ctx, cat.ID)))
		assert.Equal(t, updateProfile(t, s, cat, blockBob), must(s.LoadProfile(ctx, cat.ID)))
		must(s.UpdateCommunity(ctx, "telegram:-1", setCooldown))
		assert.Equal(t, expectedRules, must(s.LoadCommunity(ctx, "telegram:-1")))
		assert.Empty(t, must(store.Check(ctx, parseBackend(t, url))))

		execSQL(t, url, "UPDATE profiles SET "+truncateState)
		require.NoError(t, s.Erase(ctx, cat.ID))
		assert.Empty(t, querySQL(t, url, "SELECT id FROM profiles"))
	})
}
