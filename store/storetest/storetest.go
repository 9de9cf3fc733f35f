// Package storetest creates empty databases of each dialect for tests and benchmarks.
package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/store"
	"noughts/store/internal/migrate"
)

// ServerEnvVars maps each server dialect to the environment variable with a server's URL. The URL's user
// must be allowed to create databases.
var ServerEnvVars = map[string]string{"postgres": "NOUGHTS_TEST_POSTGRES", "mysql": "NOUGHTS_TEST_MYSQL"}

// Dialects lists the supported dialects.
var Dialects = []string{"sqlite", "postgres", "mysql"}

// ForEachDialect runs test as a subtest with a new database of each dialect.
func ForEachDialect(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	for _, dialect := range Dialects {
		t.Run(dialect, func(t *testing.T) { test(t, NewDatabase(t, dialect)) })
	}
}

// NewDatabase returns the URL of an empty database that is dropped when the test ends. It skips the test
// if dialect's variable in ServerEnvVars is not set.
func NewDatabase(t testing.TB, dialect string) string {
	t.Helper()
	if dialect == "sqlite" {
		return "sqlite:" + filepath.Join(t.TempDir(), "noughts.db")
	}
	serverURL := os.Getenv(ServerEnvVars[dialect])
	if serverURL == "" {
		t.Skip(ServerEnvVars[dialect], "is not set")
	}
	databaseURL, drop, err := CreateDatabase(t.Context(), serverURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := drop(); err != nil {
			t.Error(err)
		}
	})
	return databaseURL
}

// CreateDatabase creates a database with a random name on the server at serverURL.
func CreateDatabase(ctx context.Context, serverURL string) (databaseURL string, drop func() error, err error) {
	address, err := url.Parse(serverURL)
	if err != nil {
		return "", nil, errors.New("the server's address is not a URL")
	}
	name := "noughts_" + strings.ToLower(rand.Text())
	address.Path = "/" + name
	dropStatement := "DROP DATABASE " + name
	if strings.HasPrefix(address.Scheme, "postgres") {
		dropStatement += " WITH (FORCE)"
	}
	drop = func() error { return Exec(context.WithoutCancel(ctx), serverURL, dropStatement) }
	return address.String(), drop, Exec(ctx, serverURL, "CREATE DATABASE "+name)
}

// CreateFormat3Tables gives the empty database at url the schema of format 3.
func CreateFormat3Tables(t testing.TB, url string) {
	t.Helper()
	backend, err := store.ParseBackend(url)
	require.NoError(t, err)
	pool, err := backend.Connect()
	require.NoError(t, err)
	_, err = migrate.Upgrade(t.Context(), backend, pool, migrate.FormatBaseline)
	require.NoError(t, errors.Join(err, pool.Close()))
}

// Exec runs statement on the database at url, bypassing the store.
func Exec(ctx context.Context, url, statement string) error {
	backend, err := store.ParseBackend(url)
	if err != nil {
		return err
	}
	pool, err := backend.Connect()
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, statement)
	return errors.Join(err, pool.Close())
}
