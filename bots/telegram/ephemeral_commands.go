package telegram

import (
	"context"

	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

// ephemeralSend addresses and authorizes an ephemeral message. It is zero for a public one.
type ephemeralSend struct {
	params *models.EphemeralMessageParameters
	// commandID is the ephemeral message to reply to, if params has no callback query.
	commandID int
}

// newEphemeralResponder responds to command, which only its sender can see, in the same way.
func (b *Bot) newEphemeralResponder(command *models.Message) bots.Responder {
	post := func(ctx context.Context, screen bots.Screen) (bots.MessageID, error) {
		send := ephemeralSend{&models.EphemeralMessageParameters{ReceiverUserID: command.From.ID}, command.EphemeralMessageID}
		sent, err := b.sendScreen(ctx, toChatWithTopic(command), screen, send)
		if err != nil {
			return "", err
		}
		return formatEphemeralID(command.From.ID, sent.EphemeralMessageID), nil
	}
	return bots.Responder{PostEphemeral: post, IsNoteRateLimited: true, Notify: func(ctx context.Context, note bots.Note) (err error) {
		if len(note.Text) > 0 {
			_, err = post(ctx, bots.Screen{Text: note.Text})
		}
		return err
	}}
}
