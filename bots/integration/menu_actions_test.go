package integration_test

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// menuSteps identify a button by its label without the leading emoji. If a press posts a new message with buttons, that
// becomes the current message.
var menuSteps = []scenarioStep{
	{regexp.MustCompile(`^(\w+) chooses (.+?)(?: on "(.+)")?$`), func(s *scenario, args []string) {
		source, isSaved := s.savedMessages[args[3]]
		if !isSaved {
			source = s.reloadMessage(s.message)
		}
		s.previousMessage = s.reloadMessage(source)
		s.message, s.note = s.pressMenu(usersByName[args[1]], source, args[2])
	}},
	{regexp.MustCompile(`^(\w+) replies to (.+) with (?:"(.*)"|(\w+))$`), func(s *scenario, args []string) {
		reply := bottest.Reply{Text: args[3]}
		if person, isUser := usersByName[args[4]]; isUser {
			reply.Person = &person
		}
		s.message, s.note = s.replyToMenu(usersByName[args[1]], s.reloadMessage(s.message), args[2], reply)
	}},
	{regexp.MustCompile(`^(\w+) is (an admin|a member)$`), func(s *scenario, args []string) {
		s.fakePlatform.SetMembership(usersByName[args[1]], group, bottest.Membership{IsAdmin: args[2] == "an admin"})
	}},
	{regexp.MustCompile(`^buttons start with (.+)$`), func(s *scenario, args []string) {
		expected := strings.Split(args[1], " | ")
		require.Equal(s, expected, listPlainLabels(s.reloadMessage(s.message))[:len(expected)])
	}},
	{regexp.MustCompile(`^no button (.+)$`), func(s *scenario, args []string) {
		require.NotContains(s, listPlainLabels(s.reloadMessage(s.message)), args[1])
	}},
	{regexp.MustCompile(`^only (\w+) can see it$`), func(s *scenario, args []string) {
		require.Equal(s, usersByName[args[1]].ID, s.message.ViewerID)
	}},
}

// menuPressInterval keeps one user within maxPressesPerSecond.
const menuPressInterval = 50 * time.Millisecond

var emojiPrefixPattern = regexp.MustCompile(`[^\pL\pN✓ ]+ `)

func stripEmoji(label string) string {
	if bounds := emojiPrefixPattern.FindStringIndex(label); bounds != nil && (bounds[0] == 0 || label[:bounds[0]] == "✓ ") {
		return label[:bounds[0]] + label[bounds[1]:]
	}
	return label
}

func listPlainLabels(m bottest.Message) (labels []string) {
	for _, button := range slices.Concat(m.Buttons...) {
		labels = append(labels, stripEmoji(button.Label))
	}
	return labels
}

func (h *harness) findMenuButtonData(m bottest.Message, label string) string {
	h.Helper()
	i := slices.IndexFunc(listPlainLabels(m), func(candidate string) bool { return strings.TrimPrefix(candidate, "✓ ") == label })
	require.GreaterOrEqual(h, i, 0, "no button %q among %q", label, listPlainLabels(m))
	return slices.Concat(m.Buttons...)[i].Data
}

// runMenuExchange calls send, and returns the resulting menu (source or a new message) and the response.
func (h *harness) runMenuExchange(source bottest.Message, send func() *bottest.Exchange) (bottest.Message, bottest.Response) {
	h.Helper()
	switch {
	case h.telegram == nil:
		h.sleep(menuPressInterval)
	case source.Room.Private:
		h.sleep(time.Second)
	default:
		// Replicas do not share their count of a group's rate limit.
		h.sleep(actionInterval)
	}
	messagesBefore, _ := h.fakePlatform.Transcript().ListMessages(source.Room)
	exchange := send()
	h.sleep(0)
	if _, hasResponse := exchange.WaitForResponse(0); !hasResponse && h.telegram != nil {
		// The only response to a typed reply is the edit, which may wait for the group's rate limit.
		_, _ = exchange.WaitForResponse(time.Minute + time.Second)
	}
	h.requireResponse(exchange)
	response, _ := exchange.WaitForResponse(0)
	if messagesAfter, _ := h.fakePlatform.Transcript().ListMessages(source.Room); h.telegram != nil && (!source.Room.Private || len(messagesAfter) == len(messagesBefore)) {
		// The bot reports a delayed edit only if the delay exceeds 2 seconds, so wait for a shorter one.
		h.sleep(2 * time.Second)
	}
	if delayMatch := busyNotePattern.FindStringSubmatch(response.Note); delayMatch != nil {
		delay, err := time.ParseDuration(delayMatch[1])
		require.NoError(h, err)
		for editCount, deadline := h.reloadMessage(source).EditCount, time.Now().Add(delay+time.Minute); h.reloadMessage(source).EditCount == editCount && time.Now().Before(deadline); {
			h.sleep(time.Second)
		}
		response.Note = ""
	}
	messages, _ := h.fakePlatform.Transcript().ListMessages(source.Room)
	if latest := messages[len(messages)-1]; len(messages) > len(messagesBefore) && latest.Buttons != nil {
		return latest, response
	}
	return h.reloadMessage(source), response
}

var busyNotePattern = regexp.MustCompile(`^This chat is busy, so the menu will follow in (\d+s)`)

// pressMenu presses the buttons with labels in order, and returns the resulting menu and the last note.
func (h *harness) pressMenu(user bottest.User, m bottest.Message, labels ...string) (_ bottest.Message, note string) {
	h.Helper()
	for _, label := range labels {
		var response bottest.Response
		source, data := m, h.findMenuButtonData(m, label)
		m, response = h.runMenuExchange(source, func() *bottest.Exchange { return h.fakePlatform.Press(user, source, data) })
		note = response.Note
	}
	return m, note
}

// replyToMenu presses the button with label and submits reply. If a rejection replaces the menu, it presses Back and
// returns the rejection's text as the note.
func (h *harness) replyToMenu(user bottest.User, source bottest.Message, label string, reply bottest.Reply) (bottest.Message, string) {
	h.Helper()
	data := h.findMenuButtonData(source, label)
	m, response := h.runMenuExchange(source, func() *bottest.Exchange { return h.fakePlatform.PressAndReply(user, source, data, reply) })
	if slices.Contains(listPlainLabels(m), "Try again") {
		previousMenu, _ := h.pressMenu(user, m, "Back")
		return previousMenu, m.Text
	}
	return m, response.Note
}
