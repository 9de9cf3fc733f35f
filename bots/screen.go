package bots

import (
	"strings"
	"time"
)

// Screen is all that one message shows.
type Screen struct {
	Text    Text
	Picture *Picture
	Buttons [][]Button
	// Theme is the user's current theme if the screen is a private menu, and otherwise empty.
	Theme Theme
	// Clock is the turn clock that the last line of Text shows, if any.
	Clock Clock
}

// Clock is a turn's clock at the time of rendering, for an adapter that can animate it between ticks.
type Clock struct {
	Remaining, Total time.Duration
	// Paused is true if it does not run until the next screen.
	Paused bool
}

// EditScope returns how much of its message the screen must replace.
func (s Screen) EditScope() EditScope {
	if s.Picture != nil && s.Picture.AlreadyShown {
		return EditExceptPicture
	}
	return EditAll
}

// Theme is the name of a visual theme.
type Theme string

// Text is made of spans so that no adapter ever parses what a person wrote.
type Text []Span

// Span is a run of text in one style.
type Span struct {
	Text  string `json:"text"`
	Style Style  `json:"style,omitempty"`
	Role  Role   `json:"role,omitempty"`
	// User is the target of a StyleMention. If it is empty, Text is their @handle.
	User UserID `json:"-"`
}

// Style is how a span is shown.
type Style string

// The styles. A StyleName or a StyleMention holds user input, which an adapter must keep from becoming markup, a link or a
// mention of anyone else.
const (
	StylePlain   Style = ""
	StyleBold    Style = "bold"
	StyleCode    Style = "code"
	StyleCommand Style = "slash"
	StyleName    Style = "name"
	StyleMention Style = "mention"
	// StyleLink is a URL that the bot has generated.
	StyleLink Style = "link"
)

// Role is what a span or a button means, in any language. An adapter may ignore it.
type Role string

// The roles.
const (
	// RoleScore is one number of the players' tally.
	RoleScore    Role = "score"
	RoleThinking Role = "thinking"
	// RoleTimeLeft is the text form of the screen's Clock.
	RoleTimeLeft Role = "left"

	// RoleTurnControl marks a button that is required to play a turn. It should stay visible with the picture.
	RoleTurnControl Role = "playing"
	// RoleMoveControl is a RoleTurnControl for the selected piece, or for a cell that it can reach.
	RoleMoveControl Role = "moving"
)

// String is the text without its styles.
func (t Text) String() string {
	var text strings.Builder
	for _, span := range t {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Picture is drawn only if an adapter needs its bytes.
type Picture struct {
	// Key is equal for equal pictures, and safe in a URL.
	Key string
	Alt string
	// Detailed is true if it has detail that its buttons lack, and must be shown large.
	Detailed bool
	// PNG returns the file in chunks, which are shared and must not be modified.
	PNG func() [][]byte
	// GIF, if set, is an animation that replaces the PNG. Key then identifies the animation.
	GIF []byte
	// AlreadyShown guarantees that the message has this picture, or an animation that ends on it.
	AlreadyShown bool
}

// ButtonData comes back in a Press. It is at most 64 bytes, and unique in its screen.
type ButtonData string

// Button is one button.
type Button struct {
	Label string `json:"label"`
	// AccessibleLabel replaces Label for a screen reader, on platforms that support it.
	AccessibleLabel string `json:"spoken,omitempty"`
	// Tooltip is shown on hover, on platforms that support it.
	Tooltip  string      `json:"tip,omitempty"`
	Data     ButtonData  `json:"data"`
	Color    ButtonColor `json:"tone,omitempty"`
	Disabled bool        `json:"disabled,omitempty"`
	Role     Role        `json:"role,omitempty"`
	// Cell names the button's cell, and Piece is the symbol of the piece there.
	Cell  string `json:"cell,omitempty"`
	Piece string `json:"piece,omitempty"`
	// Picker lets a platform show a picker instead of the button, which then has its own row.
	Picker PickerKind `json:"-"`
}

// PickerKind is what a picker lists.
type PickerKind uint8

// The picker kinds.
const (
	PersonPicker PickerKind = iota + 1
	RolePicker
)

// ButtonColor is a button's color.
type ButtonColor string

// The colors.
const (
	Gray  ButtonColor = ""
	Blue  ButtonColor = "blue"
	Green ButtonColor = "green"
	Red   ButtonColor = "red"
)

// CommandName is a command without its slash.
type CommandName string

// CommandInfo describes a command for a platform's menu.
type CommandInfo struct {
	Name        CommandName     `json:"name"`
	Description string          `json:"description"`
	Options     []CommandOption `json:"options,omitempty"`
	// ContextMenuLabel, if set, also lists the command in a user's context menu, with that user as its argument.
	ContextMenuLabel string `json:"-"`
	// IsPrivate is set if the response is for the sender alone, so that the command should be hidden from the chat.
	IsPrivate bool `json:"-"`
}

// CommandOption is an optional argument: one of Choices, free text, or otherwise a user.
type CommandOption struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Choices     []string `json:"choices,omitempty"`
	FreeText    bool     `json:"free,omitempty"`
}
