package engine

// hypotheticalState is a position without hidden information that can be modified for what-if analysis.
type hypotheticalState interface {
	// withSeatToMove returns the position with the seat at the start of its turn.
	withSeatToMove(Seat) State
	// withCellMark replaces the visible mark of a cell. It returns false if the resulting board is invalid.
	withCellMark(Cell, Mark) (State, bool)
}

// WithSeatToMove returns state, without history, as if it were seat's turn, which exposes seat's threats. state must be
// unfinished and have no hidden information.
func WithSeatToMove(state State, seat Seat) State {
	return WithoutHistory(state).(hypotheticalState).withSeatToMove(seat)
}

// ListCellVariations returns the unfinished positions that differ from state in the mark at cell. They have no history
// and may be unreachable. state must be unfinished and have no hidden information.
func ListCellVariations(state State, cell Cell) (variations []State) {
	view := state.View(NoSeat)
	marks := []Mark{EmptyMark}
	for _, seat := range view.TurnOrder {
		marks = append(marks, seat.Mark())
	}
	for _, mark := range marks {
		if mark == view.Squares[cell].Mark {
			continue
		}
		if variation, isValid := WithoutHistory(state).(hypotheticalState).withCellMark(cell, mark); isValid && len(variation.Moves()) > 0 {
			variations = append(variations, variation)
		}
	}
	return variations
}

func (p placementState) withSeatToMove(seat Seat) State {
	for p = p.advanceTurn(); p.turn != seat; {
		p = p.advanceTurn()
	}
	return p
}

// withCellMark rejects a change that would leave a piece unsupported under gravity.
func (p placementState) withCellMark(cell Cell, mark Mark) (State, bool) {
	r := p.rules
	above := int(cell) - r.grid.Columns
	hasPieceAbove := above >= 0 && p.board.markAt(Cell(above)) != EmptyMark
	if r.hasGravity && (!p.isSupported(cell) || hasPieceAbove && mark == EmptyMark) {
		return nil, false
	}
	p.board = p.board.withMark(cell, mark)
	return p, !p.board.isInLine(r.grid, cell, r.lineLength)
}

func (s movementState) withSeatToMove(seat Seat) State {
	s.turn = seat
	return s
}

func (s movementState) withCellMark(cell Cell, mark Mark) (State, bool) {
	square := s.rules.terrain[cell]
	isForbidden := square.Terrain == TerrainLocked || square.Terrain == TerrainExclusive && mark != EmptyMark && mark != square.Owner
	s.board = s.board.withMark(cell, mark)
	return s, !isForbidden && !s.board.isInLine(s.rules.grid, cell, piecesPerSeat)
}

func (v vanishingState) withSeatToMove(seat Seat) State {
	v.turn = seat
	return v
}

// withCellMark adds mark as its owner's newest, which may remove their oldest.
func (v vanishingState) withCellMark(cell Cell, mark Mark) (State, bool) {
	if oldMark := v.board.markAt(cell); oldMark != EmptyMark {
		recentCells := &v.recentCells[oldMark-X]
		index := maxMarksPerSeat - 1
		for recentCells[index] != cell {
			index--
		}
		copy(recentCells[1:index+1], recentCells[:index])
		v.board = v.board.withMark(cell, EmptyMark)
	}
	if mark == EmptyMark {
		return v, true
	}
	next, err := v.withSeatToMove(Seat(mark)).Play(Move{To: cell})
	if err != nil {
		return nil, false
	}
	return WithSeatToMove(next, v.turn), true
}

func (s stacksState) withSeatToMove(seat Seat) State {
	s.turn = seat
	return s
}

// withCellMark replaces the top piece, or places a Medium piece if cell is empty.
func (s stacksState) withCellMark(cell Cell, mark Mark) (State, bool) {
	size := s.findTopPiece(cell).Size
	if size == 0 {
		size = Medium
	}
	s.cells[cell][size-Small] = mark
	return s, !s.computeTopMarks().isInLine(grid3x3, cell, 3)
}

// withSeatToMove lets seat play on any board.
func (u ultimateState) withSeatToMove(seat Seat) State {
	u.turn, u.requiredBoard = seat, anyBoard
	return u
}

// withCellMark rejects a change to a closed board, unless it changes that board's result.
func (u ultimateState) withCellMark(cell Cell, mark Mark) (State, bool) {
	board, localCell := splitCell(cell)
	wasClosed, previousWinner := u.isClosed(board), u.winners.markAt(board)
	u.cells = u.cells.withMark(9*board+localCell, mark)
	winner := EmptyMark
	for _, line := range u.extractSmallBoard(board).findLines(grid3x3, 3) {
		if winner = u.extractSmallBoard(board).markAt(line[0]); winner == previousWinner {
			break
		}
	}
	if u.winners = u.winners.withMark(board, winner); u.requiredBoard == board && u.isClosed(board) {
		u.requiredBoard = anyBoard
	}
	isResultUnchanged := wasClosed && u.isClosed(board) && winner == previousWinner
	return u, !isResultUnchanged && !u.winners.isInLine(grid3x3, board, 3)
}
