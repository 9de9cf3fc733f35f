package health

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"noughts/bots"
	"noughts/store"
)

const (
	// HeartbeatInterval is how often a replica saves its heartbeat and reads those of the others.
	HeartbeatInterval = 400 * time.Millisecond
	// maxHeartbeatAge is the age beyond which a replica has crashed or lost the database. It may still receive presses.
	maxHeartbeatAge = 3 * time.Second
	// maxDetectionDelay is how long after its last heartbeat a replica that has lost the database may pass a probe.
	maxDetectionDelay = 10 * time.Second
	// A connection that is made within startupPeriod is taken to be the process's first.
	startupPeriod = 10 * time.Second
)

// Peers is what this process knows about the other replicas.
type Peers struct {
	now       WallClock
	startedAt time.Time
	// heartbeats is nil until the first call of SetHeartbeats.
	heartbeats atomic.Pointer[[]observedHeartbeat]
	// readAt is the time of the latest call of SetHeartbeats.
	readAt atomic.Pointer[time.Time]
	// inheritedSince, if set, is the time since which another replica had been serving when this one started.
	inheritedSince atomic.Pointer[time.Time]
}

type observedHeartbeat struct {
	store.Heartbeat
	// changedAt is by this process's monotonic clock, so that a replica whose wall clock differs does not seem silent.
	changedAt time.Time
	// replacedAt, unless zero, is when the replica restarted after this process had become silent.
	replacedAt time.Time
}

func (h observedHeartbeat) isSilent() bool { return time.Since(h.changedAt) > maxHeartbeatAge }

// mayHaveReceivedPressSince reports whether the process may have received a press since start, unnoticed by the probes.
func (h observedHeartbeat) mayHaveReceivedPressSince(start time.Time) bool {
	return h.ConfirmedAt.Add(maxDetectionDelay).After(start) && (h.replacedAt.IsZero() || h.replacedAt.After(start))
}

// NewPeers returns the Peers of a process that starts now.
func NewPeers(now WallClock) *Peers { return &Peers{now: now, startedAt: time.Now()} }

// SetHeartbeats records the heartbeats of the processes other than self. It returns how many are recent, and whether a
// process that may still be running is silent.
func (p *Peers) SetHeartbeats(self store.Heartbeat, heartbeats []store.Heartbeat) (activeCount int, hasSilentPeer bool) {
	p.readAt.Store(new(time.Now()))
	observed := make([]observedHeartbeat, len(heartbeats))
	for i, heartbeat := range heartbeats {
		observed[i] = observedHeartbeat{Heartbeat: heartbeat, changedAt: p.estimateChangedAt(heartbeat)}
	}
	active := slices.DeleteFunc(slices.Clone(observed), observedHeartbeat.isSilent)
	running := append(slices.Clone(active), observedHeartbeat{Heartbeat: self})
	for i, heartbeat := range observed {
		if !heartbeat.isSilent() {
			continue
		} else if successor := slices.IndexFunc(running, func(h observedHeartbeat) bool { return h.Replica == heartbeat.Replica }); successor >= 0 {
			observed[i].replacedAt = running[successor].StartedAt
		} else {
			hasSilentPeer = true
		}
	}
	if p.heartbeats.Swap(&observed) == nil && len(active) > 0 {
		oldest := slices.MinFunc(active, func(a, b observedHeartbeat) int { return a.ServingSince.Compare(b.ServingSince) })
		p.inheritedSince.Store(new(p.now.ToMonotonic(oldest.ServingSince)))
	}
	return len(active), hasSilentPeer
}

// estimateChangedAt compares wall clocks only for a replica that this process has not seen before.
func (p *Peers) estimateChangedAt(heartbeat store.Heartbeat) time.Time {
	if observed := p.heartbeats.Load(); observed != nil {
		for _, previous := range *observed {
			if !previous.IsSameProcess(heartbeat) {
				continue
			} else if previous.ConfirmedAt.Equal(heartbeat.ConfirmedAt) {
				return previous.changedAt
			}
			return time.Now()
		}
	}
	return time.Now().Add(-p.now().Sub(heartbeat.ConfirmedAt).Abs())
}

// ComputeServingSince is like connection.ConnectedSince, except that the start of this process is no gap if another
// replica was serving then. connection may be nil.
func (p *Peers) ComputeServingSince(connection bots.Connection) (since time.Time) {
	if connection != nil {
		since = connection.ConnectedSince()
	}
	gapEnd := since
	if since.IsZero() {
		gapEnd = time.Now()
	}
	if inherited := p.inheritedSince.Load(); inherited != nil && gapEnd.Sub(p.startedAt) < startupPeriod {
		return *inherited
	}
	return since
}

// WaitUntilConfirmed returns nil once each replica that has been active since turnStart has accounted for the presses
// that it received before deadline. It fails if one of them is silent. A replica that has been silent for longer is left
// to the probes, which fail if it still receives events.
func (p *Peers) WaitUntilConfirmed(ctx context.Context, turnStart, deadline time.Time) error {
	for heartbeats := p.heartbeats.Load(); heartbeats != nil; heartbeats = p.heartbeats.Load() {
		if age := time.Since(*p.readAt.Load()); age > maxHeartbeatAge {
			return fmt.Errorf("the other replicas' heartbeats were last read %s ago", age.Round(time.Second))
		}
		index := slices.IndexFunc(*heartbeats, func(h observedHeartbeat) bool {
			return h.mayHaveReceivedPressSince(turnStart) && h.ConfirmedAt.Before(deadline)
		})
		if index < 0 {
			break
		} else if pending := (*heartbeats)[index]; pending.isSilent() {
			return fmt.Errorf("replica %s has saved no heartbeat since %s", pending.Replica, pending.ConfirmedAt.Format(time.RFC3339))
		}
		select {
		case <-time.After(HeartbeatInterval / 8):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
