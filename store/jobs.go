package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"gorm.io/gorm"

	"noughts/store/internal/schema"
)

// JobKind selects the handler of a job. Its values are stored.
type JobKind string

// Job is durable work that runs at least once. Kind and Key identify it: enqueueing the same pair
// again replaces Payload and RunAt, resets Attempts and revokes any claim.
type Job struct {
	Kind JobKind
	Key  string
	// Payload is JSON, which the store does not interpret.
	Payload string
	// RunAt is when the job is due, truncated to milliseconds. The zero time is due immediately.
	RunAt time.Time
	// Attempts counts the claims since the job was enqueued, including the current one.
	Attempts int

	claimToken int64
}

const jobClaimCondition = "kind = ? AND job_key = ? AND claim_token = ?"

func (j Job) toRow() schema.Job {
	return schema.Job{Kind: string(j.Kind), Key: j.Key, Payload: j.Payload, RunAt: j.RunAt.UnixMilli(), Attempts: j.Attempts, ClaimToken: j.claimToken}
}

func enqueueJobs(tx *gorm.DB, jobs []Job) error {
	for _, job := range jobs {
		job.Attempts, job.claimToken = 0, rand.Int64()
		if err := upsertRows(tx, job.toRow()); err != nil {
			return fmt.Errorf("enqueue %s job: %w", job.Kind, err)
		}
	}
	return nil
}

// InsertClaimedJob enqueues job and returns it as ClaimJobs would. It returns ErrConflict if a job with the same Kind and
// Key exists.
func (s *Store) InsertClaimedJob(ctx context.Context, job Job, leaseExpiry time.Time) (Job, error) {
	job.RunAt, job.Attempts, job.claimToken = leaseExpiry, 1, rand.Int64()
	err := s.withConn(ctx, func(db *gorm.DB) error { return db.Create(new(job.toRow())).Error })
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return job, ErrConflict
	}
	return job, err
}

// ClaimJobs claims up to limit jobs of kinds that are due at now, oldest first. Each job is returned
// to exactly one caller across replicas, and becomes due again at leaseExpiry.
func (s *Store) ClaimJobs(ctx context.Context, kinds []JobKind, now, leaseExpiry time.Time, limit int) ([]Job, error) {
	var jobs []Job
	if err := s.withConn(ctx, func(db *gorm.DB) error {
		var rows []schema.Job
		if err := db.Raw("SELECT * FROM jobs WHERE run_at <= ? AND kind IN ? ORDER BY run_at LIMIT ?",
			now.UnixMilli(), kinds, max(limit, 0)).Find(&rows).Error; err != nil {
			return err
		}
		for _, row := range rows {
			job := Job{JobKind(row.Kind), row.Key, row.Payload, leaseExpiry, row.Attempts + 1, rand.Int64()}
			// run_at is checked again because a lease renewal keeps the token.
			result := db.Exec("UPDATE jobs SET claim_token = ?, attempts = ?, run_at = ? WHERE run_at <= ? AND "+jobClaimCondition,
				job.claimToken, job.Attempts, leaseExpiry.UnixMilli(), now.UnixMilli(), row.Kind, row.Key, row.ClaimToken)
			if result.Error != nil {
				return result.Error
			}
			if result.RowsAffected > 0 {
				jobs = append(jobs, job)
			}
		}
		return nil
	}); err != nil {
		return nil, fmt.Errorf("claim jobs: %w", err)
	}
	return jobs, nil
}

// RescheduleJob makes job, as returned by ClaimJobs, due at runAt, to renew its lease or delay a retry.
// It keeps the claim. It is a no-op if the job has since been claimed or enqueued again.
func (s *Store) RescheduleJob(ctx context.Context, job Job, runAt time.Time) error {
	return s.exec(ctx, "UPDATE jobs SET run_at = ? WHERE "+jobClaimCondition, runAt.UnixMilli(), job.Kind, job.Key, job.claimToken)
}

// DeleteJob deletes job, as returned by ClaimJobs. It is a no-op if the job has since been claimed or enqueued again.
func (s *Store) DeleteJob(ctx context.Context, job Job) error {
	return s.exec(ctx, "DELETE FROM jobs WHERE "+jobClaimCondition, job.Kind, job.Key, job.claimToken)
}

// ReplaceJobs deletes job as DeleteJob does, and the jobs of other kinds whose Key is job.Key or starts with job.Key and "@".
// The same transaction enqueues next.
func (s *Store) ReplaceJobs(ctx context.Context, job, next Job) error {
	return s.transact(ctx, func(tx *gorm.DB) error {
		if err := tx.Exec("DELETE FROM jobs WHERE (job_key = ? OR job_key LIKE ?) AND (kind <> ? OR claim_token = ?)",
			job.Key, job.Key+"@%", job.Kind, job.claimToken).Error; err != nil {
			return err
		}
		return enqueueJobs(tx, []Job{next})
	})
}
