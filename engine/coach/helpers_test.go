package coach_test

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

func newRequest(game engine.Game, state engine.State, level cpu.Level) coach.Request {
	return coach.Request{Game: game.ID, View: state.View(state.Turn()), Level: level, Seed: 1}
}

func playNotation(t *testing.T, game engine.Game, moves string) (engine.State, []engine.Move) {
	t.Helper()
	state, played, err := game.PlayMoves(moves)
	require.NoError(t, err)
	return state, played
}

// parseProposal returns the request for the position after moves, and turn parsed in that position.
func parseProposal(t *testing.T, game engine.Game, moves, turn string) (coach.Request, []engine.Move) {
	t.Helper()
	state, before := playNotation(t, game, moves)
	_, allMoves := playNotation(t, game, moves+" "+turn)
	return newRequest(game, state, cpu.Hard), allMoves[len(before):]
}

func formatMoves(grid engine.Grid, moves []engine.Move) string {
	var names []string
	for _, move := range moves {
		names = append(names, grid.FormatMove(move))
	}
	return strings.Join(names, " ")
}

func formatCells(grid engine.Grid, cells []engine.Cell) string {
	var names []string
	for _, cell := range cells {
		names = append(names, grid.FormatCellName(cell))
	}
	return strings.Join(names, " ")
}

func playMoves(t *testing.T, state engine.State, moves ...engine.Move) engine.State {
	for _, move := range moves {
		var err error
		if state, err = state.Play(move); err != nil {
			t.Fatal(err)
		}
	}
	return state
}

// playWeakGame plays at most maxTurns turns with a mix of weak levels. It returns the moves, and the state at the start
// of each turn or retry.
func playWeakGame(t *testing.T, game engine.Game, seed uint64, maxTurns int) (moves []engine.Move, states []engine.State) {
	rng := rand.New(rand.NewPCG(seed, 6))
	for state := game.InitialState; !state.Outcome().Over && len(states) < maxTurns; {
		level := []cpu.Level{cpu.Easy, cpu.Medium, cpu.Medium, cpu.Medium}[rng.IntN(4)]
		turn := cpu.ChooseTurn(t.Context(), cpu.Request{Game: game.ID, View: state.View(state.Turn()), Level: level, RNG: rng}).Moves
		states, moves, state = append(states, state), append(moves, turn...), playMoves(t, state, turn...)
	}
	return moves, states
}

// visitReachableStates calls visit once per unfinished state, with a sequence of moves that reaches it.
func visitReachableStates(t *testing.T, game engine.Game, visit func(engine.State, []engine.Move)) {
	seen := map[engine.State]bool{}
	var walk func(engine.State, []engine.Move)
	walk = func(state engine.State, path []engine.Move) {
		if seen[state] || state.Outcome().Over {
			return
		}
		seen[state] = true
		visit(state, path)
		for _, move := range state.Moves() {
			walk(playMoves(t, state, move), append(slices.Clip(path), move))
		}
	}
	walk(game.InitialState, nil)
}

// scaleCount returns a tenth of count with -short, and otherwise a third unless NOUGHTS_TEST_SLOW is set.
func scaleCount(count int) int {
	switch {
	case testing.Short():
		return max(count/10, 1)
	case os.Getenv("NOUGHTS_TEST_SLOW") == "":
		return count / 3
	}
	return count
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
