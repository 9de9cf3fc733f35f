package telegramtest

import (
	"time"

	"noughts/bots/bottest"
)

// RemoveMember has admin remove user from a group. skipServiceMessage is as for LeaveChat.
func (s *Server) RemoveMember(admin, user bottest.User, room bottest.Room, skipServiceMessage bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if skipServiceMessage {
		s.sendUpdate("chat_member", jsonObject{"chat": encodeChat(room), "from": encodeUser(admin), "date": time.Now().Unix(),
			"old_chat_member": jsonObject{"status": "member", "user": encodeUser(user)}, "new_chat_member": jsonObject{"status": "kicked", "user": encodeUser(user)}})
		return
	}
	message := s.newMessageFrom(admin, room)
	message["left_chat_member"] = encodeUser(user)
	s.sendUpdate("message", message)
}
