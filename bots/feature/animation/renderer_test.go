package animation

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/engine/match"
)

// newSlowGIF takes a quarter of a second to render.
func newSlowGIF(number int) lazyGIF {
	return lazyGIF{key: strconv.Itoa(number), render: func(context.Context) ([]byte, error) {
		time.Sleep(250 * time.Millisecond)
		return []byte("GIF"), nil
	}}
}

func TestResultAnimationsStayWithinCPUShareAndExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		renderer, renderedCount := newGIFRenderer(0.05), 0
		for i, start := 0, time.Now(); time.Since(start) < 100*time.Second; i++ {
			if renderer.tryRenderResult(t.Context(), match.ID(i), match.PlayerID(strconv.Itoa(i)), newSlowGIF(i)) != nil {
				renderedCount++
			}
			time.Sleep(100 * time.Millisecond)
		}
		assert.InDelta(t, 24, renderedCount, 1, "5% of 100 seconds, plus the burst of one second")
		assert.Equal(t, gifCacheSize, renderer.cache.Len())
		time.Sleep(cacheIdleTimeout)
		assert.Zero(t, renderer.cache.Len())
	})
}

func TestResultAnimationWaitsOnlyForItsOwnMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		renderer := newGIFRenderer(1)
		go renderer.tryRenderResult(t.Context(), 1, "ann", newSlowGIF(1))
		synctest.Wait()
		assert.Nil(t, renderer.tryRenderResult(t.Context(), 2, "bob", newSlowGIF(2)))
		assert.NotNil(t, renderer.tryRenderResult(t.Context(), 1, "ann", newSlowGIF(3)))
	})
}

func TestOneHostCannotSpendResultBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		renderer := newGIFRenderer(0.05)
		for i := 1; i <= 100; i++ {
			renderer.tryRenderResult(t.Context(), match.ID(i), "ann", newSlowGIF(i))
			if time.Sleep(time.Second); i%10 == 0 {
				assert.NotNil(t, renderer.tryRenderResult(t.Context(), match.ID(1000+i), match.PlayerID(strconv.Itoa(i)), newSlowGIF(1000+i)), i)
			}
		}
	})
}

func TestPressesOfOneUserAreNotLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		renderer := newGIFRenderer(1)
		for range 1000 {
			renderer.recordPress("ann")
			time.Sleep(time.Millisecond)
		}
		assert.False(t, renderer.isUnderLoad())
	})
}
