package i18n

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const (
	// AugmentorPrefix distinguishes an augmentor from an opponent in a command. A level or FullAugmentorKeyword follows it.
	AugmentorPrefix = "by-"
	// FullAugmentorKeyword selects the augmentor that has every level as a member.
	FullAugmentorKeyword = "team"
	maxKeywordWords      = 3
)

// loadKeywords maps each normalized game and level name, in every language, to its command keyword.
var loadKeywords = sync.OnceValue(func() map[string]string {
	keywords := map[string]string{}
	for _, c := range catalogs {
		l := Localizer{c}.WithStartupCatalogOnly()
		for _, game := range ListGameIDs() {
			keywords[normalizeKeyword(l.FormatGameText(game, "name").String())] = string(game)
		}
		for _, level := range ListLevels(true) {
			keywords[normalizeKeyword(l.FormatLevel(level).String())] = string(level)
		}
		keywords[normalizeKeyword(l.Lookup("level.strongest"))] = string(cpu.Perfect)
	}
	return keywords
})

// normalizeKeyword removes the case, accents, hyphens and spaces that users type inconsistently.
func normalizeKeyword(input string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Dash, unicode.White_Space) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(input))
}

// ResolveKeyword returns the command keyword for a game or level name in any language, or else input in lower case.
func ResolveKeyword(input string) string {
	return cmp.Or(loadKeywords()[normalizeKeyword(input)], strings.ToLower(input))
}

// GroupKeywords joins consecutive words that form one name, such as "tres en raya".
func GroupKeywords(words []string) (groups []string) {
	for len(words) > 0 {
		wordCount := min(maxKeywordWords, len(words))
		for wordCount > 1 && loadKeywords()[normalizeKeyword(strings.Join(words[:wordCount], " "))] == "" {
			wordCount--
		}
		groups, words = append(groups, strings.Join(words[:wordCount], " ")), words[wordCount:]
	}
	return groups
}

// MatchesGamePrefix reports whether input is a name of game, or a prefix of its ID, localized name or English name.
func (l Localizer) MatchesGamePrefix(input string, game engine.GameID) bool {
	names := []string{string(game), l.FormatGameText(game, "name").String(), english.WithStartupCatalogOnly().FormatGameText(game, "name").String()}
	hasPrefix := func(name string) bool { return strings.HasPrefix(normalizeKeyword(name), normalizeKeyword(input)) }
	return ResolveKeyword(input) == string(game) || slices.ContainsFunc(names, hasPrefix)
}

// IsGlobalKeyword reports whether input selects the global leaderboard in any language.
func IsGlobalKeyword(input string) bool {
	return matchesAnyLanguage(func(l Localizer) bool {
		keywords := strings.Fields(l.Lookup("leaderboard.global_keywords"))
		return slices.ContainsFunc(keywords, func(keyword string) bool { return normalizeKeyword(keyword) == normalizeKeyword(input) })
	})
}

// matchesAnyLanguage reports whether predicate is true for any language. It loads only the shared templates.
func matchesAnyLanguage(predicate func(Localizer) bool) bool {
	return slices.ContainsFunc(catalogs, func(c *catalog) bool { return predicate(Localizer{c}.WithStartupCatalogOnly()) })
}

// ListLevels returns the levels that can play or advise.
func ListLevels(hasLLM bool) []cpu.Level {
	if hasLLM {
		return append(slices.Clone(cpu.Levels), match.LevelLLM)
	}
	return cpu.Levels
}

// ListGameIDs returns the IDs of all games, which are also their command keywords.
func ListGameIDs() (ids []engine.GameID) {
	for _, game := range engine.Games {
		ids = append(ids, game.ID)
	}
	return ids
}

// ParseMatchOptions parses a command's arguments, in any order and language. Omitted options are zero.
func ParseMatchOptions(words []string) (options profile.MatchOptions, err error) {
	for _, input := range GroupKeywords(words) {
		switch keyword := ResolveKeyword(input); {
		case slices.Contains(ListGameIDs(), engine.GameID(keyword)):
			err = setOnce(&options.Game, keyword, ErrMultipleGames)
		case slices.Contains(match.Advisers, cpu.Level(keyword)):
			options.Opponent.Kind, err = profile.OpponentCPU, setOnce(&options.Opponent.Level, keyword, ErrMultipleLevels)
		case slices.Contains(match.Sides, match.Side(keyword)):
			err = setOnce(&options.Side, keyword, ErrMultipleSides)
		case slices.Contains(match.Clocks, match.Clock(keyword)):
			err = setOnce(&options.Clock, keyword, ErrMultipleClocks)
		case slices.Contains(match.Augmentations, match.Augmentation(keyword)):
			err = setOnce(&options.Augmentation, keyword, ErrMultipleAugmentations)
		case parseAdvisers(keyword) != nil:
			options.Augmentor = match.NewAugmentor(append(options.Augmentor.Members(), parseAdvisers(keyword)...)...)
		default:
			err = QuotedInputError{UserError: ErrUnknownPlayArgument, Input: input}
		}
		if err != nil {
			return profile.MatchOptions{}, err
		}
	}
	return options, nil
}

// parseAdvisers returns nil unless keyword names an augmentor.
func parseAdvisers(keyword string) []cpu.Level {
	switch name, found := strings.CutPrefix(keyword, AugmentorPrefix); {
	case found && name == FullAugmentorKeyword:
		return match.Advisers
	case found && slices.Contains(match.Advisers, cpu.Level(ResolveKeyword(name))):
		return []cpu.Level{cpu.Level(ResolveKeyword(name))}
	}
	return nil
}

// setOnce returns conflictErr if field already holds a different value.
func setOnce[Value ~string](field *Value, value string, conflictErr match.UserError) error {
	if *field != "" && *field != Value(value) {
		return conflictErr
	}
	*field = Value(value)
	return nil
}
