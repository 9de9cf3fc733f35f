package coach

import "noughts/engine"

// ReasonKinds lists every kind.
var ReasonKinds = []ReasonKind{
	ReasonWins, ReasonTrapsOpponent, ReasonCompletesLine, ReasonUncoversLine, ReasonDraws,
	ReasonMayWin, ReasonAllowsWin, ReasonBlocksLine, ReasonForks, ReasonThreatensWin, ReasonStopsFork, ReasonAvoidsLine, ReasonWinsBoard, ReasonBlocksBoard,
	ReasonNoSafeMove, ReasonForcesWin, ReasonMissesWin, ReasonLoses, ReasonDelaysLoss, ReasonOnlyDefense, ReasonHoldsDraw,
	ReasonOnlyMove, ReasonExtendsLines, ReasonBlocksOpenLines, ReasonOpensLines, ReasonNeutralMove,
}

// ExplainTurn is buildReason with the score that advice has for turn, if any.
func ExplainTurn(r Request, advice Advice, turn []engine.Move) Reason {
	score, _ := r.lookupTurnScore(advice, turn)
	return r.buildReason(advice, turn, score)
}
