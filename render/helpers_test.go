package render

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/render/internal/pngstrip"
)

func newSceneAfterMoves(t testing.TB, game engine.Game, moves string) Scene {
	t.Helper()
	state, played, err := game.PlayMoves(moves)
	require.NoError(t, err)
	scene := Scene{View: state.View(state.Turn())}
	if len(played) > 0 {
		scene.LastMoveCells = []engine.Cell{played[len(played)-1].To}
	}
	return scene
}

// withProposal returns scene with move proposed.
func withProposal(scene Scene, move engine.Move) Scene {
	scene.ProposedPlacements = []Placement{{move.To, scene.View.FindPieceForMove(move)}}
	if move.HasFrom {
		scene.SourceCell = &move.From
		for _, other := range scene.View.Moves {
			if other.HasFrom && other.From == move.From {
				scene.TargetCells = append(scene.TargetCells, other.To)
			}
		}
	}
	return scene
}

// withZone sets Zone to the part of a large board that contains cell.
func withZone(scene Scene, cell engine.Cell) Scene {
	if grid := scene.View.Grid; grid.Columns > 7 {
		column, row := grid.ToCoordinates(cell)
		side := grid.Columns / 3
		scene.Zone = engine.Area{Left: column / side * side, Top: row / side * side, Columns: side, Rows: side}
	}
	return scene
}

// generateRandomScenes plays random games, and returns two scenes per move: proposed, then played.
func generateRandomScenes(t testing.TB, game engine.Game, moveCount int) []Scene {
	t.Helper()
	rng := rand.New(rand.NewPCG(7, 8))
	var scenes []Scene
	state, scene := game.InitialState, newSceneAfterMoves(t, game, "")
	for range moveCount {
		if state.Outcome().Over {
			state, scene = game.InitialState, newSceneAfterMoves(t, game, "")
		}
		move := scene.View.Moves[rng.IntN(len(scene.View.Moves))]
		scenes = append(scenes, withZone(withProposal(scene, move), move.To))
		var err error
		state, err = state.Play(move)
		require.NoError(t, err)
		scene = Scene{View: state.View(state.Turn()), LastMoveCells: []engine.Cell{move.To}}
		scenes = append(scenes, scene)
	}
	return scenes
}

// withRandomCoachOverlay adds one kind of coach overlay, from few enough choices that scenes recur.
func withRandomCoachOverlay(scene Scene, rng *rand.Rand) Scene {
	view := scene.View
	if len(view.Moves) == 0 {
		return scene
	}
	pickMove := func() engine.Move { return view.Moves[rng.IntN(min(len(view.Moves), 2))] }
	switch rng.IntN(5) {
	case 0:
		scene.AdvisedMoves, scene.ReasonCells = []Suggestion{NewSuggestion(view, pickMove())}, []engine.Cell{pickMove().To}
	case 1:
		scene.ReplyMoves, scene.AdvisedMoves = []Suggestion{NewSuggestion(view, pickMove())}, []Suggestion{NewSuggestion(view, pickMove())}
		scene.Scores = map[engine.Cell]Score{pickMove().To: {Result: Result(rng.IntN(4)), ExpectedPercent: 99 + rng.IntN(3)}}
	case 2:
		scene.Heatmap, scene.TargetCells = map[engine.Cell]int{pickMove().To: rng.IntN(40)}, []engine.Cell{pickMove().To}
	case 3:
		scene.Verdict = Verdict(rng.IntN(4))
	default:
		scene.Chart = Chart{ExpectedPercents: slices.Repeat([][]int{{40, 60}}, 2+rng.IntN(2)), CurrentIndex: 9 * rng.IntN(2)}
	}
	return scene
}

// withRandomScores adds a score to every playable cell.
func withRandomScores(scene Scene, rng *rand.Rand) Scene {
	scene.Scores = map[engine.Cell]Score{}
	for _, move := range scene.View.Moves {
		scene.Scores[move.To] = Score{ExpectedPercent: rng.IntN(101)}
	}
	return scene
}

func iterateThemesAndGames(yield func(Theme, engine.Game) bool) {
	for _, theme := range Themes {
		for _, game := range engine.Games {
			if !yield(theme, game) {
				return
			}
		}
	}
}

func withTheme(theme Theme, scenes []Scene) []Scene {
	for i := range scenes {
		scenes[i].Theme = theme
	}
	return scenes
}

// paintWholePicture draws ops on the empty board of scene, without splitting it into strips.
func paintWholePicture(scene Scene, ops []drawOp) canvas {
	layout := scene.computeLayout()
	size := layout.pictureSize()
	picture := layout.theme.style().newCanvas(image.Rectangle{Max: size}, make([]pixel, size.X*size.Y))
	layout.paint(picture, ops)
	return picture
}

// generatePlayedScenes returns the scenes of random games from the start, without proposals.
func generatePlayedScenes(t testing.TB, game engine.Game, moveCount int) []Scene {
	t.Helper()
	return slices.DeleteFunc(append([]Scene{newSceneAfterMoves(t, game, "")}, generateRandomScenes(t, game, moveCount)...), func(s Scene) bool { return s.ProposedPlacements != nil })
}

// generateWonGameScenes returns the scenes of a random game that ends with a winning line.
func generateWonGameScenes(t testing.TB, game engine.Game) []Scene {
	t.Helper()
	scenes, start := generatePlayedScenes(t, game, 300), 0
	for i, scene := range scenes {
		if len(scene.View.Lines) > 0 {
			return scenes[start : i+1]
		} else if len(scene.View.TurnOrder) == 0 {
			start = i + 1
		}
	}
	require.FailNow(t, "no random game ended with a winning line", game.ID)
	return nil
}

type pngSource interface {
	Key() string
	EncodePNG() [][]byte
}

func encodePNG(p pngSource) []byte { return slices.Concat(p.EncodePNG()...) }

func renderImage(t *testing.T, p pngSource) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(encodePNG(p)))
	require.NoError(t, err)
	require.IsType(t, &image.RGBA{}, decoded)
	return decoded.(*image.RGBA)
}

// listCachedStrips returns the keys of the strips in boardCache, which also holds sprites.
func listCachedStrips() []cacheKey {
	return slices.DeleteFunc(boardCache.entries.Keys(), func(key cacheKey) bool {
		entry, _ := boardCache.entries.Peek(key)
		_, isStrip := entry.value.(pngstrip.Strip)
		return !isStrip
	})
}

func evictStrips() {
	for _, key := range listCachedStrips() {
		boardCache.entries.Remove(key)
	}
}

// isSlowRun reports whether the expensive tests run at full size.
func isSlowRun() bool { return os.Getenv("NOUGHTS_TEST_SLOW") != "" }

// selectThemes returns all themes, or only a projected one in a short run.
func selectThemes() []Theme {
	if testing.Short() {
		return []Theme{Hyper}
	}
	return Themes
}

// sampleThemesAndGames is iterateThemesAndGames, but pairs each game with only one theme unless the run is slow.
func sampleThemesAndGames(yield func(Theme, engine.Game) bool) {
	if isSlowRun() {
		iterateThemesAndGames(yield)
		return
	}
	for i, game := range engine.Games {
		if !yield(Themes[i%len(Themes)], game) {
			return
		}
	}
}
