// Package outbox delivers the newest screen to each message, within a platform's rate limits. For each message only the
// newest job waits, and only one call is in flight. Below maxConcurrentCalls, no chat waits for another.
package outbox

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"noughts/bots"
	"noughts/bots/core/metrics"
)

const (
	// ackTimeout is how long a job with a responder waits for an earlier call on its message. After that the press is
	// acknowledged, and the job continues as an edit.
	ackTimeout = 500 * time.Millisecond
	// maxPendingNotices is how many notices can wait in one chat.
	maxPendingNotices = 20
	// maxConcurrentCalls bounds the screens and connections in use, however slow the platform is. At half of it the outbox is
	// saturated.
	maxConcurrentCalls = 768
	// maxIdleWorkers is how many goroutines wait for the next call.
	maxIdleWorkers = 32
)

// Outbox serves one platform, and is safe for concurrent use.
type Outbox struct {
	platform bots.Platform
	limits   bots.Limits
	replicas *bots.ReplicaState
	metrics  metrics.Platform
	log      *slog.Logger
	ctx      context.Context
	cancel   context.CancelFunc
	// callSemaphore admits maxConcurrentCalls calls. activeCallCount is how many hold it.
	callSemaphore   *semaphore.Weighted
	activeCallCount atomic.Int32

	mu     sync.Mutex
	chats  map[bots.ChatID]*chatQueue
	ticks  tickLimiter
	closed bool
	// inFlightCount is the number of started calls. drained is signaled when it reaches zero.
	inFlightCount int
	drained       sync.Cond
	// idleWorkers is a stack of the input channels of goroutines that wait for a call.
	idleWorkers []chan<- func()
}

// New returns an outbox, which must be closed.
func New(platform bots.Platform, platformMetrics metrics.Platform, log *slog.Logger) *Outbox {
	ctx, cancel := context.WithCancel(context.Background())
	o := &Outbox{
		platform: platform, limits: platform.Limits(), replicas: &bots.ReplicaState{}, metrics: platformMetrics, log: log, ctx: ctx, cancel: cancel,
		callSemaphore: semaphore.NewWeighted(maxConcurrentCalls), chats: map[bots.ChatID]*chatQueue{},
	}
	o.ticks = tickLimiter{callsPerSecond: o.limits.MaxCallsPerSecond, replicas: o.replicas}
	o.drained.L = &o.mu
	return o
}

// SetReplicaCount sets how many processes, including this one, share the rate limits of the platform.
func (o *Outbox) SetReplicaCount(count int) { o.replicas.SetPeerCount(count - 1) }

// Enqueue replaces any job that waits for the same message. It does not block.
func (o *Outbox) Enqueue(job Job) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.enqueueJob(o.ensureChatQueue(job.To.Chat), job)
}

func (o *Outbox) enqueueJob(c *chatQueue, job Job) {
	c.recordRunningGame(&job, time.Now())
	s := c.slots[job.key()]
	if s == nil {
		if job.Priority == PriorityNotice && job.Responder.Show == nil && c.countPendingNotices() >= maxPendingNotices {
			return
		}
		s = &messageSlot{key: job.key()}
		c.slots[s.key] = s
		o.metrics.OutboxDepth.Inc()
	}
	if old := s.pendingJob; old == nil {
		c.queue = append(c.queue, s)
	} else {
		job.inheritUrgency(old)
		if job.Responder.Show == nil {
			job.Responder = old.Responder
		} else {
			o.acknowledgePendingJob(c, s)
		}
	}
	s.pendingJob = &job
	if job.Responder.Show != nil && s.inFlightCount > 0 {
		time.AfterFunc(ackTimeout, func() {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.acknowledgePendingJob(c, s)
		})
	}
	o.dispatchReadyJobs(c)
}

// HasJob reports whether a job for that message is waiting or in flight.
func (o *Outbox) HasJob(to bots.Address, dedupKey DedupKey) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	c := o.chats[to.Chat.ID]
	return c != nil && c.slots[(&Job{To: to, DedupKey: dedupKey}).key()] != nil
}

// IsSaturated reports whether half of maxConcurrentCalls are active. The rest should be kept for responses.
func (o *Outbox) IsSaturated() bool { return o.activeCallCount.Load() >= maxConcurrentCalls/2 }

// RetryAfter returns how much longer the platform has paused the chat.
func (o *Outbox) RetryAfter(id bots.ChatID) time.Duration {
	o.mu.Lock()
	defer o.mu.Unlock()
	if c := o.chats[id]; c != nil {
		return time.Until(c.limiter.pausedUntil)
	}
	return 0
}

// EstimateDelay returns the minimum delay that the chat's rate limit imposes on a job at priority.
func (o *Outbox) EstimateDelay(id bots.ChatID, priority Priority) time.Duration {
	o.mu.Lock()
	defer o.mu.Unlock()
	if c := o.chats[id]; c != nil {
		return c.limiter.computeDelay(priority, time.Now())
	}
	return 0
}

// Notify sends a private response, which is not rate limited. It does not block.
func (o *Outbox) Notify(responder bots.Responder, note bots.Note) {
	o.Respond(newNotifyCall(responder, note))
}

// Respond is like Notify, for any other response that is not a screen.
func (o *Outbox) Respond(respond func(context.Context) error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.startCall(func() { o.sendResponse(respond) })
}

// Close waits for the calls in flight and those that can follow at once, or until ctx ends. Jobs that wait for a rate
// limit are dropped.
func (o *Outbox) Close(ctx context.Context) {
	defer context.AfterFunc(ctx, o.cancel)()
	defer o.cancel()
	o.mu.Lock()
	for o.inFlightCount > 0 {
		o.drained.Wait()
	}
	o.closed = true
	for _, calls := range o.idleWorkers {
		close(calls)
	}
	o.idleWorkers = nil
	for _, c := range o.chats {
		c.setTimer(0, nil)
	}
	o.mu.Unlock()
}

func (o *Outbox) findRateLimit(target bots.Chat) bots.RateLimit {
	if target.Private {
		return o.limits.PrivateRateLimit
	}
	return o.limits.GroupRateLimit
}

func (o *Outbox) ensureChatQueue(target bots.Chat) *chatQueue {
	c := o.chats[target.ID]
	if c == nil {
		c = &chatQueue{id: target.ID, limiter: newChatLimiter(o.findRateLimit(target), o.replicas), slots: map[slotKey]*messageSlot{}}
		o.chats[target.ID] = c
	}
	return c
}

// dispatchReadyJobs starts every job of c that can go now, and sets a timer for the next.
func (o *Outbox) dispatchReadyJobs(c *chatQueue) {
	for !o.closed {
		now := time.Now()
		s := c.selectSlot(now)
		var delay time.Duration
		switch {
		case s == nil && len(c.slots) > 0:
			return
		case s == nil:
			if delay = c.limiter.timeUntilIdle(now); delay <= 0 {
				c.setTimer(0, nil)
				delete(o.chats, c.id)
				return
			}
		case s.pendingJob.Responder.Show == nil:
			if delay = c.limiter.computeDelay(c.computePriority(s, now), now); delay == 0 {
				c.recordCall(s, now)
				// AdmitTick has counted a plain tick.
				if s.pendingJob.Priority > PriorityTick || s.pendingJob.IsDeadlineCheck {
					o.ticks.consumeTokens(1, now)
				}
			}
		}
		if delay > 0 {
			c.setTimer(delay, func() {
				o.mu.Lock()
				defer o.mu.Unlock()
				if o.chats[c.id] == c {
					o.dispatchReadyJobs(c)
				}
			})
			return
		}
		job := s.pendingJob
		s.pendingJob = nil
		c.queue = slices.DeleteFunc(c.queue, func(queued *messageSlot) bool { return queued == s })
		o.startSlotCall(c, s, func() { o.deliverJob(c, s, job) })
	}
}

// acknowledgePendingJob sends an empty response for the slot's waiting job, if that has a responder. The job continues as
// an edit, once the acknowledgement has validated its edit token.
func (o *Outbox) acknowledgePendingJob(c *chatQueue, s *messageSlot) {
	if s.pendingJob == nil || s.pendingJob.Responder.Show == nil {
		return
	}
	responder := s.pendingJob.Responder
	s.pendingJob.Responder = bots.Responder{}
	o.startSlotCall(c, s, func() { o.sendResponse(newNotifyCall(responder, bots.Note{})) })
}

// startSlotCall starts call, and holds back the next job of s until it has ended.
func (o *Outbox) startSlotCall(c *chatQueue, s *messageSlot, call func()) {
	s.inFlightCount++
	o.startCall(func() {
		defer func() {
			o.mu.Lock()
			defer o.mu.Unlock()
			if s.inFlightCount--; s.inFlightCount == 0 && s.pendingJob == nil {
				delete(c.slots, s.key)
				o.metrics.OutboxDepth.Dec()
			}
			o.dispatchReadyJobs(c)
		}()
		call()
	})
}
