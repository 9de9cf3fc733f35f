package i18n

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/engine/profile"
)

func TestSanitizeNameReturnsOneShortVisibleLine(t *testing.T) {
	const familyEmoji = "👨‍👩‍👧‍👦"
	for _, testCase := range []struct{ name, input, expected string }{
		{"ordinary", "Zoë O'Neil", "Zoë O'Neil"},
		{"spaces and line breaks", " Ann \t\r\n Lee\u2028", "Ann Lee"},
		{"control characters", "A\x00n\x1bn", "Ann"},
		{"bidi controls", "\u202eAnn\u2069", "Ann"},
		{"right to left", "שרה 2", "\u2068שרה 2\u2069"},
		{"broken UTF-8", "Ann\xff", "Ann\ufffd"},
		{"empty", "", "Player"},
		{"zero width", "\u200b \u2060\ufe0f", "Player"},
		{"fillers", "\u3164\u2800", "Player"},
		{"the longest handle", "@" + strings.Repeat("a", 32), "@" + strings.Repeat("a", 32)},
		{"too long", strings.Repeat("a", 34), strings.Repeat("a", 33) + "…"},
		{"truncated at a grapheme boundary", strings.Repeat(familyEmoji, 9), strings.Repeat(familyEmoji, 6) + "…"},
		{"many combining marks", "Ze" + strings.Repeat("\u0301", 500), "Z…"},
	} {
		assert.Equal(t, testCase.expected, english.sanitizeName(testCase.input), testCase.name)
	}
}

func TestNameIsNotInterpretedAsMarkup(t *testing.T) {
	const input = "**{player}** `{/play}`"
	assert.Equal(t, bots.Text{{Text: input, Style: bots.StyleName}, {Text: "'s record"}}, english.Format("stats.owner", Args{"player": english.FormatName(input)}))
}

func TestParsePersonaNameNormalizesOrRejects(t *testing.T) {
	for input, expected := range map[string]string{"  Night \t Owl\n  ": "Night Owl", "\u202eowl": "owl", "e\u0301": "é", "🦉": "🦉"} {
		name, err := ParsePersonaName(input)
		require.NoError(t, err)
		assert.Equal(t, expected, name)
	}
	for input, userError := range map[string]error{
		"": ErrBlankName, " \u200b\u3164\u2800": ErrBlankName, "\xff": ErrBlankName,
		"anony mous": ErrReservedName, "cpu": ErrReservedName, "A Former Player": ErrReservedName,
		strings.Repeat("a", profile.MaxPersonaNameLength+1): ErrNameTooLong,
	} {
		_, err := ParsePersonaName(input)
		require.ErrorIs(t, err, userError, input)
	}
}
