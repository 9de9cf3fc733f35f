package cpu

import "noughts/engine"

// position is a game state for searching: mutated in place, without allocation. It belongs to one search.
type position interface {
	turn() engine.Seat
	// outcome may omit Cause.
	outcome() engine.Outcome
	// appendMoves appends the candidate moves, most promising first: at least one in an unfinished game. They include a
	// win if there is one, and otherwise a block if there is one.
	appendMoves(dst []engine.Move) []engine.Move
	// canWin reports whether the mover can win on this turn.
	canWin() bool
	// play accepts any legal move, and undo reverts the latest.
	play(engine.Move)
	undo()
}

// heuristicFilter is a position in which a uniformly random move would look absurd.
type heuristicFilter interface {
	// filterByHeuristic returns the candidates that look good without a search.
	filterByHeuristic(candidates []engine.Move) []engine.Move
}

// undoStack implements undo by copying, for a small Board.
type undoStack[Board any] struct {
	current Board
	history []Board
}

func (s *undoStack[Board]) push() { s.history = append(s.history, s.current) }

func (s *undoStack[Board]) undo() {
	last := len(s.history) - 1
	s.current, s.history = s.history[last], s.history[:last]
}

// genericPosition adapts the engine.State of any game without hidden information.
type genericPosition struct {
	undoStack[engine.State]
	probeCount int
}

// maxWinProbes bounds the moves that canWin tries. On a large board, trying every reply to every move takes seconds.
const maxWinProbes = 60_000

func newGenericPosition(view engine.View) *genericPosition {
	return &genericPosition{current: view.PublicState}
}

func (p *genericPosition) turn() engine.Seat       { return p.current.Turn() }
func (p *genericPosition) outcome() engine.Outcome { return p.current.Outcome() }

func (p *genericPosition) appendMoves(dst []engine.Move) []engine.Move {
	return append(dst, p.current.Moves()...)
}

func (p *genericPosition) play(move engine.Move) {
	p.push()
	p.current = engine.MustPlay(p.current, move)
}

// canWin detects only single-move wins.
func (p *genericPosition) canWin() bool {
	if p.probeCount > maxWinProbes {
		return false
	}
	for _, move := range p.current.Moves() {
		if p.probeCount++; engine.MustPlay(p.current, move).Outcome().Winner == p.turn() {
			return true
		}
	}
	return false
}

func newWinOutcome(seat engine.Seat) engine.Outcome { return engine.Outcome{Over: true, Winner: seat} }

// hashedPosition lets negamax search any two-player game for forced results.
type hashedPosition struct {
	*genericPosition
	stateIDs map[engine.State]uint64
}

func newHashedPosition(view engine.View) evaluablePosition {
	return hashedPosition{newGenericPosition(view), map[engine.State]uint64{}}
}

func (hashedPosition) evaluate() score { return drawScore }
func (hashedPosition) mustBlock() bool { return false }

// canWin leaves wins to the search, which charges the moves that it tries to the budget.
func (hashedPosition) canWin() bool { return false }

// hash numbers states in order of first visit, because a randomly seeded hash would make the search nondeterministic.
func (p hashedPosition) hash() uint64 {
	if p.stateIDs[p.current] == 0 {
		p.stateIDs[p.current] = uint64(len(p.stateIDs) + 1)
	}
	return p.stateIDs[p.current]
}
