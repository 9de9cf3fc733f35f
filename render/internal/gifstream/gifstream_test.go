package gifstream

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testWidth, testHeight = 40, 30

// newTestEncoder returns an encoder whose color i is (i, 255-i, 7).
func newTestEncoder(colorCount int, loop bool) *Encoder {
	palette := make([][3]int32, colorCount)
	for i := range palette {
		palette[i] = [3]int32{int32(i), int32(255 - i), 7}
	}
	return NewEncoder(image.Pt(testWidth, testHeight), palette, loop)
}

func finishAndDecode(t *testing.T, e *Encoder) *gif.GIF {
	t.Helper()
	expectedLength := e.Len()
	file := e.Finish()
	require.Len(t, file, expectedLength)
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	require.NoError(t, err)
	return decoded
}

func TestFramesDecodeToTheirPixels(t *testing.T) {
	e, rng := newTestEncoder(MaxColors, false), rand.New(rand.NewPCG(1, 2))
	frame := make([]uint8, testWidth*testHeight)
	var expectedFrames [][]uint8
	for _, changeCount := range []int{5000, 3, 0, 200} {
		for range changeCount {
			frame[rng.IntN(len(frame))] = uint8(rng.IntN(MaxColors))
		}
		e.AddFrame(frame, time.Second)
		expectedFrames = append(expectedFrames, bytes.Clone(frame))
	}
	decoded, displayed := finishAndDecode(t, e), image.NewRGBA(image.Rect(0, 0, testWidth, testHeight))
	require.Len(t, decoded.Image, len(expectedFrames))
	for frameIndex, patch := range decoded.Image {
		require.EqualValues(t, gif.DisposalNone, decoded.Disposal[frameIndex])
		draw.Draw(displayed, patch.Rect, patch, patch.Rect.Min, draw.Over)
		for i, index := range expectedFrames[frameIndex] {
			require.Equal(t, color.RGBA{index, 255 - index, 7, 255}, displayed.RGBAAt(i%testWidth, i/testWidth), "frame %d, pixel %d", frameIndex, i)
		}
	}
}

func TestFrameStoresOnlyChangedArea(t *testing.T) {
	e, frame := newTestEncoder(2, false), make([]uint8, testWidth*testHeight)
	e.AddFrame(frame, 40*time.Millisecond)
	frame[3*testWidth+9], frame[7*testWidth+5] = 1, 1
	e.AddFrame(frame, 129*time.Millisecond)
	e.AddFrame(frame, 15*time.Second)

	decoded := finishAndDecode(t, e)
	assert.Equal(t, []int{4, 12, 1500}, decoded.Delay)
	assert.Equal(t, image.Rect(0, 0, testWidth, testHeight), decoded.Image[0].Rect)
	assert.Equal(t, image.Rect(5, 3, 10, 8), decoded.Image[1].Rect)
	assert.EqualValues(t, transparentIndex, decoded.Image[1].ColorIndexAt(6, 4), "unchanged pixel inside the changed area")
	assert.Equal(t, image.Rect(0, 0, 1, 1), decoded.Image[2].Rect, "frame without changes")
}

func TestLoopSetsLoopCount(t *testing.T) {
	const playOnce, playForever = -1, 0
	for loop, expected := range map[bool]int{false: playOnce, true: playForever} {
		e := newTestEncoder(1, loop)
		e.AddFrame(make([]uint8, testWidth*testHeight), time.Second)
		assert.Equal(t, expected, finishAndDecode(t, e).LoopCount)
	}
}
