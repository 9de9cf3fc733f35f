package cpu

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
)

// sampleCellFrequencies returns how often level picks each cell after cells have been played.
func sampleCellFrequencies(t *testing.T, level Level, cells ...engine.Cell) map[engine.Cell]float64 {
	t.Helper()
	const sampleCount = 5000
	state, rng := engine.Classic.InitialState, newRNG(3)
	for _, cell := range cells {
		state = engine.MustPlay(state, engine.Move{To: cell})
	}
	frequencies := map[engine.Cell]float64{}
	for range sampleCount {
		frequencies[ChooseTurn(t.Context(), newRequest(engine.Classic, state, level, rng)).Moves[0].To] += 1.0 / sampleCount
	}
	return frequencies
}

func TestPerfectNeverLosesClassic(t *testing.T) {
	for _, seat := range []engine.Seat{engine.First, engine.Second} {
		results := map[engine.Seat]int{}
		var walk func(engine.State)
		walk = func(state engine.State) {
			if outcome := state.Outcome(); outcome.Over {
				results[outcome.Winner]++
				return
			}
			moves := state.Moves()
			if state.Turn() == seat {
				moves = findPerfectMoves(t, engine.Classic, state)
			}
			for _, move := range moves {
				walk(engine.MustPlay(state, move))
			}
		}
		walk(engine.Classic.InitialState)
		assert.Zero(t, results[engine.First+engine.Second-seat])
		assert.Positive(t, results[seat])
		assert.Positive(t, results[engine.NoSeat])
	}
}

func TestPerfectTakesFastestWin(t *testing.T) {
	// X holds a1 and b1, and O holds a2 and c3. X wins immediately at c1, or later through b2.
	assert.InDelta(t, 1, sampleCellFrequencies(t, Perfect, 0, 3, 1, 8)[2], 1e-9)
}

func TestPerfectChoosesUniformlyAmongTiedMoves(t *testing.T) {
	corners := sampleCellFrequencies(t, Perfect, 4)
	assert.Len(t, corners, 4)
	for _, corner := range []engine.Cell{0, 2, 6, 8} {
		assert.InDelta(t, 0.25, corners[corner], 0.03)
	}
}

func TestEasyChoosesUniformlyDespiteAvailableWin(t *testing.T) {
	frequencies := sampleCellFrequencies(t, Easy, 0, 3, 1, 4)
	assert.Len(t, frequencies, 5)
	for _, frequency := range frequencies {
		assert.InDelta(t, 0.2, frequency, 0.03)
	}
}

func TestMediumAndHardTakeWinsAndBlock(t *testing.T) {
	for level, blockRate := range map[Level]float64{Medium: 0.875, Hard: 1} {
		assert.InDelta(t, 1, sampleCellFrequencies(t, level, 0, 3, 1, 4, 8)[5], 1e-9, "%s must take the win", level)
		assert.InDelta(t, blockRate, sampleCellFrequencies(t, level, 0, 4, 1)[2], 0.02, "%s block rate", level)
	}
}

func TestForkErrorRateDecreasesWithLevel(t *testing.T) {
	// X holds a1 and c3, and O holds b2. If O takes either free corner, X can fork.
	for level, errorRate := range map[Level]float64{Medium: 0.333, Hard: 0.033, Perfect: 0} {
		frequencies := sampleCellFrequencies(t, level, 0, 4, 8)
		assert.InDelta(t, errorRate, frequencies[2]+frequencies[6], 0.02, level)
	}
}

func TestImpulsesBiasTiedMovesButExcludeNone(t *testing.T) {
	countChoices := func(level Level, impulses Impulses) (counts [9]int) {
		r := newRequest(engine.Classic, engine.Classic.InitialState, level, newRNG(5))
		r.Impulses = impulses
		for range 2000 {
			counts[ChooseTurn(t.Context(), r).Moves[0].To]++
		}
		assert.NotContains(t, counts, 0)
		return counts
	}
	const topLeft, center, bottomRight = 0, 4, 8
	edgeBiasCounts, bottomRightBiasCounts := countChoices(Perfect, Impulses{FavorsEdge: true}), countChoices(Perfect, Impulses{FavorsBottomRight: true})
	assert.Greater(t, edgeBiasCounts[topLeft], 3*edgeBiasCounts[center])
	assert.Greater(t, bottomRightBiasCounts[bottomRight], 3*bottomRightBiasCounts[topLeft])
	assert.Equal(t, countChoices(Easy, Impulses{}), countChoices(Easy, Impulses{FavorsEdge: true, FavorsBottomRight: true}))
}
