package cpu

import (
	"context"
	"math/rand/v2"
	"time"

	"noughts/engine"
)

// searchConfig selects the algorithms and node limits for one game.
type searchConfig struct {
	findBestMoves       bestMovesFunc
	evaluateMoves       evaluateFunc
	nodeLimits          nodeLimits
	isSolved, isInstant bool
}

// bestMovesFunc returns the moves tied for best: at least one.
type bestMovesFunc func(*searchContext, engine.View) []engine.Move

// nodeLimits is the maximum node count per turn. The perfect limits take at most about 0.4 s of one core.
type nodeLimits struct {
	hard, perfect int
}

func (l nodeLimits) forLevel(level Level) int {
	if level == Hard {
		return l.hard
	}
	return l.perfect
}

// repetitionNodeLimits is far more than repetitionSearch usually needs.
var repetitionNodeLimits = nodeLimits{hard: 1_000, perfect: 40_000}

var searchConfigs = map[engine.GameID]searchConfig{
	engine.Classic.ID:   newTablebaseConfig(engine.Classic, searchConfig{isInstant: true}),
	engine.Misere.ID:    newTablebaseConfig(engine.Misere, searchConfig{isInstant: true}),
	engine.Wild.ID:      newTablebaseConfig(engine.Wild, searchConfig{}),
	engine.Vanishing.ID: newTablebaseConfig(engine.Vanishing, searchConfig{nodeLimits: repetitionNodeLimits}),
	engine.Morris.ID:    newTablebaseConfig(engine.Morris, searchConfig{nodeLimits: repetitionNodeLimits}),
	engine.Siege.ID:     newTablebaseConfig(engine.Siege, searchConfig{nodeLimits: repetitionNodeLimits}),
	engine.Phantom.ID:   {findBestMoves: findBestPhantomMoves, evaluateMoves: evaluatePhantomMoves},
	engine.Stacks.ID:    newNegamaxConfig(newStacksPosition, stacksScale, nodeLimits{hard: 500, perfect: 1_500_000}),
	engine.Four.ID:      newNegamaxConfig(newFourPosition, fourScale, nodeLimits{hard: 1_000, perfect: 1_800_000}),
	engine.Gomoku.ID:    newNegamaxConfig(newGomokuPosition, gomokuScale, nodeLimits{hard: 2_000, perfect: 700_000}),
	engine.Pairs.ID:     newNegamaxConfig(newPairsPosition, pairsScale, nodeLimits{hard: 3_000, perfect: 1_200_000}),
	engine.Trio.ID:      newMCTSConfig(newTrioPosition, nodeLimits{hard: 8_000, perfect: 1_500_000}),
	engine.Ultimate.ID:  newMCTSConfig(newUltimatePosition, nodeLimits{hard: 12_000, perfect: 2_800_000}),
}

func newNegamaxConfig(newPosition func(engine.View) evaluablePosition, scale evalScale, limits nodeLimits) searchConfig {
	findBest, evaluate := withTacticalFilter(newPosition, searchIteratively), newMultiPVEvaluator(newPosition, scale)
	return searchConfig{findBestMoves: findBest, evaluateMoves: evaluate, nodeLimits: limits}
}

func newMCTSConfig(newPosition func(engine.View) evaluablePosition, limits nodeLimits) searchConfig {
	findBest, evaluate := withTacticalFilter(newPosition, searchMCTS), newMCTSEvaluator(newPosition)
	return searchConfig{findBestMoves: findBest, evaluateMoves: evaluate, nodeLimits: limits}
}

func lookupSearchConfig(game engine.GameID) searchConfig {
	if config, found := searchConfigs[game]; found {
		return config
	}
	return searchConfig{findBestMoves: findBestGenericMoves, evaluateMoves: evaluateGenericMoves, nodeLimits: nodeLimits{hard: 5_000, perfect: 120_000}}
}

// findBestGenericMoves needs only a game's rules. With hidden information it cannot search, and returns all moves.
func findBestGenericMoves(sc *searchContext, view engine.View) []engine.Move {
	if view.PublicState == nil {
		return view.Moves
	}
	return withTacticalFilter(newGenericPosition, searchMCTS)(sc, view)
}

// evaluateGenericMoves needs only a game's rules. With hidden information, every move gets evenExpectedScore.
func evaluateGenericMoves(sc *searchContext, request EvalRequest) (evaluations []Evaluation) {
	if request.View.PublicState != nil {
		return newMCTSEvaluator(newGenericPosition)(sc, request)
	}
	for _, move := range request.Moves {
		evaluations = append(evaluations, newHeuristicEvaluation(move, request.View.TurnOrder, evenExpectedScore))
	}
	return evaluations
}

// withTacticalFilter calls search only if the next two turns do not decide the move.
func withTacticalFilter[P position](newPosition func(engine.View) P, search func(*searchContext, P, []engine.Move) []engine.Move) bestMovesFunc {
	return func(sc *searchContext, view engine.View) []engine.Move {
		p := newPosition(view)
		moves, tactic := filterByTactics(p, p.appendMoves(nil), sc.lookahead)
		if tactic < winThisTurn && sc.lookahead == lookaheadWins {
			// Under threat appendMoves lists only blocks, which this lookahead must not see.
			moves, tactic = filterByTactics(p, view.Moves, sc.lookahead)
		}
		if tactic != undecided || len(moves) == 1 {
			return moves
		}
		if sc.lookahead == lookaheadFull {
			return search(sc, p, moves)
		}
		if filter, ok := position(p).(heuristicFilter); ok {
			return filter.filterByHeuristic(moves)
		}
		return moves
	}
}

// searchContext is the state that the searches of one turn share. None of it outlives the turn.
type searchContext struct {
	nodeBudget
	level          Level
	lookahead      lookahead
	rng            *rand.Rand
	transpositions transpositionTable
}

const (
	mediumBlockProbability    = 0.85
	hardSkipSearchProbability = 0.10
)

// lookahead is how far ahead a level looks on one turn.
type lookahead uint8

const (
	lookaheadNone lookahead = iota
	lookaheadWins
	lookaheadThreats
	lookaheadFull
)

func (l Level) sampleLookahead(rng *rand.Rand) lookahead {
	switch {
	case l == Easy:
		return lookaheadNone
	case l == Medium && rng.Float64() >= mediumBlockProbability:
		return lookaheadWins
	case l == Medium, l == Hard && rng.Float64() < hardSkipSearchProbability:
		return lookaheadThreats
	default:
		return lookaheadFull
	}
}

// nodeBudget stops a search at nodeLimit or when ctx is done.
type nodeBudget struct {
	ctx                  context.Context
	nodeCount, nodeLimit int
	isCanceled           bool
}

// pollIntervalNodes nodes take well under a millisecond in every game.
const pollIntervalNodes = 128

// consumeNode counts one node, or returns false if the budget is exhausted.
func (b *nodeBudget) consumeNode() bool {
	if b.nodeCount%pollIntervalNodes == 0 {
		b.pollContext()
	}
	if b.isExhausted() {
		return false
	}
	b.nodeCount++
	return true
}

func (b *nodeBudget) isExhausted() bool { return b.isCanceled || b.nodeCount >= b.nodeLimit }

// pollContext also checks the deadline, because a context's timer fires late while searches occupy every core.
func (b *nodeBudget) pollContext() {
	deadline, hasDeadline := b.ctx.Deadline()
	b.isCanceled = b.ctx.Err() != nil || hasDeadline && !time.Now().Before(deadline)
}
