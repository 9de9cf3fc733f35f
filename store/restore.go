package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/store/internal/dialect"
	"noughts/store/internal/migrate"
)

// activityWindow is how long Restore watches a server for a running bot. It is several heartbeat intervals.
const activityWindow = 3 * time.Second

// Restore replaces the contents of target with those of s, which must be undamaged. It refuses while a bot runs on target.
// It first saves what it replaces at keptPath: beside an SQLite file, and otherwise in the working directory. keptPath is
// empty if there was nothing to keep. An SQLite file takes the format of s; a server's format never decreases.
func (s *Store) Restore(ctx context.Context, target Backend, onProgress ProgressFunc) (rowCount int64, keptPath string, err error) {
	if err := s.checkPages(ctx); err != nil {
		return 0, "", err
	}
	if path, isSQLite := target.(SQLiteFile); isSQLite {
		return s.restoreFile(ctx, path, onProgress)
	}
	return s.restoreServer(ctx, target, onProgress)
}

// newKeptPath returns an unused path that starts with prefix.
func newKeptPath(prefix string) string {
	for now := time.Now().UTC(); ; now = now.Add(time.Second) {
		path := prefix + ".replaced-" + now.Format("20060102-150405")
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// restoreFile never opens target as a database, because it may be corrupt.
func (s *Store) restoreFile(ctx context.Context, target SQLiteFile, onProgress ProgressFunc) (rowCount int64, keptPath string, err error) {
	if err := target.Create(); err != nil {
		return 0, "", err
	}
	file, err := target.OpenLocked(dialect.OwnerRange, dialect.ConnectionRange)
	if errors.Is(err, dialect.ErrLocked) {
		return 0, "", errors.New("a running noughts or another process has it open; stop that one first")
	} else if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	path := target.ResolvePath()
	partial, err := createPartialFile(path)
	if err != nil {
		return 0, "", err
	}
	defer partial.remove()
	if rowCount, err = s.copyToFile(ctx, partial.path, onProgress); err != nil {
		return 0, "", err
	}
	if keptPath, err = keepFiles(file, path); err != nil {
		return 0, "", err
	}
	return rowCount, keptPath, overwriteDatabase(file, path, partial.file)
}

// keepFiles copies database, which is open at path, and its journals byte for byte.
func keepFiles(database *os.File, path string) (keptPath string, err error) {
	if info, err := database.Stat(); err != nil || info.Size() == 0 {
		return "", err
	}
	keptPath = newKeptPath(path)
	// The journals are copied first, so that keptPath never exists without them.
	for _, suffix := range []string{"-wal", "-journal"} {
		journal, err := os.Open(path + suffix)
		if err == nil {
			err = errors.Join(writeFileAtomically(keptPath+suffix, journal), journal.Close())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return keptPath, writeFileAtomically(keptPath, database)
}

func writeFileAtomically(path string, content io.Reader) error {
	partial, err := createPartialFile(path)
	if err != nil {
		return err
	}
	defer partial.remove()
	if _, err := io.Copy(partial.file, content); err != nil {
		return err
	}
	return partial.commit(path)
}

// overwriteDatabase writes through database, so that the file at path keeps its owner, mode, links and lock. Its header is
// invalid until the rest is on disk, so a bot cannot start on an interrupted restore.
func overwriteDatabase(database *os.File, path string, replacement *os.File) error {
	header := make([]byte, dialect.DatabaseHeaderSize)
	writeHeader := func() error {
		_, err := database.WriteAt(header, 0)
		return errors.Join(err, database.Sync())
	}
	if err := writeHeader(); err != nil {
		return err
	}
	for _, suffix := range []string{"-wal", "-shm", "-journal"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	syncDirectory(filepath.Dir(path))
	if _, err := io.ReadFull(replacement, header); err != nil {
		return err
	}
	bodySize, err := io.Copy(io.NewOffsetWriter(database, dialect.DatabaseHeaderSize), replacement)
	if err != nil {
		return err
	}
	if err := errors.Join(database.Truncate(dialect.DatabaseHeaderSize+bodySize), database.Sync()); err != nil {
		return err
	}
	return writeHeader()
}

func (s *Store) restoreServer(ctx context.Context, backend Backend, onProgress ProgressFunc) (rowCount int64, keptPath string, err error) {
	if keptPath, err = keepServerData(ctx, backend); err != nil {
		return 0, "", err
	}
	target, err := openStore(ctx, backend, s.format)
	if err != nil {
		return 0, keptPath, err
	}
	rowCount, err = s.copyInto(ctx, target, onProgress, func(targetTx *gorm.DB) error {
		for _, t := range listTables(target.format) {
			if err := targetTx.Exec("DELETE FROM " + t.model.TableName()).Error; err != nil {
				return err
			}
		}
		return nil
	})
	return rowCount, keptPath, errors.Join(err, target.Close())
}

func keepServerData(ctx context.Context, backend Backend) (keptPath string, err error) {
	current, err := OpenExisting(ctx, backend)
	if errors.Is(err, migrate.ErrUninitialized) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, current.Close()) }()
	if isRunning, err := current.detectRunningBot(ctx); err != nil {
		return "", err
	} else if isRunning {
		return "", errors.New("a noughts is running on it; stop every replica first")
	}
	if keptPath, err = filepath.Abs(newKeptPath("noughts.db")); err != nil {
		return "", err
	}
	if _, err := current.Backup(ctx, SQLiteFile(keptPath), func(int64, int64) {}); err != nil {
		return "", fmt.Errorf("save its data in %s: %w", keptPath, err)
	}
	return keptPath, nil
}

// detectRunningBot watches for a heartbeat to change. Its age would depend on the replica's clock.
func (s *Store) detectRunningBot(ctx context.Context) (isRunning bool, err error) {
	if s.format < migrate.FormatWithJobs {
		// This format has no heartbeats, but a bot polls ten times a second. The wait excludes this process's own queries.
		// The transaction keeps a pooler from sharing its server connection with the bot.
		err := s.transactWithoutSync(ctx, func(tx *gorm.DB) error {
			time.Sleep(activityWindow)
			_, err := scanRow(tx.Raw(dialect.RecentActivityQuery(tx)), &isRunning)
			return err
		})
		return isRunning, err
	}
	before, err := s.ListHeartbeats(ctx)
	if err != nil || len(before) == 0 {
		return false, err
	}
	time.Sleep(activityWindow)
	after, err := s.ListHeartbeats(ctx)
	return slices.ContainsFunc(after, func(heartbeat Heartbeat) bool { return !slices.Contains(before, heartbeat) }), err
}
