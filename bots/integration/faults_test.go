package integration_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
)

// waitForMessage waits until the latest message in room satisfies predicate. The timeout exceeds every injected fault.
func (h *harness) waitForMessage(room bottest.Room, description string, predicate func(bottest.Message) bool) bottest.Message {
	h.Helper()
	m, ok := h.fakePlatform.Transcript().WaitForMessage(room, bottest.LongRetryAfter+time.Minute, predicate)
	require.True(h, ok, "timed out waiting for a message with %q: %+v", description, m)
	return m
}

func (h *harness) waitForText(room bottest.Room, text string) bottest.Message {
	h.Helper()
	return h.waitForMessage(room, text, func(m bottest.Message) bool { return strings.Contains(m.Text, text) })
}

// pressAndWaitForText presses the button name once on every message in room that has it, since a fault may duplicate
// the board, and then waits until a message contains expectedText.
func (h *harness) pressAndWaitForText(room bottest.Room, user bottest.User, name, expectedText string) {
	h.Helper()
	h.sleep(2 * time.Second)
	messages, _ := h.fakePlatform.Transcript().ListMessages(room)
	for _, m := range messages {
		if button, found := findButton(m, name); found {
			h.fakePlatform.Press(user, m, button.Data)
		}
	}
	require.Eventually(h, func() bool {
		messages, _ := h.fakePlatform.Transcript().ListMessages(room)
		return slices.ContainsFunc(messages, func(m bottest.Message) bool { return strings.Contains(m.Text, expectedText) })
	}, bottest.LongRetryAfter+time.Minute, 250*time.Millisecond, "timed out waiting for a message with %q", expectedText)
}

// playGroupGame causes every kind of call: a post, a first picture, proposals, moves, ticks and a result.
func (h *harness) playGroupGame() {
	h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
	h.waitForText(group, "Ann challenges")
	h.pressAndWaitForText(group, bob, "Join", "Ann's turn")
	h.sleep(13 * time.Second)
	h.pressAndWaitForText(group, ann, "b2", "centre?")
	h.pressAndWaitForText(group, ann, "Accept", "Bob's turn")
	h.pressAndWaitForText(group, bob, "Resign", "Bob's turn")
	h.pressAndWaitForText(group, bob, "Resign", "Ann wins")
}

// playPrivateGame plays against the CPU, whose move is delivered without a press.
func (h *harness) playPrivateGame() {
	h.fakePlatform.SendCommand(bob, bob.DM(), bottest.Command{Name: "play"})
	h.waitForText(bob.DM(), "Bob's turn")
	h.pressAndWaitForText(bob.DM(), bob, "b2", "centre?")
	h.pressAndWaitForText(bob.DM(), bob, "Accept", "Bob's turn (X): pick")
	h.pressAndWaitForText(bob.DM(), bob, "Resign", "Bob's turn")
	h.pressAndWaitForText(bob.DM(), bob, "Resign", "CPU wins")
}

func TestGameSurvivesAnySingleFailedCall(t *testing.T) {
	skipIfShort(t)
	faults := []bottest.Fault{
		bottest.FaultHang, bottest.FaultLostResponse, bottest.FaultSlow, bottest.FaultServerError, bottest.FaultLongRateLimited,
		bottest.FaultBlocked, bottest.FaultNoPermission, bottest.FaultNoPictures,
	}
	for _, game := range []struct {
		chatKind string
		platform transport
		play     func(*harness)
		// callCount is the number of calls that the game makes when none fails.
		callCount        int32
		expectedAnnTally match.Tally
	}{
		{"group", discordGateway, (*harness).playGroupGame, 7, match.Tally{Wins: 1}},
		{"group", telegramPolling, (*harness).playGroupGame, 11, match.Tally{Wins: 1}},
		{"DM", discordGateway, (*harness).playPrivateGame, 6, match.Tally{}},
		{"DM", telegramPolling, (*harness).playPrivateGame, 9, match.Tally{}},
	} {
		for faultIndex, fault := range faults {
			for failingIndex := range game.callCount {
				// Unless runsSlowTests is set, a quarter of the pairs run, which still cover every call and every
				// fault.
				if !runsSlowTests && (faultIndex+int(failingIndex))%4 != 0 {
					continue
				}
				t.Run(fmt.Sprint(fault, " on call ", failingIndex+1, " in a ", game.chatKind), func(t *testing.T) {
					t.Parallel()
					forEachTransport(t, []transport{game.platform}, func(h *harness) {
						var actualCallCount atomic.Int32
						h.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault {
							if actualCallCount.Add(1) == failingIndex+1 {
								return fault
							}
							return bottest.NoFault
						})
						game.play(h)
						h.sleep(20 * time.Second)
						assert.GreaterOrEqual(h, actualCallCount.Load(), game.callCount)
						assert.Equal(h, game.expectedAnnTally, h.loadTally(ann))
						assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(bob))
					})
				})
			}
		}
	}
}

// failCallsInRoom injects fault into every call for room.
func (h *harness) failCallsInRoom(room bottest.Room, fault bottest.Fault) {
	h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
		if call.RoomID == room.ID {
			return fault
		}
		return bottest.NoFault
	})
}

func TestClockPausesWhileMoveIsUndelivered(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultHang, bottest.FaultServerError, bottest.FaultLongRateLimited, bottest.FaultBlocked, bottest.FaultNoPermission} {
		t.Run(string(fault), func(t *testing.T) {
			runOnSampledTransports(t, remoteTransports, func(h *harness) {
				m := h.startGame(group)
				h.press(ann, m, "b2")
				h.failCallsInRoom(group, fault)
				h.fakePlatform.Press(ann, m, h.findButtonData(h.reloadMessage(m), "Accept"))

				// The fault does not delay another chat.
				other := h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"})
				h.press(eve, other, "a1")
				require.Equal(h, "?../.../...", h.reloadMessage(other).FormatGrid())

				h.sleep(85 * time.Second)
				h.fakePlatform.Transcript().SetFaultFunc(nil)
				require.Contains(h, h.waitForText(group, "Bob's turn").Text, "60s")
				h.sleep(59 * time.Second)
				require.Contains(h, h.reloadMessage(m).Text, "Bob's turn")
				h.sleep(3 * time.Second)
				require.Contains(h, h.reloadMessage(m).Text, "Ann wins on time")
			})
		})
	}
}

func TestPlayerCanResignWhileBoardIsStale(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		m := h.startGame(group)
		h.press(ann, m, "b2")
		h.failCallsInRoom(group, bottest.FaultLongRateLimited)
		for _, name := range []string{"Accept", "Resign", "Resign"} {
			h.fakePlatform.Press(ann, m, h.findButtonData(m, name))
			h.sleep(time.Second)
		}
		assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(ann))
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		assert.Equal(h, ".../.X./...", h.waitForText(group, "Bob wins").FormatGrid())
	})
}

func TestForbiddenPicturesFallBackToTextAndButtons(t *testing.T) {
	for name, failsFromStart := range map[string]bool{"from the start": true, "in mid-game": false} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
				if failsFromStart {
					h.failCallsInRoom(group, bottest.FaultNoPictures)
				}
				m := h.startGame(group)
				h.failCallsInRoom(group, bottest.FaultNoPictures)
				h.press(ann, m, "b2")
				h.press(ann, h.findLatestMessage(group), "Accept")
				m = h.findLatestMessage(group)
				assert.Equal(h, ".../.X./...", m.FormatGrid())
				assert.Empty(h, m.PictureHash)
			})
		})
	}
}

func TestDeletedBoardIsRepostedUpToLimit(t *testing.T) {
	runOnSampledTransports(t, remoteTransports, func(h *harness) {
		m := h.startGame(group)
		h.press(ann, m, "b2")
		for range 3 {
			deleted := h.findLatestMessage(group)
			h.fakePlatform.Transcript().Delete(deleted)
			m = h.waitForText(group, "centre?")
			assert.Contains(h, m.Text, "60s")
			assert.NotEmpty(h, m.PictureHash)
			h.sleep(time.Second)
			assert.Contains(h, h.requireResponse(h.fakePlatform.Press(ann, deleted, h.findButtonData(deleted, "Accept"))), "another message")
		}
		h.press(ann, m, "Accept")
		require.Equal(h, ".../.X./...", h.reloadMessage(m).FormatGrid())
		// The limit applies to each turn.
		for range 3 {
			h.fakePlatform.Transcript().Delete(m)
			m = h.waitForText(group, "Bob's turn")
		}
		h.fakePlatform.Transcript().Delete(m)
		h.requireClosedWithoutResult()
		assert.Contains(h, h.findLatestMessage(group).Text, "ended with no result")
	})
}

func (h *harness) requireClosedWithoutResult() {
	h.Helper()
	h.sleep(5 * time.Minute)
	liveCount, err := h.replicas[0].store.CountLiveMatches(h.Context())
	require.NoError(h, err)
	assert.Zero(h, liveCount)
	assert.Zero(h, h.loadTally(ann).GameCount()+h.loadTally(bob).GameCount())
	h.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault {
		h.Error("unexpected call after the game was closed")
		return bottest.NoFault
	})
	h.sleep(2 * time.Minute)
}

func TestGameClosesWithoutResultWhenChatIsGone(t *testing.T) {
	type roomCloser interface {
		DeleteRoom(bottest.Room)
		RemoveBot(bottest.Room)
	}
	for name, closeRoom := range map[string]func(roomCloser, bottest.Room){"deleted": roomCloser.DeleteRoom, "bot removed": roomCloser.RemoveBot} {
		t.Run(name, func(t *testing.T) {
			runOnSampledTransports(t, remoteTransports, func(h *harness) {
				h.requireResponse(h.fakePlatform.SendCommand(bob, bob.DM(), bottest.Command{Name: "help"}))
				h.startGame(group)
				closeRoom(h.fakePlatform.(roomCloser), group)
				h.requireClosedWithoutResult()
				assert.Len(h, h.findMessagesContaining(bob.DM(), "ended with no result"), 1)
			})
		})
	}
}
