package discordtest

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"noughts/bots/bottest"
)

func (s *Server) findInteractionByToken(r *request) *interaction {
	id, hasPadding := strings.CutSuffix(r.PathValue("token"), tokenPadding)
	if i, found := s.interactions.Peek(id); found && hasPadding {
		return i
	}
	return nil
}

var (
	errUnknownInteraction  = &apiError{status: http.StatusNotFound, Code: 10062, Message: "Unknown interaction"}
	errAlreadyAcknowledged = &apiError{status: http.StatusBadRequest, Code: 40060, Message: "Interaction has already been acknowledged."}
	errUnknownWebhook      = &apiError{status: http.StatusNotFound, Code: 10015, Message: "Unknown Webhook"}
	errTooManyFollowUps    = &apiError{status: http.StatusBadRequest, Code: 40094, Message: "This interaction has hit the maximum number of follow up messages"}
	errExpiredToken        = &apiError{status: http.StatusUnauthorized, Code: 50027, Message: "Invalid Webhook Token"}
)

const callbackMessage, callbackDeferredMessage, callbackDeferredUpdate, callbackUpdateMessage, callbackModal = 4, 5, 6, 7, 9

type interactionResponse[Data messagePayload | modal] struct {
	Type int  `json:"type"`
	Data Data `json:"data"`
}

func (s *Server) handleCallback(r *request) (any, error) {
	var body interactionResponse[messagePayload]
	var modalBody interactionResponse[modal]
	// Only the type is needed here. decodeRequest reports any error.
	_ = json.Unmarshal(r.jsonBody(), &struct{ Type *int }{&body.Type})
	var target any = &body
	if body.Type == callbackModal {
		target = &modalBody
	}
	if err := s.decodeRequest(r, callbackSchemaPointer, target); err != nil {
		return nil, err
	}
	i := s.findInteractionByToken(r)
	if i == nil || i.ID != r.PathValue("id") {
		return nil, errUnknownInteraction
	}
	if err := s.injectFault(r, i.room.ID, true); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var m bottest.Message
	response := bottest.Response{ReceivedAt: r.receivedAt}
	var err error
	switch {
	case i.isAcknowledged:
		err = errAlreadyAcknowledged
		s.Transcript().RecordDuplicateResponse()
	case time.Since(i.SentAt) > responseTimeout:
		err = errUnknownInteraction
	case body.Type == callbackModal && i.interactionType != interactionModalSubmit:
		if response.Prompt, err = modalBody.Data.parsePrompt(); err == nil {
			i.modal = &modalBody.Data
		}
	case body.Type == callbackMessage:
		m, response, err = s.createResponseMessage(r, i, body.Data, r.hasWithResponseParam())
	case body.Type == callbackDeferredMessage && body.Data.Flags == flagEphemeral:
		i.isLoading = true
	case body.Type == callbackDeferredMessage && s.options.ThirdPartyBot:
		m = bottest.Message{ID: s.allocateSnowflake(), Room: i.room}
		s.Transcript().Put(m)
	case body.Type == callbackUpdateMessage && i.pressedMessageID != "":
		m, err = s.writeMessage(r, i.room, i.pressedMessageID, body.Data)
	case body.Type == callbackDeferredUpdate && i.pressedMessageID != "":
		i.originalMessageID = i.pressedMessageID
	default:
		err = newInvalidBodyError("callback type %d is invalid for this interaction", body.Type)
	}
	if err != nil {
		return nil, err
	}
	i.isAcknowledged, i.originalMessageID, response.MessageID = true, i.originalMessageID+m.ID, m.ID
	i.RecordResponse(response)
	if !r.hasWithResponseParam() {
		return nil, nil
	}
	return jsonObject{"interaction": jsonObject{"id": i.ID}, "resource": jsonObject{"type": body.Type, "message": s.encodeMessage(m)}}, nil
}

func (r *request) hasWithResponseParam() bool { return r.URL.Query().Get("with_response") == "true" }

// createResponseMessage creates a message in response to i. Unless storesNote is set, it omits a note (ephemeral, and
// text only) from the transcript. The caller must hold s.mu.
func (s *Server) createResponseMessage(r *request, i *interaction, p messagePayload, storesNote bool) (m bottest.Message, response bottest.Response, err error) {
	if err := s.ensureChannel(i.room).checkWrite(r, true); err != nil {
		return m, response, err
	}
	switch {
	case p.Flags == flagEphemeral && r.hasDocumentUpload():
		response.File, err = p.extractDocument(r.form)
	case p.Flags == flagEphemeral || i.forcesEphemeral:
		m, err = p.applyTo(bottest.Message{Room: i.room, ViewerID: i.userID}, r.form)
		if response.Note = m.Text; err == nil && (m.PictureHash != "" || len(m.Buttons) > 0 || storesNote) {
			m.ID = s.allocateSnowflake()
			s.storeMessage(m, p)
		}
	default:
		m, err = s.writeMessage(r, i.room, "", p)
	}
	response.MessageID, response.ReceivedAt = m.ID, r.receivedAt
	return m, response, err
}

// requireInteractionToken guards the webhook routes, which need the unexpired token of an acknowledged interaction.
func (s *Server) requireInteractionToken(handle func(*request, *interaction) (any, error)) func(*request) (any, error) {
	return func(r *request) (any, error) {
		i := s.findInteractionByToken(r)
		if i == nil {
			return nil, errUnknownWebhook
		}
		if err := s.injectFault(r, i.room.ID, false); err != nil {
			return nil, err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case time.Since(i.SentAt) > tokenTTL:
			return nil, errExpiredToken
		case !i.isAcknowledged, s.channels[i.room.ID].writeErr != nil:
			return nil, errUnknownWebhook
		}
		return handle(r, i)
	}
}

func (s *Server) getOriginalResponse(_ *request, i *interaction) (any, error) {
	if i.modal != nil {
		return nil, errUnknownMessage
	} else if i.originalMessageID == "" {
		return jsonObject{"id": i.ID, "flags": flagEphemeral}, nil
	}
	m, found := s.Transcript().Find(i.room, i.originalMessageID)
	if !found {
		return nil, errUnknownMessage
	}
	return s.encodeMessage(m), nil
}

func (s *Server) editOriginalResponse(r *request, i *interaction) (any, error) {
	var p messagePayload
	if err := s.decodeRequest(r, editOriginalSchemaPointer, &p); err != nil {
		return nil, err
	}
	if i.isLoading {
		return s.replaceLoadingMessage(r, i, p)
	}
	if i.originalMessageID == "" {
		return nil, newInvalidBodyError("editing @original would overwrite an ephemeral note")
	}
	if err := s.applyRouteLimit(r, &i.editLimiter, 2*time.Second); err != nil {
		return nil, err
	}
	m, err := s.writeMessage(r, i.room, i.originalMessageID, p)
	return s.encodeMessage(m), err
}
