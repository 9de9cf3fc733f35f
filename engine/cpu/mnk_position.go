package cpu

import (
	"math/bits"
	"sync"

	"noughts/engine"
)

// mnkParams are the search parameters of one m,n,k-game.
type mnkParams struct {
	marksPerTurn int
	// windowWeights is the value of an open window, indexed by its mark count.
	windowWeights [maxLineLength + 1]int32
	// beamWidth is how many quiet moves a search tries. Zero means all, unsorted.
	beamWidth int
	// heuristicMoveCount is how many moves filterByHeuristic keeps.
	heuristicMoveCount int
}

var (
	newGomokuPosition = newMNKFactory(engine.Gomoku,
		mnkParams{marksPerTurn: 1, windowWeights: [...]int32{0, 1, 7, 35, 120, 1000, 0}, beamWidth: 12, heuristicMoveCount: 3})
	newPairsPosition = newMNKFactory(engine.Pairs,
		mnkParams{marksPerTurn: 2, windowWeights: [...]int32{0, 1, 5, 16, 40, 50, 500}, beamWidth: 9, heuristicMoveCount: 4})
	newTrioPosition = newMNKFactory(engine.Trio,
		mnkParams{marksPerTurn: 1, windowWeights: [...]int32{0, 1, 4, 12, 100, 0, 0}, heuristicMoveCount: 16})
)

// mnkLayout is the immutable part of an m,n,k-game, which all searches share.
type mnkLayout struct {
	mnkParams
	lineLength int
	// windowCells lists the cells of each window, and cellWindows the windows of each cell.
	windowCells [][]engine.Cell
	cellWindows [][]uint16
	// centrality is indexed by cell, and highest at the center of the board.
	centrality []int32
}

// newMNKFactory returns a constructor of game's positions, which builds their layout on first use.
func newMNKFactory(game engine.Game, params mnkParams) func(engine.View) evaluablePosition {
	loadLayout := sync.OnceValue(func() *mnkLayout {
		view := game.InitialState.View(engine.NoSeat)
		l := &mnkLayout{mnkParams: params, lineLength: view.LineLength, windowCells: view.Grid.ListLines(view.LineLength)}
		l.cellWindows = make([][]uint16, view.Grid.CellCount())
		for i, line := range l.windowCells {
			for _, cell := range line {
				l.cellWindows[cell] = append(l.cellWindows[cell], uint16(i))
			}
		}
		for cell, windows := range l.cellWindows {
			l.centrality = append(l.centrality, int32(2*len(windows)-computeCenterDistance(view.Grid, engine.Cell(cell))/2))
		}
		return l
	})
	return func(view engine.View) evaluablePosition { return newMNKPosition(loadLayout(), view) }
}

// mnkPosition is a position of an m,n,k-game: marks go on any empty cell and never move. A window is a run of
// lineLength cells. It is open if it contains the marks of exactly one player.
type mnkPosition struct {
	*mnkLayout
	board      []engine.Mark
	emptyCount int
	windows    []window
	// openWindows is indexed by owner and mark count.
	openWindows [engine.Triangle + 1][maxLineLength + 1]windowSet
	nextSeats   [engine.Third + 1]engine.Seat
	undoStack[mnkState]

	// cellPriorities and isListed are scratch buffers, indexed by cell.
	cellPriorities []int32
	isListed       []bool
	// threatMoveStack holds the move lists of all positions on the current threatSearch path.
	threatMoveStack []engine.Move
}

const maxLineLength = 6

type mnkState struct {
	zobristHash    uint64
	lastCell       engine.Cell
	mover          engine.Seat
	remainingSteps int
	result         engine.Outcome
}

type window struct {
	owner     engine.Mark
	markCount uint8
	// blockedCount counts the first mark that is not the owner's and all marks placed after it.
	blockedCount uint8
}

type windowSet struct {
	words []uint64
	size  int
}

func (s *windowSet) add(index uint16)    { s.words[index/64] |= 1 << (index % 64); s.size++ }
func (s *windowSet) remove(index uint16) { s.words[index/64] &^= 1 << (index % 64); s.size-- }

func (s *windowSet) all(yield func(int) bool) {
	for i := 0; s.size > 0 && i < len(s.words); i++ {
		for word := s.words[i]; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

func newMNKPosition(layout *mnkLayout, view engine.View) *mnkPosition {
	cellCount := len(view.Squares)
	p := &mnkPosition{
		mnkLayout: layout, board: make([]engine.Mark, cellCount), emptyCount: cellCount, windows: make([]window, len(layout.windowCells)),
		cellPriorities: make([]int32, cellCount), isListed: make([]bool, cellCount),
	}
	for mark := engine.X; mark <= engine.Triangle; mark++ {
		for markCount := 1; markCount <= layout.lineLength; markCount++ {
			p.openWindows[mark][markCount].words = make([]uint64, len(layout.windowCells)/64+1)
		}
	}
	for i, seat := range view.TurnOrder {
		p.nextSeats[seat] = view.TurnOrder[(i+1)%len(view.TurnOrder)]
	}
	for cell, square := range view.Squares {
		if square.Mark != engine.EmptyMark {
			p.placeMark(engine.Cell(cell), square.Mark)
		}
	}
	p.current.mover, p.current.remainingSteps = view.Turn(), view.RemainingSteps
	return p
}

func (p *mnkPosition) turn() engine.Seat       { return p.current.mover }
func (p *mnkPosition) outcome() engine.Outcome { return p.current.result }

func (p *mnkPosition) hash() uint64 {
	return p.current.zobristHash ^ uint64(p.current.mover) ^ uint64(p.current.remainingSteps)<<2
}

func (p *mnkPosition) placeMark(cell engine.Cell, mark engine.Mark) {
	p.board[cell] = mark
	p.emptyCount--
	p.current.zobristHash ^= mixHash(uint64(cell)<<2 | uint64(mark))
	for _, i := range p.cellWindows[cell] {
		w := &p.windows[i]
		if w.blockedCount > 0 {
			w.blockedCount++
			continue
		}
		if w.markCount > 0 {
			p.openWindows[w.owner][w.markCount].remove(i)
		}
		if w.markCount > 0 && w.owner != mark {
			w.blockedCount = 1
			continue
		}
		w.owner, w.markCount = mark, w.markCount+1
		p.openWindows[mark][w.markCount].add(i)
	}
}

func (p *mnkPosition) play(move engine.Move) {
	p.push()
	state := &p.current
	p.placeMark(move.To, state.mover.Mark())
	if state.lastCell = move.To; p.openWindows[state.mover.Mark()][p.lineLength].size > 0 {
		state.result = newWinOutcome(state.mover)
	} else {
		state.result.Over = p.emptyCount == 0
	}
	if state.remainingSteps--; state.remainingSteps == 0 {
		state.mover, state.remainingSteps = p.nextSeats[state.mover], p.marksPerTurn
	}
}

func (p *mnkPosition) undo() {
	cell := p.current.lastCell
	p.board[cell] = engine.EmptyMark
	p.emptyCount++
	for _, i := range p.cellWindows[cell] {
		w := &p.windows[i]
		if w.blockedCount > 0 {
			w.blockedCount--
		} else {
			p.openWindows[w.owner][w.markCount].remove(i)
			w.markCount--
		}
		if w.blockedCount == 0 && w.markCount > 0 {
			p.openWindows[w.owner][w.markCount].add(i)
		}
	}
	p.undoStack.undo()
}
