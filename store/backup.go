package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gorm.io/gorm"

	"noughts/store/internal/dialect"
)

const partialSuffix = ".noughts-partial"

// Backup is Copy into an SQLite file at path, in the same format as s. It writes a temporary file and renames it, so that
// path is never incomplete. From SQLite it calls onProgress only at the start and the end.
func (s *Store) Backup(ctx context.Context, path SQLiteFile, onProgress ProgressFunc) (rowCount int64, err error) {
	partial, err := createPartialFile(string(path))
	if err != nil {
		return 0, err
	}
	defer partial.remove()
	if rowCount, err = s.copyToFile(ctx, partial.path, onProgress); err != nil {
		return 0, err
	}
	return rowCount, partial.commit(string(path))
}

// copyToFile fills the empty file at path, and leaves it in rollback journal mode. That mode can be read without write
// access, and tells a restored backup from the database that a leftover WAL belongs to.
func (s *Store) copyToFile(ctx context.Context, path SQLiteFile, onProgress ProgressFunc) (rowCount int64, err error) {
	if s.backend.IsShared() {
		return s.copyRowsToFile(ctx, path, onProgress)
	}
	if err := s.withConn(ctx, func(db *gorm.DB) error {
		_, total, err := s.countRows(db)
		if err != nil {
			return err
		}
		if total > 0 {
			onProgress(0, total)
		}
		return db.WithContext(ctx).Exec("VACUUM INTO ?", path.URI()).Error
	}); err != nil {
		return 0, cmp.Or(ctx.Err(), err)
	}
	target, err := OpenExisting(ctx, path)
	if err != nil {
		return 0, err
	}
	if _, rowCount, err = target.countRows(target.db); rowCount > 0 {
		onProgress(rowCount, rowCount)
	}
	return rowCount, errors.Join(err, target.Close())
}

func (s *Store) copyRowsToFile(ctx context.Context, path SQLiteFile, onProgress ProgressFunc) (rowCount int64, err error) {
	target, err := openStore(ctx, path, s.format)
	if err != nil {
		return 0, err
	}
	if rowCount, err = s.Copy(ctx, target, onProgress); err == nil {
		err = target.exec(ctx, "PRAGMA journal_mode = DELETE")
	}
	return rowCount, errors.Join(err, target.Close())
}

// partialFile is a temporary SQLite file. It is locked while in use, so an unlocked one is from a killed process.
type partialFile struct {
	path SQLiteFile
	file *os.File
}

// createPartialFile creates an empty file beside finalPath, after deleting the abandoned ones in that directory.
func createPartialFile(finalPath string) (p partialFile, err error) {
	removeAbandonedFiles(finalPath)
	p.path = SQLiteFile(finalPath + "." + strings.ToLower(rand.Text()[:8]) + partialSuffix)
	if err = p.path.Create(); err == nil {
		p.file, err = p.path.OpenLocked(dialect.OwnerRange)
	}
	return p, err
}

// removeAbandonedFiles ignores errors, which must not prevent a backup.
func removeAbandonedFiles(finalPath string) {
	// Releases of format 3 wrote FILE.PID.partial.
	legacyName := regexp.MustCompile(`^` + regexp.QuoteMeta(strings.ToValidUTF8(filepath.Base(finalPath), "")) + `\.\d+\.partial$`)
	entries, _ := os.ReadDir(filepath.Dir(finalPath))
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), partialSuffix) && !legacyName.MatchString(entry.Name()) {
			continue
		}
		// The creator of a new, empty file may be about to lock it.
		if info, err := entry.Info(); err != nil || info.Size() == 0 && time.Since(info.ModTime()) < time.Second {
			continue
		}
		path := SQLiteFile(filepath.Join(filepath.Dir(finalPath), entry.Name()))
		if file, err := path.OpenLocked(dialect.OwnerRange, dialect.ConnectionRange); err == nil {
			partialFile{path, file}.remove()
		}
	}
}

// commit syncs the file and renames it to finalPath.
func (p partialFile) commit(finalPath string) error {
	// Windows cannot rename an open file.
	if err := errors.Join(p.file.Sync(), p.file.Close()); err != nil {
		return err
	}
	if err := os.Rename(string(p.path), finalPath); err != nil {
		return err
	}
	syncDirectory(filepath.Dir(finalPath))
	return nil
}

// remove deletes the file, unless it has been committed.
func (p partialFile) remove() {
	_ = p.file.Close()
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		_ = os.Remove(string(p.path) + suffix)
	}
}

// syncDirectory makes changes to the entries of path survive a power failure, where the OS supports it.
func syncDirectory(path string) {
	if directory, err := os.Open(path); err == nil {
		_, _ = directory.Sync(), directory.Close()
	}
}
