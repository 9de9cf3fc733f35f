package i18n

import (
	"errors"
	"time"

	"noughts/bots"
	"noughts/engine/match"
)

// The user errors of the core, and those that several features return. Each value is a catalog key after "error.".
const (
	ErrNotMenuOwner           match.UserError = "not_menu_owner"
	ErrStaleMenu              match.UserError = "stale_menu"
	ErrPrivateViewUnsupported match.UserError = "private_view_unsupported"
	ErrPromptUnsupported      match.UserError = "prompt_unsupported"
	ErrBlankName              match.UserError = "blank_name"
	ErrNameTooLong            match.UserError = "name_too_long"
	ErrReservedName           match.UserError = "reserved_name"
	ErrNotInHistory           match.UserError = "not_in_history"
	ErrNotInCommunity         match.UserError = "not_in_community"
	ErrNotAdmin               match.UserError = "not_admin"
	ErrMatchNotFound          match.UserError = "match_not_found"
	ErrWrongMessage           match.UserError = "wrong_message"
	ErrOpponentIsBot          match.UserError = "opponent_is_bot"
	ErrAnonymousSender        match.UserError = "anonymous_sender"
	ErrChallengeInDM          match.UserError = "challenge_in_dm"
	ErrMultiplePeople         match.UserError = "multiple_people"
	ErrMultipleGames          match.UserError = "multiple_games"
	ErrMultipleClocks         match.UserError = "multiple_clocks"
	ErrMultipleSides          match.UserError = "multiple_sides"
	ErrUnknownGame            match.UserError = "unknown_game"
	ErrMultipleLevels         match.UserError = "multiple_levels"
	ErrUnknownPlayArgument    match.UserError = "unknown_play_argument"
	ErrUnknownCommand         match.UserError = "unknown_command"
	ErrRateLimited            match.UserError = "rate_limited"
	ErrChatBusy               match.UserError = "chat_busy"
	ErrCooldown               match.UserError = "cooldown"
	ErrChatLookupFailed       match.UserError = "chat_lookup_failed"
	ErrMultipleAugmentations  match.UserError = "multiple_augmentations"
	ErrMatchUnfinished        match.UserError = "match_unfinished"
	ErrAlreadyRelocated       match.UserError = "already_relocated"
	ErrMatchInOtherChat       match.UserError = "match_in_other_chat"
)

// CooldownError wraps ErrCooldown. Its value is the remaining wait.
type CooldownError time.Duration

func (CooldownError) Error() string { return ErrCooldown.Error() }

func (CooldownError) Unwrap() error { return ErrCooldown }

// QuotedInputError is a user error whose message includes Input as {detail}.
type QuotedInputError struct {
	match.UserError
	Input string
}

func (e QuotedInputError) Unwrap() error { return e.UserError }

// FormatError returns the message for the match.UserError in err's chain. For any other error it
// returns a generic message without details, and isUserError is false.
func (l Localizer) FormatError(err error) (note bots.Note, isUserError bool) {
	userError, isUserError := errors.AsType[match.UserError](err)
	if !isUserError {
		return bots.Note{Text: l.Format("error.internal", nil)}, false
	}
	quoted, _ := errors.AsType[QuotedInputError](err)
	args := Args{"detail": l.FormatName(quoted.Input)}
	if wait, isCooldown := errors.AsType[CooldownError](err); isCooldown {
		args["detail"] = l.FormatTimeLeft(max(time.Duration(wait), time.Second))
	}
	return bots.Note{Text: l.Format("error."+Key(userError), args)}, true
}
