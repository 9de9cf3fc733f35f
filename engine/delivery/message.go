package delivery

import (
	"maps"

	"noughts/engine/match"
)

// Message is a chat message that shows a match. Only the adapter of Platform interprets Chat, Topic, ID and EditToken.
type Message struct {
	Platform string `json:"platform,omitempty"`
	Chat     string `json:"chat,omitempty"`
	Topic    string `json:"topic,omitempty"`
	// ID is empty until the message has been posted.
	ID string `json:"message,omitempty"`
	// EditToken is the latest token that the platform issued for editing the message.
	EditToken       string `json:"pass,omitempty"`
	Private         bool   `json:"private,omitempty"`
	InteractionOnly bool   `json:"visiting,omitempty"`
	// Owner is the player whose DM holds the message. It is empty for a match's primary message.
	Owner    match.PlayerID `json:"owner,omitempty"`
	TextOnly bool           `json:"text_only,omitempty"`
	// Theme is the default theme of the chat's community.
	Theme match.Theme `json:"theme,omitempty"`
	// Animated is set once the result animation has been sent. Later redraws keep that picture.
	Animated bool           `json:"animated,omitempty"`
	Language match.Language `json:"language,omitempty"`
	// SuppressMention is set on a challenge that must not mention the invitee.
	SuppressMention bool `json:"quiet,omitempty"`
	// LastRelocationTurn is the latest turn, counted from 1, in which a waiting player reposted the message.
	LastRelocationTurn int `json:"disturbed,omitempty"`
	// RepostCount is how often in this turn the message was posted again after it was lost.
	RepostCount int `json:"reposts,omitempty"`
	// Ephemerals are the players' private views in the same chat.
	Ephemerals map[match.PlayerID]EphemeralMessage `json:"peeks,omitempty"`
	// Closed is set once a rematch has taken the message over, or its chat is unreachable.
	Closed bool `json:"closed,omitempty"`

	State
}

// EphemeralMessage shows one player their own view of a match with hidden information or advice.
// It has no lease, and the match never waits for its delivery.
type EphemeralMessage struct {
	ID        string         `json:"message"`
	EditToken string         `json:"pass,omitempty"`
	Language  match.Language `json:"language,omitempty"`
	// Stale is set if the latest edit failed.
	Stale bool `json:"behind,omitempty"`
}

// MarkClosed detaches the message from its match permanently.
func (m Message) MarkClosed() Message {
	return Message{Platform: m.Platform, Chat: m.Chat, Closed: true}
}

// PrepareRepost discards the message's address, so that the next delivery posts a new message in chat.
func (m Message) PrepareRepost(chat string) Message {
	m.Chat, m.ID, m.EditToken, m.RepostCount = chat, "", "", m.RepostCount+1
	return m
}

// MoveTo adopts the address of posted, a newer message in the same chat. It releases the lease,
// because an edit in flight targets the old message.
func (m Message) MoveTo(posted Message) Message {
	m.Topic, m.ID, m.EditToken, m.TextOnly = posted.Topic, posted.ID, posted.EditToken, posted.TextOnly
	m.LeaseOwner, m.Animated = "", false
	return m
}

// WithEphemeral sets the ephemeral message of player, or removes it if its ID is empty. It
// copies the map, which queued deliveries may still read.
func (m Message) WithEphemeral(player match.PlayerID, ephemeral EphemeralMessage) Message {
	ephemerals := map[match.PlayerID]EphemeralMessage{}
	maps.Copy(ephemerals, m.Ephemerals)
	if ephemerals[player] = ephemeral; ephemeral.ID == "" {
		delete(ephemerals, player)
	}
	m.Ephemerals = ephemerals
	return m
}
