package storetest

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
)

// RowValues maps each non-NULL column to its value, formatted identically for all dialects.
type RowValues map[string]string

// ParseDialect returns the member of Dialects that url selects.
func ParseDialect(url string) string {
	scheme, _, _ := strings.Cut(url, ":")
	return strings.NewReplacer("postgresql", "postgres", "mariadb", "mysql").Replace(scheme)
}

// QuerySQL returns the result of statement on the database at url, bypassing the store.
func QuerySQL(t *testing.T, url, statement string) (result []RowValues) {
	t.Helper()
	backend, err := store.ParseBackend(url)
	require.NoError(t, err)
	pool, err := backend.Connect()
	require.NoError(t, err)
	defer func() { assert.NoError(t, pool.Close()) }()
	rows, err := pool.QueryContext(t.Context(), statement)
	require.NoError(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	require.NoError(t, err)
	for rows.Next() {
		values := make([]any, len(columns))
		for i := range values {
			values[i] = &sql.NullString{}
		}
		require.NoError(t, rows.Scan(values...))
		row := RowValues{}
		for i, column := range columns {
			if value := values[i].(*sql.NullString); value.Valid {
				row[column] = strings.NewReplacer("true", "1", "false", "0").Replace(value.String)
			}
		}
		result = append(result, row)
	}
	require.NoError(t, rows.Err())
	return result
}

// ColumnsByTable maps table names to sorted column names.
type ColumnsByTable map[string][]string

// QueryColumns returns the columns in the database's catalog, except those of the migration table.
func QueryColumns(t *testing.T, url string) ColumnsByTable {
	t.Helper()
	const informationSchemaQuery = "SELECT table_name AS t, column_name AS c FROM information_schema.columns WHERE table_schema = "
	columns := ColumnsByTable{}
	for _, row := range QuerySQL(t, url, map[string]string{
		"sqlite":   "SELECT m.name AS t, i.name AS c FROM sqlite_schema m, pragma_table_info(m.name) i WHERE m.name NOT LIKE 'sqlite%'",
		"postgres": informationSchemaQuery + "current_schema()",
		"mysql":    informationSchemaQuery + "DATABASE()",
	}[ParseDialect(url)]) {
		columns[row["t"]] = append(columns[row["t"]], row["c"])
		slices.Sort(columns[row["t"]])
	}
	delete(columns, "noughts_migrations")
	return columns
}

// DumpRows returns every row of every table as sorted lines.
func DumpRows(t *testing.T, url string) (lines []string) {
	t.Helper()
	for table := range QueryColumns(t, url) {
		for _, row := range QuerySQL(t, url, "SELECT * FROM "+table) {
			lines = append(lines, fmt.Sprint(table, " ", row))
		}
	}
	slices.Sort(lines)
	return lines
}

// FindRowsContaining returns the lines of DumpRows that contain any of substrings, ignoring case.
func FindRowsContaining(t *testing.T, url string, substrings ...string) []string {
	t.Helper()
	return slices.DeleteFunc(DumpRows(t, url), func(line string) bool {
		return !slices.ContainsFunc(substrings, func(substring string) bool {
			return strings.Contains(strings.ToLower(line), strings.ToLower(substring))
		})
	})
}

// CountInFiles returns how often marker occurs, ignoring case, in each file of the SQLite database at url, by file name. It
// omits a file without any. Reading the files releases this process's locks on them.
func CountInFiles(t testing.TB, url, marker string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		path := strings.TrimPrefix(url, "sqlite:") + suffix
		content, err := os.ReadFile(path)
		if err != nil && (suffix == "" || !os.IsNotExist(err)) {
			t.Fatal(err)
		}
		if count := bytes.Count(bytes.ToLower(content), []byte(strings.ToLower(marker))); count > 0 {
			counts[filepath.Base(path)] = count
		}
	}
	return counts
}
