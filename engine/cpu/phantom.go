package cpu

import (
	"slices"
	"sync"

	"noughts/engine"
)

// informationSet is what the mover in engine.Phantom knows: their own marks, and the opponent's discovered ones.
type informationSet struct {
	own, discovered bitboard3x3
	// isSecondPlayer implies that the opponent has one more mark than the mover.
	isSecondPlayer bool
}

// cellValues holds the expected value, from -1 to 1, of playing each cell.
type cellValues [9]float32

// Any cell whose value is within the level's margin of the best is acceptable. Always playing the best cell would be
// predictable, and so would reveal the CPU's hidden marks.
const perfectMargin, hardMargin = 0.02, 0.2

func newInformationSet(view engine.View) informationSet {
	info := informationSet{isSecondPlayer: view.Turn() == engine.Second}
	for cell, square := range view.Squares {
		if square.Mark == view.Turn().Mark() {
			info.own |= toBitboard3x3(cell)
		} else if square.Mark != engine.EmptyMark {
			info.discovered |= toBitboard3x3(cell)
		}
	}
	return info
}

// findBestPhantomMoves prefers a winning cell, because a collision there does not cost the turn.
func findBestPhantomMoves(sc *searchContext, view engine.View) []engine.Move {
	info := newInformationSet(view)
	priorityCells := info.own.findWinningCells() & info.unknownCells()
	if priorityCells == 0 && sc.lookahead >= lookaheadThreats {
		priorityCells = info.discovered.findWinningCells() & info.unknownCells()
	}
	moves, _ := selectMaxMoves(view.Moves, func(move engine.Move) int { return (priorityCells & toBitboard3x3(int(move.To))).count() })
	if sc.lookahead < lookaheadFull {
		return moves
	}
	values, margin := loadPhantomTable()[info], float32(perfectMargin)
	if sc.level == Hard {
		margin = hardMargin
	}
	_, bestValue := selectMaxMoves(moves, func(move engine.Move) float32 { return values[move.To] })
	return slices.DeleteFunc(moves, func(move engine.Move) bool { return values[move.To] < bestValue-margin })
}

func (s informationSet) unknownCells() bitboard3x3 { return fullBoard3x3 &^ (s.own | s.discovered) }

// enumerateDeterminizations yields every set of cells that the opponent may hold. The weight models the preference of human
// players for cells on more lines.
func (s informationSet) enumerateDeterminizations(yield func(opponent bitboard3x3, weight float32) bool) {
	markCount := s.own.count()
	if s.isSecondPlayer {
		markCount++
	}
	for hidden := s.unknownCells(); ; hidden = (hidden - 1) & s.unknownCells() {
		if opponent := s.discovered | hidden; opponent.count() == markCount && !opponent.hasLine() {
			weight := float32(1)
			for cell := range hidden.cells {
				weight *= float32(toBitboard3x3(cell).countLinesThroughCells() - 1)
			}
			if !yield(opponent, weight) {
				return
			}
		}
		if hidden == 0 {
			return
		}
	}
}

// expectimaxTable holds the values of a search to the end of the game from each information set. It assumes that the
// opponent completes a line whenever possible, and ignores move order.
type expectimaxTable map[informationSet]cellValues

var loadPhantomTable = sync.OnceValue(func() expectimaxTable {
	table := expectimaxTable{}
	table.computeBestValue(informationSet{})
	table.computeBestValue(informationSet{isSecondPlayer: true})
	return table
})

// computeBestValue returns the expected value of the best cell, and caches the values of all cells.
func (t expectimaxTable) computeBestValue(info informationSet) float32 {
	values, isCached := t[info]
	bestValue := float32(-1)
	for cell := range info.unknownCells().cells {
		if !isCached {
			values[cell] = t.computeMoveValue(info, toBitboard3x3(cell))
		}
		bestValue = max(bestValue, values[cell])
	}
	t[info] = values
	return bestValue
}

// computeMoveValue returns the expected value of playing cell, over all determinizations of info.
func (t expectimaxTable) computeMoveValue(info informationSet, cell bitboard3x3) float32 {
	var totalWeight, occupiedWeight, continuingWeight, sum float32
	own := info.own | cell
	for opponent, weight := range info.enumerateDeterminizations {
		totalWeight += weight
		switch free := fullBoard3x3 &^ (own | opponent); {
		case opponent&cell != 0:
			occupiedWeight += weight
		case own.hasLine():
			sum += weight
		case opponent.findWinningCells()&free != 0:
			sum -= weight
		case free.count() > 1:
			continuingWeight += weight
		}
	}
	if occupiedWeight > 0 {
		sum += occupiedWeight * t.computeBestValue(informationSet{info.own, info.discovered | cell, info.isSecondPlayer})
	}
	if continuingWeight > 0 {
		sum += continuingWeight * t.computeBestValue(informationSet{own, info.discovered, info.isSecondPlayer})
	}
	return sum / totalWeight
}

// evaluatePhantomMoves returns each move's expected result over all determinizations.
func evaluatePhantomMoves(_ *searchContext, request EvalRequest) []Evaluation {
	info, isPossible := newInformationSet(request.View), false
	for range info.enumerateDeterminizations {
		isPossible = !info.own.hasLine()
	}
	if !isPossible {
		return nil
	}
	values, isCached := loadPhantomTable()[info]
	if !isCached {
		// The shared table omits the information sets that follow a win that the opponent missed.
		localTable := expectimaxTable{}
		localTable.computeBestValue(info)
		values = localTable[info]
	}
	freeCellCount := fullBoard3x3.count() - 2*info.own.count() - int(request.View.Turn()-engine.First)
	evaluations := make([]Evaluation, len(request.Moves))
	for i, move := range request.Moves {
		evaluations[i] = newHeuristicEvaluation(move, request.View.TurnOrder, scalePhantomValue(values[move.To], freeCellCount))
	}
	return evaluations
}
