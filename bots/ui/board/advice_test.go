package board_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/ui/board"
	"noughts/bots/ui/uitest"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

func withComputedAdvice(t *testing.T, m match.Match) match.Match {
	for request, isPending := m.FindPendingAdviceRequest(); isPending; request, isPending = m.FindPendingAdviceRequest() {
		m = m.WithAdvice(request.ComputeAdvice(t.Context(), 1))
	}
	return m
}

func renderWithAdvice(t *testing.T, m match.Match) bots.Screen {
	return board.RenderMatch(board.MatchView{ID: 1, Match: withComputedAdvice(t, m), Viewer: m.Mover(), PicturesEnabled: true, Limits: uitest.Limits})
}

func TestAdviceMarkerIsOnPieceUntilSelected(t *testing.T) {
	listAdvisedLabels := func(presses string) (labels []string) {
		for _, button := range slices.Concat(renderWithAdvice(t, newDebatingMatch(t, engine.Wild, cpu.Perfect, presses)).Buttons...) {
			if strings.HasPrefix(button.Label, "💡") {
				labels = append(labels, button.Label)
			}
		}
		return labels
	}
	// Only an O at the top right wins at once. Each reserve begins with its own mark.
	const twoOsInTopRow = "2 a1 ! 1 b1 ! "
	assert.Equal(t, []string{"💡O"}, listAdvisedLabels(twoOsInTopRow))
	assert.Equal(t, []string{"💡O"}, listAdvisedLabels(twoOsInTopRow+"c1"))
	assert.Equal(t, []string{"💡★"}, listAdvisedLabels(twoOsInTopRow+"2"))
	assert.Empty(t, listAdvisedLabels(twoOsInTopRow+"2 c1"))
}

func TestObjectionIncludesOnlyCriticalReasons(t *testing.T) {
	renderText := func(m match.Match) string { return renderWithAdvice(t, m).Text.String() }
	slowerWinText := renderText(newDebatingMatch(t, engine.Classic, cpu.Perfect, "a1 ! b1 ! b2 ! c1 ! a2"))
	assert.Contains(t, slowerWinText, "Your proposal wins too, but bottom right wins at once. The strongest reply is")
	assert.Contains(t, slowerWinText, "The reply is drawn striped.")

	m := newDebatingMatch(t, engine.Classic, match.LevelLLM, "a1 ! b2 ! c3 ! c1 ! b1").WithLLMResponse(match.LLMResponse{Turn: []engine.Move{{To: 1}}})
	assert.Regexp(t, `(?s)model recommends top middle.*The CPU objects to your proposal \(a loss\)\. Lets the next`, renderText(m))

	m = withComputedAdvice(t, newDebatingMatch(t, engine.Classic, cpu.Perfect, "b2 ! b1"))
	m.AdviceState.Critique.Reason = coach.Reason{Kind: coach.ReasonNeutralMove}
	assert.Contains(t, renderText(m), "I object to your proposal (a loss). Better:")
}

// newDebatingMatch returns a match in which every player debates with adviser, after presses. Each press is a cell
// name, "!" for Accept, or the one-based index of a piece in the reserve.
func newDebatingMatch(t *testing.T, game engine.Game, adviser cpu.Level, presses string) match.Match {
	t.Helper()
	m, people := uitest.NewChallenge(game, "Ann")
	m, err := m.Join(people[1], time.Now(), rand.New(rand.NewPCG(1, 2)))
	require.NoError(t, err)
	for i := range m.Players {
		m.Players[i].Assistance = match.Assistance{Augmentation: match.AugmentationDebating, Augmentor: match.NewAugmentor(adviser)}
	}
	for name := range strings.FieldsSeq(presses) {
		switch mover := m.Player(m.Mover()).Person; {
		case name == "!":
			m, err = m.AcceptProposal(mover, m.TurnCount(), time.Now())
		case len(name) == 1:
			m, err = m.PickPiece(mover, m.TurnCount(), int(name[0]-'1'))
		default:
			m, err = m.PickCell(mover, m.TurnCount(), m.View(engine.NoSeat).Grid.CellAt(int(name[0]-'a'), int(name[1]-'1')))
		}
		require.NoError(t, err)
	}
	return m
}
