package menu

import (
	"cmp"
	"context"
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/community"
	"noughts/engine/match"
)

var cooldownChoices = []time.Duration{0, 30 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour}

func (f *Feature) showCommunity(_ context.Context, r *pages.Request, _ callback.Route) error {
	return r.Show(renderCommunity(r.NewMenuContext(), r.Rules, toFieldViews(f.listRuleFields(r))))
}

func (f *Feature) listRuleFields(r *pages.Request) []editableField {
	game, theme := r.Rules.Game, board.ResolveTheme("", r.Rules.Theme)
	if _, known := engine.FindGame(game); !known {
		game = engine.Games[0].ID
	}
	saveTheme := f.newRuleSaver(r, func(rules *community.Rules, theme match.Theme) { rules.Theme = theme },
		func(message *matches.Message) { message.Theme = r.Rules.Theme })
	saveLanguage := f.newRuleSaver(r, func(rules *community.Rules, language match.Language) { rules.Language = language },
		func(message *matches.Message) {
			message.Language = r.ResolveBoardLanguage(message.Language)
			message.Redraw(outbox.PriorityConfirmed)
		})
	return []editableField{
		newField(r, callback.FieldCooldown, r.Rules.Cooldown, cooldownChoices, newCooldownValue,
			f.newRuleSaver(r, func(rules *community.Rules, cooldown time.Duration) { rules.Cooldown = cooldown }, nil)),
		newField(r, callback.FieldDefaultGame, game, i18n.ListGameIDs(), newGameValue,
			f.newRuleSaver(r, func(rules *community.Rules, game engine.GameID) { rules.Game = game }, nil)),
		newField(r, callback.FieldDefaultClock, r.Rules.Clock, append(slices.Clone(match.Clocks), ""), newClockFormatter(r),
			f.newRuleSaver(r, func(rules *community.Rules, clock match.Clock) { rules.Clock = clock }, nil)),
		withThemePreview(r, newField(r, callback.FieldDefaultTheme, match.Theme(theme), board.ListThemes(), newThemeValue, saveTheme), theme),
		newField(r, callback.FieldBoardLanguage, r.Rules.Language, listLanguageChoices(), newLanguageValue, saveLanguage),
	}
}

// newRuleSaver stores a value in the community's rules with assign. After the response,
// applyToMessage, if not nil, is called for each live match's message in this chat.
func (f *Feature) newRuleSaver[T any](r *pages.Request, assign func(*community.Rules, T), applyToMessage func(*matches.Message)) saveFunc[T] {
	return func(ctx context.Context, value T) error {
		if err := updateRules(ctx, r, func(rules *community.Rules) error {
			assign(rules, value)
			return nil
		}); err != nil || applyToMessage == nil {
			return err
		}
		f.runAfterResponse(r, func() error {
			return f.Matches.UpdateChatMatches(r.Request, func(_ *matches.Update, message *matches.Message) error {
				applyToMessage(message)
				return nil
			})
		})
		return nil
	}
}

func updateRules(ctx context.Context, r *pages.Request, mutate func(*community.Rules) error) (err error) {
	r.Rules, err = r.Store.UpdateCommunity(ctx, r.Rules.ID, mutate)
	return err
}

func showChannels(_ context.Context, r *pages.Request, route callback.Route) error {
	return r.Show(renderChannels(r.NewMenuContext(), r.Rules, r.Community.Channel.ID, callback.Route{Page: callback.PageChannels, PageIndex: route.PageIndex}))
}

func updateChannels(ctx context.Context, r *pages.Request, route callback.Route) error {
	if err := updateRules(ctx, r, func(rules *community.Rules) error {
		switch route.Page {
		case callback.PageAllowChannel:
			return rules.AllowChannel(community.NamedID(r.Community.Channel))
		case callback.PageRemoveChannel:
			rules.Channels = removeByHash(rules.Channels, route.StringArg)
		default:
			rules.Channels = nil
		}
		return nil
	}); err != nil {
		return err
	}
	return showChannels(ctx, r, route)
}

func showRoles(_ context.Context, r *pages.Request, route callback.Route) error {
	return r.Show(renderRoles(r.NewMenuContext(), r.Rules, callback.Route{Page: callback.PageRoles, PageIndex: route.PageIndex}))
}

func updateRoles(ctx context.Context, r *pages.Request, route callback.Route) error {
	if err := updateRules(ctx, r, func(rules *community.Rules) error {
		switch route.Page {
		case callback.PageAllowRole:
			if r.Reply == nil || len(r.Reply.Roles) != 1 {
				return errNoRoleSelected
			}
			return rules.AllowRole(community.NamedID(r.Reply.Roles[0]))
		case callback.PageRemoveRole:
			rules.Roles = removeByHash(rules.Roles, route.StringArg)
		default:
			rules.Roles, rules.AdminsOnly = nil, route.Page == callback.PageAllowAdminsOnly
		}
		return nil
	}); err != nil {
		return err
	}
	return showRoles(ctx, r, route)
}

func removeByHash(entries []community.NamedID, idHash string) []community.NamedID {
	return slices.DeleteFunc(entries, func(entry community.NamedID) bool { return callback.ComputeShortHash(entry.ID) == idHash })
}

var communityRoute = callback.Route{Page: callback.PageCommunity}

func renderCommunity(c widget.MenuContext, rules community.Rules, fields []fieldView) bots.Screen {
	text := i18n.JoinParagraphs(c.Format("community", nil),
		i18n.JoinLines(formatChannels(c.Localizer, rules), formatRoles(c.Localizer, rules), formatFieldSummary(c, fields)))
	channels, roles := c.NewPageLink("channels", callback.PageChannels), c.NewPageLink("roles", callback.PageRoles)
	return c.RenderSubmenu(text, settingsRoute, append([]widget.Row{{channels, roles}}, buildFieldRows(c, 2, fields)...)...)
}

func formatChannels(l i18n.Localizer, rules community.Rules) bots.Text {
	if len(rules.Channels) == 0 {
		return l.Format("channels.line", i18n.Args{"value": l.Format("channels.all", nil)})
	}
	return l.Format("channels.line", i18n.Args{"value": formatNameList(l, rules.Channels)})
}

func formatRoles(l i18n.Localizer, rules community.Rules) bots.Text {
	value := l.Format("roles.all", nil)
	if rules.AdminsOnly {
		value = l.Format("roles.admins", nil)
	} else if len(rules.Roles) > 0 {
		value = l.Format("roles.some", i18n.Args{"roles": formatNameList(l, rules.Roles)})
	}
	return l.Format("roles.line", i18n.Args{"value": value})
}

// formatNameList returns the first maxNames names of list, followed by the count of the rest.
func formatNameList(l i18n.Localizer, list []community.NamedID) bots.Text {
	const maxNames = 3
	var names []bots.Text
	for _, item := range list[:min(len(list), maxNames)] {
		names = append(names, formatNamedID(l, item))
	}
	return append(i18n.Join(", ", names), l.FormatIf(len(list) > maxNames, "community.more", i18n.Args{"count": i18n.FormatNumber(len(list) - maxNames)})...)
}

func formatNamedID(l i18n.Localizer, item community.NamedID) bots.Text {
	return l.FormatName(i18n.ShortenName(cmp.Or(item.Name, "#"+item.ID)))
}

func buildRemoveButtons(c widget.MenuContext, list []community.NamedID, page callback.Page, pageIndex int) (buttons widget.Row) {
	for _, item := range list {
		target := callback.Route{Page: page, StringArg: callback.ComputeShortHash(item.ID), PageIndex: pageIndex}
		buttons = append(buttons, newRemoveButton(c, formatNamedID(c.Localizer, item), target))
	}
	return buttons
}

// renderChannels lists the channels or topics in which matches are allowed.
func renderChannels(c widget.MenuContext, rules community.Rules, currentChannelID string, route callback.Route) bots.Screen {
	var actions widget.Row
	if !slices.ContainsFunc(rules.Channels, func(channel community.NamedID) bool { return channel.ID == currentChannelID }) {
		actions = widget.Row{c.NewPageLink("allow_channel", callback.PageAllowChannel)}
	}
	actions = append(actions, widget.MarkSelected(len(rules.Channels) == 0, c.NewPageLink("all_channels", callback.PageAllowAllChannels)))
	text := i18n.JoinParagraphs(c.Format("channels", i18n.Args{"max": i18n.FormatNumber(community.MaxListLength)}),
		formatChannels(c.Localizer, rules), c.FormatIf(len(rules.Channels) > 0, "community.remove", nil))
	items := buildRemoveButtons(c, rules.Channels, callback.PageRemoveChannel, route.PageIndex)
	return c.RenderList(widget.List{Text: text, Items: items, Columns: 2, FooterRows: []widget.Row{actions}, Route: route, BackRoute: communityRoute})
}

func renderRoles(c widget.MenuContext, rules community.Rules, route callback.Route) bots.Screen {
	footerRows := []widget.Row{{
		widget.MarkSelected(!rules.RestrictsMembers(), c.NewPageLink("members", callback.PageAllowEveryone)),
		widget.MarkSelected(rules.AdminsOnly, c.NewPageLink("admins", callback.PageAllowAdminsOnly)),
	}}
	if c.Limits.SupportsRoles {
		footerRows = append(footerRows, c.NewPickerRow("role", callback.Route{Page: callback.PageAllowRole}, bots.RolePicker))
	}
	text := i18n.JoinParagraphs(c.Format("roles", nil), c.FormatIf(c.Limits.SupportsRoles, "roles.limit", i18n.Args{"max": i18n.FormatNumber(community.MaxListLength)}),
		formatRoles(c.Localizer, rules), c.FormatIf(len(rules.Roles) > 0, "community.remove", nil))
	items := buildRemoveButtons(c, rules.Roles, callback.PageRemoveRole, route.PageIndex)
	return c.RenderList(widget.List{Text: text, Items: items, Columns: 2, FooterRows: footerRows, Route: route, BackRoute: communityRoute})
}
