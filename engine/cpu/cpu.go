// Package cpu chooses and evaluates moves from the mover's view alone. All randomness comes from the caller's RNG or
// seed, and every search has a node limit, so equal requests get equal results unless the context ends first.
package cpu

import (
	"context"
	"math/rand/v2"

	"noughts/engine"
)

// Level is the CPU's playing strength.
type Level string

// The levels.
const (
	// Easy picks a legal move uniformly at random.
	Easy Level = "easy"
	// Medium takes a win and usually blocks one, but does not see forks.
	Medium Level = "medium"
	// Hard plays like Perfect with a lower node limit, and occasionally skips the search and misses a fork.
	Hard Level = "hard"
	// Perfect takes the fastest win and the slowest loss if IsSolved, and otherwise has the highest node limit.
	Perfect Level = "perfect"

	DefaultLevel = Medium
)

// Levels lists the levels, weakest first.
var Levels = []Level{Easy, Medium, Hard, Perfect}

// Request asks for a turn in an unfinished game.
type Request struct {
	Game engine.GameID
	// View is the mover's. Its PublicState is nil in a game with hidden information.
	View     engine.View
	Level    Level
	Impulses Impulses
	// RNG must not be used concurrently with the call.
	RNG *rand.Rand
}

// Choice is a turn and the number of nodes searched to find it.
type Choice struct {
	Moves     []engine.Move
	NodeCount int
}

// ChooseTurn returns a complete turn: r.View.RemainingSteps moves, or fewer if one ends the game. If a move collides
// with a hidden mark, call it again with the new view. When ctx is done it returns the best turn so far, which still
// takes a win and avoids a loss on the next turn. Only building a tablebase on first use ignores ctx, because perfect
// play requires it. ChooseTurn is safe for concurrent use.
func ChooseTurn(ctx context.Context, r Request) Choice {
	config := lookupSearchConfig(r.Game)
	sc := searchContext{ctx: ctx, level: r.Level, lookahead: r.Level.sampleLookahead(r.RNG), rng: r.RNG}
	var turn []engine.Move
	for view := r.View; len(view.Moves) > 0; {
		// The first move gets a double share of the nodes, because its search also covers the later moves.
		sc.nodeLimit = config.nodeLimits.forLevel(r.Level) * (len(turn) + 2) / (r.View.RemainingSteps + 1)
		var move engine.Move
		if sc.lookahead == lookaheadNone {
			move = pickRandomMove(view.Moves, r.RNG)
		} else {
			move = r.Impulses.pickMove(config.findBestMoves(&sc, view), view.Grid, r.RNG)
		}
		if turn = append(turn, move); len(turn) >= r.View.RemainingSteps || view.PublicState == nil {
			break
		}
		view = engine.MustPlay(view.PublicState, move).View(view.Turn())
	}
	return Choice{Moves: turn, NodeCount: sc.nodeCount}
}

// IsSolved reports whether Perfect plays game optimally. In other games it is only the strongest level.
func IsSolved(game engine.GameID) bool { return lookupSearchConfig(game).isSolved }

// IsInstant reports whether ChooseTurn takes only microseconds, apart from building a small tablebase on first use, so
// that it can run while a press is handled.
func IsInstant(game engine.GameID, level Level) bool {
	return level == Easy || lookupSearchConfig(game).isInstant
}

// Impulses are a player's two private random biases among tied moves, which players know as subtle and rare. They
// change no rule. With neither, the choice is uniform. Easy ignores them.
type Impulses struct {
	FavorsEdge        bool `json:"subtle,omitempty"`
	FavorsBottomRight bool `json:"rare,omitempty"`
}

// pickMove samples one of tiedMoves, then one more per impulse, which keeps the sample that it favors. Sampling is with
// replacement, so every move stays possible.
func (i Impulses) pickMove(tiedMoves []engine.Move, grid engine.Grid, rng *rand.Rand) engine.Move {
	move := pickRandomMove(tiedMoves, rng)
	if i.FavorsBottomRight {
		if other := pickRandomMove(tiedMoves, rng); other.To > move.To {
			move = other
		}
	}
	if i.FavorsEdge {
		if other := pickRandomMove(tiedMoves, rng); computeCenterDistance(grid, other.To) > computeCenterDistance(grid, move.To) {
			move = other
		}
	}
	return move
}

func pickRandomMove(moves []engine.Move, rng *rand.Rand) engine.Move {
	return moves[rng.IntN(len(moves))]
}

// computeCenterDistance returns the Manhattan distance from cell to the center of grid, in half cells.
func computeCenterDistance(grid engine.Grid, cell engine.Cell) int {
	column, row := grid.ToCoordinates(cell)
	dx, dy := 2*column+1-grid.Columns, 2*row+1-grid.Rows
	return max(dx, -dx) + max(dy, -dy)
}
