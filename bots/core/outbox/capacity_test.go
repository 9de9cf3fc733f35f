package outbox_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/core/outbox"
)

var (
	groupRateLimit = bots.RateLimit{Burst: 8, Interval: time.Second, PerMinute: 20}
	groupChat      = bots.Chat{ID: "group"}
)

func TestDeadlineCheckStaysUrgentWhenReplaced(t *testing.T) {
	check := newEditJob("group", "2", outbox.PriorityTick, "check")
	check.IsDeadlineCheck = true
	t.Run("while it waits", func(t *testing.T) {
		p := &fakePlatform{rateLimit: bots.RateLimit{Burst: 1, Interval: 4 * time.Second}}
		calls := p.runScript(t, func(box *outbox.Outbox) {
			box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "spends the burst"))
			box.Enqueue(newEditJob("group", "3", outbox.PriorityNotice, "notice"))
			box.Enqueue(check)
			box.Enqueue(newEditJob("group", "2", outbox.PriorityTick, "newer"))
		})
		assert.Equal(t, []string{"0s spends the burst", "4s newer (text only)", "8s notice"}, calls)
	})
	t.Run("after a 429", func(t *testing.T) {
		p := &fakePlatform{
			rateLimit: bots.RateLimit{Burst: 1, Interval: 4 * time.Second}, retryAfterByText: map[string]time.Duration{"check (text only)": 9 * time.Second},
		}
		calls := p.runScript(t, func(box *outbox.Outbox) {
			box.Enqueue(check)
			box.Enqueue(newEditJob("group", "3", outbox.PriorityNotice, "notice"))
			box.Enqueue(newEditJob("group", "2", outbox.PriorityTick, "newer"))
		})
		assert.Equal(t, []string{"0s check (text only)", "10s newer (text only)", "14s notice"}, calls)
	})
}

func TestSlowCallDefersAllButMoves(t *testing.T) {
	for maxFloodDelay, expected := range map[time.Duration][]string{
		0:               {"0s held", "3s menu", "4s move", "4.5s other chat"},
		8 * time.Second: {"0s held", "4s move", "4.5s other chat", "14s menu"},
	} {
		p := &fakePlatform{limits: bots.Limits{MaxFloodDelay: maxFloodDelay}, delayByText: map[string]time.Duration{"held": 5 * time.Second}}
		calls := p.runScript(t, func(box *outbox.Outbox) {
			box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "held"))
			time.Sleep(3 * time.Second)
			box.Enqueue(newEditJob("group", "2", outbox.PriorityMenu, "menu"))
			assert.Equal(t, maxFloodDelay == 0, box.AdmitTick(newEditJob("group", "4", outbox.PriorityTick, "tick"), time.Minute))
			assert.LessOrEqual(t, box.RetryAfter("group"), time.Duration(0))
			time.Sleep(time.Second)
			box.Enqueue(newEditJob("group", "3", outbox.PriorityMove, "move"))
			time.Sleep(time.Second / 2)
			box.Enqueue(newEditJob("quiet", "1", outbox.PriorityMenu, "other chat"))
		})
		assert.Equal(t, expected, calls)
	}
}

// simulateTicks asks for a tick of each of gameCount games every 10 seconds for 10 minutes. It returns how many were
// admitted for each game, and in each second.
func simulateTicks(box *outbox.Outbox, gameCount int) (countByGame, countBySecond []int) {
	const stepsPerTick, step = 100, 100 * time.Millisecond
	rng, startedAt := rand.New(rand.NewPCG(1, 2)), time.Now()
	var gamesByStep [stepsPerTick][]int
	for game := range gameCount {
		index := rng.IntN(stepsPerTick)
		gamesByStep[index] = append(gamesByStep[index], game)
	}
	redrawnAt := slices.Repeat([]time.Time{startedAt}, gameCount)
	countByGame, countBySecond = make([]int, gameCount), make([]int, 600)
	for i := range 60 * stepsPerTick {
		for _, game := range gamesByStep[i%stepsPerTick] {
			if box.AdmitTick(outbox.Job{}, time.Since(redrawnAt[game])) {
				redrawnAt[game] = time.Now()
				countByGame[game]++
				countBySecond[i/10]++
			}
		}
		time.Sleep(step)
	}
	return countByGame, countBySecond
}

func TestTicksAreCappedAndSharedAmongGamesAndReplicas(t *testing.T) {
	for _, c := range []struct{ maxCallsPerSecond, replicaCount, gameCount, minTickCount, maxTickCount int }{
		{30, 1, 1000, 8, 15}, {30, 2, 500, 8, 15}, {30, 1, 50, 60, 60}, {0, 1, 1000, 60, 60},
	} {
		p := &fakePlatform{limits: bots.Limits{MaxCallsPerSecond: c.maxCallsPerSecond}}
		p.runScript(t, func(box *outbox.Outbox) {
			box.SetReplicaCount(c.replicaCount)
			countByGame, countBySecond := simulateTicks(box, c.gameCount)
			assert.GreaterOrEqual(t, slices.Min(countByGame), c.minTickCount, "%+v", c)
			assert.LessOrEqual(t, slices.Max(countByGame), c.maxTickCount, "%+v", c)
			if c.maxCallsPerSecond > 0 {
				assert.LessOrEqual(t, slices.Max(countBySecond), c.maxCallsPerSecond/c.replicaCount, "%+v", c)
			}
		})
	}
}

func TestMovesAndDeadlineChecksExceedCapAndDisplaceTicks(t *testing.T) {
	p := &fakePlatform{limits: bots.Limits{MaxCallsPerSecond: 30}}
	calls := p.runScript(t, func(box *outbox.Outbox) {
		for i := range 100 {
			job := newEditJob(bots.ChatID(fmt.Sprint(i)), "1", outbox.PriorityMove, "urgent")
			if i%2 == 0 {
				job.Priority, job.IsDeadlineCheck = outbox.PriorityTick, true
			}
			box.Enqueue(job)
		}
		assert.False(t, box.AdmitTick(outbox.Job{}, time.Minute))
		time.Sleep(time.Second)
		assert.True(t, box.AdmitTick(outbox.Job{}, time.Minute))
	})
	slices.Sort(calls)
	assert.Equal(t, slices.Concat(slices.Repeat([]string{"0s urgent"}, 50), slices.Repeat([]string{"0s urgent (text only)"}, 50)), calls)
}

func TestOneGameUsesReserveOnlyIfNoOtherRuns(t *testing.T) {
	for hasOtherGame, expectedCount := range map[bool]int{false: 20, true: 15} {
		p := &fakePlatform{rateLimit: groupRateLimit}
		p.runScript(t, func(box *outbox.Outbox) {
			for i := range 25 {
				box.Enqueue(newEditJob("group", "1", outbox.PriorityMove, "move"))
				if hasOtherGame && i == 5 {
					box.AdmitTick(newEditJob("group", "2", outbox.PriorityTick, "tick"), time.Minute)
				}
				time.Sleep(2 * time.Second)
			}
			p.mu.Lock()
			defer p.mu.Unlock()
			assert.Len(t, p.calls, expectedCount)
		})
	}
}

func TestRequestsOfOneUserLeaveRoomForAnother(t *testing.T) {
	(&fakePlatform{rateLimit: groupRateLimit}).runScript(t, func(box *outbox.Outbox) {
		countAdmitted := func(chat bots.Chat, user bots.UserID, kind outbox.RequestKind) (count int) {
			for range 20 {
				if box.AdmitRequest(chat, user, kind) {
					count++
				}
			}
			return count
		}
		for kind, expected := range map[outbox.RequestKind][]int{
			outbox.RequestMessage: {10, 1, 1}, outbox.RequestSoloGame: {2, 2, 0}, outbox.RequestJoin: {5, 0, 0}, outbox.RequestPrivateView: {2, 2, 2},
		} {
			for range 2 {
				assert.Equal(t, expected, []int{countAdmitted(groupChat, "ann", kind), countAdmitted(groupChat, "bob", kind), countAdmitted(groupChat, "eve", kind)})
				time.Sleep(61 * time.Second)
			}
			assert.Equal(t, 20, countAdmitted(bots.Chat{ID: "dm", Private: true}, "ann", kind))
		}
	})
}

func TestImmediatePostsStayWithinRateLimit(t *testing.T) {
	(&fakePlatform{rateLimit: groupRateLimit}).runScript(t, func(box *outbox.Outbox) {
		for i := range 20 {
			assert.Equal(t, i < groupRateLimit.Burst, box.TryConsumeToken(groupChat))
		}
	})
}
