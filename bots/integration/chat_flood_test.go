package integration_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// floodAction is the action that a flooding user repeats in the group.
type floodAction func(h *harness, user bottest.User)

func newCommandFlood(command bottest.Command) floodAction {
	return func(h *harness, user bottest.User) { h.fakePlatform.SendCommand(user, group, command) }
}

// newPressFlood sends command, and then presses each button with one of labels on each message in the group but the first.
func newPressFlood(command bottest.Command, labels ...string) floodAction {
	return func(h *harness, user bottest.User) {
		h.fakePlatform.SendCommand(user, group, command)
		messages, _ := h.fakePlatform.Transcript().ListMessages(group)
		for _, m := range messages[1:] {
			for _, label := range labels {
				if button, found := m.FindButton(label); found {
					h.fakePlatform.Press(user, m, button.Data)
				}
			}
		}
	}
}

func TestMovesShowPromptlyDuringGroupFlood(t *testing.T) {
	for name, flood := range map[string]floodAction{
		"challenges":            newCommandFlood(bottest.Command{Name: "play"}),
		"help":                  newCommandFlood(bottest.Command{Name: "help"}),
		"rejected commands":     newCommandFlood(bottest.Command{Name: "join"}),
		"CPU games":             newCommandFlood(bottest.Command{Name: "play", Level: "easy", Clock: "15s"}),
		"withdrawals":           newPressFlood(bottest.Command{Name: "play"}, "Withdraw"),
		"joins":                 newPressFlood(bottest.Command{Name: "play", Game: "trio"}, "Join", "Withdraw"),
		"restarts":              newPressFlood(bottest.Command{Name: "play", Level: "easy"}, "Restart", "Play again"),
		"menus and their games": newPressFlood(bottest.Command{Name: "home"}, "Play new game", "Settings", "Back"),
	} {
		t.Run(name, func(t *testing.T) {
			transports := []transport{telegramPolling}
			// Replicas do not see one another's calls, so a flood that goes on causing edits can delay a move on them.
			if name == "challenges" || name == "help" || name == "rejected commands" {
				transports = append(transports, telegramWebhook)
			}
			forEachTransport(t, transports, func(h *harness) {
				game := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Clock: "5m"})
				h.press(bob, game, "Join")
				h.sleep(time.Minute)
				for range 20 {
					for id := range int64(5) {
						flood(h, bottest.User{ID: 200 + id, Name: "Flooder"})
					}
					h.sleep(250 * time.Millisecond)
				}
				for i, cell := range []string{"a1", "a2", "b1", "b2", "c1"} {
					before := strings.Count(h.reloadMessage(game).FormatGrid(), "X") + strings.Count(h.reloadMessage(game).FormatGrid(), "O")
					h.press([]bottest.User{ann, bob}[i%2], game, cell, "Accept")
					h.sleep(time.Second)
					grid := h.reloadMessage(game).FormatGrid()
					require.Equal(h, before+1, strings.Count(grid, "X")+strings.Count(grid, "O"), "move %d", i+1)
				}
				assert.Contains(h, h.reloadMessage(game).Text, "Ann wins")

				h.sleep(time.Minute)
				messages, _ := h.fakePlatform.Transcript().ListMessages(group)
				assert.LessOrEqual(h, len(messages), 15)
				refusalCount := 0
				for _, m := range messages {
					refusalCount += strings.Count(m.Text, "too busy")
				}
				assert.Positive(h, refusalCount)
			}, func(h *harness) { h.config.hasPictures = false })
		})
	}
}

func TestCommandsOverRateLimitGetOneRefusal(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		for range 30 {
			h.fakePlatform.SendCommand(eve, group, bottest.Command{Name: "help"})
		}
		h.sleep(2 * time.Minute)
		messages, _ := h.fakePlatform.Transcript().ListMessages(group)
		assert.Len(h, messages, 4+1)
	}, func(h *harness) { h.config.maxPressesPerSecond = 1 })
}

func TestEphemeralMenuFloodStaysWithinRateLimit(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		finished := h.playResignedGame(group)
		h.sleep(time.Minute)
		game := h.startGame(group)
		var notes []string
		for range 30 {
			notes = append(notes, h.requireResponse(h.fakePlatform.Press(eve, finished, h.findButtonData(finished, "Review"))))
		}
		assert.GreaterOrEqual(h, countContaining(notes, "too busy"), 20)
		assert.Equal(h, ".../.X./...", h.playMoves(game, "b2").FormatGrid())
	})
}

func TestTicksOfAllGamesStayWithinBotLimit(t *testing.T) {
	const gameCount = 60
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		var users []bottest.User
		for id := range int64(gameCount) {
			users = append(users, bottest.User{ID: 1000 + id, Name: "Player"})
			h.fakePlatform.SendCommand(users[id], users[id].DM(), bottest.Command{Name: "play", Level: "easy"})
		}
		h.sleep(12*time.Second + 900*time.Millisecond)
		tickCount := 0
		for _, user := range users {
			tickCount += h.findLatestMessage(user.DM()).EditCount
		}
		if h.telegram != nil {
			assert.InDelta(h, 20, tickCount, 10)
		} else {
			assert.Greater(h, tickCount, 30)
		}
		h.sleep(time.Minute - 12*time.Second + maxResultDelay)
		for _, user := range users {
			assert.Contains(h, h.findLatestMessage(user.DM()).Text, "CPU wins on time", "the limit does not apply to deadlines")
		}
	}, func(h *harness) { h.config.hasPictures = false })
}

func TestHeldEditSuspendsTicksInItsChat(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.allowsRateLimiting = true
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "easy"})
		h.sleep(43 * time.Second)
		editCount := h.reloadMessage(m).EditCount
		h.telegram.FloodChat(ann.DM(), 5*time.Second)
		h.sleep(12 * time.Second)
		assert.Equal(h, editCount+1, h.reloadMessage(m).EditCount, "only the held tick")
		h.sleep(7 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "on time")
	})
}

func TestChallengesFromMenuAreRefusedInBusyGroup(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		home := h.openMenu(eve, group, "home")
		var notes []string
		for range 20 {
			notes = append(notes, h.requireResponse(h.fakePlatform.Press(eve, home, h.findMenuButtonData(home, "Play new game"))))
			h.sleep(3 * time.Second)
		}
		assert.GreaterOrEqual(h, countContaining(notes, "too busy"), 5)
	})
}
