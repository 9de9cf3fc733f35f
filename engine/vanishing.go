package engine

// Vanishing is tic-tac-toe in which a player keeps at most three marks. Placing a fourth removes their oldest before
// lines are checked.
var Vanishing = Game{
	ID: "vanishing", SeatCount: 2, ExampleMoves: "b1 b2 a2 c3 a1 c1",
	InitialState: repetitionState{State: vanishingState{board: newEmptyBoard(grid3x3), turn: First}},
}

const maxMarksPerSeat = 3

type vanishingState struct {
	board markBoard
	// recentCells holds each seat's latest cells, oldest first.
	recentCells [2][maxMarksPerSeat]Cell
	gameStatus
}

func (v vanishingState) Moves() []Move {
	if v.outcome.Over {
		return nil
	}
	return v.board.listPlacements()
}

func (v vanishingState) findVanishingCell() (Cell, bool) {
	return v.recentCells[v.turn-First][0], !v.outcome.Over && v.board.countMarks(v.turn.Mark()) == maxMarksPerSeat
}

func (v vanishingState) Play(move Move) (State, error) {
	if err := validateMoveBasics(v.outcome, grid3x3, move, Move{HasFrom: move.HasFrom, Piece: move.Piece, LeavingSeat: move.LeavingSeat}); err != nil {
		return nil, err
	} else if v.board.markAt(move.To) != EmptyMark {
		return nil, ErrCellOccupied
	}
	if oldest, removesMark := v.findVanishingCell(); removesMark {
		v.board = v.board.withMark(oldest, EmptyMark)
	}
	recentCells := &v.recentCells[v.turn-First]
	*recentCells = [maxMarksPerSeat]Cell{recentCells[1], recentCells[2], move.To}
	if v.board = v.board.withMark(move.To, v.turn.Mark()); v.board.isInLine(grid3x3, move.To, 3) {
		v.outcome = newWinOutcome(v.turn, ByLine)
	}
	v.turn = v.turn.Opponent()
	return v, nil
}

func (v vanishingState) View(Seat) View {
	view := newPublicView(v, grid3x3, 3).withMarks(v.board)
	if oldest, removesMark := v.findVanishingCell(); removesMark {
		view.Squares[oldest].VanishesNext = true
	}
	return view
}
