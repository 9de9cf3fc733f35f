package render

import (
	"image"

	"noughts/engine"
)

// appendOps appends the ops that draw the chart in bounds, below the board.
func (c Chart) appendOps(ops []drawOp, bounds image.Rectangle) []drawOp {
	unit := (bounds.Dx() + 30) / 60
	panel := image.Rect(2*unit, bounds.Min.Y, bounds.Max.X-2*unit, bounds.Max.Y-2*unit)
	plot := image.Rect(panel.Min.X+9*unit, panel.Min.Y+3*unit, panel.Max.X-3*unit, panel.Max.Y-5*unit/2)
	ops = append(ops, newBoxOp(panel, 2*unit, shape{kind: kindPanel}))
	ops = appendGridLines(ops, plot, unit, "100%", "50%", "0%")

	lastIndex := len(c.ExpectedPercents) - 1
	newVerticalOp := func(turn int, s shape) drawOp {
		x := computePlotX(plot, turn, lastIndex)
		return newSegmentOp(image.Pt(x, plot.Min.Y-unit), image.Pt(x, plot.Max.Y+unit), s)
	}
	if 0 < c.DecisiveIndex && c.DecisiveIndex <= lastIndex {
		highlight := newVerticalOp(c.DecisiveIndex, shape{kind: kindChartHighlight, size: 2 * unit})
		ops = append(ops, highlight, drawOp{shape{kind: kindDiamond, size: 3 * unit &^ 1}, highlight.position.Sub(image.Pt(0, unit/2))})
	}
	current := min(max(c.CurrentIndex, 0), lastIndex)
	ops = append(ops, newVerticalOp(current, shape{kind: kindChartLine, colorRole: roleText, size: 4}))

	// Earlier seats have wider lines, and overlapping badges are shifted, so that equal chances all stay visible.
	seatCount := int(engine.Third)
	for _, chances := range c.ExpectedPercents {
		seatCount = min(seatCount, len(chances))
	}
	var badges []drawOp
	for seat := range seatCount {
		mark := (engine.First + engine.Seat(seat)).Mark()
		computeY := func(turn int) int { return plot.Max.Y - plot.Dy()*clampPercent(c.ExpectedPercents[turn][seat])/100 }
		ops = appendPolyline(ops, plot, lastIndex, computeY, shape{kind: kindChartLine, colorRole: getMarkRole(mark), size: (3*unit/8 + seatCount - 1 - seat) * 2})
		position := image.Pt(computePlotX(plot, current, lastIndex), computeY(current))
		for _, other := range badges {
			if gap := other.position.Sub(position); max(gap.X, -gap.X, gap.Y, -gap.Y) < 2*unit {
				position.X -= 3 * unit
			}
		}
		badges = append(badges, drawOp{shape{kind: kindPieceBadge, piece: engine.Piece{Mark: mark}, size: 7 * unit / 2 &^ 1}, position})
	}
	return append(ops, badges...)
}

// computePlotX returns the x coordinate of index, where plot spans the indexes from 0 to lastIndex.
func computePlotX(plot image.Rectangle, index, lastIndex int) int {
	return plot.Min.X + plot.Dx()*index/max(lastIndex, 1)
}

// appendGridLines appends evenly spaced horizontal lines, top to bottom, with one of labels to the left of each.
func appendGridLines(ops []drawOp, plot image.Rectangle, unit int, labels ...string) []drawOp {
	for i, label := range labels {
		y := plot.Min.Y + plot.Dy()*i/(len(labels)-1)
		ops = append(ops, newSegmentOp(image.Pt(plot.Min.X, y), image.Pt(plot.Max.X, y), shape{kind: kindChartLine, colorRole: roleFaintLine, size: 2}))
		ops = appendText(ops, label, image.Pt(plot.Min.X-5*unit, y), shape{kind: kindNumeral, colorRole: roleDimText, size: 11 * unit / 4 &^ 1})
	}
	return ops
}

// appendPolyline connects the points from 0 to lastIndex, or an even sample of them if they are too dense. Collinear
// points form one segment, so that curves that look the same have the same key.
func appendPolyline(ops []drawOp, plot image.Rectangle, lastIndex int, computeY func(index int) int, template shape) []drawOp {
	const minStepWidth = 4
	stepCount := min(lastIndex, plot.Dx()/minStepWidth)
	computeVertex := func(step int) image.Point {
		index := step * lastIndex / stepCount
		return image.Pt(computePlotX(plot, index, lastIndex), computeY(index))
	}
	for from, to := 0, 1; to <= stepCount; to++ {
		direction := computeVertex(to).Sub(computeVertex(from))
		if to < stepCount {
			if next := computeVertex(to + 1).Sub(computeVertex(to)); direction.X*next.Y == direction.Y*next.X {
				continue
			}
		}
		ops, from = append(ops, newSegmentOp(computeVertex(from), computeVertex(to), template)), to
	}
	return ops
}
