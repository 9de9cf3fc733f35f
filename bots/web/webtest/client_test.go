package webtest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/web"
)

func TestLobbyMessagesSortByAgeAcrossConnections(t *testing.T) {
	lobby := bottest.Room{ID: 1}
	client := New(&bottest.MemoryNetwork{}, lobby)
	client.recordMessage(bottest.User{ID: 2, Name: "Bob"}, &web.Message{ID: "3", Room: web.Lobby, Private: true, Text: bots.Text{{Text: "Bob's"}}})
	client.recordMessage(bottest.User{ID: 3, Name: "Ann"}, &web.Message{ID: "2", Room: web.Lobby, Private: true, Text: bots.Text{{Text: "Ann's"}}})
	client.recordMessage(lobbyObserver, &web.Message{ID: "1", Room: web.Lobby, Text: bots.Text{{Text: "Shared"}}})

	var texts []string
	messages, _ := client.Transcript().ListMessages(lobby)
	for _, m := range messages {
		texts = append(texts, m.Text)
	}
	assert.Equal(t, []string{"Shared", "Ann's", "Bob's"}, texts)
}
