// Package play lets people start, join and play matches.
package play

import (
	"math/rand/v2"

	"noughts/bots/core/matches"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/store"
)

const (
	errPersonAndLevel           match.UserError = "person_and_level"
	errEventExpired             match.UserError = "event_expired"
	errTooManyGames             match.UserError = "too_many_games"
	errTooManyChallenges        match.UserError = "too_many_challenges"
	errChannelNotAllowed        match.UserError = "channel_not_allowed"
	errChannelNotAllowedUnnamed match.UserError = "channel_not_allowed_unnamed"
	errRoleNotAllowed           match.UserError = "role_not_allowed"
	errAdminsOnly               match.UserError = "admins_only"
	errChallengeNotAllowed      match.UserError = "challenge_not_allowed"
	errInviteeBlocked           match.UserError = "invitee_blocked"
	errJoinBlocked              match.UserError = "join_blocked"
	errClockTooSlow             match.UserError = "clock_too_slow"
	errMalformedCode            match.UserError = "malformed_code"
	errUnknownCode              match.UserError = "unknown_code"
	errJoinRequiresDM           match.UserError = "join_requires_dm"
	errInviteWithOpponent       match.UserError = "invite_with_opponent"
	errChallengerQuotaExceeded  match.UserError = "challenger_quota_exceeded"
	errLLMNotConfigured         match.UserError = "llm_not_configured"
	errAssistanceOnOneDevice    match.UserError = "assistance_on_one_device"
	errRematchRequiresGroup     match.UserError = "rematch_requires_group"
)

// Quota is how many matches one person may have at once.
type Quota struct{ MaxLiveGames, MaxOpenChallenges int }

// Feature holds the handlers.
type Feature struct {
	Store        *store.Store
	Matches      *matches.Service
	SenderLoader *sender.Loader
	Quota        Quota
	// RNG must be safe for concurrent use.
	RNG *rand.Rand
}

// Register adds the feature's handlers to r and its hooks to f.Matches, and returns f.
func (f *Feature) Register(r *router.Router) *Feature {
	f.registerCommands(r)
	r.OnInlineQuery, r.OnMemberLeft, r.OnChatMigrated = f.handleInlineQuery, f.handleMemberLeft, f.handleChatMigrated
	for _, prefix := range callback.SignedChallengePrefixes {
		r.HandleCallback(prefix, router.Callback[callback.SignedChallenge]{
			Parse: callback.ParseSignedChallenge, Handle: f.handleSignedChallenge,
			SelectKey: func(challenge callback.SignedChallenge) worker.Key { return worker.NewKey(challenge.Host) },
		})
	}
	r.HandleActions(matches.NewMatchKey, f.handleSeatAction, callback.ActionJoin, callback.ActionRestart, callback.ActionRematch)
	r.HandleActions(matches.NewMatchKey, f.handleRelocate, callback.ActionRelocateBoard)
	f.Matches.RoutePresses(r, f.pressChallenge,
		callback.ActionSeatCPU, callback.ActionAllowAssistance, callback.ActionForbidAssistance, callback.ActionDecline, callback.ActionWithdraw)
	f.Matches.RoutePresses(r, pressProposal, proposalActions...)
	f.Matches.RoutePresses(r, pressAccept, callback.ActionAccept)
	f.Matches.RoutePresses(r, pressResign, callback.ActionResign)
	f.Matches.RoutePresses(r, pressDraw, callback.ActionOfferDraw)
	f.Matches.RoutePresses(r, pressPrivateInfo, callback.ActionShowImpulses, callback.ActionShowPieceTips, callback.ActionOpenPrivateView)

	hooks := &f.Matches.Hooks
	hooks.BeforeSave, hooks.OnDue = append(hooks.BeforeSave, maintainInvitation, updateSeriesScore), append(hooks.OnDue, f.sendReminder)
	// The cooldown is last, so that a rejected match does not start it.
	hooks.AdmissionChecks = append(hooks.AdmissionChecks, checkPrivateViewSupport, f.checkBlocks, checkCommunityRules, f.checkMatchQuota, f.checkInviteeAccepts, checkChatCapacity, f.checkCooldown)
	return f
}
