package web

import (
	"context"

	"noughts/bots"
)

// OpenPrivateChat implements bots.Platform.
func (*Page) OpenPrivateChat(_ context.Context, user bots.UserID) (bots.Chat, error) {
	return bots.Chat{ID: bots.ChatID(user), Private: true}, nil
}
