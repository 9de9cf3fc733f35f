package discord

import (
	"context"
	"net/http"

	"noughts/bots"
)

// OpenPrivateChat implements bots.Platform.
func (b *Bot) OpenPrivateChat(ctx context.Context, user bots.UserID) (bots.Chat, error) {
	var channel struct {
		ID bots.ChatID `json:"id"`
	}
	err := b.rest.callWithBotToken(ctx, restRequest{method: http.MethodPost, path: "/users/@me/channels", payload: struct {
		RecipientID string `json:"recipient_id"`
	}{user.LocalID()}}, &channel)
	return bots.Chat{ID: channel.ID, Private: true}, err
}
