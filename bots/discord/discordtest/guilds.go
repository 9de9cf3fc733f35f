package discordtest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"noughts/bots/bottest"
)

const (
	permissionManageGuild, permissionUseExternalApps = 1 << 5, 1 << 50
	// View Channel, Send Messages, Attach Files, Use Application Commands, Send in Threads and Use External Apps.
	memberPermissions = 1<<10 | 1<<11 | 1<<15 | 1<<31 | 1<<38 | permissionUseExternalApps
)

var errUnknownGuild = &apiError{status: http.StatusNotFound, Code: 10004, Message: "Unknown Guild"}

type guild struct {
	isInteractionOnly, isBotRemoved, forbidsExternalApps bool
	memberships                                          map[int64]bottest.Membership
	// isCreateDispatched is true once GUILD_CREATE has been sent to a third-party bot.
	isCreateDispatched bool
}

// toGuildID shifts the ID so that guilds are distributed over the shards. It returns 0 for a DM.
func toGuildID(room bottest.Room) int64 {
	if room.Private {
		return 0
	}
	return cmp.Or(room.ServerID, room.ID) << 22
}

// ensureGuild returns the guild of room, creating it if needed. The caller must hold s.mu.
func (s *Server) ensureGuild(room bottest.Room) *guild {
	id := toGuildID(room)
	if s.guilds[id] == nil {
		s.guilds[id] = &guild{isInteractionOnly: room.InteractionOnly, memberships: map[int64]bottest.Membership{}}
	}
	return s.guilds[id]
}

// SetMembership implements bottest.Chat.
func (s *Server) SetMembership(user bottest.User, room bottest.Room, membership bottest.Membership) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureGuild(room).memberships[user.ID] = membership
}

// ForbidExternalApps revokes Use External Apps in room's guild. If room is InteractionOnly, responses become ephemeral.
func (s *Server) ForbidExternalApps(room bottest.Room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureGuild(room).forbidsExternalApps = true
}

func (g *guild) encodeMember(user bottest.User) jsonObject {
	membership, permissions, roles := g.memberships[user.ID], int64(memberPermissions), []string{}
	if membership.IsAdmin {
		permissions |= permissionManageGuild
	}
	if g.forbidsExternalApps {
		permissions &^= permissionUseExternalApps
	}
	for _, role := range membership.Roles {
		roles = append(roles, strconv.FormatInt(role.ID, 10))
	}
	var nickname *string
	if membership.Nickname != "" {
		nickname = &membership.Nickname
	}
	return jsonObject{"user": encodeUser(user), "nick": nickname, "roles": roles, "permissions": strconv.FormatInt(permissions, 10), "joined_at": "2020-01-01T00:00:00Z"}
}

func (s *Server) getGuild(r *request) (any, error) {
	id, _ := strconv.ParseInt(r.PathValue("guild"), 10, 64)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch g := s.guilds[id]; {
	case g == nil, g.isBotRemoved:
		return nil, errUnknownGuild
	case g.isInteractionOnly:
		s.Transcript().RecordViolation(errors.New("guild route called for a guild of which the bot is not a member"))
		return nil, errUnknownGuild
	default:
		return jsonObject{"id": r.PathValue("guild"), "name": fmt.Sprint("Server ", id>>22)}, nil
	}
}
