package telegramtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots/bottest"
)

func encodeUser(u bottest.User) jsonObject {
	user := jsonObject{"id": u.ID, "is_bot": u.IsBot, "first_name": u.Name}
	if u.Language != "" {
		user["language_code"] = u.Language
	}
	if u.Handle != "" {
		user["username"] = u.Handle
	}
	return user
}

// UserMessage is a message that a user sends.
type UserMessage struct {
	Text string
	// TextMention is a user picked from the member list, whose name ends Text.
	TextMention *bottest.User
	// ReplyToUser is the author of the message that this one replies to.
	ReplyToUser *bottest.User
	// PromptID is the prompt that this message replies to. With ReplyToUser, it replies to that user's copy of it.
	PromptID string
	// IsAnonymousAdmin sends the message on behalf of the group.
	IsAnonymousAdmin bool
	// IsCaption sends Text as the caption of a photo.
	IsCaption bool
	// EditOf, if set, is the earlier message that this one replaces. An unchanged Text is reported as an edit too.
	EditOf *bottest.Exchange
}

// SendCommand implements bottest.Chat.
func (s *Server) SendCommand(user bottest.User, room bottest.Room, input bottest.Command) *bottest.Exchange {
	message := UserMessage{Text: "/" + input.Name}
	if !room.Private {
		message.Text += "@" + bottest.BotUser.Handle
	}
	message.Text += input.FormatArgs()
	return s.SendUserMessage(user, room, message.withMention(input.Target))
}

// withMention returns m with a mention of person appended, if person is not nil.
func (m UserMessage) withMention(person *bottest.User) UserMessage {
	if person == nil {
		return m
	}
	name := "@" + person.Handle
	if person.Handle == "" {
		name, m.TextMention = person.Name, person
	}
	m.Text = strings.TrimPrefix(m.Text+" "+name, " ")
	return m
}

var deepLinkPattern = regexp.MustCompile(`^https://t\.me/` + bottest.BotUser.Handle + `\?start(group)?=([\w-]{1,64})$`)

// OpenDeepLink sends the /start command of link: in room for ?startgroup, or in the DM of user for ?start. An invalid
// link records a violation.
func (s *Server) OpenDeepLink(user bottest.User, link string, room bottest.Room) *bottest.Exchange {
	parts := deepLinkPattern.FindStringSubmatch(link)
	if parts == nil {
		s.Transcript().RecordViolation(fmt.Errorf("%q is not a deep link to the bot", link))
		return bottest.NewExchange("")
	}
	if parts[1] == "" {
		room = user.DM()
	}
	return s.SendCommand(user, room, bottest.Command{Name: "start", Code: parts[2]})
}

// SendUserMessage sends input. The response is the bot's next message in room or, for a reply to a prompt, an edit of
// the pressed message.
func (s *Server) SendUserMessage(user bottest.User, room bottest.Room, input UserMessage) *bottest.Exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	message := s.newMessageFrom(user, room)
	message["text"] = input.Text
	entities := []jsonObject{}
	if firstWord, _, _ := strings.Cut(input.Text, " "); strings.HasPrefix(firstWord, "/") {
		entities = append(entities, jsonObject{"type": "bot_command", "offset": 0, "length": countUTF16Units(firstWord)})
	}
	if mentioned := input.TextMention; mentioned != nil {
		length := countUTF16Units(mentioned.Name)
		entities = append(entities, jsonObject{"type": "text_mention", "offset": countUTF16Units(input.Text) - length, "length": length, "user": encodeUser(*mentioned)})
	}
	if message["entities"] = entities; input.IsCaption {
		message["caption"], message["caption_entities"] = input.Text, entities
		message["photo"] = []jsonObject{{"file_id": "photo", "file_unique_id": "photo", "width": 90, "height": 90}}
		delete(message, "text")
		delete(message, "entities")
	}
	updateType := "message"
	if input.EditOf != nil {
		originalUpdate, _ := s.sentUpdates.Peek(input.EditOf.ID)
		original := originalUpdate[updateType].(jsonObject)
		updateType = "edited_message"
		message["message_id"], message["date"], message["edit_date"] = original["message_id"], original["date"], time.Now().Unix()
	}
	maps.Copy(message, encodeTopicFields(room))
	c := s.ensureChat(room)
	var replyTarget jsonObject
	var pressedMessageID string
	if i := slices.IndexFunc(c.prompts, func(p *prompt) bool { return p.ID == input.PromptID }); i >= 0 {
		replyTarget, pressedMessageID = c.prompts[i].encodeAsReplyTarget(), c.prompts[i].pressedMessageID
	} else if input.ReplyToUser != nil {
		replyTarget = s.newMessageFrom(*input.ReplyToUser, room)
	}
	if replyTarget != nil {
		if input.ReplyToUser != nil {
			replyTarget["from"] = encodeUser(*input.ReplyToUser)
		}
		message["reply_to_message"] = replyTarget
		if room.TopicID == 0 && !room.Private {
			// A reply thread outside a topic also has an ID, which the bot must not send.
			message["message_thread_id"] = replyTarget["message_id"]
		}
	}
	if input.IsAnonymousAdmin {
		message["from"], message["sender_chat"] = encodeUser(bottest.User{ID: 1087968824, Name: "Group", Handle: "GroupAnonymousBot", IsBot: true}), encodeChat(room)
	}
	exchange := bottest.NewExchange(strconv.FormatInt(s.AllocateID(), 10))
	if !room.InteractionOnly {
		if s.isEphemeralCommand(room, input) {
			c.hideCommand(message, user, exchange)
		} else {
			c.pendingMessages = append(c.pendingMessages, pendingMessage{exchange, pressedMessageID})
		}
		s.sentUpdates.Add(exchange.ID, s.sendUpdate(updateType, message))
	}
	return exchange
}

func (s *Server) newMessageFrom(user bottest.User, room bottest.Room) jsonObject {
	return jsonObject{"message_id": s.AllocateID(), "from": encodeUser(user), "chat": encodeChat(room), "date": time.Now().Unix()}
}

// Press implements bottest.Chat.
func (s *Server) Press(user bottest.User, pressed bottest.Message, data string) *bottest.Exchange {
	if !s.Transcript().CheckPressAllowed(user, pressed) {
		return bottest.NewExchange("")
	}
	message := encodeMessage(pressed)
	if _, exists := s.Transcript().Find(pressed.Room, pressed.ID); !exists {
		message = jsonObject{"message_id": message["message_id"], "chat": message["chat"], "date": 0}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	q := &callbackQuery{Exchange: bottest.NewExchange(strconv.FormatInt(s.AllocateID(), 10)), room: pressed.Room, presser: user, pressedMessageID: pressed.ID}
	s.callbackQueries[q.ID] = q
	content := jsonObject{"id": q.ID, "from": encodeUser(user), "chat_instance": formatChatInstance(pressed.Room), "data": data}
	if s.chatByInlineMessageID[pressed.ID] != nil {
		content["inline_message_id"] = pressed.ID
	} else {
		content["message"] = message
	}
	s.sentUpdates.Add(q.ID, s.sendUpdate("callback_query", content))
	return q.Exchange
}

// Redeliver implements bottest.Platform.
func (s *Server) Redeliver(exchange *bottest.Exchange) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if body, found := s.sentUpdates.Peek(exchange.ID); found {
		s.deliverUpdate(body)
	}
}

// prompt is a message with ForceReply markup.
type prompt struct {
	bottest.Message
	// displayText is the input placeholder, or the message text if there is none.
	displayText  string
	isSelective  bool
	linkEntities []jsonObject
	// pressedMessageID is the message whose press caused the prompt. It is set when that query is answered.
	pressedMessageID string
}

// PressAndReply implements bottest.Chat. It waits for the prompt, and replies with SendUserMessage.
func (s *Server) PressAndReply(user bottest.User, pressed bottest.Message, data string, reply bottest.Reply) *bottest.Exchange {
	press := s.Press(user, pressed, data)
	if response, _ := press.WaitForResponse(queryTimeout); response.Prompt == "" {
		return press
	}
	s.mu.Lock()
	sentPrompt := s.callbackQueries[press.ID].prompt
	s.mu.Unlock()
	return s.SendUserMessage(user, sentPrompt.Room, UserMessage{Text: reply.Text, PromptID: sentPrompt.ID}.withMention(reply.Person))
}

func (s *Server) sendForceReply(method string, r *request, c *chat, draft bottest.Message) (any, error) {
	var markup struct {
		ForceReply  bool   `json:"force_reply"`
		Placeholder string `json:"input_field_placeholder"`
		Selective   bool   `json:"selective"`
	}
	if err := json.Unmarshal([]byte(r.fields["reply_markup"]), &markup); err != nil || !markup.ForceReply || countUTF16Units(markup.Placeholder) > 64 {
		return nil, errors.New("ForceReply is malformed, or input_field_placeholder is over 64 characters")
	}
	delete(r.fields, "reply_markup")
	m, err := s.buildMessage(method, r, draft)
	if err != nil {
		return nil, err
	}
	p := &prompt{Message: m, displayText: cmp.Or(markup.Placeholder, m.Text), isSelective: markup.Selective, linkEntities: extractLinkEntities(r.fields["text"])}
	c.prompts = append(c.prompts, p)
	s.Transcript().Put(m)
	return p.encodeAsReplyTarget(), nil
}

var httpLinkPattern = regexp.MustCompile(`<a href="(https?://[^"]*)">(.*?)</a>`)

// extractLinkEntities returns the text_link entities of source, which must be valid HTML.
func extractLinkEntities(source string) (links []jsonObject) {
	countVisibleLength := func(fragment string) int {
		m, _ := parseHTML(fragment, nil) // fragment may have an unclosed tag.
		return countUTF16Units(m.Text)
	}
	for _, match := range httpLinkPattern.FindAllStringSubmatchIndex(source, -1) {
		if size := countVisibleLength(source[match[4]:match[5]]); size > 0 {
			links = append(links, jsonObject{"type": "text_link", "offset": countVisibleLength(source[:match[0]]), "length": size, "url": html.UnescapeString(source[match[2]:match[3]])})
		}
	}
	return links
}

// encodeAsReplyTarget encodes p as a reply_to_message, which never has a reply_to_message of its own.
func (p *prompt) encodeAsReplyTarget() jsonObject {
	message := encodeMessage(p.Message)
	message["entities"] = p.linkEntities
	delete(message, "reply_to_message")
	return message
}

// claimPrompt assigns to q the first unclaimed prompt that targets its presser, and returns it or nil.
func (c *chat) claimPrompt(q *callbackQuery) *prompt {
	for _, p := range c.prompts {
		isMentioned := slices.Contains(p.Mentions, "@"+q.presser.Handle) || slices.Contains(p.Mentions, strconv.FormatInt(q.presser.ID, 10))
		if p.pressedMessageID == "" && p.Room.TopicID == q.room.TopicID && (isMentioned || !p.isSelective) {
			p.pressedMessageID = q.pressedMessageID
			return p
		}
	}
	return nil
}
