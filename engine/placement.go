package engine

import "slices"

// placementRules describes a game in which marks are placed permanently until there is a line or the board is full.
type placementRules struct {
	grid          Grid
	lineLength    int
	seatCount     int
	lineLoses     bool
	allowsAnyMark bool
	hasGravity    bool
	// twoMovesPerTurn applies to every turn except the first.
	twoMovesPerTurn bool
}

func (r placementRules) newGame(id GameID, example string) Game {
	return Game{ID: id, SeatCount: r.seatCount, InitialState: r.newState(), ExampleMoves: example}
}

func (r placementRules) newState() placementState {
	return placementState{rules: &r, board: newEmptyBoard(r.grid), turn: First, remainingSteps: 1}
}

type placementState struct {
	rules          *placementRules
	board          markBoard
	remainingSteps uint8
	hasLeft        [Third + 1]bool
	gameStatus
}

func (p placementState) Moves() []Move {
	if p.outcome.Over {
		return nil
	}
	moves := p.board.listPlacements()
	if p.rules.hasGravity {
		moves = slices.DeleteFunc(moves, func(move Move) bool { return !p.isSupported(move.To) })
	}
	if !p.rules.allowsAnyMark {
		return moves
	}
	choices := make([]Move, 0, 2*len(moves))
	for _, move := range moves {
		for _, supply := range p.buildReserve(p.turn) {
			choices = append(choices, Move{To: move.To, Piece: supply.Piece})
		}
	}
	return choices
}

// buildReserve returns an unlimited supply of both marks, seat's own first.
func (placementState) buildReserve(seat Seat) []PieceSupply {
	return []PieceSupply{{Piece: Piece{Mark: seat.Mark()}, Unlimited: true}, {Piece: Piece{Mark: seat.Opponent().Mark()}, Unlimited: true}}
}

func (p placementState) isSupported(cell Cell) bool {
	below := int(cell) + p.rules.grid.Columns
	return below >= len(p.board) || p.board.markAt(Cell(below)) != EmptyMark
}

func (p placementState) Play(move Move) (State, error) {
	if move.LeavingSeat != NoSeat && !p.outcome.Over {
		return p.removeSeat(move)
	}
	mark, err := p.validateMove(move)
	if err != nil {
		return nil, err
	}
	r := p.rules
	p.board = p.board.withMark(move.To, mark)
	switch completesLine := p.board.isInLine(r.grid, move.To, r.lineLength); {
	case completesLine && r.lineLoses:
		p.outcome = newWinOutcome(p.turn.Opponent(), ByLosingLine)
	case completesLine:
		p.outcome = newWinOutcome(p.turn, ByLine)
	case p.board.countMarks(EmptyMark) == 0:
		p.outcome = newDrawOutcome(ByFullBoard)
	}
	if p.remainingSteps--; p.remainingSteps == 0 {
		p = p.advanceTurn()
	}
	return p, nil
}

// validateMove returns the mark that move places, or an IllegalMoveError.
func (p placementState) validateMove(move Move) (Mark, error) {
	mark, unsupportedFields := p.turn.Mark(), Move{HasFrom: move.HasFrom, Piece: move.Piece}
	if p.rules.allowsAnyMark {
		if mark, unsupportedFields.Piece.Mark = move.Piece.Mark, EmptyMark; mark != X && mark != O && !p.outcome.Over {
			return EmptyMark, ErrMalformedMove
		}
	}
	if err := validateMoveBasics(p.outcome, p.rules.grid, move, unsupportedFields); err != nil {
		return EmptyMark, err
	}
	switch column, _ := p.rules.grid.ToCoordinates(move.To); {
	case p.rules.hasGravity && p.board.markAt(Cell(column)) != EmptyMark:
		return EmptyMark, ErrColumnFull
	case p.board.markAt(move.To) != EmptyMark:
		return EmptyMark, ErrCellOccupied
	case p.rules.hasGravity && !p.isSupported(move.To):
		return EmptyMark, ErrMalformedMove
	}
	return mark, nil
}

func (p placementState) advanceTurn() placementState {
	if p.turn, p.remainingSteps = p.findNextSeat(p.turn), 1; p.rules.twoMovesPerTurn {
		p.remainingSteps = 2
	}
	return p
}

// findNextSeat returns the first seat after seat that has not left.
func (p placementState) findNextSeat(seat Seat) Seat {
	for {
		if seat = seat%Seat(p.rules.seatCount) + 1; !p.hasLeft[seat] {
			return seat
		}
	}
}

// removeSeat plays a move with a LeavingSeat. That seat's marks stay on the board.
func (p placementState) removeSeat(move Move) (State, error) {
	seat := move.LeavingSeat
	if p.rules.seatCount < 3 || int(seat) > p.rules.seatCount || p.hasLeft[seat] || move != (Move{LeavingSeat: seat}) {
		return nil, ErrMalformedMove
	}
	if p.hasLeft[seat] = true; p.turn == seat {
		p = p.advanceTurn()
	}
	if p.findNextSeat(p.turn) == p.turn {
		p.outcome = newWinOutcome(p.turn, ByLastRemaining)
	}
	return p, nil
}

func (p placementState) View(Seat) View {
	view := newPublicView(p, p.rules.grid, p.rules.lineLength)
	if view.HasGravity, view.LineLoses = p.rules.hasGravity, p.rules.lineLoses; p.rules.allowsAnyMark {
		view.Reserves = [][]PieceSupply{p.buildReserve(First), p.buildReserve(Second)}
	}
	if !p.outcome.Over {
		view.TurnOrder, view.RemainingSteps = view.TurnOrder[:1], min(int(p.remainingSteps), len(view.Moves))
		for seat := p.findNextSeat(p.turn); seat != p.turn; seat = p.findNextSeat(seat) {
			view.TurnOrder = append(view.TurnOrder, seat)
		}
	}
	return view.withMarks(p.board)
}
