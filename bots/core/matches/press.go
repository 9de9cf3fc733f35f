package matches

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/store"
)

// maxRecentEvents is how many event hashes a match keeps. A platform redelivers only the events
// that it has not yet had confirmed.
const maxRecentEvents = 16

// Press is a validated press of a button on a match's message.
type Press struct {
	*Update
	Request *router.Request
	Action  callback.Action
	// Person is the sender.
	Person match.Person
}

// PressHandler applies a press. Its note confirms a change that will be drawn, or is the whole response.
type PressHandler func(context.Context, Press) (bots.Note, error)

// NewMatchKey orders the press of a button among the other tasks of its match.
func NewMatchKey(action callback.Action) worker.Key { return worker.NewKey(action.MatchID) }

// RoutePresses registers handle for the given kinds of button on a match's message.
func (s *Service) RoutePresses(r *router.Router, handle PressHandler, kinds ...callback.ActionKind) {
	r.HandleActions(NewMatchKey, func(ctx context.Context, req *router.Request, action callback.Action) (worker.Continuation, error) {
		return nil, s.ApplyPress(ctx, req, action, handle)
	}, kinds...)
}

// ApplyPress validates a press, updates its match with handle, and responds unless it returns an error.
func (s *Service) ApplyPress(ctx context.Context, req *router.Request, action callback.Action, handle PressHandler) error {
	var note bots.Note
	var saved *Update
	var respondsWithRedraw bool
	err := s.Update(ctx, action.MatchID, func(u *Update) (err error) {
		// This avoids loading the sender's profile. Only a live match follows changes to settings.
		if seat := u.FindSeat(req.PlayerID()); seat != engine.NoSeat && u.Match.IsLive() && !u.Match.Player(seat).Invited {
			req.SetLanguage(u.Match.Player(seat).Language)
		}
		if err := u.validateAndRecordPress(req); err != nil {
			return err
		}
		if note, err = handle(ctx, Press{u, req, action, router.ToPerson(req.From)}); errors.Is(err, match.ErrStaleTurn) {
			note, _ = req.Localizer.FormatError(err)
			u.redrawPressedMessage(req)
		} else if err != nil {
			return err
		}
		u.compensateForDelayedPress(req.PlayerID())
		saved, respondsWithRedraw = u, u.attachResponder(req)
		return nil
	})
	switch {
	case err != nil:
		return err
	case saved.opensEphemeral:
		savedUpdate{saved}.postEphemeralMessage(req)
	case respondsWithRedraw:
		req.Acknowledge(note)
	default:
		req.Notify(note)
	}
	return nil
}

// validateAndRecordPress checks that req is new and comes from one of this match's messages, and sets PressedMessage.
func (u *Update) validateAndRecordPress(req *router.Request) error {
	if err := u.RecordEvent(req); err != nil {
		return err
	}
	message := u.findMessageInChat(req)
	switch u.PressedMessage = message; {
	case message == nil && !u.Match.IsLive() && slices.ContainsFunc(u.messages, func(m *Message) bool { return m.isInChatOf(req) }):
		return match.ErrMatchOver
	case message == nil:
		return i18n.ErrWrongMessage
	case req.Address.Viewer != "":
		// Only its owner can press an ephemeral message, so any of theirs is valid.
	case message.ID == "" && message.RepostCount == 0:
		// The press has overtaken the result of the post, or a crash lost that result.
		message.ID = string(req.Address.Message)
	case message.ID != string(req.Address.Message):
		return i18n.ErrWrongMessage
	}
	return nil
}

// RecordEvent returns router.ErrDuplicateEvent if req has been applied to this match before.
func (u *Update) RecordEvent(req *router.Request) error {
	if IsEventApplied(u.StoredMatch, req) {
		return router.ErrDuplicateEvent
	}
	u.RecentEventHashes = append(u.RecentEventHashes[max(0, len(u.RecentEventHashes)+1-maxRecentEvents):], hashEvent(req))
	return nil
}

// IsEventApplied reports whether req is among the latest events that were applied to stored.
func IsEventApplied(stored store.StoredMatch, req *router.Request) bool {
	return slices.Contains(stored.RecentEventHashes, hashEvent(req))
}

func hashEvent(req *router.Request) uint32 { return crc32.ChecksumIEEE([]byte(req.ID)) }

// redrawPressedMessage redraws the message on which an outdated button was pressed.
func (u *Update) redrawPressedMessage(req *router.Request) {
	if req.Address.Viewer == "" {
		u.PressedMessage.redrawUnlessInFlight()
	} else {
		u.RedrawForPlayer(req.PlayerID(), outbox.PriorityMove)
	}
}

// attachResponder makes the redraw of the pressed message the response to req, and reports whether
// there is such a redraw.
func (u *Update) attachResponder(req *router.Request) bool {
	switch player := req.PlayerID(); {
	case req.Address.Viewer == "" && max(u.priority, u.PressedMessage.priority) > outbox.PriorityTick:
		u.PressedMessage.RespondTo(req)
	case req.Address.Viewer != "" && (u.priority > outbox.PriorityTick || u.privateRedrawPriorities[player] != 0):
		u.setEphemeralMessage(req, req.Address.Message)
		u.RedrawForPlayer(player, outbox.PriorityConfirmed)
		u.ephemeralPress = ephemeralPress{player, req.Responder}
	default:
		return false
	}
	return true
}
