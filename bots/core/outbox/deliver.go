package outbox

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"

	"noughts/bots"
	"noughts/bots/core/worker"
)

const (
	callTimeout = 10 * time.Second
	// responseRetryTimeout bounds the total duration of a response's retries.
	responseRetryTimeout = 2500 * time.Millisecond
)

// startCall runs call in the background. The caller holds the lock.
func (o *Outbox) startCall(call func()) {
	if o.closed {
		return
	}
	o.inFlightCount++
	if last := len(o.idleWorkers) - 1; last >= 0 {
		o.idleWorkers[last] <- call
		o.idleWorkers = o.idleWorkers[:last]
		return
	}
	calls := make(chan func(), 1)
	go func() {
		for ; call != nil; call = <-calls {
			call()
			o.releaseWorker(calls)
		}
	}()
}

// releaseWorker keeps the calling goroutine for a later call, unless maxIdleWorkers are idle. A new goroutine must grow
// its stack to render a screen, which BenchmarkPress shows to be slower.
func (o *Outbox) releaseWorker(calls chan<- func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.inFlightCount--; o.inFlightCount == 0 {
		o.drained.Broadcast()
	}
	if len(o.idleWorkers) < maxIdleWorkers {
		o.idleWorkers = append(o.idleWorkers, calls)
	} else {
		close(calls)
	}
}

// callPlatform acquires callSemaphore, runs call with a timeout, and converts a panic into an error.
func (o *Outbox) callPlatform(call func(context.Context) error) (err error) {
	if err := o.callSemaphore.Acquire(o.ctx, 1); err != nil {
		return err
	}
	defer o.callSemaphore.Release(1)
	o.activeCallCount.Add(1)
	defer o.activeCallCount.Add(-1)
	ctx, cancel := context.WithTimeout(o.ctx, callTimeout)
	defer cancel()
	err = worker.CallWithRecover(func() error { return call(ctx) })
	if _, isRateLimited := errors.AsType[bots.RateLimitError](err); isRateLimited {
		o.metrics.RateLimitedCalls.Inc()
	} else if err != nil {
		o.metrics.FailedCalls.Inc()
	}
	return err
}

// retryResponse retries respond after transient errors. Unlike an edit, a response cannot be requested again later.
func retryResponse(ctx context.Context, respond func() (bots.MessageID, error)) (bots.MessageID, error) {
	policy := backoff.NewExponentialBackOff()
	policy.InitialInterval = 100 * time.Millisecond
	message, err := backoff.Retry(ctx, func() (bots.MessageID, error) {
		message, err := respond()
		if rateLimit, isRateLimited := errors.AsType[bots.RateLimitError](err); isRateLimited {
			err = backoff.RetryAfter(rateLimit.RetryAfter, err)
		} else if errors.Is(err, bots.ErrRejected) {
			err = backoff.Permanent(err)
		}
		return message, err
	}, backoff.WithBackOff(policy), backoff.WithMaxElapsedTime(responseRetryTimeout))
	return message, backoff.LastError(err)
}

func newNotifyCall(responder bots.Responder, note bots.Note) func(context.Context) error {
	return func(ctx context.Context) error { return responder.Notify(ctx, note) }
}

func (o *Outbox) sendResponse(respond func(context.Context) error) {
	if err := o.callPlatform(func(ctx context.Context) error {
		_, err := retryResponse(ctx, func() (bots.MessageID, error) { return "", respond(ctx) })
		return err
	}); err != nil {
		o.log.Warn("could not send a response", "error", err)
	}
}

func (o *Outbox) deliverJob(c *chatQueue, s *messageSlot, job *Job) {
	var result Result
	result.Err = o.callPlatform(func(ctx context.Context) (err error) {
		screen := job.Render()
		// An animation's upload is slow without any flood.
		if screen.Picture == nil || screen.Picture.GIF == nil {
			defer o.watchForFloodDelay(c)()
		}
		result.Message, err = o.sendScreen(ctx, job, screen)
		if errors.Is(err, bots.ErrNoPictures) && screen.Picture != nil && !job.BestEffort {
			screen.Picture = nil
			result.Message, err = o.sendScreen(ctx, job, screen)
			result.PictureRejected = err == nil
		}
		return err
	})
	if rateLimit, isRateLimited := errors.AsType[bots.RateLimitError](result.Err); isRateLimited && !job.postsEphemeral() {
		o.postponeJob(c, s, job, rateLimit.RetryAfter)
		if !job.BestEffort {
			return
		}
	}
	if result.Err != nil && !job.BestEffort {
		o.log.Warn("could not post or edit a message", "chat", c.id, "error", result.Err)
	}
	if job.OnResult != nil {
		job.OnResult(result)
	}
}

func (o *Outbox) sendScreen(ctx context.Context, job *Job, screen bots.Screen) (bots.MessageID, error) {
	switch {
	case job.Responder.Show != nil:
		return retryResponse(ctx, func() (bots.MessageID, error) { return job.Responder.Show(ctx, screen) })
	case job.postsEphemeral():
		return "", bots.ErrMessageNotFound
	case job.To.Message == "":
		return o.platform.Post(ctx, job.To, screen)
	case job.Priority == PriorityTick && !job.BestEffort:
		return job.To.Message, o.platform.Edit(ctx, job.To, screen, bots.EditExceptPicture)
	default:
		return job.To.Message, o.platform.Edit(ctx, job.To, screen, screen.EditScope())
	}
}

// postponeJob pauses the chat for delay, and queues job again unless it is BestEffort or a newer one waits.
func (o *Outbox) postponeJob(c *chatQueue, s *messageSlot, job *Job, delay time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if until := time.Now().Add(delay); until.After(c.limiter.pausedUntil) {
		c.limiter.pausedUntil = until
	}
	if job.BestEffort {
		return
	}
	if s.pendingJob == nil {
		job.Responder = bots.Responder{}
		s.pendingJob, c.queue = job, append(c.queue, s)
	}
	s.pendingJob.inheritUrgency(job)
}
