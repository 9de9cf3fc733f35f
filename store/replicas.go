package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"noughts/engine/delivery"
	"noughts/store/internal/schema"
)

// Heartbeat is what one process tells the others that share its database.
type Heartbeat struct {
	Replica delivery.Replica
	// StartedAt distinguishes the processes of one replica, so that a crashed one leaves its heartbeat behind.
	StartedAt time.Time
	// ServingSince is the time since which the replica has received every platform's events without a gap.
	ServingSince time.Time
	// ConfirmedAt is a time before which each press that the replica received has been saved or compensated.
	ConfirmedAt time.Time
}

// IsSameProcess reports whether h and other are from one process.
func (h Heartbeat) IsSameProcess(other Heartbeat) bool {
	return h.Replica == other.Replica && h.StartedAt.UnixMilli() == other.StartedAt.UnixMilli()
}

// SaveHeartbeat replaces the heartbeat of its process.
func (s *Store) SaveHeartbeat(ctx context.Context, heartbeat Heartbeat) error {
	row := schema.Replica{
		Name: heartbeat.Replica, StartedAt: heartbeat.StartedAt.UnixMilli(),
		ServingSince: heartbeat.ServingSince.UnixMilli(), ConfirmedAt: heartbeat.ConfirmedAt.UnixMilli(),
	}
	return s.withConn(ctx, func(db *gorm.DB) error { return upsertRows(db, row) })
}

// ListHeartbeats returns the latest heartbeat of each process, including any that has crashed.
func (s *Store) ListHeartbeats(ctx context.Context) ([]Heartbeat, error) {
	var rows []schema.Replica
	err := s.queryRows(ctx, &rows, "SELECT * FROM replicas")
	heartbeats := make([]Heartbeat, len(rows))
	for i, row := range rows {
		heartbeats[i] = Heartbeat{row.Name, time.UnixMilli(row.StartedAt), time.UnixMilli(row.ServingSince), time.UnixMilli(row.ConfirmedAt)}
	}
	return heartbeats, err
}

// DeleteHeartbeat deletes the heartbeat of a process that has stopped.
func (s *Store) DeleteHeartbeat(ctx context.Context, heartbeat Heartbeat) error {
	return s.exec(ctx, "DELETE FROM replicas WHERE name = ? AND started_at = ?", heartbeat.Replica, heartbeat.StartedAt.UnixMilli())
}
