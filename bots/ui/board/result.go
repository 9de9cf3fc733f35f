package board

import (
	"fmt"
	"math"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// RoundRating returns r's points as the integer that players see.
func RoundRating(r rating.Rating) int { return int(math.Round(r.Points)) }

// FormatRating returns the rounded points of r, with a marker if r is provisional.
func FormatRating(l i18n.Localizer, r rating.Rating) bots.Text {
	if r.IsProvisional() {
		return l.Format("rating.provisional", i18n.Args{"points": i18n.FormatNumber(RoundRating(r))})
	}
	return i18n.FormatNumber(RoundRating(r))
}

// FormatRatingDelta returns the signed difference of the rounded ratings.
func FormatRatingDelta(change rating.Change) bots.Text {
	return i18n.NewPlainText(fmt.Sprintf("%+d", RoundRating(change.After)-RoundRating(change.Before)))
}

// FormatRatingChanges returns the line of new ratings. It identifies three players by mark, because a caption has no room
// to repeat their names.
func FormatRatingChanges(l i18n.Localizer, m match.Match, ratings []rating.Change) bots.Text {
	var changes []bots.Text
	for seat := range m.Seats {
		change, player := ratings[seat-engine.First], l.FormatSeat(m, seat)
		if len(m.Players) > 2 {
			player = l.FormatMark(seat.Mark())
		}
		if m.Player(seat).ID != match.ErasedPlayerID {
			args := i18n.Args{"player": player, "rating": FormatRating(l, change.After), "change": FormatRatingDelta(change)}
			changes = append(changes, l.Format("rating.change", args))
		}
	}
	return l.Format("rating.line", i18n.Args{"changes": i18n.Join(" · ", changes)})
}

// FormatEliminations returns a line for each eliminated player, except one whose elimination FormatEnding states.
func FormatEliminations(l i18n.Localizer, m match.Match) (texts []bots.Text) {
	for seat := range m.Seats {
		if ending := m.Player(seat).Elimination; ending != "" && (seat != m.Loser() || ending != m.Result.Ending) {
			texts = append(texts, l.Format("elimination."+i18n.Key(ending), NewSeatArgs(l, m, seat)))
		}
	}
	return texts
}

// formatResult returns the ending, the rating changes, the LLM's comment and any rematch offer.
func formatResult(l i18n.Localizer, m match.Match, ratings []rating.Change) bots.Text {
	texts := []bots.Text{FormatEnding(l, m)}
	if ratings != nil {
		texts = append(texts, FormatRatingChanges(l, m, ratings))
	}
	if m.LLMComment != "" {
		texts = append(texts, FormatLLMComment(l, m.LLMComment))
	}
	var requester bots.Text
	var others []bots.Text
	for seat := range m.Seats {
		if player := m.Player(seat); player.OffersRematch {
			requester = l.FormatSeat(m, seat)
		} else if !player.IsCPU() {
			others = append(others, l.FormatSeat(m, seat))
		}
	}
	if requester != nil {
		texts = append(texts, l.Format("board.rematch", i18n.Args{"player": requester, "other": i18n.Join(l.Lookup("list.and"), others)}))
	}
	return i18n.JoinLines(texts...)
}

// FormatEnding returns the line that states how m ended.
func FormatEnding(l i18n.Localizer, m match.Match) bots.Text {
	args := i18n.Args{}
	for placeholder, seat := range map[string]engine.Seat{"host": m.Host, "invitee": m.InvitedSeat(), "winner": m.Result.Winner, "loser": m.Loser()} {
		if seat != engine.NoSeat {
			args[placeholder] = l.FormatSeat(m, seat)
		}
	}
	return l.Format("ending."+i18n.Key(m.Result.Ending), args)
}

// FormatLLMComment styles comment as a name, so that adapters escape it as untrusted text. It returns nil for "".
func FormatLLMComment(l i18n.Localizer, comment string) bots.Text {
	return l.FormatIf(comment != "", "llm.comment", i18n.Args{"comment": bots.Text{{Text: comment, Style: bots.StyleName}}})
}

// NewTallyArgs returns the {wins}, {losses} and {draws} of tally.
func NewTallyArgs(tally match.Tally) i18n.Args {
	return i18n.Args{"wins": i18n.FormatNumber(tally.Wins), "losses": i18n.FormatNumber(tally.Losses), "draws": i18n.FormatNumber(tally.Draws)}
}
