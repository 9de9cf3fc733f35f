package board

import (
	"maps"
	"slices"
	"strconv"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/render"
)

// formatAdvice returns the viewer's advice as lines of text, which repeat everything that the picture recommends.
func formatAdvice(v *MatchView, b *Board, withLegend bool) []bots.Text {
	m := v.Match
	state, hasAdvice := m.FindAdvice(v.Viewer)
	if !hasAdvice {
		return nil
	}
	adviser, player := formatAdviser(v.Localizer, m.Game, state.Adviser), m.Player(v.Viewer)
	if state.Advice == nil {
		return []bots.Text{nil, v.Format("advice.waiting", i18n.Args{"adviser": adviser})}
	}
	args := NewSuggestionArgs(v.Localizer, b.View, state.Recommendation)
	if args["adviser"] = adviser; state.Adviser == match.LevelLLM && state.LLMResponse.FallbackReason == "" && state.LLMTurn() == nil {
		// The player's partial turn differs from the LLM's, so the recommendation is the CPU's.
		args["adviser"] = formatAdviser(v.Localizer, m.Game, cpu.Perfect)
	}
	texts := []bots.Text{nil, v.Format("advice", args)}
	if state.Adviser == match.LevelLLM && state.LLMResponse.FallbackReason != "" {
		texts = append(texts, v.Format("advice.fallback", i18n.Args{"reason": v.Format("fallback_reason."+i18n.Key(state.LLMResponse.FallbackReason), nil)}))
	}
	if state.Proposal != nil && player.Assistance.Augmentation == match.AugmentationDebating {
		texts = append(texts, formatObjection(state, b))
	}
	if player.Controls.AnalysisEnabled {
		texts = append(texts, formatHeatmap(state, b))
	}
	if withLegend {
		texts = append(texts, formatLegend(state, b, v.PicturesEnabled))
	}
	return texts
}

func formatLegend(state match.AdviceState, b *Board, hasPicture bool) bots.Text {
	key := i18n.Key("advice.legend")
	if slices.ContainsFunc(state.Advice.Options, func(option coach.Option) bool { return !option.Score.IsExact() }) {
		key = "advice.legend.estimates"
	}
	if b.Scene.ReplyMoves == nil || !hasPicture {
		return b.Format(key, nil)
	}
	return i18n.Join(" ", []bots.Text{b.Format("advice.legend.reply", nil), b.Format(key, nil)})
}

// formatObjection attributes the objection to the CPU if the adviser is the LLM, because the two may disagree.
func formatObjection(state match.AdviceState, b *Board) bots.Text {
	objection, keyPrefix := state.Critique, i18n.Key("debate.")
	if state.Adviser == match.LevelLLM {
		keyPrefix = "debate.cpu."
	}
	var sentences []bots.Text
	switch {
	case objection == nil:
		return b.Format("debate.waiting", nil)
	case objection.AgreesWithProposal():
		sentences = append(sentences, b.Format(keyPrefix+"agrees", i18n.Args{"score": FormatScore(b.Localizer, objection.Score)}))
	case objection.Score.Result == coach.ResultWin:
		sentences = append(sentences, b.Format("debate.slower", NewSuggestionArgs(b.Localizer, b.View, objection.BetterSuggestion)))
	default:
		sentences = append(sentences, b.Format(keyPrefix+"objects", i18n.Args{"score": FormatScore(b.Localizer, objection.Score)}))
		if objection.Reason.IsCriticism() {
			sentences = append(sentences, formatReason(b.Localizer, b.View.Grid, objection.Reason))
		}
		sentences = append(sentences, b.Format("debate.better", NewSuggestionArgs(b.Localizer, b.View, objection.BetterSuggestion)))
	}
	if objection.Reply != nil {
		sentences = append(sentences, b.Format("debate.reply", i18n.Args{"moves": FormatMoves(b.Localizer, b.View, objection.Reply)}))
	}
	return i18n.Join(" ", sentences)
}

func formatHeatmap(state match.AdviceState, b *Board) bots.Text {
	switch {
	case state.Proposal == nil:
		return b.Format("heatmap.none_proposed", nil)
	case state.Heatmap == nil:
		return b.Format("heatmap.waiting", nil)
	case len(state.Heatmap.KeyCells) == 0:
		return b.Format("heatmap.uniform", nil)
	}
	var cells []bots.Text
	for _, sensitivity := range state.Heatmap.KeyCells {
		cells = append(cells, b.Format("heatmap.cell", i18n.Args{"cell": i18n.NewPlainText(b.formatCellName(sensitivity.Cell)), "points": i18n.FormatNumber(sensitivity.Points)}))
	}
	return b.Format("heatmap", i18n.Args{"cells": i18n.Join(", ", cells)})
}

func formatReason(l i18n.Localizer, grid engine.Grid, reason coach.Reason) bots.Text {
	args := i18n.Args{"turns": l.FormatPlural("count.turns", reason.TurnCount, i18n.Args{}), "lines": l.FormatPlural("count.lines", len(reason.Lines), i18n.Args{})}
	for i, line := range reason.Lines[:min(len(reason.Lines), 2)] {
		args[[]string{"line", "other"}[i]] = formatBoardLine(l, grid, line, reason.SmallBoardNumber)
	}
	return l.Format("reason."+i18n.Key(reason.Kind), args)
}

// formatBoardLine returns the name of a line on a 3×3 board, and the end cells of any other line.
func formatBoardLine(l i18n.Localizer, grid engine.Grid, line coach.Line, subBoardNumber int) bots.Text {
	key := "line." + i18n.Key(line.Direction)
	if line.Ordinal != 0 {
		key += "." + i18n.ToKeySuffix(uint8(line.Ordinal))
	}
	text := l.Format(key, i18n.Args{"from": i18n.NewPlainText(grid.FormatCellName(line.From)), "to": i18n.NewPlainText(grid.FormatCellName(line.To))})
	if subBoardNumber != 0 && line.Ordinal != 0 {
		return l.Format("line.within", i18n.Args{"line": text, "board": i18n.NewPlainText(l.Lookup("cell." + i18n.ToKeySuffix(uint8(subBoardNumber-1))))})
	}
	return text
}

// FormatScore returns the result of an exact score, and the chance, marked as approximate, of an estimate.
func FormatScore(l i18n.Localizer, score coach.Score) bots.Text {
	if !score.IsExact() {
		return l.Format("score.estimate", i18n.Args{"chance": i18n.FormatNumber(score.ExpectedPercent)})
	}
	return l.Format("score."+i18n.Key(score.Result), nil)
}

// NewSuggestionArgs returns the {moves}, {score} and {reason} of suggestion.
func NewSuggestionArgs(l i18n.Localizer, view engine.View, suggestion coach.Suggestion) i18n.Args {
	return i18n.Args{"moves": FormatMoves(l, view, suggestion.Turn), "score": FormatScore(l, suggestion.Score), "reason": formatReason(l, view.Grid, suggestion.Reason)}
}

var (
	renderResultByCoachResult = map[coach.Result]render.Result{coach.ResultWin: render.ResultWin, coach.ResultDraw: render.ResultDraw, coach.ResultLoss: render.ResultLoss}
	resultLabels              = map[coach.Result]string{coach.ResultWin: "★", coach.ResultDraw: "=", coach.ResultLoss: "↓"}
)

// NewSuggestionOverlays converts the moves of turn to overlays for a scene of view.
func NewSuggestionOverlays(view engine.View, turn []engine.Move) (suggestions []render.Suggestion) {
	for _, move := range turn {
		suggestions = append(suggestions, render.NewSuggestion(view, move))
	}
	return suggestions
}

// applyAdvice adds the recommendation, scores, reply and heatmap to b. It omits scores whose chance is below threshold.
func (b *Board) applyAdvice(state match.AdviceState, threshold int) {
	if state.Advice == nil {
		return
	}
	b.advisedMoves, b.scores = state.Recommendation.Turn[len(state.ChosenMoves):], b.ComputeCellScores(*state.Advice)
	b.Scene.AdvisedMoves, b.Scene.ReasonCells = NewSuggestionOverlays(b.View, b.advisedMoves), state.Recommendation.Reason.Cells
	b.Scene.Scores = map[engine.Cell]render.Score{}
	for cell, score := range b.scores {
		if score.ExpectedPercent < threshold {
			delete(b.scores, cell)
		}
		if cell == b.advisedMoves[0].To && !b.isProposed(cell) {
			// The picture shows the recommended piece in this cell, whichever piece is selected.
			score, _ = state.Advice.LookupScore(b.advisedMoves[0])
		}
		if score.ExpectedPercent >= threshold {
			b.Scene.Scores[cell] = render.Score{Result: renderResultByCoachResult[score.Result], ExpectedPercent: score.ExpectedPercent}
		}
	}
	if objection := state.Critique; objection != nil && objection.Reply != nil {
		b.Scene.ReplyMoves = NewSuggestionOverlays(b.ComputeViewAfter(state.Proposal), objection.Reply)
	}
	if state.Heatmap != nil {
		b.applyHeatmap(*state.Heatmap)
	}
}

// applyHeatmap also removes the scores that would obscure the heatmap on a large board. The buttons keep their scores.
func (b *Board) applyHeatmap(heatmap coach.Heatmap) {
	const maxScoresWithHeatmap = 36
	if b.Scene.Heatmap = computeShades(heatmap); len(b.Scene.Scores) > maxScoresWithHeatmap {
		maps.DeleteFunc(b.Scene.Scores, func(cell engine.Cell, _ render.Score) bool {
			return b.Scene.Heatmap[cell] == 0 && !b.isProposed(cell) && cell != b.advisedMoves[0].To
		})
	}
}

// computeShades returns the shade, from 0 to 100, of the most sensitive cells. The key cells, which the text names,
// get a distinctly higher range than the others.
func computeShades(heatmap coach.Heatmap) map[engine.Cell]int {
	const maxShadedCells, minKeyCellShade, maxOtherCellShade = 9, 60, 40
	shades, cutoff := map[engine.Cell]int{}, 0
	if len(heatmap.Cells) > maxShadedCells {
		cutoff = slices.Sorted(slices.Values(heatmap.Cells))[len(heatmap.Cells)-maxShadedCells-1]
	}
	for cell, level := range heatmap.Cells {
		if level > cutoff {
			shades[engine.Cell(cell)] = level * maxOtherCellShade / 100
		}
	}
	for _, sensitivity := range heatmap.KeyCells {
		shades[sensitivity.Cell] = minKeyCellShade + heatmap.Cells[sensitivity.Cell]*(100-minKeyCellShade)/100
	}
	return shades
}

// isCellAdvised reports whether pressing cell selects a recommended move, or its source or target.
func (b *Board) isCellAdvised(cell engine.Cell) bool {
	return slices.ContainsFunc(b.advisedMoves, func(move engine.Move) bool {
		if cellMove, hasMove := b.FindMoveForPress(cell); hasMove {
			return cellMove == move
		}
		return move.HasFrom && (move.From == cell || move.To == cell)
	})
}

// isPieceAdvised reports whether piece must be selected first to make a recommended move.
func (b *Board) isPieceAdvised(piece engine.Piece) bool {
	return slices.ContainsFunc(b.advisedMoves, func(move engine.Move) bool { return !move.HasFrom && move.Piece == piece && !b.isCellAdvised(move.To) })
}

func markAdvised(button bots.Button) bots.Button {
	button.Label, button.Color = advisedLabelPrefix+button.Label, bots.Blue
	return button
}

// annotateButton adds the score of cell, and the recommendation marker, to the button that selects cell.
func (b *Board) annotateButton(cell engine.Cell, button bots.Button) bots.Button {
	if score, hasScore := b.scores[cell]; hasScore {
		scoreLabel := resultLabels[score.Result]
		if !score.IsExact() {
			scoreLabel = strconv.Itoa(score.ExpectedPercent)
		}
		if button.Label == emptyCellLabel || button.Label == targetLabel {
			button.Label = scoreLabel
		} else {
			button.Label += " " + scoreLabel
		}
		if button.AccessibleLabel != "" {
			button.AccessibleLabel += ", " + FormatScore(b.Localizer, score).String()
		}
	}
	if b.isCellAdvised(cell) && !b.isProposed(cell) && !b.isSourceCell(cell) {
		return markAdvised(button)
	}
	return button
}
