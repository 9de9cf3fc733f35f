package discordtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// rawClient sends requests that a client library would not allow. A button in channel 5 has just been pressed.
type rawClient struct {
	*testing.T
	server *Server
	client *http.Client
	token  string
	// The routes that post in the channel, respond to the press, and edit the pressed message.
	messagesRoute, callbackRoute, originalRoute string
}

func runWithRawClient(t *testing.T, specsDir string, test func(*rawClient)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		network := &bottest.MemoryNetwork{}
		server, err := Start(Options{Network: network, SpecsDir: specsDir})
		require.NoError(t, err)
		defer server.Close()
		board := bottest.Message{ID: "1", Room: bottest.Room{ID: 5}, Text: "A board"}
		server.Transcript().Put(board)
		press := server.Press(bottest.User{ID: 7, Name: "Ann"}, board, "data")
		test(&rawClient{
			T: t, server: server, client: &http.Client{Transport: bottest.NewTransport(network)}, token: Token,
			messagesRoute: "POST /channels/5/messages",
			callbackRoute: formatCallbackRoute(press),
			originalRoute: "PATCH /webhooks/" + defaultApplicationID + "/" + press.ID + tokenPadding + "/messages/@original",
		})
	})
}

func formatCallbackRoute(e *bottest.Exchange) string {
	return "POST /interactions/" + e.ID + "/" + e.ID + tokenPadding + "/callback"
}

// callRoute returns resultAccepted, or the HTTP status with Discord's error code and message.
func (c *rawClient) callRoute(route string, body jsonObject) string {
	method, path, _ := strings.Cut(route, " ")
	encoded, err := json.Marshal(body)
	require.NoError(c, err)
	request, err := http.NewRequestWithContext(c.Context(), method, c.server.APIURL+"/v10"+path, bytes.NewReader(encoded))
	require.NoError(c, err)
	request.Header = http.Header{"Authorization": {"Bot " + c.token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"}}
	response, err := c.client.Do(request)
	require.NoError(c, err)
	defer response.Body.Close()
	if response.StatusCode < http.StatusBadRequest {
		return resultAccepted
	}
	var apiErr apiError
	require.NoError(c, json.NewDecoder(response.Body).Decode(&apiErr))
	return fmt.Sprint(response.StatusCode, " ", apiErr.Code, " ", apiErr.Message)
}

const resultAccepted = "accepted"

var (
	validMessage   = jsonObject{"content": "Hello"}
	deferredUpdate = jsonObject{"type": 6}
)

// newButtonMessage returns a payload with one row of buttons for each slice of custom IDs.
func newButtonMessage(label string, customIDs ...[]string) jsonObject {
	rows := make([]component, len(customIDs))
	for i, row := range customIDs {
		rows[i].Type = componentActionRow
		for _, id := range row {
			rows[i].Components = append(rows[i].Components, component{Type: componentButton, Style: 2, Label: label, CustomID: id})
		}
	}
	return jsonObject{"components": rows}
}

func TestMessageOverLimitRecordsViolation(t *testing.T) {
	customIDs := strings.Split("abcdefghijklmnopqrstuvwxy", "")
	for name, testCase := range map[string]struct {
		valid, invalid jsonObject
		expectedError  string
	}{
		"long text":     {jsonObject{"content": strings.Repeat("é", 2000)}, jsonObject{"content": strings.Repeat("é", 2001)}, "over 2000"},
		"blank text":    {validMessage, jsonObject{"content": " "}, "empty"},
		"unknown field": {validMessage, jsonObject{"contents": "Hello"}, "unknown field"},
		"long label":    {newButtonMessage(strings.Repeat("a", 80), customIDs[:1]), newButtonMessage(strings.Repeat("a", 81), customIDs[:1]), "malformed"},
		"blank label":   {newButtonMessage("·", customIDs[:1]), newButtonMessage(" ", customIDs[:1]), "blank"},
		"long id":       {newButtonMessage("X", []string{strings.Repeat("a", 100)}), newButtonMessage("X", []string{strings.Repeat("a", 101)}), "malformed"},
		"repeated id":   {newButtonMessage("X", customIDs[:1], customIDs[1:2]), newButtonMessage("X", customIDs[:1], customIDs[:1]), "repeated"},
		"wide row":      {newButtonMessage("X", customIDs[:5]), newButtonMessage("X", customIDs[:6]), "a row of 6"},
		"many rows":     {newButtonMessage("X", slices.Collect(slices.Chunk(customIDs, 5))...), newButtonMessage("X", slices.Collect(slices.Chunk(customIDs[:6], 1))...), "6 rows"},
	} {
		t.Run(name, func(t *testing.T) {
			runWithRawClient(t, "", func(c *rawClient) {
				assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, testCase.valid))
				assert.Regexp(c, "^400 50035 .*"+testCase.expectedError, c.callRoute(c.messagesRoute, testCase.invalid))
				assert.Len(c, c.server.Transcript().Violations(), 1)
			})
		})
	}
}

func TestCallbackIsAcceptedOnceWithinThreeSeconds(t *testing.T) {
	runWithRawClient(t, "", func(c *rawClient) {
		time.Sleep(3 * time.Second)
		assert.Equal(c, resultAccepted, c.callRoute(c.callbackRoute, deferredUpdate))
		assert.Contains(c, c.callRoute(c.callbackRoute, deferredUpdate), "400 40060")
	})
	runWithRawClient(t, "", func(c *rawClient) {
		time.Sleep(3*time.Second + time.Millisecond)
		assert.Contains(c, c.callRoute(c.callbackRoute, deferredUpdate), "404 10062")
	})
}

func TestInteractionTokenIsValidAfterCallbackForFifteenMinutes(t *testing.T) {
	runWithRawClient(t, "", func(c *rawClient) {
		assert.Contains(c, c.callRoute(c.originalRoute, validMessage), "404 10015")
		assert.Equal(c, resultAccepted, c.callRoute(c.callbackRoute, deferredUpdate))
		time.Sleep(15 * time.Minute)
		assert.Equal(c, resultAccepted, c.callRoute(c.originalRoute, validMessage))
		time.Sleep(time.Millisecond)
		assert.Contains(c, c.callRoute(c.originalRoute, validMessage), "401 50027")
	})
}

func TestWrongBotTokenIsRejected(t *testing.T) {
	runWithRawClient(t, "", func(c *rawClient) {
		c.token = "another"
		assert.Equal(c, "401 0 401: Unauthorized", c.callRoute(c.messagesRoute, validMessage))
	})
}

// Discord accepts any markdown, so for a public message the server only reports the markup that took effect.
func TestActiveMarkupIsRejectedIfEphemeralAndReportedIfPublic(t *testing.T) {
	runWithRawClient(t, "", func(c *rawClient) {
		newEphemeralResponse := func(content string) jsonObject {
			return jsonObject{"type": 4, "data": jsonObject{"content": content, "flags": flagEphemeral}}
		}
		for _, content := range []string{"**unclosed", "an_underscore", "||spoiler||", "[a](b)", "https://other.example", "# heading"} {
			assert.Contains(c, c.callRoute(c.callbackRoute, newEphemeralResponse(content)), "active markup", content)
		}
		assert.Equal(c, resultAccepted, c.callRoute(c.callbackRoute, newEphemeralResponse(`**an\_underscore**`)))

		assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, jsonObject{"content": "@everyone <@7> https://other.example"}))
		messages, _ := c.server.Transcript().ListMessages(bottest.Room{ID: 5})
		assert.Equal(c, []string{"everyone", "7"}, messages[1].Mentions)
		assert.Equal(c, []string{"https://other.example"}, messages[1].Links)
	})
}

func TestChannelRouteIsRateLimited(t *testing.T) {
	runWithRawClient(t, "", func(c *rawClient) {
		for range 5 {
			assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, validMessage))
		}
		assert.Equal(c, "429 0 You are being rate limited.", c.callRoute(c.messagesRoute, validMessage))
		assert.Equal(c, 1, c.server.Transcript().RateLimitedCount())
		time.Sleep(5 * time.Second)
		assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, validMessage))
	})
}

func TestOpenAPISchemaRejectsBodyThatBuiltInChecksAccept(t *testing.T) {
	if bottest.LookupSpecsDir() == "" {
		t.Skip("NOUGHTS_TEST_SPECS is not set")
	}
	body := jsonObject{"content": "Hello", "allowed_mentions": jsonObject{"parse": []string{"nobody"}}}
	runWithRawClient(t, "", func(c *rawClient) { assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, body)) })
	runWithRawClient(t, bottest.LookupSpecsDir(), func(c *rawClient) {
		assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, validMessage))
		assert.Contains(c, c.callRoute(c.messagesRoute, body), "/allowed_mentions/parse/0")
		assert.Len(c, c.server.Transcript().Violations(), 1)
	})
}
