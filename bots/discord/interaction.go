package discord

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
	"noughts/bots/adapter"
)

// interaction has only the fields that toEvent uses. discordgo.Interaction lacks the user install fields, and decodes
// the whole pressed message several times.
type interaction struct {
	ID                  string                    `json:"id"`
	AppID               string                    `json:"application_id"`
	Type                discordgo.InteractionType `json:"type"`
	Token               string                    `json:"token"`
	GuildID             string                    `json:"guild_id"`
	ChannelID           string                    `json:"channel_id"`
	Channel             interactionChannel        `json:"channel"`
	Context             interactionContext        `json:"context"`
	IntegrationOwners   integrationOwners         `json:"authorizing_integration_owners"`
	AppPermissions      *int64                    `json:"app_permissions,string"`
	AttachmentSizeLimit int                       `json:"attachment_size_limit"`
	Locale              bots.Language             `json:"locale"`
	GuildLocale         bots.Language             `json:"guild_locale"`
	// Member is set in a guild, and User elsewhere.
	Member  member           `json:"member"`
	User    user             `json:"user"`
	Message componentMessage `json:"message"`
	Data    interactionData  `json:"data"`
}

// lenientJSONOptions accepts a name truncated inside a surrogate pair, which would otherwise fail every interaction of
// that user. It also skips the duplicate key check, for speed.
var lenientJSONOptions = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func (i *interaction) decode(payload []byte) error {
	return json.Unmarshal(payload, i, lenientJSONOptions)
}

type componentMessage struct {
	messageMetadata
	Rows []struct {
		Buttons []struct {
			Data bots.ButtonData `json:"custom_id"`
		} `json:"components"`
	} `json:"components"`
}

func (m componentMessage) lastButtonData() (data bots.ButtonData) {
	for _, row := range m.Rows {
		for _, button := range row.Buttons {
			data = button.Data
		}
	}
	return data
}

type interactionContext int

const (
	contextGuild interactionContext = iota
	contextBotDM
	contextPrivateChannel
)

// integrationOwners holds the IDs of the guild and the user whose installations authorize an interaction.
type integrationOwners struct {
	Guild string `json:"0"`
	User  string `json:"1"`
}

type interactionChannel struct {
	Type     discordgo.ChannelType `json:"type"`
	Name     string                `json:"name"`
	ParentID string                `json:"parent_id"`
	Thread   struct {
		IsLocked bool `json:"locked"`
	} `json:"thread_metadata"`
}

func (c interactionChannel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

type user struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type member struct {
	User        user     `json:"user"`
	Nick        string   `json:"nick"`
	Roles       []string `json:"roles"`
	Permissions int64    `json:"permissions,string"`
}

// interactionData is the union of the data of command, component and modal submit interactions.
type interactionData struct {
	Name    string `json:"name"`
	Options []struct {
		Type  discordgo.ApplicationCommandOptionType `json:"type"`
		Value string                                 `json:"value"`
	} `json:"options"`
	// TargetID is the target of a user (context menu) command.
	TargetID string `json:"target_id"`

	CustomID       bots.ButtonData         `json:"custom_id"`
	ComponentType  discordgo.ComponentType `json:"component_type"`
	SelectedValues []string                `json:"values"`
	ModalFields    []struct {
		Input struct {
			Value string `json:"value"`
		} `json:"component"`
	} `json:"components"`

	Resolved struct {
		Users   map[string]user   `json:"users"`
		Members map[string]member `json:"members"`
		Roles   map[string]struct {
			Name string `json:"name"`
		} `json:"roles"`
	} `json:"resolved"`
}

// isUserInstallOnly reports whether i comes from a guild or a DM where only its sender has installed the application.
func (i *interaction) isUserInstallOnly() bool {
	return i.Context == contextPrivateChannel || i.GuildID != "" && i.IntegrationOwners.Guild == "" && i.IntegrationOwners.User != ""
}

// hasPermissions reports whether the bot has all of permissions in the channel of i. It is true if Discord sent none.
func (i *interaction) hasPermissions(permissions int64) bool {
	return i.AppPermissions == nil || *i.AppPermissions&permissions == permissions || *i.AppPermissions&discordgo.PermissionAdministrator != 0
}

// forbidsPictures is false in a channel that the bot cannot view, where it has no permissions but may still respond.
func (i *interaction) forbidsPictures() bool {
	return !i.hasPermissions(discordgo.PermissionAttachFiles) && *i.AppPermissions != 0
}

// canEditInChannel reports whether the bot token can edit a message in the guild channel of i, even once a thread has
// been archived. An interaction does not tell whether the bot is a member of a private thread.
func (i *interaction) canEditInChannel() bool {
	required := int64(discordgo.PermissionViewChannel)
	if i.Channel.isThread() {
		required |= discordgo.PermissionSendMessagesInThreads
	}
	if i.Channel.Type == discordgo.ChannelTypeGuildPrivateThread || i.Channel.Thread.IsLocked {
		required |= discordgo.PermissionManageThreads
	}
	return i.hasPermissions(required)
}

func (i *interaction) toChat() bots.Chat {
	isInteractionOnly := i.isUserInstallOnly() || i.GuildID != "" && !i.canEditInChannel()
	return bots.Chat{ID: bots.ChatID(i.ChannelID), Private: i.GuildID == "" && !isInteractionOnly, InteractionOnly: isInteractionOnly}
}

// toEvent converts a command, component or modal submit interaction. acknowledged is nil for any other type, and is
// otherwise closed once Discord has accepted a response. Until ctx is done, a late response is deferred.
func (b *Bot) toEvent(ctx context.Context, i *interaction) (event bots.Event, acknowledged <-chan struct{}) {
	sender := cmp.Or(i.Member.User, i.User)
	if sender.ID == "" {
		return bots.Event{}, nil
	}
	event = bots.Event{
		ID:         bots.EventID(i.ID),
		Platform:   Name,
		Address:    bots.Address{Chat: i.toChat(), Message: i.Message.ID, EditToken: newEditToken(i)},
		NoPictures: i.forbidsPictures(),
		Community:  b.toCommunity(i),
		From:       b.toPerson(sender, i.Member.Nick, i.AppID),
		Language:   i.Locale,
	}
	switch {
	case i.Type == discordgo.InteractionApplicationCommand:
		event.Action = b.toCommand(i)
	case i.Message.ID != "" && (i.Type == discordgo.InteractionMessageComponent || i.Type == discordgo.InteractionModalSubmit):
		event.Action = bots.Press{Data: i.Data.CustomID, LastButton: i.Message.lastButtonData(), Reply: b.toReply(i)}
	default:
		return bots.Event{}, nil
	}
	if i.Message.isEphemeral() {
		event.Address.Viewer = event.From.ID
	}
	event.Responder, acknowledged = b.newResponder(ctx, i, event.Address, event.From.ID)
	return event, acknowledged
}

func (b *Bot) toCommand(i *interaction) bots.Command {
	command := bots.Command{Name: bots.CommandName(i.Data.Name)}
	if i.Data.TargetID != "" {
		command.MentionedUsers = []bots.Person{b.resolveUser(i, i.Data.TargetID)}
		for _, info := range b.options.Translations.LocalizeCommands("") {
			if info.ContextMenuLabel == i.Data.Name {
				command.Name = info.Name
			}
		}
	}
	for _, option := range i.Data.Options {
		if option.Type == discordgo.ApplicationCommandOptionUser {
			command.MentionedUsers = append(command.MentionedUsers, b.resolveUser(i, option.Value))
		} else {
			command.Args = append(command.Args, strings.TrimSpace(option.Value))
		}
	}
	return command
}

// toReply returns the modal input or the selected values of i, or nil for a button press.
func (b *Bot) toReply(i *interaction) *bots.Reply {
	if len(i.Data.ModalFields) > 0 {
		text := strings.TrimSpace(i.Data.ModalFields[0].Input.Value)
		return &bots.Reply{Text: text, SelectedUsers: adapter.ParseMentions(text)}
	}
	if len(i.Data.SelectedValues) == 0 {
		return nil
	}
	reply := &bots.Reply{}
	for _, id := range i.Data.SelectedValues {
		if i.Data.ComponentType == discordgo.RoleSelectMenuComponent {
			reply.Roles = append(reply.Roles, bots.NamedID{ID: id, Name: i.Data.Resolved.Roles[id].Name})
		} else {
			reply.SelectedUsers = append(reply.SelectedUsers, b.resolveUser(i, id))
		}
	}
	return reply
}

// resolveUser looks up the user id in the resolved data of i.
func (b *Bot) resolveUser(i *interaction, id string) bots.Person {
	return b.toPerson(cmp.Or(i.Data.Resolved.Users[id], user{ID: id}), i.Data.Resolved.Members[id].Nick, i.AppID)
}

func (b *Bot) toPerson(u user, nick, appID string) bots.Person {
	person := bots.Person{ID: Name.NewUserID(u.ID), Name: cmp.Or(nick, u.GlobalName, u.Username), Handle: u.Username}
	if accountName := cmp.Or(u.GlobalName, u.Username); accountName != person.Name {
		person.AccountName = accountName
	}
	// The bot's user ID equals appID, except in the oldest applications.
	if self := b.self.Load(); u.ID == appID || self != nil && u.ID == self.ID {
		person.Kind = bots.PersonThisBot
	} else if u.Bot {
		person.Kind = bots.PersonOtherBot
	}
	return person
}

const adminPermissions = discordgo.PermissionAdministrator | discordgo.PermissionManageServer

func (b *Bot) toCommunity(i *interaction) bots.Community {
	guildID := i.GuildID
	if guildID == "" {
		return bots.Community{}
	}
	community := bots.Community{
		ID:               Name.NewCommunityID(guildID),
		Language:         i.GuildLocale,
		Channel:          i.toCommunityChannel(),
		SenderMembership: bots.Lazy[bots.Member]{Value: bots.Member{IsAdmin: i.Member.Permissions&adminPermissions != 0, RoleIDs: i.Member.Roles}},
	}
	if !i.isUserInstallOnly() {
		community.Name.Fetch = func(ctx context.Context) (string, error) { return b.fetchGuildName(ctx, guildID) }
	}
	return community
}

func (i *interaction) toCommunityChannel() bots.NamedID {
	switch {
	case i.Channel.isThread():
		return bots.NamedID{ID: i.Channel.ParentID}
	case i.Channel.Name == "":
		return bots.NamedID{ID: i.ChannelID}
	default:
		return bots.NamedID{ID: i.ChannelID, Name: "#" + i.Channel.Name}
	}
}

// fetchGuildName returns "" if the bot is not a member of the guild.
func (b *Bot) fetchGuildName(ctx context.Context, guildID string) (string, error) {
	var guild struct {
		Name string `json:"name"`
	}
	err := b.rest.callWithBotToken(ctx, restRequest{method: http.MethodGet, path: "/guilds/" + guildID, bucketKey: guildID}, &guild)
	if errors.Is(err, bots.ErrChatInaccessible) {
		return "", nil
	}
	return guild.Name, err
}
