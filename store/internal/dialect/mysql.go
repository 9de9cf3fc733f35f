package dialect

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	driver "github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
)

type mysqlBackend struct {
	serverBackend
	config *driver.Config
}

// mysqlTLSModes maps hosting providers' TLS parameter values to the driver's.
var mysqlTLSModes = map[string]string{
	"disabled": "false", "disable": "false", "false": "false",
	"preferred": "preferred", "prefer": "preferred",
	"required": "skip-verify", "require": "skip-verify", "skip-verify": "skip-verify",
	"accept_invalid_certs": "skip-verify", `{"rejectunauthorized":false}`: "skip-verify",
	"true": "true", "strict": "true", "verify_ca": "true", "verify_identity": "true", `{"rejectunauthorized":true}`: "true",
}

func parseMySQL(s serverBackend, address *url.URL, options url.Values) (Backend, error) {
	config := driver.NewConfig()
	config.User, config.DBName = address.User.Username(), strings.TrimPrefix(address.Path, "/")
	config.Passwd, _ = address.User.Password()
	config.Net, config.Addr = "tcp", net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "3306"))
	config.Logger = &driver.NopLogger{}
	// Interpolating saves two of the three round trips of each statement.
	config.InterpolateParams, config.ParseTime = true, true
	if config.DBName == "" {
		return nil, errors.New("the address needs a database's name after the host")
	}
	for name, values := range options {
		if err := setMySQLOption(config, address.Hostname(), name, values[0]); err != nil {
			return nil, fmt.Errorf("the parameter %q: %w", name, err)
		}
	}
	config.TLSConfig = cmp.Or(config.TLSConfig, "preferred")
	return mysqlBackend{s, config}, nil
}

func setMySQLOption(config *driver.Config, host, name, value string) error {
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name)) {
	case "sslmode", "sslaccept", "ssl", "tls", "usessl":
		mode, found := mysqlTLSModes[strings.ToLower(value)]
		if !found {
			return errors.New("expected DISABLED, PREFERRED, REQUIRED or VERIFY_IDENTITY")
		}
		if config.TLSConfig != "" && config.TLSConfig != mode {
			return errors.New("it conflicts with another TLS parameter; keep one")
		}
		config.TLSConfig = mode
	case "sslca":
		certificates, err := os.ReadFile(value)
		if err != nil {
			return err
		}
		config.TLS = &tls.Config{ServerName: host, RootCAs: x509.NewCertPool()}
		if !config.TLS.RootCAs.AppendCertsFromPEM(certificates) {
			return errors.New("the file contains no PEM certificate")
		}
	case "socket":
		config.Net, config.Addr = "unix", value
	case "reconnect", "charset", "parsetime", "loc", "connectionlimit", "servertimezone",
		"allowpublickeyretrieval", "useunicode", "characterencoding":
		// These are for other clients. Text is always UTF-8, and times are numbers.
	default:
		return errors.New("not known; expected ssl-mode, ssl-ca or socket")
	}
	return nil
}

func (m mysqlBackend) Connect() (*sql.DB, error) {
	connector, err := driver.NewConnector(m.config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

func (m mysqlBackend) ConnectForReading() (*sql.DB, error) { return m.Connect() }

func (mysqlBackend) NewDialector(pool gorm.ConnPool) gorm.Dialector {
	return mysql.New(mysql.Config{Conn: pool, SkipInitializeWithVersion: true})
}

func (mysqlBackend) GooseDialect() goose.Dialect { return goose.DialectMySQL }

func (mysqlBackend) WithMigrationLock(ctx context.Context, pool *sql.DB, fn func() error) error {
	lockConn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer lockConn.Close()
	// Lock names are global to the server, and have at most 64 characters.
	const lockName = "LEFT(CONCAT('noughts.', DATABASE()), 64)"
	var isLocked bool
	if err := lockConn.QueryRowContext(ctx, "SELECT GET_LOCK("+lockName+", 3600)").Scan(&isLocked); err != nil || !isLocked {
		return errors.Join(errors.New("timed out waiting for another replica's migration"), err)
	}
	err = fn()
	_, unlockErr := lockConn.ExecContext(ctx, "DO RELEASE_LOCK("+lockName+")")
	return errors.Join(err, unlockErr)
}
