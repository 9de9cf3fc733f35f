package matches

import (
	"cmp"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/platform"
	"noughts/bots/core/router"
	"noughts/bots/ui/i18n"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// Message is a stored message of an Update, with its pending redraw.
type Message struct {
	*delivery.Message
	// Runtime is nil if this process does not serve the message's platform.
	Runtime *platform.Runtime

	update *Update
	index  int
	// priority is zero unless the message is to be redrawn.
	priority outbox.Priority
	// responder, if it has Show, is used once the update has been saved.
	responder bots.Responder
	// shouldSend is set by scheduleRedraw if this replica redraws the message.
	shouldSend bool
	// animate, if set, puts the result animation into the redrawn screen.
	animate func(bots.Screen) bots.Screen
}

// NewMessage returns an unposted message in the chat of req, in its sender's language.
func NewMessage(req *router.Request) delivery.Message {
	chat := req.Address.Chat
	return delivery.Message{
		Platform: string(req.Platform), Chat: string(chat.ID), Topic: string(chat.Topic),
		Private: chat.Private, InteractionOnly: chat.InteractionOnly, TextOnly: req.NoPictures, Language: req.Localizer.Language(),
	}
}

// ToAddress returns the address of a stored message.
func ToAddress(m *delivery.Message) bots.Address {
	chat := bots.Chat{ID: bots.ChatID(m.Chat), Topic: bots.TopicID(m.Topic), Private: m.Private, InteractionOnly: m.InteractionOnly}
	return bots.Address{Chat: chat, Message: bots.MessageID(m.ID), EditToken: bots.EditToken(m.EditToken)}
}

func (m *Message) address() bots.Address { return ToAddress(m.Message) }

// IsPrimary reports whether this is the message in the chat where the match was created.
func (m *Message) IsPrimary() bool { return m.index == 0 }

// Localizer returns a localizer for the message's language.
func (m *Message) Localizer() i18n.Localizer { return i18n.NewLocalizer(m.Language) }

func (m *Message) isInChatOf(req *router.Request) bool {
	return m.Platform == string(req.Platform) && m.Chat == string(req.Address.Chat.ID)
}

// Redraw requests a redraw of this message alone.
func (m *Message) Redraw(priority outbox.Priority) { m.priority = max(m.priority, priority) }

// RespondTo makes the redraw the response to req, where the platform allows it.
func (m *Message) RespondTo(req *router.Request) {
	if m.responder = req.Responder; req.Responder.Show != nil {
		m.EditToken = string(req.Address.EditToken)
	}
	m.TextOnly = m.TextOnly || req.NoPictures
}

func (m *Message) close() { *m.Message, m.priority = m.MarkClosed(), 0 }

// PrimaryMessage returns the message in the chat where the match was created.
func (u *Update) PrimaryMessage() *Message { return u.messages[0] }

// OpenMessages yields the messages that still show the match.
func (u *Update) OpenMessages(yield func(*Message) bool) {
	for _, message := range u.messages {
		if !message.Closed && !yield(message) {
			return
		}
	}
}

func (u *Update) findOpenMessage(predicate func(*Message) bool) *Message {
	for message := range u.OpenMessages {
		if predicate(message) {
			return message
		}
	}
	return nil
}

// findMessageInChat returns the open message in the chat of req, or nil.
func (u *Update) findMessageInChat(req *router.Request) *Message {
	return u.findOpenMessage(func(m *Message) bool { return m.isInChatOf(req) })
}

// FindPrivateMessage returns the open message that only player sees, or nil.
func (u *Update) FindPrivateMessage(player match.PlayerID) *Message {
	return u.findOpenMessage(func(m *Message) bool { return m.Private && m.SoleViewer() == player })
}

// FindPlayerMessage returns the message in which player is expected to follow the match, or nil. A
// copy that they relocated to their DM counts only once the primary message has closed.
func (u *Update) FindPlayerMessage(player match.PlayerID) *Message {
	if !u.Primary.Closed && !u.IsGuest(player) {
		return u.PrimaryMessage()
	}
	return u.FindPrivateMessage(player)
}

// FindMoverMessage returns the mover's message, or nil unless a person's clock is running.
func (u *Update) FindMoverMessage() *Message {
	if !u.Match.AwaitsPerson() {
		return nil
	}
	return u.FindPlayerMessage(u.MoverID())
}

// IsGuest reports whether player joined by invitation, and so never sees the primary message.
func (u *Update) IsGuest(player match.PlayerID) bool {
	return u.Match.ByInvitation && u.Match.HostID() != player
}

// SoleViewer returns the only player who sees m, or "" if it is shared.
func (m *Message) SoleViewer() match.PlayerID {
	if !m.Private {
		return ""
	}
	return cmp.Or(m.Owner, m.update.Match.HostID())
}

// ReachesAllPlayers reports whether every player has an open message. A live match ignores eliminated players.
func (u *Update) ReachesAllPlayers() bool {
	for _, player := range u.Match.People {
		if u.FindPlayerMessage(player.ID) == nil && (player.Elimination == "" || !u.Match.IsLive()) {
			return false
		}
	}
	return true
}

// CloseWithScreen closes m, which shows final once the update has been saved.
func (m *Message) CloseWithScreen(final bots.Screen) {
	m.enqueueFinalEdit(final)
	m.close()
}

func (m *Message) enqueueFinalEdit(final bots.Screen) {
	job := outbox.Job{To: m.address(), Priority: outbox.PriorityNotice, Responder: m.responder, Render: func() bots.Screen { return final }}
	if m.responder = (bots.Responder{}); m.ID != "" {
		m.update.RunAfterCommit(func() { m.Runtime.Outbox.Enqueue(job) })
	}
}

// PostNotice posts notice in the chat of m once the update has been saved, unless the bot
// cannot post there. onError may be nil.
func (m *Message) PostNotice(notice bots.Screen, onError func()) {
	if m.InteractionOnly {
		return
	}
	job := outbox.Job{
		To: bots.Address{Chat: m.address().Chat}, DedupKey: m.update.dedupKey() + "/notice", Priority: outbox.PriorityNotice,
		Render: func() bots.Screen { return notice },
		OnResult: func(result outbox.Result) {
			if result.Err != nil && onError != nil {
				onError()
			}
		},
	}
	m.update.RunAfterCommit(func() { m.Runtime.Outbox.Enqueue(job) })
}
