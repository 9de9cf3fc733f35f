package dialect

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
)

// extractLocalSettings removes from startupParams, and returns, those that PgBouncer does not accept.
func extractLocalSettings(startupParams map[string]string) map[string]string {
	// Some providers' poolers select the database by options.
	accepted := []string{"application_name", "client_encoding", "datestyle", "timezone", "standard_conforming_strings", "options"}
	settings := map[string]string{}
	for name, value := range startupParams {
		if !slices.Contains(accepted, strings.ToLower(name)) {
			settings[name] = value
			delete(startupParams, name)
		}
	}
	return settings
}

// poolerConnector applies settings in every transaction. In transaction mode a pooler can run each one on a
// different server connection, so a session-level SET would be lost, and would affect other clients.
type poolerConnector struct {
	driver.Connector
	settings map[string]string
}

func (c poolerConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := opened.(*stdlib.Conn)
	if maps.Equal(c.settings, map[string]string{"search_path": "public"}) {
		// This is usually the server's default, and then needs no additional round trips.
		var isDefault bool
		if err := conn.Conn().QueryRow(ctx, "SELECT current_schemas(false) = '{public}'").Scan(&isDefault); err != nil {
			return nil, cmp.Or(err, conn.Close())
		} else if isDefault {
			return conn, nil
		}
	}
	var calls []string
	escapeLiteral := strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace
	for name, value := range c.settings {
		calls = append(calls, fmt.Sprintf("set_config(E'%s', E'%s', true)", escapeLiteral(name), escapeLiteral(value)))
	}
	return poolerConn{conn, "SELECT " + strings.Join(calls, ", ")}, nil
}

// poolerConn runs settingsStatement at the start of each transaction, and wraps any other statement in one.
type poolerConn struct {
	*stdlib.Conn
	settingsStatement string
}

func (c poolerConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	if _, err := c.Conn.ExecContext(ctx, c.settingsStatement, nil); err != nil {
		return nil, cmp.Or(err, tx.Rollback())
	}
	return tx, nil
}

func (c poolerConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	finish, err := c.beginIfIdle(ctx)
	if err != nil {
		return nil, err
	}
	result, err := c.Conn.ExecContext(ctx, query, args)
	return result, finish(err)
}

func (c poolerConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	finish, err := c.beginIfIdle(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := c.Conn.QueryContext(ctx, query, args)
	if err != nil {
		return nil, finish(err)
	}
	return poolerRows{rows.(*stdlib.Rows), finish}, nil
}

// beginIfIdle begins a transaction unless one is open. finish ends the transaction that was begun, if any,
// and returns statementErr or else the error of the commit.
func (c poolerConn) beginIfIdle(ctx context.Context) (finish func(statementErr error) error, err error) {
	if c.Conn.Conn().PgConn().TxStatus() != 'I' {
		return func(statementErr error) error { return statementErr }, nil
	}
	finish = func(statementErr error) error {
		// COMMIT rolls back a transaction whose statement has failed.
		_, err := c.Conn.Conn().Exec(ctx, "COMMIT")
		return cmp.Or(statementErr, err)
	}
	if _, err := c.Conn.ExecContext(ctx, "BEGIN; "+c.settingsStatement, nil); err != nil {
		return nil, finish(err)
	}
	return finish, nil
}

type poolerRows struct {
	*stdlib.Rows
	finish func(statementErr error) error
}

func (r poolerRows) Close() error { return r.finish(r.Rows.Close()) }
