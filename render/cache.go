package render

import (
	"fmt"
	"hash/maphash"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"
)

// cacheKey is a hash of everything that a cached value depends on, long enough to rule out collisions.
type cacheKey [2]uint64

var hashSeeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func hashBytes(input []byte) cacheKey {
	return cacheKey{maphash.Bytes(hashSeeds[0], input), maphash.Bytes(hashSeeds[1], input)}
}

func hashValue[T comparable](input T) cacheKey {
	return cacheKey{maphash.Comparable(hashSeeds[0], input), maphash.Comparable(hashSeeds[1], input)}
}

// entryOverheadBytes is charged per entry for the LRU's own memory.
const entryOverheadBytes = 320

type cacheEntry struct {
	value     any
	byteCount int
}

// cache is an LRU cache of the results of pure functions, limited by their total size. Values of
// different types can share one cache, and so one budget.
type cache struct {
	maxBytes int
	inFlight singleflight.Group

	mu        sync.Mutex
	entries   *simplelru.LRU[cacheKey, cacheEntry]
	usedBytes int
}

func newCache(maxBytes int) *cache {
	c := &cache{maxBytes: maxBytes}
	// NewLRU fails only if the entry limit is not positive.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ cacheKey, evicted cacheEntry) { c.usedBytes -= evicted.byteCount })
	return c
}

// getOrCompute returns the value for key, and calls compute on a miss. Concurrent callers with
// the same key share one call, which blocks no other key.
func (c *cache) getOrCompute[V any](key cacheKey, compute func() (value V, byteCount int)) V {
	value, found := c.get(key)
	if !found {
		value, _, _ = c.inFlight.Do(fmt.Sprintf("%x:%x", key[0], key[1]), func() (any, error) {
			// Another call may have finished since the miss.
			if value, found := c.get(key); found {
				return value, nil
			}
			computed, byteCount := compute()
			entry := cacheEntry{computed, byteCount + entryOverheadBytes}
			c.put(key, entry)
			return entry.value, nil
		})
	}
	return value.(V)
}

func (c *cache) get(key cacheKey) (value any, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, found := c.entries.Get(key)
	return entry.value, found
}

func (c *cache) put(key cacheKey, entry cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Add(key, entry)
	for c.usedBytes += entry.byteCount; c.usedBytes > c.maxBytes; {
		c.entries.RemoveOldest()
	}
}
