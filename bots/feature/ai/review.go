package ai

import (
	"context"
	"errors"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/llm"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/render"
	"noughts/store"
)

const (
	// reviewCacheSize covers the reviews that people may still be paging through.
	reviewCacheSize = 128
	// A review is refused if maxQueuedReviewsPerUser of the sender's wait already, or if maxWaitingUsers others do.
	maxQueuedReviewsPerUser = 3
	maxWaitingUsers         = 16
)

// reviewCache computes and caches reviews. Those that need a search run one at a time.
type reviewCache struct {
	*lru.Cache[match.ID, reviewState]
	searchPool *worker.Pool
}

func newReviewCache() reviewCache {
	cache, _ := lru.New[match.ID, reviewState](reviewCacheSize) // It fails only if the size is not positive.
	return reviewCache{cache, worker.NewPool(1, 1)}
}

func (c reviewCache) getOrCompute(ctx context.Context, stored store.StoredMatch) (reviewState, error) {
	if review, cached := c.Get(stored.ID); cached {
		return review, nil
	}
	m := stored.Match
	game, _ := engine.FindGame(m.Game)
	report, err := coach.ReviewGame(ctx, game, m.Moves)
	if err != nil || ctx.Err() != nil {
		return reviewState{}, errors.Join(err, ctx.Err())
	}
	review := reviewState{Report: new(report.WithOutcome(engine.Outcome{Over: m.Result.Ending != match.Forfeited, Winner: m.Result.Winner}))}
	c.Add(stored.ID, review)
	return review, nil
}

// checkQueue returns a match.UserError if user may not queue another review.
func (c reviewCache) checkQueue(user match.PlayerID) error {
	switch ownCount, otherUserCount := c.searchPool.CountWaiters(user); {
	case ownCount >= maxQueuedReviewsPerUser:
		return errTooManyReviews
	case otherUserCount >= maxWaitingUsers:
		return errReviewQueueFull
	}
	return nil
}

// handleOpenReview responds to the button on a finished game with a new message, so that the board stays.
func (f *Feature) handleOpenReview(ctx context.Context, req *router.Request, action callback.Action) (worker.Continuation, error) {
	if req.Address.Chat.Private {
		req.TargetNewMessage()
	}
	return f.Pages.Serve(ctx, req, func(r *pages.Request) error {
		if r.RequirePrivateView() != nil {
			return errReviewRequiresDM
		}
		r.IsEphemeral = !r.Address.Chat.Private
		return f.showReview(ctx, r, NewReviewRoute(action.MatchID))
	})
}

// showReview responds with what is available at once, and redraws the menu as the rest arrives.
func (f *Feature) showReview(ctx context.Context, r *pages.Request, route callback.Route) error {
	stored, isPrivate, err := r.LoadFinishedMatch(ctx, route.MatchID())
	if err == nil && isPrivate {
		err = r.RequirePrivateView()
	}
	if err != nil {
		return err
	}
	review, cached := f.reviews.Get(stored.ID)
	switch {
	case cached:
	case cpu.IsInstant(stored.Match.Game, cpu.Perfect):
		if review, err = f.reviews.getOrCompute(f.Background.Context(), stored); err != nil {
			return err
		}
	default:
		if err := f.reviews.checkQueue(r.PlayerID()); err != nil {
			return err
		}
	}
	menu, view := r.NewMenuContext(), r.NewReplayView(stored)
	renderScreen := func(review reviewState) bots.Screen { return renderReview(menu, view, review, route) }
	if !cached && (review.Report == nil || f.LLM != nil) {
		r.RegisterPendingRedraw(func(pending *pages.PendingRedraw) {
			f.Background.Go(func(ctx context.Context) { f.finishReview(ctx, pending, r.PlayerID(), stored, review, renderScreen) })
		})
	}
	return r.Show(renderScreen(review))
}

// finishReview computes and shows the parts that review lacks, within the shares of user.
func (f *Feature) finishReview(ctx context.Context, pending *pages.PendingRedraw, user match.PlayerID, stored store.StoredMatch, review reviewState, renderScreen func(reviewState) bots.Screen) {
	defer pending.Release()
	show := func(review reviewState) { pending.Show(func() bots.Screen { return renderScreen(review) }) }
	if review.Report == nil {
		if f.reviews.searchPool.Acquire(pending.Context(), user) != nil {
			return
		}
		// A search that has started fills the cache even if pending is canceled.
		err := worker.CallWithRecover(func() (err error) {
			review, err = f.reviews.getOrCompute(ctx, stored)
			return err
		})
		if f.reviews.searchPool.Release(user); err != nil {
			f.Log.Warn("could not review a game", "error", err)
			return
		}
		show(review)
	}
	if f.LLM == nil || review.Comment != "" {
		return
	}
	result := llm.Result{Result: stored.Match.Result}
	if turn := review.Report.DecisiveTurn; turn != 0 {
		decisive := review.Report.Turns[turn-1]
		result.DecisiveSeat, result.DecisiveMove = decisive.Seat, decisive.Moves[len(decisive.Moves)-1]
	}
	if review.Comment = f.requestComment(ctx, user, stored.Match, result); review.Comment != "" {
		f.reviews.Add(stored.ID, review)
		show(review)
	}
}

// reviewState holds the parts of a finished match's review that have been computed so far.
type reviewState struct {
	// Report is nil while the review is being computed.
	Report *coach.Report
	// Comment is the LLM's comment, or empty.
	Comment string
}

// NewReviewRoute returns the route to the summary of the review of match id.
func NewReviewRoute(id match.ID) callback.Route {
	return callback.Route{Page: callback.PageReview, StringArg: callback.EncodeMatchID(id)}
}

var sceneVerdictByCoachVerdict = map[coach.Verdict]render.Verdict{coach.VerdictBest: render.VerdictBest, coach.VerdictInaccurate: render.VerdictInaccurate, coach.VerdictLosing: render.VerdictLosing}

// renderReview returns the verdict on turn route.IntArg, or the summary if that is zero.
func renderReview(c widget.MenuContext, v widget.ReplayView, review reviewState, route callback.Route) bots.Screen {
	backRoute, m := callback.Route{Page: callback.PageHistory, PageIndex: route.PageIndex}, v.MatchWithShortNames()
	heading, report := c.Format("review", i18n.Args{"game": c.FormatGameText(m.Game, "name")}), review.Report
	if report == nil {
		return c.RenderSubmenu(i18n.JoinParagraphs(heading, c.Format("review.waiting", nil)), backRoute, widget.Row{c.NewLink("refresh", route)})
	}
	turn := min(max(route.IntArg, 0), len(report.Turns))
	// The summary shows the final board.
	snapshot := m.ComputeSnapshot(m.TurnCount())
	if turn > 0 {
		snapshot = m.ComputeSnapshot(turn)
	}
	b := board.NewSnapshotBoard(c.Localizer, snapshot, c.Limits, c.Theme)
	b.Scene.Chart = render.Chart{ExpectedPercents: [][]int{report.InitialExpectedScores}, CurrentIndex: snapshot.Turn, DecisiveIndex: report.DecisiveTurn}
	for _, turnReview := range report.Turns {
		b.Scene.Chart.ExpectedPercents = append(b.Scene.Chart.ExpectedPercents, turnReview.ExpectedScores)
	}
	body := formatReviewSummary(c.Localizer, m, review)
	if turn > 0 {
		turnReview := report.Turns[turn-1]
		b.Scene.Verdict, b.Scene.AdvisedMoves = sceneVerdictByCoachVerdict[turnReview.Verdict], buildBetterMoveSuggestions(m, turnReview)
		body = i18n.JoinLines(append([]bots.Text{widget.FormatReplayTurn(c.Localizer, m, snapshot)}, formatVerdict(c.Localizer, m, *report, turnReview)...)...)
	}
	var decisiveRow widget.Row
	if report.DecisiveTurn != 0 {
		decisiveRow = widget.Row{widget.WithColor(bots.Blue, c.NewLink("decisive_turn", route.WithIntArg(report.DecisiveTurn)))}
	}
	heading = i18n.JoinLines(heading, board.FormatPlayers(c.Localizer, m))
	return c.RenderReplayPage(v, b, heading, body, route, c.NewPager(turn, len(report.Turns), route.WithIntArg), decisiveRow)
}

// buildBetterMoveSuggestions returns overlays for the board after the turn. Their pieces come from the position before
// it.
func buildBetterMoveSuggestions(m match.Match, turnReview coach.TurnReview) []render.Suggestion {
	before := m.ComputeSnapshot(turnReview.Number - 1).View
	before.TurnOrder = []engine.Seat{turnReview.Seat}
	return board.NewSuggestionOverlays(before, turnReview.BetterSuggestion.Turn)
}

func formatReviewSummary(l i18n.Localizer, m match.Match, review reviewState) bots.Text {
	report, view := review.Report, m.View(engine.NoSeat)
	texts := []bots.Text{board.FormatEnding(l, m)}
	for seat := range m.Seats {
		if accuracy := report.Accuracy[seat-engine.First]; accuracy.TurnCount > 0 {
			texts = append(texts, l.Format("review.accuracy", i18n.Args{"mark": l.FormatMark(seat.Mark()), "percent": i18n.FormatNumber(accuracy.Percent)}))
		}
	}
	if report.DecisiveTurn == 0 {
		texts = append(texts, l.Format("review.no_decisive_turn", nil))
	} else {
		turnReview := report.Turns[report.DecisiveTurn-1]
		texts = append(texts, l.Format("review.decisive_turn", i18n.Args{
			"turn": i18n.FormatNumber(turnReview.Number), "mark": l.FormatMark(turnReview.Seat.Mark()),
			"moves": board.FormatMoves(l, view, board.ListNonCollidingMoves(m.ComputeSnapshot(turnReview.Number))),
		}))
	}
	const maxListedMissedWins = 8
	var missedWins []bots.Text
	for _, turnReview := range report.Turns {
		if turnReview.MissedWin {
			missedWins = append(missedWins, i18n.FormatNumber(turnReview.Number))
		}
	}
	key, listedCount := i18n.Key("review.missed"), min(len(missedWins), maxListedMissedWins)
	if listedCount < len(missedWins) {
		key = "review.missed.more"
	}
	args := i18n.Args{"turns": i18n.Join(", ", missedWins[:listedCount]), "count": i18n.FormatNumber(len(missedWins) - listedCount)}
	texts = append(texts, l.FormatIf(missedWins != nil, key, args), l.FormatIf(!report.Exact, "review.estimates", nil),
		board.FormatLLMComment(l, review.Comment))
	return i18n.JoinLines(slices.DeleteFunc(texts, func(text bots.Text) bool { return text == nil })...)
}

func formatVerdict(l i18n.Localizer, m match.Match, report coach.Report, turnReview coach.TurnReview) (texts []bots.Text) {
	if turnReview.Verdict == coach.VerdictInaccurate && turnReview.ScoreAfter.Result == coach.ResultWin {
		texts = append(texts, l.Format("verdict.slower", nil))
	} else if turnReview.Verdict != coach.VerdictUnjudged {
		args := i18n.Args{"before": board.FormatScore(l, turnReview.ScoreBefore), "after": board.FormatScore(l, turnReview.ScoreAfter)}
		texts = append(texts, l.Format("verdict."+i18n.Key(turnReview.Verdict), args))
	}
	if turnReview.BetterSuggestion.Turn != nil {
		key := i18n.Key("review.better")
		if turnReview.MissedWin {
			key = "review.missed_win"
		}
		texts = append(texts, l.Format(key, board.NewSuggestionArgs(l, m.View(engine.NoSeat), turnReview.BetterSuggestion)))
	}
	if turnReview.Number == report.DecisiveTurn {
		texts = append(texts, l.Format("review.is_decisive", nil))
	}
	var chances []bots.Text
	for seat := range m.Seats {
		args := i18n.Args{"mark": l.FormatMark(seat.Mark()), "chance": i18n.FormatNumber(turnReview.ExpectedScores[seat-engine.First])}
		chances = append(chances, l.Format("review.chance", args))
	}
	args := i18n.Args{"chances": i18n.Join(" · ", chances), "estimate": l.FormatIf(!turnReview.ScoreAfter.IsExact(), "review.estimated", nil)}
	return append(texts, l.Format("review.chances", args))
}

// FormatRulesText returns the game's full rules in English, for the LLM's prompt.
func FormatRulesText(game engine.GameID) string {
	return i18n.NewLocalizer().FormatGameText(game, "rules").String()
}
