package cpu

import (
	"math/bits"

	"noughts/engine"
)

// fourPosition is engine.Four on bitboards.
type fourPosition struct {
	undoStack[fourBoard]
}

// bitboard7x6 is a column-major set of cells, bottom first. A padding bit above each column keeps lines from wrapping.
type bitboard7x6 uint64

const (
	fourColumns, fourRows = 7, 6
	columnBits            = fourRows + 1

	bottomRow    bitboard7x6 = (1<<(fourColumns*columnBits) - 1) / (1<<columnBits - 1)
	fullBoard7x6             = bottomRow * (1<<fourRows - 1)
	// oddRows are the first, third and fifth from the bottom.
	oddRows = bottomRow * 0b010101
)

type fourBoard struct {
	own, opponent bitboard7x6
	// ownThreats and opponentThreats are the empty cells that would complete a line, playable now or not.
	ownThreats, opponentThreats bitboard7x6
	mover                       engine.Seat
	result                      engine.Outcome
}

func toBitboard7x6(cell engine.Cell) bitboard7x6 {
	return 1 << (int(cell%fourColumns)*columnBits + fourRows - 1 - int(cell/fourColumns))
}

func (b bitboard7x6) firstCell() engine.Cell {
	bit := bits.TrailingZeros64(uint64(b))
	return engine.Cell((fourRows-1-bit%columnBits)*fourColumns + bit/columnBits)
}

func (b bitboard7x6) count() int { return bits.OnesCount64(uint64(b)) }

// findWinningCells returns the cells that would each complete a line with b.
func (b bitboard7x6) findWinningCells() bitboard7x6 {
	findWinningCellsAlong := func(step int) bitboard7x6 {
		pairsBefore, pairsAfter := (b<<step)&(b<<(2*step)), (b>>step)&(b>>(2*step))
		return pairsBefore&(b<<(3*step)|b>>step) | pairsAfter&(b>>(3*step)|b<<step)
	}
	return ((b<<1)&(b<<2)&(b<<3) | findWinningCellsAlong(columnBits-1) | findWinningCellsAlong(columnBits) | findWinningCellsAlong(columnBits+1)) & fullBoard7x6
}

// computeCentrality counts each piece once for every nested central band of columns or rows that contains it.
func (b bitboard7x6) computeCentrality() int {
	const (
		middleColumn   = bitboard7x6(1<<fourRows-1) << (3 * columnBits)
		threeColumns   = middleColumn | middleColumn<<columnBits | middleColumn>>columnBits
		fiveColumns    = threeColumns | threeColumns<<columnBits | threeColumns>>columnBits
		fourMiddleRows = bottomRow * 0b011110
		twoMiddleRows  = bottomRow * 0b001100
	)
	return 2*((b&middleColumn).count()+(b&threeColumns).count()) + (b & fiveColumns).count() +
		(b & fourMiddleRows).count() + (b & twoMiddleRows).count()
}

func newFourPosition(view engine.View) evaluablePosition {
	p := &fourPosition{}
	b := &p.current
	for cell, square := range view.Squares {
		if square.Mark == view.Turn().Mark() {
			b.own |= toBitboard7x6(engine.Cell(cell))
		} else if square.Mark != engine.EmptyMark {
			b.opponent |= toBitboard7x6(engine.Cell(cell))
		}
	}
	b.mover, b.ownThreats, b.opponentThreats = view.Turn(), b.own.findWinningCells()&b.emptyCells(), b.opponent.findWinningCells()&b.emptyCells()
	return p
}

func (b *fourBoard) emptyCells() bitboard7x6 { return fullBoard7x6 &^ (b.own | b.opponent) }
func (b *fourBoard) playableCells() bitboard7x6 {
	return ((b.own | b.opponent) + bottomRow) & fullBoard7x6
}

func (p *fourPosition) turn() engine.Seat       { return p.current.mover }
func (p *fourPosition) outcome() engine.Outcome { return p.current.result }
func (p *fourPosition) canWin() bool            { return p.current.ownThreats&p.current.playableCells() != 0 }
func (p *fourPosition) mustBlock() bool {
	return p.current.opponentThreats&p.current.playableCells() != 0
}

// hash is collision-free: the sum marks each column's height with a bit above the mover's pieces.
func (p *fourPosition) hash() uint64 {
	return mixHash(uint64(p.current.own + (p.current.own | p.current.opponent) + bottomRow))
}

func (p *fourPosition) appendMoves(dst []engine.Move) []engine.Move {
	b := &p.current
	candidates := b.playableCells()
	// Keep only the wins, or else the blocks, or else the cells that are not directly below an opponent's threat.
	for _, preferred := range [...]bitboard7x6{b.ownThreats, b.opponentThreats, ^(b.opponentThreats >> 1)} {
		if candidates&preferred != 0 {
			candidates &= preferred
			break
		}
	}
	best := topKMoves{moves: dst}
	for ; candidates != 0; candidates &= candidates - 1 {
		bit := candidates & -candidates
		threats := (b.own | bit).findWinningCells() & b.emptyCells()
		best.insert(engine.Move{To: bit.firstCell()}, int32(threatWeight*threats.count()+bit.computeCentrality()), fourColumns)
	}
	return best.moves
}

func (p *fourPosition) play(move engine.Move) {
	p.push()
	b, bit := &p.current, toBitboard7x6(move.To)
	if b.own |= bit; b.ownThreats&bit != 0 {
		b.result = newWinOutcome(b.mover)
	} else {
		b.result.Over = b.emptyCells() == 0
	}
	b.ownThreats, b.opponentThreats = b.opponentThreats&^bit, b.own.findWinningCells()&b.emptyCells()
	b.own, b.opponent, b.mover = b.opponent, b.own, b.mover.Opponent()
}

const threatWeight = 8

// evaluate triples a threat on a row that its owner gets when the board fills up (zugzwang parity): the odd rows for
// the first player, and the even rows for the second.
func (p *fourPosition) evaluate() score {
	b, ownRows := &p.current, oddRows
	if b.mover != engine.First {
		ownRows = ^oddRows
	}
	threatBalance := b.ownThreats.count() - b.opponentThreats.count() + 2*((b.ownThreats&ownRows).count()-(b.opponentThreats&^ownRows).count())
	return score(threatWeight*threatBalance + b.own.computeCentrality() - b.opponent.computeCentrality())
}
