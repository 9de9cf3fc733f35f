package dialect

import (
	"errors"
	"os"
	"sync/atomic"

	"golang.org/x/sync/singleflight"
)

// WALSyncer makes commits durable after they have released the connection. With synchronous=FULL, every
// request would wait for each commit's fsync.
type WALSyncer struct {
	syncFile     func() error
	group        singleflight.Group
	startedCount atomic.Uint64
}

// NewWALSyncer returns the syncer of f, which must be open in WAL mode whenever Sync is called.
func (f SQLiteFile) NewWALSyncer() *WALSyncer {
	walPath := f.resolveWALPath()
	return &WALSyncer{syncFile: func() error {
		// Closing the WAL is safe, as SQLite holds no lock on it.
		wal, err := os.OpenFile(walPath, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		return errors.Join(wal.Sync(), wal.Close())
	}}
}

// Sync returns once every commit that preceded the call is on disk. Concurrent calls share an fsync.
func (w *WALSyncer) Sync() error {
	// An fsync that is already in progress may miss the caller's commit.
	for required := w.startedCount.Load() + 1; ; {
		sequenceNumber, err, _ := w.group.Do("", func() (any, error) { return w.startedCount.Add(1), w.syncFile() })
		if err != nil || sequenceNumber.(uint64) >= required {
			return err
		}
	}
}
