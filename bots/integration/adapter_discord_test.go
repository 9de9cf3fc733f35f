package integration_test

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

var (
	interactionOnlyServer = bottest.Room{ID: 601, InteractionOnly: true}
	interactionOnlyDM     = bottest.Room{ID: 602, InteractionOnly: true, Private: true}
)

func (h *adapterHarness) sendPlayCommand(room bottest.Room) bots.Event {
	h.fakePlatform.SendCommand(ann, room, bottest.Command{Name: "play"})
	return <-h.events
}

func TestDiscordAdapterReportsServerChannelAndMembership(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		channel, thread := bottest.Room{ID: 11, ServerID: 9}, bottest.Room{ID: 12, ServerID: 9, TopicID: 11}
		community := h.sendPlayCommand(channel).Community
		assert.EqualValues(h, "discord:"+strconv.Itoa(9<<22), community.ID)
		assert.Equal(h, bots.NamedID{ID: "11", Name: "#room-11"}, community.Channel)
		assert.False(h, community.SenderMembership.Value.IsAdmin)
		name, err := community.Name.Fetch(h.Context())
		require.NoError(h, err)
		assert.Equal(h, "Server 9", name)

		h.discord.SetMembership(ann, channel, bottest.Membership{IsAdmin: true, Roles: []bottest.Role{{ID: 77}}})
		event, _ := h.pressAndReceiveEvent(ann, h.postSharedMessage(thread))
		assert.Equal(h, community.ID, event.Community.ID)
		assert.Equal(h, bots.NamedID{ID: "11"}, event.Community.Channel)
		assert.Equal(h, bots.Member{IsAdmin: true, RoleIDs: []string{"77"}}, event.Community.SenderMembership.Value)
		assert.False(h, h.sendPlayCommand(group).Community.SenderMembership.Value.IsAdmin)

		h.discord.RemoveBot(channel)
		name, err = community.Name.Fetch(h.Context())
		require.NoError(h, err)
		assert.Empty(h, name)
	})
}

func TestDiscordAdapterDetectsInteractionOnlyChats(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		for _, room := range []bottest.Room{group, ann.DM(), interactionOnlyServer, interactionOnlyDM} {
			event := h.sendPlayCommand(room)
			assert.Equal(h, room == ann.DM(), event.Address.Chat.Private, room)
			assert.Equal(h, room.InteractionOnly, event.Address.Chat.InteractionOnly, room)
			assert.Equal(h, room.Private, event.Community.ID == "", room)
			assert.Equal(h, room == group, event.Community.Name.Fetch != nil, room)
		}
	})
}

func TestDiscordAdapterClosesInteractionOnlyChatAtTokenExpiry(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		for _, room := range []bottest.Room{interactionOnlyServer, interactionOnlyDM} {
			event, _ := h.pressAndReceiveEvent(bob, h.postSharedMessage(room))
			require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
			_, err := h.Post(h.Context(), bots.Address{Chat: event.Address.Chat, EditToken: event.Address.EditToken}, newPictureScreen("Another", 2))
			require.ErrorIs(h, err, bots.ErrChatInaccessible)

			time.Sleep(bots.InteractionTTL - time.Second)
			require.NoError(h, h.Edit(h.Context(), event.Address, newPictureScreen("Moved", 2), bots.EditAll))
			time.Sleep(time.Second)
			require.ErrorIs(h, h.Edit(h.Context(), event.Address, newPictureScreen("Late", 3), bots.EditAll), bots.ErrChatInaccessible)
			assert.Equal(h, "Moved", h.findMessage(room, event.Address.Message).Text)
			assert.Len(h, h.fakePlatform.Transcript().Violations(), h.expectedViolationCount)

			event.Address.Chat.InteractionOnly = false
			require.Error(h, h.Edit(h.Context(), event.Address, newPictureScreen("By the channel", 3), bots.EditAll))
			h.expectedViolationCount++
		}
	})
}

func TestDiscordAdapterExplainsForbiddenExternalApps(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		h.discord.ForbidExternalApps(interactionOnlyServer)
		_, err := h.sendPlayCommand(interactionOnlyServer).Responder.Show(h.Context(), newPictureScreen("For all", 1))
		require.ErrorIs(h, err, bots.ErrChatInaccessible)
		messages, _ := h.fakePlatform.Transcript().ListMessages(interactionOnlyServer)
		require.Len(h, messages, 1)
		assert.Contains(h, messages[0].Text, "Use External Apps")
		assert.Empty(h, messages[0].Buttons)
		assert.Empty(h, messages[0].PictureHash)

		id, err := h.sendPlayCommand(interactionOnlyServer).Responder.Show(h.Context(), bots.Screen{Text: bots.Text{{Text: "Rules"}}})
		require.NoError(h, err)
		assert.Equal(h, "Rules", h.findMessage(interactionOnlyServer, id).Text)
	})
}

func TestDiscordAdapterPostsOnceAndEditsPostByToken(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultServerError, bottest.FaultRateLimited, bottest.FaultLostResponse} {
		forEachAdapter(t, discordTransports, func(h *adapterHarness) {
			menu, _ := h.postEphemeral(ann)
			event, _ := h.pressAndReceiveEvent(ann, h.findMessage(group, menu.Message))
			h.failNextCall(true, fault)
			_, err := event.Responder.Post(h.Context(), newPictureScreen("New", 3))
			require.Error(h, err)
			id, err := event.Responder.Post(h.Context(), newPictureScreen("New", 3))
			require.NoError(h, err, fault)
			assert.Zero(h, h.findMessage(group, id).ViewerID)

			// With InteractionOnly, the adapter can reach the message only through the edit token.
			event.Address.Chat.InteractionOnly = true
			require.NoError(h, h.Edit(h.Context(), bots.Address{Chat: event.Address.Chat, Message: id, EditToken: event.Address.EditToken}, newPictureScreen("Moved", 4), bots.EditAll))
			assert.Equal(h, []string{"Shared", "Secret", "Moved"}, h.listGroupTexts())
		})
	}
}

func TestDiscordAdapterPostNeverOverwritesPressedMessage(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
		for range 2 {
			_, err := event.Responder.Post(h.Context(), newPictureScreen("New", 2))
			require.ErrorIs(h, err, bots.ErrRejected)
		}
		_, err := h.Post(h.Context(), bots.Address{Chat: event.Address.Chat, EditToken: event.Address.EditToken}, newPictureScreen("New", 2))
		require.NoError(h, err)
		assert.Equal(h, []string{"Shared", "New"}, h.listGroupTexts())
	})
}

func TestDiscordAdapterReportsModalSubmissionAsPress(t *testing.T) {
	type showFunc = func(context.Context, bots.Screen) (bots.MessageID, error)
	for expected, selectMethod := range map[[3]string]func(bots.Responder) showFunc{
		{"Shared", "Done"}:           func(responder bots.Responder) showFunc { return responder.Show },
		{"Shared", "Secret", "Done"}: func(responder bots.Responder) showFunc { return responder.Post },
	} {
		forEachAdapter(t, discordTransports, func(h *adapterHarness) {
			address, _ := h.postEphemeral(ann)
			source, exchanges := h.findMessage(group, address.Message), make(chan *bottest.Exchange)
			go func() {
				exchanges <- h.discord.PressAndReply(ann, source, "data", bottest.Reply{Text: " with @bob "})
			}()
			require.NoError(h, (<-h.events).Responder.PromptText(h.Context(), bots.Prompt{Text: "Who?", Data: "who"}))

			event, exchange := <-h.events, <-exchanges
			assert.Equal(h, bots.Press{Data: "who", LastButton: "data", Reply: &bots.Reply{Text: "with @bob", SelectedUsers: []bots.Person{{Name: "@bob", Handle: "bob"}}}}, event.Action)
			address.EditToken = event.Address.EditToken
			assert.Equal(h, address, event.Address)
			assert.Nil(h, event.Responder.PromptText)
			id, err := selectMethod(event.Responder)(h.Context(), newPictureScreen("Done", 3))
			require.NoError(h, err)
			assert.EqualValues(h, id, h.readResponse(exchange).MessageID)
			var texts [3]string
			copy(texts[:], h.listGroupTexts())
			assert.Equal(h, expected, texts)
		})
	}
}

func TestDiscordAdapterReportsUserAndRoleSelections(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		bob := copyWithoutHandle(bob)
		id, err := h.sendPlayCommand(group).Responder.Show(h.Context(), bots.Screen{Buttons: [][]bots.Button{
			{{Label: "Who?", Data: "person", Picker: bots.PersonPicker}}, {{Label: "Which?", Data: "role", Picker: bots.RolePicker}},
		}})
		require.NoError(h, err)
		m := h.findMessage(group, id)
		assert.Equal(h, bottest.Button{Label: "Who?", Data: "person", IsPicker: true}, m.Buttons[0][0])

		h.discord.PressAndReply(ann, m, "person", bottest.Reply{Person: &bob})
		assert.Equal(h, bots.Press{Data: "person", LastButton: "role", Reply: &bots.Reply{SelectedUsers: []bots.Person{{ID: "discord:102", Name: "Bob", Handle: "user102"}}}}, (<-h.events).Action)
		h.discord.PressAndReply(ann, m, "role", bottest.Reply{Role: &bottest.Role{ID: 77, Name: "Players"}})
		assert.Equal(h, bots.Press{Data: "role", LastButton: "role", Reply: &bots.Reply{Roles: []bots.NamedID{{ID: "77", Name: "Players"}}}}, (<-h.events).Action)

		h.fakePlatform.Press(ann, m, "role")
		h.discord.PressAndReply(ann, m, "role", bottest.Reply{Person: &bob})
		h.expectedViolationCount = 2
	})
}

func TestDiscordAdapterSendsFileUpToSizeLimit(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
		err := event.Responder.SendFile(h.Context(), bots.File{Name: "data.json", Data: make([]byte, 10<<20+1)})
		require.ErrorIs(h, err, bots.ErrRejected)
		require.ErrorContains(h, err, "at most 10485760")
		require.NoError(h, event.Responder.SendFile(h.Context(), bots.File{Name: "data.json", Data: []byte("{}")}))
		assert.Equal(h, "{}", string(h.readResponse(exchange).File))
		assert.Equal(h, []string{"Shared"}, h.listGroupTexts())
	})
}

func TestDiscordAdapterSwitchesBetweenPictureAndLink(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		const address = "https://t.me/Noughts_Bot?start=a_b"
		link := bots.Screen{Text: bots.Text{{Text: "Open "}, {Text: address, Style: bots.StyleLink}, {Text: "."}}}
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		_, err := event.Responder.Show(h.Context(), link)
		require.NoError(h, err)
		m := h.findMessage(group, event.Address.Message)
		assert.Equal(h, "Open "+address+".", m.Text)
		assert.Equal(h, []string{address}, m.Links)
		assert.Empty(h, m.PictureHash)

		require.NoError(h, h.Edit(h.Context(), event.Address, newPictureScreen("Back", 1), bots.EditAll))
		assert.Equal(h, h.sharedMessage.PictureHash, h.findMessage(group, event.Address.Message).PictureHash)
		event, _ = h.pressAndReceiveEvent(ann, h.sharedMessage)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{Text: link.Text}), "a note may have a link only without a preview")
	})
}
