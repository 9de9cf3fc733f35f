// Package i18n translates and formats text for players. All of that text is in the embedded YAML catalogs.
package i18n

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-yaml"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"noughts/bots"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

//go:embed catalogs
var catalogFiles embed.FS

// Key identifies a template in a catalog.
type Key string

// ToKeySuffix formats n as the numeric suffix of a Key.
func ToKeySuffix[N ~uint8](n N) Key { return Key(strconv.Itoa(int(n))) }

// templateMap stores each plural form of a template under its key followed by the form's entry in pluralSuffixes.
type templateMap map[Key]string

var pluralSuffixes = [...]Key{plural.Other: "", plural.Zero: "#zero", plural.One: "#one", plural.Two: "#two", plural.Few: "#few", plural.Many: "#many"}

// catalog holds the templates of one language, which are parsed on first use.
type catalog struct {
	language      match.Language
	tag           language.Tag
	loadTemplates func() templateMap
	// startup has only the templates of startup.yaml, which are needed in all languages at once.
	startup *catalog
}

// catalogs is sorted by directory name.
var catalogs = func() (all []*catalog) {
	dirs, _ := catalogFiles.ReadDir("catalogs") // Reading an embedded directory cannot fail.
	for _, dir := range dirs {
		full := newCatalog(dir.Name(), "*.yaml")
		full.startup = newCatalog(dir.Name(), "startup.yaml")
		all = append(all, full)
	}
	return all
}()

func newCatalog(tag string, filePattern string) *catalog {
	return &catalog{language: match.Language(tag), tag: language.MustParse(tag), loadTemplates: sync.OnceValue(func() templateMap {
		templates := templateMap{}
		for _, name := range listCatalogFiles(tag, filePattern) {
			_ = templates.addFile(name) // An invalid file adds nothing. The tests reject it.
		}
		return templates
	})}
}

func listCatalogFiles(tag, pattern string) []string {
	names, _ := fs.Glob(catalogFiles, path.Join("catalogs", tag, pattern)) // It fails only if pattern is malformed.
	return names
}

func (t templateMap) addFile(name string) error {
	source, err := catalogFiles.ReadFile(name)
	var entries map[Key]any
	if err = cmp.Or(err, yaml.Unmarshal(source, &entries)); err != nil {
		return err
	}
	for key, entry := range entries {
		forms, hasPluralForms := entry.(map[string]any)
		if !hasPluralForms {
			t[key] = fmt.Sprint(entry)
		}
		for form, text := range forms {
			t[key+Key(strings.TrimSuffix("#"+form, "#other"))] = fmt.Sprint(text)
		}
	}
	return nil
}

// selectPluralKey returns the key of the plural form that count selects.
func (c *catalog) selectPluralKey(key Key, count int) Key {
	return key + pluralSuffixes[plural.Cardinal.MatchPlural(c.tag, max(count, -count), 0, 0, 0, 0)]
}

// Localizer looks up and formats text in one language. The zero value uses English.
type Localizer struct{ catalog *catalog }

var english = Localizer{findCatalog("en")}

// NewLocalizer returns the Localizer for the first of preferences that matches a catalog, or for English if none does.
// Each preference may be empty, a language tag in any spelling, or an Accept-Language list.
func NewLocalizer(preferences ...match.Language) Localizer {
	for _, preference := range preferences {
		if found := findCatalog(preference); found != nil {
			return Localizer{found}
		}
	}
	return english
}

// findCatalog returns nil if no catalog matches preference.
func findCatalog(preference match.Language) *catalog {
	if preference == "" {
		return nil
	}
	for _, c := range catalogs {
		if c.language == preference {
			return c
		}
	}
	found, ok := languageCache.Get(preference)
	if !ok {
		if found = matchLanguage(preference); len(preference) <= maxCachedTagLength {
			languageCache.Add(preference, found)
		}
	}
	return found
}

// languageCache avoids parsing the sender's language on every press.
var languageCache, _ = lru.New[match.Language, *catalog](256) // New fails only if the size is not positive.

// maxCachedTagLength exceeds the length of a typical Accept-Language header.
const maxCachedTagLength = 128

// matchLanguage accepts the catalog of another region of the same language. Unlike language.Matcher, it never falls back
// to a related language.
func matchLanguage(preference match.Language) (found *catalog) {
	tags, _, _ := language.ParseAcceptLanguage(string(preference)) // A malformed preference yields no tags.
	for _, tag := range tags {
		preferredBase, _, _ := tag.Raw()
		for _, c := range catalogs {
			if base, _, _ := c.tag.Raw(); c.tag == tag || base == preferredBase && found == nil {
				found = c
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// ListLanguages returns the languages that have a catalog.
func ListLanguages() (languages []match.Language) {
	for _, c := range catalogs {
		languages = append(languages, c.language)
	}
	return languages
}

// Language returns the tag of l's catalog.
func (l Localizer) Language() match.Language { return l.activeCatalog().language }

func (l Localizer) activeCatalog() *catalog { return cmp.Or(l.catalog, english.catalog) }

// WithStartupCatalogOnly returns a Localizer that loads only startup.yaml, which avoids parsing the whole catalog.
func (l Localizer) WithStartupCatalogOnly() Localizer { return Localizer{l.activeCatalog().startup} }

// Lookup returns the unexpanded template for key. It falls back to English if l's catalog lacks key.
func (l Localizer) Lookup(key Key) string {
	if template, ok := l.activeCatalog().loadTemplates()[key]; ok {
		return template
	}
	return english.catalog.loadTemplates()[key]
}

// Format expands the template for key with args.
func (l Localizer) Format(key Key, args Args) bots.Text {
	return expandTemplate(l.Lookup(key), args)
}

// FormatPlural expands the plural form that count selects. It sets args["count"].
func (l Localizer) FormatPlural(key Key, count int, args Args) bots.Text {
	args["count"] = FormatNumber(count)
	if template, ok := l.activeCatalog().loadTemplates()[l.activeCatalog().selectPluralKey(key, count)]; ok {
		return expandTemplate(template, args)
	}
	return english.Format(english.catalog.selectPluralKey(key, count), args)
}

// FormatIf is like Format, but returns nil if condition is false.
func (l Localizer) FormatIf(condition bool, key Key, args Args) bots.Text {
	if !condition {
		return nil
	}
	return l.Format(key, args)
}

// FormatGameText returns the "name", "rule" or "rules" of game, according to suffix.
func (l Localizer) FormatGameText(game engine.GameID, suffix Key) bots.Text {
	return NewPlainText(l.Lookup("game." + Key(game) + "." + suffix))
}

// LookupMark returns the symbol of mark.
func (l Localizer) LookupMark(mark engine.Mark) string { return l.Lookup("mark." + ToKeySuffix(mark)) }

// FormatMark returns the symbol of mark as a template argument.
func (l Localizer) FormatMark(mark engine.Mark) bots.Text { return NewPlainText(l.LookupMark(mark)) }

// FormatLevel returns the name of a CPU level.
func (l Localizer) FormatLevel(level cpu.Level) bots.Text {
	return NewPlainText(l.Lookup("level." + Key(level)))
}

// FindLocalizer returns the Localizer for preference, or false if no catalog matches it.
func FindLocalizer(preference match.Language) (Localizer, bool) {
	found := findCatalog(preference)
	return Localizer{found}, found != nil
}

// LookupGroup returns the templates whose keys start with prefix, indexed by the rest of the key.
func (l Localizer) LookupGroup(prefix string) map[string]string {
	group := map[string]string{}
	for key := range english.catalog.loadTemplates() {
		if suffix, found := strings.CutPrefix(string(key), prefix); found {
			group[suffix] = l.Lookup(key)
		}
	}
	return group
}

// FormatDuration formats duration in the largest unit that divides it exactly.
func (l Localizer) FormatDuration(duration time.Duration) bots.Text {
	key, unit := Key("time.seconds"), time.Second
	switch day := 24 * time.Hour; {
	case duration%day == 0:
		key, unit = "time.days", day
	case duration%time.Hour == 0:
		key, unit = "time.hours", time.Hour
	case duration%time.Minute == 0:
		key, unit = "time.minutes", time.Minute
	}
	return l.FormatPlural(key, int(duration/unit), Args{})
}

// FormatTimeLeft rounds remaining to a unit no finer than the interval at which such a clock is redrawn.
func (l Localizer) FormatTimeLeft(remaining time.Duration) bots.Text {
	key, unit := Key("time_left.seconds"), time.Second
	switch {
	case remaining > 2*time.Hour:
		key, unit = "time_left.hours", time.Hour
	case remaining > 2*time.Minute:
		key, unit = "time_left.minutes", time.Minute
	}
	return l.Format(key, Args{"count": FormatNumber(int(remaining.Round(unit) / unit))})
}
