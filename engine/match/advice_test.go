package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// X has c6 to f6, and wins with g6 and h6.
const pairsFourInRow = "c6 ! a1 l1 ! d6 e6 ! a9 l9 ! f6 l8 ! c1 j9 ! "

func newDebatingMatch(t *testing.T, game engine.Game, adviser cpu.Level, presses string) match.Match {
	t.Helper()
	m := newStartedMatch(t, game)
	for i := range m.Players {
		m.Players[i].Assistance = match.Assistance{Augmentation: match.AugmentationDebating, Augmentor: match.NewAugmentor(adviser)}
	}
	return mustPress(t, m, presses)
}

func mustPress(t *testing.T, m match.Match, presses string) match.Match {
	t.Helper()
	m, err := applyPresses(m, presses)
	require.NoError(t, err)
	return m
}

func computeAllAdvice(t *testing.T, m match.Match) match.Match {
	t.Helper()
	for request, isPending := m.FindPendingAdviceRequest(); isPending; request, isPending = m.FindPendingAdviceRequest() {
		require.False(t, request.NeedsLLM())
		m = m.WithAdvice(request.ComputeAdvice(t.Context(), 1))
	}
	return m
}

func parsePairsCell(name string) engine.Cell {
	return engine.Pairs.InitialState.View(engine.First).Grid.CellAt(int(name[0]-'a'), int(name[1]-'1'))
}

func TestCellScoreEqualsScoreOfMoveProposedByPress(t *testing.T) {
	for _, c := range []struct {
		game    engine.Game
		presses string
	}{
		{engine.Wild, "O a1 !"},
		{engine.Wild, "O a1 ! O"},
		{engine.Stacks, "S a1 ! M b2 !"},
		{engine.Stacks, "S a1 ! M b2 ! L"},
		{engine.Stacks, "S a1 ! M b2 ! a1"},
	} {
		m := computeAllAdvice(t, newDebatingMatch(t, c.game, cpu.Easy, c.presses))
		expected := map[engine.Cell]coach.Score{}
		for cell := range engine.Cell(9) {
			after, _ := m.PickCell(m.Player(m.Mover()).Person, m.TurnCount(), cell)
			if moves, complete := after.BuildProposalView(m.Mover()).ListProposedMoves(); complete {
				expected[cell], _ = m.AdviceState.Advice.LookupScore(moves[0])
			}
		}
		assert.Equal(t, expected, m.BuildProposalView(m.Mover()).ComputeCellScores(*m.AdviceState.Advice), c.presses)
	}
}

func TestTwoMoveTurnIsScoredGivenOtherMoveAndDebatedAsWhole(t *testing.T) {
	m := computeAllAdvice(t, newDebatingMatch(t, engine.Pairs, cpu.Easy, pairsFourInRow+"a8"))
	computeScores := func() map[engine.Cell]coach.Score {
		return m.BuildProposalView(engine.First).ComputeCellScores(*m.AdviceState.Advice)
	}
	initialScore := computeScores()[parsePairsCell("g6")]
	require.NotEqual(t, coach.ResultWin, initialScore.Result)

	m = computeAllAdvice(t, mustPress(t, m, "g6"))
	assert.Equal(t, initialScore, computeScores()[parsePairsCell("g6")])
	assert.Equal(t, initialScore, m.AdviceState.Critique.Score)
	assert.Equal(t, coach.Score{ExpectedPercent: 100, Result: coach.ResultWin, Plies: 1}, m.AdviceState.Critique.BetterSuggestion.Score)

	m = computeAllAdvice(t, mustPress(t, m, "#1"))
	assert.Equal(t, coach.ResultWin, computeScores()[parsePairsCell("h6")].Result, "h6 replaces a8 in the active step")
}

func TestLLMTurnIsScoredAsWholeAndRetainedAcrossPresses(t *testing.T) {
	if testing.Short() {
		t.Skip("runs several searches at cpu.Perfect")
	}
	g6, a8 := engine.Move{To: parsePairsCell("g6")}, engine.Move{To: parsePairsCell("a8")}
	m := computeAllAdvice(t, newDebatingMatch(t, engine.Pairs, match.LevelLLM, pairsFourInRow).WithLLMResponse(match.LLMResponse{Turn: []engine.Move{g6, a8}}))
	recommendedScore := m.AdviceState.Recommendation.Score
	assert.NotEqual(t, coach.ResultWin, recommendedScore.Result)
	assert.Equal(t, recommendedScore, computeAllAdvice(t, mustPress(t, m, "g6 a8")).AdviceState.Critique.Score)
	assert.Equal(t, []engine.Move{a8, g6}, computeAllAdvice(t, mustPress(t, m, "a8")).AdviceState.Recommendation.Turn)
	assert.Nil(t, computeAllAdvice(t, mustPress(t, m, "h6")).AdviceState.LLMTurn())
}

func TestInvitedGuestMustConsentToHostAssistanceOrLeave(t *testing.T) {
	assistance := match.Assistance{Augmentation: match.AugmentationReviewing, Augmentor: match.NewAugmentor(cpu.Hard)}
	host, assistedGuest := ann, eve
	host.Assistance, assistedGuest.Assistance = assistance, assistance
	must := func(m match.Match, err error) match.Match {
		t.Helper()
		require.NoError(t, err)
		return m
	}
	m := must(match.NewChallenge(match.Setup{Game: engine.Trio.ID, TimeControl: testTimeControl, ByInvitation: true}, host, match.Person{}, startTime, newSeededRNG()))
	m = must(m.Join(bob, startTime, newSeededRNG()))
	_, err := m.SetAssistanceConsent(bob, false, startTime, newSeededRNG())
	require.ErrorIs(t, err, match.ErrNotOffered)
	assert.Equal(t, engine.NoSeat, must(m.Withdraw(bob, startTime)).SeatAwaitingConsent())

	m = must(must(m.Join(assistedGuest, startTime, newSeededRNG())).SetAssistanceConsent(bob, false, startTime, newSeededRNG()))
	for _, guest := range []match.Person{bob, eve} {
		assert.Equal(t, match.PhaseChallenge, m.Phase, "forbidding a guest's assistance must not imply consent to the host's")
		m = must(m.SetAssistanceConsent(guest, true, startTime, newSeededRNG()))
	}
	assert.Equal(t, match.PhasePlaying, m.Phase)
	assert.Equal(t, []match.Assistance{assistance, {}, {}}, []match.Assistance{m.Players[0].Assistance, m.Players[1].Assistance, m.Players[2].Assistance})
}
