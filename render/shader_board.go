package render

import "math"

// computeBoundsDistance returns the signed distance from p to a rounded box: the shape's bounds less inset.
func (s styledShape) computeBoundsDistance(p vec2, inset, radius float64) float64 {
	center, extent := toVec2(s.span).scale(0.5), float64(s.size)/2-inset
	return computeRoundedBoxDistance(p.sub(center), vec2{center.x + extent, center.y + extent}, radius)
}

func newGravityFrameShader(s styledShape) shader {
	shadeBorder := s.newBorder(s.accentColor, 2)
	return func(p vec2) rgba {
		edgeDistance := s.computeBoundsDistance(p, 1, 0.36*float64(s.size))
		return s.gravityFrameColor.withOpacity(computeFillCoverage(edgeDistance)).blend(shadeBorder(edgeDistance), 1)
	}
}

func newDropArrowShader(s styledShape) shader {
	tileSize, color := float64(s.size), s.lineColor
	if s.emphasis == emphasisProposed {
		color = s.green
	} else if s.colorRole == roleFaintLine {
		color = s.faintLineColor
	}
	return func(p vec2) rgba {
		p.x = math.Abs(p.x)
		computeChevronCoverage := func(tipY float64) float64 {
			return computeFillCoverage(computeSegmentDistance(p, vec2{0, tipY}.scale(tileSize), vec2{0.16, tipY - 0.14}.scale(tileSize)) - 0.035*tileSize)
		}
		return rgba{}.blend(color, 0.45*computeChevronCoverage(-0.12)).blend(color, computeChevronCoverage(0.1))
	}
}

const regionInset = 3

func (s styledShape) computeRegionDistance(p vec2) float64 {
	return s.computeBoundsDistance(p, regionInset, 12)
}

func newOpenRegionShader(s styledShape) shader {
	return func(p vec2) rgba {
		return s.lineColor.withOpacity(0.4 * computeBorderCoverage(s.computeRegionDistance(p), 1.5))
	}
}

func newPlayableRegionShader(s styledShape) shader {
	shadeBorder := s.newBorder(s.accentColor, 2.5)
	return func(p vec2) rgba {
		edgeDistance := s.computeRegionDistance(p)
		return s.playableRegionColor.withOpacity(computeFillCoverage(edgeDistance)).blend(shadeBorder(edgeDistance), 1)
	}
}

func newClosedRegionShader(s styledShape) shader {
	return func(p vec2) rgba {
		return s.dimOverlayColor.withOpacity(computeFillCoverage(s.computeRegionDistance(p)))
	}
}

// newZoneBorderShader stays within its tiles, so that the rows next to a zone need no redrawing.
func newZoneBorderShader(s styledShape) shader {
	shadeBorder := s.newBorder(s.highlightColor, 4)
	if s.isLight {
		shadeBorder = s.newBorder(s.textColor, 4)
	}
	return func(p vec2) rgba { return shadeBorder(s.computeBoundsDistance(p, 1, 0.22*float64(s.size))) }
}

// newPathShader is opaque, so that paths join without a seam.
func newPathShader(s styledShape) shader {
	tileSize, end := float64(s.size), toVec2(s.span)
	return func(p vec2) rgba {
		nodeDistance := min(p.length(), p.sub(end).length()) - 0.06*tileSize
		return rgba{}.blend(s.lineColor, computeFillCoverage(min(nodeDistance, computeSegmentDistance(p, vec2{}, end)-0.014*tileSize)))
	}
}

// newWinLineShader extends a little past the centers of the line's end cells.
func newWinLineShader(s styledShape) shader {
	tileSize, direction := float64(s.size), toVec2(s.span)
	from := direction.scale(-min(0.32*tileSize, tileSize/2-8) / max(math.Abs(direction.x), math.Abs(direction.y)))
	to, halfWidth, glowRadius := direction.sub(from), max(0.03*tileSize, 2.5), 0.12*tileSize
	if s.isLight {
		halfWidth += 1.5
	}
	fill := s.newFill(s.highlightColor)
	return func(p vec2) rgba {
		edgeDistance := computeSegmentDistance(p, from, to) - halfWidth
		if edgeDistance > glowRadius {
			return rgba{}
		}
		return s.computeTint(s.highlightColor, 0.4*computeGlowFalloff(edgeDistance, glowRadius)).blend(fill(edgeDistance), 1)
	}
}

func newGlyphShader(s styledShape) shader {
	unit, polylines := float64(s.size)/glyphLineHeight, buildGlyph(s.variant)
	color, weight, centerY := s.labelColor, 0.75, glyphCenterY
	if s.kind == kindNumeral {
		color, weight, centerY = s.resolveColor(s.colorRole), 0.85, 5
		if s.colorRole == roleDimText {
			weight = 0.65
		}
	}
	return func(p vec2) rgba {
		distance := computePolylineDistance(vec2{p.x / unit, p.y/unit + centerY}, polylines)
		return rgba{}.blend(color, computeFillCoverage((distance-weight)*unit))
	}
}

func (s styledShape) computeCellDistance(p vec2) float64 {
	const holeRadius = 0.43
	tileSize := float64(s.size)
	if s.isRound {
		return p.length() - holeRadius*tileSize
	}
	return computeRoundedBoxDistance(p, vec2{s.tile.halfWidth, s.tile.halfWidth}.scale(tileSize), s.tile.cornerRadius*tileSize)
}

func newTileShader(s styledShape) shader {
	const shadowLevelCount = 10
	tile, tileSize := s.tile, float64(s.size)
	switch {
	case s.isRound:
		tile = tileStyle{faceColor: s.surfaceColor, borderColor: tile.sideColor}
	case isSmallTile(s.size):
		tile.faceColor, tile.shadowColor = tile.smallFaceColor, rgba{}
		if !s.isLight {
			tile.borderColor = rgba{}
		}
	}
	return func(p vec2) rgba {
		var below rgba
		computeShiftedDistance := func(offsetY float64) float64 { return s.computeCellDistance(vec2{p.x, p.y - offsetY*tileSize}) }
		if tile.shadowColor.a > 0 {
			shadowOpacity := clamp01(0.45 - computeShiftedDistance(tile.shadowOffset)/(2*tile.shadowBlur*tileSize))
			below = tile.shadowColor.withOpacity(quantize(shadowOpacity*shadowOpacity*(3-2*shadowOpacity), shadowLevelCount))
		}
		if tile.thickness > 0 {
			below = below.blend(tile.sideColor, quantizeCoarsely(computeFillCoverage(computeShiftedDistance(tile.thickness))))
		}
		edgeDistance := s.computeCellDistance(p)
		return below.blend(tile.faceColor, quantizeCoarsely(computeFillCoverage(edgeDistance))).blend(tile.borderColor, quantizeCoarsely(computeBorderCoverage(edgeDistance, 1.5)))
	}
}

// newTargetShader is opaque, because additive green on violet looks gray.
func newTargetShader(s styledShape) shader {
	return func(p vec2) rgba { return s.targetFillColor.withOpacity(computeFillCoverage(s.computeCellDistance(p))) }
}

// newCellBorderShader tints a cell and draws its edge. In a round hole it draws a disc.
func newCellBorderShader(s styledShape) shader {
	color, tint, width := s.markColor(s.piece.Mark), 0.0, 2.5
	switch s.emphasis {
	case emphasisProposed:
		color, tint = s.green, 0.09
	case emphasisTarget:
		color, width = s.green, 1.5
	case emphasisGlow:
		color, tint = color.blend(s.lastMoveColor, 1), 0.06
		if s.isLight || s.isRound {
			tint = 0.24
		}
	case emphasisVanishing:
		color, width = s.ensureContrast(color), 3
	case emphasisDimmed, emphasisInWonRegion:
		tint, width = 0.1, 0
	default:
		tint, width = 0.24, 0
	}
	if s.isLight && isSmallTile(s.size) {
		width = min(width, 1.5) // With its dark edge, a wider line would touch the piece.
	}
	shadeBorder, tintColor := s.newBorder(color, width), color
	switch {
	case s.isLight && s.hasOutline: // Two tints would mix into a dull color.
		tint = 0
	case s.isLight && s.emphasis == emphasisProposed: // A faint dark green tint looks gray.
		tintColor, tint = limeGreen, 0.15
	}
	return func(p vec2) rgba {
		edgeDistance, opacity := s.computeCellDistance(p), min(width, 1)
		if s.emphasis == emphasisVanishing {
			dashPeriod := 0.125 * float64(s.size)
			opacity = computeFillCoverage(computeDistanceToNearestMultiple(min(math.Abs(p.x), math.Abs(p.y)), dashPeriod) - dashPeriod/4)
		}
		return s.computeTint(tintColor, tint*computeFillCoverage(edgeDistance)).blend(s.selectOutlineColor(computeBorderCoverage(edgeDistance, width+3)).blend(shadeBorder(edgeDistance), 1), opacity)
	}
}

// newPatternShader fills a cell with color, at the opacity that computeCoverage returns for each point.
func (s styledShape) newPatternShader(color rgba, computeCoverage func(p vec2, tileSize float64) float64) shader {
	return func(p vec2) rgba {
		return color.withOpacity(quantize(computeCoverage(p, float64(s.size))*computeFillCoverage(s.computeCellDistance(p)+1), colorLevelCount/2))
	}
}

// computePeriod rounds to whole pixels, so that a pattern's bytes repeat exactly.
func computePeriod(tileSize, repeatCount float64) float64 { return math.Round(tileSize / repeatCount) }

func newStripePatternShader(s styledShape) shader {
	return s.newPatternShader(s.ensureContrast(s.markColor(s.piece.Mark)).blend(s.surfaceColor, 0.1), func(p vec2, tileSize float64) float64 {
		period := computePeriod(tileSize, 4.5)
		return computeFillCoverage((computeDistanceToNearestMultiple(p.x+p.y, period) - period/9) / math.Sqrt2)
	})
}

func newGridPatternShader(s styledShape) shader {
	shadeGrid := s.newPatternShader(s.lineColor, func(p vec2, tileSize float64) float64 {
		period := computePeriod(tileSize, 5.5)
		return max(computeBorderCoverage(s.computeCellDistance(p)+1, 2), computeFillCoverage(min(computeDistanceToNearestMultiple(p.x+period/2, period), computeDistanceToNearestMultiple(p.y+period/2, period))-1))
	})
	return func(p vec2) rgba {
		return s.dimOverlayColor.withOpacity(computeFillCoverage(s.computeCellDistance(p))).blend(shadeGrid(p), 1)
	}
}

func newDotPatternShader(s styledShape) shader {
	return s.newPatternShader(s.ensureContrast(s.highlightColor).blend(s.surfaceColor, 0.1), func(p vec2, tileSize float64) float64 {
		period := computePeriod(tileSize, 5.7)
		return computeFillCoverage(vec2{computeDistanceToNearestMultiple(p.x, period), computeDistanceToNearestMultiple(p.y, period)}.length() - 0.027*tileSize)
	})
}

func newFogPatternShader(s styledShape) shader {
	return s.newPatternShader(s.computeTint(s.labelColor, 0.26), func(p vec2, tileSize float64) float64 {
		x, y := p.x/tileSize, p.y/tileSize
		waves := math.Sin(15*y+1.3*math.Sin(6*x+4*y)) * (0.6 + 0.4*math.Cos(5*x-3*y))
		return 0.52 + 0.3*waves + 0.25*y
	})
}

func newPieceBackgroundShader(s styledShape) shader {
	fillColor := s.pieceBackgroundColor
	if s.emphasis == emphasisAdvised {
		fillColor = royalBlue
	}
	return func(p vec2) rgba {
		edgeDistance := p.length() - 0.385*float64(s.size)
		return fillColor.withOpacity(computeFillCoverage(edgeDistance)).blend(s.lineColor, 0.25*computeBorderCoverage(edgeDistance, 1.5))
	}
}
