package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/web"
)

// dialSocket always connects to s itself, whatever header contains. socket is nil if the handshake is rejected.
func (s *testServer) dialSocket(name string, header http.Header) (socket *websocket.Conn, status int) {
	return s.dialWithQuery("name="+url.QueryEscape(name), header)
}

func (s *testServer) dialWithQuery(query string, header http.Header) (socket *websocket.Conn, status int) {
	address := "ws://" + s.Listener.Addr().String() + "/socket?" + query
	socket, response, err := new(websocket.Dialer).DialContext(s.t.Context(), address, header)
	require.NotNil(s.t, response, err)
	defer response.Body.Close()
	if err == nil {
		s.t.Cleanup(func() { _ = socket.Close() })
		require.NoError(s.t, socket.SetReadDeadline(time.Now().Add(waitTimeout)))
	}
	return socket, response.StatusCode
}

func (s *testServer) fetchPath(path, host string) (status int, header http.Header) {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.URL+path, nil)
	require.NoError(s.t, err)
	request.Host = host
	response, err := s.Client().Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	return response.StatusCode, response.Header
}

// waitForUpdate reads until an update satisfies predicate, or the socket closes.
func waitForUpdate(socket *websocket.Conn, predicate func(web.Update) bool) (web.Update, error) {
	for {
		var update web.Update
		if err := socket.ReadJSON(&update); err != nil || predicate(update) {
			return update, err
		}
	}
}

func isWelcome(update web.Update) bool  { return update.Welcome != nil }
func isResponse(update web.Update) bool { return update.Response != nil }

func TestSocketRejectsOtherOrigins(t *testing.T) {
	s := newTestServer(t, "games.example")
	for origin, expected := range map[string]int{
		s.URL:                    http.StatusSwitchingProtocols,
		"https://other.example":  http.StatusForbidden,
		"http://games.example":   http.StatusForbidden,
		"http://127.0.0.1:1":     http.StatusForbidden,
		s.URL + ".other.example": http.StatusForbidden,
		"null":                   http.StatusForbidden,
	} {
		_, status := s.dialSocket("Ann", http.Header{"Origin": {origin}})
		assert.Equal(t, expected, status, origin)
	}
}

func TestPageRejectsUnknownHostNames(t *testing.T) {
	s := newTestServer(t, "Games.example")
	for _, host := range []string{"localhost:8080", "LOCALHOST", "127.0.0.1", "[::1]:8080", "192.0.2.7:8080", "games.example", "GAMES.example:443"} {
		status, _ := s.fetchPath("/", host)
		assert.Equal(t, http.StatusOK, status, host)
		_, status = s.dialSocket("Ann", http.Header{"Host": {host}, "Origin": {"http://" + host}})
		assert.Equal(t, http.StatusSwitchingProtocols, status, host)
	}
	for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:8080", "www.games.example"} {
		for _, path := range []string{"/", "/app.js", "/pictures/any"} {
			status, _ := s.fetchPath(path, host)
			assert.Equal(t, http.StatusForbidden, status, host+path)
		}
		_, status := s.dialSocket("Ann", http.Header{"Host": {host}, "Origin": {"http://" + host}})
		assert.Equal(t, http.StatusForbidden, status, host)
	}
}

func TestPageForbidsFraming(t *testing.T) {
	_, header := newTestServer(t).fetchPath("/", "localhost")
	assert.Contains(t, header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
}

func TestNameVariantsIdentifyOneUser(t *testing.T) {
	s := newTestServer(t)
	for first, others := range map[string][]string{
		"Ann Lee":  {"ann lee", "  ANN \t LEE ", "ann_lee", "Ann\x00Lee", "Ann Lee\xff", "AnnLee", "A n n\u200bLee", "Ａｎｎ\u3000Ｌｅｅ", "𝐀𝐧𝐧 𝐋𝐞𝐞", "Ann\ufe0f Lee\u034f"},
		"Zoë":      {"ZOE\u0308", "Ｚｏｅ\u0308", "Zoe\u034f\u0308"},
		"Οδυσσευς": {"ΟΔΥΣΣΕΥΣ"},
		"🦊":        {" 🦊 ", "🦊\ufe0f"},
	} {
		socket, _ := s.dialSocket(first, ownBrowser)
		require.NoError(t, socket.WriteJSON(web.Request{Room: web.DM, Text: "I am " + first}))
		_, err := waitForUpdate(socket, isResponse)
		require.NoError(t, err)
		for _, name := range others {
			_, err := s.signIn(otherBrowser, name, "")
			require.Equal(t, errNameTaken, err, "%q", name)
			socket, _ := s.dialSocket(name, ownBrowser)
			update, err := waitForUpdate(socket, isWelcome)
			require.NoError(t, err)
			require.Len(t, update.Welcome.Messages, 1, "%q sees that person's DM and no other", name)
			assert.Equal(t, "I am "+first, update.Welcome.Messages[0].Text.String())
			assert.NotContains(t, update.Welcome.Name, "\x00")
		}
	}
}

func TestInvalidNameClosesSocketWithReason(t *testing.T) {
	s := newTestServer(t)
	for reason, names := range map[string][]string{
		"a name needs a letter, a digit or an emoji": {"", "  ", "?!", "\u200b", "\u0301", "\u3164", "\xff"},
		"a name has at most 32 characters":           {strings.Repeat("é", 33)},
		"that is the bot's name":                     {"noughts", " @Noughts ", "ｎｏｕｇｈｔｓ", "n oughts"},
	} {
		for _, name := range names {
			socket, _ := s.dialSocket(name, nil)
			_, err := waitForUpdate(socket, isWelcome)
			assert.Equal(t, &websocket.CloseError{Code: 4000, Text: reason}, err, "%q", name)
		}
	}
}

func TestRequestGetsResponseOrCloseReason(t *testing.T) {
	s := newTestServer(t)
	newRequestOfSize := func(size int) string { return `{"text":"` + strings.Repeat("a", size-len(`{"text":""}`)) + `"}` }
	tooBig := &websocket.CloseError{Code: websocket.CloseMessageTooBig, Text: "a request has at most 4096 bytes"}
	for _, c := range []struct {
		name, request string
		expected      error
	}{
		{"the longest that the page can send", `{"serial":1,"room":"lobby","text":"` + strings.Repeat(`\u0001`, 500) + `"}`, nil},
		{"at the limit", newRequestOfSize(4096), nil},
		{"a byte over", newRequestOfSize(4097), tooBig},
		{"far over", newRequestOfSize(1 << 20), tooBig},
		{"not JSON", "/play", &websocket.CloseError{Code: websocket.CloseInvalidFramePayloadData, Text: "that is not a request in JSON"}},
	} {
		socket, _ := s.dialSocket("Ann", ownBrowser)
		require.NoError(t, socket.WriteMessage(websocket.TextMessage, []byte(c.request)), c.name)
		_, err := waitForUpdate(socket, isResponse)
		assert.Equal(t, c.expected, err, c.name)
	}
}
