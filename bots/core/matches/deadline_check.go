package matches

import (
	"context"
	"time"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/outbox"
	"noughts/engine/match"
)

// A person's deadline takes effect only with evidence from after it: an edit of their message has succeeded, a probe of
// their connection has returned, and every other replica has accounted for its presses. Until then their presses count.

const (
	// deadlineRecheckInterval is how long a match waits for that evidence before any replica checks again.
	deadlineRecheckInterval = health.ProbeTimeout + time.Second
	// maxProbeDelay is how long after the deadline a probe returns if events are not delayed.
	maxProbeDelay = 500 * time.Millisecond
)

// awaitsEvidence reports whether the deadline of a person has passed.
func (u *Update) awaitsEvidence() bool { return u.Match.IsDue(u.Now) && u.FindMoverMessage() != nil }

// requestDeadlineCheck requests an edit of the mover's message, unless one from after the deadline is still in flight.
func (u *Update) requestDeadlineCheck() {
	if message := u.FindMoverMessage(); u.MatchDueAt.After(u.Match.Deadline) {
		message.redrawUnlessInFlight()
	} else {
		message.Redraw(outbox.PriorityTick)
	}
}

// isDeadlineCheck reports whether the pending redraw of m can show that the mover's board is visible.
func (m *Message) isDeadlineCheck() bool {
	return m.update.awaitsEvidence() && m == m.update.FindMoverMessage() && m.ID != ""
}

// finishDeadlineCheck collects the remaining evidence once the mover's message has been edited, and then applies or
// extends the deadline.
func (u savedUpdate) finishDeadlineCheck(ctx context.Context) {
	err := u.confirmReceipt(ctx)
	if ctx.Err() != nil {
		return
	} else if err != nil {
		u.service.options.Health.LogMissingEvidence(err)
	}
	// This update queues behind the presses that the probe has waited for.
	u.service.UpdateAndWait(u.ID, func(current *Update) error {
		switch {
		case !current.awaitsEvidence() || !current.Match.Deadline.Equal(u.Match.Deadline):
		case err != nil:
			current.extendDeadline(match.FaultConnection)
		default:
			current.setVisibleState(current.Match.HandleDeadline(current.Now))
		}
		return nil
	})
}

// confirmReceipt returns nil once any press that the mover made before the deadline has been queued or accounted for.
func (u savedUpdate) confirmReceipt(ctx context.Context) error {
	options := &u.service.options
	for _, message := range []*Message{u.FindMoverMessage(), u.FindPrivateMessage(u.MoverID())} {
		if message == nil {
			continue
		}
		connection := message.findConnection()
		if connection == nil {
			return bots.ErrNotConnected
		}
		if err := u.service.prober.ConfirmReceipt(ctx, connection, u.toMonotonic(u.Match.Deadline)); err != nil {
			return err
		}
	}
	// After a slow probe, a delayed press may have reached another replica well after the deadline.
	receivedBy := u.Match.Deadline.Add(max(options.Now().Sub(u.Match.Deadline)-maxProbeDelay, 0))
	return options.Peers.WaitUntilConfirmed(ctx, u.Match.CompensationStart(), receivedBy)
}

// findConnection returns the connection by which the mover's presses on m arrive, or nil if there is none yet.
func (m *Message) findConnection() bots.Connection {
	if m.Private {
		return m.Runtime.FindConnection("")
	}
	return m.Runtime.FindConnection(bots.CommunityID(m.update.Match.Player(m.update.Match.Mover()).CommunityID))
}
