package web_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/web"
	"noughts/bots/web/webtest"
	"noughts/store"
)

var (
	ownBrowser   = http.Header{"Cookie": {webtest.FormatCookie(1)}}
	otherBrowser = http.Header{"Cookie": {webtest.FormatCookie(2)}}
	thirdBrowser = http.Header{"Cookie": {webtest.FormatCookie(3)}}

	errNameTaken   = &websocket.CloseError{Code: 4000, Text: "that name belongs to another browser. Pick another, or open a sign-in link from there"}
	errInvalidLink = &websocket.CloseError{Code: 4001, Text: "that link has expired or was already used"}
)

// testSession is a socket that has signed in. It records what it reads.
type testSession struct {
	t      *testing.T
	socket *websocket.Conn
	// messages has every version of every message, and rawUpdates the JSON of every update.
	messages   []*web.Message
	rawUpdates strings.Builder
}

// signIn returns the close error if the name or linkSecret, which may be empty, is rejected.
func (s *testServer) signIn(browser http.Header, name string, linkSecret bots.Secret) (*testSession, error) {
	query := url.Values{"name": {name}}
	if linkSecret != "" {
		query.Set("link", "")
	}
	socket, _ := s.dialWithQuery(query.Encode(), browser)
	if linkSecret != "" {
		require.NoError(s.t, socket.WriteJSON(web.Request{LinkSecret: linkSecret}))
	}
	session := &testSession{t: s.t, socket: socket}
	_, err := session.readUntil(isWelcome)
	return session, err
}

func (s *testServer) requireSignIn(browser http.Header, name string, linkSecret bots.Secret) *testSession {
	s.t.Helper()
	session, err := s.signIn(browser, name, linkSecret)
	require.NoError(s.t, err)
	return session
}

func (s *testServer) assertRejected(expected error, browser http.Header, name string, linkSecret bots.Secret) {
	s.t.Helper()
	_, err := s.signIn(browser, name, linkSecret)
	assert.Equal(s.t, expected, err)
}

func (s *testSession) readUntil(predicate func(web.Update) bool) (update web.Update, err error) {
	require.NoError(s.t, s.socket.SetReadDeadline(time.Now().Add(waitTimeout)))
	for {
		_, data, err := s.socket.ReadMessage()
		if err != nil {
			return update, err
		}
		update = web.Update{}
		require.NoError(s.t, json.Unmarshal(data, &update))
		if s.rawUpdates.Write(data); update.Welcome != nil {
			s.messages = update.Welcome.Messages
		} else if update.Message != nil {
			s.messages = append(s.messages, update.Message)
		}
		if predicate(update) {
			return update, nil
		}
	}
}

func (s *testSession) send(request web.Request) *web.Response {
	s.t.Helper()
	require.NoError(s.t, s.socket.WriteJSON(request))
	update, err := s.readUntil(isResponse)
	require.NoError(s.t, err)
	return update.Response
}

// findPress returns the press of the newest button whose Label contains label.
func (s *testSession) findPress(label string) web.Request {
	s.t.Helper()
	for _, m := range slices.Backward(s.messages) {
		for _, button := range slices.Concat(m.Buttons...) {
			if strings.Contains(button.Label, label) {
				return web.Request{Room: m.Room, Message: m.ID, Data: button.Data}
			}
		}
	}
	require.FailNow(s.t, "no such button", "%q in %v", label, s.messages[len(s.messages)-1].Buttons)
	return web.Request{}
}

func (s *testSession) press(labels ...string) (response *web.Response) {
	s.t.Helper()
	for _, label := range labels {
		request := s.findPress(label)
		response = s.send(request)
	}
	return response
}

func (s *testSession) createLinkSecret() bots.Secret {
	s.t.Helper()
	fragment, isFragment := strings.CutPrefix(s.send(web.Request{CreateLink: true}).SignInLink, "#")
	require.True(s.t, isFragment)
	fields, err := url.ParseQuery(fragment)
	require.NoError(s.t, err)
	return bots.Secret(fields.Get("secret"))
}

func (s *testSession) isAdmin() bool {
	s.t.Helper()
	s.send(web.Request{Room: web.Lobby, Text: "/settings"})
	return len(s.press("Community").Note) == 0
}

func TestNameStaysWithItsBrowserAcrossRestart(t *testing.T) {
	s := newTestServer(t)
	s.requireSignIn(ownBrowser, "Ann", "")
	s.requireSignIn(ownBrowser, "Bob", "")
	s.restart(func() {})
	for _, name := range []string{"Ann", "Bob"} {
		s.assertRejected(errNameTaken, otherBrowser, name, "")
		s.assertRejected(errNameTaken, nil, name, "")
		s.requireSignIn(ownBrowser, name, "")
	}
}

func TestCookieIsIssuedOnceAndHiddenFromScripts(t *testing.T) {
	s := newTestServer(t)
	fetchCookie := func(header http.Header) *http.Cookie {
		response := s.fetchWithHeader("/", header)
		assert.Equal(t, "no-store", response.Header.Get("Cache-Control"))
		require.Len(t, response.Cookies(), 1)
		return response.Cookies()[0]
	}
	cookie := fetchCookie(nil)
	assert.Equal(t, web.CookieName+"="+cookie.Value+"; Max-Age=34560000; HttpOnly; SameSite=Lax", cookie.Raw)
	assert.NotEqual(t, cookie.Value, fetchCookie(nil).Value)
	assert.Equal(t, cookie.Value, fetchCookie(http.Header{"Cookie": {web.CookieName + "=" + cookie.Value}}).Value)
	assert.NotEqual(t, "A", fetchCookie(http.Header{"Cookie": {web.CookieName + "=A"}}).Value)
	assert.True(t, fetchCookie(http.Header{"X-Forwarded-Proto": {"https"}}).Secure)
}

func TestSignInLinkAddsOneBrowserToOneName(t *testing.T) {
	s := newTestServer(t)
	owner := s.requireSignIn(ownBrowser, "Ann", "")
	s.requireSignIn(ownBrowser, "Ann's other name", "")
	s.requireSignIn(otherBrowser, "Bob", "")
	revoked, secret := owner.createLinkSecret(), owner.createLinkSecret()
	s.restart(func() {})

	s.assertRejected(errInvalidLink, otherBrowser, "Ann", revoked)
	s.assertRejected(errInvalidLink, otherBrowser, "Ann's other name", secret)
	s.requireSignIn(otherBrowser, "Ann", secret)
	s.assertRejected(errInvalidLink, thirdBrowser, "Ann", secret)

	s.requireSignIn(otherBrowser, "Ann", "")
	s.requireSignIn(ownBrowser, "Ann", "")
	s.requireSignIn(otherBrowser, "Bob", "")
	s.assertRejected(errNameTaken, ownBrowser, "Bob", "")
	s.assertRejected(errNameTaken, otherBrowser, "Ann's other name", "")
}

func TestDatabaseHoldsNoSecret(t *testing.T) {
	s := newTestServer(t)
	secret := s.requireSignIn(ownBrowser, "Ann Marker", s.adminSecret).createLinkSecret()
	paths, err := filepath.Glob(string(s.database.(store.SQLiteFile)) + "*")
	require.NoError(t, err)
	var content []byte
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		content = append(content, data...)
	}
	require.Contains(t, string(content), "ann_marker")
	for _, value := range []string{string(secret), string(s.adminSecret), strings.TrimPrefix(webtest.FormatCookie(1), web.CookieName+"=")} {
		assert.NotContains(t, string(content), value)
	}
}

func TestOnlyAdminLinkMakesAdmin(t *testing.T) {
	s := newTestServer(t)
	assert.False(t, s.requireSignIn(otherBrowser, "admin", "").isAdmin())
	s.assertRejected(errNameTaken, ownBrowser, "admin", s.adminSecret)
	assert.True(t, s.requireSignIn(ownBrowser, "Ann", s.adminSecret).isAdmin())
	s.assertRejected(errInvalidLink, thirdBrowser, "Cat", s.adminSecret)

	s.restart(func() {})
	previousAdmin := s.requireSignIn(ownBrowser, "Ann", "")
	assert.True(t, previousAdmin.isAdmin())
	assert.True(t, s.requireSignIn(thirdBrowser, "Cat", s.adminSecret).isAdmin())
	assert.False(t, previousAdmin.isAdmin())
}

// eraseAccount returns once the page has been told.
func (s *testSession) eraseAccount() {
	s.t.Helper()
	s.send(web.Request{Room: web.DM, Text: "/privacy"})
	s.press("Delete my data")
	request := s.findPress("Yes")
	require.NoError(s.t, s.socket.WriteJSON(request))
	_, err := s.readUntil(func(update web.Update) bool { return update.SignedOut })
	require.NoError(s.t, err)
}

func TestErasureFreesNameAndDiscardsItsMessages(t *testing.T) {
	s := newTestServer(t)
	previous := s.requireSignIn(ownBrowser, "Ann", "")
	for _, request := range []web.Request{{Room: web.DM, Text: "marker"}, {Room: web.Lobby, Text: "marker"}, {Room: web.Lobby, Text: "/help marker"}} {
		previous.send(request)
	}
	previous.eraseAccount()

	assert.NotContains(t, s.requireSignIn(otherBrowser, "Ann", "").rawUpdates.String(), "marker")
	_, err := previous.readUntil(func(web.Update) bool { return false })
	assert.True(t, websocket.IsCloseError(err, websocket.CloseAbnormalClosure), "the previous owner's socket is closed: %v", err)
	s.assertRejected(errNameTaken, ownBrowser, "Ann", "")
}

func TestRequestAfterErasureTakesNameAgain(t *testing.T) {
	s := newTestServer(t)
	session := s.requireSignIn(ownBrowser, "Ann", "")
	session.eraseAccount()
	require.NoError(t, session.socket.WriteJSON(web.Request{ID: 7, Room: web.DM, Text: "/play"}))
	_, err := session.readUntil(func(update web.Update) bool { return isResponse(update) && update.Response.RequestID == 7 })
	require.NoError(t, err)
	s.assertRejected(errNameTaken, otherBrowser, "Ann", "")
}
