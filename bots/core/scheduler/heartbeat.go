package scheduler

import (
	"context"
	"errors"
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/engine/match"
	"noughts/store"
)

// maxStoreOutage is how long heartbeats may fail before the adapters are told that the database is down.
const maxStoreOutage = time.Second

// Heartbeat exchanges heartbeats with the other replicas, so that none records a loss on time while another holds a
// press that it could not save.
type Heartbeat struct {
	Store        *store.Store
	Matches      *matches.Service
	Platforms    *platform.Registry
	Health       *health.Monitor
	Peers        *health.Peers
	ReplicaState *bots.ReplicaState
	Now          health.WallClock
	// Process has only the Replica and StartedAt of this process.
	Process store.Heartbeat
}

// Run saves heartbeats until ctx ends.
func (h Heartbeat) Run(ctx context.Context) {
	ticks := time.Tick(health.HeartbeatInterval)
	for succeededAt := time.Now(); ; {
		if err := h.exchangeHeartbeats(); err != nil {
			h.Health.LogBackgroundError(err)
		} else {
			succeededAt = time.Now()
		}
		h.ReplicaState.SetStoreDown(time.Since(succeededAt) > maxStoreOutage)
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func (h Heartbeat) exchangeHeartbeats() error {
	if err := h.readHeartbeats(); err != nil {
		return err
	}
	heartbeat := h.Process
	heartbeat.ConfirmedAt, heartbeat.ServingSince = h.Now(), h.computeServingSince()
	if err := h.Matches.CompensateFailedPresses(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	return h.Store.SaveHeartbeat(ctx, heartbeat)
}

// readHeartbeats also deletes the heartbeats that are too old to matter to any turn.
func (h Heartbeat) readHeartbeats() error {
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	heartbeats, err := h.Store.ListHeartbeats(ctx)
	if err != nil {
		return err
	}
	heartbeats = slices.DeleteFunc(heartbeats, h.Process.IsSameProcess)
	activeCount, hasSilentPeer := h.Peers.SetHeartbeats(h.Process, heartbeats)
	h.ReplicaState.SetPeerCount(activeCount)
	h.ReplicaState.SetHasSilentPeer(hasSilentPeer)
	for _, runtime := range h.Platforms.Runtimes {
		runtime.Outbox.SetReplicaCount(h.ReplicaState.ReplicaCount())
	}
	for _, other := range heartbeats {
		if h.Now().Sub(other.ConfirmedAt).Abs() > match.MaxCompensationWindow {
			err = errors.Join(err, h.Store.DeleteHeartbeat(ctx, other))
		}
	}
	return err
}

// computeServingSince returns the end of the latest gap on any connection.
func (h Heartbeat) computeServingSince() (latest time.Time) {
	for _, runtime := range h.Platforms.Runtimes {
		for _, connection := range append(runtime.Connections(), runtime.FindConnection("")) {
			if since := h.Peers.ComputeServingSince(connection); since.IsZero() {
				return h.Now()
			} else if since.After(latest) {
				latest = since
			}
		}
	}
	return h.Now.FromMonotonic(latest)
}

// Close tells the other replicas that this one has stopped with every press accounted for. Run must have returned.
func (h Heartbeat) Close() error {
	if err := h.Matches.CompensateFailedPresses(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	return h.Store.DeleteHeartbeat(ctx, h.Process)
}
