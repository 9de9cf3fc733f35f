package integration_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/llm/llmtest"
)

func withResultAnimations(h *harness) { h.config.animationCPUShare = 0.05 }

// playUntilWinningProposal returns a game in which Ann has proposed her winning move.
func (h *harness) playUntilWinningProposal() bottest.Message {
	m := h.playMoves(h.startGame(group), "a1", "a2", "b1", "b2")
	h.press(ann, m, "c1")
	// Let a Telegram group's rate limit recover.
	h.sleep(40 * time.Second)
	return h.reloadMessage(m)
}

func TestResultAnimationFollowsResultAndIsUploadedOnce(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.llmServer.QueueReplies(llmtest.Reply{Text: "Well played", Delay: 8 * time.Second})
		m := h.playUntilWinningProposal()
		var states []bottest.Message
		h.fakePlatform.Transcript().Watch(group, func(m bottest.Message) { states = append(states, m) })
		h.press(ann, m, "Accept")
		h.sleep(time.Second)
		h.fakePlatform.Transcript().Watch(group, nil)
		still, animated := states[len(states)-2], states[len(states)-1]
		assert.Contains(h, still.Text, "Ann wins")
		assert.Equal(h, []bool{false, true}, []bool{still.Animated, animated.Animated})
		assert.Equal(h, []any{still.Text, still.Alt, still.Buttons}, []any{animated.Text, animated.Alt, animated.Buttons})

		h.waitForText(group, "Well played")
		h.press(ann, m, "Play again")
		withRematchOffer := h.waitForText(group, "wants to play again")
		expected := animated
		if h.transport == webPage {
			// The page renders every message anew, and shows the still in place of the finished animation.
			expected = still
		}
		assert.Equal(h, []any{expected.PictureHash, animated.UploadCount}, []any{withRematchOffer.PictureHash, withRematchOffer.UploadCount})

		h.press(bob, m, "Play again")
		next := h.waitForText(group, "Bob's turn")
		assert.False(h, next.Animated)
		assert.NotContains(h, []string{"", still.PictureHash, animated.PictureHash}, next.PictureHash)
	}, withResultAnimations, withLLM(100))
}

func TestSlowResultAnimationNeverOverwritesRematch(t *testing.T) {
	forEachTransport(t, replicatedTransports, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "easy"})
		var wasSlowed atomic.Bool
		h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			if call.HasAnimation {
				wasSlowed.Store(true)
				return bottest.FaultSlow
			}
			return bottest.NoFault
		})
		h.routeToReplica(0)
		h.press(ann, m, "Resign", "Resign")
		require.True(h, wasSlowed.Load())
		h.routeToReplica(1)
		h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(h.reloadMessage(m), "Play again")))
		h.sleep(actionInterval)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		assert.False(h, h.reloadMessage(m).Animated)
	}, withResultAnimations)
}

func TestFailedResultAnimationIsNotRetried(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultNoAnimations, bottest.FaultNoPictures, bottest.FaultRateLimited} {
		t.Run(string(fault), func(t *testing.T) {
			forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
				m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "easy"})
				var attemptCount atomic.Int32
				h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
					if call.HasAnimation {
						attemptCount.Add(1)
						return fault
					}
					return bottest.NoFault
				})
				h.press(ann, m, "Resign", "Resign")
				h.sleep(20 * time.Second)
				assert.EqualValues(h, 1, attemptCount.Load())
				assert.Equal(h, []any{m.PictureHash, false}, []any{h.reloadMessage(m).PictureHash, h.reloadMessage(m).Animated})
				h.press(ann, m, "Play again")
				assert.Equal(h, m.PictureHash, h.reloadMessage(m).PictureHash, "the rematch has its picture")
			}, withResultAnimations)
		})
	}
}

func TestResultAnimationIsSkippedUnderLoad(t *testing.T) {
	for name, c := range map[string]struct {
		transport transport
		before    func(*harness)
	}{
		"burst of presses": {discordGateway, func(h *harness) {
			for id := range int64(80) {
				h.requireResponse(h.fakePlatform.Press(bottest.User{ID: 200 + id, Name: "Fan"}, h.findLatestMessage(group), "nothing"))
			}
		}},
		"rate limit nearly exhausted": {telegramPolling, func(h *harness) {
			for range 8 {
				h.requireResponse(h.fakePlatform.SendCommand(eve, group, bottest.Command{Name: "help"}))
				h.sleep(time.Second)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, []transport{c.transport}, func(h *harness) {
				m := h.startGame(group)
				c.before(h)
				for range 2 {
					h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(m, "Resign")))
				}
				h.sleep(70 * time.Second)
				assert.Contains(h, h.reloadMessage(m).Text, "Bob wins")
				assert.False(h, h.reloadMessage(m).Animated)
			}, withResultAnimations)
		})
	}
}

func TestResultAnimationUsesEachViewerTheme(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.pressMenu(bob, h.openMenu(bob, bob.DM(), "settings"), "Theme", "Regal")
		annMessage, bobMessage := startInvitedGame(h, h, ann.DM(), bottest.Command{})
		h.press(ann, annMessage, "Resign", "Resign")
		h.sleep(time.Second)
		assert.Equal(h, []bool{true, true}, []bool{h.reloadMessage(annMessage).Animated, h.reloadMessage(bobMessage).Animated})
		assert.NotEqual(h, h.reloadMessage(annMessage).PictureHash, h.reloadMessage(bobMessage).PictureHash)
	}, withResultAnimations)
}
