package play

import (
	"context"
	"time"

	"noughts/bots/core/matches"
	"noughts/bots/core/sender"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const errAnonymousCommand match.UserError = "anonymous_command"

// rejectAnonymousCommand responds to a command that would start an Anonymous game under its sender's name. It saves
// options, so that the home menu can start that game.
func (f *Feature) rejectAnonymousCommand(ctx context.Context, user *sender.Context, options profile.MatchOptions) error {
	options.Opponent.Private = options.Opponent.Kind == profile.OpponentNamedUser
	if err := f.saveRecentOptions(ctx, user, options); err != nil {
		return err
	} else if user.Responder.Notify != nil {
		return errAnonymousCommand
	}
	// The response is public, so it must not state the reason. The home menu does.
	user.Post(widget.MenuContext{Localizer: user.Localizer, Owner: user.PlayerID()}.RenderPrivateMenuLink(widget.HomeRoute), nil)
	return nil
}

// findInvitee returns the holder of the seat that m reserves for user, if there is one.
func findInvitee(user *sender.Context, m match.Match) (invitee match.Player, found bool) {
	if seat := m.InvitedSeat(); seat != engine.NoSeat {
		invitee = m.Player(seat)
	}
	return invitee, invitee.Is(user.Profile.Account)
}

// needsAnonymityWarning reports whether user is Anonymous, is named by the open challenge m, and has not been told so.
func needsAnonymityWarning(user *sender.Context, m match.Match, now time.Time) bool {
	invitee, isInvited := findInvitee(user, m)
	return isInvited && invitee.Persona == 0 && !invitee.AnonymityWarningShown && user.IsAnonymous() && m.IsLive() && !m.IsDue(now)
}

// selectJoiningPersona returns the current persona of user, unless m names them. They then join under the name in m,
// because any other would be linked to it.
func selectJoiningPersona(user *sender.Context, m match.Match) (profile.Persona, error) {
	if invitee, isInvited := findInvitee(user, m); isInvited {
		return user.Profile.FindPersona(invitee.Persona)
	}
	return user.Profile.FindCurrentPersona(user.Rules.ID), nil
}

// selectRematchPersona returns the current persona of p, unless a change from seated would link two of their names in
// a message that others read. An Anonymous player always stays so.
func selectRematchPersona(p profile.Profile, seated match.Person, u *matches.Update) profile.Persona {
	isAlone := u.Primary.Private && (u.Match.IsAgainstCPU() || u.Match.OneDevice)
	if isAlone && seated.Persona != match.AnonymousPersona {
		return p.FindCurrentPersona(seated.CommunityID)
	}
	// The result for a deleted persona is Anonymous, because any name would be linked to it.
	if persona, err := p.FindPersona(seated.Persona); err == nil {
		return persona
	}
	return profile.Persona{ID: match.AnonymousPersona}
}

// updateSeriesScore adds a result to the score of a series with an Anonymous player, for which the store has none.
func updateSeriesScore(u *matches.Update) error {
	if u.EndsMatch && keepsSeriesScore(u.Match) {
		u.HeadToHeadTally = u.HeadToHeadTally.Add(u.Match.ComputeTally(engine.First))
	}
	return nil
}

func keepsSeriesScore(m match.Match) bool {
	return m.HasAnonymousPlayer() && !m.IsAgainstCPU() && !m.OneDevice
}
