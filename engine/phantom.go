package engine

import "errors"

// Phantom is tic-tac-toe in which a player sees only their own marks. Choosing a cell that the opponent occupies
// reveals it to that player, who then chooses again.
var Phantom = Game{ID: "phantom", SeatCount: 2, ExampleMoves: "b2 a1 a1 c1 a3", InitialState: phantomState{
	revealed: classicRules.newState(), knownBoards: [2]markBoard{newEmptyBoard(grid3x3), newEmptyBoard(grid3x3)},
}}

type phantomState struct {
	revealed placementState
	// knownBoards is the board as each seat sees it.
	knownBoards [2]markBoard
}

func (p phantomState) Turn() Seat       { return p.revealed.turn }
func (p phantomState) Outcome() Outcome { return p.revealed.outcome }

func (p phantomState) Moves() []Move {
	if p.Outcome().Over {
		return nil
	}
	return p.knownBoards[p.Turn()-First].listPlacements()
}

func (p phantomState) Play(move Move) (State, error) {
	known := &p.knownBoards[p.Turn()-First]
	switch next, err := p.revealed.Play(move); {
	case err == nil:
		p.revealed = next.(placementState)
	case !errors.Is(err, ErrCellOccupied), known.markAt(move.To) != EmptyMark:
		return nil, err
	}
	*known = known.withMark(move.To, p.revealed.board.markAt(move.To))
	return p, nil
}

func (p phantomState) reveal() State { return p.revealed }

// View starts from an empty board and adds only the marks that seat has placed or discovered.
func (p phantomState) View(seat Seat) View {
	if p.Outcome().Over {
		return p.revealed.View(seat)
	}
	view := View{Grid: grid3x3, Squares: make([]Square, grid3x3.CellCount()), LineLength: 3}
	view.TurnOrder, view.RemainingSteps = []Seat{p.Turn(), p.Turn().Opponent()}, 1
	if seat != NoSeat {
		view = view.withMarks(p.knownBoards[seat-First])
	}
	if seat == p.Turn() {
		view.Moves = p.Moves()
	}
	for cell, square := range view.Squares {
		if square.Mark == EmptyMark {
			view.Squares[cell].Terrain = TerrainHidden
		}
	}
	return view
}
