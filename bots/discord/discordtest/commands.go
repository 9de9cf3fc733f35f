package discordtest

import (
	"cmp"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"unicode/utf8"

	"noughts/bots/bottest"
)

const (
	slashCommand, userCommand, entryPointCommand      = 1, 2, 4
	guildInstall, userInstall                         = 0, 1
	contextGuild, contextBotDM, contextPrivateChannel = 0, 1, 2

	stringOption = 3
	userOption   = 6
)

type command struct {
	Type                     int             `json:"type"`
	Name                     string          `json:"name"`
	Description              string          `json:"description"`
	NameLocalizations        localizations   `json:"name_localizations,omitempty"`
	DescriptionLocalizations localizations   `json:"description_localizations,omitempty"`
	Contexts                 []int           `json:"contexts"`
	IntegrationTypes         []int           `json:"integration_types"`
	Options                  []commandOption `json:"options"`
	Handler                  int             `json:"handler,omitempty"`
}

// launchCommand is the Entry Point command of an application with Options.HasEntryPoint.
var launchCommand = command{
	Type: entryPointCommand, Name: "launch", Description: "Launch an activity", NameLocalizations: localizations{"de": "starten"},
	Contexts: []int{contextGuild}, IntegrationTypes: []int{guildInstall}, Handler: 2,
}

var errEntryPointOmitted = &apiError{status: http.StatusBadRequest, Code: 50240, Message: "You cannot remove this app's Entry Point command in a bulk update operation"}

func (s *Server) getCommands(r *request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	commands := slices.AppendSeq([]command{}, maps.Values(s.commands))
	if s.options.HasEntryPoint {
		commands = append(commands, launchCommand)
	}
	if r.URL.Query().Get("with_localizations") != "true" {
		for i := range commands {
			commands[i].NameLocalizations, commands[i].DescriptionLocalizations = nil, nil
		}
	}
	return commands, nil
}

type commandKey struct {
	commandType int
	name        string
}

type commandOption struct {
	Type                     int            `json:"type"`
	Name                     string         `json:"name"`
	Description              string         `json:"description"`
	DescriptionLocalizations localizations  `json:"description_localizations,omitempty"`
	Choices                  []optionChoice `json:"choices"`
}

type optionChoice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

var commandNamePattern = regexp.MustCompile(`^[-_'\p{Ll}\p{N}]{1,32}$`)

func isLengthInRange(text string, minLength, maxLength int) bool {
	length := utf8.RuneCountInString(text)
	return minLength <= length && length <= maxLength
}

func (s *Server) putCommands(r *request) (any, error) {
	var commands []command
	if err := s.decodeRequest(r, commandsSchemaPointer, &commands); err != nil {
		return nil, err
	}
	if s.options.HasEntryPoint {
		index := slices.IndexFunc(commands, func(c command) bool { return reflect.DeepEqual(c, launchCommand) })
		if index < 0 {
			return nil, errEntryPointOmitted
		}
		commands = slices.Delete(commands, index, index+1)
	}
	byName, countByType := map[commandKey]command{}, map[int]int{}
	for _, c := range commands {
		if err := s.validateCommand(c); err != nil {
			return nil, err
		}
		key := commandKey{c.Type, c.Name}
		if _, isDuplicate := byName[key]; isDuplicate {
			return nil, newInvalidBodyError("duplicate command %q", c.Name)
		}
		byName[key] = c
		countByType[c.Type]++
	}
	if countByType[slashCommand] > 100 || countByType[userCommand] > 15 {
		return nil, newInvalidBodyError("too many commands of one type")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands = byName
	s.markReadyIfConnected()
	return commands, nil
}

func (s *Server) validateCommand(c command) error {
	isInvalidOption := func(option commandOption) bool {
		return !commandNamePattern.MatchString(option.Name) || !isLengthInRange(option.Description, 1, 100) || !option.DescriptionLocalizations.areValid(100) ||
			len(option.Choices) > 25 || option.Type != stringOption && option.Choices != nil
	}
	hasUserInstall := slices.Contains(c.IntegrationTypes, userInstall)
	switch {
	case c.Type != slashCommand && c.Type != userCommand:
		return newInvalidBodyError("command %q has unsupported type %d", c.Name, c.Type)
	case c.Type == slashCommand && (isInvalidOption(commandOption{Name: c.Name, Description: c.Description, DescriptionLocalizations: c.DescriptionLocalizations}) ||
		len(c.Options) > 25 || slices.ContainsFunc(c.Options, isInvalidOption)),
		c.Type == userCommand && (!isLengthInRange(c.Name, 1, 32) || !c.NameLocalizations.areValid(32) || c.Description != "" || c.DescriptionLocalizations != nil || c.Options != nil):
		return newInvalidBodyError("command %q has an invalid name, description or option", c.Name)
	case hasUserInstall && s.options.NoUserInstall:
		return newInvalidBodyError("command %q lists an integration type that the application has not enabled", c.Name)
	case !hasUserInstall && slices.Contains(c.Contexts, contextPrivateChannel):
		return newInvalidBodyError("command %q lists the private channel context without the user install type", c.Name)
	}
	return nil
}

// isAvailableIn reports whether the Discord client lists c in room.
func (c command) isAvailableIn(room bottest.Room) bool {
	integrationType := guildInstall
	if room.InteractionOnly {
		integrationType = userInstall
	}
	return slices.Contains(c.Contexts, toInteractionContext(room)) && slices.Contains(c.IntegrationTypes, integrationType)
}

// acceptsOptionValue reports whether c has a string option called name that accepts value.
func (c command) acceptsOptionValue(name, value string) bool {
	return slices.ContainsFunc(c.Options, func(option commandOption) bool {
		return option.Name == name && option.Type == stringOption &&
			(option.Choices == nil || slices.ContainsFunc(option.Choices, func(c optionChoice) bool { return c.Value == value }))
	})
}

// localizations maps a locale to a text.
type localizations map[string]string

var localePattern = regexp.MustCompile(`^(bg|cs|da|de|el|en-(GB|US)|es-(419|ES)|fi|fr|hi|hr|hu|id|it|ja|ko|lt|nl|no|pl|pt-BR|ro|ru|sv-SE|th|tr|uk|vi|zh-(CN|TW))$`)

func (l localizations) areValid(maxLength int) bool {
	for code, text := range l {
		if !localePattern.MatchString(code) || !isLengthInRange(text, 1, maxLength) {
			return false
		}
	}
	return true
}

// ListLocalizedCommandTexts returns what a client in locale shows for the command name: the label of a user command, or the
// description of a slash command followed by those of its options.
func (s *Server) ListLocalizedCommandTexts(name, locale string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c, found := s.commands[commandKey{userCommand, name}]; found {
		return []string{cmp.Or(c.NameLocalizations[locale], c.Name)}
	}
	c := s.commands[commandKey{slashCommand, name}]
	texts := []string{cmp.Or(c.DescriptionLocalizations[locale], c.Description)}
	for _, option := range c.Options {
		texts = append(texts, cmp.Or(option.DescriptionLocalizations[locale], option.Description))
	}
	return texts
}

// findCommand returns the zero command, which is available in no room, if name is not registered.
func (s *Server) findCommand(commandType int, name string) command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands[commandKey{commandType, name}]
}
