package matches

import (
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/store"
)

const (
	// maxFailedPresses bounds the failed presses that are remembered. The oldest is forgotten first.
	maxFailedPresses = 16384
	// After maxCompensationAttempts a failed press is forgotten, so that one bad match cannot stop a replica's heartbeats.
	maxCompensationAttempts = 10
)

// failedPress is a player's latest press on a match that the bot failed to handle.
type failedPress struct {
	failedAt time.Time
	// attemptCount is how often CompensateFailedPresses has failed to save its extension.
	attemptCount int
}

// pressKey identifies one player's presses on one match.
type pressKey struct {
	matchID match.ID
	player  match.PlayerID
}

// RecordFailedRequest records that req failed through a fault of the bot. If it is a press on a match in which its
// sender is to move, the next update of that match extends the deadline.
func (s *Service) RecordFailedRequest(req *router.Request) {
	press, _ := req.Action.(bots.Press)
	if action, isAction := callback.ParseAction(press.Data); isAction {
		s.failedPresses.Add(pressKey{action.MatchID, req.PlayerID()}, &failedPress{failedAt: time.Now()})
	}
}

func (u *Update) hasMoverPressFailedSince(since time.Time) bool {
	press, found := u.service.failedPresses.Peek(pressKey{u.ID, u.MoverID()})
	return found && press.failedAt.After(since)
}

// CompensateFailedPresses waits for the queued presses, and then saves the extension that each failed one has earned, so
// that other replicas see it. It stops at the first error, and must not be called from a worker.
func (s *Service) CompensateFailedPresses() error {
	s.options.Executor.WaitForQueued()
	for _, key := range s.failedPresses.Keys() {
		var err error
		<-s.enqueueUpdate(key.matchID, func(u *Update) error {
			u.RunAfterCommit(func() { s.failedPresses.Remove(key) })
			return nil
		}, func(updateErr error) { err = updateErr })
		if errors.Is(err, store.ErrNotFound) {
			s.failedPresses.Remove(key)
		} else if err != nil {
			s.countFailedAttempt(key)
			return err
		}
	}
	return nil
}

// countFailedAttempt also moves key behind the other failed presses.
func (s *Service) countFailedAttempt(key pressKey) {
	if press, found := s.failedPresses.Get(key); found {
		if press.attemptCount++; press.attemptCount == maxCompensationAttempts {
			s.failedPresses.Remove(key)
		}
	}
}
