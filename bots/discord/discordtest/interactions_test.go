package discordtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

func TestModalOverLimitIsRejected(t *testing.T) {
	newModalResponse := func(title, prompt, id string) jsonObject {
		field := jsonObject{"type": componentLabel, "label": prompt, "component": jsonObject{"type": componentTextInput, "custom_id": "text", "style": 1}}
		return jsonObject{"type": callbackModal, "data": jsonObject{"custom_id": id, "title": title, "components": []jsonObject{field}}}
	}
	maxLengthText := strings.Repeat("é", 45)
	runWithRawClient(t, "", func(c *rawClient) {
		for _, invalid := range []jsonObject{newModalResponse(maxLengthText+"a", "a", "a"), newModalResponse("a", maxLengthText+"a", "a"), newModalResponse("a", "a", "")} {
			assert.Contains(c, c.callRoute(c.callbackRoute, invalid), "400 50035")
		}
		assert.Equal(c, resultAccepted, c.callRoute(c.callbackRoute, newModalResponse(maxLengthText, maxLengthText, "a")))

		submit := c.server.sendMessageInteraction(bottest.User{ID: 7}, bottest.Message{ID: "1", Room: bottest.Room{ID: 5}}, interactionModalSubmit, jsonObject{})
		assert.Contains(c, c.callRoute(formatCallbackRoute(submit), newModalResponse("a", "a", "a")), "invalid for this interaction")
	})
}

func TestSelectMenuRequiresOwnRowAndShortPlaceholder(t *testing.T) {
	newRowMessage := func(components ...component) jsonObject {
		return jsonObject{"components": []component{{Type: componentActionRow, Components: components}}}
	}
	userSelect := component{Type: componentUserSelect, CustomID: "a", Placeholder: strings.Repeat("a", 150)}
	runWithRawClient(t, "", func(c *rawClient) {
		assert.Equal(c, resultAccepted, c.callRoute(c.messagesRoute, newRowMessage(userSelect)))
		assert.Contains(c, c.callRoute(c.messagesRoute, newRowMessage(userSelect, component{Type: componentButton, Style: 2, Label: "X", CustomID: "b"})), "malformed")
		userSelect.Placeholder += "a"
		assert.Contains(c, c.callRoute(c.messagesRoute, newRowMessage(userSelect)), "malformed")
	})
}

func TestInteractionOnlyChannelAllowsFiveFollowUpsAndNoBotRoutes(t *testing.T) {
	runWithRawClient(t, bottest.LookupSpecsDir(), func(c *rawClient) {
		press := c.server.Press(bottest.User{ID: 7}, bottest.Message{ID: "1", Room: bottest.Room{ID: 1, InteractionOnly: true}}, "data")
		assert.Equal(c, resultAccepted, c.callRoute(formatCallbackRoute(press), deferredUpdate))
		followUpRoute := "POST /webhooks/" + defaultApplicationID + "/" + press.ID + tokenPadding
		for range 5 {
			assert.Equal(c, resultAccepted, c.callRoute(followUpRoute, validMessage))
		}
		assert.Contains(c, c.callRoute(followUpRoute, validMessage), "400 40094")
		assert.Contains(c, c.callRoute("POST /channels/1/messages", validMessage), "403 50001")
		assert.Contains(c, c.callRoute("GET /guilds/4194304", nil), "404 10004")
		assert.Len(c, c.server.Transcript().Violations(), 3)
	})
}

func TestValidateCommandChecksTypeAndIntegrationTypes(t *testing.T) {
	s := &Server{options: Options{NoUserInstall: true}}
	require.NoError(t, s.validateCommand(command{Type: userCommand, Name: "Play a game"}))
	for _, c := range []command{
		{Type: slashCommand, Name: "Play a game", Description: "Play"},
		{Type: userCommand, Name: "Play", Description: "Play"},
		{Type: userCommand, Name: "Play", IntegrationTypes: []int{userInstall}},
		{Type: userCommand, Name: "Play", Contexts: []int{contextPrivateChannel}},
	} {
		assert.Error(t, s.validateCommand(c), c)
	}
}
