package telegram

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

// maxConfirmationDelay is how long an update that is still being handled may block later ones. It is then confirmed, so
// a crash before it is saved loses it.
const maxConfirmationDelay = 250 * time.Millisecond

// isChatEvent reports whether a bots.Handler blocks until event has been handled.
func isChatEvent(event bots.Event) bool {
	switch event.Action.(type) {
	case bots.MemberLeft, bots.ChatMigrated:
		return true
	}
	return false
}

// newNonBlockingHandler returns a handler that passes chat events to handle on a goroutine of background.
func newNonBlockingHandler(handle bots.Handler, background *sync.WaitGroup) bots.Handler {
	return func(event bots.Event) <-chan struct{} {
		if !isChatEvent(event) {
			return handle(event)
		}
		done := make(chan struct{})
		background.Go(func() {
			defer close(done)
			<-handle(event)
		})
		return done
	}
}

// waitUntil waits until done is closed or deadline has passed.
func waitUntil(done <-chan struct{}, deadline time.Time) {
	if !isClosed(done) {
		select {
		case <-done:
		case <-time.After(time.Until(deadline)):
		}
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// decodeUpdate returns an update with only an ID, which has no event, if the rest of raw cannot be decoded. That ID is
// 0 if raw is not an update.
func (b *Bot) decodeUpdate(raw []byte) *models.Update {
	var update models.Update
	if err := json.Unmarshal(raw, &update); err != nil {
		b.options.Log.Warn("skipped an update that could not be read", "update", update.ID)
		return &models.Update{ID: update.ID}
	}
	return &update
}
