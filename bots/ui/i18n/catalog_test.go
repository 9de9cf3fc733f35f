package i18n

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/match"
)

var untranslatedPattern = regexp.MustCompile("{[^}]*}|`[^`]*`")

// findUntranslatedParts returns the placeholders, commands and code spans of template, which every language shares.
func findUntranslatedParts(template string) []string {
	return slices.Sorted(slices.Values(untranslatedPattern.FindAllString(template, -1)))
}

// mapRequiredKeysToEnglish maps each key that c must have, including its plural forms, to the English key.
func mapRequiredKeysToEnglish(c *catalog) map[Key]Key {
	englishKeys, englishTemplates := map[Key]Key{}, english.catalog.loadTemplates()
	for key := range englishTemplates {
		if _, hasPluralForms := englishTemplates[key+"#one"]; hasPluralForms {
			for count := range 200 {
				englishKeys[c.selectPluralKey(key, count)] = key
			}
		} else if !strings.HasSuffix(string(key), "#one") {
			englishKeys[key] = key
		}
	}
	return englishKeys
}

func TestEveryCatalogHasEnglishKeysAndOwnPluralForms(t *testing.T) {
	for _, c := range catalogs {
		t.Run(string(c.language), func(t *testing.T) {
			templates := templateMap{}
			for _, name := range listCatalogFiles(string(c.language), "*.yaml") {
				fileTemplates := templateMap{}
				require.NoError(t, fileTemplates.addFile(name))
				for key, template := range fileTemplates {
					assert.Empty(t, templates[key], "key %s of %s is also in another file", key, name)
					templates[key] = template
				}
			}
			englishKeys := mapRequiredKeysToEnglish(c)
			for key, englishKey := range englishKeys {
				if source := english.Lookup(englishKey); assert.NotEmpty(t, templates[key], "missing key %s", key) {
					assert.Equal(t, findUntranslatedParts(source), findUntranslatedParts(templates[key]), key)
					assert.Equal(t, strings.Count(source, "**"), strings.Count(templates[key], "**"), "bold markers of %s", key)
				}
			}
			for key := range templates {
				assert.NotEmpty(t, englishKeys[key], "key %s is not in the English catalog", key)
			}
		})
	}
}

func TestStartupFileHasExactlyTheKeysNeededInAllLanguages(t *testing.T) {
	startupPattern := regexp.MustCompile(
		`^(language|command\..+|game\.\w+\.name|level\.\w+|leaderboard\.global_keywords|name\.(anonymous|former_player|cpu))$`)
	for _, c := range catalogs {
		expected := maps.Clone(c.loadTemplates())
		maps.DeleteFunc(expected, func(key Key, _ string) bool { return !startupPattern.MatchString(string(key)) })
		assert.Equal(t, expected, c.startup.loadTemplates(), c.language)
	}
}

func TestTemplatesFitPlatformLimits(t *testing.T) {
	const maxLabelUnits, maxModalTitleUnits, maxContextMenuUnits, maxDescriptionUnits = 22, 45, 32, 100
	for pattern, maxUnits := range map[string]int{
		`^(button|link)\.|\.button$|^(language|game\.\w+\.name)$`: maxLabelUnits,
		`^text_prompt\.`:                maxModalTitleUnits,
		`^command\.`:                    maxDescriptionUnits,
		`^command\.play\.context_menu$`: maxContextMenuUnits,
	} {
		keyPattern, matchCount := regexp.MustCompile(pattern), 0
		for _, c := range catalogs {
			for key := range c.loadTemplates() {
				if l := (Localizer{c}); keyPattern.MatchString(string(key)) {
					text := l.Format(key, Args{"value": l.Format("value.off", nil)}).String()
					assert.LessOrEqual(t, CountUTF16(text), maxUnits, "%s: %s", c.language, key)
					matchCount++
				}
			}
		}
		assert.Positive(t, matchCount, "no key matches %s", pattern)
	}
	const maxCloseReasonBytes = 123
	for _, c := range catalogs {
		for _, key := range []Key{"web.name.blank", "web.name.long", "web.name.reserved"} {
			assert.LessOrEqual(t, len(c.loadTemplates()[key]), maxCloseReasonBytes, "%s: %s", c.language, key)
		}
	}
}

func TestMissingKeyFallsBackToEnglish(t *testing.T) {
	partial := *findCatalog("ru")
	partial.loadTemplates = func() templateMap { return templateMap{"count.turns#one": "{count} ход"} }
	l := Localizer{&partial}
	assert.Equal(t, "Join", l.Lookup("button.join"))
	assert.Equal(t, "21 ход", l.FormatPlural("count.turns", 21, Args{}).String())
	assert.Equal(t, "2 turns", l.FormatPlural("count.turns", 2, Args{}).String())
	assert.Equal(t, "21 days", l.FormatPlural("time.days", 21, Args{}).String())
	assert.Empty(t, l.Format("no.such.entry", nil))
}

func TestFormatPluralSelectsFormByLanguage(t *testing.T) {
	for language, textByCount := range map[match.Language]map[int]string{
		"ru": {1: "1 ход", 2: "2 хода", 5: "5 ходов", 11: "11 ходов", 12: "12 ходов", 21: "21 ход", 104: "104 хода"},
		"fr": {0: "0 tour", 1: "1 tour", 2: "2 tours"},
		"es": {0: "0 turnos", 1: "1 turno"},
	} {
		for count, expected := range textByCount {
			assert.Equal(t, expected, NewLocalizer(language).FormatPlural("count.turns", count, Args{}).String())
		}
	}
}

func TestNewLocalizerAcceptsAnyTagSpelling(t *testing.T) {
	for preference, expected := range map[match.Language]match.Language{
		"pt-br": "pt-BR", "pt": "pt-BR", "pt-PT": "pt-BR", "es-419": "es", "EN_us": "en", "FR": "fr",
		"ja,fr-CH;q=0.8,ru;q=0.9": "ru",
		"":                        "de", "tlh": "de", "uk": "de", "*": "de", "no such thing!": "de",
	} {
		assert.Equal(t, expected, NewLocalizer(preference, "de").Language(), preference)
	}
	assert.Equal(t, english, NewLocalizer("tlh", ""))
}

func TestEveryDisplayedNameResolvesToItsKeyword(t *testing.T) {
	for _, c := range catalogs {
		names := map[string]string{}
		for _, game := range ListGameIDs() {
			names[string(game)] = Localizer{c}.FormatGameText(game, "name").String()
		}
		for _, level := range ListLevels(true) {
			names[string(level)] = Localizer{c}.FormatLevel(level).String()
		}
		for id, name := range names {
			words := GroupKeywords(strings.Fields("5m " + strings.ToUpper(name) + " first"))
			require.Len(t, words, 3, name)
			assert.Equal(t, id, ResolveKeyword(words[1]))
			assert.Equal(t, id, ResolveKeyword(id))
		}
	}
	assert.Equal(t, "phantom", ResolveKeyword("fantome"))
	assert.True(t, IsGlobalKeyword("Все"))
	assert.True(t, NewLocalizer("de").MatchesGamePrefix("muh", "morris"))
}
