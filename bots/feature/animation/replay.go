package animation

import (
	"context"
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

const (
	// maxPendingReplays applies to each replica.
	maxPendingReplays, maxPendingReplaysPerUser = 4, 1
	// After replayBurst replays, a user can share one per replayInterval.
	replayBurst    = 2
	replayInterval = 30 * time.Second
	// replayTimeout is many times the rendering time of the longest replay.
	replayTimeout = 15 * time.Second
)

// shareReplay posts a public replay of the finished match with that id, in the chat's board language. It responds with
// the final board, because rendering can exceed the response timeout.
func (f *Feature) shareReplay(ctx context.Context, r *pages.Request, id match.ID) error {
	stored, isPrivate, err := r.LoadFinishedMatch(ctx, id)
	switch {
	case err != nil:
		return err
	case isPrivate && !r.Address.Chat.Private:
		return i18n.ErrPrivateViewUnsupported
	case r.NoPictures, r.Address.Chat.InteractionOnly && r.Responder.Post == nil:
		return errReplayUnsupported
	case !r.ShowsPictures():
		return errPicturesDisabled
	}
	menu := r.NewMenuContext()
	menu.Localizer = i18n.NewLocalizer(r.ResolveBoardLanguage(r.Localizer.Language()))
	staticScreen, animation := renderSharedReplay(menu, id, r.NewReplayView(stored))
	if err := f.admitReplay(r.Request); err != nil {
		return err
	}
	r.TargetNewMessage()
	posted := make(chan outbox.Result, 1)
	r.Post(staticScreen, func(result outbox.Result) { posted <- result })
	f.Background.Go(func(ctx context.Context) {
		defer f.renderer.pendingReplays.Release(r.PlayerID())
		select {
		case result := <-posted:
			if result.Err == nil {
				f.finishReplay(ctx, r.Request, result, staticScreen, animation)
			}
		case <-time.After(replayTimeout):
		case <-ctx.Done():
		}
	})
	return nil
}

// admitReplay acquires a slot of pendingReplays. It fails if there is none for the sender, or they are rate limited.
func (f *Feature) admitReplay(req *router.Request) error {
	if req.Runtime.Outbox.EstimateDelay(req.Address.Chat.ID, outbox.PriorityMenu) > pages.BusyNoteThreshold {
		return errReplayQueueFull
	} else if err := req.AdmitChatRequest(outbox.RequestMessage); err != nil {
		return err
	}
	switch err := f.renderer.pendingReplays.TryAcquire(req.PlayerID()); {
	case errors.Is(err, worker.ErrPoolFull):
		return errReplayQueueFull
	case err != nil:
		return errTooManyReplays
	case !f.replayLimiter.Allow(req.From.ID):
		f.renderer.pendingReplays.Release(req.PlayerID())
		return errTooManyReplays
	}
	return nil
}

// finishReplay edits the posted message to show the animation, or the reason why it cannot.
func (f *Feature) finishReplay(ctx context.Context, req *router.Request, posted outbox.Result, staticScreen bots.Screen, animation lazyGIF) {
	address := req.Address
	address.Message = posted.Message
	showError := func(cause error) {
		req.Runtime.Outbox.Enqueue(outbox.Job{To: address, Priority: outbox.PriorityMenu, Render: func() bots.Screen { return appendReplayError(req.Localizer, staticScreen, cause) }})
	}
	if posted.PictureRejected {
		staticScreen.Picture = nil
		showError(errReplayUnsupported)
		return
	}
	gif, _, err := f.renderer.waitAndRender(ctx, animation, replayTimeout)
	if err != nil {
		f.Log.Warn("could not render a replay GIF", "error", err)
		showError(errReplayQueueFull)
		return
	}
	req.Runtime.Outbox.Enqueue(outbox.Job{
		To: address, Priority: outbox.PriorityMenu, Render: func() bots.Screen { return animation.applyTo(staticScreen, gif) },
		OnResult: func(result outbox.Result) {
			if errors.Is(result.Err, bots.ErrNoAnimations) {
				showError(errReplayUnsupported)
			} else if result.Err != nil && !errors.Is(result.Err, bots.ErrMessageNotFound) {
				showError(result.Err)
			}
		},
	})
}
