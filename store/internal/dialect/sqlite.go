package dialect

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/cenkalti/backoff/v7"
	"github.com/libtnb/sqlite"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

// SQLiteFile is the Backend of an SQLite database at this path.
type SQLiteFile string

// parseSQLitePath rejects special paths that would be taken literally.
func parseSQLitePath(path string) (Backend, error) {
	switch {
	case path == ":memory:":
		return nil, errors.New("the database must be a file, so that games outlive a restart")
	case strings.HasPrefix(path, "~/"):
		return nil, errors.New("write the home directory in full, not as ~")
	}
	return SQLiteFile(path), nil
}

func (f SQLiteFile) String() string { return "sqlite:" + string(f) }

// IsShared implements Backend.
func (SQLiteFile) IsShared() bool { return false }

// Connect implements Backend.
func (f SQLiteFile) Connect() (*sql.DB, error) {
	if err := f.Create(); err != nil {
		return nil, err
	}
	if err := f.checkWAL(); err != nil {
		return nil, err
	}
	return f.openPool()
}

// Create creates the file with private permissions unless it exists. Its error names the cause, whereas
// SQLite would only report that it cannot open the file.
func (f SQLiteFile) Create() error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// URI returns the path in the form that SQLite takes literally.
func (f SQLiteFile) URI() string { return "file:" + url.PathEscape(filepath.ToSlash(string(f))) }

// ResolvePath returns the path with symbolic links resolved, beside which SQLite keeps its other files.
func (f SQLiteFile) ResolvePath() string {
	if path, err := filepath.EvalSymlinks(string(f)); err == nil {
		return path
	}
	return string(f)
}

func (f SQLiteFile) resolveWALPath() string { return f.ResolvePath() + "-wal" }

// openPool does not open the file itself, because closing any descriptor releases the process's locks on it.
func (f SQLiteFile) openPool() (*sql.DB, error) {
	const options = "?_pragma=busy_timeout(1000)&_pragma=synchronous(NORMAL)&_txlock=immediate&_texttotime=1" +
		// Scrubbing relies on this to zero deleted cells and freed pages.
		"&_pragma=secure_delete(ON)" +
		// Temporary tables in memory are faster, and need no temporary directory.
		"&_pragma=temp_store(MEMORY)" +
		// The driver allocates twice the size of each cached page, and the OS caches pages too.
		"&_pragma=cache_size(256)" +
		// On macOS a plain fsync leaves the data in the drive's cache.
		"&_pragma=checkpoint_fullfsync(ON)" +
		// A commit runs a checkpoint only if the Checkpointer is far behind.
		"&_pragma=wal_autocheckpoint(8000)" +
		// The WAL grows while a backup reads, and would otherwise keep that size.
		"&_pragma=journal_size_limit(33554432)"
	return sql.Open(sqlite.DriverName, f.URI()+options)
}

// NewDialector implements Backend.
func (SQLiteFile) NewDialector(pool gorm.ConnPool) gorm.Dialector {
	return sqlite.New(sqlite.Config{Conn: pool})
}

// Transact implements Backend without a sql.Tx, in which GORM would prepare every statement again.
func (SQLiteFile) Transact(db *gorm.DB, fn func(*gorm.DB) error) error {
	if err := db.Exec("BEGIN IMMEDIATE").Error; err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			db.Exec("ROLLBACK")
		}
	}()
	if err := fn(db); err != nil {
		return err
	}
	err := db.Exec("COMMIT").Error
	committed = err == nil
	return err
}

// GooseDialect implements Backend.
func (SQLiteFile) GooseDialect() goose.Dialect { return goose.DialectSQLite3 }

// WithMigrationLock implements Backend by retrying. Each migration is one transaction, so one of two
// concurrent processes fails, and finds the migration applied on its next attempt.
func (SQLiteFile) WithMigrationLock(ctx context.Context, pool *sql.DB, fn func() error) error {
	_, err := backoff.Retry(ctx, func() (sql.Result, error) {
		if err := fn(); err != nil {
			return nil, err
		}
		// In WAL mode a commit survives a process crash without an fsync.
		// It is set last because it writes to the file, which fn may reject.
		return pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	}, backoff.WithBackOff(backoff.NewConstantBackOff(migrationRetryInterval)), backoff.WithMaxTries(10))
	return backoff.LastError(err)
}
