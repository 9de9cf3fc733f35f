package coach

import (
	"slices"

	"noughts/engine"
)

// The detectors in this file play moves through the engine. They need an unfinished game without hidden information.

// detectBlunder reports a win that the turn allows, or the turn's block if no turn scores better.
func (b reasonBuilder) detectBlunder() Reason {
	wins := subtractThreats(listImmediateWins(b.after.PublicState), nil)
	if len(wins) == 0 {
		return Reason{}
	}
	if block := b.detectBlock(); block.Kind != "" && b.score.IsExact() && b.score == b.bestScore {
		return block
	}
	return b.newLineReason(ReasonAllowsWin, wins[0].line)
}

func (b reasonBuilder) listNewThreats() []threat {
	return subtractThreats(listThreats(b.after.PublicState, b.seat), listImmediateWins(b.before.PublicState))
}

// detectFork does not apply to a turn that is known to lose, nor if the opponent chooses the mover's next board.
func (b reasonBuilder) detectFork() Reason {
	if fork := findFork(b.listNewThreats()); fork != nil && b.score.Result != ResultLoss && b.before.Regions == nil {
		return b.newLineReason(ReasonForks, fork[0].line, fork[1].line)
	}
	return Reason{}
}

func (b reasonBuilder) detectThreat() Reason {
	if threats := b.listNewThreats(); len(threats) > 0 {
		return b.newLineReason(ReasonThreatensWin, threats[0].line)
	}
	return Reason{}
}

func (b reasonBuilder) detectBlock() Reason {
	for _, opponent := range b.before.TurnOrder[1:] {
		remaining := listThreats(b.after.PublicState, opponent)
		for _, removed := range subtractThreats(listThreats(b.before.PublicState, opponent), remaining) {
			// A threat persists if only the length of its line has changed.
			persists := slices.ContainsFunc(remaining, func(t threat) bool { return hasCommonCell(t.winningCells, removed.winningCells) })
			if !persists && hasCommonCell(removed.line, b.targets) {
				return b.newLineReason(ReasonBlocksLine, removed.line)
			}
		}
	}
	return Reason{}
}

func (b reasonBuilder) detectStoppedFork() Reason {
	for _, opponent := range b.before.TurnOrder[1:] {
		if fork := b.findForkAtTargets(b.before.PublicState, opponent); fork != nil && b.findForkAtTargets(b.after.PublicState, opponent) == nil {
			return b.newLineReason(ReasonStopsFork, fork[0].line, fork[1].line)
		}
	}
	return Reason{}
}

// findForkAtTargets returns a fork that opponent could make on one of b.targets without letting the mover win first.
func (b reasonBuilder) findForkAtTargets(state engine.State, opponent engine.Seat) []threat {
	state = engine.WithSeatToMove(state, opponent)
	for _, move := range state.Moves() {
		if !slices.Contains(b.targets, move.To) {
			continue
		}
		if next := engine.MustPlay(state, move); !next.Outcome().Over {
			if fork := findFork(subtractThreats(listThreats(next, opponent), listImmediateWins(state))); fork != nil && listThreats(next, b.seat) == nil {
				return fork
			}
		}
	}
	return nil
}

func (b reasonBuilder) detectAvoidedLine() Reason {
	for _, other := range b.alternatives {
		if other.Score.Result == ResultLoss && other.Score.Plies == 1 && b.before.LineLoses {
			return b.newLineReason(ReasonAvoidsLine, engine.MustPlay(b.before.PublicState, other.Move).View(b.seat).Lines[0])
		}
	}
	return Reason{}
}

// threat is a way for a seat to win in one turn.
type threat struct {
	// winningCells are the target cells of the winning moves.
	winningCells []engine.Cell
	// line is nil for a win by blockade.
	line []engine.Cell
}

// listThreats returns the ways in which seat could win if it were to move.
func listThreats(state engine.State, seat engine.Seat) []threat {
	return listImmediateWins(engine.WithSeatToMove(state, seat))
}

func listImmediateWins(state engine.State) []threat {
	view := state.View(state.Turn())
	return searchWinningTurns(state, nil, listWinCandidates(view))
}

func searchWinningTurns(state engine.State, playedCells []engine.Cell, moves []engine.Move) (wins []threat) {
	seat := state.Turn()
	var firstMoves []engine.Move
	for _, move := range moves {
		switch next := engine.MustPlay(state, move); {
		case next.Outcome().Winner == seat:
			lines := next.View(seat).Lines
			if lines == nil {
				lines = [][]engine.Cell{nil}
			}
			for _, line := range lines {
				wins = append(wins, threat{append(slices.Clip(playedCells), move.To), line})
			}
		case !next.Outcome().Over && next.Turn() == seat:
			firstMoves = append(firstMoves, move)
		}
	}
	// Move order within a turn does not matter, so try each combination once.
	for i, move := range firstMoves {
		wins = append(wins, searchWinningTurns(engine.MustPlay(state, move), append(slices.Clip(playedCells), move.To), firstMoves[i+1:])...)
	}
	return wins
}

// listWinCandidates prunes, in a turn of several moves, the moves on no line that the turn could complete.
func listWinCandidates(view engine.View) []engine.Move {
	if view.RemainingSteps == 1 {
		return view.Moves
	}
	var candidateCells []engine.Cell
	for _, line := range listLines(view) {
		if count, isOpen := countMarksInLine(view, line, view.Turn().Mark()); isOpen && count+view.RemainingSteps >= view.LineLength {
			candidateCells = append(candidateCells, line...)
		}
	}
	return slices.DeleteFunc(view.Moves, func(move engine.Move) bool { return !slices.Contains(candidateCells, move.To) })
}

// findFork returns two threats with different lines and disjoint winningCells, or nil.
func findFork(threats []threat) (fork []threat) {
	for i, a := range threats {
		for _, b := range threats[:i] {
			if !slices.Equal(a.line, b.line) && !hasCommonCell(a.winningCells, b.winningCells) {
				return []threat{b, a}
			}
		}
	}
	return nil
}

func hasCommonCell(a, b []engine.Cell) bool {
	return slices.ContainsFunc(a, func(cell engine.Cell) bool { return slices.Contains(b, cell) })
}

// subtractThreats returns the threats that have a line, and whose line is not in excluded.
func subtractThreats(threats, excluded []threat) []threat {
	return slices.DeleteFunc(slices.Clone(threats), func(t threat) bool {
		return t.line == nil || slices.ContainsFunc(excluded, func(other threat) bool { return slices.Equal(t.line, other.line) })
	})
}
