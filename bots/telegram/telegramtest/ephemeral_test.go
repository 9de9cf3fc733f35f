package telegramtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots/bottest"
)

func (c *rawClient) sendEphemeral(receiverID int64, callbackQueryID string) string {
	return c.sendMessage(jsonObject{ephemeralParamsField: jsonObject{"receiver_user_id": receiverID, "callback_query_id": callbackQueryID}})
}

func TestEphemeralMessageRequiresRecentCallbackQueryFromReceiver(t *testing.T) {
	withRawClient(t, bottest.LookupSpecsDir(), func(c *rawClient) {
		assert.Contains(c, c.sendEphemeral(8, c.callbackQueryID), "requires a callback query")
		assert.Contains(c, c.sendEphemeral(7, ""), "requires a callback query")
		assert.Len(c, c.server.Transcript().Violations(), 2)
		time.Sleep(15 * time.Second)
		assert.Equal(c, resultAccepted, c.sendEphemeral(7, c.callbackQueryID))
		time.Sleep(time.Millisecond)
		assert.Contains(c, c.sendEphemeral(7, c.callbackQueryID), "query is too old")
	})
}

func TestEphemeralEditRequiresEphemeralMethodAndReceiver(t *testing.T) {
	withRawClient(t, "", func(c *rawClient) {
		editText := func(method string, address jsonObject) string {
			address["chat_id"], address["parse_mode"], address["text"] = toChatID(group), "HTML", "Changed"
			return c.callMethod(method, address)
		}
		assert.Equal(c, resultAccepted, c.sendEphemeral(7, c.callbackQueryID))
		assert.Contains(c, editText("editMessageText", jsonObject{"message_id": 0}), "wrong message ID fields")
		assert.Contains(c, editText("editMessageText", jsonObject{"receiver_user_id": 7, "ephemeral_message_id": 1}), "wrong message ID fields")
		assert.Contains(c, editText("editEphemeralMessageText", jsonObject{"message_id": 1000}), "wrong message ID fields")
		assert.Contains(c, editText("editEphemeralMessageText", jsonObject{"receiver_user_id": 8, "ephemeral_message_id": 1}), "not found")
		assert.Equal(c, resultAccepted, editText("editEphemeralMessageText", jsonObject{"receiver_user_id": 7, "ephemeral_message_id": 1}))
	})
}
