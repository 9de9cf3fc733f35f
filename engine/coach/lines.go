package coach

import (
	"slices"
	"sync"

	"noughts/engine"
)

// Line is a straight run of cells, with the data needed to describe it.
type Line struct {
	Direction Direction   `json:"way"`
	From      engine.Cell `json:"from"`
	To        engine.Cell `json:"to"`
	// Ordinal is the row or column number, 1 to 3 from the top or left, within a 3×3 board, a small board or the grid
	// of small boards. It is zero for any other line.
	Ordinal int `json:"place,omitempty"`
}

// Direction is the orientation of a Line.
type Direction string

// The directions. DirectionDiagonal starts at the top left, and DirectionAntiDiagonal at the top right.
const (
	DirectionRow          Direction = "row"
	DirectionColumn       Direction = "column"
	DirectionDiagonal     Direction = "falling"
	DirectionAntiDiagonal Direction = "rising"
)

// newLine describes cells, which must be in row-major order.
func newLine(view engine.View, cells []engine.Cell) Line {
	line := Line{Direction: DirectionAntiDiagonal, From: cells[0], To: cells[len(cells)-1]}
	left, top := view.Grid.ToCoordinates(line.From)
	right, bottom := view.Grid.ToCoordinates(line.To)
	var offset int
	switch {
	case top == bottom:
		line.Direction, offset = DirectionRow, top
	case left == right:
		line.Direction, offset = DirectionColumn, left
	case left < right:
		line.Direction = DirectionDiagonal
	}
	const sideLength = 3
	switch length := max(right-left, bottom-top) + 1; {
	case line.Direction != DirectionRow && line.Direction != DirectionColumn:
	case view.Regions != nil && length > sideLength:
		line.Ordinal = offset/sideLength + 1
	case view.Regions != nil, view.Grid.CellCount() == sideLength*sideLength:
		line.Ordinal = offset%sideLength + 1
	}
	return line
}

// findSmallBoardNumber returns the one-based number of the small board that contains cell, or zero if view has none.
func findSmallBoardNumber(view engine.View, cell engine.Cell) int {
	return 1 + slices.IndexFunc(view.Regions, func(r engine.Region) bool { return r.Contains(view.Grid.ToCoordinates(cell)) })
}

type boardShape struct {
	grid                    engine.Grid
	lineLength, regionCount int
}

var linesByShape sync.Map

// listLines returns the lines that would win the game or, if view has small boards, a small board.
func listLines(view engine.View) [][]engine.Cell {
	shape := boardShape{view.Grid, view.LineLength, len(view.Regions)}
	lines, isCached := linesByShape.Load(shape)
	if !isCached {
		lines, _ = linesByShape.LoadOrStore(shape, slices.DeleteFunc(view.Grid.ListLines(view.LineLength), func(line []engine.Cell) bool {
			return findSmallBoardNumber(view, line[0]) != findSmallBoardNumber(view, line[len(line)-1])
		}))
	}
	return lines.([][]engine.Cell)
}

// countMarksInLine counts the cells of line that hold mark. isOpen is false if another mark or terrain blocks line.
func countMarksInLine(view engine.View, line []engine.Cell, mark engine.Mark) (count int, isOpen bool) {
	for _, cell := range line {
		switch square := view.Squares[cell]; {
		case square.Mark == mark:
			count++
		case square.Mark != engine.EmptyMark, square.Terrain == engine.TerrainLocked, square.Terrain == engine.TerrainExclusive && square.Owner != mark:
			return 0, false
		}
	}
	return count, true
}

// computeCellWeights sums, for each cell, the open lines through it, weighted exponentially by their mark count.
func computeCellWeights(view engine.View) []int {
	weights := make([]int, len(view.Squares))
	for _, line := range listLines(view) {
		for _, seat := range view.TurnOrder {
			if count, isOpen := countMarksInLine(view, line, seat.Mark()); isOpen {
				for _, cell := range line {
					weights[cell] += 1 << (3 * count)
				}
			}
		}
	}
	return weights
}
