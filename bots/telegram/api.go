package telegram

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-telegram/bot"

	"noughts/bots"
)

// callRawMethod calls a Bot API method that the library does not export or decodes incorrectly.
func (b *Bot) callRawMethod[Result any](ctx context.Context, method string, params any) (result Result, err error) {
	body, err := json.Marshal(params)
	if err != nil {
		return result, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.serverURL+"/bot"+b.options.Token+"/"+method, bytes.NewReader(body))
	if err != nil {
		return result, b.translateError(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := b.client.Do(request)
	if err != nil {
		return result, b.translateError(err)
	}
	defer response.Body.Close()
	var envelope struct {
		OK          bool   `json:"ok"`
		Result      Result `json:"result"`
		Description string `json:"description"`
		Parameters  struct {
			RetryAfter int `json:"retry_after"`
		} `json:"parameters"`
	}
	err = json.NewDecoder(response.Body).Decode(&envelope)
	switch {
	case err == nil && envelope.OK:
		return envelope.Result, nil
	case err != nil:
		err = fmt.Errorf("HTTP %d: %w", response.StatusCode, err)
	case response.StatusCode == http.StatusBadRequest:
		err = fmt.Errorf("%w, %s", bot.ErrorBadRequest, envelope.Description)
	case response.StatusCode == http.StatusUnauthorized:
		err = bot.ErrorUnauthorized
	case response.StatusCode == http.StatusNotFound:
		err = bot.ErrorNotFound
	case response.StatusCode == http.StatusTooManyRequests:
		err = &bot.TooManyRequestsError{RetryAfter: envelope.Parameters.RetryAfter}
	case response.StatusCode == http.StatusConflict && strings.Contains(strings.ToLower(envelope.Description), "webhook"):
		return result, errWebhookActive
	case response.StatusCode == http.StatusConflict:
		return result, errPollConflict
	default:
		err = fmt.Errorf("HTTP %d: %s", response.StatusCode, envelope.Description)
	}
	return result, b.translateError(err)
}

var (
	errPollConflict  = errors.New("another program is taking this bot's updates")
	errWebhookActive = errors.New("another program has set a webhook for this bot")
	errNotModified   = errors.New("the message is not modified")
	errUnknownFileID = fmt.Errorf("%w: unknown file_id", bots.ErrRejected)
	// errWrongEditMethod results from editing the text of a media message, or the caption of a text message.
	errWrongEditMethod = fmt.Errorf("%w: the edit method does not match the message type", bots.ErrMessageNotFound)
)

// errorsByDescription matches substrings of the description, the only field that distinguishes 400 errors.
var errorsByDescription = []struct {
	substring string
	sentinel  error
}{
	{"message is not modified", errNotModified},
	{"wrong file identifier", errUnknownFileID},
	{"media_empty", errUnknownFileID},
	{"message to edit not found", bots.ErrMessageNotFound},
	{"can't be edited", bots.ErrMessageNotFound},
	{"message_id_invalid", bots.ErrMessageNotFound},
	{"in the message to edit", errWrongEditMethod},
	{"rights to send photos", bots.ErrNoPictures},
	{"rights to send animations", bots.ErrNoAnimations},
	{"rights to send", bots.ErrChatInaccessible},
	{"chat not found", bots.ErrChatInaccessible},
	{"thread not found", bots.ErrChatInaccessible},
	{"topic_closed", bots.ErrChatInaccessible},
}

// redactToken truncates text and removes the token, which a proxy's error page can echo.
func (b *Bot) redactToken(text string) string {
	return fmt.Sprintf("%.300s", strings.ReplaceAll(text, b.options.Token, "***"))
}

// translateError maps err to the errors of package bots. It keeps only the text of err.
func (b *Bot) translateError(err error) error {
	if err == nil {
		return nil
	}
	if rateLimitErr, ok := errors.AsType[*bot.TooManyRequestsError](err); ok {
		return bots.RateLimitError{RetryAfter: time.Duration(max(rateLimitErr.RetryAfter, 1)) * time.Second}
	}
	if migrateErr, ok := errors.AsType[*bot.MigrateError](err); ok {
		return bots.ChatMigratedError{To: formatChatID(int64(migrateErr.MigrateToChatID))}
	}
	detail := b.redactToken(err.Error())
	switch {
	case errors.Is(err, bot.ErrorUnauthorized), errors.Is(err, bot.ErrorNotFound):
		return bots.ErrInvalidToken
	case errors.Is(err, bot.ErrorForbidden):
		return fmt.Errorf("%w (%s)", bots.ErrChatInaccessible, detail)
	case !errors.Is(err, bot.ErrorBadRequest):
		return errors.New(detail)
	}
	for _, entry := range errorsByDescription {
		if strings.Contains(strings.ToLower(detail), entry.substring) {
			return fmt.Errorf("%w (%s)", entry.sentinel, detail)
		}
	}
	return fmt.Errorf("%w (%s)", bots.ErrRejected, detail)
}
