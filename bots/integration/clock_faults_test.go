package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
)

// maxResultDelay is how long after the deadline a healthy bot may take to show the result.
const maxResultDelay = 2 * time.Second

// requireLossOnTime requires that board is still in play just before timeLeft has passed, and lost on time soon after.
func (h *harness) requireLossOnTime(board bottest.Message, timeLeft time.Duration) {
	h.Helper()
	h.sleep(timeLeft - time.Second)
	require.Contains(h, h.reloadMessage(board).Text, "'s turn")
	h.sleep(time.Second + maxResultDelay)
	require.Contains(h, h.reloadMessage(board).Text, "wins on time")
}

func TestButtonOfUnknownMatchExtendsNoClock(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		list := h.sendCommand(eve, eve.DM(), bottest.Command{Name: "games"})
		m := h.startGame(group)
		startedAt := time.Now()
		for _, kind := range []callback.ActionKind{callback.ActionRelocateBoard, callback.ActionAccept, callback.ActionJoin} {
			h.sleep(15 * time.Second)
			data := callback.Action{Kind: kind, MatchID: 13368}.Encode()
			assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, list, string(data))), "find that game")
		}
		h.requireLossOnTime(m, time.Minute-time.Since(startedAt))
		assert.NotContains(h, h.log.String(), "level=ERROR")
	})
}

func TestPressesAcrossDeadlineDoNotDelayResult(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		m := h.startGame(group)
		h.sleep(time.Minute - time.Second)
		for range 60 {
			h.fakePlatform.Press(ann, m, h.findButtonData(m, "Impulses"))
			h.sleep(50 * time.Millisecond)
		}
		assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
	})
}

func TestFailedPressExtendsOnlyItsOwnClock(t *testing.T) {
	forEachTransportEvenIfShort(t, allTransports, func(h *harness) {
		m := h.startGame(group)
		idle := h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"})
		idleDeadline := time.Now().Add(time.Minute)
		h.sleep(52 * time.Second)
		h.routeToReplica(0)
		h.execSQL("CREATE TRIGGER full_disk BEFORE UPDATE ON matches BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))), "Sorry")
		h.execSQL("DROP TRIGGER full_disk")
		if len(h.replicas) > 1 {
			// The other replica knows of the failure only through the database.
			h.replicas[0].stop(true)
			h.routeToReplica(1)
		}
		h.requireLossOnTime(idle, time.Until(idleDeadline))
		assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time: I was offline or had a problem")
		assert.NotContains(h, h.playMoves(m, "b2").Text, "more time")
	})
}

func TestReplicaWithoutDatabaseCausesNoLoss(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		m := h.startGame(group)
		h.sleep(time.Minute - time.Second)
		h.routeToReplica(0)
		require.NoError(h, h.replicas[0].store.Close())
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))), "Sorry")
		h.routeToReplica(1)
		h.sleep(5 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time: presses may not have reached me")
		assert.True(h, h.replicas[0].state.IsStoreDown())
		assert.Equal(h, 1, h.replicas[1].state.ReplicaCount())

		// The silent replica has had no press since.
		h.sleep(2 * time.Minute)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
	})
}

func TestReplicaThatStaysWithoutDatabaseCausesNoLoss(t *testing.T) {
	forEachTransportEvenIfShort(t, []transport{discordEndpoint}, func(h *harness) {
		m, _ := h.startGameAndFindDeadline(bottest.Command{Clock: "15s"})
		require.NoError(h, h.replicas[0].store.Close())
		h.sleep(2 * time.Minute)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time", "the balancer still sends it half of the presses")
		h.routeToReplica(1)
		h.sleep(time.Minute)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
	})
}

func TestRollingRestartExtendsNoClock(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		m := h.startGame(group)
		deadline := time.Now().Add(time.Minute)
		for index := range h.replicas {
			h.sleep(15 * time.Second)
			assert.Equal(h, 2, h.replicas[index].state.ReplicaCount())
			h.replicas[index].stop(true)
			h.startStoppedReplicas()
		}
		h.requireLossOnTime(m, time.Until(deadline))
	})
}

func TestBoardDeletedAfterLastTickIsRepostedWithFreshClock(t *testing.T) {
	for name, startGame := range map[string]func(*harness) bottest.Message{
		"group": func(h *harness) bottest.Message { return h.startGame(group) },
		"own DM": func(h *harness) bottest.Message {
			annMessage, _ := startInvitedGame(h, h, ann.DM(), bottest.Command{})
			return annMessage
		},
	} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, remoteTransports, func(h *harness) {
				m := startGame(h)
				h.sleep(58 * time.Second)
				h.fakePlatform.Transcript().Delete(m)
				h.sleep(3 * time.Second)
				reposted := h.findLatestMessage(m.Room)
				assert.Contains(h, reposted.Text, "Ann gets more time: I couldn't show the board")
				h.requireLossOnTime(reposted, 58*time.Second)
			})
		})
	}
}

func TestDeletedBoardInBusyGroupCausesNoLoss(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		carl, dora := bottest.User{ID: 201, Name: "Carl"}, bottest.User{ID: 202, Name: "Dora"}
		busy := h.sendCommand(carl, group, bottest.Command{Name: "play"})
		h.press(dora, busy, "Join")
		deleted := h.startGame(group)
		// These proposals use the group's rate limit, so that the other board gets no tick.
		for i := range 40 {
			h.sleep(2 * time.Second)
			if i == 10 {
				h.fakePlatform.Transcript().Delete(deleted)
			}
			busy = h.reloadMessage(busy)
			h.fakePlatform.Press(carl, busy, h.findButtonData(busy, []string{"a1", "b1"}[i%2]))
			h.fakePlatform.Press(dora, busy, h.findButtonData(busy, []string{"a3", "b3"}[i%2]))
		}
		assert.Len(h, h.findMessagesContaining(group, "Ann gets more time: I couldn't show the board"), 1)
		assert.Empty(h, h.findMessagesContaining(group, "wins on time"))
	})
}

func TestUnreachableDMEndsGameWithoutResult(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		_, bobMessage := startInvitedGame(h, h, ann.DM(), bottest.Command{})
		h.failCallsInRoom(ann.DM(), bottest.FaultBlocked)
		h.requireClosedWithoutResult()
		assert.Contains(h, h.reloadMessage(bobMessage).Text, "ended with no result")
	})
}

func TestOneDayClockGetsBackTimeOfOutage(t *testing.T) {
	for _, downtime := range []time.Duration{25 * time.Hour, 23*time.Hour + 30*time.Minute} {
		forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
			m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Clock: "1d"})
			h.crashAndRestart(downtime)
			h.sleep(10 * time.Second)
			boards := h.findMessagesContaining(m.Room, "Ann gets more time")
			require.Len(h, boards, 1)
			assert.Contains(h, boards[0].Text, "24 h")
		})
	}
}

func TestClocksRunAfterWallClockStepsBack(t *testing.T) {
	for name, isRestarted := range map[string]bool{"while running": false, "while down": true} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, remoteTransports, func(h *harness) {
				running := h.startGame(group)
				challenge := h.sendCommand(bob, bottest.Room{ID: 502}, bottest.Command{Name: "play"})
				if h.config.clockOffset.Store(int64(-time.Hour)); isRestarted {
					h.crashAndRestart(0)
				}
				h.sleep(10 * time.Second)
				h.requireLossOnTime(h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"}), time.Minute)
				assert.Contains(h, h.reloadMessage(running).Text, "Bob wins on time")
				h.sleep(5 * time.Minute)
				assert.Contains(h, h.reloadMessage(challenge).Text, "lapsed")
			}, withAdjustableClock)
		})
	}
}

func TestZoomPressesCannotStallGame(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		m, deadline := h.startGameAndFindDeadline(bottest.Command{Game: "gomoku"})
		for h.loadMatchOfBoard(m).Match.IsLive() {
			// The edit that checks the deadline may wait a minute for the rate limit.
			require.Less(h, time.Since(deadline), match.MaxRequestedTime+2*time.Minute)
			h.fakePlatform.Press(ann, m, h.findButtonData(m, "a1–e5"))
			h.sleep(300 * time.Millisecond)
		}
		assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(ann))
	}, func(h *harness) { h.config.hasPictures = false })
}

func TestRestartAfterCrashExtendsOnlyRunningClocks(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		running := h.startGame(group)
		h.replicas[0].stop(false)
		h.startStoppedReplicas()
		h.requireLossOnTime(h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"}), time.Minute)
		assert.Contains(h, h.reloadMessage(running).Text, "Ann gets more time")
		assert.False(h, h.replicas[1].state.HasSilentPeer())
	})
}
