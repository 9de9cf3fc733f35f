package match

import (
	"context"
	"fmt"
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// AdviceState holds what the mover's adviser has computed so far. Only the mover may see it.
type AdviceState struct {
	// MoveCount is len(Match.Moves) in the position that the state applies to.
	MoveCount int `json:"moves"`
	// LLMResponse is the language model's response for the position, once it has arrived.
	LLMResponse *LLMResponse `json:"model,omitempty"`
	// LLMDeadline is when the pending request to the language model counts as abandoned.
	LLMDeadline time.Time `json:"asked_until,omitzero"`

	// Advice is Adviser's advice for the active step, given ChosenMoves as the other moves of the turn.
	Adviser     cpu.Level     `json:"adviser"`
	ChosenMoves []engine.Move `json:"chosen,omitempty"`
	Advice      *coach.Advice `json:"advice,omitempty"`
	// Recommendation is the language model's turn if it supplied one, and otherwise the turn in Advice.
	Recommendation coach.Suggestion `json:"recommended,omitzero"`

	// Critique and Heatmap apply to Proposal, a complete turn.
	Proposal []engine.Move   `json:"proposal,omitempty"`
	Critique *coach.Critique `json:"objection,omitempty"`
	Heatmap  *coach.Heatmap  `json:"heat,omitempty"`
}

// LLMResponse is a legal turn, or the reason why there is none.
type LLMResponse struct {
	Turn           []engine.Move  `json:"turn,omitempty"`
	FallbackReason FallbackReason `json:"excuse,omitempty"`
}

// FallbackReason is why the CPU played instead of the language model. Its value is a catalog key suffix.
type FallbackReason string

// The fallback reasons.
const (
	FallbackIllegalMove FallbackReason = "illegal"
	FallbackTimeout     FallbackReason = "timeout"
	FallbackCapReached  FallbackReason = "cap"
	FallbackUnavailable FallbackReason = "unavailable"
)

// FindAdvice returns the parts of m.AdviceState that apply to the current proposal. isAdvised is false unless seat is
// the mover and is shown advice.
func (m Match) FindAdvice(seat engine.Seat) (state AdviceState, isAdvised bool) {
	if !m.AwaitsPerson() || seat != m.Mover() || !m.Player(seat).Assistance.ShowsAdvice() {
		return state, false
	}
	p, stored := m.BuildProposalView(seat), m.currentAdviceState()
	state = AdviceState{MoveCount: stored.MoveCount, LLMResponse: stored.LLMResponse, LLMDeadline: stored.LLMDeadline}
	state.Adviser, state.ChosenMoves = m.Player(seat).Adviser(), p.listInactiveMoves()
	if moves, complete := p.ListProposedMoves(); complete {
		state.Proposal = moves
	}
	if stored.Adviser == state.Adviser && slices.Equal(stored.ChosenMoves, state.ChosenMoves) {
		state.Advice, state.Recommendation = stored.Advice, stored.Recommendation
	}
	if stored.Adviser == state.Adviser && slices.Equal(stored.Proposal, state.Proposal) {
		state.Critique, state.Heatmap = stored.Critique, stored.Heatmap
	}
	return state, true
}

// currentAdviceState returns m.AdviceState, or an empty state if that belongs to an earlier position.
func (m Match) currentAdviceState() AdviceState {
	if m.AdviceState != nil && m.AdviceState.MoveCount == len(m.Moves) {
		return *m.AdviceState
	}
	return AdviceState{MoveCount: len(m.Moves)}
}

// WithAdvice stores state, but keeps the match's LLMResponse and LLMDeadline, which may be newer.
func (m Match) WithAdvice(state AdviceState) Match {
	stored := m.currentAdviceState()
	state.LLMResponse, state.LLMDeadline = stored.LLMResponse, stored.LLMDeadline
	m.AdviceState = &state
	return m
}

// WithLLMDeadline records a pending request to the language model, so that no other is sent before deadline.
func (m Match) WithLLMDeadline(deadline time.Time) Match {
	m.AdviceState = new(m.currentAdviceState())
	m.AdviceState.LLMDeadline = deadline
	return m
}

// WithLLMResponse stores response until the position changes.
func (m Match) WithLLMResponse(response LLMResponse) Match {
	m.AdviceState = new(m.currentAdviceState())
	m.AdviceState.LLMResponse = &response
	return m
}

// LLMTurn returns the language model's turn with ChosenMoves first. It returns nil unless Adviser is LLM and that turn
// extends ChosenMoves.
func (s AdviceState) LLMTurn() []engine.Move {
	if s.Adviser != LevelLLM || s.LLMResponse == nil {
		return nil
	}
	remaining := slices.DeleteFunc(slices.Clone(s.LLMResponse.Turn), func(move engine.Move) bool { return slices.Contains(s.ChosenMoves, move) })
	if len(remaining) == 0 || len(s.ChosenMoves)+len(remaining) != len(s.LLMResponse.Turn) {
		return nil
	}
	return slices.Concat(s.ChosenMoves, remaining)
}

// AdviceRequest is the next part of the AdviceState that the mover's adviser must compute.
type AdviceRequest struct {
	AdviceState
	kind         adviceKind
	coachRequest coach.Request
}

type adviceKind uint8

const (
	kindLLMResponse adviceKind = iota + 1
	kindAdvice
	kindCritique
	kindHeatmap
)

// FindPendingAdviceRequest returns the first missing part of the mover's advice. isPending is false if there is none.
func (m Match) FindPendingAdviceRequest() (request AdviceRequest, isPending bool) {
	if request.AdviceState, isPending = m.FindAdvice(m.Mover()); !isPending {
		return request, false
	}
	switch player := m.Player(m.Mover()); {
	case request.Adviser == LevelLLM && request.LLMResponse == nil:
		request.kind = kindLLMResponse
	case request.Advice == nil:
		request.kind = kindAdvice
	case request.Proposal != nil && request.Critique == nil && player.Assistance.Augmentation == AugmentationDebating:
		request.kind = kindCritique
	case request.Proposal != nil && request.Heatmap == nil && player.Controls.AnalysisEnabled:
		request.kind = kindHeatmap
	default:
		return request, false
	}
	request.coachRequest = coach.Request{Game: m.Game, View: m.View(m.Mover()), Level: toBuiltInLevel(request.Adviser), ChosenMoves: request.ChosenMoves}
	return request, true
}

// Key is equal for two requests of one match that have the same result.
func (r AdviceRequest) Key() string {
	if r.kind == kindAdvice {
		r.Proposal = nil
	}
	return fmt.Sprint(r.MoveCount, r.Adviser, r.ChosenMoves, r.kind, r.Proposal)
}

// NeedsLLM reports whether the request is resolved by Match.WithLLMResponse instead of ComputeAdvice.
func (r AdviceRequest) NeedsLLM() bool { return r.kind == kindLLMResponse }

// IsInstant reports whether ComputeAdvice takes only microseconds.
func (r AdviceRequest) IsInstant() bool {
	return r.kind != kindHeatmap && !r.NeedsLLM() && cpu.IsInstant(r.coachRequest.Game, cpu.Perfect)
}

// ComputeAdvice returns the AdviceState with the requested part added.
func (r AdviceRequest) ComputeAdvice(ctx context.Context, seed uint64) AdviceState {
	switch r.coachRequest.Seed = seed; r.kind {
	case kindAdvice:
		r.Advice = new(coach.Advise(ctx, r.coachRequest))
		r.Recommendation = r.Advice.Suggestion
		if turn := r.LLMTurn(); turn != nil {
			r.Recommendation = coach.EvaluateTurn(ctx, r.coachRequest, *r.Advice, turn)
		}
	case kindCritique:
		r.Critique = new(coach.CritiqueProposal(ctx, r.coachRequest, *r.Advice, r.Proposal))
	default:
		r.Heatmap = new(coach.ComputeHeatmap(ctx, r.coachRequest, r.Proposal))
	}
	return r.AdviceState
}
