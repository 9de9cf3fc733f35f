package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/ui/callback"
	"noughts/bots/web"
)

// fetchWithHeader returns a response whose body is closed.
func (s *testServer) fetchWithHeader(path string, header http.Header) http.Response {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.URL+path, nil)
	require.NoError(s.t, err)
	request.Header = header.Clone()
	response, err := s.Client().Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	return *response
}

func TestPrivatePictureIsServedOnlyToItsReader(t *testing.T) {
	s := newTestServer(t)
	session := s.requireSignIn(ownBrowser, "Ann", "")
	s.requireSignIn(otherBrowser, "Bob", "")
	for _, c := range []struct {
		request           web.Request
		expectedForOthers int
	}{
		{web.Request{Room: web.DM, Text: "/play easy"}, http.StatusNotFound},
		{web.Request{Room: web.Lobby, Text: "/rules gomoku"}, http.StatusNotFound},
		{web.Request{Room: web.Lobby, Text: "/play easy ultimate"}, http.StatusOK},
	} {
		session.send(c.request)
		path := "/" + session.messages[len(session.messages)-1].Picture
		require.Contains(t, path, "/pictures/")
		assert.Equal(t, http.StatusOK, s.fetchWithHeader(path, ownBrowser).StatusCode, c.request.Text)
		assert.Equal(t, c.expectedForOthers, s.fetchWithHeader(path, otherBrowser).StatusCode, c.request.Text)
		assert.Equal(t, c.expectedForOthers, s.fetchWithHeader(path, nil).StatusCode, c.request.Text)
	}
}

func TestOthersReceiveNothingThatIdentifiesPersona(t *testing.T) {
	const name = "Marker"
	for persona, selectPersona := range map[string]func(*testSession){
		"Anonymous": func(session *testSession) { session.press("Anonymous") },
		"Zorro": func(session *testSession) {
			request := session.findPress("For here")
			request.Data, request.Reply = session.send(request).Prompt.Data, new("Zorro")
			session.send(request)
		},
	} {
		t.Run(persona, func(t *testing.T) {
			s := newTestServer(t)
			observer, player := s.requireSignIn(otherBrowser, "Bob", ""), s.requireSignIn(ownBrowser, name, "")
			player.send(web.Request{Room: web.Lobby, Text: "/home"})
			player.press("Change user")
			selectPersona(player)
			commands := []string{"/play", "/play easy", "/games", "/history", "/leaderboard", "/settings", "/rules", "/help", "/paly"}
			if persona != "Anonymous" {
				// Anonymous has no stats, so the command would show the account's own.
				commands = append(commands, "/stats")
			}
			player.press("Play new game")
			for _, command := range commands {
				player.send(web.Request{Room: web.Lobby, Text: command})
			}
			assert.Contains(t, player.rawUpdates.String(), `"author":"Marker","private":true,"text":[{"text":"/play"}]`)

			observer.send(web.Request{})
			for _, session := range []*testSession{observer, s.requireSignIn(thirdBrowser, "Cat", "")} {
				received := session.rawUpdates.String()
				require.Contains(t, received, persona)
				for _, identifier := range []string{name, "marker", web.NewUserID(name).LocalID()} {
					assert.NotContains(t, received, identifier)
				}
				if persona != "Anonymous" {
					assert.NotContains(t, received, callback.ComputeShortHash(web.NewUserID(name)))
				}
			}
		})
	}
}
