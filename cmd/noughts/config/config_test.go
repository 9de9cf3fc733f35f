package config

import (
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"noughts/engine/match"
	"noughts/store"
)

const (
	examplePath = "../../../config.example.yaml"
	sampleYAML  = `telegram:
  token: 123456:abc-DEF # from @BotFather
database:
  url: sqlite:données.db
web:
  enabled: true
  hosts: [a.example, b.example]
game:
  turn_time: 45s
  pictures: false
limits:
  live_games: 10
log:
  level: warn
  format: json
`
)

func loadYAML(t *testing.T, text string, environment ...string) (*Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Load(path, environment)
}

func mustLoadYAML(t *testing.T, text string, environment ...string) *Config {
	t.Helper()
	c, err := loadYAML(t, text, environment...)
	require.NoError(t, err, text)
	return c
}

func assertOneLineError(t *testing.T, err error, expected string) {
	t.Helper()
	if assert.ErrorContains(t, err, expected) {
		assert.NotContains(t, err.Error(), "\n")
	}
}

func TestExampleFileListsEveryKeyWithDefaultAndVariable(t *testing.T) {
	settings := new(Config).listSettings()
	values, err := readFile(examplePath, settings)
	require.NoError(t, err)
	require.Len(t, values, len(settings))
	text, err := os.ReadFile(examplePath)
	require.NoError(t, err)
	assert.Len(t, regexp.MustCompile(`NOUGHTS_`).FindAll(text, -1), len(settings))
	for _, s := range settings {
		assert.Equal(t, s.defaultValue, values[s.key].text, s.key)
		_, name, _ := strings.Cut(string(s.key), ".")
		assert.Regexp(t, `# `+s.key.VariableName()+`\b.*\n(  #.*\n)*  `+name+`:`, string(text))
	}
	defaults, err := Load("", nil)
	require.NoError(t, err)
	assert.Equal(t, defaults, mustLoadYAML(t, string(text)))
}

func TestVariableOverridesFileAndFileOverridesDefault(t *testing.T) {
	c := mustLoadYAML(t, sampleYAML, "NOUGHTS_GAME_TURN_TIME=6s", "NOUGHTS_WEB_HOSTS=c.example,d.example", "NOUGHTS_DISCORD_TOKEN=\"Bot a.b.c\"\r")
	assert.Equal(t, match.TimeControl{TurnTimeout: 6 * time.Second, CPUDelay: 600 * time.Millisecond}, c.TimeControl)
	assert.Equal(t, []string{"c.example", "d.example"}, c.WebHosts)
	assert.Equal(t, "a.b.c", c.Discord.Token)
	assert.Equal(t, "123456:abc-DEF", c.Telegram.Token)
	assert.Equal(t, store.SQLiteFile("données.db"), c.Database)
	assert.Equal(t, 10, c.Quota.MaxLiveGames)
	assert.Equal(t, slog.LevelWarn, c.LogLevel)
	assert.True(t, c.LogJSON)
	assert.False(t, c.PicturesEnabled)
}

func TestEmptyVariableClearsOnlySettingsWithoutDefault(t *testing.T) {
	for _, blank := range []string{"", " ", "\r", `""`} {
		c := mustLoadYAML(t, sampleYAML, "NOUGHTS_TELEGRAM_TOKEN="+blank, "NOUGHTS_DATABASE_URL="+blank)
		assert.Empty(t, c.Telegram.Token)
		assert.Equal(t, store.SQLiteFile("données.db"), c.Database, "%q", blank)
	}
}

func TestWebIsEnabledByDefaultOnlyWithoutToken(t *testing.T) {
	assert.True(t, mustLoadYAML(t, "").IsWebEnabled())
	assert.False(t, mustLoadYAML(t, "", "NOUGHTS_DISCORD_TOKEN=a").IsWebEnabled())
	assert.False(t, mustLoadYAML(t, "", "NOUGHTS_TELEGRAM_TOKEN=a").IsWebEnabled())
	assert.True(t, mustLoadYAML(t, sampleYAML).IsWebEnabled())
}

func TestLoadAcceptsEncodingAndSyntaxVariants(t *testing.T) {
	encodeUTF16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sampleYAML, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	replaceInSample := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sampleYAML) }
	expected := mustLoadYAML(t, sampleYAML)
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + sampleYAML,
		"no-break space":   replaceInSample(" ", "\u00a0"),
		"CRLF":             replaceInSample("\n", "\r\n"),
		"UTF-16 LE":        encodeUTF16(unicode.LittleEndian),
		"UTF-16 BE":        encodeUTF16(unicode.BigEndian),
		"letter case":      replaceInSample("game:", "Game:", "turn_time", "TURN_TIME", "45s", "45S", "false", "False", "true", "YES", "warn", "WARN", "json", "JSON"),
		"quotes":           replaceInSample("45s", `"45 s"`, "10", "'10'", "log:", `"log":`),
		"leading zero":     replaceInSample("10", "010"),
		"dotted key":       replaceInSample("limits:\n  ", "limits."),
		"block list":       replaceInSample("[a.example, b.example]", "\n    - a.example\n    - b.example"),
		"folded value":     replaceInSample("45s", ">\n    45s"),
		"document markers": "%YAML 1.2\n---\n" + sampleYAML + "...\n",
		"empty sections":   sampleYAML + "http:\nmetrics:\n  listen:\ndiscord:\n  token: ~\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, expected, mustLoadYAML(t, text)) })
	}
}

func TestNumericLookingPublicKeyIsReadVerbatim(t *testing.T) {
	for _, digits := range []string{strings.Repeat("0", 63) + "1", "0b" + strings.Repeat("0", 61) + "1"} {
		assert.Equal(t, mustLoadYAML(t, "", "NOUGHTS_DISCORD_PUBLIC_KEY="+digits), mustLoadYAML(t, "discord:\n  public_key: "+digits))
	}
}

func TestInvalidFileReturnsOneLineError(t *testing.T) {
	for text, expected := range map[string]string{
		"game:\n  turntime: 6s":                     `config.yaml:2: unknown key "game.turntime"; did you mean game.turn_time?`,
		"limits:\n  presses_per_second_: 6":         `config.yaml:2: unknown key "limits.presses_per_second_"; did you mean limits.presses_per_second?`,
		"telegran:\n  token: a":                     `config.yaml:1: unknown key "telegran"; did you mean telegram?`,
		"discord:\ntoken: a":                        `config.yaml:2: unknown key "token"; config.example.yaml lists the keys`,
		"game:\n  turn_time:6s":                     `config.yaml:2: game: expected lines of "key: value"`,
		"game:\n  turn_time: 60":                    `config.yaml:2: game.turn_time: "60" is not a duration with a unit`,
		"game:\n  turn_time: {a: b}":                "config.yaml:2: game.turn_time: expected a plain value",
		"game.pictures: on\ngame:\n  Pictures: off": "config.yaml:3: game.pictures: the key is given twice",
		"log:\n  level: info\nlog:\n  format: json": `mapping key "log" already defined at [1:1]`,
		"game:\n\tpictures: on":                     "config.yaml is not valid YAML: [2:1]",
		"database:\n  url: sqlite:donn\xe9es.db":    "config.yaml:2: database.url: the value is not UTF-8",
		"web:\n  enabled: false":                    "config.yaml:2: web.enabled: there is no token either",
		strings.Repeat("#", maxFileSize+1):          "config.yaml is larger than 64 KiB",
	} {
		_, err := loadYAML(t, text)
		assertOneLineError(t, err, expected)
	}
	_, err := Load("missing.yaml", nil)
	assertOneLineError(t, err, "cannot read the configuration: open missing.yaml")
}

func TestInvalidVariableReturnsOneLineError(t *testing.T) {
	for entry, expected := range map[string]string{
		"NOUGHTS_DISCORD_TOKN=a":                    "did you mean NOUGHTS_DISCORD_TOKEN?",
		"NAUGHTS_DISCORD_TOKEN=a":                   "did you mean NOUGHTS_DISCORD_TOKEN?",
		"noughts_discord_token=a":                   "did you mean NOUGHTS_DISCORD_TOKEN?",
		"NOUGHTS_TELEGRAM_BOT_TOKEN=a":              "did you mean NOUGHTS_TELEGRAM_TOKEN?",
		"NOUGHTS_DB_URL=sqlite:a.db":                "did you mean NOUGHTS_DATABASE_URL?",
		"NOUGHTS_TURN_TIME=6s":                      "did you mean NOUGHTS_GAME_TURN_TIME?",
		"NOUGHTS_DISCORD_TOKEN=a b":                 "a token has no spaces",
		"NOUGHTS_DISCORD_API_URL=https://a.example": "must end in /api",
		"NOUGHTS_DISCORD_PUBLIC_KEY=abcd":           "64 hexadecimal digits",
		"NOUGHTS_TELEGRAM_WEBHOOK_URL=a.example":    "starts with https://",
		"NOUGHTS_DATABASE_URL=noughts.db":           "write it as sqlite:PATH",
		"NOUGHTS_HTTP_LISTEN=8080":                  `"8080" is not host:port`,
		"NOUGHTS_METRICS_LISTEN=:70000":             `":70000" is not host:port`,
		"NOUGHTS_GAME_TURN_TIME=2h":                 `"2h" is outside 1s to 1h`,
		"NOUGHTS_GAME_CPU_DELAY=-1s":                `"-1s" is outside 0s to 1m`,
		"NOUGHTS_GAME_PICTURES=may\nbe":             `"may\nbe" is neither true nor false`,
		"NOUGHTS_LIMITS_LIVE_GAMES=0":               `"0" is not a whole number from 1`,
		"NOUGHTS_WEB_ENABLED=maybe":                 `"maybe" is not true, false or auto`,
		"NOUGHTS_LOG_LEVEL=loud":                    `"loud" is not debug, info, warn or error`,
		"NOUGHTS_LOG_FORMAT=xml":                    `"xml" is neither text nor json`,
	} {
		_, err := Load("", []string{entry})
		name, _, _ := strings.Cut(entry, "=")
		assertOneLineError(t, err, expected)
		assert.ErrorContains(t, err, name)
	}
}

func TestWebhookURLMustMeetTelegramRequirements(t *testing.T) {
	const token, webhook = "NOUGHTS_TELEGRAM_TOKEN=1:a", "NOUGHTS_TELEGRAM_WEBHOOK_URL="
	for _, address := range []string{"http://bot.example", "https://bot.example:8080"} {
		_, err := Load("", []string{token, webhook + address})
		assertOneLineError(t, err, "NOUGHTS_TELEGRAM_WEBHOOK_URL: Telegram calls only an https:// address on port 443")
		mustLoadYAML(t, "", token, webhook+address, "NOUGHTS_TELEGRAM_API_URL=http://127.0.0.1:8081")
	}
	assert.Equal(t, "https://bot.example:8443/telegram/webhook", mustLoadYAML(t, "", token, webhook+"https://bot.example:8443").WebhookURL.String())
}

func TestLoadIgnoresUnrelatedVariables(t *testing.T) {
	assert.Equal(t, mustLoadYAML(t, ""), mustLoadYAML(t, "",
		"NOUGHTS_PORT=tcp://10.0.0.1:80", "NOUGHTS_SERVICE_HOST=10.0.0.1", "NOUGHTS_PORT_80_TCP_ADDR=10.0.0.1", "NOUGHTS_DATABASE_PORT=tcp://10.0.0.2:5432",
		"NOUGHTS_TEST_MYSQL=a", "NOUGHTS_VERSION=1", "DATABASE_URL=a", "DISCORD_TOKEN=a"))
}

func TestErrorsNeverContainSecrets(t *testing.T) {
	malformedTemplates := []string{
		"%", "%: a", "%:", "discord: %", "discord:\n  token:%", "discord:\n  token %", "discord:\n  %: a", "%: a\n%: b",
		"discord:\n  token: \"%", "discord:\n  token: *%", "discord:\n  token: !%", "discord:\n  token: |%", "discord:\n  token: >%",
		"discord:\n  token: @%", "discord:\n  token: [%", "discord:\n  token: {%}", "discord:\n  token: %\n bad: a", "discord:\n\ttoken: %",
		"discord:\n  token: % %", "discord:\n  token: \"\\%\"", "discord:\n  token: !!int %", "discord:\n  token: &%",
	}
	errorCount := 0
	for _, secret := range []string{
		"123456789:secret" + strings.Repeat("a", 29), "secret" + strings.Repeat("A", 20) + ".GaBcDe." + strings.Repeat("b", 38),
		"mysql://u:secret@h/n", "postgres://u:12/secret@h", "host=h password=secret",
	} {
		assertRedacted := func(_ *Config, err error) {
			if err != nil {
				errorCount++
				assert.NotRegexp(t, "secret|\n", err.Error())
			}
		}
		for _, s := range new(Config).listSettings() {
			assertRedacted(Load("", []string{s.key.VariableName() + "=" + secret}))
			assertRedacted(loadYAML(t, string(s.key)+": "+secret))
		}
		for _, template := range malformedTemplates {
			assertRedacted(loadYAML(t, strings.ReplaceAll(template, "%", secret)))
		}
	}
	assert.Greater(t, errorCount, 200)
}
