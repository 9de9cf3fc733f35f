package dialect

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

type postgresBackend struct {
	serverBackend
	config *pgx.ConnConfig
	// localSettings are the run-time parameters that a pooler would reject at startup.
	localSettings map[string]string
}

func parsePostgres(s serverBackend, address *url.URL, options url.Values) (Backend, error) {
	isPooled := options.Get("pgbouncer") == "true"
	if isPooled {
		// A named prepared statement would exist only on the server connection that prepared it.
		options.Set("default_query_exec_mode", "exec")
	}
	if options.Has("schema") {
		options.Set("search_path", options.Get("schema"))
	}
	if options.Get("ssl") == "true" && !options.Has("sslmode") {
		options.Set("sslmode", "require")
	}
	if options.Get("sslmode") == "no-verify" {
		options.Set("sslmode", "require")
	}
	// Hosting providers add parameters for other clients, which the server would reject.
	for _, name := range []string{"pgbouncer", "schema", "ssl", "connection_limit", "pool_timeout", "supa", "uselibpqcompat"} {
		options.Del(name)
	}
	// PostgreSQL parses + in a URL literally, not as a space.
	address.RawQuery = strings.ReplaceAll(options.Encode(), "+", "%20")
	config, err := pgx.ParseConfig(address.String())
	if parseErr, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		parseErr.ConnString = s.redactedURL
	}
	if err != nil {
		return nil, err
	}
	backend := postgresBackend{serverBackend: s, config: config}
	if isPooled {
		backend.localSettings = extractLocalSettings(config.RuntimeParams)
	}
	return backend, nil
}

func (p postgresBackend) Connect() (*sql.DB, error) {
	connector := stdlib.GetConnector(*p.config)
	if len(p.localSettings) > 0 {
		connector = poolerConnector{connector, p.localSettings}
	}
	return sql.OpenDB(connector), nil
}

func (p postgresBackend) ConnectForReading() (*sql.DB, error) { return p.Connect() }

func (postgresBackend) NewDialector(pool gorm.ConnPool) gorm.Dialector {
	return postgres.New(postgres.Config{Conn: pool})
}

func (postgresBackend) GooseDialect() goose.Dialect { return goose.DialectPostgres }

// WithMigrationLock uses a transaction-level lock, which also works through a connection pooler. It polls,
// because replicas that blocked on the lock could occupy all of the pooler's connections, and fn needs one.
func (postgresBackend) WithMigrationLock(ctx context.Context, pool *sql.DB, fn func() error) error {
	for {
		lockTx, err := pool.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		var isLocked bool
		if err = lockTx.QueryRowContext(ctx, "SELECT pg_try_advisory_xact_lock(hashtext('noughts'))").Scan(&isLocked); isLocked {
			err = fn()
		}
		_ = lockTx.Rollback() // The transaction has written nothing.
		if isLocked || err != nil {
			return err
		}
		time.Sleep(migrationRetryInterval)
	}
}
