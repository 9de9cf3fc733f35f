package store_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

func TestSeedProducesSameRecordsAsCreate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		urls := []string{storetest.NewDatabase(t, "sqlite"), storetest.NewDatabase(t, "sqlite")}
		referenceStore, rng := openTestStore(t, urls[0]), newRNG()
		var matches []store.StoredMatch
		for range 60 {
			var people []match.Person
			for _, n := range rng.Perm(3) {
				people = append(people, withCommunity(newWebPerson(n), match.CommunityID(fmt.Sprint(rng.IntN(2))), "P"))
			}
			m := []match.Match{
				playMoves(newSeatedMatch(engine.Classic, people[:2]...), classicWinMoves),
				playMoves(newSeatedMatch(engine.Misere, people[:2]...), classicWinMoves),
				playMoves(newSeatedMatch(engine.Trio, people...), trioWinMoves),
				playMoves(match.NewAgainstCPU(classicSetup, people[0], cpu.Easy, startTime, rng), classicWinMoves),
			}[rng.IntN(4)]
			time.Sleep(time.Hour)
			stored := store.StoredMatch{ID: match.ID(time.Now().UnixNano()), Match: m}
			matches = append(matches, stored)
			createMatch(t, referenceStore, &stored)
		}
		require.NoError(t, openTestStore(t, urls[1]).Seed(t.Context(), nil, slices.Values(matches)))
		for _, selection := range []string{
			"id, streak, best_streak, form, games, version FROM players", "* FROM tallies", "* FROM history", "* FROM links", "* FROM pairs",
			"* FROM ratings", "* FROM members", "* FROM standings", "* FROM rungs WHERE players > 0",
		} {
			expected := querySQL(t, urls[0], "SELECT "+selection)
			assert.NotEmpty(t, expected, selection)
			assert.ElementsMatch(t, expected, querySQL(t, urls[1], "SELECT "+selection), selection)
		}
	})
}
