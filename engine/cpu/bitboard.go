package cpu

import "math/bits"

// bitboard3x3 is a set of cells of a 3×3 board, in row-major order.
type bitboard3x3 uint16

const (
	fullBoard3x3 bitboard3x3 = 0b111_111_111
	leftColumn   bitboard3x3 = 0b001_001_001
	diagonal     bitboard3x3 = 0b100_010_001
	antiDiagonal bitboard3x3 = 0b001_010_100
	centerCell   bitboard3x3 = diagonal & antiDiagonal
	cornerCells  bitboard3x3 = diagonal ^ antiDiagonal
)

func toBitboard3x3(cell int) bitboard3x3 { return 1 << cell }

func (b bitboard3x3) count() int { return bits.OnesCount16(uint16(b)) }

// cells yields the indices of the set bits in ascending order.
func (b bitboard3x3) cells(yield func(int) bool) {
	for b != 0 && yield(bits.TrailingZeros16(uint16(b))) {
		b &= b - 1
	}
}

func (b bitboard3x3) hasLine() bool {
	return b&(b>>1)&(b>>2)&leftColumn != 0 || b&(b>>3)&(b>>6) != 0 || b&diagonal == diagonal || b&antiDiagonal == antiDiagonal
}

// findWinningCells returns the cells outside b that would each complete a line with b.
func (b bitboard3x3) findWinningCells() bitboard3x3 {
	inRows := (b>>1)&(b>>2)&leftColumn | (b<<1)&(b>>1)&(leftColumn<<1) | (b<<1)&(b<<2)&(leftColumn<<2)
	winning := inRows | (b>>3|b<<6)&(b>>6|b<<3)
	for _, line := range [...]bitboard3x3{diagonal, antiDiagonal} {
		if missing := line &^ b; missing&(missing-1) == 0 {
			winning |= missing
		}
	}
	return winning & fullBoard3x3 &^ b
}

// countLinesThroughCells sums, over the cells of b, the number of lines through each.
func (b bitboard3x3) countLinesThroughCells() int {
	return 2*b.count() + (b & cornerCells).count() + 2*(b&centerCell).count()
}
