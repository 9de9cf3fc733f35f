// Package store persists matches, records, profiles and jobs through GORM. The database is the source of
// truth: no state that must survive a restart is held anywhere else.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"noughts/store/internal/dialect"
	"noughts/store/internal/migrate"
)

// The errors that callers handle.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict means that another writer saved first. The caller should load again.
	ErrConflict = errors.New("changed since it was loaded")
	// ErrDuplicate means that a match with the same origin exists.
	ErrDuplicate = errors.New("already created")
)

type (
	// Backend is the address and dialect of a database. Its String method omits the password.
	Backend = dialect.Backend
	// SQLiteFile is the Backend of an SQLite database at this path.
	SQLiteFile = dialect.SQLiteFile
)

// ParseBackend parses url as sqlite:PATH, postgres://… or mysql://…. Its errors never include a password.
func ParseBackend(url string) (Backend, error) { return dialect.ParseBackend(url) }

// Store is safe for concurrent use.
type Store struct {
	backend Backend
	format  migrate.Format
	db      *gorm.DB
	pool    *sql.DB
	cache   matchCache
	// sqliteFile is nil for a server. Closing it releases the process's file locks, so it outlives pool.
	sqliteFile *os.File
	// lockFile is nil unless OpenForBot has locked an SQLite file. It too outlives pool.
	lockFile *os.File
	// walSyncer is nil unless the store writes to SQLite.
	walSyncer *dialect.WALSyncer
	// connSemaphore has one unit per connection. SQLite has one, so its holder has exclusive use of it.
	connSemaphore *semaphore.Weighted
	// saveFailedAt is when a match last failed to save, or nil if one has been saved since.
	saveFailedAt atomic.Pointer[time.Time]
}

const (
	maxServerConns = 10
	connectTimeout = 10 * time.Second
	// saveFailureTTL is how long a failed save makes Ping fail. It must expire, because a replica that is
	// not ready may receive no request with which to retry.
	saveFailureTTL = 10 * time.Second
	// With any other TTL for prepared statements, GORM starts a goroutine that cannot be stopped.
	preparedStatementTTL = 10 * 365 * 24 * time.Hour
)

// Open connects to backend and migrates it to the latest format. It rejects a database from a newer
// release without modifying it.
func Open(ctx context.Context, backend Backend) (*Store, error) {
	return openStore(ctx, backend, migrate.FormatLatest)
}

// OpenExisting connects to a database that noughts has used before, to read it. It needs no write access.
// It does not migrate, because that would lock out an older release that still uses the database. It
// rejects any other database, so that a mistyped address gets no file and no tables.
func OpenExisting(ctx context.Context, backend Backend) (*Store, error) {
	return openStore(ctx, backend, formatUnchanged)
}

// OpenEmpty is like Open, for the target of Copy. It rejects a database that has any row before it
// migrates, because migrating would lock out an older release that still uses the database.
func OpenEmpty(ctx context.Context, backend Backend) (*Store, error) {
	s, err := openStore(ctx, backend, migrate.FormatBaseline)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(s.withConn(ctx, s.checkEmpty), s.Close()); err != nil {
		return nil, err
	}
	return Open(ctx, backend)
}

// formatUnchanged is the minFormat of a store that only reads.
const formatUnchanged migrate.Format = 0

func openStore(ctx context.Context, backend Backend, minFormat migrate.Format) (*Store, error) {
	s := &Store{backend: backend, cache: newMatchCache()}
	if err := s.connect(ctx, minFormat); err != nil {
		if s.pool != nil {
			_ = s.Close()
		}
		return nil, openError{backend, err}
	}
	return s, nil
}

type openError struct {
	backend Backend
	cause   error
}

func (e openError) Error() string {
	return fmt.Sprintf("cannot open the database %s: %s", e.backend, collapseWhitespace(e.cause.Error()))
}

func (e openError) Unwrap() error { return e.cause }

// collapseWhitespace makes one line of a driver's message, which can have one for each address that it tried.
func collapseWhitespace(text string) string { return strings.Join(strings.Fields(text), " ") }

func (s *Store) connect(ctx context.Context, minFormat migrate.Format) (err error) {
	path, isSQLite := s.backend.(SQLiteFile)
	isReadOnly := minFormat == formatUnchanged
	if isReadOnly {
		s.pool, err = s.backend.ConnectForReading()
	} else {
		s.pool, err = s.backend.Connect()
	}
	if err != nil {
		return err
	}
	maxConns := maxServerConns
	if isSQLite {
		maxConns = 1
	}
	if isSQLite && !isReadOnly {
		s.walSyncer = path.NewWALSyncer()
		if s.sqliteFile, err = os.OpenFile(string(path), os.O_RDWR, 0); err != nil {
			return err
		}
	}
	s.connSemaphore = semaphore.NewWeighted(int64(maxConns))
	s.pool.SetMaxOpenConns(maxConns)
	s.pool.SetMaxIdleConns(maxConns)
	connectCtx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if err = s.pool.PingContext(connectCtx); err == nil && isReadOnly {
		s.format, err = migrate.ReadFormat(ctx, s.pool)
	} else if err == nil {
		s.format, err = migrate.Upgrade(ctx, s.backend, s.pool, minFormat)
	}
	if err != nil {
		return err
	}
	s.db, err = gorm.Open(s.backend.NewDialector(s.pool), &gorm.Config{
		Logger:                 logger.Discard,
		SkipDefaultTransaction: true,
		TranslateError:         true,
		PrepareStmt:            isSQLite, // The servers' drivers cache prepared statements themselves.
		PrepareStmtTTL:         preparedStatementTTL,
	})
	return err
}

// Close closes all connections.
func (s *Store) Close() error {
	err := s.pool.Close()
	// Nothing is written through these files, and Close accepts nil.
	_, _ = s.sqliteFile.Close(), s.lockFile.Close()
	return err
}

// Ping checks that the database responds and that the latest save of a match did not recently fail. A
// database with a full disk still responds.
func (s *Store) Ping(ctx context.Context) error {
	if failedAt := s.saveFailedAt.Load(); failedAt != nil && time.Since(*failedAt) < saveFailureTTL {
		return errors.New("the latest save failed")
	}
	return s.withConn(ctx, func(*gorm.DB) error { return s.pool.PingContext(ctx) })
}

// RunCheckpointer syncs and checkpoints SQLite's WAL until ctx is done, and passes each failure to
// onError. For a server it returns immediately.
func (s *Store) RunCheckpointer(ctx context.Context, onError func(error)) {
	if path, isSQLite := s.backend.(SQLiteFile); isSQLite {
		dialect.Checkpointer{Path: path, File: s.sqliteFile, Syncer: s.walSyncer, WithWritesPaused: s.newWritePauser(ctx)}.Run(ctx, onError)
	}
}

// newWritePauser returns a function that runs fn while it holds SQLite's only connection.
func (s *Store) newWritePauser(ctx context.Context) func(fn func() error) error {
	return func(fn func() error) error { return s.withConn(ctx, func(*gorm.DB) error { return fn() }) }
}
