package matches

import (
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/engine/match"
)

const (
	// The mover's deadline is extended if their position took longer than maxDeliveryDelay to appear,
	// or if the match was woken more than maxWakeDelay late.
	maxDeliveryDelay = 2 * time.Second
	maxWakeDelay     = 3 * time.Second
	// A press that arrives more than maxPressLateness after the deadline may have been delayed.
	maxPressLateness = 250 * time.Millisecond
)

// compensateForFaults extends the deadline if a known fault has affected the mover during the turn.
func (u *Update) compensateForFaults() {
	message := u.FindMoverMessage()
	if message == nil {
		return
	}
	if u.Match.IsDue(u.Now) && !message.ButtonsRequestedAt.IsZero() {
		message.refundButtonWait(u.Now)
	}
	start, servingSince := u.toMonotonic(u.Match.CompensationStart()), u.service.options.Peers.ComputeServingSince(message.findConnection())
	isUndelivered := (message.TurnUndelivered || message.FailureCount > 0) && u.Match.IsDue(u.Now)
	switch wakeDelay := u.Now.Sub(u.MatchDueAt); {
	case wakeDelay > maxWakeDelay:
		u.refundTime(u.MatchDueAt, match.FaultOutage)
	case u.hasMoverPressFailedSince(start):
		u.extendDeadline(match.FaultOutage)
	case servingSince.IsZero() && wakeDelay >= 0:
		// The length of the gap is unknown, and it may last for the rest of the turn.
		u.refundTime(u.Match.Deadline.Add(-u.Match.TimeControl.TurnTimeout), match.FaultConnection)
	case servingSince.IsZero(), servingSince.After(start):
		u.extendDeadline(match.FaultConnection)
	case isUndelivered, message.Runtime.Outbox.RetryAfter(bots.ChatID(message.Chat)) > maxDeliveryDelay:
		u.extendDeadline(match.FaultBoard)
	}
}

// compensateForDelayedPress extends the deadline if player has begun a move while the bot still waited for its probe.
// They may have pressed in time, and could not go on until the press was shown.
func (u *Update) compensateForDelayedPress(player match.PlayerID) {
	hasBegunMove := u.opensEphemeral || max(u.priority, u.privateRedrawPriorities[player]) > outbox.PriorityTick
	if hasBegunMove && u.Now.Sub(u.Match.Deadline) > maxPressLateness && u.awaitsEvidence() && u.Match.LosesAtDeadline() {
		u.RequestExtension(player, match.FaultConnection)
	}
}

// RequestExtension compensates player, if they are to move, for a fault that their own press has run into.
func (u *Update) RequestExtension(player match.PlayerID, fault match.Fault) {
	if u.Match.AwaitsPerson() && u.MoverID() == player {
		u.setDeadline(u.Match.GrantRequestedTime(u.Match.CompensateForFault(fault, u.Now, u.Now)))
	}
}

// extendDeadline compensates the mover for fault, and shows the reason.
func (u *Update) extendDeadline(fault match.Fault) { u.refundTime(u.Now, fault) }

// refundTime is like extendDeadline, for a fault that is known to have lasted from since until now.
func (u *Update) refundTime(since time.Time, fault match.Fault) {
	u.setDeadline(u.Match.CompensateForFault(fault, since, u.Now))
}

// setDeadline makes extended the current state, and redraws the clock, if their deadlines differ.
func (u *Update) setDeadline(extended match.Match) {
	if !extended.Deadline.Equal(u.Match.Deadline) {
		u.Match = extended
		u.ReminderCount = min(u.ReminderCount, u.CountDueReminders())
		u.Redraw(outbox.PriorityTick)
	}
}

// extendDeadlineWithoutRedraw is like extendDeadline, for the result of a delivery, which a redraw could repeat forever.
// fault may be empty.
func (u *Update) extendDeadlineWithoutRedraw(fault match.Fault) {
	u.Match = u.Match.CompensateForFault(fault, u.Now, u.Now)
	u.MatchDueAt = u.computeMatchDueAt()
}

// refundButtonWait extends the deadline by the time since ButtonsRequestedAt. It then sets ButtonsRequestedAt to
// waitSince; zero ends the wait.
func (m *Message) refundButtonWait(waitSince time.Time) {
	m.update.Match = m.update.Match.GrantRequestedTime(m.update.Match.RefundTime(m.ButtonsRequestedAt, m.update.Now))
	m.State, m.update.MatchDueAt = m.WithButtonsRequestedAt(waitSince), m.update.computeMatchDueAt()
}

func (m *Message) areButtonsOverdue(now time.Time) bool {
	return !m.ButtonsRequestedAt.IsZero() && m.update.Match.RequestedTime < match.MaxRequestedTime && now.Sub(m.ButtonsRequestedAt) > maxDeliveryDelay
}

// isTurnDeliveredLate reports whether m would first show the mover their position too late at now.
func (m *Message) isTurnDeliveredLate(now time.Time) bool {
	return m.TurnUndelivered && m == m.update.FindMoverMessage() &&
		now.Sub(m.update.Match.CompensationStart()) > min(maxDeliveryDelay, m.update.Match.TimeControl.TurnTimeout/4)
}
