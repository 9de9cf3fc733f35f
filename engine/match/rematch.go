package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"noughts/engine"
)

// Restart abandons a match against the CPU and offers a rematch. It counts as a loss once person has moved.
func (m Match) Restart(person Person, now time.Time) (Match, error) {
	if !m.IsAgainstCPU() {
		return m, ErrNotOffered
	}
	if m.IsLive() {
		seat, err := m.RequireActiveSeat(person)
		if err != nil {
			return m, err
		}
		if m.TurnCount() < int(seat) {
			return m.Abort().withRematchOffer(seat), nil
		}
		m = m.eliminateSeat(seat, ByResignation, now)
	}
	return m.OfferRematch(person)
}

// OfferRematch records that person wants a rematch of a finished match.
func (m Match) OfferRematch(person Person) (Match, error) {
	seat := m.FindSeat(person)
	switch {
	case !m.Result.IsCounted():
		return m, ErrNotOffered
	case seat == engine.NoSeat:
		return m, ErrNotPlayer
	case m.findSeatFunc(func(p Player) bool { return p.ID == ErasedPlayerID && p.Persona != AnonymousPersona }) != engine.NoSeat:
		// An erased Anonymous player never accepts instead, because this error would identify them.
		return m, ErrOpponentErased
	case m.Player(seat).OffersRematch:
		return m, ErrRematchOffered
	}
	return m.withRematchOffer(seat), nil
}

// ExpireRematchOffers clears offers older than ChallengeTimeout, so that no clock starts for a player who may be
// absent. Call it before OfferRematch.
func (m Match) ExpireRematchOffers(now time.Time) Match {
	if m.findSeatFunc(func(p Player) bool { return p.OffersRematch }) != engine.NoSeat && now.Sub(m.RematchOfferedAt) < m.ChallengeTimeout() {
		return m
	}
	for seat := range m.Seats {
		m = m.withPlayer(seat, func(p *Player) { p.OffersRematch = false })
	}
	m.RematchOfferedAt = now
	return m
}

// IsRematchAgreed reports whether every person in the match has offered a rematch.
func (m Match) IsRematchAgreed() bool {
	if m.OneDevice {
		return m.Player(m.Host).OffersRematch
	}
	return m.findSeatFunc(func(p Player) bool { return !p.IsCPU() && !p.OffersRematch }) == engine.NoSeat
}

// StartRematch returns the next match. Between people the seats rotate by one; against the CPU the host keeps the Side
// that they requested.
func (m Match) StartRematch(timeControl TimeControl, now time.Time, rng *rand.Rand) Match {
	if m.TimeControl = timeControl.WithClock(m.Clock); m.IsAgainstCPU() {
		return NewAgainstCPU(m.Setup, m.Player(m.Host).Person, m.Player(m.findSeatFunc(Player.IsCPU)).Level, now, rng)
	}
	m.Players = slices.Concat(m.Players[1:], m.Players[:1])
	m.Host = cmp.Or(m.Host-1, engine.Seat(len(m.Players)))
	return m.startPlay(now, rng)
}

func (m Match) withRematchOffer(seat engine.Seat) Match {
	return m.withPlayer(seat, func(p *Player) { p.OffersRematch = true })
}
