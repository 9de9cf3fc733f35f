// Package identity keeps the stored names and handle of each account equal to those of its latest event.
package identity

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/scheduler"
	"noughts/bots/core/worker"
	"noughts/engine/match"
	"noughts/store"
)

const (
	maxCachedIdentities = 16384
	// verifyInterval is how often the identities that matched the cache are compared with the database, in batches.
	// They differ if another replica has saved other names since they were cached.
	verifyInterval = 3 * time.Second
)

// Feature tracks the senders of events.
type Feature struct {
	Store    *store.Store
	Matches  *matches.Service
	Executor *worker.Executor
	Jobs     *scheduler.JobRunner
	Health   *health.Monitor

	mu sync.Mutex
	// cache has a hash of the identity that this replica last saved, for each hash of an account and a community.
	cache *lru.Cache[worker.Key, worker.Key]
	// unverified has the latest event of each account, if that event matched the cache.
	unverified map[match.PlayerID]observation
}

type observation struct {
	identity store.Identity
	seenAt   time.Time
}

// Register adds the feature's job handler to f.Jobs, and returns f.
func (f *Feature) Register() *Feature {
	f.cache, _ = lru.New[worker.Key, worker.Key](maxCachedIdentities) // It fails only if the size is not positive.
	f.unverified = map[match.PlayerID]observation{}
	f.Jobs.HandleJob(store.RenameJobKind, f.updateReferences)
	return f
}

// ObserveEvent saves the names of the sender of event, unless they match the cache. The save precedes
// the tasks that are then enqueued under the sender's key.
func (f *Feature) ObserveEvent(event bots.Event) {
	from := event.From
	if from.Kind != bots.PersonHuman || from.ID == "" || from.Name == "" {
		return
	}
	identity := store.Identity{
		Account:   match.Person{ID: match.PlayerID(from.ID), Name: cmp.Or(from.AccountName, from.Name), Handle: from.Handle},
		Community: match.CommunityID(event.Community.ID),
	}
	if from.AccountName != "" {
		identity.Nickname = from.Name
	}
	key, hash := worker.NewKey([...]string{string(from.ID), string(identity.Community)}), worker.NewKey([...]string{from.Name, from.AccountName, from.Handle})
	if f.updateCache(key, hash, identity) {
		f.enqueueSave(key, from.ID, identity)
	}
}

func (f *Feature) updateCache(key, hash worker.Key, identity store.Identity) (isChanged bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if cached, found := f.cache.Get(key); found && cached == hash {
		f.unverified[identity.Account.ID] = observation{identity, time.Now()}
		return false
	}
	f.cache.Add(key, hash)
	delete(f.unverified, identity.Account.ID)
	return true
}

func (f *Feature) enqueueSave(cacheKey worker.Key, user bots.UserID, identity store.Identity) {
	f.Executor.Enqueue(worker.NewKey(user), func(ctx context.Context) (worker.Continuation, error) {
		return nil, f.saveIdentity(ctx, observation{identity: identity})
	}, func(err error) {
		f.cache.Remove(cacheKey)
		f.Health.LogBackgroundError(err)
	})
}

func (f *Feature) saveIdentity(ctx context.Context, o observation) error {
	hasJobs, err := f.Store.SaveIdentity(ctx, o.identity, o.seenAt)
	if hasJobs {
		f.Jobs.Wake()
	}
	return err
}

// Run verifies the events that matched the cache, until ctx ends.
func (f *Feature) Run(ctx context.Context) {
	for ticks := time.Tick(verifyInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if err := f.verifyObservations(ctx); err != nil && ctx.Err() == nil {
				f.Health.LogBackgroundError(err)
			}
		}
	}
}

func (f *Feature) verifyObservations(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, verifyInterval)
	defer cancel()
	f.mu.Lock()
	observations := maps.Clone(f.unverified)
	clear(f.unverified)
	f.mu.Unlock()

	var identities []store.Identity
	for _, o := range observations {
		identities = append(identities, o.identity)
	}
	unsaved, err := f.Store.FilterUnsavedIdentities(ctx, identities)
	for i := 0; i < len(unsaved) && err == nil; i++ {
		err = f.saveIdentity(ctx, observations[unsaved[i].Account.ID])
	}
	return err
}

// updateReferences gives the live matches and the profiles that refer to previous its account's current names.
func (f *Feature) updateReferences(ctx context.Context, _ store.Job, previous match.Person) error {
	account, err := f.Store.LoadAccount(ctx, previous.ID)
	if err != nil {
		return err
	}
	rename := match.Rename{Account: account, Handle: previous.Handle}
	if err := f.Matches.UpdateMatches(
		func(ctx context.Context) ([]match.ID, error) { return f.Store.ListLiveIDsBySeatOrInvite(ctx, previous) },
		func(u *matches.Update) error {
			renamed := u.Match.WithRename(rename)
			if slices.Equal(renamed.Players, u.Match.Players) {
				return matches.ErrNoChange
			} else if !slices.EqualFunc(renamed.Players, u.Match.Players, func(a, b match.Player) bool { return a.Name == b.Name }) {
				u.Redraw(outbox.PriorityConfirmed)
			}
			u.Match = renamed
			return nil
		},
	); err != nil {
		return err
	}
	return f.Store.RenameInProfiles(ctx, rename)
}
