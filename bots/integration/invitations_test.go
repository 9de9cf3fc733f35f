package integration_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// runOnTransportPairs runs test for several pairs of host and guest transports, including web with web.
func runOnTransportPairs(t *testing.T, test func(host, guest *harness)) {
	t.Helper()
	pairs := [][2]transport{
		{discordGateway, telegramPolling}, {telegramPolling, discordGateway},
		{discordEndpoint, telegramWebhook}, {telegramWebhook, discordEndpoint},
		{telegramPolling, webPage}, {webPage, webPage},
	}
	if testing.Short() {
		pairs = sampleOne(t, pairs)
	} else if !runsSlowTests {
		pairs = slices.Concat(sampleOne(t, pairs[:2]), sampleOne(t, pairs[2:4]), sampleOne(t, pairs[4:]))
	}
	for _, transports := range pairs {
		t.Run("to "+string(transports[1]), func(t *testing.T) {
			forEachTransport(t, transports[:1], func(h *harness) { test(h, h.listPlatforms()[len(h.listPlatforms())-1]) }, func(h *harness) {
				if transports[1] != h.transport {
					withSecondPlatform(transports[1])(h)
				}
			})
		})
	}
}

var invitationCodePattern = regexp.MustCompile(`/join (\w{8}) `)

func (h *harness) readInvitationCode(m bottest.Message) string {
	h.Helper()
	submatches := invitationCodePattern.FindStringSubmatch(h.reloadMessage(m).Text)
	require.NotNil(h, submatches, h.reloadMessage(m).Text)
	return submatches[1]
}

// sendCommandAndReadText returns the private note for command, or else the text of the latest message.
func (h *harness) sendCommandAndReadText(user bottest.User, room bottest.Room, command bottest.Command) string {
	h.Helper()
	h.sleep(actionInterval)
	if note := h.requireResponse(h.fakePlatform.SendCommand(user, room, command)); note != "" {
		return note
	}
	return h.findLatestMessage(room).Text
}

func newJoinCommand(code string) bottest.Command { return bottest.Command{Name: "join", Code: code} }

// startInvitedGame starts a game in which Ann invites Bob from room, and returns each player's board.
func startInvitedGame(host, guest *harness, room bottest.Room, invite bottest.Command) (annMessage, bobMessage bottest.Message) {
	invite.Name = "invite"
	annMessage = host.sendCommand(ann, room, invite)
	bobMessage = guest.sendCommand(bob, bob.DM(), newJoinCommand(host.readInvitationCode(annMessage)))
	host.sleep(time.Second)
	return host.reloadMessage(annMessage), bobMessage
}

func TestInvitedGuestPlaysFromOwnDM(t *testing.T) {
	runOnTransportPairs(t, func(host, guest *harness) {
		annMessage, bobMessage := startInvitedGame(host, guest, ann.DM(), bottest.Command{})
		assert.Contains(host, host.findLatestMessage(ann.DM()).Text, "your game of Tic-tac-toe has started")
		assert.Contains(host, guest.press(bob, bobMessage, "a1"), "not your turn")
		for i, cell := range []string{"a1", "a2", "b1", "b2", "c1"} {
			if i == 3 {
				host.crashAndRestart(10 * time.Second)
			}
			if i%2 == 0 {
				host.press(ann, annMessage, cell, "Accept")
			} else {
				guest.press(bob, bobMessage, cell, "Accept")
			}
			host.sleep(time.Second)
			require.Equal(host, host.reloadMessage(annMessage).FormatGrid(), guest.reloadMessage(bobMessage).FormatGrid())
		}
		assert.Equal(host, "XXX/OO./...", guest.reloadMessage(bobMessage).FormatGrid())
		assert.Contains(host, guest.reloadMessage(bobMessage).Text, "Ann wins with a line")
		assert.Equal(host, []match.Tally{{Wins: 1}, {Losses: 1}}, []match.Tally{host.loadTally(ann), guest.loadTally(bob)})

		guest.press(bob, bobMessage, "Play again")
		assert.Contains(host, host.reloadMessage(annMessage).Text, "Bob wants to play again")
		host.press(ann, annMessage, "Play again")
		guest.press(bob, bobMessage, "b2", "Accept")
		assert.Equal(host, ".../.X./...", host.reloadMessage(annMessage).FormatGrid())
		host.sleep(62 * time.Second)
		assert.Contains(host, host.reloadMessage(annMessage).Text, "Bob wins on time")
		assert.Contains(host, guest.reloadMessage(bobMessage).Text, "Bob wins on time")
	})
}

func TestInvitationIsSingleUseAndExpires(t *testing.T) {
	skipIfShort(t)
	runOnTransportPairs(t, func(host, guest *harness) {
		m := host.sendCommand(ann, group, bottest.Command{Name: "invite"})
		code := host.readInvitationCode(m)
		assert.Contains(host, host.sendCommandAndReadText(ann, ann.DM(), newJoinCommand(code)), "your own challenge")
		assert.Contains(host, guest.sendCommandAndReadText(bob, bottest.Room{ID: group.ID}, newJoinCommand(code)), "played from a DM")
		assert.Contains(host, guest.sendCommandAndReadText(bob, bob.DM(), newJoinCommand("hello")), "isn't an invitation's code")
		action, _ := callback.ParseAction(bots.ButtonData(host.findButtonData(m, "Withdraw")))
		action.Kind = callback.ActionJoin
		assert.Contains(host, host.requireResponse(host.fakePlatform.Press(eve, m, string(action.Encode()))), "I don't know that button")

		typedCode := strings.ToLower(code[:4] + " - " + strings.ReplaceAll(code[4:], "O", "0"))
		assert.Contains(host, guest.sendCommand(bob, bob.DM(), newJoinCommand(typedCode)).Text, "Ann (X) vs Bob (O)")
		assert.Contains(host, guest.sendCommandAndReadText(eve, eve.DM(), newJoinCommand(code)), "has been used")

		m = host.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite"})
		code = host.readInvitationCode(m)
		host.sleep(10 * time.Minute)
		assert.Contains(host, guest.sendCommandAndReadText(eve, eve.DM(), newJoinCommand(code)), "has expired")
		assert.Contains(host, host.reloadMessage(m).Text, "lapsed")
	})
}

func TestDiscordInvitationHasTelegramLink(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		m := h.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite", Game: "four", Side: "second"})
		require.Len(h, m.Links, 1)
		h.secondPlatform.requireResponse(h.secondPlatform.telegram.OpenDeepLink(bob, m.Links[0], bottest.Room{}))
		assert.Contains(h, h.secondPlatform.findLatestMessage(bob.DM()).Text, "Bob (X) vs Ann (O)")
	}, withSecondPlatform(telegramPolling))
}

func TestHiddenInfoStaysInOwnDM(t *testing.T) {
	runOnTransportPairs(t, func(host, guest *harness) {
		annMessage, bobMessage := startInvitedGame(host, guest, ann.DM(), bottest.Command{Game: "phantom", Clock: "1d"})
		host.press(ann, annMessage, "b2", "Accept")
		before := host.reloadMessage(annMessage)
		guest.press(bob, bobMessage, "b2", "Accept", "a1")
		assert.Equal(host, before, host.reloadMessage(annMessage), "Ann's message is not edited")
		guest.press(bob, bobMessage, "Accept")
		assert.Equal(host, "░░░/░X░/░░░", host.reloadMessage(annMessage).FormatGrid())
		assert.Equal(host, "O░░/░X░/░░░", guest.reloadMessage(bobMessage).FormatGrid())
	})
}

func TestThreePlayerInvitationHasCodePerSeat(t *testing.T) {
	runOnTransportPairs(t, func(host, guest *harness) {
		annMessage := host.sendCommand(ann, ann.DM(), bottest.Command{Name: "invite", Game: "trio"})
		first := host.readInvitationCode(annMessage)
		bobMessage := guest.sendCommand(bob, bob.DM(), newJoinCommand(first))
		assert.NotEqual(host, first, host.readInvitationCode(annMessage))
		assert.NotContains(host, bobMessage.Text, "/join")

		guest.press(bob, bobMessage, "Withdraw")
		guest.sendCommand(eve, eve.DM(), newJoinCommand(host.readInvitationCode(annMessage)))
		host.press(ann, annMessage, "CPU as △")
		assert.Contains(host, host.reloadMessage(annMessage).Text, "Ann (X) vs Eve (O) vs CPU")
		assert.Contains(host, guest.findLatestMessage(eve.DM()).Text, "has started")
		assert.Contains(host, guest.reloadMessage(bobMessage).Text, "You have given up your seat")
	})
}

func TestOnlyMoverMessageFailurePausesClock(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		annMessage, bobMessage := startInvitedGame(h, h.secondPlatform, ann.DM(), bottest.Command{})
		h.secondPlatform.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault { return bottest.FaultServerError })
		h.press(ann, annMessage, "b2", "Accept")
		h.sleep(3 * time.Minute)
		assert.Contains(h, h.reloadMessage(annMessage).Text, "Bob's turn")

		h.secondPlatform.fakePlatform.Transcript().SetFaultFunc(nil)
		h.secondPlatform.waitForMessage(bob.DM(), "Ann's move", func(m bottest.Message) bool { return m.FormatGrid() == ".../.X./..." })
		h.secondPlatform.press(bob, bobMessage, "a1", "Accept")
		h.secondPlatform.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault { return bottest.FaultServerError })
		h.sleep(62 * time.Second)
		assert.Contains(h, h.reloadMessage(annMessage).Text, "Bob wins on time")
	}, withSecondPlatform(telegramPolling))
}

func TestGuestLosesAfterBlockingBot(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		annMessage, _ := startInvitedGame(h, h.secondPlatform, group, bottest.Command{})
		h.secondPlatform.telegram.LeaveChat(bob, bob.DM(), false)
		h.sleep(time.Second)
		assert.Contains(h, h.reloadMessage(annMessage).Text, "Ann wins: Bob left")
		h.sleep(time.Hour)
		assert.Contains(h, h.press(ann, annMessage, "Play again"), "can no longer be reached")
	}, withSecondPlatform(telegramPolling))
}

func TestInlineChallengeIsPlayableInAnyChat(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling, telegramWebhook}, func(h *harness) {
		otherChat := bottest.Room{ID: 777, InteractionOnly: true}
		allResults, hasResponse := h.telegram.SendInlineQuery(ann, "").WaitForResults()
		require.True(h, hasResponse)
		assert.Len(h, allResults, len(i18n.ListGameIDs())-1, "all games except the one with hidden information")

		results, _ := h.telegram.SendInlineQuery(ann, " Vani 15s random").WaitForResults()
		require.Len(h, results, 1)
		m := h.telegram.ChooseInlineResult(results[0], otherChat)
		assert.Contains(h, m.Text, "15 seconds a move")
		forged := strings.Replace(h.findButtonData(m, "Join"), "15s", "1m", 1)
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(bob, m, forged)), "I don't know that button")
		assert.Contains(h, h.press(ann, m, "Join"), "your own challenge")
		assert.Contains(h, h.press(eve, m, "Withdraw"), "Only the challenger")

		results, _ = h.telegram.SendInlineQuery(ann, "tic").WaitForResults()
		m = h.telegram.ChooseInlineResult(results[0], otherChat)
		h.press(bob, m, "Join")
		assert.Contains(h, h.requireResponse(h.fakePlatform.Press(eve, m, h.findButtonData(m, "Join"))), "already started")
		assert.Contains(h, h.playMoves(m, "a1", "a2", "b1", "b2", "c1").Text, "Ann wins with a line")
		assert.Equal(h, match.Tally{Wins: 1}, h.loadTally(ann))

		results, _ = h.telegram.SendInlineQuery(ann, "tic").WaitForResults()
		m = h.telegram.ChooseInlineResult(results[0], otherChat)
		h.sleep(5 * time.Minute)
		assert.Contains(h, h.press(bob, m, "Join"), "challenge is over")
	})
}

func TestDiscordUserInstallIsPlayableWithoutMembership(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, discordTransports, func(h *harness) {
		for _, room := range []bottest.Room{{ID: 777, InteractionOnly: true}, {ID: 778, InteractionOnly: true, Private: true}} {
			assert.Contains(h, h.sendCommandAndReadText(ann, room, bottest.Command{Name: "play", Clock: "1d"}), "Pick a faster clock")
			h.requireResponse(h.discord.SendUserCommand(ann, room, "Challenge", bob))
			m := h.findLatestMessage(room)
			assert.Contains(h, h.press(eve, m, "Join"), "for someone else")
			h.press(bob, m, "Join")
			for _, cell := range []string{"a1", "a2", "b1", "b2"} {
				h.sleep(40 * time.Second)
				h.press([]bottest.User{ann, bob}[slices.Index([]byte("12"), cell[1])], m, cell, "Accept")
			}
			h.sleep(62 * time.Second)
			assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
		}
	})
}
