package integration_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine"
	"noughts/engine/record"
)

func TestMessageHistoryAndRatingAgreeOnWinner(t *testing.T) {
	endings := map[string]func(h *harness, m bottest.Message, seats [2]bottest.User, loserIndex int, isMisere bool){
		"a line": func(h *harness, m bottest.Message, seats [2]bottest.User, loserIndex int, isMisere bool) {
			cells := []string{"a1", "a2", "b1", "b2", "c1"}
			if (loserIndex == 1) == isMisere {
				cells = []string{"a1", "a2", "b1", "b2", "c3", "c2"}
			}
			h.playMovesAs(m, seats, cells...)
		},
		"resignation": func(h *harness, m bottest.Message, seats [2]bottest.User, loserIndex int, _ bool) {
			h.playMovesAs(m, seats, "a1", "b2")
			h.press(seats[loserIndex], m, "Resign", "Resign")
		},
		"time": func(h *harness, m bottest.Message, seats [2]bottest.User, loserIndex int, _ bool) {
			h.playMovesAs(m, seats, []string{"a1", "b2", "c3"}[:2+loserIndex]...)
			h.sleep(62 * time.Second)
		},
	}
	for _, game := range []engine.GameID{"classic", "misere"} {
		for endingName, endGame := range endings {
			t.Run(fmt.Sprint(game, " by ", endingName), func(t *testing.T) {
				runOnSampledTransports(t, oneTransportPerAdapter, func(h *harness) {
					m, seats := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Game: string(game)}), [2]bottest.User{ann, bob}
					h.press(bob, m, "Join")
					for round, loserIndex := range []int{0, 0, 1, 1, 0} {
						endGame(h, m, seats, loserIndex, game == "misere")
						require.Contains(h, h.reloadMessage(m).Text, seats[1-loserIndex].Name+" wins")
						h.requireLatestOutcome(m, seats[1-loserIndex], record.OutcomeWin)
						h.requireLatestOutcome(m, seats[loserIndex], record.OutcomeLoss)
						if round == 2 {
							// A pair has only three rated games a day.
							h.crashAndRestart(24 * time.Hour)
						}
						h.press(ann, m, "Play again")
						h.press(bob, m, "Play again")
						seats[0], seats[1] = seats[1], seats[0]
					}
				})
			})
		}
	}
}

func (h *harness) playMovesAs(m bottest.Message, seats [2]bottest.User, cells ...string) {
	for i, cell := range cells {
		h.press(seats[i%2], m, cell, "Accept")
	}
}

// requireLatestOutcome requires that user's latest history entry, its rating change and the text of m all match
// outcome.
func (h *harness) requireLatestOutcome(m bottest.Message, user bottest.User, outcome record.Outcome) {
	h.Helper()
	history, err := h.store().LoadHistory(h.Context(), h.lookUpAccount(user), 0, 1)
	require.NoError(h, err)
	latest := history.Games[0]
	require.Equal(h, outcome, latest.Outcome)
	require.NotNil(h, latest.RatingChange)
	require.Equal(h, outcome == record.OutcomeWin, latest.RatingChange.After.Points > latest.RatingChange.Before.Points)
	sign := map[record.Outcome]string{record.OutcomeWin: `\+`, record.OutcomeLoss: "-"}[outcome]
	require.Regexp(h, fmt.Sprintf(`%s %.0f\?? \(%s\d+\)`, user.Name, latest.RatingChange.After.Points, sign), h.reloadMessage(m).Text)
}

func TestOneDeviceGameIsNotRecorded(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.pressMenu(ann, h.sendCommand(ann, ann.DM(), bottest.Command{Name: "home"}), "Opponent", "One device", "Play new game")
		m := h.findLatestMessage(ann.DM())
		assert.Contains(h, m.Text, "Ann (X) vs Guest (O)")
		h.playMovesAs(m, [2]bottest.User{ann, ann}, "a1", "a2", "b1", "b2", "c1")
		assert.Contains(h, h.reloadMessage(m).Text, "Ann 1 · Guest 0 · Draws 0\n\n🏆 Ann wins")
		h.press(ann, m, "Play again", "Resign", "Resign")
		assert.Contains(h, h.reloadMessage(m).Text, "Guest 0 · Ann 2 · Draws 0\n\n🏳️ Ann wins: Guest resigned.")
		assert.Zero(h, h.loadTally(ann))
	})
}
