package matches

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// CloseAsUnreachable closes m. If a player can then no longer see the match, it ends with no result, and each player
// without a message is told in their DM.
func (m *Message) CloseAsUnreachable() {
	u, lost := m.update, *m.Message
	if m.close(); !u.Match.IsLive() || u.ReachesAllPlayers() {
		return
	}
	hasStarted := u.Match.Phase == match.PhasePlaying
	if u.setVisibleState(u.Match.AbortAsUnreachable()); !hasStarted {
		return
	}
	if m.Runtime != nil {
		// If only the message was lost, its chat still works.
		(&Message{Message: &lost, Runtime: m.Runtime, update: u}).PostNotice(board.RenderUnreachableNotice(i18n.NewLocalizer(lost.Language), u.Match), nil)
	}
	for seat, player := range u.Match.People {
		isTold := u.FindPlayerMessage(player.ID) != nil || lost.Private && (lost.Owner == player.ID || lost.Owner == "" && seat == u.Match.Host)
		if !isTold && seat == u.FindSeat(player.ID) {
			u.PostDirectNotice(player.ID, board.RenderUnreachableNotice(i18n.NewLocalizer(player.Language, lost.Language), u.Match))
		}
	}
}

// PostDirectNotice tries, once the update has been saved, to post notice in the DM of player. They may never have opened one.
func (u *Update) PostDirectNotice(player match.PlayerID, notice bots.Screen) {
	user := bots.UserID(player)
	runtime := u.service.options.Platforms.Find(user.Platform())
	if runtime == nil {
		return
	}
	job := outbox.Job{DedupKey: u.dedupKey() + "/notice", Priority: outbox.PriorityNotice, Render: func() bots.Screen { return notice }}
	u.RunAfterCommit(func() {
		runtime.Outbox.Respond(func(ctx context.Context) (err error) {
			if job.To.Chat, err = runtime.OpenPrivateChat(ctx, user); err == nil {
				runtime.Outbox.Enqueue(job)
			}
			return err
		})
	})
}
