package engine_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestHypotheticalPositionsDifferInOneRespectAndArePlayable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	playRandomMove := func(state engine.State) engine.State {
		moves := state.Moves()
		next, err := state.Play(moves[rng.IntN(len(moves))])
		require.NoError(t, err)
		return next
	}
	for _, game := range engine.Games {
		variationCount := 0
		for state := game.InitialState; !state.Outcome().Over && !engine.HasHiddenInfo(state); state = playRandomMove(state) {
			view := state.View(engine.NoSeat)
			opponentToMove := engine.WithSeatToMove(state, view.TurnOrder[1]).View(engine.NoSeat)
			require.Equal(t, view.TurnOrder[1], opponentToMove.Turn(), game.ID)
			for range 3 {
				cell := engine.Cell(rng.IntN(view.Grid.CellCount()))
				for _, variation := range engine.ListCellVariations(state, cell) {
					variationCount++
					variationView := variation.View(engine.NoSeat)
					require.Equal(t, view.TurnOrder, variationView.TurnOrder, game.ID)
					require.NotEqual(t, view.Squares[cell].Piece, variationView.Squares[cell].Piece, game.ID)
					for other, square := range view.Squares {
						// In Vanishing, a new mark can remove its owner's oldest.
						if other != int(cell) && game.ID != engine.Vanishing.ID && square != variationView.Squares[other] {
							t.Fatalf("%s: changing cell %d changed cell %d", game.ID, cell, other)
						}
					}
					playRandomMove(variation)
				}
			}
		}
		assert.Equal(t, engine.HasHiddenInfo(game.InitialState), variationCount == 0, game.ID)
	}
}

func TestRemovingVanishingMarkPreservesRemovalOrder(t *testing.T) {
	state, _, err := engine.Vanishing.PlayMoves("b1 b2 a2 c3 a1 c1")
	require.NoError(t, err)
	state = engine.ListCellVariations(state, 3)[0]
	for _, to := range []engine.Cell{7, 5} {
		state, err = state.Play(engine.Move{To: to})
		require.NoError(t, err)
		state = engine.WithSeatToMove(state, engine.First)
	}
	squares := state.View(engine.First).Squares
	assert.Equal(t, engine.EmptyMark, squares[1].Mark)
	assert.True(t, squares[0].VanishesNext)
}

func TestHasRepeatedPositionDetectsSecondOccurrence(t *testing.T) {
	for moves, expected := range map[string]bool{"": false, "La1 Lc3 a1-b2 c3-b3 b2-a1": false, "La1 Lc3 a1-b2 c3-b3 b2-a1 b3-c3": true, "La1 Lc3 a1-b2 c3-b3 b2-a1 b3-c3 Sb2": true} {
		state, _, err := engine.Stacks.PlayMoves(moves)
		require.NoError(t, err)
		assert.Equal(t, expected, engine.HasRepeatedPosition(state), moves)
	}
	assert.False(t, engine.HasRepeatedPosition(engine.Classic.InitialState))
}
