// Package bottest holds what the platforms' fake servers share: users, rooms, the transcript of messages, and fault
// injection. Only tests and benchmarks import it.
package bottest

import (
	"os"
	"slices"
	"strings"
	"time"
)

// Chat performs user actions on a platform.
type Chat interface {
	SendCommand(User, Room, Command) *Exchange
	// Press sends data even if message has no such button. A press on another user's ephemeral message is recorded
	// as a violation, and is not sent.
	Press(user User, message Message, data string) *Exchange
	// PressAndReply presses a button and, if the bot then prompts for input, submits reply.
	PressAndReply(user User, message Message, data string, reply Reply) *Exchange
	// SetMembership sets the user's permissions and roles in the room's community.
	SetMembership(User, Room, Membership)
	Transcript() *Transcript
}

// Platform is the fake server of a remote platform.
type Platform interface {
	Chat
	// Ready returns a channel that is closed once the bot has registered its commands and can receive events.
	Ready() <-chan struct{}
	// Redeliver delivers an exchange's event again.
	Redeliver(*Exchange)
	Close()
}

// User is an account.
type User struct {
	ID           int64
	Name, Handle string
	IsBot        bool
	// Language is the locale of the user's app.
	Language string
}

// BotUser is the account of the bot under test.
var BotUser = User{ID: 900_000_001, Name: "noughts", Handle: "NoughtsBot", IsBot: true}

// Room is a group, or a DM, whose ID is that of its user.
type Room struct {
	ID      int64
	Private bool
	TopicID int
	// ThreadKind is what TopicID identifies on Telegram.
	ThreadKind ThreadKind
	// ServerID is the ID of the channel's Discord server. If it is zero, the room has a server of its own.
	ServerID int64
	// Language is the Discord server's locale.
	Language string
	// InteractionOnly is true if the bot is not a member of the chat.
	InteractionOnly bool
}

// ThreadKind is a kind of subdivision of a Telegram chat.
type ThreadKind uint8

// The thread kinds.
const (
	// ThreadTopic is a topic of a forum or a private chat.
	ThreadTopic ThreadKind = iota
	// ThreadComments is the comments on a channel's post, in its discussion group.
	ThreadComments
	// ThreadDirectMessages is one user's topic in a channel's direct messages chat.
	ThreadDirectMessages
)

// DM returns the user's private room with the bot.
func (u User) DM() Room { return Room{ID: u.ID, Private: true} }

// Reply is the input for a prompt or a picker. Exactly one field is set.
type Reply struct {
	Text   string
	Person *User
	Role   *Role
}

// Role is a Discord role.
type Role struct {
	ID   int64
	Name string
}

// Membership is a user's permissions in a community. The zero value is an ordinary member.
type Membership struct {
	IsAdmin bool
	Roles   []Role
	// Nickname is the user's name in a Discord server, or empty.
	Nickname string
}

// Command is a slash command, which each fake server encodes in its platform's format.
type Command struct {
	Name                     string
	Level, Game, Side, Clock string
	Coach, Augmentor         string
	// Code is an invitation code.
	Code   string
	Target *User
}

// FormatArgs returns the command's options as typed text, each preceded by a space.
func (c Command) FormatArgs() (args string) {
	for _, arg := range []string{c.Game, c.Level, c.Side, c.Clock, c.Coach, c.Augmentor, c.Code} {
		if arg != "" {
			args += " " + arg
		}
	}
	return args
}

// Message is a message from the bot, as a client displays it.
type Message struct {
	ID   string
	Room Room
	// ViewerID is the ID of the only user who can see an ephemeral message, or zero.
	ViewerID int64
	// Text has its markup removed.
	Text string
	// PictureHash is the result of HashPicture, or empty.
	PictureHash string
	// Animated is true if the picture is a GIF that plays.
	Animated bool
	Alt      string
	Buttons  [][]Button
	// Mentions lists the users notified when the message was posted. Links lists the other clickable parts of Text.
	Mentions, Links        []string
	EditCount, UploadCount int
	ChangedAt              time.Time
}

// Button is a button or a select menu, as a client displays it.
type Button struct {
	Label, Data string
	Disabled    bool
	// IsPicker is true for a select menu, which requires a Reply.
	IsPicker bool
}

// FindButton returns the first button with label.
func (m Message) FindButton(label string) (Button, bool) {
	for _, button := range slices.Concat(m.Buttons...) {
		if button.Label == label {
			return button, true
		}
	}
	return Button{}, false
}

// ListGridButtons returns the buttons of a 3x3 grid, or nil if the message has none.
func (m Message) ListGridButtons() []Button {
	cells := slices.Concat(m.Buttons[:min(3, len(m.Buttons))]...)
	if len(cells) != 9 {
		return nil
	}
	return cells
}

// FormatGrid formats the result of ListGridButtons as "X.O/.?./...", with ? for a proposal.
func (m Message) FormatGrid() string {
	var grid strings.Builder
	for i, cell := range m.ListGridButtons() {
		if i > 0 && i%3 == 0 {
			grid.WriteByte('/')
		}
		grid.WriteString(gridSymbolReplacer.Replace(cell.Label))
	}
	return grid.String()
}

var gridSymbolReplacer = strings.NewReplacer("·", ".", "✓", "?")

// LookupSpecsDir returns the directory of the platforms' API specifications, or "" to skip validation against them.
func LookupSpecsDir() string { return os.Getenv("NOUGHTS_TEST_SPECS") }
