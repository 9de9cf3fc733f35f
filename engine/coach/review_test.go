package coach_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
)

func reviewNotation(t *testing.T, game engine.Game, moves string) coach.Report {
	t.Helper()
	_, played := playNotation(t, game, moves)
	report, err := coach.ReviewGame(t.Context(), game, played)
	require.NoError(t, err)
	return report
}

func listVerdicts(report coach.Report) (verdicts []coach.Verdict) {
	for _, turn := range report.Turns {
		verdicts = append(verdicts, turn.Verdict)
	}
	return verdicts
}

func TestReviewFindsDecisiveTurn(t *testing.T) {
	for moves, expectedTurn := range map[string]int{
		"b2 b1 a1 c3 a3 c1 a2": 2,
		// X misses the win, and O blunders again.
		"b2 b1 b3 a2 a1 c3 a3 c2 c1": 8,
		// X misses the win, and the game is a draw.
		"b2 b1 b3 a1 c1 a3 a2 c2 c3": 3,
		"b2 a1 c1 a3 a2 c2 b1 b3 c3": 0,
		// The game ends by resignation.
		"b2 b1 a1": 2,
		"b2 a1":    0,
		"":         0,
	} {
		assert.Equal(t, expectedTurn, reviewNotation(t, engine.Classic, moves).DecisiveTurn, moves)
	}
}

func TestLosingTurnIsDecisiveOnlyIfMoverLost(t *testing.T) {
	// O's position is lost, but the outcome does not come from the board.
	report := reviewNotation(t, engine.Classic, "b2 b1")
	for winner, expectedTurn := range map[engine.Seat]int{engine.First: 2, engine.Second: 0, engine.NoSeat: 0} {
		assert.Equal(t, expectedTurn, report.WithOutcome(engine.Outcome{Over: true, Winner: winner}).DecisiveTurn, winner)
	}
}

func TestReviewReturnsAccuracyAndChancesPerTurn(t *testing.T) {
	report := reviewNotation(t, engine.Classic, "b2 b1 b3 a1")
	assert.Equal(t, []coach.Verdict{coach.VerdictBest, coach.VerdictLosing, coach.VerdictInaccurate, coach.VerdictBest}, listVerdicts(report))
	assert.Equal(t, []coach.Accuracy{{Percent: 50, TurnCount: 2}, {Percent: 50, TurnCount: 2}}, report.Accuracy)
	chart := [][]int{report.InitialExpectedScores}
	for _, turn := range report.Turns {
		chart = append(chart, turn.ExpectedScores)
	}
	assert.Equal(t, [][]int{{50, 50}, {50, 50}, {100, 0}, {50, 50}, {50, 50}}, chart)
	assert.True(t, report.Turns[2].MissedWin)
}

func TestReviewFindsIgnoredThreatOnLargeBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("runs full-budget searches")
	}
	report := reviewNotation(t, engine.Gomoku, "h8 h9 i8 i9 j8 a1 g8 k8 f8")
	turn := report.Turns[5]
	assert.Equal(t, coach.VerdictLosing, turn.Verdict)
	assert.Contains(t, []string{"g8", "k8"}, formatMoves(engine.Gomoku.InitialState.View(engine.First).Grid, turn.BetterSuggestion.Turn))
	assert.Equal(t, 6, report.DecisiveTurn)
	assert.False(t, report.Exact)
}

func TestPhantomReviewUsesOnlyMoversView(t *testing.T) {
	// X's last turn lets O win in only one of these.
	losing, safe := reviewNotation(t, engine.Phantom, "b2 a1 c1 a2 c3"), reviewNotation(t, engine.Phantom, "b2 a1 c1 b3 c3")
	assert.Equal(t, safe.Turns[4], losing.Turns[4])

	withCollisions := reviewNotation(t, engine.Phantom, "b2 b2 a1 a1 c1 c1")
	require.Len(t, withCollisions.Turns, 3)
	assert.Len(t, withCollisions.Turns[1].Moves, 2)
	assert.Len(t, withCollisions.Turns[2].Moves, 2)
}

func TestReviewNumbersTurnsLikeMatchWhenPlayersLeave(t *testing.T) {
	_, moves := playNotation(t, engine.Trio, "c3 d3 c4")
	for _, c := range []struct {
		extraMoves     []engine.Move
		judgedCount    int
		expectedScores []int
	}{
		{[]engine.Move{{LeavingSeat: engine.First}, {LeavingSeat: engine.Third}}, 3, []int{0, 100, 0}},
		{[]engine.Move{{LeavingSeat: engine.Second}, {To: 0}, {LeavingSeat: engine.Third}}, 4, []int{100, 0, 0}},
	} {
		report, err := coach.ReviewGame(newCanceledContext(t), engine.Trio, slices.Concat(moves, c.extraMoves))
		require.NoError(t, err)
		require.Len(t, report.Turns, 5)
		assert.Equal(t, c.judgedCount, slices.Index(listVerdicts(report), coach.VerdictUnjudged))
		assert.Zero(t, report.Turns[3].ExpectedScores[c.extraMoves[0].LeavingSeat-engine.First])
		assert.Equal(t, c.expectedScores, report.Turns[4].ExpectedScores)
	}
}

func TestReviewRejectsIllegalMove(t *testing.T) {
	_, err := coach.ReviewGame(t.Context(), engine.Classic, []engine.Move{{To: 4}, {To: 4}})
	require.ErrorIs(t, err, engine.ErrCellOccupied)
	assert.ErrorContains(t, err, "move 2")
}

func TestReviewCoversEveryTurnOfEveryGame(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			moves, _ := playWeakGame(t, game, 5, 1000)
			// The context truncates the searches, because a full review of a large game is too slow for a test.
			runReview := func() coach.Report {
				report, err := coach.ReviewGame(&countdownContext{t.Context(), scaleCount(5000)}, game, moves)
				require.NoError(t, err)
				return report
			}
			report := runReview()
			require.Equal(t, report, roundTripJSON(t, runReview()))
			var replayed []engine.Move
			for i, turn := range report.Turns {
				require.Equal(t, []int{i + 1, game.SeatCount}, []int{turn.Number, len(turn.ExpectedScores)})
				require.GreaterOrEqual(t, turn.ScoreBefore.Compare(turn.ScoreAfter), 0)
				require.Equal(t, turn.Verdict == coach.VerdictBest, turn.BetterSuggestion.Turn == nil)
				if turn.Verdict != coach.VerdictBest {
					requireCompleteTurn(t, playMoves(t, game.InitialState, replayed...), turn.BetterSuggestion.Turn)
				}
				replayed = append(replayed, turn.Moves...)
			}
			require.Equal(t, moves, replayed)
		})
	}
}
