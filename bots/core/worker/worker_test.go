package worker_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/core/worker"
)

func runWithExecutor(t *testing.T, test func(*testing.T, *worker.Executor)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var executor worker.Executor
		executor.Start()
		defer executor.Close()
		test(t, &executor)
	})
}

func TestOnlyTasksWithEqualKeysAreOrdered(t *testing.T) {
	runWithExecutor(t, func(t *testing.T, executor *worker.Executor) {
		start := time.Now()
		var finishedAfter [3]time.Duration
		for i, key := range []worker.Key{0, 0, 1} {
			executor.Enqueue(key, func(context.Context) (worker.Continuation, error) {
				time.Sleep(time.Second)
				finishedAfter[i] = time.Since(start)
				return nil, nil
			}, nil)
		}
		executor.Drain()
		assert.Equal(t, [...]time.Duration{time.Second, 2 * time.Second, time.Second}, finishedAfter)
	})
}

func TestContinuationFreesWorkerAndKeepsDeadline(t *testing.T) {
	runWithExecutor(t, func(t *testing.T, executor *worker.Executor) {
		start := time.Now()
		var reported error
		done := executor.Enqueue(0, func(context.Context) (worker.Continuation, error) {
			return func(ctx context.Context) error {
				<-ctx.Done()
				return ctx.Err()
			}, nil
		}, func(err error) { reported = err })
		<-executor.Enqueue(0, func(context.Context) (worker.Continuation, error) { return nil, nil }, nil)
		assert.Zero(t, time.Since(start))
		<-done
		assert.Equal(t, worker.TaskTimeout, time.Since(start))
		assert.ErrorIs(t, reported, context.DeadlineExceeded)
	})
}

func TestErrorSkipsContinuationAndPanicBecomesError(t *testing.T) {
	runWithExecutor(t, func(t *testing.T, executor *worker.Executor) {
		var reported error
		onError := func(err error) { reported = err }
		<-executor.Enqueue(0, func(context.Context) (worker.Continuation, error) {
			return func(context.Context) error { return errors.New("continuation ran") }, assert.AnError
		}, onError)
		require.ErrorIs(t, reported, assert.AnError)
		<-executor.Enqueue(0, func(context.Context) (worker.Continuation, error) { panic("bug") }, onError)
		assert.ErrorContains(t, reported, "panic: bug")
	})
}

func TestGoLatestKeepsOneVersionPerKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		background, events := worker.NewBackground(nil), make(chan string, 10)
		start := func(key worker.Key, version string) {
			background.GoLatest(key, version, func(ctx context.Context) {
				<-ctx.Done()
				events <- version
			})
			synctest.Wait()
		}
		start(1, "old")
		start(1, "old")
		start(2, "other")
		assert.Empty(t, events)
		start(1, "new")
		assert.Equal(t, "old", <-events)
		background.Close()
		start(3, "after Close")
		assert.ElementsMatch(t, []string{"other", "new"}, []string{<-events, <-events})
		assert.Empty(t, events)
	})
}
