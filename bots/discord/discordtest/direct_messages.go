package discordtest

import "noughts/bots/bottest"

const createDMSchemaRef = "~1users~1@me~1channels/post"

func (s *Server) createDM(r *request) (any, error) {
	var payload struct {
		RecipientID int64 `json:"recipient_id,string"`
	}
	if err := s.decodeRequest(r, createDMSchemaRef, &payload); err != nil {
		return nil, err
	}
	room := bottest.User{ID: payload.RecipientID}.DM()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ensureChannel(room).encode(), nil
}
