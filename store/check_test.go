package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
	"noughts/store/storetest"
)

func TestCheckDoesNotInitializeNewDatabase(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		backend := parseBackend(t, url)
		assert.Contains(t, must(store.Check(t.Context(), backend)), "it is new")
		if file, isFile := backend.(store.SQLiteFile); isFile {
			assert.Empty(t, must(os.ReadDir(filepath.Dir(string(file)))))
		}
		assert.Empty(t, queryColumns(t, url))
		assert.Error(t, storetest.Exec(t.Context(), url, "SELECT * FROM noughts_migrations"))
	})
}

func TestCorruptPageFailsCheckAndRestore(t *testing.T) {
	const pageSize = 4096
	url := storetest.NewDatabase(t, "sqlite")
	loadFormat3Fixture(t, url)
	intact := must(os.ReadFile(string(parseBackend(t, url).(store.SQLiteFile))))
	for name, corrupt := range map[string]func(page []byte){
		"matches": func(page []byte) { clear(page) },
		// The page stays well formed, but no longer agrees with its table.
		"players_by_handle": func(page []byte) { page[bytes.LastIndex(page, []byte("telegram"))]++ },
	} {
		pageNumber := must(strconv.Atoi(querySQL(t, url, "SELECT rootpage FROM sqlite_schema WHERE name = '"+name+"'")[0]["rootpage"]))
		content, path := bytes.Clone(intact), store.SQLiteFile(filepath.Join(t.TempDir(), "corrupt.db"))
		corrupt(content[(pageNumber-1)*pageSize:][:pageSize])
		require.NoError(t, os.WriteFile(string(path), content, 0o600))
		_, err := store.Check(t.Context(), path)
		require.ErrorContains(t, err, "corrupt.db is corrupt (", name)

		source := must(store.OpenExisting(t.Context(), path))
		_, _, err = source.Restore(t.Context(), parseBackend(t, url), ignoreProgress)
		require.ErrorContains(t, err, "corrupt.db is corrupt (", name)
		require.NoError(t, source.Close())
	}
}
