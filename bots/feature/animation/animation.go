// Package animation adds GIFs to results and shared replays, within a CPU budget.
package animation

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
	"noughts/render"
)

const (
	errReplayQueueFull   match.UserError = "replay_queue_full"
	errTooManyReplays    match.UserError = "too_many_replays"
	errReplayUnsupported match.UserError = "replay_unsupported"
	errPicturesDisabled  match.UserError = "pictures_disabled"
)

// Feature holds the handlers.
type Feature struct {
	Matches    *matches.Service
	Pages      *pages.Table
	Background *worker.Background
	// ResultCPUShare is the fraction of a core that result animations may use. Zero disables them.
	ResultCPUShare float64
	Log            *slog.Logger

	renderer      *gifRenderer
	replayLimiter *router.UserLimiter
}

// Register adds the feature's handlers to r and f.Pages, and its hook to f.Matches.
func (f *Feature) Register(r *router.Router) {
	f.renderer, f.replayLimiter = newGIFRenderer(f.ResultCPUShare), router.NewUserLimiter(rate.Every(replayInterval), replayBurst)
	r.PressObservers = append(r.PressObservers, f.renderer.recordPress)
	r.HandleActions(nil, f.Pages.AdaptHandler(func(ctx context.Context, r *pages.Request, action callback.Action) error {
		return f.shareReplay(ctx, r, action.MatchID)
	}), callback.ActionShareReplay)
	f.Pages.Register(callback.PageShareReplay, pages.Page{Handle: func(ctx context.Context, r *pages.Request, route callback.Route) error {
		return f.shareReplay(ctx, r, route.MatchID())
	}})
	f.Matches.AfterDelivery = append(f.Matches.AfterDelivery, f.startResultAnimation)
}

// startResultAnimation follows the first delivery of a result with its animation, if that delays
// nothing else. Otherwise the still picture stays.
func (f *Feature) startResultAnimation(sent *matches.Update, message *matches.Message) {
	if !message.TurnUndelivered || sent.Match.IsLive() || !sent.Match.Result.IsCounted() || !f.canAnimate(message) ||
		slices.ContainsFunc(sent.Match.Players, func(p match.Player) bool { return p.OffersRematch }) {
		return
	}
	f.Background.Go(func(ctx context.Context) {
		animation := newResultAnimation(message.BuildView())
		if gif := f.renderer.tryRenderResult(ctx, sent.ID, sent.Match.HostID(), animation); gif != nil {
			f.Matches.UpdateAndWait(sent.ID, func(u *matches.Update) error {
				return u.AnimateMessage(message, f.canAnimate, func(staticScreen bots.Screen) bots.Screen { return animation.applyTo(staticScreen, gif) })
			})
		}
	})
}

func (f *Feature) canAnimate(message *matches.Message) bool {
	return f.ResultCPUShare > 0 && !message.Animated && !f.renderer.isUnderLoad() && message.BuildView().PicturesEnabled &&
		message.Runtime.Outbox.EstimateDelay(bots.ChatID(message.Chat), outbox.PriorityTick) == 0
}

// lazyGIF is a GIF that has not been rendered yet, because rendering is slow.
type lazyGIF struct {
	// key identifies the content, like bots.Picture.Key.
	key    string
	render func(context.Context) ([]byte, error)
}

// applyTo returns screen with its picture, if it has one, replaced by the rendered gif.
func (a lazyGIF) applyTo(screen bots.Screen, gif []byte) bots.Screen {
	if screen.Picture != nil {
		picture := *screen.Picture
		picture.Key, picture.GIF, picture.AlreadyShown = a.key, gif, false
		screen.Picture = &picture
	}
	return screen
}

// newResultAnimation returns the animation whose last frame is the picture of the finished match.
func newResultAnimation(v board.MatchView) lazyGIF {
	scene, effect := board.NewMatchBoard(&v).Scene, selectResultEffect(v.Match)
	return lazyGIF{fmt.Sprintf("%s-finale%d", scene.Key(), effect), func(ctx context.Context) ([]byte, error) {
		return render.EncodeResultGIF(ctx, scene, effect)
	}}
}

// selectResultEffect chooses by the best result of any human player.
func selectResultEffect(m match.Match) render.ResultEffect {
	var tally match.Tally
	for seat := range m.Seats {
		if !m.Player(seat).IsCPU() {
			tally = tally.Add(m.ComputeTally(seat))
		}
	}
	switch {
	case tally.Wins > 0:
		return render.EffectConfetti
	case tally.Draws > 0:
		return render.EffectPulse
	}
	return render.EffectShake
}

// renderSharedReplay returns a public screen with the final board of match id, and the replay that is to replace its
// picture.
func renderSharedReplay(c widget.MenuContext, id match.ID, v widget.ReplayView) (bots.Screen, lazyGIF) {
	m := v.MatchWithShortNames()
	heading := c.FormatPlural("replay.shared", m.TurnCount(), i18n.Args{"game": c.FormatGameText(m.Game, "name")})
	players, ending := board.FormatPlayers(c.Localizer, m), board.FormatEnding(c.Localizer, m)
	lines := slices.Concat([]bots.Text{heading, players}, board.FormatEliminations(c.Localizer, m), []bots.Text{ending})
	screen := bots.Screen{Text: i18n.JoinLines(lines...)}
	screen.Picture = board.NewSnapshotBoard(c.Localizer, m.ComputeSnapshot(m.TurnCount()), c.Limits, c.Theme).Picture()
	screen.Picture.Alt = c.Format("alt.replay", i18n.Args{"ending": ending}).String()
	return screen, lazyGIF{fmt.Sprintf("%s-replay%d", screen.Picture.Key, id), func(ctx context.Context) ([]byte, error) {
		var scenes []render.Scene
		for snapshot := range m.IterateSnapshots(0) {
			scenes = append(scenes, board.NewSnapshotScene(snapshot, c.Theme))
		}
		return render.EncodeReplayGIF(ctx, scenes)
	}}
}

// appendReplayError appends the message for cause to a screen of renderSharedReplay whose picture was not replaced.
func appendReplayError(l i18n.Localizer, screen bots.Screen, cause error) bots.Screen {
	note, _ := l.FormatError(cause)
	screen.Text = i18n.JoinParagraphs(screen.Text, note.Text)
	return screen
}
