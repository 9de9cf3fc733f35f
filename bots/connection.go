package bots

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// Connection is a path by which events arrive: a gateway shard, a poll loop or a public URL.
type Connection interface {
	// ConnectedSince returns the time since which events have arrived without a gap, or zero during a gap.
	ConnectedSince() time.Time
	// IsUnreachable reports a gap that is caused by the bot's public URL, while calls to the platform may still work.
	IsUnreachable() bool
	// Probe returns nil once it has evidence that every event that the platform accepted before the call has been passed
	// to the Handler of some replica. It returns an error as soon as that is in doubt, or when ctx ends. A loss on time
	// depends on it, so it must normally take one round trip, and no user's input may make it fail. The core runs one
	// Probe at a time on a connection, at most a few times a second.
	Probe(ctx context.Context) error
}

// ReachesPlatform reports whether the bot can reach the platform of connection, whether or not the platform can reach it.
func ReachesPlatform(connection Connection) bool {
	return !connection.ConnectedSince().IsZero() || connection.IsUnreachable()
}

// ErrNotConnected is the result of a probe during a gap.
var ErrNotConnected = errors.New("events may have been lost")

// EventGate passes events from an adapter's HTTP handlers to the Handler of its Run, while that runs. The adapter
// counts as connected while the gate is open.
type EventGate struct {
	ConnectionState
	mu       sync.Mutex
	handle   Handler
	inFlight sync.WaitGroup
}

// Open starts passing events to handle. closeGate stops that, and waits for the events in flight.
func (g *EventGate) Open(handle Handler) (closeGate func()) {
	g.setHandler(handle)
	g.MarkConnected()
	return func() {
		g.setHandler(nil)
		g.inFlight.Wait()
		g.MarkDisconnected()
	}
}

func (g *EventGate) setHandler(handle Handler) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.handle = handle
}

// Dispatch waits until event has been handled. It returns false if the gate is closed.
func (g *EventGate) Dispatch(event Event) bool {
	g.mu.Lock()
	handle := g.handle
	if handle != nil {
		g.inFlight.Add(1)
		defer g.inFlight.Done()
	}
	g.mu.Unlock()
	if handle != nil {
		<-handle(event)
	}
	return handle != nil
}

// ConnectionState implements Connection, except for Probe.
type ConnectionState struct {
	connectedSince atomic.Pointer[time.Time]
	isUnreachable  atomic.Bool
}

// ConnectedSince implements part of Connection.
func (c *ConnectionState) ConnectedSince() time.Time {
	if since := c.connectedSince.Load(); since != nil {
		return *since
	}
	return time.Time{}
}

// IsUnreachable implements part of Connection.
func (c *ConnectionState) IsUnreachable() bool { return c.isUnreachable.Load() }

// CheckConnected returns an error during a gap.
func (c *ConnectionState) CheckConnected() error {
	if c.connectedSince.Load() == nil {
		return ErrNotConnected
	}
	return nil
}

// MarkConnected records that events are arriving, and reports whether the state changed.
func (c *ConnectionState) MarkConnected() bool {
	c.isUnreachable.Store(false)
	return c.connectedSince.CompareAndSwap(nil, new(time.Now()))
}

// MarkDisconnected records that the adapter cannot reach its platform.
func (c *ConnectionState) MarkDisconnected() {
	c.connectedSince.Store(nil)
	c.isUnreachable.Store(false)
}

// MarkUnreachable records that the platform cannot deliver to the bot's public URL, and reports whether the state changed.
func (c *ConnectionState) MarkUnreachable() bool {
	hasChanged := !c.isUnreachable.Swap(true)
	c.connectedSince.Store(nil)
	return hasChanged
}

// ReplicaState is what the core knows about this process and the other replicas, for the adapters to read. The zero value
// is a sole replica whose database works.
type ReplicaState struct {
	isStoreDown, hasSilentPeer atomic.Bool
	peerCount                  atomic.Int32
}

// IsStoreDown reports whether this process cannot use the database. It must then refuse a request that the platform
// can deliver again, and fail a probe of the public URL.
func (s *ReplicaState) IsStoreDown() bool { return s.isStoreDown.Load() }

// SetStoreDown sets the result of IsStoreDown.
func (s *ReplicaState) SetStoreDown(isDown bool) { s.isStoreDown.Store(isDown) }

// ReplicaCount returns how many processes, including this one, share the platforms' rate limits.
func (s *ReplicaState) ReplicaCount() int { return 1 + int(s.peerCount.Load()) }

// SetPeerCount sets the number of other replicas.
func (s *ReplicaState) SetPeerCount(count int) { s.peerCount.Store(int32(count)) }

// HasSilentPeer reports whether a replica that ReplicaCount omits has crashed or lost the database. It may still receive
// events.
func (s *ReplicaState) HasSilentPeer() bool { return s.hasSilentPeer.Load() }

// SetHasSilentPeer sets the result of HasSilentPeer.
func (s *ReplicaState) SetHasSilentPeer(hasSilentPeer bool) { s.hasSilentPeer.Store(hasSilentPeer) }
