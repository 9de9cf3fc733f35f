package match

import (
	"math/rand/v2"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
)

const (
	challengeTimeout = 5 * time.Minute
	// invitationTimeout allows time to share the code, but the host must still be present when the clock starts.
	invitationTimeout = 10 * time.Minute
)

// ChallengeTimeout returns how long a challenge stays open.
func (s Setup) ChallengeTimeout() time.Duration {
	switch {
	case s.Clock == OneDay:
		return s.TimeControl.TurnTimeout
	case s.ByInvitation:
		return invitationTimeout
	}
	return challengeTimeout
}

// NewChallenge creates a challenge with a seat reserved for invitee, unless it is zero. Other seats are open.
func NewChallenge(setup Setup, host, invitee Person, now time.Time, rng *rand.Rand) (Match, error) {
	if invitee.Is(host) {
		return Match{}, ErrSelfChallenge
	}
	m := setup.assignSeats(host, Player{}, rng)
	m.Phase, m.Deadline = PhaseChallenge, now.Add(setup.ChallengeTimeout())
	return m.withPlayer(m.OpenSeat(), func(p *Player) { *p = Player{Person: invitee, Invited: invitee != Person{}} }), nil
}

// OpenSeat returns the first seat that anyone may take, or NoSeat.
func (m Match) OpenSeat() engine.Seat { return m.findSeatFunc(Player.IsOpen) }

// InvitedSeat returns the seat that is reserved for an invitee, or NoSeat.
func (m Match) InvitedSeat() engine.Seat {
	return m.findSeatFunc(func(p Player) bool { return p.Invited })
}

// Join seats person, and starts play if that was the last seat.
func (m Match) Join(person Person, now time.Time, rng *rand.Rand) (Match, error) {
	seat, err := m.findJoinableSeat(person, now)
	if err != nil {
		return m, err
	}
	return m.fillSeat(seat, Player{Person: person, JoinedAsInvitee: len(m.Players) == 2 && m.Player(seat).Invited}, now, rng), nil
}

// WithAnonymityWarning returns m with AnonymityWarningShown set for seat.
func (m Match) WithAnonymityWarning(seat engine.Seat) Match {
	return m.withPlayer(seat, func(p *Player) { p.AnonymityWarningShown = true })
}

// CanSeatCPU reports whether the host can assign seat to the CPU.
func (m Match) CanSeatCPU(seat engine.Seat) bool {
	return len(m.Players) > 2 && seat != engine.NoSeat && int(seat) <= len(m.Players) && (m.Player(seat).IsOpen() || m.Player(seat).Invited)
}

// SeatCPU assigns seat to the CPU, and starts play if that was the last seat. person must be the host.
func (m Match) SeatCPU(person Person, seat engine.Seat, now time.Time, rng *rand.Rand) (Match, error) {
	switch err := m.checkChallengeOpen(now); {
	case err != nil:
		return m, err
	case m.FindSeat(person) != m.Host:
		return m, ErrNotHost
	case !m.CanSeatCPU(seat):
		return m, ErrSeatTaken
	}
	return m.fillSeat(seat, Player{Level: cpu.DefaultLevel}, now, rng), nil
}

// fillSeat assigns seat to player. If player is assisted, unassisted players already seated must consent. An unassisted
// guest who joins by invitation has not seen the challenge, so must consent to any earlier assistance.
func (m Match) fillSeat(seat engine.Seat, player Player, now time.Time, rng *rand.Rand) Match {
	player.AwaitingConsent = m.ByInvitation && m.IsAugmented() && !player.IsAssisted() && !player.IsCPU()
	for otherSeat, other := range m.People {
		if player.IsAssisted() && !other.IsAssisted() {
			m = m.withPlayer(otherSeat, func(p *Player) { p.AwaitingConsent = true })
		}
	}
	return m.withPlayer(seat, func(p *Player) { *p = player }).startIfReady(now, rng)
}

func (m Match) startIfReady(now time.Time, rng *rand.Rand) Match {
	if m.OpenSeat() == engine.NoSeat && m.InvitedSeat() == engine.NoSeat && m.SeatAwaitingConsent() == engine.NoSeat {
		return m.startPlay(now, rng)
	}
	return m
}

// SeatAwaitingConsent returns the first seat that has yet to consent to another's assistance, or NoSeat.
func (m Match) SeatAwaitingConsent() engine.Seat {
	return m.findSeatFunc(func(p Player) bool { return p.AwaitingConsent })
}

// CanForbidAssistance reports whether a guest is assisted. The host's assistance cannot be forbidden.
func (m Match) CanForbidAssistance() bool {
	for seat, player := range m.People {
		if seat != m.Host && player.IsAssisted() {
			return true
		}
	}
	return false
}

// SetAssistanceConsent records person's decision on the others' assistance. If allowed is false, all guests lose their
// assistance, and guests who joined by invitation must still consent to the host's.
func (m Match) SetAssistanceConsent(person Person, allowed bool, now time.Time, rng *rand.Rand) (Match, error) {
	switch seat, err := m.FindSeat(person), m.checkChallengeOpen(now); {
	case err != nil:
		return m, err
	case seat == engine.NoSeat || !m.Player(seat).AwaitingConsent:
		return m, ErrConsentNotRequired
	case allowed:
		return m.withPlayer(seat, func(p *Player) { p.AwaitingConsent = false }).startIfReady(now, rng), nil
	case !m.CanForbidAssistance():
		return m, ErrNotOffered
	}
	for seat := range m.People {
		m = m.withPlayer(seat, func(p *Player) {
			if p.AwaitingConsent = false; seat != m.Host {
				p.Assistance, p.AwaitingConsent = Assistance{}, m.ByInvitation && m.Player(m.Host).IsAssisted()
			}
		})
	}
	return m.startIfReady(now, rng), nil
}

// Decline rejects person's invitation, which ends the challenge.
func (m Match) Decline(person Person, now time.Time) (Match, error) {
	switch seat, err := m.findJoinableSeat(person, now); {
	case err != nil:
		return m, err
	case m.InvitedSeat() == engine.NoSeat:
		return m, ErrNotOffered
	case seat != m.InvitedSeat():
		return m, ErrNotInvited
	}
	return m.leaveChallenge(person), nil
}

// Withdraw cancels the challenge if person is the host, and otherwise frees person's seat.
func (m Match) Withdraw(person Person, now time.Time) (Match, error) {
	if err := m.checkChallengeOpen(now); err != nil {
		return m, err
	}
	if seat := m.FindSeat(person); seat == engine.NoSeat || m.Player(seat).Invited {
		return m, ErrNotChallenger
	}
	return m.leaveChallenge(person), nil
}

// leaveChallenge removes person, who must have a seat, from the challenge.
func (m Match) leaveChallenge(person Person) Match {
	switch seat := m.FindSeat(person); {
	case seat == m.Host:
		return m.endMatch(Withdrawn, engine.NoSeat)
	case m.Player(seat).Invited && m.Player(seat).Persona != 0:
		// The name of person would link the persona to its account.
		return m.endMatch(Declined, engine.NoSeat)
	case m.Player(seat).Invited:
		return m.withPlayer(seat, func(p *Player) { p.Person = person }).endMatch(Declined, engine.NoSeat)
	case m.Player(seat).JoinedAsInvitee:
		return m.withPlayer(seat, func(p *Player) { p.Invited = true }).endMatch(Declined, engine.NoSeat)
	default:
		m = m.withPlayer(seat, func(p *Player) { *p = Player{} })
		for other := range m.People {
			m = m.withPlayer(other, func(p *Player) { p.AwaitingConsent = p.AwaitingConsent && m.IsAugmented() })
		}
		return m
	}
}

func (m Match) findJoinableSeat(person Person, now time.Time) (engine.Seat, error) {
	switch seat, err := m.FindSeat(person), m.checkChallengeOpen(now); {
	case err != nil:
		return seat, err
	case seat == m.Host:
		return seat, ErrOwnChallenge
	case seat != engine.NoSeat && !m.Player(seat).Invited:
		return seat, ErrAlreadySeated
	case seat != engine.NoSeat:
		return seat, nil
	case m.OpenSeat() == engine.NoSeat:
		return seat, ErrNotInvited
	}
	return m.OpenSeat(), nil
}

func (m Match) checkChallengeOpen(now time.Time) error {
	switch {
	case m.Phase == PhasePlaying:
		return ErrAlreadyStarted
	case m.Phase == PhaseOver, !now.Before(m.Deadline):
		return ErrChallengeOver
	}
	return nil
}
