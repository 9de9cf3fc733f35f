package match_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/engine/match"
)

func TestCompensationDependsOnTimeLost(t *testing.T) {
	const day = 24 * time.Hour
	now := time.Unix(1_800_000_000, 0)
	for name, c := range map[string]struct{ turnTimeout, timeLeft, timeLost, expected time.Duration }{
		"a short clock restarts":               {time.Minute, 50 * time.Second, 0, time.Minute},
		"a brief fault early in a day":         {day, 20 * time.Hour, 0, 20 * time.Hour},
		"a brief fault in the last hour":       {day, time.Minute, 0, time.Hour},
		"a long fault is refunded":             {day, time.Minute, 5 * time.Hour, 5*time.Hour + time.Minute},
		"a deadline that has passed restarts":  {day, -time.Second, 0, day},
		"no refund exceeds the length of turn": {day, time.Hour, 2 * day, day},
	} {
		m := match.Match{Phase: match.PhasePlaying, Deadline: now.Add(c.timeLeft)}
		m.TimeControl.TurnTimeout = c.turnTimeout
		m = m.CompensateForFault(match.FaultOutage, now.Add(-c.timeLost), now)
		assert.Equal(t, c.expected, m.Deadline.Sub(now), name)
		assert.Equal(t, c.expected != c.timeLeft, m.CompensatedFault == match.FaultOutage, name)
	}
}
