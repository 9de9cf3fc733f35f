package telegram

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

// abandonedWebhookAge is how long deliveries must have failed before a polling process deletes a webhook again.
const abandonedWebhookAge = 15 * time.Second

// webhookTakeover deletes the webhook for a polling process, because Telegram rejects getUpdates while one is set. An
// operator who has switched to polling leaves a webhook that nothing serves. One that is set again belongs to a running
// process, and is kept for as long as it works. Pending updates are never dropped.
type webhookTakeover struct {
	bot *Bot
	// firstErrorDate is the Unix time of the first delivery error since the webhook last worked, or 0.
	firstErrorDate int
}

func (t *webhookTakeover) deleteAtStart(ctx context.Context) error {
	info, err := t.bot.api.GetWebhookInfo(ctx)
	if err != nil || info.URL == "" {
		return t.bot.translateError(err)
	}
	return t.deleteWebhook(ctx, info, "deleting the webhook in order to poll; if another process serves it, stop this one")
}

// deleteIfAbandoned returns nil if it has deleted the webhook, and otherwise the reason why the poll failed.
func (t *webhookTakeover) deleteIfAbandoned(ctx context.Context) error {
	info, err := t.bot.api.GetWebhookInfo(ctx)
	switch {
	case err != nil:
		return t.bot.translateError(err)
	case info.URL == "":
		return errWebhookActive
	case !hasFailedDeliveries(info):
		t.firstErrorDate = 0
	case t.firstErrorDate == 0:
		t.firstErrorDate = info.LastErrorDate
	case time.Duration(info.LastErrorDate-t.firstErrorDate)*time.Second >= abandonedWebhookAge:
		t.firstErrorDate = 0
		return t.deleteWebhook(ctx, info, "deleting the webhook in order to poll, because deliveries to it fail")
	}
	return fmt.Errorf("another process with this token has set a webhook at %s, which is kept while it works; stop one of the two", parseWebhookHost(info))
}

func (t *webhookTakeover) deleteWebhook(ctx context.Context, info *models.WebhookInfo, logMessage string) error {
	t.bot.options.Log.Warn(logMessage, "host", parseWebhookHost(info), "pending", info.PendingUpdateCount)
	_, err := t.bot.api.DeleteWebhook(ctx, &bot.DeleteWebhookParams{})
	return t.bot.translateError(err)
}

// parseWebhookHost returns the part of the webhook's URL that is safe to log. The path often contains the token.
func parseWebhookHost(info *models.WebhookInfo) string {
	webhookURL, err := url.Parse(info.URL)
	if err != nil {
		return ""
	}
	return webhookURL.Host
}
