package outbox

import (
	"time"

	"golang.org/x/time/rate"

	"noughts/bots"
)

const (
	// maxTickDelay is the longest that an admitted tick may have to wait for its chat's rate limit.
	maxTickDelay = 4 * time.Second
	// Each tick that finds no token raises the minimum age by the time in which ageStepTokens accrue, up to maxMinAge. The
	// minimum age falls by a second per second, so it settles where about one in ageStepTokens+1 of the ticks that are
	// old enough finds none.
	ageStepTokens = 5
	maxMinAge     = time.Minute
)

// tickLimiter admits ticks into what other calls leave of a platform's limit for the whole bot. While tokens are scarce
// it admits only the messages that have gone longest without a redraw, so that games get equal shares.
type tickLimiter struct {
	callsPerSecond int
	replicas       *bots.ReplicaState
	replicaCount   int
	tokenBucket    *rate.Limiter
	// backlogUntil is as far ahead as the minimum age of an admitted tick.
	backlogUntil time.Time
}

// resizeBucket returns this replica's bucket, whose burst and rate sum to its part of callsPerSecond.
func (l *tickLimiter) resizeBucket() *rate.Limiter {
	if count := l.replicas.ReplicaCount(); count != l.replicaCount {
		share := float64(l.callsPerSecond) / float64(count)
		l.replicaCount, l.tokenBucket = count, rate.NewLimiter(rate.Limit(share*2/3), max(int(share/3), 1))
	}
	return l.tokenBucket
}

func (l *tickLimiter) admitTick(age time.Duration, now time.Time) bool {
	if l.callsPerSecond == 0 {
		return true
	}
	minAge, bucket := max(l.backlogUntil.Sub(now), 0), l.resizeBucket()
	if max(age, 0) < minAge {
		return false
	}
	// Half of the burst is reserved for messages well past minAge, or one that is always due just after others would starve.
	if isOverdue := age >= minAge+minAge/4; (isOverdue || bucket.TokensAt(now) > float64(bucket.Burst())/2) && bucket.AllowN(now, 1) {
		return true
	}
	step := time.Duration(ageStepTokens * float64(time.Second) / float64(bucket.Limit()))
	l.backlogUntil = now.Add(min(minAge+step, maxMinAge))
	return false
}

// consumeTokens takes up to count tokens from later ticks. The debt is bounded by the burst.
func (l *tickLimiter) consumeTokens(count int, now time.Time) {
	if l.callsPerSecond > 0 {
		bucket := l.resizeBucket()
		bucket.ReserveN(now, max(min(count, bucket.Burst(), bucket.Burst()+int(bucket.TokensAt(now))), 0))
	}
}

// AdmitTick reports whether the tick job may be enqueued, for a message that was last redrawn age ago. If not, the
// caller skips it. A deadline check needs no admission.
func (o *Outbox) AdmitTick(job Job, age time.Duration) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	now := time.Now()
	if c := o.chats[job.To.Chat.ID]; c != nil {
		if c.recordRunningGame(&job, now); !job.IgnoreReserve && c.limiter.computeDelay(PriorityTick, now) > maxTickDelay {
			return false
		}
	}
	return o.ticks.admitTick(age, now)
}
