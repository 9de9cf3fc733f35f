package cpu

import (
	"testing"

	"noughts/engine"
)

// BenchmarkPerfectSearch times a turn early in each game, when the search tree is largest.
func BenchmarkPerfectSearch(b *testing.B) {
	for _, game := range append([]engine.Game{withUnknownID(engine.Four), withUnknownID(engine.Gomoku)}, engine.Games...) {
		b.Run(string(game.ID), func(b *testing.B) {
			rng, state := newRNG(1), game.InitialState
			for range 3 {
				for _, move := range ChooseTurn(b.Context(), newRequest(game, state, Hard, rng)).Moves {
					state = engine.MustPlay(state, move)
				}
			}
			r, nodeCount := newRequest(game, state, Perfect, rng), 0
			b.ReportAllocs()
			for b.Loop() {
				nodeCount += ChooseTurn(b.Context(), r).NodeCount
			}
			b.ReportMetric(float64(nodeCount)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}

func BenchmarkBuildTablebase(b *testing.B) {
	for _, game := range engine.Games {
		if IsSolved(game.ID) {
			b.Run(string(game.ID), func(b *testing.B) {
				var t tablebase
				b.ReportAllocs()
				for b.Loop() {
					t = buildTablebase(engine.WithoutHistory(game.InitialState))
				}
				b.ReportMetric(float64(len(t.results)), "entries")
			})
		}
	}
}
