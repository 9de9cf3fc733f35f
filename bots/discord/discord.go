// Package discord is the Discord adapter. It receives interactions from the gateway or an HTTP endpoint, and sends
// screens as interaction responses or message edits.
package discord

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
)

// Name identifies the platform.
const Name bots.PlatformName = "discord"

// Options configures a Bot.
type Options struct {
	Token string
	// APIURL ends in /api.
	APIURL *url.URL
	// PublicKey, if set, selects the HTTP endpoint at EndpointPath instead of the gateway.
	PublicKey    ed25519.PublicKey
	ReplicaState *bots.ReplicaState
	Transport    *http.Transport
	Translations bots.Translations
	Log          *slog.Logger
}

// Bot implements bots.Platform.
type Bot struct {
	options          Options
	rest             *restClient
	tokens           tokenCache
	unconfirmedPosts *lru.Cache[postKey, unconfirmedPost]
	// endpoint is set if Options.PublicKey is. Otherwise Run sets gateway.
	endpoint *endpoint
	gateway  atomic.Pointer[gateway]
	// self is the bot user, or nil until Discord has reported it.
	self atomic.Pointer[discordgo.User]
}

// New returns a Bot without making a request; Run connects.
func New(options Options) *Bot {
	b := &Bot{options: options, rest: newRESTClient(options), tokens: newTokenCache(), unconfirmedPosts: newCache[postKey, unconfirmedPost]()}
	if options.PublicKey != nil {
		b.endpoint = newEndpoint(b)
	}
	return b
}

// Name implements bots.Platform.
func (*Bot) Name() bots.PlatformName { return Name }

// Limits sets no per-chat rate limit: nearly every edit uses an interaction token, which is limited separately.
func (*Bot) Limits() bots.Limits {
	return bots.Limits{MaxButtonColumns: 5, MaxButtonRows: 5, CanDisableButtons: true, SupportsCommandOptions: true, SupportsRoles: true}
}

// FormatInviteLink returns "", because Discord has no link that runs a command.
func (*Bot) FormatInviteLink(string) string { return "" }

// Run passes interactions to handle until ctx is done or Discord permanently rejects the bot, and returns the cause.
func (b *Bot) Run(ctx context.Context, handle bots.Handler) error {
	if b.endpoint != nil {
		return b.endpoint.run(ctx, handle)
	}
	return b.runGateway(ctx, handle)
}

// requiredPermissions is the minimum set needed to post and edit a board.
const requiredPermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionAttachFiles | discordgo.PermissionSendMessagesInThreads

type application struct {
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	EndpointURL string          `json:"interactions_endpoint_url"`
	VerifyKey   string          `json:"verify_key"`
	Bot         *discordgo.User `json:"bot"`
	// IntegrationTypes has a key for each installation context that the application has enabled.
	IntegrationTypes map[integrationType]struct{} `json:"integration_types_config"`
}

func (a application) allowsUserInstall() bool {
	_, enabled := a.IntegrationTypes[userInstall]
	return enabled
}

func (b *Bot) fetchApplication(ctx context.Context) (app application, err error) {
	err = b.rest.callWithBotToken(ctx, restRequest{method: http.MethodGet, path: "/applications/@me"}, &app)
	return app, err
}

// CheckToken validates the token and reports settings that would prevent interactions from arriving.
func (b *Bot) CheckToken(ctx context.Context) (bots.TokenInfo, error) {
	app, err := b.fetchApplication(ctx)
	authorizeURL := "https://discord.com/oauth2/authorize?client_id=" + app.ID
	tokenInfo := bots.TokenInfo{
		Name:      app.Name,
		InviteURL: fmt.Sprintf("%s&scope=bot%%20applications.commands&permissions=%d", authorizeURL, int64(requiredPermissions)),
	}
	if app.allowsUserInstall() {
		tokenInfo.InstallURL = authorizeURL + "&integration_type=1&scope=applications.commands"
	} else {
		tokenInfo.Hint = "to let people play in any DM, tick User Install under Installation in the Developer Portal, then restart the bot"
	}
	tokenInfo.Problem = app.describeProblem(b.options.PublicKey)
	return tokenInfo, err
}

// describeProblem returns why a bot with publicKey, which may be nil, would receive no interactions, or "".
func (a application) describeProblem(publicKey ed25519.PublicKey) string {
	switch {
	case publicKey == nil && a.EndpointURL != "":
		return "Discord sends interactions to a URL; clear the Interactions Endpoint URL in the Developer Portal, or set discord.public_key"
	case publicKey != nil && a.VerifyKey != hex.EncodeToString(publicKey):
		return "discord.public_key is not this application's; copy it from General Information in the Developer Portal"
	case publicKey != nil && a.EndpointURL == "":
		return "start the bot, then save its public address, ending in " + EndpointPath + ", as the Interactions Endpoint URL in the Developer Portal"
	default:
		return ""
	}
}

// Connections returns the endpoint, or the shards.
func (b *Bot) Connections() (connections []bots.Connection) {
	if b.endpoint != nil {
		return []bots.Connection{b.endpoint}
	}
	if g := b.gateway.Load(); g != nil {
		for _, s := range g.shards {
			connections = append(connections, s)
		}
	}
	return connections
}

// FindConnection implements bots.Platform.
func (b *Bot) FindConnection(community bots.CommunityID) bots.Connection {
	if b.endpoint != nil {
		return b.endpoint
	}
	if g := b.gateway.Load(); g != nil {
		return g.findShard(community)
	}
	return nil
}
