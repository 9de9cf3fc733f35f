package sender

import (
	"context"
	"errors"
	"slices"
	"strings"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
	"noughts/store"
)

// The user errors of ResolveName.
const (
	ErrUnknownName   match.UserError = "unknown_name"
	ErrAmbiguousName match.UserError = "ambiguous_name"
)

const errOpponentUnavailable match.UserError = "opponent_unavailable"

// maxChatMatches is how many of a chat's live matches are searched for a name.
const maxChatMatches = 20

// ResolveHandle returns the account that has the handle of person, if person has no ID and that account is known.
// Otherwise it returns person.
func (c *Context) ResolveHandle(ctx context.Context, person match.Person) (match.Person, error) {
	if person.ID != "" || person.Handle == "" {
		return person, nil
	}
	account, err := c.Store.FindPersonByHandle(ctx, string(c.Platform), person.Handle)
	if errors.Is(err, store.ErrNotFound) {
		return person, nil
	}
	return account, err
}

// ResolveName returns the one account or persona that input names: by handle, or by a name that the sender can have
// seen in their own games or in this community. An account takes precedence over a persona, unless input has the mark
// of one. After an @, a handle takes precedence over a name.
func (c *Context) ResolveName(ctx context.Context, input string) (match.Person, error) {
	name, hasAtSign := strings.CutPrefix(strings.TrimSpace(input), "@")
	words := strings.Fields(name)
	// On the page, the handle is the name with underscores.
	account, err := c.ResolveHandle(ctx, match.Person{Handle: strings.Join(words, "_")})
	hasHandle := account.ID != "" && len(words) == 1
	if err != nil || hasHandle && hasAtSign {
		return account, err
	}
	people, err := c.listVisiblePeople(ctx)
	if err != nil {
		return match.Person{}, err
	}
	people = slices.DeleteFunc(people, func(person match.Person) bool { return !c.Localizer.IsShownAs(person, name) })
	if hasHandle || account.ID != "" && c.Localizer.IsShownAs(account, name) {
		people = append(people, account)
	}
	if accounts := slices.DeleteFunc(slices.Clone(people), func(person match.Person) bool { return person.Persona != 0 }); len(accounts) > 0 {
		people = accounts
	}
	switch people = removeDuplicates(people); len(people) {
	case 0:
		return match.Person{}, i18n.QuotedInputError{UserError: ErrUnknownName, Input: input}
	case 1:
		return people[0], nil
	}
	return match.Person{}, i18n.QuotedInputError{UserError: ErrAmbiguousName, Input: input}
}

// JoinName returns the input for ResolveName that a command has split into mentions, of which the first is used, and words.
func JoinName(mentions []bots.Person, words []string) string {
	if len(mentions) > 0 {
		words = append([]string{mentions[0].Name}, words...)
	}
	return strings.Join(words, " ")
}

// ListRecentOpponents returns the others in the sender's live matches, and then in their finished ones, the latest first.
func (c *Context) ListRecentOpponents(ctx context.Context) ([]match.Person, error) {
	live, err := c.Store.ListLiveByPlayer(ctx, c.PlayerID())
	if err != nil {
		return nil, err
	}
	finished, err := c.Store.ListRecentOpponents(ctx, c.PlayerID())
	people := append(listNamedPlayers(live...), finished...)
	return removeDuplicates(slices.DeleteFunc(people, func(person match.Person) bool { return person.ID == c.PlayerID() })), err
}

// listVisiblePeople returns the sender's recent opponents, the community's ranked members, and the players of the
// chat's live matches. It can list a person several times, under different names.
func (c *Context) listVisiblePeople(ctx context.Context) ([]match.Person, error) {
	people, err := c.ListRecentOpponents(ctx)
	if err != nil || c.Address.Chat.Private {
		return people, err
	}
	members, err := c.Store.ListRankedMembers(ctx, c.Rules.ID)
	if err != nil {
		return nil, err
	}
	ids, err := c.Store.ListLiveIDsByChat(ctx, string(c.Platform), string(c.Address.Chat.ID))
	for i := 0; i < min(len(ids), maxChatMatches) && err == nil; i++ {
		var stored store.StoredMatch
		stored, err = c.Store.Load(ctx, ids[i])
		people = append(people, listNamedPlayers(stored)...)
	}
	return append(people, members...), err
}

// listNamedPlayers returns the people in matches whose names are shown, without their settings.
func listNamedPlayers(matches ...store.StoredMatch) (people []match.Person) {
	for _, stored := range matches {
		for _, p := range stored.Match.People {
			if p.Persona != match.AnonymousPersona && p.ID != match.ErasedPlayerID {
				people = append(people, match.Person{ID: p.ID, Name: p.Name, HasNickname: p.HasNickname, Handle: p.Handle, Persona: p.Persona, Universe: p.Universe})
			}
		}
	}
	return people
}

func removeDuplicates(people []match.Person) (distinct []match.Person) {
	for _, person := range people {
		if !slices.ContainsFunc(distinct, person.IsSamePersona) {
			distinct = append(distinct, person)
		}
	}
	return distinct
}

// CheckCanChallenge returns a user error if opponent is on another platform, or is a persona that has been deleted or
// belongs to another community.
func (c *Context) CheckCanChallenge(ctx context.Context, opponent match.Person) error {
	isAvailable := opponent.ID == "" || strings.HasPrefix(string(opponent.ID), string(c.Platform.NewUserID("")))
	if isAvailable && opponent.Persona > 0 {
		owner, err := c.Store.LoadProfile(ctx, opponent.ID)
		if err != nil {
			return err
		}
		persona, err := owner.FindPersona(opponent.Persona)
		isAvailable = err == nil && persona.IsUsableIn(c.Rules.ID)
	}
	if !isAvailable {
		return errOpponentUnavailable
	}
	return nil
}
