package discord

import (
	"context"
	"errors"
	"hash/maphash"
	"net/http"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots"
)

const originalMessagePath = "/messages/@original"

// newEditToken encodes the expiry, the ID of the pressed message if any, and the webhook path of i. The webhook route
// needs no permission and is exempt from the bot's global rate limit.
func newEditToken(i *interaction) bots.EditToken {
	return bots.EditToken(strconv.FormatInt(time.Now().Add(bots.InteractionTTL).Unix(), 10) + ":" + string(i.Message.ID) + "/" + i.AppID + "/" + i.Token)
}

func parseEditToken(token bots.EditToken) (expiry string, pressedID bots.MessageID, webhookPath string) {
	prefix, webhookPath, _ := strings.Cut(string(token), "/")
	expiry, id, _ := strings.Cut(prefix, ":")
	return expiry, bots.MessageID(id), webhookPath
}

// matchesAddress reports whether m is the message at address, so that an edit never overwrites another message. An
// address without a message ID (a post) matches any public message except the pressed one.
func (m messageMetadata) matchesAddress(address bots.Address) bool {
	_, pressedID, _ := parseEditToken(address.EditToken)
	return m.ID != "" && m.isEphemeral() == (address.Viewer != "") && (m.ID == address.Message || address.Message == "" && !m.isEphemeral() && m.ID != pressedID)
}

// cacheSize exceeds the number of active messages in one process.
const cacheSize = 16384

func newCache[Key comparable, Value any]() *lru.Cache[Key, Value] {
	cache, _ := lru.New[Key, Value](cacheSize) // It fails only if the size is not positive.
	return cache
}

// tokenCache stores what is known about edit tokens, by their hashes.
type tokenCache struct {
	seed maphash.Seed
	// targets holds the target (@original) of each message's latest edit token: the message that the response created,
	// or else the pressed one. It cannot be inferred, because another replica may have responded differently to a
	// duplicate of the event.
	targets *lru.Cache[bots.MessageID, tokenTarget]
	// invalid holds the tokens that Discord has rejected. It bans a client that keeps using them.
	invalid *lru.Cache[uint64, struct{}]
}

type tokenTarget struct {
	tokenHash uint64
	target    messageMetadata
}

func newTokenCache() tokenCache {
	return tokenCache{maphash.MakeSeed(), newCache[bots.MessageID, tokenTarget](), newCache[uint64, struct{}]()}
}

func (c tokenCache) hashToken(token bots.EditToken) uint64 { return maphash.Comparable(c.seed, token) }

func (c tokenCache) addTarget(messageID bots.MessageID, token bots.EditToken, target messageMetadata) {
	c.targets.Add(messageID, tokenTarget{c.hashToken(token), target})
}

// callWebhook sends request, whose path is relative to the webhook of token.
func (b *Bot) callWebhook(ctx context.Context, token bots.EditToken, request restRequest, result any) error {
	expiry, _, webhookPath := parseEditToken(token)
	expirySeconds, err := strconv.ParseInt(expiry, 10, 64)
	timeLeft, tokenHash := time.Until(time.Unix(expirySeconds, 0)), b.tokens.hashToken(token)
	if err != nil || timeLeft <= 0 || b.tokens.invalid.Contains(tokenHash) {
		return errTokenExpired
	}
	request.path = "/webhooks/" + webhookPath + request.path
	err = b.rest.callWithInteractionToken(ctx, request, result)
	// A younger token may yet become valid by a response. The expiry is rounded down by up to a second.
	if errors.Is(err, errTokenExpired) && bots.InteractionTTL-timeLeft > responseTimeout+time.Second {
		b.tokens.invalid.Add(tokenHash, struct{}{})
	}
	return err
}

// resolveEditToken returns the target of address.EditToken, which is zero if there is no such message.
func (b *Bot) resolveEditToken(ctx context.Context, address bots.Address) (messageMetadata, error) {
	if entry, found := b.tokens.targets.Get(address.Message); found && entry.tokenHash == b.tokens.hashToken(address.EditToken) {
		return entry.target, nil
	}
	var original messageMetadata
	err := b.callWebhook(ctx, address.EditToken, restRequest{method: http.MethodGet, path: originalMessagePath}, &original)
	if err != nil && !errors.Is(err, bots.ErrMessageNotFound) {
		return messageMetadata{}, err
	}
	b.tokens.addTarget(address.Message, address.EditToken, original)
	return original, nil
}

// editWithToken returns errTokenExpired if address.EditToken cannot edit the message at address.
func (b *Bot) editWithToken(ctx context.Context, address bots.Address, body messagePayload, picture upload, result any) error {
	target, err := b.resolveEditToken(ctx, address)
	request := restRequest{method: http.MethodPatch, path: originalMessagePath, payload: body, upload: picture}
	switch {
	case err != nil:
		return err
	case target.matchesAddress(address):
		return b.callWebhook(ctx, address.EditToken, request, result)
	case address.Message == "", address.Viewer == "" && !address.Chat.InteractionOnly:
		return errTokenExpired
	}
	// The channel route is unavailable, but the message may be a follow-up to a deferred response.
	request.path = "/messages/" + string(address.Message)
	if err = b.callWebhook(ctx, address.EditToken, request, result); errors.Is(err, bots.ErrMessageNotFound) {
		return errTokenExpired
	}
	return err
}
