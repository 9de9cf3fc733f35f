package help

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/engine"
)

func TestHelpHasOneLinePerListedCommandInOrder(t *testing.T) {
	specs := []router.CommandSpec{{Name: "rules"}, {Name: "home"}, {Name: "leaderboard", OmitFromHelp: true}}
	text := renderHelp(i18n.Localizer{}, bots.Limits{}, specs).Text.String()
	assert.Regexp(t, `^Commands
/rules .*
/home .*

Games
`, text)
}

func TestRulesOfEveryGameFitCaption(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		for _, game := range engine.Games {
			rules, err := renderRules(l, game, time.Hour, true, "")
			require.NoError(t, err)
			assert.NotEmpty(t, rules.Picture.PNG())
			uitest.RequireScreenFits(t, rules)
		}
	})
}
