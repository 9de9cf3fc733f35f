package integration_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine"
	"noughts/engine/match"
)

// withLongTurnTimeout prevents a loss on time while playToEnd searches for a legal move.
func withLongTurnTimeout(h *harness) { h.config.turnTimeout = time.Hour }

// openPrivateView opens and returns the ephemeral view that user has of the game in shared.
func (h *harness) openPrivateView(user bottest.User, shared bottest.Message) bottest.Message {
	h.Helper()
	h.press(user, shared, "My board")
	privateView := h.findLatestMessage(shared.Room)
	require.Equal(h, user.ID, privateView.ViewerID)
	return privateView
}

var turnLinePattern = regexp.MustCompile(`(?m)(\w+)'s turn \(.\): (.*)$`)

// playToEnd presses buttons for each mover until a proposal can be accepted, and returns the final message. The players
// prefer opposite ends of the board, which completes a line in few turns.
func (h *harness) playToEnd(shared bottest.Message, users []bottest.User) bottest.Message {
	h.Helper()
	rng, boards := rand.New(rand.NewPCG(1, 1)), map[string]bottest.Message{}
	for _, user := range users {
		if boards[user.Name] = shared; slices.Contains(listLabels(h.reloadMessage(shared)), "My board") {
			boards[user.Name] = h.openPrivateView(user, shared)
		}
	}
	for range 3000 {
		h.sleep(3500 * time.Millisecond)
		if m := h.reloadMessage(shared); slices.Contains(listLabels(m), "Play again") {
			return m
		}
		turnSubmatches := turnLinePattern.FindStringSubmatch(h.reloadMessage(shared).Text)
		require.NotNil(h, turnSubmatches, h.reloadMessage(shared).Text)
		seat := slices.IndexFunc(users, func(u bottest.User) bool { return u.Name == turnSubmatches[1] })
		m := h.reloadMessage(boards[turnSubmatches[1]])
		candidates := slices.DeleteFunc(slices.Concat(m.Buttons...), func(b bottest.Button) bool {
			return !regexp.MustCompile(`^(cell|zone|back|shape)\.`).MatchString(b.Data)
		})
		if strings.HasSuffix(turnLinePattern.FindString(m.Text), "?") {
			candidates = []bottest.Button{{Data: h.findButtonData(m, "Accept")}}
		} else if rng.IntN(4) == 0 {
			rng.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
		} else if candidates = slices.DeleteFunc(candidates, func(b bottest.Button) bool { return b.Label == "Back" || b.Label == "✓" }); seat == 1 {
			slices.Reverse(candidates)
		}
		for _, button := range candidates {
			h.requireResponse(h.fakePlatform.Press(users[seat], m, button.Data))
			if h.sleep(50 * time.Millisecond); h.reloadMessage(m).EditCount != m.EditCount {
				break
			}
		}
	}
	require.FailNow(h, "the game did not end within 3000 iterations", h.reloadMessage(shared).Text)
	return shared
}

func listLabels(m bottest.Message) (labels []string) {
	for _, button := range slices.Concat(m.Buttons...) {
		labels = append(labels, button.Label)
	}
	return labels
}

func (h *harness) requireResultRecorded(final bottest.Message, users ...bottest.User) {
	h.Helper()
	require.NotEmpty(h, final.PictureHash)
	require.NotContains(h, final.Text, "on time")
	for _, user := range users {
		expected := match.Tally{Losses: 1}
		if strings.Contains(final.Text, user.Name+" wins") {
			expected = match.Tally{Wins: 1}
		} else if strings.Contains(final.Text, "It's a draw") {
			expected = match.Tally{Draws: 1}
		}
		assert.Equal(h, expected, h.loadTally(user), final.Text)
	}
}

func TestEveryGamePlaysToRecordedResult(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			runOnSampledTransports(t, oneTransportPerAdapter, func(h *harness) {
				users := []bottest.User{ann, bob, eve}[:game.SeatCount]
				m := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: string(game.ID)})
				for _, user := range users[1:] {
					h.press(user, m, "Join")
				}
				h.requireResultRecorded(h.playToEnd(m, users), users...)

				soloPlayer := bottest.User{ID: 120, Name: "Lou"}
				m = h.sendCommand(soloPlayer, soloPlayer.DM(), bottest.Command{Name: "play", Game: string(game.ID), Level: "medium", Side: "second"})
				require.Contains(h, m.Text, "CPU (X, medium) vs Lou (O)")
				h.requireResultRecorded(h.playToEnd(m, []bottest.User{soloPlayer}), soloPlayer)
			}, withLongTurnTimeout)
		})
	}
}

func TestRulesShowDistinctPicturePerGame(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		pictures := map[string]bool{}
		for _, game := range engine.Games {
			// A Telegram group refuses more than ten commands per minute.
			h.sleep(2 * time.Second)
			m := h.sendCommand(ann, group, bottest.Command{Name: "rules", Game: string(game.ID)})
			assert.Equal(h, h.telegram == nil, m.ViewerID == ann.ID)
			assert.NotEmpty(h, m.PictureHash)
			pictures[m.PictureHash] = true
		}
		assert.Len(h, pictures, len(engine.Games))
	})
}

var matchIDPattern = regexp.MustCompile(`^(\w+)\.\w+`)

// The compared games have turns of equal duration, but differ in the cells played, the proposals and whether a hidden
// mark is found.
func TestPhantomMessagesLeakNoHiddenInfo(t *testing.T) {
	runOnSampledTransports(t, allTransports, func(h *harness) {
		// recordVisibleStates returns every state of the shared message and of Ann's private view.
		recordVisibleStates := func(room bottest.Room, annCell string, bobPresses ...string) (chatStates, opponentStates []string) {
			shared := h.sendCommand(ann, room, bottest.Command{Name: "play", Game: "phantom"})
			h.press(bob, shared, "Join")
			annView, bobView := h.openPrivateView(ann, shared), h.openPrivateView(bob, shared)
			h.fakePlatform.Transcript().Watch(room, func(m bottest.Message) {
				line := fmt.Sprint(m.Text, m.PictureHash, m.Alt)
				for _, button := range slices.Concat(m.Buttons...) {
					line += fmt.Sprint(button.Label, button.Disabled, matchIDPattern.ReplaceAllString(button.Data, "$1"))
				}
				switch m.ID {
				case shared.ID:
					chatStates = append(chatStates, line)
				case annView.ID:
					opponentStates = append(opponentStates, line)
				}
			})
			h.press(ann, annView, annCell, "Accept")
			h.sleep(time.Duration(5-len(bobPresses)) * actionInterval)
			h.press(bob, bobView, bobPresses...)
			h.sleep(15 * time.Second)
			h.fakePlatform.Transcript().Watch(room, nil)

			// The waiting player's view gives way to moves in a Telegram group's rate limit.
			h.sleep(25 * time.Second)
			require.Contains(h, h.reloadMessage(bobView).Text, "Ann's turn")
			h.press(ann, annView, "Resign", "Resign")
			h.sleep(time.Minute)
			require.Regexp(h, "X.*O|O.*X", h.reloadMessage(shared).FormatGrid(), "the final board reveals all marks")
			require.Equal(h, h.reloadMessage(shared).FormatGrid(), h.reloadMessage(bobView).FormatGrid())
			for _, user := range []bottest.User{ann, bob} {
				h.press(user, h.sendCommand(user, user.DM(), bottest.Command{Name: "stats"}), "Reset scores", "Yes, reset")
			}
			h.sleep(2 * time.Minute)
			return chatStates, opponentStates
		}
		chatStates, opponentStates := recordVisibleStates(group, "b2", "a1", "Accept")
		require.GreaterOrEqual(h, min(len(chatStates), len(opponentStates)), 2)
		otherChatStates, otherOpponentStates := recordVisibleStates(group, "b2", "c1", "b2", "Accept", "c3", "Accept")
		assert.Equal(h, chatStates, otherChatStates)
		assert.Equal(h, opponentStates, otherOpponentStates)
		otherChatStates, _ = recordVisibleStates(group, "a3", "b1", "Accept")
		assert.Equal(h, chatStates, otherChatStates)
	})
}

func TestPhantomPrivateViewSurvivesRestartAndRematch(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		shared := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "phantom"})
		h.press(bob, shared, "Join")
		assert.Contains(h, h.press(eve, shared, "My board"), "You aren't playing")
		annView, bobView := h.openPrivateView(ann, shared), h.openPrivateView(bob, shared)
		h.press(ann, annView, "b2", "Accept")
		assert.Equal(h, "░░░/░X░/░░░", h.reloadMessage(annView).FormatGrid())
		assert.Equal(h, "░░░/░░░/░░░", h.reloadMessage(bobView).FormatGrid())

		h.crashAndRestart(time.Minute)
		h.sleep(5 * time.Second)
		if h.transport == webPage {
			bobView = h.openPrivateView(bob, shared)
		}
		h.press(bob, bobView, "b2", "Accept")
		assert.Equal(h, "░░░/░X░/░░░", h.reloadMessage(bobView).FormatGrid())
		assert.Contains(h, h.reloadMessage(bobView).Text, "Found a mark: centre. Moving · Bob's turn")

		// A deleted view can be reopened, and is updated in a rematch.
		h.sleep(time.Minute)
		h.fakePlatform.Transcript().Delete(bobView)
		bobView = h.openPrivateView(bob, shared)
		h.press(bob, bobView, "a1", "Accept", "Resign", "Resign", "Play again")
		h.sleep(time.Minute)
		h.press(ann, shared, "Play again")
		h.press(bob, bobView, "c3", "Accept")
		assert.Equal(h, "░░░/░░░/░░X", h.reloadMessage(bobView).FormatGrid())
	}, withLongTurnTimeout)
}

func TestFindingHiddenMarkInDMDoesNotResetClock(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		for {
			m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "phantom", Level: "easy", Side: "second"})
			h.sleep(30 * time.Second)
			if h.press(ann, m, "b2", "Accept"); strings.Contains(h.reloadMessage(m).Text, "Found a mark") {
				h.sleep(22 * time.Second)
				assert.Contains(h, h.reloadMessage(m).Text, "CPU wins on time")
				return
			}
		}
	})
}

func TestPhantomClockPausesWhilePrivateViewFails(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultServerError, bottest.FaultLongRateLimited, bottest.FaultNoPermission} {
		forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
			m := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "phantom"})
			h.press(bob, m, "Join")
			h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
				return map[bool]bottest.Fault{true: fault}[call.HasPicture]
			})
			for range 3 {
				h.sleep(40 * time.Second)
				response, _ := h.fakePlatform.Press(ann, m, h.findButtonData(h.reloadMessage(m), "My board")).WaitForResponse(actionInterval)
				require.Contains(h, response.Note, "Sorry", fault)
			}
			assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		})
	}
}

func TestClockPausesWhileZoneButtonsAreRateLimited(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "gomoku"})
		h.press(bob, m, "Join")
		startedAt := time.Now()
		var totalWait time.Duration
		// Zooming in and out exhausts the group's rate limit, but must not stall the game.
		for i := 0; strings.Contains(h.reloadMessage(m).Text, "Ann's turn"); i++ {
			require.Less(h, i, 100)
			m = h.reloadMessage(m)
			requestedAt := time.Now()
			h.fakePlatform.Press(ann, m, h.findButtonData(m, []string{"a1–e5", "Back"}[i%2]))
			h.waitForMessage(group, "other buttons", func(current bottest.Message) bool { return !slices.Equal(listLabels(current), listLabels(m)) })
			totalWait += time.Since(requestedAt)
			h.sleep(time.Second)
		}
		assert.Greater(h, totalWait, 30*time.Second)
		assert.GreaterOrEqual(h, time.Since(startedAt)-totalWait, 55*time.Second)
	})
}

func TestLargeBoardIsPlayableWithoutPictures(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		h.failCallsInRoom(group, bottest.FaultNoPictures)
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "four"})
		h.press(bob, m, "Join")
		h.press(ann, m, "c", "Accept")
		h.press(bob, m, "c")
		assert.Contains(h, h.reloadMessage(m).Text, " # a b c d e f g\n")
		assert.Contains(h, h.reloadMessage(m).Text, " 5 · · + · · · ·\n 6 · · X · · · ·\n")
	})
}

func TestCPUTurnResumesAfterRestart(t *testing.T) {
	runOnSampledTransports(t, allTransports, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "four", Level: "perfect"})
		require.Contains(h, m.Text, "CPU (O, strongest)")
		h.press(ann, m, "d", "Accept")
		require.Contains(h, h.reloadMessage(m).Text, "CPU is thinking")
		h.crashAndRestart(time.Second)
		h.sleep(10 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
	})
}
