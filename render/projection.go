package render

import (
	"image"
	"math"

	"noughts/engine"
)

// camera is the angle from which the flat board is viewed. The zero camera faces it directly.
type camera struct {
	// rotation is in degrees, clockwise.
	rotation float64
	// tilt is approximately how much wider the near edge appears than the far edge.
	tilt float64
}

// projection is a camera's transformation for one board. Coordinates are relative to the board's center.
type projection struct {
	sin, cos, zoom, scaleY, perspective, offsetY float64
}

// newProjection reduces the angles for a dense board, whose far cells would be too small to read.
func (c camera) newProjection(width int, isDense bool) projection {
	if isDense {
		c.rotation, c.tilt = c.rotation/3, c.tilt*0.45
	}
	sin, cos := math.Sincos(c.rotation * math.Pi / 180)
	return projection{
		sin: sin, cos: cos, zoom: 1 - 0.9*math.Abs(sin) - 0.44*c.tilt, scaleY: 1 - 0.1*c.tilt,
		perspective: c.tilt / float64(width), offsetY: 0.22 * c.tilt * float64(width),
	}
}

func (pr projection) project(p vec2) vec2 {
	p = vec2{p.x*pr.cos - p.y*pr.sin, p.x*pr.sin + p.y*pr.cos}.scale(pr.zoom)
	p = p.scale(1 / (1 - pr.perspective*p.y))
	return vec2{p.x, p.y*pr.scaleY - pr.offsetY}
}

func (pr projection) unproject(p vec2) vec2 {
	p.y = (p.y + pr.offsetY) / pr.scaleY
	p = p.scale(1 / (1 + pr.perspective*p.y) / pr.zoom)
	return vec2{p.x*pr.cos + p.y*pr.sin, p.y*pr.cos - p.x*pr.sin}
}

// shapeTransform is the part of a shape's position on a projected board that affects its sprite. The zero value means
// no projection.
type shapeTransform struct {
	x, y, boardWidth int16
	isDense          bool
	// isUnrotated applies the projection's scale but not its rotation.
	isUnrotated bool
	// top and bottom are the range of scanlines that the shape covers, relative to its origin.
	top, bottom int16
}

func (t shapeTransform) newProjection(c camera) projection {
	pr := c.newProjection(int(t.boardWidth), t.isDense)
	if t.isUnrotated {
		pr.sin, pr.cos = 0, 1
	}
	return pr
}

func (t shapeTransform) origin() vec2 { return vec2{float64(t.x), float64(t.y)} }

// projectBounds returns the bounding box of flatBounds after projection. Both are relative to origin.
func (pr projection) projectBounds(flatBounds image.Rectangle, origin vec2) image.Rectangle {
	bounds, anchor := image.Rectangle{}, pr.project(origin)
	for _, corner := range [...]image.Point{flatBounds.Min, {flatBounds.Max.X, flatBounds.Min.Y}, {flatBounds.Min.X, flatBounds.Max.Y}, flatBounds.Max} {
		p := pr.project(origin.add(toVec2(corner))).sub(anchor).round()
		bounds.Min, bounds.Max = image.Pt(min(bounds.Min.X, p.X), min(bounds.Min.Y, p.Y)), image.Pt(max(bounds.Max.X, p.X), max(bounds.Max.Y, p.Y))
	}
	return bounds
}

// projectedLayout is a layout transformed by its theme's camera.
type projectedLayout struct {
	flatLayout
	width       int
	isProjected bool
	projection  projection
	center      image.Point
}

func (s *Scene) computeLayout() projectedLayout {
	flat := newFlatLayout(s)
	size, themeCamera := flat.boardSize(), flat.theme.style().camera
	layout := projectedLayout{flatLayout: flat, width: size.X, center: size.Div(2), isProjected: themeCamera != camera{}}
	if layout.isProjected {
		layout.projection = themeCamera.newProjection(size.X, flat.isDense())
	}
	return layout
}

// computeBandTop returns the first scanline of the band of row, which is also the end of the previous band.
func (l *projectedLayout) computeBandTop(row int) int {
	switch {
	case row == firstScanlineRow:
		return 0
	case row == headerRow, row == 0 && !l.hasLabels:
		return 1
	case row < l.grid.Rows:
		return l.projectPoint(image.Pt(l.center.X, l.computeFlatRowTop(row))).Y
	case row == l.grid.Rows:
		return l.boardSize().Y
	}
	return l.pictureSize().Y
}

// projectPoint maps a point of the flat board to picture coordinates.
func (l *projectedLayout) projectPoint(flatPosition image.Point) image.Point {
	if !l.isProjected {
		return flatPosition
	}
	return l.projection.project(toVec2(flatPosition.Sub(l.center))).round().Add(l.center)
}

// newShapeOp returns an op that draws s at flatPosition, projected with the board. Shapes whose projections differ
// imperceptibly get the same transform, and so share a sprite.
func (l *projectedLayout) newShapeOp(s shape, flatPosition image.Point) drawOp {
	if !l.isProjected {
		return drawOp{s, flatPosition}
	}
	style, origin, isUnrotated := l.theme.style(), flatPosition.Sub(l.center), false
	switch {
	case style.camera.tilt == 0:
		// A small shape on a dense board would rotate by less than a pixel.
		isUnrotated = l.isDense() && s.span == image.Point{}
		origin = image.Point{}
	case s.span != image.Point{}:
	case l.isDense():
		origin = image.Pt(0, origin.Y/(2*l.tileSize)*2*l.tileSize)
	case !s.kind.fillsCell():
		origin.X = 0
	}
	s.transform = shapeTransform{x: int16(origin.X), y: int16(origin.Y), boardWidth: int16(2 * l.center.X), isDense: l.isDense(), isUnrotated: isUnrotated}
	bounds := s.transform.newProjection(style.camera).projectBounds(styledShape{s, style}.flatBounds(), s.transform.origin())
	s.transform.top, s.transform.bottom = int16(bounds.Min.Y), int16(bounds.Max.Y)
	return drawOp{s, l.projectPoint(flatPosition)}
}

// newCellOp sizes s to cell.
func (l *projectedLayout) newCellOp(cell engine.Cell, s shape) drawOp {
	s.size, s.isRound = l.tileSize, l.hasGravity
	return l.newShapeOp(s, l.computeCellCenter(l.grid.ToCoordinates(cell)))
}

// newCellSpanOp stretches s between two cells. Their order does not matter.
func (l *projectedLayout) newCellSpanOp(first, second engine.Cell, s shape) drawOp {
	from, to := l.computeCellCenter(l.grid.ToCoordinates(min(first, second))), l.computeCellCenter(l.grid.ToCoordinates(max(first, second)))
	s.size, s.span = max(s.size, l.tileSize), to.Sub(from)
	return l.newShapeOp(s, from)
}

// newAreaOp stretches s over area and a border of the given width.
func (l *projectedLayout) newAreaOp(area engine.Area, border int, s shape) drawOp {
	from, to := l.computeCellCenter(area.Left, area.Top), l.computeCellCenter(area.Left+area.Columns-1, area.Top+area.Rows-1)
	s.size, s.span = l.tileSize+2*border, to.Sub(from)
	return l.newShapeOp(s, from)
}

// appendLabel appends text centered on position. Its size is proportional to the picture's width, so that labels are
// equally legible once pictures are scaled to one width.
func (l *projectedLayout) appendLabel(ops []drawOp, text string, position image.Point) []drawOp {
	return appendText(ops, text, l.projectPoint(position), shape{kind: kindLabel, size: max(l.width/40, 12) * 2})
}

// paint draws the empty board and then ops. Drawing the board from scratch costs little more than
// copying an image of it, and avoids caching one per board.
func (l *projectedLayout) paint(picture canvas, ops []drawOp) {
	const maxGradientColumns = 5
	background{l.theme, max(l.width, l.boardSize().Y), l.grid.Columns > maxGradientColumns || l.isProjected}.paint(picture)
	if l.hasGravity {
		picture.drawOps(l.theme, l.newAreaOp(l.grid.Bounds(), l.gravityFramePadding, shape{kind: kindGravityFrame}))
	}
	rowOps := make([]drawOp, 0, 32)
	for row := headerRow; row < l.grid.Rows; row++ {
		// Projected tiles, their shadows and the descenders of letters extend into adjacent rows.
		const overhang = 20
		if l.computeBandTop(row)-overhang < picture.area.Max.Y && picture.area.Min.Y+1 < l.computeBandTop(row+1)+overhang {
			picture.drawOps(l.theme, l.appendEmptyBoardOps(rowOps, row)...)
		}
	}
	picture.drawOps(l.theme, ops...)
}

// appendEmptyBoardOps appends the tiles and coordinate labels of row.
func (l *projectedLayout) appendEmptyBoardOps(ops []drawOp, row int) []drawOp {
	for column := range l.grid.Columns {
		if row != headerRow {
			ops = append(ops, l.newCellOp(l.grid.CellAt(column, row), shape{kind: kindTile}))
		} else if l.hasLabels {
			letter := l.grid.FormatCellName(l.grid.CellAt(column, 0))[:1]
			ops = l.appendLabel(ops, letter, image.Pt(l.computeCellCenter(column, 0).X, l.dropAreaHeight+l.leadingMargin/2-l.gravityFramePadding-l.regionSpacing/3))
		}
	}
	if l.hasLabels && row != headerRow {
		number := l.grid.FormatCellName(l.grid.CellAt(0, row))[1:]
		ops = l.appendLabel(ops, number, image.Pt((l.leadingMargin-l.gravityFramePadding)/2-1, l.computeCellCenter(0, row).Y))
	}
	return ops
}
