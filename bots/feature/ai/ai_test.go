package ai

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/core/worker"
	"noughts/engine/match"
)

// measureSearches queues a search with a timeout of 1 s for each of users, behind one of users[0] that takes 100 ms. It
// returns how long each could run.
func measureSearches(t *testing.T, users ...match.PlayerID) []time.Duration {
	t.Helper()
	durations := make([]time.Duration, len(users))
	synctest.Test(t, func(t *testing.T) {
		pool := &searchPool{size: 1, slots: worker.NewPool(1, 1)}
		var running sync.WaitGroup
		running.Go(func() {
			pool.run(t.Context(), users[0], time.Second, func(context.Context) { time.Sleep(100 * time.Millisecond) })
		})
		for i, user := range users {
			synctest.Wait()
			running.Go(func() {
				pool.run(t.Context(), user, time.Second, func(ctx context.Context) {
					start := time.Now()
					<-ctx.Done()
					durations[i] = time.Since(start)
				})
			})
		}
		running.Wait()
	})
	return durations
}

func TestSearchPoolDividesTimeoutAmongWaitingSearches(t *testing.T) {
	expected := slices.Repeat([]time.Duration{300 * time.Millisecond}, 3)
	assert.Equal(t, expected, measureSearches(t, "ann", "bob", "eve"))
	assert.Equal(t, expected, measureSearches(t, "ann", "ann", "ann"))
}

func TestManySearchesOfOneUserLeaveAnotherHalfOfTimeout(t *testing.T) {
	durations := measureSearches(t, append(slices.Repeat([]match.PlayerID{"ann"}, 50), "bob")...)
	assert.Equal(t, 450*time.Millisecond, durations[50])
}
