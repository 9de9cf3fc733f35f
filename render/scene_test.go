package render

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"image/color"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestPNGDecodesToPaintedPixels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for theme, game := range sampleThemesAndGames {
		scenes := generateRandomScenes(t, game, 12)[21:]
		for _, scene := range withTheme(theme, append(scenes, withRandomCoachOverlay(scenes[0], rng), newSceneAfterMoves(t, game, game.ExampleMoves))) {
			layout := scene.computeLayout()
			ops := scene.buildDisplayList(&layout)
			painted := paintWholePicture(scene, ops)
			painted.addColorOffsets(computeLighting(ops, &layout).computeColorOffsets(layout.theme.style(), layout.width))
			expected := make([]byte, 0, 4*len(painted.pixels))
			for _, p := range painted.pixels {
				expected = binary.LittleEndian.AppendUint32(expected, uint32(p|opaqueAlpha))
			}
			decoded := renderImage(t, scene)
			require.True(t, bytes.Equal(expected, decoded.Pix), "%s %s", theme, game.ID)
			require.Equal(t, layout.hasChart, decoded.Rect.Dx() != decoded.Rect.Dy(), "%s is square", game.ID)
		}
	}
}

func TestSceneKeysAreEqualExactlyWhenPicturesAre(t *testing.T) {
	moveCount := 3
	if isSlowRun() {
		moveCount = 16
	}
	pictureByKey, keyByPicture := map[string][sha256.Size]byte{}, map[[sha256.Size]byte]string{}
	for theme, game := range sampleThemesAndGames {
		scenes, rng := withTheme(theme, generateRandomScenes(t, game, moveCount)), rand.New(rand.NewPCG(1, 2))
		for i := range 2 * moveCount {
			scenes = append(scenes, withRandomCoachOverlay(scenes[i%2*(i%6)], rng))
		}
		for _, scene := range scenes {
			key, picture := scene.Key(), sha256.Sum256(encodePNG(scene))
			require.Regexp(t, "^[0-9a-f]{32}$", key)
			if earlier, seen := pictureByKey[key]; seen {
				require.Equal(t, earlier, picture, "two pictures for one key in %s", game.ID)
			}
			if earlier, seen := keyByPicture[picture]; seen {
				require.Equal(t, earlier, key, "two keys for one picture in %s", game.ID)
			}
			pictureByKey[key], keyByPicture[picture] = picture, key
		}
	}
}

func TestKeyIgnoresOrderOfTargetsAndPaths(t *testing.T) {
	scene, reversed := newSceneAfterMoves(t, engine.Morris, engine.Morris.ExampleMoves), newSceneAfterMoves(t, engine.Morris, engine.Morris.ExampleMoves)
	scene.TargetCells, reversed.TargetCells = []engine.Cell{0, 2}, []engine.Cell{2, 0, 2}
	reversed.View.Paths = slices.Clone(scene.View.Paths)
	slices.Reverse(reversed.View.Paths)
	assert.Equal(t, scene.Key(), reversed.Key())
}

func TestEverySceneFieldChangesPicture(t *testing.T) {
	const emptyCell, occupiedCell engine.Cell = 0, 4
	from := occupiedCell
	newProposalSetter := func(piece engine.Piece) func(*Scene) {
		return func(s *Scene) { s.ProposedPlacements = []Placement{{emptyCell, piece}} }
	}
	newSquareSetter := func(square engine.Square) func(*Scene) {
		return func(s *Scene) { s.View.Squares[occupiedCell] = square }
	}
	x, large := engine.Piece{Mark: engine.X}, engine.Piece{Mark: engine.X, Size: engine.Large}
	changes := map[string]func(*Scene){
		"nothing":         func(*Scene) {},
		"last":            func(s *Scene) { s.LastMoveCells = []engine.Cell{occupiedCell} },
		"from":            func(s *Scene) { s.SourceCell = &from },
		"empty target":    func(s *Scene) { s.TargetCells = []engine.Cell{emptyCell} },
		"occupied target": func(s *Scene) { s.TargetCells = []engine.Cell{occupiedCell} },
		"last and target": func(s *Scene) {
			s.LastMoveCells, s.TargetCells = []engine.Cell{occupiedCell}, []engine.Cell{occupiedCell}
		},
		"zone":              func(s *Scene) { s.Zone.Grid = engine.Grid{Columns: 2, Rows: 2} },
		"shifted zone":      func(s *Scene) { s.Zone = engine.Area{Left: 1, Columns: 2, Rows: 2} },
		"line":              func(s *Scene) { s.View.Lines = [][]engine.Cell{{0, 1, 2}} },
		"path":              func(s *Scene) { s.View.Paths = [][]engine.Cell{{0, 1}} },
		"drops":             func(s *Scene) { s.View.HasGravity = !s.View.HasGravity },
		"proposed X":        newProposalSetter(x),
		"proposed triangle": newProposalSetter(engine.Piece{Mark: engine.Triangle}),
		"proposed large":    newProposalSetter(large),
		"proposed small":    newProposalSetter(engine.Piece{Mark: engine.X, Size: engine.Small}),
		"proposed cover":    func(s *Scene) { s.ProposedPlacements = []Placement{{occupiedCell, large}} },
		"O":                 newSquareSetter(engine.Square{Mark: engine.O}),
		"triangle":          newSquareSetter(engine.Square{Mark: engine.Triangle}),
		"small":             newSquareSetter(engine.Square{Mark: engine.X, Size: engine.Small}),
		"medium":            newSquareSetter(engine.Square{Mark: engine.X, Size: engine.Medium}),
		"large":             newSquareSetter(engine.Square{Piece: large}),
		"over a small X":    newSquareSetter(engine.Square{Piece: large, CoveredMarks: [2]engine.Mark{engine.X}}),
		"over a small O":    newSquareSetter(engine.Square{Piece: large, CoveredMarks: [2]engine.Mark{engine.O}}),
		"over a medium O":   newSquareSetter(engine.Square{Piece: large, CoveredMarks: [2]engine.Mark{1: engine.O}}),
		"fading":            newSquareSetter(engine.Square{Piece: x, VanishesNext: true}),
		"exclusive to X":    newSquareSetter(engine.Square{Terrain: engine.TerrainExclusive, Owner: engine.X}),
		"exclusive to O":    newSquareSetter(engine.Square{Terrain: engine.TerrainExclusive, Owner: engine.O}),
		"locked":            newSquareSetter(engine.Square{Terrain: engine.TerrainLocked}),
		"sticky":            newSquareSetter(engine.Square{Terrain: engine.TerrainSticky}),
		"piece on sticky":   newSquareSetter(engine.Square{Piece: x, Terrain: engine.TerrainSticky}),
		"cloaked":           newSquareSetter(engine.Square{Terrain: engine.TerrainHidden}),
	}
	for _, game := range []engine.Game{engine.Classic, engine.Four, engine.Gomoku} {
		requireDistinctPictures(t, changes, func() Scene {
			scene := newSceneAfterMoves(t, game, "")
			scene.View.Squares[occupiedCell].Piece = x
			return scene
		})
	}
}

func TestRegionStateChangesPicture(t *testing.T) {
	requireDistinctPictures(t, map[string]func(*Scene){
		"all playable":  func(*Scene) {},
		"one playable":  func(s *Scene) { s.View.Moves = s.View.Moves[:1] },
		"none playable": func(s *Scene) { s.View.Moves = nil },
		"closed":        func(s *Scene) { s.View.Regions[0].Closed = true },
		"won by X":      func(s *Scene) { s.View.Regions[0].Closed, s.View.Regions[0].Winner = true, engine.X },
		"won by O":      func(s *Scene) { s.View.Regions[0].Closed, s.View.Regions[0].Winner = true, engine.O },
	}, func() Scene { return newSceneAfterMoves(t, engine.Ultimate, "") })
}

func requireDistinctPictures(t *testing.T, changes map[string]func(*Scene), newScene func() Scene) {
	t.Helper()
	nameByPicture, nameByKey := map[string]string{}, map[string]string{}
	for _, theme := range selectThemes() {
		for name, change := range changes {
			scene, name := newScene(), name+" in "+string(theme)
			scene.Theme = theme
			change(&scene)
			picture := string(encodePNG(scene))
			require.Empty(t, nameByPicture[picture], "%s has the same picture as another case", name)
			require.Empty(t, nameByKey[scene.Key()], "%s has the same key as another case", name)
			nameByPicture[picture], nameByKey[scene.Key()] = name, name
		}
	}
}

// assertColorNear tolerates the offset that the lighting adds.
func assertColorNear(t *testing.T, expected, actual color.RGBA, description string) {
	t.Helper()
	assert.InDeltaSlice(t, []uint8{expected.R, expected.G, expected.B}, []uint8{actual.R, actual.G, actual.B}, 16, description)
}

func TestNeonSceneHasExpectedColors(t *testing.T) {
	cyan, pink := color.RGBA{0x22, 0xd3, 0xee, 0xff}, color.RGBA{0xf4, 0x72, 0xb6, 0xff}
	green, gold := color.RGBA{0x4a, 0xde, 0x80, 0xff}, color.RGBA{0xfd, 0xe6, 0x8a, 0xff}

	picture := renderImage(t, withProposal(newSceneAfterMoves(t, engine.Classic, "b2 a1"), engine.Move{To: 8}))
	assertColorNear(t, cyan, picture.RGBAAt(217, 211), "X")
	assertColorNear(t, pink, picture.RGBAAt(80+32, 80), "O")
	assertColorNear(t, green, picture.RGBAAt(320+8, 320+5), "the proposal")
	later := renderImage(t, newSceneAfterMoves(t, engine.Classic, "b2 a1 c3"))
	assert.Greater(t, picture.RGBAAt(80+38, 80).R, later.RGBAAt(80+38, 80).R+20, "the last move glows")

	won := renderImage(t, newSceneAfterMoves(t, engine.Classic, "a2 a1 b2 b1 c2"))
	assertColorNear(t, gold, won.RGBAAt(140, 200), "the line shows between the marks")
	assert.Less(t, won.RGBAAt(200, 200).R, gold.R-40, "the line is drawn behind the marks")
}

func TestCoordinateGlyphsAreDistinct(t *testing.T) {
	var seen []sprite
	for _, character := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		require.NotEmpty(t, buildGlyph(character), "%c", character)
		glyphSprite := styledShape{shape{kind: kindLabel, variant: character, size: 24}, &styles[0]}.loadSprite()
		require.NotContains(t, seen, glyphSprite, "%c", character)
		seen = append(seen, glyphSprite)
	}
}

func TestConcurrentRenderingMatchesSequential(t *testing.T) {
	var sequentialPNGs [][]byte
	for _, game := range engine.Games {
		sequentialPNGs = append(sequentialPNGs, encodePNG(newSceneAfterMoves(t, game, game.ExampleMoves)))
	}
	evictStrips()
	var wg sync.WaitGroup
	for i, game := range engine.Games {
		scene := newSceneAfterMoves(t, game, game.ExampleMoves)
		wg.Go(func() { assert.True(t, bytes.Equal(sequentialPNGs[i], encodePNG(scene)), game.ID) })
	}
	wg.Wait()
}
