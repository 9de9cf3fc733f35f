package integration_test

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
)

// adapterHarness is a harness in which the test receives the adapter's events in place of the bot.
type adapterHarness struct {
	*harness
	bots.Platform
	// sharedMessage has been posted in group before the test runs.
	sharedMessage bottest.Message
}

// forEachAdapter is forEachTransport for tests of the contract between an adapter and the bot.
func forEachAdapter(t *testing.T, transports []transport, test func(*adapterHarness)) {
	t.Helper()
	forEachTransport(t, transports, func(base *harness) {
		h := &adapterHarness{harness: base, Platform: base.replicas[0].adapter}
		h.sharedMessage = h.postSharedMessage(group)
		test(h)
		if h.telegram != nil {
			assert.Zero(h, h.telegram.LinkPreviewCount())
		}
	}, func(h *harness) { h.events = make(chan bots.Event, 1) })
}

func runOnTelegramAdapter(t *testing.T, test func(*adapterHarness)) {
	t.Helper()
	forEachAdapter(t, []transport{telegramPolling}, test)
}

// postSharedMessage posts a message for all of room, in response to a command.
func (h *adapterHarness) postSharedMessage(room bottest.Room) bottest.Message {
	h.fakePlatform.SendCommand(ann, room, bottest.Command{Name: "play"})
	event, screen := <-h.events, newPictureScreen("Shared", 1)
	show := event.Responder.Show
	if show == nil {
		show = func(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
			return h.Post(ctx, event.Address, screen)
		}
	}
	id, err := show(h.Context(), screen)
	require.NoError(h, err)
	return h.findMessage(room, id)
}

func (h *adapterHarness) pressAndReceiveEvent(user bottest.User, source bottest.Message) (bots.Event, *bottest.Exchange) {
	exchange := h.fakePlatform.Press(user, source, "data")
	return <-h.events, exchange
}

// postEphemeral responds to a press by user on sharedMessage with an ephemeral message, and returns its address.
func (h *adapterHarness) postEphemeral(user bottest.User) (bots.Address, *bottest.Exchange) {
	event, exchange := h.pressAndReceiveEvent(user, h.sharedMessage)
	id, err := event.Responder.PostEphemeral(h.Context(), newPictureScreen("Secret", 2))
	require.NoError(h, err)
	return bots.Address{Chat: event.Address.Chat, Message: id, EditToken: event.Address.EditToken, Viewer: event.From.ID}, exchange
}

func (h *adapterHarness) findMessage(room bottest.Room, id bots.MessageID) bottest.Message {
	synctest.Wait()
	m, found := h.fakePlatform.Transcript().Find(room, string(id))
	require.True(h, found, id)
	return m
}

func (h *adapterHarness) listGroupTexts() (texts []string) {
	synctest.Wait()
	messages, _ := h.fakePlatform.Transcript().ListMessages(group)
	for _, m := range messages {
		texts = append(texts, m.Text)
	}
	return texts
}

func (h *adapterHarness) readResponse(exchange *bottest.Exchange) bottest.Response {
	synctest.Wait()
	response, hasResponse := exchange.WaitForResponse(0)
	require.True(h, hasResponse)
	return response
}

// failNextCall injects fault into the next call whose IsResponse equals isResponse.
func (h *adapterHarness) failNextCall(isResponse bool, fault bottest.Fault) {
	var hasFailed atomic.Bool
	h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
		if call.IsResponse == isResponse && !hasFailed.Swap(true) {
			return fault
		}
		return bottest.NoFault
	})
}

// newPictureScreen returns a screen with a button and a picture of size by size pixels.
func newPictureScreen(text string, size int) bots.Screen {
	return bots.Screen{
		Text:    bots.Text{{Text: text}},
		Buttons: [][]bots.Button{{{Label: "Go", Data: "data"}}},
		Picture: &bots.Picture{Key: strconv.Itoa(size), PNG: func() [][]byte {
			var file bytes.Buffer
			_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, size, size))) // Writing to memory cannot fail.
			return [][]byte{file.Bytes()}
		}},
	}
}

// newTextScreen returns a screen with a button and no picture.
func newTextScreen(text string) bots.Screen {
	screen := newPictureScreen(text, 0)
	screen.Picture = nil
	return screen
}

func copyWithoutHandle(user bottest.User) bottest.User {
	user.Handle = ""
	return user
}
