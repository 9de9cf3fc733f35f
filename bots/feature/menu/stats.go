package menu

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/render"
	"noughts/store"
)

// resolveStatsOwner returns the sender's current persona. It returns their default persona instead for Anonymous, which
// has no records, and in a public message, which would link a persona to its account.
func resolveStatsOwner(r *pages.Request) match.Person {
	if r.IsAnonymous() || r.IsPublic() {
		return r.Profile.Account
	}
	return r.Profile.BuildPerson(r.Rules.ID)
}

// preferPrivateViewForPersona lets a command's response show the records of the sender's named persona.
func preferPrivateViewForPersona(r *pages.Request) {
	if r.Profile.FindCurrentPersona(r.Rules.ID).ID > 0 {
		r.PreferPrivateView()
	}
}

// loadStats returns the stats of person. Unless only person can read them, they name only the opponents from this community.
func loadStats(ctx context.Context, r *pages.Request, person match.Person) (record.Stats, error) {
	stats, err := r.Store.LoadStats(ctx, person)
	if err == nil && len(stats.OpponentTallies) > 0 && (r.IsPublic() || person.ID != r.PlayerID()) {
		stats.OpponentTallies, err = r.Store.ListOpponentTalliesIn(ctx, person, r.Rules.ID)
	}
	return stats, err
}

func handleStats(ctx context.Context, r *pages.Request, command bots.Command) error {
	person, err := resolveStatsTarget(ctx, r, command)
	if err != nil {
		return err
	}
	stats, err := loadStats(ctx, r, person)
	if err != nil {
		return err
	}
	return showWithStatsCard(ctx, r, stats, renderStats(r.Localizer, stats, stats.Is(r.Profile.Account)))
}

// resolveStatsTarget returns the account that command names, or else the sender.
func resolveStatsTarget(ctx context.Context, r *pages.Request, command bots.Command) (match.Person, error) {
	// People reply to the bot only to make sure that it receives the command.
	target, isNamed, err := r.ParseTargetUser(command, command.RepliedTo != nil && command.RepliedTo.Kind != bots.PersonThisBot)
	switch {
	case err != nil:
		return match.Person{}, err
	case len(command.Args) > 0:
		person, err := r.ResolveName(ctx, sender.JoinName(command.MentionedUsers, command.Args))
		if errors.Is(err, sender.ErrUnknownName) {
			err = i18n.QuotedInputError{UserError: errUnknownStatsArgument, Input: strings.Join(command.Args, " ")}
		}
		return person, cmp.Or(err, checkHasPublicStats(person, bots.PersonHuman))
	case isNamed && target.ID == "" && target.Kind == bots.PersonHuman:
		person, err := resolveMention(ctx, r, target)
		return person, cmp.Or(err, checkHasPublicStats(person, bots.PersonHuman))
	case isNamed:
		return router.ToPerson(target), checkHasPublicStats(router.ToPerson(target), target.Kind)
	}
	preferPrivateViewForPersona(r)
	return resolveStatsOwner(r), nil
}

// checkHasPublicStats returns a user error unless person is the default persona of a known human's account.
func checkHasPublicStats(person match.Person, kind bots.PersonKind) error {
	switch {
	case kind != bots.PersonHuman:
		return errBotStats
	case person.ID == "":
		return i18n.QuotedInputError{UserError: errUnknownPlayer, Input: person.Name}
	case person.Persona != 0:
		return errPersonaStats
	}
	return nil
}

func showWithStatsCard(ctx context.Context, r *pages.Request, stats record.Stats, screen bots.Screen) (err error) {
	if !r.ShowsPictures() {
		return r.Show(screen)
	}
	var trend []rating.Change
	if len(stats.Ratings) > 0 {
		if trend, err = r.Store.LoadRatingTrend(ctx, stats.Person, stats.Ratings[0].Game); err != nil {
			return err
		}
	}
	screen.Picture = renderStatsCard(r.NewMenuContext(), stats, trend)
	return r.Show(screen)
}

// handleStatsAction handles the buttons of a response to /stats.
func (f *Feature) handleStatsAction(ctx context.Context, req *router.Request, action callback.Action) (worker.Continuation, error) {
	if action.Owner != req.PlayerID() || !pages.OwnsMessage(req) {
		return nil, errNotStatsOwner
	}
	return f.Pages.Serve(ctx, req, func(r *pages.Request) error {
		persona, err := r.Profile.FindPersona(action.Persona)
		if err != nil {
			return err
		}
		stats, err := loadStats(ctx, r, persona.ToPerson(r.Profile.Account))
		switch {
		case err != nil:
		case action.Kind == callback.ActionAskReset:
			return showWithStatsCard(ctx, r, stats, renderStatsResetConfirmation(r.Localizer, stats))
		case action.Kind == callback.ActionConfirmReset:
			stats, err = resetStats(ctx, r, stats, action.Version == stats.Version)
		}
		if err != nil {
			return err
		}
		return showWithStatsCard(ctx, r, stats, renderStats(r.Localizer, stats, true))
	})
}

// resetStats requires isButtonCurrent, so that an old button cannot clear games played since it was shown.
func resetStats(ctx context.Context, r *pages.Request, stats record.Stats, isButtonCurrent bool) (record.Stats, error) {
	switch {
	case !isButtonCurrent:
		return stats, errStatsChanged
	case stats.TotalTally() == match.Tally{}:
		return stats, nil
	}
	if err := r.Store.ResetStats(ctx, stats.Person, stats.Version); errors.Is(err, store.ErrConflict) {
		return stats, errStatsChanged
	} else if err != nil {
		return stats, err
	}
	return loadStats(ctx, r, stats.Person)
}

// handleOwnStatsPage shows the sender's stats, or handles the pages that reset them.
func handleOwnStatsPage(ctx context.Context, r *pages.Request, route callback.Route) error {
	stats, err := loadStats(ctx, r, resolveStatsOwner(r))
	switch {
	case err != nil:
	case route.Page == callback.PageConfirmReset:
		return showWithStatsCard(ctx, r, stats, renderResetConfirmationPage(r.NewMenuContext(), stats))
	case route.Page == callback.PageResetScores:
		stats, err = resetStats(ctx, r, stats, route == newResetRoute(stats))
	}
	if err != nil {
		return err
	}
	return showWithStatsCard(ctx, r, stats, renderOwnStatsPage(r.NewMenuContext(), stats, r.IsAnonymous()))
}

func showOtherStats(ctx context.Context, r *pages.Request, route callback.Route) error {
	if r.Reply == nil {
		return r.Prompt(route)
	}
	target, kind, err := resolveReply(ctx, r)
	if err := cmp.Or(err, checkHasPublicStats(target, kind)); err != nil {
		return err
	}
	stats, err := loadStats(ctx, r, target)
	if err != nil {
		return err
	}
	return showWithStatsCard(ctx, r, stats, renderOtherStatsPage(r.NewMenuContext(), stats))
}

// renderStats returns the response to /stats, with a reset button if isOwn is true.
func renderStats(l i18n.Localizer, stats record.Stats, isOwn bool) bots.Screen {
	screen := bots.Screen{Text: formatStats(l, stats, nil)}
	if isOwn {
		screen.Buttons = [][]bots.Button{{board.NewActionButton(l, newResetAction(stats), callback.ActionAskReset, bots.Gray)}}
	}
	return screen
}

// renderStatsResetConfirmation confirms a reset from a /stats message.
func renderStatsResetConfirmation(l i18n.Localizer, stats record.Stats) bots.Screen {
	action := newResetAction(stats)
	return bots.Screen{
		Text: formatResetConfirmation(l, stats),
		// Cancel is at the position of the button that was just pressed, so a double press resets nothing.
		Buttons: [][]bots.Button{{board.NewActionButton(l, action, callback.ActionCancelReset, bots.Gray),
			board.NewActionButton(l, action, callback.ActionConfirmReset, bots.Red)}},
	}
}

// renderOwnStatsPage shows the menu owner's stats. If isAnonymous is true, they are those of the default persona.
func renderOwnStatsPage(c widget.MenuContext, stats record.Stats, isAnonymous bool) bots.Screen {
	return c.RenderSubmenu(formatStats(c.Localizer, stats, formatAnonymousNotice(c, isAnonymous)), widget.HomeRoute,
		widget.Row{c.NewPageLink("reset", callback.PageConfirmReset)},
		c.NewPickerRow("find", callback.Route{Page: callback.PageFindPlayer}, bots.PersonPicker))
}

func renderOtherStatsPage(c widget.MenuContext, stats record.Stats) bots.Screen {
	// The button cannot name an account on another platform. The list of recent opponents can.
	var blockRow widget.Row
	if id := bots.UserID(stats.ID); strings.HasPrefix(string(c.Owner), strings.TrimSuffix(string(id), id.LocalID())) {
		blockRow = widget.Row{c.NewLink("block", callback.Route{Page: callback.PageBlock, StringArg: id.LocalID()})}
	}
	return c.RenderSubmenu(formatStats(c.Localizer, stats, nil), callback.Route{Page: callback.PagePlayerStats}, blockRow,
		c.NewPickerRow("find", callback.Route{Page: callback.PageFindPlayer}, bots.PersonPicker))
}

// renderResetConfirmationPage confirms a reset from within the menu.
func renderResetConfirmationPage(c widget.MenuContext, stats record.Stats) bots.Screen {
	return c.RenderConfirmation(formatResetConfirmation(c.Localizer, stats), "scores.cancel", callback.Route{Page: callback.PagePlayerStats},
		"scores.reset", newResetRoute(stats))
}

// newResetRoute is valid only for this owner, persona and version of stats.
func newResetRoute(stats record.Stats) callback.Route {
	return callback.Route{Page: callback.PageResetScores, StringArg: callback.ComputeShortHash(newResetAction(stats).Encode())}
}

func formatAnonymousNotice(c widget.MenuContext, isAnonymous bool) bots.Text {
	return c.FormatIf(isAnonymous && !c.Public, "stats.anonymous", nil)
}

func formatResetConfirmation(l i18n.Localizer, stats record.Stats) bots.Text {
	return formatStats(l, stats, l.Format("stats.confirm", i18n.Args{"player": l.FormatShortName(stats.Person)}))
}

func formatStats(l i18n.Localizer, stats record.Stats, footer bots.Text) bots.Text {
	heading := i18n.JoinLines(l.Format("stats.totals", board.NewTallyArgs(stats.TotalTally())),
		l.Format("stats.owner", i18n.Args{"player": l.FormatPerson(stats.Person)}))
	tallies := []bots.Text{l.Format("stats.people", board.NewTallyArgs(stats.HumanTally))}
	for _, level := range i18n.ListLevels(stats.TallyByLevel[match.LevelLLM].GameCount() > 0) {
		args := board.NewTallyArgs(stats.TallyByLevel[level])
		args["level"] = l.FormatLevel(level)
		tallies = append(tallies, l.Format("stats.cpu", args))
	}
	if stats.AugmentedTally.GameCount() > 0 {
		tallies = append(tallies, l.Format("stats.augmented", board.NewTallyArgs(stats.AugmentedTally)))
	}
	streakLines := []bots.Text{l.FormatPlural("stats.streak", stats.Streak, i18n.Args{"best": i18n.FormatNumber(stats.BestStreak)})}
	if len(stats.RecentOutcomes) > 0 {
		streakLines = append(streakLines, formatRecentOutcomes(l, stats.RecentOutcomes))
	}
	return board.FitListToCaption(formatOpponentTallies(l, stats.OpponentTallies), func(opponents []bots.Text) bots.Text {
		headToHead := l.FormatIf(len(opponents) > 0, "stats.opponents", i18n.Args{"opponents": i18n.JoinLines(opponents...)})
		return i18n.JoinParagraphs(heading, i18n.JoinLines(tallies...), i18n.JoinLines(streakLines...), formatRatings(l, stats.Ratings), headToHead, footer)
	})
}

// formatRecentOutcomes puts the latest outcome last, as the stats card does.
func formatRecentOutcomes(l i18n.Localizer, outcomes []record.Outcome) bots.Text {
	var icons []bots.Text
	for _, outcome := range slices.Backward(outcomes) {
		icons = append(icons, l.Format("outcome_icon."+i18n.Key(outcome), nil))
	}
	return l.Format("stats.recent_outcomes", i18n.Args{"outcomes": i18n.Join("", icons)})
}

func formatRatings(l i18n.Localizer, ratings []record.GameRating) bots.Text {
	var texts []bots.Text
	hasProvisional := false
	for _, r := range ratings {
		texts = append(texts, l.Format("stats.rating", i18n.Args{"game": l.FormatGameText(r.Game, "name"), "rating": board.FormatRating(l, r.Rating)}))
		hasProvisional = hasProvisional || r.IsProvisional()
	}
	return l.FormatIf(texts != nil, "stats.ratings", i18n.Args{"ratings": i18n.Join(" · ", texts), "legend": l.FormatIf(hasProvisional, "stats.provisional", nil)})
}

func formatOpponentTallies(l i18n.Localizer, opponents []record.OpponentTally) (texts []bots.Text) {
	var people []match.Person
	for _, opponent := range opponents {
		people = append(people, opponent.Person)
	}
	for i, name := range l.FormatDistinctNames(people) {
		args := board.NewTallyArgs(opponents[i].Tally)
		args["opponent"] = name
		texts = append(texts, l.Format("stats.opponent", args))
	}
	return texts
}

func newResetAction(stats record.Stats) callback.Action {
	return callback.Action{Kind: callback.ActionAskReset, Owner: stats.ID, Persona: stats.Persona, Version: stats.Version}
}

var cardResultByOutcome = map[record.Outcome]render.Result{record.OutcomeWin: render.ResultWin, record.OutcomeDraw: render.ResultDraw, record.OutcomeLoss: render.ResultLoss}

// renderStatsCard returns the picture of stats. trend is the history of stats.Ratings[0].
func renderStatsCard(c widget.MenuContext, stats record.Stats, trend []rating.Change) *bots.Picture {
	total := stats.TotalTally()
	card := render.StatsCard{Theme: render.Theme(c.Theme), Wins: total.Wins, Draws: total.Draws, Losses: total.Losses}
	for _, outcome := range slices.Backward(stats.RecentOutcomes) {
		if result, ok := cardResultByOutcome[outcome]; ok {
			card.RecentResults = append(card.RecentResults, result)
		}
	}
	alt := []bots.Text{c.Format("alt.stats", board.NewTallyArgs(total))}
	if len(stats.Ratings) > 0 {
		current := stats.Ratings[0]
		for _, change := range trend {
			card.Ratings = append(card.Ratings, board.RoundRating(change.Before))
		}
		card.Ratings, card.Provisional = append(card.Ratings, board.RoundRating(current.Rating)), current.IsProvisional()
		args := i18n.Args{"game": c.FormatGameText(current.Game, "name"), "from": i18n.FormatNumber(card.Ratings[0]), "to": board.FormatRating(c.Localizer, current.Rating)}
		alt = append(alt, c.Format("alt.trend", args))
	}
	return &bots.Picture{Key: card.Key(), Alt: i18n.Join(" ", alt).String(), PNG: card.EncodePNG}
}
