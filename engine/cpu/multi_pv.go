package cpu

import (
	"cmp"
	"slices"

	"noughts/engine"
)

// multiPVSearch searches every root move with a full window. searchRoot only proves that a move is not the best.
type multiPVSearch struct {
	negamaxSearch
	EvalRequest
	scale       evalScale
	evaluations []Evaluation
	results     []rootMoveResult
}

// rootMoveResult is the result of the deepest search of one root move.
type rootMoveResult struct {
	depth int
	value score
	// expectedScore averages the last two depths, because the evaluation favors whoever moved last (the odd-even effect).
	expectedScore float64
	// isFinal is true if a deeper search would not change value.
	isFinal bool
}

func newMultiPVEvaluator(newPosition func(engine.View) evaluablePosition, scale evalScale) evaluateFunc {
	return func(sc *searchContext, request EvalRequest) []Evaluation {
		p := newPosition(request.View)
		evaluations := evaluateTactics(p, request)
		refineEvaluations(sc, p, request, scale, evaluations)
		return evaluations
	}
}

// refineEvaluations searches the moves whose evaluations are not exact, and updates those in place.
func refineEvaluations(sc *searchContext, p evaluablePosition, request EvalRequest, scale evalScale, evaluations []Evaluation) {
	s := multiPVSearch{searchContext: sc, position: p, EvalRequest: request, scale: scale, evaluations: evaluations}
	s.results = make([]rootMoveResult, len(evaluations))
	s.threatSearcher, _ = p.(threatSearcher)
	indices, totalLimit := listInexactIndices(evaluations), sc.nodeLimit
	// Order the moves, because the first iteration may not reach them all.
	moveOrder := slices.Concat(request.FocusMoves, p.appendMoves(nil))
	slices.Reverse(moveOrder)
	indices = request.selectTopMoves(indices, len(indices), func(i int) float64 { return float64(slices.Index(moveOrder, request.Moves[i])) })
	pruned, isPruned := p.(prunedPosition)
	if isPruned {
		sc.nodeLimit -= totalLimit / proofBudgetDivisor
	}
	s.searchIteratively(indices)
	// The history can cause a draw by repetition that the search does not detect.
	canProve := !isPruned && !engine.HasRepeatedPosition(request.View.PublicState)
	for _, i := range indices {
		result := s.results[i]
		if evaluations[i] = newHeuristicEvaluation(request.Moves[i], request.View.TurnOrder, result.expectedScore); result.isFinal && canProve {
			evaluations[i] = s.toExactEvaluation(i, result.value)
		}
		evaluations[i].Depth = result.depth
	}
	if sc.nodeLimit = totalLimit; isPruned {
		s.verifyForcedResults(pruned)
	}
}

// searchIteratively deepens all moves until a twelfth of the budget is spent, and then only the top moves.
func (s *multiPVSearch) searchIteratively(indices []int) {
	for _, i := range indices {
		s.results[i].expectedScore = evenExpectedScore
	}
	for depth := 1; depth <= cmp.Or(s.MaxDepth, maxSearchDepth); depth++ {
		indices = slices.DeleteFunc(slices.Clone(indices), func(i int) bool { return s.results[i].isFinal })
		count := len(indices)
		if depth > 1 && s.nodeCount > s.nodeLimit/12 {
			count = topMoveCount
		}
		previous := slices.Clone(s.results)
		if !s.searchIteration(indices, count, depth) {
			s.rollBackIteration(indices, previous, depth)
			return
		}
		s.applyDepthBias(indices, previous, depth)
	}
}

// applyDepthBias adds the smallest gain of the moves searched at depth to the moves that were skipped. That gain is due
// to the depth, not the move, and would otherwise separate the top moves from equivalent ones.
func (s *multiPVSearch) applyDepthBias(indices []int, previous []rootMoveResult, depth int) {
	var gains []float64
	for _, i := range indices {
		if result := s.results[i]; result.depth == depth && !result.isFinal {
			gains = append(gains, result.expectedScore-previous[i].expectedScore)
		}
	}
	if len(gains) < topMoveCount {
		return
	}
	for _, i := range indices {
		if result := &s.results[i]; result.depth < depth {
			result.expectedScore += max(slices.Min(gains), 0)
		}
	}
}

// searchIteration searches until the count best moves have all reached depth. It returns false if the budget runs out.
func (s *multiPVSearch) searchIteration(indices []int, count, depth int) bool {
	for {
		top := s.selectTopMoves(indices, count, func(i int) float64 { return s.results[i].expectedScore })
		pending := slices.DeleteFunc(top, func(i int) bool { return s.results[i].depth == depth })
		if len(pending) == 0 {
			return true
		}
		for _, i := range pending {
			s.transpositions, s.usedHeuristic = s.transpositions.growForNodeCount(s.nodeCount), false
			value := s.searchMove(s.Moves[i], true, depth, 0, -infiniteScore, infiniteScore)
			if s.isExhausted() {
				return false
			}
			result := rootMoveResult{depth: depth, value: value, expectedScore: s.scale.toExpectedScore(value), isFinal: !s.usedHeuristic || value.isDecisive()}
			if previous := s.results[i]; !result.isFinal && previous.depth > 0 {
				result.expectedScore = (result.expectedScore + s.scale.toExpectedScore(previous.value)) / 2
			}
			s.results[i] = result
		}
	}
}

// rollBackIteration discards the heuristic results of an incomplete iteration, which are not comparable with the
// others. A move that even the first iteration did not reach is capped at the lowest heuristic chance and at the chance
// of the last move reached.
func (s *multiPVSearch) rollBackIteration(indices []int, previous []rootMoveResult, depth int) {
	worst, latest := evenExpectedScore, evenExpectedScore
	for _, i := range indices {
		switch result := &s.results[i]; {
		case result.depth == 0:
			result.expectedScore = min(worst, latest)
		case result.isFinal:
			latest = result.expectedScore
		case depth > 1:
			*result = previous[i]
		default:
			worst, latest = min(worst, result.expectedScore), result.expectedScore
		}
	}
}

func (s *multiPVSearch) toExactEvaluation(i int, value score) Evaluation {
	order, winner := s.View.TurnOrder, engine.NoSeat
	if value.isWin() {
		winner = order[0]
	} else if value.isLoss() {
		winner = order[1]
	}
	return NewExactEvaluation(s.Moves[i], order, winner, value.plies())
}

// prunedPosition is a position whose appendMoves prunes forward, so a win found in it may have a defense.
type prunedPosition interface {
	evaluablePosition
	// appendDefenses appends every move that could delay a loss.
	appendDefenses(dst []engine.Move) []engine.Move
}

// proofBudgetDivisor reserves nodeLimit/proofBudgetDivisor nodes for proofs.
const proofBudgetDivisor = 4

// allDefensesPosition disables forward pruning for defender.
type allDefensesPosition struct {
	prunedPosition
	defender engine.Seat
}

func (p allDefensesPosition) hash() uint64 {
	return p.prunedPosition.hash() ^ mixHash(^uint64(p.defender))
}

func (p allDefensesPosition) appendMoves(dst []engine.Move) []engine.Move {
	if p.turn() == p.defender {
		return p.appendDefenses(dst)
	}
	return p.prunedPosition.appendMoves(dst)
}

// verifyForcedResults searches the unproven wins and losses again with all defenses until the budget is exhausted: wins
// before losses, and shallowest first.
func (s *multiPVSearch) verifyForcedResults(p prunedPosition) {
	indices := slices.DeleteFunc(listInexactIndices(s.evaluations), func(i int) bool { return !s.results[i].value.isDecisive() })
	computeSortKey := func(i int) int {
		if s.results[i].value.isWin() {
			return s.results[i].depth - maxSearchDepth
		}
		return s.results[i].depth
	}
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(computeSortKey(a), computeSortKey(b)) })
	for _, i := range indices {
		result, defender, alpha := s.results[i], s.View.TurnOrder[1], maxHeuristicScore
		if result.value.isLoss() {
			defender, alpha = s.View.TurnOrder[0], -maxHeuristicScore-1
		}
		s.position = allDefensesPosition{p, defender}
		value := s.searchMove(s.Moves[i], true, result.depth, 0, alpha, alpha+1)
		if s.isExhausted() {
			return
		}
		if value.isWin() && result.value.isWin() || value.isLoss() && result.value.isLoss() {
			s.evaluations[i] = s.toExactEvaluation(i, value)
			s.evaluations[i].Depth = result.depth
		}
	}
}
