package cpu

import "noughts/engine"

// transpositionTable caches search results by position hash, with an always-replace policy.
type transpositionTable []transpositionEntry

type transpositionEntry struct {
	hash uint64
	move engine.Move
	// score counts plies from this position, not from the root.
	score score
	// depth is solvedDepth if score depends on no static evaluation.
	depth int8
	bound boundType
}

// boundType says how an entry's score relates to the true value. Both flags mean exact, and none an empty slot.
type boundType uint8

const (
	lowerBound boundType = 1 << iota
	upperBound
)

const (
	solvedDepth = 127

	minTranspositionEntries = 1 << 8
	// maxTranspositionEntries entries take 3 MiB.
	maxTranspositionEntries = 1 << 17
)

// growForNodeCount returns a table sized for nodeCount searched nodes, so that a short search allocates little.
func (t transpositionTable) growForNodeCount(nodeCount int) transpositionTable {
	size := max(len(t), minTranspositionEntries)
	for size < nodeCount && size < maxTranspositionEntries {
		size *= 4
	}
	if size = min(size, maxTranspositionEntries); size == len(t) {
		return t
	}
	larger := make(transpositionTable, size)
	for _, entry := range t {
		if entry.bound != 0 {
			larger.store(entry)
		}
	}
	return larger
}

func (t transpositionTable) findSlot(key uint64) *transpositionEntry { return &t[key&uint64(len(t)-1)] }

func (t transpositionTable) store(entry transpositionEntry) { *t.findSlot(entry.hash) = entry }

func (t transpositionTable) probe(key uint64) (transpositionEntry, bool) {
	entry := t.findSlot(key)
	return *entry, entry.hash == key && entry.bound != 0
}

// mixHash is a bijection that spreads the bits of n over all 64 bits.
func mixHash(n uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	n *= goldenRatio
	n = (n ^ n>>32) * goldenRatio
	return n ^ n>>29
}
