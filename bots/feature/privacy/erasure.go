package privacy

import (
	"context"
	"time"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/pages"
	"noughts/bots/core/scheduler"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

const (
	// confirmationTTL is how long an erasure confirmation token is valid.
	confirmationTTL = 5 * time.Minute

	erasureJobKind store.JobKind = "erasure"
	// The job of scrubJobKind follows each erasure. It is separate because the erasure's own row must be scrubbed too.
	scrubJobKind store.JobKind = "scrub"
)

// erasurePayload is stored with a job of erasureJobKind, whose key is the account ID.
type erasurePayload struct {
	Handle string `json:"handle,omitempty"`
	statusMenu
}

// showErasureConfirmation stores the token in the profile, so that erasing the profile also invalidates it.
func showErasureConfirmation(ctx context.Context, r *pages.Request, _ callback.Route) error {
	confirmation := profile.ConfirmationToken{Token: callback.ComputeShortHash(r.ID), ExpiresAt: time.Now().Add(confirmationTTL)}
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error {
		// A second job would run beside the first, so one user could occupy every slot.
		if p.ErasurePending {
			return errErasurePending
		}
		p.ErasureConfirmation = confirmation
		return nil
	}); err != nil {
		return err
	}
	return r.Show(renderErasureConfirmation(r.NewMenuContext(), confirmation.Token))
}

// enqueueErasure consumes the token and enqueues the job in one transaction.
func (f *Feature) enqueueErasure(ctx context.Context, r *pages.Request, route callback.Route) error {
	if !f.erasureLimiter.Allow(r.From.ID) {
		return errTryLater
	}
	job, err := scheduler.NewJob(erasureJobKind, string(r.PlayerID()), erasurePayload{r.From.Handle, newStatusMenu(r)})
	if err != nil {
		return err
	}
	if err := r.UpdateProfile(ctx, func(p *profile.Profile) error {
		if p.ErasureConfirmation.Token != route.StringArg || time.Now().After(p.ErasureConfirmation.ExpiresAt) {
			return errConfirmationExpired
		}
		p.ErasureConfirmation, p.ErasurePending = profile.ConfirmationToken{}, true
		return nil
	}, job); err != nil {
		return err
	}
	r.ShowInPlace(renderStatus(r.NewMenuContext(), "privacy.erasing"))
	f.Jobs.Wake()
	return nil
}

// checkNoErasurePending keeps a player out of matches that a retry of their erasure would resign.
func checkNoErasurePending(_ context.Context, a matches.Admission) error {
	if a.Profile.ErasurePending {
		return errErasurePending
	}
	return nil
}

// eraseAccount resigns the live matches of account and erases its data, the profile last. Once the profile is erased, a
// repeated call does not erase data created since.
func (f *Feature) eraseAccount(ctx context.Context, account match.Person) error {
	if p, err := f.Store.LoadProfile(ctx, account.ID); err != nil || !p.ErasurePending {
		return err
	}
	if err := f.Matches.UpdateMatches(
		func(ctx context.Context) ([]match.ID, error) { return f.Store.ListLiveIDsBySeatOrInvite(ctx, account) },
		func(u *matches.Update) error { return u.Apply(leaveMatch(u.Match, account, u.Now)) },
	); err != nil {
		return err
	}
	if err := f.Store.Erase(ctx, account.ID); err != nil {
		return err
	}
	f.Platforms.EvictUser(bots.UserID(account.ID))
	return nil
}

// leaveMatch removes account from m. A challenge that this ends is aborted, because its other endings name the person and
// state a decision that they did not make. Only an Anonymous host withdraws, so that the erasure does not show.
func leaveMatch(m match.Match, account match.Person, now time.Time) (match.Match, error) {
	next, err := m.ResignImmediately(account, now)
	isAnonymousWithdrawal := next.Result.Ending == match.Withdrawn && m.Player(m.Host).Persona == match.AnonymousPersona
	if m.Phase == match.PhaseChallenge && !next.IsLive() && !isAnonymousWithdrawal {
		return m.Abort(), err
	}
	return next, err
}

func (f *Feature) runErasure(ctx context.Context, job store.Job, payload erasurePayload) error {
	account := match.Person{ID: match.PlayerID(job.Key), Handle: payload.Handle}
	err := f.eraseAccount(ctx, account)
	statusKey := i18n.Key("privacy.erased")
	if err != nil {
		statusKey = "privacy.failed"
	}
	// A failure is shown once. After a shutdown the next process shows the outcome.
	if err == nil || job.Attempts == 1 && ctx.Err() == nil {
		f.showStatus(payload.statusMenu, account.ID, statusKey)
	}
	if err != nil {
		return err
	}
	scrub, err := scheduler.NewJob(scrubJobKind, "database", struct{}{})
	if err != nil {
		return err
	}
	defer f.Jobs.Wake()
	return f.Store.ReplaceJobs(ctx, job, scrub)
}

func (f *Feature) runScrub(ctx context.Context, _ store.Job, _ struct{}) error {
	return f.Store.Scrub(ctx)
}
