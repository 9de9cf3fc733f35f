package board

import (
	"slices"
	"strings"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// truncationLevel selects how much of a match's text is removed to fit a caption. Each level includes the earlier ones.
type truncationLevel uint8

const (
	truncateNothing truncationLevel = iota
	truncateNames
	minimizeNames
	omitLegend
	omitScore
	omitRule
)

const (
	// maxCaptionUnits is Telegram's caption limit in UTF-16 units. It bounds every menu, because a message that has
	// had a picture can only have a caption.
	maxCaptionUnits = 1024
	// botSuffixUnits is the maximum length of the "@name" that is appended to a command in a Telegram group.
	botSuffixUnits = 33
	minNameUnits   = 12
)

func formatMatchText(v *MatchView, b *Board, level truncationLevel) bots.Text {
	if level >= minimizeNames {
		v = v.withTruncatedNames(minNameUnits)
	} else if level == truncateNames {
		v = v.withTruncatedNames(i18n.MaxShortNameLength)
	}
	m := v.Match
	texts := []bots.Text{FormatTitle(v.Localizer, m), FormatPlayers(v.Localizer, m)}
	if level >= omitRule {
		texts[0] = bots.Text{{Text: v.FormatGameText(m.Game, "name").String(), Style: bots.StyleBold}}
	}
	if len(m.Players) == 2 && level < omitScore {
		texts = append(texts, formatMatchScore(v))
	}
	if !v.PicturesEnabled && b.exceedsButtonLimits() {
		texts = append(texts, b.FormatDiagram())
	}
	advice := formatAdvice(v, b, level < omitLegend)
	return i18n.JoinLines(slices.Concat(texts, formatTurnInfo(v.Localizer, m, b.View), formatLLMFallback(v.Localizer, m),
		advice, []bots.Text{nil, formatStatus(v, b)})...)
}

// fitMatchCaption returns text if it fits a caption, and otherwise the least truncated version that does.
func fitMatchCaption(v *MatchView, b *Board, text bots.Text) bots.Text {
	for level := truncateNames; level <= omitRule && countCaptionUnits(text) > maxCaptionUnits; level++ {
		text = formatMatchText(v, b, level)
	}
	return TrimToCaption(text)
}

// TrimToCaption removes leading lines until text fits a caption, because the most important lines are last.
func TrimToCaption(text bots.Text) bots.Text {
	for countCaptionUnits(text) > maxCaptionUnits {
		end := slices.IndexFunc(text, func(span bots.Span) bool { return strings.HasSuffix(span.Text, "\n") })
		text = text[max(end, 0)+1:]
	}
	return text
}

// TruncateNames returns a copy of m whose player and universe names have at most maxUnits UTF-16 units.
func TruncateNames(m match.Match, maxUnits int) match.Match {
	m.Players = slices.Clone(m.Players)
	for i, player := range m.Players {
		m.Players[i].Name, m.Players[i].Universe = i18n.TruncateName(player.Name, maxUnits), i18n.TruncateName(player.Universe, maxUnits)
	}
	return m
}

func (v *MatchView) withTruncatedNames(maxUnits int) *MatchView {
	truncated := *v
	truncated.Match = TruncateNames(v.Match, maxUnits)
	return &truncated
}

// FitListToCaption returns formatList applied to the longest prefix of list for which the result fits a caption.
func FitListToCaption(list []bots.Text, formatList func(list []bots.Text) bots.Text) bots.Text {
	for {
		if text := formatList(list); len(list) == 0 || countCaptionUnits(text) <= maxCaptionUnits {
			return text
		}
		list = list[:len(list)-1]
	}
}

func countCaptionUnits(text bots.Text) (units int) {
	for _, span := range text {
		if units += i18n.CountUTF16(span.Text); span.Style == bots.StyleCommand {
			units += botSuffixUnits
		}
	}
	return units
}
