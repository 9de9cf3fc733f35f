//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts/noughtstest"
	"noughts/store"
	"noughts/store/storetest"
)

func startReadyBot(t *testing.T, dir string) *noughtstest.Process {
	t.Helper()
	bot := startBot(t, dir, nil)
	_, err := bot.WaitForURL()
	require.NoError(t, err)
	return bot
}

// assertCommand runs the binary until it exits, and checks its exit code and output.
func assertCommand(t *testing.T, dir string, env environment, expectedCode int, expectedOutput string, args ...string) {
	t.Helper()
	command := startBot(t, dir, env, args...)
	defer time.AfterFunc(waitTimeout, command.Kill).Stop()
	assert.Equal(t, expectedCode, command.Wait(), "%v: %s", args, command.Output())
	assert.Contains(t, command.Output(), expectedOutput, args)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func TestSecondBotIsRejectedByAnyPathButOtherCommandsWork(t *testing.T) {
	t.Parallel()
	dir, otherDir := t.TempDir(), t.TempDir()
	bot, path := startReadyBot(t, dir), filepath.Join(dir, "noughts.db")
	assertCommand(t, dir, nil, 0, "ok   database", "doctor")
	assertCommand(t, dir, nil, 0, "Backed up", "backup", "backup.db")
	assertCommand(t, dir, nil, 0, "Copied", "copy", "sqlite:noughts.db", "sqlite:copy.db")

	require.NoError(t, os.Symlink(path, filepath.Join(otherDir, "symlink.db")))
	require.NoError(t, os.Link(path, filepath.Join(otherDir, "hardlink.db")))
	for _, otherPath := range []string{path, "symlink.db", "hardlink.db"} {
		env := environment{"NOUGHTS_DATABASE_URL": "sqlite:" + otherPath}
		assertCommand(t, otherDir, env, 1, "another noughts is running on it")
		assertCommand(t, otherDir, env, 1, "a running noughts or another process has it open", "restore", filepath.Join(dir, "backup.db"))
	}
	assert.Equal(t, []string{"hardlink.db", "symlink.db"}, listFiles(t, otherDir))
	waitForReadiness(t, bot, "database ok\nweb ok\n")
	bot.Kill()
	startReadyBot(t, dir)
}

func TestRestoreRecoversFromStaleWAL(t *testing.T) {
	t.Parallel()
	dir, telegram := t.TempDir(), startFakePlatform(t, noughtstest.StartFakeTelegram, nil)
	bot, path := startBot(t, dir, telegram.Environment), filepath.Join(dir, "noughts.db")
	board := startGameAndPropose(t, telegram)
	assertCommand(t, dir, nil, 0, "Backed up", "backup", "backup.db")
	pressButton(t, telegram, board, "Accept")
	bot.Kill()
	require.NoError(t, os.WriteFile(path, readFile(t, filepath.Join(dir, "backup.db")), 0o600))

	for _, command := range []string{"run", "doctor"} {
		assertCommand(t, dir, nil, 1, "noughts.db-wal was written for a different file", command)
	}
	assertCommand(t, dir, nil, 1, "is the database itself", "restore", "./noughts.db")
	assertCommand(t, dir, nil, 1, "there is no such file", "restore", "mistyped.db")
	assertCommand(t, dir, nil, 0, "The previous data is in noughts.db.replaced-", "restore", "backup.db")
	_, metrics := fetchPath(t, startReadyBot(t, dir), "/metrics")
	assert.Contains(t, metrics, "noughts_live_games 1")
}

func TestRunSavesBackupBeforeMigrating(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "noughts.db")
	storetest.CreateFormat3Tables(t, "sqlite:"+path)
	olderRelease, err := store.SQLiteFile(path).Connect()
	require.NoError(t, err)
	_, err = olderRelease.ExecContext(t.Context(), "INSERT INTO pings (invitee, since, sent) VALUES ('a', 0, 1)")
	require.NoError(t, err)
	assertCommand(t, dir, nil, 1, "it needs a migration, but another process has it open")
	require.NoError(t, olderRelease.Close())

	bot := startReadyBot(t, dir)
	assert.Contains(t, bot.Output(), "file=noughts.db.format3.backup")
	assert.Zero(t, bot.Terminate())
	assert.NotContains(t, startReadyBot(t, dir).Output(), "backup")
	backupEnv := environment{"NOUGHTS_DATABASE_URL": "sqlite:noughts.db.format3.backup"}
	assertCommand(t, dir, backupEnv, 0, "will migrate it from format 3", "doctor")
	assertCommand(t, dir, backupEnv, 0, "Backed up 1 rows", "backup", "second.db")
}

func TestCommandsReadFromReadOnlyDirectory(t *testing.T) {
	t.Parallel()
	root, err := os.MkdirTemp("", "noughts") //nolint:usetesting // Another user cannot enter the parent of t.TempDir.
	require.NoError(t, err)
	sourceDir := filepath.Join(root, "source")
	t.Cleanup(func() { _, _ = os.Chmod(sourceDir, 0o700), os.RemoveAll(root) })
	require.NoError(t, os.Chmod(root, 0o777))
	require.NoError(t, os.Chmod(filepath.Dir(binaryPath), 0o755))
	require.NoError(t, os.Mkdir(sourceDir, 0o755))

	livePath, stoppedPath := filepath.Join(t.TempDir(), "live.db"), filepath.Join(t.TempDir(), "stopped.db")
	createMatch(t, "sqlite:"+livePath)
	p, _, _ := newTestProcess("sqlite:" + livePath)
	require.NoError(t, backupCommand{livePath + ".backup"}.Run(t.Context(), p))
	require.NoError(t, copyCommand{From: "sqlite:" + livePath, To: "sqlite:" + stoppedPath}.Run(t.Context(), p))
	originalByName := map[string]string{
		"backup.db": livePath + ".backup", "stopped.db": stoppedPath,
		"crashed.db": livePath, "crashed.db-wal": livePath + "-wal", "crashed.db-shm": livePath + "-shm",
		"unindexed.db": livePath, "unindexed.db-wal": livePath + "-wal",
	}
	for name, original := range originalByName {
		require.NoError(t, os.WriteFile(filepath.Join(sourceDir, name), readFile(t, original), 0o444))
	}
	for _, directoryMode := range []os.FileMode{0o555, 0o777} {
		require.NoError(t, os.Chmod(sourceDir, directoryMode))
		for _, name := range []string{"backup.db", "stopped.db", "crashed.db", "unindexed.db"} {
			url, output := "sqlite:source/"+name, name+directoryMode.String()
			for expected, args := range map[string][]string{
				"it is read-only": {"doctor"}, "Backed up 4 rows": {"backup", output}, "Copied 4 rows": {"copy", url, "sqlite:copy-" + output},
			} {
				command := exec.CommandContext(t.Context(), binaryPath, args...)
				command.Dir, command.Env = root, []string{"NOUGHTS_DATABASE_URL=" + url, "NOUGHTS_HTTP_LISTEN=127.0.0.1:0"}
				if os.Geteuid() == 0 {
					// Permissions do not apply to root.
					command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
				}
				printed, err := command.CombinedOutput()
				require.NoError(t, err, "%s in %v: %s", name, directoryMode, printed)
				assert.Contains(t, string(printed), expected)
			}
		}
	}
	assert.Len(t, listFiles(t, sourceDir), len(originalByName))
}

// callbackWriter calls itself on each write.
type callbackWriter func()

func (callback callbackWriter) Write(text []byte) (int, error) {
	callback()
	return len(text), nil
}

func TestBackupDeletesPartialFilesOfKilledBackupsOnly(t *testing.T) {
	liveURL, dir := storetest.NewDatabase(t, "sqlite"), t.TempDir()
	createMatch(t, liveURL)
	for _, name := range []string{
		"monday.db.abcd1234.noughts-partial", "monday.db.abcd1234.noughts-partial-journal", "tuesday.db.123.partial", "video.123.partial",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("content"), 0o600))
	}
	outer, _, _ := newTestProcess(liveURL)
	inner, _, _ := newTestProcess(liveURL)
	// A second backup runs whenever the first draws its progress, which it also does before it renames its file.
	outer.stderr = callbackWriter(func() {
		_ = os.Remove(filepath.Join(dir, "concurrent.db"))
		assert.NoError(t, backupCommand{filepath.Join(dir, "concurrent.db")}.Run(t.Context(), inner))
	})
	require.NoError(t, backupCommand{filepath.Join(dir, "tuesday.db")}.Run(t.Context(), outer))
	assert.Equal(t, []string{"concurrent.db", "tuesday.db", "video.123.partial"}, listFiles(t, dir))
}
