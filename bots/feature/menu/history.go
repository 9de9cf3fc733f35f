package menu

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
	"noughts/engine/record"
)

func showHistory(ctx context.Context, r *pages.Request, route callback.Route) error {
	history, err := r.Store.LoadHistory(ctx, resolveStatsOwner(r), route.PageIndex, HistoryPageSize)
	if err != nil {
		return err
	}
	return r.Show(renderHistory(r.NewMenuContext(), resolveStatsOwner(r), history, r.IsAnonymous()))
}

func showReplay(ctx context.Context, r *pages.Request, route callback.Route) error {
	if hasPlayed, err := r.Store.HasPlayedMatch(ctx, resolveStatsOwner(r), route.MatchID()); err != nil || !hasPlayed {
		return cmp.Or[error](err, i18n.ErrNotInHistory)
	}
	stored, err := r.Store.Load(ctx, route.MatchID())
	if err != nil {
		return err
	}
	return r.Show(renderReplay(r.NewMenuContext(), r.NewReplayView(stored), route))
}

// HistoryPageSize is the number of matches on a page of the history.
const HistoryPageSize = 8

func renderHistory(c widget.MenuContext, player match.Person, history record.History, isAnonymous bool) bots.Screen {
	var texts []bots.Text
	var buttons widget.Row
	for i, game := range history.Games {
		texts = append(texts, formatHistoryEntry(c.Localizer, i+1, game))
		target := callback.Route{Page: callback.PageReplay, StringArg: callback.EncodeMatchID(game.MatchID), PageIndex: history.PageIndex}
		button := c.NewButton(strconv.Itoa(i+1), target)
		button.AccessibleLabel = texts[i].String()
		buttons = append(buttons, button)
	}
	footer := c.Format("history.empty", nil)
	if buttons != nil {
		footer = c.Format("history.open", nil)
	}
	if history.PageCount > 1 {
		footer = i18n.JoinLines(widget.FormatPageNumber(c.Localizer, history.PageIndex, history.PageCount), footer)
	}
	text := board.FitListToCaption(texts, func(texts []bots.Text) bots.Text {
		heading := c.Format("history", i18n.Args{"player": c.FormatShortName(player)})
		return i18n.JoinParagraphs(heading, i18n.JoinLines(texts...), footer, formatAnonymousNotice(c, isAnonymous))
	})
	pager := c.NewPager(history.PageIndex, history.PageCount-1, func(page int) callback.Route {
		return callback.Route{Page: callback.PageHistory, PageIndex: page}
	})
	return c.RenderSubmenu(text, widget.HomeRoute, append(slices.Collect(slices.Chunk(buttons, HistoryPageSize/2)), pager)...)
}

func formatHistoryEntry(l i18n.Localizer, number int, game record.HistoryEntry) bots.Text {
	line := l.Format("history.game", i18n.Args{
		"number": i18n.FormatNumber(number), "outcome": l.Format("outcome."+i18n.Key(game.Outcome), nil), "game": l.FormatGameText(game.Game, "name"),
		"opponents": formatOpponents(l, game.Opponents), "date": i18n.NewPlainText(game.EndedAt.UTC().Format(l.Lookup("history.date"))),
	})
	if game.RatingChange != nil {
		return l.Format("history.change", i18n.Args{"line": line, "rating": board.FormatRating(l, game.RatingChange.After), "change": board.FormatRatingDelta(*game.RatingChange)})
	}
	return line
}

func formatOpponents(l i18n.Localizer, opponents []match.Player) bots.Text {
	if len(opponents) == 0 {
		return l.Format("history.device", nil)
	}
	var names []bots.Text
	for _, opponent := range opponents {
		if opponent.IsCPU() {
			names = append(names, l.Format("history.cpu", i18n.Args{"level": l.FormatLevel(opponent.Level)}))
		} else {
			names = append(names, l.FormatShortName(opponent.Person))
		}
	}
	return l.Format("history.versus", i18n.Args{"opponents": i18n.Join(l.Lookup("list.and"), names)})
}

// renderReplay shows the match after route.IntArg turns.
func renderReplay(c widget.MenuContext, v widget.ReplayView, route callback.Route) bots.Screen {
	m := v.MatchWithShortNames()
	snapshot := m.ComputeSnapshot(route.IntArg)
	b := board.NewSnapshotBoard(c.Localizer, snapshot, c.Limits, c.Theme)
	var actions widget.Row
	if !m.IsLive() {
		reviewRoute := route.WithIntArg(0)
		reviewRoute.Page = callback.PageReview
		actions = widget.Row{c.NewLink("review", reviewRoute), c.NewLink("share", callback.Route{Page: callback.PageShareReplay, StringArg: route.StringArg})}
	}
	heading := i18n.JoinLines(board.FormatTitle(c.Localizer, m), board.FormatPlayers(c.Localizer, m))
	body := append([]bots.Text{widget.FormatReplayTurn(c.Localizer, m, snapshot)}, formatReplayEvents(c.Localizer, v, m, snapshot)...)
	pager := c.NewPager(snapshot.Turn, m.TurnCount(), route.WithIntArg)
	return c.RenderReplayPage(v, b, heading, i18n.JoinLines(body...), route, pager, actions)
}

// formatReplayEvents returns the eliminations up to snapshot and, after the last turn, the result.
func formatReplayEvents(l i18n.Localizer, v widget.ReplayView, m match.Match, snapshot match.TurnSnapshot) (texts []bots.Text) {
	switch {
	case snapshot.Turn < m.TurnCount():
		for _, seat := range snapshot.EliminatedSeats {
			texts = append(texts, l.Format("elimination."+i18n.Key(m.Player(seat).Elimination), board.NewSeatArgs(l, m, seat)))
		}
		return texts
	case m.IsLive():
		return append(board.FormatEliminations(l, m), l.Format("replay.live", nil))
	}
	if texts = append(board.FormatEliminations(l, m), board.FormatEnding(l, m)); len(v.Ratings) > 0 {
		texts = append(texts, board.FormatRatingChanges(l, m, v.Ratings))
	}
	return texts
}
