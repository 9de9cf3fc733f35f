package discord

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// responseTimeout is how long Discord waits for an interaction response.
	responseTimeout = 3 * time.Second
	// deferralDelay leaves the rest of responseTimeout for the event's and the deferral's time in transit.
	deferralDelay = 2100 * time.Millisecond
)

// deferral sends a deferred response to an interaction that has no accepted response after deferralDelay. A callback
// may still be in flight then; Discord accepts whichever request is complete first.
type deferral struct {
	timer *time.Timer
	// acknowledged is closed once Discord has accepted a response.
	acknowledged chan struct{}

	mu             sync.Mutex
	isAcknowledged bool
	// attempted is nil until the deferred response is sent, and is closed once isDeferred is final.
	attempted      chan struct{}
	isDeferred     bool
	cancelCallback context.CancelFunc
}

// start schedules sendDeferred, which is skipped if ctx is done by then.
func (d *deferral) start(ctx context.Context, sendDeferred func(context.Context) error) {
	d.acknowledged = make(chan struct{})
	d.timer = time.AfterFunc(deferralDelay, func() {
		d.mu.Lock()
		if d.isAcknowledged || ctx.Err() != nil {
			d.mu.Unlock()
			return
		}
		d.attempted = make(chan struct{})
		d.mu.Unlock()
		defer close(d.attempted)

		ctx, cancel := context.WithTimeout(ctx, responseTimeout)
		defer cancel()
		if sendDeferred(ctx) == nil {
			d.markAcknowledged(true)
		}
	})
}

// deferNow makes the next call of respond use the token.
func (d *deferral) deferNow(ctx context.Context) {
	if d.timer.Stop() {
		d.timer.Reset(0)
		select {
		case <-d.acknowledged:
		case <-time.After(responseTimeout):
		case <-ctx.Done():
		}
	}
}

func (d *deferral) markAcknowledged(isDeferred bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.isAcknowledged {
		d.isAcknowledged = true
		close(d.acknowledged)
	}
	if !isDeferred {
		d.timer.Stop()
	} else if d.isDeferred = true; d.cancelCallback != nil {
		d.cancelCallback()
	}
}

// waitForDeferral waits for a deferred response in flight, and reports whether Discord has accepted one.
func (d *deferral) waitForDeferral(ctx context.Context) bool {
	d.mu.Lock()
	attempted := d.attempted
	d.mu.Unlock()
	if attempted == nil {
		return false
	}
	select {
	case <-attempted:
		return d.isDeferred
	case <-ctx.Done():
		return false
	}
}

// respond calls sendCallback or, if the response is deferred before Discord accepts that, sendWithToken.
func (d *deferral) respond(ctx context.Context, sendCallback func(context.Context) error, sendWithToken func() error) error {
	callbackCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	d.cancelCallback = cancel
	d.mu.Unlock()
	if d.waitForDeferral(ctx) {
		return sendWithToken()
	}
	err := sendCallback(callbackCtx)
	if err != nil && d.waitForDeferral(ctx) {
		return sendWithToken()
	}
	if err == nil || errors.Is(err, errAlreadyAcknowledged) {
		d.markAcknowledged(false)
	}
	return err
}
