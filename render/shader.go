package render

import (
	"image"
	"math"

	"noughts/engine"
)

// shader returns a shape's color at a point relative to the shape's origin.
type shader func(vec2) rgba

// styledShape is everything that a sprite depends on. Shaders use fractions of a tile as lengths, to suit any grid.
type styledShape struct {
	shape
	*style
}

// isSmallTile reports whether tiles of that size omit glow and shadows for legibility.
func isSmallTile(tileSize int) bool { return tileSize < 48 }

func (s styledShape) newShader() shader {
	return [...]func(styledShape) shader{
		kindTile: newTileShader, kindTarget: newTargetShader, kindCellBorder: newCellBorderShader, kindGravityFrame: newGravityFrameShader,
		kindStripePattern: newStripePatternShader, kindGridPattern: newGridPatternShader, kindDotPattern: newDotPatternShader,
		kindFogPattern: newFogPatternShader, kindPieceBackground: newPieceBackgroundShader, kindPiece: newPieceShader,
		kindSizeDots: newSizeDotsShader, kindCoveredPiece: newCoveredPieceShader, kindSourceCross: newSourceCrossShader,
		kindLabel: newGlyphShader, kindDropArrow: newDropArrowShader, kindPath: newPathShader, kindWinLine: newWinLineShader,
		kindOpenRegion: newOpenRegionShader, kindPlayableRegion: newPlayableRegionShader, kindClosedRegion: newClosedRegionShader,
		kindZoneBorder: newZoneBorderShader, kindAdviceCell: newAdviceCellShader, kindReasonCell: newReasonCellShader,
		kindHeatmapCell: newHeatmapCellShader, kindReplyCorners: newReplyCornersShader, kindPieceTint: newPieceTintShader,
		kindMoveArrow: newMoveArrowShader, kindReverseMoveArrow: newMoveArrowShader, kindPieceBadge: newPieceBadgeShader,
		kindVerdictBadge: newVerdictBadgeShader, kindScoreBackground: newScoreBackgroundShader, kindNumeral: newGlyphShader,
		kindPanel: newPanelShader, kindChartLine: newChartLineShader, kindChartHighlight: newChartHighlightShader,
		kindDiamond: newDiamondShader, kindBar: newBarShader, kindPartialWinLine: newWinLineShader, kindConfetti: newConfettiShader,
	}[s.kind](s)
}

func (s styledShape) loadSprite() sprite {
	if s.kind.isUncached() {
		result, _ := s.rasterize()
		return result
	}
	return boardCache.getOrCompute(hashValue(s), s.rasterize)
}

func (s styledShape) rasterize() (result sprite, byteCount int) {
	shade, bounds := s.newShader(), s.flatBounds()
	if s.growPercent != 0 || s.dimPercent != 0 {
		baseShader, scale := shade, 1+float64(s.growPercent)/100
		bounds = bounds.Inset(-s.size * max(int(s.growPercent), 0) / 200)
		shade = func(p vec2) rgba { return baseShader(p.scale(1 / scale)).withOpacity(1 - float64(s.dimPercent)/100) }
	}
	if s.transform == (shapeTransform{}) {
		return rasterizeSprite(bounds, shade)
	}
	projection, origin := s.transform.newProjection(s.camera), s.transform.origin()
	anchor := projection.project(origin)
	return rasterizeSprite(projection.projectBounds(bounds, origin), func(p vec2) rgba {
		return shade(projection.unproject(anchor.add(p)).sub(origin))
	})
}

// flatBounds returns the shape's bounds before projection. They are tight on a projected board, where a shape that
// extends into the next row changes that row's cache key.
func (s styledShape) flatBounds() image.Rectangle {
	extent, tileSize := s.extent(), float64(s.size)
	switch {
	case s.transform == shapeTransform{}:
	case s.kind == kindTile && isSmallTile(s.size):
		extent = int(tileSize*(s.tile.halfWidth+s.tile.thickness)) + 1
	case s.kind == kindTile:
		extent = int(tileSize * (s.tile.halfWidth + s.tile.shadowOffset + s.tile.shadowBlur))
	case s.kind.fillsCell(), s.kind == kindPieceBackground, s.kind == kindSizeDots, s.kind == kindCoveredPiece, s.kind == kindSourceCross:
		extent = int(tileSize*s.tile.halfWidth) + 1
	case s.kind == kindOpenRegion, s.kind == kindPlayableRegion, s.kind == kindClosedRegion:
		extent = s.size/2 - regionInset
	case s.kind == kindPiece:
		extent = min(int(s.markRadius()+s.glowRadius())+1, extent)
	}
	return image.Rectangle{Max: s.span}.Canon().Inset(-extent)
}

func (s *style) markColor(mark engine.Mark) rgba { return s.resolveColor(getMarkRole(mark)) }

func (s *style) resolveColor(role colorRole) rgba {
	return [...]rgba{
		roleText: s.textColor, roleFirstMark: s.markColors[0], roleSecondMark: s.markColors[1], roleThirdMark: s.markColors[2],
		rolePositiveText: s.positiveTextColor, roleDimText: s.dimTextColor, roleDanger: s.dangerColor, roleFaintLine: s.faintLineColor, roleAdvice: s.blue,
		roleTextOnAdvice: white, roleWin: s.green, roleDraw: s.lineColor, roleTextOnFill: s.surfaceColor,
		roleGold: newOpaqueColor(0xffd23f), roleSilver: newOpaqueColor(0xcfd6e2), roleBronze: newOpaqueColor(0xe8a06a), roleTextOnMedal: darkNavy,
	}[role]
}

// computeTint returns a translucent layer of color: additive on a dark theme, and alpha-blended on a light one.
func (s *style) computeTint(color rgba, strength float64) rgba {
	if s.isLight {
		return color.withOpacity(quantize(strength, colorLevelCount))
	}
	return color.toAdditive(strength)
}

// ensureContrast darkens a color that is too pale for a light theme.
func (s *style) ensureContrast(color rgba) rgba {
	const maxLuminance = 0.155
	if !s.isLight || color.computeLuminance() <= maxLuminance {
		return color
	}
	saturated := color.blend(rgba{color.r * color.r, color.g * color.g, color.b * color.b, 1}, 0.7)
	return saturated.blend(newOpaqueColor(0), max(1-math.Pow(maxLuminance/saturated.computeLuminance(), 1/2.1), 0))
}

// selectOutlineColor returns the color under a shape with hasOutline, at the given coverage.
func (s styledShape) selectOutlineColor(coverage float64) rgba {
	if !s.hasOutline {
		return rgba{}
	}
	return s.surfaceColor.withOpacity(coverage)
}

func newFlatFill(color rgba) func(distance float64) rgba {
	return func(distance float64) rgba { return color.withOpacity(computeFillCoverage(distance)) }
}

// newFill returns a solid fill by signed distance, with a darker edge if color lacks contrast.
func (s *style) newFill(color rgba) func(distance float64) rgba {
	edgeColor := s.ensureContrast(color)
	if edgeColor == color {
		return newFlatFill(color)
	}
	return func(distance float64) rgba {
		return edgeColor.withOpacity(computeFillCoverage(distance)).blend(color, quantizeCoarsely(computeFillCoverage(distance+1.5)))
	}
}

// newBorder is like newFill, for a line just inside a shape's edge.
func (s *style) newBorder(color rgba, width float64) func(distance float64) rgba {
	edgeColor := s.ensureContrast(color)
	if edgeColor == color {
		return func(distance float64) rgba { return color.withOpacity(computeBorderCoverage(distance, width)) }
	}
	return func(distance float64) rgba {
		return color.withOpacity(computeBorderCoverage(distance, width+1.5)).blend(edgeColor, computeBorderCoverage(distance, 1.8))
	}
}
