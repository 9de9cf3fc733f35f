package matches

import (
	"time"

	"noughts/bots/core/outbox"
	"noughts/engine/match"
)

// newJob returns the job for the pending redraw of m, without its content. In a shared chat, only a running game and
// a result that somebody waits for may use the part of the rate limit that is reserved for moves.
func (m *Message) newJob() outbox.Job {
	u := m.update
	job := outbox.Job{To: m.address(), DedupKey: u.dedupKey(), Priority: m.priority, Responder: m.responder}
	switch isResult := u.EndsMatch && u.Match.Result.IsCounted(); {
	case m.Private:
	case u.Match.Phase == match.PhasePlaying, isResult && (u.PressedMessage != nil || !u.Match.IsAgainstCPU()):
		job.IgnoreReserve = u.Match.HasHiddenInfo()
	default:
		job.Priority = min(job.Priority, outbox.PriorityConfirmed)
	}
	return job
}

// admitTick reports whether the rate limits have room for a tick of m.
func (m *Message) admitTick() bool {
	return m.Runtime.Outbox.AdmitTick(m.newJob(), m.update.Now.Sub(time.Unix(0, int64(m.Revision))))
}
