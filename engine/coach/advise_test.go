package coach_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

func requireCompleteTurn(t *testing.T, state engine.State, turn []engine.Move) {
	t.Helper()
	steps := state.View(state.Turn()).RemainingSteps
	if next := playMoves(t, state, turn...); !next.Outcome().Over {
		require.Len(t, turn, steps)
	}
}

func requireValidAdvice(t *testing.T, r coach.Request, state engine.State, advice coach.Advice) {
	t.Helper()
	requireCompleteTurn(t, state, advice.Turn)
	require.Len(t, advice.Options, len(r.View.Moves))
	firstMoveScore, _ := advice.LookupScore(advice.Turn[0])
	require.Equal(t, advice.Score, firstMoveScore)
	for i, option := range advice.Options {
		score := option.Score
		if option.Move != r.View.Moves[i] || score.Compare(advice.Score) > 0 || !score.IsExact() && (score.ExpectedPercent < 1 || score.ExpectedPercent > 99) {
			t.Fatalf("invalid option %+v in advice %+v", option, advice)
		}
	}
	requireCorrectReason(t, r, advice, advice.Turn, advice.Reason)
}

func TestAdviceIsLegalCorrectAndDeterministic(t *testing.T) {
	unknownGame := engine.Four
	unknownGame.ID = "unlisted"
	for _, game := range append([]engine.Game{unknownGame}, engine.Games...) {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, 2))
			for seed := range uint64(scaleCount(10)) {
				_, states := playWeakGame(t, game, seed, 70)
				for _, state := range []engine.State{states[rng.IntN(len(states))], states[max(len(states)-3, 0)]} {
					r := newRequest(game, state, cpu.Easy)
					advice := coach.Advise(t.Context(), r)
					requireValidAdvice(t, r, state, advice)
					for range 20 {
						turn := cpu.ChooseTurn(t.Context(), cpu.Request{Game: game.ID, View: r.View, Level: cpu.Levels[rng.IntN(2)], RNG: rng}).Moves
						requireCorrectReason(t, r, advice, turn, coach.ExplainTurn(r, advice, turn))
					}
					if seed < 2 {
						require.Equal(t, advice, roundTripJSON(t, coach.Advise(t.Context(), r)))
					}
				}
			}
		})
	}
}

// roundTripJSON marshals and unmarshals value.
func roundTripJSON[T any](t *testing.T, value T) (loaded T) {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &loaded))
	return loaded
}

func newCanceledContext(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func TestResultsAreCompleteWithCanceledContext(t *testing.T) {
	for _, game := range engine.Games {
		moves, states := playWeakGame(t, game, 3, 40)
		state := states[len(states)-1]
		r := newRequest(game, state, cpu.Perfect)
		advice := coach.Advise(newCanceledContext(t), r)
		requireValidAdvice(t, r, state, advice)
		if winner := playMoves(t, game.InitialState, moves...).Outcome().Winner; winner == state.Turn() && r.View.PublicState != nil {
			assert.Equal(t, coach.Score{ExpectedPercent: 100, Result: coach.ResultWin, Plies: 1}, advice.Score, game.ID)
		}
		assert.True(t, coach.CritiqueProposal(newCanceledContext(t), r, advice, advice.Turn).AgreesWithProposal(), game.ID)
		assert.Len(t, coach.ComputeHeatmap(newCanceledContext(t), r, advice.Turn).Cells, r.View.Grid.CellCount(), game.ID)
		report, err := coach.ReviewGame(newCanceledContext(t), game, moves)
		require.NoError(t, err)
		assert.NotEmpty(t, report.Turns, game.ID)
	}
}

func TestPhantomAdviceDependsOnlyOnInformationSet(t *testing.T) {
	type coachResults struct {
		advice   coach.Advice
		critique coach.Critique
		heatmap  coach.Heatmap
	}
	type informationSet struct {
		seat    engine.Seat
		squares [9]engine.Square
	}
	firstResults, comparisonCount := map[informationSet]coachResults{}, 0
	firstStates := map[informationSet]engine.State{}
	for seed := range uint64(scaleCount(150)) {
		_, states := playWeakGame(t, engine.Phantom, seed, 20)
		for _, state := range states {
			r := newRequest(engine.Phantom, state, cpu.Perfect)
			advice := coach.Advise(t.Context(), r)
			actual := coachResults{advice, coach.CritiqueProposal(t.Context(), r, advice, r.View.Moves[:1]), coach.ComputeHeatmap(t.Context(), r, advice.Turn)}
			require.Empty(t, actual.critique.Reply)
			require.False(t, slices.ContainsFunc(advice.Options, func(o coach.Option) bool { return o.Score.IsExact() }))
			key := informationSet{state.Turn(), [9]engine.Square(r.View.Squares)}
			if firstStates[key] == nil {
				firstResults[key], firstStates[key] = actual, engine.Reveal(state)
			} else if firstStates[key] != engine.Reveal(state) {
				comparisonCount++
				require.Equal(t, firstResults[key], actual)
			}
		}
	}
	require.Greater(t, comparisonCount, 20)
}

func TestAdviceKeepsChosenMoves(t *testing.T) {
	r, turn := parseProposal(t, engine.Pairs, "f6 a1 l1 g6 h6 a12 l12", "c10")
	r.Level, r.ChosenMoves = cpu.Easy, turn
	advice := coach.Advise(t.Context(), r)
	assert.Equal(t, turn, advice.Turn[:1])
	assert.Len(t, advice.Turn, 2)
	assert.Len(t, advice.Options, len(r.View.Moves)-1)
}

func TestAdviceIsEmptyWithoutLegalMoves(t *testing.T) {
	finalState, _ := playNotation(t, engine.Classic, engine.Classic.ExampleMoves)
	assert.Zero(t, coach.Advise(t.Context(), newRequest(engine.Classic, finalState, cpu.Hard)))
	assert.Zero(t, coach.Advise(t.Context(), coach.Request{Game: engine.Phantom.ID, View: engine.Phantom.InitialState.View(engine.Second)}))
}
