// Package scheduler polls the database for work whose time has come: due matches, durable jobs and heartbeats.
package scheduler

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

const (
	matchPollInterval = 100 * time.Millisecond
	// Each batch is awaited, so a press has at most dueBatchSize wakes ahead of it.
	dueBatchSize = 64
)

// MatchPoller wakes due matches.
type MatchPoller struct {
	Store     *store.Store
	Matches   *matches.Service
	Platforms *platform.Registry
	Health    *health.Monitor
	Now       health.WallClock
	Replica   delivery.Replica
}

// Run polls until ctx ends.
func (p MatchPoller) Run(ctx context.Context) {
	ticker := time.NewTicker(matchPollInterval)
	defer ticker.Stop()
	for previousPollAt := (time.Time{}); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// The wall clock may have stepped back while the bot was down, or since the previous poll.
		var err error
		now := p.Now().Round(0)
		if previousPollAt.IsZero() || previousPollAt.Sub(now) > matches.MaxClockSkew {
			err = p.Matches.WakeFutureMatches(ctx)
		}
		if err != nil {
			p.Health.LogBackgroundError(err)
			continue
		}
		previousPollAt = now
		for hasMore := true; hasMore && ctx.Err() == nil; {
			hasMore = p.processDueBatch()
		}
	}
}

// processDueBatch reports whether the next batch should follow at once: this one was full, and had no error.
func (p MatchPoller) processDueBatch() bool {
	ids, err := p.flushAcksAndListMatches()
	if err != nil {
		p.Health.LogBackgroundError(err)
		return false
	}
	var hasFailed atomic.Bool
	pending := make([]<-chan struct{}, len(ids))
	for i, id := range ids {
		pending[i] = p.Matches.Wake(id, func(err error) {
			hasFailed.Store(true)
			p.Health.LogBackgroundError(err)
		})
	}
	for _, done := range pending {
		<-done
	}
	return len(ids) == dueBatchSize && !hasFailed.Load()
}

// flushAcksAndListMatches returns the due matches, except on platforms that are disconnected or saturated. Those
// matches wait in the database at no cost, so that presses have priority.
func (p MatchPoller) flushAcksAndListMatches() ([]match.ID, error) {
	var available []string
	for _, runtime := range p.Platforms.Runtimes {
		if !runtime.Outbox.IsSaturated() && slices.ContainsFunc(runtime.Connections(), bots.ReachesPlatform) {
			available = append(available, string(runtime.Name()))
		}
	}
	if err := p.Matches.FlushAcks(); err != nil || len(available) == 0 {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	return p.Store.ListDueMatchIDs(ctx, p.Replica, available, p.Now(), dueBatchSize)
}
