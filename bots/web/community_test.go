package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/web/webtest"
)

var (
	ann       = bottest.User{ID: 1, Name: "Ann Lee"}
	lobbyChat = bottest.Room{ID: 501}
)

func requireResponse(t *testing.T, exchange *bottest.Exchange) bottest.Response {
	t.Helper()
	response, ok := exchange.WaitForResponse(waitTimeout)
	require.True(t, ok)
	return response
}

func (s *testServer) connectClient(client *webtest.Client) {
	require.NoError(s.t, client.Connect(s.URL))
	s.t.Cleanup(func() {
		client.Close()
		assert.Empty(s.t, client.Transcript().Violations())
	})
}

func TestLobbyIsCommunityWhereNoNameImpliesAdmin(t *testing.T) {
	client := webtest.New(bottest.Loopback{}, lobbyChat)
	newMenuServer(t, newAccessControl(t, eventsPerSecond)).connectClient(client)
	admin, help := bottest.User{ID: 2, Name: " Admin"}, bottest.Command{Name: "help"}
	assert.Contains(t, requireResponse(t, client.SendCommand(admin, lobbyChat, help)).Note, "in web:lobby/Lobby/lobby admin=false")
	assert.Contains(t, requireResponse(t, client.SendCommand(admin, admin.DM(), help)).Note, "in // admin=false")
}

func TestClientSupportsPromptsFilesAndAdmins(t *testing.T) {
	client := webtest.New(bottest.Loopback{}, lobbyChat)
	newMenuServer(t, client.OverrideAdmins(newAccessControl(t, eventsPerSecond))).connectClient(client)
	invitation := requireResponse(t, client.Press(ann, bottest.Message{ID: "1", Room: ann.DM()}, "Invite"))
	posted, found := client.Transcript().Find(ann.DM(), invitation.MessageID)
	require.True(t, found)
	assert.Contains(t, posted.Links, "?join=K7QX2M")

	message := bottest.Message{ID: "1", Room: lobbyChat}
	reply := func(data string, reply bottest.Reply) bottest.Response {
		return requireResponse(t, client.PressAndReply(ann, message, data, reply))
	}
	assert.Equal(t, "What is the new name?", requireResponse(t, client.Press(ann, message, "Rename")).Prompt)
	assert.Contains(t, reply("Rename", bottest.Reply{Person: &ann}).Note, "named&{@Ann_Lee [{ @Ann_Lee ann_lee  0}] []}")
	assert.Contains(t, reply("Rename", bottest.Reply{Text: strings.Repeat("é", 100)}).Note, "named&{éé")
	assert.Equal(t, "A reply has at most 100 characters.", reply("Rename", bottest.Reply{Text: strings.Repeat("é", 101)}).Note)
	assert.Equal(t, exportData, string(reply("Export", bottest.Reply{Text: "never asked for"}).File))

	client.SetMembership(ann, lobbyChat, bottest.Membership{IsAdmin: true})
	assert.Contains(t, requireResponse(t, client.Press(ann, message, "Back")).Note, "admin=true")
	client.SetMembership(ann, lobbyChat, bottest.Membership{})
	assert.Contains(t, requireResponse(t, client.Press(ann, message, "Back")).Note, "admin=false")
}
