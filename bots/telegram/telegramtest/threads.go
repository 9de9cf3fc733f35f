package telegramtest

import (
	"encoding/json"
	"errors"
	"time"

	"noughts/bots/bottest"
)

func isForumTopic(room bottest.Room) bool {
	return room.TopicID != 0 && room.ThreadKind == bottest.ThreadTopic
}

func encodeChat(room bottest.Room) jsonObject {
	if room.Private {
		return jsonObject{"id": toChatID(room), "type": "private"}
	}
	return jsonObject{
		"id": toChatID(room), "type": "supergroup", "title": "A group",
		"is_forum": isForumTopic(room), "is_direct_messages": room.ThreadKind == bottest.ThreadDirectMessages,
	}
}

// encodeTopicFields returns the extra fields of a message in a thread. In a topic or in comments, it implicitly replies
// to the root.
func encodeTopicFields(room bottest.Room) jsonObject {
	if room.TopicID == 0 {
		return nil
	}
	root := jsonObject{"message_id": room.TopicID, "chat": encodeChat(room), "date": time.Now().Unix()}
	switch room.ThreadKind {
	case bottest.ThreadDirectMessages:
		return jsonObject{"direct_messages_topic": jsonObject{"topic_id": room.TopicID}}
	case bottest.ThreadComments:
		root["from"], root["is_automatic_forward"] = encodeUser(bottest.User{ID: 777000, Name: "Telegram"}), true
		root["sender_chat"] = jsonObject{"id": -1_000_000_000_001, "type": "channel"}
		return jsonObject{"message_thread_id": room.TopicID, "reply_to_message": root}
	default:
		root["from"], root["forum_topic_created"] = encodeUser(bottest.User{ID: 777, Name: "The topic's maker"}), jsonObject{"name": "A topic", "icon_color": 0}
		return jsonObject{"is_topic_message": true, "message_thread_id": room.TopicID, "reply_to_message": root}
	}
}

// parseThreadID returns the thread of c in which the message of r appears, or 0.
func (c *chat) parseThreadID(r *request) (int, error) {
	topicID, directMessagesTopicID := int(r.parseIntField("message_thread_id")), int(r.parseIntField("direct_messages_topic_id"))
	switch {
	case topicID == 1, topicID != 0 && !c.isForum:
		return 0, errors.New("message thread not found")
	case (directMessagesTopicID != 0) != (c.room.ThreadKind == bottest.ThreadDirectMessages):
		return 0, errors.New("direct_messages_topic_id is required in a direct messages chat, and only there")
	case c.room.ThreadKind == bottest.ThreadComments && r.fields["reply_parameters"] != "":
		var reply struct {
			MessageID int `json:"message_id"`
		}
		err := json.Unmarshal([]byte(r.fields["reply_parameters"]), &reply)
		return reply.MessageID, err
	}
	return topicID + directMessagesTopicID, nil
}
