package worker

import (
	"context"
	"errors"
	"slices"
	"sync"

	"noughts/engine/match"
)

// Pool is a semaphore that limits each user to a share of its slots, and serves waiting users in round-robin order.
type Pool struct {
	capacity, share int

	mu        sync.Mutex
	heldCount int
	// users holds those who hold a slot or wait for one, least recently served first.
	users []*poolUser
}

type poolUser struct {
	id        match.PlayerID
	heldCount int
	// waiters are closed, oldest first, as each is granted a slot.
	waiters []chan struct{}
}

// NewPool returns a pool of capacity slots, of which one user may hold share.
func NewPool(capacity, share int) *Pool { return &Pool{capacity: capacity, share: share} }

// Errors of TryAcquire.
var (
	ErrShareExceeded = errors.New("the user holds their whole share of the pool")
	ErrPoolFull      = errors.New("the pool has no free slot")
)

// TryAcquire takes a slot for id without waiting. If it returns nil, the caller must call Release.
func (p *Pool) TryAcquire(id match.PlayerID) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	user := p.ensureUser(id)
	defer p.removeIfIdle(user)
	switch {
	case user.heldCount >= p.share:
		return ErrShareExceeded
	case p.heldCount >= p.capacity:
		return ErrPoolFull
	}
	p.addHeldCount(user, 1)
	return nil
}

// Acquire takes a slot for id, unless ctx ends first. If it returns nil, the caller must call Release.
func (p *Pool) Acquire(ctx context.Context, id match.PlayerID) error {
	granted := make(chan struct{})
	p.mu.Lock()
	user := p.ensureUser(id)
	user.waiters = append(user.waiters, granted)
	p.grantSlot()
	p.mu.Unlock()
	select {
	case <-granted:
	case <-ctx.Done():
	}
	err := ctx.Err()
	if err != nil && !p.removeWaiter(user, granted) {
		p.Release(id)
	}
	return err
}

// Release returns a slot that id holds.
func (p *Pool) Release(id match.PlayerID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	user := p.ensureUser(id)
	p.addHeldCount(user, -1)
	p.removeIfIdle(user)
	p.grantSlot()
}

// HeldCount returns the number of slots in use.
func (p *Pool) HeldCount() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heldCount
}

// CountWaiters returns how many calls of Acquire wait for id, and how many other users wait.
func (p *Pool) CountWaiters(id match.PlayerID) (ownCount, otherUserCount int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, user := range p.users {
		if user.id == id {
			ownCount = len(user.waiters)
		} else if len(user.waiters) > 0 {
			otherUserCount++
		}
	}
	return ownCount, otherUserCount
}

// removeWaiter returns false if waiter has already been granted a slot.
func (p *Pool) removeWaiter(user *poolUser, waiter chan struct{}) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.Index(user.waiters, waiter)
	if index >= 0 {
		user.waiters = slices.Delete(user.waiters, index, index+1)
		p.removeIfIdle(user)
	}
	return index >= 0
}

// grantSlot gives a free slot, if there is one, to the first waiting user who is below their share.
func (p *Pool) grantSlot() {
	index := slices.IndexFunc(p.users, func(user *poolUser) bool { return len(user.waiters) > 0 && user.heldCount < p.share })
	if index >= 0 && p.heldCount < p.capacity {
		user := p.users[index]
		close(user.waiters[0])
		user.waiters = user.waiters[1:]
		p.addHeldCount(user, 1)
	}
}

// addHeldCount also moves user to the end of the round-robin order.
func (p *Pool) addHeldCount(user *poolUser, delta int) {
	user.heldCount += delta
	p.heldCount += delta
	p.users = append(slices.DeleteFunc(p.users, func(other *poolUser) bool { return other == user }), user)
}

func (p *Pool) ensureUser(id match.PlayerID) *poolUser {
	index := slices.IndexFunc(p.users, func(user *poolUser) bool { return user.id == id })
	if index < 0 {
		index, p.users = len(p.users), append(p.users, &poolUser{id: id})
	}
	return p.users[index]
}

func (p *Pool) removeIfIdle(user *poolUser) {
	if user.heldCount == 0 && len(user.waiters) == 0 {
		p.users = slices.DeleteFunc(p.users, func(other *poolUser) bool { return other == user })
	}
}
