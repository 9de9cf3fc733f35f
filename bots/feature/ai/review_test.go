package ai

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/llm"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/match"
	"noughts/engine/rating"
)

var (
	longestComment = strings.Repeat("w", llm.MaxCommentLength)
	estimatedScore = coach.Score{ExpectedPercent: 99}
)

// newLongestSuggestion sets every field that a reason of the given kind can mention.
func newLongestSuggestion(kind coach.ReasonKind, turn []engine.Move) coach.Suggestion {
	line := coach.Line{Direction: coach.DirectionColumn, Ordinal: 3}
	return coach.Suggestion{Turn: turn, Score: estimatedScore, Reason: coach.Reason{Kind: kind, Lines: []coach.Line{line, line}, TurnCount: 10}}
}

func TestLongestReviewFitsCaption(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		for _, game := range engine.Games {
			var finished match.Match
			for m := range uitest.PlayRandomMatch(game, uitest.LongestNames[4]) {
				finished = m
			}
			ratings := slices.Repeat([]rating.Change{{After: uitest.MaxRating}}, game.SeatCount)

			chances := slices.Repeat([]int{100}, game.SeatCount)
			report := &coach.Report{DecisiveTurn: 1, InitialExpectedScores: chances, Accuracy: slices.Repeat([]coach.Accuracy{{Percent: 100, TurnCount: 1}}, game.SeatCount)}
			for turn := range finished.TurnCount() {
				snapshot := finished.ComputeSnapshot(turn + 1)
				report.Turns = append(report.Turns, coach.TurnReview{
					Number: turn + 1, Seat: snapshot.Mover, Verdict: coach.VerdictLosing, ScoreBefore: estimatedScore, ScoreAfter: estimatedScore,
					BetterSuggestion: newLongestSuggestion(coach.ReasonStopsFork, snapshot.Moves), MissedWin: true, ExpectedScores: chances,
				})
			}
			view := widget.ReplayView{Match: finished, Ratings: ratings, PicturesEnabled: true}
			for turn := range 3 {
				uitest.RequireScreenFits(t, renderReview(uitest.NewMenuContext(l), view, reviewState{Report: report, Comment: longestComment}, callback.Route{Page: callback.PageReview, IntArg: turn}))
			}
		}
	})
}

func TestReviewReportsSlowerWinAndCountsUnlistedMissedWins(t *testing.T) {
	m, people := uitest.NewChallenge(engine.Classic, "Ann")
	m, err := m.Join(people[1], time.Now(), rand.New(rand.NewPCG(1, 2)))
	require.NoError(t, err)
	// X could win at once on turn 5, with cell 8.
	for _, cell := range []engine.Cell{0, 1, 4, 2, 3, 5, 8} {
		mover := m.Player(m.Mover()).Person
		m, err = m.PickCell(mover, m.TurnCount(), cell)
		require.NoError(t, err)
		m, err = m.AcceptProposal(mover, m.TurnCount(), time.Now())
		require.NoError(t, err)
	}
	report, err := coach.ReviewGame(t.Context(), engine.Classic, m.Moves)
	require.NoError(t, err)
	renderText := func(turn int) string {
		return renderReview(widget.MenuContext{Limits: uitest.Limits}, widget.ReplayView{Match: m}, reviewState{Report: &report}, callback.Route{Page: callback.PageReview, IntArg: turn}).Text.String()
	}
	assert.Contains(t, renderText(5), "Inaccurate: it still wins, but passes up a win at once.")
	for number := 11; number <= 20; number++ {
		report.Turns = append(report.Turns, coach.TurnReview{Number: number, MissedWin: true})
	}
	assert.Contains(t, renderText(0), "by turn: 11, 12, 13, 14, 15, 16, 17, 18 and 2 more.")
}
