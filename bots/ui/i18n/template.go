package i18n

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"noughts/bots"
)

// Args maps a template's placeholders to their values.
type Args map[string]bots.Text

// expandTemplate parses markup only in template, so that no value in args is interpreted as markup.
func expandTemplate(template string, args Args) bots.Text {
	// text stays on the stack, so the result is allocated once, at its exact size.
	text, style := make(bots.Text, 0, 16), bots.StylePlain
	appendSpan := func(span bots.Span) {
		if span.Style == bots.StylePlain {
			span.Style = style
		}
		isMergeable := span.Style == bots.StylePlain || span.Style == bots.StyleBold
		if last := len(text) - 1; isMergeable && last >= 0 && text[last].Style == span.Style && text[last].Role == span.Role {
			text[last].Text += span.Text
		} else if span.Text != "" {
			text = append(text, span)
		}
	}
	toggleStyle := func(toggledStyle bots.Style) {
		if style == toggledStyle {
			toggledStyle = bots.StylePlain
		}
		style = toggledStyle
	}
	for {
		index := strings.IndexAny(template, "{*`")
		if index < 0 {
			appendSpan(bots.Span{Text: template})
			return append(make(bots.Text, 0, len(text)), text...)
		}
		appendSpan(bots.Span{Text: template[:index]})
		delimiter := template[index]
		template = template[index+1:]
		switch delimiter {
		case '*':
			template = strings.TrimPrefix(template, "*")
			toggleStyle(bots.StyleBold)
		case '`':
			toggleStyle(bots.StyleCode)
		default:
			var placeholder string
			placeholder, template, _ = strings.Cut(template, "}")
			if strings.HasPrefix(placeholder, "/") {
				appendSpan(bots.Span{Text: placeholder, Style: bots.StyleCommand})
			}
			for _, span := range args[placeholder] {
				appendSpan(span)
			}
		}
	}
}

// NewPlainText returns text as one unstyled span.
func NewPlainText(text string) bots.Text { return bots.Text{{Text: text}} }

// SetRole sets the role of every span of text in place, and returns text.
func SetRole(role bots.Role, text bots.Text) bots.Text {
	for i := range text {
		text[i].Role = role
	}
	return text
}

// FormatNumber returns n in decimal.
func FormatNumber(n int) bots.Text { return NewPlainText(strconv.Itoa(n)) }

// JoinLines joins texts with line breaks. A nil element is a blank line.
func JoinLines(texts ...bots.Text) bots.Text { return Join("\n", texts) }

// CountUTF16 returns the length of text in UTF-16 code units.
func CountUTF16(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// JoinParagraphs joins the non-empty texts with blank lines.
func JoinParagraphs(texts ...bots.Text) bots.Text {
	return Join("\n\n", slices.DeleteFunc(texts, func(text bots.Text) bool { return len(text) == 0 }))
}

// Join concatenates texts with separator between them.
func Join(separator string, texts []bots.Text) bots.Text {
	spanCount := len(texts)
	for _, text := range texts {
		spanCount += len(text)
	}
	joined := make(bots.Text, 0, spanCount)
	for i, text := range texts {
		if i > 0 {
			joined = append(joined, bots.Span{Text: separator})
		}
		joined = append(joined, text...)
	}
	return joined
}
