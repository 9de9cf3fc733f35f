package discordtest

import (
	"errors"
	"maps"
	"net/http"
	"strconv"
	"time"

	"noughts/bots/bottest"
)

var (
	errNotChannelMember = errors.New("channel route called for a channel of which the bot is not a member")

	errUnknownChannel = &apiError{status: http.StatusNotFound, Code: 10003, Message: "Unknown Channel"}
	errUnknownMessage = &apiError{status: http.StatusNotFound, Code: 10008, Message: "Unknown Message"}
	errNoAccess       = &apiError{status: http.StatusForbidden, Code: 50001, Message: "Missing Access"}
	errNoPermission   = &apiError{status: http.StatusForbidden, Code: 50013, Message: "Missing Permissions"}
	errCannotDM       = &apiError{status: http.StatusForbidden, Code: 50007, Message: "Cannot send messages to this user"}
)

// injectFault returns Discord's error for the fault that the test selected, or nil.
func (s *Server) injectFault(r *request, roomID int64, isResponse bool) error {
	upload, hasPicture := r.form.Parts["files[0]"]
	call := bottest.Call{RoomID: roomID, IsResponse: isResponse, HasPicture: hasPicture, HasAnimation: bottest.IsGIF(upload.Data)}
	var fault bottest.Fault
	switch fault, r.beforeResponse = s.Transcript().ApplyFault(r.Request, call); fault {
	case bottest.FaultServerError:
		return &apiError{status: http.StatusBadGateway, Message: "502: Bad Gateway"}
	case bottest.FaultRateLimited, bottest.FaultLongRateLimited:
		return newRateLimitError(fault.RetryAfter())
	case bottest.FaultBlocked:
		return errCannotDM
	case bottest.FaultNoPermission, bottest.FaultNoPictures:
		return errNoPermission
	default:
		return nil
	}
}

// applyRouteLimit allows five requests per period, and sets the X-RateLimit headers.
func (s *Server) applyRouteLimit(r *request, limiter *bottest.SlidingWindowLimiter, period time.Duration) error {
	if s.options.ThirdPartyBot {
		return nil
	}
	remaining, retryAfter := limiter.TryAcquire(5, period)
	r.responseHeader.Set("X-RateLimit-Limit", "5")
	r.responseHeader.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	r.responseHeader.Set("X-RateLimit-Reset-After", strconv.FormatFloat(period.Seconds(), 'f', 3, 64))
	if retryAfter > 0 {
		s.Transcript().RecordRateLimited()
		return newRateLimitError(retryAfter)
	}
	return nil
}

// writeMessage edits message id, or creates a message if id is empty. The caller must hold s.mu.
func (s *Server) writeMessage(r *request, room bottest.Room, id string, p messagePayload) (bottest.Message, error) {
	m, found := s.Transcript().Find(room, id)
	if id == "" {
		m = bottest.Message{ID: s.allocateSnowflake(), Room: room}
	} else if !found {
		return m, errUnknownMessage
	}
	if p.Flags&flagEphemeral != 0 {
		return m, newInvalidBodyError("the ephemeral flag is valid only on a new interaction response")
	}
	c := s.ensureChannel(room)
	if err := c.checkWrite(r, id == ""); err != nil {
		return m, err
	}
	m, err := p.applyTo(m, r.form)
	if err == nil {
		if id == "" {
			c.lastActivityAt = time.Now()
		}
		s.storeMessage(m, p)
	}
	return m, err
}

// storeMessage records m and its select menus. The caller must hold s.mu.
func (s *Server) storeMessage(m bottest.Message, p messagePayload) {
	if p.Components != nil {
		for _, row := range *p.Components {
			if first := row.Components[0]; first.Type != componentButton {
				s.selectMenuTypes[selectMenuKey{m.ID, first.CustomID}] = first.Type
			}
		}
	}
	s.Transcript().Put(m)
}

func (s *Server) postMessage(r *request) (any, error) { return s.writeChannelMessage(r, postSchemaRef) }
func (s *Server) editMessage(r *request) (any, error) { return s.writeChannelMessage(r, editSchemaRef) }

func (s *Server) writeChannelMessage(r *request, schemaPointer string) (any, error) {
	var p messagePayload
	if err := s.decodeRequest(r, schemaPointer, &p); err != nil {
		return nil, err
	}
	if err := s.injectFault(r, r.parseChannelID(), false); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.findAccessibleChannel(r)
	if err != nil {
		return nil, err
	}
	if m, _ := s.Transcript().Find(c.room, r.PathValue("message")); m.ViewerID != 0 {
		s.Transcript().RecordViolation(errors.New("the channel route cannot edit an ephemeral message"))
		return nil, errUnknownMessage
	}
	limiter := &c.editLimiter
	if schemaPointer == postSchemaRef {
		limiter = &c.postLimiter
	}
	if err := s.applyRouteLimit(r, limiter, 5*time.Second); err != nil {
		return nil, err
	}
	if len(p.Nonce) > 25 || p.Nonce != "" && schemaPointer != postSchemaRef {
		return nil, newInvalidBodyError("nonce %q is over 25 characters, or is in an edit", p.Nonce)
	}
	maps.DeleteFunc(c.postsByNonce, func(_ string, post noncedPost) bool { return time.Since(post.postedAt) > nonceTTL })
	if post, isRepeat := c.postsByNonce[p.Nonce]; isRepeat && p.EnforceNonce {
		return s.encodeMessage(post.message), nil
	}
	m, err := s.writeMessage(r, c.room, r.PathValue("message"), p)
	if err == nil && schemaPointer == postSchemaRef {
		if c.isBotThreadMember = true; p.Nonce != "" {
			c.postsByNonce[p.Nonce] = noncedPost{m, time.Now()}
		}
	}
	return s.encodeMessage(m), err
}

func (s *Server) deleteMessage(r *request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.findAccessibleChannel(r)
	if err != nil {
		return nil, err
	}
	return nil, s.removeMessage(c.room, r.PathValue("message"))
}

func (s *Server) removeMessage(room bottest.Room, id string) error {
	m, found := s.Transcript().Find(room, id)
	if !found {
		return errUnknownMessage
	}
	s.Transcript().Delete(m)
	return nil
}

// DeleteRoom deletes the channel of room.
func (s *Server) DeleteRoom(room bottest.Room) { s.closeChannel(room, errUnknownChannel) }

// RemoveBot removes the bot from the guild of room.
func (s *Server) RemoveBot(room bottest.Room) {
	s.closeChannel(room, errNoAccess)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensureGuild(room).isBotRemoved = true
}

func (s *Server) closeChannel(room bottest.Room, writeErr *apiError) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.channels[room.ID] = &channel{room: room, writeErr: writeErr}
}

// encodeMessage must be called with s.mu held.
func (s *Server) encodeMessage(m bottest.Message) jsonObject {
	rows := []component{}
	for _, row := range m.Buttons {
		var buttons []component
		for _, b := range row {
			c := component{Type: componentButton, Style: 2, Label: b.Label, CustomID: b.Data, Disabled: b.Disabled}
			if b.IsPicker {
				c = component{Type: s.selectMenuTypes[selectMenuKey{m.ID, b.Data}], Placeholder: b.Label, CustomID: b.Data, Disabled: b.Disabled}
			}
			buttons = append(buttons, c)
		}
		rows = append(rows, component{Type: componentActionRow, Components: buttons})
	}
	channelID, attachments := strconv.FormatInt(m.Room.ID, 10), []jsonObject{}
	if m.PictureHash != "" {
		format := "png"
		if m.Animated {
			format = "gif"
		}
		url := "https://cdn.example/attachments/" + channelID + "/" + m.ID + "/board." + format + "?ex=68000000&is=67000000&hm=" + m.PictureHash
		attachments = append(attachments, jsonObject{
			"id": m.ID, "filename": "board." + format, "description": m.Alt, "content_type": "image/" + format,
			"size": 35000, "width": 480, "height": 480, "url": url, "proxy_url": url,
		})
	}
	flags := 0
	if m.ViewerID != 0 {
		flags = flagEphemeral
	}
	return jsonObject{
		"id": m.ID, "type": 20, "channel_id": channelID, "author": encodeUser(bottest.BotUser), "application_id": s.applicationID(), "webhook_id": s.applicationID(),
		"content": m.Text, "components": rows, "attachments": attachments, "embeds": []jsonObject{}, "mentions": []jsonObject{}, "mention_roles": []string{},
		"timestamp": m.ChangedAt, "edited_timestamp": m.ChangedAt, "flags": flags, "pinned": false, "tts": false, "mention_everyone": false,
	}
}
