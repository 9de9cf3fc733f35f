package telegramtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

const resultAccepted = "accepted"

var group = bottest.Room{ID: 5}

// rawClient sends requests that a client library would not allow. A button on photo message 1000 in group has just been
// pressed.
type rawClient struct {
	*testing.T
	server                 *Server
	client                 *http.Client
	token, callbackQueryID string
}

func withRawClient(t *testing.T, specsDir string, test func(*rawClient)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		network := &bottest.MemoryNetwork{}
		server, err := Start(Options{Network: network, SpecsDir: specsDir})
		require.NoError(t, err)
		defer server.Close()
		ann, board := bottest.User{ID: 7, Name: "Ann"}, bottest.Message{ID: "1000", Room: group, PictureHash: "board"}
		server.SendCommand(ann, group, bottest.Command{Name: "play"})
		server.Transcript().Put(board)
		test(&rawClient{t, server, &http.Client{Transport: bottest.NewTransport(network)}, Token, server.Press(ann, board, "data").ID})
	})
}

// callMethod returns resultAccepted, or the HTTP status and the error description.
func (c *rawClient) callMethod(method string, body jsonObject) string {
	encoded, err := json.Marshal(body)
	require.NoError(c, err)
	request, err := http.NewRequestWithContext(c.Context(), http.MethodPost, c.server.APIURL+"/bot"+c.token+"/"+method, bytes.NewReader(encoded))
	require.NoError(c, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.client.Do(request)
	require.NoError(c, err)
	defer response.Body.Close()
	var reply struct {
		OK          bool
		Description string
	}
	require.NoError(c, json.NewDecoder(response.Body).Decode(&reply))
	if reply.OK {
		return resultAccepted
	}
	return fmt.Sprint(response.StatusCode, " ", reply.Description)
}

// sendMessage sends a valid message with fields overridden.
func (c *rawClient) sendMessage(fields jsonObject) string {
	body := jsonObject{"chat_id": toChatID(group), "parse_mode": "HTML", "text": "Hello"}
	maps.Copy(body, fields)
	return c.callMethod("sendMessage", body)
}

func (c *rawClient) editCaption(text string) string {
	return c.callMethod("editMessageCaption", jsonObject{"chat_id": toChatID(group), "message_id": 1000, "parse_mode": "HTML", "caption": text})
}

func (c *rawClient) answerCallbackQuery(text string) string {
	return c.callMethod("answerCallbackQuery", jsonObject{"callback_query_id": c.callbackQueryID, "text": text})
}

// newTextOfLength returns text of units UTF-16 code units, and about half as many runes.
func newTextOfLength(units int) string {
	return strings.Repeat("😀", units/2) + strings.Repeat("a", units%2)
}

func newKeyboardFields(rows, columns int, button inlineButton) jsonObject {
	return jsonObject{"reply_markup": inlineKeyboard{Rows: slices.Repeat([][]inlineButton{slices.Repeat([]inlineButton{button}, columns)}, rows)}}
}

func TestMessageOverLimitRecordsViolation(t *testing.T) {
	validButton := inlineButton{Text: "X", CallbackData: strings.Repeat("é", 32)}
	for name, testCase := range map[string]struct {
		valid, invalid jsonObject
		expectedError  string
	}{
		"long text":           {jsonObject{"text": newTextOfLength(4096)}, jsonObject{"text": newTextOfLength(4097)}, "too long"},
		"no text":             {nil, jsonObject{"text": "<b></b>"}, "empty"},
		"unescaped ampersand": {jsonObject{"text": "a &amp; b"}, jsonObject{"text": "a & b"}, "not escaped"},
		"unknown tag":         {jsonObject{"text": "&lt;img&gt;"}, jsonObject{"text": "<img>"}, "unsupported tag"},
		"open tag":            {jsonObject{"text": "<b>a</b>"}, jsonObject{"text": "<b>a"}, "not closed"},
		"crossed tags":        {jsonObject{"text": "<b><i>a</i></b>"}, jsonObject{"text": "<b><i>a</b></i>"}, "unmatched"},
		"long data":           {newKeyboardFields(1, 1, validButton), newKeyboardFields(1, 1, inlineButton{Text: "X", CallbackData: validButton.CallbackData + "a"}), "malformed"},
		"blank label":         {newKeyboardFields(1, 1, validButton), newKeyboardFields(1, 1, inlineButton{Text: " ", CallbackData: "a"}), "blank"},
		"unknown style":       {newKeyboardFields(1, 1, inlineButton{"X", "a", "danger"}), newKeyboardFields(1, 1, inlineButton{"X", "a", "red"}), "malformed"},
		"wide row":            {newKeyboardFields(1, 8, validButton), newKeyboardFields(1, 9, validButton), "too long"},
		"many buttons":        {newKeyboardFields(100, 1, validButton), newKeyboardFields(101, 1, validButton), "too long"},
		"null keyboard":       {nil, jsonObject{"reply_markup": inlineKeyboard{}}, "can't parse"},
	} {
		t.Run(name, func(t *testing.T) {
			withRawClient(t, "", func(c *rawClient) {
				assert.Equal(c, resultAccepted, c.sendMessage(testCase.valid))
				assert.Regexp(c, "^400 .*"+testCase.expectedError, c.sendMessage(testCase.invalid))
				assert.Len(c, c.server.Transcript().Violations(), 1)
			})
		})
	}
}

func TestEditCaptionRejectsOverlongOrUnchangedText(t *testing.T) {
	withRawClient(t, "", func(c *rawClient) {
		assert.Contains(c, c.editCaption(newTextOfLength(1025)), "too long")
		assert.Equal(c, resultAccepted, c.editCaption(newTextOfLength(1024)))
		assert.Contains(c, c.editCaption(newTextOfLength(1024)), "message is not modified")
	})
}

func TestAnswerCallbackQueryRejectsOverlongRepeatedOrLateAnswer(t *testing.T) {
	withRawClient(t, "", func(c *rawClient) {
		time.Sleep(10 * time.Second)
		assert.Contains(c, c.answerCallbackQuery(newTextOfLength(201)), "over 200")
		assert.Equal(c, resultAccepted, c.answerCallbackQuery(newTextOfLength(200)))
		assert.Contains(c, c.answerCallbackQuery(""), "query is too old")
	})
	withRawClient(t, "", func(c *rawClient) {
		time.Sleep(10*time.Second + time.Millisecond)
		assert.Contains(c, c.answerCallbackQuery(""), "query is too old")
	})
}

func TestWrongTokenIsRejected(t *testing.T) {
	withRawClient(t, "", func(c *rawClient) {
		c.token = "1:another"
		assert.Equal(c, "401 Unauthorized", c.sendMessage(nil))
	})
}

func TestGroupIsRateLimitedPerSecondAndPerMinute(t *testing.T) {
	withRawClient(t, "", func(c *rawClient) {
		start := time.Now()
		sendMessages := func(count int) {
			for range count {
				assert.Equal(c, resultAccepted, c.sendMessage(nil))
			}
		}
		sendMessages(11)
		assert.Equal(c, time.Second, time.Since(start), "the call after the burst is held")
		time.Sleep(9 * time.Second)
		sendMessages(9)
		time.Sleep(41 * time.Second)
		assert.Equal(c, "429 Too Many Requests: retry after 9", c.editCaption("An edit counts too"))
		time.Sleep(time.Second)
		assert.Equal(c, resultAccepted, c.editCaption("Held for MaxFloodHold"))
		assert.Equal(c, time.Minute, time.Since(start))
		assert.Equal(c, 3, c.server.Transcript().RateLimitedCount())
	})
}

func TestAPISpecRejectsFieldsThatBuiltInChecksAccept(t *testing.T) {
	if bottest.LookupSpecsDir() == "" {
		t.Skip("NOUGHTS_TEST_SPECS is not set")
	}
	for expectedError, fields := range map[string]jsonObject{
		"color is not a field": {"color": "red"},
		"is not Boolean":       {"disable_notification": 3},
		"offset is missing":    {"entities": []jsonObject{{"type": "bold", "length": 1}}},
	} {
		withRawClient(t, "", func(c *rawClient) { assert.Equal(c, resultAccepted, c.sendMessage(fields)) })
		withRawClient(t, bottest.LookupSpecsDir(), func(c *rawClient) {
			assert.Equal(c, resultAccepted, c.sendMessage(nil))
			assert.Contains(c, c.sendMessage(fields), expectedError)
			assert.Len(c, c.server.Transcript().Violations(), 1)
		})
	}
}

func newArticles(count int, formatID func(int) string) (results []jsonObject) {
	for i := range count {
		results = append(results, jsonObject{"type": "article", "id": formatID(i), "title": "Play", "input_message_content": jsonObject{"message_text": "Hi", "parse_mode": "HTML"}})
	}
	return results
}

func TestInlineResultsAreLimitedAndCachedForAllUsersByDefault(t *testing.T) {
	withRawClient(t, bottest.LookupSpecsDir(), func(c *rawClient) {
		query := c.server.SendInlineQuery(bottest.User{ID: 7}, "")
		answerQuery := func(results []jsonObject) string {
			return c.callMethod("answerInlineQuery", jsonObject{"inline_query_id": query.ID, "results": results})
		}
		assert.Contains(c, answerQuery(newArticles(51, strconv.Itoa)), "over 50")
		assert.Contains(c, answerQuery(newArticles(2, func(int) string { return "same" })), "unique id")
		assert.Equal(c, resultAccepted, answerQuery(newArticles(50, strconv.Itoa)))
		assert.Same(c, query, c.server.SendInlineQuery(bottest.User{ID: 8}, ""))

		inlineResults, _ := query.WaitForResults()
		editFields := jsonObject{"inline_message_id": c.server.ChooseInlineResult(inlineResults[0], group).ID, "text": "See a.example", "parse_mode": "HTML"}
		assert.Equal(c, resultAccepted, c.callMethod("editMessageText", editFields))
		assert.Equal(c, 1, c.server.LinkPreviewCount())
		editFields["chat_id"] = 0
		assert.Contains(c, c.callMethod("editMessageText", editFields), "excludes chat_id")
	})
}
