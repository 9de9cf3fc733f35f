package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/web"
)

func TestChatIsRateLimited(t *testing.T) {
	const requestCount = 200
	s := newMenuServer(t, newAccessControl(t, 1))
	session := s.requireSignIn(ownBrowser, "Ann", "")
	var response *web.Response
	var rejectedCount int
	for range requestCount {
		if next := session.send(web.Request{Room: web.Lobby, Text: "Hello"}); len(next.Note) > 0 {
			response = next
			rejectedCount++
		}
	}
	require.Greater(t, rejectedCount, requestCount/2)
	assert.Equal(t, "That is too many messages at once. Wait a second, then try again.", response.Note.String())
	assert.Len(t, s.requireSignIn(otherBrowser, "Bob", "").messages, requestCount-rejectedCount)
}

func TestLongLanguageHeaderKeepsItsFirstChoice(t *testing.T) {
	header := http.Header{"Accept-Language": {"fr" + strings.Repeat(",en;q=0.1", 3000)}}
	_, err := newTestServer(t).signIn(header, "noughts", "")
	assert.ErrorContains(t, err, "le nom du bot")
}
