package chaos

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/discord/discordtest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

func TestClockAuditJudgesEndingsByObservations(t *testing.T) {
	start := time.Now()
	afterSeconds := func(seconds float64) time.Time { return start.Add(time.Duration(seconds * float64(time.Second))) }
	during := func(kind faultKind, from, to float64) []injection {
		return []injection{{kind, interval{afterSeconds(from), afterSeconds(to)}}}
	}
	faults := map[faultKind]fault{processKill: {isDowntime: true}, replicaPartition: {}, unreachableEndpoint: {platform: &discordtest.Server{}, isDowntime: true}}
	idleTurn, lateAt := &observedTurn{isIdle: true}, afterSeconds(3.5)
	unfair, missed := []violationKind{unfairResult}, []violationKind{missedTimeout}
	for name, test := range map[string]struct {
		ending     match.Ending
		turn       *observedTurn
		injections []injection
		expected   []violationKind
	}{
		"idle loser":                     {match.ByTimeout, idleTurn, nil, nil},
		"short downtime":                 {match.ByTimeout, idleTurn, during(processKill, -60, 1), nil},
		"downtime splits the turn":       {match.ByTimeout, idleTurn, during(processKill, 2, 2.01), unfair},
		"downtime on the other platform": {match.ByTimeout, idleTurn, during(unreachableEndpoint, 0, 4), nil},
		"fault that is no downtime":      {match.ByTimeout, idleTurn, during(replicaPartition, 0, 4), nil},
		"position was never shown":       {match.ByTimeout, nil, nil, unfair},
		"loser pressed immediately":      {match.ByTimeout, &observedTurn{firstPressAt: start}, nil, unfair},
		"late press in time":             {match.ByTimeout, &observedTurn{plannedPressAt: lateAt, firstPressAt: lateAt}, nil, unfair},
		"late press after the deadline":  {match.ByTimeout, &observedTurn{plannedPressAt: lateAt, firstPressAt: afterSeconds(4.1)}, nil, nil},
		"board was not reposted":         {match.ByTimeout, &observedTurn{isIdle: true, deletedAt: start}, nil, unfair},
		"board was reposted late":        {match.ByTimeout, &observedTurn{isIdle: true, deletedAt: start, repostedAt: afterSeconds(3)}, nil, unfair},
		"board was reposted early":       {match.ByTimeout, &observedTurn{isIdle: true, deletedAt: start, repostedAt: afterSeconds(1)}, nil, nil},
		"deletion counted as leaving":    {match.ByLeaving, &observedTurn{deletedAt: start}, nil, unfair},
		"deletion ended the match":       {match.Unreachable, &observedTurn{deletedAt: start}, nil, unfair},
		"idle player is still playing":   {"", idleTurn, nil, missed},
	} {
		mover, observed := &player{}, newObservedMatch(1)
		observed.firstSeenAt[observation{progress: harness.ProgressEnded}] = afterSeconds(4)
		if test.turn != nil {
			turn := *test.turn
			turn.mover, turn.deadline = mover, afterSeconds(4)
			observed.turns[0], observed.firstSeenAt[observation{}] = &turn, start
		}
		m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID}, match.Person{ID: "discord:1"}, cpu.Easy, start, rand.New(rand.NewPCG(1, 0)))
		m.Result.Ending = test.ending
		report := newAuditReport(&faultInjector{faults: faults, injections: test.injections})
		report.checkClock(&recordingClient{players: []*player{mover}}, observed, m)
		assert.Equal(t, test.expected, slices.Collect(maps.Keys(report.violations)), name)
	}
}

func TestEarliestDeadlineIsTheLaterBound(t *testing.T) {
	start, mover, observed := time.Now(), &player{}, newObservedMatch(1)
	observed.turns[0] = &observedTurn{firstPressAt: start}
	for seenAfter, expected := range map[time.Duration]time.Duration{0: turnTimeout, turnTimeout: turnTimeout + minVisibleTime} {
		observed.firstSeenAt[observation{progress: 1}] = start.Add(seenAfter)
		assert.Equal(t, expected, observed.computeEarliestDeadline(mover, 1).Sub(start), seenAfter)
	}
}
