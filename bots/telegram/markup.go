package telegram

import (
	"html"
	"regexp"
	"strings"

	"github.com/go-telegram/bot/models"

	"noughts/bots"
)

var (
	// Telegram auto-links mentions, URLs, commands, hashtags and phone numbers outside code, regardless of escaping.
	autoLinkPattern = regexp.MustCompile(`[@./:#$。]|(\d\D{0,2}){5}`)
	usernamePattern = regexp.MustCompile(`^@\w{1,32}$`)

	noLinkPreview = &models.LinkPreviewOptions{IsDisabled: new(true)}
)

func formatAnchor(href, escapedText string) string {
	return `<a href="` + html.EscapeString(href) + `">` + escapedText + "</a>"
}

func (b *Bot) formatHTML(text bots.Text, chat bots.Chat) string {
	var out strings.Builder
	for _, span := range text {
		escaped := html.EscapeString(span.Text)
		switch {
		case span.Style == bots.StylePlain, span.Style == bots.StyleMention && span.User == "" && usernamePattern.MatchString(span.Text):
			out.WriteString(escaped)
		case span.Style == bots.StyleCommand:
			out.WriteString(escaped + b.formatCommandSuffix(chat))
		case span.Style == bots.StyleBold:
			out.WriteString("<b>" + escaped + "</b>")
		case span.Style == bots.StyleMention && span.User != "":
			mentionURL := "tg://user?id=" + span.User.LocalID()
			if autoLinkPattern.MatchString(span.Text) {
				out.WriteString(formatAnchor(mentionURL, "🔔") + " <code>" + escaped + "</code>")
			} else {
				out.WriteString(formatAnchor(mentionURL, escaped))
			}
		case span.Style == bots.StyleLink:
			out.WriteString(formatAnchor(span.Text, escaped))
		case span.Style == bots.StyleCode, autoLinkPattern.MatchString(span.Text):
			out.WriteString("<code>" + escaped + "</code>")
		default:
			out.WriteString("<b>" + escaped + "</b>")
		}
	}
	return out.String()
}

// formatCallbackText formats text for answerCallbackQuery, which does not support markup.
func (b *Bot) formatCallbackText(text bots.Text, chat bots.Chat) string {
	var out strings.Builder
	for _, span := range text {
		if out.WriteString(span.Text); span.Style == bots.StyleCommand {
			out.WriteString(b.formatCommandSuffix(chat))
		}
	}
	return out.String()
}

// formatCommandSuffix returns "@username" in a group, where privacy mode may hide a bare command from the bot.
func (b *Bot) formatCommandSuffix(chat bots.Chat) string {
	if chat.Private {
		return ""
	}
	return "@" + b.self.Load().Username
}

var buttonStyles = map[bots.ButtonColor]string{bots.Blue: "primary", bots.Green: "success", bots.Red: "danger"}

// newReplyMarkup returns an untyped nil if buttons is empty, because Telegram rejects an empty keyboard.
func newReplyMarkup(buttons [][]bots.Button) models.ReplyMarkup {
	if markup := newInlineKeyboard(buttons); markup != nil {
		return markup
	}
	return nil
}

func newInlineKeyboard(buttons [][]bots.Button) *models.InlineKeyboardMarkup {
	if len(buttons) == 0 {
		return nil
	}
	rows := make([][]models.InlineKeyboardButton, len(buttons))
	for i, row := range buttons {
		rows[i] = make([]models.InlineKeyboardButton, len(row))
		for j, button := range row {
			rows[i][j] = models.InlineKeyboardButton{Text: button.Label, CallbackData: string(button.Data), Style: buttonStyles[button.Color]}
		}
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}
}
