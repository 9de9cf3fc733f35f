package telegram

import (
	"context"
	"errors"

	"noughts/bots"
)

// maxQueuedMigrations bounds Bot.migrations. A dropped one is reported again by the next post to its chat.
const maxQueuedMigrations = 64

// newMigrationEvent describes the upgrade of the group from to the supergroup to. Telegram reports one upgrade by a
// service message in each chat and by an error for each send, in any order.
func newMigrationEvent(from, to bots.ChatID) bots.Event {
	return bots.Event{
		Platform: Name, Address: bots.Address{Chat: bots.Chat{ID: from}}, Community: bots.Community{ID: toCommunityID(from)},
		Action: bots.ChatMigrated{To: to, Community: toCommunityID(to)},
	}
}

// reportMigration queues an event if err, the result of a call for chatID, is a bots.ChatMigratedError. It returns err.
func (b *Bot) reportMigration(chatID bots.ChatID, err error) error {
	if migration, isMigrated := errors.AsType[bots.ChatMigratedError](err); isMigrated {
		select {
		case b.migrations <- newMigrationEvent(chatID, migration.To):
		default:
		}
	}
	return err
}

// dispatchMigrations passes the events of reportMigration to handle until ctx is done.
func (b *Bot) dispatchMigrations(ctx context.Context, handle bots.Handler) {
	for {
		select {
		case event := <-b.migrations:
			<-handle(event)
		case <-ctx.Done():
			return
		}
	}
}
