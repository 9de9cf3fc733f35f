package outbox

import "time"

// slowCallThreshold is the duration above which a call counts as held by a platform that has a MaxFloodDelay.
const slowCallThreshold = 2 * time.Second

// watchForFloodDelay treats c as flooded if the call that is about to start is slow, both while it is held and for a
// while afterwards. That defers everything but moves, and does not change RetryAfter. stop must be called when the call
// ends.
func (o *Outbox) watchForFloodDelay(c *chatQueue) (stop func()) {
	if o.limits.MaxFloodDelay == 0 {
		return func() {}
	}
	markFlooded := func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		now := time.Now()
		c.limiter.floodedUntil = now.Add(o.limits.MaxFloodDelay)
		// The limit that was exceeded may be that of the whole bot.
		o.ticks.consumeTokens(int(o.limits.MaxFloodDelay/slowCallThreshold), now)
	}
	timer := time.AfterFunc(slowCallThreshold, markFlooded)
	return func() {
		if !timer.Stop() {
			markFlooded()
		}
	}
}
