package pages

import (
	"context"
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// BusyNoteThreshold is the delay of a menu's redraw above which its owner gets a note.
const BusyNoteThreshold = 2 * time.Second

// Request is one command or press in a menu.
type Request struct {
	sender.Context
	// Reply is what the sender has typed or picked for this page, or nil.
	Reply *bots.Reply
	// Continuation, if the handler sets it, runs outside the worker once the handler returns nil.
	Continuation worker.Continuation
	// IsEphemeral sends the screen to a new ephemeral message.
	IsEphemeral bool

	table *Table
	// onShown, if set, receives the address at which the screen has appeared.
	onShown func(bots.Address)
}

// IsPublic reports whether others will be able to read the screen.
func (r *Request) IsPublic() bool {
	return !r.Address.Chat.Private && r.Address.Viewer == "" && !r.IsEphemeral
}

// NewMenuContext returns the context in which to render the sender's menu.
func (r *Request) NewMenuContext() widget.MenuContext {
	return widget.MenuContext{
		Localizer: r.Localizer, Owner: r.PlayerID(), Limits: r.Runtime.Limits(), Theme: r.Theme(), Public: r.IsPublic(), InCommunity: r.Rules.ID != "",
	}
}

// PreferPrivateView sends a screen that would be public to a new ephemeral message, if the platform has those.
func (r *Request) PreferPrivateView() {
	r.IsEphemeral = r.IsEphemeral || r.IsPublic() && r.Responder.PostEphemeral != nil
}

// RequirePrivateView is like PreferPrivateView, but returns an error if the screen would still be public.
func (r *Request) RequirePrivateView() error {
	if r.PreferPrivateView(); r.IsPublic() {
		return i18n.ErrPrivateViewUnsupported
	}
	return nil
}

// Authorize reports whether the sender has access. If not, the handler must return err, which is
// nil if the request continues after a lookup. It must be called before any change.
func (r *Request) Authorize(access Access) (allowed bool, err error) {
	switch {
	case access == AccessPrivate:
		err = r.RequirePrivateView()
	case access != AccessAdmin:
	case r.Rules.ID == "":
		err = i18n.ErrNotInCommunity
	default:
		if fetch := r.NewFetchContinuation(&r.Community.SenderMembership); fetch != nil {
			r.Continuation = fetch
			return false, nil
		} else if !r.Community.SenderMembership.Value.IsAdmin {
			err = i18n.ErrNotAdmin
		}
	}
	return err == nil, err
}

// UpdateProfile changes the sender's profile, and enqueues jobs in the same transaction.
func (r *Request) UpdateProfile(ctx context.Context, mutate func(*profile.Profile) error, jobs ...store.Job) (err error) {
	r.Profile, err = r.Store.UpdateProfile(ctx, r.Profile.Account, mutate, jobs...)
	return err
}

// Show responds by redrawing the pressed message, or with a new one. It returns an error, which the handler must
// return, only if the chat has no room for a new ephemeral message.
func (r *Request) Show(screen bots.Screen) error {
	if !r.IsPublic() {
		screen.Theme = r.Theme()
	}
	if !r.IsEphemeral {
		r.ShowInPlace(screen)
		return nil
	}
	if err := r.AdmitImmediatePost(outbox.RequestMessage); err != nil {
		return err
	}
	r.enqueueScreen(screen, outbox.Job{
		To: bots.Address{Chat: r.Address.Chat, Viewer: r.From.ID}, DedupKey: outbox.DedupKey(r.ID), Priority: outbox.PriorityMenu,
		Responder: bots.Responder{Notify: r.Responder.Notify, Show: r.Responder.PostEphemeral},
	})
	return nil
}

// ShowInPlace is like Show, but never uses a new ephemeral message.
func (r *Request) ShowInPlace(screen bots.Screen) {
	var note bots.Note
	job := outbox.Job{To: r.Address, Priority: outbox.PriorityMenu, Responder: r.Responder}
	if r.Address.Message == "" {
		job.DedupKey, job.Priority = outbox.DedupKey(r.ID), outbox.PriorityNotice
	} else {
		r.table.setPendingRedraw(r.newMessageKey(r.Address), nil)
		if delay := r.Runtime.Outbox.EstimateDelay(r.Address.Chat.ID, outbox.PriorityMenu); delay > BusyNoteThreshold {
			note = widget.RenderBusyNote(r.Localizer, delay)
		}
	}
	r.enqueueScreen(screen, job)
	r.Acknowledge(note)
}

func (r *Request) enqueueScreen(screen bots.Screen, job outbox.Job) {
	job.Render = func() bots.Screen { return screen }
	job.OnResult = func(result outbox.Result) {
		if address := job.To; result.Err == nil && r.onShown != nil {
			address.Message, address.EditToken = result.Message, r.Address.EditToken
			r.onShown(address)
		} else if result.Err != nil && address.Message == "" && address.Viewer != "" {
			r.Reject(i18n.ErrPrivateViewUnsupported)
		}
	}
	r.Runtime.Outbox.Enqueue(job)
}

// Prompt asks the sender for the text input of the page at route, which is then requested again with a Reply.
func (r *Request) Prompt(route callback.Route) error {
	if r.Responder.PromptText == nil {
		return i18n.ErrPromptUnsupported
	}
	prompt := r.NewMenuContext().NewPrompt(route)
	r.Respond(func(ctx context.Context) error { return r.Responder.PromptText(ctx, prompt) }, i18n.ErrPromptUnsupported)
	return nil
}

// Respond calls respond, which posts to the chat. If the platform rejects that, the response is fallback.
func (r *Request) Respond(respond func(context.Context) error, fallback match.UserError) {
	if err := r.AdmitImmediatePost(outbox.RequestMessage); err != nil {
		r.Reject(err)
		return
	}
	r.Runtime.Outbox.Respond(func(ctx context.Context) error {
		err := respond(ctx)
		if errors.Is(err, bots.ErrRejected) {
			r.Reject(fallback)
		}
		return err
	})
}

// LoadFinishedMatch returns match id if the sender played it, or is in the chat where it was played.
// isPrivate is true if showing it to this chat would identify the sender as Anonymous, or name people from elsewhere.
func (r *Request) LoadFinishedMatch(ctx context.Context, id match.ID) (stored store.StoredMatch, isPrivate bool, err error) {
	if stored, err = r.Store.Load(ctx, id); errors.Is(err, store.ErrNotFound) {
		return stored, false, i18n.ErrMatchNotFound
	} else if err != nil {
		return stored, false, err
	}
	seat, isInChat := stored.Match.FindSeat(r.Profile.Account), r.IsInChatOf(stored)
	switch {
	case seat == engine.NoSeat && !isInChat:
		return stored, false, i18n.ErrNotInHistory
	case !stored.Match.Result.IsCounted():
		return stored, false, i18n.ErrMatchUnfinished
	}
	if isInChat {
		return stored, false, nil
	}
	m := stored.Match
	isInCommunity := r.Rules.ID != "" && m.Player(m.Host).CommunityID == r.Rules.ID
	return stored, m.Player(seat).Persona == match.AnonymousPersona || !isInCommunity && !m.IsAgainstCPU() && !m.OneDevice, nil
}

// IsInChatOf reports whether the request comes from the chat of the primary message of stored.
func (r *Request) IsInChatOf(stored store.StoredMatch) bool {
	return stored.Primary.Platform == string(r.Platform) && stored.Primary.Chat == string(r.Address.Chat.ID)
}

// NewReplayView returns the sender's view of the finished match stored.
func (r *Request) NewReplayView(stored store.StoredMatch) widget.ReplayView {
	return widget.ReplayView{Match: stored.Match, Ratings: stored.Ratings, PicturesEnabled: r.ShowsPictures()}
}
