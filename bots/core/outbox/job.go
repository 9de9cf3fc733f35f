package outbox

import "noughts/bots"

// Priority orders the jobs of a chat that is at its rate limit.
type Priority uint8

// The priorities, lowest first.
const (
	// PriorityTick redraws the text and keeps the picture.
	PriorityTick Priority = iota + 1
	// PriorityMenu is a menu's redraw, which must leave capacity for the chat's games.
	PriorityMenu
	// PriorityConfirmed is a change that the response to the press has already confirmed, or that no clock depends on.
	PriorityConfirmed
	// PriorityNotice is a message that no game depends on. A chat queues maxPendingNotices, and drops the rest.
	PriorityNotice
	// PriorityMove is a change that players must see in order to go on.
	PriorityMove
)

// DedupKey identifies a message that has not been posted yet.
type DedupKey string

// Job is a request to show a screen in a message.
type Job struct {
	To       bots.Address
	DedupKey DedupKey
	Priority Priority
	// IgnoreReserve lets a tick use the whole rate limit, so that its timing reveals nothing about the chat's other
	// edits.
	IgnoreReserve bool
	// IsDeadlineCheck marks the tick on whose result a loss on time depends. It is as urgent as a move, and is never dropped.
	IsDeadlineCheck bool
	// BestEffort makes a tick replace the picture with an optional one. It is attempted once, with no fallback.
	BestEffort bool
	// Render is called just before sending, so that the clock is current.
	Render func() bots.Screen
	// Responder, if it has Show, is owned by the outbox, which calls it once.
	Responder bots.Responder
	// OnResult, if set, is called after the attempt, and before the next job for that message starts. It is not called
	// for a job that is replaced.
	OnResult func(Result)
}

// Result is the outcome of a job.
type Result struct {
	Message bots.MessageID
	// PictureRejected is true if the screen was sent without its picture.
	PictureRejected bool
	Err             error
}

// postsEphemeral reports whether the job creates an ephemeral message, which only a response can.
func (j *Job) postsEphemeral() bool { return j.To.Message == "" && j.To.Viewer != "" }

func (j *Job) effectivePriority() Priority {
	if j.IgnoreReserve || j.IsDeadlineCheck {
		return PriorityMove
	}
	return j.Priority
}

// inheritUrgency makes j at least as urgent as replaced, an older job for the same message.
func (j *Job) inheritUrgency(replaced *Job) {
	j.Priority, j.IsDeadlineCheck = max(j.Priority, replaced.Priority), j.IsDeadlineCheck || replaced.IsDeadlineCheck
}

type slotKey struct {
	message  bots.MessageID
	viewer   bots.UserID
	dedupKey DedupKey
}

func (j *Job) key() slotKey {
	if j.To.Message != "" {
		return slotKey{message: j.To.Message, viewer: j.To.Viewer}
	}
	return slotKey{dedupKey: j.DedupKey}
}
