package match

import (
	"slices"
	"time"

	"noughts/engine"
)

// Ending is how a match ended. Its value is a catalog key suffix.
type Ending string

// The endings: wins, draws, and those with no result.
const (
	ByLine        Ending = "line"
	ByLosingLine  Ending = "losing_line"
	ByBlockade    Ending = "blockade"
	ByTimeout     Ending = "time"
	ByResignation Ending = "resignation"
	ByLeaving     Ending = "leaving"
	// Forfeited means that the last person was eliminated, and only CPU players remained.
	Forfeited Ending = "forfeit"

	Drawn        Ending = "draw"
	ByRepetition Ending = "repetition"
	ByAgreement  Ending = "agreed"
	ByMoveLimit  Ending = "too_long"

	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn"
	Expired   Ending = "lapsed"
	Aborted   Ending = "called_off"
	// Unreachable means that the bot could no longer show the match to a player.
	Unreachable Ending = "unreachable"
)

// Result is a match's ending and winner. It is zero until the match is over.
type Result struct {
	Ending Ending      `json:"ending"`
	Winner engine.Seat `json:"winner,omitempty"`
}

// IsCounted reports whether the result is added to the players' records.
func (r Result) IsCounted() bool {
	return !slices.Contains([]Ending{"", Declined, Withdrawn, Expired, Aborted, Unreachable}, r.Ending)
}

// Loser returns the seat whose loss ended the match, or NoSeat if there is no single such seat.
func (m Match) Loser() engine.Seat {
	if len(m.Players) == 2 && m.Result.Winner != engine.NoSeat {
		return m.Result.Winner.Opponent()
	} else if len(m.Moves) > 0 {
		return m.Moves[len(m.Moves)-1].LeavingSeat
	}
	return engine.NoSeat
}

// Resign sets ResignPending on person's first call, and eliminates them on the second.
func (m Match) Resign(person Person, now time.Time) (Match, error) {
	seat, err := m.RequireActiveSeat(person)
	if err != nil {
		return m, err
	}
	if !m.Player(seat).ResignPending {
		return m.withPlayer(seat, func(p *Player) { p.ResignPending = true }), nil
	}
	return m.eliminateSeat(seat, ByResignation, now), nil
}

// AllowsDrawOffers reports whether the match is between exactly two accounts, which a draw offer requires.
func (m Match) AllowsDrawOffers() bool {
	return len(m.Players) == 2 && !m.IsAgainstCPU() && !m.OneDevice
}

// OfferOrAcceptDraw accepts the opponent's draw offer if there is one, and otherwise makes an offer.
func (m Match) OfferOrAcceptDraw(person Person) (Match, error) {
	switch seat, err := m.RequireActiveSeat(person); {
	case err != nil:
		return m, err
	case !m.AllowsDrawOffers():
		return m, ErrNotOffered
	case m.Player(seat).OffersDraw:
		return m, ErrDrawOffered
	case m.DrawOfferSeat() != engine.NoSeat:
		return m.endMatch(ByAgreement, engine.NoSeat), nil
	default:
		return m.withPlayer(seat, func(p *Player) { p.OffersDraw = true }), nil
	}
}

// DrawOfferSeat returns the seat with a pending draw offer, or NoSeat.
func (m Match) DrawOfferSeat() engine.Seat {
	return m.findSeatFunc(func(p Player) bool { return p.OffersDraw })
}

// LeaveChat handles person leaving the chat: they lose a match in play, or are removed from a challenge.
func (m Match) LeaveChat(person Person, now time.Time) (Match, error) {
	return m.removePerson(person, ByLeaving, now)
}

// ResignImmediately is like LeaveChat, but counts as a resignation. It is for a person who quits all their matches at once.
func (m Match) ResignImmediately(person Person, now time.Time) (Match, error) {
	return m.removePerson(person, ByResignation, now)
}

func (m Match) removePerson(person Person, ending Ending, now time.Time) (Match, error) {
	if m.Phase == PhaseChallenge && m.FindSeat(person) != engine.NoSeat {
		return m.leaveChallenge(person), nil
	}
	switch seat, err := m.RequireActiveSeat(person); {
	case err != nil:
		return m, err
	case m.OneDevice:
		return m.Abort(), nil
	default:
		return m.eliminateSeat(seat, ending, now), nil
	}
}

// eliminateSeat makes seat lose. With more than two players, the others continue.
func (m Match) eliminateSeat(seat engine.Seat, ending Ending, now time.Time) Match {
	if len(m.Players) == 2 {
		return m.endMatch(ending, seat.Opponent())
	}
	// A LeavingSeat move is legal for any seat that is still playing.
	next, _ := m.withPlayer(seat, func(p *Player) { p.Elimination = ending }).appendMove(engine.Move{LeavingSeat: seat})
	switch outcome := next.position.state.Outcome(); {
	case outcome.Over:
		return next.endMatch(ending, outcome.Winner)
	case next.findSeatFunc(func(p Player) bool { return !p.IsCPU() && p.Elimination == "" }) == engine.NoSeat:
		return next.endMatch(Forfeited, engine.NoSeat)
	case seat == m.Mover():
		return next.startNextTurn(now)
	}
	return next
}

// Abort ends a live match without a result, when it cannot continue and no player is at fault.
func (m Match) Abort() Match {
	if !m.IsLive() {
		return m
	}
	return m.endMatch(Aborted, engine.NoSeat)
}

// AbortAsUnreachable is like Abort, for a live match that a player can no longer see.
func (m Match) AbortAsUnreachable() Match { return m.endMatch(Unreachable, engine.NoSeat) }

func (m Match) endMatch(ending Ending, winner engine.Seat) Match {
	m.Phase, m.Result, m.Proposal, m.Deadline = PhaseOver, Result{Ending: ending, Winner: winner}, Proposal{}, time.Time{}
	m.TurnDelegated, m.AdviceState, m.AdviceWait, m.CompensatedFault, m.RequestedTime = false, nil, AdviceWait{}, "", 0
	return m
}
