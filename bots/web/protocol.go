package web

import (
	"cmp"
	"time"

	"noughts/bots"
)

// The page and the server communicate over one WebSocket, which keeps fast taps in order.

// RoomName is one of the two rooms that a user sees.
type RoomName string

// The rooms.
const (
	Lobby RoomName = "lobby"
	DM    RoomName = "dm"
)

// Request is a user's action: sending Text, or pressing the button with Data on Message.
type Request struct {
	// ID is returned as Response.RequestID.
	ID      int             `json:"id"`
	Room    RoomName        `json:"room"`
	Text    string          `json:"text,omitempty"`
	Message bots.MessageID  `json:"message,omitempty"`
	Data    bots.ButtonData `json:"data,omitempty"`
	// Reply is the user's input to a prompt. Data is then that prompt's Data.
	Reply *string `json:"reply,omitempty"`
	// CreateLink requests a Response.SignInLink.
	CreateLink bool `json:"createLink,omitempty"`
	// LinkSecret is the whole of the first request on a socket whose URL has the parameter "link". It gets no Response.
	LinkSecret bots.Secret `json:"linkSecret,omitempty"`
}

// Update is what the server sends. Exactly one field is set. None reports who else is connected, since that would
// identify an Anonymous player.
type Update struct {
	Welcome  *Welcome  `json:"welcome,omitempty"`
	Message  *Message  `json:"message,omitempty"`
	Response *Response `json:"response,omitempty"`
	// SignedOut reports that the user's account was erased, so the page must not take the name again by reconnecting.
	SignedOut bool `json:"signedOut,omitempty"`
}

// Welcome is the first update of a session.
type Welcome struct {
	Name string `json:"name"`
	// ServerTime is in Unix milliseconds. The page uses it to correct Clock.EndsAt for clock skew.
	ServerTime int64              `json:"serverTime"`
	Theme      bots.Theme         `json:"theme,omitempty"`
	Commands   []bots.CommandInfo `json:"commands"`
	Messages   []*Message         `json:"messages"`
}

// Message is new, or replaces the one with its ID. IDs sort by age.
type Message struct {
	ID   bots.MessageID `json:"id"`
	Room RoomName       `json:"room"`
	// Author is empty for the bot.
	Author string `json:"author,omitempty"`
	// Private is set if only one user receives the message.
	Private bool      `json:"private,omitempty"`
	Text    bots.Text `json:"text"`
	Picture string    `json:"picture,omitempty"`
	// Animation is shown instead of Picture, unless the user prefers reduced motion.
	Animation string          `json:"animation,omitempty"`
	Alt       string          `json:"alt,omitempty"`
	Detailed  bool            `json:"detailed,omitempty"`
	Buttons   [][]bots.Button `json:"buttons,omitempty"`
	Clock     *Clock          `json:"clock,omitempty"`

	picture *bots.Picture
	// viewer is set if Private is, and dmOwner if Room is DM.
	authorID, viewer, dmOwner bots.UserID
}

// Clock is in milliseconds. EndsAt keeps it accurate for a user who connects later, and is zero while it is paused.
type Clock struct {
	Remaining int64 `json:"remaining"`
	Total     int64 `json:"total"`
	EndsAt    int64 `json:"endsAt,omitempty"`
}

func newClock(c bots.Clock) *Clock {
	if c.Total == 0 {
		return nil
	}
	clock := &Clock{Remaining: c.Remaining.Milliseconds(), Total: c.Total.Milliseconds()}
	if !c.Paused {
		clock.EndsAt = time.Now().Add(c.Remaining).UnixMilli()
	}
	return clock
}

func (m *Message) isVisibleTo(user bots.UserID) bool { return m.viewer == "" || m.viewer == user }

// getSoleReader returns "" if m is public.
func (m *Message) getSoleReader() bots.UserID { return cmp.Or(m.viewer, m.dmOwner) }

// Response completes a request, with an optional private note.
type Response struct {
	RequestID int       `json:"requestId"`
	Note      bots.Text `json:"note,omitempty"`
	// Persistent shows Note until the user dismisses it or acts again.
	Persistent bool `json:"persistent,omitempty"`
	// PostedID is a new message, already sent, that the page should scroll to.
	PostedID bots.MessageID `json:"postedId,omitempty"`
	Prompt   *bots.Prompt   `json:"prompt,omitempty"`
	File     *bots.File     `json:"file,omitempty"`
	// SignInLink is a URL fragment that lets one more browser use the user's name.
	SignInLink string `json:"signInLink,omitempty"`
	// Theme, if set, replaces the page's theme.
	Theme bots.Theme `json:"theme,omitempty"`
}
