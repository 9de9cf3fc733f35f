package pngstrip

import (
	"bytes"
	"hash/adler32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testWidth = 37

// generateScanlines returns random pixels, whose differences wrap around in every channel.
func generateScanlines(seed uint64, height int) [][]Pixel {
	rng, scanlines := rand.New(rand.NewPCG(seed, 0)), make([][]Pixel, height)
	for y := range scanlines {
		for range testWidth {
			scanlines[y] = append(scanlines[y], Pixel(rng.Uint32()))
		}
	}
	return scanlines
}

// encodeStrips splits scanlines at boundaries, which include 0 and len(scanlines).
func encodeStrips(pool Pool, scanlines [][]Pixel, boundaries ...int) (strips []Strip) {
	for i, bottom := range boundaries[1:] {
		strips = append(strips, pool.Encode(image.Rect(0, boundaries[i], testWidth, bottom), func(area image.Rectangle, pixels []Pixel) {
			for y := max(area.Min.Y, 0); y < area.Max.Y; y++ {
				copy(pixels[(y-area.Min.Y)*testWidth:], scanlines[y])
			}
		}))
	}
	return strips
}

func requireDecodesTo(t *testing.T, expected [][]Pixel, strips []Strip) {
	t.Helper()
	size := image.Pt(testWidth, len(expected))
	decoded, err := png.Decode(bytes.NewReader(slices.Concat(Join(size, strips)...)))
	require.NoError(t, err)
	require.Equal(t, size, decoded.Bounds().Size())
	for y, scanline := range expected {
		for x, p := range scanline {
			require.Equal(t, color.RGBA{byte(p), byte(p >> 8), byte(p >> 16), 255}, decoded.At(x, y), "pixel (%d, %d)", x, y)
		}
	}
}

func TestJoinedStripsDecodeToPaintedPixels(t *testing.T) {
	pool, scanlines := make(Pool, 1), generateScanlines(1, 20)
	for _, boundaries := range [][]int{{0, 1, 20}, {0, 1, 2, 3, 11, 20}, {0, 1, 1, 20}} {
		requireDecodesTo(t, scanlines, encodeStrips(pool, scanlines, boundaries...))
	}
}

func TestStripIsReusableBelowEqualScanline(t *testing.T) {
	pool, first := make(Pool, 1), generateScanlines(1, 10)
	second := append(generateScanlines(2, 4), first[4:]...)
	reused := encodeStrips(pool, first, 5, 10)
	requireDecodesTo(t, second, append(encodeStrips(pool, second, 0, 1, 5), reused...))
}

func TestConcurrentEncodingMatchesSequential(t *testing.T) {
	pool := make(Pool, 2)
	var wg sync.WaitGroup
	for seed := range uint64(8) {
		scanlines := generateScanlines(seed, 50)
		expected := encodeStrips(make(Pool, 1), scanlines, 0, 1, 25, 50)
		wg.Go(func() { assert.Equal(t, expected, encodeStrips(pool, scanlines, 0, 1, 25, 50)) })
	}
	wg.Wait()
}

func TestCombineAdler32MatchesChecksumOfConcatenation(t *testing.T) {
	data := bytes.Repeat([]byte{255, 3, 200}, 50_000)
	for _, split := range []int{0, 1, 65521, len(data)} {
		actual := combineAdler32(adler32.Checksum(data[:split]), adler32.Checksum(data[split:]), len(data)-split)
		assert.Equal(t, adler32.Checksum(data), actual, "split at %d", split)
	}
}
