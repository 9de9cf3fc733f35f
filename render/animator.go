package render

import (
	"context"
	"image"
	"slices"
	"time"

	"noughts/render/internal/gifstream"
)

type frame struct {
	ops   []drawOp
	delay time.Duration
	// offsetX shifts the board sideways, and edgeColor tints the picture's edges.
	offsetX   int
	edgeColor rgba
}

// animator renders frames of one layout as a GIF, one strip at a time and only where consecutive frames differ.
type animator struct {
	layout       projectedLayout
	lightOffsets []pixel
	stripPixels  []pixel
	palette      *palette

	encoder        *gifstream.Encoder
	paletteIndexes []uint8
	previousFrame  *frame
}

// newAnimator builds the palette from sampleFrames, and the lighting from the first of them. The lighting is constant,
// because a change would affect every pixel.
func newAnimator(layout projectedLayout, sampleFrames ...frame) *animator {
	size := layout.pictureSize()
	a := &animator{
		layout: layout, lightOffsets: computeLighting(sampleFrames[0].ops, &layout).computeColorOffsets(layout.theme.style(), size.X),
		stripPixels: make([]pixel, size.X*stripHeight), paletteIndexes: make([]uint8, size.X*size.Y),
	}
	histogram := colorHistogram{}
	for _, sample := range sampleFrames {
		for _, area := range splitIntoStrips(size) {
			histogram.addPixels(a.paintStrip(sample, area).pixels)
		}
	}
	a.palette = histogram.buildPalette()
	return a
}

func (a *animator) startGIF(loop bool) {
	a.encoder, a.previousFrame = gifstream.NewEncoder(a.layout.pictureSize(), a.palette.colors, loop), nil
}

func (a *animator) paintStrip(f frame, area image.Rectangle) canvas {
	picture := a.layout.theme.style().newCanvas(area, a.stripPixels[:area.Dx()*area.Dy()])
	picture.offsetX = f.offsetX
	a.layout.paint(picture, f.ops)
	if f.edgeColor.a > 0 {
		picture.drawVignette(f.edgeColor, a.layout.pictureSize())
	}
	picture.addColorOffsets(a.lightOffsets)
	return picture
}

func (a *animator) renderFrames(ctx context.Context, frames ...frame) error {
	for _, f := range frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		var changedOps []drawOp
		redrawAll := a.previousFrame == nil || a.previousFrame.offsetX != f.offsetX || a.previousFrame.edgeColor != f.edgeColor
		if !redrawAll {
			changedOps = append(subtractOps(f.ops, a.previousFrame.ops), subtractOps(a.previousFrame.ops, f.ops)...)
		}
		for _, area := range splitIntoStrips(a.layout.pictureSize()) {
			if redrawAll || slices.ContainsFunc(changedOps, func(op drawOp) bool { return op.overlapsScanlines(area.Min.Y, area.Max.Y) }) {
				picture := a.paintStrip(f, area)
				for y := area.Min.Y; y < area.Max.Y; y++ {
					a.palette.ditherScanline(a.paletteIndexes[y*area.Dx():], picture.scanline(y), y)
				}
			}
		}
		a.encoder.AddFrame(a.paletteIndexes, f.delay)
		a.previousFrame = &f
	}
	return nil
}

// subtractOps returns the ops that are not in others.
func subtractOps(ops, others []drawOp) []drawOp {
	return slices.DeleteFunc(slices.Clone(ops), func(op drawOp) bool {
		return slices.ContainsFunc(others, func(other drawOp) bool { return other.position == op.position && other == op })
	})
}

// drawVignette blends edgeColor into the edges of a picture of the given size, fading inward.
func (c canvas) drawVignette(edgeColor rgba, size image.Point) {
	depth := size.X / 13
	tints := make([]pixel, depth)
	for i := range tints {
		tints[i] = edgeColor.withOpacity(computeGlowFalloff(float64(i), float64(depth))).toPixel()
	}
	for y := c.area.Min.Y; y < c.area.Max.Y; y++ {
		line := c.scanline(y)
		for x, tint := range tints {
			line[x], line[size.X-1-x] = c.colorBounds.blend(line[x], tint), c.colorBounds.blend(line[size.X-1-x], tint)
		}
		if edgeDistance := min(y, size.Y-1-y); edgeDistance < depth {
			for x, p := range line {
				line[x] = c.colorBounds.blend(p, tints[edgeDistance])
			}
		}
	}
}
