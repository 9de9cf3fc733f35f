package animation

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/engine/match"
)

const (
	// The latest gifCacheSize GIFs are cached until none has been rendered for cacheIdleTimeout.
	gifCacheSize     = 6
	cacheIdleTimeout = time.Minute
	// isUnderLoad is true for loadCooldown after presses exceed maxIdlePressRate per second, with a burst of
	// maxIdlePressBurst. One user counts for at most half of each.
	maxIdlePressRate, maxIdlePressBurst = 25, 50
	loadCooldown                        = 10 * time.Second
	// Result animations may use budgetBurst of rendering time in one burst. Each costs at least minRenderCost.
	budgetBurst   = time.Second
	minRenderCost = 100 * time.Millisecond
	// After the results of resultBurst matches, those of one host are rendered once per resultInterval.
	resultBurst    = 2
	resultInterval = 20 * time.Second
)

// gifRenderer renders one animation at a time.
type gifRenderer struct {
	renderSemaphore *semaphore.Weighted
	cache           *lru.Cache[string, []byte]
	purgeTimer      *time.Timer
	// pendingReplays have priority over results.
	pendingReplays *worker.Pool

	pressLimiter     *rate.Limiter
	userPressLimiter *router.UserLimiter
	lastLoadAt       atomic.Pointer[time.Time]
	// resultBudget is in milliseconds of rendering.
	resultBudget  *rate.Limiter
	resultLimiter *router.UserLimiter

	admitMu sync.Mutex
	// pendingResultCount is the number of pending result animations, which all belong to pendingMatchID.
	pendingResultCount atomic.Int32
	pendingMatchID     match.ID
}

func newGIFRenderer(resultCPUShare float64) *gifRenderer {
	cache, _ := lru.New[string, []byte](gifCacheSize) // It fails only if the size is not positive.
	return &gifRenderer{
		renderSemaphore: semaphore.NewWeighted(1), cache: cache, purgeTimer: time.AfterFunc(cacheIdleTimeout, cache.Purge),
		pendingReplays: worker.NewPool(maxPendingReplays, maxPendingReplaysPerUser), resultLimiter: router.NewUserLimiter(rate.Every(resultInterval), resultBurst),
		pressLimiter:     rate.NewLimiter(maxIdlePressRate, maxIdlePressBurst),
		userPressLimiter: router.NewUserLimiter(maxIdlePressRate/2, maxIdlePressBurst/2),
		resultBudget:     rate.NewLimiter(rate.Limit(1000*resultCPUShare), int(budgetBurst.Milliseconds())),
	}
}

func (r *gifRenderer) recordPress(user bots.UserID) {
	if r.userPressLimiter.Allow(user) && !r.pressLimiter.Allow() {
		r.lastLoadAt.Store(new(time.Now()))
	}
}

func (r *gifRenderer) isUnderLoad() bool {
	lastLoadAt := r.lastLoadAt.Load()
	return lastLoadAt != nil && time.Since(*lastLoadAt) < loadCooldown
}

// waitAndRender waits for earlier animations. timeout includes that wait, and cost does not.
func (r *gifRenderer) waitAndRender(ctx context.Context, animation lazyGIF, timeout time.Duration) (gif []byte, cost time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if err := r.renderSemaphore.Acquire(ctx, 1); err != nil {
		return nil, 0, err
	}
	defer r.renderSemaphore.Release(1)
	if gif, cached := r.cache.Get(animation.key); cached {
		return gif, 0, nil
	}
	start := time.Now()
	if gif, err = animation.render(ctx); err == nil {
		r.cache.Add(animation.key, gif)
		r.purgeTimer.Reset(cacheIdleTimeout)
	}
	return gif, max(time.Since(start), minRenderCost), err
}

// tryRenderResult returns nil if resultBudget or the share of host is spent, or a replay or another match's animation is pending.
func (r *gifRenderer) tryRenderResult(ctx context.Context, id match.ID, host match.PlayerID, animation lazyGIF) []byte {
	if gif, cached := r.cache.Get(animation.key); cached || !r.admitResult(id, host) {
		return gif
	}
	defer r.pendingResultCount.Add(-1)
	gif, cost, _ := r.waitAndRender(ctx, animation, budgetBurst) // It fails only by timing out.
	r.resultBudget.ReserveN(time.Now(), int(min(cost, budgetBurst).Milliseconds()))
	return gif
}

func (r *gifRenderer) admitResult(id match.ID, host match.PlayerID) bool {
	r.admitMu.Lock()
	defer r.admitMu.Unlock()
	if r.pendingResultCount.Load() > 0 && r.pendingMatchID != id || r.pendingReplays.HeldCount() > 0 || r.resultBudget.Tokens() < float64(minRenderCost.Milliseconds()) {
		return false
	}
	if r.pendingMatchID != id && !r.resultLimiter.Allow(bots.UserID(host)) {
		return false
	}
	r.pendingMatchID = id
	r.pendingResultCount.Add(1)
	return true
}
