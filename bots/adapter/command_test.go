package adapter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/adapter"
)

func TestParseCommandExtractsNameWordsAndMentions(t *testing.T) {
	bob := []bots.Person{{Name: "@Bob", Handle: "Bob"}}
	for text, expected := range map[string]bots.Command{
		"/play":                      {Name: "play"},
		"\ufeff /PLAY\u00a0Hard\r\n": {Name: "play", Args: []string{"Hard"}},
		"/play @Bob, easy!":          {Name: "play", Args: []string{"easy"}, MentionedUsers: bob},
		"/stats\n@Bob?":              {Name: "stats", MentionedUsers: bob},
		"/play @":                    {Name: "play", Args: []string{"@"}},
		"/start -aB_3-x_":            {Name: "start", Args: []string{"-aB_3-x_"}},
		"let us /play":               {},
		"":                           {},
	} {
		actual, botUsername := adapter.ParseCommand(text)
		assert.Equal(t, expected, actual, "%q", text)
		assert.Empty(t, botUsername)
	}
	actual, botUsername := adapter.ParseCommand("/Play@TheBot")
	assert.EqualValues(t, "play", actual.Name)
	assert.Equal(t, "TheBot", botUsername)
}

func TestPlainTextIsSplitIntoWordsAndMentions(t *testing.T) {
	const text = " Gomoku, with @Bob! "
	assert.Equal(t, []string{"Gomoku", "with", "@Bob"}, adapter.SplitWords(text))
	assert.Equal(t, []bots.Person{{Name: "@Bob", Handle: "Bob"}}, adapter.ParseMentions(text))
}

func FuzzParseCommand(f *testing.F) {
	f.Add("/Play@TheBot hard @bob")
	f.Add("/ @ @@ \xff")
	f.Fuzz(func(t *testing.T, text string) {
		command, _ := adapter.ParseCommand(text)
		paddedCommand, _ := adapter.ParseCommand(" " + text + "\r\n")
		require.Equal(t, command, paddedCommand)
		require.Equal(t, strings.ToLower(string(command.Name)), string(command.Name))
		for _, word := range command.Args {
			require.NotEmpty(t, word)
			require.Contains(t, text, word)
		}
		for _, person := range command.MentionedUsers {
			require.NotEmpty(t, person.Handle)
			require.Contains(t, text, "@"+person.Handle)
		}
	})
}
