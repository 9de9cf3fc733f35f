package config

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"noughts/bots/llm"
	"noughts/bots/telegram"
	"noughts/store"
)

// Keys that error messages refer to.
const (
	KeyDiscordToken  Key = "discord.token"
	KeyTelegramToken Key = "telegram.token"
	keyWebhookURL    Key = "telegram.webhook_url"
	KeyDatabaseURL   Key = "database.url"
	KeyHTTPListen    Key = "http.listen"
	KeyMetricsListen Key = "metrics.listen"
	keyWebEnabled    Key = "web.enabled"
	keyLLMBaseURL    Key = "model.base_url"
	keyLLMAPIKey     Key = "model.key"
	keyLLMModelName  Key = "model.name"
)

const defaultTelegramAPIURL = "https://api.telegram.org"

type setting struct {
	key          Key
	defaultValue string
	parse        func(string) error
}

// listSettings returns every key with its default and its parser. A test checks config.example.yaml against it.
func (c *Config) listSettings() []setting {
	return []setting{
		{KeyDiscordToken, "", bindField(&c.Discord.Token, parseToken)},
		{"discord.api_url", "https://discord.com/api", bindField(&c.Discord.APIURL, parseDiscordAPIURL)},
		{"discord.public_key", "", bindField(&c.DiscordPublicKey, parsePublicKey)},
		{KeyTelegramToken, "", bindField(&c.Telegram.Token, parseToken)},
		{"telegram.api_url", defaultTelegramAPIURL, bindField(&c.Telegram.APIURL, parseHTTPURL)},
		{keyWebhookURL, "", bindField(&c.WebhookURL, parseWebhookURL)},
		{KeyDatabaseURL, "sqlite:noughts.db", bindField(&c.Database, store.ParseBackend)},
		{KeyHTTPListen, "127.0.0.1:8080", bindField(&c.ListenAddress, parseListenAddress)},
		{KeyMetricsListen, "", bindField(&c.MetricsAddress, parseListenAddress)},
		{keyWebEnabled, "auto", bindField(&c.WebEnabled, parseBoolOrAuto)},
		{"web.hosts", "", bindField(&c.WebHosts, parseList)},
		{"game.turn_time", "1m", bindField(&c.TimeControl.TurnTimeout, newDurationParser(time.Second, time.Hour))},
		{"game.cpu_delay", "600ms", bindField(&c.TimeControl.CPUDelay, newDurationParser(0, time.Minute))},
		{"game.pictures", "true", bindField(&c.PicturesEnabled, parseBool)},
		{"limits.live_games", "50", bindField(&c.Quota.MaxLiveGames, parsePositiveInt)},
		{"limits.open_challenges", "20", bindField(&c.Quota.MaxOpenChallenges, parsePositiveInt)},
		{"limits.presses_per_second", "25", bindField(&c.Quota.MaxEventsPerSecond, parsePositiveInt)},
		{keyLLMBaseURL, "", bindField(&c.LLM.BaseURL, parseLLMURL)},
		{keyLLMAPIKey, "", bindField(&c.LLM.APIKey, parseLLMKey)},
		{keyLLMModelName, "", bindField(&c.LLM.Model, parseString)},
		{"model.daily_calls", "200", bindField(&c.LLMDailyCallLimit, parsePositiveInt)},
		{"model.timeout", "10s", bindField(&c.LLM.Timeout, newDurationParser(time.Second, time.Minute))},
		{"model.reasoning_effort", "", bindField(&c.LLM.ReasoningEffort, parseReasoningEffort)},
		{"log.level", "info", bindField(&c.LogLevel, parseLogLevel)},
		{"log.format", "text", bindField(&c.LogJSON, parseIsJSONFormat)},
	}
}

func bindField[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*field, err = parse(text)
		return err
	}
}

// quoteOrRedact quotes an invalid key or value, or redacts it if it could be a token or contain a password.
func quoteOrRedact(text string) string {
	if len(text) > 32 || strings.ContainsAny(text, "@=") {
		return `"…"`
	}
	return strconv.Quote(text)
}

func parseToken(text string) (string, error) {
	// Discord's docs show the prefix.
	text = strings.TrimPrefix(text, "Bot ")
	if strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return "", errors.New("a token has no spaces or accents; copy it again")
	}
	return text, nil
}

func parseHTTPURL(text string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || address.Host == "" || address.RawQuery != "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("write a plain address that starts with https:// or http://")
	}
	return address, nil
}

func parseDiscordAPIURL(text string) (*url.URL, error) {
	address, err := parseHTTPURL(text)
	if err == nil && !strings.HasSuffix(address.Path, "/api") {
		return nil, errors.New("the address must end in /api")
	}
	return address, err
}

func parsePublicKey(text string) (ed25519.PublicKey, error) {
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("expected the 64 hexadecimal digits under General Information in the Developer Portal")
	}
	return key, nil
}

// parseWebhookURL defaults an empty path to telegram.WebhookPath.
func parseWebhookURL(text string) (*url.URL, error) {
	address, err := parseHTTPURL(text)
	if err == nil && address.Path == "" {
		address.Path = telegram.WebhookPath
	}
	return address, err
}

func parsePositiveInt(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > 1e6 {
		return 0, fmt.Errorf("%s is not a whole number from 1 to 1000000", quoteOrRedact(text))
	}
	return number, nil
}

func parseIsJSONFormat(text string) (bool, error) {
	if format := strings.ToLower(text); format == "json" || format == "text" {
		return format == "json", nil
	}
	return false, fmt.Errorf("%s is neither text nor json", quoteOrRedact(text))
}

func parseListenAddress(text string) (string, error) {
	_, port, err := net.SplitHostPort(text)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", fmt.Errorf("%s is not host:port, such as 127.0.0.1:8080", quoteOrRedact(text))
	}
	return text, nil
}

func newDurationParser(minDuration, maxDuration time.Duration) func(string) (time.Duration, error) {
	return func(text string) (time.Duration, error) {
		duration, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		switch {
		case err != nil:
			return 0, fmt.Errorf("%s is not a duration with a unit, such as 600ms, 45s or 2m", quoteOrRedact(text))
		case duration < minDuration || duration > maxDuration:
			return 0, fmt.Errorf("%s is outside %s to %s", quoteOrRedact(text), minDuration, maxDuration)
		}
		return duration, nil
	}
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%s is neither true nor false", quoteOrRedact(text))
}

func parseBoolOrAuto(text string) (*bool, error) {
	if strings.EqualFold(text, "auto") {
		return nil, nil
	}
	enabled, err := parseBool(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not true, false or auto", quoteOrRedact(text))
	}
	return &enabled, nil
}

func parseList(text string) ([]string, error) {
	return strings.Fields(strings.ReplaceAll(text, ",", " ")), nil
}

func parseLogLevel(text string) (level slog.Level, err error) {
	if level.UnmarshalText([]byte(text)) != nil {
		err = fmt.Errorf("%s is not debug, info, warn or error", quoteOrRedact(text))
	}
	return level, err
}

// parseLLMURL also accepts the full /chat/completions endpoint, which many providers display.
func parseLLMURL(text string) (*url.URL, error) {
	address, err := parseHTTPURL(strings.TrimSuffix(strings.TrimRight(text, "/"), "/chat/completions"))
	if err == nil && (address.User != nil || address.Fragment != "") {
		return nil, errors.New("write a plain address, and put any key in " + string(keyLLMAPIKey))
	}
	return address, err
}

func parseLLMKey(text string) (string, error) { return parseToken(strings.TrimPrefix(text, "Bearer ")) }

func parseReasoningEffort(text string) (llm.ReasoningEffort, error) {
	if effort := llm.ReasoningEffort(strings.ToLower(text)); slices.Contains(llm.ReasoningEfforts, effort) {
		return effort, nil
	}
	return "", fmt.Errorf("%s is not one of %v", quoteOrRedact(text), llm.ReasoningEfforts)
}

func parseString(text string) (string, error) { return text, nil }
