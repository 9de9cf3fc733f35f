package cpu

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"noughts/engine"
)

// EvalRequest asks for the evaluation of moves in an unfinished game.
type EvalRequest struct {
	Game engine.GameID
	// View is the mover's.
	View engine.View
	// Moves are the legal moves to evaluate.
	Moves []engine.Move
	// FocusMoves is a subset of Moves that is searched as deeply as the best moves, whatever their values.
	FocusMoves []engine.Move
	// BudgetFraction is the node limit as a fraction of the Perfect level's.
	BudgetFraction float64
	// MaxDepth limits iterative deepening to that many turns. Zero means no limit.
	MaxDepth int
	// Hypothetical is true if the position may be unreachable in legal play.
	Hypothetical bool
	Seed         uint64
}

// ExpectedScores holds each seat's expected score, or "chance" for short: 1 for a win, 0.5 for a draw, 0 for a loss.
type ExpectedScores [engine.Third + 1]float64

// Evaluation is the result of Move under best play.
type Evaluation struct {
	Move           engine.Move
	ExpectedScores ExpectedScores
	// Exact is true if the result is proven. Winner, if there is one, then wins within Plies turns, counting every
	// seat's turns and the current one.
	Exact  bool
	Winner engine.Seat
	Plies  int
	// Depth is the depth in turns that iterative deepening reached, or zero for other searches.
	Depth int
}

// evaluateFunc returns an Evaluation for each of the request's Moves, in order.
type evaluateFunc func(*searchContext, EvalRequest) []Evaluation

// EvaluateMoves returns an Evaluation for each of request.Moves, in order, or nil for a Hypothetical view that matches
// no position. When ctx is done it returns its results so far. It is safe for concurrent use.
func EvaluateMoves(ctx context.Context, request EvalRequest) []Evaluation {
	config := lookupSearchConfig(request.Game)
	nodeLimit := int(request.BudgetFraction * float64(config.nodeLimits.perfect))
	sc := searchContext{ctx: ctx, nodeLimit: nodeLimit, rng: rand.New(rand.NewPCG(request.Seed, 0))}
	return config.evaluateMoves(&sc, request)
}

// NewExactEvaluation returns the evaluation of a move after which winner wins within plies. NoSeat means a draw.
func NewExactEvaluation(move engine.Move, order []engine.Seat, winner engine.Seat, plies int) Evaluation {
	e := Evaluation{Move: move, Exact: true, Winner: winner}
	if winner != engine.NoSeat {
		e.ExpectedScores[winner], e.Plies = 1, plies
		return e
	}
	for _, seat := range order {
		e.ExpectedScores[seat] = evenExpectedScore
	}
	return e
}

// Compare is positive if seat prefers e to other: the higher chance, and then the faster win or the slower loss.
func (e Evaluation) Compare(other Evaluation, seat engine.Seat) int {
	speed := cmp.Compare(other.Plies, e.Plies)
	if e.Winner != seat {
		speed = -speed
	}
	return cmp.Or(cmp.Compare(e.ExpectedScores[seat], other.ExpectedScores[seat]), speed)
}

// newHeuristicEvaluation assigns chance to the mover, order[0], and 1-chance to every other seat.
func newHeuristicEvaluation(move engine.Move, order []engine.Seat, chance float64) Evaluation {
	e := Evaluation{Move: move}
	for _, seat := range order {
		e.ExpectedScores[seat] = 1 - chance
	}
	e.ExpectedScores[order[0]] = chance
	return e
}

// evaluateTactics returns exact evaluations for the moves that end the game by the end of the next player's turn, and
// evenExpectedScore for the others. It consumes no budget.
func evaluateTactics(p position, request EvalRequest) []Evaluation {
	order, evaluations := request.View.TurnOrder, make([]Evaluation, len(request.Moves))
	for i, move := range request.Moves {
		switch classifyMove(p, move, lookaheadFull) {
		case immediateWin, winThisTurn:
			evaluations[i] = NewExactEvaluation(move, order, order[0], 1)
		case immediateLoss:
			evaluations[i] = NewExactEvaluation(move, order, order[1], 1)
		case lossNextTurn:
			evaluations[i] = NewExactEvaluation(move, order, order[1], 2)
		default:
			p.play(move)
			if evaluations[i] = newHeuristicEvaluation(move, order, evenExpectedScore); p.outcome().Over {
				evaluations[i] = NewExactEvaluation(move, order, engine.NoSeat, 0)
			}
			p.undo()
		}
	}
	return evaluations
}

// topMoveCount is how many of the best moves are searched further once the budget is too small for all.
const topMoveCount = 7

// selectTopMoves returns the count indices into r.Moves with the highest chance, followed by those of r.FocusMoves.
func (r EvalRequest) selectTopMoves(indices []int, count int, chance func(int) float64) []int {
	indices = slices.Clone(indices)
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(chance(b), chance(a)) })
	count = min(count, len(indices))
	focused := slices.DeleteFunc(indices[count:], func(i int) bool { return !slices.Contains(r.FocusMoves, r.Moves[i]) })
	return indices[:count+len(focused)]
}

func listInexactIndices(evaluations []Evaluation) (indices []int) {
	for i, evaluation := range evaluations {
		if !evaluation.Exact {
			indices = append(indices, i)
		}
	}
	return indices
}
