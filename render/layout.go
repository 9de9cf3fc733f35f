package render

import (
	"image"

	"noughts/engine"
)

// Lengths in pixels.
const (
	// defaultWidth is a little more than a phone displays. Every extra pixel costs time on each press.
	defaultWidth = 400
	// minTileSize keeps marks apart, even if the picture then exceeds defaultWidth.
	minTileSize = 36
)

// Row indexes of the bands above the first row of cells.
const (
	// firstScanlineRow is the first scanline, which carries the lighting.
	firstScanlineRow = -2
	// headerRow holds the column letters.
	headerRow = -1
)

// flatLayout positions a grid's tiles. A tile is a cell with half of the space around it.
type flatLayout struct {
	grid engine.Grid
	// regionGrid is the size of a region, or of the whole grid if there are none.
	regionGrid engine.Grid
	theme      themeIndex

	hasGravity, hasLabels, hasChart bool
	// tileSize is a tile's width in pixels. It is even, so that a tile's center has integer coordinates.
	tileSize, regionSpacing int
	// leadingMargin is above and left of the board, where the coordinate labels are. trailingMargin is opposite.
	leadingMargin, trailingMargin int
	// With gravity, pieces drop from an area above the board, into a frame that extends beyond its holes.
	dropAreaHeight, gravityFramePadding int
}

func newFlatLayout(s *Scene) flatLayout {
	view := &s.View
	l := flatLayout{
		grid: view.Grid, regionGrid: view.Grid, theme: s.Theme.index(), leadingMargin: 20, trailingMargin: 20,
		hasGravity: view.HasGravity, hasLabels: max(view.Grid.Columns, view.Grid.Rows) > 3, hasChart: len(s.Chart.ExpectedPercents) > 0,
	}
	if len(view.Regions) > 0 && view.Regions[0].Grid != view.Grid {
		l.regionGrid, l.regionSpacing = view.Regions[0].Grid, 14
	}
	if l.hasLabels {
		l.leadingMargin, l.trailingMargin = 36, 14
	}
	l.tileSize = max((defaultWidth-l.leadingMargin-l.trailingMargin)/l.grid.Columns&^1, minTileSize)
	if l.hasGravity {
		l.dropAreaHeight, l.gravityFramePadding = l.tileSize, 6
	}
	return l
}

// appendKey omits hasChart, because a board's rows are the same with and without a chart.
func (l *flatLayout) appendKey(dst []byte) []byte {
	return append(dst, byte(l.theme), byte(l.grid.Columns), byte(l.grid.Rows),
		byte(l.regionGrid.Columns), byte(l.regionGrid.Rows), byte(min(l.dropAreaHeight, 1)))
}

// isDense reports whether the board has many small cells.
func (l *flatLayout) isDense() bool { return isSmallTile(l.tileSize) || l.hasGravity }

func (l *flatLayout) lastRow() int {
	if l.hasChart {
		return l.grid.Rows
	}
	return l.grid.Rows - 1
}

func (l *flatLayout) computeCellCenter(column, row int) image.Point {
	computeOffset := func(cellIndex, regionLength int) int {
		return l.leadingMargin + cellIndex*l.tileSize + cellIndex/regionLength*l.regionSpacing + l.tileSize/2
	}
	return image.Pt(computeOffset(column, l.regionGrid.Columns), l.dropAreaHeight+computeOffset(row, l.regionGrid.Rows))
}

// computeFlatRowTop returns the y coordinate at which the band of row begins, before projection.
func (l *flatLayout) computeFlatRowTop(row int) int {
	top := l.computeCellCenter(0, row).Y - l.tileSize/2
	if row%l.regionGrid.Rows == 0 {
		top -= l.regionSpacing / 2
	}
	return top
}

// pictureSize includes the chart, if any.
func (l *flatLayout) pictureSize() image.Point {
	size := l.boardSize()
	if l.hasChart {
		size.Y += size.X * 3 / 10
	}
	return size
}

// boardSize includes the margins.
func (l *flatLayout) boardSize() image.Point {
	return l.computeCellCenter(l.grid.Columns-1, l.grid.Rows-1).Add(image.Pt(1, 1).Mul(l.tileSize/2 + l.trailingMargin))
}
