package integration_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

func TestAdapterEphemeralIsPrivateAndEditable(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		address, exchange := h.postEphemeral(ann)
		other, _ := h.postEphemeral(bob)
		assert.NotEqual(h, address.Message, other.Message)
		first, response := h.findMessage(group, address.Message), h.readResponse(exchange)
		assert.Equal(h, ann.ID, first.ViewerID)
		assert.NotEmpty(h, first.PictureHash)
		assert.Equal(h, []string{"Secret", first.ID}, []string{response.Note, response.MessageID})

		require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Tick", 2), bots.EditExceptPicture))
		assert.Equal(h, first.PictureHash, h.findMessage(group, address.Message).PictureHash)
		for range 2 {
			require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 3), bots.EditAll))
		}
		last := h.findMessage(group, address.Message)
		assert.NotEqual(h, first.PictureHash, last.PictureHash)
		assert.Equal(h, ann.ID, last.ViewerID)
		assert.Equal(h, []string{"Shared", "Moved", "Secret"}, h.listGroupTexts())
	})
}

func TestAdapterTextEphemeralIsEditableButNoteIsNoMessage(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{Text: bots.Text{{Text: "No"}}}))
		assert.Equal(h, "No", h.readResponse(exchange).Note)

		event, _ = h.pressAndReceiveEvent(ann, h.sharedMessage)
		id, err := event.Responder.PostEphemeral(h.Context(), bots.Screen{Text: bots.Text{{Text: "Secret"}}})
		require.NoError(h, err)
		event.Address.Message, event.Address.Viewer = id, event.From.ID
		require.NoError(h, h.Edit(h.Context(), event.Address, bots.Screen{Text: bots.Text{{Text: "Moved"}}}, bots.EditAll))
		assert.Equal(h, []string{"Shared", "Moved"}, h.listGroupTexts())
	})
}

func TestAdapterSetsViewerOnlyForEphemeralPress(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		assert.Empty(h, event.Address.Viewer)

		event, _ = h.pressAndReceiveEvent(ann, h.findMessage(group, address.Message))
		address.EditToken = event.Address.EditToken
		assert.Equal(h, address, event.Address)
		if event.Responder.Show != nil {
			id, err := event.Responder.Show(h.Context(), newPictureScreen("Shown", 3))
			require.NoError(h, err)
			assert.Equal(h, address.Message, id)
			assert.Equal(h, []string{"Shared", "Shown"}, h.listGroupTexts())
		} else {
			require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
		}
		require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 4), bots.EditAll))
		assert.Equal(h, []string{"Shared", "Moved"}, h.listGroupTexts())
		assert.Equal(h, ann.ID, h.findMessage(group, address.Message).ViewerID)
	})
}

func TestFakeServerRejectsPressOnOtherUserEphemeral(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		_, hasResponse := h.fakePlatform.Press(bob, h.findMessage(group, address.Message), "data").WaitForResponse(time.Second)
		assert.False(h, hasResponse)
		assert.Empty(h, h.events)
		h.expectedViolationCount = 1
	})
}

func TestAdapterPrivateEditNeverChangesSharedMessage(t *testing.T) {
	forEachAdapter(t, allTransports, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
		event.Address.Viewer = event.From.ID
		require.ErrorIs(h, h.Edit(h.Context(), event.Address, newPictureScreen("Secret", 2), bots.EditAll), bots.ErrMessageNotFound)
		assert.Equal(h, []string{"Shared"}, h.listGroupTexts())
	})
}

func TestAdapterNeverRepostsDeletedEphemeralPublicly(t *testing.T) {
	forEachAdapter(t, remoteTransports, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		h.fakePlatform.Transcript().Delete(h.findMessage(group, address.Message))
		require.ErrorIs(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 3), bots.EditAll), bots.ErrMessageNotFound)
		address.Message = ""
		_, err := h.Post(h.Context(), address, newPictureScreen("Moved", 3))
		require.ErrorIs(h, err, bots.ErrMessageNotFound)
		assert.Equal(h, []string{"Shared"}, h.listGroupTexts())
	})
}

func TestAdapterPostsRetriedEphemeralOnce(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultServerError, bottest.FaultRateLimited, bottest.FaultLostResponse} {
		t.Run(string(fault), func(t *testing.T) {
			forEachAdapter(t, remoteTransports, func(h *adapterHarness) {
				event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
				h.failNextCall(true, fault)
				_, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
				require.Error(h, err)
				require.NotErrorIs(h, err, bots.ErrRejected)
				id, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
				require.NoError(h, err)
				assert.Equal(h, string(id), h.readResponse(exchange).MessageID)
				assert.Equal(h, []string{"Shared", "Secret"}, h.listGroupTexts())
			})
		})
	}
}

func TestDiscordAdapterTokenEditsOnlyAddressedMessage(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		shared := bots.Address{Chat: address.Chat, Message: bots.MessageID(h.sharedMessage.ID), EditToken: address.EditToken}
		require.NoError(h, h.Edit(h.Context(), shared, newPictureScreen("Still shared", 1), bots.EditAll))

		event, _ := h.pressAndReceiveEvent(ann, h.findMessage(group, address.Message))
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{Text: bots.Text{{Text: "No"}}}))
		require.ErrorIs(h, h.Edit(h.Context(), event.Address, newPictureScreen("Moved", 3), bots.EditAll), bots.ErrMessageNotFound)

		time.Sleep(15 * time.Minute)
		require.ErrorIs(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 3), bots.EditAll), bots.ErrMessageNotFound)
		assert.Equal(h, []string{"Still shared", "Secret"}, h.listGroupTexts())
	})
}

func TestDiscordAdapterCannotEditEphemeralViaChannel(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		address.Viewer, h.expectedViolationCount = "", 1
		require.ErrorIs(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 3), bots.EditAll), bots.ErrMessageNotFound)
	})
}

func TestTelegramAdapterPostsEphemeralOnlyForGroupPressInItsTopic(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.postSharedMessage(ann.DM()))
		assert.Nil(h, event.Responder.PostEphemeral)
		h.fakePlatform.SendCommand(ann, group, bottest.Command{Name: "play"})
		assert.Nil(h, (<-h.events).Responder.PostEphemeral)

		topic := bottest.Room{ID: 502, TopicID: 7}
		h.sharedMessage = h.postSharedMessage(topic)
		address, _ := h.postEphemeral(ann)
		assert.Equal(h, topic, h.findMessage(topic, address.Message).Room)
	})
}

func TestTelegramAdapterLeavesPressUnansweredWhenEphemeralFails(t *testing.T) {
	for _, fault := range []bottest.Fault{bottest.FaultNoPictures, bottest.FaultNoPermission, bottest.FaultLongRateLimited} {
		t.Run(string(fault), func(t *testing.T) {
			runOnTelegramAdapter(t, func(h *adapterHarness) {
				event, exchange := h.pressAndReceiveEvent(ann, h.sharedMessage)
				h.failNextCall(false, fault)
				_, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
				require.Error(h, err)
				_, hasResponse := exchange.WaitForResponse(0)
				assert.False(h, hasResponse)

				_, err = event.Responder.PostEphemeral(h.Context(), bots.Screen{Text: bots.Text{{Text: "Secret"}}})
				require.NoError(h, err)
				assert.Zero(h, h.fakePlatform.Transcript().DuplicateResponseCount())
			})
		})
	}
}

func TestTelegramAdapterEphemeralReusesValidFileIDs(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		h.postEphemeral(bob)
		address, _ := h.postEphemeral(ann)
		require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 1), bots.EditAll))
		assert.Zero(h, h.findMessage(group, address.Message).UploadCount)
		h.telegram.InvalidateFileIDs()
		require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 2), bots.EditAll))
		assert.Equal(h, 1, h.findMessage(group, address.Message).UploadCount)
	})
}

func TestTelegramFakeServerRateLimitsOnlyEphemeralEdits(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		h.allowsRateLimiting = true
		var address bots.Address
		for range 25 {
			address, _ = h.postEphemeral(ann)
		}
		assert.Zero(h, h.fakePlatform.Transcript().RateLimitedCount())
		for i := range 10 {
			_ = h.Edit(h.Context(), address, newPictureScreen(strconv.Itoa(i), 2), bots.EditExceptPicture)
		}
		assert.Equal(h, 1, h.fakePlatform.Transcript().RateLimitedCount(), "sharedMessage used 1 of the burst of 10")
	})
}

func TestWebAdapterTrustsOnlyItsOwnMessageState(t *testing.T) {
	forEachAdapter(t, []transport{webPage}, func(h *adapterHarness) {
		address, _ := h.postEphemeral(ann)
		withoutViewer := bottest.Message{ID: string(address.Message), Room: group}
		assert.Empty(h, h.readResponse(h.fakePlatform.Press(bob, withoutViewer, "data")).Note)
		assert.Empty(h, h.events)

		address.Viewer = ""
		require.ErrorIs(h, h.Edit(h.Context(), address, newPictureScreen("Moved", 3), bots.EditAll), bots.ErrMessageNotFound)
		unknownMessageEvent, _ := h.pressAndReceiveEvent(ann, bottest.Message{ID: "1", Room: group})
		assert.Nil(h, unknownMessageEvent.Responder.Show)
	})
}
