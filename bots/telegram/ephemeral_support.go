package telegram

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"noughts/bots"
)

// officialAPIHost always runs the latest version of the Bot API.
const officialAPIHost = "api.telegram.org"

var errEphemeralUnsupported = fmt.Errorf("%w: the server does not support ephemeral messages", bots.ErrMessageNotFound)

// SupportsEphemeral implements bots.EphemeralSupport.
func (b *Bot) SupportsEphemeral() bool { return b.supportsEphemeral.Load() }

// detectEphemeralSupport sets b.supportsEphemeral. A server older than 10.3 ignores ephemeral_message_parameters and
// posts in public. No method reports the version, and 10.2 already has the methods that edit an ephemeral message. So
// this sends a malformed parameter and no chat_id: nothing can be posted, and only a server that reads the parameter
// names it in its error.
func (b *Bot) detectEphemeralSupport(ctx context.Context) error {
	if b.options.APIURL.Hostname() == officialAPIHost {
		b.supportsEphemeral.Store(true)
		return nil
	}
	_, err := b.callRawMethod[struct{}](ctx, "sendMessage", struct {
		Text                       string `json:"text"`
		EphemeralMessageParameters bool   `json:"ephemeral_message_parameters"`
	}{"?", true})
	if err != nil && !errors.Is(err, bots.ErrRejected) {
		return err
	}
	isSupported := err != nil && strings.Contains(strings.ToLower(err.Error()), "ephemeral")
	if b.supportsEphemeral.Store(isSupported); !isSupported {
		b.options.Log.Warn("the server at telegram.api_url is older than Bot API 10.3, so private boards and menus work only in DMs")
	}
	return nil
}
