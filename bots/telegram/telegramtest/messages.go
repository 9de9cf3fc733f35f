package telegramtest

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"math"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"noughts/bots/bottest"
)

const queryTimeout = 10 * time.Second

var errQueryTooOld = newBadRequestError("query is too old and response timeout expired or query ID is invalid")

type callbackQuery struct {
	*bottest.Exchange
	room    bottest.Room
	presser bottest.User
	// pressedMessageID has the pressed button. prompt is the ForceReply message that the press caused, if any.
	pressedMessageID string
	prompt           *prompt
	// ephemeralMessage is the latest ephemeral message that this query authorized.
	ephemeralMessage bottest.Message
}

func newRateLimitError(retryAfter time.Duration) error {
	retryAfterSeconds := int(math.Ceil(retryAfter.Seconds()))
	return &apiError{http.StatusTooManyRequests, fmt.Sprint("Too Many Requests: retry after ", retryAfterSeconds), jsonObject{"retry_after": retryAfterSeconds}}
}

// injectFault returns Telegram's error for the fault that the test selected, or nil. It releases s.mu meanwhile, because
// a fault can block.
func (s *Server) injectFault(r *request, call bottest.Call) error {
	s.mu.Unlock()
	defer s.mu.Lock()
	var fault bottest.Fault
	switch fault, r.beforeResponse = s.Transcript().ApplyFault(r.Request, call); fault {
	case bottest.FaultServerError:
		return &apiError{code: http.StatusBadGateway, description: "Bad Gateway"}
	case bottest.FaultRateLimited, bottest.FaultLongRateLimited:
		return newRateLimitError(fault.RetryAfter())
	case bottest.FaultBlocked:
		return &apiError{code: http.StatusForbidden, description: "Forbidden: bot was blocked by the user"}
	case bottest.FaultNoPermission:
		return newBadRequestError("not enough rights to send text messages to the chat")
	case bottest.FaultNoPictures, bottest.FaultNoAnimations:
		if call.HasAnimation {
			return newBadRequestError("not enough rights to send animations to the chat")
		}
		return newBadRequestError("not enough rights to send photos to the chat")
	default:
		return nil
	}
}

// checkAnswerAllowed reports whether query is recent and unanswered. It counts a second answer as a duplicate response.
func (s *Server) checkAnswerAllowed(query *bottest.Exchange) bool {
	if time.Since(query.SentAt) > queryTimeout {
		return false
	}
	_, isAnswered := query.WaitForResponse(0)
	if isAnswered {
		s.Transcript().RecordDuplicateResponse()
	}
	return !isAnswered
}

func (s *Server) answerCallbackQuery(r *request) error {
	q := s.callbackQueries[r.fields["callback_query_id"]]
	if countUTF16Units(r.fields["text"]) > 200 {
		return errors.New("text is over 200 characters")
	} else if q == nil {
		return errQueryTooOld
	}
	if err := s.injectFault(r, bottest.Call{RoomID: q.room.ID, IsResponse: true}); err != nil {
		return err
	}
	if !s.checkAnswerAllowed(q.Exchange) {
		return errQueryTooOld
	}
	c := s.ensureChat(q.room)
	response := bottest.Response{Note: cmp.Or(r.fields["text"], q.ephemeralMessage.Text), MessageID: q.ephemeralMessage.ID, File: c.pendingDocument}
	if c.pendingDocument, q.prompt = nil, c.claimPrompt(q); q.prompt != nil {
		response.Prompt = q.prompt.displayText
	}
	q.RecordResponse(response)
	return nil
}

// sendOrEditMessage implements every send and edit method.
func (s *Server) sendOrEditMessage(method string, r *request) (any, error) {
	if r.fields["inline_message_id"] != "" {
		return true, s.editInlineMessage(method, r)
	}
	c := s.chats[r.parseIntField("chat_id")]
	if c == nil || c.room.InteractionOnly {
		return nil, newBadRequestError("chat not found")
	}
	if err := s.injectFault(r, r.describeCall(c.room, method)); err != nil {
		return nil, err
	}
	if c.writeErr != nil {
		return nil, c.writeErr
	}
	if strings.HasPrefix(method, "send") {
		return s.sendMessage(method, r, c)
	}
	id, err := r.parseEditTarget()
	if err != nil {
		return nil, err
	}
	return s.editMessage(method, r, c, id)
}

func (s *Server) sendMessage(method string, r *request, c *chat) (any, error) {
	if c.migratedToID != 0 {
		return nil, c.newMigratedError()
	}
	draft := bottest.Message{ID: strconv.FormatInt(s.AllocateID(), 10), Room: c.room}
	var err error
	if draft.Room.TopicID, err = c.parseThreadID(r); err != nil {
		return nil, err
	}
	if _, isEphemeral := r.fields[ephemeralParamsField]; isEphemeral && s.apiVersion >= Version103 {
		return s.sendEphemeral(method, r, c, draft)
	} else if isEphemeral {
		s.Transcript().RecordViolation(errors.New("a server older than 10.3 posted an ephemeral message in public"))
	}
	if err := s.applyFloodLimits(c); err != nil {
		return nil, err
	}
	if method == "sendDocument" {
		return c.acceptDocument(r, draft)
	} else if strings.Contains(r.fields["reply_markup"], `"force_reply":`) {
		return s.sendForceReply(method, r, c, draft)
	}
	m, err := s.buildMessage(method, r, draft)
	if err != nil {
		return nil, err
	}
	s.Transcript().Put(m)
	c.resolvePendingMessage(m, func(pendingMessage) bool { return true })
	return encodeMessage(m), nil
}

func (s *Server) editMessage(method string, r *request, c *chat, id string) (any, error) {
	if err := s.applyFloodLimits(c); err != nil {
		return nil, err
	}
	old, found := s.Transcript().Find(c.room, id)
	if !found || c.migratedToID != 0 {
		return nil, newBadRequestError("message to edit not found")
	}
	m, err := s.buildMessage(method, r, old)
	if err != nil {
		return nil, err
	}
	if m.Text == old.Text && m.PictureHash == old.PictureHash && reflect.DeepEqual(m.Buttons, old.Buttons) {
		return nil, newBadRequestError("message is not modified")
	}
	s.Transcript().Put(m)
	c.resolvePendingMessage(m, func(pending pendingMessage) bool { return pending.pressedMessageID == id })
	return encodeMessage(m), nil
}

// parseEditTarget returns the transcript ID of the message to edit. Public and ephemeral messages have separate
// methods.
func (r *request) parseEditTarget() (string, error) {
	messageID, receiverID, ephemeralID := r.parseIntField("message_id"), r.parseIntField("receiver_user_id"), r.parseIntField("ephemeral_message_id")
	switch isEphemeral := strings.Contains(r.PathValue("method"), "Ephemeral"); {
	case isEphemeral && messageID == 0 && receiverID != 0 && ephemeralID != 0:
		return formatEphemeralID(receiverID, ephemeralID), nil
	case !isEphemeral && messageID != 0 && receiverID == 0 && ephemeralID == 0:
		return r.fields["message_id"], nil
	default:
		return "", errors.New("wrong message ID fields for this method")
	}
}

const (
	ephemeralParamsField = "ephemeral_message_parameters"
	// ephemeralSendWindow is how long a callback query authorizes an ephemeral message.
	ephemeralSendWindow = 15 * time.Second
)

// formatEphemeralID returns the transcript's message ID for an ephemeral message.
func formatEphemeralID(receiverID, ephemeralID int64) string {
	return fmt.Sprint(receiverID, "/", ephemeralID)
}

func encodeEphemeralFields(m bottest.Message) jsonObject {
	_, digits, _ := strings.Cut(m.ID, "/")
	ephemeralID, _ := strconv.Atoi(digits)
	return jsonObject{"message_id": 0, "ephemeral_message_id": ephemeralID, "receiver_user": encodeUser(bottest.User{ID: m.ViewerID, Name: "A member"})}
}

// sendEphemeral requires a callback query or an ephemeral command, as Telegram does of a bot that is not an admin. The caller must hold s.mu.
func (s *Server) sendEphemeral(method string, r *request, c *chat, draft bottest.Message) (any, error) {
	var params struct {
		ReceiverID      int64  `json:"receiver_user_id"`
		CallbackQueryID string `json:"callback_query_id"`
	}
	if err := json.Unmarshal([]byte(r.fields[ephemeralParamsField]), &params, json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	q := s.callbackQueries[params.CallbackQueryID]
	switch {
	case c.room.Private:
		return nil, errors.New("ephemeral messages require a group chat")
	case params.CallbackQueryID == "":
		return s.replyToEphemeralCommand(method, r, c, draft, params.ReceiverID)
	case q == nil, toChatID(q.room) != toChatID(c.room), params.ReceiverID != 0 && params.ReceiverID != q.presser.ID:
		return nil, errors.New("an ephemeral message requires a callback query from its receiver in the same chat")
	case time.Since(q.SentAt) > ephemeralSendWindow:
		return nil, errQueryTooOld
	}
	m, err := s.putEphemeral(method, r, c, draft, q.presser.ID)
	if err != nil {
		return nil, err
	}
	q.ephemeralMessage = m
	return encodeMessage(m), nil
}
