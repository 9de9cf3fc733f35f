package cpu

import (
	"slices"

	"noughts/engine"
)

// evaluablePosition is a position of a two-player game with a static evaluation.
type evaluablePosition interface {
	position
	// hash is equal for equal positions.
	hash() uint64
	// evaluate returns the static evaluation from the mover's side.
	evaluate() score
	// mustBlock reports whether the mover faces an immediate threat, which makes evaluate unreliable.
	mustBlock() bool
}

// threatSearcher is a position that supports threat-space search.
type threatSearcher interface {
	// findForcedWin returns the first move and the length of a proven win. Its node limit grows with depth, the
	// remaining depth of the main search.
	findForcedWin(b *nodeBudget, depth int) (firstMove engine.Move, plies int, found bool)
}

// negamaxSearch is an alpha-beta search. It counts depth and plies in turns, however many moves a turn has.
type negamaxSearch struct {
	*searchContext
	position       evaluablePosition
	threatSearcher threatSearcher
	// moveStack holds the move lists of all positions on the current search path.
	moveStack []engine.Move
	// usedHeuristic is true if the current score depends on a static evaluation.
	usedHeuristic bool
}

// searchMove returns the value of move for its mover. Unless isPVMove is set, it first tries a cheaper null-window
// search at alpha (principal variation search).
func (s *negamaxSearch) searchMove(move engine.Move, isPVMove bool, depth, ply int, alpha, beta score) score {
	p, mover := s.position, s.position.turn()
	p.play(move)
	defer p.undo()
	if outcome := p.outcome(); outcome.Over {
		return solvedResult{outcome.Winner, uint8(ply + 1)}.scoreFor(mover)
	}
	searchChild := func(beta score) score {
		if p.turn() == mover {
			return s.search(depth, ply, alpha, beta)
		}
		return -s.search(depth-1, ply+1, -beta, -alpha)
	}
	if !isPVMove {
		if value := searchChild(alpha + 1); value <= alpha || value >= beta {
			return value
		}
	}
	return searchChild(beta)
}

// search returns the position's value for the mover, or a bound if the value is outside (alpha, beta). The result is
// meaningless once the budget is exhausted.
func (s *negamaxSearch) search(depth, ply int, alpha, beta score) score {
	p := s.position
	if !s.consumeNode() {
		return drawScore
	}
	if p.canWin() {
		return winScore.addPlies(ply + 1)
	}
	if depth = max(depth, 0); depth == 0 && !p.mustBlock() {
		if _, plies, found := s.findForcedWin(0); found {
			return winScore.addPlies(ply + plies)
		}
		s.usedHeuristic = true
		return p.evaluate()
	}
	entry, isCached := s.transpositions.probe(p.hash())
	if value := entry.score.addPlies(ply); isCached && int(entry.depth) >= depth &&
		(entry.bound&lowerBound != 0 || value <= alpha) && (entry.bound&upperBound != 0 || value >= beta) {
		s.usedHeuristic = s.usedHeuristic || entry.depth != solvedDepth
		return value
	}
	if move, plies, found := s.findForcedWin(depth); found {
		s.transpositions.store(transpositionEntry{p.hash(), move, winScore.addPlies(plies), solvedDepth, lowerBound | upperBound})
		return winScore.addPlies(ply + plies)
	}
	base := len(s.moveStack)
	if s.moveStack = p.appendMoves(s.moveStack); isCached {
		moveToFront(s.moveStack[base:], entry.move)
	}
	value := s.searchMoves(s.moveStack[base:], depth, ply, alpha, beta)
	s.moveStack = s.moveStack[:base]
	return value
}

// searchMoves searches moves until a beta cutoff, and stores the result in the transposition table.
func (s *negamaxSearch) searchMoves(moves []engine.Move, depth, ply int, alpha, beta score) score {
	entry, bestValue := transpositionEntry{hash: s.position.hash(), depth: int8(depth)}, -infiniteScore
	parentUsedHeuristic := s.usedHeuristic
	s.usedHeuristic = false
	for i := 0; i < len(moves) && bestValue < beta; i++ {
		value := s.searchMove(moves[i], i == 0, depth, ply, max(alpha, bestValue), beta)
		if s.isExhausted() {
			return drawScore
		}
		if value > bestValue {
			bestValue, entry.move = value, moves[i]
		}
	}
	if bestValue > alpha {
		entry.bound |= lowerBound
	}
	if bestValue < beta {
		entry.bound |= upperBound
	}
	if entry.score = bestValue.addPlies(-ply); !s.usedHeuristic {
		entry.depth = solvedDepth
	}
	s.transpositions.store(entry)
	s.usedHeuristic = s.usedHeuristic || parentUsedHeuristic
	return bestValue
}

func (s *negamaxSearch) findForcedWin(depth int) (firstMove engine.Move, plies int, found bool) {
	if s.threatSearcher == nil {
		return engine.Move{}, 0, false
	}
	return s.threatSearcher.findForcedWin(&s.nodeBudget, depth)
}

func moveToFront(moves []engine.Move, move engine.Move) {
	if i := slices.Index(moves, move); i > 0 {
		copy(moves[1:i+1], moves[:i])
		moves[0] = move
	}
}

const maxSearchDepth = 64

// searchIteratively returns the moves tied for best, deepening until the result is exact or the budget is exhausted.
func searchIteratively(sc *searchContext, p evaluablePosition, moves []engine.Move) []engine.Move {
	s := negamaxSearch{searchContext: sc, position: p}
	s.threatSearcher, _ = p.(threatSearcher)
	sc.transpositions = sc.transpositions.growForNodeCount(sc.nodeCount)
	// The search for the turn's first move has stored the best second move.
	if entry, isCached := sc.transpositions.probe(p.hash()); isCached {
		moveToFront(moves, entry.move)
	}
	best := []engine.Move{moves[0]}
	for depth := 1; depth <= maxSearchDepth && len(moves) > 1 && !sc.isExhausted(); depth++ {
		if move, _, found := s.findForcedWin(depth + 1); found {
			return []engine.Move{move}
		}
		sc.transpositions, s.usedHeuristic = sc.transpositions.growForNodeCount(sc.nodeCount), false
		result := s.searchRoot(moves, depth)
		if result.searchedCount == 0 {
			break
		}
		best = result.bestMoves
		if result.bestValue.isLoss() && result.searchedCount < len(moves) {
			// Prefer an unsearched move to a refuted one.
			return moves[result.searchedCount : result.searchedCount+1]
		}
		if !s.usedHeuristic || result.bestValue.isLoss() || result.bestValue.isWin() && result.bestValue.plies() <= depth+1 {
			break
		}
		moves = slices.DeleteFunc(moves, func(move engine.Move) bool { return slices.Contains(result.losingMoves, move) })
		moveToFront(moves, best[0])
	}
	return best
}

// iterationResult covers the root moves that one iteration searched before the budget ran out.
type iterationResult struct {
	searchedCount          int
	bestValue              score
	bestMoves, losingMoves []engine.Move
}

// searchRoot expects the best move so far first in moves, so that even a partial iteration is an improvement.
func (s *negamaxSearch) searchRoot(moves []engine.Move, depth int) iterationResult {
	result := iterationResult{bestValue: -winScore}
	for i, move := range moves {
		// Alpha is just below bestValue, to distinguish a tied move from a worse one.
		value := s.searchMove(move, i == 0, depth, 0, result.bestValue-1, infiniteScore)
		if s.isExhausted() {
			break
		}
		if result.searchedCount++; value > result.bestValue {
			result.bestValue, result.bestMoves = value, nil
		}
		if value == result.bestValue {
			result.bestMoves = append(result.bestMoves, move)
		}
		if value.isLoss() {
			result.losingMoves = append(result.losingMoves, move)
		}
	}
	return result
}
