package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/store"
)

func TestStatsTrackStreaksUntilReset(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		createResignedMatch(t, s, newStartedMatch(t, ann, bob), bob)
		createResignedMatch(t, s, newStartedMatch(t, bob, ann), bob)
		createResignedMatch(t, s, match.NewAgainstCPU(classicSetup, ann, cpu.Hard, startTime, newRNG()), ann)
		assert.Equal(t, match.Tally{Losses: 3}, createResignedMatch(t, s, newStartedMatch(t, bob, ann), bob).HeadToHeadTally)
		assert.Equal(t, match.Record{
			Person: ann, HumanTally: match.Tally{Wins: 3}, TallyByLevel: map[cpu.Level]match.Tally{cpu.Hard: {Losses: 1}},
			Streak: 1, BestStreak: 2, Version: 4,
		}, loadRecord(t, s, ann))

		require.ErrorIs(t, s.ResetStats(t.Context(), ann, 3), store.ErrConflict)
		require.NoError(t, s.ResetStats(t.Context(), ann, 4))
		assert.Equal(t, match.Record{Person: ann, TallyByLevel: map[cpu.Level]match.Tally{}, Version: 5}, loadRecord(t, s, ann))
		assert.Equal(t, match.Tally{Losses: 3}, loadRecord(t, s, bob).TotalTally())
		assert.Equal(t, match.Tally{Wins: 1}, createResignedMatch(t, s, newStartedMatch(t, bob, ann), ann).HeadToHeadTally)
	})
}

func TestThreePlayerResultsAreEachCountedOnce(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		cat := match.Person{ID: "telegram:3", Name: "Cat"}
		m, _ := match.NewChallenge(match.Setup{Game: engine.Trio.ID, TimeControl: timeControl}, ann, bob, startTime, newRNG())
		m, _ = m.Join(cat, startTime, newRNG())
		m, _ = m.Join(bob, startTime, newRNG())
		stored := createResignedMatch(t, s, m, bob)
		assert.Equal(t, match.Tally{Losses: 1}, loadRecord(t, s, bob).HumanTally)
		assert.Zero(t, loadRecord(t, s, ann).TotalTally())
		assert.Equal(t, [2]liveCounts{{}, {games: 1}}, [2]liveCounts{countLive(t, s, bob), countLive(t, s, cat)})

		loaded, err := s.Load(t.Context(), stored.ID)
		require.NoError(t, err)
		loaded.Match = loaded.Match.HandleDeadline(startTime.Add(time.Hour))
		require.NoError(t, s.Save(t.Context(), &loaded, nil))
		assert.Equal(t, []match.Tally{{Losses: 1}, {Losses: 1}, {Wins: 1}}, []match.Tally{loadRecord(t, s, ann).HumanTally, loadRecord(t, s, bob).HumanTally, loadRecord(t, s, cat).HumanTally})
		assert.Zero(t, createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob))).HeadToHeadTally, "a three-player game must not count in a head-to-head score")
	})
}
