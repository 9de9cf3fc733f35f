package telegram

import (
	"context"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"noughts/bots"
	"noughts/bots/adapter"
)

const (
	// inlineIDPrefix distinguishes a chat_instance, which looks numeric, from a chat ID.
	inlineIDPrefix   = "inline:"
	maxInlineResults = 50
)

// newInlineChat identifies the chat of an inline message. Telegram never reveals its chat ID.
func newInlineChat(chatInstance string) bots.Chat {
	return bots.Chat{ID: bots.ChatID(inlineIDPrefix + chatInstance), InteractionOnly: true}
}

func isInlineChat(chat bots.Chat) bool { return strings.HasPrefix(string(chat.ID), inlineIDPrefix) }

func (b *Bot) toInlineQueryEvent(query *models.InlineQuery) bots.Event {
	return bots.Event{
		ID: bots.EventID(inlineIDPrefix + query.ID), From: b.toPerson(query.From), Action: bots.InlineQuery{Args: adapter.SplitWords(query.Query)},
		Language: bots.Language(query.From.LanguageCode),
		Responder: bots.Responder{AnswerInlineQuery: func(ctx context.Context, results []bots.InlineResult) error {
			return b.answerInlineQuery(ctx, query.ID, results)
		}},
	}
}

// answerInlineQuery disables caching, with which Telegram would show one user's results to others.
func (b *Bot) answerInlineQuery(ctx context.Context, queryID string, results []bots.InlineResult) error {
	var articles []models.InlineQueryResult
	for i, result := range results[:min(len(results), maxInlineResults)] {
		articles = append(articles, &models.InlineQueryResultArticle{
			ID: strconv.Itoa(i), Title: result.Title, Description: result.Description, ReplyMarkup: newReplyMarkup(result.Screen.Buttons),
			InputMessageContent: &models.InputTextMessageContent{
				MessageText: b.formatHTML(result.Screen.Text, bots.Chat{InteractionOnly: true}), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noLinkPreview,
			},
		})
	}
	_, err := b.api.AnswerInlineQuery(ctx, &bot.AnswerInlineQueryParams{InlineQueryID: queryID, Results: articles, IsPersonal: true, DisableCache: true})
	return b.translateError(err)
}

func (b *Bot) editInline(ctx context.Context, address bots.Address, screen bots.Screen) error {
	if screen.Picture != nil {
		return bots.ErrNoPictures
	}
	_, err := b.api.EditMessageText(ctx, &bot.EditMessageTextParams{
		InlineMessageID: string(address.Message), Text: b.formatHTML(screen.Text, address.Chat), ParseMode: models.ParseModeHTML,
		LinkPreviewOptions: noLinkPreview, ReplyMarkup: newReplyMarkup(screen.Buttons),
	})
	return b.translateError(err)
}
