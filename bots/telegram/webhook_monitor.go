package telegram

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

const (
	webhookCheckInterval = 2 * time.Second
	// redeliveryWindow is how long Telegram can take to redeliver a failed update.
	redeliveryWindow = 3 * time.Minute
	// maxRegistrationDelay limits how often two deployments with different URLs replace each other's webhook.
	maxRegistrationDelay = time.Minute
)

var (
	errWebhookMissing = errors.New("the webhook is not set to this bot's URL")
	errWebhookFailing = errors.New("deliveries to the webhook have failed")
)

// webhookMonitor derives the connection's state from getWebhookInfo, because a broken proxy or a deleted webhook
// otherwise looks like an idle chat.
type webhookMonitor struct {
	mu sync.Mutex
	// isStarted is false until the webhook has been registered and checked.
	isStarted bool
	// lastErrorDate is the Unix time of the latest error that Telegram has reported.
	lastErrorDate int
	// failingSince is zero while deliveries work. Otherwise every failed update has been retried by retriedBy.
	failingSince, retriedBy time.Time
	// missingSince is zero while the webhook has this bot's URL.
	missingSince time.Time
}

func hasFailedDeliveries(info *models.WebhookInfo) bool {
	return info.PendingUpdateCount > 0 && time.Since(time.Unix(int64(info.LastErrorDate), 0)) < redeliveryWindow
}

// monitorWebhook checks the webhook until ctx is done, and registers it again if it was deleted or replaced.
func (b *Bot) monitorWebhook(ctx context.Context) error {
	ticks := time.Tick(webhookCheckInterval)
	// The delay lets every replica see the gap, and only the first one register.
	registrationDelay := webhookCheckInterval
	var registeredAt time.Time
	for {
		_, err := b.checkWebhook(ctx)
		if time.Since(registeredAt) > 2*maxRegistrationDelay {
			registrationDelay = webhookCheckInterval
		}
		if errors.Is(err, bots.ErrInvalidToken) {
			return err
		} else if errors.Is(err, errWebhookMissing) && b.monitor.isMissingFor(registrationDelay) && time.Since(registeredAt) >= registrationDelay {
			registeredAt, registrationDelay = time.Now(), min(2*registrationDelay, maxRegistrationDelay)
			if err := b.setWebhook(ctx); err != nil {
				b.options.Log.Warn("could not set the webhook again", "error", err)
			} else {
				b.options.Log.Info("set the webhook again")
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
		}
	}
}

func (m *webhookMonitor) isMissingFor(duration time.Duration) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !m.missingSince.IsZero() && time.Since(m.missingSince) >= duration
}

func (m *webhookMonitor) checkStarted() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.isStarted {
		return errWebhookMissing
	}
	return nil
}

// checkWebhook updates the connection's state. It returns an error if the webhook is missing, is failing, or has failed
// since the previous check.
func (b *Bot) checkWebhook(ctx context.Context) (pendingCount int, err error) {
	info, err := b.api.GetWebhookInfo(ctx)
	if err != nil {
		return 0, b.translateError(err)
	}
	m, now := &b.monitor, time.Now()
	m.mu.Lock()
	defer m.mu.Unlock()
	errorDate := max(info.LastErrorDate, info.LastSynchronizationErrorDate)
	hasNewError := errorDate > m.lastErrorDate && (m.isStarted || hasFailedDeliveries(info))
	m.isStarted, m.lastErrorDate = true, max(m.lastErrorDate, errorDate)

	if info.URL != b.options.WebhookURL.String() {
		if b.MarkUnreachable(); m.missingSince.IsZero() {
			m.missingSince = now
			b.logMissingWebhook(info)
		}
		return 0, errWebhookMissing
	}
	m.missingSince = time.Time{}
	if hasNewError {
		if b.MarkUnreachable(); m.failingSince.IsZero() {
			m.failingSince = now
			b.options.Log.Warn("Telegram cannot deliver to the webhook", "reason", b.redactToken(info.LastErrorMessage), "pending", info.PendingUpdateCount)
		}
		// The delay between retries doubles, so it is at most the duration of the failure so far.
		m.retriedBy = now.Add(min(now.Sub(m.failingSince)+2*webhookCheckInterval, redeliveryWindow))
	}
	if info.PendingUpdateCount == 0 || now.After(m.retriedBy) {
		m.failingSince, m.retriedBy = time.Time{}, time.Time{}
		if b.IsUnreachable() {
			b.MarkConnected()
			b.options.Log.Info("the webhook reports no more errors")
		}
	}
	if hasNewError || !m.failingSince.IsZero() {
		return 0, errWebhookFailing
	}
	return info.PendingUpdateCount, nil
}

func (b *Bot) logMissingWebhook(info *models.WebhookInfo) {
	if info.URL == "" {
		b.options.Log.Warn("the webhook was deleted, probably by a process that polls with the same token")
	} else {
		b.options.Log.Warn("the webhook was replaced by another process with the same token", "host", parseWebhookHost(info))
	}
}
