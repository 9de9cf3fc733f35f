package play

import (
	"context"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
)

// rematchNoticeThreshold is the age of a rematch offer above which its sender is notified of the start.
const rematchNoticeThreshold = time.Minute

// handleSeatAction handles the buttons that give their presser a seat.
func (f *Feature) handleSeatAction(ctx context.Context, req *router.Request, action callback.Action) (worker.Continuation, error) {
	user, err := f.SenderLoader.Load(ctx, req)
	if err != nil {
		return nil, err
	}
	entrant, fetch := newEntrant(&user)
	if fetch != nil {
		return fetch, nil
	}
	return nil, f.Matches.ApplyPress(ctx, req, action, func(ctx context.Context, p matches.Press) (note bots.Note, err error) {
		// A series of rematches keeps its message, which must follow the community's current settings.
		p.PressedMessage.Theme, p.PressedMessage.Language = user.Rules.Theme, user.ResolveBoardLanguage(p.PressedMessage.Language)
		switch {
		case !user.SupportsClock(p.Match.Clock, false):
			// The bot's access to the chat has changed since the match was created.
			return note, errClockTooSlow
		case action.Kind != callback.ActionJoin:
			return f.requestRematch(ctx, p, entrant)
		case p.Match.ByInvitation:
			return note, match.ErrNotOffered
		case needsAnonymityWarning(&user, p.Match, p.Now):
			p.Match = p.Match.WithAnonymityWarning(p.Match.InvitedSeat())
			return bots.Note{Text: req.Localizer.Format("note.named_anonymous", nil), Persistent: true}, nil
		}
		return note, f.joinChallenge(ctx, p.Update, &user, entrant)
	})
}

func (f *Feature) joinChallenge(ctx context.Context, u *matches.Update, user *sender.Context, entrant matches.Entrant) error {
	selected, err := selectJoiningPersona(user, u.Match)
	if err != nil {
		return err
	}
	persona, account := newSeatedPerson(user, selected, profile.MatchOptions{Game: u.Match.Game}), user.Profile.Account
	if persona.Assistance.ShowsAdvice() && !user.Address.Chat.Private && user.Responder.PostEphemeral == nil {
		// This chat has no private view to show advice in.
		persona.Assistance = match.Assistance{}
	}
	// A challenge names the account's handle, which a persona lacks.
	account.Assistance = persona.Assistance
	joined, err := u.Match.Join(account, u.Now, f.RNG)
	if err == nil {
		err = u.CheckAdmission(ctx, entrant, matches.EntryJoin)
	}
	return u.Apply(joined.WithPerson(persona), err)
}

// requestRematch handles Restart and Play again.
func (f *Feature) requestRematch(ctx context.Context, p matches.Press, entrant matches.Entrant) (note bots.Note, err error) {
	next, kind := p.Match, matches.EntryJoin
	switch {
	case !p.PressedMessage.IsPrimary() && !p.Primary.Closed && !p.Primary.Private && !p.IsGuest(p.Person.ID):
		// A community's rules can be checked only for a press in that community.
		err = errRematchRequiresGroup
	case p.Action.Kind == callback.ActionRestart:
		if next, err = p.Match.Restart(p.Person, p.Now); p.Match.IsLive() {
			kind = matches.EntryRestart
		}
	case !p.ReachesAllPlayers():
		err = match.ErrOpponentErased
	default:
		next, err = p.Match.ExpireRematchOffers(p.Now).OfferRematch(p.Person)
	}
	if err == nil {
		err = p.CheckAdmission(ctx, entrant, kind)
	}
	if err := p.Apply(next, err); err != nil {
		return note, err
	} else if !next.IsRematchAgreed() {
		return renderNote(p.Request.Localizer, "note.rematch_offered"), nil
	}
	return note, f.startRematch(ctx, p)
}

// startRematch seats each person with their current persona and settings.
func (f *Feature) startRematch(ctx context.Context, p matches.Press) error {
	m := p.Match
	for _, player := range p.Match.People {
		current, err := f.Store.LoadProfile(ctx, player.ID)
		if err != nil {
			return err
		}
		if player.Persona == 0 {
			// The seat has their nickname in this chat, but its other names may be outdated.
			account, err := f.Store.LoadAccount(ctx, player.ID)
			if err != nil {
				return err
			}
			current.Account = match.Rename{Account: account}.Apply(player.Person)
		}
		person := current.BuildPersonAs(selectRematchPersona(current, player.Person, p.Update), player.CommunityID)
		// Everyone has consented to the assistance as it was.
		person.Assistance = player.Assistance
		m = m.WithPerson(person)
	}
	p.StartRematch(m.StartRematch(f.SenderLoader.TimeControl, p.Now, f.RNG), func(next *matches.Update) {
		if keepsSeriesScore(p.Match) {
			next.HeadToHeadTally = p.HeadToHeadTally.Reversed()
		}
		if p.Now.Sub(p.Match.RematchOfferedAt) > rematchNoticeThreshold {
			notifyInvitationPlayers(next, p.PressedMessage.SoleViewer())
		}
	})
	return nil
}

// pressChallenge handles the buttons of a challenge that give their presser no seat.
func (f *Feature) pressChallenge(_ context.Context, p matches.Press) (note bots.Note, err error) {
	switch kind := p.Action.Kind; kind {
	case callback.ActionDecline:
		return note, p.Apply(p.Match.Decline(p.Person, p.Now))
	case callback.ActionWithdraw:
		return note, p.Apply(p.Match.Withdraw(p.Person, p.Now))
	case callback.ActionSeatCPU:
		err = p.Apply(p.Match.SeatCPU(p.Person, engine.Seat(p.Action.Argument), p.Now, f.RNG))
	default:
		err = p.Apply(p.Match.SetAssistanceConsent(p.Person, kind == callback.ActionAllowAssistance, p.Now, f.RNG))
	}
	notifyInvitationPlayers(p.Update, p.Person.ID)
	return note, err
}
