package integration_test

import (
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/telegram"
	"noughts/bots/telegram/telegramtest"
)

// promptUser responds to a press by user on source with a prompt, and returns the press event and the prompt.
func (h *adapterHarness) promptUser(user bottest.User, source bottest.Message) (bots.Event, bottest.Message) {
	event, exchange := h.pressAndReceiveEvent(user, source)
	require.NoError(h, event.Responder.PromptText(h.Context(), bots.Prompt{Text: "Who & why?", Data: "a b/é&"}))
	assert.Equal(h, "Who & why?", h.readResponse(exchange).Prompt)
	return event, h.findLatestMessage(source.Room)
}

func TestTelegramAdapterReportsCommunityTopicAndAdmins(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		topic := bottest.Room{ID: group.ID, TopicID: 7}
		h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play"})
		generalCommunity := (<-h.events).Community
		assert.Equal(h, []string{"telegram:-1000000000501", "A group", "1"}, []string{string(generalCommunity.ID), generalCommunity.Name.Value, generalCommunity.Channel.ID})

		h.sharedMessage = h.postSharedMessage(topic)
		address, _ := h.postEphemeral(bob)
		for _, source := range []bottest.Message{h.sharedMessage, h.findMessage(topic, address.Message)} {
			event, _ := h.pressAndReceiveEvent(bob, source)
			assert.Equal(h, generalCommunity.ID, event.Community.ID)
			assert.Equal(h, bots.NamedID{ID: "7", Name: "A topic"}, event.Community.Channel)
			assert.Equal(h, bots.TopicID("7"), event.Address.Chat.Topic)
		}

		bobEvent, _ := h.pressAndReceiveEvent(bob, h.sharedMessage)
		isAdmin := func(community bots.Community) bool {
			member, err := community.SenderMembership.Fetch(h.Context())
			require.NoError(h, err)
			return member.IsAdmin
		}
		h.telegram.SetMembership(ann, group, bottest.Membership{IsAdmin: true})
		assert.True(h, isAdmin(generalCommunity), "the creator")
		assert.False(h, isAdmin(bobEvent.Community))
		for _, expected := range []bool{true, false} {
			h.telegram.SetMembership(bob, group, bottest.Membership{IsAdmin: expected})
			assert.Equal(h, expected, isAdmin(bobEvent.Community))
		}

		private, _ := h.pressAndReceiveEvent(ann, h.postSharedMessage(ann.DM()))
		assert.Zero(h, private.Community)

		h.telegram.MigrateToSupergroup(group, bottest.Room{ID: 900}, false)
		migration := <-h.events
		assert.Equal(h, generalCommunity.ID, migration.Community.ID)
		assert.Equal(h, bots.ChatMigrated{To: "-1000000000900", Community: "telegram:-1000000000900"}, migration.Action)
	})
}

func TestTelegramAdapterReportsPromptReplyAsPress(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		ann, bob := copyWithoutHandle(ann), copyWithoutHandle(bob)
		ephemeralAddress, _ := h.postEphemeral(ann)
		userWithHandle := bottest.User{ID: 103, Name: "Eve", Handle: "eve_e"}
		for _, c := range []struct {
			user             bottest.User
			source           bottest.Message
			expectedMentions []string
		}{
			{userWithHandle, h.sharedMessage, []string{"@eve_e"}},
			{ann, h.findMessage(group, ephemeralAddress.Message), []string{strconv.FormatInt(ann.ID, 10)}},
			{bob, h.postSharedMessage(bottest.Room{ID: 502, TopicID: 7}), []string{"102"}},
			{ann, h.postSharedMessage(ann.DM()), nil},
		} {
			press, prompt := h.promptUser(c.user, c.source)
			assert.Equal(h, c.expectedMentions, prompt.Mentions)
			assert.Equal(h, c.source.Room, prompt.Room)
			h.telegram.SendUserMessage(c.user, c.source.Room, telegramtest.UserMessage{Text: "😀 @noughtsbot, Bob", TextMention: &bob, PromptID: prompt.ID})
			reply := <-h.events
			assert.Equal(h, press.Address, reply.Address)
			assert.Equal(h, press.Community.ID, reply.Community.ID)
			assert.Equal(h, press.Community.Channel.ID, reply.Community.Channel.ID)
			assert.Zero(h, reply.Responder)
			assert.Equal(h, bots.Press{Data: "a b/é&", Reply: &bots.Reply{Text: "😀 @noughtsbot, Bob", SelectedUsers: []bots.Person{
				{Name: "@noughtsbot", Handle: "noughtsbot", Kind: bots.PersonThisBot}, {ID: "telegram:102", Name: "Bob"},
			}}}, reply.Action)
		}
	})
}

func TestTelegramAdapterIgnoresOtherUsersAndCopiedPrompts(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		_, prompt := h.promptUser(ann, h.sharedMessage)
		h.telegram.SendUserMessage(bob, group, telegramtest.UserMessage{Text: "not asked", PromptID: prompt.ID})
		h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "to a copy", PromptID: prompt.ID, ReplyToUser: &bob})
		h.telegram.SendUserMessage(ann, group, telegramtest.UserMessage{Text: "/play", PromptID: prompt.ID})
		assert.Equal(h, bots.Command{Name: "play", MayTargetOtherBot: true}, (<-h.events).Action)
	})
}

func TestTelegramFakeServerRepliesOnlyAfterPrompt(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		bob := copyWithoutHandle(bob)
		exchanges := make(chan *bottest.Exchange)
		pressAndReply := func() {
			exchanges <- h.fakePlatform.PressAndReply(ann, h.sharedMessage, "data", bottest.Reply{Person: &bob})
		}
		go pressAndReply()
		require.NoError(h, (<-h.events).Responder.Notify(h.Context(), bots.Note{Text: bots.Text{{Text: "No"}}}))
		assert.Equal(h, "No", h.readResponse(<-exchanges).Note)

		go pressAndReply()
		require.NoError(h, (<-h.events).Responder.PromptText(h.Context(), bots.Prompt{Text: "Who?", Data: "who"}))
		event := <-h.events
		assert.Equal(h, &bots.Reply{Text: "Bob", SelectedUsers: []bots.Person{{ID: "telegram:102", Name: "Bob"}}}, event.Action.(bots.Press).Reply)
		require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen("Chosen"), bots.EditAll))
		assert.Equal(h, h.sharedMessage.ID, h.readResponse(<-exchanges).MessageID)
	})
}

func TestTelegramAdapterSendsPromptOrFileOnceDespiteRateLimit(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		groupEvent, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		assert.Nil(h, groupEvent.Responder.SendFile)
		private := h.postSharedMessage(ann.DM())
		respondWithRetries := func(respond func(bots.Responder) error) bottest.Response {
			event, exchange := h.pressAndReceiveEvent(ann, private)
			for _, isAcknowledgement := range []bool{false, true} {
				h.failNextCall(isAcknowledgement, bottest.FaultRateLimited)
				require.ErrorAs(h, respond(event.Responder), new(bots.RateLimitError))
			}
			h.failNextCall(false, bottest.FaultServerError)
			require.NoError(h, respond(event.Responder), "it is not sent again")
			return h.readResponse(exchange)
		}
		assert.Equal(h, "Who?", respondWithRetries(func(responder bots.Responder) error {
			return responder.PromptText(h.Context(), bots.Prompt{Text: "Who?", Data: "who"})
		}).Prompt)
		assert.Equal(h, "mine", string(respondWithRetries(func(responder bots.Responder) error {
			return responder.SendFile(h.Context(), bots.File{Name: "a.txt", Data: []byte("mine")})
		}).File))
	})
}

func TestTelegramAdapterEditsPhotoToScreenWithoutPicture(t *testing.T) {
	for _, private := range []bool{false, true} {
		runOnTelegramAdapter(t, func(h *adapterHarness) {
			// A photo that the adapter did not post itself costs one failed call, on the first edit only.
			photo, firstEditCallCount := h.sharedMessage, int32(1)
			if private {
				address, _ := h.postEphemeral(ann)
				photo, firstEditCallCount = h.findMessage(group, address.Message), 2
			}
			event, _ := h.pressAndReceiveEvent(ann, photo)
			withoutToken := event.Address
			withoutToken.EditToken = ""
			var callCount atomic.Int32
			h.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault { callCount.Add(1); return bottest.NoFault })
			for i, c := range []struct {
				address   bots.Address
				scope     bots.EditScope
				callCount int32
			}{{withoutToken, bots.EditAll, firstEditCallCount}, {withoutToken, bots.EditExceptPicture, 1}, {event.Address, bots.EditAll, 1}, {event.Address, bots.EditExceptPicture, 1}} {
				require.NoError(h, h.Edit(h.Context(), c.address, newTextScreen(strconv.Itoa(i)), c.scope))
				current := h.findMessage(group, c.address.Message)
				assert.Equal(h, strconv.Itoa(i), current.Text)
				assert.NotContains(h, []string{"", photo.PictureHash}, current.PictureHash)
				assert.Len(h, current.Buttons, 1)
				assert.Equal(h, c.callCount, callCount.Swap(0))
			}
			h.failNextCall(false, bottest.FaultNoPictures)
			require.ErrorIs(h, h.Edit(h.Context(), event.Address, newTextScreen("Forbidden"), bots.EditAll), bots.ErrMessageNotFound)
		})
	}
}

func TestTelegramAdapterKeepsTextMessageDespitePhotoToken(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		id, err := h.Post(h.Context(), bots.Address{Chat: event.Address.Chat}, newTextScreen("Menu"))
		require.NoError(h, err)
		event.Address.Message = id
		require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen("Moved"), bots.EditAll))
		assert.Empty(h, h.findMessage(group, id).PictureHash)
	})
}

func TestTelegramAdapterSupportsInlineMessages(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		h.allowsRateLimiting = true
		screen := newTextScreen("")
		screen.Text = bots.Text{{Text: "/play", Style: bots.StyleCommand}, {Text: " "}, {Text: h.FormatInviteLink("abc"), Style: bots.StyleLink}}
		var results []telegramtest.InlineResult
		for _, count := range []int{0, 51} {
			query := h.telegram.SendInlineQuery(ann, " Gomoku  easy")
			event := <-h.events
			assert.Equal(h, bots.InlineQuery{Args: []string{"Gomoku", "easy"}}, event.Action)
			assert.Zero(h, event.Address)
			require.NoError(h, event.Responder.AnswerInlineQuery(h.Context(), slices.Repeat([]bots.InlineResult{{Title: "Play", Description: "Now", Screen: screen}}, count)))
			var hasResponse bool
			results, hasResponse = query.WaitForResults()
			require.True(h, hasResponse)
			require.Len(h, results, min(count, 50))
		}
		otherChat := bottest.Room{ID: 600, InteractionOnly: true}
		posted := h.telegram.ChooseInlineResult(results[0], otherChat)
		assert.Equal(h, "/play@NoughtsBot https://t.me/NoughtsBot?start=abc", posted.Text)

		event, exchange := h.pressAndReceiveEvent(bob, posted)
		assert.True(h, event.NoPictures && event.Address.Chat.InteractionOnly)
		assert.Zero(h, event.Community)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{Text: screen.Text[:1]}))
		assert.Equal(h, "/play@NoughtsBot", h.readResponse(exchange).Note)
		event.Responder.Notify = nil
		assert.Zero(h, event.Responder)
		sameChatEvent, _ := h.pressAndReceiveEvent(bob, h.telegram.ChooseInlineResult(results[1], otherChat))
		otherChatEvent, _ := h.pressAndReceiveEvent(bob, h.telegram.ChooseInlineResult(results[1], group))
		assert.Equal(h, event.Address.Chat, sameChatEvent.Address.Chat)
		assert.NotEqual(h, event.Address.Chat, otherChatEvent.Address.Chat)

		_, err := h.Post(h.Context(), bots.Address{Chat: event.Address.Chat}, screen)
		require.ErrorIs(h, err, bots.ErrMessageNotFound)
		require.ErrorIs(h, h.Edit(h.Context(), event.Address, newPictureScreen("Moved", 2), bots.EditAll), bots.ErrNoPictures)
		h.fakePlatform.Transcript().Delete(h.findMessage(group, otherChatEvent.Address.Message))
		require.ErrorIs(h, h.Edit(h.Context(), otherChatEvent.Address, screen, bots.EditAll), bots.ErrMessageNotFound)
		for i := range 10 {
			require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen(strconv.Itoa(i)), bots.EditAll))
		}
		assert.Equal(h, "9", h.findMessage(otherChat, event.Address.Message).Text)
		require.NoError(h, h.Edit(h.Context(), sameChatEvent.Address, newTextScreen("Same rate limit"), bots.EditAll))
		assert.Equal(h, 1, h.fakePlatform.Transcript().RateLimitedCount())
	})
}

func TestTelegramAdapterDeepLinksOpenBotWithoutPreview(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		link := h.FormatInviteLink("-aB_3-x_")
		h.telegram.OpenDeepLink(bob, link, bottest.Room{})
		event := <-h.events
		assert.Equal(h, bots.Command{Name: "start", Args: []string{"-aB_3-x_"}}, event.Action)

		screen := bots.Screen{Text: bots.Text{{Text: link, Style: bots.StyleLink}, {Text: "."}}}
		id, err := h.Post(h.Context(), event.Address, screen)
		require.NoError(h, err)
		event.Address.Message, screen.Text = id, screen.Text[:1]
		require.NoError(h, h.Edit(h.Context(), event.Address, screen, bots.EditAll))
		assert.Equal(h, []string{link}, h.findMessage(bob.DM(), id).Links)

		tokenInfo, err := h.Platform.(*telegram.Bot).CheckToken(h.Context())
		require.NoError(h, err)
		h.telegram.OpenDeepLink(bob, tokenInfo.InviteURL, group)
		assert.Equal(h, bots.Command{Name: "start", Args: []string{"play"}}, (<-h.events).Action)
	})
}

func TestTelegramAdapterCheckHintsAtDisabledInlineMode(t *testing.T) {
	for isInlineDisabled, hint := range map[bool]string{false: "^$", true: "/setinline"} {
		synctest.Test(t, func(t *testing.T) {
			network := &bottest.MemoryNetwork{}
			server, err := telegramtest.Start(telegramtest.Options{Network: network, NoInlineMode: isInlineDisabled})
			require.NoError(t, err)
			defer server.Close()
			tokenInfo, err := telegram.New(telegram.Options{
				Token: telegramtest.Token, APIURL: parseURL(t, server.APIURL), ReplicaState: &bots.ReplicaState{}, Transport: bottest.NewTransport(network),
			}).CheckToken(t.Context())
			require.NoError(t, err)
			assert.Empty(t, tokenInfo.Problem)
			assert.Regexp(t, hint, tokenInfo.Hint)
		})
	}
}
