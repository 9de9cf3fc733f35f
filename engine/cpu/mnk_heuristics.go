package cpu

import (
	"slices"

	"noughts/engine"
)

// Move ordering weights the mover's windows slightly above the opponents' windows that a move blocks.
const attackWeight, defenseWeight = 10, 8

// findMaxMarkCount returns the highest mark count of seat's open windows that lack at most maxMissing marks, or zero.
func (p *mnkPosition) findMaxMarkCount(seat engine.Seat, maxMissing int) int {
	for markCount := p.lineLength - 1; markCount >= p.lineLength-maxMissing; markCount-- {
		if p.openWindows[seat.Mark()][markCount].size > 0 {
			return markCount
		}
	}
	return 0
}

func (p *mnkPosition) canWin() bool {
	return p.findMaxMarkCount(p.current.mover, p.current.remainingSteps) > 0
}

func (p *mnkPosition) mustBlock() bool { return p.findThreateningSeat() != engine.NoSeat }

// findThreateningSeat returns the first opponent in turn order who could win on their turn, or NoSeat.
func (p *mnkPosition) findThreateningSeat() engine.Seat {
	for seat := p.nextSeats[p.current.mover]; seat != p.current.mover; seat = p.nextSeats[seat] {
		if p.findMaxMarkCount(seat, p.marksPerTurn) > 0 {
			return seat
		}
	}
	return engine.NoSeat
}

// appendEmptyCells appends the distinct empty cells of seat's open windows with at least minMarks, fullest first.
func (p *mnkPosition) appendEmptyCells(dst []engine.Move, seat engine.Seat, minMarks int) []engine.Move {
	base := len(dst)
	for markCount := p.lineLength - 1; markCount >= minMarks; markCount-- {
		for w := range p.openWindows[seat.Mark()][markCount].all {
			for _, cell := range p.windowCells[w] {
				if p.board[cell] == engine.EmptyMark && !p.isListed[cell] {
					p.isListed[cell], dst = true, append(dst, engine.Move{To: cell})
				}
			}
		}
	}
	for _, move := range dst[base:] {
		p.isListed[move.To] = false
	}
	return dst
}

// appendMoves lists only blocks under threat, because the order of the moves within a turn does not matter.
func (p *mnkPosition) appendMoves(dst []engine.Move) []engine.Move {
	if markCount := p.findMaxMarkCount(p.current.mover, p.current.remainingSteps); markCount > 0 {
		return p.appendEmptyCells(dst, p.current.mover, markCount)
	}
	base := len(dst)
	if seat := p.findThreateningSeat(); seat != engine.NoSeat {
		if dst = p.appendEmptyCells(dst, seat, p.lineLength-p.marksPerTurn); p.beamWidth == 0 || len(dst) == base+1 {
			return dst
		}
		return p.appendTopMoves(dst[:base], dst[base:], maxTopK)
	}
	for cell, mark := range p.board {
		if mark == engine.EmptyMark {
			dst = append(dst, engine.Move{To: engine.Cell(cell)})
		}
	}
	if p.beamWidth == 0 {
		return dst
	}
	return p.appendTopMoves(dst[:base], dst[base:], p.beamWidth)
}

func (p *mnkPosition) filterByHeuristic(candidates []engine.Move) []engine.Move {
	return p.appendTopMoves(nil, candidates, p.heuristicMoveCount)
}

// appendTopMoves appends the count candidates that extend and block the most. dst may overlap candidates.
func (p *mnkPosition) appendTopMoves(dst, candidates []engine.Move, count int) []engine.Move {
	copy(p.cellPriorities, p.centrality)
	for seat, seatWeight := p.current.mover, int32(attackWeight); ; seatWeight = defenseWeight {
		for markCount := 1; markCount < p.lineLength; markCount++ {
			priority := seatWeight * p.windowWeights[markCount+1]
			for w := range p.openWindows[seat.Mark()][markCount].all {
				for _, cell := range p.windowCells[w] {
					p.cellPriorities[cell] += priority
				}
			}
		}
		if seat = p.nextSeats[seat]; seat == p.current.mover {
			break
		}
	}
	best := topKMoves{moves: dst}
	for _, move := range candidates {
		best.insert(move, p.cellPriorities[move.To], count)
	}
	return best.moves
}

// evaluate weights the mover's windows by 1.5, for the tempo.
func (p *mnkPosition) evaluate() score {
	own, opponent := &p.openWindows[p.current.mover.Mark()], &p.openWindows[p.nextSeats[p.current.mover].Mark()]
	var value int32
	for markCount := 1; markCount < p.lineLength; markCount++ {
		value += p.windowWeights[markCount] * int32(3*own[markCount].size-2*opponent[markCount].size)
	}
	return score(min(max(value, int32(-maxHeuristicScore)), int32(maxHeuristicScore)))
}

// appendDefenses appends the blocks if there is a threat, and otherwise all moves, most promising first.
func (p *mnkPosition) appendDefenses(dst []engine.Move) []engine.Move {
	if seat := p.findThreateningSeat(); seat != engine.NoSeat {
		return p.appendEmptyCells(dst, seat, p.lineLength-p.marksPerTurn)
	}
	base := len(dst)
	dst = p.appendMoves(dst)
	topMoves := dst[base:]
	for cell, mark := range p.board {
		if move := (engine.Move{To: engine.Cell(cell)}); mark == engine.EmptyMark && !slices.Contains(topMoves, move) {
			dst = append(dst, move)
		}
	}
	return dst
}
