package integration_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
)

func TestIdlePlayerTimesOutDespiteClockSkewBetweenReplicas(t *testing.T) {
	const skew = 4 * time.Second
	forEachTransport(t, replicatedTransports, func(h *harness) {
		h.replicas[0].stop(true)
		h.config.clockOffset = &atomic.Int64{}
		h.config.clockOffset.Store(int64(skew))
		h.startStoppedReplicas()
		h.sleep(15 * time.Second)
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Clock: "15s"})
		h.sleep(15*time.Second + skew + maxResultDelay)
		assert.Contains(h, h.reloadMessage(m).Text, "wins on time")
		assert.Equal(h, 2, h.replicas[0].state.ReplicaCount())
	})
}
