package render

import (
	"image"
	"slices"
	"strconv"

	"noughts/engine"
)

// heatmapLevelCount is the number of shades that a viewer can distinguish.
const heatmapLevelCount = 5

// addCellBackground colors cell. The advice color is opaque and replaces all others.
func (b *displayListBuilder) addCellBackground(cell engine.Cell) {
	if b.isAdvised(cell) {
		b.addOnCell(cell, shape{kind: kindAdviceCell})
		return
	}
	if level := b.computeHeatmapLevel(cell); level > 0 {
		b.addOnCell(cell, shape{kind: kindHeatmapCell, variant: byte(level)})
	} else if slices.Contains(b.TargetCells, cell) || b.isFilledByScore(cell) && b.findProposedPiece(cell).Mark != engine.EmptyMark {
		b.addOnCell(cell, shape{kind: kindTarget})
	} else if mark := b.View.Squares[cell].Mark; mark != engine.EmptyMark && len(b.Scores) > 0 && isSmallTile(b.layout.tileSize) {
		b.addOnCell(cell, shape{kind: kindPieceTint, piece: engine.Piece{Mark: mark}})
	}
	if slices.Contains(b.ReasonCells, cell) {
		b.addOnCell(cell, shape{kind: kindReasonCell})
	}
}

func (b *displayListBuilder) computeHeatmapLevel(cell engine.Cell) int {
	return (clampPercent(b.Heatmap[cell])*heatmapLevelCount + 50) / 100
}

// hasColoredBackground reports whether the color of cell may be close to that of the shapes on it.
func (b *displayListBuilder) hasColoredBackground(cell engine.Cell) bool {
	return b.isAdvised(cell) || len(b.Heatmap) > 0 && b.computeHeatmapLevel(cell) > 0
}

func findSuggestedPiece(suggestions []Suggestion, cell engine.Cell) engine.Piece {
	for _, suggestion := range suggestions {
		if suggestion.Cell == cell {
			return suggestion.Piece
		}
	}
	return engine.Piece{}
}

// overlayPiece is a proposed, advised or reply piece: it is drawn on a cell that it does not occupy.
type overlayPiece struct {
	piece    engine.Piece
	emphasis emphasis
}

// arrangeOverlayPieces assigns the center of cell to the first piece that could be placed there, and its corners to the
// rest.
func (b *displayListBuilder) arrangeOverlayPieces(cell engine.Cell) (center overlayPiece, corners []overlayPiece) {
	center = overlayPiece{b.findProposedPiece(cell), emphasisProposed}
	occupant := b.View.Squares[cell].Piece
	for _, overlay := range [...]overlayPiece{{findSuggestedPiece(b.AdvisedMoves, cell), emphasisAdvised}, {findSuggestedPiece(b.ReplyMoves, cell), emphasisReply}} {
		switch {
		case overlay.piece.Mark == engine.EmptyMark, overlay.emphasis == emphasisAdvised && (overlay.piece == center.piece || overlay.piece == occupant):
		case center.piece.Mark == engine.EmptyMark && (occupant.Mark == engine.EmptyMark || overlay.piece.Size > occupant.Size):
			center = overlay
		default:
			corners = append(corners, overlay)
		}
	}
	if b.isFilledByScore(cell) {
		return overlayPiece{}, nil
	}
	return center, corners
}

func (b *displayListBuilder) findCenterOverlay(cell engine.Cell) overlayPiece {
	if !b.hasCoachOverlay() {
		return overlayPiece{b.findProposedPiece(cell), emphasisProposed}
	}
	center, _ := b.arrangeOverlayPieces(cell)
	return center
}

func (b *displayListBuilder) isAdvised(cell engine.Cell) bool {
	return findSuggestedPiece(b.AdvisedMoves, cell).Mark != engine.EmptyMark
}

// isFilledByScore reports whether a score leaves no room for an overlay piece. The cell's color and border then
// indicate that piece.
func (b *displayListBuilder) isFilledByScore(cell engine.Cell) bool {
	_, hasScore := b.Scores[cell]
	return hasScore && isSmallTile(b.layout.tileSize)
}

// addMoveArrows adds an arrow from the source cell of each suggestion that has one.
func (b *displayListBuilder) addMoveArrows(suggestions []Suggestion, role colorRole) {
	start := len(b.ops)
	for _, suggestion := range suggestions {
		if from := suggestion.From; from != nil && *from != suggestion.Cell {
			op := b.layout.newCellSpanOp(*from, suggestion.Cell, shape{kind: kindMoveArrow, colorRole: role})
			if *from > suggestion.Cell {
				op.kind = kindReverseMoveArrow
			}
			if op.span.X == 0 {
				op.position.X += b.layout.tileSize * 3 / 10 // Avoid the score's background.
			}
			b.add(op)
		}
	}
	b.sortOpsFromIndex(start)
}

// addAnnotations adds the badges and the score of cell. They may overlap adjacent cells.
func (b *displayListBuilder) addAnnotations(cell engine.Cell) {
	centerOverlay, cornerOverlays := b.arrangeOverlayPieces(cell)
	center, tileSize := b.layout.computeCellCenter(b.View.Grid.ToCoordinates(cell)), b.layout.tileSize
	cornerOffsets := []image.Point{{35, -35}, {-35, -35}, {38, 0}}
	score, hasScore := b.Scores[cell]
	if hasScore && tileSize < 100 {
		// The score's background covers the whole top of a smaller cell.
		cornerOffsets = []image.Point{{35, 35}, {-35, 35}, {38, 0}}
	}
	takeCorner := func() image.Point {
		offset := cornerOffsets[0]
		cornerOffsets = cornerOffsets[1:]
		return b.layout.projectPoint(center.Add(offset.Mul(max(tileSize, 48)).Div(100)))
	}
	if b.Verdict != 0 && len(b.LastMoveCells) > 0 && b.LastMoveCells[len(b.LastMoveCells)-1] == cell {
		b.add(drawOp{shape{kind: kindVerdictBadge, variant: byte(b.Verdict), size: max(tileSize/5, 14) * 2}, takeCorner()})
	}
	for _, overlay := range cornerOverlays {
		b.add(drawOp{shape{kind: kindPieceBadge, piece: overlay.piece, emphasis: overlay.emphasis, size: max(tileSize/6, 11) * 2}, takeCorner()})
	}
	if hasScore {
		b.addScore(cell, score, centerOverlay.piece.Mark != engine.EmptyMark || b.View.Squares[cell].Mark != engine.EmptyMark)
	}
}

// addScore draws score in the center of a free cell, or at the top of an occupied one.
func (b *displayListBuilder) addScore(cell engine.Cell, score Score, isOccupied bool) {
	center, tileSize := b.layout.computeCellCenter(b.View.Grid.ToCoordinates(cell)), b.layout.tileSize
	position := b.layout.projectPoint(center)
	text, role := score.formatLabel()
	height := max(tileSize/4, 14) * 2
	switch {
	case isOccupied:
		height = max(tileSize/8, 12) * 2
		position = b.layout.projectPoint(center.Sub(image.Pt(0, tileSize*39/100)))
		b.add(newPillOp(position, image.Pt(height*7/4, height), shape{kind: kindScoreBackground}))
	case b.isAdvised(cell):
		role = roleTextOnAdvice
	case b.View.Squares[cell].Terrain != engine.TerrainPlain || len(b.View.Paths) > 0 || b.hasColoredBackground(cell):
		b.add(newPillOp(position, image.Pt(min(height*3/2, tileSize-4), height), shape{kind: kindScoreBackground}))
	}
	if len(text) > 2 && !isOccupied {
		height = min(height, tileSize*5/8&^1)
	}
	b.ops = appendText(b.ops, text, position, shape{kind: kindNumeral, colorRole: role, size: height})
}

func (s Score) formatLabel() (string, colorRole) {
	const evenPercent, margin = 50, 10
	switch expectedPercent := clampPercent(s.ExpectedPercent); {
	case s.Result != 0:
		return s.Result.formatLabel()
	case expectedPercent >= evenPercent+margin:
		return strconv.Itoa(expectedPercent), rolePositiveText
	case expectedPercent <= evenPercent-margin:
		return strconv.Itoa(expectedPercent), roleDimText
	default:
		return strconv.Itoa(expectedPercent), roleText
	}
}

func (r Result) formatLabel() (string, colorRole) {
	return [...]string{ResultWin: starSymbol, ResultDraw: "=", ResultLoss: downArrowSymbol}[r], [...]colorRole{ResultWin: rolePositiveText, ResultDraw: roleText, ResultLoss: roleDimText}[r]
}
