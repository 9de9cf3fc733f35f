package integration_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/telegram/telegramtest"
	"noughts/bots/ui/callback"
)

func (h *harness) openMenu(user bottest.User, room bottest.Room, command string) bottest.Message {
	h.Helper()
	return h.sendCommand(user, room, bottest.Command{Name: command})
}

func TestExportIsSentOnlyToOwner(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		h.playMoves(h.startGame(group), "a1", "b2", "b1", "c3", "c1")
		m := h.openMenu(ann, ann.DM(), "privacy")
		exchange := h.fakePlatform.Press(ann, m, h.findMenuButtonData(m, "Export my data"))
		h.requireResponse(exchange)
		response, _ := exchange.WaitForResponse(0)
		var export struct {
			Account struct{ Name string }
			Games   []struct{}
		}
		require.NoError(h, json.Unmarshal(h.unzipExport(response.File), &export))
		assert.Equal(h, "Ann", export.Account.Name)
		assert.Len(h, export.Games, 1)
	})
}

func TestCommandWithPrivateResponseIsPrivate(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		for _, name := range []string{"home", "games", "history", "settings", "privacy"} {
			// Two commands in one second differ only by their senders.
			exchanges := []*bottest.Exchange{h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: name}), h.fakePlatform.SendCommand(bob, group, bottest.Command{Name: name})}
			for _, exchange := range exchanges {
				h.requireResponse(exchange)
			}
			h.sleep(actionInterval)
		}
		assert.Empty(h, h.readPublicText())
	})
}

func TestPublicTelegramCommandShowsOnlyLinkToPrivacyMenu(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		h.requireResponse(h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "/privacy", IsCaption: true}))
		linkMenu := h.findLatestMessage(group)
		require.Equal(h, []string{"Open", "Home"}, listPlainLabels(linkMenu))
		m, _ := h.pressMenu(ann, linkMenu, "Open")
		require.Equal(h, ann.ID, m.ViewerID)
		_, note := h.pressMenu(ann, m, "Export my data")
		assert.Contains(h, note, "in a DM with me")
		assert.Equal(h, linkMenu, h.reloadMessage(linkMenu))
	})
}

func TestMenuLeavesTelegramRateLimitReserveForGame(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		game, m := h.startGame(group), h.openMenu(eve, group, "leaderboard")
		list, _ := h.pressMenu(eve, m, "Another game")
		var note string
		for i := range 20 {
			h.sleep(time.Second)
			source, label := []bottest.Message{list, m}[i%2], []string{"Back", "Another game"}[i%2]
			note = h.requireResponse(h.fakePlatform.Press(eve, source, h.findMenuButtonData(source, label)))
		}
		require.Contains(h, note, "This chat is busy")

		for i, cell := range []string{"a1", "b2", "b1", "c3", "c1"} {
			for _, name := range []string{cell, "Accept"} {
				h.sleep(time.Second)
				h.requireResponse(h.fakePlatform.Press([]bottest.User{ann, bob}[i%2], h.reloadMessage(game), h.findButtonData(h.reloadMessage(game), name)))
			}
		}
		require.Contains(h, h.reloadMessage(game).Text, "Ann wins")
		h.sleep(2 * time.Minute)
		assert.Equal(h, list.Text, h.reloadMessage(m).Text, "the delayed menu edit is delivered")
	})
}

func TestClockMenuIncludesConfiguredTurnTime(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		m := h.openMenu(ann, ann.DM(), "home")
		require.Contains(h, m.Text, "Clock: 45 seconds")
		m, _ = h.pressMenu(ann, m, "Clock", "1 day", "Clock")
		require.Equal(h, []string{"✓ 1 day", "15 seconds", "1 minute", "5 minutes", "45 seconds", "Back", "Home"}, listPlainLabels(m))
		m, _ = h.pressMenu(ann, m, "45 seconds", "Play new game")
		assert.Contains(h, m.Text, "45s")
	}, func(h *harness) { h.config.turnTimeout = 45 * time.Second })
}

func TestClockMenuOmitsOneDayInInteractionOnlyChat(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "home"), "Clock", "15 seconds", "Clock", "1 day")
		m, _ := h.pressMenu(ann, h.openMenu(ann, bottest.Room{ID: 777, InteractionOnly: true}, "home"), "Clock")
		assert.Equal(h, []string{"✓ 15 seconds", "1 minute", "5 minutes", "Back", "Home"}, listPlainLabels(m))
	})
}

func TestQuickMovesSettingAppliesToLiveGame(t *testing.T) {
	forEachTransport(t, allTransports, func(h *harness) {
		game := h.startGame(group)
		h.pressMenu(ann, h.openMenu(ann, ann.DM(), "settings"), "Quick moves: off")
		h.press(ann, game, "b2")
		assert.Equal(h, ".../.X./...", h.reloadMessage(game).FormatGrid())
	})
}

func TestOpponentPromptParsesTypedHandle(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, webPage}, func(h *harness) {
		for typed, expected := range map[string]string{
			"@bob": "Opponent: 👤 @bob", " bob ": "know anyone called bob", "please, @bob!": "Opponent: 👤 @bob",
			"my friend": "know anyone called my friend", "@bob @eve": "one person at a time", "@" + strings.Repeat("b", 65): "That names nobody",
		} {
			// A Telegram group limits the requests of a minute.
			h.sleep(time.Minute)
			list, _ := h.pressMenu(ann, h.openMenu(ann, group, "home"), "Opponent")
			m, note := h.replyToMenu(ann, list, "Name a friend", bottest.Reply{Text: typed})
			// Adapters insert a zero-width character so that a name does not become a mention.
			assert.Contains(h, strings.NewReplacer("\u2060", "", "\u200b", "").Replace(note+m.Text), expected, typed)
		}
	})
}

func TestLeaderboardParsesTypedArguments(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, webPage}, func(h *harness) {
		for args, expected := range map[string]string{
			"MISÈRE Everyone": "Misère · everyone", "global": "Tic-tac-toe · everyone", "four four": "Four · this community",
			"four wild": "one game at a time", "chess": "don't know the game chess",
		} {
			h.sleep(actionInterval)
			note := h.requireResponse(h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "leaderboard", Game: args}))
			if note == "" {
				note = h.findLatestMessage(group).Text
			}
			assert.Contains(h, note, expected, args)
		}
	})
}

func TestAdminsRestrictRolesAndChannels(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		playersRole, otherChannel := bottest.Role{ID: 7, Name: "Players"}, bottest.Room{ID: 502, ServerID: group.ID}
		h.fakePlatform.SetMembership(ann, group, bottest.Membership{IsAdmin: true})
		h.fakePlatform.SetMembership(bob, group, bottest.Membership{Roles: []bottest.Role{playersRole}})
		m, _ := h.pressMenu(ann, h.openMenu(ann, group, "settings"), "Community", "Where", "Allow this one", "Back", "Who")
		m, _ = h.replyToMenu(ann, m, "Allow a role", bottest.Reply{Role: &playersRole})
		sendPlay := func(user bottest.User, room bottest.Room) string {
			return h.requireResponse(h.fakePlatform.SendCommand(user, room, bottest.Command{Name: "play"}))
		}
		assert.Contains(h, sendPlay(eve, group), "only for Players")
		assert.Contains(h, sendPlay(bob, otherChannel), "only in")
		assert.Empty(h, sendPlay(bob, group))

		h.pressMenu(ann, m, "Players", "Back", "Where", "Anywhere")
		assert.Empty(h, sendPlay(eve, otherChannel))
	})
}

func TestInvalidRoutesChangeNothing(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		h.playMoves(h.startGame(group), "a1", "b2", "b1", "c3", "c1")
		foreignGameRoute := parseButtonRoute(h.openMenu(ann, ann.DM(), "history").Buttons[0][0])
		m := h.openMenu(eve, eve.DM(), "home")
		eveHash := strings.Split(m.Buttons[0][0].Data, ".")[1]
		for route, rejection := range map[callback.Route]string{
			foreignGameRoute: "isn't in the history",
			{Page: callback.PageReplay, StringArg: "!"}: "isn't in the history",
			{Page: "gone"}: "no longer in use",
			{Page: callback.PageSetField, Field: "gone"}:                                "no longer in use",
			{Page: callback.PageLeaderboardGames, StringArg: "chess"}:                   "no longer in use",
			{Page: callback.PageAllowAdminsOnly}:                                        "a server's or a group's",
			{Page: callback.PageSetField, Field: "cooldown"}:                            "a server's or a group's",
			{Page: callback.PagePickOpponent}:                                           "Nobody else can see this chat",
			{Page: callback.PageUsePersona, IntArg: 9}:                                  "has been deleted",
			{Page: callback.PageDeletePersona}:                                          "has been deleted",
			{Page: callback.PageDeletePersona, IntArg: -1}:                              "has been deleted",
			{Page: callback.PageResetScores}:                                            "Your scores have changed",
			{Page: callback.PageEraseData}:                                              "no longer open",
			{Page: callback.PageEraseData, StringArg: callback.ComputeShortHash("yes")}: "no longer open",
		} {
			h.sleep(menuPressInterval)
			assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, m, string(route.Encode(eveHash)))), rejection, route)
			assert.Equal(h, m, h.reloadMessage(m))
		}
		for route, expectedText := range map[callback.Route]string{
			{Page: callback.PageSetField, Field: callback.FieldGame, StringArg: "chess"}:    "Now: Tic-tac-toe",
			{Page: callback.PageFieldValues, Field: callback.FieldSide, PageIndex: 1 << 20}: "Now: First",
			{Page: callback.PageHistory, PageIndex: 1 << 20}:                                "No finished games yet",
			{Page: callback.PageLeaderboard, StringArg: "chess"}:                            "Tic-tac-toe · everyone",
		} {
			actual, _ := h.runMenuExchange(m, func() *bottest.Exchange { return h.fakePlatform.Press(eve, m, string(route.Encode(eveHash))) })
			assert.Contains(h, actual.Text, expectedText, route)
		}
	})
}

func TestMenuCannotOverwriteOtherUserMessage(t *testing.T) {
	forEachTransport(t, oneTransportPerAdapter, func(h *harness) {
		bobHomeData := h.findMenuButtonData(h.sendCommand(bob, group, bottest.Command{Name: "leaderboard"}), "Home")
		for _, name := range []string{"leaderboard", "stats", "play"} {
			annMessage := h.sendCommand(ann, group, bottest.Command{Name: name})
			assert.Contains(h, h.requireResponse(h.fakePlatform.Press(bob, annMessage, bobHomeData)), "someone else's")
			assert.Equal(h, annMessage, h.reloadMessage(annMessage))
		}
	})
}
