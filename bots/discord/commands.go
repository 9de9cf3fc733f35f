package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
	"noughts/bots/adapter"
)

// applicationCommand adds Contexts and IntegrationTypes, which discordgo.ApplicationCommand lacks.
type applicationCommand struct {
	Type                     discordgo.ApplicationCommandType `json:"type"`
	Name                     string                           `json:"name"`
	Description              string                           `json:"description,omitempty"`
	NameLocalizations        localizations                    `json:"name_localizations,omitempty"`
	DescriptionLocalizations localizations                    `json:"description_localizations,omitempty"`
	Options                  []commandOption                  `json:"options,omitempty"`
	Contexts                 []interactionContext             `json:"contexts"`
	IntegrationTypes         []integrationType                `json:"integration_types"`
	// Only an Entry Point command has the remaining fields.
	Handler                  int             `json:"handler,omitempty"`
	IsNSFW                   bool            `json:"nsfw,omitempty"`
	DefaultMemberPermissions json.RawMessage `json:"default_member_permissions,omitempty"`
}

type commandOption struct {
	Type                     discordgo.ApplicationCommandOptionType      `json:"type"`
	Name                     string                                      `json:"name"`
	Description              string                                      `json:"description"`
	DescriptionLocalizations localizations                               `json:"description_localizations,omitempty"`
	Choices                  []*discordgo.ApplicationCommandOptionChoice `json:"choices,omitempty"`
}

type integrationType int

const (
	guildInstall integrationType = iota
	userInstall
)

// registerCommands overwrites the global commands. Discord accepts only the integration types that app has enabled.
func (b *Bot) registerCommands(ctx context.Context, app application) error {
	contexts, integrationTypes := []interactionContext{contextGuild, contextBotDM}, []integrationType{guildInstall}
	if app.allowsUserInstall() {
		contexts, integrationTypes = append(contexts, contextPrivateChannel), append(integrationTypes, userInstall)
	}
	var commands []applicationCommand
	defaultCommands := b.options.Translations.LocalizeCommands("")
	localized := b.listLocalizedCommands(defaultCommands)
	for i, info := range defaultCommands {
		commands = append(commands, applicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: string(info.Name), Description: info.Description,
			DescriptionLocalizations: localized.collectLocalizations(i, func(info bots.CommandInfo) string { return info.Description }),
			Options:                  newCommandOptions(info, i, localized), Contexts: contexts, IntegrationTypes: integrationTypes,
		})
		if info.ContextMenuLabel != "" {
			commands = append(commands, applicationCommand{
				Type: discordgo.UserApplicationCommand, Name: info.ContextMenuLabel, Contexts: contexts, IntegrationTypes: integrationTypes,
				NameLocalizations: localized.collectLocalizations(i, func(info bots.CommandInfo) string { return info.ContextMenuLabel }),
			})
		}
	}
	return b.overwriteCommands(ctx, "/applications/"+app.ID+"/commands", commands)
}

const entryPointCommand discordgo.ApplicationCommandType = 4

// overwriteCommands keeps the Entry Point command of an application with Activities, which an overwrite must not omit.
func (b *Bot) overwriteCommands(ctx context.Context, path string, commands []applicationCommand) error {
	err := b.rest.callWithBotToken(ctx, restRequest{method: http.MethodPut, path: path, payload: commands}, nil)
	if !errors.Is(err, errEntryPointOmitted) {
		return err
	}
	var registered []applicationCommand
	if err := b.rest.callWithBotToken(ctx, restRequest{method: http.MethodGet, path: path + "?with_localizations=true", bucketKey: path}, &registered); err != nil {
		return err
	}
	for _, command := range registered {
		if command.Type == entryPointCommand {
			commands = append(commands, command)
		}
	}
	return b.rest.callWithBotToken(ctx, restRequest{method: http.MethodPut, path: path, payload: commands}, nil)
}

func newCommandOptions(info bots.CommandInfo, commandIndex int, localized commandsByLocale) (options []commandOption) {
	for i, source := range info.Options {
		option := commandOption{Type: discordgo.ApplicationCommandOptionUser, Name: source.Name, Description: source.Description}
		option.DescriptionLocalizations = localized.collectLocalizations(commandIndex, func(info bots.CommandInfo) string { return info.Options[i].Description })
		if source.FreeText || len(source.Choices) > 0 {
			option.Type = discordgo.ApplicationCommandOptionString
		}
		for _, choice := range source.Choices {
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
		}
		options = append(options, option)
	}
	return options
}

// registerCommandsWithRetry stops only on a rejected token. It calls onReachable whenever Discord has responded.
func (b *Bot) registerCommandsWithRetry(ctx context.Context, onReachable func(application)) error {
	return adapter.Retry(ctx, b.options.Log, "register the commands", maxRetryDelay, func() error {
		app, err := b.fetchApplication(ctx)
		if err != nil {
			return err
		}
		b.self.CompareAndSwap(nil, app.Bot)
		onReachable(app)
		return b.registerCommands(ctx, app)
	})
}

// supportedLocales lists every Discord locale. discordgo's list is incomplete.
var supportedLocales = []bots.Language{
	"bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu", "id", "it",
	"ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk", "vi", "zh-CN", "zh-TW",
}

type localizations map[bots.Language]string

type commandsByLocale map[bots.Language][]bots.CommandInfo

// listLocalizedCommands returns the commands of each locale in which they differ from defaultCommands.
func (b *Bot) listLocalizedCommands(defaultCommands []bots.CommandInfo) commandsByLocale {
	byLocale := commandsByLocale{}
	for _, locale := range supportedLocales {
		if commands := b.options.Translations.LocalizeCommands(locale); !reflect.DeepEqual(commands, defaultCommands) {
			byLocale[locale] = commands
		}
	}
	return byLocale
}

// collectLocalizations returns, for each locale, selectText of the command at commandIndex.
func (byLocale commandsByLocale) collectLocalizations(commandIndex int, selectText func(bots.CommandInfo) string) localizations {
	texts := localizations{}
	for locale, commands := range byLocale {
		texts[locale] = selectText(commands[commandIndex])
	}
	return texts
}
