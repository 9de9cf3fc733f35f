package integration_test

import (
	"bytes"
	"image"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

// newAnimationScreen returns a GIF with the same picture key as sharedMessage's still. Adapters must distinguish them.
func newAnimationScreen(text string) bots.Screen {
	var file bytes.Buffer
	_ = gif.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2)), nil) // Writing to memory cannot fail.
	screen := newPictureScreen(text, 1)
	screen.Picture.GIF, screen.Picture.Alt = file.Bytes(), "An animation"
	return screen
}

func TestAdapterSwitchesBetweenStillAndAnimation(t *testing.T) {
	forEachAdapter(t, remoteTransports, func(h *adapterHarness) {
		private, _ := h.postEphemeral(ann)
		shared := bots.Address{Chat: private.Chat, Message: bots.MessageID(h.sharedMessage.ID)}
		for _, address := range []bots.Address{shared, private} {
			require.NoError(h, h.Edit(h.Context(), address, newAnimationScreen("Won"), bots.EditAll))
			animated := h.findMessage(group, address.Message)
			assert.True(h, animated.Animated)

			require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Again?", 1), bots.EditExceptPicture))
			afterTextEdit := h.findMessage(group, address.Message)
			assert.Equal(h, []any{"Again?", true, animated.UploadCount}, []any{afterTextEdit.Text, afterTextEdit.Animated, afterTextEdit.UploadCount})

			require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Rematch", 1), bots.EditAll))
			still := h.findMessage(group, address.Message)
			assert.False(h, still.Animated)
			assert.Equal(h, h.sharedMessage.PictureHash, still.PictureHash)
		}
	})
}

func TestDiscordAdapterSetsAnimationAltText(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		id, err := event.Responder.PostEphemeral(h.Context(), newAnimationScreen("Won"))
		require.NoError(h, err)
		m := h.findMessage(group, id)
		assert.True(h, m.Animated)
		assert.Equal(h, "An animation", m.Alt)
	})
}

func TestTelegramAdapterReusesAnimationAndReplacesItWithBanner(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		first, err := h.Post(h.Context(), bots.Address{Chat: event.Address.Chat}, newAnimationScreen("Replay"))
		require.NoError(h, err)
		second, err := event.Responder.PostEphemeral(h.Context(), newAnimationScreen("Replay"))
		require.NoError(h, err)
		assert.Equal(h, []int{1, 0}, []int{h.findMessage(group, first).UploadCount, h.findMessage(group, second).UploadCount})
		assert.True(h, h.findMessage(group, second).Animated)

		event, _ = h.pressAndReceiveEvent(ann, h.findMessage(group, first))
		require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen("Menu"), bots.EditAll))
		assert.False(h, h.findMessage(group, first).Animated)
	})
}

func TestTelegramAdapterReportsForbiddenAnimations(t *testing.T) {
	runOnTelegramAdapter(t, func(h *adapterHarness) {
		private, _ := h.postEphemeral(ann)
		h.fakePlatform.Transcript().SetFaultFunc(func(bottest.Call) bottest.Fault { return bottest.FaultNoAnimations })
		for _, address := range []bots.Address{{Chat: private.Chat, Message: bots.MessageID(h.sharedMessage.ID)}, private} {
			err := h.Edit(h.Context(), address, newAnimationScreen("Won"), bots.EditAll)
			require.ErrorIs(h, err, bots.ErrNoAnimations)
			require.NotErrorIs(h, err, bots.ErrMessageNotFound)
			require.NoError(h, h.Edit(h.Context(), address, newPictureScreen("Won", 3), bots.EditAll))
		}
	})
}
