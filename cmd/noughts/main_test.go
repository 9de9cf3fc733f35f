package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
	"noughts/bots/telegram/telegramtest"
	"noughts/cmd/noughts/noughtstest"
)

// binaryPath is the built bot, which each test runs in its own directory.
var binaryPath string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "noughts")
	if err == nil {
		binaryPath, err = noughtstest.BuildBinary(context.Background(), dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
	_ = os.RemoveAll(dir)
}

// waitTimeout can be long, because only a failing test reaches it.
const waitTimeout = 30 * time.Second

type environment = noughtstest.Environment

var testUser = bottest.User{ID: 101, Name: "Ann", Handle: "ann_a"}

func startBot(t *testing.T, dir string, env environment, args ...string) *noughtstest.Process {
	t.Helper()
	bot, err := noughtstest.StartProcess(t.Context(), binaryPath, dir, env, args...)
	require.NoError(t, err)
	t.Cleanup(func() {
		bot.Kill()
		for _, secret := range []string{discordtest.Token, telegramtest.Token, "interaction-token", "wrong-token", "hunter2"} {
			assert.NotContains(t, bot.Output(), secret)
		}
	})
	return bot
}

type fakePlatformStarter func(bottest.Network, string, *bottest.Balancer) (noughtstest.FakePlatform, error)

func startFakePlatform(t *testing.T, start fakePlatformStarter, balancer *bottest.Balancer) noughtstest.FakePlatform {
	t.Helper()
	return startFakePlatformOn(t, bottest.Loopback{}, start, balancer)
}

func startFakePlatformOn(t *testing.T, network bottest.Network, start fakePlatformStarter, balancer *bottest.Balancer) noughtstest.FakePlatform {
	t.Helper()
	platform, err := start(network, bottest.LookupSpecsDir(), balancer)
	require.NoError(t, err)
	t.Cleanup(func() {
		platform.Close()
		assert.Empty(t, platform.Transcript().Violations())
	})
	return platform
}

func fetchPath(t *testing.T, bot *noughtstest.Process, path string) (int, string) {
	t.Helper()
	status, body, err := bot.Get(t.Context(), path)
	require.NoError(t, err)
	return status, body
}

func waitForReadiness(t *testing.T, bot *noughtstest.Process, expectedBody string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, body, _ := bot.Get(t.Context(), "/readyz")
		assert.Equal(c, expectedBody, body)
	}, waitTimeout, 20*time.Millisecond)
}

// waitForOutput polls, because the output pipe can lag behind the bot's sockets.
func waitForOutput(t *testing.T, bot *noughtstest.Process, text string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Contains(c, bot.Output(), text) }, waitTimeout, 20*time.Millisecond)
}

func waitForText(t *testing.T, chat bottest.Chat, text string) bottest.Message {
	t.Helper()
	m, found := chat.Transcript().WaitForMessage(testUser.DM(), waitTimeout, func(m bottest.Message) bool { return strings.Contains(m.Text, text) })
	require.True(t, found, "timed out waiting for %q; latest message: %q", text, m.Text)
	return m
}

func pressButton(t *testing.T, chat bottest.Chat, m bottest.Message, label string) {
	t.Helper()
	button, found := m.FindButton(label)
	require.True(t, found, label)
	_, responded := chat.Press(testUser, m, button.Data).WaitForResponse(waitTimeout)
	require.True(t, responded, label)
}

// startGameAndPropose starts a CPU game and proposes the top left cell.
func startGameAndPropose(t *testing.T, platform bottest.Platform) bottest.Message {
	t.Helper()
	select {
	case <-platform.Ready():
	case <-time.After(waitTimeout):
		require.FailNow(t, "timed out waiting for the bot to connect")
	}
	platform.SendCommand(testUser, testUser.DM(), bottest.Command{Name: "play", Level: "perfect"})
	pressButton(t, platform, waitForText(t, platform, "Ann's turn"), "·")
	return waitForText(t, platform, "top left?")
}

func TestDefaultConfigServesWebPage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	bot := startBot(t, dir, nil)
	waitForReadiness(t, bot, "database ok\nweb ok\n")
	url, _ := bot.WaitForURL()
	waitForOutput(t, bot, "Play at "+url)
	waitForOutput(t, bot, "NOUGHTS_DISCORD_TOKEN or NOUGHTS_TELEGRAM_TOKEN")
	assert.FileExists(t, filepath.Join(dir, "noughts.db"))
	for path, expected := range map[string]string{"/": "<title>noughts", "/healthz": "ok", "/metrics": "noughts_live_games 0"} {
		status, body := fetchPath(t, bot, path)
		assert.Equal(t, http.StatusOK, status)
		assert.Contains(t, body, expected)
	}
}

func TestGamesOnBothPlatformsResumeAfterSIGKILL(t *testing.T) {
	t.Parallel()
	discord, telegram := startFakePlatform(t, noughtstest.StartFakeDiscord, nil), startFakePlatform(t, noughtstest.StartFakeTelegram, nil)
	dir, env := t.TempDir(), discord.Environment.With(telegram.Environment, environment{"NOUGHTS_LOG_FORMAT": "json", "NOUGHTS_LOG_LEVEL": "debug"})
	bot := startBot(t, dir, env)
	boards := map[bottest.Chat]bottest.Message{discord.Platform: startGameAndPropose(t, discord), telegram.Platform: startGameAndPropose(t, telegram)}
	status, _ := fetchPath(t, bot, "/")
	assert.Equal(t, http.StatusNotFound, status, "a token must disable the web page")
	bot.Kill()

	bot = startBot(t, dir, env)
	waitForReadiness(t, bot, "database ok\ndiscord ok\ntelegram ok\n")
	for chat, m := range boards {
		pressButton(t, chat, m, "Accept")
		m = waitForText(t, chat, "pick a cell")
		assert.Equal(t, "X../.O./...", m.FormatGrid())
		pressButton(t, chat, m, "Resign")
		pressButton(t, chat, m, "Resign")
		waitForText(t, chat, "CPU wins")
		chat.SendCommand(testUser, testUser.DM(), bottest.Command{Name: "stats"})
		waitForText(t, chat, "Wins 0 · Losses 1 · Draws 0")
	}
	_, metrics := fetchPath(t, bot, "/metrics")
	assert.Contains(t, metrics, `noughts_presses_total{platform="discord"} 3`)
	for _, name := range []string{"press_latency_seconds_count", "live_games", "rate_limited_total", "outbox_depth", "clock_lateness_seconds_count"} {
		assert.Contains(t, metrics, "\nnoughts_"+name)
	}
	for _, line := range bot.FindLinesContaining("") {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}

func TestSIGTERMCompletesInFlightPresses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	for name, start := range map[string]fakePlatformStarter{"discord": noughtstest.StartFakeDiscord, "telegram": noughtstest.StartFakeTelegram} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			platform := startFakePlatform(t, start, nil)
			bot := startBot(t, t.TempDir(), platform.Environment)
			m, responseStarted := startGameAndPropose(t, platform), make(chan struct{}, 10)
			platform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
				// An edit from before the press may still be pending.
				if call.IsResponse {
					responseStarted <- struct{}{}
				}
				return bottest.FaultSlow
			})
			accept, _ := m.FindButton("Accept")
			exchange := platform.Press(testUser, m, accept.Data)
			<-responseStarted
			assert.Zero(t, bot.Terminate())
			_, responded := exchange.WaitForResponse(0)
			assert.True(t, responded)
			m, _ = platform.Transcript().Find(m.Room, m.ID)
			assert.Regexp(t, "^X", m.FormatGrid())
		})
	}
}

func TestUnreachablePlatformDoesNotStopOtherPlatform(t *testing.T) {
	for report, c := range map[string]struct {
		startReachable fakePlatformStarter
		unreachableEnv environment
	}{
		"database ok\ndiscord ok\ntelegram down\n": {noughtstest.StartFakeDiscord, environment{"NOUGHTS_TELEGRAM_TOKEN": telegramtest.Token}},
		"database ok\ndiscord down\ntelegram ok\n": {noughtstest.StartFakeTelegram, environment{"NOUGHTS_DISCORD_TOKEN": discordtest.Token}},
	} {
		platform := startFakePlatform(t, c.startReachable, nil)
		bot := startBot(t, t.TempDir(), platform.Environment.With(c.unreachableEnv))
		startGameAndPropose(t, platform)
		waitForReadiness(t, bot, report)
		status, _ := fetchPath(t, bot, "/readyz")
		assert.Equal(t, http.StatusServiceUnavailable, status)
		status, _ = fetchPath(t, bot, "/readyz?any")
		assert.Equal(t, http.StatusOK, status)
	}
}

func TestReadinessFailsWhenNoPlatformIsConnected(t *testing.T) {
	t.Parallel()
	bot := startBot(t, t.TempDir(), environment{
		"NOUGHTS_DISCORD_TOKEN": discordtest.Token, "NOUGHTS_DISCORD_PUBLIC_KEY": strings.Repeat("0", 64),
		"NOUGHTS_TELEGRAM_TOKEN": telegramtest.Token, "NOUGHTS_TELEGRAM_WEBHOOK_URL": "https://bot.example",
	})
	waitForOutput(t, bot, "could not register the commands")
	status, report := fetchPath(t, bot, "/readyz?any")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Equal(t, "database ok\ndiscord down\ntelegram down\n", report)
}

func TestConfigErrorExitsWithOneLineNamingVariable(t *testing.T) {
	t.Parallel()
	discord, telegram := startFakePlatform(t, noughtstest.StartFakeDiscord, nil), startFakePlatform(t, noughtstest.StartFakeTelegram, nil)
	occupiedAddress := strings.TrimPrefix(telegram.Environment["NOUGHTS_TELEGRAM_API_URL"], "http://")
	for variableName, env := range map[string]environment{
		"NOUGHTS_DISCORD_TOKEN":  discord.Environment.With(environment{"NOUGHTS_DISCORD_TOKEN": "wrong-token"}),
		"NOUGHTS_TELEGRAM_TOKEN": telegram.Environment.With(environment{"NOUGHTS_TELEGRAM_TOKEN": "1:wrong-token"}),
		"NOUGHTS_HTTP_LISTEN":    {"NOUGHTS_HTTP_LISTEN": occupiedAddress},
		"NOUGHTS_GAME_TURN_TIME": {"NOUGHTS_GAME_TURN_TIME": "soon"},
		"NOUGHTS_GAME_PICTURES":  {"NOUGHTS_GAME_PICTURE": "true"},
		"NOUGHTS_DATABASE_URL":   {"NOUGHTS_DATABASE_URL": "postgres://ann:hunter2@127.0.0.1:1/games"},
	} {
		bot := startBot(t, t.TempDir(), env)
		assert.Equal(t, 1, bot.Wait(), variableName)
		if lines := bot.FindLinesContaining("noughts: "); assert.Len(t, lines, 1, bot.Output()) {
			assert.Contains(t, lines[0], variableName)
			assert.True(t, strings.HasSuffix(bot.Output(), lines[0]))
		}
		doctor := startBot(t, t.TempDir(), env, "doctor")
		assert.Equal(t, 1, doctor.Wait(), variableName)
		assert.Contains(t, doctor.Output(), variableName)
	}
}

func TestDoctorPrintsInviteLinks(t *testing.T) {
	t.Parallel()
	doctor := startBot(t, t.TempDir(), startFakePlatform(t, noughtstest.StartFakeDiscord, nil).Environment.With(startFakePlatform(t, noughtstest.StartFakeTelegram, nil).Environment), "doctor")
	assert.Zero(t, doctor.Wait())
	assert.Contains(t, doctor.Output(), "https://discord.com/oauth2/authorize?client_id=900000001&scope=bot%20applications.commands&permissions=274877942784")
	assert.Contains(t, doctor.Output(), "https://discord.com/oauth2/authorize?client_id=900000001&integration_type=1&scope=applications.commands")
	assert.Contains(t, doctor.Output(), "https://t.me/NoughtsBot?startgroup=play")
}

func TestHelpAndVersionPrintAndExitZero(t *testing.T) {
	t.Parallel()
	for argument, expected := range map[string]string{
		"--help": "--config=FILE", "help": "Commands:", "help copy": "Usage: noughts copy <from> <to>",
		"version": runtime.Version(), "--version": runtime.Version(),
	} {
		bot := startBot(t, t.TempDir(), nil, strings.Fields(argument)...)
		assert.Zero(t, bot.Wait())
		assert.Contains(t, bot.Output(), expected)
	}
}

func TestMetricsAreNotServedOnWebhookListener(t *testing.T) {
	t.Parallel()
	balancer := bottest.NewBalancer(bottest.Loopback{})
	discord, telegram := startFakePlatform(t, noughtstest.StartFakeDiscord, balancer), startFakePlatform(t, noughtstest.StartFakeTelegram, balancer)
	bot := startBot(t, t.TempDir(), discord.Environment.With(telegram.Environment))
	url, err := bot.WaitForURL()
	require.NoError(t, err)
	balancer.SetReplicas(url)
	startGameAndPropose(t, discord)
	startGameAndPropose(t, telegram)
	status, _ := fetchPath(t, bot, "/metrics")
	assert.Equal(t, http.StatusNotFound, status)

	bot = startBot(t, t.TempDir(), environment{"NOUGHTS_METRICS_LISTEN": "127.0.0.1:0"})
	status, _ = fetchPath(t, bot, "/metrics")
	assert.Equal(t, http.StatusNotFound, status)
	_, address, _ := strings.Cut(bot.FindLinesContaining("serving metrics")[0], "listen=")
	_, metrics, err := noughtstest.Get(t.Context(), "http://"+address+"/metrics")
	require.NoError(t, err)
	assert.Contains(t, metrics, "noughts_live_games 0")
}

func TestBinaryImportsNoTestPackage(t *testing.T) {
	t.Parallel()
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	assert.Contains(t, string(packages), "noughts/bots/app\n")
	assert.NotRegexp(t, `(?m)^(noughts/.*test|testing)$`, string(packages))
}
