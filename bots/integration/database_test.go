package integration_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/store"
)

// migratedSQLiteFile caches the content of an empty, migrated database. Copying it is cheaper than migrating per test.
var migratedSQLiteFile struct {
	sync.Mutex
	content []byte
}

// newMigratedDatabase returns the URL of a new SQLite database with the current schema.
func newMigratedDatabase(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "noughts.db")
	migratedSQLiteFile.Lock()
	defer migratedSQLiteFile.Unlock()
	if migratedSQLiteFile.content == nil {
		require.NoError(t, openStore(t, "sqlite:"+path).Close())
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		migratedSQLiteFile.content = content
	}
	require.NoError(t, os.WriteFile(path, migratedSQLiteFile.content, 0o600))
	return "sqlite:" + path
}

func openStore(t testing.TB, databaseURL string) *store.Store {
	backend, err := store.ParseBackend(databaseURL)
	require.NoError(t, err)
	db, err := store.Open(t.Context(), backend)
	require.NoError(t, err)
	return db
}
