package render

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
)

func computeContrast(p, q pixel) float64 {
	computeLuminance := func(p pixel) float64 {
		return rgba{float64(p&255) / 255, float64(p>>8&255) / 255, float64(p>>16&255) / 255, 1}.computeLuminance()
	}
	return (max(computeLuminance(p), computeLuminance(q)) + 0.05) / (min(computeLuminance(p), computeLuminance(q)) + 0.05)
}

func TestComputeContrastMatchesWCAGValues(t *testing.T) {
	assert.InDelta(t, 21, computeContrast(0, 0xffffff), 0.001)
	assert.InDelta(t, 4.54, computeContrast(0x767676, 0xffffff), 0.005)
}

// getMinContrast returns the WCAG AA ratio for op, or zero for a background or a deliberately faint shape.
func getMinContrast(op drawOp) float64 {
	switch {
	case op.kind == kindLabel, op.kind == kindNumeral:
		return 4.5
	case slices.Contains([]shapeKind{kindTile, kindGravityFrame, kindTarget, kindPieceBackground, kindFogPattern, kindPieceTint, kindOpenRegion, kindClosedRegion, kindScoreBackground, kindPanel, kindChartHighlight}, op.kind),
		op.emphasis == emphasisInWonRegion, op.colorRole == roleFaintLine,
		op.kind == kindCellBorder && (op.emphasis == emphasisNormal || op.emphasis == emphasisDimmed):
		return 0
	}
	return 3
}

// Each shape is drawn on its actual background, with the lighting off and at full strength.
func TestEveryShapeMeetsWCAGAA(t *testing.T) {
	failures := map[string]float64{}
	for theme, game := range sampleThemesAndGames {
		if testing.Short() && game.ID != engine.Siege.ID {
			continue
		}
		for _, scene := range generateCoverageScenes(t, theme, game) {
			layout := scene.computeLayout()
			picture := paintWholePicture(scene, nil)
			ops := scene.buildDisplayList(&layout)
			if layout.hasLabels { // Add a label in each empty corner of the margin.
				label := shape{kind: kindLabel, variant: '8', size: 24}
				ops = append(ops, drawOp{label, image.Pt(8, 10)}, drawOp{label, image.Pt(layout.width-6, 10)}, drawOp{label, image.Pt(6, layout.boardSize().Y-9)})
			}
			for _, op := range ops {
				if getMinContrast(op) == 0 {
					picture.drawOps(layout.theme, op)
				} else if actual := drawAndMeasureContrast(picture, layout.theme.style(), op); actual < getMinContrast(op) {
					failures[fmt.Sprintf("%s %s: kind %d, emphasis %d, color role %d", theme, game.ID, op.kind, op.emphasis, op.colorRole)] = actual
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(failures)) {
		t.Errorf("%s has a contrast of %.2f", name, failures[name])
	}
}

// drawAndMeasureContrast draws op, and returns the contrast ratio reached by at least a thin line of its pixels.
func drawAndMeasureContrast(picture canvas, style *style, op drawOp) float64 {
	area := image.Rectangle{Max: op.span}.Canon().Inset(-op.size * 2 / 3).Add(op.position).Intersect(picture.area)
	var before []pixel
	for y := area.Min.Y; y < area.Max.Y; y++ {
		before = append(before, picture.scanline(y)[area.Min.X:area.Max.X]...)
	}
	picture.drawSprite(styledShape{op.shape, style}.loadSprite(), op.position)
	lightOffset, contrastByPair := pixel(style.maxLightOffset[0]+style.maxLightOffset[1]<<8+style.maxLightOffset[2]<<16), map[[2]pixel]float64{}
	var contrasts []float64
	for i, oldPixel := range before {
		if newPixel := picture.scanline(area.Min.Y + i/area.Dx())[area.Min.X+i%area.Dx()]; newPixel != oldPixel {
			if op.hasOutline {
				oldPixel = picture.colorBounds.blend(0, style.surfaceColor.toPixel())
			}
			pair := [2]pixel{oldPixel, newPixel}
			if contrastByPair[pair] == 0 {
				contrastByPair[pair] = min(computeContrast(oldPixel, newPixel), computeContrast(oldPixel+lightOffset, newPixel+lightOffset))
			}
			contrasts = append(contrasts, contrastByPair[pair])
		}
	}
	if len(contrasts) == 0 {
		return 1
	}
	slices.Sort(contrasts)
	return contrasts[max(len(contrasts)-1-op.size/4, len(contrasts)/2)]
}
