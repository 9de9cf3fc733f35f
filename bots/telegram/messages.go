package telegram

import (
	"bytes"
	"context"
	_ "embed" // For placeholderPNG.
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

func formatChatID(id int64) bots.ChatID { return bots.ChatID(strconv.FormatInt(id, 10)) }

func formatMessageID(id int) bots.MessageID { return bots.MessageID(strconv.Itoa(id)) }

// parseIntID parses an ID that this adapter formatted. An empty id returns 0, which the library omits from a request.
func parseIntID[ID ~string](id ID) int {
	n, _ := strconv.Atoi(string(id))
	return n
}

// Post implements bots.Platform.
func (b *Bot) Post(ctx context.Context, address bots.Address, screen bots.Screen) (bots.MessageID, error) {
	if address.Viewer != "" {
		return "", fmt.Errorf("%w: an ephemeral message requires a callback query", bots.ErrMessageNotFound)
	}
	if isInlineChat(address.Chat) {
		return "", fmt.Errorf("%w: a bot cannot post in an inline chat", bots.ErrMessageNotFound)
	}
	sent, err := b.sendScreen(ctx, address.Chat, screen, ephemeralSend{})
	if err != nil {
		return "", b.reportMigration(address.Chat.ID, err)
	}
	if screen.Picture != nil {
		b.mediaMessages.Add(messageKey{address.Chat.ID, formatMessageID(sent.ID)}, struct{}{})
	}
	return formatMessageID(sent.ID), nil
}

// sendScreen sends screen to chat, or to a single member if ephemeralParams is not nil.
func (b *Bot) sendScreen(ctx context.Context, chat bots.Chat, screen bots.Screen, ephemeral ephemeralSend) (*models.Message, error) {
	to, ephemeralParams := toDestination(chat), ephemeral.params
	if ephemeral.commandID != 0 {
		to.reply = &models.ReplyParameters{EphemeralMessageID: ephemeral.commandID}
	}
	text, buttons := b.formatHTML(screen.Text, chat), newReplyMarkup(screen.Buttons)
	if screen.Picture == nil {
		sent, err := b.api.SendMessage(ctx, &bot.SendMessageParams{
			ChatID: to.chatID, MessageThreadID: to.threadID, DirectMessagesTopicID: to.directMessagesTopicID, ReplyParameters: to.reply,
			Text: text, ParseMode: models.ParseModeHTML, ReplyMarkup: buttons,
			LinkPreviewOptions: noLinkPreview, EphemeralMessageParameters: ephemeralParams,
		})
		return sent, b.translateError(err)
	}
	return b.sendPicture(screen.Picture, func(m mediaSource) (*models.Message, error) {
		if m.isAnimated {
			return b.api.SendAnimation(ctx, &bot.SendAnimationParams{
				ChatID: to.chatID, MessageThreadID: to.threadID, DirectMessagesTopicID: to.directMessagesTopicID, ReplyParameters: to.reply,
				Animation: m.toInputFile(), Caption: text, ParseMode: models.ParseModeHTML, ReplyMarkup: buttons,
				EphemeralMessageParameters: ephemeralParams,
			})
		}
		return b.api.SendPhoto(ctx, &bot.SendPhotoParams{
			ChatID: to.chatID, MessageThreadID: to.threadID, DirectMessagesTopicID: to.directMessagesTopicID, ReplyParameters: to.reply,
			Photo: m.toInputFile(), Caption: text, ParseMode: models.ParseModeHTML, ReplyMarkup: buttons,
			EphemeralMessageParameters: ephemeralParams,
		})
	})
}

// newMediaEditToken marks messageID as a photo or an animation, which saves a failed call on edit. It includes the ID
// because an ephemeral message inherits the edit token of the pressed message.
func newMediaEditToken(messageID bots.MessageID) bots.EditToken {
	return bots.EditToken("photo:" + messageID)
}

type messageKey struct {
	chatID    bots.ChatID
	messageID bots.MessageID
}

// editMethods holds the alternative API calls that write one screen to one message.
type editMethods struct {
	editText, editCaption func() error
	editMedia             mediaSendFunc
}

// Edit implements bots.Platform.
func (b *Bot) Edit(ctx context.Context, address bots.Address, screen bots.Screen, scope bots.EditScope) (err error) {
	switch {
	case address.Viewer != "":
		err = b.editEphemeral(ctx, address, screen, scope)
	case isInlineChat(address.Chat):
		err = b.editInline(ctx, address, screen)
	default:
		err = b.editPublic(ctx, address, screen, scope)
	}
	if errors.Is(err, errNotModified) {
		return nil
	}
	return err
}

// applyEdit calls whichever of methods suits both picture and the type of the message at address.
func (b *Bot) applyEdit(methods editMethods, address bots.Address, picture *bots.Picture, scope bots.EditScope) error {
	editAsMedia := func(picture *bots.Picture) error {
		if scope == bots.EditExceptPicture {
			return b.translateError(methods.editCaption())
		}
		_, err := b.sendPicture(picture, methods.editMedia)
		return err
	}
	if picture != nil {
		return editAsMedia(picture)
	}
	firstAttempt, fallback := func() error { return b.translateError(methods.editText()) }, func() error { return editAsMedia(placeholderPicture) }
	key := messageKey{address.Chat.ID, address.Message}
	isMedia := address.EditToken == newMediaEditToken(address.Message) || b.mediaMessages.Contains(key)
	if isMedia {
		firstAttempt, fallback = fallback, firstAttempt
	}
	err := firstAttempt()
	if errors.Is(err, errWrongEditMethod) {
		if !isMedia {
			b.mediaMessages.Add(key, struct{}{})
		}
		err = fallback()
	}
	if errors.Is(err, bots.ErrNoPictures) {
		return fmt.Errorf("%w: it is a media message, and the chat no longer allows photos", bots.ErrMessageNotFound)
	}
	return err
}

func (b *Bot) editPublic(ctx context.Context, address bots.Address, screen bots.Screen, scope bots.EditScope) error {
	chatID, messageID := string(address.Chat.ID), parseIntID(address.Message)
	if messageID == 0 {
		return fmt.Errorf("%w: %q is not a public message ID", bots.ErrMessageNotFound, address.Message)
	}
	text, buttons := b.formatHTML(screen.Text, address.Chat), newReplyMarkup(screen.Buttons)
	return b.applyEdit(editMethods{
		editText: func() error {
			_, err := b.api.EditMessageText(ctx, &bot.EditMessageTextParams{
				ChatID: chatID, MessageID: messageID, Text: text, ParseMode: models.ParseModeHTML, LinkPreviewOptions: noLinkPreview, ReplyMarkup: buttons,
			})
			return err
		},
		editCaption: func() error {
			_, err := b.api.EditMessageCaption(ctx, &bot.EditMessageCaptionParams{
				ChatID: chatID, MessageID: messageID, Caption: text, ParseMode: models.ParseModeHTML, ReplyMarkup: buttons,
			})
			return err
		},
		editMedia: func(m mediaSource) (*models.Message, error) {
			return b.api.EditMessageMedia(ctx, &bot.EditMessageMediaParams{
				ChatID: chatID, MessageID: messageID, Media: m.toInputMedia(text), ReplyMarkup: buttons,
			})
		},
	}, address, screen.Picture, scope)
}

// formatEphemeralID includes receiverID, because id may equal that of a public message or another member's message.
func formatEphemeralID(receiverID int64, id int) bots.MessageID {
	return bots.MessageID(fmt.Sprint(receiverID, "/", id))
}

func (b *Bot) editEphemeral(ctx context.Context, address bots.Address, screen bots.Screen, scope bots.EditScope) error {
	encodedReceiverID, encodedID, _ := strings.Cut(string(address.Message), "/")
	chatID, receiverID, ephemeralID := string(address.Chat.ID), parseUserID(address.Viewer), parseIntID(encodedID)
	if !b.supportsEphemeral.Load() {
		return errEphemeralUnsupported
	}
	if encodedReceiverID != address.Viewer.LocalID() || ephemeralID == 0 {
		return fmt.Errorf("%w: %q is not an ephemeral message ID of this viewer", bots.ErrMessageNotFound, address.Message)
	}
	text, buttons := b.formatHTML(screen.Text, address.Chat), newInlineKeyboard(screen.Buttons)
	err := b.applyEdit(editMethods{
		editText: func() error {
			_, err := b.api.EditEphemeralMessageText(ctx, &bot.EditEphemeralMessageTextParams{
				ChatID: chatID, ReceiverUserID: receiverID, EphemeralMessageID: ephemeralID, Text: text, ParseMode: models.ParseModeHTML,
				LinkPreviewOptions: noLinkPreview, ReplyMarkup: buttons,
			})
			return err
		},
		editCaption: func() error {
			_, err := b.api.EditEphemeralMessageCaption(ctx, &bot.EditEphemeralMessageCaptionParams{
				ChatID: chatID, ReceiverUserID: receiverID, EphemeralMessageID: ephemeralID, Caption: text, ParseMode: models.ParseModeHTML, ReplyMarkup: buttons,
			})
			return err
		},
		editMedia: func(m mediaSource) (*models.Message, error) {
			_, err := b.api.EditEphemeralMessageMedia(ctx, &bot.EditEphemeralMessageMediaParams{
				ChatID: chatID, ReceiverUserID: receiverID, EphemeralMessageID: ephemeralID, Media: m.toInputMedia(text), ReplyMarkup: buttons,
			})
			// The result is only true, so there is no file_id to cache.
			return &models.Message{}, err
		},
	}, address, screen.Picture, scope)
	// The error for a deleted ephemeral message is undocumented, so any rejection without a fallback counts as one.
	if errors.Is(err, bots.ErrRejected) && !errors.Is(err, bots.ErrNoPictures) && !errors.Is(err, bots.ErrNoAnimations) && !errors.Is(err, bots.ErrMessageNotFound) {
		return fmt.Errorf("%w: %w", bots.ErrMessageNotFound, err)
	}
	return err
}

// parseUserID returns an int64, because a user ID can overflow a 32-bit int.
func parseUserID(user bots.UserID) int64 {
	n, _ := strconv.ParseInt(user.LocalID(), 10, 64)
	return n
}

// fileKey includes the media type, because a file_id is valid for only one type.
type fileKey struct {
	pictureKey string
	isAnimated bool
}

// mediaSource is a photo or an animation: either the fileID of an earlier upload, or a new upload.
type mediaSource struct {
	isAnimated bool
	fileID     string
	upload     io.Reader
}

func (m mediaSource) filename() string {
	if m.isAnimated {
		return "board.gif"
	}
	return "board.png"
}

func (m mediaSource) toInputFile() models.InputFile {
	if m.upload == nil {
		return &models.InputFileString{Data: m.fileID}
	}
	return &models.InputFileUpload{Filename: m.filename(), Data: m.upload}
}

func (m mediaSource) toInputMedia(caption string) models.InputMedia {
	source := m.fileID
	if m.upload != nil {
		source = "attach://" + m.filename()
	}
	if m.isAnimated {
		return &models.InputMediaAnimation{Media: source, MediaAttachment: m.upload, Caption: caption, ParseMode: models.ParseModeHTML}
	}
	return &models.InputMediaPhoto{Media: source, MediaAttachment: m.upload, Caption: caption, ParseMode: models.ParseModeHTML}
}

type mediaSendFunc func(mediaSource) (*models.Message, error)

// sendPicture calls send with the cached file_id of picture, or uploads it if that is missing or invalid.
func (b *Bot) sendPicture(picture *bots.Picture, send mediaSendFunc) (*models.Message, error) {
	m := mediaSource{isAnimated: picture.GIF != nil}
	key := fileKey{picture.Key, m.isAnimated}
	if fileID, isCached := b.fileIDs.Get(key); isCached {
		sent, err := send(mediaSource{isAnimated: m.isAnimated, fileID: fileID})
		if err = b.translateError(err); !errors.Is(err, errUnknownFileID) {
			return sent, err
		}
		b.fileIDs.Remove(key)
	}
	if m.isAnimated {
		m.upload = bytes.NewReader(picture.GIF)
	} else {
		m.upload = new(net.Buffers(picture.PNG()))
	}
	sent, err := send(m)
	switch {
	case err != nil:
	case sent.Animation != nil:
		b.fileIDs.Add(key, sent.Animation.FileID)
	case len(sent.Photo) > 0:
		b.fileIDs.Add(key, sent.Photo[len(sent.Photo)-1].FileID)
	}
	return sent, b.translateError(err)
}

// placeholderPNG is a gradient of 640×40 pixels. Telegram rejects a photo whose aspect ratio exceeds 20.
//
//go:embed placeholder.png
var placeholderPNG []byte

// placeholderPicture is used for a screen without a picture, because a media message cannot become a text message.
var placeholderPicture = &bots.Picture{Key: "telegram banner", PNG: func() [][]byte { return [][]byte{placeholderPNG} }}
