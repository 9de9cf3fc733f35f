package render

import (
	"image"
	"math"
)

// background is the gradient behind a picture whose longer side is length.
type background struct {
	theme  themeIndex
	length int
	// isVerticalOnly removes the horizontal gradient. The many marks in a row then have identical bytes, and all but
	// the first compress to almost nothing.
	isVerticalOnly bool
}

// gradientCache holds a few kilobytes for each background.
var gradientCache = newCache(64 << 10)

// loadHalfGradient returns half of the background's color at each position along one axis. A background that is the sum
// of two integer gradients differs by a constant between scanlines, which a PNG compresses almost completely.
func (b background) loadHalfGradient() []pixel {
	return gradientCache.getOrCompute(hashValue(b), func() ([]pixel, int) {
		pixels, s := make([]pixel, b.length), b.theme.style()
		for i := range pixels {
			fraction := float64(i) / float64(b.length)
			color := s.gradient[0].blend(s.gradient[1], fraction).
				blend(s.cornerTints[0], computeGlowFalloff(fraction, 0.7)).
				blend(s.cornerTints[1], computeGlowFalloff(1-fraction, 0.7))
			pixels[i] = color.toPixel() >> 1 & 0x7f7f7f
		}
		return pixels, 4 * b.length
	})
}

func (b background) paint(picture canvas) {
	// Halving dropped the lowest bits, which are needed for an exact white.
	halfGradient, lowBits := b.loadHalfGradient(), b.theme.style().gradient[0].toPixel()&0x010101
	for y := picture.area.Min.Y; y < picture.area.Max.Y; y++ {
		line, vertical := picture.scanline(y), halfGradient[min(max(y, 0), len(halfGradient)-1)]+lowBits
		if b.isVerticalOnly {
			color := vertical + halfGradient[len(halfGradient)/3]
			for x := range line {
				line[x] = color
			}
			continue
		}
		for x, horizontal := range halfGradient[:len(line)] {
			line[x] = vertical + horizontal
		}
	}
}

// lighting is a faint vertical highlight over the whole picture. It follows the last move, and gets stronger as the
// board fills.
//
// It does not affect the cache key of any row. Every scanline of a PNG but the first is stored as a difference from the
// one above, so an offset added to the first is added to all. Painting is clamped to a gamut that leaves room for it.
type lighting struct {
	strength, position uint8
}

const maxLightStrength, maxLightPosition = 8, 6

// computeLighting depends only on ops and l, so Scene.Key need not include the result.
func computeLighting(ops []drawOp, l *projectedLayout) lighting {
	const maxPieceCount = 48
	pieceCount, position := 0, maxLightPosition/2
	for i := range ops {
		if op := &ops[i]; op.kind == kindPiece && op.emphasis < emphasisProposed {
			pieceCount++
			if op.emphasis == emphasisGlow {
				position = (2*op.position.X*maxLightPosition/l.boardSize().X + 1) / 2
			}
		}
	}
	fullPieceCount := min(l.grid.CellCount(), maxPieceCount)
	return lighting{uint8(min((pieceCount*maxLightStrength+fullPieceCount-1)/fullPieceCount, maxLightStrength)), uint8(position)}
}

// computeColorOffsets returns what the lighting adds to each pixel of a scanline.
func (l lighting) computeColorOffsets(s *style, width int) []pixel {
	offsets := make([]pixel, width)
	for x := range offsets {
		distance := float64(x)/float64(width) - float64(l.position)/maxLightPosition
		intensity := float64(l.strength) / maxLightStrength * math.Exp(-5*distance*distance)
		for channel, maxOffset := range s.maxLightOffset {
			offsets[x] += pixel(int(math.Round(intensity*float64(maxOffset))) << (8 * channel))
		}
	}
	return offsets
}

func (c canvas) addColorOffsets(offsets []pixel) {
	for y := c.area.Min.Y; y < c.area.Max.Y; y++ {
		line := c.scanline(y)
		for x, offset := range offsets {
			line[x] += offset
		}
	}
}

// newCanvas returns a canvas for area, backed by pixels, with the style's gamut.
func (s *style) newCanvas(area image.Rectangle, pixels []pixel) canvas {
	c := canvas{area: area, pixels: pixels}
	for channel, maxOffset := range s.maxLightOffset {
		c.colorBounds.min[channel], c.colorBounds.max[channel] = pixel(max(-maxOffset, 0)), pixel(255-max(maxOffset, 0))
	}
	return c
}
