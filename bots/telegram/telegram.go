// Package telegram is the Telegram adapter. It receives updates by long polling or a webhook, and sends screens as
// messages with inline keyboards.
package telegram

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
	"noughts/bots/adapter"
)

// Name identifies the platform.
const Name bots.PlatformName = "telegram"

const (
	requestTimeout = 10 * time.Second
	mediaCacheSize = 16384
)

// Options configures a Bot.
type Options struct {
	Token  string
	APIURL *url.URL
	// WebhookURL, if set, selects the webhook at WebhookPath instead of polling.
	WebhookURL   *url.URL
	ReplicaState *bots.ReplicaState
	Transport    *http.Transport
	Translations bots.Translations
	Log          *slog.Logger
}

// Bot implements bots.Platform.
type Bot struct {
	bots.EventGate
	options   Options
	serverURL string
	client    *http.Client
	api       *bot.Bot
	// self is the bot user. It is loaded before the first update is handled.
	self atomic.Pointer[models.User]
	// fileIDs caches the file_id of each picture, so that it is uploaded once.
	fileIDs *lru.Cache[fileKey, string]
	// mediaMessages is the set of known media messages, for edits that have no media edit token. Otherwise an edit
	// without a picture takes two calls, and a chat at its rate limit rejects the second.
	mediaMessages *lru.Cache[messageKey, struct{}]

	// supportsEphemeral is false until the server is known to keep an ephemeral message private.
	supportsEphemeral atomic.Bool
	// migrations holds the events for migrations that a failed call has revealed.
	migrations chan bots.Event

	// pollProbes passes each probe's result channel to the poller.
	pollProbes chan chan<- error
	monitor    webhookMonitor
	// probeDeliveries is set while the webhook is probed.
	probeDeliveries atomic.Pointer[deliveryCounter]
}

// New returns a Bot without making a request; Run connects. options.Token must not be empty.
func New(options Options) *Bot {
	// The token is part of every URL, and must remain a single path segment.
	options.Token = url.PathEscape(options.Token)
	b := &Bot{
		options:    options,
		serverURL:  strings.TrimSuffix(options.APIURL.String(), "/"),
		client:     &http.Client{Transport: options.Transport, Timeout: requestTimeout},
		migrations: make(chan bots.Event, maxQueuedMigrations),
		pollProbes: make(chan chan<- error),
	}
	b.self.Store(&models.User{})
	// These cannot fail with a positive size and a non-empty token.
	b.fileIDs, _ = lru.New[fileKey, string](mediaCacheSize)
	b.mediaMessages, _ = lru.New[messageKey, struct{}](mediaCacheSize)
	b.api, _ = bot.New(options.Token, bot.WithServerURL(b.serverURL), bot.WithSkipGetMe(), bot.WithHTTPClient(pollTimeout, b.client))
	return b
}

// Name implements bots.Platform.
func (*Bot) Name() bots.PlatformName { return Name }

// Limits returns Telegram's flood limits, in which edits count as messages: about one per second per chat with short
// bursts, 20 per minute in a group, and 30 per second in all. The server absorbs a flood wait of up to 8 seconds. A
// keyboard holds up to 8 buttons per row and 100 in total.
func (*Bot) Limits() bots.Limits {
	chatLimit := bots.RateLimit{Burst: 8, Interval: time.Second}
	groupLimit := chatLimit
	groupLimit.PerMinute = 20
	return bots.Limits{
		MaxButtonColumns: 8, MaxButtonRows: 12, PrivateRateLimit: chatLimit, GroupRateLimit: groupLimit,
		MaxCallsPerSecond: 30, MaxFloodDelay: 8 * time.Second,
	}
}

// FormatInviteLink implements bots.Platform.
func (b *Bot) FormatInviteLink(code string) string { return b.formatBotLink("start", code) }

// formatBotLink returns a t.me link with one query parameter, or "" until the bot's username is known.
func (b *Bot) formatBotLink(parameter, value string) string {
	if username := b.self.Load().Username; username != "" {
		return "https://t.me/" + username + "?" + parameter + "=" + value
	}
	return ""
}

// Run passes updates to handle until ctx is done or the token is rejected, and returns the cause.
func (b *Bot) Run(ctx context.Context, handle bots.Handler) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	if err := adapter.Retry(ctx, b.options.Log, "reach Telegram", maxRetryDelay, func() error { return b.initializeSession(ctx) }); err != nil {
		return err
	}
	background.Go(func() {
		// Retry stops only on a rejected token, which the other calls also report.
		_ = adapter.Retry(ctx, b.options.Log, "register the commands", time.Minute, func() error { return b.registerCommands(ctx) })
	})
	background.Go(func() { b.dispatchMigrations(ctx, handle) })
	if b.options.WebhookURL != nil {
		return b.runWebhook(ctx, newNonBlockingHandler(handle, &background))
	}
	return b.runPolling(ctx, newNonBlockingHandler(handle, &background))
}

func (b *Bot) initializeSession(ctx context.Context) error {
	self, err := b.api.GetMe(ctx)
	if err != nil {
		return b.translateError(err)
	}
	if err := b.detectEphemeralSupport(ctx); err != nil {
		return err
	}
	b.self.Store(self)
	return nil
}

// CheckToken validates the token and reports settings that disable groups or inline mode.
func (b *Bot) CheckToken(ctx context.Context) (bots.TokenInfo, error) {
	self, err := b.callRawMethod[struct {
		models.User
		// models.User misspells this JSON key, and so never decodes it.
		SupportsInlineQueries bool `json:"supports_inline_queries"`
	}](ctx, "getMe", struct{}{})
	if err != nil {
		return bots.TokenInfo{}, err
	}
	tokenInfo := bots.TokenInfo{Name: "@" + self.Username, InviteURL: "https://t.me/" + self.Username + "?startgroup=play"}
	if !self.CanJoinGroups {
		tokenInfo.Problem = "the bot may not join groups; send /setjoingroups to @BotFather"
	}
	if !self.SupportsInlineQueries {
		tokenInfo.Hint = "to let people post a challenge in any chat by typing the bot's name, send /setinline to @BotFather"
	}
	return tokenInfo, nil
}

// registerCommands sets the default list, then one for each language. Telegram accepts only two-letter codes.
func (b *Bot) registerCommands(ctx context.Context) error {
	for _, language := range append([]bots.Language{""}, b.options.Translations.Languages()...) {
		code, _, _ := strings.Cut(string(language), "-")
		if len(code) > 2 {
			continue
		}
		params := &bot.SetMyCommandsParams{LanguageCode: code}
		for _, info := range b.options.Translations.LocalizeCommands(language) {
			params.Commands = append(params.Commands, models.BotCommand{
				Command: string(info.Name), Description: info.Description, IsEphemeral: info.IsPrivate && b.supportsEphemeral.Load(),
			})
		}
		if _, err := b.api.SetMyCommands(ctx, params); err != nil {
			return b.translateError(err)
		}
	}
	return nil
}

// Connections implements bots.Platform.
func (b *Bot) Connections() []bots.Connection { return []bots.Connection{b} }

// FindConnection implements bots.Platform.
func (b *Bot) FindConnection(bots.CommunityID) bots.Connection { return b }

// Probe implements bots.Connection.
func (b *Bot) Probe(ctx context.Context) error {
	if b.options.WebhookURL != nil {
		return b.probeWebhook(ctx)
	}
	return b.probePolling(ctx)
}
