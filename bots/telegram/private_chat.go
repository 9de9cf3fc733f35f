package telegram

import (
	"context"

	"noughts/bots"
)

// OpenPrivateChat implements bots.Platform. A private chat has its user's ID.
func (*Bot) OpenPrivateChat(_ context.Context, user bots.UserID) (bots.Chat, error) {
	return bots.Chat{ID: bots.ChatID(user.LocalID()), Private: true}, nil
}
