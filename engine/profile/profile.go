// Package profile models one account's personas, settings and recently used match options.
//
// The JSON names in this package are the stored format.
package profile

import (
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/match"
)

// Profile is one account's preferences. For a new account, every field but Account is zero.
type Profile struct {
	// Account is the person under the default persona.
	Account match.Person `json:"account"`
	// Personas are ordered by use, most recent first. They include the default persona and Anonymous once those have
	// been selected.
	Personas []Persona `json:"personas,omitempty"`
	// LastPersonaID is the highest ID assigned, so that none is reused.
	LastPersonaID match.PersonaID `json:"last_persona,omitempty"`
	RecentOptions RecentOptions   `json:"recent,omitzero"`
	Settings      Settings        `json:"settings,omitzero"`
	// DebateThresholds holds the last threshold set for each augmentor and game.
	DebateThresholds map[match.Augmentor]map[engine.GameID]int `json:"thresholds,omitempty"`
	// SigningKey is the HMAC key for the challenges that the owner posts through inline mode.
	SigningKey string `json:"seal,omitempty"`
	// InlineLanguage is the language of the owner's latest inline results, which does not fit in button data.
	InlineLanguage match.Language `json:"offered_in,omitempty"`
	// ErasureConfirmation belongs to the latest prompt to erase the account's data.
	ErasureConfirmation ConfirmationToken `json:"erasure,omitzero"`
	// ErasurePending is set from the confirmation of an erasure until that deletes the profile.
	ErasurePending bool `json:"erasure_pending,omitempty"`
}

// Settings are an account's settings. The zero value holds the defaults.
type Settings struct {
	AutoAccept      bool            `json:"quick_moves,omitempty"`
	NoPictures      bool            `json:"no_pictures,omitempty"`
	ChallengePolicy ChallengePolicy `json:"challengers,omitempty"`
	Theme           match.Theme     `json:"theme,omitempty"`
	Language        match.Language  `json:"language,omitempty"`
	// BlockedAccounts holds each blocked person with their name, or with only their ID after an erasure.
	BlockedAccounts     []match.Person `json:"blocked,omitempty"`
	OnGlobalLeaderboard bool           `json:"listed,omitempty"`
}

// ChallengePolicy is who may challenge a person by name.
type ChallengePolicy string

// The policies.
const (
	AllowEveryone      ChallengePolicy = ""
	AllowPastOpponents ChallengePolicy = "opponents"
	AllowNobody        ChallengePolicy = "nobody"
)

// ConfirmationToken authorizes an action that presents Token before ExpiresAt.
type ConfirmationToken struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"until"`
}

// HasBlocked reports whether the profile's owner has blocked other's account, under any of its personas. The result
// must not be observable by the owner.
func (p Profile) HasBlocked(other match.Person) bool {
	return slices.ContainsFunc(p.Settings.BlockedAccounts, func(blocked match.Person) bool { return blocked.Is(other) })
}

// HasBlockedPersona reports whether the profile's owner has blocked other under that very persona.
func (p Profile) HasBlockedPersona(other match.Person) bool {
	return slices.ContainsFunc(p.Settings.BlockedAccounts, func(blocked match.Person) bool { return blocked.IsSamePersona(other) })
}

// ApplyRename updates p's references to an account, which may be its owner's.
func (p *Profile) ApplyRename(rename match.Rename) {
	if p.Account.ID == rename.Account.ID {
		p.Account = rename.Apply(p.Account)
	}
	for i, blocked := range p.Settings.BlockedAccounts {
		p.Settings.BlockedAccounts[i] = rename.Apply(blocked)
	}
	for i, opponent := range p.RecentOptions.Opponents {
		p.RecentOptions.Opponents[i].Person = rename.Apply(opponent.Person)
	}
}

// MaxBlockedAccounts is the maximum length of Settings.BlockedAccounts.
const MaxBlockedAccounts = 50

// The user errors of Block.
const (
	ErrTooManyBlocked match.UserError = "too_many_blocked"
	ErrSelfBlock      match.UserError = "self_block"
)

// Block prepends other to the blocked accounts, and removes it from the recent opponents.
func (p *Profile) Block(other match.Person) error {
	switch {
	case other.Is(p.Account):
		return ErrSelfBlock
	case p.HasBlockedPersona(other):
		return nil
	case len(p.Settings.BlockedAccounts) >= MaxBlockedAccounts:
		return ErrTooManyBlocked
	}
	p.Settings.BlockedAccounts = append([]match.Person{other}, p.Settings.BlockedAccounts...)
	p.RecentOptions.Opponents = slices.DeleteFunc(slices.Clone(p.RecentOptions.Opponents), func(o Opponent) bool { return o.Person.IsSamePersona(other) })
	return nil
}
