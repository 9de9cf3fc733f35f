// Package bots defines the types that the core and the platform adapters share. An adapter converts its platform's
// updates to Events and Screens to platform calls, and decides nothing.
package bots

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// PlatformName is stored with every match and player.
type PlatformName string

// Only the adapter that issued one of these values may interpret it.
type (
	// ChatID is a channel, a group or a DM.
	ChatID string
	// TopicID is a part of a chat, or empty.
	TopicID string
	// MessageID is unique within a chat.
	MessageID string
	// EditToken is an opaque value that is needed to edit a message. It is a secret.
	EditToken string
)

// Chat is a conversation in which messages appear.
type Chat struct {
	ID    ChatID
	Topic TopicID
	// Private is true where one person is alone with the bot.
	Private bool
	// InteractionOnly is true if the bot is not a member. It can then post only as a response, and edit a message only
	// for InteractionTTL after a press on it.
	InteractionOnly bool
}

// InteractionTTL is slightly less than the lifetime of a Discord interaction token.
const InteractionTTL = 14 * time.Minute

// Address identifies a message or, if Message is empty, the chat for a new one.
type Address struct {
	Chat      Chat
	Message   MessageID
	EditToken EditToken
	// Viewer is set if only that person can see the message.
	Viewer UserID
}

// EditScope is how much of a message an edit must replace.
type EditScope uint8

// The edit scopes.
const (
	EditAll EditScope = iota
	// EditExceptPicture guarantees that the message already shows the screen's picture.
	EditExceptPicture
)

// Platform is what the core needs from an adapter.
type Platform interface {
	Name() PlatformName
	Limits() Limits
	// Connections returns every path by which events arrive. It may be empty until Run has connected.
	Connections() []Connection
	// FindConnection returns the path of the events of community, which is empty for a DM. It is nil if there is none yet.
	FindConnection(community CommunityID) Connection
	// FormatInviteLink returns a link that sends code to the bot. It is empty if the platform has no such links, and relative
	// if it works only on the same platform.
	FormatInviteLink(code string) string
	// OpenPrivateChat returns the DM of user. A post there fails unless they accept messages from the bot.
	OpenPrivateChat(ctx context.Context, user UserID) (Chat, error)
	Post(context.Context, Address, Screen) (MessageID, error)
	Edit(context.Context, Address, Screen, EditScope) error
}

// Limits are the ways in which platforms differ.
type Limits struct {
	// MaxButtonColumns and MaxButtonRows limit the button grid of one message.
	MaxButtonColumns, MaxButtonRows int
	// CanDisableButtons is true where a button can be disabled, because the redraw that enables it again follows a
	// press without delay.
	CanDisableButtons bool
	// SupportsCommandOptions is true where commands have named options, not typed words.
	SupportsCommandOptions bool
	// SupportsRoles is true where communities have roles, which a button can ask for.
	SupportsRoles bool
	// HasPrivateCommands is true where a chat never sees who sends a command.
	HasPrivateCommands bool
	// HasVolatileMessages is true where messages do not outlive the process.
	HasVolatileMessages bool
	// PrivateRateLimit and GroupRateLimit limit the posts and edits in one chat.
	PrivateRateLimit, GroupRateLimit RateLimit
	// MaxCallsPerSecond, unless zero, limits the posts and edits of all replicas. Only clock ticks yield to it.
	MaxCallsPerSecond int
	// MaxFloodDelay is how long the platform may hold a call that exceeds a rate limit, instead of rejecting it.
	MaxFloodDelay time.Duration
}

// RateLimit limits the calls to one chat. The zero value is unlimited.
type RateLimit struct {
	// After a Burst of calls, one more is allowed each Interval.
	Burst    int
	Interval time.Duration
	// PerMinute caps the calls in any minute.
	PerMinute int
}

// Errors that an adapter's calls return. Any other error may be transient.
var (
	// ErrRejected is a call that would fail the same way if it were repeated at once.
	ErrRejected         = errors.New("rejected")
	ErrMessageNotFound  = fmt.Errorf("%w: message not found", ErrRejected)
	ErrChatInaccessible = fmt.Errorf("%w: no access to the chat", ErrRejected)
	ErrNoPictures       = fmt.Errorf("%w: the chat forbids pictures", ErrRejected)
	// ErrNoAnimations means that the chat forbids animations but allows still pictures.
	ErrNoAnimations = fmt.Errorf("%w: the chat forbids animations", ErrRejected)
	// ErrInvalidToken is an error that only the operator can fix.
	ErrInvalidToken = errors.New("the token was refused")
)

// ChatMigratedError reports that a chat has a new ID, without its messages.
type ChatMigratedError struct {
	To ChatID
}

func (e ChatMigratedError) Error() string { return fmt.Sprintf("chat migrated to %s", e.To) }

// RateLimitError is a platform's demand to pause calls to a chat.
type RateLimitError struct {
	RetryAfter time.Duration
}

func (e RateLimitError) Error() string { return fmt.Sprintf("rate limited for %s", e.RetryAfter) }

// TokenInfo is what a platform reports about a valid token.
type TokenInfo struct {
	Name string
	// InviteURL is a link that adds the bot to a group with the fewest permissions.
	InviteURL string
	// InstallURL, if any, is a link that adds the bot to a person's account.
	InstallURL string
	// Problem, if any, describes a wrong setting on the platform and how to fix it.
	Problem string
	// Hint, if any, describes a disabled feature and how to enable it. It is not an error.
	Hint string
}

// Language is a language tag as a platform sends it, or a browser's list of tags. It is empty if unknown.
type Language string

// Translations provides the text that an adapter shows by itself. It falls back to English.
type Translations interface {
	Languages() []Language
	// LocalizeCommands returns the same commands and options, in the same order, for every language.
	LocalizeCommands(Language) []CommandInfo
	LookupAdapterStrings(PlatformName, Language) AdapterStrings
}

// AdapterStrings are the texts of one adapter.
type AdapterStrings struct {
	// Language is the language of Entries.
	Language Language
	// Entries maps keys to texts. The caller may modify it.
	Entries map[string]string
}
