package integration_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

// forEachDeferredEvent runs test on a command and on a press that have had no response for five minutes.
func forEachDeferredEvent(t *testing.T, room bottest.Room, test func(*adapterHarness, bots.Event, *bottest.Exchange)) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		source := h.postSharedMessage(room)
		for _, sendEvent := range []func() *bottest.Exchange{
			func() *bottest.Exchange { return h.discord.SendCommand(ann, room, bottest.Command{Name: "play"}) },
			func() *bottest.Exchange { return h.discord.Press(ann, source, "data") },
		} {
			exchange := sendEvent()
			event := <-h.events
			h.sleep(5 * time.Minute)
			require.Less(h, h.readResponse(exchange).ReceivedAt.Sub(exchange.SentAt), 2500*time.Millisecond)
			test(h, event, exchange)
		}
		assert.Zero(h, h.discord.Transcript().DuplicateResponseCount())
	})
}

func TestDiscordAdapterSendsLateFileThroughToken(t *testing.T) {
	forEachDeferredEvent(t, group, func(h *adapterHarness, event bots.Event, exchange *bottest.Exchange) {
		require.NoError(h, event.Responder.SendFile(h.Context(), bots.File{Name: "data.json", Data: []byte("{}")}))
		responses := h.discord.ListLateResponses(exchange)
		require.Len(h, responses, 1)
		assert.Equal(h, "{}", string(responses[0].File))
	})
}

func TestDiscordAdapterKeepsLateNotePrivate(t *testing.T) {
	forEachDeferredEvent(t, group, func(h *adapterHarness, event bots.Event, _ *bottest.Exchange) {
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{Text: bots.Text{{Text: "Sorry"}}}))
		note := h.findLatestMessage(group)
		assert.Equal(h, "Sorry", note.Text)
		assert.Equal(h, ann.ID, note.ViewerID)
	})
}

func TestDiscordAdapterEditsLateEphemeralMessage(t *testing.T) {
	forEachDeferredEvent(t, group, func(h *adapterHarness, event bots.Event, _ *bottest.Exchange) {
		id, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
		require.NoError(h, err)
		address := bots.Address{Chat: event.Address.Chat, Message: id, EditToken: event.Address.EditToken, Viewer: event.From.ID}
		require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Edited", 3), bots.EditAll))
		m := h.findMessage(group, id)
		assert.Equal(h, "Edited", m.Text)
		assert.Equal(h, ann.ID, m.ViewerID)
	})
}

func TestDiscordAdapterShowsLateScreenInPublic(t *testing.T) {
	for _, room := range []bottest.Room{group, interactionOnlyServer} {
		forEachDeferredEvent(t, room, func(h *adapterHarness, event bots.Event, _ *bottest.Exchange) {
			id, err := event.Responder.Show(h.Context(), newPictureScreen("Late", 2))
			require.NoError(h, err)
			assert.Equal(h, "Late", h.findMessage(room, id).Text)
			event.Address.Message = id
			require.NoError(h, h.Edit(h.Context(), event.Address, newPictureScreen("Edited", 3), bots.EditAll))
			assert.Equal(h, "Edited", h.findMessage(room, id).Text)
			messages, _ := h.discord.Transcript().ListMessages(room)
			for _, m := range messages {
				assert.Zero(h, m.ViewerID, m.Text)
			}
		})
	}
}

func TestDiscordAdapterDefersDuringSlowUpload(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		h.discord.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			if call.HasPicture {
				time.Sleep(4 * time.Second)
			}
			return bottest.NoFault
		})
		event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
		_, err := event.Responder.Show(h.Context(), newPictureScreen("Moved", 2))
		require.NoError(h, err)
		assert.Less(h, h.readResponse(exchange).ReceivedAt.Sub(exchange.SentAt), 3*time.Second)
		assert.Equal(h, []string{"Moved"}, h.listGroupTexts())
	})
}

func TestDiscordAdapterDefersBeforeUploadingLargeFile(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
		data := bytes.Repeat([]byte(" "), 1<<20)
		require.NoError(h, event.Responder.SendFile(h.Context(), bots.File{Name: "data.json", Data: data}))
		assert.Zero(h, time.Since(exchange.SentAt))
		responses := h.discord.ListLateResponses(exchange)
		require.Len(h, responses, 1)
		assert.Len(h, responses[0].File, len(data))
	})
}
