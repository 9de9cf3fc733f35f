package render

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestUnknownThemeFallsBackToNeon(t *testing.T) {
	scene := newSceneAfterMoves(t, engine.Classic, "b2")
	defaultKey := scene.Key()
	for _, scene.Theme = range []Theme{Neon, "unknown"} {
		assert.Equal(t, defaultKey, scene.Key())
	}
}

// generateCoverageScenes returns scenes with every kind of shape that game has, on every kind of background.
func generateCoverageScenes(t *testing.T, theme Theme, game engine.Game) []Scene {
	t.Helper()
	rng, randomScenes := rand.New(rand.NewPCG(3, 4)), generateRandomScenes(t, game, 150)
	scenes := []Scene{newSceneAfterMoves(t, game, game.ExampleMoves), randomScenes[16]}
	if wonIndex := slices.IndexFunc(randomScenes, func(s Scene) bool { return len(s.View.Lines) > 0 }); wonIndex >= 0 {
		scenes = append(scenes, randomScenes[wonIndex])
	}
	coachScene := withRandomScores(randomScenes[14], rng)
	moves := coachScene.View.Moves
	coachScene.AdvisedMoves, coachScene.ReplyMoves = []Suggestion{NewSuggestion(coachScene.View, moves[0])}, []Suggestion{NewSuggestion(coachScene.View, moves[len(moves)-1])}
	coachScene.ReasonCells, coachScene.Heatmap = []engine.Cell{1, 4}, map[engine.Cell]int{2: 100, 3: 50, 5: 100}
	reviewScene := randomScenes[13]
	reviewScene.Verdict, reviewScene.AdvisedMoves, reviewScene.ReplyMoves = Verdict(1+rng.IntN(3)), coachScene.AdvisedMoves, coachScene.ReplyMoves
	reviewScene.Chart = Chart{ExpectedPercents: [][]int{{30, 40, 60}, {90, 10, 50}, {100, 0, 40}}, CurrentIndex: 1, DecisiveIndex: 2}
	return withTheme(theme, append(scenes, coachScene, reviewScene))
}

func TestShapesAreUnclippedAndAntialiased(t *testing.T) {
	seen := map[styledShape]bool{}
	for theme, game := range iterateThemesAndGames {
		for _, scene := range generateCoverageScenes(t, theme, game) {
			layout := scene.computeLayout()
			for _, op := range layout.appendEmptyBoardOps(scene.buildDisplayList(&layout), 0) {
				styled := styledShape{op.shape, layout.theme.style()}
				if seen[styled] {
					continue
				}
				seen[styled] = true
				bounds, shade, maxChannel := styled.flatBounds(), styled.newShader(), 0.0
				samplePixel := func(x, y int) {
					c := shade(vec2{float64(x) + 0.5, float64(y) + 0.5})
					maxChannel = max(maxChannel, c.r, c.g, c.b, c.a)
				}
				for x := bounds.Min.X; x < bounds.Max.X; x++ {
					samplePixel(x, bounds.Min.Y-1)
					samplePixel(x, bounds.Max.Y)
				}
				for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
					samplePixel(bounds.Min.X-1, y)
					samplePixel(bounds.Max.X, y)
				}
				assert.Less(t, maxChannel, 0.04, "%s %s %+v", theme, game.ID, op.shape)

				if op.kind == kindPiece && op.piece.Mark == engine.O {
					coverages := map[pixel]bool{}
					for _, line := range styled.loadSprite().scanlines {
						for _, r := range line {
							coverages[r.color>>24] = true
						}
					}
					assert.Greater(t, len(coverages), 6, "%s %s %+v", theme, game.ID, op.shape)
				}
			}
		}
	}
}

func TestBackgroundHasNoBandingInPNGOrJPEG(t *testing.T) {
	for _, theme := range Themes {
		for _, game := range []engine.Game{engine.Classic, engine.Gomoku} {
			scene := newSceneAfterMoves(t, game, game.ExampleMoves)
			scene.Theme = theme
			picture := renderImage(t, scene)
			var file bytes.Buffer
			require.NoError(t, jpeg.Encode(&file, picture, &jpeg.Options{Quality: 80}))
			lossy, err := jpeg.Decode(&file)
			require.NoError(t, err)
			assert.LessOrEqual(t, computeMaxEdgeStep(picture), 2, "%s %s", theme, game.ID)
			if game.ID == engine.Classic.ID { // Gomoku's labels touch every JPEG block of the margin.
				const maxJPEGStep = 5 // JPEG quantizes chroma more coarsely than luma.
				assert.LessOrEqual(t, computeMaxEdgeStep(lossy), maxJPEGStep, "%s as JPEG", theme)
			}
		}
	}
}

// computeMaxEdgeStep returns the largest channel difference between adjacent pixels along the top and left edges.
func computeMaxEdgeStep(picture image.Image) (maxStep int) {
	sampleColor := func(p image.Point) color.RGBA { return color.RGBAModel.Convert(picture.At(p.X, p.Y)).(color.RGBA) }
	for _, step := range []image.Point{{1, 0}, {0, 1}} {
		for i := 1; i < picture.Bounds().Dx(); i++ {
			a, b := sampleColor(step.Mul(i-1)), sampleColor(step.Mul(i))
			for _, change := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B)} {
				maxStep = max(maxStep, change, -change)
			}
		}
	}
	return maxStep
}

func TestLightingChangesBackgroundAndReusesCachedRows(t *testing.T) {
	for _, theme := range Themes {
		scenes := withTheme(theme, []Scene{newSceneAfterMoves(t, engine.Classic, "a3"), newSceneAfterMoves(t, engine.Classic, "a3 b3 a2 b2 c2 c3")})
		early, late := renderImage(t, scenes[0]).RGBAAt(defaultWidth-10, 8), renderImage(t, scenes[1]).RGBAAt(defaultWidth-10, 8)
		assert.NotEqual(t, early, late, theme)
		assertColorNear(t, early, late, string(theme))
		const firstRowIndex = 2
		assert.Same(t, &scenes[0].EncodePNG()[firstRowIndex][0], &scenes[1].EncodePNG()[firstRowIndex][0], theme)
	}
}
