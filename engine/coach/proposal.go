package coach

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
)

// Critique is the coach's assessment of a proposal.
type Critique struct {
	// Score and Reason describe the proposal itself.
	Score  Score  `json:"score"`
	Reason Reason `json:"reason"`
	// Reply is the next player's best turn. It is nil if the proposal ends the game, or with hidden information.
	Reply []engine.Move `json:"replyTurn,omitempty"`
	// BetterSuggestion is set only if another turn is clearly better.
	BetterSuggestion Suggestion `json:"better,omitzero"`
}

// Suggestion is a complete turn, with its score and reason from the mover's side.
type Suggestion struct {
	Turn   []engine.Move `json:"turn"`
	Score  Score         `json:"score"`
	Reason Reason        `json:"reason"`
}

// AgreesWithProposal reports whether the coach found no clearly better turn.
func (c Critique) AgreesWithProposal() bool { return c.BetterSuggestion.Turn == nil }

// CritiqueProposal assesses proposal, a complete legal turn. advice must be the result of Advise for r. The better turn
// need not start with r.ChosenMoves.
func CritiqueProposal(ctx context.Context, r Request, advice Advice, proposal []engine.Move) Critique {
	critique := Critique{Score: r.scoreTurn(ctx, advice, proposal)}
	if len(r.ChosenMoves) > 0 {
		r.ChosenMoves = nil
		if unconstrained := Advise(ctx, r); unconstrained.Score.Compare(advice.Score) >= 0 {
			advice = unconstrained
		}
	}
	if critique.Reason = r.buildReason(advice, proposal, critique.Score); computeVerdict(advice.Score, critique.Score) != VerdictBest {
		critique.BetterSuggestion = advice.Suggestion
	}
	if r.View.PublicState != nil {
		next := engine.MustPlay(r.View.PublicState, proposal...)
		critique.Reply = Advise(ctx, Request{Game: r.Game, View: next.View(next.Turn()), Level: r.Level, Seed: r.Seed}).Turn
	}
	return critique
}

// EvaluateTurn returns the score and reason of any complete legal turn. advice must be the result of Advise for r.
func EvaluateTurn(ctx context.Context, r Request, advice Advice, turn []engine.Move) Suggestion {
	score := r.scoreTurn(ctx, advice, turn)
	return Suggestion{turn, score, r.buildReason(advice, turn, score)}
}

// scoreTurn searches only if advice does not cover turn.
func (r Request) scoreTurn(ctx context.Context, advice Advice, turn []engine.Move) Score {
	score, found := r.lookupTurnScore(advice, turn)
	if last := len(turn) - 1; !found {
		r.ChosenMoves = turn[:last]
		score, _ = Advise(ctx, r).LookupScore(turn[last])
	}
	return score
}

// lookupTurnScore returns the score of a complete turn if advice covers it. Move order is ignored.
func (r Request) lookupTurnScore(advice Advice, turn []engine.Move) (Score, bool) {
	if len(subtractMoves(turn, advice.Turn)) == 0 {
		return advice.Score, true
	} else if rest := subtractMoves(turn, r.ChosenMoves); len(rest) == 1 && len(turn) == len(r.ChosenMoves)+1 {
		return advice.LookupScore(rest[0])
	}
	return Score{}, false
}

func subtractMoves(moves, excluded []engine.Move) []engine.Move {
	return slices.DeleteFunc(slices.Clone(moves), func(move engine.Move) bool { return slices.Contains(excluded, move) })
}

// CompleteTurn returns a complete turn in which every move satisfies isAllowed at its step, or nil if there is none. It
// plays an unconstrained step as the CPU at r.Level would, and takes the best-scoring move for a constrained one. It
// ignores r.ChosenMoves. If a move collides with a hidden mark, call it again with the new view.
func CompleteTurn(ctx context.Context, r Request, isAllowed func(step int, move engine.Move) bool) []engine.Move {
	listAllowedMoves := func(step int, view engine.View) []engine.Move {
		return slices.DeleteFunc(slices.Clone(view.Moves), func(move engine.Move) bool { return !isAllowed(step, move) })
	}
	// Move order within a turn does not matter, so choose the most constrained steps first.
	stepOrder := make([]int, r.View.RemainingSteps)
	for step := range stepOrder {
		stepOrder[step] = step
	}
	slices.SortStableFunc(stepOrder, func(a, b int) int {
		return cmp.Compare(len(listAllowedMoves(a, r.View)), len(listAllowedMoves(b, r.View)))
	})

	var moves []engine.Move
	for view, hasNextStep := advanceView(r.View, nil); hasNextStep; view, hasNextStep = advanceView(r.View, moves) {
		req := r.newEvalRequest(view)
		switch req.Moves = listAllowedMoves(stepOrder[len(moves)], view); len(req.Moves) {
		case 0:
			return nil
		case 1:
			moves = append(moves, req.Moves[0])
		case len(view.Moves):
			cpuRequest := cpu.Request{Game: r.Game, View: view, Level: r.Level, RNG: rand.New(rand.NewPCG(r.Seed, 0))}
			moves = append(moves, cpu.ChooseTurn(ctx, cpuRequest).Moves...)
		default:
			moves = append(moves, selectBestMove(req, cpu.EvaluateMoves(ctx, req)).Move)
		}
	}
	var turn []engine.Move
	for step := range stepOrder {
		if _, hasNextStep := advanceView(r.View, turn); hasNextStep && slices.Index(stepOrder, step) < len(moves) {
			turn = append(turn, moves[slices.Index(stepOrder, step)])
		}
	}
	return turn
}
