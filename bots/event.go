package bots

import (
	"context"
	"strings"
)

// Handler accepts an event. It preserves the order of events for one match, and closes the returned channel once any
// change has been saved.
type Handler func(Event) <-chan struct{}

// AlreadyHandled is the result of a Handler that leaves nothing to wait for.
var AlreadyHandled = func() <-chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}()

// EventID is the same each time a platform delivers one event.
type EventID string

// Event is something that a person did.
type Event struct {
	ID       EventID
	Platform PlatformName
	// Address is the pressed message, or only the chat. Its EditToken works only after Responder.Show, Responder.Post,
	// or Responder.Notify with an empty Note.
	Address    Address
	NoPictures bool
	Community  Community
	From       Person
	// Language is the language of the sender's app.
	Language  Language
	Action    Action
	Responder Responder
}

// Action is a Command, Press, InlineQuery, MemberLeft or ChatMigrated.
type Action interface{ isAction() }

// Command is a slash command.
type Command struct {
	// Name is in lower case, without the slash. It is empty for ordinary text.
	Name CommandName
	Args []string
	// MentionedUsers are the users that the command mentions.
	MentionedUsers []Person
	// RepliedTo wrote the message, if any, that the command replies to.
	RepliedTo *Person
	// MayTargetOtherBot is true if the command could be meant for another bot.
	MayTargetOtherBot bool
	// QueuedWhileOffline is true if the command was queued while the bot was offline.
	QueuedWhileOffline bool
}

// Press is a press of a button.
type Press struct {
	// Data comes from the sender's app, so it may be outdated or forged.
	Data ButtonData
	// LastButton is the data of the pressed message's last button, from the platform. It identifies the message's
	// owner. It may be empty if Reply is set, because the press that opened the prompt was checked.
	LastButton ButtonData
	// Reply is set for a response to a Prompt, or a selection in a button's Picker.
	Reply *Reply
}

// Reply is what someone typed or picked.
type Reply struct {
	Text string
	// SelectedUsers are the users that were selected, or that Text mentions with an @.
	SelectedUsers []Person
	Roles         []NamedID
}

// InlineQuery is a user typing the bot's name in a chat, to post an InlineResult there.
type InlineQuery struct {
	Args []string
}

// MemberLeft is a person leaving the chat, or blocking the bot in a private one.
type MemberLeft struct {
	// IsRemoved is true if someone else removed them.
	IsRemoved bool
}

// ChatMigrated is a chat changing its ID, without its messages.
type ChatMigrated struct {
	To ChatID
	// Community is the new ID of Event.Community.
	Community CommunityID
}

func (ChatMigrated) isAction() {}
func (Command) isAction()      {}
func (Press) isAction()        {}
func (InlineQuery) isAction()  {}
func (MemberLeft) isAction()   {}

// UserID is unique across platforms.
type UserID string

// NewUserID returns the UserID for one of the platform's own IDs.
func (p PlatformName) NewUserID(id string) UserID { return UserID(string(p) + ":" + id) }

// Platform returns the platform that issued u.
func (u UserID) Platform() PlatformName {
	platform, _, _ := strings.Cut(string(u), ":")
	return PlatformName(platform)
}

// LocalID returns the platform's own ID.
func (u UserID) LocalID() string {
	_, id, _ := strings.Cut(string(u), ":")
	return id
}

// Person is someone on a platform. One who was named by a typed handle has no ID.
type Person struct {
	ID     UserID
	Name   string
	Handle string
	// AccountName is the person's name elsewhere, if Name is their nickname in the event's community.
	AccountName string
	Kind        PersonKind
}

// PersonKind distinguishes humans from bots and anonymous senders.
type PersonKind uint8

// The values of PersonKind.
const (
	PersonHuman PersonKind = iota
	PersonThisBot
	PersonOtherBot
	// PersonAnonymousSender is someone who writes in a group's or a channel's name.
	PersonAnonymousSender
)

// CommunityID is unique across platforms.
type CommunityID string

// NewCommunityID returns the CommunityID for one of the platform's own IDs.
func (p PlatformName) NewCommunityID(id string) CommunityID { return CommunityID(p.NewUserID(id)) }

// Community is the server or group that an event came from. It is zero in a DM, and if the platform omits it.
type Community struct {
	ID       CommunityID
	Name     Lazy[string]
	Language Language
	// Channel is the channel or topic. A thread counts as its channel.
	Channel NamedID
	// SenderMembership is the current membership of the event's sender.
	SenderMembership Lazy[Member]
}

// NamedID is a channel, a topic or a role. Its Name may be empty.
type NamedID struct {
	ID, Name string
}

// Member is a user's permissions in a community.
type Member struct {
	IsAdmin bool
	// RoleIDs holds the ids of their roles.
	RoleIDs []string
}

// Lazy holds a Value that came with an event or, if Fetch is set, one that requires a platform call.
type Lazy[T any] struct {
	Value T
	Fetch func(context.Context) (T, error)
}
