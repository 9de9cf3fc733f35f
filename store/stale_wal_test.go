package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/store"
)

// crashImage is the content of an SQLite database's files, as SIGKILL would leave them.
type crashImage struct{ database, wal []byte }

func readCrashImage(path string) crashImage {
	return crashImage{must(os.ReadFile(path)), must(os.ReadFile(path + "-wal"))}
}

func (c crashImage) writeToNewDirectory(t *testing.T) store.SQLiteFile {
	t.Helper()
	path := filepath.Join(t.TempDir(), "moved.db")
	require.NoError(t, os.WriteFile(path, c.database, 0o600))
	require.NoError(t, os.WriteFile(path+"-wal", c.wal, 0o600))
	return store.SQLiteFile(path)
}

// startBotStore opens path as the run command does. Without hasGenerations its WAL is like one of format 3's releases.
func startBotStore(t *testing.T, path string, hasGenerations bool) (s *store.Store, stop func()) {
	t.Helper()
	s = must(store.OpenForBot(t.Context(), store.SQLiteFile(path), func(string) {}))
	ctx, cancel := context.WithCancel(t.Context())
	if hasGenerations {
		go s.RunCheckpointer(ctx, func(err error) { t.Error(err) })
		synctest.Wait()
	}
	return s, func() {
		cancel()
		synctest.Wait()
		assert.NoError(t, s.Close())
	}
}

func TestStaleWALIsRejectedBeforeAnyWrite(t *testing.T) {
	for _, hasGenerations := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			directory := t.TempDir()
			path, backupPath := filepath.Join(directory, "noughts.db"), filepath.Join(directory, "backup.db")
			s, stop := startBotStore(t, path, hasGenerations)
			recordWin(t, s, ann, bob)
			stop()
			replacements := map[string][]byte{"a copy of the stopped file": must(os.ReadFile(path))}

			s, stop = startBotStore(t, path, hasGenerations)
			defer stop()
			must(s.Backup(t.Context(), store.SQLiteFile(backupPath), ignoreProgress))
			replacements["a backup"] = must(os.ReadFile(backupPath))
			execSQL(t, "sqlite:"+backupPath, "PRAGMA journal_mode = WAL")
			replacements["a backup of format 3's releases"] = must(os.ReadFile(backupPath))
			assertRejected := func(stage string) {
				for name, replacement := range replacements {
					image := crashImage{replacement, readCrashImage(path).wal}
					restored, message := image.writeToNewDirectory(t), fmt.Sprint(name, ", ", stage, ", generations: ", hasGenerations)
					_, runErr := store.OpenForBot(t.Context(), restored, func(string) {})
					_, readErr := store.OpenExisting(t.Context(), restored)
					_, copyErr := store.OpenEmpty(t.Context(), restored)
					for _, err := range []error{runErr, readErr, copyErr} {
						require.ErrorContains(t, err, "moved.db-wal was written for a different file", message)
					}
					assert.True(t, assert.ObjectsAreEqual(image, readCrashImage(string(restored))), message)
				}
			}
			if hasGenerations {
				recordWin(t, s, ann, bob)
				assertRejected("after one game")
				execSQL(t, "sqlite:"+path, "PRAGMA wal_checkpoint(TRUNCATE)")
				recordWin(t, s, ann, bob)
				time.Sleep(time.Second)
				assertRejected("after a restart of the WAL")
			}
			growDatabase := func() {
				for range 20 {
					recordWin(t, s, ann, bob)
				}
			}
			growDatabase()
			if !hasGenerations {
				// This copy is still the file that the WAL started from.
				stoppedCopy := replacements["a copy of the stopped file"]
				delete(replacements, "a copy of the stopped file")
				assertRejected("after growth")
				replacements["a copy of the stopped file"] = stoppedCopy
			}
			execSQL(t, "sqlite:"+path, "PRAGMA wal_checkpoint(TRUNCATE)")
			growDatabase()
			assertRejected("after a checkpoint and growth")
		})
	}
}

func TestOwnWALIsAcceptedAtAnyPointOfCheckpoint(t *testing.T) {
	const pageSize = 4096
	for _, hasGenerations := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			path, rng, gameCount := filepath.Join(t.TempDir(), "noughts.db"), rand.New(rand.NewPCG(3, 3)), 0
			assertAccepted := func(image crashImage) {
				s := must(store.OpenExisting(t.Context(), image.writeToNewDirectory(t)))
				assert.Equal(t, gameCount, loadRecord(t, s, ann).TotalTally().Wins)
				require.NoError(t, s.Close())
			}
			for range 3 {
				s, stop := startBotStore(t, path, hasGenerations)
				for range 6 {
					for range 1 + rng.IntN(5) {
						recordWin(t, s, ann, bob)
						gameCount++
					}
					time.Sleep(time.Duration(rng.IntN(400)) * time.Millisecond)
					synctest.Wait()
					before := readCrashImage(path)
					assertAccepted(before)

					execSQL(t, "sqlite:"+path, "PRAGMA wal_checkpoint(PASSIVE)")
					after := readCrashImage(path)
					assertAccepted(after)
					// An interrupted checkpoint has written any subset of its pages.
					addedPageCount := rng.IntN(1 + (len(after.database)-len(before.database))/pageSize)
					interrupted := append(before.database, make([]byte, addedPageCount*pageSize)...) //nolint:gocritic // before is not used again.
					for offset := 0; offset < len(interrupted); offset += pageSize {
						if rng.IntN(2) == 0 {
							copy(interrupted[offset:offset+pageSize], after.database[offset:])
						}
					}
					// The WAL ends in a torn write.
					assertAccepted(crashImage{interrupted, slices.Concat(after.wal, after.wal[32:32+rng.IntN(3*pageSize)])})
					if rng.IntN(3) == 0 {
						execSQL(t, "sqlite:"+path, "PRAGMA wal_checkpoint(TRUNCATE)")
						assertAccepted(readCrashImage(path))
					}
				}
				stop()
			}
		})
	}
}
