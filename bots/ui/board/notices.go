package board

import (
	"time"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine"
	"noughts/engine/match"
)

// RenderReminder returns a turn reminder for a slow match. It is posted as a new message, because an edit does not
// notify.
func RenderReminder(l i18n.Localizer, m match.Match, timeLeft time.Duration) bots.Screen {
	args := newMentionArgs(l, m, m.Mover())
	args["time_left"] = l.FormatTimeLeft(timeLeft)
	return bots.Screen{Text: l.Format("notice.reminder", args)}
}

// RenderStartedNotice notifies seat that the match has started after a join from another chat.
func RenderStartedNotice(l i18n.Localizer, m match.Match, seat engine.Seat) bots.Screen {
	return bots.Screen{Text: l.Format("notice.started", newMentionArgs(l, m, seat))}
}

// newMentionArgs does not mention an anonymous player, because a mention reveals the account.
func newMentionArgs(l i18n.Localizer, m match.Match, seat engine.Seat) i18n.Args {
	args := i18n.Args{"player": l.FormatSeat(m, seat), "game": l.FormatGameText(m.Game, "name")}
	if player := m.Player(seat); player.Persona != match.AnonymousPersona {
		args["player"] = l.FormatMention(player.Person)
	}
	return args
}

// RenderRelocatedNotice replaces a board that has been reposted in a newer message.
func RenderRelocatedNotice(l i18n.Localizer, m match.Match) bots.Screen {
	return bots.Screen{Text: l.Format("notice.relocated", i18n.Args{"game": l.FormatGameText(m.Game, "name")})}
}

// RenderLeftNotice is the final screen of a guest who has left a challenge.
func RenderLeftNotice(l i18n.Localizer, m match.Match) bots.Screen {
	return bots.Screen{Text: i18n.JoinLines(FormatTitle(l, m), l.Format("notice.left", nil))}
}

// RenderConsentRequest notifies seat that a challenge awaits their consent to a guest's assistance.
func RenderConsentRequest(l i18n.Localizer, m match.Match, seat engine.Seat) bots.Screen {
	return bots.Screen{Text: l.Format("notice.consent_request", newMentionArgs(l, m, seat))}
}

// RenderUnreachableNotice tells players whose board cannot be edited that their match has ended.
func RenderUnreachableNotice(l i18n.Localizer, m match.Match) bots.Screen {
	return bots.Screen{Text: i18n.JoinLines(FormatTitle(l, m), FormatPlayers(l, m), FormatEnding(l, m))}
}
