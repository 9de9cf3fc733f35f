package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"noughts/bots"
	"noughts/bots/discord"
	"noughts/bots/telegram"
	"noughts/bots/web"
	"noughts/engine/match"
	"noughts/store"
)

type exportCommand struct {
	User string `arg:"" help:"discord:ID, telegram:ID, or a name on the chat page."`
}

func (e exportCommand) Run(ctx context.Context, p process) (err error) {
	c, _, err := p.loadConfig()
	if err != nil {
		return err
	}
	db, err := store.OpenExisting(ctx, c.Database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	account, err := findAccount(ctx, db, e.User)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%s has no data of the user %q; write USER as discord:ID, telegram:ID or a name on the chat page", c.Database, e.User)
	} else if err != nil {
		return err
	}
	return db.Export(ctx, account, p.stdout)
}

// findAccount resolves user to an account that has data, or returns store.ErrNotFound.
func findAccount(ctx context.Context, db *store.Store, user string) (match.PlayerID, error) {
	prefix, id, hasPrefix := strings.Cut(user, ":")
	platform := bots.PlatformName(strings.ToLower(strings.TrimSpace(prefix)))
	if !hasPrefix || platform != discord.Name && platform != telegram.Name && platform != web.Name {
		person, err := db.FindPersonByHandle(ctx, string(web.Name), web.NormalizeHandle(user))
		return person.ID, err
	}
	account := match.PlayerID(platform.NewUserID(strings.TrimSpace(id)))
	hasData, err := db.HasAccountData(ctx, account)
	if err == nil && !hasData {
		err = store.ErrNotFound
	}
	return account, err
}
