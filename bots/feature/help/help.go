// Package help explains the commands and the rules of the games.
package help

import (
	"cmp"
	"context"
	"errors"
	"time"

	"noughts/bots"
	"noughts/bots/core/router"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine"
)

// Feature holds the handlers.
type Feature struct{ SenderLoader *sender.Loader }

// Register adds the feature's commands to r.
func (f *Feature) Register(r *router.Router) {
	gameOption := router.NewChoiceOption("game", i18n.ListGameIDs())
	r.HandleCommand(router.CommandSpec{Name: "rules", Order: 110, Options: []router.OptionSpec{gameOption}}, f.handleRules)
	r.HandleCommand(router.CommandSpec{Name: "help", Order: 120, OmitFromHelp: true},
		func(ctx context.Context, req *router.Request, _ bots.Command) (worker.Continuation, error) {
			req.ResolveLanguage(ctx)
			req.Notify(renderHelp(req.Localizer, req.Runtime.Limits(), r.ListCommands()))
			return nil, nil
		})
}

func (f *Feature) handleRules(ctx context.Context, req *router.Request, command bots.Command) (worker.Continuation, error) {
	options, err := i18n.ParseMatchOptions(command.Args)
	if unknown, isUnknownArgument := errors.AsType[i18n.QuotedInputError](err); isUnknownArgument {
		return nil, i18n.QuotedInputError{UserError: i18n.ErrUnknownGame, Input: unknown.Input}
	} else if err != nil {
		return nil, err
	}
	user, err := f.SenderLoader.Load(ctx, req)
	if err != nil && !errors.Is(err, i18n.ErrAnonymousSender) {
		return nil, err
	}
	game, _ := engine.FindGame(cmp.Or(options.Game, engine.Games[0].ID))
	screen, err := renderRules(req.Localizer, game, user.TimeControl.TurnTimeout, user.ShowsPictures(), user.Theme())
	if err != nil {
		return nil, err
	}
	if req.Responder.PostEphemeral != nil {
		req.Address.Viewer, req.Responder.Show = req.From.ID, req.Responder.PostEphemeral
	}
	req.Post(screen, nil)
	return nil, nil
}

// renderHelp describes commands, as they are entered on a platform with limits, and the games.
func renderHelp(l i18n.Localizer, limits bots.Limits, commands []router.CommandSpec) bots.Note {
	usageKey := i18n.Key("help.text_commands")
	if limits.SupportsCommandOptions {
		usageKey = "help.command_options"
	}
	var commandLines, gameLines []bots.Text
	for _, spec := range commands {
		if !spec.OmitFromHelp {
			commandLines = append(commandLines, l.Format(i18n.Key("help.command."+spec.Name), i18n.Args{"usage": l.Format(usageKey, nil)}))
		}
	}
	for _, id := range i18n.ListGameIDs() {
		gameLines = append(gameLines, l.Format("help.game", i18n.Args{"id": i18n.NewPlainText(string(id)), "rule": l.FormatGameText(id, "rule")}))
	}
	return bots.Note{Text: l.Format("help", i18n.Args{"commands": i18n.JoinLines(commandLines...), "games": i18n.JoinLines(gameLines...)}), Persistent: true}
}

// renderRules explains game and how to make a move, with a picture of its example if showsPicture.
func renderRules(l i18n.Localizer, game engine.Game, turnTimeout time.Duration, showsPicture bool, theme bots.Theme) (screen bots.Screen, err error) {
	screen = bots.Screen{Text: l.Format("rules", i18n.Args{
		"game": l.FormatGameText(game.ID, "name"), "rules": l.FormatGameText(game.ID, "rules"), "clock": l.FormatDuration(turnTimeout),
	})}
	if showsPicture {
		screen.Picture, err = board.RenderExample(l, game, theme)
	}
	return screen, err
}
