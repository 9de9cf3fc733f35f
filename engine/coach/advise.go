// Package coach scores and explains moves, completes and critiques proposals, and reviews games, with no text or I/O.
// It uses only one seat's view, and every search has a node limit, so equal arguments get equal results unless the
// context ends first. It then returns its best result so far, which still accounts for a win or a loss on the next
// turn. All functions are safe for concurrent use, and their results are stored as JSON.
package coach

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
)

// Request identifies a turn to analyze in an unfinished game.
type Request struct {
	Game engine.GameID
	// View is the mover's, at the start of the turn.
	View engine.View
	// Level sets the search budget. In a solved game, scores are exact at every level.
	Level cpu.Level
	// Seed is the only source of randomness.
	Seed uint64
	// ChosenMoves is a legal, incomplete prefix of the turn.
	ChosenMoves []engine.Move
}

// Advice is the result of Advise. It is the zero value if the view has no moves.
type Advice struct {
	// Options holds every move that can follow Request.ChosenMoves, in the view's order. If the turn continues after a
	// move, its score is that of the best continuation.
	Options []Option `json:"options"`
	// Suggestion is the recommended turn, from its first move. No option scores above it.
	Suggestion
}

// Option is a legal move and its score.
type Option struct {
	Move  engine.Move `json:"move"`
	Score Score       `json:"score"`
}

// LookupScore returns the score of move, or false if move is not in a.Options.
func (a Advice) LookupScore(move engine.Move) (Score, bool) {
	if i := slices.IndexFunc(a.Options, func(o Option) bool { return o.Move == move }); i >= 0 {
		return a.Options[i].Score, true
	}
	return Score{}, false
}

// budgetFractions holds each level's cpu.EvalRequest.BudgetFraction for a complete turn.
var budgetFractions = map[cpu.Level]float64{cpu.Easy: 1.0 / 32, cpu.Medium: 1.0 / 12, cpu.Hard: 1.0 / 4, cpu.Perfect: 1}

// Advise scores every legal move, and recommends a turn.
func Advise(ctx context.Context, r Request) Advice {
	view, hasNextStep := advanceView(r.View, r.ChosenMoves)
	if !hasNextStep {
		return Advice{}
	}
	req := r.newEvalRequest(view)
	evaluations := cpu.EvaluateMoves(ctx, req)
	return r.buildAdvice(ctx, evaluations, selectBestMove(req, evaluations), req.BudgetFraction)
}

// buildAdvice recommends a turn that continues with best.Move, and spends budgetFraction on each later move.
func (r Request) buildAdvice(ctx context.Context, evaluations []cpu.Evaluation, best cpu.Evaluation, budgetFraction float64) Advice {
	turn := r.appendBestMoves(ctx, append(slices.Clone(r.ChosenMoves), best.Move), budgetFraction)
	advice := Advice{Turn: turn, Score: newScore(best, r.View.Turn())}
	for _, evaluation := range evaluations {
		advice.Options = append(advice.Options, Option{evaluation.Move, newScore(evaluation, r.View.Turn())})
	}
	advice.Reason = r.buildReason(advice, turn, advice.Score)
	return advice
}

// newEvalRequest covers all moves of one step of the turn, with that step's share of the budget.
func (r Request) newEvalRequest(view engine.View) cpu.EvalRequest {
	stepBudget := budgetFractions[r.Level] / float64(r.View.RemainingSteps)
	return cpu.EvalRequest{Game: r.Game, View: view, Moves: view.Moves, BudgetFraction: stepBudget, Seed: r.Seed}
}

// appendBestMoves appends the best move to turn until turn is complete.
func (r Request) appendBestMoves(ctx context.Context, turn []engine.Move, budgetFraction float64) []engine.Move {
	for {
		view, hasNextStep := advanceView(r.View, turn)
		if !hasNextStep {
			return turn
		}
		req := r.newEvalRequest(view)
		req.BudgetFraction = budgetFraction
		turn = append(turn, selectBestMove(req, cpu.EvaluateMoves(ctx, req)).Move)
	}
}

// advanceView returns the mover's view after moves, a prefix of the turn, and whether the turn continues.
func advanceView(view engine.View, moves []engine.Move) (_ engine.View, hasNextStep bool) {
	if len(moves) >= view.RemainingSteps {
		return engine.View{}, false
	}
	if len(moves) > 0 {
		view = engine.MustPlay(view.PublicState, moves...).View(view.Turn())
	}
	return view, len(view.Moves) > 0
}

// selectBestMove returns the best of evaluations. It breaks ties by preferring a move that ends the game, then the
// highest cell weight, which is the easiest to explain, and then at random by the request's Seed.
func selectBestMove(req cpu.EvalRequest, evaluations []cpu.Evaluation) cpu.Evaluation {
	seat, cellWeights := req.View.Turn(), computeCellWeights(req.View)
	rankGameEnd := func(e cpu.Evaluation) int {
		if e.Winner == seat && e.Plies == 1 && engine.MustPlay(req.View.PublicState, e.Move).Outcome().Over {
			return 1
		}
		return 0
	}
	evaluations = slices.Clone(evaluations)
	rng := rand.New(rand.NewPCG(req.Seed, 0))
	rng.Shuffle(len(evaluations), func(i, j int) { evaluations[i], evaluations[j] = evaluations[j], evaluations[i] })
	return slices.MaxFunc(evaluations, func(a, b cpu.Evaluation) int {
		return cmp.Or(a.Compare(b, seat), cmp.Compare(rankGameEnd(a), rankGameEnd(b)), cmp.Compare(cellWeights[a.Move.To], cellWeights[b.Move.To]))
	})
}

// Score is the value of a move for its mover under best play.
type Score struct {
	// ExpectedPercent is the expected score from 0 to 100, where a draw counts 50. Only an exact score is 0 or 100.
	ExpectedPercent int    `json:"chance"`
	Result          Result `json:"result,omitempty"`
	// Plies is the maximum number of turns until a Win or a Loss, counting every seat's turns and the current one. In a
	// solved game it is exact.
	Plies int `json:"plies,omitempty"`
}

// Result is a proven outcome, or ResultEstimate.
type Result string

// The results.
const (
	ResultEstimate Result = ""
	ResultWin      Result = "win"
	ResultDraw     Result = "draw"
	ResultLoss     Result = "loss"
)

// IsExact reports whether the result is proven.
func (s Score) IsExact() bool { return s.Result != ResultEstimate }

// TurnCount returns the number of the mover's turns until a Win or a Loss, including the current one.
func (s Score) TurnCount() int { return (s.Plies + 1) / 2 }

// Compare is positive if s is better than other: the higher chance, and then the faster win or the slower loss.
func (s Score) Compare(other Score) int {
	speed := cmp.Compare(other.Plies, s.Plies)
	if s.Result == ResultLoss {
		speed = -speed
	}
	return cmp.Or(cmp.Compare(s.ExpectedPercent, other.ExpectedPercent), speed)
}

func newScore(evaluation cpu.Evaluation, seat engine.Seat) Score {
	s := Score{ExpectedPercent: toPercent(evaluation.ExpectedScores[seat]), Plies: evaluation.Plies}
	switch {
	case !evaluation.Exact:
		s.ExpectedPercent = min(max(s.ExpectedPercent, 1), 99)
	case evaluation.Winner == seat:
		s.Result = ResultWin
	case evaluation.Winner == engine.NoSeat:
		s.Result = ResultDraw
	default:
		s.Result = ResultLoss
	}
	return s
}

func toPercent(fraction float64) int { return int(math.Round(100 * fraction)) }
