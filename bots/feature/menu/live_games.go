package menu

import (
	"context"
	"slices"
	"strconv"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
)

func showLiveGames(ctx context.Context, r *pages.Request, route callback.Route) error {
	live, err := r.Store.ListLiveByPlayer(ctx, r.PlayerID())
	if err != nil {
		return err
	}
	var games []liveGame
	for _, stored := range live {
		if !r.IsPublic() || r.IsInChatOf(stored) && findSeatedPersona(r, stored.Match) == 0 {
			games = append(games, liveGame{ID: stored.ID, Match: stored.Match})
		}
	}
	return r.Show(renderLiveGames(r.NewMenuContext(), games, route))
}

// findSeatedPersona returns the persona as which the sender plays in m.
func findSeatedPersona(r *pages.Request, m match.Match) match.PersonaID {
	return m.Player(m.FindSeat(r.Profile.Account)).Persona
}

// liveGamesPageSize is the number of buttons that fit in one row.
const liveGamesPageSize = 5

type liveGame struct {
	ID    match.ID
	Match match.Match
}

// renderLiveGames lists games, each with a button that reposts its board in this chat. If c.Public is true, games must
// contain only the matches of this chat.
func renderLiveGames(c widget.MenuContext, games []liveGame, route callback.Route) bots.Screen {
	heading, footer := c.Format("games", nil), c.Format("games.empty", nil)
	var texts []bots.Text
	var buttons, pager, allGamesRow widget.Row
	if pages := slices.Collect(slices.Chunk(games, liveGamesPageSize)); pages != nil {
		pageIndex := min(route.PageIndex, len(pages)-1)
		for i, game := range pages[pageIndex] {
			texts = append(texts, formatLiveGame(c, i+1, game.Match))
			action := callback.Action{Kind: callback.ActionRelocateBoard, MatchID: game.ID}
			buttons = append(buttons, bots.Button{Label: strconv.Itoa(i + 1), AccessibleLabel: texts[i].String(), Data: action.Encode()})
		}
		pager = c.NewPager(pageIndex, len(pages)-1, func(pageIndex int) callback.Route { return callback.Route{Page: route.Page, PageIndex: pageIndex} })
		if footer = c.Format("games.relocate_hint", nil); pager != nil {
			footer = i18n.JoinLines(widget.FormatPageNumber(c.Localizer, pageIndex, len(pages)), footer)
		}
	}
	if c.Public {
		heading, allGamesRow = c.Format("games.this_chat", nil), widget.Row{c.NewPageLink("all_games", callback.PageAllLiveGames)}
	}
	return c.RenderSubmenu(i18n.JoinParagraphs(heading, i18n.JoinLines(texts...), footer), widget.HomeRoute, buttons, pager, allGamesRow)
}

func formatLiveGame(c widget.MenuContext, number int, m match.Match) bots.Text {
	ownSeat := m.FindSeat(match.Person{ID: c.Owner})
	var opponents []match.Player
	for seat := range m.Seats {
		if player := m.Player(seat); player.ID != c.Owner && !player.IsOpen() {
			opponents = append(opponents, player)
		}
	}
	args := i18n.Args{"number": i18n.FormatNumber(number), "game": c.FormatGameText(m.Game, "name"), "opponents": formatOpponents(c.Localizer, opponents)}
	switch {
	case m.Phase == match.PhaseChallenge && opponents == nil:
		return c.Format("games.open", args)
	case m.Phase == match.PhaseChallenge:
		return c.Format("games.challenge", args)
	case m.Mover() == ownSeat || m.OneDevice:
		return c.Format("games.your_turn", args)
	}
	return c.Format("games.their_turn", args)
}
