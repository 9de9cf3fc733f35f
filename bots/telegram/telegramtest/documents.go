package telegramtest

import "noughts/bots/bottest"

// FindPendingDocument returns the latest document in room, unless the response to a press has already included it.
func (s *Server) FindPendingDocument(room bottest.Room) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ensureChat(room).pendingDocument
}
