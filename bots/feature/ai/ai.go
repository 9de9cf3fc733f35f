// Package ai computes CPU turns, advice, reviews and LLM comments outside the workers.
package ai

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"noughts/bots/core/matches"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/llm"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/store"
)

const (
	errReviewRequiresDM match.UserError = "review_requires_dm"
	errReviewQueueFull  match.UserError = "review_queue_full"
	errTooManyReviews   match.UserError = "too_many_reviews"
)

// Feature holds the handlers.
type Feature struct {
	Store      *store.Store
	Matches    *matches.Service
	Pages      *pages.Table
	Background *worker.Background
	// LLM is nil unless the operator has configured a language model.
	LLM *llm.Client
	// RNG must be safe for concurrent use.
	RNG *rand.Rand
	Log *slog.Logger

	// Turns and advice have separate pools, so that neither waits for the other.
	turnPool, advicePool *searchPool
	reviews              reviewCache
	llmPool              *worker.Pool
	llmLogSampler        rate.Sometimes
}

// Register adds the feature's handlers to r and f.Pages, and its hooks to f.Matches.
func (f *Feature) Register(r *router.Router) {
	f.turnPool, f.advicePool, f.reviews, f.llmLogSampler.Interval = newSearchPool(), newSearchPool(), newReviewCache(), time.Minute
	f.llmPool = worker.NewPool(maxLLMCalls, maxLLMCallsPerUser)
	f.Matches.RoutePresses(r, f.pressAssistanceControl,
		callback.ActionSelectAdviser, callback.ActionSetDebateThreshold, callback.ActionSetAnalysis, callback.ActionSetControlsPage)
	r.HandleActions(nil, f.handleOpenReview, callback.ActionOpenReview)
	f.Pages.Register(callback.PageReview, pages.Page{Handle: f.showReview})

	hooks := &f.Matches.Hooks
	hooks.AfterLoad = append(hooks.AfterLoad, refundAdviceWait)
	hooks.BeforeSave = append(hooks.BeforeSave, f.playInstantTurns, f.prepareAdvice)
	hooks.AfterPublish = append(hooks.AfterPublish, f.startCPUTurn, f.startAdviceSearch, f.startResultComment)
}

// taskKey identifies a match's background task. Its LLM call has a key of its own, because any
// press can outdate a search.
type taskKey struct {
	matchID   match.ID
	isLLMCall bool
}

// searchPool limits one kind of search to half of the cores, which leaves CPU for presses.
type searchPool struct {
	size  int
	slots *worker.Pool
}

func newSearchPool() *searchPool {
	size := max(runtime.GOMAXPROCS(0)/2, 1)
	return &searchPool{size: size, slots: worker.NewPool(size, max(size/2, 1))}
}

// run calls search for user, with a context that ends within timeout from now. The time that remains is divided among
// the waiting users, and then among the waiting searches of user, so that these shorten nobody else's.
func (p *searchPool) run(ctx context.Context, user match.PlayerID, timeout time.Duration, search func(context.Context)) {
	deadline := time.Now().Add(timeout)
	if p.slots.Acquire(ctx, user) != nil {
		return
	}
	defer p.slots.Release(user)
	ownCount, otherUserCount := p.slots.CountWaiters(user)
	ctx, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration((1+otherUserCount/p.size)*(1+ownCount)))
	defer cancel()
	search(ctx)
}

// findRequester returns the user to whose share the work on the current turn of m is charged.
func findRequester(m match.Match) match.PlayerID {
	if mover := m.Player(m.Mover()); !mover.IsCPU() {
		return mover.ID
	}
	return m.HostID()
}
