package discord

import (
	"strings"
	"unicode"

	"github.com/bwmarrin/discordgo"

	"noughts/bots"
)

const pictureFilename, animationFilename = "board.png", "board.gif"

// messagePayload is the body of a post, an edit or an interaction response. discordgo's types have no alt text, and
// always send fields that must be omitted to keep an attachment.
type messagePayload struct {
	Content    string      `json:"content"`
	Components []component `json:"components"`
	// Attachments replaces the message's attachments; nil keeps them.
	Attachments     []attachment           `json:"attachments,omitzero"`
	AllowedMentions allowedMentions        `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags,omitempty"`
	// With EnforceNonce, a post that repeats a recent Nonce returns the first message.
	Nonce        string `json:"nonce,omitempty"`
	EnforceNonce bool   `json:"enforce_nonce,omitempty"`
}

// placeholderMessage is for a message that is deleted at once.
var placeholderMessage = messagePayload{Content: "⏳", Components: []component{}}

type component struct {
	Type        discordgo.ComponentType `json:"type"`
	Components  []component             `json:"components,omitempty"`
	Style       discordgo.ButtonStyle   `json:"style,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	CustomID    bots.ButtonData         `json:"custom_id,omitempty"`
	Disabled    bool                    `json:"disabled,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// allowedMentions has an empty Parse, so only Users are notified.
type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

var buttonStyles = map[bots.ButtonColor]discordgo.ButtonStyle{
	bots.Gray:  discordgo.SecondaryButton,
	bots.Blue:  discordgo.PrimaryButton,
	bots.Green: discordgo.SuccessButton,
	bots.Red:   discordgo.DangerButton,
}

var selectMenuTypes = map[bots.PickerKind]discordgo.ComponentType{
	bots.PersonPicker: discordgo.UserSelectMenuComponent,
	bots.RolePicker:   discordgo.RoleSelectMenuComponent,
}

// newMessagePayload returns the payload for screen and the picture to upload with it, if any.
func newMessagePayload(screen bots.Screen, scope bots.EditScope) (messagePayload, upload) {
	m := messagePayload{Components: make([]component, len(screen.Buttons))}
	m.Content, m.AllowedMentions.Users = formatMarkdown(screen.Text)
	for i, row := range screen.Buttons {
		buttons := make([]component, len(row))
		for j, b := range row {
			buttons[j] = newComponent(b)
		}
		m.Components[i] = component{Type: discordgo.ActionsRowComponent, Components: buttons}
	}
	if scope == bots.EditExceptPicture {
		return m, upload{}
	}
	m.Attachments = []attachment{}
	if screen.Picture == nil {
		return m, upload{}
	}
	name, file := pictureFilename, upload{picturePartHeader, screen.Picture.PNG}
	if gif := screen.Picture.GIF; gif != nil {
		name, file = animationFilename, upload{animationPartHeader, func() [][]byte { return [][]byte{gif} }}
	}
	m.Attachments = append(m.Attachments, attachment{ID: "0", Filename: name, Description: screen.Picture.Alt})
	return m, file
}

func newComponent(b bots.Button) component {
	if b.Picker != 0 {
		return component{Type: selectMenuTypes[b.Picker], Placeholder: b.Label, CustomID: b.Data, Disabled: b.Disabled}
	}
	return component{Type: discordgo.ButtonComponent, Style: buttonStyles[b.Color], Label: b.Label, CustomID: b.Data, Disabled: b.Disabled}
}

// initialContentCapacity, in bytes, fits the text of most boards.
const initialContentCapacity = 320

func formatMarkdown(text bots.Text) (content string, mentionedUserIDs []string) {
	var out strings.Builder
	out.Grow(initialContentCapacity)
	for _, span := range text {
		switch {
		case span.Style == bots.StyleMention && span.User != "":
			mentionedUserIDs = append(mentionedUserIDs, span.User.LocalID())
			out.WriteString("<@" + span.User.LocalID() + ">")
		case span.Style == bots.StyleName, span.Style == bots.StyleMention:
			out.WriteString("**" + escapeMarkdown(span.Text) + "**")
		case span.Style == bots.StyleBold:
			out.WriteString("**" + span.Text + "**")
		case span.Style == bots.StyleCode, span.Style == bots.StyleCommand:
			out.WriteString("`" + span.Text + "`")
		case span.Style == bots.StyleLink:
			// Angle brackets suppress the link preview.
			out.WriteString("<" + span.Text + ">")
		default:
			out.WriteString(span.Text)
		}
	}
	return out.String(), mentionedUserIDs
}

// escapeMarkdown backslash-escapes all ASCII punctuation, which also disables bare links, invites and emoji codes.
func escapeMarkdown(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		if r <= unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// labelComponentType is the Label component, which wraps a modal's input. discordgo does not define it.
const labelComponentType discordgo.ComponentType = 18

type modal struct {
	CustomID bots.ButtonData `json:"custom_id"`
	Title    string          `json:"title"`
	Fields   []modalField    `json:"components"`
}

type modalField struct {
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label"`
	Input textInput               `json:"component"`
}

type textInput struct {
	Type     discordgo.ComponentType  `json:"type"`
	CustomID string                   `json:"custom_id"`
	Style    discordgo.TextInputStyle `json:"style"`
}

func newModal(prompt bots.Prompt) *modal {
	input := textInput{Type: discordgo.TextInputComponent, CustomID: "reply", Style: discordgo.TextInputShort}
	return &modal{CustomID: prompt.Data, Title: prompt.Text, Fields: []modalField{{Type: labelComponentType, Label: prompt.Text, Input: input}}}
}
