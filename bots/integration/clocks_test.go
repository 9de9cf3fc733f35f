package integration_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/store"
)

func (h *harness) findMessagesContaining(room bottest.Room, text string) []bottest.Message {
	messages, _ := h.fakePlatform.Transcript().ListMessages(room)
	return slices.DeleteFunc(messages, func(m bottest.Message) bool { return !strings.Contains(m.Text, text) })
}

func TestClockExpiresOnTimeAndCarriesOverToRematch(t *testing.T) {
	runOnSampledTransports(t, oneTransportPerAdapter, func(h *harness) {
		for clock, turnTimeout := range map[string]time.Duration{"15s": 15 * time.Second, "5m": 5 * time.Minute} {
			m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Clock: clock})
			for range 2 {
				h.sleep(turnTimeout - time.Second)
				assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
				h.sleep(2 * time.Second)
				assert.Contains(h, h.reloadMessage(m).Text, "CPU wins on time")
				h.press(ann, m, "Play again")
			}
		}
	})
}

func TestOneDayClockSendsReminders(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Clock: "1d"})
		h.sleep(20 * time.Minute)
		h.press(bob, m, "Join")
		h.press(ann, m, "b2", "Accept")
		assert.Contains(h, h.reloadMessage(m).Text, "24 h")
		h.sleep(9 * time.Minute)
		assert.Empty(h, h.findMessagesContaining(group, "it's your move"))
		h.sleep(2 * time.Minute)
		require.Len(h, h.findMessagesContaining(group, "Bob, it's your move in Tic-tac-toe, with 24 h left"), 1)

		h.skipUntilTimeLeft(m, 4*time.Hour)
		assert.Len(h, h.findMessagesContaining(group, "with 4 h left"), 1)
		h.skipUntilTimeLeft(m, 2*time.Hour)
		h.sleep(2 * time.Hour)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann wins on time")
		assert.Len(h, h.findMessagesContaining(group, "it's your move"), 2)
	}, withAdjustableClock)
}

// loadMatchOfBoard returns the match of board, which must have a Resign button.
func (h *harness) loadMatchOfBoard(board bottest.Message) store.StoredMatch {
	h.Helper()
	action, _ := callback.ParseAction(bots.ButtonData(h.findButtonData(board, "Resign")))
	stored, err := h.store().Load(h.Context(), action.MatchID)
	require.NoError(h, err)
	return stored
}

func withAdjustableClock(h *harness) { h.config.clockOffset = &atomic.Int64{} }

// skipUntilTimeLeft steps the wall clock to each wake time of the match on board, until at most timeLeft remains. That
// is cheaper than sleeping for hours.
func (h *harness) skipUntilTimeLeft(board bottest.Message, timeLeft time.Duration) {
	for {
		stored := h.loadMatchOfBoard(h.reloadMessage(board))
		if stored.Match.Deadline.Sub(time.Now().Add(time.Duration(h.config.clockOffset.Load()))) <= timeLeft {
			return
		}
		h.config.clockOffset.Store(int64(time.Until(stored.MatchDueAt)))
		h.sleep(time.Second)
	}
}

func TestReminderMentionsOnlyMover(t *testing.T) {
	runOnSampledTransports(t, remoteTransports, func(h *harness) {
		h.press(bob, h.sendCommand(ann, group, bottest.Command{Name: "play", Clock: "1d"}), "Join")
		h.sleep(11 * time.Minute)
		reminders := h.findMessagesContaining(group, "it's your move")
		require.Len(h, reminders, 1)
		assert.Len(h, reminders[0].Mentions, 1)
	})
}

// relocateBoard presses the relocation button for board on a new list of games in room, and returns the note.
func (h *harness) relocateBoard(user bottest.User, room bottest.Room, board bottest.Message) string {
	h.Helper()
	action, _ := callback.ParseAction(bots.ButtonData(h.findButtonData(board, "Resign")))
	list := h.sendCommand(user, room, bottest.Command{Name: "games"})
	return h.requireResponse(h.fakePlatform.Press(user, list, string(callback.Action{Kind: callback.ActionRelocateBoard, MatchID: action.MatchID}.Encode())))
}

func TestRelocationRepostsBoardInSameChat(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		old := h.playMoves(h.startGame(group), "b2")
		assert.Contains(h, h.relocateBoard(eve, group, old), "aren't playing")
		h.relocateBoard(bob, group, old)
		h.sleep(time.Second)
		relocated := h.findLatestMessage(group)
		assert.Equal(h, ".../.X./...", relocated.FormatGrid())
		assert.Contains(h, h.reloadMessage(old).Text, "has moved to a newer message")
		assert.Empty(h, h.reloadMessage(old).Buttons)
		h.sleep(50 * time.Second)
		assert.Contains(h, h.reloadMessage(relocated).Text, "Ann wins on time", "relocation does not extend the deadline")
	})
}

func TestRelocationToDMKeepsGroupBoard(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		shared := h.startGame(group)
		h.relocateBoard(ann, ann.DM(), shared)
		dmCopy := h.findLatestMessage(ann.DM())
		h.press(ann, dmCopy, "b2", "Accept")
		h.press(bob, shared, "a1", "Accept")
		assert.Equal(h, []string{"O../.X./...", "O../.X./..."}, []string{h.reloadMessage(dmCopy).FormatGrid(), h.reloadMessage(shared).FormatGrid()})

		private := h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"})
		assert.Contains(h, h.relocateBoard(eve, group, private), "in another chat")
	})
}

func TestPersonaIsRemindedInDM(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "Owl")
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Clock: "1d", Side: "second"})
		h.press(bob, m, "Join")
		h.skipUntilTimeLeft(m, 23*time.Hour+55*time.Minute)
		assert.Len(h, h.findMessagesContaining(bob.DM(), "Owl, it's your move"), 1)
	}, withAdjustableClock)
}
