package coach

import (
	"slices"

	"noughts/engine"
)

// Reason is the most significant fact about a turn. With hidden information, it describes the mover's view.
type Reason struct {
	Kind ReasonKind `json:"kind"`
	// Cells are the cells that the reason refers to, sorted, excluding the turn's own.
	Cells []engine.Cell `json:"cells,omitempty"`
	// Lines are the lines that Kind refers to.
	Lines []Line `json:"lines,omitempty"`
	// TurnCount is the maximum number of the mover's turns, including this one, until a forced result.
	TurnCount int `json:"turns,omitempty"`
	// SmallBoardNumber is the small board that contains Lines, from 1 at the top left to 9.
	SmallBoardNumber int `json:"board,omitempty"`
}

// ReasonKind classifies a Reason. Its values are stored, and are catalog key suffixes.
type ReasonKind string

// The kinds that end the game.
const (
	// ReasonWins completes Lines[0] and wins.
	ReasonWins ReasonKind = "wins"
	// ReasonTrapsOpponent wins by leaving the opponent no move.
	ReasonTrapsOpponent ReasonKind = "traps"
	// ReasonCompletesLine completes Lines[0] in a game where that loses.
	ReasonCompletesLine ReasonKind = "completes_line"
	// ReasonUncoversLine loses by moving a piece that covered the opponent's Lines[0].
	ReasonUncoversLine ReasonKind = "uncovers_line"
	// ReasonDraws ends the game with a full board or a repetition.
	ReasonDraws ReasonKind = "draws"
)

// The kinds that look one or two turns ahead.
const (
	// ReasonMayWin completes Lines[0], unless it collides with a hidden mark.
	ReasonMayWin ReasonKind = "may_win"
	// ReasonAllowsWin lets the next player win with Lines[0].
	ReasonAllowsWin ReasonKind = "allows_win"
	// ReasonBlocksLine blocks Lines[0], with which an opponent could have won on their turn.
	ReasonBlocksLine ReasonKind = "blocks"
	// ReasonForks threatens to win with either of two Lines, on different cells.
	ReasonForks ReasonKind = "forks"
	// ReasonThreatensWin threatens to win with Lines[0].
	ReasonThreatensWin ReasonKind = "threatens"
	// ReasonStopsFork takes a cell from which an opponent could have threatened both Lines.
	ReasonStopsFork ReasonKind = "stops_fork"
	// ReasonAvoidsLine avoids completing Lines[0], which would lose immediately.
	ReasonAvoidsLine ReasonKind = "avoids_line"
	// ReasonWinsBoard wins the small board with Lines[0].
	ReasonWinsBoard ReasonKind = "wins_board"
	// ReasonBlocksBoard takes the last empty cell of the opponent's Lines[0] in the small board.
	ReasonBlocksBoard ReasonKind = "blocks_board"
)

// The kinds that depend on exact scores.
const (
	// ReasonNoSafeMove threatens nothing, but every reply loses immediately or allows a win (zugzwang).
	ReasonNoSafeMove ReasonKind = "no_safe_move"
	// ReasonForcesWin forces a win within TurnCount.
	ReasonForcesWin ReasonKind = "forces_win"
	// ReasonMissesWin draws, where another move wins.
	ReasonMissesWin ReasonKind = "misses_win"
	// ReasonLoses allows a forced loss within TurnCount, although another move is better.
	ReasonLoses ReasonKind = "loses"
	// ReasonDelaysLoss loses within TurnCount, and no move is known to last longer.
	ReasonDelaysLoss ReasonKind = "delays_loss"
	// ReasonOnlyDefense is not known to lose, and every other move is.
	ReasonOnlyDefense ReasonKind = "only_defence"
	// ReasonHoldsDraw draws, and no move is known to win.
	ReasonHoldsDraw ReasonKind = "holds_draw"
)

// The kinds for a quiet turn. A line is open to a player if it contains no other player's marks.
const (
	// ReasonOnlyMove is the only legal move.
	ReasonOnlyMove ReasonKind = "only_move"
	// ReasonExtendsLines adds to the mover's marks in each of Lines, which are open.
	ReasonExtendsLines ReasonKind = "builds"
	// ReasonBlocksOpenLines blocks each of Lines, which held an opponent's marks and were open to that opponent.
	ReasonBlocksOpenLines ReasonKind = "hinders"
	// ReasonOpensLines places the first mark in each of Lines.
	ReasonOpensLines ReasonKind = "opens_lines"
	// ReasonNeutralMove makes no threat, and no other kind applies.
	ReasonNeutralMove ReasonKind = "waits"
)

// IsCriticism reports whether r can count against its turn. The other kinds read as praise.
func (r Reason) IsCriticism() bool {
	return slices.Contains([]ReasonKind{ReasonCompletesLine, ReasonUncoversLine, ReasonDraws, ReasonAllowsWin, ReasonMissesWin, ReasonLoses}, r.Kind)
}

// newLineReason returns a Reason of kind that refers to lines and to their cells.
func (b reasonBuilder) newLineReason(kind ReasonKind, lines ...[]engine.Cell) Reason {
	r := Reason{Kind: kind}
	for _, line := range lines {
		r.Lines, r.Cells = append(r.Lines, newLine(b.before, line)), append(r.Cells, line...)
	}
	slices.Sort(r.Cells)
	r.Cells = slices.DeleteFunc(slices.Compact(r.Cells), func(cell engine.Cell) bool { return slices.Contains(b.targets, cell) })
	if len(lines) > 0 && findSmallBoardNumber(b.before, r.Lines[0].From) == findSmallBoardNumber(b.before, r.Lines[0].To) {
		r.SmallBoardNumber = findSmallBoardNumber(b.before, r.Lines[0].From)
	}
	return r
}

// reasonBuilder holds the data about one turn. Each detect method returns the zero Reason if it does not apply.
type reasonBuilder struct {
	seat    engine.Seat
	targets []engine.Cell
	// With hidden information, after assumes that the turn collides with no hidden mark.
	before, after engine.View
	// score is the zero value if the advice does not cover the turn.
	score, bestScore Score
	// alternatives are the options not played. It is nil if a turn has several moves.
	alternatives []Option
}

// buildReason returns a correct reason for any complete legal turn, good or bad, from the rules and from advice, the
// result of Advise for r. It runs no search.
func (r Request) buildReason(advice Advice, turn []engine.Move, score Score) Reason {
	b := newReasonBuilder(r.View, turn)
	if b.score, b.bestScore = score, advice.Score; r.View.RemainingSteps == 1 {
		b.alternatives = slices.DeleteFunc(slices.Clone(advice.Options), func(o Option) bool { return o.Move == turn[0] })
	}
	detectors := []func() Reason{
		b.detectGameEnd, b.detectBlunder, b.detectFork, b.detectBlock, b.detectForcedResult, b.detectSmallBoardLine, b.detectStoppedFork,
		b.detectForcedMove, b.detectThreat, b.detectAvoidedLine, b.detectHeldDraw, b.detectPositionalReason,
	}
	if r.View.PublicState == nil {
		detectors = []func() Reason{b.detectVisibleLine, b.detectPositionalReason}
	}
	for _, detect := range detectors {
		if reason := detect(); reason.Kind != "" {
			return reason
		}
	}
	return Reason{Kind: ReasonNeutralMove}
}

func newReasonBuilder(view engine.View, turn []engine.Move) reasonBuilder {
	b := reasonBuilder{seat: view.Turn(), before: view, after: view}
	for _, move := range turn {
		b.targets = append(b.targets, move.To)
	}
	if view.PublicState != nil {
		b.after = engine.MustPlay(view.PublicState, turn...).View(b.seat)
		return b
	}
	b.after.Squares = slices.Clone(view.Squares)
	for _, move := range turn {
		b.after.Squares[move.To] = engine.Square{Piece: view.FindPieceForMove(move)}
	}
	return b
}

func (b reasonBuilder) detectGameEnd() Reason {
	switch outcome := b.after.PublicState.Outcome(); {
	case !outcome.Over:
		return Reason{}
	case outcome.Winner == engine.NoSeat:
		return Reason{Kind: ReasonDraws}
	case outcome.Cause == engine.ByBlockade:
		return Reason{Kind: ReasonTrapsOpponent}
	case outcome.Cause == engine.ByLosingLine:
		return b.newLineReason(ReasonCompletesLine, b.after.Lines[0])
	case outcome.Winner != b.seat:
		return b.newLineReason(ReasonUncoversLine, b.after.Lines[0])
	}
	return b.newLineReason(ReasonWins, b.after.Lines[0])
}

func (b reasonBuilder) detectForcedResult() Reason {
	const pliesToNextTurn = 3
	switch s := b.score; {
	case s.Result == ResultWin && s.Plies <= pliesToNextTurn && listThreats(b.after.PublicState, b.seat) == nil:
		return Reason{Kind: ReasonNoSafeMove}
	case s.Result == ResultWin:
		return Reason{Kind: ReasonForcesWin, TurnCount: s.TurnCount(), Cells: b.detectLineExtension().Cells}
	case s.Result == ResultLoss && s == b.bestScore:
		return Reason{Kind: ReasonDelaysLoss, TurnCount: s.TurnCount()}
	case s.Result == ResultLoss:
		return Reason{Kind: ReasonLoses, TurnCount: s.TurnCount()}
	case s.Result == ResultDraw && b.bestScore.Result == ResultWin:
		return Reason{Kind: ReasonMissesWin}
	}
	return Reason{}
}

func (b reasonBuilder) detectForcedMove() Reason {
	switch {
	case len(b.before.Moves) == 1:
		return Reason{Kind: ReasonOnlyMove}
	case b.alternatives != nil && !slices.ContainsFunc(b.alternatives, func(o Option) bool { return o.Score.Result != ResultLoss }):
		return Reason{Kind: ReasonOnlyDefense}
	}
	return Reason{}
}

// detectHeldDraw defers to detectPositionalReason if lines benefit the mover and at most half of alternatives lose.
func (b reasonBuilder) detectHeldDraw() Reason {
	losingCount := 0
	for _, other := range b.alternatives {
		if other.Score.Result == ResultLoss {
			losingCount++
		}
	}
	if b.score.Result == ResultDraw && (!b.benefitsFromLines() || 2*losingCount > len(b.alternatives)) {
		return Reason{Kind: ReasonHoldsDraw}
	}
	return Reason{}
}
