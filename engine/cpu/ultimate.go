package cpu

import "noughts/engine"

// ultimatePosition is engine.Ultimate on bitboards.
type ultimatePosition struct {
	undoStack[ultimateBoard]
}

// ultimateBoard indexes marks and wonBoards by player: 0 for X, 1 for O.
type ultimateBoard struct {
	marks         [2][9]bitboard3x3
	wonBoards     [2]bitboard3x3
	closedBoards  bitboard3x3
	allowedBoards bitboard3x3
	mover         engine.Seat
	result        engine.Outcome
}

func joinUltimateCell(board, index int) engine.Cell {
	return engine.Cell(27*(board/3) + 3*(board%3) + 9*(index/3) + index%3)
}

func splitUltimateCell(cell engine.Cell) (board, index int) {
	column, row := int(cell%9), int(cell/9)
	return 3*(row/3) + column/3, 3*(row%3) + column%3
}

func newUltimatePosition(view engine.View) evaluablePosition {
	p := &ultimatePosition{}
	p.current.mover = view.Turn()
	for cell, square := range view.Squares {
		if square.Mark != engine.EmptyMark {
			p.current.placeMark(int(square.Mark-engine.X), engine.Cell(cell))
		}
	}
	p.current.allowedBoards = 0
	for _, move := range view.Moves {
		board, _ := splitUltimateCell(move.To)
		p.current.allowedBoards |= toBitboard3x3(board)
	}
	return p
}

func (b *ultimateBoard) moverIndex() int { return int(b.mover - engine.First) }

func (b *ultimateBoard) findEmptyCells(board int) bitboard3x3 {
	return fullBoard3x3 &^ (b.marks[0][board] | b.marks[1][board])
}

func (b *ultimateBoard) placeMark(playerIndex int, cell engine.Cell) {
	board, index := splitUltimateCell(cell)
	if b.marks[playerIndex][board] |= toBitboard3x3(index); b.marks[playerIndex][board].hasLine() {
		b.wonBoards[playerIndex] |= toBitboard3x3(board)
		b.closedBoards |= toBitboard3x3(board)
	} else if b.findEmptyCells(board) == 0 {
		b.closedBoards |= toBitboard3x3(board)
	}
	if b.allowedBoards = toBitboard3x3(index); b.closedBoards&b.allowedBoards != 0 {
		b.allowedBoards = fullBoard3x3 &^ b.closedBoards
	}
}

// findBoardWinningCells returns the cells that would win the small board for the mover.
func (b *ultimateBoard) findBoardWinningCells(board int) bitboard3x3 {
	return b.marks[b.moverIndex()][board].findWinningCells() & b.findEmptyCells(board)
}

func (b *ultimateBoard) findWinningMove() (engine.Move, bool) {
	for board := range (b.wonBoards[b.moverIndex()].findWinningCells() & b.allowedBoards).cells {
		for index := range b.findBoardWinningCells(board).cells {
			return engine.Move{To: joinUltimateCell(board, index)}, true
		}
	}
	return engine.Move{}, false
}

func (p *ultimatePosition) turn() engine.Seat       { return p.current.mover }
func (p *ultimatePosition) outcome() engine.Outcome { return p.current.result }
func (p *ultimatePosition) mustBlock() bool         { return false }

// evaluate is constant: this game uses negamax only to prove endgames.
func (p *ultimatePosition) evaluate() score { return drawScore }

func (p *ultimatePosition) hash() uint64 {
	key := uint64(p.current.allowedBoards)<<2 | uint64(p.current.mover)
	for board := range p.current.marks[0] {
		key = mixHash(key) ^ uint64(p.current.marks[0][board])<<9 ^ uint64(p.current.marks[1][board])
	}
	return mixHash(key)
}

func (p *ultimatePosition) canWin() bool {
	_, found := p.current.findWinningMove()
	return found
}

func (p *ultimatePosition) appendMoves(dst []engine.Move) []engine.Move {
	if win, found := p.current.findWinningMove(); found {
		return append(dst, win)
	}
	for board := range p.current.allowedBoards.cells {
		for index := range p.current.findEmptyCells(board).cells {
			dst = append(dst, engine.Move{To: joinUltimateCell(board, index)})
		}
	}
	return dst
}

func (p *ultimatePosition) play(move engine.Move) {
	p.push()
	b := &p.current
	if b.placeMark(b.moverIndex(), move.To); b.wonBoards[b.moverIndex()].hasLine() {
		b.result = newWinOutcome(b.mover)
	} else {
		b.result.Over = b.closedBoards == fullBoard3x3
	}
	b.mover = b.mover.Opponent()
}

// filterByHeuristic prefers the moves that win a small board.
func (p *ultimatePosition) filterByHeuristic(candidates []engine.Move) []engine.Move {
	best, _ := selectMaxMoves(candidates, func(move engine.Move) int {
		board, index := splitUltimateCell(move.To)
		return (p.current.findBoardWinningCells(board) & toBitboard3x3(index)).count()
	})
	return best
}
