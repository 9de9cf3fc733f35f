package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"noughts/bots"
	"noughts/bots/discord"
	"noughts/bots/telegram"
	"noughts/cmd/noughts/config"
)

type adapter interface {
	bots.Platform
	// Run returns when ctx is done, or with an error that only the operator can fix.
	Run(context.Context, bots.Handler) error
	// Mount adds the adapter's HTTP routes, if it has any.
	Mount(*http.ServeMux)
}

type remoteAdapter interface {
	adapter
	CheckToken(context.Context) (bots.TokenInfo, error)
}

var tokenHints = map[bots.PlatformName]string{
	discord.Name:  "set " + config.KeyDiscordToken.String() + " to the token under Bot in the Developer Portal",
	telegram.Name: "set " + config.KeyTelegramToken.String() + " to the token that @BotFather gives",
}

// wrapPlatformError prefixes err with platform. For a rejected token it adds how to fix it.
func wrapPlatformError(platform bots.PlatformName, err error) error {
	if errors.Is(err, bots.ErrInvalidToken) {
		return fmt.Errorf("%s: %w; %s", platform, bots.ErrInvalidToken, tokenHints[platform])
	}
	return fmt.Errorf("%s: %w", platform, err)
}

// newRemoteAdapters returns an adapter for each platform that has a token.
func newRemoteAdapters(c *config.Config, translations bots.Translations, replicaState *bots.ReplicaState, log *slog.Logger) []remoteAdapter {
	transport := newTransport()
	var adapters []remoteAdapter
	if p := c.Discord; p.Token != "" {
		adapters = append(adapters, discord.New(discord.Options{
			Token: p.Token, APIURL: p.APIURL, PublicKey: c.DiscordPublicKey,
			ReplicaState: replicaState, Transport: transport, Translations: translations, Log: log.With("platform", discord.Name),
		}))
	}
	if p := c.Telegram; p.Token != "" {
		adapters = append(adapters, telegram.New(telegram.Options{
			Token: p.Token, APIURL: p.APIURL, WebhookURL: c.WebhookURL,
			ReplicaState: replicaState, Transport: transport, Translations: translations, Log: log.With("platform", telegram.Name),
		}))
	}
	return adapters
}
