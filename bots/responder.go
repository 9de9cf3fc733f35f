package bots

import "context"

// Responder holds the ways to respond to an event. Exactly one is called, once. A function is nil if the platform lacks
// it for that event.
type Responder struct {
	// Notify shows a note to the sender alone. An empty note only acknowledges the event.
	Notify func(context.Context, Note) error
	// IsNoteRateLimited is true if Notify posts a message, which may count against the chat's rate limit.
	IsNoteRateLimited bool
	// Show posts the response to a command or redraws a pressed message. The chat's rate limit does not apply.
	Show func(context.Context, Screen) (MessageID, error)
	// Post responds to a press with a new public message, which the event's EditToken can then edit.
	Post func(context.Context, Screen) (MessageID, error)
	// PostEphemeral posts a screen that only the sender sees. It can be edited at the event's address, with the
	// returned MessageID and the sender as Viewer. After an error the event still needs a response.
	PostEphemeral func(context.Context, Screen) (MessageID, error)
	// PromptText asks the sender for text, which arrives as another Press on the same message, with the prompt's Data
	// and a Reply.
	PromptText func(context.Context, Prompt) error
	// SendFile sends a file to the sender alone.
	SendFile func(context.Context, File) error
	// AnswerInlineQuery responds to an InlineQuery.
	AnswerInlineQuery func(context.Context, []InlineResult) error
}

// WithOnSuccess returns a copy of r, a press's responder, that calls onSuccess after each successful response.
func (r Responder) WithOnSuccess(onSuccess func()) Responder {
	onResult := func(err error) error {
		if err == nil {
			onSuccess()
		}
		return err
	}
	wrapShow := func(show func(context.Context, Screen) (MessageID, error)) func(context.Context, Screen) (MessageID, error) {
		if show == nil {
			return nil
		}
		return func(ctx context.Context, screen Screen) (MessageID, error) {
			message, err := show(ctx, screen)
			return message, onResult(err)
		}
	}
	return Responder{
		Notify: wrapRespondFunc(r.Notify, onResult), PromptText: wrapRespondFunc(r.PromptText, onResult), SendFile: wrapRespondFunc(r.SendFile, onResult),
		Show: wrapShow(r.Show), Post: wrapShow(r.Post), PostEphemeral: wrapShow(r.PostEphemeral),
	}
}

func wrapRespondFunc[T any](respond func(context.Context, T) error, onResult func(error) error) func(context.Context, T) error {
	if respond == nil {
		return nil
	}
	return func(ctx context.Context, content T) error { return onResult(respond(ctx, content)) }
}

// Note is a private response.
type Note struct {
	Text Text
	// Persistent requests that the note stays until it is dismissed.
	Persistent bool
}

// Prompt asks for one line of text.
type Prompt struct {
	// Text has at most 45 characters, and no user input.
	Text string     `json:"prompt"`
	Data ButtonData `json:"data"`
}

// File is a document to download.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// InlineResult is a message that a user can choose to post. Its screen has no picture.
type InlineResult struct {
	Title, Description string
	Screen             Screen
}
