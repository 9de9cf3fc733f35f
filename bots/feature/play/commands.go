package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
)

const inviteCommand bots.CommandName = "invite"

func (f *Feature) registerCommands(r *router.Router) {
	var augmentors []string
	for _, level := range append(slices.Clone(f.SenderLoader.Levels), i18n.FullAugmentorKeyword) {
		augmentors = append(augmentors, i18n.AugmentorPrefix+string(level))
	}
	matchOptions := []router.OptionSpec{
		router.NewChoiceOption("game", i18n.ListGameIDs()), router.NewChoiceOption("side", match.Sides), router.NewChoiceOption("clock", match.Clocks),
		router.NewChoiceOption("coach", match.Augmentations), router.NewChoiceOption("augmentor", augmentors),
	}
	for i, option := range matchOptions {
		matchOptions[i].DescriptionKey = i18n.Key("command.play." + option.Name)
	}
	r.HandleCommand(router.CommandSpec{
		Name: "play", Order: 20, ContextMenuKey: "command.play.context_menu",
		Options: append([]router.OptionSpec{{Name: "opponent"}, router.NewChoiceOption("level", f.SenderLoader.Levels)}, matchOptions...),
	}, f.handlePlay)
	r.HandleCommand(router.CommandSpec{Name: inviteCommand, Order: 30, Options: matchOptions}, f.handlePlay)
	r.HandleCommand(router.CommandSpec{Name: "join", Order: 40, OmitFromHelp: true, Options: []router.OptionSpec{{Name: "code", FreeText: true}}}, f.HandleJoin)
}

// handlePlay handles /play and /invite.
func (f *Feature) handlePlay(ctx context.Context, req *router.Request, command bots.Command) (worker.Continuation, error) {
	if command.QueuedWhileOffline {
		// The clock would start while the sender may be absent.
		return nil, errEventExpired
	}
	user, err := f.SenderLoader.Load(ctx, req)
	if err != nil {
		return nil, err
	}
	options, named, err := parsePlayArguments(ctx, &user, command)
	if err != nil {
		return nil, err
	}
	level, isInvite := options.Opponent.Level, command.Name == inviteCommand
	opponent, isNamed, err := req.ParseTargetUser(command, level == "" && !isInvite)
	switch isNamed = isNamed || named.ID != ""; {
	case err != nil:
		return nil, err
	case isInvite && (isNamed || level != ""):
		return nil, errInviteWithOpponent
	case isInvite:
		options.Opponent.Kind = profile.OpponentInvitee
	case named.ID == "" && opponent.Kind == bots.PersonThisBot:
		options.Opponent = profile.Opponent{Kind: profile.OpponentCPU, Level: cmp.Or(level, cpu.DefaultLevel)}
	case named.ID == "" && opponent.Kind == bots.PersonOtherBot:
		return nil, i18n.ErrOpponentIsBot
	case isNamed && level != "":
		return nil, errPersonAndLevel
	case isNamed:
		options.Opponent = profile.Opponent{Kind: profile.OpponentNamedUser, Person: cmp.Or(named, router.ToPerson(opponent))}
	}
	return f.StartMatch(ctx, &user, options)
}

// parsePlayArguments returns the options in command, and the known person, if any, whom its other words and its typed
// mention name. A word is part of a name only if it is no option, so no name can change the meaning of a command.
func parsePlayArguments(ctx context.Context, user *sender.Context, command bots.Command) (options profile.MatchOptions, named match.Person, err error) {
	var optionWords, nameWords []string
	for _, word := range i18n.GroupKeywords(command.Args) {
		if _, err := i18n.ParseMatchOptions([]string{word}); err == nil {
			optionWords = append(optionWords, word)
		} else {
			nameWords = append(nameWords, word)
		}
	}
	mentions := command.MentionedUsers
	if len(nameWords) > 0 || len(mentions) == 1 && mentions[0].ID == "" && mentions[0].Kind == bots.PersonHuman {
		if named, err = user.ResolveName(ctx, sender.JoinName(mentions, nameWords)); errors.Is(err, sender.ErrUnknownName) {
			// A mention alone may name someone who has never played. Any other word is reported as an unknown option.
			optionWords = command.Args
		} else if err != nil {
			return options, named, err
		}
	}
	options, err = i18n.ParseMatchOptions(optionWords)
	return options, named, err
}
