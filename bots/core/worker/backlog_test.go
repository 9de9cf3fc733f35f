package worker_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/core/worker"
)

func TestBacklogCancelsNoRunningTask(t *testing.T) {
	runWithExecutor(t, func(t *testing.T, executor *worker.Executor) {
		const taskCount, runTime, arrivalInterval = 1000, 10 * time.Millisecond, 7 * time.Millisecond
		var completedCount, interruptedCount int
		start := time.Now()
		for range taskCount {
			executor.Enqueue(0, func(ctx context.Context) (worker.Continuation, error) {
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
				select {
				case <-time.After(runTime):
					completedCount++
				case <-ctx.Done():
					interruptedCount++
				}
				return nil, nil
			}, func(error) {})
			time.Sleep(arrivalInterval)
		}
		executor.Drain()
		assert.Zero(t, interruptedCount)
		assert.Less(t, completedCount, taskCount)
		assert.Equal(t, time.Since(start), time.Duration(completedCount)*runTime)
	})
}
