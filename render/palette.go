package render

import (
	"cmp"
	"math"
	"slices"

	"noughts/render/internal/gifstream"
)

type colorVector [3]int32

func toColorVector(p pixel) colorVector {
	return colorVector{int32(p & 255), int32(p >> 8 & 255), int32(p >> 16 & 255)}
}

func (c colorVector) sub(d colorVector) colorVector {
	return colorVector{c[0] - d[0], c[1] - d[1], c[2] - d[2]}
}
func (c colorVector) dot(d colorVector) int32 { return c[0]*d[0] + c[1]*d[1] + c[2]*d[2] }

type colorHistogram map[pixel]int

func (c colorHistogram) addPixels(pixels []pixel) {
	for start, i := 0, 1; start < len(pixels); i++ {
		if i == len(pixels) || pixels[i]&coarseColorMask != pixels[start]&coarseColorMask {
			c[pixels[start]&coarseColorMask] += i - start
			start = i
		}
	}
}

type colorSample struct {
	color  colorVector
	weight float64
}

// cluster is the samples that one palette color represents.
type cluster struct {
	samples []colorSample
	mean    [3]float64
	// squaredError is that of channel, the channel with the largest error.
	squaredError float64
	channel      int
}

func newCluster(samples []colorSample) cluster {
	c := cluster{samples: samples}
	for channel := range c.mean {
		var weight, sum, sumOfSquares float64
		for _, s := range samples {
			level := float64(s.color[channel])
			weight, sum, sumOfSquares = weight+s.weight, sum+s.weight*level, sumOfSquares+s.weight*level*level
		}
		c.mean[channel] = sum / weight
		if squaredError := sumOfSquares - sum*sum/weight; squaredError > c.squaredError {
			c.squaredError, c.channel = squaredError, channel
		}
	}
	return c
}

// buildPalette repeatedly splits the cluster with the largest error until the palette is full.
func (c colorHistogram) buildPalette() *palette {
	samples := make([]colorSample, 0, len(c))
	for p, count := range c {
		samples = append(samples, colorSample{toColorVector(p), math.Pow(float64(count), 0.65)})
	}
	slices.SortFunc(samples, func(a, b colorSample) int { return slices.Compare(a.color[:], b.color[:]) })
	clusters := []cluster{newCluster(samples)}
	for len(clusters) < gifstream.MaxColors {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.squaredError, a.squaredError) })
		worstCluster, splitIndex := clusters[0], 0
		if worstCluster.squaredError < 0.1 {
			break
		}
		for i, s := range worstCluster.samples {
			if float64(s.color[worstCluster.channel]) < worstCluster.mean[worstCluster.channel] {
				worstCluster.samples[i], worstCluster.samples[splitIndex] = worstCluster.samples[splitIndex], s
				splitIndex++
			}
		}
		clusters = append(clusters, newCluster(worstCluster.samples[splitIndex:]))
		clusters[0] = newCluster(worstCluster.samples[:splitIndex])
	}
	p := &palette{}
	for _, c := range clusters {
		p.colors = append(p.colors, colorVector{int32(c.mean[0] + 0.5), int32(c.mean[1] + 0.5), int32(c.mean[2] + 0.5)})
	}
	slices.SortStableFunc(p.colors, compareBrightness)
	for brightness := range p.darkerColorCounts {
		darkerCount, _ := slices.BinarySearchFunc(p.colors, colorVector{int32(brightness)}, compareBrightness)
		p.darkerColorCounts[brightness] = uint8(darkerCount)
	}
	return p
}

// palette approximates any color by ordered dithering between two of its entries. That avoids banding, and static areas
// stay identical between frames.
type palette struct {
	// colors are sorted by ascending brightness.
	colors []colorVector
	// darkerColorCounts is the number of colors below each brightness.
	darkerColorCounts [3*255 + 1]uint8
	// ditherCache is a direct-mapped cache, indexed by a hash of the color.
	ditherCache [1 << 16]ditherPair
}

type ditherPair struct {
	// key has the opaque bits set, so that an empty entry matches no color.
	key pixel
	// secondaryCount is how many of 16 pixels use the secondary index.
	primary, secondary, secondaryCount uint8
}

// coarseColorMask drops the lowest bit of each channel, which leaves far fewer colors to look up.
const coarseColorMask pixel = 0xfefefe

var bayerMatrix = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

func (p *palette) ditherScanline(indexes []uint8, line []pixel, y int) {
	thresholds := &bayerMatrix[y&3]
	for x, color := range line {
		color &= coarseColorMask
		pair := &p.ditherCache[uint32(color)*2654435761>>16]
		if pair.key != color|opaqueAlpha {
			*pair = p.computeDitherPair(color)
		}
		index := pair.primary
		if thresholds[x&3] < pair.secondaryCount {
			index = pair.secondary
		}
		indexes[x] = index
	}
}

func (p *palette) computeDitherPair(color pixel) ditherPair {
	c := toColorVector(color)
	pair := ditherPair{key: color | opaqueAlpha, primary: p.findNearestIndex(c, gifstream.MaxColors)}
	// An imperceptible error is not dithered, because a pattern takes far more bytes than a flat color.
	if residual := p.colors[pair.primary].sub(c); residual.dot(residual) > 3 {
		pair.secondary = p.findNearestIndex(c.sub(residual), pair.primary)
		step := p.colors[pair.primary].sub(p.colors[pair.secondary])
		pair.secondaryCount = uint8(max(16*residual.dot(step)/max(step.dot(step), 1), 0))
	}
	return pair
}

// findNearestIndex returns the index of the color nearest to c, other than excludedIndex. It searches outward from the
// brightness of c while a nearer color is possible.
func (p *palette) findNearestIndex(c colorVector, excludedIndex uint8) (index uint8) {
	minDistance, brightness := int32(1<<20), c.brightness()
	start := int(p.darkerColorCounts[min(max(brightness, 0), 3*255)])
	for _, step := range [...]int{1, -1} {
		for i := start + min(step, 0); 0 <= i && i < len(p.colors); i += step {
			candidate := &p.colors[i]
			if brightnessDelta := candidate[0] + candidate[1] + candidate[2] - brightness; brightnessDelta*brightnessDelta >= 3*minDistance {
				break
			}
			r, g, b := candidate[0]-c[0], candidate[1]-c[1], candidate[2]-c[2]
			if distance := r*r + g*g + b*b; distance < minDistance && uint8(i) != excludedIndex {
				minDistance, index = distance, uint8(i)
			}
		}
	}
	return index
}

func (c colorVector) brightness() int32 { return c[0] + c[1] + c[2] }

func compareBrightness(a, b colorVector) int { return int(a.brightness() - b.brightness()) }
