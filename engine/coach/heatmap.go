package coach

import (
	"cmp"
	"context"
	"math"
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
)

// Heatmap is how much a proposal's score depends on each cell.
type Heatmap struct {
	// Cells holds each cell's sensitivity, scaled so that the highest is 100 unless it is below minFullScalePoints.
	Cells []int `json:"cells"`
	// KeyCells holds the most sensitive cells in descending order. It is empty if none reaches minKeyCellPoints.
	KeyCells []CellSensitivity `json:"key,omitempty"`
}

// CellSensitivity is the change in a proposal's chance, in percentage points, when Cell changes.
type CellSensitivity struct {
	Cell   engine.Cell `json:"cell"`
	Points int         `json:"points"`
}

const (
	maxKeyCells, remeasuredCellCount = 3, 9
	// sensitivityBudget is the total BudgetFraction of the searches in one measureSensitivities call.
	sensitivityBudget = 0.5
	// baselineSampleCount is how often the real position is evaluated, to measure the noise of the search.
	baselineSampleCount = 8
	// minKeyCellPoints is the lowest sensitivity that is worth reporting.
	minKeyCellPoints = 3
	// minFullScalePoints is the lowest sensitivity that can be scaled to 100.
	minFullScalePoints = 20
)

// ComputeHeatmap sets one cell at a time to each other possible content, empty or a player's mark, and evaluates
// proposal, a complete legal turn, again. A cell's sensitivity is the mean absolute difference from the real position's
// chance at the same budget, minus the sampling noise. Changes that end the game or make proposal illegal are skipped,
// so its own cells get zero. With hidden information it changes the mover's view. Each search is short at every level,
// so it can miss a distant result even in a solved game.
func ComputeHeatmap(ctx context.Context, r Request, proposal []engine.Move) Heatmap {
	sensitivities := r.measureSensitivities(ctx, proposal, listRelevantCells(r.View, proposal))
	// Some of the highest values are only noise, so measure those cells again with more budget each.
	if len(sensitivities) > remeasuredCellCount {
		var topCells []engine.Cell
		for _, sensitivity := range sensitivities[:remeasuredCellCount] {
			topCells = append(topCells, sensitivity.Cell)
		}
		if remeasured := r.measureSensitivities(ctx, proposal, topCells); ctx.Err() == nil {
			for i := copy(sensitivities, remeasured); i < len(sensitivities); i++ {
				sensitivities[i].Points = min(sensitivities[i].Points, remeasured[maxKeyCells-1].Points)
			}
		}
	}
	heatmap := Heatmap{Cells: make([]int, len(r.View.Squares))}
	for i, sensitivity := range sensitivities {
		heatmap.Cells[sensitivity.Cell] = 100 * sensitivity.Points / max(sensitivities[0].Points, minFullScalePoints)
		if i < maxKeyCells && sensitivity.Points >= minKeyCellPoints {
			heatmap.KeyCells = append(heatmap.KeyCells, sensitivity)
		}
	}
	return heatmap
}

// measureSensitivities returns the sensitivities of cells in descending order.
func (r Request) measureSensitivities(ctx context.Context, proposal []engine.Move, cells []engine.Cell) []CellSensitivity {
	variations, searchCount := make([][]engine.View, len(cells)), baselineSampleCount
	for i, cell := range cells {
		variations[i] = listViewVariations(r.View, cell)
		searchCount += len(variations[i])
	}
	// A probe with half the budget finds a depth that nearly all searches can reach.
	req := cpu.EvalRequest{Game: r.Game, BudgetFraction: sensitivityBudget / 2 / float64(searchCount), Hypothetical: true, Seed: r.Seed}
	depthProbe, _ := evaluateHypothetical(ctx, req, r.View, proposal)
	req.BudgetFraction, req.MaxDepth = 2*req.BudgetFraction, depthProbe.Depth
	evaluateViews := func(views []engine.View) (expectedScores []float64) {
		for _, view := range views {
			req.Seed++
			if evaluation, ok := evaluateHypothetical(ctx, req, view, proposal); ok && ctx.Err() == nil {
				expectedScores = append(expectedScores, evaluation.ExpectedScores[r.View.Turn()])
			}
		}
		return expectedScores
	}
	baselineSamples := evaluateViews(slices.Repeat([]engine.View{r.View}, baselineSampleCount))
	baseline := computeMeanAbsDeviation(baselineSamples, 0)
	noise := 2 * computeMeanAbsDeviation(baselineSamples, baseline)

	sensitivities := make([]CellSensitivity, len(cells))
	for i, views := range variations {
		sensitivities[i] = CellSensitivity{cells[i], toPercent(max(computeMeanAbsDeviation(evaluateViews(views), baseline)-noise, 0))}
	}
	slices.SortStableFunc(sensitivities, func(a, b CellSensitivity) int { return cmp.Compare(b.Points, a.Points) })
	return sensitivities
}

func computeMeanAbsDeviation(expectedScores []float64, center float64) (mean float64) {
	for _, chance := range expectedScores {
		mean += math.Abs(chance-center) / float64(len(expectedScores))
	}
	return mean
}

// listRelevantCells omits the cells of proposal and, on a large board, those that share no line with it or a mark.
func listRelevantCells(view engine.View, proposal []engine.Move) (cells []engine.Cell) {
	isRelevant := make([]bool, len(view.Squares))
	isProposed := func(cell engine.Cell) bool {
		return slices.ContainsFunc(proposal, func(move engine.Move) bool { return move.To == cell || move.HasFrom && move.From == cell })
	}
	for _, line := range listLines(view) {
		if slices.ContainsFunc(line, func(cell engine.Cell) bool { return isProposed(cell) || view.Squares[cell].Mark != engine.EmptyMark }) {
			for _, cell := range line {
				isRelevant[cell] = true
			}
		}
	}
	const maxUnfilteredCells = 81
	for cell := range engine.Cell(len(isRelevant)) {
		if (isRelevant[cell] || len(isRelevant) <= maxUnfilteredCells) && !isProposed(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func listViewVariations(view engine.View, cell engine.Cell) (views []engine.View) {
	if view.PublicState != nil {
		for _, state := range engine.ListCellVariations(view.PublicState, cell) {
			views = append(views, state.View(view.Turn()))
		}
		return views
	}
	for _, mark := range []engine.Mark{engine.EmptyMark, view.TurnOrder[0].Mark(), view.TurnOrder[1].Mark()} {
		if changed := view; mark != view.Squares[cell].Mark {
			changed.Squares = slices.Clone(view.Squares)
			changed.Squares[cell].Mark = mark
			views = append(views, changed)
		}
	}
	return views
}

// evaluateHypothetical evaluates turn in view, up to the move that ends the game. ok is false if it cannot be played.
func evaluateHypothetical(ctx context.Context, req cpu.EvalRequest, view engine.View, turn []engine.Move) (_ cpu.Evaluation, ok bool) {
	for i, move := range turn {
		if !slices.Contains(view.Moves, move) {
			return cpu.Evaluation{}, false
		}
		req.View, req.Moves = view, turn[i:i+1]
		if view, ok = advanceView(view, req.Moves); !ok {
			break
		}
	}
	if evaluations := cpu.EvaluateMoves(ctx, req); evaluations != nil {
		return evaluations[0], true
	}
	return cpu.Evaluation{}, false
}
