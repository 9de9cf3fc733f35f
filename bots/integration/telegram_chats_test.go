package integration_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/telegram/telegramtest"
	"noughts/engine/community"
	"noughts/engine/match"
)

var telegramTransports = []transport{telegramPolling, telegramWebhook}

func (h *harness) listTexts(room bottest.Room) (texts []string) {
	h.sleep(time.Second)
	messages, _ := h.fakePlatform.Transcript().ListMessages(room)
	for _, m := range messages {
		texts = append(texts, m.Text)
	}
	return texts
}

func TestEveryMigrationSignalMovesBoardOnceAndKeepsCommunity(t *testing.T) {
	const groupID, supergroupID match.CommunityID = "telegram:-1000000000501", "telegram:-1000000000900"
	supergroup := bottest.Room{ID: 900}
	sendToGroup := func(h *harness) { h.telegram.SendMigrationMessage(group, "migrate_to_chat_id", supergroup) }
	sendToSupergroup := func(h *harness) { h.telegram.SendMigrationMessage(supergroup, "migrate_from_chat_id", group) }
	waitForFailedTick := func(h *harness) { h.sleep(40 * time.Second) }
	for name, signals := range map[string][]func(*harness){
		"migrate_to_chat_id":   {sendToGroup},
		"migrate_from_chat_id": {sendToSupergroup},
		"error":                {waitForFailedTick},
		"both messages":        {sendToSupergroup, sendToGroup},
		"error, then messages": {waitForFailedTick, sendToGroup, sendToSupergroup},
	} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, telegramTransports, func(h *harness) {
				_, err := h.store().UpdateCommunity(h.Context(), groupID, func(rules *community.Rules) error {
					rules.Language = "en"
					return nil
				})
				require.NoError(h, err)
				h.playMoves(h.startGame(group), "b2")
				h.telegram.MigrateToSupergroup(group, supergroup, true)
				for _, signal := range signals {
					signal(h)
				}
				h.sleep(5 * time.Second)
				require.Len(h, h.listTexts(supergroup), 1)
				m := h.findLatestMessage(supergroup)
				h.press(bob, m, "a1", "Accept")
				assert.Equal(h, "O../.X./...", h.reloadMessage(m).FormatGrid())
				rules, err := h.store().LoadCommunity(h.Context(), supergroupID)
				require.NoError(h, err)
				assert.Equal(h, groupID, rules.ID, "records are stored under this ID")
				assert.Equal(h, match.Language("en"), rules.Language)
			})
		})
	}
}

func TestTelegramAdapterRespondsInEveryKindOfThread(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		for _, room := range []bottest.Room{
			{ID: 801, TopicID: 42},
			{ID: 801},
			{ID: ann.ID, Private: true, TopicID: 43},
			{ID: 802, TopicID: 44, ThreadKind: bottest.ThreadComments},
			{ID: 803, TopicID: 45, ThreadKind: bottest.ThreadDirectMessages},
		} {
			h.sharedMessage = h.postSharedMessage(room)
			assert.Equal(h, room, h.sharedMessage.Room)
			press, prompt := h.promptUser(ann, h.sharedMessage)
			assert.Equal(h, room, prompt.Room)
			h.telegram.SendUserMessage(ann, room, telegramtest.UserMessage{Text: "A reply", PromptID: prompt.ID})
			assert.Equal(h, press.Address, (<-h.events).Address)
			if room.ThreadKind != bottest.ThreadTopic {
				assert.Equal(h, "1", press.Community.Channel.ID, "only a forum's topic has rules of its own")
			}
			if !room.Private {
				address, _ := h.postEphemeral(bob)
				assert.Equal(h, room, h.findMessage(room, address.Message).Room)
			}
		}
		h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "/play", ReplyToUser: &bob})
		assert.Empty(h, (<-h.events).Address.Chat.Topic, "the whole group sees an ordinary reply thread")
	})
}

func TestTelegramRunsEditedCommandOnce(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		room := ann.DM()
		original := h.telegram.SendUserMessage(ann, room, telegramtest.UserMessage{Text: "/hlep"})
		for _, c := range []struct {
			text          string
			delay         time.Duration
			expectedCount int
		}{
			{"/hlep", 0, 1}, {"hello", 0, 1}, {"/help", 0, 2}, {"/Help", 0, 2}, {"/play", 0, 3}, {"/play hard", 0, 3}, {"/stats", 5 * time.Minute, 3},
		} {
			h.sleep(c.delay)
			h.telegram.SendUserMessage(ann, room, telegramtest.UserMessage{Text: c.text, EditOf: original})
			require.Len(h, h.listTexts(room), c.expectedCount, c.text)
		}
	})
}

func TestTelegramAdapterReadsCommandFromCaption(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		h.telegram.SendUserMessage(ann, ann.DM(), telegramtest.UserMessage{Text: "A photo", IsCaption: true})
		h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "/play@NoughtsBot hard Eve", TextMention: &eve, IsCaption: true})
		assert.Equal(h, bots.Command{Name: "play", Args: []string{"hard"}, MentionedUsers: []bots.Person{{ID: "telegram:103", Name: "Eve"}}}, (<-h.events).Action)
	})
}

func TestTelegramAdapterUploadsAgainAfterMediaEmpty(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		h.telegram.InvalidateFileIDs()
		require.NoError(h, h.Edit(h.Context(), event.Address, newPictureScreen("Moved", 1), bots.EditAll))
		assert.Equal(h, 2, h.findMessage(group, event.Address.Message).UploadCount)
	})
}

func TestTelegramAdapterOffersEphemeralOnlyFromVersion103(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		for _, version := range []telegramtest.APIVersion{telegramtest.Version101, telegramtest.Version102, telegramtest.Version103} {
			h.telegram.SetAPIVersion(version)
			h.replicas[0].stop(true)
			h.startStoppedReplicas()
			event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
			err := h.replicas[0].adapter.Edit(h.Context(), address, newPictureScreen("Moved", 2), bots.EditAll)
			if version == telegramtest.Version103 {
				assert.NotNil(h, event.Responder.PostEphemeral)
				require.NoError(h, err)
			} else {
				assert.Nil(h, event.Responder.PostEphemeral)
				require.ErrorIs(h, err, bots.ErrMessageNotFound)
			}
		}
		assert.Equal(h, 2, strings.Count(h.log.String(), "older than Bot API 10.3"))
		assert.Equal(h, []string{"Shared", "Moved"}, h.listGroupTexts(), "the version test posts nothing")
	})
}

func TestTelegramAdapterSendsNoSecretAfterServerDowngrade(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		h.telegram.SetAPIVersion(telegramtest.Version102)
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		_, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
		require.ErrorIs(h, err, bots.ErrRejected)
		assert.Equal(h, []string{"Shared"}, h.listGroupTexts())
		event, _ = h.pressAndReceiveEvent(ann, h.sharedMessage)
		assert.Nil(h, event.Responder.PostEphemeral)
	})
}

func TestOldTelegramServerShowsPrivateScreensOnlyInDM(t *testing.T) {
	forEachTransport(t, []transport{telegramPolling}, func(h *harness) {
		earlierGame := h.sendCommand(bob, bottest.Room{ID: 502}, bottest.Command{Name: "play", Game: "phantom", Level: "easy"})
		h.telegram.SetAPIVersion(telegramtest.Version102)
		h.crashAndRestart(time.Second)
		assert.Contains(h, h.press(bob, earlierGame, "My board"), "can't show that privately here")
		for _, level := range []string{"", "easy"} {
			assert.Contains(h, h.sendCommand(ann, group, bottest.Command{Name: "play", Game: "phantom", Level: level}).Text, "can't show that privately here")
		}
		assert.Contains(h, h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play", Game: "phantom", Level: "easy"}).Text, "Ann's turn")
		assert.Contains(h, h.sendCommand(ann, group, bottest.Command{Name: "privacy"}).Text, "DM")
		assert.Equal(h, ".../.X./...", h.playMoves(h.startGame(group), "b2").FormatGrid())
	})
}
