package board

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/render"
)

func TestComputeShadesEmphasizesKeyCells(t *testing.T) {
	heatmap := coach.Heatmap{Cells: append([]int{100, 50, 50, 50}, slices.Repeat([]int{45}, 90)...), KeyCells: []coach.CellSensitivity{{Cell: 0}, {Cell: 1}, {Cell: 2}}}
	assert.Equal(t, map[engine.Cell]int{0: 100, 1: 80, 2: 80, 3: 20}, computeShades(heatmap))
}

func TestApplyHeatmapRemovesUnrelatedScoresOnLargeBoard(t *testing.T) {
	listScoredCells := func(cellCount int) []engine.Cell {
		b := Board{advisedMoves: []engine.Move{{To: 5}}, Scene: render.Scene{ProposedPlacements: []render.Placement{{Cell: 7}}, Scores: map[engine.Cell]render.Score{}}}
		for cell := range engine.Cell(cellCount) {
			b.Scene.Scores[cell] = render.Score{ExpectedPercent: 50}
		}
		b.applyHeatmap(coach.Heatmap{Cells: append([]int{100}, make([]int, cellCount-1)...)})
		return slices.Sorted(maps.Keys(b.Scene.Scores))
	}
	assert.Equal(t, []engine.Cell{0, 5, 7}, listScoredCells(225))
	assert.Len(t, listScoredCells(9), 9)
}
