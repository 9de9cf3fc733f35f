package health_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/core/health"
)

// slowConnection takes a second for each probe.
type slowConnection struct {
	bots.ConnectionState
	probeCount int
}

func (c *slowConnection) Probe(context.Context) error {
	c.probeCount++
	time.Sleep(time.Second)
	return c.CheckConnected()
}

func TestOneProbeServesEveryEarlierDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var prober health.Prober
		var callers sync.WaitGroup
		connection, startedAt := &slowConnection{}, time.Now()
		connection.MarkConnected()
		for range 100 {
			deadline := time.Now()
			callers.Go(func() { assert.NoError(t, prober.ConfirmReceipt(t.Context(), connection, deadline)) })
			time.Sleep(time.Millisecond)
		}
		callers.Wait()
		assert.Equal(t, 2, connection.probeCount, "the first probe is too early for all but the first deadline")

		connection.MarkDisconnected()
		require.NoError(t, prober.ConfirmReceipt(t.Context(), connection, startedAt))
		failedDeadline := time.Now()
		require.ErrorIs(t, prober.ConfirmReceipt(t.Context(), connection, failedDeadline), bots.ErrNotConnected)
		connection.MarkConnected()
		assert.NoError(t, prober.ConfirmReceipt(t.Context(), connection, failedDeadline), "a failed probe is not reused")
	})
}
