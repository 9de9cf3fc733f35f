package render

import (
	"math"

	"noughts/engine"
)

// markStrokeHalfWidth is a fraction of the mark's size.
const markStrokeHalfWidth = 0.05

// computeMarkDistance returns the distance from p to the center line of the mark's stroke.
func computeMarkDistance(mark engine.Mark, p vec2, size float64) float64 {
	switch mark {
	case engine.O:
		return math.Abs(p.length() - 0.245*size)
	case engine.Triangle:
		p.x = math.Abs(p.x)
		apex, corner, baseCenter := vec2{0, -0.245}.scale(size), vec2{0.255, 0.2}.scale(size), vec2{0, 0.2}.scale(size)
		return min(computeSegmentDistance(p, apex, corner), computeSegmentDistance(p, corner, baseCenter))
	default:
		return computeSegmentDistance(p.abs(), vec2{}, vec2{0.21, 0.21}.scale(size))
	}
}

// markSize returns the width of the tile that the piece would fill at the default scale.
func (s styledShape) markSize() float64 {
	scale := [...]float64{1, engine.Small: 0.44, engine.Medium: 0.76, engine.Large: 1.12}[s.piece.Size]
	switch {
	case s.emphasis != emphasisProposed && s.emphasis != emphasisAdvised:
	case s.piece.Size != 0:
		scale *= 0.86
	case s.size < 100:
		scale *= 0.72
	default:
		scale *= 0.56
	}
	if s.isRound {
		scale *= 0.88
	} else if isSmallTile(s.size) {
		scale *= 1.1
	}
	return scale * float64(s.size) * (s.tile.halfWidth + 0.542)
}

// markRadius returns the maximum distance of the piece from its center.
func (s styledShape) markRadius() float64 {
	if s.hasOutline || s.emphasis == emphasisReply {
		return 0.35*s.markSize() + 2
	}
	return 0.33 * s.markSize()
}

// glowRadius returns zero for a piece without a glow.
func (s styledShape) glowRadius() float64 {
	if s.isRound || isSmallTile(s.size) || s.emphasis != emphasisGlow && (s.glowStrength == 0 || s.emphasis != emphasisNormal && s.emphasis != emphasisProposed) {
		return 0
	}
	if s.isLight {
		return min(0.16*s.markSize(), s.tile.halfWidth*float64(s.size)-s.markRadius())
	}
	return 0.14 * s.markSize()
}

func newPieceShader(s styledShape) shader {
	color, size, glowRadius := s.markColor(s.piece.Mark), s.markSize(), s.glowRadius()
	halfWidth, gloss, glow, opacity := markStrokeHalfWidth*size, s.glossStrength, s.glowStrength, 1.0
	if s.isRound || isSmallTile(s.size) {
		halfWidth, gloss = 1.25*halfWidth, 0
	} else if s.isLight {
		halfWidth *= 1.15
	}
	fill, glowColor := s.newFill(color), color
	switch s.emphasis {
	case emphasisGlow:
		if glow += 0.2; glowRadius == 0 && !s.isLight {
			halfWidth *= 1.2
		}
		if s.isLight {
			glowColor, glow = s.lastMoveColor, 0.8
		}
	case emphasisDimmed, emphasisVanishing:
		// Thin and desaturated, but still legible.
		fill, halfWidth, gloss = newFlatFill(s.ensureContrast(color).blend(s.lineColor, 0.55)), max(0.5*halfWidth, 1.4), 0
	case emphasisInWonRegion:
		opacity = 0.2
	case emphasisProposed:
		color, glowColor = s.green, s.green
		fill = s.newFill(color)
	case emphasisAdvised:
		fill, gloss = newFlatFill(white), 0
	case emphasisReply:
		return newReplyPieceShader(s)
	default:
	}
	glossColor := color.blend(white, gloss)
	return func(p vec2) rgba {
		distance := computeMarkDistance(s.piece.Mark, p, size) - halfWidth
		var result rgba
		if distance < glowRadius && glowRadius > 0 {
			result = s.computeTint(glowColor, glow*computeGlowFalloff(distance, glowRadius))
		}
		if result = result.blend(s.selectOutlineColor(computeFillCoverage(distance-2)), 1).blend(fill(distance), 1); gloss > 0 {
			result = result.blend(glossColor, quantizeCoarsely(computeFillCoverage(distance+0.66*halfWidth)))
		}
		return result.withOpacity(opacity)
	}
}

// newReplyPieceShader draws a piece with horizontal stripes.
func newReplyPieceShader(s styledShape) shader {
	color, size := s.ensureContrast(s.markColor(s.piece.Mark)), s.markSize()
	period := max(computePeriod(size, 14), 5)
	return func(p vec2) rgba {
		distance := computeMarkDistance(s.piece.Mark, p, size) - 1.2*markStrokeHalfWidth*size
		return s.selectOutlineColor(computeFillCoverage(distance-1)).blend(color, computeFillCoverage(distance)*(0.15+0.85*computeFillCoverage(computeDistanceToNearestMultiple(p.y, period)-period/4)))
	}
}

// newSizeDotsShader shows a piece's size as a count of dots, since the size is hard to judge in isolation.
func newSizeDotsShader(s styledShape) shader {
	return func(p vec2) rgba {
		tileSize, edgeDistance := float64(s.size), math.Inf(1)
		for dot := range s.piece.Size {
			center := vec2{0.08 * (float64(dot) - float64(s.piece.Size-1)/2), s.tile.halfWidth - 0.063}
			edgeDistance = min(edgeDistance, p.sub(center.scale(tileSize)).length()-0.022*tileSize)
		}
		return s.resolveColor(s.colorRole).withOpacity(computeFillCoverage(edgeDistance))
	}
}

// newCoveredPieceShader shows a covered piece in a lower corner: a small one left, a medium one right.
func newCoveredPieceShader(s styledShape) shader {
	tileSize := float64(s.size)
	center, size := vec2{1, 1}.scale((s.tile.halfWidth-0.118)*tileSize), 0.25*tileSize
	if s.piece.Size == engine.Small {
		center.x, size = -center.x, 0.18*tileSize
	}
	color := s.ensureContrast(s.markColor(s.piece.Mark))
	return func(p vec2) rgba {
		p = p.sub(center)
		return rgba{}.blend(s.surfaceColor, computeFillCoverage(p.length()-0.43*size)).
			blend(color, computeFillCoverage(computeMarkDistance(s.piece.Mark, p, size)-0.06*size))
	}
}

// newSourceCrossShader covers a dimmed X completely, since two crosses would look like a star. A border separates it
// from any other piece.
func newSourceCrossShader(s styledShape) shader {
	return func(p vec2) rgba {
		tileSize := float64(s.size)
		distance := computeMarkDistance(engine.X, p, 1.45*tileSize) - 0.04*tileSize
		return rgba{}.blend(s.surfaceColor, computeFillCoverage(distance-0.012*tileSize)).blend(s.green, computeFillCoverage(distance))
	}
}
