package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/adapter"
)

const (
	// Both durations are short, so that an unresponsive server pauses the players' clocks within seconds.
	pollTimeout     = 3 * time.Second
	pollGracePeriod = 5 * time.Second
	pollBatchSize   = 100
	// maxBatchWait is how long the next poll waits for the updates that are being handled. It also paces the polls, which
	// return at once while an update is unconfirmed.
	maxBatchWait = 50 * time.Millisecond
	// minLongPollDuration lets a long poll reach the server before a probe interrupts it. Otherwise it could arrive after
	// later polls, and terminate one as another program's poll does.
	minLongPollDuration = 100 * time.Millisecond
	maxRetryDelay       = 10 * time.Second
)

var errPollInterrupted = errors.New("a probe interrupted the long poll")

// poller confirms an update only after it is saved. The library's loop confirms first, so a crash would lose it. An
// offset confirms every earlier update, so behind a slow one the poller receives updates again, and skips them.
type poller struct {
	bot      *Bot
	handle   bots.Handler
	takeover webhookTakeover

	// unconfirmed holds the dispatched updates that Telegram may return again, in order. Update IDs can restart, so no
	// high-water mark is kept.
	unconfirmed []dispatchedUpdate
	// probes wait for the result of a poll that is sent after they were received.
	probes     []chan<- error
	lastOffset int64
	// lastErr is the result of the previous poll.
	lastErr error
	// isBacklog is true from a gap until a poll has returned every pending update.
	isBacklog bool
}

type dispatchedUpdate struct {
	id           int64
	dispatchedAt time.Time
	done         <-chan struct{}
}

func (b *Bot) runPolling(ctx context.Context, handle bots.Handler) error {
	defer b.MarkDisconnected()
	p := &poller{bot: b, handle: handle, takeover: webhookTakeover{bot: b}, isBacklog: true}
	if err := adapter.Retry(ctx, b.options.Log, "delete the webhook", maxRetryDelay, func() error { return p.takeover.deleteAtStart(ctx) }); err != nil {
		return err
	}
	for ctx.Err() == nil {
		if err := adapter.Retry(ctx, b.options.Log, "get updates", maxRetryDelay, func() error { return p.pollOnce(ctx) }); err != nil && ctx.Err() == nil {
			return err
		}
	}
	p.confirmRemaining(ctx)
	return ctx.Err()
}

// probePolling waits for a poll that is sent after this call and leaves no update pending.
func (b *Bot) probePolling(ctx context.Context) error {
	if err := b.CheckConnected(); err != nil {
		return err
	}
	result := make(chan error, 1)
	select {
	case b.pollProbes <- result:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pollOnce returns an error only for a gap.
func (p *poller) pollOnce(ctx context.Context) error {
	select {
	case probe := <-p.bot.pollProbes:
		p.probes = append(p.probes, probe)
	default:
	}
	offset, previousErr, getUpdates := p.selectOffset(), p.lastErr, p.longPoll
	if p.isBacklog || len(p.probes) > 0 {
		getUpdates = p.shortPoll
	}
	updates, err := getUpdates(ctx, offset)
	p.lastOffset, p.lastErr = offset, err
	if err != nil {
		if isHarmlessPollError(err, previousErr) {
			return nil
		}
		p.bot.MarkDisconnected()
		p.isBacklog = true
		p.resolveProbes(err)
		if errors.Is(err, errWebhookActive) {
			return p.takeover.deleteIfAbandoned(ctx)
		}
		return err
	}
	if p.bot.MarkConnected() {
		p.bot.options.Log.Info("connected", "bot", "@"+p.bot.self.Load().Username)
	}
	p.unconfirmed = slices.DeleteFunc(p.unconfirmed, func(u dispatchedUpdate) bool { return u.id < offset })
	deadline := time.Now().Add(maxBatchWait)
	p.dispatchUpdates(updates, deadline)
	// If the previous poll never reached the server, offset may repeat the one before it, which limits the batch to 1.
	if len(updates) < pollBatchSize && (len(updates) != 1 || previousErr == nil) {
		p.isBacklog = false
		p.resolveProbes(nil)
	}
	for _, u := range p.unconfirmed {
		waitUntil(u.done, deadline)
	}
	return nil
}

// isHarmlessPollError reports whether to repeat the poll at once without counting a gap, because err has neither lost
// nor delayed an update. previousErr is the result of the poll before.
func isHarmlessPollError(err, previousErr error) bool {
	_, isRateLimited := errors.AsType[bots.RateLimitError](err)
	switch {
	case errors.Is(err, errPollInterrupted):
		return true
	case errors.Is(err, errPollConflict):
		// The interrupted request can reach the server after its successor.
		return errors.Is(previousErr, errPollInterrupted)
	}
	return previousErr == nil && !isRateLimited && !errors.Is(err, errWebhookActive) && !errors.Is(err, context.DeadlineExceeded)
}

func (p *poller) resolveProbes(err error) {
	for _, probe := range p.probes {
		probe <- err
	}
	p.probes = nil
}

// selectOffset confirms the updates before the first that is still being handled. If unconfirmed updates fill a batch,
// so that no new one can arrive, it also confirms those that have taken maxConfirmationDelay.
func (p *poller) selectOffset() (offset int64) {
	for _, u := range p.unconfirmed {
		isBlocking := len(p.unconfirmed) >= pollBatchSize && time.Since(u.dispatchedAt) >= maxConfirmationDelay
		if offset = u.id; !isClosed(u.done) && !isBlocking {
			break
		}
		offset++
	}
	// The server holds a poll that repeats an offset for 3 seconds, and limits it to 1 update. A lower offset, or 1 in
	// place of none, confirms nothing more.
	switch {
	case offset != p.lastOffset:
		return offset
	case offset == 0:
		return 1
	}
	return offset - 1
}

// dispatchUpdates passes the new updates to the handler. Until deadline it waits for each chat event, so that a
// migration normally precedes the new chat's commands.
func (p *poller) dispatchUpdates(updates []json.RawMessage, deadline time.Time) {
	alreadyDispatched := p.unconfirmed
	for _, raw := range updates {
		update := p.bot.decodeUpdate(raw)
		if slices.ContainsFunc(alreadyDispatched, func(u dispatchedUpdate) bool { return u.id == update.ID }) {
			continue
		}
		dispatched := dispatchedUpdate{update.ID, time.Now(), bots.AlreadyHandled}
		if event, ok := p.bot.toEvent(update, p.isBacklog); ok {
			if dispatched.done = p.handle(event); isChatEvent(event) {
				waitUntil(dispatched.done, deadline)
			}
		}
		p.unconfirmed = append(p.unconfirmed, dispatched)
	}
}

// confirmRemaining runs at shutdown, or the next start would handle the last commands again.
func (p *poller) confirmRemaining(ctx context.Context) {
	if len(p.unconfirmed) == 0 {
		return
	}
	for _, u := range p.unconfirmed {
		<-u.done
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = p.shortPoll(ctx, p.unconfirmed[len(p.unconfirmed)-1].id+1)
}

func (p *poller) shortPoll(ctx context.Context, offset int64) ([]json.RawMessage, error) {
	return p.bot.getUpdates(ctx, offset, 0)
}

// longPoll returns errPollInterrupted if a probe arrives first. The updates of a canceled poll stay unconfirmed.
func (p *poller) longPoll(ctx context.Context, offset int64) ([]json.RawMessage, error) {
	pollCtx, cancel := context.WithCancel(ctx)
	interrupter := make(chan chan<- error)
	go func() {
		var probe chan<- error
		waitUntil(pollCtx.Done(), time.Now().Add(minLongPollDuration))
		select {
		case probe = <-p.bot.pollProbes:
			cancel()
		case <-pollCtx.Done():
		}
		interrupter <- probe
	}()
	updates, err := p.bot.getUpdates(pollCtx, offset, pollTimeout)
	cancel()
	if probe := <-interrupter; probe != nil {
		p.probes = append(p.probes, probe)
		// A batch that has arrived meanwhile is dropped too, because it predates the probe.
		if err == nil || errors.Is(err, context.Canceled) {
			return nil, errPollInterrupted
		}
	}
	return updates, err
}

// getUpdates returns the error of ctx, or context.DeadlineExceeded, if the server has not responded.
func (b *Bot) getUpdates(ctx context.Context, offset int64, timeout time.Duration) ([]json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout+pollGracePeriod)
	defer cancel()
	updates, err := b.callRawMethod[[]json.RawMessage](ctx, "getUpdates", struct {
		Offset         int64    `json:"offset,omitempty"`
		Limit          int      `json:"limit"`
		Timeout        int      `json:"timeout"`
		AllowedUpdates []string `json:"allowed_updates"`
	}{offset, pollBatchSize, int(timeout / time.Second), allowedUpdates})
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return updates, err
}
