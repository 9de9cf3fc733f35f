package matches

import (
	"context"
	"slices"
	"time"

	"noughts/bots/core/outbox"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// The clock is redrawn after a third of the time left, between minTickInterval and
// maxTickInterval. A slow clock is redrawn only slowTickCount times in a turn.
const (
	minTickInterval = 4 * time.Second
	maxTickInterval = 12 * time.Second
	slowTickCount   = 24
)

// Wake enqueues whatever match id is due for: a deadline, a tick, or the redraw of a stale message.
func (s *Service) Wake(id match.ID, onError func(error)) <-chan struct{} {
	return s.enqueueUpdate(id, func(u *Update) error {
		isDue := !u.MatchDueAt.IsZero() && !u.Now.Before(u.MatchDueAt)
		if isDue {
			u.PrimaryMessage().Runtime.Metrics.ClockLateness.Observe(u.Now.Sub(u.MatchDueAt).Seconds())
		}
		switch {
		case u.MatchOrMessageDueAt.IsZero() || u.Now.Before(u.MatchOrMessageDueAt):
			return ErrNoChange
		case u.awaitsEvidence():
			// scheduleDelivery redraws the one message that matters now.
			isDue = false
		case u.Match.IsDue(u.Now) && !u.Match.AwaitsCPU():
			u.setVisibleState(u.Match.HandleDeadline(u.Now))
			return nil
		case isDue:
			runHooks(s.OnDue, u)
		}
		for message := range u.OpenMessages {
			if message.Stale || !u.Match.AwaitsCPU() && (message.LeaseOwner != "" || isDue && message.admitTick()) {
				message.redrawUnlessInFlight()
			}
		}
		return nil
	}, onError)
}

// MarkVolatileMessagesLost makes the live matches due on each platform whose messages do not survive a restart.
func (s *Service) MarkVolatileMessagesLost(ctx context.Context) error {
	for _, runtime := range s.options.Platforms.Runtimes {
		if !runtime.Limits().HasVolatileMessages {
			continue
		}
		ids, err := s.options.Store.ListLiveIDsByPlatform(ctx, string(runtime.Name()))
		if err == nil {
			err = s.options.Store.UpdateDeliveries(ctx, ids, s.options.Now(), func(_ match.ID, state delivery.State) delivery.State { return state.MarkLost() })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// recoverAfterRestart adjusts the messages that an earlier process left.
func (u *Update) recoverAfterRestart() {
	for message := range u.OpenMessages {
		if message.Runtime == nil {
			message.CloseAsUnreachable()
			continue
		}
		// MarkVolatileMessagesLost has covered the primary message.
		isVolatile := !message.IsPrimary() && message.Runtime.Limits().HasVolatileMessages
		message.State = message.Recover(u.service.options.Replica, u.Now.Add(u.service.startedAt.Sub(u.loadedAt)), u.Now, isVolatile)
	}
}

// redrawUnlessInFlight requests a redraw, unless the latest one is still in flight on any replica.
func (m *Message) redrawUnlessInFlight() {
	replica := m.update.service.options.Replica
	isInFlight := m.IsSendingLatest(replica) && (m.hasOutboxJob() || m.update.service.acks.contains(m.update.ID, m.Revision))
	if !isInFlight && !m.IsLeasedByOther(replica, m.update.Now) {
		m.Redraw(outbox.PriorityTick)
	}
}

func (m *Message) hasOutboxJob() bool {
	return m.Runtime.Outbox.HasJob(m.address(), m.update.dedupKey())
}

// scheduleDelivery decides which replica redraws each message, and when the match next wakes.
// Because that is saved with the change, any replica can finish the delivery if this one dies.
func (u *Update) scheduleDelivery() {
	if u.awaitsEvidence() && !u.Now.Before(u.MatchDueAt) {
		u.requestDeadlineCheck()
	}
	if u.priority != 0 || !u.Now.Before(u.MatchDueAt) || u.Match.TurnDelegated {
		u.MatchDueAt = u.computeMatchDueAt().Add(u.TakeoverTimeout)
	}
	u.MatchDueAt = selectEarliestTime(u.MatchDueAt, u.MaxMatchDueAt)
	u.MatchOrMessageDueAt = selectEarliestTime(u.MatchDueAt, u.MaxMatchOrMessageDueAt)
	for message := range u.OpenMessages {
		u.MatchOrMessageDueAt = selectEarliestTime(u.MatchOrMessageDueAt, message.scheduleRedraw())
	}
}

// scheduleRedraw returns when m must be checked again, or zero for never.
func (m *Message) scheduleRedraw() time.Time {
	// Only a message that is up to date is known to still show its animation.
	m.Animated = m.Animated && !m.Stale && m.ID != "" && !m.update.Match.IsLive()
	if m.Redraw(m.update.priority); m.priority == outbox.PriorityTick && m.Stale {
		// A tick keeps the picture, which a stale message must replace.
		if m.Redraw(outbox.PriorityConfirmed); m.TurnUndelivered {
			m.Redraw(outbox.PriorityMove)
		}
	}
	isInvalidated, isPosting := m.priority != 0, m.ID == "" && m.hasOutboxJob()
	if isInvalidated {
		m.State = m.Invalidate(delivery.Revision(m.update.service.allocateID()), m.priority == outbox.PriorityTick)
	}
	state, plan := m.Schedule(m.update.service.options.Replica, m.update.Now, isInvalidated, isPosting)
	m.State, m.shouldSend = state, plan.ShouldSend
	return plan.CheckAt
}

// computeMatchDueAt returns when the match next needs an update without a press, or zero for never.
func (u *Update) computeMatchDueAt() time.Time {
	m, dueAt := u.Match, u.Match.Deadline
	switch timeLeft := m.Deadline.Sub(u.Now); {
	case m.AwaitsCPU():
		return u.Now.Add(max(timeLeft, 0))
	case u.awaitsEvidence():
		return u.Now.Add(deadlineRecheckInterval)
	case m.AwaitsPerson() && timeLeft > minTickInterval+time.Second:
		dueAt = u.Now.Add(min(max(timeLeft/3, minTickInterval), max(maxTickInterval, m.TimeControl.TurnTimeout/slowTickCount)))
	}
	if upcoming := m.ReminderTimes()[u.CountDueReminders():]; len(upcoming) > 0 {
		return selectEarliestTime(dueAt, upcoming[0])
	}
	return dueAt
}

// CountDueReminders returns how many of this turn's reminder times have passed.
func (u *Update) CountDueReminders() int {
	count, _ := slices.BinarySearchFunc(u.Match.ReminderTimes(), u.Now.Add(time.Nanosecond), time.Time.Compare)
	return count
}

func selectEarliestTime(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
