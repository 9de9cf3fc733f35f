package render

import (
	"cmp"
	"image"
	"slices"

	"noughts/engine"
)

// buildDisplayList returns, back to front, what the scene adds to its empty board. Key requires that every op is
// visible and that their order depends only on the picture.
func (s *Scene) buildDisplayList(layout *projectedLayout) []drawOp {
	builder := displayListBuilder{Scene: *s, layout: *layout, ops: make([]drawOp, 0, s.estimateOpCount())}
	if s.hasCoachOverlay() || len(s.TargetCells) > 0 {
		for cell := range s.View.Squares {
			builder.addCellBackground(engine.Cell(cell))
		}
	}
	builder.addPaths()
	builder.addRegionPanels()
	builder.addDropArrows()
	for cell := range s.View.Squares {
		if cell := engine.Cell(cell); !builder.isBlank(cell) {
			builder.addTerrain(cell)
			builder.addCellBorders(cell)
		}
	}
	builder.addWinLines()
	for cell := range s.View.Squares {
		if cell := engine.Cell(cell); !builder.isBlank(cell) {
			builder.addCellContents(cell)
		}
	}
	builder.addRegionWinners()
	builder.addZone()
	if s.hasCoachOverlay() {
		builder.addMoveArrows(s.ReplyMoves, roleDanger)
		builder.addMoveArrows(s.AdvisedMoves, roleAdvice)
		for cell := range s.View.Squares {
			builder.addAnnotations(engine.Cell(cell))
		}
	}
	if layout.hasChart {
		return s.Chart.appendOps(builder.ops, layout.computeBandArea(layout.lastRow()))
	}
	return builder.ops
}

func (s *Scene) hasCoachOverlay() bool {
	return len(s.AdvisedMoves)+len(s.ReasonCells)+len(s.ReplyMoves)+len(s.Scores)+len(s.Heatmap) > 0 || s.Verdict != 0
}

// estimateOpCount returns a display list capacity that suffices for most scenes without coach overlays.
func (s *Scene) estimateOpCount() int {
	count := 4 + 2*len(s.TargetCells) + 2*len(s.View.Regions) + 2*len(s.View.Paths) + 4*len(s.View.Lines)
	for i := range s.View.Squares {
		if square := &s.View.Squares[i]; square.Mark != engine.EmptyMark || square.Terrain != engine.TerrainPlain {
			count++
		}
	}
	if s.View.HasGravity || len(s.View.Reserves) > 0 {
		return 2*count + s.View.Grid.Columns
	}
	return count
}

type displayListBuilder struct {
	Scene
	layout projectedLayout
	ops    []drawOp
}

func (b *displayListBuilder) add(op drawOp) { b.ops = append(b.ops, op) }

func (b *displayListBuilder) addOnCell(cell engine.Cell, s shape) {
	b.add(b.layout.newCellOp(cell, s))
}

func (b *displayListBuilder) addPaths() {
	start := len(b.ops)
	for _, cells := range b.View.Paths {
		for i := 1; i < len(cells); i++ {
			b.add(b.layout.newCellSpanOp(cells[i-1], cells[i], shape{kind: kindPath}))
		}
	}
	b.sortOpsFromIndex(start)
}

func (b *displayListBuilder) addWinLines() {
	start := len(b.ops)
	for _, line := range b.View.Lines {
		lineShape := shape{kind: kindWinLine}
		if len(b.View.Regions) > 0 {
			lineShape.size = b.regionTileSize()
		}
		b.add(b.layout.newCellSpanOp(line[0], line[len(line)-1], lineShape))
	}
	b.sortOpsFromIndex(start)
}

// sortOpsFromIndex makes the ops from index start independent of the order in which the view lists them.
func (b *displayListBuilder) sortOpsFromIndex(start int) {
	slices.SortFunc(b.ops[start:], func(op, other drawOp) int {
		return cmp.Or(op.position.Y-other.position.Y, op.position.X-other.position.X, op.span.Y-other.span.Y, op.span.X-other.span.X)
	})
}

// addDropArrows adds an arrow above each column, dimmed if the column accepts no piece.
func (b *displayListBuilder) addDropArrows() {
	if !b.View.HasGravity {
		return
	}
	for column := range b.View.Grid.Columns {
		area := engine.Area{Left: column, Columns: 1, Rows: b.View.Grid.Rows}
		op := b.layout.newShapeOp(shape{kind: kindDropArrow, size: b.layout.tileSize}, image.Pt(b.layout.computeCellCenter(column, 0).X, b.layout.dropAreaHeight*3/4))
		if slices.ContainsFunc(b.ProposedPlacements, func(p Placement) bool { return area.Contains(b.View.Grid.ToCoordinates(p.Cell)) }) {
			op.emphasis = emphasisProposed
		} else if !b.isPlayable(area) {
			op.colorRole = roleFaintLine
		}
		b.add(op)
	}
}

func (b *displayListBuilder) isPlayable(area engine.Area) bool {
	return slices.ContainsFunc(b.View.Moves, func(move engine.Move) bool { return area.Contains(b.View.Grid.ToCoordinates(move.To)) })
}

func (b *displayListBuilder) addRegionPanels() {
	for _, region := range b.View.Regions {
		kind := kindOpenRegion
		if region.Closed {
			kind = kindClosedRegion
		} else if b.isPlayable(region.Area) {
			kind = kindPlayableRegion
		}
		b.add(b.layout.newAreaOp(region.Area, b.layout.regionSpacing/2, shape{kind: kind}))
	}
}

func (b *displayListBuilder) addRegionWinners() {
	for _, region := range b.View.Regions {
		if region.Winner == engine.EmptyMark {
			continue
		}
		emphasis := emphasisNormal
		if b.View.IsInLine(b.View.Grid.CellAt(region.Left+region.Columns/2, region.Top+region.Rows/2)) {
			emphasis = emphasisGlow
		} else if len(b.View.Lines) > 0 {
			emphasis = emphasisDimmed
		}
		center := b.layout.computeCellCenter(region.Left, region.Top).Add(image.Pt(region.Columns-1, region.Rows-1).Mul(b.layout.tileSize / 2))
		mark := shape{kind: kindPiece, piece: engine.Piece{Mark: region.Winner, Size: engine.Large}, emphasis: emphasis, size: b.regionTileSize()}
		b.add(b.layout.newShapeOp(mark, center))
	}
}

// regionTileSize returns the width of a region, treated as one large tile.
func (b *displayListBuilder) regionTileSize() int {
	return b.layout.regionGrid.Columns*b.layout.tileSize + b.layout.regionSpacing
}

func (b *displayListBuilder) addZone() {
	if b.Zone.CellCount() > 0 {
		b.add(b.layout.newAreaOp(b.Zone, b.layout.regionSpacing/2, shape{kind: kindZoneBorder}))
	}
}

// addTerrain adds what is drawn under a cell's pieces and under a winning line.
func (b *displayListBuilder) addTerrain(cell engine.Cell) {
	square := b.View.Squares[cell]
	switch square.Terrain {
	case engine.TerrainExclusive:
		b.addOnCell(cell, shape{kind: kindStripePattern, piece: engine.Piece{Mark: square.Owner}})
	case engine.TerrainLocked:
		b.addOnCell(cell, shape{kind: kindGridPattern})
	case engine.TerrainSticky:
		b.addOnCell(cell, shape{kind: kindDotPattern})
	case engine.TerrainHidden:
		b.addOnCell(cell, shape{kind: kindFogPattern})
	case engine.TerrainPlain:
	}
	// Paths and patterns would be confused with a piece's strokes.
	hasPattern := len(b.View.Paths) > 0 || square.Terrain != engine.TerrainPlain && square.Terrain != engine.TerrainHidden
	if !hasPattern {
		return
	}
	if b.isAdvised(cell) {
		b.addOnCell(cell, shape{kind: kindPieceBackground, emphasis: emphasisAdvised})
	} else if square.Mark != engine.EmptyMark || b.findCenterOverlay(cell).piece.Mark != engine.EmptyMark {
		b.addOnCell(cell, shape{kind: kindPieceBackground})
	}
}

// isBlank reports whether cell needs no ops. It is a fast path for most cells.
func (b *displayListBuilder) isBlank(cell engine.Cell) bool {
	return b.View.Squares[cell] == engine.Square{} && b.findProposedPiece(cell).Mark == engine.EmptyMark &&
		len(b.TargetCells)+len(b.AdvisedMoves)+len(b.ReplyMoves) == 0 && !b.isSourceCell(cell)
}

func (b *displayListBuilder) addCellBorders(cell engine.Cell) {
	mark, hasOutline := b.View.Squares[cell].Mark, b.hasColoredBackground(cell) || slices.Contains(b.ReasonCells, cell)
	switch emphasis := b.computeEmphasis(cell); {
	case b.findProposedPiece(cell).Mark != engine.EmptyMark:
		b.addOnCell(cell, shape{kind: kindCellBorder, emphasis: emphasisProposed, hasOutline: hasOutline})
	case slices.Contains(b.TargetCells, cell):
		b.addOnCell(cell, shape{kind: kindCellBorder, emphasis: emphasisTarget, hasOutline: hasOutline})
	case mark == engine.EmptyMark, emphasis != emphasisVanishing && slices.Contains(b.ReasonCells, cell):
	case emphasis == emphasisGlow, emphasis == emphasisVanishing, b.View.HasGravity:
		b.addOnCell(cell, shape{kind: kindCellBorder, piece: engine.Piece{Mark: mark}, emphasis: emphasis, hasOutline: hasOutline})
	}
	if findSuggestedPiece(b.ReplyMoves, cell).Mark != engine.EmptyMark {
		b.addOnCell(cell, shape{kind: kindReplyCorners, hasOutline: hasOutline})
	}
}

func (b *displayListBuilder) addCellContents(cell engine.Cell) {
	square, overlay := b.View.Squares[cell], b.findCenterOverlay(cell)
	top := square.Piece
	if overlay.piece.Mark != engine.EmptyMark {
		// The overlay piece can hide a smaller piece with the same mark, so that one is shown as covered too.
		if top.Size == engine.Small || top.Size == engine.Medium {
			square.CoveredMarks[top.Size-engine.Small] = top.Mark
		}
		top = overlay.piece
	}
	b.addPiece(cell, square.Piece, b.computeEmphasis(cell))
	b.addPiece(cell, overlay.piece, overlay.emphasis)
	if top.Size != 0 {
		dots := shape{kind: kindSizeDots, piece: engine.Piece{Size: top.Size}, colorRole: roleText}
		if b.isAdvised(cell) {
			dots.colorRole = roleTextOnAdvice
		}
		b.addOnCell(cell, dots)
	}
	if b.isSourceCell(cell) {
		b.addOnCell(cell, shape{kind: kindSourceCross})
	}
	for i, mark := range square.CoveredMarks {
		if mark != engine.EmptyMark {
			b.addOnCell(cell, shape{kind: kindCoveredPiece, piece: engine.Piece{Mark: mark, Size: engine.Small + engine.Size(i)}})
		}
	}
}

func (b *displayListBuilder) addPiece(cell engine.Cell, p engine.Piece, emphasis emphasis) {
	if p.Mark != engine.EmptyMark {
		b.addOnCell(cell, shape{kind: kindPiece, piece: p, emphasis: emphasis, hasOutline: emphasis != emphasisAdvised && b.hasColoredBackground(cell)})
	}
}

// computeEmphasis returns the emphasis of the piece that occupies cell.
func (b *displayListBuilder) computeEmphasis(cell engine.Cell) emphasis {
	switch region := b.findRegion(cell); {
	case b.findCenterOverlay(cell).piece.Mark != engine.EmptyMark, b.isSourceCell(cell):
		return emphasisDimmed
	case len(b.View.Regions) == 0 && b.View.IsInLine(cell):
		return emphasisGlow
	case len(b.View.Lines) == 0 && b.View.Squares[cell].VanishesNext:
		return emphasisVanishing
	case len(b.View.Lines) == 0 && slices.Contains(b.LastMoveCells, cell):
		return emphasisGlow
	case region.Winner != engine.EmptyMark:
		return emphasisInWonRegion
	case region.Closed, len(b.View.Lines) > 0:
		return emphasisDimmed
	}
	return emphasisNormal
}

func (b *displayListBuilder) isSourceCell(cell engine.Cell) bool {
	return b.SourceCell != nil && *b.SourceCell == cell
}

func (b *displayListBuilder) findProposedPiece(cell engine.Cell) engine.Piece {
	for _, placement := range b.ProposedPlacements {
		if placement.Cell == cell {
			return placement.Piece
		}
	}
	return engine.Piece{}
}

// findRegion returns the zero Region on a board without regions.
func (b *displayListBuilder) findRegion(cell engine.Cell) engine.Region {
	column, row := b.View.Grid.ToCoordinates(cell)
	for _, region := range b.View.Regions {
		if region.Contains(column, row) {
			return region
		}
	}
	return engine.Region{}
}
