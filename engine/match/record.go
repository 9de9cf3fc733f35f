package match

import (
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
)

// Tally counts results from one player's perspective.
type Tally struct {
	Wins   int `json:"wins,omitempty" gorm:"column:wins"`
	Losses int `json:"losses,omitempty" gorm:"column:losses"`
	Draws  int `json:"draws,omitempty" gorm:"column:draws"`
}

// GameCount returns the total number of games.
func (t Tally) GameCount() int { return t.Wins + t.Losses + t.Draws }

// Add returns the sum of t and other.
func (t Tally) Add(other Tally) Tally {
	return Tally{Wins: t.Wins + other.Wins, Losses: t.Losses + other.Losses, Draws: t.Draws + other.Draws}
}

// Reversed returns the tally from the opponent's perspective.
func (t Tally) Reversed() Tally { return Tally{Wins: t.Losses, Losses: t.Wins, Draws: t.Draws} }

// ComputeTally returns what the match adds to seat's tally. It is zero until seat is eliminated or the result IsCounted,
// and never changes afterward.
func (m Match) ComputeTally(seat engine.Seat) Tally {
	switch {
	case m.Player(seat).Elimination != "":
		return Tally{Losses: 1}
	case !m.Result.IsCounted():
		return Tally{}
	case m.Result.Winner == seat:
		return Tally{Wins: 1}
	case m.Result.Winner == engine.NoSeat:
		return Tally{Draws: 1}
	}
	return Tally{Losses: 1}
}

// Record is a person's results since their last reset.
type Record struct {
	Person
	HumanTally   Tally
	TallyByLevel map[cpu.Level]Tally
	// AugmentedTally tallies the matches in which any player was assisted. No other field counts them.
	AugmentedTally Tally
	// Streak is the number of wins since the last loss or draw.
	Streak, BestStreak int
	// Version changes with every result and reset.
	Version int
}

// TotalTally returns the sum of the results against people and every CPU level.
func (r Record) TotalTally() Tally {
	total := r.HumanTally
	for _, tally := range r.TallyByLevel {
		total = total.Add(tally)
	}
	return total
}

// IsRateable reports whether the match has a counted result, is between distinct accounts that are neither anonymous
// nor assisted, and every seat has played a turn.
func (m Match) IsRateable() bool {
	for seat := range m.Seats {
		p := m.Player(seat)
		if p.IsCPU() || p.Persona == AnonymousPersona || p.ID == ErasedPlayerID || m.FindSeat(p.Person) != seat {
			return false
		}
	}
	return m.Result.IsCounted() && !m.OneDevice && !m.IsAugmented() && m.hasEverySeatMoved()
}

// hasEverySeatMoved replays the moves. The turn count is not enough, because leaving can end a turn.
func (m Match) hasEverySeatMoved() bool {
	unmovedSeats, current := slices.Collect(m.Seats), position{state: m.mustFindGame().InitialState}
	for _, move := range m.Moves {
		// Stored moves are legal.
		next, _ := current.applyMove(move)
		if move.LeavingSeat == engine.NoSeat && next.turnCount > current.turnCount {
			unmovedSeats = slices.DeleteFunc(unmovedSeats, func(seat engine.Seat) bool { return seat == current.state.Turn() })
		}
		if current = next; len(unmovedSeats) == 0 {
			return true
		}
	}
	return false
}
