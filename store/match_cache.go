package store

import (
	"hash/maphash"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/engine/match"
	"noughts/store/internal/schema"
)

// maxCachedMatches bounds the cache, at about 3 KB per match. More would cost as much time in garbage
// collection as they save.
const maxCachedMatches = 2048

// matchCache holds live matches as this process last saved them. No entry is trusted: Load uses a
// document only if the hash of the row's State matches, and Save checks the version.
type matchCache struct {
	seed    maphash.Seed
	matches *lru.Cache[match.ID, cachedMatch]
}

// cachedMatch has stateHash in place of row.State.
type cachedMatch struct {
	*encodedMatch
	stateHash uint64
}

func newMatchCache() matchCache {
	matches, _ := lru.New[match.ID, cachedMatch](maxCachedMatches) // New fails only if the size is not positive.
	return matchCache{maphash.MakeSeed(), matches}
}

// LoadCached returns match id as this process last saved it, without a query. The result may be stale:
// the caller must cause no side effect until Save or CheckVersion succeeds. It returns false on a cache
// miss, and always on PostgreSQL and MySQL, where other replicas also write.
func (s *Store) LoadCached(id match.ID) (StoredMatch, bool) {
	cached, found := s.cache.matches.Get(id)
	if !found || s.backend.IsShared() {
		return StoredMatch{}, false
	}
	return assembleMatch(cached.row, cached.document.clone()), true
}

// put takes ownership of encoded, which must have been committed.
func (c matchCache) put(encoded *encodedMatch) {
	if !encoded.row.Live {
		c.evict(encoded.row.ID)
		return
	}
	cached := cachedMatch{encoded, maphash.String(c.seed, encoded.row.State)}
	cached.row.State = ""
	c.matches.Add(cached.row.ID, cached)
}

func (c matchCache) evict(id match.ID) { c.matches.Remove(id) }

// updateRow applies mutate to a copy of the cached row of match id, since others may be reading it.
func (c matchCache) updateRow(id match.ID, mutate func(*schema.Match)) {
	if cached, found := c.matches.Peek(id); found {
		cached.encodedMatch = new(*cached.encodedMatch)
		mutate(&cached.row)
		c.matches.Add(id, cached)
	}
}

// decode is decodeMatch, but skips parsing the JSON and replaying the moves if row.State is cached.
func (c matchCache) decode(row schema.Match) (StoredMatch, error) {
	if cached, found := c.matches.Get(row.ID); found && cached.stateHash == maphash.String(c.seed, row.State) {
		return assembleMatch(row, cached.document.clone()), nil
	}
	return decodeMatch(row)
}
