package render

import (
	"image"
	"math"
)

// Shapes are signed distance functions: negative inside, positive outside. One value yields both an antialiased edge
// and a glow.

type vec2 struct{ x, y float64 }

func toVec2(p image.Point) vec2 { return vec2{float64(p.X), float64(p.Y)} }

func (p vec2) round() image.Point { return image.Pt(int(math.Round(p.x)), int(math.Round(p.y))) }

func (p vec2) add(q vec2) vec2           { return vec2{p.x + q.x, p.y + q.y} }
func (p vec2) sub(q vec2) vec2           { return vec2{p.x - q.x, p.y - q.y} }
func (p vec2) scale(factor float64) vec2 { return vec2{p.x * factor, p.y * factor} }
func (p vec2) dot(q vec2) float64        { return p.x*q.x + p.y*q.y }
func (p vec2) length() float64           { return math.Sqrt(p.dot(p)) }

func (p vec2) rotate(degrees float64) vec2 {
	if degrees == 0 {
		return p
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vec2{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
}

// abs maps p into the first quadrant, so that a shape defined there is mirrored into all four.
func (p vec2) abs() vec2 { return vec2{math.Abs(p.x), math.Abs(p.y)} }

func computeSegmentDistance(p, from, to vec2) float64 {
	direction, offset := to.sub(from), p.sub(from)
	return offset.sub(direction.scale(clamp01(offset.dot(direction) / (direction.dot(direction) + 1e-9)))).length()
}

// computeRoundedBoxDistance returns the signed distance from p to a box centered on the origin.
func computeRoundedBoxDistance(p, halfSize vec2, radius float64) float64 {
	x, y := math.Abs(p.x)-halfSize.x+radius, math.Abs(p.y)-halfSize.y+radius
	return vec2{max(x, 0), max(y, 0)}.length() + min(max(x, y), 0) - radius
}

// clamp01 is faster than min and max, which handle NaN.
func clamp01(value float64) float64 {
	switch {
	case value < 0:
		return 0
	case value > 1:
		return 1
	}
	return value
}

// computeFillCoverage returns the fraction of a pixel covered by a shape at the given signed distance.
func computeFillCoverage(distance float64) float64 {
	return quantize(clamp01(0.5-distance), edgeLevelCount)
}

// quantizeCoarsely reduces coverage to the few levels that an edge between similar colors needs.
func quantizeCoarsely(coverage float64) float64 { return quantize(coverage, coarseEdgeLevelCount) }

// computeBorderCoverage returns the fraction of a pixel covered by a line just inside a shape's edge.
func computeBorderCoverage(distance, width float64) float64 {
	return computeFillCoverage(math.Abs(distance+width/2) - width/2)
}

// computeDistanceToNearestMultiple returns the distance from value to the nearest multiple of period.
func computeDistanceToNearestMultiple(value, period float64) float64 {
	return math.Abs(value - period*math.Round(value/period))
}

// computeGlowFalloff falls from 1 at a shape's edge to exactly 0 at radius.
func computeGlowFalloff(distance, radius float64) float64 {
	remaining := 1 - clamp01(distance/radius)
	return remaining * remaining * remaining
}
