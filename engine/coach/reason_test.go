package coach_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
	"noughts/engine/coach"
)

func TestExplainTurnReturnsEveryReasonKind(t *testing.T) {
	var coveredKinds []coach.ReasonKind
	for _, c := range []struct {
		game        engine.Game
		moves, turn string
		kind        coach.ReasonKind
		cells       string
	}{
		{engine.Classic, "a1 a2 b1 b2", "c1", coach.ReasonWins, "a1 b1"},
		{engine.Misere, "a1 a2 b1 b2", "c1", coach.ReasonCompletesLine, "a1 b1"},
		{engine.Stacks, "Mc3 Sa1 La1 Sb1 Sa3 Mc1", "a1-b2", coach.ReasonUncoversLine, "a1 b1 c1"},
		{engine.Classic, "b2 a1 c1 a3 a2 c2 b1 b3", "c3", coach.ReasonDraws, ""},
		{engine.Classic, "a1 b2 b1", "c3", coach.ReasonAllowsWin, "a1 b1 c1"},
		{engine.Classic, "a1 b2 b1", "c1", coach.ReasonBlocksLine, "a1 b1"},
		{engine.Classic, "a1 b2 c3 c1", "a3", coach.ReasonForks, "a1 a2 b3 c3"},
		{engine.Classic, "a1 b2 c3", "b1", coach.ReasonThreatensWin, "b2 b3"},
		{engine.Gomoku, "h8 a1 i8 a15 j8", "k8", coach.ReasonStopsFork, "g8 h8 i8 j8 l8"},
		{engine.Ultimate, "e5 e4 e2 e6 e8 d5 b5 f4 h2 f6 h8", "d6", coach.ReasonWinsBoard, "e6 f6"},
		{engine.Wild, "Oc1 Xa2", "Xb3", coach.ReasonNoSafeMove, ""},
		{engine.Wild, "", "Xb2", coach.ReasonForcesWin, ""},
		{engine.Wild, "", "Xa1", coach.ReasonMissesWin, ""},
		{engine.Classic, "b2", "b1", coach.ReasonLoses, ""},
		{engine.Misere, "c1 a2 b2 a1", "b3", coach.ReasonDelaysLoss, ""},
		{engine.Classic, "a1", "b2", coach.ReasonOnlyDefense, ""},
		{engine.Misere, "b2", "a1", coach.ReasonHoldsDraw, ""},
		{engine.Gomoku, "h8 a1", "i8", coach.ReasonExtendsLines, "h8"},
		{engine.Gomoku, "h8 a1 i8", "j8", coach.ReasonBlocksOpenLines, "h8 i8"},
		{engine.Classic, "", "b2", coach.ReasonOpensLines, ""},
		{engine.Siege, "d2 c1 c2 b1 d1", "d3", coach.ReasonTrapsOpponent, ""},
		{engine.Siege, "d3 a4 b4", "d4", coach.ReasonNeutralMove, ""},
		{engine.Morris, "a2 c2 c3 b3 a3 b2", "a2-a1", coach.ReasonOnlyMove, ""},
		{engine.Misere, "b1 a2 a1 b2", "a3", coach.ReasonAvoidsLine, "a1 b1 c1"},
		{engine.Phantom, "c3 b1 c1 b2", "c2", coach.ReasonMayWin, "c1 c3"},
		{engine.Ultimate, "a7 a3 b7 f2 g6", "c7", coach.ReasonBlocksBoard, "a7 b7"},
	} {
		r, turn := parseProposal(t, c.game, c.moves, c.turn)
		advice := coach.Advise(t.Context(), r)
		reason := coach.ExplainTurn(r, advice, turn)
		assert.Equal(t, c.kind, reason.Kind, "%s: %s, %s", c.game.ID, c.moves, c.turn)
		assert.Equal(t, c.cells, formatCells(r.View.Grid, reason.Cells), "%s: %s, %s", c.game.ID, c.moves, c.turn)
		requireCorrectReason(t, r, advice, turn, reason)
		coveredKinds = append(coveredKinds, reason.Kind)
	}
	assert.Subset(t, coveredKinds, coach.ReasonKinds)
}
