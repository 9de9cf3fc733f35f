package render

import (
	"math"

	"noughts/engine"
)

func newAdviceCellShader(s styledShape) shader {
	return func(p vec2) rgba {
		edgeDistance := s.computeCellDistance(p)
		return rgba{}.blend(royalBlue, computeFillCoverage(edgeDistance)).blend(lightBlue, computeBorderCoverage(edgeDistance+2, 2))
	}
}

func newReasonCellShader(s styledShape) shader {
	return func(p vec2) rgba {
		edgeDistance := s.computeCellDistance(p)
		return royalBlue.withOpacity(0.14*computeFillCoverage(edgeDistance)).blend(s.blue, computeBorderCoverage(edgeDistance, max(0.04*float64(s.size), 3)))
	}
}

// newPieceTintShader distinguishes a small piece from the scores around it.
func newPieceTintShader(s styledShape) shader {
	fillColor := s.surfaceColor.blend(s.markColor(s.piece.Mark), 0.25)
	return func(p vec2) rgba { return fillColor.withOpacity(computeFillCoverage(s.computeCellDistance(p))) }
}

// newHeatmapCellShader also widens the border with the level, for viewers who cannot distinguish the shades.
func newHeatmapCellShader(s styledShape) shader {
	fraction := float64(s.variant) / heatmapLevelCount
	return func(p vec2) rgba {
		edgeDistance := s.computeCellDistance(p)
		return s.heatmapFillColor.withOpacity((0.1+0.55*fraction)*computeFillCoverage(edgeDistance)).blend(s.heatmapBorderColor, computeBorderCoverage(edgeDistance, 1.5+0.045*fraction*fraction*float64(s.size)))
	}
}

// newReplyCornersShader marks the corners of a reply's destination cell.
func newReplyCornersShader(s styledShape) shader {
	tileSize := float64(s.size)
	return func(p vec2) rgba {
		cornerCoverage := computeFillCoverage(0.2*tileSize - min(math.Abs(p.x), math.Abs(p.y)))
		edgeDistance, width := s.computeCellDistance(p), max(0.044*tileSize, 3.5)
		return s.selectOutlineColor(computeBorderCoverage(edgeDistance, width+2)).blend(s.dangerColor, computeBorderCoverage(edgeDistance, width)).withOpacity(cornerCoverage)
	}
}

// newMoveArrowShader draws an arrow that stops short of the centers of both cells.
func newMoveArrowShader(s styledShape) shader {
	tileSize, from, to := float64(s.size), vec2{}, toVec2(s.span)
	if s.kind == kindReverseMoveArrow {
		from, to = to, from
	}
	backward := from.sub(to).scale(tileSize / to.sub(from).length())
	tail, tip := from.sub(backward.scale(0.3)), to.sub(backward.scale(-0.34))
	computeHeadCorner := func(degrees float64) vec2 { return tip.sub(backward.rotate(degrees).scale(-0.16)) }
	polylines := []polyline{{tail, tip}, {computeHeadCorner(38), tip, computeHeadCorner(-38)}}
	return func(p vec2) rgba {
		edgeDistance := computePolylineDistance(p, polylines) - max(0.028*tileSize, 2.5)
		return rgba{}.blend(s.surfaceColor, computeFillCoverage(edgeDistance-2)).blend(s.resolveColor(s.colorRole), computeFillCoverage(edgeDistance))
	}
}

func newPieceBadgeShader(s styledShape) shader {
	tileSize, fillColor, color, borderColor := float64(s.size), s.surfaceColor, s.ensureContrast(s.markColor(s.piece.Mark)), s.surfaceColor
	switch s.emphasis {
	case emphasisAdvised:
		fillColor, color, borderColor = royalBlue, white, lightBlue
	case emphasisReply:
		borderColor = s.dangerColor
	default:
	}
	size := tileSize * [...]float64{0.9, engine.Small: 0.55, engine.Medium: 0.75, engine.Large: 0.95}[s.piece.Size]
	return func(p vec2) rgba {
		edgeDistance := p.length() - tileSize/2 + 1
		return rgba{}.blend(fillColor, computeFillCoverage(edgeDistance)).blend(borderColor, computeBorderCoverage(edgeDistance, 2)).blend(color, computeFillCoverage(computeMarkDistance(s.piece.Mark, p, size)-0.065*size))
	}
}

func newVerdictBadgeShader(s styledShape) shader {
	tileSize := float64(s.size)
	color := [...]rgba{VerdictBest: newOpaqueColor(0x4ade80), VerdictInaccurate: newOpaqueColor(0xfbbf24), VerdictLosing: newOpaqueColor(0xff8a80)}[s.variant]
	symbol := buildGlyph([...]byte{VerdictBest: checkSymbol[0], VerdictInaccurate: '?', VerdictLosing: '?'}[s.variant])
	return func(p vec2) rgba {
		edgeDistance, unit := p.length()-tileSize/2+1, tileSize/21
		if Verdict(s.variant) == VerdictLosing {
			p.x -= math.Copysign(3.3*unit, p.x)
		}
		symbolDistance := (computePolylineDistance(vec2{p.x / unit, p.y/unit + 5}, symbol) - 1) * unit
		return rgba{}.blend(darkNavy, computeFillCoverage(edgeDistance)).blend(color, computeFillCoverage(edgeDistance+2)).blend(darkNavy, computeFillCoverage(symbolDistance))
	}
}

func newScoreBackgroundShader(s styledShape) shader {
	return func(p vec2) rgba {
		edgeDistance := s.computeBoundsDistance(p, 1, 0.36*float64(s.size))
		return rgba{}.blend(s.surfaceColor, computeFillCoverage(edgeDistance)).blend(s.lineColor, computeBorderCoverage(edgeDistance, 1.2))
	}
}

func newBarShader(s styledShape) shader {
	fill := s.newFill(s.resolveColor(s.colorRole))
	if s.colorRole == roleFaintLine {
		fill = newFlatFill(s.faintLineColor)
	}
	return func(p vec2) rgba { return fill(s.computeBoundsDistance(p, 1, float64(s.size)/2-1)) }
}

// newConfettiShader varies the particle's width with its angle, to simulate rotation in depth.
func newConfettiShader(s styledShape) shader {
	color, angle := s.resolveColor(s.colorRole), 360*float64(s.variant)/256
	halfSize := vec2{0.36, 0.07 + 0.14*math.Abs(math.Sin(angle*math.Pi/120))}.scale(float64(s.size))
	axis := vec2{1, 0}.rotate(angle)
	return func(p vec2) rgba {
		return color.withOpacity(computeFillCoverage(computeRoundedBoxDistance(vec2{p.dot(axis), p.dot(vec2{-axis.y, axis.x})}, halfSize, 1)))
	}
}

func newPanelShader(s styledShape) shader {
	shadeBorder := func(edgeDistance float64) rgba {
		return s.lineColor.withOpacity(0.5 * computeBorderCoverage(edgeDistance, 1.2))
	}
	if s.emphasis == emphasisGlow {
		shadeBorder = s.newBorder(s.highlightColor, 3.5)
	}
	return func(p vec2) rgba {
		edgeDistance := s.computeBoundsDistance(p, 1, 0.4*float64(s.size))
		return rgba{}.blend(s.surfaceColor, computeFillCoverage(edgeDistance)).blend(shadeBorder(edgeDistance), 1)
	}
}

// newChartLineShader draws a line whose width is half of s.size.
func newChartLineShader(s styledShape) shader {
	color := s.resolveColor(s.colorRole)
	if s.colorRole != roleFaintLine {
		color = s.ensureContrast(color)
	}
	return func(p vec2) rgba {
		return rgba{}.blend(color, computeFillCoverage(computeSegmentDistance(p, vec2{}, toVec2(s.span))-float64(s.size)/4))
	}
}

func newChartHighlightShader(s styledShape) shader {
	return func(p vec2) rgba {
		return rgba{}.blend(s.highlightColor, 0.3*computeFillCoverage(s.computeBoundsDistance(p, 1, 4)))
	}
}

func newDiamondShader(s styledShape) shader {
	fill := s.newFill(s.highlightColor)
	return func(p vec2) rgba {
		return fill((math.Abs(p.x) + math.Abs(p.y) - 0.42*float64(s.size)) / math.Sqrt2)
	}
}
