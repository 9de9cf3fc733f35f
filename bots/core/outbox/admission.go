package outbox

import (
	"time"

	"noughts/bots"
)

// RequestKind is what a user asks of a chat that has a limit per minute.
type RequestKind uint8

// The request kinds.
const (
	// RequestMessage causes a call that no running game depends on.
	RequestMessage RequestKind = iota
	// RequestSoloGame starts a clock, whose later edits cannot be deferred.
	RequestSoloGame
	// RequestJoin starts a clock that another user has asked for. It is counted with RequestSoloGame, and has more room.
	RequestJoin
	// RequestPrivateView opens a view that a player needs in order to move, so other users' requests cannot exclude it.
	RequestPrivateView
	// RequestPrivateNote is a rejection that is posted for its recipient alone.
	RequestPrivateNote
)

// maxRequestsPerUser limits a user's solo games, private views and private notes, each per minute in a chat.
const maxRequestsPerUser = 2

// AdmitRequest counts a request of user in target and returns true, or returns false if it must be refused. Once half
// of the limit per minute is spent or queued, a user gets fewer messages than remain for others.
func (o *Outbox) AdmitRequest(target bots.Chat, user bots.UserID, kind RequestKind) bool {
	perMinute := o.findRateLimit(target).PerMinute
	if perMinute == 0 {
		return true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	c, now := o.ensureChatQueue(target), time.Now()
	defer o.dispatchReadyJobs(c)
	requests := &c.gameRequests
	switch kind {
	case RequestMessage:
		requests = &c.messageRequests
	case RequestPrivateView:
		requests = &c.privateViewRequests
	case RequestPrivateNote:
		requests = &c.privateNoteRequests
	}
	ownCount, totalCount := requests.count(user, now)
	isAdmitted := ownCount < maxRequestsPerUser
	switch kind {
	case RequestMessage:
		isBusy := max(totalCount, c.limiter.countRecentCalls(now)+len(c.queue)) >= c.limiter.divideAmongReplicas(perMinute/2)
		isAdmitted = !isBusy || ownCount < c.limiter.divideAmongReplicas(perMinute*3/5)-totalCount
	case RequestSoloGame, RequestPrivateNote:
		isAdmitted = isAdmitted && totalCount < c.limiter.divideAmongReplicas(perMinute/5)
	case RequestJoin:
		isAdmitted = totalCount <= c.limiter.divideAmongReplicas(perMinute/5)
	}
	if isAdmitted {
		requests.add(user, now)
		c.limiter.idleAt = now.Add(minuteWindow)
	} else {
		c.limiter.contendedUntil = now.Add(minuteWindow)
	}
	return isAdmitted
}

// TryConsumeToken counts against the rate limit of target a message that a response is about to post without waiting.
// It returns false if that message would exceed the limit.
func (o *Outbox) TryConsumeToken(target bots.Chat) bool {
	if o.findRateLimit(target) == (bots.RateLimit{}) {
		return true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	c, now := o.ensureChatQueue(target), time.Now()
	defer o.dispatchReadyJobs(c)
	if c.limiter.computeDelay(PriorityMove, now) > 0 {
		return false
	}
	c.limiter.consumeToken(now)
	return true
}

// EnqueueRefusal is like Enqueue, for a message that refuses a flood. A chat gets at most one per minute.
func (o *Outbox) EnqueueRefusal(job Job) {
	o.mu.Lock()
	defer o.mu.Unlock()
	c, now := o.ensureChatQueue(job.To.Chat), time.Now()
	if now.Sub(c.lastRefusalAt) >= minuteWindow {
		c.lastRefusalAt, c.limiter.idleAt, job.DedupKey, job.Priority = now, now.Add(minuteWindow), "refusal", PriorityNotice
		o.enqueueJob(c, job)
	}
}
