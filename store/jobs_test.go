package store_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

const testJobKind store.JobKind = "test"

// enqueueJobs enqueues jobs with a profile update that changes nothing after its first call.
func enqueueJobs(t *testing.T, s *store.Store, jobs ...store.Job) {
	t.Helper()
	_, err := s.UpdateProfile(t.Context(), ann, func(*profile.Profile) error { return nil }, jobs...)
	require.NoError(t, err)
}

// claimJobs claims up to limit jobs of testJobKind with a lease of one minute.
func claimJobs(t *testing.T, s *store.Store, now time.Time, limit int) []store.Job {
	t.Helper()
	jobs, err := s.ClaimJobs(t.Context(), []store.JobKind{testJobKind}, now, now.Add(time.Minute), limit)
	assert.NoError(t, err)
	return jobs
}

func TestClaimJobsLeasesDueJobsOldestFirst(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		enqueueJobs(t, s,
			store.Job{Kind: testJobKind, Key: "a", RunAt: startTime},
			store.Job{Kind: testJobKind, Key: "b", RunAt: startTime.Add(-time.Second), Payload: `{"n":1}`},
			store.Job{Kind: testJobKind, Key: "c"},
			store.Job{Kind: testJobKind, Key: "future", RunAt: startTime.Add(time.Hour)},
			store.Job{Kind: "other", Key: "a"})
		leaseExpiry := startTime.Add(time.Minute)
		assert.EqualExportedValues(t, []store.Job{
			{Kind: testJobKind, Key: "c", RunAt: leaseExpiry, Attempts: 1},
			{Kind: testJobKind, Key: "b", RunAt: leaseExpiry, Attempts: 1, Payload: `{"n":1}`},
		}, claimJobs(t, s, startTime, 2))
		assert.Len(t, claimJobs(t, s, startTime, 10), 1)
		assert.Empty(t, claimJobs(t, s, leaseExpiry.Add(-time.Millisecond), 10))

		reclaimed := claimJobs(t, s, leaseExpiry, 10)
		require.Len(t, reclaimed, 3)
		assert.Equal(t, 2, reclaimed[0].Attempts)
	})
}

func TestConcurrentReplicasClaimEachJobOnce(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		replicas := []*store.Store{openTestStore(t, url), openTestStore(t, url), openTestStore(t, url)}
		expected, actual := map[string]int{}, map[string]int{}
		for i := range 20 {
			expected[fmt.Sprint(i)] = 1
			enqueueJobs(t, replicas[0], store.Job{Kind: testJobKind, Key: fmt.Sprint(i)})
		}
		var mu sync.Mutex
		var wg sync.WaitGroup
		for _, replica := range replicas {
			wg.Go(func() {
				jobs := claimJobs(t, replica, startTime, len(expected))
				mu.Lock()
				defer mu.Unlock()
				for _, job := range jobs {
					actual[job.Key]++
				}
			})
		}
		wg.Wait()
		assert.Equal(t, expected, actual)
	})
}

func TestRescheduleJobKeepsClaimForDelete(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: "a"})
		job := claimJobs(t, s, startTime, 1)[0]
		require.NoError(t, s.RescheduleJob(t.Context(), job, startTime.Add(time.Hour)))
		assert.Empty(t, claimJobs(t, s, startTime.Add(time.Minute), 1))
		require.NoError(t, s.DeleteJob(t.Context(), job))
		assert.Empty(t, claimJobs(t, s, startTime.Add(time.Hour), 1))
	})
}

func TestRevokedClaimCannotRescheduleOrDeleteJob(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		rescheduleAndDeleteJob := func(job store.Job) {
			require.NoError(t, s.RescheduleJob(t.Context(), job, startTime.Add(time.Hour)))
			require.NoError(t, s.DeleteJob(t.Context(), job))
		}
		enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: "a", Payload: "1"})
		replaced := claimJobs(t, s, startTime, 1)[0]
		enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: "a", Payload: "2", RunAt: startTime})
		rescheduleAndDeleteJob(replaced)
		expired := claimJobs(t, s, startTime, 1)
		require.EqualExportedValues(t, []store.Job{
			{Kind: testJobKind, Key: "a", Payload: "2", RunAt: startTime.Add(time.Minute), Attempts: 1},
		}, expired)

		require.Len(t, claimJobs(t, s, startTime.Add(time.Minute), 1), 1)
		rescheduleAndDeleteJob(expired[0])
		current := claimJobs(t, s, startTime.Add(2*time.Minute), 1)
		require.Len(t, current, 1)

		rescheduleAndDeleteJob(current[0])
		enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: "a"})
		require.Len(t, claimJobs(t, s, startTime, 1), 1)
		rescheduleAndDeleteJob(replaced)
		assert.Len(t, claimJobs(t, s, startTime.Add(time.Minute), 1), 1, "a claim from before the deletion must not match")
	})
}

func TestJobAndProfileUpdateCommitTogether(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s, job, rejection := openTestStore(t, url), store.Job{Kind: testJobKind, Key: "a"}, errors.New("rejected")
		_, err := s.UpdateProfile(t.Context(), ann, func(*profile.Profile) error { return rejection }, job)
		require.ErrorIs(t, err, rejection)
		assert.Empty(t, dumpRows(t, url))

		execSQL(t, url, "DROP TABLE jobs")
		_, err = s.UpdateProfile(t.Context(), ann, func(*profile.Profile) error { return nil }, job)
		require.ErrorContains(t, err, "enqueue test job")
		assert.Empty(t, dumpRows(t, url))
	})
}

func TestEraseKeepsJobs(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: string(ann.ID)})
		require.NoError(t, s.Erase(t.Context(), ann.ID))
		assert.Len(t, claimJobs(t, s, startTime, 1), 1)
	})
}
