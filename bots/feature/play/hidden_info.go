package play

import (
	"context"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/ui/i18n"
	"noughts/engine"
)

// checkPrivateViewSupport rejects a game with hidden information in a shared chat that cannot show a player their board.
func checkPrivateViewSupport(_ context.Context, a matches.Admission) error {
	primary := a.Update.PrimaryMessage()
	if primary.Private || primary.Runtime == nil {
		return nil
	}
	if support, isOptional := primary.Runtime.Platform.(bots.EphemeralSupport); !isOptional || support.SupportsEphemeral() {
		return nil
	}
	if game, found := engine.FindGame(a.Update.Match.Game); found && engine.HasHiddenInfo(game.InitialState) {
		return i18n.ErrPrivateViewUnsupported
	}
	return nil
}
