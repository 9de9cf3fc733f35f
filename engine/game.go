// Package engine implements the rules of every game: positions, moves and what each seat may see. It has no clock, I/O
// or randomness, so replays, searches and live matches all use the same Play.
package engine

// Seat is a one-based position in the turn order.
type Seat uint8

// The seats. NoSeat means a spectator, or no winner.
const (
	NoSeat Seat = iota
	First
	Second
	Third
)

// Opponent returns the other seat of a two-player game.
func (s Seat) Opponent() Seat { return First + Second - s }

// Move is one action of a player. A turn can consist of several.
type Move struct {
	To Cell `json:"to"`
	// HasFrom is true if the piece is moved from cell From instead of being placed.
	HasFrom bool `json:"lifts,omitempty"`
	From    Cell `json:"from,omitempty"`
	// Piece is set only if the player can choose which piece to place.
	Piece Piece `json:"piece,omitzero"`
	// LeavingSeat, if set, removes that seat from a game of more than two players, and has no other effect. Such a move
	// is legal at any time, and State.Moves never lists it.
	LeavingSeat Seat `json:"leaver,omitempty"`
}

// Outcome is whether a game is over, who won and why. A draw has no Winner.
type Outcome struct {
	Over   bool
	Winner Seat
	Cause  Cause
}

// Cause is the rule that ended a game.
type Cause uint8

// The causes.
const (
	// ByLine means that the winner owns a line or, in Wild, completed one.
	ByLine Cause = iota + 1
	// ByLosingLine means that the loser completed a line in a game where lines lose.
	ByLosingLine
	ByFullBoard
	ByRepetition
	// ByBlockade means that the loser had no legal move.
	ByBlockade
	ByLastRemaining
)

func newWinOutcome(winner Seat, cause Cause) Outcome {
	return Outcome{Over: true, Winner: winner, Cause: cause}
}

func newDrawOutcome(cause Cause) Outcome { return newWinOutcome(NoSeat, cause) }

// State is an immutable, comparable position. Equal positions compare equal after WithoutHistory.
type State interface {
	// Turn returns the seat to move. A move does not always change it.
	Turn() Seat
	// Moves is empty exactly when the game is over. It reveals nothing that is hidden from the seat to move.
	Moves() []Move
	// Play returns the next state for a move in Moves, and an IllegalMoveError for any other.
	Play(Move) (State, error)
	Outcome() Outcome
	// View returns only the information that the seat may know.
	View(Seat) View
}

// gameStatus is the part of a State that implements Turn and Outcome.
type gameStatus struct {
	turn    Seat
	outcome Outcome
}

func (s gameStatus) Turn() Seat       { return s.turn }
func (s gameStatus) Outcome() Outcome { return s.outcome }

// MustPlay returns state after moves. It panics if one is illegal.
func MustPlay(state State, moves ...Move) State {
	for _, move := range moves {
		var err error
		if state, err = state.Play(move); err != nil {
			panic("engine.MustPlay: " + err.Error())
		}
	}
	return state
}

// EndsTurn reports whether the move from before to next completed a turn.
func EndsTurn(before, next State) bool { return next.Turn() != before.Turn() || next.Outcome().Over }

// GameID identifies a game in commands, storage and catalog keys.
type GameID string

// Game is a set of rules.
type Game struct {
	ID           GameID
	SeatCount    int
	InitialState State
	// ExampleMoves is a move sequence, in the notation of Grid.FormatMove, whose final position illustrates the game.
	ExampleMoves string
}

// Games lists every game, the default first.
var Games = []Game{Classic, Misere, Wild, Vanishing, Morris, Stacks, Siege, Phantom, Trio, Gomoku, Pairs, Ultimate, Four}

// FindGame returns the game in Games with id.
func FindGame(id GameID) (Game, bool) {
	for _, game := range Games {
		if game.ID == id {
			return game, true
		}
	}
	return Game{}, false
}

// IllegalMoveError is the reason why Play rejects a move. Its value is a catalog key suffix.
type IllegalMoveError string

func (e IllegalMoveError) Error() string { return "illegal move: " + string(e) }

// The reasons.
const (
	ErrGameOver IllegalMoveError = "game_over"
	// ErrMalformedMove is a move that no button produces, such as one outside the grid.
	ErrMalformedMove    IllegalMoveError = "not_offered"
	ErrCellOccupied     IllegalMoveError = "cell_occupied"
	ErrColumnFull       IllegalMoveError = "column_full"
	ErrWrongBoard       IllegalMoveError = "wrong_board"
	ErrBoardClosed      IllegalMoveError = "board_closed"
	ErrCellLocked       IllegalMoveError = "cell_locked"
	ErrCellExclusive    IllegalMoveError = "cell_exclusive"
	ErrCellSticky       IllegalMoveError = "cell_sticky"
	ErrForbiddenOpening IllegalMoveError = "forbidden_opening"
	ErrNotAdjacent      IllegalMoveError = "not_adjacent"
	ErrPieceTooSmall    IllegalMoveError = "piece_too_small"
	ErrReserveEmpty     IllegalMoveError = "reserve_empty"
	ErrMustPlacePiece   IllegalMoveError = "must_place_piece"
	ErrMustMovePiece    IllegalMoveError = "must_move_piece"
	ErrNotOwnPiece      IllegalMoveError = "not_own_piece"
)

// validateMoveBasics runs the checks that every Play shares. unsupportedFields holds the fields of move that the game does
// not use, which must be zero.
func validateMoveBasics(outcome Outcome, grid Grid, move, unsupportedFields Move) error {
	switch {
	case outcome.Over:
		return ErrGameOver
	case !grid.ContainsCell(move.To), !grid.ContainsCell(move.From), !move.HasFrom && move.From != 0, unsupportedFields != Move{}:
		return ErrMalformedMove
	}
	return nil
}
