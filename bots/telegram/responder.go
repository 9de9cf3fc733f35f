package telegram

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"html"
	"net/url"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"noughts/bots"
	"noughts/bots/adapter"
)

// responder answers one callback query. Its methods may be retried, but not called concurrently.
type responder struct {
	bot             *Bot
	callbackQueryID string
	presser         bots.Person
	address         bots.Address

	// These prevent a retry from sending its message twice.
	sentEphemeralID          bots.MessageID
	isPromptSent, isFileSent bool
}

func (r *responder) notify(ctx context.Context, note bots.Note) error {
	_, err := r.bot.api.AnswerCallbackQuery(ctx, &bot.AnswerCallbackQueryParams{
		CallbackQueryID: r.callbackQueryID, Text: r.bot.formatCallbackText(note.Text, r.address.Chat), ShowAlert: note.Persistent,
	})
	return r.bot.translateError(err)
}

// acknowledge is called after a send, so that a failed send leaves the query open for an error note. It ignores
// bots.ErrRejected, which means that the query is already answered or has expired.
func (r *responder) acknowledge(ctx context.Context) error {
	if err := r.notify(ctx, bots.Note{}); !errors.Is(err, bots.ErrRejected) {
		return err
	}
	return nil
}

// postEphemeral passes callbackQueryID, which authorizes the ephemeral message.
func (r *responder) postEphemeral(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
	if r.sentEphemeralID == "" {
		// A self-hosted server can be downgraded while the bot runs.
		if err := r.bot.detectEphemeralSupport(ctx); err != nil {
			return "", err
		} else if !r.bot.SupportsEphemeral() {
			return "", errEphemeralUnsupported
		}
		receiverID := parseUserID(r.presser.ID)
		sent, err := r.bot.sendScreen(ctx, r.address.Chat, screen, ephemeralSend{params: &models.EphemeralMessageParameters{ReceiverUserID: receiverID, CallbackQueryID: r.callbackQueryID}})
		if err != nil {
			return "", err
		}
		r.sentEphemeralID = formatEphemeralID(receiverID, sent.EphemeralMessageID)
	}
	return r.sentEphemeralID, r.acknowledge(ctx)
}

func (r *responder) promptText(ctx context.Context, prompt bots.Prompt) error {
	if !r.isPromptSent {
		if _, err := r.bot.api.SendMessage(ctx, r.bot.newPromptParams(prompt, r.presser, r.address)); err != nil {
			return r.bot.translateError(err)
		}
		r.isPromptSent = true
	}
	return r.acknowledge(ctx)
}

// SendFile implements bots.FileSender.
func (b *Bot) SendFile(ctx context.Context, pressed bots.Address, file bots.File) error {
	_, err := b.api.SendDocument(ctx, &bot.SendDocumentParams{
		ChatID: string(pressed.Chat.ID), MessageThreadID: parseIntID(pressed.Chat.Topic),
		Document: &models.InputFileUpload{Filename: file.Name, Data: bytes.NewReader(file.Data)},
	})
	return b.translateError(err)
}

func (r *responder) sendFile(ctx context.Context, file bots.File) error {
	if !r.isFileSent {
		if err := r.bot.SendFile(ctx, r.address, file); err != nil {
			return err
		}
		r.isFileSent = true
	}
	return r.acknowledge(ctx)
}

// promptState is encoded in a link in the prompt, because any replica may receive the reply. The link only opens the
// bot.
type promptState struct {
	// userID is the user who pressed a button on messageID. viewerID is set if that message is ephemeral.
	userID, viewerID bots.UserID
	messageID        bots.MessageID
	editToken        bots.EditToken
	buttonData       bots.ButtonData
}

// The value of promptStateParameter is base64url, which no client re-encodes.
const promptStateParameter = "ask"

func (s promptState) encode() string {
	fields := []string{string(s.userID), string(s.viewerID), string(s.messageID), string(s.editToken), string(s.buttonData)}
	return base64.RawURLEncoding.EncodeToString([]byte(strings.Join(fields, " ")))
}

func decodePromptState(link string) (promptState, bool) {
	parsedURL, err := url.Parse(link)
	if err != nil {
		return promptState{}, false
	}
	decoded, err := base64.RawURLEncoding.DecodeString(parsedURL.Query().Get(promptStateParameter))
	fields := strings.SplitN(string(decoded), " ", 5)
	if err != nil || len(fields) != 5 {
		return promptState{}, false
	}
	return promptState{bots.UserID(fields[0]), bots.UserID(fields[1]), bots.MessageID(fields[2]), bots.EditToken(fields[3]), bots.ButtonData(fields[4])}, true
}

// newPromptParams returns a ForceReply message for presser. Privacy mode delivers replies to the bot.
func (b *Bot) newPromptParams(prompt bots.Prompt, presser bots.Person, address bots.Address) *bot.SendMessageParams {
	link := b.formatBotLink(promptStateParameter, promptState{presser.ID, address.Viewer, address.Message, address.EditToken, prompt.Data}.encode())
	text := formatAnchor(link, "✏️") + " " + html.EscapeString(prompt.Text)
	if !address.Chat.Private {
		// Selective is documented only for an @username; a mention by ID is the fallback for users without one.
		mention := bots.Span{Style: bots.StyleMention, Text: "@" + presser.Handle}
		if presser.Handle == "" {
			mention.Text, mention.User = presser.Name, presser.ID
		}
		text = b.formatHTML(bots.Text{mention}, address.Chat) + "\n" + text
	}
	to := toDestination(address.Chat)
	return &bot.SendMessageParams{
		ChatID: to.chatID, MessageThreadID: to.threadID, DirectMessagesTopicID: to.directMessagesTopicID, ReplyParameters: to.reply,
		Text: text, ParseMode: models.ParseModeHTML, LinkPreviewOptions: noLinkPreview,
		ReplyMarkup: models.ForceReply{ForceReply: true, InputFieldPlaceholder: prompt.Text, Selective: !address.Chat.Private},
	}
}

// findPromptState decodes the state in message. Any user can copy a prompt, so the sender must be the bot.
func (b *Bot) findPromptState(message *models.Message) (promptState, bool) {
	if message == nil || message.From == nil || message.From.ID != b.self.Load().ID {
		return promptState{}, false
	}
	for _, entity := range message.Entities {
		if state, ok := decodePromptState(entity.URL); ok {
			return state, true
		}
	}
	return promptState{}, false
}

// toPromptReplyEvent makes event a press on state.messageID. It returns false unless the sender is state.userID.
func (b *Bot) toPromptReplyEvent(event bots.Event, message *models.Message, state promptState) (bots.Event, bool) {
	text, mentioned := b.extractTextMentions(message)
	event.Address.Message, event.Address.Viewer, event.Address.EditToken = state.messageID, state.viewerID, state.editToken
	event.Action = bots.Press{Data: state.buttonData, Reply: &bots.Reply{
		Text: strings.TrimSpace(message.Text), SelectedUsers: append(b.inferSenderKinds(adapter.ParseMentions(text)), mentioned...),
	}}
	return event, event.From.ID == state.userID
}
