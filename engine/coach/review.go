package coach

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
)

// These are budget fractions: totalReviewBudget is divided among the moves, up to maxMoveBudget for each.
const totalReviewBudget, maxMoveBudget = 5, 0.5

// ReviewGame reviews each completed turn from its mover's view, however the game ended. It fails on an illegal move.
func ReviewGame(ctx context.Context, game engine.Game, moves []engine.Move) (Report, error) {
	turns, finalState, err := replayTurns(game, moves)
	if err != nil {
		return Report{}, err
	}
	r := reviewer{game: game, budgetFraction: min(totalReviewBudget/float64(len(moves)+1), maxMoveBudget)}
	hasLeft := func(seat engine.Seat) bool { return slices.Contains(moves, engine.Move{LeavingSeat: seat}) }
	r.remainingSeats = slices.DeleteFunc(game.InitialState.View(engine.NoSeat).TurnOrder, hasLeft)
	report := Report{Turns: make([]TurnReview, len(turns)), Exact: true}
	// Iterate backward, so that a position's proven result also proves the move that led to it.
	positionEval := r.evaluatePosition(ctx, finalState)
	for i, turn := range slices.Backward(turns) {
		review := &report.Turns[i]
		*review, positionEval = r.reviewTurn(ctx, turn, positionEval)
		review.Number = i + 1
		report.Exact = report.Exact && (review.Verdict == VerdictUnjudged || review.ScoreBefore.IsExact() && review.ScoreAfter.IsExact())
	}
	report.InitialExpectedScores, report.DecisiveTurn = r.toExpectedPercents(positionEval), findDecisiveTurn(report.Turns, finalState.Outcome())
	for seat := range engine.Seat(game.SeatCount) {
		report.Accuracy = append(report.Accuracy, computeAccuracy(report.Turns, engine.First+seat))
	}
	return report, nil
}

type reviewer struct {
	game           engine.Game
	budgetFraction float64
	remainingSeats []engine.Seat
}

func (r reviewer) newEvalRequest(state engine.State) cpu.EvalRequest {
	view := state.View(state.Turn())
	return cpu.EvalRequest{Game: r.game.ID, View: view, Moves: view.Moves, BudgetFraction: r.budgetFraction}
}

// evaluatePosition returns the evaluation of the best move in state, or the result of a finished game.
func (r reviewer) evaluatePosition(ctx context.Context, state engine.State) cpu.Evaluation {
	if outcome := state.Outcome(); outcome.Over {
		return cpu.NewExactEvaluation(engine.Move{}, r.remainingSeats, outcome.Winner, 0)
	}
	req := r.newEvalRequest(state)
	return selectBestMove(req, cpu.EvaluateMoves(ctx, req))
}

// reviewTurn takes the evaluation of the position after turn, and returns that of the position before it.
func (r reviewer) reviewTurn(ctx context.Context, turn playedTurn, positionEval cpu.Evaluation) (TurnReview, cpu.Evaluation) {
	review := TurnReview{Seat: turn.states[0].Turn(), Moves: turn.moves, ExpectedScores: r.toExpectedPercents(positionEval)}
	for i, move := range slices.Backward(turn.moves) {
		if move.LeavingSeat != engine.NoSeat {
			positionEval = r.evaluatePosition(ctx, turn.states[i])
			continue
		}
		req := r.newEvalRequest(turn.states[i])
		req.FocusMoves = turn.moves[i:]
		evaluations := cpu.EvaluateMoves(ctx, req)
		played := &evaluations[slices.Index(req.Moves, move)]
		endsTurn := i == len(turn.moves)-1
		if *played = backUpEvaluation(req.View, *played, positionEval, endsTurn); endsTurn && !positionEval.Exact {
			review.ExpectedScores = r.toExpectedPercents(*played)
		}
		positionEval = selectBestMove(req, evaluations)
		step := TurnReview{ScoreBefore: newScore(positionEval, review.Seat), ScoreAfter: newScore(*played, review.Seat)}
		step.Verdict = computeVerdict(step.ScoreBefore, step.ScoreAfter)
		if cmp.Or(cmp.Compare(step.Verdict.severity(), review.Verdict.severity()), cmp.Compare(step.scoreLoss(), review.scoreLoss())) <= 0 {
			continue
		}
		review.Verdict, review.ScoreBefore, review.ScoreAfter = step.Verdict, step.ScoreBefore, step.ScoreAfter
		if review.Verdict != VerdictBest {
			review.BetterSuggestion = r.suggestBetterTurn(ctx, turn, i, evaluations, positionEval)
			review.MissedWin = review.ScoreBefore.Result == ResultWin && review.ScoreAfter.Result != ResultWin
		}
	}
	return review, positionEval
}

// backUpEvaluation corrects the estimate played with successorEval, if that is exact or differs by majorScoreLoss. It
// does not with hidden information, where the mover could not have known successorEval.
func backUpEvaluation(view engine.View, played, successorEval cpu.Evaluation, endsTurn bool) cpu.Evaluation {
	switch seat := view.Turn(); {
	case played.Exact, view.PublicState == nil:
	case successorEval.Exact && len(view.TurnOrder) == 2:
		if endsTurn {
			successorEval.Plies++
		}
		return cpu.NewExactEvaluation(played.Move, view.TurnOrder, successorEval.Winner, successorEval.Plies)
	case toPercent(math.Abs(successorEval.ExpectedScores[seat]-played.ExpectedScores[seat])) >= majorScoreLoss:
		played.ExpectedScores = successorEval.ExpectedScores
	}
	return played
}

// suggestBetterTurn returns turn with best.Move in place of the move at index.
func (r reviewer) suggestBetterTurn(ctx context.Context, turn playedTurn, index int, evaluations []cpu.Evaluation, best cpu.Evaluation) Suggestion {
	startIndex := index
	for startIndex > 0 && turn.moves[startIndex-1].LeavingSeat == engine.NoSeat && !engine.HasHiddenInfo(turn.states[startIndex-1]) {
		startIndex--
	}
	request := Request{Game: r.game.ID, View: r.newEvalRequest(turn.states[startIndex]).View, ChosenMoves: turn.moves[startIndex:index]}
	return request.buildAdvice(ctx, evaluations, best, r.budgetFraction).Suggestion
}

func (r reviewer) toExpectedPercents(positionEval cpu.Evaluation) (expectedScores []int) {
	for seat := range engine.Seat(r.game.SeatCount) {
		expectedScores = append(expectedScores, toPercent(positionEval.ExpectedScores[engine.First+seat]))
	}
	return expectedScores
}

// playedTurn holds the moves of a completed turn and the state before each.
type playedTurn struct {
	moves  []engine.Move
	states []engine.State
}

// replayTurns splits moves into completed turns, and also returns the state after the last of those.
func replayTurns(game engine.Game, moves []engine.Move) (turns []playedTurn, finalState engine.State, err error) {
	var turn playedTurn
	state, finalState := game.InitialState, game.InitialState
	for i, move := range moves {
		turn.moves, turn.states = append(turn.moves, move), append(turn.states, state)
		before := state
		if state, err = state.Play(move); err != nil {
			return nil, nil, fmt.Errorf("move %d: %w", i+1, err)
		}
		if engine.EndsTurn(before, state) {
			turns, turn, finalState = append(turns, turn), playedTurn{}, state
		}
	}
	return turns, finalState, nil
}

// Report is the review of a game.
type Report struct {
	// Turns has one entry for each completed turn.
	Turns []TurnReview `json:"turns"`
	// DecisiveTurn is the Number of the turn that decided the game, or zero if none did.
	DecisiveTurn int `json:"decider,omitempty"`
	// Accuracy has one entry per seat, in seat order.
	Accuracy []Accuracy `json:"accuracy"`
	// InitialExpectedScores is each seat's chance before the first turn.
	InitialExpectedScores []int `json:"start"`
	// Exact is true if no score in the report is an estimate.
	Exact bool `json:"exact,omitempty"`
}

// WithOutcome returns r adjusted for an outcome that the board did not decide, such as a loss on time.
func (r Report) WithOutcome(outcome engine.Outcome) Report {
	r.DecisiveTurn = findDecisiveTurn(r.Turns, outcome)
	return r
}

// Accuracy is one seat's quality of play. Percent is meaningless if TurnCount is zero.
type Accuracy struct {
	Percent   int `json:"percent"`
	TurnCount int `json:"turns"`
}

// TurnReview is the review of one turn. A turn of several moves gets the verdict of its worst move.
type TurnReview struct {
	// Number is one-based, and equals the match's turn counter after this turn.
	Number int         `json:"number"`
	Seat   engine.Seat `json:"seat"`
	// Moves includes departures of players and collisions with hidden marks.
	Moves   []engine.Move `json:"moves"`
	Verdict Verdict       `json:"verdict,omitempty"`
	// ScoreBefore is the mover's score with the best move, and ScoreAfter with the one played.
	ScoreBefore Score `json:"before"`
	ScoreAfter  Score `json:"after"`
	// BetterSuggestion is set for an inaccurate or a losing turn.
	BetterSuggestion Suggestion `json:"better,omitzero"`
	// MissedWin is true if BetterSuggestion forces a win and the played turn does not.
	MissedWin bool `json:"missedWin,omitempty"`
	// ExpectedScores holds each seat's chance after the turn, in seat order.
	ExpectedScores []int `json:"chances"`
}

// Verdict is how a turn compares with the best.
type Verdict string

// The verdicts.
const (
	// VerdictUnjudged is for a turn that ended because a player left.
	VerdictUnjudged Verdict = ""
	// VerdictBest keeps the result, or loses less than inaccurateScoreLoss.
	VerdictBest Verdict = "best"
	// VerdictInaccurate turns a win into a draw, delays an immediate win, or loses at least inaccurateScoreLoss.
	VerdictInaccurate Verdict = "inaccurate"
	// VerdictLosing turns a defensible position into one that is lost or likely lost.
	VerdictLosing Verdict = "losing"
)

// These are in percentage points of Score.ExpectedPercent.
const (
	inaccurateScoreLoss = 8
	majorScoreLoss      = 20
	// A seat at or below maxLosingPercent is likely to lose.
	maxLosingPercent = 25
)

func computeVerdict(best, played Score) Verdict {
	switch chanceLoss := best.ExpectedPercent - played.ExpectedPercent; {
	case chanceLoss >= majorScoreLoss && played.ExpectedPercent <= maxLosingPercent:
		return VerdictLosing
	case chanceLoss >= inaccurateScoreLoss, best.Result == ResultWin && best.Plies == 1 && played != best:
		return VerdictInaccurate
	}
	return VerdictBest
}

func (v Verdict) severity() int {
	return slices.Index([]Verdict{VerdictUnjudged, VerdictBest, VerdictInaccurate, VerdictLosing}, v)
}

func (t TurnReview) scoreLoss() int {
	return t.ScoreBefore.ExpectedPercent - t.ScoreAfter.ExpectedPercent
}

// computeAccuracy averages seat's turns, each scored as 100 minus twice its chance loss. In a solved game that is the
// percentage of turns that kept the result.
func computeAccuracy(turns []TurnReview, seat engine.Seat) Accuracy {
	var a Accuracy
	var sum float64
	for _, turn := range turns {
		if turn.Seat == seat && turn.Verdict != VerdictUnjudged {
			a.TurnCount, sum = a.TurnCount+1, sum+max(1-float64(turn.scoreLoss())/50, 0)
		}
	}
	a.Percent = toPercent(sum / float64(max(a.TurnCount, 1)))
	return a
}

// findDecisiveTurn returns the last losing turn of a seat that did not recover, or the last missed win of a drawn game,
// or else a loser's largest inaccuracy. A seat that won or drew is no loser, whatever the board showed.
func findDecisiveTurn(turns []TurnReview, outcome engine.Outcome) (number int) {
	var worst TurnReview
	isDraw := outcome.Over && outcome.Winner == engine.NoSeat
	for _, turn := range slices.Backward(turns) {
		isLoser := !isDraw && turn.Seat != outcome.Winner && turns[len(turns)-1].ExpectedScores[turn.Seat-engine.First] <= maxLosingPercent
		switch {
		case isLoser && turn.Verdict == VerdictLosing, isDraw && turn.MissedWin:
			return turn.Number
		case isLoser && turn.Verdict == VerdictInaccurate && turn.scoreLoss() > worst.scoreLoss():
			worst = turn
		}
	}
	return worst.Number
}
