package cpu

import (
	"cmp"

	"noughts/engine"
)

// tacticalResult is the result of a move by the end of the next player's turn, ordered from worst to best.
type tacticalResult uint8

const (
	immediateLoss tacticalResult = iota
	lossNextTurn
	undecided
	winThisTurn
	immediateWin
)

// filterByTactics returns the moves with the best tacticalResult. It consumes no budget, so it works after a timeout.
func filterByTactics(p position, moves []engine.Move, horizon lookahead) ([]engine.Move, tacticalResult) {
	return selectMaxMoves(moves, func(move engine.Move) tacticalResult { return classifyMove(p, move, horizon) })
}

func classifyMove(p position, move engine.Move, horizon lookahead) tacticalResult {
	mover := p.turn()
	p.play(move)
	defer p.undo()
	switch outcome := p.outcome(); {
	case outcome.Winner == mover:
		return immediateWin
	case outcome.Winner != engine.NoSeat:
		return immediateLoss
	case outcome.Over:
		return undecided
	case p.turn() == mover && p.canWin():
		return winThisTurn
	case horizon < lookaheadThreats:
		return undecided
	case p.turn() == mover:
		for _, next := range p.appendMoves(nil) {
			if classifyMove(p, next, horizon) >= undecided {
				return undecided
			}
		}
		return lossNextTurn
	case p.canWin():
		return lossNextTurn
	}
	return undecided
}

// selectMaxMoves returns the moves that maximize computeValue, in their original order, and that maximum.
func selectMaxMoves[Value cmp.Ordered](moves []engine.Move, computeValue func(engine.Move) Value) (best []engine.Move, bestValue Value) {
	for _, move := range moves {
		switch value := computeValue(move); {
		case best == nil || value > bestValue:
			best, bestValue = append(best[:0], move), value
		case value == bestValue:
			best = append(best, move)
		}
	}
	return best, bestValue
}

// topKMoves appends the highest-priority moves to its initial moves, sorted. Ties keep their insertion order.
type topKMoves struct {
	moves      []engine.Move
	priorities [maxTopK]int32
	count      int
}

const maxTopK = 16

func (t *topKMoves) insert(move engine.Move, priority int32, capacity int) {
	if t.count < capacity {
		t.moves = append(t.moves, move)
		t.count++
	} else if priority <= t.priorities[capacity-1] {
		return
	}
	ranked, index := t.moves[len(t.moves)-t.count:], t.count-1
	for ; index > 0 && t.priorities[index-1] < priority; index-- {
		ranked[index], t.priorities[index] = ranked[index-1], t.priorities[index-1]
	}
	ranked[index], t.priorities[index] = move, priority
}
