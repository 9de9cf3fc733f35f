// Package widget provides the buttons, lists and page layouts that the menus of several features share.
package widget

import (
	"slices"
	"time"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// MenuContext holds what is needed to render any page of one user's menu.
type MenuContext struct {
	i18n.Localizer
	Owner  match.PlayerID
	Limits bots.Limits
	Theme  bots.Theme
	// Public is true if other users can read the message.
	Public bool
	// InCommunity is true in a server or a group.
	InCommunity bool
}

// Row is one row of buttons.
type Row = []bots.Button

// HomeRoute leads to the home page.
var HomeRoute = callback.Route{Page: callback.PageHome}

// NewButton returns a button that leads to target, and that only c.Owner may press.
func (c MenuContext) NewButton(label string, target callback.Route) bots.Button {
	return bots.Button{Label: label, Data: target.Encode(callback.ComputeShortHash(c.Owner))}
}

// NewLink is like NewButton, with the catalog entry "link." + labelKey as the button's label.
func (c MenuContext) NewLink(labelKey i18n.Key, target callback.Route) bots.Button {
	return c.NewButton(c.Lookup("link."+labelKey), target)
}

// NewPageLink is like NewLink for a route that has only a page.
func (c MenuContext) NewPageLink(labelKey i18n.Key, page callback.Page) bots.Button {
	return c.NewLink(labelKey, callback.Route{Page: page})
}

// NewPickerRow returns a row with one link that opens picker.
func (c MenuContext) NewPickerRow(labelKey i18n.Key, target callback.Route, picker bots.PickerKind) Row {
	button := c.NewLink(labelKey, target)
	button.Picker = picker
	return Row{button}
}

// WithColor returns button with the given color.
func WithColor(color bots.ButtonColor, button bots.Button) bots.Button {
	button.Color = color
	return button
}

// MarkSelected returns button, with a check mark and a highlight if isSelected is true.
func MarkSelected(isSelected bool, button bots.Button) bots.Button {
	if isSelected {
		button.Label, button.Color = "✓ "+button.Label, bots.Blue
	}
	return button
}

func (c MenuContext) newNavigationRow(backRoute callback.Route) Row {
	return Row{c.NewLink("back", backRoute), c.NewLink("home", HomeRoute)}
}

// RenderSubmenu returns a screen with Back and Home buttons below rows.
func (c MenuContext) RenderSubmenu(text bots.Text, backRoute callback.Route, rows ...Row) bots.Screen {
	return NewScreen(text, append(rows, c.newNavigationRow(backRoute))...)
}

// RenderConfirmation returns a confirmation page. The first button cancels to backRoute, and the second leads to target.
func (c MenuContext) RenderConfirmation(text bots.Text, cancelLabel i18n.Key, backRoute callback.Route,
	confirmLabel i18n.Key, target callback.Route) bots.Screen {
	return c.RenderSubmenu(text, backRoute, Row{c.NewLink(cancelLabel, backRoute), WithColor(bots.Red, c.NewLink(confirmLabel, target))})
}

// NewScreen returns a screen without empty rows, in which the data of every button is unique.
func NewScreen(text bots.Text, rows ...Row) bots.Screen {
	rows = slices.DeleteFunc(rows, func(r Row) bool { return len(r) == 0 })
	isUsed := map[bots.ButtonData]bool{}
	for _, buttons := range rows {
		for i := range buttons {
			for isUsed[buttons[i].Data] {
				buttons[i].Data += callback.DuplicateSuffix
			}
			isUsed[buttons[i].Data] = true
		}
	}
	return bots.Screen{Text: text, Buttons: rows}
}

// RenderPrivateMenuLink returns a button that opens target privately, for a command that has no private response.
func (c MenuContext) RenderPrivateMenuLink(target callback.Route) bots.Screen {
	return NewScreen(c.Format("private_menu_link", nil), Row{WithColor(bots.Blue, c.NewLink("open", target)), c.NewLink("home", HomeRoute)})
}

// NewPrompt returns the prompt for the text input that route needs.
func (c MenuContext) NewPrompt(route callback.Route) bots.Prompt {
	return bots.Prompt{Text: c.Lookup("text_prompt." + i18n.Key(route.Page)), Data: route.Encode(callback.ComputeShortHash(c.Owner))}
}

// RenderRejectedReply shows within the menu why a reply to a prompt was rejected, with a button to retry.
func (c MenuContext) RenderRejectedReply(userError error, retryRoute, backRoute callback.Route) bots.Screen {
	note, _ := c.FormatError(userError)
	return c.RenderSubmenu(note.Text, backRoute, Row{WithColor(bots.Blue, c.NewLink("retry", retryRoute))})
}

// RenderBusyNote states that the chat's rate limit delays the menu's redraw by wait.
func RenderBusyNote(l i18n.Localizer, wait time.Duration) bots.Note {
	return bots.Note{Text: l.Format("note.chat_busy", i18n.Args{"wait": l.FormatTimeLeft(wait)})}
}

const (
	// maxListRows is the number of list rows that a phone shows together with the text.
	maxListRows = 7
	// MaxShortLabelLength is the length in UTF-16 units up to which three labels fit in one row on a phone.
	MaxShortLabelLength = 11
	// longLabelUnits is the length up to which two labels fit.
	longLabelUnits = 20
)

// List is a screen with a button for each item. Route is its own route, with the current PageIndex.
type List struct {
	Text  bots.Text
	Items []bots.Button
	// Columns is the preferred number of items per row.
	Columns int
	// FooterRows follow the items on every page.
	FooterRows       []Row
	Route, BackRoute callback.Route
}

// RenderList returns the current page of list, with buttons for the previous and next page if there are several.
func (c MenuContext) RenderList(list List) bots.Screen {
	list.FooterRows = slices.DeleteFunc(list.FooterRows, func(r Row) bool { return len(r) == 0 })
	rowCount := min(c.Limits.MaxButtonRows-1-len(list.FooterRows), maxListRows)
	hasLongLabel := slices.ContainsFunc(list.Items, func(item bots.Button) bool { return i18n.CountUTF16(item.Label) > longLabelUnits })
	if !hasLongLabel && len(list.Items) > rowCount*list.Columns && len(list.Items) <= rowCount*(list.Columns+1) {
		// One more column is more convenient than a second page.
		list.Columns++
	}
	navigation := c.newNavigationRow(list.BackRoute)
	if pages := slices.Collect(slices.Chunk(list.Items, rowCount*list.Columns)); len(pages) > 1 {
		pageIndex, previous, next := min(list.Route.PageIndex, len(pages)-1), list.Route, list.Route
		previous.PageIndex, next.PageIndex = (pageIndex+len(pages)-1)%len(pages), (pageIndex+1)%len(pages)
		list.Items, list.Text = pages[pageIndex], i18n.JoinLines(list.Text, FormatPageNumber(c.Localizer, pageIndex, len(pages)))
		navigation = append(Row{c.newPagerButton("previous", previous), c.newPagerButton("next", next)}, navigation...)
	}
	return NewScreen(list.Text, slices.Concat(slices.Collect(slices.Chunk(list.Items, list.Columns)), list.FooterRows, []Row{navigation})...)
}

// FormatPageNumber formats the zero-based pageIndex out of pageCount.
func FormatPageNumber(l i18n.Localizer, pageIndex, pageCount int) bots.Text {
	return l.Format("page_number", i18n.Args{"page": i18n.FormatNumber(pageIndex + 1), "page_count": i18n.FormatNumber(pageCount)})
}

func (c MenuContext) newPagerButton(direction i18n.Key, target callback.Route) bots.Button {
	button := c.NewLink(direction, target)
	button.AccessibleLabel = c.Lookup("accessible_label." + direction)
	return button
}

// NewPager returns First, Previous, Next and Last buttons for the indexes 0 to lastIndex, or nil if lastIndex is 0. All
// four are present at either end, so that they do not move.
func (c MenuContext) NewPager(currentIndex, lastIndex int, newRoute func(int) callback.Route) (buttons Row) {
	if lastIndex == 0 {
		return nil
	}
	directions := []i18n.Key{"first", "previous", "next", "last"}
	for i, index := range []int{0, max(currentIndex-1, 0), min(currentIndex+1, lastIndex), lastIndex} {
		button := c.newPagerButton(directions[i], newRoute(index))
		button.Disabled = index == currentIndex && c.Limits.CanDisableButtons
		buttons = append(buttons, button)
	}
	return buttons
}
