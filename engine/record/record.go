// Package record computes the effect of match results on a persona's stats, history, ratings and
// leaderboard positions. It is pure: package store loads the inputs and saves the outputs.
package record

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// PlayerKey identifies a persona: "NUMBER#ACCOUNT", or only the account ID for the default persona.
type PlayerKey string

// These keys identify only opponents, and have no record of their own.
const (
	anonymousKey    PlayerKey = "anonymous"
	ErasedPlayerKey           = PlayerKey(match.ErasedPlayerID)
	// multipleCPUsKey keeps three-player games out of the head-to-head score against one CPU.
	multipleCPUsKey PlayerKey = "several"
)

// NewPlayerKey returns the key of person's persona.
func NewPlayerKey(person match.Person) PlayerKey {
	switch person.Persona {
	case 0:
		return PlayerKey(person.ID)
	case match.AnonymousPersona:
		return anonymousKey
	}
	return PlayerKey(fmt.Sprintf("%d#%s", person.Persona, person.ID))
}

// ToPerson is the inverse of NewPlayerKey. It ignores name and universe for an anonymous player.
func (k PlayerKey) ToPerson(name, universe string) match.Person {
	if k == anonymousKey {
		return match.Person{Persona: match.AnonymousPersona}
	}
	person := match.Person{ID: match.PlayerID(k), Name: name, Universe: universe}
	number, id, _ := strings.Cut(string(k), "#")
	if persona, err := strconv.Atoi(number); err == nil && id != "" {
		person.ID, person.Persona = match.PlayerID(id), match.PersonaID(persona)
	}
	return person
}

// RedactPerson removes what other players may not know: preferences, and an anonymous player's identity.
func RedactPerson(person match.Person) match.Person {
	if person.Persona == match.AnonymousPersona {
		return match.Person{Persona: match.AnonymousPersona}
	}
	person.CommunityID, person.AutoAccept, person.Theme, person.Language = "", false, "", ""
	return person
}

// SummaryLength is the maximum length of Stats.OpponentTallies and Stats.RecentOutcomes.
const SummaryLength = 5

// Stats summarizes one persona's results. A reset clears everything except Ratings.
type Stats struct {
	match.Record
	// Ratings and OpponentTallies are in descending order of game count.
	Ratings         []GameRating
	OpponentTallies []OpponentTally
	// RecentOutcomes has the newest first.
	RecentOutcomes []Outcome
}

// AddTally adds tally to the category that level, from a TallyKey, selects. s.TallyByLevel must not be nil.
func (s *Stats) AddTally(level cpu.Level, tally match.Tally) {
	switch _, isAugmented := ParseTallyLevel(level); {
	case level == "":
		s.HumanTally = s.HumanTally.Add(tally)
	case isAugmented:
		s.AugmentedTally = s.AugmentedTally.Add(tally)
	default:
		s.TallyByLevel[level] = s.TallyByLevel[level].Add(tally)
	}
}

// OpponentTally is an opponent with the results against them.
type OpponentTally struct {
	match.Person
	match.Tally
}

// History is one page of a persona's games, newest first.
type History struct {
	Games []HistoryEntry
	// PageIndex is zero-based. PageCount is at least 1.
	PageIndex, PageCount int
}

// HistoryEntry is a match as seen from one seat.
type HistoryEntry struct {
	MatchID match.ID
	Game    engine.GameID
	// Opponents has a redacted Person or a Level for each other seat. It is empty for a one-device game.
	Opponents []match.Player
	Outcome   Outcome
	EndedAt   time.Time
	// RatingChange is nil if the game was unrated.
	RatingChange *rating.Change
}

// NewHistoryEntry returns seat's entry for m. changes has one element per seat, or none if m was unrated.
func NewHistoryEntry(id match.ID, m match.Match, seat engine.Seat, changes []rating.Change, endedAt time.Time) HistoryEntry {
	entry := HistoryEntry{MatchID: id, Game: m.Game, Outcome: computeOutcome(m, seat), EndedAt: endedAt}
	for other := range m.Seats {
		if player := m.Player(other); other != seat && !m.OneDevice {
			entry.Opponents = append(entry.Opponents, match.Player{Person: RedactPerson(player.Person), Level: player.Level})
		}
	}
	if len(changes) > 0 {
		entry.RatingChange = &changes[seat-engine.First]
	}
	return entry
}
