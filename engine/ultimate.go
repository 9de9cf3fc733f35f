package engine

// Ultimate is played on nine small boards. The cell that a player marks selects the board on which the opponent must
// play. A won or full board is closed, and selecting it allows any board. Three won boards in a line win; otherwise it
// is a draw.
var Ultimate = Game{
	ID: "ultimate", SeatCount: 2, ExampleMoves: "e5 e4 e2 e6 e8 d5 b5 f4 h2 f6 h8 d6 b8",
	InitialState: ultimateState{cells: newEmptyBoard(ultimateGrid), winners: newEmptyBoard(grid3x3), requiredBoard: anyBoard, turn: First},
}

var ultimateGrid = Grid{Columns: 9, Rows: 9}

// anyBoard is the requiredBoard when the mover may choose the board.
const anyBoard Cell = 9

type ultimateState struct {
	// cells holds the small boards consecutively, 9 cells each.
	cells         markBoard
	winners       markBoard
	requiredBoard Cell
	gameStatus
}

// splitCell returns the index of the small board that contains cell, and cell's index within it.
func splitCell(cell Cell) (board, localCell Cell) {
	column, row := ultimateGrid.ToCoordinates(cell)
	return grid3x3.CellAt(column/3, row/3), grid3x3.CellAt(column%3, row%3)
}

func joinCell(board, localCell Cell) Cell {
	boardColumn, boardRow := grid3x3.ToCoordinates(board)
	column, row := grid3x3.ToCoordinates(localCell)
	return ultimateGrid.CellAt(3*boardColumn+column, 3*boardRow+row)
}

func (u ultimateState) extractSmallBoard(board Cell) markBoard { return u.cells[9*board : 9*board+9] }

func (u ultimateState) isClosed(board Cell) bool {
	return u.winners.markAt(board) != EmptyMark || u.extractSmallBoard(board).countMarks(EmptyMark) == 0
}

func (u ultimateState) Moves() (moves []Move) {
	for board := range anyBoard {
		if !u.outcome.Over && (u.requiredBoard == board || u.requiredBoard == anyBoard && !u.isClosed(board)) {
			for _, move := range u.extractSmallBoard(board).listPlacements() {
				moves = append(moves, Move{To: joinCell(board, move.To)})
			}
		}
	}
	return moves
}

func (u ultimateState) Play(move Move) (State, error) {
	if err := validateMoveBasics(u.outcome, ultimateGrid, move, Move{HasFrom: move.HasFrom, Piece: move.Piece, LeavingSeat: move.LeavingSeat}); err != nil {
		return nil, err
	}
	board, localCell := splitCell(move.To)
	switch {
	case u.isClosed(board):
		return nil, ErrBoardClosed
	case u.requiredBoard != board && u.requiredBoard != anyBoard:
		return nil, ErrWrongBoard
	case u.extractSmallBoard(board).markAt(localCell) != EmptyMark:
		return nil, ErrCellOccupied
	}
	if u.cells = u.cells.withMark(9*board+localCell, u.turn.Mark()); u.extractSmallBoard(board).isInLine(grid3x3, localCell, 3) {
		u.winners = u.winners.withMark(board, u.turn.Mark())
	}
	if u.requiredBoard = localCell; u.isClosed(localCell) {
		u.requiredBoard = anyBoard
	}
	if u.winners.isInLine(grid3x3, board, 3) {
		u.outcome = newWinOutcome(u.turn, ByLine)
	} else if u.requiredBoard == anyBoard && len(u.Moves()) == 0 {
		u.outcome = newDrawOutcome(ByFullBoard)
	}
	u.turn = u.turn.Opponent()
	return u, nil
}

func (u ultimateState) View(Seat) View {
	view := newPublicView(u, ultimateGrid, 3)
	for board := range anyBoard {
		left, top := ultimateGrid.ToCoordinates(joinCell(board, 0))
		view.Regions = append(view.Regions, Region{Area{left, top, grid3x3}, u.winners.markAt(board), u.isClosed(board)})
		for localCell := range anyBoard {
			view.Squares[joinCell(board, localCell)].Mark = u.extractSmallBoard(board).markAt(localCell)
		}
	}
	const center = 4
	for _, boards := range u.winners.findLines(grid3x3, 3) {
		view.Lines = append(view.Lines, []Cell{joinCell(boards[0], center), joinCell(boards[1], center), joinCell(boards[2], center)})
	}
	return view
}
