package render

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/render/internal/gifstream"
)

// decodedGIF is a GIF decoded by the standard library.
type decodedGIF struct{ *gif.GIF }

func decodeGIF(t *testing.T, file []byte) decodedGIF {
	t.Helper()
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	require.NoError(t, err)
	require.GreaterOrEqual(t, slices.Min(decoded.Delay), 2, "browsers slow down a shorter frame")
	return decodedGIF{decoded}
}

func renderResultAnimation(t *testing.T, scene Scene, effect ResultEffect) decodedGIF {
	t.Helper()
	file, err := EncodeResultGIF(t.Context(), scene, effect)
	require.NoError(t, err)
	require.Less(t, len(file), 1<<20)
	return decodeGIF(t, file)
}

// composeFrame returns the image that is displayed at frameIndex.
func (a decodedGIF) composeFrame(frameIndex int) *image.RGBA {
	composed := image.NewRGBA(a.Image[0].Rect)
	for _, patch := range a.Image[:frameIndex+1] {
		draw.Draw(composed, patch.Rect, patch, patch.Rect.Min, draw.Over)
	}
	return composed
}

func (a decodedGIF) composeLastFrame() *image.RGBA { return a.composeFrame(len(a.Image) - 1) }

// countDifferingBlocks counts, per channel, the 8x8 blocks whose means differ by more than tolerance.
func countDifferingBlocks(a, b *image.RGBA, tolerance int) (blockCount int) {
	blocksPerRow := a.Rect.Dx()/8 + 1
	sums := make([]int, 4*blocksPerRow*(a.Rect.Dy()/8+1))
	for y := range a.Rect.Dy() {
		for i := y * a.Stride; i < (y+1)*a.Stride; i++ {
			sums[4*(y/8*blocksPerRow+(i-y*a.Stride)/32)+i%4] += int(a.Pix[i]) - int(b.Pix[i])
		}
	}
	for _, sum := range sums {
		if max(sum, -sum) > 64*tolerance {
			blockCount++
		}
	}
	return blockCount
}

// paletteTolerance is the error allowed for quantizing a picture to 256 colors.
const paletteTolerance = 9

func TestFindNearestMatchesLinearSearch(t *testing.T) {
	rng, histogram := rand.New(rand.NewPCG(5, 6)), colorHistogram{}
	for range 2000 {
		histogram[pixel(rng.Uint32())&coarseColorMask]++
	}
	p := histogram.buildPalette()
	require.Len(t, p.colors, gifstream.MaxColors)
	for range 2000 {
		c := toColorVector(pixel(rng.Uint32()))
		computeDistance := func(other colorVector) int { return int(c.sub(other).dot(c.sub(other))) }
		best := slices.MinFunc(p.colors, func(a, b colorVector) int { return computeDistance(a) - computeDistance(b) })
		require.Equal(t, computeDistance(best), computeDistance(p.colors[p.findNearestIndex(c, gifstream.MaxColors)]))
	}
}

func TestResultGIFPlaysOnceAndEndsOnScene(t *testing.T) {
	games := []engine.Game{engine.Classic, engine.Ultimate, engine.Four, engine.Stacks, engine.Gomoku}
	if testing.Short() {
		games = games[:1]
	} else if !isSlowRun() {
		games = games[:3]
	}
	for i, game := range games {
		for effect := range EffectShake + 1 {
			scenes := withTheme(Themes[(i+int(effect))%len(Themes)], generateWonGameScenes(t, game))
			scene := scenes[len(scenes)-1]
			animation, staticImage := renderResultAnimation(t, scene, effect), renderImage(t, scene)
			assert.Equal(t, -1, animation.LoopCount)
			assert.GreaterOrEqual(t, animation.Delay[len(animation.Delay)-2], 1000)
			assert.Zero(t, countDifferingBlocks(animation.composeLastFrame(), staticImage, paletteTolerance), "%s %s, effect %d", scene.Theme, game.ID, effect)
			assert.Greater(t, countDifferingBlocks(animation.composeFrame(13), staticImage, paletteTolerance), 50, "%s %s, effect %d", scene.Theme, game.ID, effect)
		}
	}
}

func TestResultGIFExtendsWinLineGradually(t *testing.T) {
	scene := newSceneAfterMoves(t, engine.Classic, "a2 a1 b2 b1 c2")
	animation, staticImage := renderResultAnimation(t, scene, EffectConfetti), renderImage(t, scene)
	const frameCount, lineY = 10, 200
	assert.Equal(t, slices.Repeat([]int{4}, frameCount), animation.Delay[:frameCount], "400 ms")
	var lengths []int
	for frameIndex := range frameCount {
		composed, length := animation.composeFrame(frameIndex), 0
		for x := range composed.Rect.Dx() {
			if c := composed.RGBAAt(x, lineY); c.R > 220 && c.G > 200 && c.B < 190 {
				length++
			}
		}
		lengths = append(lengths, length)
	}
	assert.Zero(t, lengths[0])
	assert.IsNonDecreasing(t, lengths)
	assert.Greater(t, lengths[frameCount-1], defaultWidth*25/48)

	first, lineArea := animation.composeFrame(0), image.Rect(0, lineY-16, defaultWidth, lineY+16)
	assert.Greater(t, first.RGBAAt(140, lineY).G, first.RGBAAt(140, lineY-40).G+40, "the first frame shows the dimmed line")
	draw.Draw(first, lineArea, staticImage, lineArea.Min, draw.Src)
	assert.Zero(t, countDifferingBlocks(first, staticImage, paletteTolerance), "the rest of the first frame matches the PNG")
}

func TestDrawGIFStartsOnSceneAndIsDeterministic(t *testing.T) {
	scene := newSceneAfterMoves(t, engine.Classic, "b2 a1 c1 a3 a2 c2 b1 b3 c3")
	animation := renderResultAnimation(t, scene, EffectPulse)
	assert.Zero(t, countDifferingBlocks(animation.composeFrame(0), renderImage(t, scene), paletteTolerance))
	assert.Equal(t, animation, renderResultAnimation(t, scene, EffectPulse))
}

func TestReplayGIFAnimatesEveryMove(t *testing.T) {
	const scaleFrameCount, lightingTolerance = 3, paletteTolerance + 16
	for _, theme := range selectThemes() {
		scenes := withTheme(theme, generateWonGameScenes(t, engine.Classic))
		file, err := EncodeReplayGIF(t.Context(), scenes)
		require.NoError(t, err)
		animation := decodeGIF(t, file)
		assert.Zero(t, animation.LoopCount, "loops forever")
		for i, scene := range scenes[:len(scenes)-1] {
			staticImage := renderImage(t, scene)
			assert.Zero(t, countDifferingBlocks(animation.composeFrame(i*(scaleFrameCount+1)), staticImage, lightingTolerance), "%s, move %d", theme, i)
			if i == 1 {
				assert.Positive(t, countDifferingBlocks(animation.composeFrame(scaleFrameCount), staticImage, lightingTolerance), "the mark overshoots")
			}
		}
		assert.Zero(t, countDifferingBlocks(animation.composeLastFrame(), renderImage(t, scenes[len(scenes)-1]), paletteTolerance), theme)
	}
}

func TestLongReplayFitsMaxReplayBytes(t *testing.T) {
	if testing.Short() {
		t.Skip("renders thousands of frames")
	}
	games := map[Theme]engine.Game{Neon: engine.Stacks}
	if isSlowRun() {
		games[Misty] = engine.Gomoku
	}
	for theme, game := range games {
		scenes := withTheme(theme, generatePlayedScenes(t, game, 1000))
		file, err := EncodeReplayGIF(t.Context(), scenes)
		require.NoError(t, err)
		assert.Less(t, len(file), MaxReplayBytes)
		assert.Greater(t, len(file), MaxReplayBytes/2, "too many scenes were skipped")
		assert.Zero(t, countDifferingBlocks(decodeGIF(t, file).composeLastFrame(), renderImage(t, scenes[len(scenes)-1]), 2*paletteTolerance), game.ID)
	}
}

func TestSampleScenesKeepsStartAndEnding(t *testing.T) {
	scenes := make([]Scene, 20)
	for i := range scenes {
		scenes[i].Chart.CurrentIndex = i
	}
	for count, expected := range map[int][]int{1: {19}, 2: {0, 19}, 8: {0, 3, 6, 9, 12, 15, 18, 19}} {
		var actual []int
		for _, scene := range sampleScenes(scenes, count) {
			actual = append(actual, scene.Chart.CurrentIndex)
		}
		assert.Equal(t, expected, actual)
	}
	assert.Equal(t, scenes, sampleScenes(scenes, len(scenes)))
}

func TestReplayGIFRejectsIncompatibleScenes(t *testing.T) {
	classic := newSceneAfterMoves(t, engine.Classic, "")
	for _, scenes := range [][]Scene{nil, {classic, newSceneAfterMoves(t, engine.Four, "")}, {classic, {View: classic.View, Theme: Misty}}} {
		_, err := EncodeReplayGIF(t.Context(), scenes)
		assert.ErrorIs(t, err, ErrIncompatibleScenes)
	}
}

// countdownContext expires after Err has been called remainingCalls times.
type countdownContext struct {
	context.Context
	remainingCalls int
}

func (c *countdownContext) Err() error {
	if c.remainingCalls--; c.remainingCalls < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestGIFRenderingStopsWhenContextExpires(t *testing.T) {
	scenes := generateWonGameScenes(t, engine.Classic)
	for _, callCount := range []int{0, 5} {
		_, err := EncodeResultGIF(&countdownContext{t.Context(), callCount}, scenes[len(scenes)-1], EffectConfetti)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		_, err = EncodeReplayGIF(&countdownContext{t.Context(), callCount}, scenes)
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
}
