package store_test

import (
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/engine/match"
	"noughts/store"
)

func TestLLMCallsAreLimitedPerUTCDay(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		countAllowedCalls := func(now time.Time) int {
			var allowedCount atomic.Int32
			var wg sync.WaitGroup
			for i := range 10 {
				wg.Go(func() {
					if ok, err := s.TryConsumeLLMCall(t.Context(), match.PlayerID(strconv.Itoa(i)), now, 3); assert.NoError(t, err) && ok {
						allowedCount.Add(1)
					}
				})
			}
			wg.Wait()
			return int(allowedCount.Load())
		}
		midnight := time.Date(2030, 5, 6, 0, 0, 0, 0, time.UTC).In(time.FixedZone("east", 5*60*60))
		assert.Equal(t, 3, countAllowedCalls(midnight.Add(-6*time.Hour)))
		assert.Zero(t, countAllowedCalls(midnight.Add(-time.Millisecond)))
		assert.Equal(t, 3, countAllowedCalls(midnight))
		assert.Zero(t, countAllowedCalls(midnight.Add(-time.Second)), "a replica with a late clock must not restart the window")
	})
}

func tryConsumeMention(t *testing.T, s *store.Store, invitee string, now time.Time, limit int) bool {
	t.Helper()
	isAllowed, err := s.TryConsumeMention(t.Context(), invitee, now, limit, time.Hour)
	assert.NoError(t, err)
	return isAllowed
}

func TestMentionsAreLimitedPerKeyAndWindow(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		var allowedCount atomic.Int32
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() {
				if tryConsumeMention(t, s, "bob", startTime, 3) {
					allowedCount.Add(1)
				}
			})
		}
		wg.Wait()
		assert.EqualValues(t, 3, allowedCount.Load())
		assert.False(t, tryConsumeMention(t, s, "bob", startTime.Add(time.Hour-time.Millisecond), 3))
		assert.True(t, tryConsumeMention(t, s, "bob", startTime.Add(time.Hour), 3))

		for _, other := range []string{"böb", "🎲", "🎯", "nul\x00\xff", strings.Repeat("🎲", 5000)} {
			assert.True(t, tryConsumeMention(t, s, other, startTime, 1))
			assert.False(t, tryConsumeMention(t, s, other, startTime, 1))
		}
	})
}

func TestCooldownStartsOncePerPeriod(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		tryStartCooldown := func(communityID match.CommunityID, elapsed time.Duration) time.Duration {
			return must(s.TryStartCooldown(t.Context(), communityID, ann.ID, startTime.Add(elapsed), time.Minute))
		}
		var allowedCount atomic.Int32
		runConcurrently(12, func() {
			if tryStartCooldown("a", 0) == 0 {
				allowedCount.Add(1)
			}
		})
		assert.EqualValues(t, 1, allowedCount.Load())
		assert.Zero(t, tryStartCooldown("stepped", 0))
		assert.Zero(t, tryStartCooldown("stepped", -time.Hour), "the wall clock has stepped back")
		assert.Equal(t, 15*time.Second, tryStartCooldown("a", 45*time.Second))
		assert.Zero(t, tryStartCooldown("b", 45*time.Second))
		assert.Zero(t, tryStartCooldown("a", time.Minute))
		assert.Equal(t, time.Minute, tryStartCooldown("a", time.Minute))
	})
}

func TestUserGetsHalfOfRemainingLLMCalls(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		for _, day := range []int{6, 7} {
			var allowedCounts [4]int
			for i, user := range []match.PlayerID{"ann", "bob", "eve", "ann"} {
				for range 10 {
					if ok, err := s.TryConsumeLLMCall(t.Context(), user, time.Date(2030, 5, day, 9, 0, 0, 0, time.UTC), 16); assert.NoError(t, err) && ok {
						allowedCounts[i]++
					}
				}
			}
			assert.Equal(t, [...]int{8, 4, 2, 0}, allowedCounts)
		}
	})
}
