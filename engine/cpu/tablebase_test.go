package cpu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

// referenceSolver is independent of the tablebase: it iterates minimax over all positions until a fixed point.
type referenceSolver struct {
	states       []engine.State
	indexByState map[engine.State]int
	successors   [][]int
}

const referenceWinValue = 1000

func newReferenceSolver(start engine.State) referenceSolver {
	s := referenceSolver{states: []engine.State{start}, indexByState: map[engine.State]int{start: 0}}
	for i := 0; i < len(s.states); i++ {
		var next []int
		for _, move := range s.states[i].Moves() {
			state := engine.MustPlay(s.states[i], move)
			if _, seen := s.indexByState[state]; !seen {
				s.indexByState[state], s.states = len(s.states), append(s.states, state)
			}
			next = append(next, s.indexByState[state])
		}
		s.successors = append(s.successors, next)
	}
	return s
}

// computeValues returns each position's value for the player who moved into it. Positions visited twice are draws.
func (s referenceSolver) computeValues(visitCounts map[engine.State]int) []int {
	values, isTerminal := make([]int, len(s.states)), make([]bool, len(s.states))
	for i, state := range s.states {
		outcome := state.Outcome()
		if isTerminal[i] = outcome.Over; outcome.Winner == state.Turn() {
			values[i] = -referenceWinValue
		} else if outcome.Winner != engine.NoSeat {
			values[i] = referenceWinValue
		}
	}
	for state, count := range visitCounts {
		isTerminal[s.indexByState[state]] = count == 2
	}
	for previous := []int(nil); !slices.Equal(previous, values); {
		previous = slices.Clone(values)
		for i, next := range s.successors {
			if !isTerminal[i] {
				reply := -referenceWinValue
				for _, n := range next {
					reply = max(reply, previous[n])
				}
				values[i] = -reply + min(max(reply, -1), 1)
			}
		}
	}
	return values
}

func (s referenceSolver) findBestMoves(state engine.State, values []int) []engine.Move {
	best, _ := selectMaxMoves(state.Moves(), func(move engine.Move) int {
		return values[s.indexByState[engine.WithoutHistory(engine.MustPlay(state, move))]]
	})
	return best
}

func TestTablebaseMatchesReferenceSolver(t *testing.T) {
	for _, game := range engine.Games {
		if !IsSolved(game.ID) || testing.Short() && (game.ID == engine.Siege.ID || game.ID == engine.Vanishing.ID) {
			continue
		}
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			solver := newReferenceSolver(engine.WithoutHistory(game.InitialState))
			values := solver.computeValues(nil)
			for i := 0; i < len(solver.states); i += 1 + len(solver.states)/scaleForShortMode(20_000) {
				if state := solver.states[i]; !state.Outcome().Over {
					require.Equal(t, solver.findBestMoves(state, values), findPerfectMoves(t, game, state))
				}
			}
		})
	}
}

// playRepetitiveGame plays random moves, but avoids ending the game and prefers visited positions. It yields every
// position from the first repetition on.
func playRepetitiveGame(game engine.Game, rng *rand.Rand, yield func(engine.State, map[engine.State]int)) {
	visitCounts, hasRepeated := map[engine.State]int{}, false
	for state, ply := game.InitialState, 0; !state.Outcome().Over && ply < 60; ply++ {
		visitCounts[engine.WithoutHistory(state)]++
		if hasRepeated = hasRepeated || visitCounts[engine.WithoutHistory(state)] == 2; hasRepeated {
			yield(state, visitCounts)
		}
		moves, _ := selectMaxMoves(state.Moves(), func(move engine.Move) int {
			next := engine.MustPlay(state, move)
			if next.Outcome().Over {
				return -1
			}
			return 2*visitCounts[engine.WithoutHistory(next)] + rng.IntN(3)
		})
		state = engine.MustPlay(state, pickRandomMove(moves, rng))
	}
}

func TestPerfectAccountsForDrawByRepetition(t *testing.T) {
	game := engine.Morris
	solver := newReferenceSolver(engine.WithoutHistory(game.InitialState))
	valuesWithoutHistory, rng, historyDependentCount := solver.computeValues(nil), newRNG(11), 0
	for range max(scaleForShortMode(30), 8) {
		playRepetitiveGame(game, rng, func(state engine.State, visitCounts map[engine.State]int) {
			best := solver.findBestMoves(state, solver.computeValues(visitCounts))
			require.Subset(t, best, findPerfectMoves(t, game, state))
			if !slices.Equal(best, solver.findBestMoves(state, valuesWithoutHistory)) {
				historyDependentCount++
			}
		})
	}
	assert.Positive(t, historyDependentCount)
}

// generateQuietEndgame returns a Four position with emptyCount empty cells and no immediate win.
func generateQuietEndgame(emptyCount int, rng *rand.Rand) engine.State {
	for {
		state := engine.Four.InitialState
		for placedCount := 0; ; placedCount++ {
			p := newGenericPosition(state.View(state.Turn()))
			moves, tactic := filterByTactics(p, state.Moves(), lookaheadThreats)
			if tactic != undecided {
				break
			}
			if placedCount == fourColumns*fourRows-emptyCount {
				return state
			}
			state = engine.MustPlay(state, pickRandomMove(moves, rng))
		}
	}
}

func TestFourEndgameMatchesReferenceSolver(t *testing.T) {
	rng := newRNG(12)
	for range scaleForShortMode(30) {
		state := generateQuietEndgame(12, rng)
		solver := newReferenceSolver(state)
		require.Subset(t, solver.findBestMoves(state, solver.computeValues(nil)), findPerfectMoves(t, engine.Four, state))
	}
	for range scaleForShortMode(20) {
		choice := ChooseTurn(t.Context(), newRequest(engine.Four, generateQuietEndgame(20, rng), Perfect, rng))
		assert.Less(t, choice.NodeCount, lookupSearchConfig(engine.Four.ID).nodeLimits.perfect, "an exact result must end the search before the node limit")
	}
}
