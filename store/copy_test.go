package store_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

func ignoreProgress(_, _ int64) {}

// openPopulatedStore opens the fixture with an added job and more than InsertBatchSize rows in one table.
func openPopulatedStore(t *testing.T, url string) *store.Store {
	t.Helper()
	loadFormat3Fixture(t, url)
	values := `('back\slash ? $1 ''', 0, 0)`
	for i := range 2 * store.InsertBatchSize {
		values += fmt.Sprintf(", ('invitee %d', %d, 1)", i, i)
	}
	execSQL(t, url, "INSERT INTO pings (invitee, since, sent) VALUES "+values)
	s := openTestStore(t, url)
	enqueueJobs(t, s, store.Job{Kind: testJobKind, Key: "a", Payload: `{"n":1}`, RunAt: startTime})
	return s
}

func TestCopyPreservesRowsBetweenAllDialects(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, from string) {
		source := openPopulatedStore(t, from)
		createResignedMatch(t, source, newStartedMatch(t, bob, match.Person{ID: "web:1", Name: "<\"\\\t\n\\N>", Handle: "é"}), bob)
		expected := dumpRows(t, from)
		storetest.ForEachDialect(t, func(t *testing.T, to string) {
			var lastProgress [2]int64
			rowCount, err := source.Copy(t.Context(), openTestStore(t, to), func(copied, total int64) { lastProgress = [2]int64{copied, total} })
			require.NoError(t, err)
			assert.Equal(t, expected, dumpRows(t, to))
			assert.EqualValues(t, len(expected), rowCount)
			assert.Equal(t, [2]int64{rowCount, rowCount}, lastProgress)
		})
	})
}

func TestCopyReadsSnapshotWithoutBlockingWriters(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, from string) {
		source, to := openPopulatedStore(t, from), storetest.NewDatabase(t, "sqlite")
		expected := dumpRows(t, from)
		writer, gameCount := openTestStore(t, from), 0
		_, err := source.Copy(t.Context(), openTestStore(t, to), func(_, _ int64) {
			createResignedMatch(t, writer, newStartedMatch(t, ann, bob), bob)
			gameCount++
		})
		require.NoError(t, err)
		assert.Equal(t, expected, dumpRows(t, to))
		assert.Greater(t, gameCount, 5)
	})
}

func TestBackupWritesPrivateFileWithEqualRows(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, from string) {
		source, path := openPopulatedStore(t, from), filepath.Join(t.TempDir(), "new", "100% a?b#c.db")
		rowCount, err := source.Backup(t.Context(), store.SQLiteFile(path), ignoreProgress)
		require.NoError(t, err)
		expected := dumpRows(t, from)
		assert.Equal(t, expected, dumpRows(t, "sqlite:"+path))
		assert.EqualValues(t, len(expected), rowCount)
		if runtime.GOOS != "windows" {
			assert.EqualValues(t, 0o600, must(os.Stat(path)).Mode())
		}
	})
}

func TestCopyRejectsNonEmptyTarget(t *testing.T) {
	source := openPopulatedStore(t, storetest.NewDatabase(t, "sqlite"))
	storetest.ForEachDialect(t, func(t *testing.T, to string) {
		target := openTestStore(t, to)
		tryConsumeMention(t, target, "somebody", startTime, 1)
		before := dumpRows(t, to)
		_, err := source.Copy(t.Context(), target, ignoreProgress)
		require.ErrorContains(t, err, "the target already holds data")
		assert.Equal(t, before, dumpRows(t, to))
	})
}

func TestCopyComparesRowCountOfEachTable(t *testing.T) {
	source, to := openPopulatedStore(t, storetest.NewDatabase(t, "sqlite")), storetest.NewDatabase(t, "sqlite")
	target := openTestStore(t, to)
	// The trigger moves one row to another table, so the total row count still matches.
	execSQL(t, to, `CREATE TRIGGER move_row AFTER INSERT ON pings WHEN NEW.invitee = 'invitee 0' BEGIN
		DELETE FROM pings WHERE invitee = NEW.invitee;
		INSERT INTO cooldowns (account, community, since) VALUES ('a', 'b', 0);
	END`)
	_, err := source.Copy(t.Context(), target, ignoreProgress)
	require.ErrorContains(t, err, "table cooldowns has")
	assert.Empty(t, dumpRows(t, to))
}

func TestCanceledCopyLeavesTargetEmpty(t *testing.T) {
	source := openPopulatedStore(t, storetest.NewDatabase(t, "sqlite"))
	storetest.ForEachDialect(t, func(t *testing.T, to string) {
		target := openTestStore(t, to)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := source.Copy(ctx, target, func(_, _ int64) { cancel() })
		require.ErrorIs(t, err, context.Canceled)
		assert.Empty(t, dumpRows(t, to))
		_, err = source.Copy(t.Context(), target, ignoreProgress)
		require.NoError(t, err)
	})
}

func TestCopyCanceledAfterLastRowReportsActualOutcome(t *testing.T) {
	from, to := storetest.NewDatabase(t, "sqlite"), storetest.NewDatabase(t, "sqlite")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := openPopulatedStore(t, from).Copy(ctx, openTestStore(t, to), func(copied, total int64) {
		if copied == total {
			cancel()
		}
	})
	if err != nil {
		assert.Empty(t, dumpRows(t, to))
	} else {
		assert.Equal(t, dumpRows(t, from), dumpRows(t, to))
	}
}
