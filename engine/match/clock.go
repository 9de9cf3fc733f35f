package match

import (
	"cmp"
	"time"
)

// Clock is a preset turn timeout. The zero Clock selects the operator's.
type Clock string

// The clocks.
const (
	FifteenSeconds Clock = "15s"
	OneMinute      Clock = "1m"
	FiveMinutes    Clock = "5m"
	OneDay         Clock = "1d"
)

// Clocks lists every Clock, shortest first.
var Clocks = []Clock{FifteenSeconds, OneMinute, FiveMinutes, OneDay}

var turnTimeouts = map[Clock]time.Duration{
	FifteenSeconds: 15 * time.Second, OneMinute: time.Minute, FiveMinutes: 5 * time.Minute, OneDay: 24 * time.Hour,
}

// WithClock returns the time control with the turn timeout of clock, if clock is in Clocks.
func (t TimeControl) WithClock(clock Clock) TimeControl {
	if timeout, ok := turnTimeouts[clock]; ok {
		t.TurnTimeout = timeout
	}
	return t
}

// ResetClock sets the deadline for a challenge or a turn that starts at now.
func (m Match) ResetClock(now time.Time) Match {
	duration := m.TimeControl.TurnTimeout
	if m.Phase == PhaseChallenge {
		duration = m.ChallengeTimeout()
	} else if m.AwaitsCPU() {
		duration = m.TimeControl.CPUDelay
	}
	m.Deadline, m.CompensatedFault, m.RequestedTime = now.Add(duration), "", 0
	return m
}

// RefundTime adds the time between since and now to the deadline, leaving at most one TurnTimeout.
func (m Match) RefundTime(since, now time.Time) Match {
	m.Deadline = now.Add(min(m.Deadline.Sub(since), m.TimeControl.TurnTimeout))
	return m
}

// Fault is a failure of the bot for which a mover gets more time. Its value is a catalog key suffix.
type Fault string

// The faults.
const (
	// FaultOutage means that the bot was down or overloaded, or failed to handle the mover's press.
	FaultOutage Fault = "outage"
	// FaultConnection means that presses may not have reached the bot.
	FaultConnection Fault = "connection"
	// FaultBoard means that the mover may not have seen the position.
	FaultBoard Fault = "board"
)

// MaxCompensationWindow bounds the final part of a turn that must be free of faults. Without it, every restart would add
// a day to every OneDay match.
const MaxCompensationWindow = time.Hour

func (m Match) compensationWindow() time.Duration {
	return min(m.TimeControl.TurnTimeout, MaxCompensationWindow)
}

// CompensationStart returns the time from which any fault entitles the mover to CompensateForFault.
func (m Match) CompensationStart() time.Time { return m.Deadline.Add(-m.compensationWindow()) }

// CompensateForFault refunds the time between since and now, and leaves at least compensationWindow. If the deadline has
// passed, the mover gets a whole turn. fault may be empty if there is nothing to explain.
func (m Match) CompensateForFault(fault Fault, since, now time.Time) Match {
	remaining := min(max(m.Deadline.Sub(since), m.compensationWindow()), m.TimeControl.TurnTimeout)
	if m.IsDue(now) {
		remaining = m.TimeControl.TurnTimeout
	}
	if extended := now.Add(remaining); extended.After(m.Deadline) {
		m.Deadline, m.CompensatedFault = extended, cmp.Or(fault, m.CompensatedFault)
	}
	return m
}

// MaxRequestedTime is the RequestedTime from which a mover's presses extend their deadline no further.
const MaxRequestedTime = 3 * time.Minute

// GrantRequestedTime returns extended, which is m with a deadline that a press of the mover has earned. It returns m once
// such presses have earned MaxRequestedTime in this turn, so that they cannot stall a match.
func (m Match) GrantRequestedTime(extended Match) Match {
	if m.RequestedTime >= MaxRequestedTime {
		return m
	}
	extended.RequestedTime += max(extended.Deadline.Sub(m.Deadline), 0)
	return extended
}

// On the OneDay clock, the mover is reminded once the opponent has probably stopped waiting, and again early enough to
// move.
const (
	firstReminderDelay   = 10 * time.Minute
	lastReminderLeadTime = 4 * time.Hour
)

// ReminderTimes returns when to remind the mover, in ascending order.
func (m Match) ReminderTimes() []time.Time {
	if m.Clock != OneDay || !m.AwaitsPerson() {
		return nil
	}
	clockStart := m.Deadline.Add(-m.TimeControl.TurnTimeout)
	return []time.Time{clockStart.Add(firstReminderDelay), m.Deadline.Add(-lastReminderLeadTime)}
}

// AdviceWait tracks the time that the mover has waited for advice in the current turn.
type AdviceWait struct {
	// StartedAt is zero unless the mover is waiting.
	StartedAt        time.Time     `json:"since,omitzero"`
	RefundedDuration time.Duration `json:"refunded,omitempty"`
	// QueuedAt is when advice was queued for a view that does not show it yet.
	QueuedAt time.Time `json:"sent,omitzero"`
}

// RefundableTime returns how much more waiting time can be refunded in the current turn.
func (m Match) RefundableTime() time.Duration {
	return m.TimeControl.TurnTimeout - m.AdviceWait.RefundedDuration
}

// RefundAdviceWait refunds the time since AdviceWait.StartedAt, and starts a new wait if isWaiting. Refunds total at
// most one TurnTimeout per turn, so that requesting advice cannot stall a match.
func (m Match) RefundAdviceWait(now time.Time, isWaiting bool) Match {
	if since := m.AdviceWait.StartedAt; !since.IsZero() && m.AwaitsPerson() {
		refund := min(max(now.Sub(since), 0), m.RefundableTime())
		m = m.RefundTime(now.Add(-refund), now)
		m.AdviceWait.RefundedDuration += refund
	}
	if m.AdviceWait.StartedAt = (time.Time{}); isWaiting {
		m.AdviceWait.StartedAt = now
	}
	return m
}
