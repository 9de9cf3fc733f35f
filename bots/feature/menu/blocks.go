package menu

import (
	"context"
	"slices"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
	"noughts/engine/profile"
)

func showBlockList(_ context.Context, r *pages.Request, route callback.Route) error {
	return r.Show(renderBlockList(r.NewMenuContext(), r.Profile.Settings.BlockedAccounts, callback.Route{Page: callback.PageBlockedPlayers, PageIndex: route.PageIndex}))
}

func blockPlayer(ctx context.Context, r *pages.Request, route callback.Route) error {
	if route.StringArg == "" && r.Reply == nil {
		return r.Prompt(route)
	}
	target, err := resolveBlockTarget(ctx, r, route)
	if err == nil {
		err = r.UpdateProfile(ctx, func(p *profile.Profile) error { return p.Block(target) })
	}
	if err != nil {
		return err
	}
	c := r.NewMenuContext()
	screen := renderBlockList(c, r.Profile.Settings.BlockedAccounts, callback.Route{Page: callback.PageBlockedPlayers})
	screen.Text = i18n.JoinParagraphs(screen.Text, c.FormatIf(target.ID == "", "blocked.unknown", i18n.Args{"name": c.FormatShortName(target)}))
	return r.Show(screen)
}

// resolveBlockTarget returns the person whom route or the reply names.
func resolveBlockTarget(ctx context.Context, r *pages.Request, route callback.Route) (match.Person, error) {
	if route.IntArg != 0 {
		return findRecentOpponent(ctx, r, route)
	} else if route.StringArg != "" {
		return r.Store.LoadAccount(ctx, match.PlayerID(r.Platform.NewUserID(route.StringArg)))
	}
	target, kind, err := resolveReply(ctx, r)
	if kind != bots.PersonHuman {
		err = errBlockBot
	}
	return target, err
}

func unblockPlayer(ctx context.Context, r *pages.Request, route callback.Route) error {
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error {
		// Personas of different accounts can have the same hash.
		if i := slices.IndexFunc(p.Settings.BlockedAccounts, func(other match.Person) bool { return hashPerson(other) == route.StringArg }); i >= 0 {
			p.Settings.BlockedAccounts = slices.Delete(p.Settings.BlockedAccounts, i, i+1)
		}
		return nil
	}); err != nil {
		return err
	}
	return showBlockList(ctx, r, route)
}

func renderBlockList(c widget.MenuContext, people []match.Person, route callback.Route) bots.Screen {
	picker := c.NewPickerRow("block.someone", callback.Route{Page: callback.PageBlock}, bots.PersonPicker)
	list := widget.List{Columns: 2, FooterRows: []widget.Row{picker, {c.NewPageLink("recent", callback.PageRecentOpponents)}}, Route: route, BackRoute: settingsRoute}
	for _, person := range people {
		target := callback.Route{Page: callback.PageUnblock, StringArg: hashPerson(person), PageIndex: route.PageIndex}
		list.Items = append(list.Items, newRemoveButton(c, formatBlockedName(c.Localizer, person), target))
	}
	summary := c.Format("blocked.none", nil)
	if len(people) > 0 {
		summary = c.Format("blocked.some", i18n.Args{"count": i18n.FormatNumber(len(people)), "max": i18n.FormatNumber(profile.MaxBlockedAccounts)})
	}
	list.Text = i18n.JoinParagraphs(c.Format("blocked", nil), summary)
	return c.RenderList(list)
}

// formatBlockedName returns the name of person or, if none is stored, the last 4 characters of person.ID. It shows no
// part of a persona's ID.
func formatBlockedName(l i18n.Localizer, person match.Person) bots.Text {
	if person.Persona == match.ErasedPersona {
		return l.FormatPerson(match.Person{ID: match.ErasedPlayerID})
	} else if id := []rune(person.ID); person.Name == "" {
		return l.Format("blocked.unnamed", i18n.Args{"id": l.FormatName(string(id[max(len(id)-4, 0):]))})
	}
	return l.FormatShortName(person)
}

func newRemoveButton(c widget.MenuContext, item bots.Text, target callback.Route) bots.Button {
	return c.NewButton(c.Format("link.remove", i18n.Args{"item": item}).String(), target)
}
