package play

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// checkChatCapacity refuses a seat if the rate limit of the match's chat has no room for the edits that follow.
func checkChatCapacity(_ context.Context, a matches.Admission) error {
	message := a.Update.PrimaryMessage()
	admit := func(kind outbox.RequestKind) bool {
		return message.Runtime.Outbox.AdmitRequest(matches.ToAddress(message.Message).Chat, bots.UserID(a.Profile.Account.ID), kind)
	}
	isAdmitted := true
	switch isChallenge, isNew := a.Update.Match.Phase == match.PhaseChallenge, a.Kind == matches.EntryCreate; {
	case message.Closed, isNew && isChallenge:
		// The request that creates a challenge has been counted.
	case isNew:
		isAdmitted = admit(outbox.RequestSoloGame)
	case isChallenge:
		isAdmitted = admit(outbox.RequestJoin)
	default:
		// A rematch or a restart adds no game to the chat.
		isAdmitted = admit(outbox.RequestMessage)
	}
	if !isAdmitted {
		return i18n.ErrChatBusy
	}
	return nil
}
