package store_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store"
	"noughts/store/storetest"
)

func exportAccount(t *testing.T, s *store.Store, account match.Person) string {
	t.Helper()
	var export strings.Builder
	require.NoError(t, s.Export(t.Context(), account.ID, &export))
	return export.String()
}

func TestExportOmitsOtherAccountsAndHiddenInfo(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		seedZoeData(t, s)
		createMatch(t, s, newStoredMatch(playMoves(newSeatedMatch(engine.Phantom, bob, zoe), "c3")))
		export := exportAccount(t, s, zoe)
		var parsed struct{ Records, Games []json.RawMessage }
		require.NoError(t, json.Unmarshal([]byte(export), &parsed))
		assert.Len(t, parsed.Records, 2)
		assert.Len(t, parsed.Games, store.AccountBatchSize+13)
		for _, included := range []string{string(zoe.ID), "ZoeNow", "Zorro", "Zland", "Zoey", `"Bob"`, classicWinMoves, "1662", "ended_at"} {
			assert.Contains(t, export, included)
		}
		for _, omitted := range []string{string(bob.ID), string(cat.ID), "web:", "secret", "c3"} {
			assert.NotContains(t, export, omitted)
		}

		recordWin(t, s, withPersona(zoe, match.AnonymousPersona, ""), ann)
		for _, substring := range zoeIdentifiers {
			assert.NotContains(t, strings.ToLower(exportAccount(t, s, ann)), substring)
		}
	})
}

func TestExportListsEveryOpponentAndCoachedResult(t *testing.T) {
	const opponentCount = 2*store.AccountBatchSize + 1
	forEachStore(t, func(t *testing.T, s *store.Store) {
		seedWins(t, s, opponentCount, opponentCount)
		coachedZoe := zoe
		coachedZoe.Assistance = match.Assistance{Augmentation: match.AugmentationReviewing}
		recordWin(t, s, bob, coachedZoe)
		finishMatch(t, s, newSeatedMatch(engine.Trio, zoe, bob, cat), trioWinMoves)
		var export struct {
			Records []struct {
				AgainstPeople match.Tally `json:"against_people"`
				Coached       match.Tally
				Rivals        []record.OpponentTally
				CoachedRivals []record.OpponentTally `json:"coached_rivals"`
			}
			Games []struct{ Coached bool }
		}
		require.NoError(t, json.Unmarshal([]byte(exportAccount(t, s, zoe)), &export))
		assert.Len(t, export.Records[0].Rivals, opponentCount)
		assert.Equal(t, match.Tally{Wins: opponentCount + 1}, export.Records[0].AgainstPeople)
		assert.Equal(t, match.Tally{Losses: 1}, export.Records[0].Coached)
		assert.Equal(t, []record.OpponentTally{{Name: "Bob", Losses: 1}}, export.Records[0].CoachedRivals)
		assert.Equal(t, []struct{ Coached bool }{{false}, {true}, {false}}, export.Games[opponentCount-1:])
	})
}

// seedWins stores gameCount wins of zoe in the empty store s, against opponentCount people in turn.
func seedWins(t testing.TB, s *store.Store, gameCount, opponentCount int) {
	t.Helper()
	require.NoError(t, s.Seed(t.Context(), nil, func(yield func(store.StoredMatch) bool) {
		for n := range gameCount {
			if !yield(*newStoredMatch(playMoves(newSeatedMatch(engine.Classic, zoe, newWebPerson(n%opponentCount)), classicWinMoves))) {
				return
			}
		}
	}))
}

func TestExportStreamsWithoutHoldingConnection(t *testing.T) {
	const gameCount = 20 * store.AccountBatchSize
	s := openTestStore(t, storetest.NewDatabase(t, "sqlite"))
	seedWins(t, s, gameCount, 1)
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(s.Export(t.Context(), zoe.ID, writer)) }()
	start := make([]byte, 20_000)
	must(io.ReadFull(reader, start))

	// The export is now blocked in a write. It includes this game only if it has not yet read all the others.
	recordWin(t, s, zoe, bob)
	assert.Contains(t, exportAccount(t, s, bob), "Zoe")
	var export struct{ Games []json.RawMessage }
	require.NoError(t, json.Unmarshal(append(start, must(io.ReadAll(reader))...), &export))
	assert.Len(t, export.Games, gameCount+1)
}

func BenchmarkExport40000Games(b *testing.B) {
	s := openTestStore(b, storetest.NewDatabase(b, "sqlite"))
	seedWins(b, s, 40_000, 5000)
	for b.Loop() {
		require.NoError(b, s.Export(b.Context(), zoe.ID, io.Discard))
	}
}
