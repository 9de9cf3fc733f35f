// Package matches creates and updates matches: it loads, mutates and saves one, and then publishes it to its messages.
package matches

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v7"
	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots/core/health"
	"noughts/bots/core/platform"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// maxConflicts bounds how often an update restarts because another writer saved first.
const maxConflicts = 20

// ErrNoChange is returned by a Mutation to skip the save. Update then returns nil.
var ErrNoChange = errors.New("no change")

// Mutation changes a loaded match. It runs again after a version conflict, so it must defer side
// effects with Update.RunAfterCommit.
type Mutation func(*Update) error

// Options configure a Service.
type Options struct {
	Store           *store.Store
	Platforms       *platform.Registry
	Executor        *worker.Executor
	Background      *worker.Background
	Health          *health.Monitor
	Peers           *health.Peers
	Now             health.WallClock
	Replica         delivery.Replica
	PicturesEnabled bool
}

// Hooks let features take part in every update. Each list runs in order, and must be complete before the first update.
type Hooks struct {
	// AfterLoad runs before the mutation.
	AfterLoad []func(*Update)
	// OnDue runs when a match reaches its MatchDueAt without timing out.
	OnDue []func(*Update)
	// BeforeSave applies what follows from the mutation, so that both share one save and one edit.
	BeforeSave []Mutation
	// AfterPublish runs once the saved match has been enqueued in the outboxes.
	AfterPublish []func(*Update)
	// AfterDelivery runs once a message shows the saved match, with its picture if it has one.
	AfterDelivery []func(*Update, *Message)
	// AdmissionChecks decide who may take a seat.
	AdmissionChecks []AdmissionCheck
}

// Service is the only writer of matches.
type Service struct {
	Hooks
	options       Options
	startedAt     time.Time
	lastID        atomic.Int64
	acks          pendingAcks
	prober        health.Prober
	failedPresses *lru.Cache[pressKey, *failedPress]
}

// New returns a service without hooks.
func New(options Options) *Service {
	failedPresses, _ := lru.New[pressKey, *failedPress](maxFailedPresses) // It fails only if the size is not positive.
	return &Service{
		options: options, startedAt: time.Now(), failedPresses: failedPresses,
		acks: pendingAcks{revisions: map[match.ID]delivery.Revision{}},
	}
}

// allocateID returns an increasing Unix time in nanoseconds, so that IDs and revisions sort by age and
// replicas need no shared counter.
func (s *Service) allocateID() int64 {
	for {
		last := s.lastID.Load()
		if next := max(last+1, s.options.Now().UnixNano()); s.lastID.CompareAndSwap(last, next) {
			return next
		}
	}
}

// errMatchNotFound is both a user error and store.ErrNotFound, since a button can name any match.
var errMatchNotFound = errors.Join(i18n.ErrMatchNotFound, store.ErrNotFound)

// Update loads match id, applies mutate, saves, and then publishes. It returns a user error that wraps store.ErrNotFound
// if the match is missing or its platform is not served. The caller must run on the worker for worker.NewKey(id).
func (s *Service) Update(ctx context.Context, id match.ID, mutate Mutation) (err error) {
	stored, cached := s.options.Store.LoadCached(id)
	for conflictCount := 0; ; conflictCount, cached = conflictCount+1, false {
		if !cached {
			if stored, err = s.options.Store.Load(ctx, id); errors.Is(err, store.ErrNotFound) {
				return errMatchNotFound
			} else if err != nil {
				return err
			}
		}
		u := s.newUpdate(stored, s.options.Now())
		if u.PrimaryMessage().Runtime == nil {
			return errMatchNotFound
		}
		u.recoverAfterRestart()
		u.correctFutureDeadline()
		runHooks(s.AfterLoad, u)
		u.compensateForFaults()
		if err = mutate(u); err == nil {
			err = s.commit(ctx, u)
		} else if cached {
			// No save will check the version of the cached state that caused err.
			err = cmp.Or(s.options.Store.CheckVersion(ctx, &stored), err)
		}
		if errors.Is(err, ErrNoChange) {
			return nil
		} else if !errors.Is(err, store.ErrConflict) || conflictCount == maxConflicts {
			return err
		}
	}
}

// UpdateAndWait runs Update on the match's worker, and logs its error. It must not be called from a worker.
func (s *Service) UpdateAndWait(id match.ID, mutate Mutation) {
	<-s.enqueueUpdate(id, mutate, s.options.Health.LogBackgroundError)
}

func (s *Service) enqueueUpdate(id match.ID, mutate Mutation, onError func(error)) <-chan struct{} {
	return s.options.Executor.Enqueue(worker.NewKey(id), func(ctx context.Context) (worker.Continuation, error) {
		return nil, s.Update(ctx, id, mutate)
	}, onError)
}

// updateWithRetry retries through a database outage. It is for data that exists nowhere else, such
// as the ID of a new message.
func (s *Service) updateWithRetry(id match.ID, mutate Mutation) {
	_, _ = backoff.Retry(s.options.Background.Context(), func() (_ struct{}, updateErr error) {
		<-s.enqueueUpdate(id, mutate, func(err error) { updateErr = err })
		return struct{}{}, updateErr
	}, backoff.WithBackOff(backoff.NewConstantBackOff(time.Second)),
		backoff.WithNotify(func(err error, _ time.Duration) { s.options.Health.LogBackgroundError(err) }))
}

func (s *Service) commit(ctx context.Context, u *Update) error {
	current := u
	var successor *store.StoredMatch
	if u.rematch != nil {
		current = u.createRematch()
		successor = &current.StoredMatch
	}
	return s.saveAndPublish(current, func() error { return s.options.Store.Save(ctx, &u.StoredMatch, successor) })
}

func (s *Service) saveAndPublish(u *Update, save func() error) error {
	for _, hook := range s.BeforeSave {
		if err := hook(u); err != nil {
			return err
		}
	}
	u.scheduleDelivery()
	if err := save(); err != nil {
		return err
	}
	savedUpdate{u}.publish()
	return nil
}

func runHooks(hooks []func(*Update), u *Update) {
	for _, hook := range hooks {
		hook(u)
	}
}

// UpdateMatches applies mutate to each match that list returns, and ignores user errors and matches on a platform that
// is not served. Like the two methods below, it waits for the workers, so it must not be called from one.
func (s *Service) UpdateMatches(list func(context.Context) ([]match.ID, error), mutate Mutation) (joinedErr error) {
	onError := func(err error) {
		if !router.IsUserError(err) {
			joinedErr = errors.Join(joinedErr, err)
		}
	}
	var ids []match.ID
	<-s.options.Executor.Enqueue(worker.NewKey(s.allocateID()), func(ctx context.Context) (_ worker.Continuation, err error) {
		ids, err = list(ctx)
		return nil, err
	}, onError)
	for _, id := range ids {
		<-s.enqueueUpdate(id, mutate, onError)
	}
	return joinedErr
}

// UpdatePlayerMatches applies mutate to the live matches of player.
func (s *Service) UpdatePlayerMatches(player match.PlayerID, mutate Mutation) error {
	return s.UpdateMatches(func(ctx context.Context) (ids []match.ID, err error) {
		live, err := s.options.Store.ListLiveByPlayer(ctx, player)
		for _, stored := range live {
			ids = append(ids, stored.ID)
		}
		return ids, err
	}, mutate)
}

// UpdateChatMatches applies mutate to the live matches that have a message in the chat of req.
func (s *Service) UpdateChatMatches(req *router.Request, mutate func(*Update, *Message) error) error {
	mutateInChat := func(u *Update) error {
		if message := u.findMessageInChat(req); message != nil {
			return mutate(u, message)
		}
		return ErrNoChange
	}
	if req.Address.Chat.Private {
		return s.UpdatePlayerMatches(req.PlayerID(), mutateInChat)
	}
	return s.UpdateMatches(func(ctx context.Context) ([]match.ID, error) {
		return s.options.Store.ListLiveIDsByChat(ctx, string(req.Platform), string(req.Address.Chat.ID))
	}, mutateInChat)
}
