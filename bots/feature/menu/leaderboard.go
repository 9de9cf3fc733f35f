package menu

import (
	"context"
	"slices"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/render"
)

// handleLeaderboard accepts a game and the keyword for everyone, in any order. Its response is public, except to a persona.
func handleLeaderboard(ctx context.Context, r *pages.Request, command bots.Command) error {
	route := callback.Route{Page: callback.PageLeaderboard}
	for _, input := range i18n.GroupKeywords(command.Args) {
		switch game, known := engine.FindGame(engine.GameID(i18n.ResolveKeyword(input))); {
		case i18n.IsGlobalKeyword(input):
			route.IsGlobal = true
		case !known:
			return i18n.QuotedInputError{UserError: i18n.ErrUnknownGame, Input: input}
		case route.StringArg != "" && route.StringArg != string(game.ID):
			return i18n.ErrMultipleGames
		default:
			route.StringArg = string(game.ID)
		}
	}
	return showLeaderboard(ctx, r, route)
}

func showLeaderboard(ctx context.Context, r *pages.Request, route callback.Route) (err error) {
	preferPrivateViewForPersona(r)
	view := leaderboardView{Game: resolveOptions(r).Game, IsGlobal: route.IsGlobal || r.Rules.ID == "", IsOwnerListed: r.Profile.Settings.OnGlobalLeaderboard}
	if game, known := engine.FindGame(engine.GameID(route.StringArg)); known {
		view.Game = game.ID
	}
	communityID := r.Rules.ID
	if view.IsGlobal {
		communityID = ""
	}
	if view.Leaderboard, err = r.Store.LoadLeaderboard(ctx, communityID, view.Game, resolveStatsOwner(r), leaderboardSize); err != nil {
		return err
	}
	screen := renderLeaderboard(r.NewMenuContext(), view)
	if r.ShowsPictures() {
		screen.Picture = renderLeaderboardCard(r.NewMenuContext(), view)
	}
	return r.Show(screen)
}

func showLeaderboardGames(_ context.Context, r *pages.Request, route callback.Route) error {
	if _, known := engine.FindGame(engine.GameID(route.StringArg)); !known {
		return i18n.ErrStaleMenu
	}
	return r.Show(renderLeaderboardGames(r.NewMenuContext(), route))
}

const leaderboardSize = 10

type leaderboardView struct {
	record.Leaderboard
	Game engine.GameID
	// IsGlobal selects the global leaderboard instead of the current community's.
	IsGlobal bool
	// IsOwnerListed is true if the menu's owner allows their name on the global leaderboard.
	IsOwnerListed bool
}

func renderLeaderboard(c widget.MenuContext, v leaderboardView) bots.Screen {
	route, headingKey := callback.Route{Page: callback.PageLeaderboard, StringArg: string(v.Game), IsGlobal: v.IsGlobal}, i18n.Key("leaderboard.community")
	if v.IsGlobal {
		headingKey = "leaderboard.global"
	}
	text := board.FitListToCaption(v.formatStandings(c.Localizer, c.Owner), func(standings []bots.Text) bots.Text {
		heading := c.Format(headingKey, i18n.Args{"game": c.FormatGameText(v.Game, "name")})
		return i18n.JoinParagraphs(heading, i18n.JoinLines(standings...), v.formatOwnRank(c.Localizer), v.formatLegend(c.Localizer))
	})
	gamesRoute, otherScopeRoute := route, route
	gamesRoute.Page, otherScopeRoute.IsGlobal = callback.PageLeaderboardGames, !route.IsGlobal
	buttons := widget.Row{c.NewLink("game", gamesRoute)}
	if c.InCommunity && v.IsGlobal {
		buttons = append(buttons, c.NewLink("community_scope", otherScopeRoute))
	} else if c.InCommunity {
		buttons = append(buttons, c.NewLink("global_scope", otherScopeRoute))
	}
	return c.RenderSubmenu(text, widget.HomeRoute, buttons)
}

func (v leaderboardView) formatStandings(l i18n.Localizer, owner match.PlayerID) (texts []bots.Text) {
	people := make([]match.Person, len(v.TopStandings))
	for i, standing := range v.TopStandings {
		if people[i] = standing.Person; v.IsGlobal && !v.IsOwnerListed && standing.ID == owner {
			people[i] = match.Person{}
		}
	}
	for i, name := range l.FormatDistinctNames(people) {
		standing := v.TopStandings[i]
		args := board.NewTallyArgs(standing.Tally)
		args["rank"], args["rating"], args["player"] = formatRank(l, standing.Rank), board.FormatRating(l, standing.Rating), name
		if people[i].ID == "" && v.isOwnStanding(standing, owner) {
			args["player"] = l.Format("leaderboard.you", nil)
		} else if people[i].ID == "" {
			args["player"] = l.Format("leaderboard.hidden", nil)
		}
		texts = append(texts, l.Format("leaderboard.line", args))
	}
	return texts
}

func (v leaderboardView) isOwnStanding(standing record.Standing, owner match.PlayerID) bool {
	return v.OwnStanding != nil && standing.ID == owner && standing.Persona == v.OwnStanding.Persona
}

func formatRank(l i18n.Localizer, rank int) bots.Text {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return i18n.NewPlainText(medals[rank-1])
	}
	return l.Format("leaderboard.rank", i18n.Args{"rank": i18n.FormatNumber(rank)})
}

func (v leaderboardView) formatOwnRank(l i18n.Localizer) bots.Text {
	switch {
	case v.PlayerCount == 0:
		return l.Format("leaderboard.empty", nil)
	case v.OwnStanding == nil:
		return l.Format("leaderboard.unranked", nil)
	}
	return l.Format("leaderboard.own", i18n.Args{"rank": i18n.FormatNumber(v.OwnStanding.Rank), "players": i18n.FormatNumber(v.PlayerCount), "rating": board.FormatRating(l, v.OwnStanding.Rating)})
}

func (v leaderboardView) formatLegend(l i18n.Localizer) bots.Text {
	hasProvisional := slices.ContainsFunc(v.TopStandings, func(s record.Standing) bool { return s.IsProvisional() }) || v.OwnStanding != nil && v.OwnStanding.IsProvisional()
	hasHiddenName := v.IsGlobal && v.OwnStanding != nil && !v.IsOwnerListed || slices.ContainsFunc(v.TopStandings, func(s record.Standing) bool { return s.ID == "" })
	return i18n.JoinParagraphs(l.FormatIf(hasProvisional, "leaderboard.provisional", nil), l.FormatIf(hasHiddenName, "leaderboard.opt_in", nil))
}

func renderLeaderboardGames(c widget.MenuContext, route callback.Route) bots.Screen {
	backRoute := callback.Route{Page: callback.PageLeaderboard, StringArg: route.StringArg, IsGlobal: route.IsGlobal}
	list := widget.List{Text: c.Format("leaderboard.games", nil), Columns: 3, Route: route, BackRoute: backRoute}
	for _, game := range i18n.ListGameIDs() {
		target := backRoute
		target.StringArg = string(game)
		list.Items = append(list.Items, widget.MarkSelected(target == backRoute, c.NewButton(c.FormatGameText(game, "name").String(), target)))
	}
	return c.RenderList(list)
}

// renderLeaderboardCard returns the picture of the top standings, or nil if there are none.
func renderLeaderboardCard(c widget.MenuContext, v leaderboardView) *bots.Picture {
	if len(v.TopStandings) == 0 {
		return nil
	}
	card := render.LeaderboardCard{Theme: render.Theme(c.Theme)}
	appendStanding := func(s record.Standing, isOwn bool) {
		card.Standings = append(card.Standings, render.Standing{Rank: s.Rank, Points: board.RoundRating(s.Rating), Provisional: s.IsProvisional(), IsViewer: isOwn})
	}
	var ratings []bots.Text
	for _, standing := range v.TopStandings {
		appendStanding(standing, v.isOwnStanding(standing, c.Owner))
		ratings = append(ratings, board.FormatRating(c.Localizer, standing.Rating))
	}
	if v.OwnStanding != nil && !slices.ContainsFunc(card.Standings, func(s render.Standing) bool { return s.IsViewer }) {
		appendStanding(*v.OwnStanding, true)
	}
	alt := c.Format("alt.leaderboard", i18n.Args{"game": c.FormatGameText(v.Game, "name"), "ratings": i18n.Join(", ", ratings)})
	return &bots.Picture{Key: card.Key(), Alt: alt.String(), PNG: card.EncodePNG}
}
