// Package match models one game between particular players, from challenge to result. Each transition returns the
// next Match or a UserError, and takes the current time and the random source as arguments.
//
// The JSON names in this package are the stored format.
package match

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
)

// ID uniquely identifies a match.
type ID int64

// Phase is the stage of a match's lifecycle.
type Phase string

// The phases, in order.
const (
	PhaseChallenge Phase = "challenge"
	PhasePlaying   Phase = "playing"
	PhaseOver      Phase = "over"
)

// Match is an immutable value: no method modifies its receiver or the slices in it.
type Match struct {
	Setup
	Phase Phase `json:"phase"`
	// Players are in turn order. During a challenge, an open seat holds the zero Player.
	Players []Player `json:"players"`
	// Host is the seat of the player who created the match.
	Host     engine.Seat   `json:"host"`
	Moves    []engine.Move `json:"moves,omitempty"`
	Proposal Proposal      `json:"proposal,omitzero"`
	// TurnDelegated is true while the mover's augmentor completes their turn.
	TurnDelegated bool `json:"handed_over,omitempty"`
	// AdviceState may be stale. Read it through FindAdvice.
	AdviceState *AdviceState `json:"counsel,omitempty"`
	AdviceWait  AdviceWait   `json:"wait,omitzero"`
	// RematchOfferedAt is when the first of the pending rematch offers was made.
	RematchOfferedAt time.Time `json:"rematch_asked_at,omitzero"`
	LLMComment       string    `json:"remark,omitempty"`
	// Deadline is when the challenge expires, the mover's clock expires, or the CPU may move.
	Deadline time.Time `json:"deadline,omitzero"`
	// CompensatedFault is the latest fault for which the deadline was extended in this turn.
	CompensatedFault Fault `json:"compensated_fault,omitempty"`
	// RequestedTime is how much time the mover's own presses have added to this turn.
	RequestedTime time.Duration `json:"requested_time,omitempty"`
	Result        Result        `json:"result,omitzero"`

	position position
}

// NewAgainstCPU starts a match in which the CPU at level holds every seat but person's.
func NewAgainstCPU(setup Setup, person Person, level cpu.Level, now time.Time, rng *rand.Rand) Match {
	return setup.assignSeats(person, Player{Level: level}, rng).startPlay(now, rng)
}

// NewOnOneDevice starts a match in which person's account holds every seat.
func NewOnOneDevice(setup Setup, person Person, now time.Time, rng *rand.Rand) (Match, error) {
	if setup.OneDevice = true; engine.HasHiddenInfo(setup.mustFindGame().InitialState) {
		return Match{}, ErrHiddenInfoOnOneDevice
	}
	return setup.assignSeats(person, Player{Person: person}, rng).startPlay(now, rng), nil
}

func (m Match) startPlay(now time.Time, rng *rand.Rand) Match {
	started := Match{Setup: m.Setup, Phase: PhasePlaying, Host: m.Host, position: position{state: m.mustFindGame().InitialState}}
	for _, player := range m.Players {
		started.Players = append(started.Players, Player{Person: player.Person, Level: player.Level, Impulses: drawImpulses(rng)})
	}
	return started.ResetClock(now)
}

// UnmarshalJSON decodes a match and replays its moves. It fails if the game is unknown or a move is illegal.
func (m *Match) UnmarshalJSON(data []byte) error {
	type plainMatch Match
	if err := json.Unmarshal(data, (*plainMatch)(m)); err != nil {
		return err
	}
	game, found := engine.FindGame(m.Game)
	if !found || len(m.Players) != game.SeatCount {
		return fmt.Errorf("unknown game %q for %d players", m.Game, len(m.Players))
	}
	m.position = position{state: game.InitialState}
	for i, move := range m.Moves {
		var err error
		if m.position, err = m.position.applyMove(move); err != nil {
			return fmt.Errorf("replay move %d: %w", i+1, err)
		}
	}
	return nil
}

// IsLive reports whether the match has not ended.
func (m Match) IsLive() bool { return m.Phase != PhaseOver }

// TurnCount returns the number of completed turns. Each button carries the turn in which it was rendered. Unlike the number
// of moves, it reveals no hidden information.
func (m Match) TurnCount() int { return m.position.turnCount }

// LastTurn returns the moves of the latest completed turn, which may be hidden information.
func (m Match) LastTurn() []engine.Move {
	moves := m.Moves[m.position.lastTurnStart:m.position.currentTurnStart]
	return slices.DeleteFunc(slices.Clone(moves), func(move engine.Move) bool { return move.LeavingSeat != engine.NoSeat })
}

// FindDiscoveredCell returns the cell where seat most recently discovered a hidden mark in the current turn.
func (m Match) FindDiscoveredCell(seat engine.Seat) (engine.Cell, bool) {
	if !m.HasHiddenInfo() || seat != m.Mover() || len(m.Moves) == m.position.currentTurnStart {
		return 0, false
	}
	return m.Moves[len(m.Moves)-1].To, true
}

// Mover returns the seat to move, or NoSeat outside the playing phase.
func (m Match) Mover() engine.Seat {
	if m.Phase != PhasePlaying {
		return engine.NoSeat
	}
	return m.position.state.Turn()
}

// AwaitsPerson reports whether a person's clock is running.
func (m Match) AwaitsPerson() bool { return m.Phase == PhasePlaying && !m.AwaitsCPU() }

// AwaitsCPU reports whether the CPU or the mover's augmentor is to move.
func (m Match) AwaitsCPU() bool {
	return m.Phase == PhasePlaying && (m.TurnDelegated || m.Player(m.Mover()).IsCPU())
}

// View returns the position as seat may see it. Once the match is over, nothing is hidden.
func (m Match) View(seat engine.Seat) engine.View {
	if m.Phase == PhaseOver {
		return engine.Reveal(m.position.state).View(seat)
	}
	return m.position.state.View(seat)
}

// HasHiddenInfo reports whether the match is in play and the seats have different views.
func (m Match) HasHiddenInfo() bool {
	return m.Phase == PhasePlaying && engine.HasHiddenInfo(m.position.state)
}

// position is the state derived from Match.Moves.
type position struct {
	state                engine.State
	moveCount, turnCount int
	// lastTurnStart and currentTurnStart are the indexes in Match.Moves of each turn's first move.
	lastTurnStart, currentTurnStart int
}

func (p position) applyMove(move engine.Move) (position, error) {
	next, err := p.state.Play(move)
	if err != nil {
		return p, err
	}
	if p.moveCount++; engine.EndsTurn(p.state, next) {
		p.turnCount, p.lastTurnStart, p.currentTurnStart = p.turnCount+1, p.currentTurnStart, p.moveCount
	}
	p.state = next
	return p, nil
}

// Setup holds the parameters that are fixed before a match starts.
type Setup struct {
	Game        engine.GameID `json:"game"`
	TimeControl TimeControl   `json:"pace"`
	// Clock is the preset from which TimeControl was derived. A rematch keeps it.
	Clock Clock `json:"clock,omitempty"`
	// OneDevice is true if the host's account holds every seat, for people who share a device.
	OneDevice bool `json:"one_device,omitempty"`
	// ByInvitation is true if the guests join with a code, and play in their own DMs.
	ByInvitation bool `json:"by_invitation,omitempty"`
	// Side is the host's side. The zero Side means FirstSide.
	Side Side `json:"side,omitempty"`
}

// TimeControl holds the time limit of a person's turn, and the delay before a CPU turn.
type TimeControl struct {
	TurnTimeout time.Duration `json:"turn_time"`
	CPUDelay    time.Duration `json:"cpu_delay"`
}

// Side is a requested position in the turn order.
type Side string

// The sides.
const (
	FirstSide  Side = "first"
	SecondSide Side = "second"
	RandomSide Side = "random"
)

// Sides lists every Side.
var Sides = []Side{FirstSide, SecondSide, RandomSide}

func (s Setup) mustFindGame() engine.Game {
	game, found := engine.FindGame(s.Game)
	if !found {
		panic("Setup.Game is not in engine.Games: " + s.Game)
	}
	return game
}

// assignSeats returns a match with host seated according to s.Side, and other in every remaining seat.
func (s Setup) assignSeats(host Person, other Player, rng *rand.Rand) Match {
	game := s.mustFindGame()
	m := Match{Setup: s, Host: engine.First, Players: slices.Repeat([]Player{other}, game.SeatCount), position: position{state: game.InitialState}}
	switch s.Side {
	case SecondSide:
		m.Host = engine.Second
	case RandomSide:
		m.Host += engine.Seat(rng.IntN(game.SeatCount))
	}
	m.Players[m.Host-engine.First] = Player{Person: host}
	return m
}
