package discord

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
)

type messageMetadata struct {
	ID    bots.MessageID         `json:"id"`
	Flags discordgo.MessageFlags `json:"flags"`
}

func (m messageMetadata) isEphemeral() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }

// Post implements bots.Platform. An address.EditToken means that an interaction response appeared to fail; if it did
// create a message, Post edits that message instead of posting a duplicate.
func (b *Bot) Post(ctx context.Context, address bots.Address, screen bots.Screen) (bots.MessageID, error) {
	if address.Viewer != "" {
		return "", errEphemeralUnreachable
	}
	body, picture := newMessagePayload(screen, bots.EditAll)
	var created messageMetadata
	if err := b.editWithToken(ctx, address, body, picture, &created); !errors.Is(err, errTokenExpired) && !errors.Is(err, bots.ErrMessageNotFound) {
		return created.ID, err
	} else if address.Chat.InteractionOnly {
		return "", errNoChannelAccess
	}
	return b.postInChannel(ctx, address.Chat.ID, body, picture)
}

const maxNonceLength = 25

// postKey is equal for all attempts of one post. The first button identifies a board, whose text changes with its
// clock. A message without buttons is identified by its content.
type postKey struct {
	chat        bots.ChatID
	firstButton bots.ButtonData
	content     string
}

// unconfirmedPost is a post that failed, but may have created a message with content.
type unconfirmedPost struct {
	nonce, content string
}

// postInChannel reuses the nonce of an unconfirmed attempt, so that a retry creates no second message. The nonce is not
// derived from the message, because Discord would then also drop the repost of a deleted one.
func (b *Bot) postInChannel(ctx context.Context, chat bots.ChatID, body messagePayload, picture upload) (bots.MessageID, error) {
	key := postKey{chat: chat, content: body.Content}
	if len(body.Components) > 0 {
		key = postKey{chat: chat, firstButton: body.Components[0].Components[0].CustomID}
	}
	post, isRetry := b.unconfirmedPosts.Peek(key)
	if isRetry = isRetry && b.unconfirmedPosts.Remove(key); !isRetry {
		post = unconfirmedPost{rand.Text()[:maxNonceLength], body.Content}
	}
	bodyWithNonce := body
	bodyWithNonce.Nonce, bodyWithNonce.EnforceNonce = post.nonce, true
	var created messageMetadata
	err := b.rest.callWithBotToken(ctx, newChannelRequest(http.MethodPost, chat, "", bodyWithNonce, picture), &created)
	if err == nil && post.content != body.Content {
		err = b.rest.callWithBotToken(ctx, newChannelRequest(http.MethodPatch, chat, created.ID, body, picture), nil)
	}
	_, isRateLimited := errors.AsType[bots.RateLimitError](err)
	if err != nil && !errors.Is(err, bots.ErrRejected) && (isRetry || !isRateLimited) {
		b.unconfirmedPosts.Add(key, post)
	}
	return created.ID, err
}

// Edit implements bots.Platform.
func (b *Bot) Edit(ctx context.Context, address bots.Address, screen bots.Screen, scope bots.EditScope) error {
	body, picture := newMessagePayload(screen, scope)
	err := b.editMessage(ctx, address, body, picture)
	if !errors.Is(err, errThreadArchived) || address.Chat.InteractionOnly {
		return err
	}
	if err := b.unarchiveThread(ctx, address.Chat.ID); err != nil {
		return err
	}
	return b.editMessage(ctx, address, body, picture)
}

func (b *Bot) editMessage(ctx context.Context, address bots.Address, body messagePayload, picture upload) error {
	if err := b.editWithToken(ctx, address, body, picture, nil); !errors.Is(err, errTokenExpired) {
		return err
	} else if address.Viewer != "" {
		return errEphemeralUnreachable
	} else if address.Chat.InteractionOnly {
		return errNoChannelAccess
	}
	return b.rest.callWithBotToken(ctx, newChannelRequest(http.MethodPatch, address.Chat.ID, address.Message, body, picture), nil)
}

// unarchiveThread makes the messages of thread editable again. Only a member of the thread may modify it, but any post
// unarchives it too, and makes the bot a member.
func (b *Bot) unarchiveThread(ctx context.Context, thread bots.ChatID) error {
	path := "/channels/" + string(thread)
	err := b.rest.callWithBotToken(ctx, restRequest{method: http.MethodPatch, path: path, bucketKey: path, payload: discordgo.ChannelEdit{Archived: new(false)}}, nil)
	if !errors.Is(err, bots.ErrRejected) {
		return err
	}
	body := placeholderMessage
	body.Flags = discordgo.MessageFlagsSuppressNotifications
	id, err := b.postInChannel(ctx, thread, body, upload{})
	if err == nil {
		// The thread is unarchived even if the placeholder remains.
		_ = b.rest.callWithBotToken(ctx, newChannelRequest(http.MethodDelete, thread, id, nil, upload{}), nil)
	}
	return err
}

// newChannelRequest returns a request for message id or, if id is empty, for the messages of chat.
func newChannelRequest(method string, chat bots.ChatID, id bots.MessageID, payload any, picture upload) restRequest {
	path := "/channels/" + string(chat) + "/messages"
	if id != "" {
		path += "/" + string(id)
	}
	return restRequest{method: method, path: path, bucketKey: string(chat), payload: payload, upload: picture}
}
