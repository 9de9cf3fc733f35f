package coach_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// referenceSolver is memoized minimax on a 3×3 board, independent of the engine's rules.
type referenceSolver struct {
	lineLoses, allowsAnyMark bool
	cache                    map[solverNode]int
}

type solverNode struct {
	cells [9]engine.Mark
	mover engine.Mark
}

var winningLines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// computeMoveValue returns 100-plies for a win, plies-100 for a loss, and zero for a draw.
func (s referenceSolver) computeMoveValue(node solverNode, cell engine.Cell, mark engine.Mark) int {
	node.cells[cell], node.mover = mark, engine.X+engine.O-node.mover
	for _, line := range winningLines {
		if node.cells[line[0]] == mark && node.cells[line[1]] == mark && node.cells[line[2]] == mark {
			if s.lineLoses {
				return -99
			}
			return 99
		}
	}
	if !slices.Contains(node.cells[:], engine.EmptyMark) {
		return 0
	}
	switch reply := s.computeBestValue(node); {
	case reply > 0:
		return 1 - reply
	case reply < 0:
		return -1 - reply
	}
	return 0
}

func (s referenceSolver) computeBestValue(node solverNode) int {
	bestValue, isCached := s.cache[node]
	if isCached {
		return bestValue
	}
	bestValue = -100
	for cell := range engine.Cell(9) {
		for _, mark := range []engine.Mark{engine.X, engine.O} {
			if node.cells[cell] == engine.EmptyMark && (s.allowsAnyMark || mark == node.mover) {
				bestValue = max(bestValue, s.computeMoveValue(node, cell, mark))
			}
		}
	}
	s.cache[node] = bestValue
	return bestValue
}

func toScore(value int) coach.Score {
	switch {
	case value > 0:
		return coach.Score{ExpectedPercent: 100, Result: coach.ResultWin, Plies: 100 - value}
	case value < 0:
		return coach.Score{Result: coach.ResultLoss, Plies: 100 + value}
	}
	return coach.Score{ExpectedPercent: 50, Result: coach.ResultDraw}
}

func TestAdviceAndReviewMatchReferenceSolver(t *testing.T) {
	// An odd stride keeps all four levels in the sample.
	stride := 1
	if testing.Short() {
		stride = 25
	} else if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		stride = 7
	}
	for _, c := range []struct {
		game          engine.Game
		solver        referenceSolver
		positionCount int
	}{{engine.Classic, referenceSolver{}, 4520}, {engine.Misere, referenceSolver{lineLoses: true}, 4520}, {engine.Wild, referenceSolver{allowsAnyMark: true}, 11093}} {
		t.Run(string(c.game.ID), func(t *testing.T) {
			t.Parallel()
			c.solver.cache = map[solverNode]int{}
			positionCount := 0
			visitReachableStates(t, c.game, func(state engine.State, path []engine.Move) {
				if positionCount++; positionCount%stride == 0 {
					requireMatchesSolver(t, c.game, c.solver, state, path, cpu.Levels[positionCount%len(cpu.Levels)])
				}
			})
			require.Equal(t, c.positionCount, positionCount)
		})
	}
}

func requireMatchesSolver(t *testing.T, game engine.Game, s referenceSolver, state engine.State, path []engine.Move, level cpu.Level) {
	r := newRequest(game, state, level)
	node := solverNode{mover: state.Turn().Mark()}
	for cell, square := range r.View.Squares {
		node.cells[cell] = square.Mark
	}
	solve := func(move engine.Move) coach.Score {
		return toScore(s.computeMoveValue(node, move.To, r.View.FindPieceForMove(move).Mark))
	}
	var expected []coach.Option
	for _, move := range r.View.Moves {
		expected = append(expected, coach.Option{Move: move, Score: solve(move)})
	}
	advice, best := coach.Advise(t.Context(), r), toScore(s.computeBestValue(node))
	if !slices.Equal(expected, advice.Options) || advice.Score != best || solve(advice.Turn[0]) != best {
		t.Fatalf("after %s: actual advice %v, expected options %v", formatMoves(r.View.Grid, path), advice, expected)
	}
	requireCorrectReason(t, r, advice, advice.Turn, advice.Reason)
	for i, option := range expected {
		turn := []engine.Move{option.Move}
		requireCorrectReason(t, r, advice, turn, coach.ExplainTurn(r, advice, turn))
		// Wild has five times as many moves, so review only one move per distinct score.
		if s.allowsAnyMark && slices.ContainsFunc(expected[:i], func(o coach.Option) bool { return o.Score == option.Score }) {
			continue
		}
		report, err := coach.ReviewGame(t.Context(), game, slices.Concat(path, turn))
		require.NoError(t, err)
		actual, verdict := report.Turns[len(path)], coach.VerdictBest
		if played := option.Score; played.Result == coach.ResultLoss && best.Result != coach.ResultLoss {
			verdict = coach.VerdictLosing
		} else if played.Result != best.Result || best.Result == coach.ResultWin && best.Plies == 1 && played.Plies > 1 {
			verdict = coach.VerdictInaccurate
		}
		if !report.Exact || actual.ScoreBefore != best || actual.ScoreAfter != option.Score || actual.Verdict != verdict ||
			actual.ExpectedScores[state.Turn()-engine.First] != option.Score.ExpectedPercent ||
			actual.MissedWin != (best.Result == coach.ResultWin && option.Score.Result != coach.ResultWin) ||
			(actual.BetterSuggestion.Turn != nil) != (verdict != coach.VerdictBest) || verdict != coach.VerdictBest && solve(actual.BetterSuggestion.Turn[0]) != best {
			t.Fatalf("unexpected review after %s: %+v", formatMoves(r.View.Grid, slices.Concat(path, turn)), actual)
		}
	}
}
