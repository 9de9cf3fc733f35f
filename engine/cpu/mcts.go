package cpu

import (
	"math"
	"slices"

	"noughts/engine"
)

// monteCarloSearch is a Monte Carlo tree search with random rollouts. Each seat maximizes its own reward, for any number of seats.
type monteCarloSearch struct {
	*searchContext
	position position
	// nodes[0] is the root. The children of a node are contiguous.
	nodes      []mctsNode
	path       []int32
	moveBuffer []engine.Move
}

type mctsNode struct {
	move  engine.Move
	mover engine.Seat
	// isWin is true if move wins immediately.
	isWin                   bool
	firstChild, childCount  int32
	visitCount, totalReward float32
}

const (
	// maxMCTSNodes nodes take under 3 MiB.
	maxMCTSNodes = 120_000
	// expansionThreshold is how many visits a node needs before it is expanded.
	expansionThreshold = 4
	// explorationConstant is the exploration weight of UCB1.
	explorationConstant = 0.7
	// maxRolloutMoves ends, as a draw, a rollout that might never finish.
	maxRolloutMoves = 300
	// visitTieRatio is the fraction of the highest visit count that counts as a tie with it.
	visitTieRatio = 0.95
	drawReward    = 0.4
)

func searchMCTS[P position](sc *searchContext, p P, moves []engine.Move) []engine.Move {
	s := monteCarloSearch{searchContext: sc, position: p, nodes: make([]mctsNode, 1)}
	s.expandNode(0, moves)
	for sc.consumeNode() {
		s.runSimulation(s.selectChild(0))
	}
	children := s.children(0)
	var maxVisits float32
	for _, node := range children {
		if node.isWin {
			return []engine.Move{node.move}
		}
		maxVisits = max(maxVisits, node.visitCount)
	}
	var best []engine.Move
	for _, node := range children {
		if node.visitCount >= visitTieRatio*maxVisits {
			best = append(best, node.move)
		}
	}
	return best
}

func (s *monteCarloSearch) children(parent int32) []mctsNode {
	node := s.nodes[parent]
	return s.nodes[node.firstChild : node.firstChild+node.childCount]
}

// expandNode shuffles the children, so that a short search favors no part of the board.
func (s *monteCarloSearch) expandNode(parent int32, moves []engine.Move) {
	s.nodes[parent].firstChild, s.nodes[parent].childCount = int32(len(s.nodes)), int32(len(moves))
	if len(s.nodes)+len(moves) > cap(s.nodes) {
		// Growing in a few large steps allocates less than append would.
		s.nodes = slices.Grow(s.nodes, max(len(moves), min(3*len(s.nodes), maxMCTSNodes-len(s.nodes))))
	}
	for _, move := range moves {
		s.nodes = append(s.nodes, mctsNode{move: move, mover: s.position.turn()})
	}
	children := s.children(parent)
	s.rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
}

// runSimulation selects from the root's child at index, expands, rolls out and backpropagates. It returns the winner.
func (s *monteCarloSearch) runSimulation(index int32) engine.Seat {
	p := s.position
	for s.path = s.path[:0]; ; index = s.selectChild(index) {
		s.path = append(s.path, index)
		s.consumeNode()
		p.play(s.nodes[index].move)
		if node := &s.nodes[index]; p.outcome().Over {
			node.isWin = p.outcome().Winner == node.mover
		} else if node.childCount == 0 && node.visitCount >= expansionThreshold && len(s.nodes) < maxMCTSNodes {
			s.moveBuffer = p.appendMoves(s.moveBuffer[:0])
			s.expandNode(index, s.moveBuffer)
		}
		if s.nodes[index].childCount == 0 {
			break
		}
	}
	winner := s.runRollout()
	s.nodes[0].visitCount++
	for _, index := range s.path {
		p.undo()
		node := &s.nodes[index]
		switch node.visitCount++; winner {
		case node.mover:
			node.totalReward++
		case engine.NoSeat:
			node.totalReward += drawReward
		}
	}
	return winner
}

// selectChild returns the index of a winning or unvisited child, or else of the best child by UCB1.
func (s *monteCarloSearch) selectChild(parent int32) int32 {
	exploration := explorationConstant * math.Sqrt(math.Log(float64(s.nodes[parent].visitCount+1)))
	bestIndex, bestUCB := 0, math.Inf(-1)
	for i, node := range s.children(parent) {
		if node.isWin || node.visitCount == 0 {
			bestIndex = i
			break
		}
		if ucb := float64(node.totalReward/node.visitCount) + exploration/math.Sqrt(float64(node.visitCount)); ucb > bestUCB {
			bestIndex, bestUCB = i, ucb
		}
	}
	return s.nodes[parent].firstChild + int32(bestIndex)
}

// runRollout plays random moves and returns the winner. It restores the position.
func (s *monteCarloSearch) runRollout() engine.Seat {
	p, moveCount := s.position, 0
	for ; !p.outcome().Over && moveCount < maxRolloutMoves && s.consumeNode(); moveCount++ {
		s.moveBuffer = p.appendMoves(s.moveBuffer[:0])
		p.play(pickRandomMove(s.moveBuffer, s.rng))
	}
	winner := p.outcome().Winner
	for range moveCount {
		p.undo()
	}
	return winner
}

// rolloutCounts counts a move's rollouts by winner.
type rolloutCounts [engine.Third + 1]float64

// estimateExpectedScore adds one draw as a prior, so that the result is never 0 or 1.
func (c rolloutCounts) estimateExpectedScore(seat engine.Seat) float64 {
	total := 1.0
	for _, count := range c {
		total += count
	}
	return (c[seat] + (c[engine.NoSeat]+1)*evenExpectedScore) / total
}

// newMCTSEvaluator returns an evaluator that first proves what it can in a two-player game. It then divides the
// rollouts of one tree into three stages: all moves, the topMoveCount best, and the three best.
func newMCTSEvaluator[P position](newPosition func(engine.View) P) evaluateFunc {
	return func(sc *searchContext, request EvalRequest) []Evaluation {
		p, order, totalLimit := newPosition(request.View), request.View.TurnOrder, sc.nodeLimit
		evaluations := evaluateTactics(p, request)
		if evaluable, ok := position(p).(evaluablePosition); ok && len(order) == 2 {
			sc.nodeLimit = totalLimit / proofBudgetDivisor
			refineEvaluations(sc, evaluable, request, 1, evaluations)
		}
		s := monteCarloSearch{searchContext: sc, position: p, nodes: make([]mctsNode, 1)}
		s.expandNode(0, request.Moves)
		findChild := func(i int) int32 {
			return 1 + int32(slices.IndexFunc(s.children(0), func(node mctsNode) bool { return node.move == request.Moves[i] }))
		}
		indices, rollouts := listInexactIndices(evaluations), make([]rolloutCounts, len(evaluations))
		stageWidths := []int{len(indices), topMoveCount, 3}
		for stage, width := range stageWidths {
			sc.nodeLimit = sc.nodeCount + (totalLimit-sc.nodeCount)/(len(stageWidths)-stage)
			sampled := request.selectTopMoves(indices, width, func(i int) float64 { return rollouts[i].estimateExpectedScore(order[0]) })
			for n := 0; len(sampled) > 0 && sc.consumeNode(); n++ {
				i := sampled[n%len(sampled)]
				// A rollout that the budget truncates must not count as a draw.
				if winner := s.runSimulation(findChild(i)); !sc.isExhausted() {
					rollouts[i][winner]++
				}
			}
		}
		for _, i := range indices {
			evaluations[i] = Evaluation{Move: request.Moves[i]}
			for _, seat := range order {
				evaluations[i].ExpectedScores[seat] = scaleRolloutWinRate(rollouts[i].estimateExpectedScore(seat))
			}
		}
		return evaluations
	}
}
