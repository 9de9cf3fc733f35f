// Package delivery is the state machine that tracks whether a chat message shows the latest state of its match.
//
//	delivered --Invalidate--> stale --Schedule--> leased --MarkDelivered--> delivered
//	                                     ^          |
//	                                     +- failed <+ MarkFailed
//
// Each transition returns a new value. No other package assigns to a field of State, except that the store decodes one.
package delivery

import "time"

const (
	// A replica with an edit in flight leases the message for leaseTTL, and renews the lease every leaseRenewInterval.
	leaseTTL           = 4 * time.Second
	leaseRenewInterval = 2 * time.Second
	// The delay before a retry starts at minRetryDelay and doubles with each failure.
	minRetryDelay = 250 * time.Millisecond
	maxRetryDelay = time.Minute
)

// Revision identifies one redraw among those of all matches. It is a Unix time in nanoseconds.
type Revision int64

// Replica identifies a process among those that share a database.
type Replica string

// State is the delivery state of one message. The zero State is delivered.
type State struct {
	// Revision is the latest redraw that was requested.
	Revision Revision `json:"revision,omitempty"`
	// Stale is set until the message shows Revision. A clock tick does not set it.
	Stale bool `json:"behind,omitempty"`
	// TurnUndelivered is set until the message has shown the current turn's position.
	TurnUndelivered bool `json:"unseen,omitempty"`
	// ButtonsRequestedAt is when the mover began to wait for different buttons, or zero.
	ButtonsRequestedAt time.Time `json:"awaited,omitzero"`
	// FailureCount is the number of consecutive failed attempts.
	FailureCount int `json:"failures,omitempty"`

	// LeaseOwner has an attempt at InFlightRevision in flight. No other replica edits the message before LeaseExpiry.
	LeaseOwner       Replica   `json:"drawer,omitempty"`
	LeaseExpiry      time.Time `json:"lease,omitzero"`
	InFlightRevision Revision  `json:"drawing,omitempty"`
	// OrphanEditDeadline is the latest time at which an edit from a terminated process may still arrive. An attempt
	// that was scheduled before then leaves the message stale.
	OrphanEditDeadline time.Time `json:"stray,omitzero"`
}

// Attempt is one finished call to post or edit a message.
type Attempt struct {
	Replica     Replica
	Revision    Revision
	ScheduledAt time.Time
	IsPost      bool
	// ShowsCurrentTurn is true if the match is still in the turn that Revision shows.
	ShowsCurrentTurn bool
}

// IsDelivered reports whether nothing remains to be sent or awaited.
func (s State) IsDelivered() bool { return !s.Stale && s.LeaseOwner == "" }

// IsLeasedByOther reports whether a replica other than replica holds the lease at now.
func (s State) IsLeasedByOther(replica Replica, now time.Time) bool {
	return s.LeaseOwner != "" && s.LeaseOwner != replica && now.Before(s.LeaseExpiry)
}

// IsSendingLatest reports whether replica has started an attempt at the latest revision.
func (s State) IsSendingLatest(replica Replica) bool {
	return s.LeaseOwner == replica && s.InFlightRevision == s.Revision
}

// BeginTurn records that the mover has yet to see the position.
func (s State) BeginTurn() State {
	s.TurnUndelivered, s.ButtonsRequestedAt = true, time.Time{}
	return s
}

// MarkTurnSeen records that the mover has acted on the position, and so has seen it.
func (s State) MarkTurnSeen() State {
	s.TurnUndelivered = false
	return s
}

// WithButtonsRequestedAt sets the start of the mover's wait for different buttons. A zero since ends the wait.
func (s State) WithButtonsRequestedAt(since time.Time) State {
	s.ButtonsRequestedAt = since
	return s
}

// Invalidate requests a redraw as revision. If onlyClockChanged, it leaves Stale unchanged, because a lost tick needs
// no retry.
func (s State) Invalidate(revision Revision, onlyClockChanged bool) State {
	s.Revision, s.Stale = revision, s.Stale || !onlyClockChanged
	return s
}

// Plan is the outcome of Schedule.
type Plan struct {
	// ShouldSend is true if the calling replica must start an attempt.
	ShouldSend bool
	// CheckAt is when to schedule the message again, or zero for never.
	CheckAt time.Time
}

// Schedule decides what replica does about the message at now, and acquires or renews its lease. invalidated is true if
// Invalidate was called in the same update, and posting is true while the call that creates the message is pending.
func (s State) Schedule(replica Replica, now time.Time, invalidated, posting bool) (State, Plan) {
	switch send := invalidated && !posting; {
	case s.IsLeasedByOther(replica, now):
		// Checking at now keeps the match due, so the lease owner redraws after its current attempt.
		return s, Plan{CheckAt: now}
	case send, posting, s.LeaseOwner == replica:
		if s.LeaseOwner, s.LeaseExpiry = replica, now.Add(leaseTTL); send {
			s.InFlightRevision = s.Revision
		}
		return s, Plan{ShouldSend: send, CheckAt: now.Add(leaseRenewInterval)}
	case s.Stale:
		delay := min(minRetryDelay<<min(s.FailureCount, 8), maxRetryDelay)
		return s, Plan{CheckAt: now.Add(max(delay, s.OrphanEditDeadline.Sub(now)))}
	}
	return s, Plan{}
}

// IsSuperseded reports whether attempt may have overwritten a newer revision that no queued edit
// will restore. The edits of one replica are ordered, but its post is not ordered with them.
func (s State) IsSuperseded(attempt Attempt) bool {
	return s.Revision != 0 && s.Revision != attempt.Revision && (attempt.IsPost || !s.IsSendingLatest(attempt.Replica))
}

// EndAttempt releases the lease of attempt, whatever its outcome. If attempt is superseded, the
// message becomes stale under a new revision, which no attempt in flight can mark delivered.
func (s State) EndAttempt(attempt Attempt) State {
	superseded := s.IsSuperseded(attempt)
	if s.LeaseOwner == attempt.Replica && s.InFlightRevision == attempt.Revision {
		s.LeaseOwner = ""
	}
	if superseded {
		return s.Invalidate(s.Revision+1, false)
	}
	return s
}

// MarkDelivered ends a successful attempt. The message stays stale if a newer revision exists.
func (s State) MarkDelivered(attempt Attempt) State {
	s.FailureCount = 0
	s.TurnUndelivered = s.TurnUndelivered && !attempt.ShowsCurrentTurn && s.Revision != attempt.Revision
	if s.Revision == attempt.Revision {
		if s.Stale = attempt.ScheduledAt.Before(s.OrphanEditDeadline); !s.Stale {
			s.OrphanEditDeadline = time.Time{}
		}
	}
	return s.EndAttempt(attempt)
}

// MarkFailed ends a failed attempt, which Schedule retries with exponential backoff.
func (s State) MarkFailed(attempt Attempt) State {
	s.Stale, s.FailureCount = true, s.FailureCount+1
	return s.EndAttempt(attempt)
}

// MarkLost records that the platform has discarded the message, with any attempt at it.
func (s State) MarkLost() State {
	s.LeaseOwner = ""
	return s.Invalidate(s.Revision+1, false)
}

// Recover adjusts a loaded state for replica, whose process started at startedAt. A lease of its
// previous process is not waited for: the message is redrawn now, and again after that lease
// expires. If volatile, a message that predates the process no longer exists.
func (s State) Recover(replica Replica, startedAt, now time.Time, volatile bool) State {
	if !s.Stale {
		s.ButtonsRequestedAt = time.Time{}
	}
	if s.LeaseOwner == replica && s.LeaseExpiry.Add(-leaseTTL).Before(startedAt) && now.Before(s.LeaseExpiry) {
		s.OrphanEditDeadline = s.LeaseExpiry
	} else if volatile && int64(s.Revision) < startedAt.UnixNano() {
		s.Stale = true
	}
	return s
}
