package store_test

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
	"noughts/store/storetest"
)

// openBackup returns a backup with one game, and its rows.
func openBackup(t *testing.T) (backup *store.Store, rows []string) {
	t.Helper()
	url, path := storetest.NewDatabase(t, "sqlite"), store.SQLiteFile(filepath.Join(t.TempDir(), "backup.db"))
	source := openTestStore(t, url)
	recordWin(t, source, cat, bob)
	must(source.Backup(t.Context(), path, ignoreProgress))
	backup = must(store.OpenExisting(t.Context(), path))
	t.Cleanup(func() { assert.NoError(t, backup.Close()) })
	return backup, dumpRows(t, url)
}

func TestRestoreReplacesDataAndKeepsPreviousData(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		t.Chdir(t.TempDir())
		backup, backupRows := openBackup(t)
		rowCount, keptPath, err := backup.Restore(t.Context(), parseBackend(t, url), ignoreProgress)
		require.NoError(t, err)
		assert.Empty(t, keptPath, "a new database has nothing to keep")
		assert.EqualValues(t, len(backupRows), rowCount)

		s := must(store.Open(t.Context(), parseBackend(t, url)))
		recordWin(t, s, ann, bob)
		require.NoError(t, s.Close())
		previousRows := dumpRows(t, url)
		_, keptPath, err = backup.Restore(t.Context(), parseBackend(t, url), ignoreProgress)
		require.NoError(t, err)
		assert.Equal(t, backupRows, dumpRows(t, url))
		assert.Equal(t, previousRows, dumpRows(t, "sqlite:"+keptPath))
	})
}

func TestInterruptedRestoreLeavesDataUnchanged(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		t.Chdir(t.TempDir())
		backup, _ := openBackup(t)
		s := must(store.Open(t.Context(), parseBackend(t, url)))
		recordWin(t, s, ann, bob)
		require.NoError(t, s.Close())
		expected := dumpRows(t, url)
		ctx, cancel := context.WithCancel(t.Context())
		_, _, err := backup.Restore(ctx, parseBackend(t, url), func(int64, int64) { cancel() })
		require.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, expected, dumpRows(t, url))
	})
}

func TestRestoreReplacesCrashedAndCorruptFile(t *testing.T) {
	backup, backupRows := openBackup(t)
	path := filepath.Join(t.TempDir(), "noughts.db")
	recordWin(t, openTestStore(t, "sqlite:"+path), ann, bob)
	crashed := readCrashImage(path)
	for _, image := range []crashImage{crashed, {make([]byte, 1<<20), crashed.wal}} {
		target := image.writeToNewDirectory(t)
		before := must(os.Stat(string(target)))
		_, keptPath, err := backup.Restore(t.Context(), target, ignoreProgress)
		require.NoError(t, err)
		assert.True(t, assert.ObjectsAreEqual(image, readCrashImage(keptPath)))
		assert.Len(t, must(os.ReadDir(filepath.Dir(keptPath))), 3)
		assert.True(t, os.SameFile(before, must(os.Stat(string(target)))), "the file must keep its owner and links")
		assert.Empty(t, must(store.Check(t.Context(), target)))
		assert.Equal(t, backupRows, dumpRows(t, target.String()))
	}
}

func TestRestoreIsRejectedWhileBotRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	var wg sync.WaitGroup
	defer wg.Wait()
	// The subtests run concurrently, because each waits for activity. t.Parallel cannot be used with t.Chdir.
	runConcurrentSubtest := func(name string, test func(*testing.T)) { wg.Go(func() { t.Run(name, test) }) }
	for dialect := range storetest.ServerEnvVars {
		for _, hasHeartbeats := range []bool{true, false} {
			runConcurrentSubtest(dialect, func(t *testing.T) {
				url := storetest.NewDatabase(t, dialect)
				backup, backupRows := openBackup(t)
				storetest.CreateFormat3Tables(t, url)
				open := store.OpenExisting
				if hasHeartbeats {
					open = store.Open
				}
				bot := must(open(t.Context(), parseBackend(t, url)))
				defer func() { assert.NoError(t, bot.Close()) }()
				restoreResult, target := make(chan error), parseBackend(t, url)
				go func() {
					time.Sleep(200 * time.Millisecond)
					_, _, err := backup.Restore(t.Context(), target, ignoreProgress)
					restoreResult <- err
				}()
				for isRunning := true; isRunning; {
					must(bot.CountLiveMatches(t.Context()))
					if hasHeartbeats {
						// The replica's clock is wrong.
						require.NoError(t, bot.SaveHeartbeat(t.Context(), store.Heartbeat{Replica: "one", ConfirmedAt: time.Now().Add(-time.Hour)}))
					}
					select {
					case err := <-restoreResult:
						require.ErrorContains(t, err, "a noughts is running on it")
						isRunning = false
					case <-time.After(100 * time.Millisecond):
					}
				}
				assert.Empty(t, querySQL(t, url, "SELECT id FROM matches"))

				// The bot has crashed, and left its heartbeat.
				_, _, err := backup.Restore(t.Context(), parseBackend(t, url), ignoreProgress)
				require.NoError(t, err)
				assert.Equal(t, backupRows, dumpRows(t, url))
			})
		}
	}
}
