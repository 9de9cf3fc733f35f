package menu

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
)

func (f *Feature) showSettings(_ context.Context, r *pages.Request, _ callback.Route) error {
	return r.Show(renderSettings(r.NewMenuContext(), toFieldViews(f.listSettingFields(r))))
}

func (f *Feature) listSettingFields(r *pages.Request) []editableField {
	current := r.Profile.Settings
	challengers := newField(r, callback.FieldChallengers, current.ChallengePolicy,
		[]profile.ChallengePolicy{profile.AllowEveryone, profile.AllowPastOpponents, profile.AllowNobody}, newChallengersValue,
		f.newSettingSaver(r, func(s *profile.Settings, policy profile.ChallengePolicy) { s.ChallengePolicy = policy }, nil))
	challengers.Private = true
	// A new theme redraws nothing, or trying each one would exhaust the chats' rate limits.
	theme := newField(r, callback.FieldTheme, current.Theme, append(board.ListThemes(), ""), newThemeValue,
		f.newSettingSaver(r, func(s *profile.Settings, theme match.Theme) { s.Theme = theme },
			func(_ *matches.Update, person *match.Person, theme match.Theme) { person.Theme = theme }))
	saveLanguage := f.newSettingSaver(r, func(s *profile.Settings, language match.Language) { s.Language = language },
		func(u *matches.Update, person *match.Person, language match.Language) {
			person.Language = language
			setPrivateLanguage(u, person.ID, r.Localizer.Language())
		})
	return []editableField{
		newToggleField(r, callback.FieldQuickMoves, current.AutoAccept,
			f.newSettingSaver(r, func(s *profile.Settings, enabled bool) { s.AutoAccept = enabled }, applyQuickMoves)),
		newToggleField(r, callback.FieldPictures, !current.NoPictures,
			f.newSettingSaver(r, func(s *profile.Settings, enabled bool) { s.NoPictures = !enabled }, applyPictures)),
		newToggleField(r, callback.FieldListed, current.OnGlobalLeaderboard,
			f.newSettingSaver(r, func(s *profile.Settings, enabled bool) { s.OnGlobalLeaderboard = enabled }, nil)),
		challengers,
		withThemePreview(r, theme, r.Theme()),
		newField(r, callback.FieldLanguage, current.Language, listLanguageChoices(), newLanguageValue, saveLanguage),
	}
}

// listLanguageChoices starts with "", which selects the language automatically.
func listLanguageChoices() []match.Language {
	return append([]match.Language{""}, i18n.ListLanguages()...)
}

func newToggleField(r *pages.Request, name callback.FieldName, enabled bool, save saveFunc[bool]) editableField {
	field := newField(r, name, enabled, []bool{true, false}, newToggleValue, save)
	field.IsToggle = true
	return field
}

func withThemePreview(r *pages.Request, field editableField, theme bots.Theme) editableField {
	if r.ShowsPictures() {
		field.RenderPreview = func() *bots.Picture { return renderThemePreview(r.Localizer, theme) }
	}
	return field
}

// newSettingSaver stores a value in the sender's settings with assign. After the response,
// applyToSeat, if not nil, applies it to their seat in each live match.
func (f *Feature) newSettingSaver[T any](r *pages.Request, assign func(*profile.Settings, T), applyToSeat func(*matches.Update, *match.Person, T)) saveFunc[T] {
	return func(ctx context.Context, value T) error {
		if err := r.UpdateProfile(ctx, func(p *profile.Profile) error {
			assign(&p.Settings, value)
			return nil
		}); err != nil || applyToSeat == nil {
			return err
		}
		r.SetLanguage(r.Profile.Settings.Language)
		f.runAfterResponse(r, func() error {
			return f.Matches.UpdatePlayerMatches(r.PlayerID(), func(u *matches.Update) error {
				seat := u.FindSeat(r.PlayerID())
				if seat == engine.NoSeat {
					return matches.ErrNoChange
				}
				person := u.Match.Player(seat).Person
				applyToSeat(u, &person, value)
				u.Match = u.Match.WithPerson(person)
				return nil
			})
		})
		return nil
	}
}

// runAfterResponse runs work after the response has been sent, so an error of work is only logged.
func (f *Feature) runAfterResponse(r *pages.Request, work func() error) {
	r.Continuation = func(context.Context) error {
		if err := work(); err != nil {
			f.Health.LogBackgroundError(err)
		}
		return nil
	}
}

func applyQuickMoves(u *matches.Update, person *match.Person, enabled bool) {
	person.AutoAccept = enabled
	u.Redraw(outbox.PriorityTick)
}

func applyPictures(u *matches.Update, person *match.Person, enabled bool) {
	person.NoPictures = !enabled
	if u.RedrawForPlayer(person.ID, outbox.PriorityConfirmed); u.Match.HostID() == person.ID {
		u.PrimaryMessage().Redraw(outbox.PriorityConfirmed)
	}
}

// setPrivateLanguage redraws in language the messages that only player reads.
func setPrivateLanguage(u *matches.Update, player match.PlayerID, language match.Language) {
	for message := range u.OpenMessages {
		if message.SoleViewer() == player {
			message.Language = language
		}
	}
	ephemeral := u.Primary.Ephemerals[player]
	ephemeral.Language = language
	u.Primary = u.Primary.WithEphemeral(player, ephemeral)
	u.RedrawForPlayer(player, outbox.PriorityConfirmed)
}

var settingsRoute = callback.Route{Page: callback.PageSettings}

func renderSettings(c widget.MenuContext, fields []fieldView) bots.Screen {
	links := widget.Row{c.NewPageLink("blocked", callback.PageBlockedPlayers), c.NewPageLink("privacy", callback.PagePrivacy)}
	if c.InCommunity {
		links = append(links, c.NewPageLink("community", callback.PageCommunity))
	}
	text := i18n.JoinParagraphs(c.Format("settings", nil), formatFieldSummary(c, fields))
	return c.RenderSubmenu(text, widget.HomeRoute, append(buildFieldRows(c, 2, fields), links)...)
}
