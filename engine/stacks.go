package engine

import "slices"

// Stacks is played on 3×3 with two small, two medium and two large pieces each. Place one, or move one of yours that is
// on top, to another cell that is empty or has a smaller piece on top. Top pieces make lines; a move that leaves the
// opponent a line loses, even if it makes one too.
var Stacks = Game{ID: "stacks", SeatCount: 2, ExampleMoves: "Mb2 Sa1 Sc1 Lb2 La1 Ma3 Sc2", InitialState: repetitionState{State: stacksState{turn: First}}}

const piecesPerSize = 2

type stacksState struct {
	// cells holds the mark of each cell's small, medium and large piece.
	cells [9][Large]Mark
	gameStatus
}

func (s *stacksState) findTopPiece(cell Cell) Piece {
	for size := Large; size >= Small; size-- {
		if mark := s.cells[cell][size-Small]; mark != EmptyMark {
			return Piece{mark, size}
		}
	}
	return Piece{}
}

func (s *stacksState) computeTopMarks() markBoard {
	var board [len(s.cells)]byte
	for cell := range board {
		board[cell] = byte(s.findTopPiece(Cell(cell)).Mark)
	}
	return markBoard(board[:])
}

func (s *stacksState) countReserve(piece Piece) int {
	count := piecesPerSize
	for _, stack := range s.cells {
		if stack[piece.Size-Small] == piece.Mark {
			count--
		}
	}
	return count
}

func (s stacksState) Moves() []Move {
	if s.outcome.Over {
		return nil
	}
	moves := make([]Move, 0, 32)
	appendMoves := func(move Move, size Size) {
		for move.To = range Cell(len(s.cells)) {
			if s.findTopPiece(move.To).Size < size {
				moves = append(moves, move)
			}
		}
	}
	for size := Small; size <= Large; size++ {
		if piece := (Piece{s.turn.Mark(), size}); s.countReserve(piece) > 0 {
			appendMoves(Move{Piece: piece}, size)
		}
	}
	for from := range Cell(len(s.cells)) {
		if piece := s.findTopPiece(from); piece.Mark == s.turn.Mark() {
			appendMoves(Move{HasFrom: true, From: from}, piece.Size)
		}
	}
	return moves
}

// validateMove returns the piece that move places or moves, or an IllegalMoveError.
func (s *stacksState) validateMove(move Move) (Piece, error) {
	piece, unsupportedFields := move.Piece, Move{LeavingSeat: move.LeavingSeat}
	if move.HasFrom {
		unsupportedFields.Piece = move.Piece
	}
	if err := validateMoveBasics(s.outcome, grid3x3, move, unsupportedFields); err != nil {
		return piece, err
	}
	if move.HasFrom {
		piece = s.findTopPiece(move.From)
	}
	switch {
	case move.HasFrom && piece.Mark != s.turn.Mark():
		return piece, ErrNotOwnPiece
	case piece.Mark != s.turn.Mark(), piece.Size < Small, piece.Size > Large:
		return piece, ErrMalformedMove
	case !move.HasFrom && s.countReserve(piece) == 0:
		return piece, ErrReserveEmpty
	case s.findTopPiece(move.To).Size >= piece.Size:
		return piece, ErrPieceTooSmall
	}
	return piece, nil
}

func (s stacksState) Play(move Move) (State, error) {
	piece, err := s.validateMove(move)
	if err != nil {
		return nil, err
	}
	if move.HasFrom {
		s.cells[move.From][piece.Size-Small] = EmptyMark
	}
	s.cells[move.To][piece.Size-Small] = piece.Mark
	// Only move.From and move.To can be part of a new line.
	switch topMarks := s.computeTopMarks(); {
	case move.HasFrom && topMarks.markAt(move.From) != piece.Mark && topMarks.isInLine(grid3x3, move.From, 3):
		s.outcome = newWinOutcome(s.turn.Opponent(), ByLine)
	case topMarks.isInLine(grid3x3, move.To, 3), move.HasFrom && topMarks.isInLine(grid3x3, move.From, 3):
		s.outcome = newWinOutcome(s.turn, ByLine)
	}
	s.turn = s.turn.Opponent()
	return s, nil
}

func (s stacksState) View(Seat) View {
	view := newPublicView(s, grid3x3, 3).withMarks(s.computeTopMarks())
	for cell := range Cell(len(s.cells)) {
		square := &view.Squares[cell]
		if square.Piece = s.findTopPiece(cell); square.Size > Small {
			copy(square.CoveredMarks[:], s.cells[cell][:square.Size-Small])
		}
	}
	// If both seats have a line, only the winner's is shown.
	view.Lines = slices.DeleteFunc(view.Lines, func(line []Cell) bool { return view.Squares[line[0]].Mark != s.outcome.Winner.Mark() })
	view.Reserves = make([][]PieceSupply, 2)
	for i, mark := range []Mark{X, O} {
		for size := Small; size <= Large; size++ {
			view.Reserves[i] = append(view.Reserves[i], PieceSupply{Piece: Piece{mark, size}, Count: s.countReserve(Piece{mark, size})})
		}
	}
	return view
}
