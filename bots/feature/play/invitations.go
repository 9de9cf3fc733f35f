package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"unicode"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/router"
	"noughts/bots/core/worker"
	"noughts/bots/ui/board"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/store"
)

// invitationCodeLength gives 40 bits. rand.Text has no 0, 1, 8 or 9 to mistake for a letter.
const invitationCodeLength = 8

var homoglyphReplacer = strings.NewReplacer("0", "O", "1", "I", "8", "B")

// maintainInvitation keeps a code while the match has a seat for a guest, and closes the message
// of a guest who has withdrawn.
func maintainInvitation(u *matches.Update) error {
	isChallenge := u.Match.Phase == match.PhaseChallenge
	if !u.Match.ByInvitation || !isChallenge || u.Match.OpenSeat() == engine.NoSeat {
		u.InvitationCode = ""
	} else if u.InvitationCode == "" {
		u.InvitationCode = rand.Text()[:invitationCodeLength]
	}
	for message := range u.OpenMessages {
		if isChallenge && !message.IsPrimary() && u.FindSeat(message.Owner) == engine.NoSeat {
			message.CloseWithScreen(board.RenderLeftNotice(message.Localizer(), u.Match))
		}
	}
	return nil
}

// parseInvitationCode reads a code as people type it, or from the end of a pasted link or command.
func parseInvitationCode(words []string) (code string, valid bool) {
	text := strings.Join(words, "")
	text = strings.TrimPrefix(strings.ToUpper(text[strings.LastIndex(text, "=")+1:]), "/JOIN")
	code = homoglyphReplacer.Replace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text))
	return code, len(code) == invitationCodeLength
}

// HasInvitationCode reports whether the arguments of command are a well-formed code.
func (*Feature) HasInvitationCode(command bots.Command) bool {
	_, valid := parseInvitationCode(command.Args)
	return valid
}

// HandleJoin seats the sender of an invitation code, with a message in their DM.
func (f *Feature) HandleJoin(ctx context.Context, req *router.Request, command bots.Command) (worker.Continuation, error) {
	code, valid := parseInvitationCode(command.Args)
	switch {
	case !valid:
		return nil, errMalformedCode
	case !req.Address.Chat.Private:
		return nil, errJoinRequiresDM
	case command.QueuedWhileOffline:
		return nil, errEventExpired
	}
	id, err := f.Store.FindMatchIDByInvitation(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, f.rejectUnknownCode(ctx, req)
	} else if err != nil {
		return nil, err
	}
	return req.Requeue(worker.NewKey(id), func(ctx context.Context) (worker.Continuation, error) { return f.joinByCode(ctx, req, id, code) }), nil
}

func (f *Feature) joinByCode(ctx context.Context, req *router.Request, id match.ID, code string) (worker.Continuation, error) {
	user, err := f.SenderLoader.Load(ctx, req)
	if err != nil {
		return nil, err
	}
	entrant, fetch := newEntrant(&user)
	if fetch != nil {
		return fetch, nil
	}
	err = f.Matches.Update(ctx, id, func(u *matches.Update) error {
		if err := u.RecordEvent(req); err != nil {
			return err
		} else if u.InvitationCode != code {
			return errUnknownCode
		}
		if err := f.joinChallenge(ctx, u, &user, entrant); err != nil {
			return err
		}
		u.InvitationCode = ""
		message := u.AddDirectMessage(req.PlayerID(), matches.NewMessage(req))
		message.State = message.BeginTurn()
		message.RespondTo(req)
		notifyInvitationPlayers(u, req.PlayerID())
		return nil
	})
	if errors.Is(err, store.ErrNotFound) {
		err = errUnknownCode
	}
	return nil, err
}

// rejectUnknownCode gives no response to a redelivered command that has itself used the code.
func (f *Feature) rejectUnknownCode(ctx context.Context, req *router.Request) error {
	live, err := f.Store.ListLiveByPlayer(ctx, req.PlayerID())
	if slices.ContainsFunc(live, func(stored store.StoredMatch) bool { return matches.IsEventApplied(stored, req) }) {
		return router.ErrDuplicateEvent
	}
	return cmp.Or[error](err, errUnknownCode)
}

// notifyInvitationPlayers tells each player of an invitation other than actor that the game has
// started, or that it waits for their consent.
func notifyInvitationPlayers(u *matches.Update, actor match.PlayerID) {
	for seat, player := range u.Match.People {
		switch message := u.FindPlayerMessage(player.ID); {
		case message == nil, player.ID == actor, !u.Match.ByInvitation:
		case player.AwaitingConsent:
			message.PostNotice(board.RenderConsentRequest(message.Localizer(), u.Match, seat), nil)
		case u.Match.Phase == match.PhasePlaying:
			message.PostNotice(board.RenderStartedNotice(message.Localizer(), u.Match, seat), nil)
		}
	}
}
