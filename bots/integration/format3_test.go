package integration_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine/match"
)

func TestFormat3LiveGamesFinishWithOldButtons(t *testing.T) {
	forEachFormat3Fixture(t, func(discord, telegram *fixtureHarness) {
		// The signed challenge expires first.
		telegram.pressOldButton(ann, "inline", "Join")
		assert.Contains(telegram, telegram.reloadMessage(telegram.oldMessages["inline"]).Text, "Bob (X) vs Ann (O)")
		telegram.press(bob, telegram.oldMessages["inline"], "Resign", "Resign")

		for _, h := range []*fixtureHarness{discord, telegram} {
			assert.Contains(h, h.pressOldButton(ann, "proposal", "Accept").Text, "Ann wins with a line")

			h.pressOldButton(ann, "gomoku", "e1")
			assert.Contains(h, h.pressOldButton(ann, "gomoku", "Accept").Text, "Ann wins with a line")

			// Discord shows the selected zone, and Telegram the whole board.
			d1, isZoomed := h.oldMessages["trio"].FindButton("d1")
			if !isZoomed {
				d1 = h.oldMessages["trio"].Buttons[0][3]
			}
			h.pressOldData(ann, "trio", d1.Data)
			assert.Contains(h, h.pressOldButton(ann, "trio", "Accept").Text, "Ann wins with a line")

			h.finishPhantomGame()

			assert.Contains(h, h.pressOldButton(eve, "coach eve", "c1").Text, "perfect recommends top right")
			h.pressOldButton(eve, "coach eve", "Accept")
			assert.Contains(h, h.reloadMessage(h.oldMessages["coach"]).Text, "Eve wins with a line")

			h.pressOldButton(lou, "cpu", "c3")
			h.pressOldButton(lou, "cpu", "Accept")
			h.sleep(time.Second)
			assert.Regexp(h, "(?s)Night Öwl 🦉 \\(X\\).*CPU wins with a line", h.reloadMessage(h.oldMessages["cpu"]).Text)

			assert.Regexp(h, `(?s)^Wild.*Eve \(X\) vs Bob \(O\)`, h.pressOldButton(bob, "challenge", "Join").Text)
			h.press(eve, h.oldMessages["challenge"], "Resign", "Resign")
		}
		// Each old invitation is joined from the other platform.
		for host, guest := range map[*fixtureHarness]*fixtureHarness{discord: telegram, telegram: discord} {
			invitation := host.oldMessages["invitation"]
			board := guest.sendCommand(bob, bob.DM(), newJoinCommand(host.readInvitationCode(invitation)))
			guest.press(bob, board, "Resign", "Resign")
			assert.Contains(host, host.reloadMessage(invitation).Text, "Ann wins: Bob resigned")
		}

		liveCount, err := discord.store().CountLiveMatches(discord.Context())
		require.NoError(discord, err)
		assert.Zero(discord, liveCount)
		// Ann had 1 win and 1 loss on each platform. The signed challenge exists only on Telegram.
		assert.Equal(discord, match.Tally{Wins: 6, Losses: 1}, discord.loadTally(ann))
		assert.Equal(telegram, match.Tally{Wins: 7, Losses: 1}, telegram.loadTally(ann))
		for _, h := range []*fixtureHarness{discord, telegram} {
			// The pair's third rated game of the day starts from the stored ratings, and the fourth is unrated.
			assert.Regexp(h, `Ann 17\d\d\? \(\+\d+\) · Bob 12\d\d\?`, h.reloadMessage(h.oldMessages["proposal"]).Text)
			assert.NotContains(h, h.reloadMessage(h.oldMessages["phantom"]).Text, "📈")
		}
	})
}

func (h *fixtureHarness) finishPhantomGame() {
	h.Helper()
	assert.Equal(h, "X░░/O░░/░?░", h.pressOldButton(bob, "phantom bob", "b3").FormatGrid(), "Bob has found only a1")
	h.pressOldButton(bob, "phantom bob", "Accept")
	annView := h.oldMessages["phantom ann"]
	if h.discord != nil {
		// The new fake server does not know the interaction token that is stored for Ann's view.
		annView = h.openPrivateView(ann, h.oldMessages["phantom"])
	}
	assert.Contains(h, h.reloadMessage(annView).Text, "Ann's turn")
	h.press(ann, annView, "c1", "Accept")
	assert.Equal(h, "XXX/O../.O.", h.reloadMessage(h.oldMessages["phantom"]).FormatGrid())
}

// personaIconRemover hides that format 3's release did not mark personas.
var personaIconRemover = strings.NewReplacer("🎭 ", "", "👤 Playing", "Playing")

func TestFormat3RecordsAndSettingsAreUnchanged(t *testing.T) {
	forEachFormat3Fixture(t, func(discord, telegram *fixtureHarness) {
		for _, h := range []*fixtureHarness{discord, telegram} {
			for name, actual := range map[string]bottest.Message{
				"stats":         h.openMenu(ann, ann.DM(), "stats"),
				"history":       h.openMenu(ann, ann.DM(), "history"),
				"leaderboard":   h.openMenu(ann, group, "leaderboard"),
				"persona stats": h.openMenu(lou, lou.DM(), "stats"),
				"home":          h.openMenu(lou, lou.DM(), "home"),
			} {
				assert.Equal(h, personaIconRemover.Replace(h.oldMessages[name].Text), personaIconRemover.Replace(actual.Text), name)
				assert.Equal(h, listButtonData(h.oldMessages[name]), listButtonData(actual), name)
			}
			assert.Equal(h, listPlainLabels(h.oldMessages["personas"]), listPlainLabels(h.pressOldMenuButton(lou, "home", "Change user")))

			challengeAnn := bottest.Command{Name: "play", Target: &ann}
			assert.Contains(h, h.sendCommandAndReadText(blockedByAnn, group, challengeAnn), "isn't taking challenges")
			assert.Contains(h, h.sendCommandAndReadText(bob, h.oldMessages["admins only"].Room, openChallengeCommand), "Only admins may play")
			communityRoom := h.oldMessages["community"].Room
			assert.Contains(h, h.sendCommandAndReadText(eve, communityRoom, openChallengeCommand), "Wait ", "Eve's cooldown is stored")
			h.fakePlatform.SetMembership(ann, communityRoom, bottest.Membership{IsAdmin: true})
			rules, _ := h.pressMenu(ann, h.pressOldMenuButton(ann, "community", "Cooldown"), "Back")
			assert.Equal(h, h.oldMessages["community"].Text, rules.Text)
		}
	})
}

func TestFormat3MenusAndFinishedGamesAcceptOldButtons(t *testing.T) {
	forEachFormat3Fixture(t, func(discord, telegram *fixtureHarness) {
		for _, h := range []*fixtureHarness{discord, telegram} {
			assert.Contains(h, h.pressOldMenuButton(ann, "history", "2").Text, "The start. 5 turns follow.")
			assert.Contains(h, h.pressOldMenuButton(ann, "leaderboard", "Everyone").Text, "You · 1662?")
			assert.Contains(h, h.pressOldMenuButton(ann, "blocked", "Max").Text, "You have blocked nobody")
			assert.Contains(h, h.pressOldMenuButton(lou, "personas", "Early Bird").Text, "Playing as 🎭 Early Bird")

			assert.Regexp(h, "(?s)Night Öwl 🦉's record.*cannot be undone", h.pressOldButton(lou, "persona stats", "Reset scores").Text)
			assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(blockedByAnn))
			h.pressOldButton(blockedByAnn, "reset", "Yes, reset")
			assert.Zero(h, h.loadTally(blockedByAnn))

			assert.Contains(h, h.pressOldMenuButton(eve, "finished", "Review").Text, "Accuracy of X")
			h.pressOldButton(ann, "finished", "Play again")
			assert.Regexp(h, `(?s)^Misère.*Bob \(X\) vs Ann \(O\)`, h.pressOldButton(bob, "finished", "Play again").Text)
		}
	})
}

func TestFormat3ExportMatchesGolden(t *testing.T) {
	forEachFormat3Fixture(t, func(discord, telegram *fixtureHarness) {
		for _, h := range []*fixtureHarness{discord, telegram} {
			privacyMenu := h.oldMessages["privacy"]
			exchange := h.fakePlatform.Press(ann, privacyMenu, h.findMenuButtonData(privacyMenu, "Export my data"))
			h.requireResponse(exchange)
			response, _ := exchange.WaitForResponse(0)
			assert.Equal(h, string(readFile(h.T, format3Dir, "export_"+h.platformName()+".json")), string(h.unzipExport(response.File)))
		}
	})
}

// listButtonData returns the data of every button of m.
func listButtonData(m bottest.Message) (data []string) {
	for _, button := range slices.Concat(m.Buttons...) {
		data = append(data, button.Data)
	}
	return data
}
