package integration_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/engine/profile"
)

// selectNewPersona makes user play as a new persona called name, which is usable everywhere.
func (h *harness) selectNewPersona(user bottest.User, name string) {
	h.Helper()
	personas, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "home"), "Change user")
	_, note := h.replyToMenu(user, personas, "New persona", bottest.Reply{Text: name})
	require.Empty(h, note)
}

func (h *harness) selectPersona(user bottest.User, label string) bottest.Message {
	h.Helper()
	home, _ := h.pressMenu(user, h.openMenu(user, user.DM(), "home"), "Change user", label)
	return home
}

// openPrivateHome returns a home menu in the group that only user can see.
func (h *harness) openPrivateHome(user bottest.User) bottest.Message {
	h.Helper()
	home, _ := h.pressMenu(user, h.openMenu(user, group, "leaderboard"), "Home")
	require.Equal(h, user.ID, home.ViewerID)
	return home
}

// playInvitedGame plays a game that Ann wins against Eve, each in their DM.
func (h *harness) playInvitedGame() {
	code := h.readInvitationCode(h.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite"}))
	h.press(eve, h.sendCommand(eve, eve.DM(), newJoinCommand(code)), "Resign", "Resign")
}

// readPublicText returns the text and labels of the bot's messages that everyone in the group can see.
func (h *harness) readPublicText() (text string) {
	messages, _ := h.fakePlatform.Transcript().ListMessages(group)
	for _, m := range messages {
		if m.ViewerID == 0 {
			text += m.Text + m.Alt + strings.Join(listPlainLabels(m), " ") + "\n"
		}
	}
	return text
}

func TestStatsNameOpponentsOnlyToOwnerOrWhereTheyMet(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.playRatedGame(group)
		h.playInvitedGame()
		stranger, annStats := usersByName["marvin"], bottest.Command{Name: "stats", Target: &ann}

		text := h.sendCommandAndReadText(stranger, stranger.DM(), annStats)
		assert.Contains(h, text, "Wins 2")
		assert.NotRegexp(h, "Bob|Eve", text)
		ownPage, _ := h.pressMenu(stranger, h.openMenu(stranger, stranger.DM(), "home"), "Show player")
		annPage, _ := h.replyToMenu(stranger, ownPage, "Look up a player", bottest.Reply{Person: &ann})
		assert.Contains(h, annPage.Text, "Wins 2")
		assert.NotRegexp(h, "Bob|Eve", annPage.Text)

		assert.Contains(h, h.sendCommandAndReadText(stranger, group, annStats), "Bob: 1 won")
		ownStats := h.sendCommand(ann, group, bottest.Command{Name: "stats"})
		assert.Contains(h, ownStats.Text, "Bob: 1 won")
		h.press(ann, ownStats, "Reset scores")
		assert.NotRegexp(h, `Eve\b`, h.readPublicText())
		assert.Regexp(h, "(?s)Bob: 1 won.*Eve: 1 won|Eve: 1 won.*Bob: 1 won", h.sendCommandAndReadText(ann, ann.DM(), bottest.Command{Name: "stats"}))
		if h.transport != webPage {
			assert.NotRegexp(h, "Bob|Eve", h.sendCommandAndReadText(stranger, bottest.Room{ID: 502}, annStats))
		}
	})
}

func TestHistoryAndReplaysKeepOtherChatsOutOfGroup(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.playInvitedGame()
		h.openMenu(ann, group, "history")
		replay, _ := h.pressMenu(ann, h.openPrivateHome(ann), "History", "1")
		require.Contains(h, replay.Text, "Eve")
		_, note := h.pressMenu(ann, replay, "Replay")
		assert.Contains(h, note, "in a DM")
		assert.NotRegexp(h, `Eve\b`, h.readPublicText())
	})
}

// Old messages keep their buttons, and button data can be forged, so every page is requested from each public message.
func TestNoButtonDrawsPersonalPageInPublicMessage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		leaderboard := h.openMenu(ann, group, "leaderboard")
		h.selectNewPersona(ann, "Owl")
		h.playInvitedGame()
		_, ownerHash, _ := callback.ParseRoute(bots.ButtonData(h.findMenuButtonData(leaderboard, "Home")))
		sharedPages := []callback.Page{callback.PageLeaderboard, callback.PageLeaderboardGames}
		for _, page := range parseDeclaredPages(h.T) {
			if !slices.Contains(sharedPages, page) {
				h.sleep(actionInterval)
				h.requireResponse(h.fakePlatform.Press(ann, leaderboard, string(callback.Route{Page: page}.Encode(ownerHash))))
				require.Equal(h, leaderboard, h.reloadMessage(leaderboard), page)
			}
		}
		h.pressMenu(ann, leaderboard, "Everyone")
		h.openMenu(ann, group, "games")
		h.openMenu(ann, group, "home")
		h.openMenu(ann, group, "stats")
		assert.NotRegexp(h, `Owl|Eve\b`, h.readPublicText())
	})
}

func TestAnonymousInviteeIsWarnedAndThenJoinsUnderOwnName(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		assert.Contains(h, h.selectPersona(bob, "Anonymous").Text, "A chat sees what you type")
		challenge := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		assert.Contains(h, h.press(bob, challenge, "Join"), "can't stay Anonymous")
		assert.Equal(h, challenge.Text, h.reloadMessage(challenge).Text)
		h.press(bob, challenge, "Join")
		assert.Contains(h, h.reloadMessage(challenge).Text, "Bob (O)")

		h.press(bob, challenge, "Resign", "Resign", "Play again")
		h.press(ann, challenge, "Play again")
		assert.Contains(h, h.reloadMessage(challenge).Text, "Bob (X)")
		assert.NotContains(h, h.readPublicText(), "Anonymous")
	})
}

func TestCommandOnPageStartsAnonymousGame(t *testing.T) {
	forEachTransport(t, []transport{webPage}, func(h *harness) {
		h.selectPersona(ann, "Anonymous")
		assert.Contains(h, h.sendCommand(ann, group, bottest.Command{Name: "play"}).Text, "Anonymous is looking for an opponent")
		assert.NotContains(h, h.readPublicText(), "Ann")
	})
}

func TestCommandInGroupStartsNoAnonymousGame(t *testing.T) {
	forEachTransport(t, oneTransportPerRemoteAdapter, func(h *harness) {
		h.selectPersona(ann, "Anonymous")
		for _, command := range []bottest.Command{{Name: "invite"}, {Name: "play", Game: "wild", Target: &bob}} {
			assert.Regexp(h, "wouldn't be Anonymous|for your eyes only", h.sendCommandAndReadText(ann, group, command))
		}
		assert.NotContains(h, h.readPublicText(), "Anonymous")

		home := h.openPrivateHome(ann)
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(ann, h.openMenu(ann, group, "leaderboard"), h.findMenuButtonData(home, "Play new game"))), "wouldn't be Anonymous")
		challenge, _ := h.pressMenu(ann, home, "Play new game")
		assert.Regexp(h, "(?s)Wild.*Anonymous challenges", challenge.Text)
	})
}

func TestInlineChallengeIsNeverAnonymous(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.selectPersona(ann, "Anonymous")
		results, isAnswered := h.telegram.SendInlineQuery(ann, "").WaitForResults()
		require.True(h, isAnswered)
		assert.Contains(h, h.telegram.ChooseInlineResult(results[0], bottest.Room{ID: 777}).Text, "Ann is looking")
	})
}

func TestScoreAgainstAnonymousCountsOnlyTheSeries(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		for _, opponent := range []bottest.User{bob, eve} {
			h.selectPersona(opponent, "Anonymous")
			game := h.sendCommand(ann, group, openChallengeCommand)
			h.press(opponent, game, "Join")
			assert.Contains(h, h.reloadMessage(game).Text, "Ann 0 · Anonymous 0")
			h.press(opponent, game, "Resign", "Resign", "Play again")
			h.press(ann, game, "Play again")
			assert.Contains(h, h.reloadMessage(game).Text, "Anonymous 0 · Ann 1")
			h.press(opponent, game, "Resign", "Resign")
			assert.Contains(h, h.reloadMessage(game).Text, "Anonymous 0 · Ann 2")
		}
		stats := h.sendCommandAndReadText(ann, ann.DM(), bottest.Command{Name: "stats"})
		assert.Contains(h, stats, "People: 4 won")
		assert.NotContains(h, stats, "Anonymous")
	})
}

func TestBlockedPlayerGetsAnswerOfClosedChallenge(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		finished := h.playRatedGame(group)
		h.saveSettings(ann, profile.Settings{BlockedAccounts: []match.Person{h.lookUpAccount(bob)}})
		assert.Contains(h, h.press(bob, finished, "Play again"), "can no longer be reached")

		challenge := h.sendCommand(ann, group, openChallengeCommand)
		blockedNote := h.press(bob, challenge, "Join")
		invitation := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite"})
		join := newJoinCommand(h.readInvitationCode(invitation))
		blockedText := h.sendCommandAndReadText(bob, bob.DM(), join)

		h.press(ann, challenge, "Withdraw")
		h.press(ann, invitation, "Withdraw")
		assert.Contains(h, blockedNote, "This challenge is over")
		assert.Equal(h, blockedText, h.sendCommandAndReadText(eve, eve.DM(), join))
	})
}

func TestPersonaIsMarkedWhereverItIsNamed(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.selectNewPersona(bob, "🎭\u2800\u3164Ann")
		game := h.sendCommand(ann, group, openChallengeCommand)
		h.press(bob, game, "Join")
		h.playMoves(game, "a1", "b2")
		h.press(bob, game, "Resign", "Resign")
		game = h.reloadMessage(game)
		assert.Contains(h, game.Text, "Ann (X) vs 🎭 Ann (O)")
		assert.Contains(h, game.Text, "🎭 Ann resigned")
		assert.Contains(h, h.readLeaderboard(group), "🥈 🎭 Ann ·")
		assert.Contains(h, h.sendCommandAndReadText(ann, ann.DM(), bottest.Command{Name: "stats"}), "🎭 Ann: 1 won")
		assert.Contains(h, h.openMenu(ann, ann.DM(), "history").Text, "vs 🎭 Ann")
		assert.Contains(h, h.openMenu(bob, bob.DM(), "history").Text, "History · 🎭 Ann")
		h.press(eve, game, "Replay")
		assert.Contains(h, h.findLatestMessage(group).Text, "🎭 Ann resigned")

		forger := bottest.User{ID: 107, Name: "🎭 Owl"}
		assert.NotContains(h, h.sendCommand(forger, group, openChallengeCommand).Text, "🎭")
	})
}
