package integration_test

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/telegram/telegramtest"
	"noughts/store/storetest"
)

// The fixtures in testdata/format3 were written by the release at commit 6663b21, running on Discord and Telegram at
// once. DIALECT.sql is a dump of its database, and DIALECT_messages.json holds the messages that it had sent.
const format3Dir = "testdata/format3"

// The fixture's users besides ann, bob and eve.
var (
	// lou has two personas.
	lou = bottest.User{ID: 120, Name: "Lou", Handle: "lou"}
	// blockedByAnn has lost one game against the CPU.
	blockedByAnn = bottest.User{ID: 121, Name: "Max", Handle: "max_m"}
)

// recordedMessages is the content of a DIALECT_messages.json file.
type recordedMessages struct {
	StoppedAt time.Time `json:"stopped_at"`
	// Messages is indexed by platform name, and then by a name that describes the message.
	Messages map[string]map[string]recordedMessage `json:"messages"`
}

type recordedMessage struct {
	ID       string `json:"id"`
	RoomID   int64  `json:"room"`
	IsDM     bool   `json:"is_dm"`
	ViewerID int64  `json:"viewer"`
	Text     string `json:"text"`
	Picture  string `json:"picture"`
	// Buttons holds rows of [label, data] pairs.
	Buttons [][][2]string `json:"buttons"`
}

func (r recordedMessage) toMessage() bottest.Message {
	m := bottest.Message{ID: r.ID, Room: bottest.Room{ID: r.RoomID, Private: r.IsDM}, ViewerID: r.ViewerID, Text: r.Text, PictureHash: r.Picture}
	for _, pairs := range r.Buttons {
		var row []bottest.Button
		for _, pair := range pairs {
			row = append(row, bottest.Button{Label: pair[0], Data: pair[1]})
		}
		m.Buttons = append(m.Buttons, row)
	}
	return m
}

// fixtureHarness is the harness of one platform, for a bot that has started on a format 3 fixture.
type fixtureHarness struct {
	*harness
	// oldMessages holds the recorded messages by name. They are also in the fake server's transcript.
	oldMessages map[string]bottest.Message
}

// forEachFormat3Fixture starts the bot on each dialect's fixture, at the time when the old release stopped.
func forEachFormat3Fixture(t *testing.T, test func(discord, telegram *fixtureHarness)) {
	t.Helper()
	storetest.ForEachDialect(t, func(t *testing.T, databaseURL string) {
		dialect := path.Base(t.Name())
		loadDump(t, dialect, databaseURL)
		var recorded recordedMessages
		require.NoError(t, json.Unmarshal(readFile(t, format3Dir, dialect+"_messages.json"), &recorded))
		runOnTransport(t, discordGateway, func(h *harness) {
			test(h.restoreMessages(recorded), h.secondPlatform.restoreMessages(recorded))
		}, withSecondPlatform(telegramPolling), func(h *harness) {
			h.databaseURL = databaseURL
			time.Sleep(time.Until(recorded.StoppedAt))
		})
	})
}

func readFile(t *testing.T, pathElements ...string) []byte {
	content, err := os.ReadFile(filepath.Join(pathElements...))
	require.NoError(t, err)
	return content
}

func loadDump(t *testing.T, dialect, databaseURL string) {
	statements := []string{string(readFile(t, format3Dir, dialect+".sql"))}
	if dialect == "mysql" {
		// The MySQL driver accepts only one statement per call.
		statements = strings.Split(strings.TrimSuffix(statements[0], ";\n"), ";\n")
	}
	for _, statement := range statements {
		require.NoError(t, storetest.Exec(t.Context(), databaseURL, statement))
	}
}

// restoreMessages adds the platform's recorded messages to the fake server.
func (h *harness) restoreMessages(recorded recordedMessages) *fixtureHarness {
	oldMessages, knownRooms := map[string]bottest.Message{}, map[bottest.Room]bool{}
	byName := recorded.Messages[h.platformName()]
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		m := byName[name].toMessage()
		if name == "inline" {
			// The bot learns an inline message's ID only from the first press, so the fake server may assign a new one.
			m.Room.InteractionOnly = true
			m.ID = h.telegram.ChooseInlineResult(telegramtest.InlineResult{}, m.Room).ID
		}
		h.fakePlatform.Transcript().Put(m)
		if m.ViewerID == 0 && !knownRooms[m.Room] {
			knownRooms[m.Room] = true
			// A fake server accepts the bot's calls for a room only after an event from that room.
			h.requireResponse(h.fakePlatform.Press(bottest.User{ID: 999, Name: "Visitor"}, m, "unknown"))
		}
		oldMessages[name] = m
	}
	return &fixtureHarness{h, oldMessages}
}

// pressOldButton presses a button with the data that the old release gave it. It requires that the message changes,
// and returns the message's new state.
func (h *fixtureHarness) pressOldButton(user bottest.User, messageName, buttonName string) bottest.Message {
	h.Helper()
	return h.pressOldData(user, messageName, h.findButtonData(h.oldMessages[messageName], buttonName))
}

func (h *fixtureHarness) pressOldData(user bottest.User, messageName, data string) bottest.Message {
	h.Helper()
	h.sleep(actionInterval)
	before := h.reloadMessage(h.oldMessages[messageName])
	note := h.requireResponse(h.fakePlatform.Press(user, before, data))
	after := h.reloadMessage(before)
	require.Greater(h, after.EditCount, before.EditCount, "%s message %q did not change; note: %s", h.transport, messageName, note)
	return after
}

// pressOldMenuButton presses the old menu button whose plain label is label, and returns the resulting menu.
func (h *fixtureHarness) pressOldMenuButton(user bottest.User, messageName, label string) bottest.Message {
	h.Helper()
	m, _ := h.pressMenu(user, h.oldMessages[messageName], label)
	return m
}
