package engine

import (
	"slices"
	"strings"
)

// movementRules describes a game in which each player places three pieces, then moves one per turn to an adjacent cell.
// Three in a row wins, and a player with no legal move loses.
type movementRules struct {
	// layout has one string per row: . is plain, x and o are exclusive, # is locked and : is sticky.
	layout []string
	// movesAlongLines restricts moves to the lines of three. Otherwise all 8 directions are allowed.
	movesAlongLines bool
	// forbiddenOpenings are the cells on which the game's first piece may not be placed.
	forbiddenOpenings []Cell

	grid    Grid
	terrain []Square
	paths   [][]Cell
}

const piecesPerSeat = 3

var squareBySymbol = map[rune]Square{'x': {Terrain: TerrainExclusive, Owner: X}, 'o': {Terrain: TerrainExclusive, Owner: O}, '#': {Terrain: TerrainLocked}, ':': {Terrain: TerrainSticky}}

func (r movementRules) newGame(id GameID, example string) Game {
	r.grid = Grid{Columns: len(r.layout[0]), Rows: len(r.layout)}
	for _, symbol := range strings.Join(r.layout, "") {
		r.terrain = append(r.terrain, squareBySymbol[symbol])
	}
	if r.movesAlongLines {
		r.paths = r.grid.ListLines(piecesPerSeat)
	}
	return Game{ID: id, SeatCount: 2, ExampleMoves: example, InitialState: repetitionState{State: movementState{rules: &r, board: newEmptyBoard(r.grid), turn: First}}}
}

func (r *movementRules) isAdjacent(from, to Cell) bool {
	fromColumn, fromRow := r.grid.ToCoordinates(from)
	if !(Area{fromColumn - 1, fromRow - 1, grid3x3}).Contains(r.grid.ToCoordinates(to)) {
		return false
	}
	return !r.movesAlongLines || slices.ContainsFunc(r.paths, func(path []Cell) bool { return slices.Contains(path, from) && slices.Contains(path, to) })
}

type movementState struct {
	rules *movementRules
	board markBoard
	gameStatus
}

// countReserve is clamped to 0, because ListCellVariations can give seat an extra piece.
func (s movementState) countReserve(seat Seat) int {
	return max(piecesPerSeat-s.board.countMarks(seat.Mark()), 0)
}

func (s movementState) Moves() (moves []Move) {
	if !s.outcome.Over {
		moves = slices.AppendSeq(make([]Move, 0, len(s.board)), s.yieldLegalMoves)
	}
	return moves
}

func (s movementState) yieldLegalMoves(yield func(Move) bool) {
	allPlaced := s.countReserve(s.turn) == 0
	for from := range Cell(len(s.board)) {
		if allPlaced && s.board.markAt(from) != s.turn.Mark() || !allPlaced && from > 0 {
			continue
		}
		for to := range Cell(len(s.board)) {
			if move := (Move{To: to, HasFrom: allPlaced, From: from}); s.board.markAt(to) == EmptyMark && s.validateMove(move, allPlaced) == nil && !yield(move) {
				return
			}
		}
	}
}

func (s movementState) validateMove(move Move, allPlaced bool) error {
	r, mark := s.rules, s.turn.Mark()
	switch target := r.terrain[move.To]; {
	case move.HasFrom && s.board.markAt(move.From) != mark:
		return ErrNotOwnPiece
	case move.HasFrom && !allPlaced:
		return ErrMustPlacePiece
	case move.HasFrom && r.terrain[move.From].Terrain == TerrainSticky:
		return ErrCellSticky
	case target.Terrain == TerrainLocked:
		return ErrCellLocked
	case !move.HasFrom && allPlaced:
		return ErrMustMovePiece
	case s.board.markAt(move.To) != EmptyMark:
		return ErrCellOccupied
	case target.Terrain == TerrainExclusive && target.Owner != mark:
		return ErrCellExclusive
	case move.HasFrom && !r.isAdjacent(move.From, move.To):
		return ErrNotAdjacent
	case slices.Contains(r.forbiddenOpenings, move.To) && s.board.countMarks(EmptyMark) == len(s.board):
		return ErrForbiddenOpening
	}
	return nil
}

func (s movementState) Play(move Move) (State, error) {
	if err := validateMoveBasics(s.outcome, s.rules.grid, move, Move{Piece: move.Piece, LeavingSeat: move.LeavingSeat}); err != nil {
		return nil, err
	} else if err := s.validateMove(move, s.countReserve(s.turn) == 0); err != nil {
		return nil, err
	}
	mover := s.turn
	if move.HasFrom {
		s.board = s.board.withMark(move.From, EmptyMark)
	}
	s.board, s.turn = s.board.withMark(move.To, mover.Mark()), mover.Opponent()
	if s.board.isInLine(s.rules.grid, move.To, piecesPerSeat) {
		s.outcome = newWinOutcome(mover, ByLine)
	} else if s.isBlockaded() {
		s.outcome = newWinOutcome(mover, ByBlockade)
	}
	return s, nil
}

func (s movementState) isBlockaded() bool {
	for range s.yieldLegalMoves {
		return false
	}
	return true
}

func (s movementState) View(Seat) View {
	view := newPublicView(s, s.rules.grid, piecesPerSeat)
	copy(view.Squares, s.rules.terrain)
	for _, seat := range []Seat{First, Second} {
		view.Reserves = append(view.Reserves, []PieceSupply{{Piece: Piece{Mark: seat.Mark()}, Count: s.countReserve(seat)}})
	}
	view.Paths = s.rules.paths
	return view.withMarks(s.board)
}
