package integration_test

import (
	"regexp"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// actionInterval keeps one game within a Telegram group's rate limit.
const actionInterval = 5 * time.Second

var cellNamePattern = regexp.MustCompile(`^[abc][123]$`)

// findLatestMessage returns the bot's latest message in room.
func (h *harness) findLatestMessage(room bottest.Room) bottest.Message {
	h.Helper()
	messages, _ := h.fakePlatform.Transcript().ListMessages(room)
	require.NotEmpty(h, messages)
	return messages[len(messages)-1]
}

// reloadMessage returns the current state of m.
func (h *harness) reloadMessage(m bottest.Message) bottest.Message {
	h.Helper()
	current, found := h.fakePlatform.Transcript().Find(m.Room, m.ID)
	require.True(h, found)
	return current
}

// findButton finds a button by its label, or a cell by its name: a1 is top left.
func findButton(m bottest.Message, name string) (bottest.Button, bool) {
	if cells := m.ListGridButtons(); cellNamePattern.MatchString(name) && cells != nil {
		return cells[3*(name[1]-'1')+name[0]-'a'], true
	}
	return m.FindButton(name)
}

func (h *harness) findButtonData(m bottest.Message, name string) string {
	h.Helper()
	button, found := findButton(m, name)
	require.True(h, found, "no button %q on %+v", name, m)
	return button.Data
}

// requireResponse requires an immediate response to exchange, and returns its private note.
func (h *harness) requireResponse(exchange *bottest.Exchange) string {
	h.Helper()
	h.sleep(0)
	// A replica may have to wait for the other replica's lock on the SQLite file.
	response, ok := exchange.WaitForResponse(time.Duration(len(h.replicas)-1) * 100 * time.Millisecond)
	require.True(h, ok, "no response to the event")
	// A replica may have left the redraw to the other replica.
	h.sleep(time.Duration(len(h.replicas)-1) * 150 * time.Millisecond)
	return response.Note
}

// sendCommand sends command, requires a response, and returns the latest message in room.
func (h *harness) sendCommand(user bottest.User, room bottest.Room, command bottest.Command) bottest.Message {
	h.Helper()
	h.sleep(actionInterval)
	h.requireResponse(h.fakePlatform.SendCommand(user, room, command))
	return h.findLatestMessage(room)
}

// press presses the buttons with names in order, each on the current state of m, and returns the last note.
func (h *harness) press(user bottest.User, m bottest.Message, names ...string) (note string) {
	h.Helper()
	for _, name := range names {
		h.sleep(actionInterval)
		m = h.reloadMessage(m)
		note = h.requireResponse(h.fakePlatform.Press(user, m, h.findButtonData(m, name)))
	}
	return note
}

// startGame starts a game in room in which Ann challenges Bob, and returns its board.
func (h *harness) startGame(room bottest.Room) bottest.Message {
	h.Helper()
	m := h.sendCommand(ann, room, bottest.Command{Name: "play", Target: &bob})
	h.press(bob, m, "Join")
	return h.reloadMessage(m)
}

// playMoves plays cells alternately as Ann and Bob, and returns the board.
func (h *harness) playMoves(m bottest.Message, cells ...string) bottest.Message {
	h.Helper()
	for i, cell := range cells {
		h.press([]bottest.User{ann, bob}[i%2], m, cell, "Accept")
	}
	return h.reloadMessage(m)
}
