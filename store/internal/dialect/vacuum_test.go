package dialect

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The temporary file has no name, so the test shows that its directory is used by making that one unavailable.
func TestVacuumUsesDatabaseDirectoryForTemporaryFile(t *testing.T) {
	file := SQLiteFile(filepath.Join(t.TempDir(), "operator's data", "noughts.db"))
	pool, err := file.Connect()
	require.NoError(t, err)
	defer func() { assert.NoError(t, pool.Close()) }()
	pool.SetMaxOpenConns(1)
	require.NoError(t, file.Vacuum(t.Context(), pool))

	inMissingDirectory := SQLiteFile(filepath.Join(t.TempDir(), "missing", "noughts.db"))
	assert.ErrorContains(t, inMissingDirectory.Vacuum(t.Context(), pool), "not a writable directory")
}
