package coach_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

func TestCompleteTurnRespectsConstraintsInEveryGame(t *testing.T) {
	for _, game := range engine.Games {
		_, states := playWeakGame(t, game, 2, 12)
		state := states[len(states)-1]
		r := newRequest(game, state, cpu.Medium)
		cpuTurn := cpu.ChooseTurn(t.Context(), cpu.Request{Game: game.ID, View: r.View, Level: r.Level, RNG: rand.New(rand.NewPCG(r.Seed, 0))}).Moves
		assert.Equal(t, cpuTurn, coach.CompleteTurn(t.Context(), r, func(int, engine.Move) bool { return true }), game.ID)
		assert.Nil(t, coach.CompleteTurn(t.Context(), r, func(int, engine.Move) bool { return false }), game.ID)

		requiredMove := r.View.Moves[len(r.View.Moves)-1]
		for fixedStep := range r.View.RemainingSteps {
			turn := coach.CompleteTurn(t.Context(), r, func(step int, move engine.Move) bool { return step != fixedStep || move == requiredMove })
			requireCompleteTurn(t, state, turn)
			assert.Equal(t, requiredMove, turn[fixedStep], game.ID)
		}
	}
}

func TestCompleteTurnFindsBestCellForChosenPiece(t *testing.T) {
	r, block := parseProposal(t, engine.Morris, "c1 a2 b2 a3 a1 b1 b2-c3 a2-b2", "c3-b3")
	assert.Equal(t, block, coach.CompleteTurn(t.Context(), r, func(_ int, move engine.Move) bool { return move.From == block[0].From }))
	r, win := parseProposal(t, engine.Wild, "Oa1 Ob1", "Oc1")
	assert.Equal(t, win, coach.CompleteTurn(t.Context(), r, func(_ int, move engine.Move) bool { return move.Piece.Mark == engine.O }))
}

func TestCompleteTurnChoosesFirstMoveGivenFixedSecond(t *testing.T) {
	// X has four in the top row, and O's second move blocks only its far end.
	r, expected := parseProposal(t, engine.Pairs, "c1 a12 c12 d1 e1 l12 l10 f1 l6", "b1 g1")
	turn := coach.CompleteTurn(t.Context(), r, func(step int, move engine.Move) bool { return step == 0 || move == expected[1] })
	assert.Contains(t, []string{"a1 g1", "b1 g1"}, formatMoves(r.View.Grid, turn))
}

func TestCritiqueReturnsScoreReplyAndBetterTurn(t *testing.T) {
	for _, c := range []struct {
		game            engine.Game
		moves, proposal string
		result          coach.Result
		reply, better   string
	}{
		{engine.Classic, "a1 b2 b1", "c3", coach.ResultLoss, "c1", "c1"},
		{engine.Classic, "a1 b2 b1", "c1", coach.ResultDraw, "a3", ""},
		{engine.Classic, "a1 a2 b1 b2", "c1", coach.ResultWin, "", ""},
		{engine.Phantom, "c3 b1 c1 b2", "c2", coach.ResultEstimate, "", ""},
		{engine.Pairs, "a1 a12 c12 b1 c1 l12 l10 d1 e1", "f9 f10", coach.ResultLoss, "f1", "f1"},
	} {
		r, proposal := parseProposal(t, c.game, c.moves, c.proposal)
		r.Level = cpu.Easy
		critique := coach.CritiqueProposal(t.Context(), r, coach.Advise(t.Context(), r), proposal)
		assert.Equal(t, c.result, critique.Score.Result, c)
		assert.Equal(t, c.reply, formatMoves(r.View.Grid, critique.Reply), c)
		assert.Equal(t, c.better == "", critique.AgreesWithProposal(), c)
		assert.Contains(t, formatMoves(r.View.Grid, critique.BetterSuggestion.Turn), c.better, c)
		assert.Equal(t, critique, roundTripJSON(t, critique))
	}
}

func TestHeatmapHighlightsCellsThatScoreDependsOn(t *testing.T) {
	for _, c := range []struct {
		game            engine.Game
		moves, proposal string
		// The key cells must be among sensitiveCells, and zeroCells must have no sensitivity.
		sensitiveCells, zeroCells string
	}{
		{engine.Classic, "a1 a2 b1 b2", "c1", "a1 b1", "a2 b2 c1 a3 b3 c3"},
		{engine.Gomoku, "f8 a1 g8 o1 h8 a15", "i8", "f8 g8 h8 e8 j8", "a1 o1 i8 b12"},
		{engine.Four, "a6 g6 a5 g5 a4 g4", "a3", "a4 a5 a6", "g4 g6 d6 d1"},
		{engine.Pairs, "a1 a12 c12 b1 c1 l12 l10 d1 l6 e12 g12", "e1 f1", "a1 b1 c1 d1", "l6 h5"},
		{engine.Phantom, "c3 b1 c1 b2", "c2", "c1 c3", "c2"},
	} {
		r, proposal := parseProposal(t, c.game, c.moves, c.proposal)
		heatmap := coach.ComputeHeatmap(t.Context(), r, proposal)
		require.NotEmpty(t, heatmap.KeyCells, c.game.ID)
		assert.Equal(t, 100, heatmap.Cells[heatmap.KeyCells[0].Cell], c.game.ID)
		for _, key := range heatmap.KeyCells[:min(len(heatmap.KeyCells), 2)] {
			assert.Contains(t, c.sensitiveCells, r.View.Grid.FormatCellName(key.Cell), c.game.ID)
		}
		for cell, intensity := range heatmap.Cells {
			if name := r.View.Grid.FormatCellName(engine.Cell(cell)); slices.Contains(strings.Fields(c.zeroCells), name) {
				assert.Zero(t, intensity, "%s %s", c.game.ID, name)
			}
		}
	}
}

func TestHeatmapIsDeterministicInEveryGame(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			if testing.Short() && game.InitialState.View(engine.First).Grid.CellCount() > 9 {
				t.Skip("runs full-budget searches")
			}
			t.Parallel()
			_, states := playWeakGame(t, game, 4, 16)
			r := newRequest(game, states[len(states)*2/3], cpu.Easy)
			turn := coach.Advise(t.Context(), r).Turn
			heatmap := coach.ComputeHeatmap(t.Context(), r, turn)
			require.Len(t, heatmap.Cells, r.View.Grid.CellCount())
			assert.True(t, matchesAll(heatmap.Cells, func(intensity int) bool { return 0 <= intensity && intensity <= 100 }), heatmap)
			assert.Equal(t, heatmap, roundTripJSON(t, coach.ComputeHeatmap(t.Context(), r, turn)))
		})
	}
}
