package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

func TestRefusedPrivateViewInBusyGroupCausesNoLoss(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		carl, dora := bottest.User{ID: 201, Name: "Carl"}, bottest.User{ID: 202, Name: "Dora"}
		busy := h.sendCommand(carl, group, bottest.Command{Name: "play", Game: "gomoku", Clock: "5m"})
		h.press(dora, busy, "Join")
		busy = h.reloadMessage(busy)
		zoomData := h.findButtonData(busy, "a1–e5")
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Game: "phantom", Clock: "15s"})
		// These edits leave one call of the group's limit per minute, which starts the other game.
		for range 16 {
			h.fakePlatform.Press(carl, busy, zoomData)
			h.sleep(time.Second)
		}
		h.fakePlatform.Press(bob, m, h.findButtonData(m, "Join"))
		m = h.waitForText(group, "Phantom · Three in a row wins, but you see only your own marks.\nAnn (X)")
		require.Contains(h, h.press(ann, m, "My board"), "too busy")
		for refusedAt := time.Now(); time.Since(refusedAt) < time.Minute && h.findLatestMessage(group).ViewerID != ann.ID; {
			h.sleep(actionInterval)
			h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(m, "My board")))
		}
		assert.Equal(h, ann.ID, h.findLatestMessage(group).ViewerID)
		assert.True(h, h.loadMatchOfBoard(m).Match.IsLive())
	})
}
