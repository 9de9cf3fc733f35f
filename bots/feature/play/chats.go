package play

import (
	"context"
	"errors"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
)

// handleRelocate moves a board to the presser's chat.
func (f *Feature) handleRelocate(ctx context.Context, req *router.Request, action callback.Action) (worker.Continuation, error) {
	if _, err := f.SenderLoader.Load(ctx, req); err != nil {
		return nil, err
	}
	if err := req.AdmitChatRequest(outbox.RequestMessage); err != nil {
		return nil, err
	}
	return nil, f.Matches.Relocate(ctx, req, action.MatchID)
}

// handleMemberLeft forfeits the games that the sender was playing in the chat that they have left. If they were
// removed, possibly by their opponent, those games end with no result.
func (f *Feature) handleMemberLeft(req *router.Request, departure bots.MemberLeft) error {
	return f.Matches.UpdateChatMatches(req, func(u *matches.Update, message *matches.Message) error {
		if message.IsPrimary() != u.IsGuest(req.PlayerID()) {
			next, err := u.Match.LeaveChat(router.ToPerson(req.From), u.Now)
			if departure.IsRemoved && u.Match.Phase == match.PhasePlaying {
				next = u.Match.Abort()
			}
			return u.Apply(next, err)
		} else if message.IsPrimary() {
			return matches.ErrNoChange
		}
		// They had only relocated the board here, and still have the primary message.
		message.CloseAsUnreachable()
		return nil
	})
}

// handleChatMigrated moves a group's rules and boards to its new ID.
func (f *Feature) handleChatMigrated(req *router.Request, migration bots.ChatMigrated) error {
	ctx, cancel := context.WithTimeout(context.Background(), worker.TaskTimeout)
	defer cancel()
	err := worker.CallWithRecover(func() error {
		return f.Store.MigrateCommunity(ctx, match.CommunityID(req.Community.ID), match.CommunityID(migration.Community))
	})
	return errors.Join(err, f.Matches.UpdateChatMatches(req, func(_ *matches.Update, message *matches.Message) error {
		message.Repost(migration.To)
		return nil
	}))
}
