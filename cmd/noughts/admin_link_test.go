package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/web"
)

func TestPrintedAdminLinkIsAcceptedAndNeverLogged(t *testing.T) {
	t.Parallel()
	bot := startBot(t, t.TempDir(), environment{"NOUGHTS_LOG_LEVEL": "debug"})
	waitForOutput(t, bot, "The README has the steps.")
	url, err := bot.WaitForURL()
	require.NoError(t, err)
	link := regexp.MustCompile(regexp.QuoteMeta(url) + `/#admin=(\w{26,})`).FindStringSubmatch(bot.Output())
	require.NotNil(t, link, bot.Output())

	socket, response, err := new(websocket.Dialer).DialContext(t.Context(), "ws"+strings.TrimPrefix(url, "http")+"/socket?name=Ann&link", nil)
	require.NoError(t, err)
	defer response.Body.Close()
	defer socket.Close()
	require.NoError(t, socket.WriteJSON(web.Request{LinkSecret: bots.Secret(link[1])}))
	var update web.Update
	require.NoError(t, socket.ReadJSON(&update))
	assert.Equal(t, "Ann", update.Welcome.Name)
	assert.Equal(t, 1, strings.Count(bot.Output(), link[1]))
}
