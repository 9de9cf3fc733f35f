// Package board renders a match as a screen, and the notices that replace or accompany that screen.
package board

import (
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// MatchView is the input of RenderMatch.
type MatchView struct {
	i18n.Localizer
	ID    match.ID
	Match match.Match
	// Viewer is the seat of the message's only reader, or NoSeat for a shared message.
	Viewer engine.Seat
	// HeadToHeadTally is the first player's tally against the second.
	HeadToHeadTally match.Tally
	// Ratings has one change per seat after a rated match has ended.
	Ratings    []rating.Change
	Invitation Invitation
	TimeLeft   time.Duration
	// HideClock is set for a message that is not redrawn as the clock runs.
	HideClock       bool
	PicturesEnabled bool
	Theme           bots.Theme
	// HasResultAnimation is true if the message already has the final picture, whose animation may be running.
	HasResultAnimation bool
	// SuppressMention names the invitee of a challenge without notifying them.
	SuppressMention bool
	Limits          bots.Limits
}

func (v *MatchView) baseAction() callback.Action {
	return callback.Action{MatchID: v.ID, Turn: v.Match.TurnCount()}
}

// isBoardHidden reports whether the message is shared and the match has hidden information, so that play uses private
// views.
func (v *MatchView) isBoardHidden() bool { return v.Match.HasHiddenInfo() && v.Viewer == engine.NoSeat }

// turnClock returns the zero Clock if no clock is shown.
func (v *MatchView) turnClock() bots.Clock {
	switch turnTimeout := v.Match.TimeControl.TurnTimeout; {
	case v.Match.AwaitsCPU():
		return bots.Clock{Remaining: turnTimeout, Total: turnTimeout, Paused: true}
	case v.Match.AwaitsPerson() && !v.HideClock:
		return bots.Clock{Remaining: min(max(v.TimeLeft, 0), turnTimeout), Total: turnTimeout}
	}
	return bots.Clock{}
}

// RenderMatch returns the screen of a match in any phase, with only the information that view.Viewer may see.
func RenderMatch(view MatchView) bots.Screen {
	v, m := &view, view.Match
	switch {
	case m.Phase == match.PhaseChallenge:
		return renderChallenge(v)
	case m.Phase == match.PhaseOver && !m.Result.IsCounted():
		return bots.Screen{Text: i18n.JoinLines(FormatTitle(v.Localizer, m), FormatEnding(v.Localizer, m))}
	}
	b := NewMatchBoard(v)
	screen := bots.Screen{Text: formatMatchText(v, b, truncateNothing), Clock: v.turnClock()}
	if v.PicturesEnabled {
		screen.Text, screen.Picture = fitMatchCaption(v, b, screen.Text), b.Picture()
		screen.Picture.AlreadyShown = v.HasResultAnimation
	}
	if !v.isBoardHidden() {
		screen.Buttons = b.buildBoardButtons(v.baseAction(), v.Limits)
	}
	screen.Buttons = append(screen.Buttons, b.buildControls(v, v.Limits.MaxButtonRows-len(screen.Buttons))...)
	return screen
}

// FormatTitle returns the game's name and one-line rule.
func FormatTitle(l i18n.Localizer, m match.Match) bots.Text {
	return l.Format("board.title", i18n.Args{"game": l.FormatGameText(m.Game, "name"), "rule": l.FormatGameText(m.Game, "rule")})
}

// NewSeatArgs returns the {player} and {mark} of seat.
func NewSeatArgs(l i18n.Localizer, m match.Match, seat engine.Seat) i18n.Args {
	return i18n.Args{"player": l.FormatSeat(m, seat), "mark": l.FormatMark(seat.Mark())}
}

// FormatPlayers returns the line that lists the players and their marks.
func FormatPlayers(l i18n.Localizer, m match.Match) (text bots.Text) {
	for seat := range m.Seats {
		key, args := i18n.Key("board.person"), NewSeatArgs(l, m, seat)
		if level := m.Player(seat).Level; level != "" {
			key, args["level"] = "board.cpu", formatLevelForGame(l, m.Game, level)
		}
		if text == nil {
			text = l.Format(key, args)
		} else {
			text = l.Format("board.versus", i18n.Args{"first": text, "second": l.Format(key, args)})
		}
	}
	return text
}

func formatMatchScore(v *MatchView) bots.Text {
	m, tally := v.Match, v.HeadToHeadTally
	if !m.IsAgainstCPU() {
		args := newScoreArgs(tally)
		args["first"], args["second"] = v.FormatSeat(m, engine.First), v.FormatSeat(m, engine.Second)
		return v.Format("board.score.people", args)
	}
	if m.Host != engine.First {
		tally = tally.Reversed()
	}
	return v.Format("board.score.cpu", newScoreArgs(tally))
}

func newScoreArgs(tally match.Tally) i18n.Args {
	args := NewTallyArgs(tally)
	for _, count := range args {
		i18n.SetRole(bots.RoleScore, count)
	}
	return args
}

// formatTurnInfo returns lines for the mover's reserve, the next players, eliminations, a draw offer and the reason for
// an extended deadline. The next player is omitted in a two-player game without limited reserves or hidden information.
func formatTurnInfo(l i18n.Localizer, m match.Match, view engine.View) (texts []bots.Text) {
	if m.Phase != match.PhasePlaying {
		return FormatEliminations(l, m)
	}
	_, isLimited := countReserve(view.Reserve(view.Turn()))
	if isLimited {
		texts = append(texts, l.Format("board.reserve", i18n.Args{"reserve": FormatReserve(l, view.Reserve(view.Turn()))}))
	}
	for i, seat := range view.TurnOrder[1:] {
		if !isLimited && !m.HasHiddenInfo() && len(m.Players) <= 2 {
			break
		}
		args := NewSeatArgs(l, m, seat)
		args["color"] = i18n.NewPlainText(l.Lookup("color." + i18n.ToKeySuffix(seat)))
		text := l.Format([]i18n.Key{"board.next", "board.then"}[min(i, 1)], args)
		if size, _ := countReserve(view.Reserve(seat)); isLimited && !m.HasHiddenInfo() {
			text = l.Format("board.reserve_count", i18n.Args{"next": text, "count": i18n.FormatNumber(size)})
		}
		texts = append(texts, text)
	}
	texts = append(texts, FormatEliminations(l, m)...)
	if seat := m.DrawOfferSeat(); seat != engine.NoSeat {
		texts = append(texts, l.Format("board.draw_offer", NewSeatArgs(l, m, seat)))
	}
	if m.CompensatedFault != "" {
		texts = append(texts, l.Format("extension."+i18n.Key(m.CompensatedFault), NewSeatArgs(l, m, m.Mover())))
	}
	return texts
}

// formatStatus returns the same number of lines throughout play, so that the buttons below it do not move.
func formatStatus(v *MatchView, b *Board) bots.Text {
	m := v.Match
	switch {
	case m.Phase == match.PhaseOver:
		return formatResult(v.Localizer, m, v.Ratings)
	case m.TurnDelegated:
		args := NewSeatArgs(v.Localizer, m, m.Mover())
		args["augmentation"] = FormatAugmentation(v.Localizer, match.AugmentationDelegated)
		args["prompt"] = v.Format("prompt.delegated", i18n.Args{"adviser": formatAdviser(v.Localizer, m.Game, m.MoverLevel())})
		return i18n.JoinLines(v.Format("board.turn", args), formatClock(v.Localizer, v.turnClock()))
	case m.AwaitsCPU():
		return i18n.JoinLines(i18n.SetRole(bots.RoleThinking, v.Format("board.thinking", nil)), formatClock(v.Localizer, v.turnClock()))
	}
	args := NewSeatArgs(v.Localizer, m, m.Mover())
	switch {
	case v.isBoardHidden():
		args["prompt"] = v.Format("prompt.private_view", nil)
	case b.View.Moves == nil:
		args["prompt"] = v.Format("prompt.wait", nil)
	default:
		args["prompt"] = FormatPrompt(v.Localizer, b.ProposalView, b.zones.isZoned() && b.Scene.Zone == engine.Area{})
	}
	if args["augmentation"] = v.Format("augmentation.none", nil); m.Player(m.Mover()).IsAssisted() {
		args["augmentation"] = FormatAugmentation(v.Localizer, m.Player(m.Mover()).Assistance.Augmentation)
	}
	turn := v.Format("board.turn", args)
	if cell, found := m.FindDiscoveredCell(v.Viewer); found {
		turn = v.Format("board.discovered", i18n.Args{"cell": i18n.NewPlainText(b.formatCellName(cell)), "turn": turn})
	}
	if v.HideClock {
		return turn
	}
	return i18n.JoinLines(turn, formatClock(v.Localizer, v.turnClock()))
}

func formatClock(l i18n.Localizer, clock bots.Clock) bots.Text {
	const segmentCount = 10
	remaining := clock.Remaining.Round(time.Second)
	filledCount := min(int((remaining*segmentCount+clock.Total-1)/clock.Total), segmentCount)
	bar := strings.Repeat("🟩", filledCount) + strings.Repeat("⬜", segmentCount-filledCount)
	return l.Format("board.clock", i18n.Args{"bar": i18n.NewPlainText(bar), "time_left": i18n.SetRole(bots.RoleTimeLeft, l.FormatTimeLeft(remaining))})
}

func renderChallenge(v *MatchView) bots.Screen {
	m, action := v.Match, v.baseAction()
	args := i18n.Args{"challenger": v.FormatSeat(m, m.Host), "mark": v.FormatMark(m.Host.Mark()), "turn_order": v.Format("turn_order."+i18n.ToKeySuffix(m.Host), nil)}
	headlineKey, buttons := i18n.Key("challenge.open"), []bots.Button{v.newButton(callback.ActionJoin, bots.Green)}
	if seat := m.InvitedSeat(); seat != engine.NoSeat {
		if args["invitee"] = v.FormatMention(m.Player(seat).Person); v.SuppressMention {
			args["invitee"] = v.FormatSeat(m, seat)
		}
		headlineKey, buttons = "challenge.named", append(buttons, v.newButton(callback.ActionDecline, bots.Red))
	}
	texts := []bots.Text{FormatTitle(v.Localizer, m), v.Format(headlineKey, args)}
	if m.ByInvitation {
		texts[1], buttons = v.Invitation.format(v.Localizer, args), nil
	}
	texts = append(texts, formatAssistance(v.Localizer, m)...)
	if seat := m.SeatAwaitingConsent(); seat != engine.NoSeat {
		texts = append(texts, v.Format("assistance.consent_request", NewSeatArgs(v.Localizer, m, seat)))
		if m.OpenSeat() == engine.NoSeat && m.InvitedSeat() == engine.NoSeat {
			texts[1], buttons = v.Format("challenge.full", args), nil
		}
		if buttons = append(buttons, v.newButton(callback.ActionAllowAssistance, bots.Green)); m.CanForbidAssistance() {
			buttons = append(buttons, v.newButton(callback.ActionForbidAssistance, bots.Gray))
		}
	}
	rows := [][]bots.Button{append(buttons, v.newButton(callback.ActionWithdraw, bots.Gray))}
	if len(m.Players) > 2 {
		var cpuButtons []bots.Button
		for seat := range m.Seats {
			texts = append(texts, formatSeatLine(v.Localizer, m, seat))
			if m.CanSeatCPU(seat) {
				label := v.Format("button.cpu", i18n.Args{"mark": v.FormatMark(seat.Mark())}).String()
				cpuButtons = append(cpuButtons, bots.Button{Label: label, Data: action.With(callback.ActionSeatCPU, int(seat)).Encode()})
			}
		}
		rows = append(rows, cpuButtons)
	}
	args["clock"], args["wait"] = v.FormatDuration(m.TimeControl.TurnTimeout), v.FormatDuration(m.ChallengeTimeout())
	return bots.Screen{Text: i18n.JoinLines(append(texts, v.Format("challenge.settings", args))...), Buttons: rows}
}

func formatSeatLine(l i18n.Localizer, m match.Match, seat engine.Seat) bots.Text {
	key, player := i18n.Key("seat.taken"), m.Player(seat)
	if player.IsOpen() {
		key = "seat.open"
	} else if player.Invited {
		key = "seat.invited"
	}
	return l.Format(key, i18n.Args{"color": i18n.NewPlainText(l.Lookup("color." + i18n.ToKeySuffix(seat))), "mark": l.FormatMark(seat.Mark()), "player": l.FormatSeat(m, seat)})
}

// Invitation holds the code and links for joining from another chat. It is zero in a guest's view.
type Invitation struct {
	Code  string
	Links []string
}

func (i Invitation) format(l i18n.Localizer, args i18n.Args) bots.Text {
	if i.Code == "" {
		return l.Format("challenge.waiting", args)
	}
	var joinMethods []bots.Text
	for _, link := range i.Links {
		joinMethods = append(joinMethods, l.Format("challenge.link", i18n.Args{"link": bots.Text{{Text: link, Style: bots.StyleLink}}}))
	}
	args["join_methods"] = i18n.JoinLines(append(joinMethods, l.Format("challenge.code", i18n.Args{"code": i18n.NewPlainText(i.Code)}))...)
	return l.Format("challenge.invitation", args)
}
