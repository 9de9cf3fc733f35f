package match

// UserError rejects an action that the rules of a match do not allow. It is not a failure. Its value is a catalog key
// suffix, and an engine.IllegalMoveError converts to it unchanged.
type UserError string

func (e UserError) Error() string { return "rejected: " + string(e) }

// The user errors.
const (
	ErrSelfChallenge      UserError = "self_challenge"
	ErrOwnChallenge       UserError = "own_challenge"
	ErrNotInvited         UserError = "not_invited"
	ErrNotChallenger      UserError = "not_challenger"
	ErrChallengeOver      UserError = "challenge_over"
	ErrAlreadyStarted     UserError = "already_started"
	ErrNotStarted         UserError = "not_started"
	ErrNotPlayer          UserError = "not_player"
	ErrNotYourTurn        UserError = "not_your_turn"
	ErrStaleTurn          UserError = "stale_turn"
	ErrNotHost            UserError = "not_host"
	ErrAlreadySeated      UserError = "already_seated"
	ErrSeatTaken          UserError = "seat_taken"
	ErrEliminated         UserError = "eliminated"
	ErrPieceBlocked       UserError = "piece_blocked"
	ErrStepAlreadyActive  UserError = "step_already_active"
	ErrOnlyPiece          UserError = "only_piece"
	ErrIncompleteProposal UserError = "incomplete_proposal"
	ErrDrawOffered        UserError = "draw_offered"
	ErrNoProposal         UserError = "no_proposal"
	ErrNoPiece            UserError = "no_piece"
	ErrNoTarget           UserError = "no_target"
	ErrNoColumn           UserError = "no_column"
	ErrMatchOver          UserError = "game_over"
	ErrRematchOffered     UserError = "rematch_offered"
	ErrNotAssisted        UserError = "not_assisted"
	ErrTurnDelegated      UserError = "turn_delegated"
	ErrConsentNotRequired UserError = "consent_not_required"
	ErrOpponentErased     UserError = "opponent_erased"

	ErrHiddenInfoOnOneDevice UserError = "hidden_info_on_one_device"
	// ErrNotOffered rejects an action that no button of this match has offered.
	ErrNotOffered UserError = "not_offered"
)
