package integration_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
)

func TestSaturatedOutboxDefersTicksAndExtendsClocks(t *testing.T) {
	const userCount = 400
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		m := h.startGame(group)
		h.sleep(h.config.turnTimeout - 2*time.Second)
		var editCount atomic.Int64
		h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			if call.RoomID != group.ID {
				return bottest.FaultSlow
			}
			editCount.Add(1)
			return bottest.NoFault
		})
		for range 6 {
			for i := range int64(userCount) {
				h.fakePlatform.SendCommand(bottest.User{ID: 1000 + i, Name: "Someone"}, bottest.Room{ID: 1000 + i}, bottest.Command{Name: "help"})
			}
			h.sleep(time.Second)
		}
		assert.Zero(h, editCount.Load(), "ticks are deferred")
		h.sleep(5 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")

		h.sleep(h.config.turnTimeout)
		assert.Equal(h, 1, h.loadTally(ann).Losses, "the clock runs again")
	})
}
