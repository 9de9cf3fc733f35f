package board_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// withLongestText returns m with every optional line of the board's text, each at its longest. Names are unchanged.
func withLongestText(t *testing.T, m match.Match) match.Match {
	m.Players, m.LLMComment = slices.Clone(m.Players), strings.Repeat("😀", 160)
	for i := range m.Players {
		player := &m.Players[i]
		player.Assistance, player.Controls.AnalysisEnabled, player.FallbackReason = match.Assistance{Augmentation: match.AugmentationDebating, Augmentor: match.NewAugmentor(match.LevelLLM)}, true, match.FallbackCapReached
	}
	m = m.WithLLMResponse(match.LLMResponse{FallbackReason: match.FallbackCapReached})
	canceledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	for request, isPending := m.FindPendingAdviceRequest(); isPending; request, isPending = m.FindPendingAdviceRequest() {
		m = m.WithAdvice(request.ComputeAdvice(canceledCtx, 1))
	}
	if state := m.AdviceState; state.Critique != nil {
		state.Critique.Score, state.Critique.BetterSuggestion = coach.Score{ExpectedPercent: 10}, state.Recommendation
		state.Heatmap.KeyCells = []coach.CellSensitivity{{Cell: 5, Points: 100}, {Cell: 7, Points: 100}, {Cell: 8, Points: 100}}
	}
	return m
}

func TestLongestBoardTextFitsCaptionAndKeepsAdvice(t *testing.T) {
	score := match.Tally{Wins: math.MaxInt32, Losses: math.MaxInt32, Draws: math.MaxInt32}
	for _, game := range engine.Games {
		for m := range uitest.PlayRandomMatch(game, "Ann") {
			if m.Phase == match.PhaseChallenge || m.IsLive() && m.TurnCount() > 6 {
				continue
			}
			view := board.MatchView{ID: 1, Match: withLongestText(t, m), Viewer: m.Mover(), HeadToHeadTally: score, Limits: uitest.Limits, PicturesEnabled: true}
			view.Ratings = make([]rating.Change, game.SeatCount)
			for _, name := range listLongestNames() {
				for i := range view.Match.Players {
					view.Match.Players[i].Name, view.Match.Players[i].Universe = name, name
				}
				for _, language := range i18n.ListLanguages() {
					view.Localizer = i18n.NewLocalizer(language)
					screen := board.RenderMatch(view)
					uitest.RequireScreenFits(t, screen)
					text := screen.Text.String()
					require.Equal(t, m.IsLive(), strings.Contains(text, "🔥"), "%s: %s", game.ID, text)
					require.Contains(t, text, "🧠", game.ID)
				}
			}
		}
	}
}

func TestCaptionTruncatesNamesBeforeRemovingLines(t *testing.T) {
	m := withLongestText(t, newDebatingMatch(t, engine.Stacks, match.LevelLLM, "a1 ! b2 ! c3"))
	renderText := func(name string) string {
		m.Players[0].Name, m.Players[1].Name = name, name
		return board.RenderMatch(board.MatchView{ID: 1, Match: m, Viewer: m.Mover(), Limits: uitest.Limits, PicturesEnabled: true}).Text.String()
	}
	shortName, longName := strings.Repeat("a", 26), strings.Repeat("👍🏽", 24)
	assert.Contains(t, renderText(shortName), shortName)
	assert.NotContains(t, renderText(longName), longName)
	assert.Equal(t, strings.Count(renderText(shortName), "\n"), strings.Count(renderText(longName), "\n"))
}
