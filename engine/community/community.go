// Package community models the rules and defaults that the admins of a server or group have set.
//
// The JSON names in this package are the stored format.
package community

import (
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/match"
)

// Rules are one community's settings. The zero value allows everything.
type Rules struct {
	// ID is the key of the community's records. For a group whose ID has changed, it is the original ID.
	ID match.CommunityID `json:"-"`
	// Channels, if not empty, are the only channels or topics in which games are allowed.
	Channels []NamedID `json:"places,omitempty"`
	// Roles, if not empty, are the only roles that may play, besides admins.
	Roles      []NamedID `json:"roles,omitempty"`
	AdminsOnly bool      `json:"admins_only,omitempty"`
	// Cooldown is the minimum interval between two games started by one member.
	Cooldown time.Duration `json:"cooldown,omitempty"`
	// Game and Clock are the defaults for a match that specifies none.
	Game  engine.GameID `json:"game,omitempty"`
	Clock match.Clock   `json:"clock,omitempty"`
	// Theme is the default for members who have chosen none.
	Theme match.Theme `json:"theme,omitempty"`
	// Language is the language of shared boards.
	Language match.Language `json:"language,omitempty"`
}

// NamedID identifies a channel, a topic or a role. Name may be empty.
type NamedID struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// AllowsChannel reports whether games are allowed in the channel or topic id.
func (r Rules) AllowsChannel(id string) bool {
	return len(r.Channels) == 0 || containsID(r.Channels, id)
}

// RestrictsMembers reports whether only some members may play.
func (r Rules) RestrictsMembers() bool { return r.AdminsOnly || len(r.Roles) > 0 }

// AllowsMember reports whether a member with roles, and admin rights if isAdmin, may play.
func (r Rules) AllowsMember(isAdmin bool, roles []string) bool {
	return isAdmin || !r.RestrictsMembers() || !r.AdminsOnly && slices.ContainsFunc(roles, func(id string) bool { return containsID(r.Roles, id) })
}

// MaxListLength is the maximum length of Rules.Channels and of Rules.Roles.
const MaxListLength = 20

// ErrListFull rejects an entry beyond MaxListLength.
const ErrListFull match.UserError = "list_full"

// AllowChannel adds channel to r.Channels.
func (r *Rules) AllowChannel(channel NamedID) error { return upsertEntry(&r.Channels, channel) }

// AllowRole adds role to r.Roles, and clears r.AdminsOnly.
func (r *Rules) AllowRole(role NamedID) error {
	r.AdminsOnly = false
	return upsertEntry(&r.Roles, role)
}

// upsertEntry prepends entry to list, replacing any entry with the same ID.
func upsertEntry(list *[]NamedID, entry NamedID) error {
	others := slices.DeleteFunc(slices.Clone(*list), func(n NamedID) bool { return n.ID == entry.ID })
	if len(others) >= MaxListLength {
		return ErrListFull
	}
	*list = append([]NamedID{entry}, others...)
	return nil
}

func containsID(list []NamedID, id string) bool {
	return slices.ContainsFunc(list, func(n NamedID) bool { return n.ID == id })
}
