package router

import (
	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/ui/i18n"
)

// AdmitChatRequest returns i18n.ErrChatBusy unless the sender's share of the chat's rate limit has room for a request of
// kind. It does not count an outbox.RequestMessage for a request that AdmitPublicResponse has counted.
func (r *Request) AdmitChatRequest(kind outbox.RequestKind) error {
	if kind == outbox.RequestMessage && r.respondsPublicly() || r.Runtime.Outbox.AdmitRequest(r.Address.Chat, r.From.ID, kind) {
		return nil
	}
	return i18n.ErrChatBusy
}

// AdmitImmediatePost is like AdmitChatRequest, for a response that is posted without waiting for the chat's rate limit.
func (r *Request) AdmitImmediatePost(kind outbox.RequestKind) error {
	err := r.AdmitChatRequest(kind)
	if err == nil && !r.Runtime.Outbox.TryConsumeToken(r.Address.Chat) {
		return i18n.ErrChatBusy
	}
	return err
}

// AdmitPublicResponse counts a request for which even a rejection would be a call to the chat. If it returns false, it
// has refused the request, and the handler must return no error.
func (r *Request) AdmitPublicResponse() bool {
	isAdmitted := !r.respondsPublicly() || r.Runtime.Outbox.AdmitRequest(r.Address.Chat, r.From.ID, outbox.RequestMessage)
	if !isAdmitted {
		r.rejectFlood(i18n.ErrChatBusy)
	}
	return isAdmitted
}

func (r *Request) respondsPublicly() bool {
	return r.Responder.Notify == nil && r.Responder.AnswerInlineQuery == nil
}

// rejectFlood is like Reject, but posts in a chat at most once per minute.
func (r *Request) rejectFlood(err error) {
	if !r.respondsPublicly() {
		r.Reject(err)
		return
	}
	r.TargetNewMessage()
	note, _ := r.Localizer.FormatError(err)
	r.Runtime.Outbox.EnqueueRefusal(outbox.Job{To: r.Address, Render: func() bots.Screen { return bots.Screen{Text: note.Text} }})
}
