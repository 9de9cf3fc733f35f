package matches

import (
	"context"
	"time"

	"noughts/bots/core/outbox"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// MaxClockSkew is how far a stored time may be in the future before the wall clock is taken to have stepped back.
const MaxClockSkew = 2 * time.Second

// toMonotonic converts a stored time, so that it can be compared with one from time.Now.
func (u *Update) toMonotonic(stored time.Time) time.Time { return u.loadedAt.Add(stored.Sub(u.Now)) }

// correctFutureDeadline restarts a clock that was set before the wall clock stepped back.
func (u *Update) correctFutureDeadline() {
	if restarted := u.Match.ResetClock(u.Now); u.Match.IsLive() && u.Match.Deadline.Sub(restarted.Deadline) > MaxClockSkew {
		u.Match = restarted
		u.Redraw(outbox.PriorityTick)
	}
}

// WakeFutureMatches makes due the live matches that were drawn in the future, before the wall clock stepped back.
func (s *Service) WakeFutureMatches(ctx context.Context) error {
	now := s.options.Now()
	ids, err := s.options.Store.ListLiveIDsAfterRevision(ctx, delivery.Revision(now.Add(MaxClockSkew).UnixNano()))
	if err != nil {
		return err
	}
	return s.options.Store.UpdateDeliveries(ctx, ids, now, func(_ match.ID, state delivery.State) delivery.State { return state.MarkLost() })
}
