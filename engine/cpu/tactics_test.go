package cpu

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

// forEachTurn yields the state after each complete turn on candidate cells. It returns false if yield does.
func forEachTurn(state engine.State, isCandidate func(engine.Cell) bool, yield func(engine.State) bool) bool {
	for _, move := range state.Moves() {
		if !isCandidate(move.To) {
			continue
		}
		next := engine.MustPlay(state, move)
		if next.Outcome().Over || next.Turn() != state.Turn() {
			if !yield(next) {
				return false
			}
		} else if !forEachTurn(next, isCandidate, yield) {
			return false
		}
	}
	return true
}

// hasTurn reports whether some turn on candidate cells leads to a state that satisfies predicate.
func hasTurn(state engine.State, isCandidate func(engine.Cell) bool, predicate func(engine.State) bool) bool {
	return !forEachTurn(state, isCandidate, func(next engine.State) bool { return !predicate(next) })
}

// newCandidateFilter accepts the cells where a win or a block is possible. On a large board, where trying every pair of
// cells is too slow, those are the cells of lines that one player has nearly filled.
func newCandidateFilter(state engine.State) func(engine.Cell) bool {
	view := state.View(engine.NoSeat)
	if view.LineLength < 5 {
		return func(engine.Cell) bool { return true }
	}
	var isCandidate [256]bool
	for _, line := range view.Grid.ListLines(view.LineLength) {
		var markCounts [engine.Triangle + 1]int
		for _, cell := range line {
			markCounts[view.Squares[cell].Mark]++
		}
		for _, cell := range line {
			isCandidate[cell] = isCandidate[cell] || min(markCounts[engine.X], markCounts[engine.O]) == 0 && markCounts[engine.EmptyMark] <= 2
		}
	}
	return func(cell engine.Cell) bool { return isCandidate[cell] }
}

// puzzle is a position in which the mover can win, or can avoid a loss on the next turn but can also allow it.
type puzzle struct {
	state      engine.State
	isWin      bool
	isSolution func(engine.State) bool
}

func findPuzzle(state engine.State) (puzzle, bool) {
	mover, isCandidate := state.Turn(), newCandidateFilter(state)
	isWon := func(next engine.State) bool { return next.Outcome().Winner == mover }
	if hasTurn(state, isCandidate, isWon) {
		return puzzle{state, true, isWon}, true
	}
	isSafe := func(next engine.State) bool {
		if outcome := next.Outcome(); outcome.Over {
			return outcome.Winner == engine.NoSeat
		}
		return !hasTurn(next, isCandidate, func(last engine.State) bool { return last.Outcome().Winner == next.Turn() })
	}
	return puzzle{state, false, isSafe}, hasTurn(state, isCandidate, func(next engine.State) bool { return !isSafe(next) }) && hasTurn(state, isCandidate, isSafe)
}

// generatePuzzles returns up to countPerKind puzzles of each kind, from the last positions of random games.
func generatePuzzles(game engine.Game, countPerKind int) (wins, blocks []puzzle) {
	rng := newRNG(7)
	for attempts := 0; min(len(wins), len(blocks)) < countPerKind && attempts < 20*countPerKind; attempts++ {
		states := playRandomGame(game, rng)
		for _, state := range states[max(0, len(states)-12):] {
			if p, found := findPuzzle(state); found && p.isWin {
				wins = append(wins, p)
			} else if found {
				blocks = append(blocks, p)
			}
		}
	}
	rng.Shuffle(len(wins), func(i, j int) { wins[i], wins[j] = wins[j], wins[i] })
	return wins[:min(countPerKind, len(wins))], blocks[:min(countPerKind, len(blocks))]
}

func TestChooseTurnNeverMissesWinOrBlock(t *testing.T) {
	games := slices.DeleteFunc(slices.Clone(engine.Games), func(game engine.Game) bool { return game.ID == engine.Phantom.ID })
	for _, game := range append(games, withUnknownID(engine.Four), withUnknownID(engine.Trio), withUnknownID(engine.Stacks), withUnknownID(engine.Misere)) {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			wins, blocks := generatePuzzles(game, scaleForShortMode(40))
			require.NotEmpty(t, blocks)
			// In misere no move wins.
			require.True(t, len(wins) > 0 || game.InitialState == engine.Misere.InitialState)
			rng := newRNG(8)
			for _, p := range slices.Concat(wins, blocks) {
				levels := []Level{Hard, Perfect}
				if p.isWin {
					levels = append(levels, Medium)
				}
				for _, level := range levels {
					for _, ctx := range []context.Context{newExpiredContext(t), &countdownContext{t.Context(), rng.IntN(40)}} {
						next := playTurn(ctx, t, p.state, newRequest(game, p.state, level, rng))
						assert.True(t, p.isSolution(next), "level %s, isWin %t", level, p.isWin)
					}
				}
			}
		})
	}
}
