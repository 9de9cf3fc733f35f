package render

import "math"

// Text is drawn as polylines, which avoids linking a font. A glyph is centered on x = 0. Digits extend from y = 0 down
// to 10, and short letters from y = 3.
const (
	glyphCenterY    = 5.5
	glyphLineHeight = 17.0
)

// Placeholder characters for symbols outside ASCII.
const (
	starSymbol      = "*"
	checkSymbol     = "V"
	downArrowSymbol = "D"
)

type polyline []vec2

func computePolylineDistance(p vec2, polylines []polyline) float64 {
	distance := math.Inf(1)
	for _, line := range polylines {
		for i := 1; i < len(line); i++ {
			distance = min(distance, computeSegmentDistance(p, line[i-1], line[i]))
		}
	}
	return distance
}

// newArc approximates an ellipse between two angles, in degrees clockwise from the positive x axis.
func newArc(center, radii vec2, from, to float64) polyline {
	const segmentCount = 16
	points := make(polyline, segmentCount+1)
	for i := range points {
		p := vec2{1, 0}.rotate(from + (to-from)*float64(i)/segmentCount)
		points[i] = vec2{center.x + p.x*radii.x, center.y + p.y*radii.y}
	}
	return points
}

func buildGlyph(character byte) []polyline {
	newStem := func(x, top, bottom float64) polyline { return polyline{{x, top}, {x, bottom}} }
	newOval := func(y, radiusX, radiusY, from, to float64) polyline {
		return newArc(vec2{0, y}, vec2{radiusX, radiusY}, from, to)
	}
	newArch := func(x, halfWidth float64) polyline {
		return append(newArc(vec2{x, 5.6}, vec2{halfWidth, 2.6}, 180, 360), vec2{x + halfWidth, 10})
	}
	bowl := newOval(6.5, 3, 3.5, 0, 360)
	var starLines []polyline
	for tip := range 5 {
		getVertex := func(degrees, radius float64) vec2 {
			return vec2{0, -radius}.rotate(72*float64(tip) + degrees).sub(vec2{0, -5.5})
		}
		starLines = append(starLines, polyline{getVertex(-36, 2.6), getVertex(0, 5.8), getVertex(36, 2.6), getVertex(0, 0), getVertex(0, 5.8)},
			polyline{getVertex(-36, 2.6), getVertex(0, 3), getVertex(36, 2.6)})
	}
	return map[byte][]polyline{
		starSymbol[0]:      starLines,
		checkSymbol[0]:     {{{-4, 5.4}, {-1.2, 8.4}, {4, 1.8}}},
		downArrowSymbol[0]: {newStem(0, 0, 10), {{-4, 6}, {0, 10}, {4, 6}}},
		'-':                {{{-2.2, 5}, {2.2, 5}}},
		'+':                {{{-2.6, 5}, {2.6, 5}}, newStem(0, 2.4, 7.6)},
		'=':                {{{-4, 3}, {4, 3}}, {{-4, 7}, {4, 7}}},
		'?':                {append(newOval(2.3, 2.2, 2.3, 190, 420), vec2{0, 5.4}, vec2{0, 6.4}), newStem(0, 9.8, 10)},
		'%':                {{{3, 0}, {-2, 10}}, newArc(vec2{-1.6, 1.8}, vec2{0.7, 1}, 0, 360), newArc(vec2{2.6, 8.2}, vec2{0.7, 1}, 0, 360)},
		'0':                {newOval(5, 2.6, 5, 0, 360)},
		'1':                {{{-1.6, 1.8}, {0.8, 0}, {0.8, 10}}},
		'2':                {append(newOval(2.6, 2.5, 2.6, 190, 395), vec2{-2.6, 10}, vec2{2.7, 10})},
		'3':                {newOval(2.3, 2.3, 2.3, 200, 460), newOval(7.3, 2.6, 2.7, 260, 520)},
		'4':                {{{1.5, 10}, {1.5, 0}, {-2.9, 7.2}, {2.9, 7.2}}},
		'5':                {append(polyline{{2.2, 0}, {-1.7, 0}}, newArc(vec2{-0.2, 6.8}, vec2{2.8, 3.2}, 228, 505)...)},
		'6':                {newOval(7, 2.7, 3, 0, 360), newArc(vec2{1.6, 7}, vec2{4.3, 7}, 180, 270)},
		'7':                {{{-2.6, 0}, {2.6, 0}, {-1, 10}}},
		'8':                {newOval(2.3, 2.3, 2.3, 0, 360), newOval(7.3, 2.7, 2.7, 0, 360)},
		'9':                {newOval(3, 2.7, 3, 0, 360), newArc(vec2{-1.6, 3}, vec2{4.3, 7}, 0, 90)},
		'a':                {newOval(5.2, 2.6, 2.2, 210, 360), newStem(2.6, 5.2, 10), newOval(8, 2.7, 2, 0, 360)},
		'b':                {bowl, newStem(-3, 0, 10)},
		'c':                {newOval(6.5, 3, 3.5, 45, 315)},
		'd':                {bowl, newStem(3, 0, 10)},
		'e':                {append(newOval(6.5, 3, 3.5, 45, 360), vec2{-3, 6.5})},
		'f':                {append(newArc(vec2{1.5, 2}, vec2{2, 2}, 290, 180), vec2{-0.5, 10}), {{-2.3, 3.6}, {2, 3.6}}},
		'g':                {newOval(6.2, 3, 3.2, 0, 360), append(polyline{{3, 3}}, newOval(10.3, 3, 2.6, 0, 145)...)},
		'h':                {newStem(-2.7, 0, 10), newArch(0, 2.7)},
		'i':                {newStem(0, 3.4, 10), newStem(0, 0, 0.4)},
		'j':                {append(polyline{{0.6, 3.4}}, newArc(vec2{-1.4, 11}, vec2{2, 2}, 0, 100)...), newStem(0.6, 0, 0.4)},
		'k':                {newStem(-2.3, 0, 10), {{2.4, 3}, {-2.3, 7.4}}, {{-0.6, 5.9}, {2.8, 10}}},
		'l':                {append(polyline{{-0.6, 0}}, newArc(vec2{1.2, 8.2}, vec2{1.8, 1.8}, 180, 80)...)},
		'm':                {newStem(-4.2, 3, 10), newArch(-2.1, 2.1), newArch(2.1, 2.1)},
		'n':                {newStem(-2.7, 3, 10), newArch(0, 2.7)},
		'o':                {bowl},
		'p':                {bowl, newStem(-3, 3, 13)},
		'q':                {bowl, newStem(3, 3, 13)},
		'r':                {newStem(-1.7, 3, 10), newArc(vec2{1.3, 6}, vec2{3, 3}, 180, 285)},
		's':                {newOval(4.75, 2.3, 1.75, 330, 90), newOval(8.25, 2.5, 1.75, 270, 510)},
		't':                {append(polyline{{-0.6, 0.8}}, newArc(vec2{1.2, 8.2}, vec2{1.8, 1.8}, 180, 70)...), {{-2.3, 3.2}, {2, 3.2}}},
		'u':                {newStem(2.7, 3, 10), append(newOval(7.4, 2.7, 2.6, 0, 180), vec2{-2.7, 3})},
		'v':                {{{-3, 3}, {0, 10}, {3, 3}}},
		'w':                {{{-4.5, 3}, {-2.3, 10}, {0, 3.6}, {2.3, 10}, {4.5, 3}}},
		'x':                {{{-2.7, 3}, {2.7, 10}}, {{2.7, 3}, {-2.7, 10}}},
		'y':                {{{-3, 3}, {0, 10}}, {{3, 3}, {-1.3, 13}}},
		'z':                {{{-2.5, 3}, {2.5, 3}, {-2.5, 10}, {2.5, 10}}},
	}[character]
}
