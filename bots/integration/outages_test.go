package integration_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
)

func TestPlayResumesAfterDatabaseOutage(t *testing.T) {
	for _, outage := range []time.Duration{40 * time.Second, 3 * time.Minute} {
		forEachTransport(t, allTransports, func(h *harness) {
			m := h.startGame(group)
			h.execSQL("ALTER TABLE matches RENAME TO matches_offline")
			assert.Contains(h, h.press(ann, m, "b2"), "Sorry")
			h.sleep(outage)
			h.execSQL("ALTER TABLE matches_offline RENAME TO matches")
			h.sleep(45 * time.Second)
			require.Equal(h, ".../.../...", h.reloadMessage(m).FormatGrid())
			assert.Equal(h, ".../.X./...", h.playMoves(m, "b2").FormatGrid())
		})
	}
}

func TestMessagePostedDuringOutageIsNotDuplicated(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		h.failNextPictureCall(bottest.FaultSlow)
		h.fakePlatform.SendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		h.sleep(time.Second)
		h.execSQL("ALTER TABLE matches RENAME TO matches_offline")
		h.sleep(10 * time.Second)
		h.execSQL("ALTER TABLE matches_offline RENAME TO matches")
		h.sleep(2 * time.Minute)
		messages, _ := h.fakePlatform.Transcript().ListMessages(ann.DM())
		require.Len(h, messages, 1)
		assert.Contains(h, messages[0].Text, "on time")
	})
}

func TestResultIsSavedAtomically(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		m := h.startGame(group)
		// Bob's row is written first, so this fails in mid-transaction.
		h.execSQL("CREATE TRIGGER full_disk BEFORE INSERT ON tallies WHEN NEW.wins > 0 BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
		assert.Contains(h, h.press(bob, m, "Resign", "Resign"), "Sorry")
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		assert.Zero(h, h.loadTally(bob).GameCount())
		require.Error(h, h.store().Ping(h.Context()))
		h.execSQL("DROP TRIGGER full_disk")
		h.press(bob, m, "Resign")
		require.NoError(h, h.store().Ping(h.Context()))
		assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(bob))
		assert.Equal(h, match.Tally{Wins: 1}, h.loadTally(ann))
	})
}

func TestStalledConnectionCausesNoLossOnTime(t *testing.T) {
	for _, stallDelay := range []time.Duration{0, 20 * time.Second, 40 * time.Second, 51 * time.Second} {
		forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
			m := h.startGame(group)
			h.sleep(stallDelay)
			if h.discord != nil {
				h.discord.StallConnections()
			} else {
				h.telegram.SetPollsStalled(true)
			}
			h.sleep(time.Minute)
			if h.telegram != nil {
				h.telegram.SetPollsStalled(false)
				h.sleep(20 * time.Second)
			}
			assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn", "stalled after %s", stallDelay)
		})
	}
}

// panickingSource is a rand.Source that panics while shouldPanic is set.
type panickingSource struct {
	rand.PCG
	shouldPanic atomic.Bool
}

func (s *panickingSource) Uint64() uint64 {
	if s.shouldPanic.Load() {
		panic("injected panic in rand.Source")
	}
	return s.PCG.Uint64()
}

func TestHandlerPanicFailsOnlyOnePress(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		rng := h.config.randomSource.(*panickingSource)
		m := h.sendCommand(ann, group, bottest.Command{Name: "play"})
		rng.shouldPanic.Store(true)
		assert.Contains(h, h.press(bob, m, "Join"), "Sorry")
		assert.Contains(h, h.log.String(), "injected panic in rand.Source")
		rng.shouldPanic.Store(false)
		h.press(bob, m, "Join")
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
	}, func(h *harness) { h.config.randomSource = &panickingSource{} })
}

func TestShutdownFinishesInFlightPresses(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		m := h.startGame(group)
		h.failCallsInRoom(group, bottest.FaultSlow)
		press := h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
		h.sleep(time.Millisecond)
		h.replicas[0].stop(true)
		_, hasResponse := press.WaitForResponse(0)
		assert.True(h, hasResponse)
		assert.Equal(h, ".../.?./...", h.reloadMessage(m).FormatGrid())
	})
}
