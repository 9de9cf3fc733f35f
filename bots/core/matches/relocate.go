package matches

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/router"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
)

// Relocate responds to req with a new message for live match id. That replaces the match's message in the same chat, or
// else is an additional message in the player's DM. The old message keeps working until the new one has been posted.
func (s *Service) Relocate(ctx context.Context, req *router.Request, id match.ID) error {
	return s.Update(ctx, id, func(u *Update) error {
		if err := u.RecordEvent(req); err != nil {
			return err
		}
		relocated, err := u.newRelocatedMessage(req)
		if err == nil {
			u.RunAfterCommit(func() { savedUpdate{u}.postRelocatedMessage(relocated, req) })
		}
		return err
	})
}

func (u *Update) newRelocatedMessage(req *router.Request) (*Message, error) {
	relocated := &Message{Message: new(NewMessage(req)), update: u, index: len(u.messages), Runtime: req.Runtime}
	relocated.SuppressMention = true
	switch old := u.findMessageInChat(req); {
	case !u.Match.IsLive():
		return nil, match.ErrMatchOver
	case u.FindSeat(req.PlayerID()) == engine.NoSeat:
		return nil, match.ErrNotPlayer
	case old == nil && relocated.Private:
		relocated.Owner = req.PlayerID()
	case old == nil, !old.Private && old.Topic != relocated.Topic:
		return nil, i18n.ErrMatchInOtherChat
	default:
		relocated.index, relocated.Owner, relocated.TextOnly = old.index, old.Owner, old.TextOnly
		relocated.Theme, relocated.Language = old.Theme, old.Language
		return relocated, old.recordRelocation(req.PlayerID())
	}
	return relocated, nil
}

// recordRelocation allows a waiting player to relocate the mover's shared board once per turn, and
// extends the mover's deadline for it.
func (m *Message) recordRelocation(player match.PlayerID) error {
	if m.Private || m != m.update.FindMoverMessage() || m.update.FindSeat(player) == m.update.Match.Mover() {
		return nil
	} else if m.LastRelocationTurn > m.update.Match.TurnCount() {
		return i18n.ErrAlreadyRelocated
	}
	m.LastRelocationTurn = m.update.Match.TurnCount() + 1
	m.update.extendDeadlineWithoutRedraw("")
	return nil
}

func (u savedUpdate) postRelocatedMessage(relocated *Message, req *router.Request) {
	req.TargetNewMessage()
	relocated.RespondTo(req)
	req.Runtime.Outbox.Enqueue(outbox.Job{
		To: relocated.address(), DedupKey: u.dedupKey() + "/relocated", Priority: outbox.PriorityNotice, Responder: req.Responder,
		Render: func() bots.Screen { return board.RenderMatch(relocated.BuildView()) },
		OnResult: func(result outbox.Result) {
			if result.Err == nil {
				relocated.ID, relocated.TextOnly = string(result.Message), relocated.TextOnly || result.PictureRejected
				u.service.updateWithRetry(u.ID, func(current *Update) error { return current.attachPostedMessage(relocated, req) })
			}
		},
	})
	req.Acknowledge(bots.Note{})
}

// attachPostedMessage makes posted the match's message in the chat of req.
func (u *Update) attachPostedMessage(posted *Message, req *router.Request) error {
	switch old := u.findMessageInChat(req); {
	case old != nil:
		old.enqueueFinalEdit(board.RenderRelocatedNotice(old.Localizer(), u.Match))
		*old.Message = old.MoveTo(*posted.Message)
		old.Redraw(outbox.PriorityConfirmed)
	case posted.Private && u.Match.IsLive():
		u.AddDirectMessage(req.PlayerID(), *posted.Message).Redraw(outbox.PriorityConfirmed)
	default:
		posted.update = u
		posted.enqueueFinalEdit(board.RenderRelocatedNotice(posted.Localizer(), u.Match))
	}
	return nil
}
