package app

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

func TestCommandsAreListedInOrderWithTheirOptions(t *testing.T) {
	var signatures []string
	for _, command := range New(Options{}).Translations().LocalizeCommands("en") {
		signature := string(command.Name)
		for _, option := range command.Options {
			signature += " " + option.Name
		}
		signatures = append(signatures, signature)
	}
	assert.Equal(t, []string{
		"home", "play opponent level game side clock coach augmentor", "invite game side clock coach augmentor", "join code",
		"stats player", "games", "history", "leaderboard game", "settings", "privacy", "rules game", "help",
	}, signatures)
}

func TestEveryCommandIsDescribedInEveryLanguage(t *testing.T) {
	bot := New(Options{})
	for _, language := range bot.Translations().Languages() {
		for _, command := range bot.Translations().LocalizeCommands(language) {
			assert.NotEmpty(t, command.Description, "%s: /%s", language, command.Name)
			for _, option := range command.Options {
				assert.NotEmpty(t, option.Description, "%s: /%s %s", language, command.Name, option.Name)
			}
		}
		l, specs := i18n.NewLocalizer(match.Language(language)), bot.router.ListCommands()
		for _, usageKey := range []i18n.Key{"help.text_commands", "help.command_options"} {
			templates := l.Lookup(usageKey)
			for _, spec := range specs {
				if !spec.OmitFromHelp {
					templates += l.Lookup(i18n.Key("help.command." + spec.Name))
				}
			}
			for _, spec := range specs {
				if spec.Name != bots.CommandName("help") {
					assert.Regexp(t, `\{/`+string(spec.Name)+`\b`, templates, "%s: /help must mention /%s", language, spec.Name)
				}
			}
		}
	}
}
