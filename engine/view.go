package engine

import "slices"

// Mark is a piece's shape and color.
type Mark uint8

// The marks.
const (
	EmptyMark Mark = iota
	X
	O
	Triangle
)

// Mark returns the mark that represents the seat.
func (s Seat) Mark() Mark { return Mark(s) }

// Size is a piece's size. It is zero in games without sizes.
type Size uint8

// The sizes.
const (
	Small Size = iota + 1
	Medium
	Large
)

// Piece is the occupant of a cell. The zero Piece means none.
type Piece struct {
	Mark Mark `json:"mark"`
	Size Size `json:"size,omitempty"`
}

// Terrain is a special property of a cell.
type Terrain uint8

// The terrains.
const (
	TerrainPlain Terrain = iota
	// TerrainExclusive accepts only pieces of the square's Owner.
	TerrainExclusive
	// TerrainLocked accepts no piece.
	TerrainLocked
	// TerrainSticky prevents a piece from being moved away.
	TerrainSticky
	// TerrainHidden may hold a piece that the viewer cannot see.
	TerrainHidden
)

// Square is a cell's contents as visible to one viewer.
type Square struct {
	Piece
	VanishesNext bool
	// CoveredMarks holds the marks of the Small and the Medium piece under the top piece.
	CoveredMarks [2]Mark
	Terrain      Terrain
	Owner        Mark
}

// PieceSupply is how many of one kind of piece a player can still place.
type PieceSupply struct {
	Piece     Piece
	Count     int
	Unlimited bool
}

// Region is a sub-board.
type Region struct {
	Area
	Winner Mark
	// Closed is true once the region is won or full.
	Closed bool
}

// View is a position as one seat sees it. All output for players and all CPU decisions are derived from a View.
type View struct {
	Grid    Grid
	Squares []Square
	// Lines are the completed lines, each ordered from end to end. A line of Regions consists of their center cells.
	Lines [][]Cell
	// LineLength is the minimum number of marks in a line.
	LineLength int
	LineLoses  bool

	// TurnOrder lists the remaining seats, starting with the one to move. It is empty once the game is over.
	TurnOrder []Seat
	// Moves are the legal moves, if the viewer may know them.
	Moves []Move
	// RemainingSteps is the number of moves left in the turn, unless one ends the game. Each can be any of Moves,
	// provided that their To cells differ.
	RemainingSteps int
	// Reserves holds the pieces that each seat can place, indexed from First. It is nil if each player has an unlimited
	// supply of one kind.
	Reserves [][]PieceSupply

	// HasGravity is true if a piece falls to the lowest empty cell of its column.
	HasGravity bool
	Regions    []Region
	// Paths are the lines along which pieces move. It is nil if movement is not restricted to lines.
	Paths [][]Cell

	// PublicState is the position itself. It is nil while the game has hidden information.
	PublicState State
}

// newPublicView returns the fields common to two-player games without hidden information, with empty squares.
func newPublicView(state State, grid Grid, lineLength int) View {
	view := View{Grid: grid, Squares: make([]Square, grid.CellCount()), LineLength: lineLength, Moves: state.Moves(), PublicState: state}
	if !state.Outcome().Over {
		view.TurnOrder, view.RemainingSteps = []Seat{state.Turn(), state.Turn().Opponent()}, 1
	}
	return view
}

// withMarks adds the marks of board and, once the game is over, its completed lines.
func (v View) withMarks(board markBoard) View {
	for cell := range v.Squares {
		v.Squares[cell].Mark = board.markAt(Cell(cell))
	}
	if len(v.TurnOrder) == 0 {
		v.Lines = board.findLines(v.Grid, v.LineLength)
	}
	return v
}

// HasHiddenInfo reports whether the seats have different views of state.
func HasHiddenInfo(state State) bool { return Reveal(state) != state }

// Reveal returns state with all hidden information visible, for use after play has stopped.
func Reveal(state State) State {
	if revealer, ok := state.(interface{ reveal() State }); ok {
		return revealer.reveal()
	}
	return state
}

// Turn returns the seat to move, or NoSeat once the game is over.
func (v View) Turn() Seat {
	if len(v.TurnOrder) == 0 {
		return NoSeat
	}
	return v.TurnOrder[0]
}

// Reserve returns the pieces that seat can still place.
func (v View) Reserve(seat Seat) []PieceSupply {
	if v.Reserves == nil || seat == NoSeat {
		return nil
	}
	return v.Reserves[seat-First]
}

// FindPieceForMove returns the piece that the seat to move places or moves with move.
func (v View) FindPieceForMove(move Move) Piece {
	switch {
	case move.HasFrom:
		return v.Squares[move.From].Piece
	case move.Piece != Piece{}:
		return move.Piece
	}
	return Piece{Mark: v.Turn().Mark()}
}

// IsInLine reports whether cell is part of a completed line.
func (v View) IsInLine(cell Cell) bool {
	return slices.ContainsFunc(v.Lines, func(line []Cell) bool { return slices.Contains(line, cell) })
}
