package main

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

var testPlayer = match.Person{ID: "web:1", Name: "Ann 🎲"}

func newTestProcess(databaseURL string) (p process, stdout, stderr *bytes.Buffer) {
	stdout, stderr = &bytes.Buffer{}, &bytes.Buffer{}
	return process{environment: []string{"NOUGHTS_DATABASE_URL=" + databaseURL}, stdout: stdout, stderr: stderr}, stdout, stderr
}

func openStore(t *testing.T, url string) *store.Store {
	t.Helper()
	backend, err := store.ParseBackend(url)
	require.NoError(t, err)
	db, err := store.Open(t.Context(), backend)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

// createMatch stores one match, and keeps the database open as a running bot would.
func createMatch(t *testing.T, url string) {
	t.Helper()
	m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID, TimeControl: match.TimeControl{TurnTimeout: time.Minute}}, testPlayer, cpu.Easy, time.Now(), rand.New(rand.NewPCG(1, 1)))
	require.NoError(t, openStore(t, url).Create(t.Context(), &store.StoredMatch{ID: 7, Match: m}, "event"))
}

func assertMatchStored(t *testing.T, url string) {
	t.Helper()
	stored, err := openStore(t, url).Load(t.Context(), 7)
	require.NoError(t, err)
	assert.Equal(t, testPlayer, stored.Match.Player(engine.First).Person)
}

func listFiles(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestBackupWritesOneFileThatCopyRestores(t *testing.T) {
	for _, dialect := range storetest.Dialects {
		t.Run(dialect, func(t *testing.T) {
			liveURL, restoredURL, dir := storetest.NewDatabase(t, dialect), storetest.NewDatabase(t, dialect), t.TempDir()
			file := filepath.Join(dir, "backup.db")
			createMatch(t, liveURL)
			p, stdout, stderr := newTestProcess(liveURL)
			require.NoError(t, backupCommand{file}.Run(t.Context(), p))
			assert.Contains(t, stdout.String(), "Backed up 4 rows")
			assert.Contains(t, stderr.String(), "4/4")
			assert.Equal(t, []string{"backup.db"}, listFiles(t, dir))

			restore := copyCommand{From: "sqlite:" + file, To: restoredURL}
			require.NoError(t, restore.Run(t.Context(), p))
			assert.Contains(t, stdout.String(), "Copied 4 rows")
			assertMatchStored(t, restoredURL)
			require.ErrorContains(t, restore.Run(t.Context(), p), "the target already holds data")
		})
	}
}

func TestRejectedCopyDoesNotMigrateTarget(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, targetURL string) {
		sourceURL := storetest.NewDatabase(t, "sqlite")
		createMatch(t, sourceURL)
		backend, err := store.ParseBackend(targetURL)
		require.NoError(t, err)
		storetest.CreateFormat3Tables(t, targetURL)
		require.NoError(t, storetest.Exec(t.Context(), targetURL, "INSERT INTO pings (invitee, since, sent) VALUES ('a', 0, 1)"))

		p, _, _ := newTestProcess("")
		require.ErrorContains(t, copyCommand{From: sourceURL, To: targetURL}.Run(t.Context(), p), "the target already holds data")

		pool, err := backend.Connect()
		require.NoError(t, err)
		defer func() { assert.NoError(t, pool.Close()) }()
		var format int
		require.NoError(t, pool.QueryRowContext(t.Context(), "SELECT MAX(version_id) FROM noughts_migrations").Scan(&format))
		assert.Equal(t, 3, format)
		assert.Error(t, storetest.Exec(t.Context(), targetURL, "SELECT * FROM jobs"), "the table of format 4 must not exist")
	})
}

func TestRejectedBackupLeavesDirectoryUnchanged(t *testing.T) {
	liveURL := storetest.NewDatabase(t, "sqlite")
	createMatch(t, liveURL)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("old.db", []byte("existing content"), 0o600))
	for _, c := range []struct{ database, file, expected string }{
		{liveURL, "old.db", "old.db already exists"},
		{liveURL, "backups/", "the name of a file"},
		{liveURL, "sqlite:new.db", "use noughts copy"},
		{liveURL, "postgres://u:secret@127.0.0.1/n", "use noughts copy"},
		{"sqlite:mistyped.db", "new.db", "sqlite:mistyped.db: there is no such file"},
		{"sqlite:old.db", "new.db", "not a database"},
	} {
		p, stdout, _ := newTestProcess(c.database)
		err := backupCommand{c.file}.Run(t.Context(), p)
		require.ErrorContains(t, err, c.expected)
		assert.NotContains(t, err.Error(), "secret")
		assert.Empty(t, stdout.String())
		assert.Equal(t, []string{"old.db"}, listFiles(t, "."))
	}
	content, err := os.ReadFile("old.db")
	require.NoError(t, err)
	assert.Equal(t, "existing content", string(content))
}

// cancelingWriter cancels a context on its first write: here, when the progress bar is drawn.
type cancelingWriter context.CancelFunc

func (cancel cancelingWriter) Write(text []byte) (int, error) {
	cancel()
	return len(text), nil
}

func TestCanceledBackupLeavesNoFile(t *testing.T) {
	liveURL, dir := storetest.NewDatabase(t, "sqlite"), t.TempDir()
	createMatch(t, liveURL)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, _, _ := newTestProcess(liveURL)
	p.stderr = cancelingWriter(cancel)
	require.ErrorIs(t, backupCommand{filepath.Join(dir, "backup.db")}.Run(ctx, p), context.Canceled)
	assert.Empty(t, listFiles(t, dir))
}

func TestCopyErrorNamesInvalidArgument(t *testing.T) {
	t.Chdir(t.TempDir())
	for command, expected := range map[copyCommand]string{
		{"backup.db", "sqlite:new.db"}:                     "FROM: write it as sqlite:PATH",
		{"sqlite:a.db", "mysql://u:12/secret@127.0.0.1/n"}: "TO: the address is not a URL",
		{"sqlite:mistyped.db", "sqlite:new.db"}:            "sqlite:mistyped.db: there is no such file",
	} {
		p, _, _ := newTestProcess("")
		err := command.Run(t.Context(), p)
		require.ErrorContains(t, err, expected)
		assert.NotContains(t, err.Error(), "secret")
		assert.Empty(t, listFiles(t, "."))
	}
}
