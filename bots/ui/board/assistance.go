package board

import (
	"slices"
	"strings"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// FormatAugmentation returns the name of augmentation.
func FormatAugmentation(l i18n.Localizer, augmentation match.Augmentation) bots.Text {
	return l.Format("augmentation."+i18n.Key(augmentation), nil)
}

// formatLevelForGame names cpu.Perfect "strongest" in a game that is not solved.
func formatLevelForGame(l i18n.Localizer, game engine.GameID, level cpu.Level) bots.Text {
	if level == cpu.Perfect && !cpu.IsSolved(game) {
		return l.Format("level.strongest", nil)
	}
	return l.FormatLevel(level)
}

func formatAdviser(l i18n.Localizer, game engine.GameID, adviser cpu.Level) bots.Text {
	return l.Format("adviser", i18n.Args{"icon": l.Format("icon."+i18n.Key(adviser), nil), "level": formatLevelForGame(l, game, adviser)})
}

// FormatAugmentor returns the icon and level of a single adviser, or only the icons of a team.
func FormatAugmentor(l i18n.Localizer, game engine.GameID, augmentor match.Augmentor) bots.Text {
	members := augmentor.Members()
	if len(members) == 1 {
		return formatAdviser(l, game, members[0])
	}
	var icons strings.Builder
	for _, member := range members {
		icons.WriteString(l.Lookup("icon." + i18n.Key(member)))
	}
	return l.Format("adviser.team", i18n.Args{"icons": i18n.NewPlainText(icons.String())})
}

// formatAssistance returns a line for each assisted player, and a note that the match is unrated.
func formatAssistance(l i18n.Localizer, m match.Match) (texts []bots.Text) {
	for seat, player := range m.People {
		if player.IsAssisted() {
			texts = append(texts, l.Format("assistance.player", i18n.Args{
				"player": l.FormatSeat(m, seat), "augmentation": FormatAugmentation(l, player.Assistance.Augmentation),
				"augmentor": FormatAugmentor(l, m.Game, player.Assistance.Augmentor),
			}))
		}
	}
	if texts != nil {
		texts = append(texts, l.Format("assistance.unrated", nil))
	}
	return texts
}

// formatLLMFallback returns a line if the CPU has moved instead of the LLM.
func formatLLMFallback(l i18n.Localizer, m match.Match) (texts []bots.Text) {
	for seat := range m.Seats {
		if reason := m.Player(seat).FallbackReason; reason != "" {
			args := i18n.Args{"reason": l.Format("fallback_reason."+i18n.Key(reason), nil), "mark": l.FormatMark(seat.Mark())}
			return []bots.Text{l.Format("llm.fallback", args)}
		}
	}
	return nil
}

// hasPrivateAdvice reports whether any player needs a private view in addition to a shared board.
func hasPrivateAdvice(m match.Match) bool {
	return slices.ContainsFunc(m.Players, func(p match.Player) bool { return p.Assistance.ShowsAdvice() })
}

// assistedSeat returns the seat whose assistance controls the message shows, or NoSeat. A shared message shows only those
// of a delegating mover, which reveal no advice.
func (v *MatchView) assistedSeat() engine.Seat {
	switch m := v.Match; {
	case v.Viewer != engine.NoSeat && m.Player(v.Viewer).IsAssisted():
		return v.Viewer
	case v.Viewer == engine.NoSeat && !v.isBoardHidden() && m.Player(m.Mover()).Assistance.Augmentation == match.AugmentationDelegated:
		return m.Mover()
	}
	return engine.NoSeat
}

// buildAssistanceButtons encodes in each button the value that it sets, so that a double press is idempotent.
func buildAssistanceButtons(v *MatchView) (buttons []bots.Button) {
	if v.assistedSeat() == engine.NoSeat {
		return nil
	}
	player, action := v.Match.Player(v.assistedSeat()), v.baseAction()
	if team := player.Assistance.Augmentor.Members(); len(team) > 1 {
		buttons = append(buttons, bots.Button{
			Label: formatAdviser(v.Localizer, v.Match.Game, player.Adviser()).String(), Tooltip: v.Lookup("tooltip.next_adviser"),
			Data: action.With(callback.ActionSelectAdviser, (player.Controls.MemberIndex+1)%len(team)).Encode(),
		})
	}
	if !player.Assistance.ShowsAdvice() {
		return buttons
	}
	nextThreshold := match.DebateThresholds[(slices.Index(match.DebateThresholds, player.Assistance.DebateThreshold)+1)%len(match.DebateThresholds)]
	analysis := bots.Button{Label: v.Lookup("button.analysis"), Tooltip: v.Lookup("tooltip.analysis"), Data: action.With(callback.ActionSetAnalysis, 1).Encode()}
	if player.Controls.AnalysisEnabled {
		analysis.Label, analysis.Color, analysis.Data = v.Lookup("button.analysis_enabled"), bots.Blue, action.With(callback.ActionSetAnalysis, 0).Encode()
	}
	return append(buttons, bots.Button{
		Label: v.Format("button.threshold", i18n.Args{"chance": i18n.FormatNumber(player.Assistance.DebateThreshold)}).String(), Tooltip: v.Lookup("tooltip.threshold"),
		Data: action.With(callback.ActionSetDebateThreshold, nextThreshold).Encode(),
	}, analysis)
}
