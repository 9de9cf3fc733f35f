package store_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/profile"
	"noughts/store/storetest"
)

func TestScrubRemovesCopiesLeftByRebalancing(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	s := openTestStore(t, url)
	// The rows grow, which splits their pages, and half of them are then deleted.
	execSQL(t, url, `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2000)
		INSERT INTO profiles SELECT n, n, IIF(n % 2 = 0, 'marker', 'another') || hex(zeroblob(n * 37 % 100)) FROM numbers`,
		"UPDATE profiles SET state = state || hex(zeroblob(version * 53 % 200))",
		"DELETE FROM profiles WHERE state LIKE 'marker%'", "PRAGMA wal_checkpoint(TRUNCATE)")
	require.NotEmpty(t, storetest.CountInFiles(t, url, "marker"), "secure_delete and a checkpoint alone leave copies")

	rowsBefore := dumpRows(t, url)
	require.NoError(t, s.Scrub(t.Context()))
	assert.Empty(t, storetest.CountInFiles(t, url, "marker"))
	assert.Equal(t, rowsBefore, dumpRows(t, url))
	assert.Equal(t, []rowValues{{"integrity_check": "ok"}}, querySQL(t, url, "PRAGMA integrity_check"))
}

func TestScrubKeepsOverflowPages(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	s := openTestStore(t, url)
	expected := updateProfile(t, s, ann, func(p *profile.Profile) { p.SigningKey = strings.Repeat("0123456789", 100_000) })
	require.NoError(t, s.Scrub(t.Context()))
	assert.Equal(t, expected, must(s.LoadProfile(t.Context(), ann.ID)))
}

func TestScrubRejectsAutoVacuum(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	execSQL(t, url, "PRAGMA auto_vacuum = FULL; VACUUM")
	assert.ErrorContains(t, openTestStore(t, url).Scrub(t.Context()), "auto_vacuum")
}

func TestScrubWaitsForReaderWithoutBlockingGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		url := storetest.NewDatabase(t, "sqlite")
		s := openTestStore(t, url)
		recordWin(t, s, zoe, bob)
		backupPool := must(parseBackend(t, url).Connect())
		defer func() { assert.NoError(t, backupPool.Close()) }()
		backup := must(backupPool.Conn(t.Context()))
		defer func() { assert.NoError(t, backup.Close()) }()
		must(backup.ExecContext(t.Context(), "BEGIN; SELECT COUNT(*) FROM players"))

		require.NoError(t, s.Erase(t.Context(), zoe.ID))
		result := make(chan error, 1)
		go func() { result <- s.Scrub(t.Context()) }()
		synctest.Sleep(time.Minute)
		recordWin(t, s, ann, bob)
		require.Empty(t, result)
		var name string
		require.NoError(t, backup.QueryRowContext(t.Context(), "SELECT name FROM players WHERE id = ?", zoe.ID).Scan(&name))
		assert.Equal(t, zoe.Name, name, "the backup's snapshot stays whole")

		must(backup.ExecContext(t.Context(), "COMMIT"))
		synctest.Sleep(time.Second)
		require.Len(t, result, 1)
		require.NoError(t, <-result)
		assert.Empty(t, storetest.CountInFiles(t, url, "zoe"))
	})
}

func TestScrubCoversFreeSpaceOfFormat3File(t *testing.T) {
	url := storetest.NewDatabase(t, "sqlite")
	loadFormat3Fixture(t, url)
	// That release did not set secure_delete. This leaves free pages, and a free block in a page that is in use.
	execSQL(t, url, `PRAGMA secure_delete = OFF;
		INSERT INTO profiles VALUES ('telegram:8', 1, 'Bob'), ('telegram:9', 1, '{}'), ('telegram:7', 1, replace(hex(zeroblob(50000)), '00', 'Bob'));
		DELETE FROM profiles WHERE id IN ('telegram:7', 'telegram:8')`)
	s := openTestStore(t, url)
	require.NoError(t, s.Erase(t.Context(), bob.ID))
	require.NoError(t, s.Scrub(t.Context()))
	assert.Empty(t, storetest.CountInFiles(t, url, "bob"))
}

func BenchmarkScrub100000Games(b *testing.B) {
	s := openTestStore(b, storetest.NewDatabase(b, "sqlite"))
	seedWins(b, s, 100_000, 5000)
	for b.Loop() {
		require.NoError(b, s.Scrub(b.Context()))
	}
}
