package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestPlayReturnsReasonForIllegalMove(t *testing.T) {
	movePiece := func(from, to engine.Cell) engine.Move { return engine.Move{HasFrom: true, From: from, To: to} }
	small := engine.Piece{Mark: engine.X, Size: engine.Small}
	const morrisAllPlaced, siegeAllPlaced = "a1 b2 c3 b1 b3 a3", "b1 c1 c2 d3 a3 b4"
	for _, c := range []struct {
		game       engine.Game
		priorMoves string
		move       engine.Move
		expected   engine.IllegalMoveError
	}{
		{engine.Classic, "b2", engine.Move{To: 4}, engine.ErrCellOccupied},
		{engine.Classic, "", engine.Move{To: 9}, engine.ErrMalformedMove},
		{engine.Classic, "", engine.Move{LeavingSeat: engine.First}, engine.ErrMalformedMove},
		{engine.Vanishing, "b1 b2 a2 c3 a1 c1", engine.Move{To: 1}, engine.ErrCellOccupied},
		{engine.Morris, "", engine.Move{To: 4}, engine.ErrForbiddenOpening},
		{engine.Morris, "a1 b2", movePiece(0, 1), engine.ErrMustPlacePiece},
		{engine.Morris, morrisAllPlaced, engine.Move{To: 2}, engine.ErrMustMovePiece},
		{engine.Morris, morrisAllPlaced, movePiece(7, 3), engine.ErrNotAdjacent},
		{engine.Morris, morrisAllPlaced, movePiece(4, 3), engine.ErrNotOwnPiece},
		{engine.Siege, "", engine.Move{To: 5}, engine.ErrCellLocked},
		{engine.Siege, "", engine.Move{To: 15}, engine.ErrCellExclusive},
		{engine.Siege, siegeAllPlaced, movePiece(6, 7), engine.ErrCellSticky},
		{engine.Stacks, "Sa1 Sb1", engine.Move{To: 1, Piece: small}, engine.ErrPieceTooSmall},
		{engine.Stacks, "Sa1 Sb1 Sc1 Sa2", engine.Move{To: 8, Piece: small}, engine.ErrReserveEmpty},
		{engine.Stacks, "Sa1 La1", movePiece(0, 1), engine.ErrNotOwnPiece},
		{engine.Phantom, "b2 b2", engine.Move{To: 4}, engine.ErrCellOccupied},
		{engine.Ultimate, "e5", engine.Move{To: 0}, engine.ErrWrongBoard},
		{engine.Ultimate, engine.Ultimate.ExampleMoves, engine.Move{To: 30}, engine.ErrBoardClosed},
		{engine.Four, "a6 a5 a4 a3 a2 a1", engine.Move{To: 0}, engine.ErrColumnFull},
	} {
		_, err := mustPlayMoves(t, c.game, c.priorMoves).Play(c.move)
		assert.Equal(t, c.expected, err, "%s after %s", c.game.ID, c.priorMoves)
	}
}

func TestOutcomeReportsWinnerAndCause(t *testing.T) {
	const x, o = engine.First, engine.Second
	for _, c := range []struct {
		game   engine.Game
		moves  string
		winner engine.Seat
		cause  engine.Cause
	}{
		{engine.Misere, "a1 a2 b1 b2 c1", o, engine.ByLosingLine},
		{engine.Wild, "Xa1 Xb1 Oa3 Xc1", o, engine.ByLine},
		{engine.Gomoku, "a1 a9 b1 b9 c1 c9 e1 e9 f1 h9 d1", x, engine.ByLine},
		{engine.Pairs, "a1 a9 b9 b1 c1 c9 d9 d1 e1 e9 h9 f1", x, engine.ByLine},
		// Moving the large piece uncovers O's top row, although it completes X's bottom row.
		{engine.Stacks, "Sa3 Sa1 La1 Sb1 Sb3 Mc1 a1-c3", o, engine.ByLine},
		{engine.Siege, "a1 b1 c2 a2 b3 d1", o, engine.ByBlockade},
		{engine.Morris, "a1 b2 c3 b1 b3 a3 a1-a2 b1-c1", o, engine.ByLine},
		{engine.Morris, "a1 b2 c3 b1 b3 a3 c3-c2 a3-a2 c2-c3 a2-a3 c3-c2 a3-a2 c2-c3 a2-a3", engine.NoSeat, engine.ByRepetition},
	} {
		assert.Equal(t, engine.Outcome{Over: true, Winner: c.winner, Cause: c.cause}, mustPlayMoves(t, c.game, c.moves).Outcome(), c.moves)
	}
}

func TestOneMoveCanCompleteTwoLines(t *testing.T) {
	view := mustPlayMoves(t, engine.Classic, "b1 b2 c1 c2 a2 b3 a3 c3 a1").View(engine.NoSeat)
	assert.Equal(t, [][]engine.Cell{{0, 1, 2}, {0, 3, 6}}, view.Lines)
}

func TestVanishingRemovesOldestMarkBeforeCheckingLines(t *testing.T) {
	const sixMoves = "a1 a2 b1 b2 c3 b3"
	assert.True(t, mustPlayMoves(t, engine.Vanishing, sixMoves).View(engine.NoSeat).Squares[0].VanishesNext)
	state := mustPlayMoves(t, engine.Vanishing, sixMoves+" c1")
	assert.False(t, state.Outcome().Over)
	assert.Zero(t, state.View(engine.NoSeat).Squares[0])
}

func TestTrioContinuesAfterOneSeatLeaves(t *testing.T) {
	state := engine.MustPlay(mustPlayMoves(t, engine.Trio, "a1"), engine.Move{LeavingSeat: engine.Third})
	assert.Equal(t, []engine.Seat{engine.Second, engine.First}, state.View(engine.NoSeat).TurnOrder)
	assert.Equal(t, engine.First, engine.MustPlay(state, engine.Move{To: 1}).Turn())
	assert.Equal(t, engine.Outcome{Over: true, Winner: engine.First, Cause: engine.ByLastRemaining}, engine.MustPlay(state, engine.Move{LeavingSeat: engine.Second}).Outcome())
}

func TestPhantomViewContainsOnlyOwnAndDiscoveredMarks(t *testing.T) {
	base, variant := mustPlayMoves(t, engine.Phantom, "b2 a1"), mustPlayMoves(t, engine.Phantom, "b2 b2 c3")
	assert.Equal(t, base.View(engine.NoSeat), variant.View(engine.NoSeat))
	assert.Equal(t, base.View(engine.First), variant.View(engine.First))
	assert.NotEqual(t, base.View(engine.Second), variant.View(engine.Second))

	afterDiscovery := engine.MustPlay(base, engine.Move{To: 0})
	require.Equal(t, engine.First, afterDiscovery.Turn())
	assert.Equal(t, engine.O, afterDiscovery.View(engine.First).Squares[0].Mark)
	assert.Len(t, afterDiscovery.Moves(), 7)
	assert.Equal(t, base.View(engine.Second), afterDiscovery.View(engine.Second))
}

func TestOnlyPhantomHasHiddenInfo(t *testing.T) {
	for _, game := range engine.Games {
		assert.Equal(t, game.ID == engine.Phantom.ID, engine.HasHiddenInfo(game.InitialState), game.ID)
	}
	revealed := engine.Reveal(mustPlayMoves(t, engine.Phantom, "b2 a1")).View(engine.NoSeat)
	assert.Equal(t, engine.X, revealed.Squares[4].Mark)
}
