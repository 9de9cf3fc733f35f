package telegram

import (
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

// A bots.TopicID is the number of a topic in a forum or a private chat, or one of these prefixes and a number.
const (
	// directMessagesPrefix marks one user's topic in a channel's direct messages chat.
	directMessagesPrefix = "dm:"
	// commentsPrefix marks the root of a reply thread. Readers of a post's comments see only the replies in its thread.
	commentsPrefix = "re:"
)

// toChatWithTopic returns where a new message must be sent for the sender of message to see it.
func toChatWithTopic(message *models.Message) bots.Chat {
	chat, threadID := toChat(message.Chat), strconv.Itoa(message.MessageThreadID)
	switch {
	case message.DirectMessagesTopic != nil:
		chat.Topic = bots.TopicID(directMessagesPrefix + strconv.Itoa(message.DirectMessagesTopic.TopicID))
	case message.IsTopicMessage:
		chat.Topic = bots.TopicID(threadID)
	case mayBeComment(message):
		chat.Topic = bots.TopicID(commentsPrefix + threadID)
	}
	return chat
}

// mayBeComment reports whether message is in a reply thread whose root may be a channel's post. A reply to another
// reply does not include the root.
func mayBeComment(message *models.Message) bool {
	if message.MessageThreadID == 0 || message.MessageThreadID == message.ID || message.Chat.IsForum {
		return false
	}
	repliedTo := message.ReplyToMessage
	return repliedTo == nil || repliedTo.ID != message.MessageThreadID || repliedTo.IsAutomaticForward
}

// destination holds the parameters that address a new message. The library omits zero values.
type destination struct {
	chatID                          string
	threadID, directMessagesTopicID int
	reply                           *models.ReplyParameters
}

func toDestination(chat bots.Chat) destination {
	to := destination{chatID: string(chat.ID)}
	if topicID, isDirectMessages := strings.CutPrefix(string(chat.Topic), directMessagesPrefix); isDirectMessages {
		to.directMessagesTopicID = parseIntID(topicID)
	} else if rootID, isComments := strings.CutPrefix(string(chat.Topic), commentsPrefix); isComments {
		to.reply = &models.ReplyParameters{MessageID: parseIntID(rootID), AllowSendingWithoutReply: true}
	} else {
		to.threadID = parseIntID(chat.Topic)
	}
	return to
}
