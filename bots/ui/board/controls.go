package board

import (
	"slices"
	"strconv"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
)

// buttonGroups are the groups of buttons that share one row.
type buttonGroups [][]bots.Button

func (g buttonGroups) buttonCount() (count int) {
	for _, group := range g {
		count += len(group)
	}
	return count
}

// buildControls returns the buttons below the board, in at most maxRows rows.
func (b *Board) buildControls(v *MatchView, maxRows int) [][]bots.Button {
	m := v.Match
	if m.Phase == match.PhaseOver {
		return [][]bots.Button{withTurnControlRole([]bots.Button{
			v.newButton(callback.ActionRematch, bots.Green), v.newButton(callback.ActionOpenReview, bots.Gray),
			v.newButton(callback.ActionShareReplay, bots.Gray),
		})}
	}
	exitButtons := []bots.Button{v.newButton(callback.ActionResign, bots.Gray)}
	if m.IsAgainstCPU() {
		exitButtons = append(exitButtons, v.newButton(callback.ActionRestart, bots.Gray))
	} else if m.AllowsDrawOffers() {
		draw := v.newButton(callback.ActionOfferDraw, bots.Gray)
		if m.DrawOfferSeat() != engine.NoSeat {
			draw.Label, draw.Color = v.Lookup("button.accept_draw"), bots.Blue
		}
		exitButtons = append(exitButtons, draw)
	}
	infoButtons := []bots.Button{v.newButton(callback.ActionShowImpulses, bots.Gray)}
	if b.View.Reserves != nil {
		infoButtons = append(infoButtons, v.newButton(callback.ActionShowPieceTips, bots.Gray))
	}

	turnButtons, selectors, assistance := withTurnControlRole(b.buildTurnButtons(v)), withTurnControlRole(b.buildSelectorButtons(v)), buildAssistanceButtons(v)
	for _, layout := range [][]buttonGroups{
		{{selectors}, {turnButtons, infoButtons}, {assistance}, {exitButtons}},
		{{selectors}, {turnButtons, exitButtons, infoButtons}, {assistance}},
		{{selectors}, {turnButtons, assistance}, {exitButtons, infoButtons}},
	} {
		layout = slices.DeleteFunc(layout, func(row buttonGroups) bool { return row.buttonCount() == 0 })
		if len(layout) <= maxRows && !slices.ContainsFunc(layout, func(row buttonGroups) bool { return row.buttonCount() > v.Limits.MaxButtonColumns }) {
			buttons := make([][]bots.Button, len(layout))
			for i, row := range layout {
				buttons[i] = slices.Concat(row...)
			}
			return buttons
		}
	}
	if selectors != nil && maxRows > 1 {
		return [][]bots.Button{selectors, buildOverflowRow(v, slices.Concat(turnButtons, assistance, exitButtons, infoButtons))}
	}
	return [][]bots.Button{buildOverflowRow(v, slices.Concat(turnButtons, selectors, assistance, exitButtons, infoButtons))}
}

func withTurnControlRole(buttons []bots.Button) []bots.Button {
	for i := range buttons {
		buttons[i].Role = bots.RoleTurnControl
	}
	return buttons
}

// buildOverflowRow fits buttons into one row. With assistance controls it paginates them behind a More button. Otherwise
// it drops the last ones, which are informational or, in a zoomed view, reachable through Back.
func buildOverflowRow(v *MatchView, buttons []bots.Button) []bots.Button {
	if len(buttons) <= v.Limits.MaxButtonColumns || buildAssistanceButtons(v) == nil {
		return buttons[:min(len(buttons), v.Limits.MaxButtonColumns)]
	}
	pages := slices.Collect(slices.Chunk(buttons[1:], v.Limits.MaxButtonColumns-2))
	page := v.Match.Player(v.assistedSeat()).Controls.PageIndex % len(pages)
	nextPageData := v.baseAction().With(callback.ActionSetControlsPage, (page+1)%len(pages)).Encode()
	return slices.Concat(buttons[:1], pages[page], []bots.Button{{Label: v.Lookup("button.more"), Data: nextPageData}})
}

func (b *Board) buildTurnButtons(v *MatchView) (buttons []bots.Button) {
	m, action := v.Match, v.baseAction()
	if v.isBoardHidden() {
		return []bots.Button{v.newButton(callback.ActionOpenPrivateView, bots.Green)}
	}
	accept := v.newButton(callback.ActionAccept, bots.Green)
	if _, isComplete := b.ListProposedMoves(); isComplete || b.View.Moves != nil && m.Player(m.Mover()).Assistance.Augmentation == match.AugmentationDelegated {
		buttons = append(buttons, accept)
	} else if needsAcceptButton(m) {
		accept.Color, accept.Disabled = bots.Gray, v.Limits.CanDisableButtons
		buttons = append(buttons, accept)
	}
	if zone, isForced := b.zones.findVisibleZone(b.ProposalView); zone != (engine.Area{}) && !isForced {
		buttons = append(buttons, v.newButton(callback.ActionZoomOut, bots.Gray))
	}
	if v.Viewer == engine.NoSeat && hasPrivateAdvice(m) {
		buttons = append(buttons, bots.Button{Label: b.Lookup("button.advice"), Color: bots.Blue, Data: action.With(callback.ActionOpenPrivateView, 0).Encode()})
	}
	return buttons
}

// needsAcceptButton reports whether any player uses Accept. The button is then shown in every turn, so that the other
// buttons keep their positions.
func needsAcceptButton(m match.Match) bool {
	for _, player := range m.People {
		if !player.AutoAccept || player.IsAssisted() {
			return true
		}
	}
	return false
}

// buildSelectorButtons returns buttons for the turn's steps and the mover's pieces, or nil if there is no choice.
func (b *Board) buildSelectorButtons(v *MatchView) (buttons []bots.Button) {
	action, pieceChoices := v.baseAction(), b.ListPieceChoices()
	if len(b.Steps) == 1 && pieceChoices == nil {
		return nil
	}
	for i, step := range b.Steps {
		button := bots.Button{Label: b.formatStepLabel(i, step), Data: action.With(callback.ActionSelectStep, i).Encode()}
		if i == b.ActiveIndex {
			button.Label, button.Color = "▶ "+button.Label, bots.Blue
		}
		buttons = append(buttons, button)
	}
	active := b.Steps[b.ActiveIndex]
	selectedPiece, _ := b.FindPieceForStep(active)
	for i, supply := range pieceChoices {
		button := bots.Button{Label: formatSupplyLabel(b.Localizer, supply), Data: action.With(callback.ActionSelectPiece, i).Encode()}
		button.Tooltip = FormatPieceTip(b.Localizer, v.Match.Game, supply.Piece).String()
		if active.From == nil && supply.Piece == selectedPiece {
			button.Color = markColors[supply.Piece.Mark]
		}
		if b.isPieceAdvised(supply.Piece) {
			// Only a prefix: a color would indicate that the piece is selected.
			button.Label = advisedLabelPrefix + button.Label
		}
		buttons = append(buttons, button)
	}
	return buttons
}

func (b *Board) formatStepLabel(index int, step match.Step) string {
	cellName := "…"
	if step.To != nil {
		cellName = b.View.Grid.FormatCellName(*step.To)
	}
	if len(b.Steps) > 1 {
		return strconv.Itoa(index+1) + ": " + cellName
	} else if piece, inReserve := b.FindPieceForStep(step); inReserve {
		return formatPieceLabel(b.Localizer, piece)
	}
	return "…"
}

// NewActionButton returns a button for action with the given kind, labeled with the catalog's "button." entry for kind.
func NewActionButton(l i18n.Localizer, action callback.Action, kind callback.ActionKind, color bots.ButtonColor) bots.Button {
	action.Kind = kind
	return bots.Button{Label: l.Lookup("button." + i18n.Key(kind)), Data: action.Encode(), Color: color}
}

func (v *MatchView) newButton(kind callback.ActionKind, color bots.ButtonColor) bots.Button {
	return NewActionButton(v.Localizer, v.baseAction(), kind, color)
}
