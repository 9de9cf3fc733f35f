package scheduler_test

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/core/health"
	"noughts/bots/core/scheduler"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

// jobFixture holds one job, and records when each attempt at it started.
type jobFixture struct {
	*testing.T
	db             *store.Store
	enqueuedAt     time.Time
	mu             sync.Mutex
	attemptOffsets []time.Duration
}

func runWithJob(t *testing.T, test func(*jobFixture)) {
	t.Helper()
	backend, err := store.ParseBackend(storetest.NewDatabase(t, "sqlite"))
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), backend)
		require.NoError(t, err)
		defer func() { assert.NoError(t, db.Close()) }()
		job, err := scheduler.NewJob("test", "key", "payload")
		require.NoError(t, err)
		_, err = db.UpdateProfile(t.Context(), match.Person{ID: "test:ann"}, func(*profile.Profile) error { return nil }, job)
		require.NoError(t, err)
		test(&jobFixture{T: t, db: db, enqueuedAt: time.Now()})
	})
}

func (f *jobFixture) startRunner(handle func(context.Context, store.Job) error) (runner *scheduler.JobRunner, stop func()) {
	runner = scheduler.NewJobRunner(f.db, health.NewMonitor(slog.New(slog.DiscardHandler)))
	runner.HandleJob("test", func(ctx context.Context, job store.Job, payload string) error {
		assert.Equal(f, "payload", payload)
		f.mu.Lock()
		f.attemptOffsets = append(f.attemptOffsets, time.Since(f.enqueuedAt))
		f.mu.Unlock()
		return handle(ctx, job)
	})
	ctx, cancel := context.WithCancel(f.Context())
	var running sync.WaitGroup
	running.Go(func() { runner.Run(ctx) })
	return runner, func() {
		cancel()
		running.Wait()
	}
}

func TestWakeRunsJobAtOnceAndOnlyOnce(t *testing.T) {
	runWithJob(t, func(f *jobFixture) {
		runner, stop := f.startRunner(func(context.Context, store.Job) error { return nil })
		runner.Wake()
		time.Sleep(2 * time.Minute)
		stop()
		assert.Equal(f, []time.Duration{0}, f.attemptOffsets)
	})
}

func TestFailedJobIsRetriedWithBackoff(t *testing.T) {
	runWithJob(t, func(f *jobFixture) {
		_, stop := f.startRunner(func(_ context.Context, job store.Job) error {
			if job.Attempts == 2 {
				panic("bug")
			}
			return map[int]error{1: assert.AnError}[job.Attempts]
		})
		time.Sleep(2 * time.Minute)
		stop()
		assert.Equal(f, []time.Duration{5 * time.Second, 10 * time.Second, 20 * time.Second}, f.attemptOffsets)
	})
}

func TestRunningJobKeepsItsLeaseUntilShutdown(t *testing.T) {
	runWithJob(t, func(f *jobFixture) {
		first, stopFirst := f.startRunner(func(ctx context.Context, _ store.Job) error {
			<-ctx.Done()
			return ctx.Err()
		})
		first.Wake()
		synctest.Wait()
		_, stopSecond := f.startRunner(func(context.Context, store.Job) error { return nil })
		time.Sleep(2*time.Minute + time.Second)
		stopFirst()
		time.Sleep(time.Minute)
		stopSecond()
		assert.Equal(f, []time.Duration{0, 2*time.Minute + 5*time.Second}, f.attemptOffsets)
	})
}

func TestJobsOfOneKindDoNotDelayAnotherKind(t *testing.T) {
	runWithJob(t, func(f *jobFixture) {
		runner := scheduler.NewJobRunner(f.db, health.NewMonitor(slog.New(slog.DiscardHandler)))
		runner.HandleJob("slow", func(ctx context.Context, _ store.Job, _ string) error {
			<-ctx.Done()
			return ctx.Err()
		})
		for n := range 10 {
			_, err := f.db.InsertClaimedJob(f.Context(), store.Job{Kind: "slow", Key: strconv.Itoa(n), Payload: `""`}, time.Now())
			require.NoError(f, err)
		}
		hasRun := make(chan struct{}, 1)
		runner.HandleJob("test", func(context.Context, store.Job, string) error {
			hasRun <- struct{}{}
			return nil
		})
		ctx, cancel := context.WithTimeout(f.Context(), 6*time.Second)
		defer cancel()
		runner.Run(ctx)
		assert.Len(f, hasRun, 1)
	})
}

func TestJobOfCrashedReplicaRunsWhenLeaseExpires(t *testing.T) {
	runWithJob(t, func(f *jobFixture) {
		leaseExpiry := time.Now().Add(30 * time.Second)
		claimed, err := f.db.ClaimJobs(f.Context(), []store.JobKind{"test"}, leaseExpiry, leaseExpiry, 1)
		require.NoError(f, err)
		require.Len(f, claimed, 1)
		_, stop := f.startRunner(func(context.Context, store.Job) error { return nil })
		time.Sleep(time.Minute)
		stop()
		assert.Equal(f, []time.Duration{30 * time.Second}, f.attemptOffsets)
	})
}
