package matches

import (
	"cmp"
	"strconv"
	"strings"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/ui/board"
	"noughts/engine"
	"noughts/engine/delivery"
)

func (u *Update) dedupKey() outbox.DedupKey {
	return outbox.DedupKey(strconv.FormatInt(int64(u.ID), 10))
}

// savedUpdate is an Update that has been committed, and no longer changes.
type savedUpdate struct{ *Update }

func (u savedUpdate) publish() {
	u.publishEphemerals()
	for _, message := range u.messages {
		if message.shouldSend {
			message.Runtime.Outbox.Enqueue(u.newRedrawJob(message))
		} else if message.responder.Show != nil {
			message.Runtime.Outbox.Notify(message.responder, bots.Note{})
		}
	}
	for _, callback := range u.afterCommit {
		callback()
	}
	// These hooks start searches, and must run last. A new match is not created on its own worker,
	// so a search result that overtook its first post would be posted as well.
	runHooks(u.service.AfterPublish, u.Update)
}

func (u savedUpdate) newRedrawJob(message *Message) outbox.Job {
	job := message.newJob()
	job.Render = func() bots.Screen { return board.RenderMatch(message.BuildView()) }
	job.OnResult = func(result outbox.Result) {
		if u.handleDeliveryResult(message, result); result.Err == nil && !result.PictureRejected {
			for _, hook := range u.service.AfterDelivery {
				hook(u.Update, message)
			}
		}
	}
	if recordDelivery := job.OnResult; message.isDeadlineCheck() {
		job.IsDeadlineCheck, job.OnResult = true, func(result outbox.Result) {
			if recordDelivery(result); result.Err == nil {
				u.service.options.Background.Go(u.finishDeadlineCheck)
			}
		}
	}
	if renderStatic := job.Render; message.animate != nil {
		job.BestEffort, job.Render = true, func() bots.Screen { return message.animate(renderStatic()) }
		// The message shows the result whether or not this edit succeeds.
		job.OnResult = func(outbox.Result) { u.handleDeliveryResult(message, outbox.Result{Message: job.To.Message}) }
	}
	return job
}

// BuildView returns what m shows now. A shared message gets the spectator's view.
func (m *Message) BuildView() board.MatchView {
	now, viewer := m.update.service.options.Now(), m.update.FindSeat(m.SoleViewer())
	timeLeft := m.update.Match.Deadline.Sub(now)
	if m.isTurnDeliveredLate(now) {
		// The delivery result will reset the clock.
		timeLeft = m.update.Match.TimeControl.TurnTimeout
	} else if m.areButtonsOverdue(now) {
		timeLeft = m.update.Match.Deadline.Sub(m.ButtonsRequestedAt)
	}
	view := board.MatchView{
		Localizer: m.Localizer(), ID: m.update.ID, Match: m.update.Match, HeadToHeadTally: m.update.HeadToHeadTally, Ratings: m.update.Ratings, TimeLeft: timeLeft,
		HasResultAnimation: m.Animated, SuppressMention: m.SuppressMention, Limits: m.Runtime.Limits(),
	}
	m.setViewer(&view, viewer)
	if (m.IsPrimary() || m.Owner == m.update.Match.HostID()) && m.update.InvitationCode != "" {
		view.Invitation = m.buildInvitation()
	}
	return view
}

// setViewer applies the settings of viewer, or those of the match's host for a spectator.
func (m *Message) setViewer(view *board.MatchView, viewer engine.Seat) {
	player := m.update.Match.Player(cmp.Or(viewer, m.update.Match.Host))
	view.Viewer, view.Theme = viewer, board.ResolveTheme(player.Theme, m.Theme)
	view.PicturesEnabled = m.update.service.options.PicturesEnabled && !m.TextOnly && !player.NoPictures
}

// buildInvitation includes a relative link only if it is for the platform of m.
func (m *Message) buildInvitation() board.Invitation {
	invitation := board.Invitation{Code: m.update.InvitationCode}
	for _, runtime := range m.update.service.options.Platforms.Runtimes {
		if link := runtime.FormatInviteLink(m.update.InvitationCode); strings.HasPrefix(link, "https://") || link != "" && runtime == m.Runtime {
			invitation.Links = append(invitation.Links, link)
		}
	}
	return invitation
}

// AnimateMessage redraws a message through animate, once and at the lowest priority. delivered is that message as of
// its last delivery. It returns ErrNoChange if the edit could overwrite a newer screen, or if isAllowed rejects the
// message's current state.
func (u *Update) AnimateMessage(delivered *Message, isAllowed func(*Message) bool, animate func(bots.Screen) bots.Screen) error {
	message := u.messages[delivered.index]
	// The acknowledgement of delivered may not have been saved yet.
	isCurrent := message.Revision == delivered.Revision || message.IsDelivered()
	if message.Closed || message.ID == "" || !isCurrent || !message.OrphanEditDeadline.IsZero() ||
		message.IsLeasedByOther(u.service.options.Replica, u.Now) || !isAllowed(message) {
		return ErrNoChange
	}
	message.State = message.MarkDelivered(delivery.Attempt{Replica: u.service.options.Replica, Revision: message.Revision})
	message.Animated, message.animate = true, animate
	message.Redraw(outbox.PriorityTick)
	return nil
}
