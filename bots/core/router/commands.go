package router

import (
	"cmp"
	"context"
	"slices"

	"noughts/bots"
	"noughts/bots/core/worker"
	"noughts/bots/ui/i18n"
	"noughts/engine/match"
)

// CommandSpec is the one declaration of a command. It drives the command's registration on each platform, its
// suggestions, and /help. Its texts are the catalog entries command.NAME, command.NAME.OPTION and help.command.NAME.
type CommandSpec struct {
	Name bots.CommandName
	// Order is the command's position in lists, ascending. Zero leaves it out of them.
	Order   int
	Options []OptionSpec
	// ContextMenuKey, if set, is the catalog key of the command's label in a user's context menu.
	ContextMenuKey i18n.Key
	// OmitFromHelp is set if the help line of another command describes this one.
	OmitFromHelp bool
	// IsPrivate is set if the handler responds privately where it can.
	IsPrivate bool
}

// OptionSpec declares an optional argument: one of Choices, free text, or otherwise a user.
type OptionSpec struct {
	Name     string
	Choices  []string
	FreeText bool
	// DescriptionKey, if set, replaces the default catalog key.
	DescriptionKey i18n.Key
}

// NewChoiceOption declares the option called name, whose value is one of choices.
func NewChoiceOption[Choice ~string](name string, choices []Choice) OptionSpec {
	option := OptionSpec{Name: name}
	for _, choice := range choices {
		option.Choices = append(option.Choices, string(choice))
	}
	return option
}

type command struct {
	spec   CommandSpec
	handle Handler[bots.Command]
}

// HandleCommand registers a command. It panics if spec.Name is taken.
func (r *Router) HandleCommand(spec CommandSpec, handle Handler[bots.Command]) {
	if _, taken := r.commands[spec.Name]; taken {
		panic("router: duplicate command " + spec.Name)
	}
	r.commands[spec.Name] = command{spec, handle}
}

func (r *Router) dispatchCommand(ctx context.Context, req *Request, input bots.Command) (worker.Continuation, error) {
	switch registered, found := r.commands[input.Name]; {
	case !found && input.MayTargetOtherBot, !req.AdmitPublicResponse():
		return nil, nil
	case !found:
		return nil, i18n.ErrUnknownCommand
	default:
		return registered.handle(ctx, req, input)
	}
}

// ListCommands returns the specs that have an Order, sorted by it.
func (r *Router) ListCommands() (specs []CommandSpec) {
	for _, registered := range r.commands {
		if registered.spec.Order != 0 {
			specs = append(specs, registered.spec)
		}
	}
	slices.SortFunc(specs, func(a, b CommandSpec) int { return cmp.Or(a.Order-b.Order, cmp.Compare(a.Name, b.Name)) })
	return specs
}

// LocalizeCommands implements part of bots.Translations.
func (r *Router) LocalizeCommands(language bots.Language) (infos []bots.CommandInfo) {
	l := i18n.NewLocalizer(match.Language(language)).WithStartupCatalogOnly()
	for _, spec := range r.ListCommands() {
		key := i18n.Key("command." + spec.Name)
		info := bots.CommandInfo{Name: spec.Name, Description: l.Lookup(key), IsPrivate: spec.IsPrivate}
		if spec.ContextMenuKey != "" {
			info.ContextMenuLabel = l.Lookup(spec.ContextMenuKey)
		}
		for _, option := range spec.Options {
			description := l.Lookup(cmp.Or(option.DescriptionKey, key+i18n.Key("."+option.Name)))
			info.Options = append(info.Options, bots.CommandOption{Name: option.Name, Description: description, Choices: option.Choices, FreeText: option.FreeText})
		}
		infos = append(infos, info)
	}
	return infos
}

// ParseTargetUser returns the one user whom command mentions or, if useReply, replies to.
func (r *Request) ParseTargetUser(command bots.Command, useReply bool) (target bots.Person, found bool, err error) {
	if len(command.MentionedUsers) > 0 {
		target, found = command.MentionedUsers[0], true
	} else if useReply && command.RepliedTo != nil {
		target, found = *command.RepliedTo, true
	}
	switch {
	case r.From.Kind != bots.PersonHuman, target.Kind == bots.PersonAnonymousSender:
		err = i18n.ErrAnonymousSender
	case len(command.MentionedUsers) > 1:
		err = i18n.ErrMultiplePeople
	}
	return target, found, err
}
