package store

import (
	"context"
	"errors"
	"fmt"

	"noughts/store/internal/dialect"
	"noughts/store/internal/migrate"
)

var errBotRunning = errors.New("another noughts is running on it; stop that one first")

// OpenForBot is Open for the process that runs the bot. It locks an SQLite file against a second bot until Close. Before it
// migrates one, it saves a backup beside it and passes that path to onBackup.
func OpenForBot(ctx context.Context, backend Backend, onBackup func(path string)) (*Store, error) {
	path, isSQLite := backend.(SQLiteFile)
	if !isSQLite {
		return Open(ctx, backend)
	}
	if err := path.Create(); err != nil {
		return nil, openError{path, err}
	}
	lockFile, err := path.OpenLocked(dialect.OwnerRange)
	if errors.Is(err, dialect.ErrLocked) {
		return nil, openError{path, errBotRunning}
	} else if err != nil {
		return nil, openError{path, err}
	}
	var s *Store
	if err = backUpIfOutdated(ctx, path, onBackup); err == nil {
		s, err = Open(ctx, path)
	}
	if err != nil {
		_ = lockFile.Close()
		return nil, err
	}
	s.lockFile = lockFile
	// On the BSDs, opening the database has released the lock.
	if err := dialect.OwnerRange.TryLock(lockFile); err != nil {
		return nil, errors.Join(openError{path, err}, s.Close())
	}
	return s, nil
}

func backUpIfOutdated(ctx context.Context, path SQLiteFile, onBackup func(path string)) error {
	source, err := OpenExisting(ctx, path)
	if errors.Is(err, migrate.ErrUninitialized) {
		return nil
	} else if err != nil {
		return err
	}
	if err := source.Close(); err != nil || source.format == migrate.FormatLatest {
		return err
	}
	// An older release takes no lock of its own.
	file, err := path.OpenLocked(dialect.ConnectionRange)
	if errors.Is(err, dialect.ErrLocked) {
		err = errors.New("it needs a migration, but another process has it open, such as an older noughts; stop that one first")
	}
	if err != nil {
		return openError{path, err}
	}
	_ = file.Close()
	if source, err = OpenExisting(ctx, path); err != nil {
		return err
	}
	backupPath := fmt.Sprintf("%s.format%d.backup", path.ResolvePath(), source.format)
	_, err = source.Backup(ctx, SQLiteFile(backupPath), func(int64, int64) {})
	if err = errors.Join(err, source.Close()); err != nil {
		return fmt.Errorf("%s was not migrated, because the backup %s failed: %w", path, backupPath, err)
	}
	onBackup(backupPath)
	return nil
}
