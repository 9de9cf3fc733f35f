package worker

import (
	"context"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
)

func TestPoolRejectsUserAtShareAndEveryoneAtCapacity(t *testing.T) {
	pool := NewPool(3, 2)
	require.NoError(t, pool.TryAcquire("ann"))
	require.NoError(t, pool.TryAcquire("ann"))
	require.ErrorIs(t, pool.TryAcquire("ann"), ErrShareExceeded)
	require.NoError(t, pool.TryAcquire("bob"))
	require.ErrorIs(t, pool.TryAcquire("eve"), ErrPoolFull)
	pool.Release("ann")
	require.NoError(t, pool.TryAcquire("eve"))
}

func TestPoolServesUsersInRoundRobinOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1, 1)
		var order []match.PlayerID
		var tasks sync.WaitGroup
		for _, user := range []match.PlayerID{"ann", "ann", "ann", "ann", "bob", "bob", "eve"} {
			tasks.Go(func() {
				if pool.Acquire(t.Context(), user) == nil {
					order = append(order, user)
					time.Sleep(time.Second)
					pool.Release(user)
				}
			})
			synctest.Wait()
		}
		tasks.Wait()
		assert.Equal(t, []match.PlayerID{"ann", "bob", "eve", "ann", "bob", "ann", "ann"}, order)
	})
}

func TestPoolKeepsLimitsAndLeaksNothingWithTimeouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const capacity, share = 4, 2
		pool, rng := NewPool(capacity, share), rand.New(rand.NewPCG(1, 2))
		var heldCounts [5]atomic.Int32
		var totalCount atomic.Int32
		var tasks sync.WaitGroup
		for range 500 {
			index, delay, timeout := rng.IntN(len(heldCounts)), rng.IntN(100), rng.IntN(5)
			tasks.Go(func() {
				time.Sleep(time.Duration(delay) * time.Second)
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(timeout)*time.Second)
				defer cancel()
				if user := match.PlayerID(strconv.Itoa(index)); pool.Acquire(ctx, user) == nil {
					assert.LessOrEqual(t, int(heldCounts[index].Add(1)), share)
					assert.LessOrEqual(t, int(totalCount.Add(1)), capacity)
					time.Sleep(time.Second)
					heldCounts[index].Add(-1)
					totalCount.Add(-1)
					pool.Release(user)
				}
			})
		}
		tasks.Wait()
		assert.Zero(t, pool.HeldCount())
		assert.Empty(t, pool.users)
	})
}
