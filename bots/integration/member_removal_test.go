package integration_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRemovalByAdminEndsGameWithoutResult(t *testing.T) {
	for _, skipServiceMessage := range []bool{false, true} {
		forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
			m := h.playMoves(h.startGame(group), "a1", "b2")
			h.telegram.RemoveMember(ann, eve, group, skipServiceMessage)
			h.sleep(time.Second)
			assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn", "Eve is not a player")
			h.telegram.RemoveMember(ann, bob, group, skipServiceMessage)
			h.sleep(time.Second)
			assert.Contains(h, h.reloadMessage(m).Text, "no result")
			assert.Zero(h, h.loadTally(bob).GameCount())
		})
	}
}
