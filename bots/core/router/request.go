package router

import (
	"context"
	"errors"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/platform"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// ErrDuplicateEvent rejects an event that was handled before. A press is then only acknowledged.
var ErrDuplicateEvent = errors.New("duplicate event")

// Request is an event that is being handled.
type Request struct {
	bots.Event
	Runtime *platform.Runtime
	// Localizer is for text that only the sender reads.
	Localizer i18n.Localizer

	router *Router
	key    worker.Key
	task   worker.Task
	// languageResolved is false while Localizer reflects only the language of the sender's app.
	languageResolved bool
}

// ToPerson converts a platform's user to a player without a persona.
func ToPerson(user bots.Person) match.Person {
	return match.Person{ID: match.PlayerID(user.ID), Name: user.Name, HasNickname: user.AccountName != "", Handle: user.Handle}
}

// IsUserError reports whether err rejects a user's input, rather than being a failure of the bot.
func IsUserError(err error) bool {
	_, isUserError := errors.AsType[match.UserError](err)
	return isUserError
}

// PlayerID returns the sender's account.
func (r *Request) PlayerID() match.PlayerID { return match.PlayerID(r.From.ID) }

// SetLanguage sets Localizer from the sender's setting, which may be empty.
func (r *Request) SetLanguage(setting match.Language) {
	r.Localizer, r.languageResolved = i18n.NewLocalizer(setting, match.Language(r.Language)), true
}

// ResolveLanguage loads the sender's setting, unless SetLanguage was called. If the store fails,
// the language of their app remains.
func (r *Request) ResolveLanguage(ctx context.Context) {
	if r.languageResolved || r.From.Kind != bots.PersonHuman {
		return
	}
	if p, err := r.router.options.Store.LoadProfile(ctx, r.PlayerID()); err == nil {
		r.SetLanguage(p.Settings.Language)
	}
}

// Reject responds with the text of a user error. Any other err is logged as a fault, and gets a generic response.
func (r *Request) Reject(err error) {
	if errors.Is(err, ErrDuplicateEvent) {
		if _, isPress := r.Action.(bots.Press); isPress {
			r.Notify(bots.Note{})
		}
		return
	}
	note, isUserError := r.Localizer.FormatError(err)
	if monitor := r.router.options.Health; !isUserError {
		if r.router.options.OnFault(r); errors.Is(err, errOverloaded) {
			monitor.LogBackgroundError(err)
		} else {
			monitor.Log.Error("could not handle an event", "platform", r.Platform, "chat", r.Address.Chat.ID, "error", err)
		}
	}
	r.Notify(note)
}

// AnswerInlineQuery responds to a bots.InlineQuery.
func (r *Request) AnswerInlineQuery(results []bots.InlineResult) {
	r.Runtime.Outbox.Respond(func(ctx context.Context) error { return r.Responder.AnswerInlineQuery(ctx, results) })
}

// TargetNewMessage makes the response to a press a new message, as the response to a command is.
func (r *Request) TargetNewMessage() {
	if r.Address.Message != "" {
		r.Address.Message, r.Address.Viewer, r.Responder.Show = "", "", r.Responder.Post
	}
}

// Notify responds privately or, where the platform cannot, in the chat.
func (r *Request) Notify(note bots.Note) {
	switch {
	case r.Responder.AnswerInlineQuery != nil:
		r.AnswerInlineQuery(nil)
	case r.Responder.IsNoteRateLimited && len(note.Text) > 0 && r.AdmitChatRequest(outbox.RequestPrivateNote) != nil:
		// Rejecting a flood must not flood the chat.
	case r.Responder.Notify != nil:
		r.Runtime.Outbox.Notify(r.Responder, note)
	case len(note.Text) > 0:
		// A reply to a prompt arrives as a press, whose message must keep its buttons.
		r.TargetNewMessage()
		r.Post(bots.Screen{Text: note.Text}, nil)
	}
}

// Post responds with a new message that belongs to no match. onResult may be nil.
func (r *Request) Post(screen bots.Screen, onResult func(outbox.Result)) {
	r.Runtime.Outbox.Enqueue(outbox.Job{
		To: r.Address, DedupKey: outbox.DedupKey(r.ID), Priority: outbox.PriorityNotice, Responder: r.Responder,
		Render: func() bots.Screen { return screen }, OnResult: onResult,
	})
	r.Acknowledge(bots.Note{})
}

// Acknowledge responds with note after a screen was enqueued, unless that screen is the response.
func (r *Request) Acknowledge(note bots.Note) {
	if r.Responder.Show == nil && r.Responder.Notify != nil {
		r.Notify(note)
	}
}
