// Package config reads the bot's settings from a YAML file and the environment.
package config

import (
	"cmp"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"noughts/bots/app"
	"noughts/bots/llm"
	"noughts/engine/match"
	"noughts/store"
)

// Config holds every setting, parsed and validated.
type Config struct {
	Discord, Telegram             Platform
	DiscordPublicKey              ed25519.PublicKey
	WebhookURL                    *url.URL
	Database                      store.Backend
	ListenAddress, MetricsAddress string
	// WebEnabled is nil for "auto".
	WebEnabled      *bool
	WebHosts        []string
	TimeControl     match.TimeControl
	PicturesEnabled bool
	Quota           app.Quota
	// LLM has only the fields that the operator sets. LLMDailyCallLimit is the limit that its TryConsumeCall enforces.
	LLM               llm.Options
	LLMDailyCallLimit int
	LogLevel          slog.Level
	LogJSON           bool
}

// Platform is disabled if Token is empty.
type Platform struct {
	Token  string
	APIURL *url.URL
}

// IsWebEnabled reports whether the local chat page is served.
func (c *Config) IsWebEnabled() bool {
	if c.WebEnabled != nil {
		return *c.WebEnabled
	}
	return !c.HasToken()
}

// HasToken reports whether Discord or Telegram is configured.
func (c *Config) HasToken() bool { return c.Discord.Token != "" || c.Telegram.Token != "" }

// HasLLM reports whether an LLM is configured.
func (c *Config) HasLLM() bool { return c.LLM.BaseURL != nil }

const variablePrefix = "NOUGHTS_"

// Key is a setting's dotted name in the file.
type Key string

// VariableName returns the name of the environment variable that overrides k.
func (k Key) VariableName() string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(string(k), ".", "_"))
}

func (k Key) String() string { return fmt.Sprintf("%s (%s)", string(k), k.VariableName()) }

// rawValue is a setting's unparsed text and its source: a file location or a variable name.
type rawValue struct {
	text, source string
}

// Load takes each setting from environment, else the file at path, else its default. An empty path means no file.
func Load(path string, environment []string) (*Config, error) {
	c := &Config{}
	settings := c.listSettings()
	values, err := readFile(path, settings)
	if err != nil {
		return nil, err
	}
	if err := readEnvironment(environment, settings, values); err != nil {
		return nil, err
	}
	for _, s := range settings {
		value := values[s.key]
		if value.text = strings.TrimSpace(value.text); value.text == "" {
			value.text = s.defaultValue
		}
		if value.text == "" {
			continue
		}
		if err := s.parse(value.text); err != nil {
			return nil, fmt.Errorf("%s: %w", value.source, err)
		}
	}
	if !c.IsWebEnabled() && !c.HasToken() {
		return nil, fmt.Errorf("%s: there is no token either, so there is nowhere to play", values[keyWebEnabled].source)
	}
	if err := cmp.Or(c.validateWebhook(values), c.validateLLM(values)); err != nil {
		return nil, err
	}
	return c, nil
}

// validateWebhook checks c.WebhookURL against Telegram's requirements, which a self-hosted Bot API server can relax.
func (c *Config) validateWebhook(values map[Key]rawValue) error {
	if c.WebhookURL == nil || c.Telegram.Token == "" || c.Telegram.APIURL.String() != defaultTelegramAPIURL {
		return nil
	}
	if c.WebhookURL.Scheme != "https" || !slices.Contains([]string{"", "443", "80", "88", "8443"}, c.WebhookURL.Port()) {
		return fmt.Errorf("%s: Telegram calls only an https:// address on port 443, 80, 88 or 8443", values[keyWebhookURL].source)
	}
	return nil
}

// validateLLM rejects incomplete LLM settings, which would otherwise disable the LLM silently.
func (c *Config) validateLLM(values map[Key]rawValue) error {
	newMissingKeyError := func(present, missing Key) error {
		return fmt.Errorf("%s: the language model also needs %s", values[present].source, missing)
	}
	switch {
	case c.HasLLM() && c.LLM.Model == "":
		return newMissingKeyError(keyLLMBaseURL, keyLLMModelName)
	case !c.HasLLM() && c.LLM.Model != "":
		return newMissingKeyError(keyLLMModelName, keyLLMBaseURL)
	case !c.HasLLM() && c.LLM.APIKey != "":
		return newMissingKeyError(keyLLMAPIKey, keyLLMBaseURL)
	}
	return nil
}

func readEnvironment(environment []string, settings []setting, values map[Key]rawValue) error {
	var variables []string
	for _, s := range settings {
		variables = append(variables, s.key.VariableName())
	}
	for _, entry := range environment {
		name, text, _ := strings.Cut(entry, "=")
		if i := slices.Index(variables, name); i >= 0 {
			// Docker's env files keep quotes.
			text = strings.Trim(strings.TrimSpace(text), `"'`)
			// An empty variable clears a setting that has no default. For other settings it means "not set", as when a
			// Compose file forwards an unset variable.
			if s := settings[i]; text != "" || s.defaultValue == "" {
				values[s.key] = rawValue{text, name}
			}
		} else if suggestion := suggestVariable(strings.ToUpper(name), variables); suggestion != "" {
			return fmt.Errorf("unknown variable %s; did you mean %s?", name, suggestion)
		}
	}
	return nil
}

// suggestVariable returns the variable that name misspells or shares its last word with, as NOUGHTS_DB_URL does, or "".
// Other NOUGHTS_ names are ignored, because Kubernetes defines some.
func suggestVariable(name string, variables []string) string {
	if suggestion := findClosestName(name, variables, maxEditDistance); suggestion != "" || !strings.HasPrefix(name, variablePrefix) {
		return suggestion
	}
	suffix := name[strings.LastIndex(name, "_"):]
	candidates := slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return !strings.HasSuffix(v, suffix) })
	return findClosestName(name, candidates, len(name))
}

// maxEditDistance is the largest Levenshtein distance that counts as a typo.
const maxEditDistance = 2

// findClosestName returns the name closest to input, or "" if none is within maxDistance edits.
func findClosestName(input string, names []string, maxDistance int) string {
	best, bestDistance := "", maxDistance+1
	for _, name := range names {
		if d := levenshtein.ComputeDistance(input, name); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}
