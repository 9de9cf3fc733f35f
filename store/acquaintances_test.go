package store_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store"
	"noughts/store/storetest"
)

func TestOpponentsAreListedByRecencyAndCommunity(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		catPersona := withPersona(cat, 1, "Hero")
		recordWin(t, s, withCommunity(ann, "x", ann.Name), withCommunity(bob, "x", "Bobby"))
		must(s.SaveIdentity(t.Context(), store.Identity{Account: bob, Community: "x", Nickname: "Bobby"}, time.Time{}))
		recordWin(t, s, ann, withPersona(cat, match.AnonymousPersona, ""))
		time.Sleep(2 * time.Millisecond)
		recordWin(t, s, withPersona(ann, 2, "Fox"), catPersona)
		recordWin(t, s, withCommunity(newWebPerson(1), "y", "Guest"), cat)

		assert.Equal(t, []match.Person{catPersona, bob}, must(s.ListRecentOpponents(t.Context(), ann.ID)))
		assert.Contains(t, must(s.ListRankedMembers(t.Context(), "x")), match.Person{ID: bob.ID, Name: "Bobby", Handle: bob.Handle})
		assert.Len(t, must(s.ListRankedMembers(t.Context(), "y")), 1)
		assert.Equal(t, []record.OpponentTally{{Person: withPersona(bob, 0, bob.Name), Wins: 1}}, must(s.ListOpponentTalliesIn(t.Context(), ann, "x")))
		assert.Empty(t, must(s.ListOpponentTalliesIn(t.Context(), ann, "y")))
	})
}

func TestExportTellsOpponentPersonaFromAccount(t *testing.T) {
	s := openTestStore(t, storetest.NewDatabase(t, "sqlite"))
	recordWin(t, s, ann, withPersona(bob, 1, "Cat"))
	var export strings.Builder
	require.NoError(t, s.Export(t.Context(), ann.ID, &export))
	assert.Regexp(t, `"name": "Cat",\s+"persona": 1`, export.String())
	assert.NotContains(t, export.String(), string(bob.ID))
}
