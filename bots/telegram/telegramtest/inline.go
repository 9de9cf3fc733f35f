package telegramtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"time"

	"noughts/bots/bottest"
)

// inlineState is guarded by Server.mu.
type inlineState struct {
	inlineQueries         map[string]*InlineQuery
	answerCache           map[answerCacheKey]*InlineQuery
	chatByInlineMessageID map[string]*chat
}

// answerCacheKey has userID 0 for an answer that all users share.
type answerCacheKey struct {
	query  string
	userID int64
}

// InlineQuery is a query that a user typed after the bot's username, in any chat.
type InlineQuery struct {
	*bottest.Exchange
	key         answerCacheKey
	results     []InlineResult
	cachedUntil time.Time
}

// InlineResult is one result of an InlineQuery.
type InlineResult struct {
	Title, Description string
	message            bottest.Message
}

// WaitForResults returns the bot's results, or false if it does not answer within queryTimeout.
func (q *InlineQuery) WaitForResults() ([]InlineResult, bool) {
	if _, isAnswered := q.WaitForResponse(queryTimeout); !isAnswered {
		return nil, false
	}
	return q.results, true
}

// formatChatInstance returns a chat_instance, which resembles a chat ID but differs from it.
func formatChatInstance(room bottest.Room) string {
	return fmt.Sprint(-int64(crc32.ChecksumIEEE(fmt.Append(nil, toChatID(room)))))
}

// SendInlineQuery sends query from user. While an earlier answer is cached, it returns that without asking the bot.
func (s *Server) SendInlineQuery(user bottest.User, query string) *InlineQuery {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range []answerCacheKey{{query, user.ID}, {query, 0}} {
		if cached := s.answerCache[key]; cached != nil && time.Now().Before(cached.cachedUntil) {
			return cached
		}
	}
	q := &InlineQuery{Exchange: bottest.NewExchange(strconv.FormatInt(s.AllocateID(), 10)), key: answerCacheKey{query, user.ID}}
	if !s.options.NoInlineMode {
		s.inlineQueries[q.ID] = q
		s.sentUpdates.Add(q.ID, s.sendUpdate("inline_query", jsonObject{"id": q.ID, "from": encodeUser(user), "query": query, "offset": ""}))
	}
	return q
}

// ChooseInlineResult posts result in room, even if the bot is not a member. The bot is not notified until a press.
func (s *Server) ChooseInlineResult(result InlineResult, room bottest.Room) bottest.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := result.message
	m.ID, m.Room = fmt.Sprintf("AgAAA%027d", s.AllocateID()), room
	s.chatByInlineMessageID[m.ID] = s.ensureChat(room)
	s.Transcript().Put(m)
	return m
}

func (s *Server) answerInlineQuery(r *request) error {
	results, err := s.parseInlineResults(r.fields["results"])
	if err != nil {
		return err
	}
	q := s.inlineQueries[r.fields["inline_query_id"]]
	if q == nil || !s.checkAnswerAllowed(q.Exchange) {
		return errQueryTooOld
	}
	cacheSeconds, err := strconv.Atoi(cmp.Or(r.fields["cache_time"], "300"))
	if err != nil {
		return err
	}
	if r.fields["is_personal"] != "true" {
		q.key.userID = 0
	}
	q.results, q.cachedUntil, s.answerCache[q.key] = results, time.Now().Add(time.Duration(cacheSeconds)*time.Second), q
	q.RecordResponse(bottest.Response{})
	return nil
}

func (s *Server) parseInlineResults(encoded string) (results []InlineResult, err error) {
	var articles []struct {
		Type, ID, Title, Description string
		Markup                       json.RawMessage `json:"reply_markup"`
		Content                      struct {
			Text      string          `json:"message_text"`
			ParseMode string          `json:"parse_mode"`
			Preview   json.RawMessage `json:"link_preview_options"`
		} `json:"input_message_content"`
	}
	if err := json.Unmarshal([]byte(encoded), &articles); err != nil || articles == nil || len(articles) > 50 {
		return nil, errors.New("results is not an array, or has over 50 elements")
	}
	seenIDs := map[string]bool{"": true}
	for _, article := range articles {
		if article.Type != "article" || article.Title == "" || seenIDs[article.ID] || len(article.ID) > 64 {
			return nil, fmt.Errorf("result %q is not an article, or lacks a title or a unique id", article.ID)
		}
		seenIDs[article.ID] = true
		m, err := s.buildMessage("sendMessage", &request{fields: map[string]string{
			"text": article.Content.Text, "parse_mode": article.Content.ParseMode,
			"link_preview_options": string(article.Content.Preview), "reply_markup": string(article.Markup),
		}}, bottest.Message{})
		if err != nil {
			return nil, err
		}
		results = append(results, InlineResult{article.Title, article.Description, m})
	}
	return results, nil
}

// editInlineMessage does not require the bot to be in the chat, but counts against the chat's flood limits.
func (s *Server) editInlineMessage(method string, r *request) error {
	id := r.fields["inline_message_id"]
	c := s.chatByInlineMessageID[id]
	switch {
	case r.fields["chat_id"] != "", r.fields["message_id"] != "":
		return errors.New("inline_message_id excludes chat_id and message_id")
	case len(r.files) > 0:
		return errors.New("invalid message content specified")
	case c == nil:
		return newBadRequestError("MESSAGE_ID_INVALID")
	}
	if err := s.injectFault(r, r.describeCall(c.room, method)); err != nil {
		return err
	}
	if _, exists := s.Transcript().Find(c.room, id); !exists {
		return newBadRequestError("MESSAGE_ID_INVALID")
	}
	_, err := s.editMessage(method, r, c, id)
	return err
}
