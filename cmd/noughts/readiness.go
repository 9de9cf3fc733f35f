package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"noughts/bots"
)

// readinessRetryPeriod is how long an unreachable public URL fails the readiness check, and then how long it passes
// again. Otherwise a load balancer that follows the check would keep the URL unreachable forever.
const readinessRetryPeriod = time.Minute

// readinessHandler reports one status line for the database and for each platform, without details, because the
// endpoint can be public. With ?any, it is enough that the bot reaches one platform.
type readinessHandler struct {
	pingDatabase func(context.Context) error
	platforms    []bots.Platform

	mu sync.Mutex
	// unreachableSince is zero unless the latest check found a public URL unreachable.
	unreachableSince time.Time
}

func (h *readinessHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	report, isDatabaseUp := "database ok\n", h.pingDatabase(ctx) == nil
	if !isDatabaseUp {
		report = "database down\n"
	}
	var downCount, unreachableCount int
	for _, platform := range h.platforms {
		state, connections := "ok", platform.Connections()
		if len(connections) == 0 || slices.ContainsFunc(connections, func(c bots.Connection) bool { return !bots.ReachesPlatform(c) }) {
			state, downCount = "down", downCount+1
		} else if slices.ContainsFunc(connections, bots.Connection.IsUnreachable) {
			state, unreachableCount = "unreachable", unreachableCount+1
		}
		report += fmt.Sprintln(platform.Name(), state)
	}
	isReady := !h.shouldReportUnreachable(unreachableCount > 0) && downCount == 0
	if r.URL.Query().Has("any") {
		isReady = downCount < len(h.platforms)
	}
	if !isDatabaseUp || !isReady {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_, _ = fmt.Fprint(w, report)
}

func (h *readinessHandler) shouldReportUnreachable(isUnreachable bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !isUnreachable {
		h.unreachableSince = time.Time{}
	} else if h.unreachableSince.IsZero() {
		h.unreachableSince = time.Now()
	}
	return isUnreachable && time.Since(h.unreachableSince)/readinessRetryPeriod%2 == 0
}
