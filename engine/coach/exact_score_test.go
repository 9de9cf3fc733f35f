package coach_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// canForceWin reports, by exhaustive search, whether seat can force a win within plies.
func canForceWin(t *testing.T, state engine.State, seat engine.Seat, plies int) bool {
	if state.Outcome().Over || plies == 0 {
		return state.Outcome().Winner == seat
	}
	isAttacker := state.Turn() == seat
	return isAttacker == slices.ContainsFunc(state.Moves(), func(move engine.Move) bool {
		return canForceWin(t, playMoves(t, state, move), seat, plies-1) == isAttacker
	})
}

func TestShortExactScoresMatchExhaustiveSearch(t *testing.T) {
	for _, game := range []engine.Game{engine.Vanishing, engine.Morris, engine.Siege, engine.Stacks, engine.Four, engine.Ultimate} {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			proofCount := 0
			for seed := range uint64(4) {
				_, states := playWeakGame(t, game, seed, 81)
				for _, state := range states[max(len(states)-scaleCount(10)-2, 0):] {
					for _, o := range coach.Advise(t.Context(), newRequest(game, state, cpu.Easy)).Options {
						next, mover, opponent := playMoves(t, state, o.Move), state.Turn(), engine.First+engine.Second-state.Turn()
						if winner := map[coach.Result]engine.Seat{coach.ResultWin: mover, coach.ResultLoss: opponent}[o.Score.Result]; winner != engine.NoSeat && o.Score.Plies <= 5 {
							proofCount++
							require.True(t, canForceWin(t, next, winner, o.Score.Plies-1), "seed %d: %+v", seed, o)
						} else if o.Score.Result == coach.ResultDraw {
							require.False(t, canForceWin(t, next, mover, 4) || canForceWin(t, next, opponent, 4), "seed %d: %+v", seed, o)
						}
					}
				}
			}
			require.Positive(t, proofCount)
		})
	}
}

func TestProvenWinOnLargeBoardBeatsCPUWithinPlies(t *testing.T) {
	for _, game := range []engine.Game{engine.Gomoku, engine.Pairs} {
		rng, multiTurnWinCount := rand.New(rand.NewPCG(1, 1)), 0
		for seed := range uint64(scaleCount(10)) {
			_, states := playWeakGame(t, game, seed, 40)
			winIndex := slices.IndexFunc(states, func(state engine.State) bool {
				return coach.Advise(t.Context(), newRequest(game, state, cpu.Easy)).Score.Result == coach.ResultWin
			})
			if winIndex < 0 {
				continue
			}
			state := states[winIndex]
			seat, plies := state.Turn(), coach.Advise(t.Context(), newRequest(game, state, cpu.Easy)).Score.Plies
			for multiTurnWinCount += plies / 3; plies > 0 && !state.Outcome().Over; plies-- {
				if r := newRequest(game, state, cpu.Hard); state.Turn() == seat {
					state = playMoves(t, state, coach.Advise(t.Context(), r).Turn...)
				} else {
					state = playMoves(t, state, cpu.ChooseTurn(t.Context(), cpu.Request{Game: game.ID, View: r.View, Level: cpu.Hard, RNG: rng}).Moves...)
				}
			}
			require.Equal(t, seat, state.Outcome().Winner, "%s, seed %d", game.ID, seed)
		}
		require.Positive(t, multiTurnWinCount, game.ID)
	}
}

func TestTwoOpenThreesScoreAsProvenWin(t *testing.T) {
	r, turn := parseProposal(t, engine.Gomoku, "f8 a1 g8 o1 h6 a15 h7 o15", "h8")
	advice := coach.Advise(t.Context(), r)
	assert.Equal(t, turn, advice.Turn)
	assert.Equal(t, coach.Score{ExpectedPercent: 100, Result: coach.ResultWin, Plies: 5}, advice.Score)
}

func TestThreefoldRepetitionScoresAsDraw(t *testing.T) {
	const cycle = " a1-b2 c3-b3 b2-a1 b3-c3"
	r, turn := parseProposal(t, engine.Stacks, "La1 Lc3"+cycle+" a1-b2 c3-b3 b2-a1", "b3-c3")
	score, _ := coach.Advise(t.Context(), r).LookupScore(turn[0])
	assert.Equal(t, coach.Score{ExpectedPercent: 50, Result: coach.ResultDraw}, score)
}

func TestScoreCompareOrdersByChanceThenPlies(t *testing.T) {
	ascending := []coach.Score{
		{Result: coach.ResultLoss, Plies: 2}, {Result: coach.ResultLoss, Plies: 6}, {ExpectedPercent: 1}, {ExpectedPercent: 50, Result: coach.ResultDraw}, {ExpectedPercent: 99},
		{ExpectedPercent: 100, Result: coach.ResultWin, Plies: 5}, {ExpectedPercent: 100, Result: coach.ResultWin, Plies: 1},
	}
	for i, score := range ascending[1:] {
		assert.Positive(t, score.Compare(ascending[i]))
		assert.Negative(t, ascending[i].Compare(score))
	}
}
