package matches

import (
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/engine"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// Update is a match between its load and its save.
type Update struct {
	store.StoredMatch
	Now time.Time
	// PressedMessage is the message whose button caused the update, or nil.
	PressedMessage *Message
	// EndsMatch is true if this update ends the match.
	EndsMatch bool
	// TakeoverTimeout is how long a CPU turn may be overdue before any replica computes it.
	TakeoverTimeout time.Duration
	// MaxMatchDueAt and MaxMatchOrMessageDueAt, unless zero, are upper bounds on the times that are saved.
	MaxMatchDueAt, MaxMatchOrMessageDueAt time.Time

	service *Service
	// loadedAt is Now by the monotonic clock.
	loadedAt time.Time
	// messages wraps Primary and then DirectMessages. A message never changes its index.
	messages []*Message
	// priority is zero unless every message is to be redrawn.
	priority outbox.Priority
	// privateRedrawPriorities has the minimum priority at which a player's ephemeral message is redrawn.
	privateRedrawPriorities map[match.PlayerID]outbox.Priority
	ephemeralPress          ephemeralPress
	// opensEphemeral is set if the response to the press is a new ephemeral message.
	opensEphemeral bool
	rematch        *pendingRematch
	afterCommit    []func()
}

func (s *Service) newUpdate(stored store.StoredMatch, now time.Time) *Update {
	// Stored times have no monotonic reading, so cached ones must have none either.
	u := &Update{StoredMatch: stored, Now: now.Round(0), loadedAt: time.Now(), service: s}
	u.bindMessages()
	return u
}

// bindMessages points messages at the stored ones, which move when DirectMessages grows.
func (u *Update) bindMessages() {
	for i := range 1 + len(u.DirectMessages) {
		stored := &u.Primary
		if i > 0 {
			stored = &u.DirectMessages[i-1]
		}
		if i == len(u.messages) {
			u.messages = append(u.messages, &Message{update: u, index: i})
		}
		u.messages[i].Message, u.messages[i].Runtime = stored, u.service.options.Platforms.Find(bots.PlatformName(stored.Platform))
	}
}

// AddDirectMessage adds a message in the DM of owner, reusing the index of a closed one if possible.
func (u *Update) AddDirectMessage(owner match.PlayerID, stored delivery.Message) *Message {
	index := slices.IndexFunc(u.DirectMessages, func(m delivery.Message) bool { return m.Closed })
	if stored.Owner = owner; index < 0 {
		index, u.DirectMessages = len(u.DirectMessages), append(u.DirectMessages, stored)
	}
	u.DirectMessages[index] = stored
	u.bindMessages()
	return u.messages[1+index]
}

// Apply takes the results of a method of match.Match. Unless err is set, it makes next the current
// state, and requests the redraws that the change needs. It returns err.
func (u *Update) Apply(next match.Match, err error) error {
	switch previous, sameTurn := u.Match, next.TurnCount() == u.Match.TurnCount(); {
	case err != nil:
	case next.TurnDelegated && !previous.TurnDelegated && !next.HasHiddenInfo():
		// The augmentor's move follows within moments, and is what the players must see.
		u.Match = next
		u.Redraw(outbox.PriorityConfirmed)
	case sameTurn && previous.HasHiddenInfo() && next.HasHiddenInfo():
		// The mover has discovered a hidden mark, which nobody else may learn.
		u.Match = next
		u.RedrawForPlayer(u.MoverID(), outbox.PriorityMove)
	case sameTurn && previous.Phase == match.PhasePlaying && next.Phase == match.PhasePlaying:
		// The turn continues, and so does its clock.
		u.Match = next
		u.Redraw(outbox.PriorityMove)
	default:
		u.setVisibleState(next)
	}
	return err
}

// setVisibleState makes next the current state, which every player must be shown.
func (u *Update) setVisibleState(next match.Match) {
	if next.OneDevice && u.Match.Phase == match.PhasePlaying {
		// These games enter no record, so the score is carried from one to the next.
		u.HeadToHeadTally = u.HeadToHeadTally.Add(next.ComputeTally(engine.First))
	}
	u.Match, u.ReminderCount, u.EndsMatch = next, 0, u.Match.IsLive() && !next.IsLive()
	u.beginTurn()
}

func (u *Update) beginTurn() {
	for message := range u.OpenMessages {
		if message.State = message.BeginTurn(); message.ID != "" {
			message.RepostCount = 0
		}
	}
	u.Redraw(outbox.PriorityMove)
}

// Redraw requests a redraw of every message.
func (u *Update) Redraw(priority outbox.Priority) { u.priority = max(u.priority, priority) }

// RedrawForPlayer requests a redraw of the messages that only player sees.
func (u *Update) RedrawForPlayer(player match.PlayerID, priority outbox.Priority) {
	if u.privateRedrawPriorities == nil {
		u.privateRedrawPriorities = map[match.PlayerID]outbox.Priority{}
	}
	u.privateRedrawPriorities[player] = max(u.privateRedrawPriorities[player], priority)
	if message := u.FindPrivateMessage(player); message != nil {
		message.Redraw(priority)
	}
}

// RunAfterCommit schedules callback to run once the update has been saved.
func (u *Update) RunAfterCommit(callback func()) { u.afterCommit = append(u.afterCommit, callback) }

// FindSeat returns the seat of player, or engine.NoSeat.
func (u *Update) FindSeat(player match.PlayerID) engine.Seat {
	return u.Match.FindSeat(match.Person{ID: player})
}

// MoverID returns the account of the player to move.
func (u *Update) MoverID() match.PlayerID { return u.Match.Player(u.Match.Mover()).ID }
