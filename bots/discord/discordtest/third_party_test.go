package discordtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestThirdPartyFieldsRequireThirdPartyBotOption(t *testing.T) {
	row := jsonObject{"type": componentActionRow, "components": []jsonObject{{"type": componentButton, "style": 2, "custom_id": "a", "emoji": jsonObject{"name": "❌"}}}}
	for _, body := range []jsonObject{
		{"content": "Hello", "tts": false},
		{"embeds": []jsonObject{{"title": "Hello"}}},
		{"components": []jsonObject{row}},
	} {
		runWithRawClient(t, "", func(c *rawClient) {
			assert.Contains(c, c.callRoute(c.messagesRoute, body), "requires Options.ThirdPartyBot")
			assert.Contains(c, c.callRoute(c.callbackRoute, jsonObject{"type": callbackUpdateMessage, "data": body}), "requires Options.ThirdPartyBot")
			assert.Contains(c, c.callRoute(c.callbackRoute, jsonObject{"type": callbackDeferredMessage}), "invalid for this interaction")
			c.server.options.ThirdPartyBot = true
			assert.Contains(c, c.callRoute(c.messagesRoute, body), resultAccepted)
			assert.Contains(c, c.callRoute(c.messagesRoute, jsonObject{"embeds": []jsonObject{{"title": strings.Repeat("a", 257)}}}), "too long")
		})
	}
}
