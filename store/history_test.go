package store_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store"
)

func TestHistoryIsPaginatedNewestFirst(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		assert.Equal(t, record.History{PageCount: 1}, must(s.LoadHistory(t.Context(), ann, 3, 2)))
		var ids []match.ID
		for range 5 {
			ids = append(ids, createResignedMatch(t, s, match.NewAgainstCPU(classicSetup, ann, cpu.Hard, startTime, newRNG()), ann).ID)
		}
		live := createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob)))
		for pageIndex, expected := range map[int][]match.ID{-1: {ids[4], ids[3]}, 1: {ids[2], ids[1]}, 2: {ids[0]}, math.MaxInt: {ids[0]}} {
			page := must(s.LoadHistory(t.Context(), ann, pageIndex, 2))
			var actual []match.ID
			for _, game := range page.Games {
				actual = append(actual, game.MatchID)
			}
			assert.Equal(t, expected, actual)
			assert.Equal(t, [2]int{min(max(pageIndex, 0), 2), 3}, [2]int{page.PageIndex, page.PageCount})
		}
		game := loadHistory(t, s, ann)[0]
		assert.WithinDuration(t, time.Now(), game.EndedAt, time.Hour)
		assert.Equal(t, record.HistoryEntry{
			MatchID: ids[4], Game: engine.Classic.ID, Opponents: []match.Player{{Level: cpu.Hard}}, Outcome: record.OutcomeLoss, EndedAt: game.EndedAt,
		}, game)
		assert.True(t, must(s.HasPlayedMatch(t.Context(), ann, ids[0])))
		assert.False(t, must(s.HasPlayedMatch(t.Context(), withPersona(ann, 1, ""), ids[0])))
		assert.False(t, must(s.HasPlayedMatch(t.Context(), ann, live.ID)))
	})
}

func TestOneDeviceGameAffectsOnlyHistory(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		for i, m := range []match.Match{newSeatedMatch(engine.Classic, ann, ann), newSeatedMatch(engine.Trio, ann, ann, ann)} {
			m.OneDevice = true
			stored := newStoredMatch(m)
			stored.HeadToHeadTally = match.Tally{Draws: 7}
			for createMatch(t, s, stored); stored.Match.IsLive(); require.NoError(t, s.Save(t.Context(), stored, nil)) {
				assert.Equal(t, liveCounts{games: 1}, countLive(t, s, ann))
				assert.Len(t, loadHistory(t, s, ann), i)
				stored.Match = stored.Match.HandleDeadline(stored.Match.Deadline)
			}
			assert.Zero(t, countLive(t, s, ann))
			assert.Equal(t, match.Tally{Draws: 7}, stored.HeadToHeadTally)
			assert.Equal(t, record.Stats{Person: ann, TallyByLevel: map[cpu.Level]match.Tally{}}, loadStats(t, s, ann))
			games := loadHistory(t, s, ann)
			require.Len(t, games, i+1)
			assert.Equal(t, record.HistoryEntry{MatchID: stored.ID, Game: m.Game, Outcome: record.OutcomeOneDevice, EndedAt: games[0].EndedAt}, games[0])
		}
	})
}

func TestRatingTrendListsRatedResultsOfOneGame(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		patternNamedPersona := withPersona(cat, 1, `"game":"classic"`)
		first := recordWin(t, s, ann, bob)
		finishMatch(t, s, newSeatedMatch(engine.Misere, ann, patternNamedPersona), classicWinMoves)
		finishMatch(t, s, match.NewAgainstCPU(classicSetup, ann, cpu.Easy, startTime, newRNG()), classicWinMoves)
		second := recordWin(t, s, bob, ann)
		assert.Equal(t, []rating.Change{first.Ratings[0], second.Ratings[1]}, must(s.LoadRatingTrend(t.Context(), ann, engine.Classic.ID)))
		assert.Empty(t, must(s.LoadRatingTrend(t.Context(), cat, engine.Classic.ID)))
	})
}
