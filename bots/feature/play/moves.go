package play

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// proposalActions are the buttons that build a proposal.
var proposalActions = []callback.ActionKind{
	callback.ActionPropose, callback.ActionSelectStep, callback.ActionSelectPiece, callback.ActionZoomIn, callback.ActionZoomOut,
}

// applyProposalAction returns m after person presses one of proposalActions.
func applyProposalAction(m match.Match, person match.Person, action callback.Action) (match.Match, error) {
	switch cell := engine.Cell(action.Argument); action.Kind {
	case callback.ActionZoomIn:
		return m.ZoomTo(person, action.Turn, &cell)
	case callback.ActionZoomOut:
		return m.ZoomTo(person, action.Turn, nil)
	case callback.ActionSelectStep:
		return m.PickStep(person, action.Turn, int(action.Argument))
	case callback.ActionSelectPiece:
		return m.PickPiece(person, action.Turn, int(action.Argument))
	default:
		return m.PickCell(person, action.Turn, cell)
	}
}

func pressProposal(ctx context.Context, p matches.Press) (bots.Note, error) {
	isZoom := p.Action.Kind == callback.ActionZoomIn || p.Action.Kind == callback.ActionZoomOut
	if isZoom && !board.IsZoned(p.Match, p.Request.Runtime.Limits()) {
		return bots.Note{}, match.ErrNotOffered
	}
	m, err := applyProposalAction(p.Match, p.Person, p.Action)
	if err != nil {
		return bots.Note{}, err
	}
	p.Match = m
	// The response confirms the press of a cell. The other presses change the buttons or their
	// meaning, and the player cannot continue until that is shown.
	proposal, priority := m.BuildProposalView(m.Mover()), outbox.PriorityMove
	if p.Action.Kind == callback.ActionPropose {
		if _, complete := proposal.ListProposedMoves(); complete && m.Player(m.Mover()).AutoAccepts() {
			return pressAccept(ctx, p)
		}
		priority = outbox.PriorityConfirmed
	}
	if m.HasHiddenInfo() {
		p.RedrawForPlayer(p.Person.ID, priority)
	} else {
		p.Redraw(priority)
	}
	if !m.HasHiddenInfo() || p.PressedMessage.Private {
		p.PressedMessage.State = p.PressedMessage.MarkTurnSeen()
	}
	if !isZoom {
		return renderProposalNote(p.Request.Localizer, proposal), nil
	} else if p.PressedMessage.ButtonsRequestedAt.IsZero() {
		p.PressedMessage.State = p.PressedMessage.WithButtonsRequestedAt(p.Now)
	}
	return renderNote(p.Request.Localizer, "note.zoomed"), nil
}

func pressAccept(_ context.Context, p matches.Press) (bots.Note, error) {
	before := p.Match
	if err := p.Apply(before.AcceptProposal(p.Person, p.Action.Turn, p.Now)); err != nil {
		return bots.Note{}, err
	}
	return renderPlayedNote(p.Request.Localizer, before.BuildProposalView(before.Mover()), p.Match), nil
}

// pressResign asks for confirmation on the first press, which leaves the player without a result.
func pressResign(_ context.Context, p matches.Press) (bots.Note, error) {
	next, err := p.Match.Resign(p.Person, p.Now)
	if err == nil && next.ComputeTally(p.Match.FindSeat(p.Person)).GameCount() == 0 {
		p.Match = next
		return bots.Note{Text: p.Request.Localizer.Format("note.resign", nil), Persistent: true}, nil
	}
	return bots.Note{}, p.Apply(next, err)
}

func pressDraw(_ context.Context, p matches.Press) (bots.Note, error) {
	next, err := p.Match.OfferOrAcceptDraw(p.Person)
	if err == nil && next.IsLive() {
		p.Match = next
		p.Redraw(outbox.PriorityConfirmed)
		return renderNote(p.Request.Localizer, "note.draw_offered"), nil
	}
	return bots.Note{}, p.Apply(next, err)
}

// pressPrivateInfo handles the buttons that only show something to their presser.
func pressPrivateInfo(_ context.Context, p matches.Press) (bots.Note, error) {
	if p.Action.Kind == callback.ActionOpenPrivateView && p.PressedMessage.Private {
		return bots.Note{}, match.ErrNotOffered
	}
	switch seat, err := p.Match.RequireActiveSeat(p.Person); {
	case err != nil:
		return bots.Note{}, err
	case p.Action.Kind == callback.ActionShowImpulses:
		return renderImpulses(p.Request.Localizer, p.Match.Player(seat).Impulses), nil
	case p.Action.Kind == callback.ActionShowPieceTips:
		return renderPieceTips(p.Request.Localizer, p.Match, seat)
	case !p.Match.HasHiddenInfo() && !p.Match.Player(seat).Assistance.ShowsAdvice():
		return bots.Note{}, match.ErrNotAssisted
	case p.Request.Responder.PostEphemeral == nil:
		return bots.Note{}, i18n.ErrPrivateViewUnsupported
	case p.Match.HasHiddenInfo() && !p.HasEphemeralMessage(p.Person.ID) && p.Request.Runtime.Outbox.EstimateDelay(p.Request.Address.Chat.ID, outbox.PriorityMove) > 0:
		// The player cannot move without this view, so the refusal costs them neither time nor one of their requests.
		p.RequestExtension(p.Person.ID, match.FaultBoard)
		note, _ := p.Request.Localizer.FormatError(i18n.ErrChatBusy)
		return note, nil
	}
	p.OpenEphemeralMessage()
	return bots.Note{}, p.Request.AdmitImmediatePost(outbox.RequestPrivateView)
}

// sendReminder sends one reminder, however many are overdue. A failed one is sent again at the next tick.
func (f *Feature) sendReminder(u *matches.Update) {
	sentCount, message := u.ReminderCount, u.FindMoverMessage()
	if message == nil || u.CountDueReminders() <= sentCount {
		return
	}
	u.ReminderCount = u.CountDueReminders()
	reminder := board.RenderReminder(message.Localizer(), u.Match, u.Match.Deadline.Sub(u.Now))
	if mover := u.Match.Player(u.Match.Mover()); mover.Persona != 0 && !message.Private {
		// A persona is not mentioned, so only a DM notifies them.
		u.PostDirectNotice(mover.ID, reminder)
	}
	message.PostNotice(reminder, func() {
		f.Matches.UpdateAndWait(u.ID, func(current *matches.Update) error {
			if current.Match.TurnCount() != u.Match.TurnCount() {
				return matches.ErrNoChange
			}
			current.ReminderCount = sentCount
			return nil
		})
	})
}

// renderProposalNote acknowledges a change to proposal p while the redraw is delayed.
func renderProposalNote(l i18n.Localizer, p match.ProposalView) bots.Note {
	if moves, isComplete := p.ListProposedMoves(); isComplete {
		return bots.Note{Text: l.Format("note.proposed", i18n.Args{"moves": board.FormatMoves(l, p.View, moves)})}
	}
	return bots.Note{Text: l.Format("note.next", i18n.Args{"prompt": board.FormatPrompt(l, p, false)})}
}

// renderPlayedNote acknowledges that proposal p was accepted. after is the resulting match.
func renderPlayedNote(l i18n.Localizer, p match.ProposalView, after match.Match) bots.Note {
	if after.TurnDelegated {
		return renderNote(l, "note.delegated")
	}
	if cell, found := after.FindDiscoveredCell(p.View.Turn()); found {
		return bots.Note{Text: l.Format("note.discovered", i18n.Args{"cell": i18n.NewPlainText(board.FormatCellName(l, p.View.Grid, cell))})}
	}
	moves, _ := p.ListProposedMoves()
	return bots.Note{Text: l.Format("note.played", i18n.Args{"moves": board.FormatMoves(l, p.View, moves)})}
}

func renderNote(l i18n.Localizer, key i18n.Key) bots.Note { return bots.Note{Text: l.Format(key, nil)} }

func renderImpulses(l i18n.Localizer, impulses cpu.Impulses) bots.Note {
	first, second := i18n.Key("impulse.basic"), i18n.Key("impulse.common")
	if impulses.FavorsEdge {
		first = "impulse.subtle"
	}
	if impulses.FavorsBottomRight {
		second = "impulse.rare"
	}
	return bots.Note{Text: l.Format("note.impulses", i18n.Args{"first": i18n.NewPlainText(l.Lookup(first)), "second": i18n.NewPlainText(l.Lookup(second))}), Persistent: true}
}

// renderPieceTips shows the reserve of seat and the rule for each piece. It returns match.ErrNotOffered if there is no
// reserve.
func renderPieceTips(l i18n.Localizer, m match.Match, seat engine.Seat) (bots.Note, error) {
	reserve := m.View(seat).Reserve(seat)
	if reserve == nil {
		return bots.Note{}, match.ErrNotOffered
	}
	texts := []bots.Text{l.Format("note.reserve", i18n.Args{"reserve": board.FormatReserve(l, reserve)})}
	for _, supply := range reserve {
		texts = append(texts, board.FormatPieceTip(l, m.Game, supply.Piece))
	}
	return bots.Note{Text: i18n.JoinLines(texts...), Persistent: true}, nil
}
