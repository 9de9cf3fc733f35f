package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Cell is the row-major index of a cell, from the top left.
type Cell uint8

// Grid is a board's size in cells.
type Grid struct {
	Columns, Rows int
}

var grid3x3 = Grid{Columns: 3, Rows: 3}

// CellCount returns the number of cells.
func (g Grid) CellCount() int { return g.Columns * g.Rows }

// ContainsCell reports whether cell is on the board.
func (g Grid) ContainsCell(cell Cell) bool { return int(cell) < g.CellCount() }

// CellAt returns the cell at the zero-based column and row.
func (g Grid) CellAt(column, row int) Cell { return Cell(row*g.Columns + column) }

// ToCoordinates is the inverse of CellAt.
func (g Grid) ToCoordinates(cell Cell) (column, row int) {
	return int(cell) % g.Columns, int(cell) / g.Columns
}

// FormatCellName returns the notation of cell: a1 is top left, and b1 is to its right.
func (g Grid) FormatCellName(cell Cell) string {
	column, row := g.ToCoordinates(cell)
	return string(rune('a'+column)) + strconv.Itoa(row+1)
}

// Bounds returns the area that covers all cells.
func (g Grid) Bounds() Area { return Area{Grid: g} }

// Area is a rectangle of a board's cells.
type Area struct {
	Left, Top int
	Grid
}

// Contains reports whether column and row are within the area.
func (a Area) Contains(column, row int) bool {
	return a.Left <= column && column < a.Left+a.Columns && a.Top <= row && row < a.Top+a.Rows
}

type direction struct {
	columnDelta, rowDelta int
}

var directions = [...]direction{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}

// ListLines returns every straight line of length cells.
func (g Grid) ListLines(length int) [][]Cell {
	var lines [][]Cell
	for cell := range g.CellCount() {
		column, row := g.ToCoordinates(Cell(cell))
		for _, d := range directions {
			if g.Bounds().Contains(column+d.columnDelta*(length-1), row+d.rowDelta*(length-1)) {
				lines = append(lines, g.buildLine(Cell(cell), d, length))
			}
		}
	}
	return lines
}

func (g Grid) buildLine(from Cell, d direction, length int) []Cell {
	column, row := g.ToCoordinates(from)
	line := make([]Cell, length)
	for i := range line {
		line[i] = g.CellAt(column+d.columnDelta*i, row+d.rowDelta*i)
	}
	return line
}

// FormatMove returns b2 for a placement, or a1-b2 if move.HasFrom. A chosen piece is a prefix: Xb2 or Ob2 by mark, and
// Sb2, Mb2 or Lb2 by size.
func (g Grid) FormatMove(move Move) string {
	switch {
	case move.HasFrom:
		return g.FormatCellName(move.From) + "-" + g.FormatCellName(move.To)
	case move.Piece.Size != 0:
		return string(" SML"[move.Piece.Size]) + g.FormatCellName(move.To)
	case move.Piece.Mark != EmptyMark:
		return string(" XOT"[move.Piece.Mark]) + g.FormatCellName(move.To)
	}
	return g.FormatCellName(move.To)
}

// PlayMoves plays the space-separated moves in notation from the start position.
func (g Game) PlayMoves(notation string) (State, []Move, error) {
	state, grid := g.InitialState, g.InitialState.View(NoSeat).Grid
	var played []Move
	for token := range strings.FieldsSeq(notation) {
		moves := state.Moves()
		i := slices.IndexFunc(moves, func(move Move) bool { return grid.FormatMove(move) == token })
		if i < 0 {
			return nil, nil, fmt.Errorf("%s is not legal as move %d of %s", token, len(played)+1, g.ID)
		}
		state = MustPlay(state, moves[i])
		played = append(played, moves[i])
	}
	return state, played, nil
}
