package cpu

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func newRNG(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 4)) }

func newRequest(game engine.Game, state engine.State, level Level, rng *rand.Rand) Request {
	return Request{Game: game.ID, View: state.View(state.Turn()), Level: level, RNG: rng}
}

// findPerfectMoves returns every move that Perfect might pick.
func findPerfectMoves(t *testing.T, game engine.Game, state engine.State) []engine.Move {
	config := lookupSearchConfig(game.ID)
	search := searchContext{ctx: t.Context(), nodeLimit: config.nodeLimits.perfect, level: Perfect, lookahead: lookaheadFull, rng: newRNG(1)}
	return config.findBestMoves(&search, state.View(state.Turn()))
}

func newExpiredContext(t *testing.T) context.Context {
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	cancel()
	return ctx
}

// countdownContext is canceled after remainingCalls calls of Err, so a search stops at the same node in every run.
type countdownContext struct {
	context.Context
	remainingCalls int
}

func (c *countdownContext) Err() error {
	if c.remainingCalls--; c.remainingCalls < 0 {
		return context.Canceled
	}
	return nil
}

// scaleForShortMode returns count, or a tenth of it with -short.
func scaleForShortMode(count int) int {
	if testing.Short() {
		return max(count/10, 1)
	}
	return count
}

func playNotation(t testing.TB, game engine.Game, moves string) engine.State {
	t.Helper()
	state, _, err := game.PlayMoves(moves)
	require.NoError(t, err)
	return state
}

// playTurn plays the CPU's choice for r, and requires it to be one complete legal turn.
func playTurn(ctx context.Context, t *testing.T, state engine.State, r Request) engine.State {
	t.Helper()
	moves := ChooseTurn(ctx, r).Moves
	for _, move := range moves {
		require.Equal(t, r.View.Turn(), state.Turn())
		require.True(t, slices.Contains(state.Moves(), move), "%s is not legal", r.View.Grid.FormatMove(move))
		state = engine.MustPlay(state, move)
	}
	if !state.Outcome().Over {
		require.Len(t, moves, r.View.RemainingSteps)
	}
	return state
}

// playRandomGame returns the unfinished positions of a game of random moves.
func playRandomGame(game engine.Game, rng *rand.Rand) (states []engine.State) {
	for state := game.InitialState; !state.Outcome().Over; state = engine.MustPlay(state, pickRandomMove(state.Moves(), rng)) {
		states = append(states, state)
	}
	return states
}

// withUnknownID returns game with an ID that is not in searchConfigs.
func withUnknownID(game engine.Game) engine.Game {
	game.ID = "unlisted-" + game.ID
	return game
}
