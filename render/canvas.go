package render

import (
	"image"
	"math"
	"slices"

	"noughts/render/internal/pngstrip"
)

// pixel is an rgba in four bytes: red, green, blue and alpha, from the least significant.
type pixel = pngstrip.Pixel

const opaqueAlpha pixel = 255 << 24

// colorBounds is the range to which red, green and blue are clamped when blending.
type colorBounds struct{ min, max [3]pixel }

// blend composites top over p. Unlike draw.Over it supports additive colors, whose channels exceed their alpha.
func (b *colorBounds) blend(p, top pixel) pixel {
	inverseAlpha := 255 - top>>24
	return max(b.min[0], min(b.max[0], top&255+p&255*inverseAlpha/255)) |
		max(b.min[1], min(b.max[1], top>>8&255+p>>8&255*inverseAlpha/255))<<8 |
		max(b.min[2], min(b.max[2], top>>16&255+p>>16&255*inverseAlpha/255))<<16
}

// canvas is an opaque, full-width strip of a picture.
type canvas struct {
	area        image.Rectangle
	pixels      []pixel
	colorBounds colorBounds
	// offsetX shifts every drawOp to the right.
	offsetX int
}

func (c canvas) scanline(y int) []pixel {
	return c.pixels[(y-c.area.Min.Y)*c.area.Dx():][:c.area.Dx()]
}

func (c canvas) drawOps(theme themeIndex, ops ...drawOp) {
	for i := range ops {
		if op := &ops[i]; op.overlapsScanlines(c.area.Min.Y, c.area.Max.Y) {
			c.drawSprite(styledShape{op.shape, theme.style()}.loadSprite(), op.position.Add(image.Pt(c.offsetX, 0)))
		}
	}
}

// drawSprite draws s with its origin at position, clipped to the canvas.
func (c canvas) drawSprite(s sprite, position image.Point) {
	top := position.Y + s.top
	for y := max(top, c.area.Min.Y); y < min(top+len(s.scanlines), c.area.Max.Y); y++ {
		c.colorBounds.blendRuns(c.scanline(y), s.scanlines[y-top], position.X)
	}
}

func (b *colorBounds) blendRuns(line []pixel, runs []pixelRun, originX int) {
	for _, r := range runs {
		left := originX + int(r.left)
		x, right := max(left, 0), min(left+int(r.length), len(line))
		for x < right {
			// The pixels under a run seldom vary, so the blend result is reused.
			below, blended := line[x], b.blend(line[x], r.color)
			for ; x < right && (r.color >= opaqueAlpha || line[x] == below); x++ {
				line[x] = blended
			}
		}
	}
}

// stripHeight is the number of scanlines painted at once, where no row of cells determines it.
const stripHeight = 48

func splitIntoStrips(size image.Point) (areas []image.Rectangle) {
	for y := 0; y < size.Y; y += stripHeight {
		areas = append(areas, image.Rect(0, y, size.X, min(y+stripHeight, size.Y)))
	}
	return areas
}

// pixelRun is a horizontal sequence of equal pixels.
type pixelRun struct {
	color        pixel
	left, length int16
}

// sprite is a run-length encoded image: for each scanline, the runs that are not transparent. Most shapes are largely
// transparent or flat, so this is smaller than a bitmap and faster to draw.
type sprite struct {
	top       int
	scanlines [][]pixelRun
}

// rasterizeSprite samples shade at the center of each pixel in bounds.
func rasterizeSprite(bounds image.Rectangle, shade shader) (result sprite, byteCount int) {
	const lineBytes, runBytes = 24, 8
	result = sprite{bounds.Min.Y, make([][]pixelRun, bounds.Dy())}
	var runs []pixelRun
	for i := range result.scanlines {
		runs = runs[:0]
		var previous pixel
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			color := shade(vec2{float64(x) + 0.5, float64(result.top+i) + 0.5}).toPixel()
			if color != 0 {
				if color != previous {
					runs = append(runs, pixelRun{color: color, left: int16(x)})
				}
				runs[len(runs)-1].length++
			}
			previous = color
		}
		// Most shapes repeat a scanline or mirror their upper half, so equal scanlines share memory.
		switch mirrored := result.scanlines[len(result.scanlines)-1-i]; {
		case slices.Equal(runs, mirrored):
			result.scanlines[i] = mirrored
		case i > 0 && slices.Equal(runs, result.scanlines[i-1]):
			result.scanlines[i] = result.scanlines[i-1]
		default:
			result.scanlines[i] = slices.Clone(runs)
			byteCount += runBytes * cap(result.scanlines[i])
		}
		byteCount += lineBytes
	}
	return result, byteCount
}

// rgba is a color with premultiplied alpha, each channel from 0 to 1.
type rgba struct{ r, g, b, a float64 }

func newOpaqueColor(hexRGB uint32) rgba {
	return rgba{float64(hexRGB>>16) / 255, float64(hexRGB>>8&255) / 255, float64(hexRGB&255) / 255, 1}
}

// blend composites top over c at the given opacity.
func (c rgba) blend(top rgba, opacity float64) rgba {
	inverseAlpha := 1 - top.a*opacity
	return rgba{c.r*inverseAlpha + top.r*opacity, c.g*inverseAlpha + top.g*opacity, c.b*inverseAlpha + top.b*opacity, c.a*inverseAlpha + top.a*opacity}
}

func (c rgba) withOpacity(opacity float64) rgba {
	return rgba{c.r * opacity, c.g * opacity, c.b * opacity, c.a * opacity}
}

// toAdditive returns c as additive light, with zero alpha. The result is a whole number of equal steps, so that adjacent
// pixels of a glow have few distinct differences.
func (c rgba) toAdditive(strength float64) rgba {
	intensity := math.Floor(strength*colorLevelCount+0.5) / 255
	quantizeChannel := func(channel float64) float64 { return intensity * math.Floor(channel*(255.0/colorLevelCount)+0.5) }
	return rgba{quantizeChannel(c.r), quantizeChannel(c.g), quantizeChannel(c.b), 0}
}

// Colors are quantized in steps too fine to see, because runs of equal pixels compress well.
const (
	colorLevelCount = 52
	// An edge is one pixel wide, so it needs fewer steps, and an edge between similar colors fewer still.
	edgeLevelCount, coarseEdgeLevelCount = 16, 4
)

func quantize(value, steps float64) float64 { return math.Floor(value*steps+0.5) / steps }

// computeLuminance returns the relative luminance as defined by WCAG.
func (c rgba) computeLuminance() float64 {
	linearize := func(channel float64) float64 {
		if channel <= 0.04045 {
			return channel / 12.92
		}
		return math.Pow((channel+0.055)/1.055, 2.4)
	}
	return 0.2126*linearize(c.r) + 0.7152*linearize(c.g) + 0.0722*linearize(c.b)
}

func (c rgba) toPixel() pixel {
	if c == (rgba{}) {
		return 0
	}
	toByte := func(channel float64) pixel { return pixel(clamp01(channel)*255 + 0.5) }
	return toByte(c.r) | toByte(c.g)<<8 | toByte(c.b)<<16 | toByte(c.a)<<24
}
