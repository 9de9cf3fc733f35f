package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

func TestConcurrentOpensMigrateOnce(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		backend := parseBackend(t, url)
		var wg sync.WaitGroup
		for range 6 {
			wg.Go(func() {
				if s, err := store.Open(t.Context(), backend); assert.NoError(t, err) {
					assert.NoError(t, s.Close())
				}
			})
		}
		wg.Wait()
		assert.Empty(t, querySQL(t, url, "SELECT version_id FROM noughts_migrations GROUP BY version_id HAVING COUNT(*) > 1"))
		createResignedMatch(t, openTestStore(t, url), newStartedMatch(t, ann, bob), bob)
	})
}

func queryFormatVersion(t *testing.T, url string) string {
	t.Helper()
	return querySQL(t, url, "SELECT MAX(version_id) AS format FROM noughts_migrations")[0]["format"]
}

func TestOpenRejectsUnsupportedFormatWithoutWriting(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		loadFormat3Fixture(t, url)
		backend := parseBackend(t, url)
		takeSnapshot := func() []any {
			if file, isFile := backend.(store.SQLiteFile); isFile {
				return []any{must(os.ReadFile(string(file)))}
			}
			return []any{queryColumns(t, url), dumpRows(t, url), querySQL(t, url, "SELECT * FROM noughts_migrations ORDER BY id")}
		}
		for format, expected := range map[int]string{
			1:   "it is in format 1, from an unreleased build",
			2:   "it is in format 2, from an unreleased build",
			999: "it is in format 999, from a newer release",
		} {
			execSQL(t, url, "DELETE FROM noughts_migrations WHERE version_id > 0",
				fmt.Sprintf("INSERT INTO noughts_migrations (version_id, is_applied) VALUES (%d, TRUE)", format))
			before := takeSnapshot()
			_, err := store.Open(t.Context(), backend)
			require.ErrorContains(t, err, expected)
			assert.Equal(t, before, takeSnapshot())
		}
	})
}

func TestOpenUpgradesFormat3WithoutChangingRows(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		loadFormat3Fixture(t, url)
		expected := dumpRows(t, url)
		openTestStore(t, url)
		assert.Equal(t, "4", queryFormatVersion(t, url))
		assert.Equal(t, expected, dumpRows(t, url))
	})
}

func TestCheckBackupAndCopyDoNotMigrateFormat3(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		loadFormat3Fixture(t, url)
		expected := dumpRows(t, url)
		assert.Equal(t, "the bot will migrate it from format 3 to 4", must(store.Check(t.Context(), parseBackend(t, url))))
		source := must(store.OpenExisting(t.Context(), parseBackend(t, url)))
		defer func() { assert.NoError(t, source.Close()) }()
		backup, targetURL := store.SQLiteFile(filepath.Join(t.TempDir(), "backup.db")), storetest.NewDatabase(t, "sqlite")
		assert.EqualValues(t, len(expected), must(source.Backup(t.Context(), backup, ignoreProgress)))
		assert.EqualValues(t, len(expected), must(source.Copy(t.Context(), openTestStore(t, targetURL), ignoreProgress)))

		for url, expectedFormat := range map[string]string{url: "3", backup.String(): "3", targetURL: "4"} {
			assert.Equal(t, expectedFormat, queryFormatVersion(t, url), url)
			assert.Equal(t, expected, dumpRows(t, url), url)
		}
		assert.NotContains(t, queryColumns(t, url), "jobs")
	})
}

func TestMySQLMigrationsAreRepeatableAfterCrash(t *testing.T) {
	url := storetest.NewDatabase(t, "mysql")
	openTestStore(t, url)
	expected := queryColumns(t, url)
	execSQL(t, url, "DELETE FROM noughts_migrations WHERE version_id > 0")
	openTestStore(t, url)
	assert.Equal(t, expected, queryColumns(t, url))
}

func TestOpenExistingCreatesNothing(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		backend := parseBackend(t, url)
		if file, isFile := backend.(store.SQLiteFile); isFile {
			_, err := store.OpenExisting(t.Context(), backend)
			require.ErrorContains(t, err, "there is no such file")
			assert.NoFileExists(t, string(file))
		}
		execSQL(t, url, "CREATE TABLE orders (id INTEGER)")
		_, err := store.OpenExisting(t.Context(), backend)
		require.ErrorContains(t, err, "noughts has never used it")
		assert.Equal(t, columnsByTable{"orders": {"id"}}, queryColumns(t, url))

		loadFormat3Fixture(t, url)
		s, err := store.OpenExisting(t.Context(), backend)
		require.NoError(t, err)
		assert.NoError(t, s.Close())
	})
}

func TestFormat3RowsDecodeCompletely(t *testing.T) {
	const won, live, challenge, resigned match.ID = 1<<62 + 1, 1<<62 + 2, 1<<62 + 3, 1<<62 + 4
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		loadFormat3Fixture(t, url)
		s := openTestStore(t, url)
		loadMatch := func(id match.ID) store.StoredMatch {
			stored, err := s.Load(t.Context(), id)
			require.NoError(t, err)
			return stored
		}
		assert.Equal(t, match.Result{Ending: match.ByLine, Winner: engine.First}, loadMatch(won).Match.Result)
		assert.Len(t, loadMatch(won).Match.Moves, 5)
		assert.True(t, loadMatch(won).Primary.Closed)
		assert.Equal(t, match.Result{Ending: match.ByResignation, Winner: engine.Second}, loadMatch(resigned).Match.Result)
		assert.Equal(t, cpu.Hard, loadMatch(resigned).Match.Player(engine.Second).Level)
		assert.True(t, loadMatch(resigned).Primary.Private)
		assert.EqualExportedValues(t, match.Match{
			Game: engine.Classic.ID, TimeControl: match.TimeControl{TurnTimeout: time.Minute, CPUDelay: 600 * time.Millisecond}, Host: engine.First, Phase: match.PhaseChallenge,
			Players: []match.Player{{Person: ann}, {Handle: "cat", Invited: true}}, Deadline: startTime.Add(5 * time.Minute),
		}, loadMatch(challenge).Match)
		assert.True(t, loadMatch(challenge).Primary.SuppressMention)

		game := loadMatch(live)
		assert.EqualExportedValues(t, match.Match{
			Setup: classicSetup, Host: engine.First, Phase: match.PhasePlaying,
			Players: []match.Player{{Person: bob, Impulses: cpu.Impulses{FavorsBottomRight: true}}, {Person: ann}},
			Moves:   []engine.Move{{To: 4}}, Proposal: match.Proposal{Steps: []match.Step{{To: new(engine.Cell(8))}}}, Deadline: startTime.Add(time.Minute),
		}, game.Match)
		assert.Equal(t, delivery.Message{
			Platform: "telegram", Chat: "-1001234567890123", Topic: "7", ID: "41", EditToken: "permit", TextOnly: true, RepostCount: 1,
			Revision: 12, Stale: true, TurnUndelivered: true, FailureCount: 2, LeaseOwner: "one", LeaseExpiry: startTime.Add(5 * time.Second).Local(), InFlightRevision: 12,
		}, game.Primary)
		assert.Equal(t, match.Tally{Losses: 1}, game.HeadToHeadTally)
		assert.Equal(t, []uint32{1, 1 << 31}, game.RecentEventHashes)
		assert.Equal(t, []time.Time{startTime, startTime.Add(time.Minute)}, []time.Time{game.MatchOrMessageDueAt.UTC(), game.MatchDueAt.UTC()})

		assert.Equal(t, match.Record{
			Person: bob, HumanTally: match.Tally{Losses: 1}, TallyByLevel: map[cpu.Level]match.Tally{cpu.Hard: {Losses: 1}}, Version: 2,
		}, loadRecord(t, s, bob))
		assert.Equal(t, liveCounts{games: 1, challenges: 1}, countLive(t, s, ann))
		assert.False(t, tryConsumeMention(t, s, "telegram@cat", startTime, 1))
		require.ErrorIs(t, s.Create(t.Context(), newStoredMatch(newStartedMatch(t, ann, bob)), "telegram:9005"), store.ErrDuplicate)

		accepted, err := game.Match.AcceptProposal(ann, 1, startTime)
		require.NoError(t, err)
		game.Match = accepted.HandleDeadline(startTime.Add(time.Hour))
		require.NoError(t, s.Save(t.Context(), &game, nil))
		assert.Equal(t, match.Record{
			Person: ann, HumanTally: match.Tally{Wins: 2}, TallyByLevel: map[cpu.Level]match.Tally{}, Streak: 2, BestStreak: 2, Version: 2,
		}, loadRecord(t, s, ann))
	})
}
