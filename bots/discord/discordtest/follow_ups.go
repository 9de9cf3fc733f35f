package discordtest

import (
	"slices"
	"time"

	"noughts/bots/bottest"
)

// ListLateResponses returns the messages and files that the bot created through the token of exchange. The exchange's
// own response is empty if the bot deferred it.
func (s *Server) ListLateResponses(exchange *bottest.Exchange) []bottest.Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i, found := s.interactions.Peek(exchange.ID); found {
		return slices.Clone(i.lateResponses)
	}
	return nil
}

// replaceLoadingMessage ignores p.Flags, because a message stays ephemeral.
func (s *Server) replaceLoadingMessage(r *request, i *interaction, p messagePayload) (any, error) {
	p.Flags = flagEphemeral
	m, response, err := s.createResponseMessage(r, i, p, true)
	if err == nil {
		i.isLoading, i.originalMessageID, i.lateResponses = false, m.ID, append(i.lateResponses, response)
	}
	return s.encodeMessage(m), err
}

func (s *Server) deleteOriginalResponse(_ *request, i *interaction) (any, error) {
	return nil, s.removeMessage(i.room, i.originalMessageID)
}

func (s *Server) createFollowUp(r *request, i *interaction) (any, error) {
	var p messagePayload
	if err := s.decodeRequest(r, followUpSchemaPointer, &p); err != nil {
		return nil, err
	}
	if i.isLoading {
		return s.replaceLoadingMessage(r, i, p)
	}
	if i.followUpCount++; i.room.InteractionOnly && i.followUpCount > 5 {
		s.Transcript().RecordViolation(errTooManyFollowUps)
		return nil, errTooManyFollowUps
	}
	m, response, err := s.createResponseMessage(r, i, p, true)
	if err == nil {
		i.lateResponses = append(i.lateResponses, response)
	}
	return s.encodeMessage(m), err
}

func (s *Server) editFollowUp(r *request, i *interaction) (any, error) {
	var p messagePayload
	if err := s.decodeRequest(r, editOriginalSchemaPointer, &p); err != nil {
		return nil, err
	}
	id := r.PathValue("message")
	if !slices.ContainsFunc(i.lateResponses, func(response bottest.Response) bool { return response.MessageID == id }) {
		return nil, errUnknownMessage
	}
	if err := s.applyRouteLimit(r, &i.editLimiter, 2*time.Second); err != nil {
		return nil, err
	}
	m, err := s.writeMessage(r, i.room, id, p)
	return s.encodeMessage(m), err
}
