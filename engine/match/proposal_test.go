package match_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/match"
)

// newStartedMatch seats Ann, Bob and, in a three-player game, Eve.
func newStartedMatch(t *testing.T, game engine.Game) match.Match {
	t.Helper()
	m, err := match.NewChallenge(match.Setup{Game: game.ID, TimeControl: testTimeControl}, ann, match.Person{}, startTime, newSeededRNG())
	for _, person := range []match.Person{bob, eve}[:game.SeatCount-1] {
		require.NoError(t, err)
		m, err = m.Join(person, startTime, newSeededRNG())
	}
	require.NoError(t, err)
	return m
}

// applyPresses applies the mover's presses: a cell name, ! to accept, #1 to pick a step, and S, M, L (X, O in Wild) to
// pick a piece.
func applyPresses(m match.Match, presses string) (_ match.Match, err error) {
	for token := range strings.FieldsSeq(presses) {
		mover, grid := m.Player(m.Mover()).Person, m.View(engine.NoSeat).Grid
		switch pieceIndex := max(strings.Index("SML", token), strings.Index("XO", token)); {
		case token == "!":
			m, err = m.AcceptProposal(mover, m.TurnCount(), startTime)
		case token[0] == '#':
			m, err = m.PickStep(mover, m.TurnCount(), int(token[1]-'1'))
		case pieceIndex >= 0:
			m, err = m.PickPiece(mover, m.TurnCount(), pieceIndex)
		default:
			m, err = m.PickCell(mover, m.TurnCount(), grid.CellAt(int(token[0]-'a'), int(token[1]-'1')))
		}
		if err != nil {
			break
		}
	}
	return m, err
}

// formatProposal lists the steps, with > before the active one, then the target cells, then ! if it is complete.
func formatProposal(m match.Match) string {
	p := m.BuildProposalView(m.Mover())
	var tokens []string
	for i, step := range p.Steps {
		token := "_"
		if move, chosen := p.FindMoveForStep(step); chosen {
			token = p.View.Grid.FormatMove(move)
		} else if step.From != nil {
			token = p.View.Grid.FormatCellName(*step.From) + "-"
		}
		if len(p.Steps) > 1 && i == p.ActiveIndex {
			token = ">" + token
		}
		tokens = append(tokens, token)
	}
	for _, cell := range p.ListTargetCells() {
		tokens = append(tokens, "("+p.View.Grid.FormatCellName(cell)+")")
	}
	if _, complete := p.ListProposedMoves(); complete {
		tokens = append(tokens, "!")
	}
	return strings.Join(tokens, " ")
}

const (
	morrisAllPlaced = "a1 ! b2 ! c3 ! b1 ! b3 ! a3 ! "
	// X has a small piece on a1 and O a medium one on b1.
	stacksOpening = "a1 ! M b1 ! "
)

func TestPressesBuildProposal(t *testing.T) {
	for _, c := range []struct {
		game              engine.Game
		presses, expected string
	}{
		{engine.Classic, "a1 b2", "b2 !"},
		{engine.Classic, "a1 a1", "_"},
		{engine.Four, "c1", "c6 !"},
		{engine.Four, "c1 c1", "_"},
		{engine.Four, "c1 ! c1", "c5 !"},

		{engine.Morris, morrisAllPlaced + "a1", "a1- (a2)"},
		{engine.Morris, morrisAllPlaced + "a1 a2", "a1-a2 (a2) !"},
		{engine.Morris, morrisAllPlaced + "a1 a2 c3", "c3- (c2)"},
		{engine.Morris, morrisAllPlaced + "a1 a2 a2", "a1- (a2)"},
		{engine.Morris, morrisAllPlaced + "a1 a2 a1", "_"},

		{engine.Wild, "a1", "Xa1 !"},
		{engine.Wild, "a1 #1", "Oa1 !"},
		{engine.Wild, "a1 #1 #1", "Xa1 !"},
		{engine.Wild, "O O a1 b1", "Ob1 !"},

		{engine.Stacks, stacksOpening + "b1", "Lb1 !"},
		{engine.Stacks, stacksOpening + "a1", "a1- (c1) (a2) (b2) (c2) (a3) (b3) (c3)"},
		{engine.Stacks, stacksOpening + "M a1", "Ma1 (a1) (c1) (a2) (b2) (c2) (a3) (b3) (c3) !"},
		{engine.Stacks, stacksOpening + "M M a1 c1", "a1-c1 (c1) (a2) (b2) (c2) (a3) (b3) (c3) !"},
		{engine.Stacks, stacksOpening + "b1 S", "_ (c1) (a2) (b2) (c2) (a3) (b3) (c3)"},

		{engine.Pairs, "a1", "a1 !"},
		{engine.Pairs, "a1 ! b2", "b2 >_"},
		{engine.Pairs, "a1 ! b2 c3 d4", "b2 >d4 !"},
		{engine.Pairs, "a1 ! b2 c3 #1 d4", ">d4 c3 !"},
		{engine.Pairs, "a1 ! #2 c3", ">_ c3"},
		{engine.Pairs, "a1 ! b2 c3 c3", "b2 >_"},
		{engine.Pairs, "a1 ! b2 c3 b2", ">_ _"},
		{engine.Pairs, "a1 ! a9 b9 ! b1 c1 ! c9 d9 ! d1 e1 ! a5 c5 ! f1", "f1 >_ !"},
	} {
		m, err := applyPresses(newStartedMatch(t, c.game), c.presses)
		require.NoError(t, err, c.presses)
		assert.Equal(t, c.expected, formatProposal(m), "%s: %s", c.game.ID, c.presses)
	}
}

func TestInvalidPressReturnsUserError(t *testing.T) {
	for _, c := range []struct {
		game     engine.Game
		presses  string
		expected match.UserError
	}{
		{engine.Classic, "a1 ! b1 ! a1", match.UserError(engine.ErrCellOccupied)},
		{engine.Classic, "#1", match.ErrStepAlreadyActive},
		{engine.Four, "a1 ! a1 ! a1 ! a1 ! a1 ! a1 ! a1", match.UserError(engine.ErrColumnFull)},
		{engine.Ultimate, "e5 ! a1", match.UserError(engine.ErrWrongBoard)},
		{engine.Four, "!", match.ErrNoColumn},
		{engine.Morris, morrisAllPlaced + "!", match.ErrNoPiece},
		{engine.Morris, "b2", match.UserError(engine.ErrForbiddenOpening)},
		{engine.Morris, "a1 ! b2 ! a1", match.UserError(engine.ErrMustPlacePiece)},
		{engine.Morris, morrisAllPlaced + "c1", match.UserError(engine.ErrMustMovePiece)},
		{engine.Morris, morrisAllPlaced + "b3", match.ErrPieceBlocked},
		{engine.Morris, morrisAllPlaced + "a1 c1", match.UserError(engine.ErrNotAdjacent)},
		{engine.Morris, morrisAllPlaced + "a1 !", match.ErrNoTarget},
		{engine.Siege, "b1 ! c1 ! c2 ! d3 ! a3 ! b4 ! c2", match.UserError(engine.ErrCellSticky)},
		{engine.Stacks, stacksOpening + "S b1", match.UserError(engine.ErrPieceTooSmall)},
		{engine.Stacks, stacksOpening + "b1 #1", match.ErrOnlyPiece},
		{engine.Stacks, stacksOpening + "c1 ! a3 ! S", match.UserError(engine.ErrReserveEmpty)},
		{engine.Pairs, "a1 ! b2 !", match.ErrIncompleteProposal},
	} {
		_, err := applyPresses(newStartedMatch(t, c.game), c.presses)
		assert.Equal(t, c.expected, err, "%s: %s", c.game.ID, c.presses)
	}
}

func TestHandleDeadlinePlaysOnlyCompleteProposal(t *testing.T) {
	for _, c := range []struct {
		game     engine.Game
		presses  string
		expected match.Ending
	}{
		{engine.Pairs, "a1 ! b2 c3", ""},
		{engine.Pairs, "a1 ! b2", match.ByTimeout},
		{engine.Morris, morrisAllPlaced + "a1 a2", ""},
		{engine.Morris, morrisAllPlaced + "a1", match.ByTimeout},
		{engine.Phantom, "a1 ! b1", ""},
		{engine.Phantom, "a1 ! a1", match.ByTimeout},
	} {
		m, err := applyPresses(newStartedMatch(t, c.game), c.presses)
		require.NoError(t, err)
		after := m.HandleDeadline(m.Deadline)
		assert.Equal(t, c.expected, after.Result.Ending, c.presses)
		assert.Equal(t, c.expected == "", after.TurnCount() > m.TurnCount())
	}
}

func TestDiscoveringHiddenMarkKeepsDeadlineAndTurn(t *testing.T) {
	m, err := applyPresses(newStartedMatch(t, engine.Phantom), "a1 ! a1")
	require.NoError(t, err)
	afterDiscovery, err := m.AcceptProposal(bob, 1, startTime.Add(30*time.Second))
	require.NoError(t, err)
	assert.Equal(t, m.Deadline, afterDiscovery.Deadline)
	assert.Equal(t, 1, afterDiscovery.TurnCount())
	assert.Equal(t, engine.X, afterDiscovery.View(engine.Second).Squares[0].Mark)
}
