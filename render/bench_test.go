package render

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/engine"
)

// BenchmarkClassicExceedingCache has more rows than the cache holds.
func BenchmarkClassicExceedingCache(b *testing.B) {
	scenes := generateRandomScenes(b, engine.Classic, 3800)
	size := 0
	for _, scene := range scenes {
		size += len(encodePNG(scene))
	}
	for i := 0; b.Loop(); i++ {
		scenes[i%len(scenes)].EncodePNG()
	}
	b.ReportMetric(float64(size/len(scenes)), "bytes/picture")
}

func BenchmarkPictureFromCachedRows(b *testing.B) {
	scenes := generateRandomScenes(b, engine.Classic, 40)
	for _, scene := range scenes {
		scene.EncodePNG()
	}
	for i := 0; b.Loop(); i++ {
		scenes[i%len(scenes)].EncodePNG()
	}
}

func BenchmarkKey(b *testing.B) {
	for _, game := range []engine.Game{engine.Classic, engine.Gomoku} {
		b.Run(string(game.ID), func(b *testing.B) {
			scenes := generateRandomScenes(b, game, 40)
			for i := 0; b.Loop(); i++ {
				scenes[i%len(scenes)].Key()
			}
		})
	}
}

func BenchmarkUncachedRow(b *testing.B) {
	scenes := generateRandomScenes(b, engine.Classic, 380)
	for i := 0; b.Loop(); i++ {
		evictStrips()
		scene := scenes[i%len(scenes)]
		layout := scene.computeLayout()
		layout.renderBand(i%3, scene.buildDisplayList(&layout))
	}
}

// BenchmarkNextPicture follows random play, with only the rows of the last few games cached.
func BenchmarkNextPicture(b *testing.B) {
	for theme, game := range iterateThemesAndGames {
		b.Run(string(theme)+"/"+string(game.ID), func(b *testing.B) {
			scenes := withTheme(theme, generateRandomScenes(b, game, 200))
			size, largest := 0, 0
			for _, scene := range scenes {
				length := len(encodePNG(scene))
				size, largest = size+length, max(largest, length)
			}
			for i := 0; b.Loop(); i++ {
				if i%len(scenes) == 0 {
					evictStrips()
				}
				scenes[i%len(scenes)].EncodePNG()
			}
			b.ReportMetric(float64(size/len(scenes)), "bytes/picture")
			b.ReportMetric(float64(largest), "bytes/largest")
		})
	}
}

// BenchmarkAllThemesAndGamesInterleaved has more rows and sprites than the cache holds.
func BenchmarkAllThemesAndGamesInterleaved(b *testing.B) {
	const moveCount = 100
	var games [][]Scene
	for theme, game := range iterateThemesAndGames {
		games = append(games, withTheme(theme, generateRandomScenes(b, game, moveCount)))
	}
	for i := 0; b.Loop(); i++ {
		games[i%len(games)][i/len(games)%(2*moveCount)].EncodePNG()
	}
}

// BenchmarkScoredPicture has new scores in every row.
func BenchmarkScoredPicture(b *testing.B) {
	for _, game := range []engine.Game{engine.Classic, engine.Gomoku} {
		b.Run(string(game.ID), func(b *testing.B) {
			scene, rng := newSceneAfterMoves(b, game, "b2"), rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				withRandomScores(scene, rng).EncodePNG()
			}
			b.ReportMetric(float64(len(encodePNG(withRandomScores(scene, rng)))), "bytes/picture")
		})
	}
}

func BenchmarkChart(b *testing.B) {
	scene, rng := newSceneAfterMoves(b, engine.Gomoku, engine.Gomoku.ExampleMoves), rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		expectedPercent := rng.IntN(101)
		scene.Chart.ExpectedPercents = append(scene.Chart.ExpectedPercents, []int{expectedPercent, 100 - expectedPercent})
	}
	for b.Loop() {
		scene.Chart.CurrentIndex = rng.IntN(1000)
		scene.EncodePNG()
	}
}

func BenchmarkResultGIF(b *testing.B) {
	for _, game := range []engine.Game{engine.Classic, engine.Gomoku} {
		for effect, name := range [...]string{EffectPulse: "pulse", EffectConfetti: "confetti", EffectShake: "shake"} {
			b.Run(string(game.ID)+"/"+name, func(b *testing.B) {
				scenes := generateWonGameScenes(b, game)
				benchmarkGIF(b, func() ([]byte, error) {
					return EncodeResultGIF(b.Context(), scenes[len(scenes)-1], ResultEffect(effect))
				})
			})
		}
	}
}

func BenchmarkReplayGIF(b *testing.B) {
	for _, game := range []engine.Game{engine.Classic, engine.Stacks, engine.Gomoku} {
		for _, scenes := range [][]Scene{generateWonGameScenes(b, game), generatePlayedScenes(b, game, 1000)} {
			b.Run(fmt.Sprintf("%s/%d", game.ID, len(scenes)-1), func(b *testing.B) {
				benchmarkGIF(b, func() ([]byte, error) { return EncodeReplayGIF(b.Context(), scenes) })
			})
		}
	}
}

func benchmarkGIF(b *testing.B, render func() ([]byte, error)) {
	var size int
	for b.Loop() {
		animation, err := render()
		require.NoError(b, err)
		size = len(animation)
	}
	b.ReportMetric(float64(size), "bytes/picture")
}

func BenchmarkCard(b *testing.B) {
	for name, card := range map[string]pngSource{"stats": newSampleStats(), "leaderboard": newSampleLeaderboard()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				card.EncodePNG()
			}
			b.ReportMetric(float64(len(encodePNG(card))), "bytes/picture")
		})
	}
}
