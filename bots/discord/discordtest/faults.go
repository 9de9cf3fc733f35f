package discordtest

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

// faultState holds the faults that affect the whole server.
type faultState struct {
	delayedUntil  atomic.Pointer[time.Time]
	block         atomic.Pointer[block]
	blockedCount  atomic.Int64
	endpointFault atomic.Uint32
	clockOffset   atomic.Int64
}

// DelayEvents holds everything that travels to the bot for duration, and returns at once. Gateway frames, including
// heartbeat acks, keep their order. Requests to the public URL, including the bot's own, are released in any order.
func (s *Server) DelayEvents(duration time.Duration) {
	s.delayedUntil.Store(new(time.Now().Add(duration)))
}

func (s *Server) waitForDelayEnd(ctx context.Context) {
	if until := s.delayedUntil.Load(); until != nil && time.Until(*until) > 0 {
		select {
		case <-time.After(time.Until(*until)):
		case <-ctx.Done():
		}
	}
}

// BlockKind is a form of the 429 response that applies to more than one route.
type BlockKind uint8

// The block kinds.
const (
	// BlockWithJSON has a JSON body without retry_after, and BlockWithHTML has a body that is not JSON.
	BlockWithJSON BlockKind = iota
	BlockWithHTML
	// BlockGlobalLimit is the documented global rate limit, which applies only to requests with the bot token.
	BlockGlobalLimit
)

type block struct {
	kind  BlockKind
	until time.Time
}

// Block rejects REST requests with status 429 for duration, and returns at once. Events still arrive.
func (s *Server) Block(kind BlockKind, duration time.Duration) {
	s.block.Store(&block{kind, time.Now().Add(duration)})
}

// BlockedRequestCount returns the number of requests that Block has rejected.
func (s *Server) BlockedRequestCount() int { return int(s.blockedCount.Load()) }

// rejectIfBlocked reports whether it has responded to r.
func (s *Server) rejectIfBlocked(w http.ResponseWriter, r *http.Request) bool {
	b := s.block.Load()
	if b == nil || time.Until(b.until) <= 0 || b.kind == BlockGlobalLimit && r.Header.Get("Authorization") == "" {
		return false
	}
	s.blockedCount.Add(1)
	setRetryAfter(w.Header(), time.Until(b.until).Seconds())
	switch b.kind {
	case BlockWithJSON:
		writeAPIError(w, &apiError{status: http.StatusTooManyRequests, Message: "You are being blocked from accessing our API temporarily."})
	case BlockWithHTML:
		w.WriteHeader(http.StatusTooManyRequests)
		_, _ = w.Write([]byte("<html>Error 1015: You are being rate limited</html>"))
	case BlockGlobalLimit:
		writeAPIError(w, newGlobalRateLimitError(time.Until(b.until)))
	}
	return true
}

func setRetryAfter(header http.Header, seconds float64) {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(seconds))))
}
