// Package dialect contains everything that differs between SQLite, PostgreSQL and MySQL.
package dialect

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

const migrationRetryInterval = 100 * time.Millisecond

// Backend is the address and dialect of a database.
type Backend interface {
	// String returns the address without credentials.
	String() string
	// IsShared reports whether the database is a server, which several replicas can use concurrently.
	IsShared() bool
	// Connect returns a connection pool, without checking or migrating the schema.
	Connect() (*sql.DB, error)
	// ConnectForReading is Connect for a caller that writes nothing. It creates no database.
	ConnectForReading() (*sql.DB, error)
	NewDialector(gorm.ConnPool) gorm.Dialector
	GooseDialect() goose.Dialect
	// Transact runs fn in a transaction. On SQLite the caller must have exclusive use of db's connection.
	Transact(db *gorm.DB, fn func(*gorm.DB) error) error
	// WithMigrationLock runs fn while no other process is migrating the database.
	WithMigrationLock(ctx context.Context, pool *sql.DB, fn func() error) error
}

// UpsertClause returns the suffix of an INSERT that applies assignments on a conflict of keyColumns.
func UpsertClause(db *gorm.DB, keyColumns, assignments string) string {
	if db.Name() == "mysql" {
		return " ON DUPLICATE KEY UPDATE " + assignments
	}
	return " ON CONFLICT (" + keyColumns + ") DO UPDATE SET " + assignments
}

// ForUpdateClause returns the suffix of a SELECT that locks its rows until the transaction ends. On
// SQLite the transaction already locks the whole file.
func ForUpdateClause(db *gorm.DB) string {
	if db.Name() == "sqlite" {
		return ""
	}
	return " FOR UPDATE"
}

// HasPartialIndexes reports whether db supports an index with a WHERE clause.
func HasPartialIndexes(db *gorm.DB) bool { return db.Name() != "mysql" }

// IsMissingTable reports whether err means that a queried table does not exist.
func IsMissingTable(err error) bool {
	if postgresErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return postgresErr.Code == "42P01"
	} else if mysqlErr, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return mysqlErr.Number == 1146
	}
	// SQLite has no specific code for it.
	return err != nil && strings.Contains(err.Error(), "no such table")
}

// RecentActivityQuery returns a query for whether another connection has used the server's database in the last two seconds.
func RecentActivityQuery(db *gorm.DB) string {
	if db.Name() == "mysql" {
		return "SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND time < 2"
	}
	return `SELECT COUNT(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
		AND backend_type = 'client backend' AND query_start > statement_timestamp() - interval '2 seconds'`
}

// ParseBackend parses text as sqlite:PATH, postgres://… or mysql://…. Its errors never include text,
// which can contain a password.
func ParseBackend(text string) (Backend, error) {
	text = strings.Trim(strings.TrimSpace(text), `"'`)
	scheme, rest, _ := strings.Cut(text, ":")
	switch strings.ToLower(scheme) {
	case "sqlite":
		if path := strings.TrimPrefix(rest, "//"); path != "" {
			return parseSQLitePath(path)
		}
	case "postgres", "postgresql":
		return parseServerURL(text, parsePostgres)
	case "mysql", "mariadb":
		return parseServerURL(text, parseMySQL)
	}
	return nil, errors.New("write it as sqlite:PATH, postgres://USER:PASSWORD@HOST/NAME or mysql://USER:PASSWORD@HOST/NAME")
}

// serverBackend is the part of Backend that PostgreSQL and MySQL share.
type serverBackend struct{ redactedURL string }

func (s serverBackend) String() string { return s.redactedURL }
func (serverBackend) IsShared() bool   { return true }

// Transact uses READ COMMITTED, PostgreSQL's default. MySQL's default takes gap locks, on which
// unrelated games could deadlock.
func (serverBackend) Transact(db *gorm.DB, fn func(*gorm.DB) error) error {
	return db.Transaction(fn, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
}

var errInvalidURL = errors.New("the address is not a URL; percent-encode a password's punctuation, such as @ / ? # and % as %40 %2F %3F %23 and %25")

func parseServerURL(text string, parse func(serverBackend, *url.URL, url.Values) (Backend, error)) (Backend, error) {
	address, err := url.Parse(text)
	if err != nil || address.Opaque != "" || address.Fragment != "" {
		return nil, errInvalidURL
	}
	// An unescaped / or ? in a password ends the host early and leaves the @ after it, and parameters
	// without a ? become part of the path. Either would put a password in redactedURL.
	if strings.ContainsAny(address.EscapedPath(), "@=") || strings.Contains(address.RawQuery, "@") {
		return nil, errInvalidURL
	}
	// In a database URL, unlike in form data, + and ; are literal characters.
	options, err := url.ParseQuery(strings.NewReplacer("+", "%2B", ";", "%3B").Replace(address.RawQuery))
	if err != nil {
		return nil, errInvalidURL
	}
	return parse(serverBackend{address.Scheme + "://" + address.Host + address.Path}, address, options)
}
