package match

import (
	"slices"

	"noughts/engine"
	"noughts/engine/coach"
)

// Proposal is the turn that the mover is composing.
type Proposal struct {
	// Steps has one entry for each move of the turn. It is empty before the first press.
	Steps []Step `json:"steps,omitempty"`
	// ActiveIndex is the index of the step that the next press modifies.
	ActiveIndex int `json:"active,omitempty"`
	// ZoomCell is a cell of the visible zone, on a board with more cells than buttons.
	ZoomCell *engine.Cell `json:"zoom,omitempty"`
}

// Step is a partially or fully chosen move.
type Step struct {
	From *engine.Cell `json:"from,omitempty"`
	To   *engine.Cell `json:"to,omitempty"`
	// Piece is the piece chosen from the reserve. If it is zero, the first legal piece is used.
	Piece engine.Piece `json:"piece,omitzero"`
}

// isStarted reports whether any cell has been picked.
func (p Proposal) isStarted() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.From != nil || s.To != nil })
}

// matchesMove reports whether move is consistent with every field that is set in s.
func (s Step) matchesMove(move engine.Move) bool {
	return move.HasFrom == (s.From != nil) && (s.From == nil || move.From == *s.From) &&
		(s.To == nil || move.To == *s.To) && (s.Piece == engine.Piece{} || move.Piece == s.Piece)
}

// ProposalView is a position and the proposal on it, as one seat may see them.
type ProposalView struct {
	View engine.View
	// Proposal.Steps is padded to the number of moves in the turn.
	Proposal
}

// BuildProposalView returns seat's view. Its proposal is empty if the legal moves are hidden from seat.
func (m Match) BuildProposalView(seat engine.Seat) ProposalView {
	p := ProposalView{View: m.View(seat)}
	if m.Phase != PhasePlaying {
		p.View.TurnOrder, p.View.Moves = nil, nil
	}
	if p.View.Moves != nil {
		p.Proposal = m.Proposal
	}
	steps := make([]Step, max(p.View.RemainingSteps, 1))
	copy(steps, p.Steps)
	p.Steps = steps
	return p
}

// FindMoveForStep returns the first legal move that matches step. It returns false if step.To is nil.
func (p ProposalView) FindMoveForStep(step Step) (engine.Move, bool) {
	if i := slices.IndexFunc(p.View.Moves, step.matchesMove); step.To != nil && i >= 0 {
		return p.View.Moves[i], true
	}
	return engine.Move{}, false
}

// ListProposedMoves returns the fully chosen moves. complete is true if they fill the turn or end the game.
func (p ProposalView) ListProposedMoves() (moves []engine.Move, complete bool) {
	state := p.View.PublicState
	for _, step := range p.Steps {
		move, ok := p.FindMoveForStep(step)
		if !ok {
			continue
		}
		if moves = append(moves, move); state != nil && len(moves) < len(p.Steps) {
			if state, _ = state.Play(move); state != nil && state.Outcome().Over {
				return moves, true
			}
		}
	}
	return moves, len(moves) == len(p.Steps)
}

// ListTargetCells returns the legal destinations of the active step's piece, if it is on the board or has a size.
func (p ProposalView) ListTargetCells() (cells []engine.Cell) {
	step := p.Steps[p.ActiveIndex]
	if step.To = nil; step.From == nil && step.Piece.Size == 0 {
		return nil
	}
	for _, move := range p.View.Moves {
		if step.matchesMove(move) {
			cells = append(cells, move.To)
		}
	}
	return cells
}

// ListPieceChoices returns the mover's reserve if it has more than one kind of piece, and otherwise nil.
func (p ProposalView) ListPieceChoices() []engine.PieceSupply {
	if reserve := p.View.Reserve(p.View.Turn()); len(reserve) > 1 {
		return reserve
	}
	return nil
}

// FindPieceForStep returns the piece of the first legal move that matches step.
func (p ProposalView) FindPieceForStep(step Step) (engine.Piece, bool) {
	if i := slices.IndexFunc(p.View.Moves, step.matchesMove); i >= 0 {
		return p.View.FindPieceForMove(p.View.Moves[i]), true
	}
	return engine.Piece{}, false
}

func (p ProposalView) hasMatchingMove(step Step) bool {
	return slices.ContainsFunc(p.View.Moves, step.matchesMove)
}

// ComputeViewAfter returns the next mover's view after moves, which must be legal. The game must hide no information.
func (p ProposalView) ComputeViewAfter(moves []engine.Move) engine.View {
	state := engine.MustPlay(p.View.PublicState, moves...)
	return state.View(state.Turn())
}

// listInactiveMoves returns the moves of every step but the active one, or nil if they end the game.
func (p ProposalView) listInactiveMoves() []engine.Move {
	p.Steps = slices.Clone(p.Steps)
	p.Steps[p.ActiveIndex] = Step{}
	if moves, complete := p.ListProposedMoves(); !complete {
		return moves
	}
	return nil
}

// ComputeCellScores maps each cell to the score of FindMoveForPress(cell). While the mover must first pick a piece to move, a
// cell without a movable piece gets the best score of any move to it.
func (p ProposalView) ComputeCellScores(advice coach.Advice) map[engine.Cell]coach.Score {
	scores, mustPickSource := map[engine.Cell]coach.Score{}, !p.hasMatchingMove(Step{}) && p.Steps[p.ActiveIndex].From == nil
	for _, option := range advice.Options {
		to := option.Move.To
		if move, ok := p.FindMoveForPress(to); ok && move == option.Move {
			scores[to] = option.Score
		} else if best, hasScore := scores[to]; mustPickSource && !p.hasMatchingMove(Step{From: &to}) && (!hasScore || option.Score.Compare(best) > 0) {
			scores[to] = option.Score
		}
	}
	return scores
}
