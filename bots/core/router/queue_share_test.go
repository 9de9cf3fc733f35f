package router

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/worker"
)

func TestBurstOfOneUserDelaysItsWorkerBriefly(t *testing.T) {
	runWithRouter(t, 25, func(t *testing.T, r *Router) {
		const taskDuration = 15 * time.Millisecond
		handledCount := 0
		r.HandleCommand(CommandSpec{Name: "slow"}, func(context.Context, *Request, bots.Command) (worker.Continuation, error) {
			time.Sleep(taskDuration)
			handledCount++
			return nil, nil
		})
		// The burst queues behind this task.
		r.options.Executor.Enqueue(worker.NewKey(bots.UserID("test:ann")), func(context.Context) (worker.Continuation, error) {
			time.Sleep(taskDuration)
			return nil, nil
		}, nil)
		startedAt := time.Now()
		for id := range 100 {
			r.Handle(newEvent(id, bots.Command{Name: "slow"}, func(bots.Note) {}))
		}
		r.options.Executor.Drain()
		assert.Equal(t, (1+queueShare)*taskDuration, time.Since(startedAt))
		assert.Equal(t, queueShare, handledCount)
		assert.Zero(t, r.queueShares.HeldCount())
	})
}
