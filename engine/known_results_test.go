package engine_test

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestClassicMatchesKnownGameTreeCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive search")
	}
	positions, terminalPositions, gamesByWinner := map[engine.State]bool{}, map[engine.State]bool{}, map[engine.Seat]int{}
	var visitState func(engine.State)
	visitState = func(state engine.State) {
		positions[state] = true
		if outcome := state.Outcome(); outcome.Over {
			terminalPositions[state] = true
			gamesByWinner[outcome.Winner]++
		}
		for _, move := range state.Moves() {
			visitState(engine.MustPlay(state, move))
		}
	}
	visitState(engine.Classic.InitialState)
	assert.Len(t, positions, 5478)
	assert.Len(t, terminalPositions, 958)
	assert.Equal(t, map[engine.Seat]int{engine.First: 131184, engine.Second: 77904, engine.NoSeat: 46080}, gamesByWinner)
	assert.Equal(t, 255168, gamesByWinner[engine.First]+gamesByWinner[engine.Second]+gamesByWinner[engine.NoSeat])
}

// runPerft adds to counts[i] the number of move sequences of i+1 plies from state.
func runPerft(state engine.State, counts []int) {
	moves := state.Moves()
	if counts[0] += len(moves); len(counts) > 1 {
		for _, move := range moves {
			runPerft(engine.MustPlay(state, move), counts[1:])
		}
	}
}

func TestPerftMatchesKnownCounts(t *testing.T) {
	for id, expected := range map[engine.GameID][]int{
		"stacks":   {27, 675, 20_313, 572_472, 16_635_384},
		"siege":    {13, 157, 1_740, 17_688, 162_360, 1_296_000, 6_612_264},
		"ultimate": {81, 720, 6_336, 55_080, 473_256, 4_020_960},
		"four":     {7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234},
	} {
		t.Run(string(id), func(t *testing.T) {
			t.Parallel()
			if testing.Short() {
				expected = expected[:len(expected)-3]
			} else if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
				expected = expected[:len(expected)-1]
			}
			game, _ := engine.FindGame(id)
			counts := make([]int, len(expected))
			runPerft(game.InitialState, counts)
			assert.Equal(t, expected, counts)
		})
	}
}

// solution is the winner under perfect play, and the plies to the win. The zero value is a draw.
type solution struct {
	winner engine.Seat
	plies  int
}

// solveRetrograde propagates results backward from terminal positions, one ply at a time. A position that it never
// reaches is a draw.
func solveRetrograde(start engine.State) map[engine.State]solution {
	parents, unresolvedChildCount := map[engine.State][]engine.State{start: nil}, map[engine.State]int{}
	solutions := map[engine.State]solution{}
	for queue := []engine.State{start}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		if winner := state.Outcome().Winner; winner != engine.NoSeat {
			solutions[state] = solution{winner: winner}
		}
		for _, move := range state.Moves() {
			child := engine.MustPlay(state, move)
			if _, seen := parents[child]; !seen {
				queue = append(queue, child)
			}
			parents[child] = append(parents[child], state)
			unresolvedChildCount[state]++
		}
	}
	for queue := slices.Collect(maps.Keys(solutions)); len(queue) > 0; queue = queue[1:] {
		childSolution := solutions[queue[0]]
		for _, parent := range parents[queue[0]] {
			if unresolvedChildCount[parent]--; solutions[parent].winner == engine.NoSeat && (parent.Turn() == childSolution.winner || unresolvedChildCount[parent] == 0) {
				solutions[parent], queue = solution{childSolution.winner, childSolution.plies + 1}, append(queue, parent)
			}
		}
	}
	return solutions
}

func TestSolvedGamesMatchKnownResults(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive search")
	}
	const x, o, draw = engine.First, engine.Second, engine.NoSeat
	for name, c := range map[string]struct {
		game     engine.Game
		expected solution
		// bestOpenings lists the openings that preserve the expected result; nil means all.
		bestOpenings []string
		openingCount int
	}{
		"classic":                    {engine.Classic, solution{draw, 0}, nil, 9},
		"misere":                     {engine.Misere, solution{draw, 0}, []string{"b2"}, 9},
		"wild":                       {engine.Wild, solution{x, 7}, []string{"Xb2", "Ob2"}, 18},
		"vanishing":                  {engine.Vanishing, solution{x, 13}, []string{"b1", "a2", "c2", "b3"}, 9},
		"morris":                     {engine.Morris, solution{draw, 0}, []string{"a1", "c1", "a3", "c3"}, 8},
		"morris with center opening": {engine.MorrisWithCenterOpening, solution{x, 9}, []string{"b2"}, 9},
		"siege":                      {engine.Siege, solution{draw, 0}, nil, 13},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start := engine.WithoutHistory(c.game.InitialState)
			solutions, grid := solveRetrograde(start), start.View(engine.NoSeat).Grid
			assert.Equal(t, c.expected, solutions[start])
			require.Len(t, start.Moves(), c.openingCount)
			for _, move := range start.Moves() {
				notation, winner := grid.FormatMove(move), solutions[engine.MustPlay(start, move)].winner
				assert.Equal(t, c.bestOpenings == nil || slices.Contains(c.bestOpenings, notation), winner == c.expected.winner, notation)
				if name == "misere" && notation != "b2" {
					assert.Equal(t, o, winner)
				}
			}
		})
	}
}
