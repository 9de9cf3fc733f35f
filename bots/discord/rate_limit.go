package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/adapter"
)

const (
	// All replicas together make at most maxCallsPerSecond calls with the bot token in any second, of which maxBurst may
	// be simultaneous. Discord's limit is 50.
	maxCallsPerSecond, maxBurst = 48, 8
	// defaultRetryAfter applies to a 429 response that has no valid delay.
	defaultRetryAfter = time.Minute
	maxRetryAfter     = 24 * time.Hour
)

// rateLimitTransport converts a 429 response to a bots.RateLimitError, and sends nothing during a global rate limit or a
// block. discordgo reads neither the Retry-After header nor the global field.
type rateLimitTransport struct {
	next         http.RoundTripper
	replicaState *bots.ReplicaState
	log          *slog.Logger
	limiter      *rate.Limiter
	pausedUntil  atomic.Pointer[time.Time]
}

func newRateLimitTransport(options Options) *rateLimitTransport {
	return &rateLimitTransport{
		next: options.Transport, replicaState: options.ReplicaState, log: options.Log, limiter: rate.NewLimiter(maxCallsPerSecond-maxBurst, maxBurst),
	}
}

func (t *rateLimitTransport) checkPause() error {
	if until := t.pausedUntil.Load(); until != nil {
		if delay := time.Until(*until); delay > 0 {
			return bots.RateLimitError{RetryAfter: delay}
		}
	}
	return nil
}

// waitForBotTokenCall blocks until this replica's share of maxCallsPerSecond allows a call.
func (t *rateLimitTransport) waitForBotTokenCall(ctx context.Context) error {
	if err := t.checkPause(); err != nil {
		return err
	}
	replicaCount := t.replicaState.ReplicaCount()
	burst := max(maxBurst/replicaCount, 1)
	t.limiter.SetBurst(burst)
	t.limiter.SetLimit(rate.Limit(max(maxCallsPerSecond-burst*replicaCount, 1)) / rate.Limit(replicaCount))
	if t.limiter.Wait(ctx) != nil {
		return bots.RateLimitError{RetryAfter: time.Second}
	}
	return nil
}

func (t *rateLimitTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.checkPause(); err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	response, err := t.next.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusTooManyRequests {
		return response, err
	}
	defer response.Body.Close()
	retryAfter, isGlobal := parseRateLimit(response)
	if isGlobal {
		t.pauseRequests(retryAfter)
	}
	return nil, bots.RateLimitError{RetryAfter: retryAfter}
}

// pauseRequests never shortens a pause.
func (t *rateLimitTransport) pauseRequests(delay time.Duration) {
	now := time.Now()
	for until := now.Add(delay); ; {
		previous := t.pausedUntil.Load()
		if previous != nil && previous.After(until) {
			return
		}
		if t.pausedUntil.CompareAndSwap(previous, &until) {
			if previous == nil || !previous.After(now) {
				t.log.Warn("pausing all requests: Discord reports a global rate limit or a block", "retry_in", delay)
			}
			return
		}
	}
}

// parseRateLimit reads a 429 response. A block, whose body has no retry_after and may not be JSON, counts as global.
func parseRateLimit(response *http.Response) (retryAfter time.Duration, isGlobal bool) {
	var body struct {
		RetryAfter *float64 `json:"retry_after"`
		IsGlobal   bool     `json:"global"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, adapter.MaxBodySize)).Decode(&body)
	seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	if body.RetryAfter != nil {
		seconds = *body.RetryAfter
	} else if err != nil {
		seconds = defaultRetryAfter.Seconds()
	}
	scope := response.Header.Get("X-RateLimit-Scope")
	isGlobal = body.IsGlobal || scope == "global" || body.RetryAfter == nil && scope == ""
	retryAfter = time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	return cmp.Or(max(retryAfter, 0), time.Second), isGlobal
}
