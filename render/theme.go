package render

import "slices"

// Theme names a visual style. The zero Theme and any unknown one are drawn as Neon.
type Theme string

// The themes.
const (
	Neon  Theme = "neon"
	Regal Theme = "regal"
	Hyper Theme = "hyper"
	Misty Theme = "misty"
)

// Themes lists every theme, the default first.
var Themes = []Theme{Neon, Regal, Hyper, Misty}

// themeIndex is a theme's index in Themes and in styles.
type themeIndex uint8

func (t Theme) index() themeIndex { return themeIndex(max(slices.Index(Themes, t), 0)) }

func (i themeIndex) style() *style { return &styles[i] }

// style holds every value that differs between themes. In all of them a proposal is green and advice is blue.
type style struct {
	// The background gradient runs from the top left to the bottom right, with a tint at each end.
	gradient, cornerTints [2]rgba
	// maxLightOffset is the most that the lighting adds to red, green and blue.
	maxLightOffset [3]int
	camera         camera
	tile           tileStyle

	markColors [3]rgba
	// glowStrength applies to a piece's outer glow, and glossStrength to the highlight along its stroke.
	glowStrength, glossStrength float64
	// accentColor outlines the playable area, and highlightColor marks a win.
	accentColor, highlightColor rgba
	// lastMoveColor surrounds the last move. If it is transparent, the piece's own color is used.
	lastMoveColor rgba

	colorScheme
}

// tileStyle lengths are fractions of a tile.
type tileStyle struct {
	halfWidth, cornerRadius float64
	// A small tile has no shadow, and uses smallFaceColor instead of faceColor.
	faceColor, smallFaceColor, borderColor rgba
	sideColor, shadowColor                 rgba
	thickness, shadowOffset, shadowBlur    float64
}

// colorScheme holds the colors that depend only on whether the background is dark or light.
type colorScheme struct {
	// isLight is set for a light background. Pale colors then get a dark edge.
	isLight bool
	// surfaceColor is the background of holes, scores and charts. dimOverlayColor covers what is out of play.
	surfaceColor, dimOverlayColor, pieceBackgroundColor rgba
	// gravityFrameColor fills a board with gravity, and playableRegionColor a region that accepts a move.
	gravityFrameColor, playableRegionColor     rgba
	textColor, dimTextColor, positiveTextColor rgba
	labelColor, lineColor, faintLineColor      rgba
	green, targetFillColor                     rgba
	blue, dangerColor                          rgba
	heatmapFillColor, heatmapBorderColor       rgba
}

var (
	white     = newOpaqueColor(0xffffff)
	darkNavy  = newOpaqueColor(0x0d0f2e)
	royalBlue = newOpaqueColor(0x2450e6)
	limeGreen = newOpaqueColor(0x22dd66)
	lightBlue = newOpaqueColor(0xa5c0ff)

	lightScheme = colorScheme{
		isLight: true, surfaceColor: white, dimOverlayColor: newOpaqueColor(0xe3e7ee).withOpacity(0.8), pieceBackgroundColor: white, gravityFrameColor: newOpaqueColor(0x4a90e2).withOpacity(0.3), playableRegionColor: newOpaqueColor(0xffc640).withOpacity(0.12),
		textColor: newOpaqueColor(0x161d2e), dimTextColor: newOpaqueColor(0x4d566a), positiveTextColor: newOpaqueColor(0x9a4200),
		labelColor: newOpaqueColor(0x4b556b), lineColor: newOpaqueColor(0x626e85), faintLineColor: newOpaqueColor(0xd9dee8),
		green: newOpaqueColor(0x12813a), targetFillColor: newOpaqueColor(0xdcf8e4), blue: newOpaqueColor(0x2450e6), dangerColor: newOpaqueColor(0xd3271f),
		heatmapFillColor: newOpaqueColor(0xcf9bff), heatmapBorderColor: newOpaqueColor(0x7e22ce),
	}

	styles = [...]style{{
		gradient:       [2]rgba{newOpaqueColor(0x0b1433), newOpaqueColor(0x3b1668)},
		cornerTints:    [2]rgba{newOpaqueColor(0x22d3ee).withOpacity(0.17), newOpaqueColor(0xf472b6).withOpacity(0.2)},
		maxLightOffset: [3]int{11, 0, 16},
		tile:           tileStyle{halfWidth: 0.458, cornerRadius: 0.15, faceColor: white.toAdditive(0.06), smallFaceColor: white.toAdditive(0.09), borderColor: white.toAdditive(0.12)},
		markColors:     [3]rgba{newOpaqueColor(0x22d3ee), newOpaqueColor(0xf472b6), newOpaqueColor(0xfb923c)},
		glowStrength:   0.3, glossStrength: 0.6, accentColor: newOpaqueColor(0xcfcbf7), highlightColor: newOpaqueColor(0xfde68a),
		surfaceColor: darkNavy, dimOverlayColor: darkNavy.withOpacity(0.72), pieceBackgroundColor: newOpaqueColor(0x1e1548), gravityFrameColor: newOpaqueColor(0x3b5bf6).toAdditive(0.3), playableRegionColor: newOpaqueColor(0x3b5bf6).toAdditive(0.11),
		textColor: white, dimTextColor: newOpaqueColor(0xd6d3f2), positiveTextColor: newOpaqueColor(0xfde68a),
		labelColor: newOpaqueColor(0xcfcbf7), lineColor: newOpaqueColor(0x9898d2), faintLineColor: newOpaqueColor(0x3a3a6a),
		green: newOpaqueColor(0x4ade80), targetFillColor: newOpaqueColor(0x14503f), blue: newOpaqueColor(0x6b9bff), dangerColor: newOpaqueColor(0xff968c),
		heatmapFillColor: newOpaqueColor(0xa83208), heatmapBorderColor: newOpaqueColor(0xfbbf24),
	}, {
		gradient:       [2]rgba{newOpaqueColor(0), newOpaqueColor(0)},
		cornerTints:    [2]rgba{1: newOpaqueColor(0xffd700).withOpacity(0.08)},
		maxLightOffset: [3]int{6, 6, 16},
		tile:           tileStyle{halfWidth: 0.458, cornerRadius: 0.07, faceColor: newOpaqueColor(0x111114), smallFaceColor: newOpaqueColor(0x1b1b1f), borderColor: newOpaqueColor(0x6b5a1c)},
		markColors:     [3]rgba{newOpaqueColor(0x1e90ff), newOpaqueColor(0xff6347), newOpaqueColor(0xc9a2ff)},
		glowStrength:   0.14, glossStrength: 0.3, accentColor: newOpaqueColor(0x32cd32), highlightColor: newOpaqueColor(0xffd700), lastMoveColor: newOpaqueColor(0xffd700),
		surfaceColor: newOpaqueColor(0x050506), dimOverlayColor: newOpaqueColor(0).withOpacity(0.72), pieceBackgroundColor: newOpaqueColor(0x111114), gravityFrameColor: newOpaqueColor(0x222228), playableRegionColor: newOpaqueColor(0x32cd32).toAdditive(0.05),
		textColor: white, dimTextColor: newOpaqueColor(0xaaa79e), positiveTextColor: newOpaqueColor(0xffd700),
		labelColor: newOpaqueColor(0xd9cda0), lineColor: newOpaqueColor(0x8f8560), faintLineColor: newOpaqueColor(0x35322a),
		green: newOpaqueColor(0x32cd32), targetFillColor: newOpaqueColor(0x0b300f), blue: newOpaqueColor(0x5c85ff), dangerColor: newOpaqueColor(0xff8a80),
		heatmapFillColor: newOpaqueColor(0x4f1680), heatmapBorderColor: newOpaqueColor(0xd08bff),
	}, {
		gradient:       [2]rgba{white, white},
		cornerTints:    [2]rgba{1: newOpaqueColor(0x4a90e2).withOpacity(0.1)},
		maxLightOffset: [3]int{-12, -7, 0},
		camera:         camera{tilt: 0.24},
		tile: tileStyle{
			halfWidth: 0.43, cornerRadius: 0.12, faceColor: white, smallFaceColor: white, borderColor: newOpaqueColor(0xc3d0e4),
			sideColor: newOpaqueColor(0xaebfdb), thickness: 0.06, shadowColor: newOpaqueColor(0x27467a).withOpacity(0.2), shadowOffset: 0.15, shadowBlur: 0.07,
		},
		markColors:    [3]rgba{newOpaqueColor(0x4a90e2), newOpaqueColor(0xe94e77), newOpaqueColor(0x14a89a)},
		glossStrength: 0.22, accentColor: newOpaqueColor(0xf5a623), highlightColor: newOpaqueColor(0xf8e71c), lastMoveColor: newOpaqueColor(0xf8e71c),
		colorScheme: lightScheme,
	}, {
		gradient:       [2]rgba{newOpaqueColor(0xf5f5f5), newOpaqueColor(0xf5f5f5)},
		cornerTints:    [2]rgba{1: newOpaqueColor(0x8d9bb5).withOpacity(0.2)},
		maxLightOffset: [3]int{0, -6, -11},
		camera:         camera{rotation: -2},
		tile: tileStyle{
			halfWidth: 0.43, cornerRadius: 0.2, faceColor: white, smallFaceColor: white, borderColor: newOpaqueColor(0xd2d6de),
			shadowColor: newOpaqueColor(0x3d4660).withOpacity(0.2), shadowOffset: 0.035, shadowBlur: 0.075,
		},
		markColors:  [3]rgba{newOpaqueColor(0x4a90e2), newOpaqueColor(0xff6f61), newOpaqueColor(0x14a89a)},
		accentColor: newOpaqueColor(0xffd700), highlightColor: newOpaqueColor(0xffa500), lastMoveColor: newOpaqueColor(0xffa500),
		colorScheme: lightScheme,
	}}
)
