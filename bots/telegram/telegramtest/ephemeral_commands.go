package telegramtest

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"noughts/bots/bottest"
)

// isEphemeralCommand reports whether a client would hide input from room. The caller must hold s.mu.
func (s *Server) isEphemeralCommand(room bottest.Room, input UserMessage) bool {
	firstWord, _, _ := strings.Cut(input.Text, " ")
	isPlainMessage := !input.IsAnonymousAdmin && !input.IsCaption && input.EditOf == nil
	return !room.Private && isPlainMessage && slices.ContainsFunc(s.commandsByLanguage[""], func(c botCommand) bool {
		return c.IsEphemeral && firstWord == "/"+c.Command+"@"+bottest.BotUser.Handle
	})
}

// hideCommand makes message, which user sends, ephemeral. The bot's reply to it is the response of exchange.
func (c *chat) hideCommand(message jsonObject, user bottest.User, exchange *bottest.Exchange) {
	c.ephemeralCountByUser[user.ID]++
	id := c.ephemeralCountByUser[user.ID]
	message["message_id"], message["ephemeral_message_id"] = 0, id
	c.ephemeralCommands[formatEphemeralID(user.ID, id)] = exchange
}

// replyToEphemeralCommand sends an ephemeral message that no callback query authorizes. The caller must hold s.mu.
func (s *Server) replyToEphemeralCommand(method string, r *request, c *chat, draft bottest.Message, receiverID int64) (any, error) {
	var reply struct {
		EphemeralID int64 `json:"ephemeral_message_id"`
	}
	err := json.Unmarshal([]byte(r.fields["reply_parameters"]), &reply)
	command := c.ephemeralCommands[formatEphemeralID(receiverID, reply.EphemeralID)]
	if err != nil || command == nil {
		return nil, errors.New("an ephemeral message requires a callback query, or must reply to one from its receiver")
	} else if time.Since(command.SentAt) > ephemeralSendWindow {
		return nil, newBadRequestError("message to be replied not found")
	}
	m, err := s.putEphemeral(method, r, c, draft, receiverID)
	if err != nil {
		return nil, err
	}
	command.RecordResponse(bottest.Response{Note: m.Text, MessageID: m.ID})
	return encodeMessage(m), nil
}

// putEphemeral adds the message of r to the transcript, visible to receiverID alone. The caller must hold s.mu.
func (s *Server) putEphemeral(method string, r *request, c *chat, draft bottest.Message, receiverID int64) (bottest.Message, error) {
	c.ephemeralCountByUser[receiverID]++
	draft.ID, draft.ViewerID = formatEphemeralID(receiverID, c.ephemeralCountByUser[receiverID]), receiverID
	m, err := s.buildMessage(method, r, draft)
	if err == nil {
		s.Transcript().Put(m)
	}
	return m, err
}
