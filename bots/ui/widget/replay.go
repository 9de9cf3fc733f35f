package widget

import (
	"noughts/bots"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// ReplayView is the input for rendering the replay or review of a match.
type ReplayView struct {
	Match match.Match
	// Ratings has one change per seat, or is empty.
	Ratings         []rating.Change
	PicturesEnabled bool
}

// MatchWithShortNames returns v.Match with names truncated for a menu.
func (v ReplayView) MatchWithShortNames() match.Match {
	return board.TruncateNames(v.Match, i18n.MaxShortNameLength)
}

// RenderReplayPage returns a page of a replay or review, which shows b as a picture or, without pictures, as a diagram
// between heading and body. Its Back button leads to the page of the history in route.PageIndex.
func (c MenuContext) RenderReplayPage(v ReplayView, b *board.Board, heading, body bots.Text, route callback.Route, rows ...Row) bots.Screen {
	backRoute := callback.Route{Page: callback.PageHistory, PageIndex: route.PageIndex}
	if !v.PicturesEnabled {
		return c.RenderSubmenu(i18n.JoinParagraphs(heading, b.FormatDiagram(), body), backRoute, rows...)
	}
	screen := c.RenderSubmenu(board.TrimToCaption(i18n.JoinParagraphs(heading, body)), backRoute, rows...)
	screen.Picture = b.Picture()
	return screen
}

// FormatReplayTurn returns the line that describes the turn of snapshot.
func FormatReplayTurn(l i18n.Localizer, m match.Match, snapshot match.TurnSnapshot) bots.Text {
	if m.TurnCount() == 0 {
		return l.Format("replay.unplayed", nil)
	} else if snapshot.Turn == 0 {
		return l.FormatPlural("replay.start", m.TurnCount(), i18n.Args{})
	}
	turnText := l.Format("replay.turn", i18n.Args{"turn": i18n.FormatNumber(snapshot.Turn), "turns": i18n.FormatNumber(m.TurnCount())})
	moves := board.ListNonCollidingMoves(snapshot)
	if len(moves) == 0 {
		return turnText
	}
	args := board.NewSeatArgs(l, m, snapshot.Mover)
	args["turn"], args["moves"] = turnText, board.FormatMoves(l, snapshot.View, moves)
	return l.Format("replay.move", args)
}
