package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
)

const (
	defaultAttachmentSizeLimit = 10 << 20
	// maxAttachmentSize leaves 1 MiB of the 25 MiB request limit for the other parts.
	maxAttachmentSize = 24 << 20
	// maxUndeferredFileSize takes about a second to upload at 2 Mbit/s.
	maxUndeferredFileSize = 256 << 10
)

type responder struct {
	deferral
	bot                 *Bot
	address             bots.Address
	sender              bots.UserID
	language            bots.Language
	callbackPath        string
	attachmentSizeLimit int
	// Each is set after the first attempt to create a public or ephemeral message, which may then exist.
	isPublicAttempted, isEphemeralAttempted atomic.Bool
}

type deferredMessage struct {
	Flags discordgo.MessageFlags `json:"flags"`
}

type responseData interface {
	messagePayload | deferredMessage | modal
}

type interactionResponse[Data responseData] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *Data                             `json:"data,omitempty"`
}

// newResponder starts the deferral of i, which ends with ctx.
func (b *Bot) newResponder(ctx context.Context, i *interaction, address bots.Address, sender bots.UserID) (_ bots.Responder, acknowledged <-chan struct{}) {
	r := &responder{
		bot: b, address: address, sender: sender, language: i.Locale, callbackPath: "/interactions/" + i.ID + "/" + i.Token + "/callback",
		attachmentSizeLimit: min(cmp.Or(i.AttachmentSizeLimit, defaultAttachmentSizeLimit), maxAttachmentSize),
	}
	methods := bots.Responder{Notify: r.notify, PostEphemeral: r.postEphemeral, SendFile: r.sendFile}
	if address.Message == "" {
		methods.Show = r.postPublic
	} else {
		methods.Show, methods.Post = r.updateMessage, r.postPublic
	}
	if i.Type == discordgo.InteractionMessageComponent {
		methods.PromptText = r.promptText
	}
	r.start(ctx, r.sendDeferred)
	return methods, r.acknowledged
}

// sendDeferred acknowledges a press. For a command it creates a loading message, which is ephemeral because the
// response may turn out to be private.
func (r *responder) sendDeferred(ctx context.Context) error {
	if r.address.Message != "" {
		return r.sendInPlace(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil, upload{})
	}
	return r.sendCallback(ctx, discordgo.InteractionResponseDeferredChannelMessageWithSource, &deferredMessage{discordgo.MessageFlagsEphemeral}, upload{}, nil)
}

func (r *responder) notify(ctx context.Context, note bots.Note) error {
	if len(note.Text) == 0 {
		return r.respondInPlace(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil, upload{})
	}
	body, _ := newMessagePayload(bots.Screen{Text: note.Text}, bots.EditExceptPicture)
	body.Flags = discordgo.MessageFlagsEphemeral
	return r.respondWithMessage(ctx, body, upload{})
}

// respondWithMessage responds with a new message whose ID is not needed.
func (r *responder) respondWithMessage(ctx context.Context, body messagePayload, file upload) error {
	return r.respond(ctx, func(ctx context.Context) error {
		return r.sendCallback(ctx, discordgo.InteractionResponseChannelMessageWithSource, &body, file, nil)
	}, func() error { return r.createDeferredMessage(ctx, body, file, nil) })
}

// createDeferredMessage creates a message after sendDeferred.
func (r *responder) createDeferredMessage(ctx context.Context, body messagePayload, file upload, result any) error {
	followUp := restRequest{method: http.MethodPost, payload: body, upload: file}
	switch {
	case r.address.Message != "":
		return r.callWebhook(ctx, followUp, result)
	case body.Flags == discordgo.MessageFlagsEphemeral:
		body.Flags = 0
		return r.callWebhook(ctx, restRequest{method: http.MethodPatch, path: originalMessagePath, payload: body, upload: file}, result)
	}
	// Until the loading message has been edited, a follow-up replaces it and stays ephemeral.
	if err := r.callWebhook(ctx, restRequest{method: http.MethodPatch, path: originalMessagePath, payload: placeholderMessage}, nil); err != nil {
		return err
	}
	if err := r.callWebhook(ctx, followUp, result); err != nil {
		return err
	}
	// After an error the placeholder remains, and only the sender sees it.
	_ = r.callWebhook(ctx, restRequest{method: http.MethodDelete, path: originalMessagePath}, nil)
	return nil
}

func (r *responder) callWebhook(ctx context.Context, request restRequest, result any) error {
	return r.bot.callWebhook(ctx, r.address.EditToken, request, result)
}

func (r *responder) promptText(ctx context.Context, prompt bots.Prompt) error {
	return r.respond(ctx, func(ctx context.Context) error {
		return r.sendCallback(ctx, discordgo.InteractionResponseModal, newModal(prompt), upload{}, nil)
	}, func() error { return errAlreadyAcknowledged })
}

// SendFile implements bots.FileSender with an ephemeral follow-up. It fails unless the press was acknowledged and its token
// has not expired.
func (b *Bot) SendFile(ctx context.Context, pressed bots.Address, file bots.File) error {
	body, err := newFilePayload(file, defaultAttachmentSizeLimit)
	if err != nil {
		return err
	}
	return b.callWebhook(ctx, pressed.EditToken, restRequest{method: http.MethodPost, payload: body, upload: newFileUpload(file)}, nil)
}

func newFilePayload(file bots.File, sizeLimit int) (messagePayload, error) {
	if len(file.Data) > sizeLimit {
		return messagePayload{}, fmt.Errorf("%w: the file has %d bytes, but an attachment may have at most %d", bots.ErrRejected, len(file.Data), sizeLimit)
	}
	return messagePayload{Components: []component{}, Attachments: []attachment{{ID: "0", Filename: file.Name}}, Flags: discordgo.MessageFlagsEphemeral}, nil
}

func (r *responder) sendFile(ctx context.Context, file bots.File) error {
	body, err := newFilePayload(file, r.attachmentSizeLimit)
	if err != nil {
		return err
	}
	if len(file.Data) > maxUndeferredFileSize {
		r.deferNow(ctx)
	}
	return r.respondWithMessage(ctx, body, newFileUpload(file))
}

func (r *responder) updateMessage(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
	body, picture := newMessagePayload(screen, screen.EditScope())
	return r.address.Message, r.respondInPlace(ctx, discordgo.InteractionResponseUpdateMessage, &body, picture)
}

func (r *responder) postEphemeral(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
	created, err := r.createMessage(ctx, screen, discordgo.MessageFlagsEphemeral, &r.isEphemeralAttempted)
	if err == nil && !created.isEphemeral() {
		return "", errAlreadyAcknowledged
	}
	return created.ID, err
}

func (r *responder) postPublic(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
	created, err := r.createMessage(ctx, screen, 0, &r.isPublicAttempted)
	switch {
	case err != nil || !created.isEphemeral():
		return created.ID, err
	case !r.address.Chat.InteractionOnly:
		return "", errAlreadyAcknowledged
	case len(screen.Buttons) == 0:
		// Discord forced it to be ephemeral, but it has no buttons and the sender can read it.
		return created.ID, nil
	default:
		return "", r.replaceWithEphemeralNotice(ctx, created.ID)
	}
}

func (r *responder) createMessage(ctx context.Context, screen bots.Screen, flags discordgo.MessageFlags, attempted *atomic.Bool) (created messageMetadata, err error) {
	body, picture := newMessagePayload(screen, bots.EditAll)
	body.Flags = flags
	isRetry := attempted.Swap(true)
	err = r.respond(ctx, func(ctx context.Context) (err error) {
		created, err = r.sendNewMessage(ctx, body, picture, isRetry)
		return err
	}, func() error { return r.createDeferredMessage(ctx, body, picture, &created) })
	return created, err
}

// sendNewMessage responds with a new message, which becomes the target of the edit token. On a retry after a lost HTTP
// response, it returns the message that the first attempt created.
func (r *responder) sendNewMessage(ctx context.Context, body messagePayload, picture upload, isRetry bool) (messageMetadata, error) {
	var response struct {
		Resource struct {
			Message messageMetadata `json:"message"`
		} `json:"resource"`
	}
	err := r.sendCallback(ctx, discordgo.InteractionResponseChannelMessageWithSource, &body, picture, &response)
	created := response.Resource.Message
	if err == nil {
		r.bot.tokens.addTarget(created.ID, r.address.EditToken, created)
	} else if isRetry && errors.Is(err, errAlreadyAcknowledged) {
		if created, err = r.bot.resolveEditToken(ctx, bots.Address{EditToken: r.address.EditToken}); err == nil && (created.ID == "" || created.ID == r.address.Message) {
			return messageMetadata{}, errAlreadyAcknowledged
		}
	}
	return created, err
}

// respondInPlace edits the pressed message, or only acknowledges the press if body is nil.
func (r *responder) respondInPlace(ctx context.Context, responseType discordgo.InteractionResponseType, body *messagePayload, picture upload) error {
	return r.respond(ctx, func(ctx context.Context) error { return r.sendInPlace(ctx, responseType, body, picture) }, func() error {
		if body == nil {
			return nil
		}
		return r.callWebhook(ctx, restRequest{method: http.MethodPatch, path: originalMessagePath, payload: body, upload: picture}, nil)
	})
}

// sendInPlace responds without creating a message, so the edit token targets the pressed message.
func (r *responder) sendInPlace(ctx context.Context, responseType discordgo.InteractionResponseType, body *messagePayload, picture upload) error {
	err := r.sendCallback(ctx, responseType, body, picture, nil)
	if err == nil {
		pressed := messageMetadata{ID: r.address.Message}
		if r.address.Viewer != "" {
			pressed.Flags = discordgo.MessageFlagsEphemeral
		}
		r.bot.tokens.addTarget(pressed.ID, r.address.EditToken, pressed)
	}
	return err
}

func (r *responder) sendCallback[Data responseData](ctx context.Context, responseType discordgo.InteractionResponseType, data *Data, file upload, result any) error {
	request := restRequest{method: http.MethodPost, path: r.callbackPath, payload: interactionResponse[Data]{responseType, data}, upload: file}
	if result != nil {
		request.path += "?with_response=true"
	}
	return r.bot.rest.callWithInteractionToken(ctx, request, result)
}

// replaceWithEphemeralNotice replaces message id, which Discord forced to be ephemeral, with an explanation. It always
// returns errForcedEphemeral.
func (r *responder) replaceWithEphemeralNotice(ctx context.Context, id bots.MessageID) error {
	address := bots.Address{Chat: r.address.Chat, Message: id, EditToken: r.address.EditToken, Viewer: r.sender}
	notice := r.bot.options.Translations.LookupAdapterStrings(Name, r.language).Entries["forced_ephemeral"]
	return errors.Join(errForcedEphemeral, r.bot.Edit(ctx, address, bots.Screen{Text: bots.Text{{Text: notice}}}, bots.EditAll))
}
