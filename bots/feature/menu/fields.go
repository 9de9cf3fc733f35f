package menu

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/render"
)

// editableField is a match option or a setting. To add one, list it in its form and add its catalog entries.
type editableField struct {
	fieldView
	// save stores the value at an index of Values.
	save func(context.Context, int) error
}

type saveFunc[T any] = func(context.Context, T) error

// newField omits a value that has the same ID as an earlier one.
func newField[T any](r *pages.Request, name callback.FieldName, current T, values []T, format func(i18n.Localizer, T) fieldValue, save saveFunc[T]) editableField {
	field := editableField{Name: name, Current: format(r.Localizer, current)}
	var distinct []T
	for _, value := range values {
		if formatted := format(r.Localizer, value); field.findValueIndex(formatted.ID) < 0 {
			field.Values, distinct = append(field.Values, formatted), append(distinct, value)
		}
	}
	field.save = func(ctx context.Context, index int) error { return save(ctx, distinct[index]) }
	return field
}

// findValueIndex returns the index in Values of id, or -1.
func (f editableField) findValueIndex(id string) int {
	return slices.IndexFunc(f.Values, func(value fieldValue) bool { return value.ID == id })
}

func toFieldViews(fields []editableField) (views []fieldView) {
	for _, field := range fields {
		views = append(views, field.fieldView)
	}
	return views
}

// form is a page of fields.
type form struct {
	page       callback.Page
	listFields func(*pages.Request) []editableField
	show       pages.Handler
	access     pages.Access
}

// withField calls handle with the field called name, if the sender may change it.
func (f *Feature) withField(r *pages.Request, name callback.FieldName, handle func(form, editableField) error) error {
	for _, form := range []form{
		{callback.PageHome, listOptionFields, showHome, pages.AccessPublic},
		{callback.PageSettings, f.listSettingFields, f.showSettings, pages.AccessPublic},
		{callback.PageCommunity, f.listRuleFields, f.showCommunity, pages.AccessAdmin},
	} {
		for _, field := range form.listFields(r) {
			if field.Name != name {
				continue
			} else if field.Private {
				form.access = max(form.access, pages.AccessPrivate)
			}
			if allowed, err := r.Authorize(form.access); !allowed {
				return err
			}
			return handle(form, field)
		}
	}
	return i18n.ErrStaleMenu
}

func (f *Feature) showFieldValues(_ context.Context, r *pages.Request, route callback.Route) error {
	return f.withField(r, route.Field, func(form form, field editableField) error {
		return r.Show(renderFieldValues(r.NewMenuContext(), field.fieldView, route, callback.Route{Page: form.page}))
	})
}

func (f *Feature) setField(ctx context.Context, r *pages.Request, route callback.Route) error {
	return f.withField(r, route.Field, func(form form, field editableField) error {
		// The value may have been removed since the list was rendered.
		index := field.findValueIndex(route.StringArg)
		if index >= 0 {
			if err := field.save(ctx, index); err != nil {
				return err
			}
		}
		if index < 0 || field.RenderPreview != nil {
			return f.showFieldValues(ctx, r, callback.Route{Page: callback.PageFieldValues, Field: route.Field})
		}
		return form.show(ctx, r, callback.Route{Page: form.page})
	})
}

// fieldView is a match option or a setting, with its selectable values.
type fieldView struct {
	Name    callback.FieldName
	Current fieldValue
	Values  []fieldValue
	// IsToggle is true if the field's button sets the other value directly, without a list.
	IsToggle bool
	// Private hides the value in a public message.
	Private bool
	// HasPersonPicker adds a person picker below the list of values.
	HasPersonPicker bool
	// RenderPreview, if set, renders the current value. The list of values then stays open after a selection.
	RenderPreview func() *bots.Picture
}

type fieldValue struct {
	// ID must fit in button data, and must not contain ".".
	ID   string
	text bots.Text
	// hint, if any, is shown after the value while it is selected.
	hint bots.Text
}

func newGameValue(l i18n.Localizer, game engine.GameID) fieldValue {
	return fieldValue{string(game), l.FormatGameText(game, "name"), l.FormatGameText(game, "rule")}
}

func newOpponentValue(l i18n.Localizer, opponent profile.Opponent) fieldValue {
	value, args := fieldValue{ID: string(opponent.Kind)}, i18n.Args{}
	switch friend := opponent.Person; opponent.Kind {
	case profile.OpponentNamedUser:
		value.ID, args["name"] = hashPerson(friend), l.FormatShortName(friend)
	case profile.OpponentCPU:
		value.ID, args["level"] = string(opponent.Level), l.FormatLevel(opponent.Level)
	}
	value.text = l.Format("opponent."+i18n.Key(opponent.Kind), args)
	return value
}

// hashPerson returns the short hash of the person's ID or, if that is unknown, of their handle. For a persona it is
// that of the name, because a hash of the ID would identify the account.
func hashPerson(person match.Person) string {
	if person.Persona != 0 {
		return callback.ComputeShortHash(person.Name + "\n" + person.Universe)
	}
	return callback.ComputeShortHash(cmp.Or(string(person.ID), strings.ToLower(person.Handle)))
}

func newSideValue(l i18n.Localizer, side match.Side) fieldValue {
	return fieldValue{ID: string(side), text: l.Format("side."+i18n.Key(side), nil)}
}

func newDurationValue(l i18n.Localizer, turnTimeout time.Duration) fieldValue {
	return fieldValue{ID: strconv.FormatInt(turnTimeout.Milliseconds(), 10), text: l.FormatDuration(turnTimeout)}
}

func newCooldownValue(l i18n.Localizer, cooldown time.Duration) fieldValue {
	if cooldown == 0 {
		return fieldValue{ID: "0", text: l.Format("value.none", nil)}
	}
	return newDurationValue(l, cooldown)
}

func newToggleValue(l i18n.Localizer, enabled bool) fieldValue {
	if enabled {
		return fieldValue{ID: "on", text: l.Format("value.on", nil)}
	}
	return fieldValue{ID: "off", text: l.Format("value.off", nil)}
}

func newChallengersValue(l i18n.Localizer, policy profile.ChallengePolicy) fieldValue {
	id := cmp.Or(string(policy), "everyone")
	return fieldValue{ID: id, text: l.Format("challengers."+i18n.Key(id), nil)}
}

func (field fieldView) catalogKey(suffix i18n.Key) i18n.Key {
	return "field." + i18n.Key(field.Name) + suffix
}

// formatFieldSummary returns a line for each field, except for private fields in a public message.
func formatFieldSummary(c widget.MenuContext, fields []fieldView) bots.Text {
	var texts []bots.Text
	for _, field := range fields {
		if !field.Private || !c.Public {
			line := c.Format(field.catalogKey(""), i18n.Args{"value": field.Current.text})
			texts = append(texts, append(line, c.FormatIf(field.Current.hint != nil, "field.hint", i18n.Args{"hint": field.Current.hint})...))
		}
	}
	return i18n.JoinLines(texts...)
}

func buildFieldRows(c widget.MenuContext, columns int, fields []fieldView) []widget.Row {
	var buttons widget.Row
	for _, field := range fields {
		target := callback.Route{Page: callback.PageFieldValues, Field: field.Name}
		if field.IsToggle {
			otherIndex := slices.IndexFunc(field.Values, func(value fieldValue) bool { return value.ID != field.Current.ID })
			target.Page, target.StringArg = callback.PageSetField, field.Values[otherIndex].ID
		}
		buttons = append(buttons, c.NewButton(c.Format(field.catalogKey(".button"), i18n.Args{"value": field.Current.text}).String(), target))
	}
	return slices.Collect(slices.Chunk(buttons, columns))
}

func renderFieldValues(c widget.MenuContext, field fieldView, route, backRoute callback.Route) bots.Screen {
	list := widget.List{
		Text:    i18n.JoinParagraphs(c.Format(field.catalogKey(".list"), nil), c.Format("field.current", i18n.Args{"value": field.Current.text})),
		Columns: 3, Route: route, BackRoute: backRoute,
	}
	for _, value := range field.Values {
		button := c.NewButton(value.text.String(), callback.Route{Page: callback.PageSetField, Field: field.Name, StringArg: value.ID})
		button.Tooltip = value.hint.String()
		list.Items = append(list.Items, widget.MarkSelected(value.ID == field.Current.ID, button))
		if i18n.CountUTF16(value.text.String()) > widget.MaxShortLabelLength {
			list.Columns = 2
		}
	}
	if field.HasPersonPicker {
		list.Items = append(list.Items, c.NewLink("recent", callback.Route{Page: callback.PageRecentOpponents, Field: field.Name}))
		list.FooterRows = []widget.Row{c.NewPickerRow("friend", callback.Route{Page: callback.PagePickOpponent}, bots.PersonPicker)}
	}
	screen := c.RenderList(list)
	if field.RenderPreview != nil {
		screen.Picture = field.RenderPreview()
	}
	return screen
}

func newAugmentationValue(l i18n.Localizer, augmentation match.Augmentation) fieldValue {
	return fieldValue{string(augmentation), board.FormatAugmentation(l, augmentation), l.Format("augmentation."+i18n.Key(augmentation)+".hint", nil)}
}

func newAugmentorValue(l i18n.Localizer, game engine.GameID, augmentor match.Augmentor) fieldValue {
	return fieldValue{ID: string(augmentor), text: board.FormatAugmentor(l, game, augmentor)}
}

// newThemeValue returns the automatic value if theme is empty or unknown.
func newThemeValue(l i18n.Localizer, theme match.Theme) fieldValue {
	if !slices.Contains(render.Themes, render.Theme(theme)) {
		theme = ""
	}
	id := i18n.Key(cmp.Or(theme, "auto"))
	return fieldValue{string(id), l.Format("theme."+id, nil), l.Format("theme."+id+".hint", nil)}
}

func renderThemePreview(l i18n.Localizer, theme bots.Theme) *bots.Picture {
	// An error is impossible: the engine's tests play every example.
	picture, _ := board.RenderExample(l, engine.Games[0], theme)
	return picture
}

// newLanguageValue labels language with its native name. It returns the automatic value if no catalog matches.
func newLanguageValue(l i18n.Localizer, language match.Language) fieldValue {
	if localizer, found := i18n.FindLocalizer(language); found {
		return fieldValue{ID: string(localizer.Language()), text: localizer.WithStartupCatalogOnly().Format("language", nil)}
	}
	return fieldValue{ID: "auto", text: l.Format("value.automatic", nil)}
}
