// Package signin binds each name of the page to the browser that used it first, and to those that it gives a link.
package signin

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/engine/match"
	"noughts/store"
)

const (
	// linkTTL is also stated in the catalog entry web.link.hint.
	linkTTL = 15 * time.Minute
	// maxBrowsersPerName is the number of browsers above which a link replaces the oldest.
	maxBrowsersPerName = 10
	// seenAtResolution saves most sign-ins a write.
	seenAtResolution = time.Hour
	// burstFactor multiplies the eventsPerSecond of New, to give the burst of both rate limits.
	burstFactor = 4
)

// Service implements bots.AccessControl.
type Service struct {
	store *store.Store
	log   *slog.Logger
	// newNameLimiter is keyed by client address, because a client can make any number of browser tokens.
	requestLimiter, newNameLimiter *router.UserLimiter

	// lock admits one change at a time, so that reconnecting browsers leave database capacity for presses.
	lock *semaphore.Weighted
	// adminSecret is empty once it has been used. lock guards it.
	adminSecret store.SecretHash
}

// New returns a service that allows a user eventsPerSecond requests a second, and an address as many new names a minute.
// adminSecret makes one name the admin, once.
func New(db *store.Store, eventsPerSecond int, log *slog.Logger) (s *Service, adminSecret bots.Secret) {
	adminSecret = bots.Secret(rand.Text())
	limit, burst := rate.Limit(eventsPerSecond), burstFactor*eventsPerSecond
	return &Service{
		store: db, log: log, lock: semaphore.NewWeighted(1), adminSecret: hashSecret(adminSecret),
		requestLimiter: router.NewUserLimiter(limit, burst), newNameLimiter: router.NewUserLimiter(limit/60, burst),
	}, adminSecret
}

// hashSecret needs no salt or stretching, because secret is random. Hashes can be compared in variable time.
func hashSecret(secret bots.Secret) store.SecretHash {
	digest := sha256.Sum256([]byte(secret))
	return store.SecretHash(hex.EncodeToString(digest[:]))
}

// SignIn implements bots.AccessControl.
func (s *Service) SignIn(ctx context.Context, request bots.SignInRequest) (result bots.SignInResult, err error) {
	err = s.runExclusively(ctx, func() (err error) {
		result, err = s.trySignIn(ctx, request)
		return err
	})
	return result, err
}

// runExclusively runs change under s.lock, and again after a conflict with another process. It logs a store failure.
func (s *Service) runExclusively(ctx context.Context, change func() error) error {
	if err := s.lock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.lock.Release(1)
	err := change()
	for errors.Is(err, store.ErrConflict) {
		err = change()
	}
	if !slices.Contains([]error{nil, bots.ErrNameTaken, bots.ErrInvalidLink, bots.ErrTooManyNames}, err) {
		s.log.Warn("could not sign a browser in to the page", "error", err)
	}
	return err
}

func (s *Service) trySignIn(ctx context.Context, request bots.SignInRequest) (bots.SignInResult, error) {
	binding, err := s.resolveBinding(ctx, request)
	if err != nil {
		return bots.SignInResult{}, err
	}
	now, browser, link := time.Now(), hashSecret(request.BrowserToken), hashSecret(request.LinkSecret)
	isNew, isOwner := len(binding.Browsers) == 0, slices.Contains(binding.Browsers, browser)
	isAdminLink, isNameLink := link == s.adminSecret, link == binding.LinkSecret && now.Before(binding.LinkExpiry)
	switch {
	case request.LinkSecret != "" && !isAdminLink && !isNameLink:
		err = bots.ErrInvalidLink
	case !isNew && !isOwner && !isNameLink:
		err = bots.ErrNameTaken
	case isNew && !s.newNameLimiter.Allow(computeAddressKey(request.ClientAddress)):
		err = bots.ErrTooManyNames
	case !isOwner || isNameLink || now.Sub(binding.SeenAt) >= seenAtResolution:
		if !isOwner {
			binding.Browsers = append(binding.Browsers[max(0, len(binding.Browsers)+1-maxBrowsersPerName):], browser)
		}
		if binding.SeenAt = now; isNameLink {
			binding.LinkSecret, binding.LinkExpiry = "", time.Time{}
		}
		err = s.store.SaveNameBinding(ctx, binding)
	}
	if err == nil && isAdminLink {
		if err = s.store.SetPageAdmin(ctx, binding.Account); err == nil {
			s.adminSecret = ""
		}
	}
	return bots.SignInResult{Person: bots.Person{ID: bots.UserID(binding.Account), Name: request.Person.Name, Handle: binding.Handle}, IsNew: isNew}, err
}

// resolveBinding returns the binding of the request's name in any spelling. That of a free name has no Browsers.
func (s *Service) resolveBinding(ctx context.Context, request bots.SignInRequest) (store.NameBinding, error) {
	free := store.NameBinding{Account: match.PlayerID(request.Person.ID), NameKey: request.NameKey, Handle: request.Person.Handle}
	binding, err := s.store.LoadNameBinding(ctx, free.Account)
	if !errors.Is(err, store.ErrNotFound) {
		return binding, err
	}
	if binding, err = s.store.FindNameBindingByKey(ctx, free.NameKey); errors.Is(err, store.ErrNotFound) {
		return free, nil
	} else if err != nil {
		return binding, err
	}
	// Format 3 had an account for each spelling, which must stay reachable.
	hasOwnAccount, err := s.store.HasAccountData(ctx, free.Account)
	if free.NameKey = string(free.Account); hasOwnAccount {
		return free, err
	}
	return binding, err
}

// computeAddressKey returns one key for an IPv6 subnet, since one client can use all of it.
func computeAddressKey(address netip.Addr) bots.UserID {
	const subnetBits = 64
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), subnetBits)) // The length is valid for the address.
	return bots.UserID(prefix.String())
}

// CreateLinkSecret implements bots.AccessControl.
func (s *Service) CreateLinkSecret(ctx context.Context, user bots.UserID) (bots.Secret, error) {
	secret := bots.Secret(rand.Text())
	return secret, s.runExclusively(ctx, func() error {
		binding, err := s.store.LoadNameBinding(ctx, match.PlayerID(user))
		if err != nil {
			return err
		}
		binding.LinkSecret, binding.LinkExpiry = hashSecret(secret), time.Now().Add(linkTTL)
		return s.store.SaveNameBinding(ctx, binding)
	})
}

// IsAdmin implements bots.AccessControl.
func (s *Service) IsAdmin(ctx context.Context, user bots.UserID) (bool, error) {
	binding, err := s.store.LoadNameBinding(ctx, match.PlayerID(user))
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return binding.IsAdmin, err
}

// AllowRequest implements bots.AccessControl.
func (s *Service) AllowRequest(user bots.UserID) bool { return s.requestLimiter.Allow(user) }
