package telegram

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"noughts/bots"
	"noughts/bots/adapter"
)

// allowedUpdates is always sent, because Telegram otherwise keeps the list that an earlier program set.
var allowedUpdates = []string{"message", "edited_message", "callback_query", "inline_query", "my_chat_member", "chat_member"}

// A backlog command between these ages is QueuedWhileOffline. Telegram drops older ones, so more means clock skew.
const (
	minOfflineCommandAge = 2 * time.Minute
	maxUpdateAge         = 25 * time.Hour
)

// maxCorrectionAge is the age of a message up to which an edit corrects its command. Telegram also reports an edit for
// a reaction, for example, long after the router has forgotten the command.
const maxCorrectionAge = 5 * time.Minute

// toEvent converts update, or returns false if it is irrelevant. isBacklog marks updates queued while the bot was
// disconnected. Only their age is checked, so that a wrong local clock cannot reject every command.
func (b *Bot) toEvent(update *models.Update, isBacklog bool) (event bots.Event, ok bool) {
	switch {
	case update.CallbackQuery != nil:
		event, ok = b.toPressEvent(update.CallbackQuery), true
	case update.InlineQuery != nil && update.InlineQuery.From != nil:
		event, ok = b.toInlineQueryEvent(update.InlineQuery), true
	case update.Message != nil:
		event, ok = b.toMessageEvent(update.Message, isBacklog)
	case update.EditedMessage != nil && isRecentEdit(update.EditedMessage):
		event, ok = b.toMessageEvent(update.EditedMessage, isBacklog)
	case update.ChatMember != nil:
		event, ok = b.toMemberLeftEvent(update.ChatMember.Chat, findDepartedUser(update.ChatMember.NewChatMember), &update.ChatMember.From)
	case update.MyChatMember != nil && update.MyChatMember.Chat.Type == models.ChatTypePrivate && update.MyChatMember.NewChatMember.Banned != nil:
		// Blocking the bot counts as leaving the private chat.
		event, ok = b.toMemberLeftEvent(update.MyChatMember.Chat, &update.MyChatMember.From, nil)
	}
	event.Platform = Name
	return event, ok
}

func isRecentEdit(message *models.Message) bool {
	return message.EditDate != 0 && time.Since(time.Unix(int64(message.Date), 0)) < maxCorrectionAge
}

func toChat(chat models.Chat) bots.Chat {
	return bots.Chat{ID: formatChatID(chat.ID), Private: chat.Type == models.ChatTypePrivate}
}

func (b *Bot) toPressEvent(callbackQuery *models.CallbackQuery) bots.Event {
	var pressedMessage models.Message
	if message := callbackQuery.Message.Message; message != nil {
		pressedMessage = *message
	} else if inaccessible := callbackQuery.Message.InaccessibleMessage; inaccessible != nil {
		pressedMessage = models.Message{Chat: inaccessible.Chat, ID: inaccessible.MessageID}
	}
	r := &responder{bot: b, callbackQueryID: callbackQuery.ID, presser: b.toPerson(&callbackQuery.From)}
	event := bots.Event{
		ID: bots.EventID(callbackQuery.ID), From: r.presser, Language: bots.Language(callbackQuery.From.LanguageCode),
		Action: bots.Press{Data: bots.ButtonData(callbackQuery.Data), LastButton: findLastButtonData(pressedMessage.ReplyMarkup)}, Responder: bots.Responder{Notify: r.notify},
	}
	switch {
	case callbackQuery.InlineMessageID != "":
		// An edit of an inline message cannot upload a file.
		r.address, event.NoPictures = bots.Address{Chat: newInlineChat(callbackQuery.ChatInstance), Message: bots.MessageID(callbackQuery.InlineMessageID)}, true
	case pressedMessage.Chat.ID != 0:
		r.address, event.Community, event.Responder.PromptText = toAddress(&pressedMessage, r.presser.ID), b.toCommunity(&pressedMessage, r.presser.ID), r.promptText
		if r.address.Chat.Private {
			event.Responder.SendFile = r.sendFile
		} else if b.supportsEphemeral.Load() {
			event.Responder.PostEphemeral = r.postEphemeral
		}
	}
	event.Address = r.address
	return event
}

func findLastButtonData(markup *models.InlineKeyboardMarkup) (data bots.ButtonData) {
	if markup != nil {
		for _, button := range slices.Concat(markup.InlineKeyboard...) {
			data = bots.ButtonData(button.CallbackData)
		}
	}
	return data
}

func toAddress(pressedMessage *models.Message, presser bots.UserID) bots.Address {
	address := bots.Address{Chat: toChatWithTopic(pressedMessage), Message: formatMessageID(pressedMessage.ID)}
	if pressedMessage.ID == 0 {
		address.Message, address.Viewer = formatEphemeralID(parseUserID(presser), pressedMessage.EphemeralMessageID), presser
	}
	if len(pressedMessage.Photo) > 0 || pressedMessage.Animation != nil {
		address.EditToken = newMediaEditToken(address.Message)
	}
	return address
}

func (b *Bot) toMessageEvent(message *models.Message, isBacklog bool) (bots.Event, bool) {
	chat := toChat(message.Chat)
	switch {
	case message.LeftChatMember != nil:
		return b.toMemberLeftEvent(message.Chat, message.LeftChatMember, message.From)
	case message.MigrateToChatID != 0:
		return newMigrationEvent(chat.ID, formatChatID(message.MigrateToChatID)), true
	case message.MigrateFromChatID != 0:
		return newMigrationEvent(formatChatID(message.MigrateFromChatID), chat.ID), true
	case message.From == nil, message.ForwardOrigin != nil:
		return bots.Event{}, false
	}
	event := bots.Event{
		ID: bots.EventID(fmt.Sprint(chat.ID, "/", message.ID, "/", message.Date)), Address: bots.Address{Chat: toChatWithTopic(message)}, From: b.toSender(message),
		Language: bots.Language(message.From.LanguageCode),
	}
	event.Community = b.toCommunity(message, event.From.ID)
	if message.EphemeralMessageID != 0 {
		// message.ID is 0, and each member's ephemeral messages are numbered separately.
		event.ID = bots.EventID(fmt.Sprint(chat.ID, "/", formatEphemeralID(message.From.ID, message.EphemeralMessageID), "/", message.Date))
		event.Responder = b.newEphemeralResponder(message)
	}
	text, mentioned := b.extractTextMentions(message)
	command, botUsername := adapter.ParseCommand(text)
	state, isPromptReply := b.findPromptState(message.ReplyToMessage)
	if command.Name == "" && (message.Text == "" || message.EditDate != 0) {
		// Only a command is read from a caption or an edit.
		return bots.Event{}, false
	} else if isPromptReply && command.Name == "" {
		return b.toPromptReplyEvent(event, message, state)
	}
	if botUsername != "" && !strings.EqualFold(botUsername, b.self.Load().Username) || command.Name == "" && !chat.Private {
		return bots.Event{}, false
	}
	command.MentionedUsers = append(b.inferSenderKinds(command.MentionedUsers), mentioned...)
	command.MayTargetOtherBot = botUsername == "" && !chat.Private
	age := time.Since(time.Unix(int64(message.Date), 0))
	command.QueuedWhileOffline = isBacklog && minOfflineCommandAge < age && age < maxUpdateAge
	// Ignore implicit replies: to a topic's first message, to the channel post of a comment, and to a prompt.
	if repliedTo := message.ReplyToMessage; repliedTo != nil && repliedTo.From != nil &&
		repliedTo.ForumTopicCreated == nil && !repliedTo.IsAutomaticForward && !isPromptReply {
		command.RepliedTo = new(b.toSender(repliedTo))
	}
	// An edit is a duplicate event unless it changes the command.
	event.ID, event.Action = event.ID.WithRevision(hashCommand(command)), command
	return event, true
}

func hashCommand(command bots.Command) string {
	text := strings.ToLower(fmt.Sprint(command.Name, command.Args, command.MentionedUsers))
	return fmt.Sprint(crc32.ChecksumIEEE([]byte(text)))
}

// toMemberLeftEvent returns the departure of user, which actor has caused. A nil actor means user.
func (b *Bot) toMemberLeftEvent(chat models.Chat, user, actor *models.User) (bots.Event, bool) {
	if user == nil {
		return bots.Event{}, false
	}
	departure := bots.MemberLeft{IsRemoved: actor != nil && actor.ID != user.ID}
	return bots.Event{Address: bots.Address{Chat: toChat(chat)}, From: b.toPerson(user), Action: departure}, true
}

// findDepartedUser returns the user of member if they are no longer in the chat, and otherwise nil.
func findDepartedUser(member models.ChatMember) *models.User {
	switch {
	case member.Left != nil:
		return member.Left.User
	case member.Banned != nil:
		return member.Banned.User
	case member.Restricted != nil && !member.Restricted.IsMember:
		return member.Restricted.User
	}
	return nil
}

// generalTopicID is Telegram's reserved ID for the General topic. A group without topics uses it too, so the ID stays
// valid if topics are enabled.
const generalTopicID = "1"

func toCommunityID(chatID bots.ChatID) bots.CommunityID { return Name.NewCommunityID(string(chatID)) }

// toCommunity returns the group that contains message, with the membership of sender.
func (b *Bot) toCommunity(message *models.Message, sender bots.UserID) bots.Community {
	chat := toChat(message.Chat)
	if chat.Private {
		return bots.Community{}
	}
	topic := bots.NamedID{ID: generalTopicID}
	if message.IsTopicMessage {
		topic.ID = strconv.Itoa(message.MessageThreadID)
	}
	if topicRoot := message.ReplyToMessage; topicRoot != nil && topicRoot.ForumTopicCreated != nil {
		topic.Name = topicRoot.ForumTopicCreated.Name
	}
	return bots.Community{
		ID: toCommunityID(chat.ID), Name: bots.Lazy[string]{Value: message.Chat.Title}, Channel: topic,
		SenderMembership: bots.Lazy[bots.Member]{Fetch: func(ctx context.Context) (bots.Member, error) {
			return b.fetchMember(ctx, chat.ID, parseUserID(sender))
		}},
	}
}

// fetchMember lists the administrators, because getChatMember is reliable only for a bot that is one.
func (b *Bot) fetchMember(ctx context.Context, chatID bots.ChatID, userID int64) (bots.Member, error) {
	admins, err := b.api.GetChatAdministrators(ctx, &bot.GetChatAdministratorsParams{ChatID: string(chatID)})
	return bots.Member{IsAdmin: slices.ContainsFunc(admins, func(m models.ChatMember) bool {
		return m.Owner != nil && m.Owner.User != nil && m.Owner.User.ID == userID || m.Administrator != nil && m.Administrator.User.ID == userID
	})}, b.reportMigration(chatID, b.translateError(err))
}

// extractTextMentions returns the text or caption of message with its text_mention entities blanked, and their users,
// who may have no username. Entity offsets are in UTF-16 code units.
func (b *Bot) extractTextMentions(message *models.Message) (string, []bots.Person) {
	codeUnits := utf16.Encode([]rune(cmp.Or(message.Text, message.Caption)))
	var people []bots.Person
	for _, entity := range slices.Concat(message.Entities, message.CaptionEntities) {
		if entity.Type != models.MessageEntityTypeTextMention || entity.User == nil {
			continue
		}
		people = append(people, b.toPerson(entity.User))
		for i := max(entity.Offset, 0); i < min(entity.Offset+entity.Length, len(codeUnits)); i++ {
			codeUnits[i] = ' '
		}
	}
	return string(utf16.Decode(codeUnits)), people
}

// inferSenderKinds sets the Kind of people in place. It relies on bot usernames ending in "bot", because Telegram cannot
// look up a username.
func (b *Bot) inferSenderKinds(people []bots.Person) []bots.Person {
	for i, person := range people {
		if strings.EqualFold(person.Handle, b.self.Load().Username) {
			people[i].Kind = bots.PersonThisBot
		} else if strings.HasSuffix(strings.ToLower(person.Handle), "bot") {
			people[i].Kind = bots.PersonOtherBot
		}
	}
	return people
}

func (b *Bot) toSender(message *models.Message) bots.Person {
	if message.SenderChat != nil {
		return bots.Person{Kind: bots.PersonAnonymousSender}
	}
	return b.toPerson(message.From)
}

func (b *Bot) toPerson(user *models.User) bots.Person {
	person := bots.Person{
		ID:   Name.NewUserID(strconv.FormatInt(user.ID, 10)),
		Name: strings.TrimSpace(user.FirstName + " " + user.LastName), Handle: user.Username,
	}
	if user.ID == b.self.Load().ID {
		person.Kind = bots.PersonThisBot
	} else if user.IsBot {
		person.Kind = bots.PersonOtherBot
	}
	return person
}
