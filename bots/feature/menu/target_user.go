package menu

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"noughts/bots"
	"noughts/bots/core/pages"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// maxHandleLength covers every platform. A bounded repetition in handlePattern would take megabytes to compile.
const maxHandleLength = 64

var handlePattern = regexp.MustCompile(`^[\pL\pM\pN\p{So}_.]+$`)

// resolveReply returns the one person whom the reply selects or names. For a handle after an @ that no known account
// has, the person has no ID.
func resolveReply(ctx context.Context, r *pages.Request) (match.Person, bots.PersonKind, error) {
	selected, input := r.Reply.SelectedUsers, strings.TrimSpace(r.Reply.Text)
	switch {
	case len(selected) > 1:
		return match.Person{}, bots.PersonHuman, i18n.ErrMultiplePeople
	case len(selected) == 1 && (selected[0].ID != "" || selected[0].Kind != bots.PersonHuman):
		return router.ToPerson(selected[0]), selected[0].Kind, nil
	case len(selected) == 1 && (!strings.HasPrefix(input, "@") || len(strings.Fields(input)) == 1):
		// Words that follow a leading mention are part of a name. Other words around a mention are ignored.
		person, err := resolveMention(ctx, r, selected[0])
		return person, bots.PersonHuman, err
	case input == "":
		return match.Person{}, bots.PersonHuman, errInvalidHandle
	}
	person, err := r.ResolveName(ctx, input)
	return person, bots.PersonHuman, err
}

// resolveMention returns the person whom the typed mention names. If nobody is known, the person has no ID.
func resolveMention(ctx context.Context, r *pages.Request, mention bots.Person) (match.Person, error) {
	if router.ToPerson(mention).Is(r.Profile.Account) {
		return r.Profile.Account, nil
	} else if !handlePattern.MatchString(mention.Handle) || utf8.RuneCountInString(mention.Handle) > maxHandleLength {
		return match.Person{}, errInvalidHandle
	}
	person, err := r.ResolveName(ctx, "@"+mention.Handle)
	if errors.Is(err, sender.ErrUnknownName) {
		return router.ToPerson(mention), nil
	}
	return person, err
}
