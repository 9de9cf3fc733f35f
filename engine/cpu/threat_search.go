package cpu

import "noughts/engine"

// threatSearch is a threat-space search: it looks for a win by threats that force the defender to block with every mark
// (fours in gomoku, double threats in pairs). It tries every block, so a win that it finds is proven.
type threatSearch struct {
	*mnkPosition
	budget *nodeBudget
	// nodeLimit is the value of budget.nodeCount at which the search stops.
	nodeLimit int
	// hitDepthLimit is true if a deeper search could find more.
	hitDepthLimit bool
}

const (
	// The node limit is minThreatSearchNodes at the horizon, and quadruples with each turn of remaining depth.
	minThreatSearchNodes = 24
	maxThreatSearchNodes = 24_000
)

func (p *mnkPosition) findForcedWin(b *nodeBudget, depth int) (firstMove engine.Move, plies int, found bool) {
	maxNodes := min(minThreatSearchNodes<<min(2*depth, 16), maxThreatSearchNodes)
	s := threatSearch{mnkPosition: p, budget: b, nodeLimit: b.nodeCount + maxNodes, hitDepthLimit: true}
	for threatCount := 1; s.hitDepthLimit && b.nodeCount < s.nodeLimit; threatCount++ {
		s.hitDepthLimit = false
		if firstMove, found = s.searchAttack(threatCount); found {
			return firstMove, 2*threatCount + 1, true
		}
	}
	return firstMove, 0, false
}

// searchAttack looks for a win after at most threatCount threatening turns. The mover must have no immediate win.
func (s *threatSearch) searchAttack(threatCount int) (firstMove engine.Move, found bool) {
	if threatCount == 0 {
		s.hitDepthLimit = true
		return firstMove, false
	}
	attacker, base := s.current.mover, len(s.threatMoveStack)
	if s.mustBlock() {
		s.threatMoveStack = s.appendBlocks(s.threatMoveStack)
	} else {
		s.threatMoveStack = s.appendEmptyCells(s.threatMoveStack, attacker, s.lineLength-s.marksPerTurn-s.current.remainingSteps)
	}
	for i := base; i < len(s.threatMoveStack) && !found && s.budget.nodeCount < s.nodeLimit && s.budget.consumeNode(); i++ {
		firstMove = s.threatMoveStack[i]
		s.play(firstMove)
		switch {
		case s.current.result.Over:
		case s.current.mover == attacker:
			_, found = s.searchAttack(threatCount)
		default:
			found = !s.canWin() && s.isDefenseLost(threatCount-1)
		}
		s.undo()
	}
	s.threatMoveStack = s.threatMoveStack[:base]
	return firstMove, found
}

// isDefenseLost reports whether the mover must block, and loses after every block.
func (s *threatSearch) isDefenseLost(threatCount int) bool {
	if !s.mustBlock() {
		return false
	}
	defender, base, isLost := s.current.mover, len(s.threatMoveStack), true
	s.threatMoveStack = s.appendBlocks(s.threatMoveStack)
	for i := base; i < len(s.threatMoveStack) && isLost; i++ {
		s.budget.consumeNode()
		s.play(s.threatMoveStack[i])
		switch {
		case s.current.result.Over:
			isLost = false
		case s.current.mover == defender:
			isLost = s.isDefenseLost(threatCount)
		case !s.canWin():
			_, isLost = s.searchAttack(threatCount)
		}
		s.undo()
	}
	s.threatMoveStack = s.threatMoveStack[:base]
	return isLost
}

// appendBlocks appends the gaps of one opponent threat. All threats must be blocked, so any one can go first.
func (s *threatSearch) appendBlocks(dst []engine.Move) []engine.Move {
	opponent := s.nextSeats[s.current.mover]
	for w := range s.openWindows[opponent.Mark()][s.findMaxMarkCount(opponent, s.marksPerTurn)].all {
		for _, cell := range s.windowCells[w] {
			if s.board[cell] == engine.EmptyMark {
				dst = append(dst, engine.Move{To: cell})
			}
		}
		break
	}
	return dst
}
