package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/store/storetest"
)

// BenchmarkSaveMove measures saves that change the moves, by as many writers as the bot has workers and by one.
func BenchmarkSaveMove(b *testing.B) {
	for _, writerCount := range []int{1, 8} {
		b.Run(fmt.Sprint("writers=", writerCount), func(b *testing.B) {
			s, start := openTestStore(b, storetest.NewDatabase(b, "sqlite")), newSeatedMatch(engine.Classic, ann, bob)
			positions := []match.Match{playMoves(start, "a1"), start}
			var savedCount atomic.Int64
			var wg sync.WaitGroup
			b.ResetTimer()
			for range writerCount {
				stored := createMatch(b, s, newStoredMatch(start))
				wg.Go(func() {
					for i := 0; savedCount.Add(1) <= int64(b.N); i++ {
						stored.Match = positions[i%2]
						assert.NoError(b, s.Save(b.Context(), stored, nil))
					}
				})
			}
			wg.Wait()
		})
	}
}
