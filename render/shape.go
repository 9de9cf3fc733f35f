package render

import (
	"encoding/binary"
	"image"

	"noughts/engine"
)

// shapeKind is what a shape represents. The theme determines how it looks.
type shapeKind uint8

const (
	kindTile shapeKind = iota
	kindGravityFrame
	kindLabel
	kindDropArrow
	kindTarget
	kindPath
	kindPieceBackground
	kindStripePattern
	kindGridPattern
	kindDotPattern
	kindFogPattern
	kindCellBorder
	kindPiece
	kindSizeDots
	kindCoveredPiece
	kindSourceCross
	kindWinLine
	kindOpenRegion
	kindPlayableRegion
	kindClosedRegion
	kindZoneBorder

	// The kinds from here on are coach overlays, whose rows seldom recur.
	kindAdviceCell
	kindReasonCell
	kindPieceTint
	kindHeatmapCell
	kindReplyCorners
	kindMoveArrow
	kindReverseMoveArrow
	kindPieceBadge
	kindVerdictBadge
	kindScoreBackground
	kindNumeral
	kindPanel
	kindChartLine
	kindChartHighlight
	kindDiamond

	// These appear only on cards and in animations.
	kindBar
	kindPartialWinLine
	kindConfetti
)

// fillsCell reports whether the shape follows a cell's edge.
func (k shapeKind) fillsCell() bool {
	const kindMask uint64 = 1<<kindTile | 1<<kindTarget | 1<<kindStripePattern | 1<<kindGridPattern | 1<<kindDotPattern | 1<<kindFogPattern |
		1<<kindCellBorder | 1<<kindAdviceCell | 1<<kindReasonCell | 1<<kindPieceTint | 1<<kindHeatmapCell | 1<<kindReplyCorners
	return kindMask>>k&1 == 1
}

// isUncached reports whether shapes of this kind recur too seldom for their sprites to be cached.
func (k shapeKind) isUncached() bool { return k == kindChartLine || k >= kindBar }

// emphasis is how much a piece or its cell border stands out.
type emphasis uint8

const (
	emphasisNormal emphasis = iota
	emphasisGlow
	// emphasisDimmed is for an irrelevant piece, such as one outside the winning line.
	emphasisDimmed
	// emphasisInWonRegion is for a piece under the mark of its region's winner.
	emphasisInWonRegion
	// emphasisVanishing is for the piece that is removed next.
	emphasisVanishing
	emphasisProposed
	emphasisTarget
	emphasisAdvised
	emphasisReply
)

// colorRole names a color by its purpose. The theme maps it to a value.
type colorRole uint8

const (
	roleText colorRole = iota
	roleFirstMark
	roleSecondMark
	roleThirdMark
	rolePositiveText
	roleDimText
	roleDanger
	roleFaintLine
	roleAdvice
	roleTextOnAdvice
	roleWin
	roleDraw
	roleTextOnFill
	roleGold
	roleSilver
	roleBronze
	roleTextOnMedal
)

func getMarkRole(mark engine.Mark) colorRole { return roleFirstMark + colorRole(mark-engine.X) }

// shape describes a sprite, independently of the theme. It fills a tile centered on its origin, stretched by span.
type shape struct {
	kind      shapeKind
	piece     engine.Piece
	emphasis  emphasis
	colorRole colorRole
	// variant is a character, a heatmap level, a verdict or an angle, depending on kind.
	variant byte
	// isRound is set if the board's cells are round holes.
	isRound bool
	// hasOutline adds a border in the surface color, which separates the shape from a colored cell.
	hasOutline bool
	// Animations enlarge or dim a shape by these percentages.
	growPercent, dimPercent int8
	transform               shapeTransform
	// size is the width of the tile in pixels, or the line height of text.
	size int
	span image.Point
}

// extent stops short of the tile's edge, because a row's strip depends on the scanline above it.
func (s *shape) extent() int { return max(s.size/2-1, 2) }

// drawOp is a shape at a position in a picture. A slice of them, back to front, is a display list.
type drawOp struct {
	shape
	position image.Point
}

// newSegmentOp stretches s between two points.
func newSegmentOp(from, to image.Point, s shape) drawOp {
	if to.Y < from.Y {
		from, to = to, from
	}
	s.span = to.Sub(from)
	return drawOp{s, from}
}

// newBoxOp stretches s over r. The corner radius is proportional to cornerSize.
func newBoxOp(r image.Rectangle, cornerSize int, s shape) drawOp {
	s.size, r = 2*cornerSize, r.Inset(cornerSize)
	return newSegmentOp(r.Min, r.Max, s)
}

// newPillOp returns a box with round ends around center.
func newPillOp(center, size image.Point, s shape) drawOp {
	return newBoxOp(image.Rectangle{center.Sub(size.Div(2)), center.Add(size.Div(2))}, size.Y/2, s)
}

// appendText appends one op per character of text, centered on position. template.size is the line height.
func appendText(ops []drawOp, text string, position image.Point, template shape) []drawOp {
	advance := template.size * 7 / 16
	if template.kind == kindNumeral {
		advance = template.size * 15 / 32
	}
	for i := range len(text) {
		template.variant = text[i]
		shift := image.Pt((2*i+1-len(text))*advance/2, 0)
		ops = append(ops, drawOp{template, position.Add(shift)})
	}
	return ops
}

// overlapsScanlines reports whether op touches the scanlines in [top, bottom). It requires span.Y >= 0.
func (op *drawOp) overlapsScanlines(top, bottom int) bool {
	if op.growPercent > 0 {
		top, bottom = top-op.size/4, bottom+op.size/4
	}
	if op.transform.boardWidth > 0 {
		return op.position.Y+int(op.transform.top) < bottom && top < op.position.Y+int(op.transform.bottom)
	}
	return op.position.Y-op.extent() < bottom && top < op.position.Y+op.span.Y+op.extent()
}

// appendKey appends bytes that distinguish op from any other op in the same layout.
func (op *drawOp) appendKey(dst []byte) []byte {
	if op.hasOutline {
		dst = append(dst, 0xff)
	}
	dst = append(dst, byte(op.kind), byte(op.piece.Mark), byte(op.piece.Size), byte(op.emphasis), byte(op.colorRole), op.variant)
	return appendUint16s(dst, op.size, op.span.X, op.span.Y, op.position.X, op.position.Y)
}

func appendUint16s(dst []byte, numbers ...int) []byte {
	for _, number := range numbers {
		dst = binary.BigEndian.AppendUint16(dst, uint16(number))
	}
	return dst
}
