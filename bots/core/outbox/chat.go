package outbox

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"noughts/bots"
)

type chatQueue struct {
	id            bots.ChatID
	limiter       chatLimiter
	lastRefusalAt time.Time
	slots         map[slotKey]*messageSlot
	// queue holds the slots that have a job waiting, oldest first.
	queue []*messageSlot
	timer *time.Timer

	// The remaining fields are used only if the chat has a limit per minute.
	messageRequests, gameRequests, privateViewRequests, privateNoteRequests minuteLog[bots.UserID]
	// moves has the calls at PriorityMove, and runningGames the messages that have asked for a move or a tick.
	moves        minuteLog[slotKey]
	runningGames minuteLog[bots.MessageID]
}

type messageSlot struct {
	key           slotKey
	pendingJob    *Job
	inFlightCount int
}

// selectSlot returns the slot to serve: one with a responder, which is not rate limited and cannot wait, or else the
// oldest with the highest priority.
func (c *chatQueue) selectSlot(now time.Time) *messageSlot {
	var best *messageSlot
	for _, s := range c.queue {
		switch {
		case s.inFlightCount > 0:
		case s.pendingJob.Responder.Show != nil:
			return s
		case best == nil || c.computePriority(s, now) > c.computePriority(best, now):
			best = s
		}
	}
	return best
}

// computePriority returns the priority at which the job of s is served. A message whose moves have had two fifths of
// the limit per minute leaves the reserve to the chat's other games, if there are any.
func (c *chatQueue) computePriority(s *messageSlot, now time.Time) Priority {
	job := s.pendingJob
	priority := job.effectivePriority()
	if c.limiter.limits.PerMinute == 0 || priority < PriorityMove || job.Priority == PriorityTick || job.IsDeadlineCheck {
		return priority
	}
	moveCount, _ := c.moves.count(s.key, now)
	ownGameCount, gameCount := c.runningGames.count(s.key.message, now)
	if moveCount >= c.limiter.limits.PerMinute*2/5 && gameCount > ownGameCount {
		return PriorityNotice
	}
	return priority
}

// recordCall counts the job of s against the chat's rate limit.
func (c *chatQueue) recordCall(s *messageSlot, now time.Time) {
	c.limiter.consumeToken(now)
	if job := s.pendingJob; c.limiter.limits.PerMinute > 0 && job.Priority > PriorityTick && job.effectivePriority() == PriorityMove {
		c.moves.add(s.key, now)
	}
}

func (c *chatQueue) recordRunningGame(job *Job, now time.Time) {
	if c.limiter.limits.PerMinute > 0 && job.To.Message != "" && job.To.Viewer == "" && (job.Priority == PriorityMove || job.Priority == PriorityTick) {
		c.runningGames.refresh(job.To.Message, now)
	}
}

func (c *chatQueue) countPendingNotices() (count int) {
	for _, s := range c.queue {
		if s.pendingJob.Priority == PriorityNotice {
			count++
		}
	}
	return count
}

// setTimer replaces the chat's timer. A nil callback only stops it.
func (c *chatQueue) setTimer(delay time.Duration, callback func()) {
	if c.timer != nil {
		c.timer.Stop()
	}
	if callback != nil {
		c.timer = time.AfterFunc(delay, callback)
	}
}

// minuteWindow has a margin of one second, since calls reach the platform with jitter.
const minuteWindow = 61 * time.Second

type chatLimiter struct {
	limits      bots.RateLimit
	replicas    *bots.ReplicaState
	tokenBucket *rate.Limiter
	// callTimes holds the times of the latest calls, oldest first.
	callTimes   []time.Time
	pausedUntil time.Time
	// contendedUntil is a minute after the latest refused request.
	contendedUntil time.Time
	// floodedUntil pauses everything but moves.
	floodedUntil time.Time
	idleAt       time.Time
}

func newChatLimiter(limits bots.RateLimit, replicas *bots.ReplicaState) chatLimiter {
	return chatLimiter{limits: limits, replicas: replicas, tokenBucket: rate.NewLimiter(rate.Every(limits.Interval), limits.Burst)}
}

// computeReserve returns how much of capacity a call at this priority must leave for higher ones.
func (p Priority) computeReserve(capacity int) int {
	switch p {
	case PriorityTick:
		return capacity / 2
	case PriorityMenu:
		return capacity * 2 / 5
	case PriorityConfirmed, PriorityNotice:
		return capacity / 4
	default:
		return 0
	}
}

// divideAmongReplicas returns this replica's part of callCount, which is at least 1.
func (l *chatLimiter) divideAmongReplicas(callCount int) int {
	return max(callCount/l.replicas.ReplicaCount(), 1)
}

// computeAllowance returns how much of capacity may be in use after a call at priority. Replicas do not see one
// another's calls, so they divide the capacity while requests flood the chat, except for moves.
func (l *chatLimiter) computeAllowance(priority Priority, capacity int, now time.Time) int {
	allowance := capacity - priority.computeReserve(capacity)
	if priority == PriorityMove || capacity == 0 || !now.Before(l.contendedUntil) {
		return allowance
	}
	return l.divideAmongReplicas(allowance)
}

func (l *chatLimiter) countRecentCalls(now time.Time) int {
	expiredCount, _ := slices.BinarySearchFunc(l.callTimes, now.Add(-minuteWindow), time.Time.Compare)
	return len(l.callTimes) - expiredCount
}

// computeDelay returns how long a call at priority must wait.
func (l *chatLimiter) computeDelay(priority Priority, now time.Time) time.Duration {
	delay := l.pausedUntil.Sub(now)
	if priority < PriorityMove {
		delay = max(delay, l.floodedUntil.Sub(now))
	}
	if burst := l.limits.Burst; burst > 0 {
		missingTokens := float64(1+burst-l.computeAllowance(priority, burst, now)) - l.tokenBucket.TokensAt(now)
		delay = max(delay, time.Duration(missingTokens*float64(l.limits.Interval)))
	}
	if allowedCallCount := l.computeAllowance(priority, l.limits.PerMinute, now); allowedCallCount > 0 && len(l.callTimes) >= allowedCallCount {
		delay = max(delay, l.callTimes[len(l.callTimes)-allowedCallCount].Add(minuteWindow).Sub(now))
	}
	return max(delay, 0)
}

func (l *chatLimiter) consumeToken(now time.Time) {
	if l.limits == (bots.RateLimit{}) {
		return
	}
	l.tokenBucket.ReserveN(now, 1)
	l.callTimes = append(l.callTimes, now)
	l.callTimes = l.callTimes[max(0, len(l.callTimes)-l.limits.PerMinute):]
	l.idleAt = now.Add(minuteWindow)
}

// timeUntilIdle returns how long the limiter's state still matters.
func (l *chatLimiter) timeUntilIdle(now time.Time) time.Duration {
	return max(l.idleAt.Sub(now), l.pausedUntil.Sub(now), l.floodedUntil.Sub(now))
}
