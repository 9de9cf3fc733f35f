package telegramtest

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"noughts/bots/bottest"
)

type chat struct {
	room bottest.Room
	// writeErr, if set, is returned for every send and edit in the chat.
	writeErr *apiError
	// migratedToID, if not 0, is the ID of the supergroup that replaced this group.
	migratedToID  int64
	burstLimiter  *rate.Limiter
	minuteLimiter bottest.SlidingWindowLimiter
	// floodedUntil is set by FloodChat.
	floodedUntil time.Time
	// isForum is true once a room with a Topic has been used.
	isForum bool
	// pendingMessages are the user messages to which the bot has not yet responded.
	pendingMessages []pendingMessage
	// admins[0] is the creator.
	admins []bottest.User
	// prompts holds every ForceReply message. pendingDocument is an upload not yet attached to a callback query answer.
	prompts         []*prompt
	pendingDocument []byte
	// ephemeralCountByUser numbers each member's ephemeral messages separately.
	ephemeralCountByUser map[int64]int64
	// ephemeralCommands holds the commands that were hidden from the chat, by the result of formatEphemeralID.
	ephemeralCommands map[string]*bottest.Exchange
}

// pendingMessage is resolved by a new bot message or, for a reply to a prompt, by an edit of pressedMessageID.
type pendingMessage struct {
	*bottest.Exchange
	pressedMessageID string
}

// resolvePendingMessage records m as the response to the oldest pending message that satisfies predicate.
func (c *chat) resolvePendingMessage(m bottest.Message, predicate func(pendingMessage) bool) {
	if i := slices.IndexFunc(c.pendingMessages, predicate); i >= 0 {
		c.pendingMessages[i].RecordResponse(bottest.Response{MessageID: m.ID})
		c.pendingMessages = slices.Delete(c.pendingMessages, i, i+1)
	}
}

// toChatID returns a negative ID for a group, as Telegram does.
func toChatID(room bottest.Room) int64 {
	if room.Private {
		return room.ID
	}
	return -1_000_000_000_000 - room.ID
}

// ensureChat returns the chat of room, creating it if needed. The caller must hold s.mu.
func (s *Server) ensureChat(room bottest.Room) *chat {
	id := toChatID(room)
	if s.chats[id] == nil {
		s.chats[id] = &chat{room: room, burstLimiter: rate.NewLimiter(1, 10), ephemeralCountByUser: map[int64]int64{}, ephemeralCommands: map[string]*bottest.Exchange{}}
	}
	s.chats[id].isForum = s.chats[id].isForum || isForumTopic(room)
	return s.chats[id]
}

func (c *chat) newMigratedError() error {
	err := newBadRequestError("group chat was upgraded to a supergroup chat")
	err.parameters = jsonObject{"migrate_to_chat_id": c.migratedToID}
	return err
}

// MaxFloodHold is the longest flood wait that the server absorbs by delaying the call, without a 429.
const MaxFloodHold = 8 * time.Second

// applyFloodLimits counts one call against the limits of c, which edits share with sends. A call over a limit counts as
// rate limited, and is held with s.mu released or, if MaxFloodHold is not enough, fails with 429.
func (s *Server) applyFloodLimits(c *chat) error {
	retryAfter := c.tryAcquire()
	if retryAfter > 0 {
		s.Transcript().RecordRateLimited()
	}
	for deadline := time.Now().Add(MaxFloodHold); retryAfter > 0; retryAfter = c.tryAcquire() {
		if retryAfter > time.Until(deadline) {
			return newRateLimitError(retryAfter)
		}
		s.mu.Unlock()
		time.Sleep(retryAfter)
		s.mu.Lock()
	}
	return nil
}

// tryAcquire counts one call, or returns the flood wait.
func (c *chat) tryAcquire() (retryAfter time.Duration) {
	if retryAfter = time.Until(c.floodedUntil); retryAfter > 0 {
		return retryAfter
	} else if !c.burstLimiter.Allow() {
		return time.Second
	} else if c.room.Private {
		return 0
	}
	_, retryAfter = c.minuteLimiter.TryAcquire(20, time.Minute)
	return retryAfter
}

// FloodChat puts room over its flood limit for duration, as a stricter threshold than the published one would.
func (s *Server) FloodChat(room bottest.Room, duration time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureChat(room).floodedUntil = time.Now().Add(duration)
}

// SetMembership implements bottest.Chat. A group has no roles, and its first admin is its creator.
func (s *Server) SetMembership(user bottest.User, room bottest.Room, membership bottest.Membership) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.ensureChat(room)
	c.admins = slices.DeleteFunc(c.admins, func(admin bottest.User) bool { return admin.ID == user.ID })
	if membership.IsAdmin {
		c.admins = append(c.admins, user)
	}
}

func (s *Server) getChatAdministrators(r *request) (any, error) {
	c := s.chats[r.parseIntField("chat_id")]
	switch {
	case c == nil, c.room.InteractionOnly:
		return nil, newBadRequestError("chat not found")
	case c.room.Private:
		return nil, errors.New("there are no administrators in the private chat")
	case c.writeErr != nil:
		return nil, c.writeErr
	case c.migratedToID != 0:
		return nil, c.newMigratedError()
	}
	members, status := []jsonObject{}, "creator"
	for _, admin := range c.admins {
		members, status = append(members, jsonObject{"status": status, "user": encodeUser(admin), "is_anonymous": false}), "administrator"
	}
	return members, nil
}

// LeaveChat removes user from a group, or has user block the bot in a DM. With skipServiceMessage, a group sends only
// the chat_member update, which only an admin bot receives.
func (s *Server) LeaveChat(user bottest.User, room bottest.Room, skipServiceMessage bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	newMemberUpdate := func(member bottest.User, status string) jsonObject {
		return jsonObject{
			"chat": encodeChat(room), "from": encodeUser(user), "date": time.Now().Unix(),
			"old_chat_member": jsonObject{"status": "member", "user": encodeUser(member)}, "new_chat_member": jsonObject{"status": status, "user": encodeUser(member)},
		}
	}
	switch {
	case room.Private:
		s.ensureChat(room).writeErr = &apiError{code: http.StatusForbidden, description: "Forbidden: bot was blocked by the user"}
		s.sendUpdate("my_chat_member", newMemberUpdate(bottest.BotUser, "kicked"))
	case skipServiceMessage:
		s.sendUpdate("chat_member", newMemberUpdate(user, "left"))
	default:
		message := s.newMessageFrom(user, room)
		message["left_chat_member"] = encodeUser(user)
		s.sendUpdate("message", message)
	}
}

// DeleteRoom deletes the group of room.
func (s *Server) DeleteRoom(room bottest.Room) { s.closeChat(room, "the group chat was deleted") }

// RemoveBot removes the bot from the group of room.
func (s *Server) RemoveBot(room bottest.Room) {
	s.closeChat(room, "bot was kicked from the supergroup chat")
}

func (s *Server) closeChat(room bottest.Room, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureChat(room).writeErr = &apiError{code: http.StatusForbidden, description: "Forbidden: " + reason}
}

// MigrateToSupergroup replaces the group from with the supergroup to, which has none of its messages. It sends the
// service message of each chat unless skipServiceMessages is set.
func (s *Server) MigrateToSupergroup(from, to bottest.Room, skipServiceMessages bool) {
	s.mu.Lock()
	s.ensureChat(from).migratedToID = toChatID(s.ensureChat(to).room)
	s.ensureChat(to).admins = slices.Clone(s.ensureChat(from).admins)
	s.mu.Unlock()
	if !skipServiceMessages {
		s.SendMigrationMessage(from, "migrate_to_chat_id", to)
		s.SendMigrationMessage(to, "migrate_from_chat_id", from)
	}
}

// SendMigrationMessage sends a service message in room, whose field is the ID of otherRoom.
func (s *Server) SendMigrationMessage(room bottest.Room, field string, otherRoom bottest.Room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message := s.newMessageFrom(bottest.User{ID: 777, Name: "An admin"}, room)
	message[field] = toChatID(otherRoom)
	s.sendUpdate("message", message)
}
