package match

import (
	"errors"
	"slices"

	"noughts/engine"
)

// updateProposal checks that person is the mover in turn, and applies mutate to their proposal.
func (m Match) updateProposal(person Person, turn int, mutate func(p *ProposalView, active *Step) error) (Match, error) {
	if err := m.checkTurn(person, turn); err != nil {
		return m, err
	}
	p := m.BuildProposalView(m.Mover())
	if err := mutate(&p, &p.Steps[p.ActiveIndex]); err != nil {
		return m, err
	}
	m.Proposal = p.Proposal
	return m.withPlayer(m.Mover(), func(p *Player) { p.ResignPending = false }), nil
}

// PickCell handles a press of cell. It clears the step that targets cell and all later steps, selects or deselects a
// movable piece, or sets the active step's To.
func (m Match) PickCell(person Person, turn int, cell engine.Cell) (Match, error) {
	return m.updateProposal(person, turn, func(p *ProposalView, active *Step) error {
		if !p.View.Grid.ContainsCell(cell) {
			return ErrNotOffered
		}
		cell = p.FindLandingCell(cell)
		proposedIndex := slices.IndexFunc(p.Steps, func(s Step) bool { return s.To != nil && *s.To == cell })
		targetStep, sourceStep := Step{From: active.From, To: &cell, Piece: active.Piece}, Step{From: &cell}
		_, isTarget := p.FindMoveForPress(cell)
		switch {
		case proposedIndex >= 0:
			p.Steps[proposedIndex].To, p.ActiveIndex = nil, proposedIndex
			clear(p.Steps[proposedIndex+1:])
		case active.From != nil && *active.From == cell:
			*active = Step{}
		case isTarget:
			*active = targetStep
			if emptyIndex := slices.IndexFunc(p.Steps, func(s Step) bool { return s.To == nil }); emptyIndex >= 0 {
				p.ActiveIndex = emptyIndex
			}
		case p.hasMatchingMove(sourceStep):
			*active = sourceStep
		default:
			return m.explainIllegalStep(*p, targetStep)
		}
		return nil
	})
}

// FindMoveForPress returns the move that the active step becomes, or has become, by a press of cell.
func (p ProposalView) FindMoveForPress(cell engine.Cell) (engine.Move, bool) {
	step := p.Steps[p.ActiveIndex]
	// A press of the mover's own smaller piece selects it, unless a piece to cover it is already selected.
	if step.From == nil && step.Piece == (engine.Piece{}) && p.hasMatchingMove(Step{From: &cell}) {
		return engine.Move{}, false
	}
	step.To = &cell
	return p.FindMoveForStep(step)
}

// FindLandingCell returns the cell that a piece played at cell occupies, which differs only under gravity.
func (p ProposalView) FindLandingCell(cell engine.Cell) engine.Cell {
	for _, move := range p.View.Moves {
		if columns := p.View.Grid.Columns; p.View.HasGravity && int(move.To)%columns == int(cell)%columns {
			return move.To
		}
	}
	return cell
}

// explainIllegalStep returns the UserError for the move that targetStep most likely means. The error reveals no hidden
// information, because a move that is not in p.View.Moves is illegal for a reason that the mover may know.
func (m Match) explainIllegalStep(p ProposalView, targetStep Step) error {
	findViolation := func(move engine.Move) engine.IllegalMoveError {
		_, err := m.position.state.Play(move)
		violation, _ := errors.AsType[engine.IllegalMoveError](err)
		return violation
	}
	move := engine.Move{To: *targetStep.To, Piece: targetStep.Piece}
	if p.View.Squares[move.To].Mark == m.Mover().Mark() {
		switch violation := findViolation(engine.Move{HasFrom: true, From: move.To, To: move.To}); violation {
		case engine.ErrCellSticky, engine.ErrMustPlacePiece:
			return UserError(violation)
		case engine.ErrCellOccupied:
			return ErrPieceBlocked
		}
	}
	if targetStep.From != nil {
		move.HasFrom, move.From = true, *targetStep.From
	} else if choices := p.ListPieceChoices(); choices != nil && move.Piece == (engine.Piece{}) {
		var inReserve bool
		if move.Piece, inReserve = p.FindPieceForStep(Step{}); !inReserve {
			return UserError(engine.ErrMustMovePiece)
		}
	}
	return UserError(findViolation(move))
}

// PickStep activates the step at stepIndex or, if it is already active, cycles it to the next legal piece.
func (m Match) PickStep(person Person, turn, stepIndex int) (Match, error) {
	return m.updateProposal(person, turn, func(p *ProposalView, active *Step) error {
		switch {
		case stepIndex >= len(p.Steps):
			return ErrNotOffered
		case stepIndex != p.ActiveIndex:
			p.ActiveIndex = stepIndex
			return nil
		}
		choices, next := p.ListPieceChoices(), Step{To: active.To}
		current, _ := p.FindPieceForStep(*active)
		currentIndex := slices.IndexFunc(choices, func(s engine.PieceSupply) bool { return s.Piece == current })
		if active.From != nil {
			currentIndex, next.To = -1, nil
		}
		for i := range choices {
			if next.Piece = choices[(currentIndex+1+i)%len(choices)].Piece; p.hasMatchingMove(next) && (currentIndex < 0 || next.Piece != current) {
				*active = next
				return nil
			}
		}
		if choices == nil {
			return ErrStepAlreadyActive
		}
		return ErrOnlyPiece
	})
}

// PickPiece selects ListPieceChoices()[pieceIndex] for the active step, and keeps its To if the move stays legal. If pieces
// on the board can move, a second press deselects the piece.
func (m Match) PickPiece(person Person, turn, pieceIndex int) (Match, error) {
	return m.updateProposal(person, turn, func(p *ProposalView, active *Step) error {
		if pieceIndex >= len(p.ListPieceChoices()) {
			return ErrNotOffered
		}
		supply := p.ListPieceChoices()[pieceIndex]
		switch chosen := (Step{To: active.To, Piece: supply.Piece}); {
		case active.Piece == supply.Piece && slices.ContainsFunc(p.View.Moves, func(move engine.Move) bool { return move.HasFrom }):
			*active = Step{}
		case p.hasMatchingMove(chosen):
			*active = chosen
		case p.hasMatchingMove(Step{Piece: supply.Piece}):
			*active = Step{Piece: supply.Piece}
		case supply.Count == 0:
			return UserError(engine.ErrReserveEmpty)
		default:
			return UserError(engine.ErrPieceTooSmall)
		}
		return nil
	})
}

// ZoomTo shows the zone that contains cell, or the whole board if cell is nil.
func (m Match) ZoomTo(person Person, turn int, cell *engine.Cell) (Match, error) {
	return m.updateProposal(person, turn, func(p *ProposalView, _ *Step) error {
		if cell != nil && !p.View.Grid.ContainsCell(*cell) {
			return ErrNotOffered
		}
		p.ZoomCell = cell
		return nil
	})
}
