package matches

import (
	"context"
	"fmt"
	"slices"
	"time"

	"noughts/bots"
	"noughts/engine/community"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// Entrant is a player who takes a seat, and where they do so. Only Profile is set outside a community.
type Entrant struct {
	Profile profile.Profile
	Rules   community.Rules
	Channel string
	Member  bots.Member
}

// EntryKind is how an entrant gets a seat.
type EntryKind uint8

// The entry kinds.
const (
	// EntryCreate is a seat in a new match, with a new message.
	EntryCreate EntryKind = iota
	// EntryJoin is a seat in a challenge or a rematch, whose message exists.
	EntryJoin
	// EntryRestart is a seat in a match that replaces one of the entrant's live matches.
	EntryRestart
)

// Admission is the input of an AdmissionCheck.
type Admission struct {
	Entrant
	Kind EntryKind
	// Update holds the match that the entrant creates, joins or replays.
	Update *Update
}

// AdmissionCheck returns a match.UserError if the entrant may not take the seat.
type AdmissionCheck func(context.Context, Admission) error

// CheckAdmission runs every admission check, before the match in u gives entrant a seat.
func (u *Update) CheckAdmission(ctx context.Context, entrant Entrant, kind EntryKind) error {
	for _, check := range u.service.AdmissionChecks {
		if err := check(ctx, Admission{entrant, kind, u}); err != nil {
			return err
		}
	}
	return nil
}

// Spec describes a new match.
type Spec struct {
	Match match.Match
	// IdempotencyKey identifies the cause of the match. At most one match is created per key.
	IdempotencyKey string
	// Message is the primary message. It is posted unless it has an ID.
	Message delivery.Message
	// Entrants describes seated players. For any other, Create loads the profile.
	Entrants []Entrant
	// AfterAdmission, if set, runs once every player has been admitted, before the save.
	AfterAdmission Mutation
}

// Create admits each seated player, and saves and publishes the match. It needs no chat event. It
// returns store.ErrDuplicate if spec.IdempotencyKey was used before.
func (s *Service) Create(ctx context.Context, spec Spec) (match.ID, error) {
	u := s.newUpdate(store.StoredMatch{ID: match.ID(s.allocateID()), Match: spec.Match, Primary: spec.Message}, time.Now())
	if u.PrimaryMessage().Runtime == nil {
		return 0, fmt.Errorf("create match: platform %q is not served", spec.Message.Platform)
	} else if spec.Message.ID == "" {
		u.beginTurn()
	}
	for seat, player := range spec.Match.People {
		// On one device, one player has several seats.
		if seat != u.FindSeat(player.ID) {
			continue
		}
		entrant, err := s.loadEntrant(ctx, spec.Entrants, player.ID)
		if err == nil {
			err = u.CheckAdmission(ctx, entrant, EntryCreate)
		}
		if err != nil {
			return 0, err
		}
	}
	if spec.AfterAdmission != nil {
		if err := spec.AfterAdmission(u); err != nil {
			return 0, err
		}
	}
	return u.ID, s.saveAndPublish(u, func() error { return s.options.Store.Create(ctx, &u.StoredMatch, spec.IdempotencyKey) })
}

func (s *Service) loadEntrant(ctx context.Context, known []Entrant, player match.PlayerID) (Entrant, error) {
	if i := slices.IndexFunc(known, func(e Entrant) bool { return e.Profile.Account.ID == player }); i >= 0 {
		return known[i], nil
	}
	p, err := s.options.Store.LoadProfile(ctx, player)
	p.Account.ID = player
	return Entrant{Profile: p}, err
}

type pendingRematch struct {
	match    match.Match
	onCreate func(*Update)
}

// StartRematch schedules next to be created when u is saved. next takes over the messages of this match. onCreate can
// adjust the new match before it is saved.
func (u *Update) StartRematch(next match.Match, onCreate func(*Update)) {
	u.rematch = &pendingRematch{next, onCreate}
}

func (u *Update) createRematch() *Update {
	next := u.service.newUpdate(store.StoredMatch{
		ID: match.ID(u.service.allocateID()), Match: u.rematch.match, Primary: u.Primary, DirectMessages: slices.Clone(u.DirectMessages),
	}, u.Now)
	next.beginTurn()
	next.privateRedrawPriorities, next.ephemeralPress = u.privateRedrawPriorities, u.ephemeralPress
	next.Primary.LastRelocationTurn = 0
	if u.Match.OneDevice {
		next.HeadToHeadTally = u.HeadToHeadTally.Reversed()
	}
	u.rematch.onCreate(next)
	for i, message := range u.messages {
		next.messages[i].responder = message.responder
		message.close()
	}
	u.MatchDueAt, u.MatchOrMessageDueAt = time.Time{}, time.Time{}
	return next
}
