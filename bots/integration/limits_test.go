package integration_test

import (
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

func TestChallengeMentionsAreRateLimited(t *testing.T) {
	runOnSampledTransports(t, remoteTransports, func(h *harness) {
		sendChallenge := func(i int) bottest.Message {
			stranger, room := bottest.User{ID: int64(1000 + i), Name: "Stranger"}, bottest.Room{ID: int64(2000 + i)}
			h.requireResponse(h.fakePlatform.SendCommand(stranger, room, bottest.Command{Name: "play", Target: &bob}))
			h.sleep(50 * time.Millisecond)
			return h.findLatestMessage(room)
		}
		mentionCount := 0
		var last bottest.Message
		for i := range 100 {
			last = sendChallenge(i)
			mentionCount += len(last.Mentions)
		}
		assert.Equal(h, 3, mentionCount)
		h.press(bob, last, "Join")
		assert.Contains(h, h.reloadMessage(last).Text, "vs Bob")
		assert.NotNil(h, h.sendCommand(bob, bob.DM(), bottest.Command{Name: "play"}).ListGridButtons())
		h.sleep(10 * time.Minute)
		assert.Len(h, sendChallenge(100).Mentions, 1)
	})
}

func TestQuotasRejectWithReasonAndAreReleased(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		sendRejectedPlay := func(room bottest.Room) string {
			h.sleep(actionInterval)
			return h.requireResponse(h.fakePlatform.SendCommand(ann, room, bottest.Command{Name: "play"})) + h.findLatestMessage(room).Text
		}
		challenge := h.sendCommand(ann, group, bottest.Command{Name: "play"})
		assert.Contains(h, sendRejectedPlay(group), "as many challenges")
		h.press(bob, challenge, "Join")
		game := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		assert.Contains(h, sendRejectedPlay(ann.DM()), "as many games")

		eveChallenge := h.sendCommand(eve, group, bottest.Command{Name: "play"})
		assert.Contains(h, h.press(ann, eveChallenge, "Join"), "as many games")
		h.press(ann, game, "Restart", "Resign", "Resign")
		h.press(ann, eveChallenge, "Join")
		assert.Contains(h, h.reloadMessage(eveChallenge).Text, "vs Ann")
		assert.Contains(h, h.press(ann, game, "Play again"), "as many games")
	}, func(h *harness) { h.config.maxLiveGames, h.config.maxOpenChallenges = 2, 1 })
}

func TestPressRateLimitAppliesPerUser(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		m := h.startGame(group)
		notes := h.pressConcurrently(m, "b2", slices.Repeat([]bottest.User{eve}, 150)...)
		assert.Equal(h, 50, countContaining(notes, "too many presses"))
		h.pressConcurrently(m, "b2", ann)
		assert.Equal(h, ".../.?./...", h.reloadMessage(m).FormatGrid())
		assert.Contains(h, h.press(eve, m, "b2"), "You aren't playing")
	})
}

func TestClockTicksUploadNoPicture(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		var states []bottest.Message
		h.fakePlatform.Transcript().Watch(ann.DM(), func(m bottest.Message) { states = append(states, m) })
		h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		h.sleep(59 * time.Second)
		h.fakePlatform.Transcript().Watch(ann.DM(), nil)
		var seconds []int
		for _, m := range states {
			secondsLeft, err := strconv.Atoi(regexp.MustCompile(`(\d+)s$`).FindStringSubmatch(m.Text)[1])
			require.NoError(h, err)
			seconds = append(seconds, secondsLeft)
			assert.Equal(h, states[0].UploadCount, m.UploadCount)
			assert.Equal(h, states[0].PictureHash, m.PictureHash)
		}
		assert.InDeltaSlice(h, []int{60, 48, 36, 24, 16, 11, 7, 3}, seconds, 1)
		assert.Contains(h, states[len(states)-1].Text, "🟩⬜⬜⬜⬜⬜⬜⬜⬜⬜")
	})
}

func TestAcceptIsDisabledWithoutProposalExceptOnTelegram(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		m := h.startGame(group)
		accept, _ := m.FindButton("Accept")
		assert.Equal(h, h.telegram == nil, accept.Disabled)
		h.press(ann, m, "b2")
		accept, _ = h.reloadMessage(m).FindButton("Accept")
		assert.False(h, accept.Disabled)
		assert.NotEqual(h, m.PictureHash, h.reloadMessage(m).PictureHash)
		if h.telegram == nil {
			assert.Equal(h, "Board, row by row: free, free, free; free, proposed, free; free, free, free.", h.reloadMessage(m).Alt)
		}
	})
}

func TestGameRunsWithPicturesAndCPUDelayDisabled(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Level: "perfect"})
		h.press(ann, m, "a1", "Accept")
		assert.Equal(h, "X../.O./...", h.reloadMessage(m).FormatGrid())
		h.sleep(20 * time.Second)
		assert.Empty(h, h.reloadMessage(m).PictureHash)
		assert.Equal(h, 3, h.reloadMessage(m).EditCount, "a proposal, both moves at once, and a tick")
	}, func(h *harness) { h.config.hasPictures, h.config.cpuDelay = false, 0 })
}
