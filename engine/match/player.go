package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"noughts/engine"
	"noughts/engine/cpu"
)

// PlayerID identifies an account. It is unique across platforms.
type PlayerID string

// ErasedPlayerID replaces the ID of any account whose data has been erased.
const ErasedPlayerID PlayerID = "former"

// PersonaID identifies a persona within one account. Zero is the default persona.
type PersonaID int

// AnonymousPersona is the persona that has no name and no record.
const AnonymousPersona PersonaID = -1

// ErasedPersona replaces a named persona in a block list once its account is erased. Nobody plays under it, so the block
// still covers the account without identifying it.
const ErasedPersona PersonaID = -2

// CommunityID identifies a server or a group. It is unique across platforms.
type CommunityID string

// Person is a human player under one of their personas. An invitee named by handle has no ID until they join.
type Person struct {
	ID PlayerID `json:"id,omitempty"`
	// Name is the persona's name. Only the default persona has a Handle.
	Name    string    `json:"name,omitempty"`
	Handle  string    `json:"handle,omitempty"`
	Persona PersonaID `json:"persona,omitempty"`
	// HasNickname is set if Name is the account's nickname in a community, rather than its own name.
	HasNickname bool `json:"nickname,omitempty"`
	// Universe is the name of the community that the persona belongs to, if any.
	Universe string `json:"universe,omitempty"`
	// CommunityID is the community in which the person took their seat, if any.
	CommunityID CommunityID `json:"from,omitempty"`
	// AutoAccept accepts a proposal as soon as it is complete.
	AutoAccept bool       `json:"quick,omitempty"`
	Assistance Assistance `json:"aid,omitzero"`
	// NoPictures, Theme and Language are copied from the person's settings.
	NoPictures bool     `json:"no_pictures,omitempty"`
	Theme      Theme    `json:"theme,omitempty"`
	Language   Language `json:"language,omitempty"`
}

// Theme is the name of a picture theme. The zero Theme means no preference.
type Theme string

// Is reports whether p and other are the same account. A handle can pass to another account, so handles are compared
// only if p has no ID.
func (p Person) Is(other Person) bool {
	if p.ID != "" {
		return p.ID == other.ID
	}
	return p.Handle != "" && strings.EqualFold(p.Handle, other.Handle)
}

// IsSamePersona is like Is, but also requires the same persona. Unlike Is, its result does not link a persona to its account.
func (p Person) IsSamePersona(other Person) bool { return p.Is(other) && p.Persona == other.Persona }

// Language is a BCP 47 tag, such as pt-BR. The zero Language means no preference.
type Language string

// Player is the holder of a seat: a Person, or the CPU at Level.
type Player struct {
	Person
	Level    cpu.Level    `json:"level,omitempty"`
	Impulses cpu.Impulses `json:"impulses,omitzero"`
	// Invited is set while a challenge reserves the seat for the Person.
	Invited bool `json:"invited,omitempty"`
	// AnonymityWarningShown is set once an invitee has been told that they cannot join as Anonymous.
	AnonymityWarningShown bool `json:"warned,omitempty"`
	// JoinedAsInvitee is set if the player joined a two-player challenge in a seat reserved for them.
	JoinedAsInvitee bool `json:"named,omitempty"`
	// AwaitingConsent is set until the player consents to assistance that they could not see when they joined.
	AwaitingConsent bool               `json:"wary,omitempty"`
	Controls        AssistanceControls `json:"desk,omitzero"`
	// DelegatedTimeoutCount counts the consecutive turns that were delegated because the clock expired.
	DelegatedTimeoutCount int `json:"covered,omitempty"`
	// FallbackReason is set if the CPU played the seat's latest turn instead of the language model.
	FallbackReason FallbackReason `json:"excuse,omitempty"`
	// ResignPending is set by the first call of Resign, and cleared when play continues.
	ResignPending bool `json:"resigning,omitempty"`
	OffersDraw    bool `json:"offers_draw,omitempty"`
	// Elimination is how the player lost, in a match of more than two players.
	Elimination   Ending `json:"out,omitempty"`
	OffersRematch bool   `json:"wants_rematch,omitempty"`
}

// IsCPU reports whether the CPU holds the seat.
func (p Player) IsCPU() bool { return p.Level != "" }

// IsOpen reports whether the seat is neither taken nor reserved.
func (p Player) IsOpen() bool { return p == Player{} }

func drawImpulses(rng *rand.Rand) cpu.Impulses {
	return cpu.Impulses{FavorsEdge: rng.IntN(3) == 0, FavorsBottomRight: rng.IntN(5) == 0}
}

// Seats yields each seat in turn order.
func (m Match) Seats(yield func(engine.Seat) bool) {
	for i := range m.Players {
		if !yield(engine.First + engine.Seat(i)) {
			return
		}
	}
}

// IsAgainstCPU reports whether the CPU holds every seat but the host's.
func (m Match) IsAgainstCPU() bool {
	for seat := range m.Seats {
		if seat != m.Host && !m.Player(seat).IsCPU() {
			return false
		}
	}
	return true
}

// HasAnonymousPlayer reports whether any seat is held under the Anonymous persona.
func (m Match) HasAnonymousPlayer() bool {
	return m.findSeatFunc(func(p Player) bool { return p.Persona == AnonymousPersona }) != engine.NoSeat
}

// HostID returns the account of the player who created the match.
func (m Match) HostID() PlayerID { return m.Player(m.Host).ID }

// Player returns the holder of seat.
func (m Match) Player(seat engine.Seat) Player { return m.Players[seat-engine.First] }

// FindSeat returns person's seat, or NoSeat if they have none. With OneDevice it returns the mover's seat.
func (m Match) FindSeat(person Person) engine.Seat {
	if m.OneDevice && m.Player(m.Host).Is(person) {
		return cmp.Or(m.Mover(), m.Host)
	}
	return m.findSeatFunc(func(p Player) bool { return p.Is(person) })
}

// People yields each seat that a person has taken.
func (m Match) People(yield func(engine.Seat, Player) bool) {
	for seat := range m.Seats {
		if player := m.Player(seat); player.ID != "" && !player.Invited && !yield(seat, player) {
			return
		}
	}
}

// WithPerson replaces the persona and settings of every seat that person's account holds.
func (m Match) WithPerson(person Person) Match {
	for seat, player := range m.People {
		if player.ID == person.ID {
			m = m.withPlayer(seat, func(p *Player) { p.Person = person })
		}
	}
	return m
}

func (m Match) findSeatFunc(predicate func(Player) bool) engine.Seat {
	return engine.Seat(slices.IndexFunc(m.Players, predicate) + 1)
}

// RequireActiveSeat returns person's seat, or a UserError unless the match is in play and they are still in it.
func (m Match) RequireActiveSeat(person Person) (engine.Seat, error) {
	seat := m.FindSeat(person)
	switch {
	case m.Phase == PhaseOver:
		return engine.NoSeat, ErrMatchOver
	case m.Phase == PhaseChallenge:
		return engine.NoSeat, ErrNotStarted
	case seat == engine.NoSeat:
		return engine.NoSeat, ErrNotPlayer
	case m.Player(seat).Elimination != "":
		return engine.NoSeat, ErrEliminated
	}
	return seat, nil
}

func (m Match) withPlayer(seat engine.Seat, mutate func(*Player)) Match {
	m.Players = slices.Clone(m.Players)
	mutate(&m.Players[seat-engine.First])
	return m
}
