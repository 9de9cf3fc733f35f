package ai

import (
	"context"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/worker"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const (
	// adviceTimeout should cut a search short only when the pool is congested.
	adviceTimeout = 1500 * time.Millisecond
	// adviceDeliveryTimeout is the longest that a chat's rate limit delays an ephemeral message.
	// Advice that takes longer was lost with its replica.
	adviceDeliveryTimeout = time.Minute
)

// findPendingAdvice returns what the mover's adviser has yet to compute. Nothing is computed for a
// mover who has no private view to show it in.
func findPendingAdvice(u *matches.Update) (request match.AdviceRequest, isPending bool) {
	request, isPending = u.Match.FindPendingAdviceRequest()
	return request, isPending && (u.HasEphemeralMessage(u.MoverID()) || u.FindPrivateMessage(u.MoverID()) != nil)
}

// refundAdviceWait pauses the mover's clock while their advice is computed or delivered.
func refundAdviceWait(u *matches.Update) {
	_, isPending := findPendingAdvice(u)
	u.Match = u.Match.RefundAdviceWait(u.Now, isPending || u.Now.Sub(u.Match.AdviceWait.QueuedAt) < adviceDeliveryTimeout)
}

// prepareAdvice computes advice that needs no search, and sets when another replica may take over the rest.
func (f *Feature) prepareAdvice(u *matches.Update) error {
	request, isPending := findPendingAdvice(u)
	for ; isPending && request.IsInstant(); request, isPending = findPendingAdvice(u) {
		applyAdvice(u, request.ComputeAdvice(f.Background.Context(), computeAdviceSeed(u)))
	}
	if isPending && request.NeedsLLM() {
		// The LLM call outlasts the edit, whose acknowledgement resets MatchOrMessageDueAt to MatchDueAt.
		if u.MaxMatchDueAt = request.LLMDeadline; !u.Now.Before(request.LLMDeadline) {
			u.MaxMatchDueAt = f.scheduleLLMAdvice(u)
		}
	}
	if refundAdviceWait(u); !u.Match.AdviceWait.StartedAt.IsZero() {
		// If this replica dies, another computes the advice.
		u.MaxMatchOrMessageDueAt = u.Now.Add(adviceTimeout + baseTakeoverTimeout)
	}
	return nil
}

// computeAdviceSeed is the same on every replica, and each time a position's advice is recomputed.
func computeAdviceSeed(u *matches.Update) uint64 { return uint64(u.ID) + uint64(len(u.Match.Moves)) }

func applyAdvice(u *matches.Update, advice match.AdviceState) {
	if u.Match = u.Match.WithAdvice(advice); u.HasEphemeralMessage(u.MoverID()) {
		u.Match.AdviceWait.QueuedAt = u.Now
	}
	u.RedrawForPlayer(u.MoverID(), outbox.PriorityMove)
}

// startAdviceSearch computes the next part of the advice, and shows it to the mover alone.
func (f *Feature) startAdviceSearch(saved *matches.Update) {
	request, isPending := findPendingAdvice(saved)
	if !isPending || request.NeedsLLM() {
		return
	}
	f.Background.GoLatest(worker.NewKey(taskKey{matchID: saved.ID}), request.Key(), func(ctx context.Context) {
		var advice match.AdviceState
		f.advicePool.run(ctx, saved.MoverID(), adviceTimeout, func(ctx context.Context) { advice = request.ComputeAdvice(ctx, computeAdviceSeed(saved)) })
		if ctx.Err() != nil {
			return
		}
		f.Matches.UpdateAndWait(saved.ID, func(u *matches.Update) error {
			if current, isPending := u.Match.FindPendingAdviceRequest(); !isPending || current.Key() != request.Key() {
				return matches.ErrNoChange
			}
			applyAdvice(u, advice)
			return nil
		})
	})
}

func (f *Feature) pressAssistanceControl(ctx context.Context, p matches.Press) (note bots.Note, err error) {
	m, value := p.Match, int(p.Action.Argument)
	switch p.Action.Kind {
	case callback.ActionSelectAdviser:
		m, err = m.SelectAdviser(p.Person, value)
	case callback.ActionSetDebateThreshold:
		if m, err = m.SetDebateThreshold(p.Person, value); err == nil {
			_, err = f.Store.UpdateProfile(ctx, p.Person, func(stored *profile.Profile) error {
				stored.SetDebateThreshold(m.Game, m.Player(m.FindSeat(p.Person)).Assistance)
				return nil
			})
		}
	case callback.ActionSetAnalysis:
		m, err = m.SetAnalysisEnabled(p.Person, value != 0)
	default:
		m, err = m.SetControlsPage(p.Person, value)
	}
	if err != nil {
		return note, err
	}
	p.Match = m
	p.RedrawForPlayer(p.Person.ID, outbox.PriorityConfirmed)
	if !m.Player(m.FindSeat(p.Person)).Assistance.ShowsAdvice() && !m.HasHiddenInfo() {
		p.Redraw(outbox.PriorityConfirmed)
	}
	return note, nil
}
