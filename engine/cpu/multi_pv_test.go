package cpu

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
)

func TestMirroredOpeningsHaveEqualEvaluations(t *testing.T) {
	if testing.Short() {
		t.Skip("runs full-budget searches")
	}
	for _, game := range []engine.Game{engine.Gomoku, engine.Pairs, engine.Four} {
		view := game.InitialState.View(engine.First)
		chances := map[engine.Cell]float64{}
		for _, evaluation := range EvaluateMoves(t.Context(), EvalRequest{Game: game.ID, View: view, Moves: view.Moves, BudgetFraction: 1}) {
			chances[evaluation.Move.To] = evaluation.ExpectedScores[engine.First]
		}
		for cell, chance := range chances {
			column, row := view.Grid.ToCoordinates(cell)
			if !view.HasGravity {
				row = view.Grid.Rows - 1 - row
			}
			assert.InDelta(t, chance, chances[view.Grid.CellAt(view.Grid.Columns-1-column, row)], 0.02, "%s %s", game.ID, view.Grid.FormatCellName(cell))
		}
	}
}
