package menu

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
)

const maxRecentOpponentButtons = 12

var opponentListRoute = callback.Route{Page: callback.PageFieldValues, Field: callback.FieldOpponent}

// showRecentOpponents lists people to challenge if route.Field is set, and otherwise people to block.
func showRecentOpponents(ctx context.Context, r *pages.Request, route callback.Route) error {
	people, err := r.ListRecentOpponents(ctx)
	if err != nil {
		return err
	}
	return r.Show(renderRecentOpponents(r.NewMenuContext(), people[:min(len(people), maxRecentOpponentButtons)], route))
}

// findRecentOpponent returns the person whose button in the list of recent opponents has route.
func findRecentOpponent(ctx context.Context, r *pages.Request, route callback.Route) (match.Person, error) {
	people, err := r.ListRecentOpponents(ctx)
	if err != nil {
		return match.Person{}, err
	} else if index := route.IntArg - 1; index >= 0 && index < len(people) && hashPerson(people[index]) == route.StringArg {
		return people[index], nil
	}
	return match.Person{}, i18n.ErrStaleMenu
}

func renderRecentOpponents(c widget.MenuContext, people []match.Person, route callback.Route) bots.Screen {
	list, page := widget.List{Text: c.Format("recent.block", nil), Columns: 2, Route: route, BackRoute: callback.Route{Page: callback.PageBlockedPlayers}}, callback.PageBlock
	if route.Field != "" {
		list.Text, list.BackRoute, page = c.Format("recent.challenge", nil), opponentListRoute, callback.PagePickOpponent
	}
	for i, name := range c.FormatDistinctNames(people) {
		list.Items = append(list.Items, c.NewButton(name.String(), callback.Route{Page: page, StringArg: hashPerson(people[i]), IntArg: i + 1}))
	}
	list.Text = i18n.JoinParagraphs(list.Text, c.FormatIf(len(people) == 0, "recent.empty", nil))
	return c.RenderList(list)
}
