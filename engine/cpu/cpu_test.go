package cpu

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestChooseTurnReturnsCompleteLegalTurn(t *testing.T) {
	for _, registered := range engine.Games {
		for _, game := range []engine.Game{registered, withUnknownID(registered)} {
			t.Run(string(game.ID), func(t *testing.T) {
				rng := newRNG(1)
				states := playRandomGame(game, rng)
				for i := range scaleForShortMode(40) {
					state := states[rng.IntN(len(states))]
					r := newRequest(game, state, Levels[i%len(Levels)], rng)
					r.Impulses = Impulses{FavorsEdge: i%3 == 0, FavorsBottomRight: i%5 == 0}
					playTurn(&countdownContext{t.Context(), rng.IntN(40)}, t, state, r)
				}
			})
		}
	}
}

func TestChooseTurnIsDeterministicUnderConcurrency(t *testing.T) {
	for _, game := range engine.Games {
		state := playNotation(t, game, game.ExampleMoves)
		if state.Outcome().Over {
			state = game.InitialState
		}
		var choices [4]Choice
		var wg sync.WaitGroup
		for i := range choices {
			wg.Go(func() { choices[i] = ChooseTurn(t.Context(), newRequest(game, state, Hard, newRNG(2))) })
		}
		wg.Wait()
		for _, choice := range choices[1:] {
			assert.Equal(t, choices[0], choice, game.ID)
		}
	}
}

func TestSearchStopsAtNodeLimitOrCancellation(t *testing.T) {
	for _, game := range []engine.Game{engine.Stacks, engine.Four, engine.Gomoku, engine.Pairs, engine.Trio, engine.Ultimate, withUnknownID(engine.Four)} {
		t.Run(string(game.ID), func(t *testing.T) {
			state := engine.MustPlay(game.InitialState, game.InitialState.Moves()[3])
			assert.Zero(t, ChooseTurn(newExpiredContext(t), newRequest(game, state, Perfect, newRNG(1))).NodeCount)
			assert.Equal(t, 5*pollIntervalNodes, ChooseTurn(&countdownContext{t.Context(), 5}, newRequest(game, state, Perfect, newRNG(1))).NodeCount)
			synctest.Test(t, func(t *testing.T) {
				assert.Equal(t, lookupSearchConfig(game.ID).nodeLimits.hard, ChooseTurn(t.Context(), newRequest(game, state, Hard, newRNG(1))).NodeCount)
			})
		})
	}
}

func TestIsSolvedAndIsInstantClassifyGames(t *testing.T) {
	var solvedGames []engine.GameID
	for _, game := range append([]engine.Game{withUnknownID(engine.Classic)}, engine.Games...) {
		if IsSolved(game.ID) {
			solvedGames = append(solvedGames, game.ID)
		}
		assert.True(t, IsInstant(game.ID, Easy))
		for _, level := range Levels {
			assert.True(t, IsInstant(engine.Classic.ID, level))
			if IsInstant(game.ID, level) {
				assert.Zero(t, ChooseTurn(t.Context(), newRequest(game, game.InitialState, level, newRNG(1))).NodeCount, "%s %s", game.ID, level)
			}
		}
	}
	assert.Equal(t, []engine.GameID{"classic", "misere", "wild", "vanishing", "morris", "siege"}, solvedGames)
}

func TestPhantomChoiceDependsOnlyOnInformationSet(t *testing.T) {
	first, second := playNotation(t, engine.Phantom, "a1 b2 b2 c1 b1"), playNotation(t, engine.Phantom, "a1 b2 b2 c1 c3")
	require.NotEqual(t, first, second)
	for _, level := range Levels {
		for seed := range uint64(20) {
			assert.Equal(t, ChooseTurn(t.Context(), newRequest(engine.Phantom, first, level, newRNG(seed))),
				ChooseTurn(t.Context(), newRequest(engine.Phantom, second, level, newRNG(seed))))
		}
	}
}

func TestPhantomTriesWinAndBlocksDiscoveredThreat(t *testing.T) {
	for moves, expected := range map[string]string{"a1 c3 b1 a3": "c1", "a1 c3 b1 a1 b1": "c1"} {
		best := findPerfectMoves(t, engine.Phantom, playNotation(t, engine.Phantom, moves))
		require.Len(t, best, 1)
		assert.Equal(t, expected, engine.Phantom.InitialState.View(engine.NoSeat).Grid.FormatMove(best[0]))
	}
}

func TestTrioBlocksNextPlayerFirstAndIgnoresDepartedPlayer(t *testing.T) {
	// O threatens d3 and the triangle d5.
	twoThreats := playNotation(t, engine.Trio, "a1 a3 a5 f1 b3 b5 f6 c3 c5")
	for expected, state := range map[string]engine.State{"d3": twoThreats, "d5": engine.MustPlay(twoThreats, engine.Move{LeavingSeat: engine.Second})} {
		for _, level := range []Level{Hard, Perfect} {
			r := newRequest(engine.Trio, state, level, newRNG(1))
			assert.Equal(t, expected, r.View.Grid.FormatMove(ChooseTurn(newExpiredContext(t), r).Moves[0]))
		}
	}
}

func TestTrioPerfectBeatsMediumAfterPlayerLeaves(t *testing.T) {
	rng, state := newRNG(1), engine.MustPlay(engine.Trio.InitialState, engine.Move{LeavingSeat: engine.First})
	for !state.Outcome().Over {
		level := map[engine.Seat]Level{engine.Second: Medium, engine.Third: Perfect}[state.Turn()]
		state = playTurn(&countdownContext{t.Context(), 500}, t, state, newRequest(engine.Trio, state, level, rng))
	}
	assert.Equal(t, engine.Third, state.Outcome().Winner)
}
