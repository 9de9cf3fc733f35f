// Package menu provides the pages outside a game: home, stats, history, leaderboards and settings.
package menu

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const (
	errInvalidHandle        match.UserError = "invalid_handle"
	errDuplicateStart       match.UserError = "duplicate_start"
	errPersonaInLiveMatch   match.UserError = "persona_in_live_match"
	errBlockBot             match.UserError = "block_bot"
	errNoRoleSelected       match.UserError = "no_role_selected"
	errBotStats             match.UserError = "bot_stats"
	errUnknownStatsArgument match.UserError = "unknown_stats_argument"
	errPersonaStats         match.UserError = "persona_stats"
	errAnonymousInPublic    match.UserError = "anonymous_in_public"
	errUnknownPlayer        match.UserError = "unknown_player"
	errNotStatsOwner        match.UserError = "not_stats_owner"
	errStatsChanged         match.UserError = "stats_changed"
)

// MatchStarter seats the sender of a request in a match, and responds to the request.
type MatchStarter interface {
	StartMatch(context.Context, *sender.Context, profile.MatchOptions) (worker.Continuation, error)
	HasInvitationCode(bots.Command) bool
	HandleJoin(context.Context, *router.Request, bots.Command) (worker.Continuation, error)
}

// Feature holds the handlers.
type Feature struct {
	Matches      *matches.Service
	Pages        *pages.Table
	MatchStarter MatchStarter
	Health       *health.Monitor
}

// Register adds the feature's commands and buttons to r, and its pages to f.Pages.
func (f *Feature) Register(r *router.Router) {
	gameOption := router.NewChoiceOption("game", i18n.ListGameIDs())
	r.HandleCommand(router.CommandSpec{Name: "start"}, f.handleStart)
	r.HandleCommand(router.CommandSpec{Name: "home", Order: 10, IsPrivate: true}, f.Pages.NewCommandHandler(callback.PageHome))
	r.HandleCommand(router.CommandSpec{Name: "stats", Order: 50, OmitFromHelp: true, Options: []router.OptionSpec{{Name: "player"}}}, f.Pages.AdaptHandler(handleStats))
	r.HandleCommand(router.CommandSpec{Name: "games", Order: 60, IsPrivate: true}, f.Pages.NewCommandHandler(callback.PageLiveGames))
	r.HandleCommand(router.CommandSpec{Name: "history", Order: 70, OmitFromHelp: true, IsPrivate: true}, f.Pages.NewCommandHandler(callback.PageHistory))
	r.HandleCommand(router.CommandSpec{Name: "leaderboard", Order: 80, Options: []router.OptionSpec{gameOption}}, f.Pages.AdaptHandler(handleLeaderboard))
	r.HandleCommand(router.CommandSpec{Name: "settings", Order: 90, IsPrivate: true}, f.Pages.NewCommandHandler(callback.PageSettings))
	r.HandleActions(nil, f.handleStatsAction, callback.ActionAskReset, callback.ActionConfirmReset, callback.ActionCancelReset)

	for name, page := range map[callback.Page]pages.Page{
		callback.PageHome:         {Handle: showHome},
		callback.PageFieldValues:  {Handle: f.showFieldValues},
		callback.PageSetField:     {Handle: f.setField},
		callback.PagePickOpponent: {Handle: pickOpponent, PromptedFrom: opponentListRoute},
		callback.PageStartGame:    {Handle: f.startGame, IsShared: true},

		callback.PageRecentOpponents: {Handle: showRecentOpponents, Access: pages.AccessPrivate},

		callback.PagePersonas:             {Handle: showPersonas, Access: pages.AccessPrivate},
		callback.PageUsePersona:           {Handle: selectPersona, Access: pages.AccessPrivate},
		callback.PageAddPersona:           {Handle: addPersona, Access: pages.AccessPrivate, PromptedFrom: callback.Route{Page: callback.PagePersonas}},
		callback.PageDeletablePersonas:    {Handle: showDeletablePersonas, Access: pages.AccessPrivate},
		callback.PageConfirmDeletePersona: {Handle: showDeletePersonaConfirmation, Access: pages.AccessPrivate},
		callback.PageDeletePersona:        {Handle: deletePersona, Access: pages.AccessPrivate},

		callback.PagePlayerStats:      {Handle: handleOwnStatsPage},
		callback.PageFindPlayer:       {Handle: showOtherStats, PromptedFrom: callback.Route{Page: callback.PagePlayerStats}},
		callback.PageConfirmReset:     {Handle: handleOwnStatsPage},
		callback.PageResetScores:      {Handle: handleOwnStatsPage},
		callback.PageHistory:          {Handle: showHistory, Access: pages.AccessPrivate},
		callback.PageReplay:           {Handle: showReplay, Access: pages.AccessPrivate},
		callback.PageLeaderboard:      {Handle: showLeaderboard, IsShared: true},
		callback.PageLeaderboardGames: {Handle: showLeaderboardGames, IsShared: true},
		callback.PageLiveGames:        {Handle: showLiveGames},
		callback.PageAllLiveGames:     {Handle: showLiveGames, Access: pages.AccessPrivate},

		callback.PageSettings:       {Handle: f.showSettings},
		callback.PageBlockedPlayers: {Handle: showBlockList, Access: pages.AccessPrivate},
		callback.PageBlock:          {Handle: blockPlayer, Access: pages.AccessPrivate, PromptedFrom: callback.Route{Page: callback.PageBlockedPlayers}},
		callback.PageUnblock:        {Handle: unblockPlayer, Access: pages.AccessPrivate},

		callback.PageCommunity:        {Handle: f.showCommunity, Access: pages.AccessAdmin},
		callback.PageChannels:         {Handle: showChannels, Access: pages.AccessAdmin},
		callback.PageAllowChannel:     {Handle: updateChannels, Access: pages.AccessAdmin},
		callback.PageRemoveChannel:    {Handle: updateChannels, Access: pages.AccessAdmin},
		callback.PageAllowAllChannels: {Handle: updateChannels, Access: pages.AccessAdmin},
		callback.PageRoles:            {Handle: showRoles, Access: pages.AccessAdmin},
		callback.PageAllowRole:        {Handle: updateRoles, Access: pages.AccessAdmin},
		callback.PageRemoveRole:       {Handle: updateRoles, Access: pages.AccessAdmin},
		callback.PageAllowEveryone:    {Handle: updateRoles, Access: pages.AccessAdmin},
		callback.PageAllowAdminsOnly:  {Handle: updateRoles, Access: pages.AccessAdmin},
	} {
		f.Pages.Register(name, page)
	}
}

// handleStart handles /start, which is also how an invitation link arrives.
func (f *Feature) handleStart(ctx context.Context, req *router.Request, command bots.Command) (worker.Continuation, error) {
	if f.MatchStarter.HasInvitationCode(command) {
		return f.MatchStarter.HandleJoin(ctx, req, command)
	}
	return f.Pages.Serve(ctx, req, func(r *pages.Request) error {
		r.PreferPrivateView()
		return showHomeWithNotice(r, noticeGreeting)
	})
}
