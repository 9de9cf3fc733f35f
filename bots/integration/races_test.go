package integration_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
)

// pressConcurrently presses the button name as each of users at the same time, and returns the notes.
func (h *harness) pressConcurrently(m bottest.Message, name string, users ...bottest.User) []string {
	h.Helper()
	data, exchanges := h.findButtonData(m, name), make([]*bottest.Exchange, len(users))
	var wg sync.WaitGroup
	for i, user := range users {
		wg.Go(func() { exchanges[i] = h.fakePlatform.Press(user, m, data) })
	}
	wg.Wait()
	var notes []string
	for _, exchange := range exchanges {
		notes = append(notes, h.requireResponse(exchange))
	}
	return notes
}

func countContaining(notes []string, substring string) int {
	return len(slices.DeleteFunc(slices.Clone(notes), func(note string) bool { return !strings.Contains(note, substring) }))
}

func TestConcurrentAcceptsPlayOneMove(t *testing.T) {
	forEachTransportEvenIfShort(t, allTransports, func(h *harness) {
		m := h.startGame(group)
		h.press(ann, m, "b2")
		notes := h.pressConcurrently(h.reloadMessage(m), "Accept", slices.Repeat([]bottest.User{ann}, 20)...)
		assert.Equal(h, 19, countContaining(notes, "earlier turn"))
		assert.Equal(h, ".../.X./...", h.reloadMessage(m).FormatGrid())
		assert.Contains(h, h.reloadMessage(m).Text, "Bob's turn")
	})
}

func TestConcurrentJoinsSeatOnePlayer(t *testing.T) {
	forEachTransportEvenIfShort(t, allTransports, func(h *harness) {
		m := h.sendCommand(ann, group, bottest.Command{Name: "play"})
		notes := h.pressConcurrently(m, "Join", bob, eve)
		require.Equal(h, 1, countContaining(notes, "already started"))
		joiner := map[bool]string{true: "Eve", false: "Bob"}[strings.Contains(notes[0], "already started")]
		assert.Contains(h, h.reloadMessage(m).Text, "vs "+joiner)
	})
}

func TestAcceptAtDeadlinePlaysMoveOnce(t *testing.T) {
	for _, offset := range []time.Duration{-time.Millisecond, 0, 100 * time.Millisecond} {
		forEachTransportEvenIfShort(t, allTransports, func(h *harness) {
			m := h.startGame(group)
			deadline := m.ChangedAt.Add(time.Minute)
			h.press(ann, m, "b2")
			time.Sleep(time.Until(deadline) + offset)
			h.pressConcurrently(h.reloadMessage(m), "Accept", ann)
			h.sleep(5 * time.Second)
			assert.Equal(h, ".../.X./...", h.reloadMessage(m).FormatGrid())
			assert.Contains(h, h.reloadMessage(m).Text, "Bob's turn")
		})
	}
}

func TestRedeliveredEventsApplyOnce(t *testing.T) {
	forEachTransportEvenIfShort(t, remoteTransports, func(h *harness) {
		var exchanges []*bottest.Exchange
		deliverTwice := func(exchange *bottest.Exchange) {
			exchanges = append(exchanges, exchange)
			h.remotePlatform().Redeliver(exchange)
			h.sleep(actionInterval)
		}
		deliverTwice(h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play", Target: &bob}))
		pressAndRedeliver := func(user bottest.User, name string) {
			deliverTwice(h.fakePlatform.Press(user, h.findLatestMessage(group), h.findButtonData(h.findLatestMessage(group), name)))
		}
		pressAndRedeliver(bob, "Join")
		pressAndRedeliver(ann, "a1")
		pressAndRedeliver(ann, "b2")
		pressAndRedeliver(ann, "Resign")

		// Redeliver every event late, in reverse order, to a restarted process whose deduplication cache is empty.
		h.crashAndRestart(time.Second)
		h.sleep(10 * time.Second)
		for _, exchange := range slices.Backward(exchanges) {
			h.remotePlatform().Redeliver(exchange)
			h.sleep(time.Second)
		}
		messages, _ := h.fakePlatform.Transcript().ListMessages(group)
		require.Len(h, messages, 1)
		assert.Equal(h, ".../.?./...", messages[0].FormatGrid())
		assert.Zero(h, h.loadTally(ann).GameCount())
	})
}

func TestOutdatedButtonsChangeNothingAfterAnyEnding(t *testing.T) {
	endings := map[string]func(*harness, bottest.Message){
		"declined": func(h *harness, m bottest.Message) { h.press(bob, m, "Decline") },
		"withdrew": func(h *harness, m bottest.Message) { h.press(ann, m, "Withdraw") },
		"lapsed":   func(h *harness, _ bottest.Message) { h.sleep(5*time.Minute + time.Second) },
		"on time": func(h *harness, m bottest.Message) {
			h.press(bob, m, "Join")
			h.sleep(61 * time.Second)
		},
		"resigned": func(h *harness, m bottest.Message) { h.press(bob, m, "Join", "Resign", "Resign") },
		"with a line": func(h *harness, m bottest.Message) {
			h.press(bob, m, "Join")
			h.playMoves(m, "a1", "a2", "b1", "b2", "c1")
		},
		"a draw": func(h *harness, m bottest.Message) {
			h.press(bob, m, "Join")
			h.playMoves(m, "a1", "b2", "c3", "b1", "b3", "a3", "c1", "c2", "a2")
		},
		"left the chat": func(h *harness, m bottest.Message) {
			if h.telegram == nil {
				h.Skip("only Telegram reports that a member left")
			}
			h.press(bob, m, "Join")
			h.telegram.LeaveChat(bob, group, false)
			h.sleep(time.Second)
		},
	}
	for expectedText, endGame := range endings {
		t.Run(expectedText, func(t *testing.T) {
			runOnSampledTransports(t, oneTransportPerRemoteAdapter, func(h *harness) {
				var mu sync.Mutex
				outdatedData := map[string]bool{}
				h.fakePlatform.Transcript().Watch(group, func(m bottest.Message) {
					mu.Lock()
					defer mu.Unlock()
					for _, button := range slices.Concat(m.Buttons...) {
						if !slices.Contains([]string{"Play again", "Review", "Replay"}, button.Label) {
							outdatedData[button.Data] = true
						}
					}
				})
				endGame(h, h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob}))
				loadTallies := func() [2]match.Tally { return [2]match.Tally{h.loadTally(ann), h.loadTally(bob)} }
				final, finalTallies := h.findLatestMessage(group), loadTallies()
				require.Contains(h, final.Text, expectedText)
				h.fakePlatform.Transcript().Watch(group, nil)
				for range 2 {
					for data := range outdatedData {
						for _, user := range []bottest.User{ann, bob} {
							require.Contains(h, h.requireResponse(h.fakePlatform.Press(user, final, data)), "is over")
							h.sleep(50 * time.Millisecond)
						}
					}
					h.crashAndRestart(time.Hour)
					h.sleep(time.Minute)
				}
				assert.Equal(h, final, h.findLatestMessage(group))
				assert.Equal(h, finalTallies, loadTallies())
			})
		})
	}
}
