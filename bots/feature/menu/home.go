package menu

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
)

// doublePressInterval is the time after a game starts in which a press for another is rejected as accidental.
const doublePressInterval = 2 * time.Second

func showHome(_ context.Context, r *pages.Request, _ callback.Route) error {
	return showHomeWithNotice(r, "")
}

func showHomeWithNotice(r *pages.Request, notice homeNotice) error {
	return r.Show(renderHome(r.NewMenuContext(), r.Profile, r.Rules.ID, toFieldViews(listOptionFields(r)), notice))
}

// filterRecentOptions returns the sender's recent options that work in this chat.
func filterRecentOptions(r *pages.Request) profile.RecentOptions {
	recent := r.Profile.RecentOptions
	recent.Games = slices.DeleteFunc(slices.Clone(recent.Games), func(id engine.GameID) bool { return !slices.Contains(i18n.ListGameIDs(), id) })
	recent.Opponents, recent.Clocks = filterOpponents(r, recent.Opponents), filterClocks(r, recent.Clocks...)
	return recent
}

// filterOpponents omits opponents who would have to see a DM, an LLM that has been disabled and, in a public message,
// private opponents and those from other communities.
func filterOpponents(r *pages.Request, opponents []profile.Opponent) []profile.Opponent {
	return slices.DeleteFunc(slices.Clone(opponents), func(o profile.Opponent) bool {
		isNamed := o.Kind == profile.OpponentNamedUser
		return r.Address.Chat.Private && (isNamed || o.Kind == profile.OpponentAnyone) || r.IsPublic() && isNamed && (o.Private || o.CommunityID != r.Rules.ID) ||
			o.Kind == profile.OpponentCPU && !slices.Contains(r.Levels, o.Level)
	})
}

func filterClocks(r *pages.Request, clocks ...match.Clock) []match.Clock {
	return slices.DeleteFunc(slices.Clone(clocks), func(clock match.Clock) bool { return !r.SupportsClock(clock, false) })
}

// resolveOptions returns the sender's latest options, or else the defaults.
func resolveOptions(r *pages.Request) profile.MatchOptions {
	latest := filterRecentOptions(r).Latest()
	options := r.FillDefaultOptions(profile.MatchOptions{Game: latest.Game, Opponent: latest.Opponent, Side: latest.Side})
	options.Clock = cmp.Or(latest.Clock, filterClocks(r, options.Clock, match.FiveMinutes)[0])
	return options
}

func listOptionFields(r *pages.Request) []editableField {
	current, recent := resolveOptions(r), filterRecentOptions(r)
	opponents := slices.Concat(recent.Opponents, []profile.Opponent{{Kind: profile.OpponentInvitee}, {Kind: profile.OpponentAnyone}})
	for _, level := range r.Levels {
		opponents = append(opponents, profile.Opponent{Kind: profile.OpponentCPU, Level: level})
	}
	opponent := newField(r, callback.FieldOpponent, current.Opponent, filterOpponents(r, append(opponents, profile.Opponent{Kind: profile.OpponentOneDevice})),
		newOpponentValue, newOptionSaver(r, func(o *profile.MatchOptions, opponent profile.Opponent) { o.Opponent = opponent }))
	opponent.HasPersonPicker = !r.Address.Chat.Private
	clocks := slices.Concat(recent.Clocks, filterClocks(r, match.Clocks...), filterClocks(r, profile.OperatorClock))
	return []editableField{
		newField(r, callback.FieldGame, current.Game, append(recent.Games, i18n.ListGameIDs()...), newGameValue,
			newOptionSaver(r, func(o *profile.MatchOptions, game engine.GameID) { o.Game = game })),
		opponent,
		newField(r, callback.FieldSide, current.Side, slices.Concat(recent.Sides, match.Sides), newSideValue,
			newOptionSaver(r, func(o *profile.MatchOptions, side match.Side) { o.Side = side })),
		newField(r, callback.FieldClock, current.Clock, clocks, newClockFormatter(r),
			newOptionSaver(r, func(o *profile.MatchOptions, clock match.Clock) { o.Clock = clock })),
		newField(r, callback.FieldAugmentation, current.Augmentation, slices.Concat(recent.Augmentations, match.Augmentations), newAugmentationValue,
			newOptionSaver(r, func(o *profile.MatchOptions, a match.Augmentation) { o.Augmentation = a })),
		newField(r, callback.FieldAugmentor, current.Augmentor, listAugmentors(r, current.Augmentor),
			func(l i18n.Localizer, a match.Augmentor) fieldValue { return newAugmentorValue(l, current.Game, a) },
			newOptionSaver(r, func(o *profile.MatchOptions, a match.Augmentor) { o.Augmentor = a })),
	}
}

// listAugmentors returns the recent augmentors, each adviser, current with one more member, and all advisers.
func listAugmentors(r *pages.Request, current match.Augmentor) []match.Augmentor {
	augmentors := slices.Clone(r.Profile.RecentOptions.Augmentors)
	for _, members := range [][]cpu.Level{nil, current.Members()} {
		for _, level := range r.Levels {
			augmentors = append(augmentors, match.NewAugmentor(append(members, level)...))
		}
	}
	return slices.DeleteFunc(append(augmentors, match.NewAugmentor(r.Levels...)), func(a match.Augmentor) bool { return a.RestrictTo(r.Levels) != a })
}

func newClockFormatter(r *pages.Request) func(i18n.Localizer, match.Clock) fieldValue {
	return func(l i18n.Localizer, clock match.Clock) fieldValue {
		return newDurationValue(l, r.TimeControl.WithClock(clock).TurnTimeout)
	}
}

func newOptionSaver[T any](r *pages.Request, assign func(*profile.MatchOptions, T)) saveFunc[T] {
	return func(ctx context.Context, value T) error {
		var options profile.MatchOptions
		assign(&options, value)
		return saveOptions(ctx, r, options)
	}
}

func saveOptions(ctx context.Context, r *pages.Request, options profile.MatchOptions) error {
	if options.Opponent.Kind == profile.OpponentNamedUser {
		options.Opponent.Private, options.Opponent.CommunityID = r.IsAnonymous() && !r.IsPublic(), r.Rules.ID
	}
	return r.UpdateProfile(ctx, func(p *profile.Profile) error {
		p.RecentOptions = p.RecentOptions.WithOptions(options)
		return nil
	})
}

func pickOpponent(ctx context.Context, r *pages.Request, route callback.Route) (err error) {
	opponent, kind := profile.Opponent{Kind: profile.OpponentNamedUser}, bots.PersonHuman
	switch {
	case r.Address.Chat.Private:
		return i18n.ErrChallengeInDM
	case route.IntArg != 0:
		opponent.Person, err = findRecentOpponent(ctx, r, route)
	case r.Reply == nil:
		return r.Prompt(route)
	default:
		opponent.Person, kind, err = resolveReply(ctx, r)
	}
	switch {
	case err != nil:
	case kind == bots.PersonThisBot:
		opponent = profile.Opponent{Kind: profile.OpponentCPU, Level: cpu.DefaultLevel}
	case kind != bots.PersonHuman:
		err = i18n.ErrOpponentIsBot
	case opponent.Person.Is(r.Profile.Account):
		err = match.ErrSelfChallenge
	default:
		err = r.CheckCanChallenge(ctx, opponent.Person)
	}
	if err == nil {
		err = saveOptions(ctx, r, profile.MatchOptions{Opponent: opponent})
	}
	if err != nil {
		return err
	}
	return showHomeWithNotice(r, "")
}

func (f *Feature) startGame(ctx context.Context, r *pages.Request, route callback.Route) error {
	if r.IsAnonymous() && r.IsPublic() {
		return errAnonymousInPublic
	} else if route.StringArg != hashOptionFields(toFieldViews(listOptionFields(r))) {
		r.PreferPrivateView()
		return showHomeWithNotice(r, noticeOptionsChanged)
	}
	live, err := r.Store.ListLiveByPlayer(ctx, r.PlayerID())
	if err != nil {
		return err
	}
	for _, stored := range live {
		// A match's ID is its creation time.
		if stored.Match.HostID() == r.PlayerID() && time.Since(time.Unix(0, int64(stored.ID))).Abs() < doublePressInterval {
			return errDuplicateStart
		}
	}
	if err := r.AdmitChatRequest(outbox.RequestMessage); err != nil {
		return err
	}
	r.Continuation, err = f.MatchStarter.StartMatch(ctx, &r.Context, resolveOptions(r))
	return err
}

// renderHome shows the options for the user's next match.
func renderHome(c widget.MenuContext, p profile.Profile, communityID match.CommunityID, fields []fieldView, notice homeNotice) bots.Screen {
	player := i18n.JoinParagraphs(c.FormatIf(!c.Public, "home.player", newCurrentPersonaArgs(c.Localizer, p, communityID)),
		c.FormatIf(!c.Public && p.FindCurrentPersona(communityID).ID == match.AnonymousPersona, "home.anonymous", nil))
	text := i18n.JoinParagraphs(c.FormatIf(notice != "", i18n.Key(notice), nil), c.Format("home", nil), player, formatFieldSummary(c, fields))
	return widget.NewScreen(text, append(buildFieldRows(c, 3, fields),
		widget.Row{widget.WithColor(bots.Green, c.NewLink("play", callback.Route{Page: callback.PageStartGame, StringArg: hashOptionFields(fields)}))},
		widget.Row{c.NewPageLink("leaderboard", callback.PageLeaderboard), c.NewPageLink("player", callback.PagePlayerStats),
			c.NewPageLink("history", callback.PageHistory)},
		widget.Row{c.NewPageLink("personas", callback.PagePersonas), c.NewPageLink("games", callback.PageLiveGames),
			c.NewPageLink("settings", callback.PageSettings)},
	)...)
}

// homeNotice is the catalog key of a line above the home page, or empty.
type homeNotice string

const (
	noticeGreeting       homeNotice = "home.greeting"
	noticeOptionsChanged homeNotice = "home.changed"
)

// hashOptionFields hashes the current values of fields, so that Play starts only the match that the page showed.
func hashOptionFields(fields []fieldView) string {
	var ids []string
	for _, field := range fields {
		ids = append(ids, field.Current.ID)
	}
	return callback.ComputeShortHash(strings.Join(ids, " "))
}
