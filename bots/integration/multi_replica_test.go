package integration_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// routeToReplica sends every event to one replica.
func (h *harness) routeToReplica(index int) { h.balancer.SetReplicas(h.replicas[index].url) }

// failNextPictureCall injects fault into the next call that carries a picture.
func (h *harness) failNextPictureCall(fault bottest.Fault) {
	var hasFailed atomic.Bool
	h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
		if call.HasPicture && !hasFailed.Swap(true) {
			return fault
		}
		return bottest.NoFault
	})
}

func TestOlderEditNeverOverwritesNewerEdit(t *testing.T) {
	forEachTransportEvenIfShort(t, remoteTransports, func(h *harness) {
		m := h.startGame(group)
		h.sleep(actionInterval)
		var grids []string
		h.fakePlatform.Transcript().Watch(group, func(m bottest.Message) { grids = append(grids, m.FormatGrid()) })
		h.failNextPictureCall(bottest.FaultSlow)
		h.routeToReplica(0)
		h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
		h.sleep(200 * time.Millisecond)
		h.routeToReplica(len(h.replicas) - 1)
		accept := h.fakePlatform.Press(ann, m, h.findButtonData(m, "Accept"))
		_, hasResponse := accept.WaitForResponse(time.Second)
		require.True(h, hasResponse)
		h.sleep(actionInterval)
		h.fakePlatform.Transcript().Watch(group, nil)
		assert.Equal(h, []string{".../.?./...", ".../.X./..."}, grids)
	})
}

func TestOrphanEditOfDeadProcessIsOverwritten(t *testing.T) {
	forEachTransportEvenIfShort(t, []transport{telegramPolling, discordEndpoint, telegramWebhook}, func(h *harness) {
		m := h.startGame(group)
		h.sleep(actionInterval)
		h.failNextPictureCall(bottest.FaultSlow)
		h.routeToReplica(0)
		h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
		h.sleep(100 * time.Millisecond)
		h.replicas[0].stop(false)
		h.startStoppedReplicas()
		for range 2 {
			h.sleep(300 * time.Millisecond)
			h.routeToReplica(0)
			h.fakePlatform.Press(bob, m, h.findButtonData(m, "Resign"))
		}
		h.sleep(10 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob resigned")
	})
}

func TestEditAfterLeaseExpiryIsOverwritten(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		m := h.startGame(group)
		h.sleep(actionInterval)
		h.failNextPictureCall(bottest.FaultLongRateLimited)
		h.routeToReplica(0)
		h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
		h.sleep(time.Second)
		// The lease expires during the database outage, while the edit still waits for the rate limit.
		h.execSQL("ALTER TABLE matches RENAME TO matches_offline")
		h.sleep(5 * time.Second)
		h.execSQL("ALTER TABLE matches_offline RENAME TO matches")
		h.routeToReplica(1)
		for range 2 {
			h.fakePlatform.Press(bob, m, h.findButtonData(m, "Resign"))
			h.sleep(20 * time.Millisecond)
		}
		h.sleep(bottest.LongRetryAfter)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob resigned")
	})
}

func TestEachTickAndCPUTurnRunsOnce(t *testing.T) {
	forEachTransportEvenIfShort(t, remoteTransports, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		h.press(ann, m, "b2", "Accept")
		h.sleep(2 * time.Minute)
		m = h.reloadMessage(m)
		assert.Contains(h, m.Text, "CPU wins on time")
		assert.Equal(h, 1+1+1+7+1+1, m.EditCount, "a proposal, a move, the reply, seven ticks, the deadline check and the result")
	})
}

func TestOtherReplicaTakesOverAfterCrash(t *testing.T) {
	forEachTransportEvenIfShort(t, replicatedTransports, func(h *harness) {
		h.routeToReplica(0)
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		h.press(ann, m, "b2")
		h.sleep(time.Second)

		// The replica crashes after saving the move, with the edit in flight and the CPU turn pending.
		h.failNextPictureCall(bottest.FaultHang)
		h.fakePlatform.Press(ann, m, h.findButtonData(m, "Accept"))
		h.sleep(100 * time.Millisecond)
		h.replicas[0].stop(false)
		h.routeToReplica(1)
		h.sleep(5 * time.Second)
		require.Regexp(h, `^[.O]{3}/[.O]X[.O]/[.O]{3}$`, h.reloadMessage(m).FormatGrid())
		require.Contains(h, h.reloadMessage(m).Text, "Ann's turn")

		// So soon after its last heartbeat, the silent replica may have received a press.
		h.sleep(61 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann gets more time")
		h.sleep(61 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "CPU wins on time")
	})
}
