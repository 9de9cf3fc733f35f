package play

import (
	"context"
	"strings"

	"noughts/bots/core/matches"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/engine/profile"
)

// newEntrant describes the sender to the admission checks. If these need the sender's roles and
// the event lacks them, it returns a continuation, which the handler must return.
func newEntrant(user *sender.Context) (matches.Entrant, worker.Continuation) {
	entrant := matches.Entrant{Profile: user.Profile, Rules: user.Rules, Channel: user.Community.Channel.ID, Member: user.Community.SenderMembership.Value}
	if user.Rules.RestrictsMembers() && user.Rules.AllowsChannel(entrant.Channel) {
		return entrant, user.NewFetchContinuation(&user.Community.SenderMembership)
	}
	return entrant, nil
}

// checkBlocks rejects an entrant who has blocked a seated player, or is blocked by one.
func (f *Feature) checkBlocks(ctx context.Context, a matches.Admission) error {
	for _, player := range a.Update.Match.People {
		if player.ID == a.Profile.Account.ID {
			continue
		}
		// The entrant's own blocks apply only to the persona that they name, or they could be used to identify the others.
		if a.Profile.HasBlockedPersona(player.Person) {
			return errJoinBlocked
		}
		if other, err := f.Store.LoadProfile(ctx, player.ID); err != nil {
			return err
		} else if other.HasBlocked(a.Profile.Account) {
			return selectClosedError(a.Update.Match)
		}
	}
	return nil
}

// selectClosedError returns the error that an entrant gets if the way into m is closed to everyone, so that a block is
// not revealed.
func selectClosedError(m match.Match) match.UserError {
	switch {
	case m.Phase != match.PhaseChallenge:
		return match.ErrOpponentErased
	case m.ByInvitation:
		return errUnknownCode
	}
	return match.ErrChallengeOver
}

func checkCommunityRules(_ context.Context, a matches.Admission) error {
	switch {
	case !a.Rules.AllowsChannel(a.Channel):
		if channels := joinNames(a.Rules.Channels); channels != "" {
			return i18n.QuotedInputError{UserError: errChannelNotAllowed, Input: channels}
		}
		return errChannelNotAllowedUnnamed
	case a.Rules.AllowsMember(a.Member.IsAdmin, a.Member.RoleIDs):
		return nil
	case a.Rules.AdminsOnly:
		return errAdminsOnly
	}
	return i18n.QuotedInputError{UserError: errRoleNotAllowed, Input: joinNames(a.Rules.Roles)}
}

func joinNames(entries []community.NamedID) string {
	var names []string
	for _, entry := range entries {
		if entry.Name != "" {
			names = append(names, entry.Name)
		}
	}
	return strings.Join(names, ", ")
}

// checkMatchQuota counts a new challenge against both limits, since it can become a game without
// any further action by its host.
func (f *Feature) checkMatchQuota(ctx context.Context, a matches.Admission) error {
	if a.Kind == matches.EntryRestart {
		return nil
	}
	checkCount := func(phase match.Phase, limit int, rejection match.UserError) error {
		count, err := f.Store.CountLiveByPlayer(ctx, a.Profile.Account.ID, phase)
		if err == nil && count >= limit {
			return rejection
		}
		return err
	}
	err := checkCount(match.PhasePlaying, f.Quota.MaxLiveGames, errTooManyGames)
	if err == nil && a.Kind == matches.EntryCreate && a.Update.Match.Phase == match.PhaseChallenge {
		return checkCount(match.PhaseChallenge, f.Quota.MaxOpenChallenges, errTooManyChallenges)
	}
	return err
}

// checkInviteeAccepts does not reveal whether a block or a setting rejects the challenger.
func (f *Feature) checkInviteeAccepts(ctx context.Context, a matches.Admission) error {
	seat := a.Update.Match.InvitedSeat()
	if a.Kind != matches.EntryCreate || seat == engine.NoSeat {
		return nil
	}
	invitee := a.Update.Match.Player(seat).Person
	if a.Profile.HasBlockedPersona(invitee) {
		return errInviteeBlocked
	} else if invitee.ID == "" {
		return nil
	}
	inviteeProfile, err := f.Store.LoadProfile(ctx, invitee.ID)
	accepts := inviteeProfile.Settings.ChallengePolicy == profile.AllowEveryone
	if err == nil && inviteeProfile.Settings.ChallengePolicy == profile.AllowPastOpponents {
		accepts, err = f.Store.HavePlayedTogether(ctx, invitee.ID, a.Profile.Account.ID)
	}
	if err == nil && (!accepts || inviteeProfile.HasBlocked(a.Profile.Account)) {
		return errChallengeNotAllowed
	}
	return err
}

// checkCooldown limits new messages in a community, so it applies only to a new match.
func (f *Feature) checkCooldown(ctx context.Context, a matches.Admission) error {
	if a.Kind != matches.EntryCreate || a.Rules.Cooldown == 0 {
		return nil
	}
	remaining, err := f.Store.TryStartCooldown(ctx, a.Rules.ID, a.Profile.Account.ID, a.Update.Now, a.Rules.Cooldown)
	if err == nil && remaining > 0 {
		return i18n.CooldownError(remaining)
	}
	return err
}
