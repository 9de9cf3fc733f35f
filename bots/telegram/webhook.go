package telegram

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"noughts/bots"
	"noughts/bots/adapter"
)

// WebhookPath is the path to which Telegram posts updates.
const WebhookPath = "/telegram/webhook"

// maxUpdateSize exceeds adapter.MaxBodySize, because the request is authenticated before it is read, and a press embeds
// the message that its board replies to.
const maxUpdateSize = 4 << 20

// deriveWebhookSecret hashes the token, so that replicas agree without another setting and the token stays secret.
func (b *Bot) deriveWebhookSecret() string {
	digest := sha256.Sum256([]byte("noughts webhook " + b.options.Token))
	return hex.EncodeToString(digest[:])
}

// Mount registers WebhookPath on mux if Options.WebhookURL is set.
func (b *Bot) Mount(mux *http.ServeMux) {
	if b.options.WebhookURL != nil {
		mux.HandleFunc("POST "+WebhookPath, b.serveWebhook)
	}
}

// runWebhook leaves the webhook set when it returns, because other replicas still serve it.
func (b *Bot) runWebhook(ctx context.Context, handle bots.Handler) error {
	defer b.Open(func(event bots.Event) <-chan struct{} {
		// A sender's next update waits for this response, and a probe cannot tell their backlog from a stall.
		waitUntil(handle(event), time.Now().Add(maxConfirmationDelay))
		return bots.AlreadyHandled
	})()
	if err := adapter.Retry(ctx, b.options.Log, "set the webhook", maxRetryDelay, func() error {
		err := b.setWebhook(ctx)
		if errors.Is(err, bots.ErrRejected) {
			return adapter.NewPermanentError(fmt.Errorf("telegram.webhook_url was %w", err))
		}
		return err
	}); err != nil {
		return err
	}
	b.options.Log.Info("receiving updates over HTTP", "path", WebhookPath, "bot", "@"+b.self.Load().Username)
	return b.monitorWebhook(ctx)
}

func (b *Bot) setWebhook(ctx context.Context) error {
	_, err := b.api.SetWebhook(ctx, &bot.SetWebhookParams{
		URL: b.options.WebhookURL.String(), SecretToken: b.deriveWebhookSecret(), AllowedUpdates: allowedUpdates,
	})
	return b.translateError(err)
}

// serveWebhook confirms an update after it is saved, or after maxConfirmationDelay. The library's handler confirms
// first, even for a wrong secret. No content gets an error status: Telegram would retry it for a day, and every retry
// would count as a gap.
func (b *Bot) serveWebhook(w http.ResponseWriter, r *http.Request) {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get("X-Telegram-Bot-Api-Secret-Token")), []byte(b.deriveWebhookSecret())) != 1 {
		http.Error(w, "invalid secret token", http.StatusUnauthorized)
		return
	}
	if b.options.ReplicaState.IsStoreDown() {
		http.Error(w, "the database is unavailable", http.StatusServiceUnavailable)
		return
	} else if b.self.Load().ID == 0 {
		http.Error(w, "not running", http.StatusServiceUnavailable)
		return
	}
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), maxUpdateSize)+bytes.MinRead))
	if _, err := body.ReadFrom(io.LimitReader(r.Body, maxUpdateSize+1)); err != nil {
		http.Error(w, "the request body is truncated", http.StatusBadRequest)
		return
	}
	update := &models.Update{}
	if body.Len() > maxUpdateSize {
		b.options.Log.Warn("skipped an update that exceeds 4 MiB")
	} else if update = b.decodeUpdate(body.Bytes()); update.ID == 0 {
		http.Error(w, "malformed update", http.StatusBadRequest)
		return
	}
	connectedSince := b.ConnectedSince()
	isBacklog := connectedSince.IsZero() || time.Since(connectedSince) < redeliveryWindow
	if event, ok := b.toEvent(update, isBacklog); ok && !b.Dispatch(event) {
		http.Error(w, "not running", http.StatusServiceUnavailable)
	} else if deliveries := b.probeDeliveries.Load(); deliveries != nil {
		deliveries.recordDelivery(update)
	}
}
