package scheduler

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"noughts/bots/core/health"
	"noughts/bots/core/worker"
	"noughts/store"
)

const (
	jobPollInterval = 5 * time.Second
	// maxConcurrentJobs applies to each kind, so that no kind waits for another.
	maxConcurrentJobs = 4
	// A running job is leased for jobLeaseTTL, and renews the lease every jobRenewInterval.
	jobLeaseTTL      = 30 * time.Second
	jobRenewInterval = 10 * time.Second
	// jobStartDelay keeps polls from claiming a new job before its creator has responded and called Wake.
	jobStartDelay = 2 * time.Second
	// The delay before a retry starts at minJobRetryDelay and doubles maxJobRetryDoublings times.
	minJobRetryDelay     = 5 * time.Second
	maxJobRetryDoublings = 8
)

// JobRunner runs durable jobs. A job is written in the transaction that causes it, and runs at
// least once, on any replica, so its handler must be idempotent.
type JobRunner struct {
	store   *store.Store
	health  *health.Monitor
	queues  []jobQueue
	running *worker.Background
}

// jobQueue is the jobs of one kind.
type jobQueue struct {
	kind    store.JobKind
	handle  func(context.Context, store.Job) error
	wakeups chan struct{}
}

// NewJobRunner returns a runner with no handlers.
func NewJobRunner(db *store.Store, monitor *health.Monitor) *JobRunner {
	return &JobRunner{store: db, health: monitor, running: worker.NewBackground(monitor.LogBackgroundError)}
}

// NewJob returns a job for a store method to enqueue. payload is stored as JSON.
func NewJob[Payload any](kind store.JobKind, key string, payload Payload) (store.Job, error) {
	encoded, err := json.Marshal(payload)
	return store.Job{Kind: kind, Key: key, Payload: string(encoded), RunAt: time.Now().Add(jobStartDelay)}, err
}

// HandleJob registers the handler of kind, before Run. A job is retried until handle returns nil.
func (r *JobRunner) HandleJob[Payload any](kind store.JobKind, handle func(context.Context, store.Job, Payload) error) {
	r.queues = append(r.queues, jobQueue{kind: kind, wakeups: make(chan struct{}, 1), handle: func(ctx context.Context, job store.Job) error {
		var payload Payload
		if err := json.Unmarshal([]byte(job.Payload), &payload); err != nil {
			return fmt.Errorf("decode payload: %w", err)
		}
		return handle(ctx, job, payload)
	}})
}

// StartJob enqueues job and starts firstAttempt on this replica, in place of the handler of job.Kind, which makes any
// later attempts. The caller bounds how many run at once. It returns store.ErrConflict if the job is already enqueued.
func (r *JobRunner) StartJob(ctx context.Context, job store.Job, firstAttempt func(context.Context, store.Job) error) error {
	job, err := r.store.InsertClaimedJob(ctx, job, time.Now().Add(jobLeaseTTL))
	if err == nil {
		r.running.Go(func(ctx context.Context) { r.runJob(ctx, job, firstAttempt) })
	}
	return err
}

// Wake starts newly enqueued jobs without waiting for the next poll. It does not block.
func (r *JobRunner) Wake() {
	for _, queue := range r.queues {
		select {
		case queue.wakeups <- struct{}{}:
		default:
		}
	}
}

// Run claims and runs jobs until ctx ends, and then waits for the running ones to stop.
func (r *JobRunner) Run(ctx context.Context) {
	defer r.running.Close()
	var pollers sync.WaitGroup
	for _, queue := range r.queues {
		pollers.Go(func() { r.pollQueue(ctx, queue) })
	}
	pollers.Wait()
}

func (r *JobRunner) pollQueue(ctx context.Context, queue jobQueue) {
	slots := semaphore.NewWeighted(maxConcurrentJobs)
	ticker := time.NewTicker(jobPollInterval)
	defer ticker.Stop()
	for lookahead := time.Duration(0); ; {
		for slots.Acquire(ctx, 1) == nil {
			job, claimed := r.claimJob(ctx, queue.kind, time.Now().Add(lookahead))
			if !claimed {
				slots.Release(1)
				break
			}
			r.running.Go(func(ctx context.Context) {
				defer slots.Release(1)
				r.runJob(ctx, job, queue.handle)
			})
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			lookahead = 0
		case <-queue.wakeups:
			lookahead = jobStartDelay
		}
	}
}

func (r *JobRunner) claimJob(ctx context.Context, kind store.JobKind, dueBy time.Time) (job store.Job, claimed bool) {
	r.callStore(ctx, func(ctx context.Context) error {
		jobs, err := r.store.ClaimJobs(ctx, []store.JobKind{kind}, dueBy, time.Now().Add(jobLeaseTTL), 1)
		if claimed = len(jobs) > 0; claimed {
			job = jobs[0]
		}
		return err
	})
	return job, claimed
}

func (r *JobRunner) runJob(ctx context.Context, job store.Job, handle func(context.Context, store.Job) error) {
	result := make(chan error, 1)
	go func() { result <- worker.CallWithRecover(func() error { return handle(ctx, job) }) }()
	for {
		select {
		case <-time.After(jobRenewInterval):
			r.rescheduleJob(ctx, job, jobLeaseTTL)
		case err := <-result:
			switch {
			case err == nil:
				r.callStore(ctx, func(ctx context.Context) error { return r.store.DeleteJob(ctx, job) })
			case ctx.Err() != nil:
				r.rescheduleJob(ctx, job, 0)
			default:
				r.health.Log.Error("a job failed, and will be retried", "kind", job.Kind, "attempts", job.Attempts, "error", err)
				r.rescheduleJob(ctx, job, minJobRetryDelay<<min(job.Attempts-1, maxJobRetryDoublings))
			}
			return
		}
	}
}

func (r *JobRunner) rescheduleJob(ctx context.Context, job store.Job, delay time.Duration) {
	r.callStore(ctx, func(ctx context.Context) error { return r.store.RescheduleJob(ctx, job, time.Now().Add(delay)) })
}

// callStore ignores the cancellation of ctx, so that a stopping process releases its jobs. It only
// logs an error, since the expiry of a lease recovers from any.
func (r *JobRunner) callStore(ctx context.Context, call func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), worker.TaskTimeout)
	defer cancel()
	if err := call(ctx); err != nil {
		r.health.LogBackgroundError(err)
	}
}
