package integration_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/telegram"
	"noughts/bots/telegram/telegramtest"
	"noughts/engine/match"
)

func TestTelegramParsesTypedCommands(t *testing.T) {
	type userMessage = telegramtest.UserMessage
	emojiNameUser, linkNameUser := bottest.User{ID: 110, Name: "🎲 Hard Dice"}, bottest.User{ID: 111, Name: "evil.com @bob_b"}
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		assert.Equal(h, []string{"home", "play", "invite", "join", "stats", "games", "history", "leaderboard", "settings", "privacy", "rules", "help"}, h.telegram.CommandNames())
		for i, c := range []struct {
			message          userMessage
			isDM             bool
			expectedText     string
			expectedMentions []string
		}{
			{message: userMessage{Text: "/Play@noughtsBOT  HARD "}, expectedText: "CPU (O, hard)"},
			{message: userMessage{Text: "/play @BOB_b"}, expectedText: "challenges @BOB_b", expectedMentions: []string{"@BOB_b"}},
			{message: userMessage{Text: "/play", ReplyToUser: &eve}, expectedText: "challenges Eve", expectedMentions: []string{"103"}},
			{message: userMessage{Text: "/play " + emojiNameUser.Name, TextMention: &emojiNameUser}, expectedText: "challenges 🎲 Hard Dice", expectedMentions: []string{"110"}},
			{message: userMessage{Text: "/play " + linkNameUser.Name, TextMention: &linkNameUser}, expectedText: linkNameUser.Name, expectedMentions: []string{"111"}},
			{message: userMessage{Text: "/play @evil.com"}, expectedText: "challenges @evil.com"},
			{message: userMessage{Text: "/play", ReplyToUser: &bottest.BotUser}, expectedText: "CPU (O, medium)"},
			{message: userMessage{Text: "/play easy", ReplyToUser: &eve}, expectedText: "CPU (O, easy)"},
			{message: userMessage{Text: "/play", ReplyToUser: &ann}, expectedText: "yourself"},
			{message: userMessage{Text: "/play @ANN_A"}, expectedText: "yourself"},
			{message: userMessage{Text: "/play", IsAnonymousAdmin: true}, expectedText: "personal account"},
			{message: userMessage{Text: "/play @bob_b @eve_e"}, expectedText: "one person"},
			{message: userMessage{Text: "/play easy hard"}, expectedText: "one level"},
			{message: userMessage{Text: "/play <b>evil.com"}, expectedText: "I don't know <b>evil.com"},
			{message: userMessage{Text: "/stats", ReplyToUser: &eve}, expectedText: "Eve's record"},
			{message: userMessage{Text: "/stats", ReplyToUser: &bottest.BotUser}, expectedText: "Ann's record"},
			{message: userMessage{Text: "/stats @nobody"}, expectedText: "haven't seen @nobody"},
			{message: userMessage{Text: "/stats bob"}, expectedText: "I don't know bob"},
			{message: userMessage{Text: "/help"}, expectedText: "/play@NoughtsBot"},
			{message: userMessage{Text: "/dance@NoughtsBot"}, expectedText: "don't know that command"},
			{message: userMessage{Text: "/dance"}},
			{message: userMessage{Text: "/play@SomeOtherBot"}},
			{message: userMessage{Text: "shall we /play?", ReplyToUser: &bottest.BotUser}},
			{message: userMessage{Text: "/start"}, isDM: true, expectedText: "Hello!"},
			{message: userMessage{Text: "hello"}, isDM: true, expectedText: "/help lists"},
		} {
			room := bottest.Room{ID: int64(700 + i), Private: c.isDM}
			h.telegram.SendUserMessage(ann, room, c.message)
			h.sleep(time.Second)
			messages, _ := h.fakePlatform.Transcript().ListMessages(room)
			if c.expectedText == "" {
				assert.Empty(h, messages, c.message.Text)
			} else if assert.Len(h, messages, 1, c.message.Text) {
				assert.Contains(h, messages[0].Text, c.expectedText)
				assert.Equal(h, c.expectedMentions, messages[0].Mentions, c.message.Text)
				assert.Empty(h, messages[0].Links, c.message.Text)
			}
		}
	})
}

func TestTelegramPostsInOriginalTopic(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		topic := bottest.Room{ID: 800, TopicID: 42}
		m := h.sendCommand(ann, topic, bottest.Command{Name: "play"})
		assert.Equal(h, topic, m.Room)
		assert.Contains(h, m.Text, "Anyone can join")
		h.press(bob, m, "Join")
		h.fakePlatform.Transcript().Delete(m)
		assert.Equal(h, topic, h.waitForText(topic, "Ann's turn").Room)
	})
}

func TestLeavingTelegramChatCountsAsLoss(t *testing.T) {
	for _, omitsServiceMessage := range []bool{false, true} {
		forEachTransport(t, []transport{telegramPolling, telegramWebhook}, func(h *harness) {
			game, otherChatGame := h.startGame(group), h.startGame(bottest.Room{ID: 502})
			challenge := h.sendCommand(bob, group, bottest.Command{Name: "play"})
			h.telegram.LeaveChat(eve, group, omitsServiceMessage)
			h.telegram.LeaveChat(bob, group, omitsServiceMessage)
			h.sleep(time.Second)
			assert.Contains(h, h.reloadMessage(game).Text, "Ann wins: Bob left the chat")
			assert.Contains(h, h.reloadMessage(challenge).Text, "Bob withdrew")
			assert.Contains(h, h.reloadMessage(otherChatGame).Text, "Ann's turn")

			h.sendCommand(eve, eve.DM(), bottest.Command{Name: "play"})
			h.telegram.LeaveChat(eve, eve.DM(), omitsServiceMessage)
			h.sleep(time.Second)
			assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(eve))
		})
	}
}

// Four fast games need several times the calls that a group's rate limit allows.
func TestBusyGroupStaysWithinRateLimitWithoutTimeouts(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		var games []bottest.Message
		for range 4 {
			games = append(games, h.startGame(group))
		}
		for turn, cell := range []string{"a1", "a2", "b1", "b2", "c1"} {
			for _, m := range games {
				require.Eventually(h, func() bool {
					return strings.Count(h.reloadMessage(m).FormatGrid(), "X")+strings.Count(h.reloadMessage(m).FormatGrid(), "O") == turn
				}, 2*time.Minute, 250*time.Millisecond)
				user := []bottest.User{ann, bob}[turn%2]
				assert.Contains(h, h.pressConcurrently(h.reloadMessage(m), cell, user)[0], "Proposed: ")
				assert.Contains(h, h.pressConcurrently(h.reloadMessage(m), "Accept", user)[0], "Played: ")
			}
		}
		h.sleep(2 * time.Minute)
		for _, m := range games {
			assert.Contains(h, h.reloadMessage(m).Text, "Ann wins with a line")
		}
	})
}

func TestTelegramReusesUploadedPicture(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		play := bottest.Command{Name: "play"}
		assert.Equal(h, 1, h.sendCommand(ann, ann.DM(), play).UploadCount)
		assert.Equal(h, 0, h.sendCommand(bob, bob.DM(), play).UploadCount)
		h.telegram.InvalidateFileIDs()
		assert.Equal(h, 1, h.sendCommand(eve, eve.DM(), play).UploadCount)
	})
}

func TestPollingRecoversFromConflict(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		m := h.startGame(group)
		h.telegram.SetPollConflict(true)
		h.fakePlatform.SendCommand(eve, eve.DM(), bottest.Command{Name: "play"})
		h.sleep(5 * time.Minute)
		assert.Contains(h, h.log.String(), "another program is taking this bot's updates")
		h.telegram.SetPollConflict(false)
		h.sleep(20 * time.Second)
		assert.Equal(h, ".../.X./...", h.playMoves(m, "b2").FormatGrid())
		assert.Contains(h, h.findLatestMessage(eve.DM()).Text, "I was away", "an outdated command starts no game")
	})
}

func TestClockPausesWhileWebhookIsUnreachable(t *testing.T) {
	skipIfShort(t)
	forEachTransport(t, []transport{telegramWebhook}, func(h *harness) {
		m := h.startGame(group)
		h.sleep(50 * time.Second)
		h.balancer.SetReplicas()
		h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
		h.sleep(100 * time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn")
		assert.Contains(h, h.log.String(), "cannot deliver to the webhook")
		h.startStoppedReplicas()
		h.sleep(5 * time.Minute)
		assert.Contains(h, h.reloadMessage(m).Text, "on time", "the clock runs again")
	})
}

func TestCommandsLeaveRateLimitReserveForMoves(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		m := h.startGame(group)
		for range 20 {
			h.fakePlatform.SendCommand(eve, group, bottest.Command{Name: "help"})
			h.sleep(time.Second)
		}
		h.press(ann, m, "b2", "Accept")
		assert.Contains(h, h.reloadMessage(m).Text, "Bob's turn")
	})
}

func TestExhaustingRateLimitDoesNotStallClock(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		m := h.startGame(group)
		h.sleep(55 * time.Second)
		for range 16 {
			h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2"))
			h.sleep(300 * time.Millisecond)
		}
		h.sleep(5 * time.Second)
		assert.Equal(h, match.Tally{Losses: 1}, h.loadTally(ann))
	})
}

func TestWebhookRequiresSecret(t *testing.T) {
	forEachTransport(t, []transport{telegramWebhook}, func(h *harness) {
		postUpdate := func(secret string, body []byte) int {
			return h.postForStatus(telegram.WebhookPath, http.Header{"X-Telegram-Bot-Api-Secret-Token": {secret}}, body)
		}
		update, secret := []byte(`{"update_id":1}`), h.telegram.WebhookSecret()
		assert.Equal(h, http.StatusOK, postUpdate(secret, update))
		assert.Equal(h, http.StatusUnauthorized, postUpdate("", update))
		assert.Equal(h, http.StatusUnauthorized, postUpdate(secret+"0", update))
		assert.Equal(h, http.StatusBadRequest, postUpdate(secret, []byte("{")))
		assert.Equal(h, http.StatusOK, postUpdate(secret, append(update, bytes.Repeat([]byte(" "), 4<<20)...)), "an error would be retried for a day")
		assert.Equal(h, http.StatusOK, postUpdate(secret, []byte(`{"update_id":2,"message":{"text":3}}`)))
	})
}
