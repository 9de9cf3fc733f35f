package telegram

import (
	"context"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"
)

const (
	probeSampleInterval = 100 * time.Millisecond
	// minProbeSamples is how many samples must show pending updates before deliveries count as evidence.
	minProbeSamples = 4
	// minDeliveries is the fewest deliveries from which a rate is estimated.
	minDeliveries = 3
	// maxMeanPendingTime is the longest that updates may be pending on average, on a webhook that is only busy.
	maxMeanPendingTime = 250 * time.Millisecond
	// minFloodRate is in deliveries a second. A queue that is never empty exceeds it, because of maxConfirmationDelay.
	minFloodRate = 2
	// minFloodShare is twice the share that one queue can get while all 40 of Telegram's connections are busy.
	minFloodShare = 1.0 / 20
)

// probeWebhook samples getWebhookInfo until nothing is pending, or until the deliveries that arrive meanwhile show that
// what is pending is either new or one sender's flood. A stalled webhook delivers nothing, and so passes neither test.
func (b *Bot) probeWebhook(ctx context.Context) error {
	if err := b.monitor.checkStarted(); err != nil {
		return err
	}
	deliveries := &deliveryCounter{startedAt: time.Now(), countByQueue: map[int64]int{}}
	b.probeDeliveries.Store(deliveries)
	defer b.probeDeliveries.CompareAndSwap(deliveries, nil)
	isFlowing := false
	for sampleCount := 1; ; sampleCount++ {
		pendingCount, err := b.checkWebhook(ctx)
		// isFlowing is from the previous sample, so that the requests that were then in flight have arrived.
		if err != nil || pendingCount == 0 || isFlowing {
			return err
		}
		isFlowing = sampleCount >= minProbeSamples && deliveries.explainsPending(pendingCount, b.options.ReplicaState.ReplicaCount())
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(probeSampleInterval):
		}
	}
}

// deliveryCounter counts the updates that this replica accepts during a probe.
type deliveryCounter struct {
	startedAt time.Time

	mu                        sync.Mutex
	countByQueue              map[int64]int
	totalCount, maxQueueCount int
}

// recordDelivery counts update in its queue. Telegram delivers one update at a time from each: messages queue by chat,
// and presses and inline queries by user.
func (c *deliveryCounter) recordDelivery(update *models.Update) {
	var queueID int64
	if chat := update.EffectiveChat(); chat != nil && update.CallbackQuery == nil {
		queueID = chat.ID
	} else if user := update.EffectiveUser(); user != nil {
		queueID = user.ID
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.totalCount++
	c.countByQueue[queueID]++
	c.maxQueueCount = max(c.maxQueueCount, c.countByQueue[queueID])
}

// explainsPending reports whether pendingCount is expected without a delay. It assumes that each of replicaCount
// replicas receives an equal share.
func (c *deliveryCounter) explainsPending(pendingCount, replicaCount int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	toRate := func(count int) float64 { return float64(count*replicaCount) / time.Since(c.startedAt).Seconds() }
	// By Little's law, the mean time that an update is pending is pendingCount divided by the rate.
	isBusy := c.totalCount >= minDeliveries && float64(pendingCount) <= toRate(c.totalCount)*maxMeanPendingTime.Seconds()
	// A flood occupies one connection, and its large share shows that others are free for the remaining queues.
	isFlooded := c.maxQueueCount >= minDeliveries && toRate(c.maxQueueCount) >= minFloodRate && float64(c.maxQueueCount) >= minFloodShare*float64(c.totalCount)
	return isBusy || isFlooded
}
