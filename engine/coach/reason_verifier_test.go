package coach_test

import (
	"slices"
	"testing"

	"noughts/engine"
	"noughts/engine/coach"
)

// reasonVerifier checks a Reason independently, by counting marks and playing moves.
type reasonVerifier struct {
	t *testing.T
	coach.Reason
	advice        coach.Advice
	turn          []engine.Move
	before, after engine.View
	seat          engine.Seat
	// mark is the mark that the turn placed.
	mark  engine.Mark
	lines [][]engine.Cell
}

func requireCorrectReason(t *testing.T, r coach.Request, advice coach.Advice, turn []engine.Move, reason coach.Reason) {
	t.Helper()
	verifier := reasonVerifier{t: t, Reason: reason, advice: advice, turn: turn, before: r.View, after: r.View, seat: r.View.Turn(), mark: r.View.FindPieceForMove(turn[0]).Mark}
	if r.View.PublicState != nil {
		verifier.after = playMoves(t, r.View.PublicState, turn...).View(verifier.seat)
	} else {
		verifier.after.Squares = slices.Clone(r.View.Squares)
		verifier.after.Squares[turn[0].To].Mark = verifier.mark
	}
	if !verifier.parseAndCheckLines() || !verifier.isCorrect() {
		t.Fatalf("%s: incorrect reason %+v for turn %s on board %v", r.Game, reason, formatMoves(r.View.Grid, turn), r.View.Squares)
	}
}

// parseAndCheckLines fills v.lines from each Line's endpoints, and checks that Cells lie on those lines.
func (v *reasonVerifier) parseAndCheckLines() bool {
	grid := v.before.Grid
	for _, line := range v.Lines {
		step := map[coach.Direction]int{coach.DirectionRow: 1, coach.DirectionColumn: grid.Columns, coach.DirectionDiagonal: grid.Columns + 1, coach.DirectionAntiDiagonal: grid.Columns - 1}[line.Direction]
		column, row := grid.ToCoordinates(line.From)
		ordinal := map[coach.Direction]int{coach.DirectionRow: row + 1, coach.DirectionColumn: column + 1}[line.Direction]
		switch {
		case v.SmallBoardNumber > 0 && v.SmallBoardNumber != row/3*3+column/3+1:
			return false
		case v.SmallBoardNumber > 0 && ordinal > 0:
			ordinal = (ordinal-1)%3 + 1
		case v.SmallBoardNumber == 0 && v.before.Regions != nil:
			step, ordinal = 3*step, (ordinal+2)/3
		case grid.CellCount() > 9:
			ordinal = 0
		}
		var cells []engine.Cell
		for cell := int(line.From); cell <= int(line.To); cell += step {
			cells = append(cells, engine.Cell(cell))
		}
		if v.lines = append(v.lines, cells); len(cells) < v.before.LineLength || cells[len(cells)-1] != line.To || line.Ordinal != ordinal {
			return false
		}
	}
	return v.Kind == coach.ReasonForcesWin && v.countMarks(v.after, v.Cells, v.mark) == len(v.Cells) ||
		matchesAll(v.Cells, func(cell engine.Cell) bool { return slices.Contains(slices.Concat(v.lines...), cell) })
}

func (v *reasonVerifier) isCorrect() bool {
	var outcome engine.Outcome
	if v.after.PublicState != nil {
		outcome = v.after.PublicState.Outcome()
	}
	score, best, lineLength := v.advice.Score, v.advice.Score, v.before.LineLength
	if !matchesAll(v.turn, func(move engine.Move) bool { return slices.Contains(v.advice.Turn, move) }) {
		score, _ = v.advice.LookupScore(v.turn[len(v.turn)-1])
	}
	matchesAnyOpponent := func(predicate func(engine.Seat) bool) bool {
		return slices.ContainsFunc(v.before.TurnOrder[1:], predicate)
	}
	matchesAllLines := func(expectedCount int, predicate func([]engine.Cell) bool) bool {
		return len(v.lines) > 0 && (expectedCount == 0 || len(v.lines) == expectedCount) && matchesAll(v.lines, predicate)
	}
	isWinningLine := func(line []engine.Cell) bool { return hasLine(v.after, line) }
	isThreatened := func(line []engine.Cell) bool { return v.threatensLine(v.after.PublicState, v.seat, line) }
	isCompleted := func(line []engine.Cell) bool {
		return v.isPlayedInLine(line) && v.countMarks(v.after, line, v.mark) == lineLength
	}
	isBlocked := func(line []engine.Cell) bool {
		return v.isPlayedInLine(line) && v.countMarks(v.before, line, v.before.TurnOrder[1].Mark()) == lineLength-1
	}
	isOpen := func(line []engine.Cell) bool {
		return v.isPlayedInLine(line) && v.countMarks(v.after, line, v.mark)+v.countMarks(v.after, line, engine.EmptyMark) == lineLength
	}
	switch v.Kind {
	case coach.ReasonWins:
		return outcome.Winner == v.seat && matchesAllLines(1, isWinningLine)
	case coach.ReasonTrapsOpponent:
		return outcome.Winner == v.seat && v.after.Lines == nil
	case coach.ReasonCompletesLine:
		return outcome.Winner == v.before.TurnOrder[1] && matchesAllLines(1, isCompleted)
	case coach.ReasonUncoversLine:
		return outcome.Winner == v.before.TurnOrder[1] && matchesAllLines(1, isWinningLine) && slices.Contains(v.lines[0], v.turn[0].From)
	case coach.ReasonDraws:
		return outcome.Over && outcome.Winner == engine.NoSeat
	case coach.ReasonMayWin:
		return v.before.PublicState == nil && matchesAllLines(1, isCompleted)
	case coach.ReasonWinsBoard:
		return matchesAllLines(1, isCompleted) && v.after.Regions[v.SmallBoardNumber-1].Winner == v.mark
	case coach.ReasonBlocksBoard:
		return v.SmallBoardNumber > 0 && matchesAllLines(1, isBlocked)
	case coach.ReasonAllowsWin:
		return matchesAllLines(1, func(line []engine.Cell) bool { return v.canCompleteLine(v.after.PublicState, line) })
	case coach.ReasonBlocksLine:
		return v.before.PublicState == nil && matchesAllLines(1, isBlocked) || matchesAllLines(1, v.isPlayedInLine) && matchesAnyOpponent(func(seat engine.Seat) bool {
			return v.threatensLine(v.before.PublicState, seat, v.lines[0]) && !v.threatensLine(v.after.PublicState, seat, v.lines[0])
		})
	case coach.ReasonThreatensWin:
		return matchesAllLines(1, isThreatened)
	case coach.ReasonForks:
		return matchesAllLines(2, isThreatened) && v.Lines[0] != v.Lines[1]
	case coach.ReasonStopsFork:
		return matchesAnyOpponent(func(seat engine.Seat) bool {
			return v.canFork(v.before.PublicState, seat) && !v.canFork(v.after.PublicState, seat)
		})
	case coach.ReasonAvoidsLine:
		return !outcome.Over && slices.ContainsFunc(v.before.Moves, func(move engine.Move) bool {
			next := playMoves(v.t, v.before.PublicState, move)
			return next.Outcome().Winner == v.before.TurnOrder[1] && hasLine(next.View(v.seat), v.lines[0])
		})
	case coach.ReasonNoSafeMove:
		return matchesAll(v.after.Moves, func(reply engine.Move) bool {
			next := playMoves(v.t, v.after.PublicState, reply)
			return next.Outcome().Winner == v.seat || slices.ContainsFunc(next.Moves(), func(move engine.Move) bool { return playMoves(v.t, next, move).Outcome().Winner == v.seat })
		})
	case coach.ReasonForcesWin:
		return score.Result == coach.ResultWin && v.TurnCount == (score.Plies+1)/2
	case coach.ReasonMissesWin:
		return score.Result == coach.ResultDraw && best.Result == coach.ResultWin
	case coach.ReasonLoses, coach.ReasonDelaysLoss:
		return score.Result == coach.ResultLoss && v.TurnCount == (score.Plies+1)/2 && (score.Compare(best) == 0) == (v.Kind == coach.ReasonDelaysLoss)
	case coach.ReasonOnlyDefense:
		return len(v.before.Moves) > 1 && matchesAll(v.advice.Options, func(o coach.Option) bool { return (o.Score.Result == coach.ResultLoss) == (o.Move != v.turn[0]) })
	case coach.ReasonHoldsDraw:
		return score.Result == coach.ResultDraw && best.Result != coach.ResultWin
	case coach.ReasonOnlyMove:
		return len(v.before.Moves) == 1
	case coach.ReasonExtendsLines:
		return matchesAllLines(0, func(line []engine.Cell) bool { return isOpen(line) && v.countMarks(v.after, line, v.mark) > 1 })
	case coach.ReasonOpensLines:
		return matchesAllLines(0, func(line []engine.Cell) bool { return isOpen(line) && v.countMarks(v.after, line, v.mark) == 1 })
	case coach.ReasonBlocksOpenLines:
		return matchesAllLines(0, func(line []engine.Cell) bool {
			return v.isPlayedInLine(line) && matchesAnyOpponent(func(seat engine.Seat) bool {
				opponentCount := v.countMarks(v.before, line, seat.Mark())
				return opponentCount > 0 && opponentCount+v.countMarks(v.before, line, engine.EmptyMark) == lineLength
			})
		})
	}
	return v.Kind == coach.ReasonNeutralMove && !outcome.Over
}

func matchesAll[T any](items []T, predicate func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !predicate(item) })
}

func hasLine(view engine.View, line []engine.Cell) bool {
	return slices.ContainsFunc(view.Lines, func(other []engine.Cell) bool { return slices.Equal(other, line) })
}

func (v *reasonVerifier) isPlayedInLine(line []engine.Cell) bool {
	return slices.ContainsFunc(v.turn, func(move engine.Move) bool { return slices.Contains(line, move.To) })
}

func (v *reasonVerifier) countMarks(view engine.View, cells []engine.Cell, mark engine.Mark) (count int) {
	for _, cell := range cells {
		if view.Squares[cell].Mark == mark {
			count++
		}
	}
	return count
}

// canCompleteLine reports whether the mover can win with line in this turn.
func (v *reasonVerifier) canCompleteLine(state engine.State, line []engine.Cell) bool {
	return slices.ContainsFunc(state.Moves(), func(move engine.Move) bool {
		if v.before.RemainingSteps > 1 && !slices.Contains(line, move.To) {
			return false
		}
		next := playMoves(v.t, state, move)
		if next.Outcome().Over {
			return next.Outcome().Winner == state.Turn() && hasLine(next.View(v.seat), line)
		}
		return next.Turn() == state.Turn() && v.canCompleteLine(next, line)
	})
}

func (v *reasonVerifier) threatensLine(state engine.State, seat engine.Seat, line []engine.Cell) bool {
	return v.canCompleteLine(engine.WithSeatToMove(state, seat), line)
}

// canFork reports whether seat could threaten both lines from one of the turn's cells, and leave the mover no win.
func (v *reasonVerifier) canFork(state engine.State, seat engine.Seat) bool {
	state = engine.WithSeatToMove(state, seat)
	return len(v.lines) == 2 && slices.ContainsFunc(state.Moves(), func(move engine.Move) bool {
		next := playMoves(v.t, state, move)
		if next.Outcome().Over || !v.isPlayedInLine([]engine.Cell{move.To}) || !matchesAll(v.lines, func(line []engine.Cell) bool { return v.threatensLine(next, seat, line) }) {
			return false
		}
		next = engine.WithSeatToMove(next, v.seat)
		return matchesAll(next.Moves(), func(reply engine.Move) bool { return playMoves(v.t, next, reply).Outcome().Winner != v.seat })
	})
}
