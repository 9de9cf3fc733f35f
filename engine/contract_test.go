package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func forEachGame(t *testing.T, test func(*testing.T, engine.Game)) {
	t.Helper()
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			test(t, game)
		})
	}
}

func mustPlayMoves(t *testing.T, game engine.Game, moves string) engine.State {
	t.Helper()
	state, _, err := game.PlayMoves(moves)
	require.NoError(t, err)
	return state
}

// newRandomMove returns a move that is often legal, and otherwise has one or two invalid fields.
func newRandomMove(grid engine.Grid, rng *rand.Rand) engine.Move {
	move := engine.Move{To: engine.Cell(rng.IntN(grid.CellCount() + 1))}
	if rng.IntN(3) == 0 {
		move.HasFrom, move.From = rng.IntN(9) > 0, engine.Cell(rng.IntN(grid.CellCount()+1))
	}
	if rng.IntN(3) == 0 {
		move.Piece = engine.Piece{Mark: engine.Mark(rng.IntN(4)), Size: engine.Size(rng.IntN(5))}
	}
	return move
}

func TestRandomPlaySatisfiesStateContract(t *testing.T) {
	forEachGame(t, func(t *testing.T, game engine.Game) {
		rng, grid := rand.New(rand.NewPCG(1, 2)), game.InitialState.View(engine.NoSeat).Grid
		for range 600 / grid.CellCount() {
			state, notation := game.InitialState, ""
			for !state.Outcome().Over {
				moves, before := state.Moves(), state.View(state.Turn())
				require.Equal(t, moves, before.Moves)
				require.Equal(t, state.Turn(), before.Turn())
				for range 30 {
					move := newRandomMove(grid, rng)
					_, err := state.Play(move)
					require.Equal(t, slices.Contains(moves, move), err == nil, "%+v after %s: %v", move, notation, err)
				}
				move := moves[rng.IntN(len(moves))]
				played := engine.MustPlay(state, move)
				require.Equal(t, before, state.View(state.Turn()), "Play changed its receiver")
				state, notation = played, notation+" "+grid.FormatMove(move)
			}
			view, outcome := state.View(engine.NoSeat), state.Outcome()
			require.Empty(t, slices.Concat(state.Moves(), view.Moves))
			require.Equal(t, outcome.Cause == engine.ByLine || outcome.Cause == engine.ByLosingLine, len(view.Lines) > 0)
			_, err := state.Play(engine.Move{})
			require.ErrorIs(t, err, engine.ErrGameOver)
			require.Equal(t, state, mustPlayMoves(t, game, notation), "replaying the moves produced a different state")
		}
	})
}

// lineBuilder biases random play so that one seat fills line.
type lineBuilder struct {
	game engine.Game
	line []engine.Cell
	rng  *rand.Rand
}

// toLineCell returns the cell that represents cell in View.Lines: the center of its region, if it is in one.
func toLineCell(view engine.View, cell engine.Cell) engine.Cell {
	for _, region := range view.Regions {
		if region.Contains(view.Grid.ToCoordinates(cell)) {
			return view.Grid.CellAt(region.Left+region.Columns/2, region.Top+region.Rows/2)
		}
	}
	return cell
}

func (b lineBuilder) playGame(seat engine.Seat) engine.State {
	state := b.game.InitialState
	for !state.Outcome().Over {
		view := state.View(state.Turn())
		moves := slices.Clone(view.Moves)
		b.rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		servesGoal := func(move engine.Move) bool {
			return slices.Contains(b.line, toLineCell(view, move.To)) == (state.Turn() == seat)
		}
		isNeutral := func(move engine.Move) bool {
			return !slices.Contains(b.line, toLineCell(view, move.To)) && !engine.MustPlay(state, move).Outcome().Over
		}
		i := slices.IndexFunc(moves, func(move engine.Move) bool { return servesGoal(move) && (state.Turn() == seat || isNeutral(move)) })
		if i < 0 {
			i = max(slices.IndexFunc(moves, isNeutral), 0)
		}
		state = engine.MustPlay(state, moves[i])
	}
	return state
}

func TestEveryLineEndsGame(t *testing.T) {
	if testing.Short() {
		t.Skip("plays at least one game per line")
	}
	forEachGame(t, func(t *testing.T, game engine.Game) {
		start := game.InitialState.View(engine.NoSeat)
		lines := start.Grid.ListLines(start.LineLength)
		if start.Regions != nil {
			lines = engine.Grid{Columns: 3, Rows: 3}.ListLines(3)
			for _, line := range lines {
				for i, board := range line {
					line[i] = start.Grid.CellAt(start.Regions[board].Left+1, start.Regions[board].Top+1)
				}
			}
		}
		for _, line := range lines {
			if slices.ContainsFunc(line, func(cell engine.Cell) bool { return start.Squares[cell].Terrain == engine.TerrainLocked }) {
				continue
			}
			builder, isCompleted := lineBuilder{game, line, rand.New(rand.NewPCG(3, 4))}, false
			for attempt := 0; attempt < 2000 && !isCompleted; attempt++ {
				seat := engine.First + engine.Seat(attempt%game.SeatCount)
				state := builder.playGame(seat)
				view, outcome := state.View(engine.NoSeat), state.Outcome()
				isCompleted = !slices.ContainsFunc(line, func(cell engine.Cell) bool { return !view.IsInLine(cell) }) &&
					(outcome.Winner == seat) != (outcome.Cause == engine.ByLosingLine)
			}
			require.True(t, isCompleted, "no game ended by completing line %v", line)
		}
	})
}

func TestLineDoesNotWrapAroundEdge(t *testing.T) {
	assert.False(t, mustPlayMoves(t, engine.Gomoku, "m1 a9 n1 b9 o1 c9 a2 d9 b2").Outcome().Over)
	assert.False(t, mustPlayMoves(t, engine.Four, "f6 f5 g6 g5 a6 a5 b6").Outcome().Over)
	assert.False(t, mustPlayMoves(t, engine.Trio, "e1 a6 c4 f1 b6 c5 a2 e6 e4 b2").Outcome().Over)
}

func TestEveryGameHasLegalExample(t *testing.T) {
	forEachGame(t, func(t *testing.T, game engine.Game) {
		assert.GreaterOrEqual(t, len(strings.Fields(game.ExampleMoves)), 5)
		mustPlayMoves(t, game, game.ExampleMoves)
	})
}
