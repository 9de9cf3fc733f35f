package outbox_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/metrics"
	"noughts/bots/core/outbox"
)

// fakePlatform takes a second for each edit, and records when each started.
type fakePlatform struct {
	bots.Platform
	rateLimit bots.RateLimit
	limits    bots.Limits
	// delayByText has the screens whose edits take longer.
	delayByText map[string]time.Duration
	// retryAfterByText has the screens whose first edit gets a 429.
	retryAfterByText map[string]time.Duration

	startedAt time.Time
	mu        sync.Mutex
	calls     []string
}

func (p *fakePlatform) Limits() bots.Limits {
	limits := p.limits
	limits.GroupRateLimit = p.rateLimit
	return limits
}

func (p *fakePlatform) recordCall(call string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.calls = append(p.calls, fmt.Sprint(time.Since(p.startedAt).Round(time.Millisecond), " ", call))
}

func (p *fakePlatform) Edit(_ context.Context, _ bots.Address, screen bots.Screen, scope bots.EditScope) error {
	text := screen.Text.String()
	if scope == bots.EditExceptPicture {
		text += " (text only)"
	}
	p.recordCall(text)
	time.Sleep(time.Second + p.delayByText[text])
	p.mu.Lock()
	defer p.mu.Unlock()
	if delay, isRateLimited := p.retryAfterByText[text]; isRateLimited {
		delete(p.retryAfterByText, text)
		return bots.RateLimitError{RetryAfter: delay}
	}
	return nil
}

// runScript returns all platform calls that result from script.
func (p *fakePlatform) runScript(t *testing.T, script func(*outbox.Outbox)) []string {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p.startedAt = time.Now()
		box := outbox.New(p, metrics.New(nil).RegisterPlatform("test"), slog.New(slog.DiscardHandler))
		script(box)
		time.Sleep(time.Hour)
		box.Close(t.Context())
	})
	return p.calls
}

func newEditJob(chat bots.ChatID, message bots.MessageID, priority outbox.Priority, text string) outbox.Job {
	return outbox.Job{
		To: bots.Address{Chat: bots.Chat{ID: chat}, Message: message}, Priority: priority,
		Render: func() bots.Screen { return bots.Screen{Text: bots.Text{{Text: text}}} },
	}
}

func TestNewestJobReplacesWaitingJob(t *testing.T) {
	calls := new(fakePlatform).runScript(t, func(box *outbox.Outbox) {
		for _, text := range []string{"first", "second", "third"} {
			box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, text))
		}
		time.Sleep(100 * time.Millisecond)
		box.Enqueue(newEditJob("group", "2", outbox.PriorityMove, "another message"))
	})
	assert.Equal(t, []string{"0s first", "100ms another message", "1s third"}, calls)
}

func TestTickKeepsPictureUnlessItReplacesMove(t *testing.T) {
	calls := new(fakePlatform).runScript(t, func(box *outbox.Outbox) {
		box.Enqueue(newEditJob("group", "1", outbox.PriorityTick, "tick"))
		box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "move"))
		box.Enqueue(newEditJob("group", "1", outbox.PriorityTick, "tick after the move"))
	})
	assert.Equal(t, []string{"0s tick (text only)", "1s tick after the move"}, calls)
}

func TestRateLimitedChatSendsHighestPriorityFirst(t *testing.T) {
	p := &fakePlatform{rateLimit: bots.RateLimit{Burst: 1, Interval: 4 * time.Second, PerMinute: 20}}
	calls := p.runScript(t, func(box *outbox.Outbox) {
		box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "spends the burst"))
		box.Enqueue(newEditJob("group", "2", outbox.PriorityTick, "tick"))
		box.Enqueue(newEditJob("group", "3", outbox.PriorityConfirmed, "proposal"))
		box.Enqueue(newEditJob("group", "4", outbox.PriorityMove, "older move"))
		box.Enqueue(newEditJob("group", "5", outbox.PriorityMove, "newer move"))
	})
	assert.Equal(t, []string{"0s spends the burst", "4s older move", "8s newer move", "12s proposal", "16s tick (text only)"}, calls)
}

func TestTicksReserveHalfOfPerMinuteLimit(t *testing.T) {
	p := &fakePlatform{rateLimit: bots.RateLimit{Burst: 10, Interval: time.Second, PerMinute: 4}}
	calls := p.runScript(t, func(box *outbox.Outbox) {
		for _, text := range []string{"a", "b", "c"} {
			box.Enqueue(newEditJob("group", "1", outbox.PriorityTick, text))
			time.Sleep(2 * time.Second)
		}
		box.Enqueue(newEditJob("group", "2", outbox.PriorityMove, "move"))
	})
	assert.Equal(t, []string{"0s a (text only)", "2s b (text only)", "6s move", "1m3s c (text only)"}, calls)
}

func TestRetryAfterDelaysOnlyItsChat(t *testing.T) {
	p := &fakePlatform{retryAfterByText: map[string]time.Duration{"refused once": 30 * time.Second}}
	calls := p.runScript(t, func(box *outbox.Outbox) {
		box.Enqueue(newEditJob("busy", "1", outbox.PriorityMove, "refused once"))
		time.Sleep(2 * time.Second)
		box.Enqueue(newEditJob("busy", "2", outbox.PriorityMove, "same chat"))
		box.Enqueue(newEditJob("quiet", "1", outbox.PriorityMove, "other chat"))
	})
	assert.ElementsMatch(t, []string{"0s refused once", "2s other chat", "31s refused once", "31s same chat"}, calls)
}

func TestPressIsAcknowledgedWhileSlowEditIsInFlight(t *testing.T) {
	p := new(fakePlatform)
	calls := p.runScript(t, func(box *outbox.Outbox) {
		box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "slow"))
		pressed := newEditJob("group", "1", outbox.PriorityMove, "pressed")
		pressed.Responder = bots.Responder{
			Notify: func(context.Context, bots.Note) error { p.recordCall("acknowledged"); return nil },
			Show:   func(context.Context, bots.Screen) (bots.MessageID, error) { p.recordCall("shown"); return "1", nil },
		}
		box.Enqueue(pressed)
	})
	assert.Equal(t, []string{"0s slow", "500ms acknowledged", "1s pressed"}, calls)
}

func TestCallsBeyondMaxCallsAreQueued(t *testing.T) {
	calls := new(fakePlatform).runScript(t, func(box *outbox.Outbox) {
		assert.False(t, box.IsSaturated())
		for i := range 1000 {
			box.Enqueue(newEditJob(bots.ChatID(fmt.Sprint(i)), "1", outbox.PriorityMove, "move"))
		}
		synctest.Wait()
		assert.True(t, box.IsSaturated())
	})
	assert.Equal(t, slices.Concat(slices.Repeat([]string{"0s move"}, 768), slices.Repeat([]string{"1s move"}, 232)), calls)
}
