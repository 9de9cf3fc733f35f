package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"noughts/store"
	"noughts/store/storetest"
)

type (
	rowValues      = storetest.RowValues
	columnsByTable = storetest.ColumnsByTable
)

var querySQL, queryColumns, dumpRows = storetest.QuerySQL, storetest.QueryColumns, storetest.DumpRows

func parseBackend(t testing.TB, url string) store.Backend {
	t.Helper()
	backend, err := store.ParseBackend(url)
	require.NoError(t, err)
	return backend
}

func execSQL(t *testing.T, url string, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		require.NoError(t, storetest.Exec(t.Context(), url, statement))
	}
}

// loadFormat3Fixture turns the empty database at url into a format 3 database with the rows in testdata.
func loadFormat3Fixture(t *testing.T, url string) {
	t.Helper()
	storetest.CreateFormat3Tables(t, url)
	script, err := os.ReadFile(filepath.Join("testdata", "format3_rows.sql"))
	require.NoError(t, err)
	execSQL(t, url, strings.Split(strings.TrimSpace(strings.ReplaceAll(string(script), "\r", "")), ";\n")...)
}
