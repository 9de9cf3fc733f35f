package dialect

import (
	"context"
	"database/sql"
	"os"
	"time"
)

const (
	walPollInterval = 200 * time.Millisecond
	walSyncInterval = 2 * time.Second
	// A checkpoint runs once checkpointPageCount pages are pending. The WAL restarts at restartPageCount.
	checkpointPageCount, restartPageCount = 2000, 4000
	// Neither checkpoint mode waits for a reader, such as a backup.
	modeNoop, modePassive = "NOOP", "PASSIVE"
)

// Checkpointer syncs and checkpoints SQLite's WAL on its own connection. Otherwise the commit that fills
// the WAL would run the checkpoint, while every other request waits for the disk.
type Checkpointer struct {
	Path SQLiteFile
	// File is an open descriptor of Path.
	File *os.File
	// Syncer bounds the loss, in a power failure, of the commits that nobody waits for.
	Syncer *WALSyncer
	// WithWritesPaused runs fn while this process executes no other statement.
	WithWritesPaused func(fn func() error) error
}

// Run polls the WAL until ctx is done, and passes each failure to onError.
func (c Checkpointer) Run(ctx context.Context, onError func(error)) {
	pool, err := c.Path.openPool()
	if err != nil {
		onError(err)
		return
	}
	defer func() { _ = pool.Close() }() // It has written nothing that is not also in the WAL.
	if err := c.WithWritesPaused(func() error { return startGeneration(pool) }); err != nil && ctx.Err() == nil {
		onError(err)
	}
	ticker := time.NewTicker(walPollInterval)
	defer ticker.Stop()
	var syncedStatus walStatus
	var markedHeader walHeader
	walPath := c.Path.resolveWALPath()
	for syncedAt := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		status, err := runCheckpoint(pool, modeNoop)
		// checkWAL needs page 1 in the WAL, which loses it on each restart. A restart changes the header.
		if header := readWALHeader(walPath); err == nil && header != markedHeader && header != (walHeader{}) {
			if err = c.WithWritesPaused(func() error { return incrementGeneration(pool) }); err == nil {
				markedHeader = header
			}
		}
		if err == nil && status != syncedStatus && time.Since(syncedAt) >= walSyncInterval {
			syncedStatus, syncedAt, err = status, time.Now(), c.Syncer.Sync()
		}
		if err == nil && status.pageCount-status.checkpointedCount >= checkpointPageCount {
			err = c.checkpointWAL(pool)
		}
		if err != nil && ctx.Err() == nil {
			onError(err)
		}
	}
}

// checkpointWAL pauses writes for the last pages of a long WAL, because SQLite restarts the WAL only if
// nothing was committed after a complete checkpoint.
func (c Checkpointer) checkpointWAL(pool *sql.DB) error {
	if status, err := runCheckpoint(pool, modePassive); err != nil || status.pageCount < restartPageCount {
		return err
	}
	// SQLite would defer this slow fsync to the final checkpoint, during which writes are paused.
	if err := c.File.Sync(); err != nil {
		return err
	}
	return c.WithWritesPaused(func() error {
		_, err := runCheckpoint(pool, modePassive)
		return err
	})
}

type walStatus struct{ pageCount, checkpointedCount int }

func runCheckpoint(pool *sql.DB, mode string) (status walStatus, err error) {
	row := pool.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint("+mode+")")
	err = row.Scan(new(bool), &status.pageCount, &status.checkpointedCount)
	return status, err
}
