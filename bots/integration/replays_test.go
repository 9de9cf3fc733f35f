package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// playResignedGame returns a finished game with one move, whose replay is cheap to render.
func (h *harness) playResignedGame(room bottest.Room) bottest.Message {
	m := h.playMoves(h.startGame(room), "b2")
	h.press(bob, m, "Resign", "Resign")
	return h.reloadMessage(m)
}

func TestSpectatorCanPostReplayWithinRateLimit(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		game := h.playResignedGame(group)
		h.sleep(time.Minute)
		for range 2 {
			assert.Empty(h, h.press(eve, game, "Replay"))
		}
		replay := h.findLatestMessage(group)
		assert.Regexp(h, `Replay: Tic-tac-toe · 1 turn\nAnn \(X\) vs Bob \(O\)\n.*Ann wins: Bob resigned`, replay.Text)
		assert.True(h, replay.Animated)
		assert.Zero(h, replay.ViewerID)
		assert.Equal(h, game, h.reloadMessage(game))
		assert.Contains(h, h.press(eve, game, "Replay"), "several replays")

		dmMenu := h.openMenu(eve, eve.DM(), "home")
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, dmMenu, h.findButtonData(game, "Replay"))), "history")

		viewer, _ := h.pressMenu(ann, h.openMenu(ann, ann.DM(), "history"), "1")
		h.pressMenu(ann, viewer, "Replay")
		assert.Equal(h, replay.PictureHash, h.findLatestMessage(ann.DM()).PictureHash)
		assert.Equal(h, viewer, h.reloadMessage(viewer))
	})
}

func TestReplayRespondsBeforeUploadAndQueueIsBounded(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		game := h.playResignedGame(group)
		h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			assert.False(h, call.IsResponse && call.HasAnimation)
			if call.IsResponse && call.HasPicture {
				return bottest.FaultSlow
			}
			return bottest.NoFault
		})
		for id := range int64(4) {
			h.fakePlatform.Press(bottest.User{ID: 200 + id, Name: "Fan"}, game, h.findButtonData(game, "Replay"))
			h.sleep(menuPressInterval)
		}
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, game, h.findButtonData(game, "Replay"))), "Try again in a minute")
		h.sleep(time.Minute)
		assert.True(h, h.findLatestMessage(group).Animated)
	})
}

func TestReplayRejectionStatesReason(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		game := h.playResignedGame(group)
		for _, fault := range []bottest.Fault{bottest.FaultNoAnimations, bottest.FaultNoPictures} {
			h.sleep(time.Minute)
			h.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault { return fault })
			h.press(ann, game, "Replay")
			m := h.waitForText(group, "can't post a GIF here")
			assert.Equal(h, fault == bottest.FaultNoAnimations, m.PictureHash != "")
		}
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Pictures: on")
		assert.Contains(h, h.press(ann, game, "Replay"), "pictures are turned off")

		results, _ := h.telegram.SendInlineQuery(ann, "tic").WaitForResults()
		inline := h.telegram.ChooseInlineResult(results[0], bottest.Room{ID: 777, InteractionOnly: true})
		h.press(bob, inline, "Join", "Resign", "Resign")
		assert.Contains(h, h.press(bob, inline, "Replay"), "can't post a GIF here")
	})
}

func TestReplayDoesNotRevealAnonymousPlayer(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Change user", "Anonymous")
		game := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "easy"})
		h.press(ann, game, "Resign", "Resign", "Replay")
		replay := h.findLatestMessage(ann.DM())
		require.Contains(h, replay.Text, "Replay")
		assert.NotContains(h, replay.Text, "Ann")

		publicMessage := h.sendCommand(ann, group, bottest.Command{Name: "stats"})
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(ann, publicMessage, h.findButtonData(h.reloadMessage(game), "Replay"))), "in a DM")
	})
}

func TestReplayIsPostedInInteractionOnlyChat(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		room := bottest.Room{ID: 777, InteractionOnly: true}
		h.press(ann, h.playResignedGame(room), "Replay")
		assert.True(h, h.findLatestMessage(room).Animated)
		assert.Contains(h, h.findLatestMessage(room).Alt, "A replay of the game")
	})
}

func TestUserHasOnePendingReplay(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		game := h.playResignedGame(group)
		h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			if call.IsResponse && call.HasPicture {
				return bottest.FaultSlow
			}
			return bottest.NoFault
		})
		h.fakePlatform.Press(eve, game, h.findButtonData(game, "Replay"))
		h.sleep(menuPressInterval)
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, game, h.findButtonData(game, "Replay"))), "several replays")
		h.sleep(10 * time.Second)
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		assert.Empty(h, h.press(eve, game, "Replay"))
	})
}
