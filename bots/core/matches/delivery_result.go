package matches

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/worker"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// A message is closed after maxReposts reposts in one turn, or after too many consecutive failures: maxInaccessibleChatFailures
// take a few minutes, and maxFailures at least an hour.
const (
	maxReposts                  = 3
	maxInaccessibleChatFailures = 20
	maxFailures                 = 500
)

// pendingAcks holds the delivered revisions that are not yet saved. Saving them in batches keeps a
// second write off the path of a press, and losing them costs only a redraw.
type pendingAcks struct {
	mu        sync.Mutex
	revisions map[match.ID]delivery.Revision
}

func (a *pendingAcks) add(id match.ID, revision delivery.Revision) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.revisions[id] = revision
}

func (a *pendingAcks) contains(id match.ID, revision delivery.Revision) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.revisions[id] == revision
}

// FlushAcks saves the pending acknowledgements. After an error they remain pending.
func (s *Service) FlushAcks() error {
	s.acks.mu.Lock()
	batch := maps.Clone(s.acks.revisions)
	s.acks.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	if err := s.options.Store.UpdateDeliveries(ctx, slices.Sorted(maps.Keys(batch)), s.options.Now(), func(id match.ID, state delivery.State) delivery.State {
		return state.MarkDelivered(delivery.Attempt{Replica: s.options.Replica, Revision: batch[id]})
	}); err != nil {
		return err
	}
	s.acks.mu.Lock()
	defer s.acks.mu.Unlock()
	maps.DeleteFunc(s.acks.revisions, func(id match.ID, revision delivery.Revision) bool { return batch[id] == revision })
	return nil
}

// handleDeliveryResult records the result of sending a message of the published update u.
func (u savedUpdate) handleDeliveryResult(sent *Message, result outbox.Result) {
	now := u.service.options.Now()
	isLate := sent.isTurnDeliveredLate(now)
	// Only a plain edit of a match's sole message can be recorded without loading the match.
	if result.Err == nil && !result.PictureRejected && sent.ID != "" && sent.OrphanEditDeadline.IsZero() &&
		!isLate && !sent.areButtonsOverdue(now) && len(u.messages) == 1 {
		u.service.acks.add(u.ID, sent.Revision)
		return
	}
	u.service.updateWithRetry(u.ID, func(current *Update) error {
		if sent.index >= len(current.messages) || current.messages[sent.index].Closed {
			return ErrNoChange
		}
		message := current.messages[sent.index]
		if result.PictureRejected && !message.TextOnly {
			// A large board needs its text diagram instead.
			message.TextOnly = true
			message.Redraw(outbox.PriorityConfirmed)
		}
		attempt := delivery.Attempt{
			Replica: u.service.options.Replica, Revision: sent.Revision, ScheduledAt: u.Now, IsPost: sent.ID == "",
			ShowsCurrentTurn: current.Match.Phase == u.Match.Phase && current.Match.TurnCount() == u.Match.TurnCount(),
		}
		if message.IsSuperseded(attempt) {
			// Even a call that seemed to fail may have overwritten a newer screen.
			message.Redraw(outbox.PriorityTick)
		}
		switch {
		case message.Chat != sent.Chat, message.ID != sent.ID && (sent.ID != "" || result.Err != nil):
			// The match has moved to another message since.
			message.State = message.EndAttempt(attempt)
		case result.Err != nil:
			message.markDeliveryFailed(attempt, result.Err)
		default:
			message.ID = cmp.Or(message.ID, string(result.Message))
			if isLate && message.TurnUndelivered && attempt.ShowsCurrentTurn {
				current.extendDeadlineWithoutRedraw("")
			}
			if !message.ButtonsRequestedAt.IsZero() && !sent.ButtonsRequestedAt.IsZero() && current.Match.TurnCount() == u.Match.TurnCount() {
				message.refundButtonWait(time.Time{})
			}
			message.State = message.MarkDelivered(attempt)
		}
		return nil
	})
}

func (m *Message) markDeliveryFailed(attempt delivery.Attempt, err error) {
	isGone := errors.Is(err, bots.ErrMessageNotFound)
	switch migration, isMigrated := errors.AsType[bots.ChatMigratedError](err); {
	case isMigrated, isGone && m.RepostCount < maxReposts && (m.update.Match.IsLive() || m.update.Match.Result.IsCounted()):
		m.State = m.EndAttempt(attempt)
		m.Repost(cmp.Or(migration.To, bots.ChatID(m.Chat)))
	case isGone, m.FailureCount >= maxInaccessibleChatFailures && errors.Is(err, bots.ErrChatInaccessible):
		if isGone && m.isSolePrivateBoard() {
			// Deleting one's own board so often counts as leaving. LeaveChat fails only if the player is no longer in a
			// live match, so its error is ignored.
			_ = m.update.Apply(m.update.Match.LeaveChat(match.Person{ID: m.SoleViewer()}, m.update.Now))
		}
		m.CloseAsUnreachable()
	case m.FailureCount >= maxFailures:
		m.CloseAsUnreachable()
	default:
		m.State = m.MarkFailed(attempt)
	}
}

// isSolePrivateBoard reports whether m is a player's only board, private to them, in a game with a remote opponent.
func (m *Message) isSolePrivateBoard() bool {
	return m.Private && !m.update.Match.IsAgainstCPU() && !m.update.Match.OneDevice && m.update.FindPlayerMessage(m.SoleViewer()) == m
}

// Repost replaces m with a new one in chat. A mover who plays there gets an extended
// deadline, since it is unknown how long the board was missing, unless they deleted it
// themselves and still have time.
func (m *Message) Repost(chat bots.ChatID) {
	*m.Message = m.PrepareRepost(string(chat))
	if m.Redraw(outbox.PriorityMove); m.isSolePrivateBoard() && !m.update.awaitsEvidence() {
		return
	}
	if m.State = m.BeginTurn(); m == m.update.FindMoverMessage() {
		m.update.extendDeadline(match.FaultBoard)
	}
}
