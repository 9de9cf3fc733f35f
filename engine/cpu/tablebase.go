package cpu

import (
	"hash/maphash"
	"math"
	"sync"

	"noughts/engine"
)

// newTablebaseConfig completes config to play a small two-player game optimally, from a lazily built tablebase.
func newTablebaseConfig(game engine.Game, config searchConfig) searchConfig {
	loadTablebase := sync.OnceValue(func() tablebase { return buildTablebase(engine.WithoutHistory(game.InitialState)) })
	config.isSolved, config.evaluateMoves = true, newTablebaseEvaluator(loadTablebase)
	config.findBestMoves = withTacticalFilter(newGenericPosition, func(sc *searchContext, p *genericPosition, moves []engine.Move) []engine.Move {
		table := loadTablebase()
		solve := table.probe
		if engine.WithoutHistory(p.current) != p.current {
			solve = newRepetitionSearch(table, &sc.nodeBudget).solve
		}
		best, _ := selectMaxMoves(moves, func(move engine.Move) score { return solve(engine.MustPlay(p.current, move)).scoreFor(p.turn()) })
		return best
	})
	return config
}

// tablebase holds the result of every unfinished position that is not a draw, ignoring the repetition rule. Its keys
// are 64-bit hashes, a tenth of the size of a state. The collision probability for 200,000 states is 1e-9.
type tablebase struct {
	seed    maphash.Seed
	results map[uint64]solvedResult
}

func (t tablebase) hashState(state engine.State) uint64 {
	return maphash.Comparable(t.seed, engine.WithoutHistory(state))
}

func (t tablebase) probe(state engine.State) solvedResult {
	if outcome := state.Outcome(); outcome.Over {
		return solvedResult{winner: outcome.Winner}
	}
	return t.results[t.hashState(state)]
}

// stateGraph holds every position of a game and the moves that lead to each.
type stateGraph struct {
	vertices []vertex
	// edges holds one linked list per vertex. Index 0 is the sentinel that ends every list.
	edges []inEdge
}

type vertex struct {
	key        uint64
	lastInEdge int32
	// unrefutedCount counts the moves that are not yet known to lose.
	unrefutedCount uint8
	turn           engine.Seat
	result         solvedResult
}

type inEdge struct {
	from, previous int32
}

func (t tablebase) buildGraph(start engine.State) stateGraph {
	g := stateGraph{edges: make([]inEdge, 1)}
	indexByKey := map[uint64]int32{}
	var queue []engine.State
	addVertex := func(state engine.State) int32 {
		key := t.hashState(state)
		index, seen := indexByKey[key]
		if !seen {
			index = int32(len(g.vertices))
			indexByKey[key], queue = index, append(queue, state)
			g.vertices = append(g.vertices, vertex{key: key, turn: state.Turn(), result: solvedResult{winner: state.Outcome().Winner}})
		}
		return index
	}
	for from := addVertex(start); len(queue) > 0; from, queue = from+1, queue[1:] {
		for _, move := range queue[0].Moves() {
			to := addVertex(engine.MustPlay(queue[0], move))
			g.edges = append(g.edges, inEdge{from, g.vertices[to].lastInEdge})
			g.vertices[to].lastInEdge = int32(len(g.edges) - 1)
			g.vertices[from].unrefutedCount++
		}
	}
	return g
}

// buildTablebase runs retrograde analysis, breadth-first from the won positions. Positions never reached are draws.
func buildTablebase(start engine.State) tablebase {
	t := tablebase{seed: maphash.MakeSeed(), results: map[uint64]solvedResult{}}
	g := t.buildGraph(start)
	var queue []*vertex
	for i := range g.vertices {
		if g.vertices[i].result.winner != engine.NoSeat {
			queue = append(queue, &g.vertices[i])
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		result := queue[0].result
		for edge := queue[0].lastInEdge; edge != 0; edge = g.edges[edge].previous {
			parent := &g.vertices[g.edges[edge].from]
			if parent.result.winner != engine.NoSeat {
				continue
			}
			if parent.turn != result.winner {
				if parent.unrefutedCount--; parent.unrefutedCount > 0 {
					continue
				}
			}
			parent.result = solvedResult{result.winner, result.plies + 1}
			t.results[parent.key], queue = parent.result, append(queue, parent)
		}
	}
	return t
}

const (
	// unverifiedWinScore is the chance of the tablebase's winner when repetitions may prevent the win.
	unverifiedWinScore = 0.6
	// hypotheticalNodeLimit is the full budget for a hypothetical position, which the tablebase may lack.
	hypotheticalNodeLimit = 500_000
)

// newTablebaseEvaluator returns an evaluator that is exact at any BudgetFraction, unless a position has repeated.
func newTablebaseEvaluator(loadTablebase func() tablebase) evaluateFunc {
	return func(sc *searchContext, request EvalRequest) []Evaluation {
		if request.Hypothetical {
			sc.nodeLimit = int(request.BudgetFraction * hypotheticalNodeLimit)
			return newMultiPVEvaluator(newHashedPosition, 1)(sc, request)
		}
		order, state := request.View.TurnOrder, request.View.PublicState
		solve, hasRepetition := loadTablebase().probe, engine.HasRepeatedPosition(state)
		if hasRepetition {
			solve = newRepetitionSearch(loadTablebase(), &sc.nodeBudget).solve
		}
		evaluations := make([]Evaluation, len(request.Moves))
		for i, move := range request.Moves {
			result := solve(engine.MustPlay(state, move))
			switch isUnverified := hasRepetition && result.plies > 1 && (sc.isExhausted() || result.plies == math.MaxUint8); {
			case !isUnverified:
				evaluations[i] = NewExactEvaluation(move, order, result.winner, int(result.plies)+1)
			case result.winner == order[0]:
				evaluations[i] = newHeuristicEvaluation(move, order, unverifiedWinScore)
			default:
				evaluations[i] = newHeuristicEvaluation(move, order, 1-unverifiedWinScore)
			}
		}
		return evaluations
	}
}

// repetitionSearch corrects tablebase results for the game's history: a position's third occurrence is a draw, so a win
// through it needs a longer path or is no win. A fastest win repeats nothing, so no other history matters.
type repetitionSearch struct {
	tablebase tablebase
	budget    *nodeBudget
	nodes     map[engine.State]*repetitionNode
}

// repetitionNode is a position with the history of the first path that reached it. That path did not contain it, so
// only the real game's history can have made it a draw.
type repetitionNode struct {
	state    engine.State
	children []*repetitionNode
	// lowerBound starts as the tablebase result. Its plies increase as faster wins are refuted.
	lowerBound solvedResult
	// provenPlies is the length of a verified win, or zero.
	provenPlies uint8
}

// maxExtraPlies is how many plies beyond the tablebase's win the search looks.
const maxExtraPlies = 16

func newRepetitionSearch(table tablebase, budget *nodeBudget) *repetitionSearch {
	return &repetitionSearch{tablebase: table, budget: budget, nodes: map[engine.State]*repetitionNode{}}
}

// solve returns the result of state. A win that it cannot find gets math.MaxUint8 plies, which still beats a draw,
// because the tablebase's winner cannot lose. Once the budget is exhausted, it accepts any unrefuted win.
func (s *repetitionSearch) solve(state engine.State) solvedResult {
	node := s.getOrCreateNode(state)
	result := node.lowerBound
	if result.winner == engine.NoSeat {
		return result
	}
	for maxPlies := s.tablebase.probe(state).plies + maxExtraPlies; result.plies <= maxPlies; result.plies++ {
		if s.canForceWin(node, result) {
			return result
		}
	}
	return solvedResult{result.winner, math.MaxUint8}
}

func (s *repetitionSearch) getOrCreateNode(state engine.State) *repetitionNode {
	key := engine.WithoutHistory(state)
	if s.nodes[key] == nil {
		s.nodes[key] = &repetitionNode{state: state, lowerBound: s.tablebase.probe(state)}
	}
	return s.nodes[key]
}

// canForceWin reports whether goal.winner can force a win from node within goal.plies.
func (s *repetitionSearch) canForceWin(node *repetitionNode, goal solvedResult) bool {
	switch {
	case node.lowerBound.winner != goal.winner, node.lowerBound.plies > goal.plies:
		return false
	case node.lowerBound.plies == 0, node.provenPlies != 0 && node.provenPlies <= goal.plies, !s.budget.consumeNode():
		return true
	}
	if node.children == nil {
		for _, move := range node.state.Moves() {
			s.budget.consumeNode()
			node.children = append(node.children, s.getOrCreateNode(engine.MustPlay(node.state, move)))
		}
	}
	// The attacker needs one move that keeps the win, and the defender one that refutes it.
	isAttacker := node.state.Turn() == goal.winner
	isForced := !isAttacker
	for _, child := range node.children {
		if s.canForceWin(child, solvedResult{goal.winner, goal.plies - 1}) == isAttacker {
			isForced = isAttacker
			break
		}
	}
	if isForced {
		node.provenPlies = goal.plies
	} else {
		node.lowerBound.plies = max(node.lowerBound.plies, goal.plies+1)
	}
	return isForced
}
