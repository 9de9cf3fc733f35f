package record

import (
	"cmp"
	"slices"
	"strings"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// Outcome is a game's result for one player. Its values are stored.
type Outcome string

// The outcomes. OutcomeOneDevice is that of a one-device game, which its host neither wins nor loses.
const (
	OutcomeWin       Outcome = "won"
	OutcomeLoss      Outcome = "lost"
	OutcomeDraw      Outcome = "drew"
	OutcomeOneDevice Outcome = "hosted"
)

// computeOutcome returns "" until seat's result is known, and for a match without a counted result.
func computeOutcome(m match.Match, seat engine.Seat) Outcome {
	switch tally := m.ComputeTally(seat); {
	case m.OneDevice && m.Result.IsCounted():
		return OutcomeOneDevice
	case m.OneDevice, tally.GameCount() == 0:
		return ""
	case tally.Wins > 0:
		return OutcomeWin
	case tally.Losses > 0:
		return OutcomeLoss
	}
	return OutcomeDraw
}

// Snapshot is the part of a match that records depend on. They need an update only when it changes.
type Snapshot struct {
	Phase      match.Phase
	hasOutcome [engine.Third + 1]bool
	// Accounts holds the account in each seat of a live match.
	Accounts [engine.Third + 1]match.PlayerID
}

// NewSnapshot returns the snapshot of m.
func NewSnapshot(m match.Match) Snapshot {
	snapshot := Snapshot{Phase: m.Phase}
	for seat := range m.Seats {
		snapshot.hasOutcome[seat] = computeOutcome(m, seat) != ""
	}
	for seat, player := range m.People {
		if m.IsLive() {
			snapshot.Accounts[seat] = player.ID
		}
	}
	return snapshot
}

// Participant is an account in a live match, with the phase whose quota the match counts against.
type Participant struct {
	Account match.PlayerID
	Phase   match.Phase
}

// guestPhase is for a seat in another player's challenge, which counts against no quota.
const guestPhase match.Phase = "guest"

// ListParticipants returns the accounts that are still in m, each once. An invitee is not a participant
// before joining, so that nobody can exhaust another player's quota.
func ListParticipants(m match.Match) (participants []Participant) {
	for seat, player := range m.People {
		participant := Participant{player.ID, m.Phase}
		if m.Phase == match.PhaseChallenge && seat != m.Host {
			participant.Phase = guestPhase
		}
		if m.IsLive() && player.Elimination == "" && player.ID != match.ErasedPlayerID && !slices.Contains(participants, participant) {
			participants = append(participants, participant)
		}
	}
	return participants
}

// TallyKey identifies one persona's results against one opponent: a persona, or the CPU at Level.
// Each side has its own tally, so that a reset affects nobody else.
type TallyKey struct {
	Player   PlayerKey `gorm:"column:player;primaryKey"`
	Level    cpu.Level `gorm:"column:level;primaryKey"`
	Opponent PlayerKey `gorm:"column:opponent;primaryKey"`
}

// augmentedPrefix precedes TallyKey.Level for an augmented game, which is counted separately.
const augmentedPrefix = "+"

// newTallyKey sets no opponent for a three-player game, unless the CPU holds both other seats.
func newTallyKey(m match.Match, seat engine.Seat) TallyKey {
	key, nextPlayer := TallyKey{Player: NewPlayerKey(m.Player(seat).Person)}, m.Players[int(seat)%len(m.Players)]
	switch {
	case len(m.Players) == 2:
		key.Level, key.Opponent = nextPlayer.Level, NewPlayerKey(nextPlayer.Person)
	case m.IsAgainstCPU():
		key.Level, key.Opponent = nextPlayer.Level, multipleCPUsKey
	}
	if m.IsAugmented() {
		key.Level = augmentedPrefix + key.Level
	}
	return key
}

// SeatResult is what a match contributes to the record of the persona in Seat.
type SeatResult struct {
	TallyKey
	Seat engine.Seat
	// Outcome is empty until it is known. IsNew is set if the previous snapshot did not have it.
	Outcome     Outcome
	IsNew       bool
	isAugmented bool
	// Tally is to be added under TallyKey if IsNew is set. It is zero for a one-device game.
	Tally match.Tally
}

// ListSeatResults returns a result for each persona in m that has a record, or none unless m is in play
// or has a counted result. They are sorted by Player, so that transactions lock rows in the same order.
func ListSeatResults(m match.Match, previous Snapshot) (results []SeatResult) {
	if m.Phase != match.PhasePlaying && !m.Result.IsCounted() {
		return nil
	}
	for seat := range m.Seats {
		result := SeatResult{TallyKey: newTallyKey(m, seat), Seat: seat, Outcome: computeOutcome(m, seat), isAugmented: m.IsAugmented()}
		result.IsNew = result.Outcome != "" && !previous.hasOutcome[seat]
		if !m.OneDevice {
			result.Tally = m.ComputeTally(seat)
		}
		if m.Player(seat).ID != "" && result.Player != anonymousKey && result.Player != ErasedPlayerKey {
			results = append(results, result)
		}
	}
	slices.SortStableFunc(results, func(a, b SeatResult) int { return cmp.Compare(a.Player, b.Player) })
	return slices.CompactFunc(results, func(a, b SeatResult) bool { return a.Player == b.Player })
}

// HasHeadToHead reports whether ComputeHeadToHead applies to m and its results. It does not apply to an Anonymous
// player, because the stored total is that of all of them.
func HasHeadToHead(m match.Match, results []SeatResult) bool {
	return len(m.Players) == 2 && !m.OneDevice && !m.HasAnonymousPlayer() && len(results) > 0
}

// ComputeHeadToHead returns the first seat's score against the second, from the total stored under each
// result's TallyKey. After one player's reset, it counts only the games that both records still have.
func ComputeHeadToHead(results []SeatResult, totals []match.Tally) (score match.Tally) {
	for i, total := range totals {
		if results[i].Seat != engine.First {
			total = total.Reversed()
		}
		if i == 0 || total.GameCount() < score.GameCount() {
			score = total
		}
	}
	return score
}

// Counters are the running totals of a persona that do not depend on the opponent.
type Counters struct {
	Streak     int `gorm:"column:streak"`
	BestStreak int `gorm:"column:best_streak"`
	// EncodedOutcomes is RecentOutcomes, separated by spaces.
	EncodedOutcomes string `gorm:"column:form"`
	// GameCount is the length of the history.
	GameCount int `gorm:"column:games"`
	// Version increases with every change of the stats.
	Version int `gorm:"column:version"`
}

// AddResult returns c after result. A one-device game extends only the history, and an augmented game
// affects neither the streaks nor the recent outcomes.
func (c Counters) AddResult(result SeatResult) Counters {
	if c.GameCount++; result.Outcome == OutcomeOneDevice {
		return c
	}
	if c.Version++; result.isAugmented {
		return c
	}
	if c.Streak++; result.Outcome != OutcomeWin {
		c.Streak = 0
	}
	outcomes := strings.Fields(string(result.Outcome) + " " + c.EncodedOutcomes)
	c.BestStreak, c.EncodedOutcomes = max(c.BestStreak, c.Streak), strings.Join(outcomes[:min(len(outcomes), SummaryLength)], " ")
	return c
}

// RecentOutcomes returns up to SummaryLength outcomes, newest first.
func (c Counters) RecentOutcomes() (outcomes []Outcome) {
	for outcome := range strings.FieldsSeq(c.EncodedOutcomes) {
		outcomes = append(outcomes, Outcome(outcome))
	}
	return outcomes
}
