package integration_test

import (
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

func joinCellLabels(m bottest.Message) string {
	var labels []string
	for _, cell := range m.ListGridButtons() {
		labels = append(labels, cell.Label)
	}
	return strings.Join(labels, " ")
}

// pressPagedControl presses the coach control with label, paging through the control row to find it.
func (h *harness) pressPagedControl(user bottest.User, m bottest.Message, label string) {
	h.Helper()
	for range 4 {
		if _, isVisible := h.reloadMessage(m).FindButton(label); !isVisible {
			h.press(user, m, "More ▸")
		}
	}
	h.press(user, m, label)
}

// startCoachedGame starts a game of Ann against Bob with command's options. It returns the shared board and Ann's
// private view.
func (h *harness) startCoachedGame(command bottest.Command) (shared, privateView bottest.Message) {
	h.Helper()
	command.Name, command.Target, command.Clock = "play", &bob, "5m"
	shared = h.sendCommand(ann, group, command)
	h.press(bob, shared, "Join")
	h.press(ann, shared, "🎓 Advice")
	h.sleep(time.Second)
	privateView = h.findLatestMessage(group)
	require.Equal(h, ann.ID, privateView.ViewerID)
	return shared, privateView
}

func TestReviewingCoachScoresEveryMoveWithReason(t *testing.T) {
	runOnSampledTransports(t, allTransports, func(h *harness) {
		shared, privateView := h.startCoachedGame(bottest.Command{Coach: "reviewing"})
		h.playMoves(shared, "b2", "b1")
		h.sleep(10 * time.Second)
		m := h.reloadMessage(privateView)
		assert.Contains(h, m.Text, "Reviewing · Ann's turn")
		assert.Regexp(h, `perfect recommends [a-z ]+ \(a win\)\. Forces a win within 3 turns\.`, m.Text)
		assert.Equal(h, "★ O ★ ★ X ★ ★ = ★", strings.ReplaceAll(joinCellLabels(m), "💡", ""))
		assert.Equal(h, 1, strings.Count(joinCellLabels(m), "💡"))

		h.press(ann, privateView, "≥ 0%", "≥ 25%", "≥ 50%")
		h.sleep(10 * time.Second)
		assert.Equal(h, "·", h.reloadMessage(privateView).ListGridButtons()[7].Label, "the draw is below 75")
		h.press(bob, shared, "Resign", "Resign")
		stats, err := h.store().LoadStats(h.Context(), h.lookUpAccount(bob))
		require.NoError(h, err)
		assert.Equal(h, []match.Tally{{Losses: 1}, {}}, []match.Tally{stats.AugmentedTally, stats.TotalTally()})
		assert.Empty(h, stats.Ratings)

		nextGame := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		assert.Contains(h, listLabels(nextGame), "≥ 75%", "the coach mode and its threshold persist")
		assert.Contains(h, listLabels(h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "misere"})), "≥ 0%")
		assert.Contains(h, h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Coach: "alone"}).Text, "Moving · Ann's turn")
	})
}

func TestDebatingCoachEvaluatesProposal(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		shared, privateView := h.startCoachedGame(bottest.Command{Coach: "debating", Augmentor: "by-team"})
		h.playMoves(shared, "a1", "b2", "c3", "c1")
		pressAndReadAdvice := func(cell string) string {
			h.press(ann, privateView, cell)
			h.sleep(20 * time.Second)
			return h.reloadMessage(privateView).Text
		}
		assert.Regexp(h, `I object to your proposal \(a loss\)\. Lets the next player win with the diagonal c1–a3\. `+
			`Better: bottom left \(a win\)\. The strongest reply is bottom left\.`, pressAndReadAdvice("b1"))
		assert.Contains(h, pressAndReadAdvice("a3"), "I agree with your proposal (a win)")

		before := h.reloadMessage(privateView).PictureHash
		assert.Regexp(h, `Its score depends most on [a-z ]+ \(±\d+\)`, pressAndReadAdvice("Analysis"))
		assert.NotEqual(h, before, h.reloadMessage(privateView).PictureHash)
		assert.Contains(h, pressAndReadAdvice("💎 perfect"), "🦉 hard recommends bottom left")
	})
}

func TestAdviceNeverAppearsInSharedMessage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		type snapshot struct {
			grid, picture, alt string
		}
		recordSharedSnapshots := func(room bottest.Room, coach string) (snapshots []snapshot) {
			shared := h.sendCommand(ann, room, bottest.Command{Name: "play", Target: &bob, Coach: coach, Clock: "5m"})
			h.press(bob, shared, "Join")
			h.fakePlatform.Transcript().Watch(room, func(m bottest.Message) {
				if m.ViewerID == 0 {
					assert.NotRegexp(h, `recommends|propos|★|%|💡|depends`, m.Text+strings.Join(listLabels(m), " "))
				}
			})
			if coach != "alone" {
				h.press(ann, shared, "🎓 Advice")
				h.press(ann, h.findLatestMessage(room), "Analysis")
				assert.Contains(h, h.press(bob, shared, "🎓 Advice"), "for a player whose coach has it")
			}
			for i, cell := range []string{"a1", "b2", "c3"} {
				for _, button := range []string{cell, "Accept"} {
					h.press([]bottest.User{ann, bob}[i%2], shared, button)
					h.sleep(15 * time.Second)
					snapshots = append(snapshots, snapshot{joinCellLabels(h.reloadMessage(shared)), h.reloadMessage(shared).PictureHash, h.reloadMessage(shared).Alt})
				}
			}
			return snapshots
		}
		if h.transport == webPage {
			assert.Equal(h, recordSharedSnapshots(group, "alone"), recordSharedSnapshots(group, "debating"))
		} else {
			assert.Equal(h, recordSharedSnapshots(group, "alone"), recordSharedSnapshots(bottest.Room{ID: 502}, "debating"))
		}
	})
}

func TestEveryGameSupportsDelegationAndAdvice(t *testing.T) {
	runOnSampledTransports(t, oneTransportPerAdapter, func(h *harness) {
		for _, game := range engine.Games {
			m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: string(game.ID), Level: "easy", Coach: "delegated", Augmentor: "by-easy"})
			for range 2 {
				before := h.reloadMessage(m).PictureHash
				h.press(ann, m, "Accept")
				h.sleep(3 * time.Second)
				require.NotEqual(h, before, h.reloadMessage(m).PictureHash, game.ID)
			}

			m = h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: string(game.ID), Level: "easy", Coach: "debating"})
			h.pressPagedControl(ann, m, "Analysis")
			for pressCount := 0; !strings.Contains(h.reloadMessage(m).Text, "🗣"); pressCount++ {
				require.Less(h, pressCount, 10, h.reloadMessage(m).Text)
				labels := listLabels(h.reloadMessage(m))
				advisedIndex := slices.IndexFunc(labels, func(label string) bool { return strings.HasPrefix(label, "💡") })
				if strings.Contains(h.reloadMessage(m).Text, "is thinking") {
					h.sleep(actionInterval)
					continue
				} else if advisedIndex < 0 {
					h.pressPagedControl(ann, m, "Back")
					continue
				}
				h.sleep(time.Second)
				h.requireResponse(h.fakePlatform.Press(ann, h.reloadMessage(m), slices.Concat(h.reloadMessage(m).Buttons...)[advisedIndex].Data))
				h.sleep(3 * time.Second)
			}
			assert.Regexp(h, "(?s)recommends.*🗣 I .*🔥 (Its score|No single)", h.reloadMessage(m).Text, game.ID)
			h.pressPagedControl(ann, m, "Resign")
		}
		boards, _ := h.fakePlatform.Transcript().ListMessages(ann.DM())
		assert.Len(h, boards, 2*len(engine.Games), "no game is posted twice")
	})
}

func TestAugmentorCompletesPartialProposal(t *testing.T) {
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Game: "morris", Coach: "delegated"})
		h.press(bob, m, "Join")
		h.playMoves(m, "a1", "b1", "c1", "a2", "a3", "c2")
		h.press(ann, m, "a3", "Accept")
		h.sleep(time.Second)
		grid := h.reloadMessage(m).FormatGrid()
		assert.Contains(h, []string{"XOX/OXO/...", "XOX/O.O/.X."}, grid, "the selected piece has moved")
	})
}

func TestAugmentorPlaysAtMostThreeConsecutiveTimeouts(t *testing.T) {
	runOnSampledTransports(t, allTransports, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "vanishing", Level: "perfect", Side: "second", Coach: "delegated", Clock: "15s"})
		h.sleep(2*16*time.Second + time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Delegated · Ann's turn")
		h.press(ann, m, "Resign", "Resign")

		m = h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "perfect", Clock: "15s"})
		h.sleep(3*16*time.Second + 10*time.Second)
		assert.Equal(h, 3, strings.Count(h.reloadMessage(m).FormatGrid(), "X"))
		h.sleep(10 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "CPU wins on time")
	})
}

func TestOpponentSeesCoachBeforeGameStarts(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		m := h.sendCommand(bob, group, bottest.Command{Name: "play", Coach: "reviewing", Augmentor: "by-hard"})
		assert.Contains(h, m.Text, "Bob plays with a coach: Reviewing, by 🦉 hard.\nThe game will be unrated.")

		for response, turn := range map[string]string{"Allow coach": "Reviewing · Bob's turn", "No coach": "Moving · Bob's turn"} {
			m = h.sendCommand(ann, group, bottest.Command{Name: "play", Side: "second"})
			h.press(bob, m, "Join")
			assert.Contains(h, h.reloadMessage(m).Text, "Ann, do you allow that?")
			assert.Contains(h, h.press(bob, m, "Allow coach"), "for the player who was asked")
			h.press(ann, m, response)
			assert.Contains(h, h.reloadMessage(m).Text, turn)
			h.press(bob, m, "Resign", "Resign")
		}
		m = h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		h.press(bob, m, "Join", "Withdraw")
		h.sleep(30 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob declined", "a direct challenge does not become an open one")
	})
}

func TestReviewStepsThroughTurns(t *testing.T) {
	runOnSampledTransports(t, allTransports, func(h *harness) {
		final := h.playMoves(h.startGame(group), "b2", "b1", "b3", "a1", "c1", "c3", "a3")
		review, _ := h.pressMenu(eve, final, "Review")
		assert.Equal(h, eve.ID, review.ViewerID)
		assert.Contains(h, review.Text, "Turn 6 decided the game: O played bottom right.\nForced wins missed, by turn: 3.")
		assert.NotContains(h, review.Text, "estimate")
		for _, expected := range []string{"Best (a draw)", "Losing: a loss, where the best move gave a draw.\n💡 Better:", "Missed a forced win"} {
			review, _ = h.pressMenu(eve, review, "▶")
			assert.Contains(h, review.Text, expected)
		}
		review, _ = h.pressMenu(eve, review, "Deciding move")
		assert.Contains(h, review.Text, "Better: bottom left (a draw). Blocks the diagonal c1–a3.\n⚖️ This move decided the game.")

		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "four"})
		h.press(ann, m, "a", "Accept", "a", "Accept", "Resign", "Resign", "Review")
		assert.Contains(h, h.waitForText(ann.DM(), "Accuracy of X").Text, "are estimates")
		assert.Contains(h, listLabels(h.reloadMessage(m)), "Play again", "the game's message is unchanged")
	})
}

func TestReviewNeverMarksWinnerMoveAsDeciding(t *testing.T) {
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		m := h.playMoves(h.startGame(group), "b2", "b1")
		h.sleep(70 * time.Second)
		review, _ := h.pressMenu(eve, h.reloadMessage(m), "Review")
		assert.Regexp(h, "(?s)Bob wins on time.*No single move decided the game", review.Text)
	})
}

func TestInvitedGuestMustConsentToHostCoach(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		_, bobMessage := startInvitedGame(h, h, ann.DM(), bottest.Command{Coach: "reviewing", Side: "second"})
		assert.Regexp(h, "(?s)Ann plays with a coach.*unrated.*Bob, do you allow that", bobMessage.Text)
		assert.Equal(h, []string{"Allow coach", "Withdraw"}, listLabels(bobMessage))
		h.press(bob, bobMessage, "Allow coach")
		assert.Contains(h, h.reloadMessage(bobMessage).Text, "Bob's turn")
	})
}

func TestAdviceFitsTelegramCaptionWithLongNames(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		host, guest := ann, bob
		host.Name, guest.Name = strings.Repeat("👍🏽", 24), strings.Repeat("👎🏽", 24)
		m := h.sendCommand(host, host.DM(), bottest.Command{Name: "invite", Game: "stacks", Coach: "debating", Clock: "5m"})
		h.press(guest, h.sendCommand(guest, guest.DM(), newJoinCommand(h.readInvitationCode(m))), "Allow coach", "Offer draw")
		h.press(host, m, "Analysis", "b1")
		h.sleep(10 * time.Second)
		assert.Regexp(h, "(?s)offers a draw.*recommends.*🗣 I .*🔥 (Its score|No single)", h.reloadMessage(m).Text)
	})
}

func TestClockPausesWhileAdviceIsRateLimited(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		shared := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob, Coach: "reviewing", Augmentor: "by-easy", Game: "four", Clock: "1m"})
		h.press(bob, shared, "Join")
		h.press(ann, shared, "🎓 Advice")
		h.sleep(time.Second)
		privateView, maxAdviceWait := h.findLatestMessage(group), time.Duration(0)
		playColumn := func(user bottest.User, source bottest.Message, column int) {
			h.requireResponse(h.fakePlatform.Press(user, h.reloadMessage(source), h.reloadMessage(source).Buttons[0][column%7].Data))
			h.sleep(time.Second)
			h.requireResponse(h.fakePlatform.Press(user, h.reloadMessage(source), h.findButtonData(h.reloadMessage(source), "Accept")))
		}
		waitForEdit := func(m bottest.Message, text string) {
			startedAt := time.Now()
			for h.reloadMessage(m).ChangedAt.Before(startedAt) || !regexp.MustCompile(text).MatchString(h.reloadMessage(m).Text) {
				require.Less(h, time.Since(startedAt), time.Minute, h.reloadMessage(m).Text)
				h.sleep(time.Second)
			}
		}
		for turn := range 7 {
			playColumn(ann, privateView, 6*turn)
			waitForEdit(shared, "Bob's turn")
			playColumn(bob, shared, 6*turn+3)
			startedAt := time.Now()
			waitForEdit(privateView, "(?s)recommends.*pick a column")
			maxAdviceWait = max(maxAdviceWait, time.Since(startedAt))
			h.sleep(3 * time.Second)
			live, err := h.store().ListLiveByPlayer(h.Context(), h.lookUpAccount(ann).ID)
			require.NoError(h, err)
			assert.InDelta(h, 56.5, time.Until(live[0].Match.Deadline).Seconds(), 1, "the clock starts when the advice is delivered")
		}
		require.Greater(h, maxAdviceWait, 10*time.Second, "the rate limit never delayed the advice")
	})
}
