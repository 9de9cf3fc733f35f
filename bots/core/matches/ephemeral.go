package matches

import (
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/router"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// The platforms guarantee little for ephemeral messages, so a match never waits for one: a player
// whose ephemeral message is lost or stale presses the button for a new one.

// ephemeralPress is a press on an ephemeral message, whose redraw can be the response.
type ephemeralPress struct {
	player    match.PlayerID
	responder bots.Responder
}

// HasEphemeralMessage reports whether player has an ephemeral message beside the primary one.
func (u *Update) HasEphemeralMessage(player match.PlayerID) bool {
	return u.Primary.Ephemerals[player].ID != ""
}

// OpenEphemeralMessage makes a new ephemeral message the response to the press.
func (p Press) OpenEphemeralMessage() { p.opensEphemeral = true }

func (u *Update) setEphemeralMessage(req *router.Request, id bots.MessageID) {
	u.Primary = u.Primary.WithEphemeral(req.PlayerID(), delivery.EphemeralMessage{
		ID: string(id), EditToken: string(req.Address.EditToken), Language: req.Localizer.Language(),
	})
}

// showsEphemeralClock is false where the chat's rate limit cannot afford a second clock.
func (u savedUpdate) showsEphemeralClock(player match.PlayerID) bool {
	return u.FindSeat(player) == u.Match.Mover() && u.PrimaryMessage().Runtime.Limits().GroupRateLimit.PerMinute == 0
}

// computeEphemeralPriority returns zero if the ephemeral message of player needs no redraw.
func (u savedUpdate) computeEphemeralPriority(player match.PlayerID) (priority outbox.Priority) {
	switch sharedPriority, isMover := u.PrimaryMessage().priority, u.FindSeat(player) == u.Match.Mover(); {
	case isMover && sharedPriority == outbox.PriorityMove:
		priority = outbox.PriorityMove
	case sharedPriority == outbox.PriorityConfirmed && !isMover && !u.Match.HasHiddenInfo():
		// The shared board shows them this change.
	case sharedPriority > outbox.PriorityTick, sharedPriority == outbox.PriorityTick && u.Primary.Ephemerals[player].Stale:
		priority = outbox.PriorityConfirmed
	case u.showsEphemeralClock(player):
		priority = sharedPriority
	}
	return max(priority, u.privateRedrawPriorities[player])
}

func (u savedUpdate) newEphemeralJob(player match.PlayerID, ephemeral delivery.EphemeralMessage) outbox.Job {
	primary := u.PrimaryMessage()
	address := bots.Address{
		Chat: primary.address().Chat, Message: bots.MessageID(ephemeral.ID), EditToken: bots.EditToken(ephemeral.EditToken), Viewer: bots.UserID(player),
	}
	return outbox.Job{To: address, Priority: outbox.PriorityMove, Render: func() bots.Screen {
		view := primary.BuildView()
		primary.setViewer(&view, u.FindSeat(player))
		view.Localizer, view.HasResultAnimation, view.HideClock = i18n.NewLocalizer(ephemeral.Language), false, !u.showsEphemeralClock(player)
		return board.RenderMatch(view)
	}}
}

func (u savedUpdate) publishEphemerals() {
	for player, ephemeral := range u.Primary.Ephemerals {
		job := u.newEphemeralJob(player, ephemeral)
		if job.Priority = u.computeEphemeralPriority(player); job.Priority == 0 {
			continue
		}
		if player == u.ephemeralPress.player {
			job.Responder = u.ephemeralPress.responder
		}
		job.OnResult = func(result outbox.Result) {
			if result.Err != nil || ephemeral.Stale || u.isAwaitingAdviceDelivery(player) {
				u.recordEphemeralResult(player, ephemeral.ID, result.Err)
			}
		}
		u.PrimaryMessage().Runtime.Outbox.Enqueue(job)
	}
}

// extendDeadlineIfMover compensates player for a board that the bot failed to show them.
func (u *Update) extendDeadlineIfMover(player match.PlayerID) {
	if u.Match.AwaitsPerson() && u.MoverID() == player {
		u.extendDeadlineWithoutRedraw(match.FaultBoard)
	}
}

// isAwaitingAdviceDelivery reports whether the clock of player is paused until their ephemeral message is redrawn.
func (u savedUpdate) isAwaitingAdviceDelivery(player match.PlayerID) bool {
	return !u.Match.AdviceWait.QueuedAt.IsZero() && u.FindSeat(player) == u.Match.Mover()
}

func (u savedUpdate) recordEphemeralResult(player match.PlayerID, messageID string, err error) {
	u.service.UpdateAndWait(u.ID, func(current *Update) error {
		ephemeral := current.Primary.Ephemerals[player]
		if ephemeral.ID != messageID {
			return ErrNoChange
		}
		if u.isAwaitingAdviceDelivery(player) && current.Match.AdviceWait.QueuedAt.Equal(u.Match.AdviceWait.QueuedAt) {
			current.Match.AdviceWait.QueuedAt = time.Time{}
		}
		if ephemeral.Stale = err != nil; errors.Is(err, bots.ErrMessageNotFound) {
			ephemeral = delivery.EphemeralMessage{}
		} else if err != nil {
			current.extendDeadlineIfMover(player)
		}
		current.Primary = current.Primary.WithEphemeral(player, ephemeral)
		return nil
	})
}

// postEphemeralMessage responds to req with a new ephemeral message, which replaces the sender's previous one.
func (u savedUpdate) postEphemeralMessage(req *router.Request) {
	player := req.PlayerID()
	job := u.newEphemeralJob(player, delivery.EphemeralMessage{Language: req.Localizer.Language()})
	job.DedupKey, job.Responder = outbox.DedupKey(req.ID), bots.Responder{Notify: req.Responder.Notify, Show: req.Responder.PostEphemeral}
	job.OnResult = func(result outbox.Result) {
		if result.Err != nil {
			note, _ := req.Localizer.FormatError(result.Err)
			req.Notify(note)
		}
		u.service.UpdateAndWait(u.ID, func(current *Update) error {
			switch m := current.Match; {
			case current.Primary.Closed:
				return ErrNoChange
			case result.Err != nil:
				current.extendDeadlineIfMover(player)
			default:
				current.setEphemeralMessage(req, result.Message)
				if m.TurnCount() != u.Match.TurnCount() || !m.IsLive() || m.AdviceState != u.Match.AdviceState {
					current.RedrawForPlayer(player, outbox.PriorityMove)
				}
			}
			return nil
		})
	}
	u.PrimaryMessage().Runtime.Outbox.Enqueue(job)
}
