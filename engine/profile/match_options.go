package profile

import (
	"cmp"
	"slices"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// MatchOptions are a player's choices for a new match. A zero field selects the default.
type MatchOptions struct {
	Game         engine.GameID
	Opponent     Opponent
	Side         match.Side
	Clock        match.Clock
	Augmentation match.Augmentation
	Augmentor    match.Augmentor
}

// OperatorClock explicitly selects the operator's clock. The zero Clock would select the community's default.
const OperatorClock match.Clock = "usual"

// Opponent describes whom to play against.
type Opponent struct {
	Kind OpponentKind `json:"kind"`
	// Person is set for a named user, and Level for the CPU.
	Person match.Person `json:"person,omitzero"`
	Level  cpu.Level    `json:"level,omitempty"`
	// Private is true for a named user selected in private under the Anonymous persona. Naming them in a menu that others
	// can read would identify the anonymous player.
	Private bool `json:"secret,omitempty"`
	// CommunityID is where a named user was selected. A public menu in another community does not name them.
	CommunityID match.CommunityID `json:"community,omitempty"`
}

// OpponentKind is how the other seats are filled.
type OpponentKind string

// The kinds.
const (
	// OpponentNamedUser is challenged by name.
	OpponentNamedUser OpponentKind = "friend"
	// OpponentInvitee is whoever opens a link or a code.
	OpponentInvitee OpponentKind = "invitee"
	// OpponentAnyone in the chat may join.
	OpponentAnyone    OpponentKind = "anyone"
	OpponentCPU       OpponentKind = "cpu"
	OpponentOneDevice OpponentKind = "device"
)

// isSame reports whether o and other are the same opponent, ignoring a change of name.
func (o Opponent) isSame(other Opponent) bool {
	return o.Kind == other.Kind && o.Level == other.Level && (o.Kind != OpponentNamedUser || o.Person.IsSamePersona(other.Person))
}

const maxRecentValues = 5

// RecentOptions holds the recently used values of each option, most recent first.
type RecentOptions struct {
	Games         []engine.GameID      `json:"games,omitempty"`
	Opponents     []Opponent           `json:"opponents,omitempty"`
	Sides         []match.Side         `json:"sides,omitempty"`
	Clocks        []match.Clock        `json:"clocks,omitempty"`
	Augmentations []match.Augmentation `json:"augmentations,omitempty"`
	Augmentors    []match.Augmentor    `json:"augmentors,omitempty"`
}

// Latest returns the most recent value of each option, or zero if it has none.
func (r RecentOptions) Latest() MatchOptions {
	return MatchOptions{
		Game: getFirstOrZero(r.Games), Opponent: getFirstOrZero(r.Opponents), Side: getFirstOrZero(r.Sides), Clock: getFirstOrZero(r.Clocks),
		Augmentation: getFirstOrZero(r.Augmentations), Augmentor: getFirstOrZero(r.Augmentors),
	}
}

// WithOptions moves each non-zero value of options to the front of its list.
func (r RecentOptions) WithOptions(options MatchOptions) RecentOptions {
	return RecentOptions{
		Games: moveToFront(r.Games, options.Game, isEqual), Opponents: moveToFront(r.Opponents, options.Opponent, Opponent.isSame),
		Sides: moveToFront(r.Sides, options.Side, isEqual), Clocks: moveToFront(r.Clocks, options.Clock, isEqual),
		Augmentations: moveToFront(r.Augmentations, options.Augmentation, isEqual), Augmentors: moveToFront(r.Augmentors, options.Augmentor, isEqual),
	}
}

func getFirstOrZero[T any](values []T) (value T) {
	if len(values) > 0 {
		return values[0]
	}
	return value
}

func isEqual[T comparable](a, b T) bool { return a == b }

func moveToFront[T comparable](values []T, latest T, isSame func(a, b T) bool) []T {
	if latest == *new(T) {
		return values
	}
	others := slices.DeleteFunc(slices.Clone(values), func(value T) bool { return isSame(value, latest) })
	return append([]T{latest}, others[:min(len(others), maxRecentValues-1)]...)
}

// SortRecentFirst returns a copy of all in which the values in recent come first, in recent's order.
func SortRecentFirst[T comparable](recent, all []T) []T {
	rank := func(value T) uint { return uint(slices.Index(recent, value)) } // Index -1 converts to the highest rank.
	return slices.SortedStableFunc(slices.Values(all), func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
}

// ResolveAssistance returns the assistance that options select, with the threshold last set for it.
func (p Profile) ResolveAssistance(options MatchOptions) match.Assistance {
	if options.Augmentation == match.AugmentationNone {
		return match.Assistance{}
	}
	return match.Assistance{Augmentation: options.Augmentation, Augmentor: options.Augmentor, DebateThreshold: p.DebateThresholds[options.Augmentor][options.Game]}
}

// SetDebateThreshold stores assistance.DebateThreshold for its augmentor and game.
func (p *Profile) SetDebateThreshold(game engine.GameID, assistance match.Assistance) {
	if p.DebateThresholds == nil {
		p.DebateThresholds = map[match.Augmentor]map[engine.GameID]int{}
	}
	if p.DebateThresholds[assistance.Augmentor] == nil {
		p.DebateThresholds[assistance.Augmentor] = map[engine.GameID]int{}
	}
	p.DebateThresholds[assistance.Augmentor][game] = assistance.DebateThreshold
}
