package engine

import "strings"

// markBoard stores one Mark per byte. It is a string so that it is immutable and a State stays comparable.
type markBoard string

func newEmptyBoard(g Grid) markBoard {
	return markBoard(strings.Repeat(string(rune(EmptyMark)), g.CellCount()))
}

func (m markBoard) markAt(cell Cell) Mark { return Mark(m[cell]) }

func (m markBoard) withMark(cell Cell, mark Mark) markBoard {
	return m[:cell] + markBoard(rune(mark)) + m[cell+1:]
}

func (m markBoard) countMarks(mark Mark) int { return strings.Count(string(m), string(rune(mark))) }

func (m markBoard) listPlacements() []Move {
	moves := make([]Move, 0, m.countMarks(EmptyMark))
	for cell := range len(m) {
		if m.markAt(Cell(cell)) == EmptyMark {
			moves = append(moves, Move{To: Cell(cell)})
		}
	}
	return moves
}

// countRun returns how many consecutive cells after cell, in direction d, have the same mark.
func (m markBoard) countRun(g Grid, cell Cell, d direction) (count int) {
	column, row := g.ToCoordinates(cell)
	for {
		if column, row = column+d.columnDelta, row+d.rowDelta; !g.Bounds().Contains(column, row) || m[g.CellAt(column, row)] != m[cell] {
			return count
		}
		count++
	}
}

// isInLine reports whether the mark at cell is part of a line of at least lineLength.
func (m markBoard) isInLine(g Grid, cell Cell, lineLength int) bool {
	for _, d := range directions {
		if m.markAt(cell) != EmptyMark && 1+m.countRun(g, cell, d)+m.countRun(g, cell, direction{-d.columnDelta, -d.rowDelta}) >= lineLength {
			return true
		}
	}
	return false
}

// findLines returns every maximal line of at least lineLength equal marks.
func (m markBoard) findLines(g Grid, lineLength int) [][]Cell {
	var lines [][]Cell
	for i := range len(m) {
		for _, d := range directions {
			if cell := Cell(i); m.markAt(cell) != EmptyMark && m.countRun(g, cell, direction{-d.columnDelta, -d.rowDelta}) == 0 {
				if length := 1 + m.countRun(g, cell, d); length >= lineLength {
					lines = append(lines, g.buildLine(cell, d, length))
				}
			}
		}
	}
	return lines
}
