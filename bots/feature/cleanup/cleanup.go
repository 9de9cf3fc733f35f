// Package cleanup deletes the rows that users can add without finishing a game, once nothing needs them.
package cleanup

import (
	"context"
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/platform"
	"noughts/bots/core/scheduler"
	"noughts/engine/match"
	"noughts/store"
)

const (
	jobKind store.JobKind = "cleanup"
	jobKey  string        = "cleanup"

	// retention exceeds the day for which Telegram redelivers an event, a challenge stays open and a rate limit counts.
	retention = 25 * time.Hour
	// unusedNameTTL is how long the page keeps a name that has no game, after its last visit.
	unusedNameTTL = 30 * 24 * time.Hour

	startDelay  = time.Minute
	runInterval = time.Hour
	// fullScanInterval is how often all matches are examined, for those that were live or undelivered at their first scan.
	fullScanInterval = 7 * 24 * time.Hour
	// maxBatchesPerRun bounds the work that a restart repeats.
	maxBatchesPerRun = 2000
)

// scanState is the payload of the job.
type scanState struct {
	// AfterID is the last match that was examined since StartedAt.
	AfterID   match.ID  `json:"after_id"`
	StartedAt time.Time `json:"started_at"`
}

// Feature holds the job's handler.
type Feature struct {
	Store     *store.Store
	Jobs      *scheduler.JobRunner
	Platforms *platform.Registry
	Health    *health.Monitor
}

// Register adds the feature's handler to f.Jobs, and returns f.
func (f *Feature) Register() *Feature {
	f.Jobs.HandleJob(jobKind, f.runCleanup)
	return f
}

// EnsureJob returns once the job exists or ctx ends. It waits for the first user, so that an unused database stays a valid
// target for a copy.
func (f *Feature) EnsureJob(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(startDelay):
		}
		hasData, err := f.Store.HasUserData(ctx)
		if hasData {
			job := store.Job{Kind: jobKind, Key: jobKey, Payload: "{}"}
			err = f.Jobs.StartJob(ctx, job, func(ctx context.Context, job store.Job) error { return f.runCleanup(ctx, job, scanState{}) })
			if err == nil || errors.Is(err, store.ErrConflict) {
				return
			}
		}
		if err != nil && ctx.Err() == nil {
			f.Health.LogBackgroundError(err)
		}
	}
}

// runCleanup replaces job with its next run.
func (f *Feature) runCleanup(ctx context.Context, job store.Job, state scanState) error {
	now := time.Now()
	if now.Sub(state.StartedAt) >= fullScanInterval {
		state = scanState{StartedAt: now}
	}
	cutoff, hasMore := now.Add(-retention), true
	for i := 0; hasMore && i < maxBatchesPerRun; i++ {
		// A match's ID is its time of creation.
		lastID, err := f.Store.DeleteResultlessMatches(ctx, state.AfterID, match.ID(cutoff.UnixNano()))
		if err != nil {
			return err
		}
		state.AfterID, hasMore = lastID, lastID != state.AfterID
	}
	next, err := scheduler.NewJob(jobKind, jobKey, state)
	if err == nil && !hasMore {
		next.RunAt = now.Add(runInterval)
		err = errors.Join(f.Store.DeleteExpiredRows(ctx, cutoff), f.Store.EraseUnusedPageAccounts(ctx, now.Add(-unusedNameTTL), func(account match.PlayerID) {
			f.Platforms.EvictUser(bots.UserID(account))
		}))
	}
	if err != nil {
		return err
	}
	return f.Store.ReplaceJobs(ctx, job, next)
}
