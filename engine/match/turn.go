package match

import (
	"math/rand/v2"
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
)

// MaxMoves is the move count at which a match is drawn. Only players who deliberately stall reach it.
const MaxMoves = 1000

// AcceptProposal plays the proposal. With delegated assistance, the augmentor completes an incomplete one.
func (m Match) AcceptProposal(person Person, turn int, now time.Time) (Match, error) {
	if err := m.checkTurn(person, turn); err != nil {
		return m, err
	}
	p, player := m.BuildProposalView(m.Mover()), m.Player(m.Mover())
	if player.IsAssisted() {
		m = m.withPlayer(m.Mover(), func(p *Player) { p.DelegatedTimeoutCount, p.FallbackReason = 0, "" })
	}
	switch moves, complete := p.ListProposedMoves(); {
	case complete:
		return m.playMoves(moves, now)
	case player.Assistance.Augmentation == AugmentationDelegated:
		return m.delegateTurn(now), nil
	case p.Steps[p.ActiveIndex].From != nil:
		return m, ErrNoTarget
	case m.Proposal.isStarted():
		return m, ErrIncompleteProposal
	case p.View.HasGravity:
		return m, ErrNoColumn
	case !p.hasMatchingMove(Step{}):
		return m, ErrNoPiece
	}
	return m, ErrNoProposal
}

// NewCPURequest returns a search request with only the information that the CPU to move may know.
func (m Match) NewCPURequest(rng *rand.Rand) cpu.Request {
	player := m.Player(m.Mover())
	return cpu.Request{Game: m.Game, View: m.View(m.Mover()), Level: toBuiltInLevel(player.Level), Impulses: player.Impulses, RNG: rng}
}

// PlayCPUTurn plays choice for the seat to move.
func (m Match) PlayCPUTurn(choice cpu.Choice, now time.Time) (Match, error) {
	return m.playMoves(choice.Moves, now)
}

// IsDue reports whether the match is live and its deadline is not after now.
func (m Match) IsDue(now time.Time) bool { return m.IsLive() && !now.Before(m.Deadline) }

// HandleDeadline ends a challenge, or times out the person to move, if m.Deadline is due. Otherwise it returns m.
func (m Match) HandleDeadline(now time.Time) Match {
	switch {
	case !m.IsDue(now), m.AwaitsCPU():
		return m
	case m.Phase == PhaseChallenge:
		return m.endMatch(Expired, engine.NoSeat)
	}
	player := m.Player(m.Mover())
	// A proposal that only discovers a hidden mark does not complete the turn.
	if played, err := m.AcceptProposal(player.Person, m.TurnCount(), now); err == nil && played.TurnCount() > m.TurnCount() {
		return played
	} else if player.Assistance.Augmentation == AugmentationDelegated && player.DelegatedTimeoutCount < maxDelegatedTimeouts {
		return m.withPlayer(m.Mover(), func(p *Player) { p.DelegatedTimeoutCount++ }).delegateTurn(now)
	}
	return m.eliminateSeat(m.Mover(), ByTimeout, now)
}

// LosesAtDeadline reports whether HandleDeadline would time the mover out, rather than complete their turn.
func (m Match) LosesAtDeadline() bool {
	next := m.HandleDeadline(m.Deadline)
	return next.Result.Ending == ByTimeout || next.Player(m.Mover()).Elimination == ByTimeout
}

func (m Match) checkTurn(person Person, turn int) error {
	seat, err := m.RequireActiveSeat(person)
	switch {
	case err != nil:
		return err
	case turn > m.TurnCount():
		return ErrNotOffered
	case turn < m.TurnCount():
		return ErrStaleTurn
	case seat != m.Mover():
		return ErrNotYourTurn
	case m.TurnDelegated:
		return ErrTurnDelegated
	}
	return nil
}

var endingByCause = map[engine.Cause]Ending{
	engine.ByLine: ByLine, engine.ByLosingLine: ByLosingLine, engine.ByBlockade: ByBlockade,
	engine.ByFullBoard: Drawn, engine.ByRepetition: ByRepetition,
}

// playMoves plays moves. The clock is reset only if they complete the turn.
func (m Match) playMoves(moves []engine.Move, now time.Time) (next Match, err error) {
	next = m
	for _, move := range moves {
		if next, err = next.appendMove(move); err != nil {
			return m, err
		}
	}
	next.Proposal, next.AdviceState = Proposal{}, nil
	switch outcome := next.position.state.Outcome(); {
	case outcome.Over:
		return next.endMatch(endingByCause[outcome.Cause], outcome.Winner), nil
	case len(next.Moves) >= MaxMoves:
		return next.endMatch(ByMoveLimit, engine.NoSeat), nil
	case next.TurnCount() == m.TurnCount():
		return next, nil
	}
	for seat := range m.Seats {
		// Completing a turn declines the opponent's draw offer, and cancels any pending resignation.
		next = next.withPlayer(seat, func(p *Player) { p.ResignPending, p.OffersDraw = false, p.OffersDraw && seat == m.Mover() })
	}
	return next.startNextTurn(now), nil
}

func (m Match) startNextTurn(now time.Time) Match {
	m.Proposal, m.TurnDelegated, m.AdviceState, m.AdviceWait = Proposal{}, false, nil, AdviceWait{}
	return m.ResetClock(now)
}

func (m Match) appendMove(move engine.Move) (_ Match, err error) {
	m.position, err = m.position.applyMove(move)
	m.Moves = append(slices.Clip(m.Moves), move)
	return m, err
}
