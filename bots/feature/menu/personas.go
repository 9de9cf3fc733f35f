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

func showPersonas(_ context.Context, r *pages.Request, route callback.Route) error {
	return r.Show(renderPersonas(r.NewMenuContext(), r.Profile, r.Rules.ID, route))
}

func selectPersona(ctx context.Context, r *pages.Request, route callback.Route) error {
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error { return p.SelectPersona(match.PersonaID(route.IntArg)) }); err != nil {
		return err
	}
	return showHomeWithNotice(r, "")
}

func addPersona(ctx context.Context, r *pages.Request, route callback.Route) error {
	if len(r.Profile.ListNamedPersonas()) >= profile.MaxPersonas {
		// This precedes the prompt, so that nobody types a name in vain.
		return profile.ErrTooManyPersonas
	} else if r.Reply == nil {
		return r.Prompt(route)
	}
	name, err := i18n.ParsePersonaName(r.Reply.Text)
	if err != nil {
		return err
	}
	var universe profile.Universe
	if !route.IsGlobal && r.Rules.ID != "" {
		if r.Continuation = r.NewFetchContinuation(&r.Community.Name); r.Continuation != nil {
			return nil
		}
		universe = profile.Universe{ID: r.Rules.ID, Name: r.Community.Name.Value}
	}
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error { return p.AddPersona(name, universe) }); err != nil {
		return err
	}
	return showHomeWithNotice(r, "")
}

func showDeletablePersonas(_ context.Context, r *pages.Request, route callback.Route) error {
	return r.Show(renderDeletablePersonas(r.NewMenuContext(), r.Profile, route))
}

// findNamedPersona returns the persona that route refers to, unless that is the default or Anonymous.
func findNamedPersona(r *pages.Request, route callback.Route) (match.Person, error) {
	persona, err := r.Profile.FindPersona(match.PersonaID(route.IntArg))
	if persona.ID <= 0 {
		err = profile.ErrNoSuchPersona
	}
	return persona.ToPerson(r.Profile.Account), err
}

func showDeletePersonaConfirmation(_ context.Context, r *pages.Request, route callback.Route) error {
	persona, err := findNamedPersona(r, route)
	if err != nil {
		return err
	}
	return r.Show(renderDeletePersonaConfirmation(r.NewMenuContext(), persona))
}

func deletePersona(ctx context.Context, r *pages.Request, route callback.Route) error {
	persona, err := findNamedPersona(r, route)
	if err != nil {
		return err
	} else if route != newDeletePersonaRoute(persona) {
		// Persona IDs are reused after an erasure.
		return profile.ErrNoSuchPersona
	}
	live, err := r.Store.ListLiveByPlayer(ctx, persona.ID)
	if err != nil {
		return err
	}
	for _, stored := range live {
		if findSeatedPersona(r, stored.Match) == persona.Persona {
			// The result would create its record again.
			return errPersonaInLiveMatch
		}
	}
	// The records are deleted first, so that a failure leaves a persona that can be deleted again.
	if err := r.Store.DeletePersona(ctx, persona); err != nil {
		return err
	}
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error {
		p.RemovePersona(persona.Persona)
		return nil
	}); err != nil {
		return err
	}
	return showPersonas(ctx, r, callback.Route{Page: callback.PagePersonas})
}

func newCurrentPersonaArgs(l i18n.Localizer, p profile.Profile, communityID match.CommunityID) i18n.Args {
	usable := p.ListUsablePersonas(communityID)
	return i18n.Args{"player": formatPersonaNames(l, p.Account, usable)[slices.Index(usable, p.FindCurrentPersona(communityID))]}
}

func formatPersonaNames(l i18n.Localizer, account match.Person, personas []profile.Persona) []bots.Text {
	people := make([]match.Person, len(personas))
	for i, persona := range personas {
		people[i] = persona.ToPerson(account)
	}
	return l.FormatDistinctNames(people)
}

func buildPersonaButtons(c widget.MenuContext, account match.Person, personas []profile.Persona, target callback.Page) (buttons widget.Row) {
	for i, label := range formatPersonaNames(c.Localizer, account, personas) {
		buttons = append(buttons, c.NewButton(label.String(), callback.Route{Page: target, IntArg: int(personas[i].ID)}))
	}
	return buttons
}

// renderPersonas lists the personas that are usable in communityID.
func renderPersonas(c widget.MenuContext, p profile.Profile, communityID match.CommunityID, route callback.Route) bots.Screen {
	usable, current := p.ListUsablePersonas(communityID), p.FindCurrentPersona(communityID)
	items := buildPersonaButtons(c, p.Account, usable, callback.PageUsePersona)
	for i := range items {
		items[i] = widget.MarkSelected(usable[i].ID == current.ID, items[i])
	}
	actions := widget.Row{c.NewLink("persona.new", callback.Route{Page: callback.PageAddPersona, IsGlobal: true})}
	if c.InCommunity {
		actions = widget.Row{c.NewPageLink("persona.community", callback.PageAddPersona),
			c.NewLink("persona.global", callback.Route{Page: callback.PageAddPersona, IsGlobal: true})}
	}
	if len(p.ListNamedPersonas()) > 0 {
		actions = append(actions, c.NewPageLink("persona.delete", callback.PageDeletablePersonas))
	}
	hasUnusable := slices.ContainsFunc(p.ListNamedPersonas(), func(persona profile.Persona) bool { return !persona.IsUsableIn(communityID) })
	text := i18n.JoinParagraphs(
		c.Format("personas", i18n.Args{"account": c.FormatShortName(p.Account), "max": i18n.FormatNumber(profile.MaxPersonas)}),
		c.Format("personas.mark", nil), c.FormatIf(c.InCommunity, "personas.universes", nil), c.FormatIf(hasUnusable, "personas.elsewhere", nil),
		c.Format("home.player", newCurrentPersonaArgs(c.Localizer, p, communityID)),
	)
	return c.RenderList(widget.List{Text: text, Items: items, Columns: 2, FooterRows: []widget.Row{actions}, Route: route, BackRoute: widget.HomeRoute})
}

func renderDeletablePersonas(c widget.MenuContext, p profile.Profile, route callback.Route) bots.Screen {
	items := buildPersonaButtons(c, p.Account, p.ListNamedPersonas(), callback.PageConfirmDeletePersona)
	return c.RenderList(widget.List{Text: c.Format("personas.delete", nil), Items: items, Columns: 2, Route: route,
		BackRoute: callback.Route{Page: callback.PagePersonas}})
}

func renderDeletePersonaConfirmation(c widget.MenuContext, persona match.Person) bots.Screen {
	text := c.Format("personas.confirm", i18n.Args{"name": c.FormatShortName(persona), "universe": c.FormatUniverse(persona)})
	return c.RenderConfirmation(text, "cancel", callback.Route{Page: callback.PageDeletablePersonas}, "delete", newDeletePersonaRoute(persona))
}

// newDeletePersonaRoute includes a hash of the name, so that it cannot delete a later persona with the same ID.
func newDeletePersonaRoute(persona match.Person) callback.Route {
	return callback.Route{Page: callback.PageDeletePersona, StringArg: callback.ComputeShortHash(persona.Name), IntArg: int(persona.Persona)}
}
