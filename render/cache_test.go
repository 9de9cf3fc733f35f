package render

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

func TestCacheEvictsLeastRecentlyUsed(t *testing.T) {
	const valueBytes = 1000
	c := newCache(2 * (valueBytes + entryOverheadBytes))
	var computed []rune
	for _, key := range "abacab" {
		assert.Equal(t, key, c.getOrCompute(hashValue(key), func() (rune, int) {
			computed = append(computed, key)
			return key, valueBytes
		}))
		assert.LessOrEqual(t, c.usedBytes, c.maxBytes)
	}
	assert.Equal(t, "abcb", string(computed))
}

func TestCacheReturnsOversizedValueWithoutStoringIt(t *testing.T) {
	c := newCache(1000)
	assert.Equal(t, "huge", c.getOrCompute(hashValue(1), func() (string, int) { return "huge", 2000 }))
	assert.Zero(t, c.entries.Len())
	assert.Zero(t, c.usedBytes)
}

func TestCacheSharesBudgetBetweenValueTypes(t *testing.T) {
	c := newCache(1000 + entryOverheadBytes)
	c.getOrCompute(hashValue(1), func() (string, int) { return "one", 1000 })
	c.getOrCompute(hashValue("two"), func() (int, int) { return 2, 10 })
	assert.Equal(t, []cacheKey{hashValue("two")}, c.entries.Keys())
	assert.Equal(t, 10+entryOverheadBytes, c.usedBytes)
}

func TestCacheComputesConcurrentMissOnceWithoutBlockingOtherKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, release := newCache(1000), make(chan struct{})
		var computeCount atomic.Int32
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				assert.EqualValues(t, 1, c.getOrCompute(hashValue("slow"), func() (int32, int) {
					<-release
					return computeCount.Add(1), 0
				}))
			})
		}
		synctest.Wait()
		assert.EqualValues(t, 7, c.getOrCompute(hashValue("fast"), func() (int32, int) { return 7, 0 }))
		close(release)
		wg.Wait()
	})
}

// The caches are global, so parallel tests of other packages share them between synctest bubbles.
func TestCacheSharesMissAcrossSynctestBubbles(t *testing.T) {
	c := newCache(1000)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			t.Run("bubble", func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					for i := range 1000 {
						assert.Equal(t, i%2, c.getOrCompute(hashValue(i%2), func() (int, int) {
							runtime.Gosched()
							return i % 2, 2000 // Too large to store, so every call is a miss.
						}))
					}
				})
			})
		})
	}
	wg.Wait()
}
