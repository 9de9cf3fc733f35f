package router

import (
	"context"
	"fmt"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
)

const (
	// maxBacklog is the queue length above which requests are shed. It exceeds an event batch plus a due-match batch.
	maxBacklog = 256
	// MaxQueueWait is the wait after which a task might time out half done.
	MaxQueueWait = worker.TaskTimeout / 2
	// A user's commands and menu presses beyond queueShare queued ones are refused if they have waited for
	// maxExcessWait, which bounds how long they delay the matches on the same worker.
	queueShare    = 8
	maxExcessWait = 100 * time.Millisecond
	// maxTrackedUsers is how many recent users a UserLimiter tracks.
	maxTrackedUsers = 4096
)

var errOverloaded = fmt.Errorf("request shed: queue wait exceeded its limit with over %d tasks queued", maxBacklog)

func (r *Router) enqueue(req *Request, key worker.Key, task worker.Task) <-chan struct{} {
	req.key, req.task = key, task
	enqueuedAt := time.Now()
	isOrderedBySender := key == worker.NewKey(req.From.ID)
	holdsShare := isOrderedBySender && r.queueShares.TryAcquire(req.PlayerID()) == nil
	return r.options.Executor.Enqueue(key, func(ctx context.Context) (worker.Continuation, error) {
		if holdsShare {
			r.queueShares.Release(req.PlayerID())
		} else if isOrderedBySender && time.Since(enqueuedAt) > maxExcessWait {
			req.rejectFlood(i18n.ErrRateLimited)
			return nil, nil
		}
		if r.shouldShed(req, time.Since(enqueuedAt)) {
			return nil, errOverloaded
		}
		next, err := task(ctx)
		if IsUserError(err) {
			req.ResolveLanguage(ctx)
		}
		return next, err
	}, req.Reject)
}

// shouldShed reports whether to reject req without handling it, which is cheap and lets the tasks behind it finish in
// time. Events other than presses get half of MaxQueueWait, so that running matches have priority.
func (r *Router) shouldShed(req *Request, queueWait time.Duration) bool {
	waitLimit := MaxQueueWait
	if _, isPress := req.Action.(bots.Press); !isPress {
		waitLimit /= 2
	}
	return queueWait > waitLimit && r.options.Executor.QueuedCount() > maxBacklog
}

// Requeue returns a continuation that finishes the request with task, ordered by key.
func (r *Request) Requeue(key worker.Key, task worker.Task) worker.Continuation {
	return func(context.Context) error {
		<-r.router.enqueue(r, key, task)
		return nil
	}
}

// NewFetchContinuation returns nil if lazy, a field of the request, holds its value. Otherwise the handler must return
// the continuation before any change: it fetches the value from the platform and runs the handler again.
func (r *Request) NewFetchContinuation[T any](lazy *bots.Lazy[T]) worker.Continuation {
	if lazy.Fetch == nil {
		return nil
	}
	return func(ctx context.Context) error {
		value, err := lazy.Fetch(ctx)
		if err != nil {
			r.router.options.Health.Log.Warn("could not look up a chat", "platform", r.Platform, "chat", r.Address.Chat.ID, "error", err)
			return i18n.ErrChatLookupFailed
		}
		*lazy = bots.Lazy[T]{Value: value}
		return r.Requeue(r.key, r.task)(ctx)
	}
}

// UserLimiter keeps a token bucket for each recent user.
type UserLimiter struct {
	limit   rate.Limit
	burst   int
	buckets *lru.Cache[bots.UserID, *rate.Limiter]
}

// NewUserLimiter allows each user burst events at once, and limit events a second.
func NewUserLimiter(limit rate.Limit, burst int) *UserLimiter {
	buckets, _ := lru.New[bots.UserID, *rate.Limiter](maxTrackedUsers) // It fails only if the size is not positive.
	return &UserLimiter{limit, burst, buckets}
}

// Allow consumes one of user's tokens, and reports whether there was one.
func (l *UserLimiter) Allow(user bots.UserID) bool {
	bucket, found := l.buckets.Get(user)
	if !found {
		bucket = rate.NewLimiter(l.limit, l.burst)
		l.buckets.Add(user, bucket)
	}
	return bucket.Allow()
}
