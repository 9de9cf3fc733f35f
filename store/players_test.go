package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store"
)

func TestPersonaHasSeparateRecordUntilDeleted(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		annPersona := match.Person{ID: ann.ID, Persona: 1, Name: "Hero", Universe: "Club"}
		recordWin(t, s, annPersona, bob)
		recordWin(t, s, bob, ann)
		assert.Equal(t, match.Tally{Wins: 2}, recordWin(t, s, withCommunity(annPersona, "x", "Hero"), bob).HeadToHeadTally)
		assert.Equal(t, []match.Tally{{Wins: 2}, {Losses: 1}}, []match.Tally{loadStats(t, s, annPersona).HumanTally, loadStats(t, s, ann).HumanTally})
		assert.Equal(t, ann.Name, must(s.FindPersonByHandle(t.Context(), "telegram", "ann")).Name)
		opponents := []record.OpponentTally{{Person: annPersona, Losses: 2}, {Person: withPersona(ann, 0, ann.Name), Wins: 1}}
		assert.Equal(t, opponents, loadStats(t, s, bob).OpponentTallies)

		liveMatch := createMatch(t, s, newStoredMatch(newSeatedMatch(engine.Classic, annPersona, cat)))
		require.ErrorContains(t, s.DeletePersona(t.Context(), ann), "not a named persona")
		require.NoError(t, s.DeletePersona(t.Context(), annPersona))
		liveMatch.Match = playMoves(liveMatch.Match, classicWinMoves)
		require.NoError(t, s.Save(t.Context(), liveMatch, nil))
		assert.Empty(t, liveMatch.Ratings)
		assert.Equal(t, record.Stats{Person: annPersona, TallyByLevel: map[cpu.Level]match.Tally{}, Version: 3}, loadStats(t, s, annPersona))
		assert.Empty(t, loadHistory(t, s, annPersona))
		assert.Empty(t, formatLeaderboard(t, s, "x", annPersona, 5))
		assert.Equal(t, 2, must(s.LoadLeaderboard(t.Context(), "", engine.Classic.ID, ann, 5)).PlayerCount)
		assert.Equal(t, opponents, loadStats(t, s, bob).OpponentTallies)
		assert.Equal(t, []match.Player{{Person: annPersona}}, loadHistory(t, s, cat)[0].Opponents)
		assert.Len(t, loadHistory(t, s, ann), 1)
	})
}

func TestAnonymousPlayersHaveNoRecordAndNoHeadToHead(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		anonymousAnn, redacted := withPersona(ann, match.AnonymousPersona, ""), match.Person{Persona: match.AnonymousPersona}
		stored := recordWin(t, s, anonymousAnn, bob)
		assert.Zero(t, recordWin(t, s, bob, withPersona(cat, match.AnonymousPersona, "")).HeadToHeadTally)
		assert.Equal(t, match.Tally{Wins: 1, Losses: 1}, loadStats(t, s, bob).HumanTally)
		assert.Empty(t, loadStats(t, s, bob).OpponentTallies)
		assert.Equal(t, []match.Player{{Person: redacted}}, loadHistory(t, s, bob)[1].Opponents)
		assert.False(t, must(s.HavePlayedTogether(t.Context(), ann.ID, bob.ID)))
		for _, person := range []match.Person{anonymousAnn, ann} {
			assert.Zero(t, loadStats(t, s, person).TotalTally())
			assert.Empty(t, loadHistory(t, s, person))
			assert.False(t, must(s.HasPlayedMatch(t.Context(), person, stored.ID)))
		}
	})
}

func TestFindPersonByHandleReturnsLatestOwner(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		createMatch(t, s, newStoredMatch(newStartedMatch(t, ann, bob)))
		found, err := s.FindPersonByHandle(t.Context(), "telegram", "ANN")
		require.NoError(t, err)
		assert.Equal(t, match.Person{ID: ann.ID, Name: ann.Name, Handle: "ann"}, found)

		time.Sleep(2 * time.Millisecond)
		createMatch(t, s, newStoredMatch(newStartedMatch(t, match.Person{ID: "telegram:3", Handle: "ann"}, bob)))
		found, err = s.FindPersonByHandle(t.Context(), "telegram", "ann")
		require.NoError(t, err)
		assert.EqualValues(t, "telegram:3", found.ID)

		_, err = s.FindPersonByHandle(t.Context(), "discord", "ann")
		require.ErrorIs(t, err, store.ErrNotFound)
	})
}
