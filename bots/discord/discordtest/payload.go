package discordtest

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"noughts/bots/bottest"
)

// messagePayload is the body of a post, an edit or an interaction response. A nil field means no change.
type messagePayload struct {
	Content     *string      `json:"content"`
	Components  *[]component `json:"components"`
	Attachments *[]struct {
		ID          string `json:"id"`
		Filename    string `json:"filename"`
		Description string `json:"description"`
	} `json:"attachments"`
	AllowedMentions *struct {
		Parse []string `json:"parse"`
		Users []string `json:"users"`
	} `json:"allowed_mentions"`
	Flags        int    `json:"flags"`
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`
	thirdPartyFields
}

type component struct {
	Type        int         `json:"type"`
	Components  []component `json:"components,omitempty"`
	Style       int         `json:"style,omitempty"`
	Label       string      `json:"label,omitempty"`
	Placeholder string      `json:"placeholder,omitempty"`
	CustomID    string      `json:"custom_id,omitempty"`
	Disabled    bool        `json:"disabled,omitempty"`
	Emoji       emoji       `json:"emoji,omitzero"`
}

const (
	componentActionRow  = 1
	componentButton     = 2
	componentTextInput  = 4
	componentUserSelect = 5
	componentRoleSelect = 6
	componentLabel      = 18

	flagEphemeral       = 64
	attachmentSizeLimit = 10 << 20
)

// applyTo validates p and returns m with p applied.
func (p messagePayload) applyTo(m bottest.Message, form bottest.Form) (bottest.Message, error) {
	if p.Content != nil {
		if !isLengthInRange(*p.Content, 0, 2000) {
			return m, newInvalidBodyError("the content is over 2000 characters")
		}
		text, mentions, links, activeMarkup := parseMarkdown(*p.Content)
		if p.Flags&flagEphemeral != 0 && len(activeMarkup) > 0 {
			return m, newInvalidBodyError("an ephemeral message has active markup: %q", activeMarkup)
		}
		m.Text, m.Links = text, slices.Concat(links, activeMarkup)
		m.Mentions = slices.DeleteFunc(mentions, func(mention string) bool {
			allowed := p.AllowedMentions
			return allowed != nil && len(allowed.Parse) == 0 && !slices.Contains(allowed.Users, mention)
		})
	}
	if p.Components != nil {
		var err error
		if m.Buttons, err = parseActionRows(*p.Components); err != nil {
			return m, err
		}
	}
	m, err := p.applyAttachments(m, form)
	if err == nil && strings.TrimSpace(m.Text) == "" && m.PictureHash == "" && len(m.Buttons) == 0 && len(p.Embeds) == 0 {
		err = newInvalidBodyError("the message is empty")
	}
	return m, err
}

func (p messagePayload) applyAttachments(m bottest.Message, form bottest.Form) (bottest.Message, error) {
	upload, hasUpload := form.Parts["files[0]"]
	if p.Attachments != nil {
		m.PictureHash, m.Animated, m.Alt = "", false, ""
		for _, a := range *p.Attachments {
			if a.ID != "0" || !hasUpload || a.Filename != upload.Filename || !isLengthInRange(a.Description, 0, 1024) {
				return m, newInvalidBodyError("the attachment %q matches no upload, or has too long a description", a.ID)
			}
			m.Alt = a.Description
		}
	}
	if !hasUpload {
		return m, nil
	}
	if m.Animated = bottest.IsGIF(upload.Data); m.Animated != (path.Ext(upload.Filename) == ".gif") {
		return m, newInvalidBodyError("filename %q does not match the image format", upload.Filename)
	}
	digest, err := bottest.HashPicture(upload.Data)
	// If p.Attachments is nil, the upload is appended to the existing attachments.
	m.PictureHash += digest
	m.UploadCount++
	return m, err
}

func (r *request) hasDocumentUpload() bool {
	upload, hasUpload := r.form.Parts["files[0]"]
	return hasUpload && !slices.Contains([]string{".png", ".gif"}, path.Ext(upload.Filename))
}

// extractDocument validates and returns an upload that is not a picture.
func (p messagePayload) extractDocument(form bottest.Form) ([]byte, error) {
	upload := form.Parts["files[0]"]
	if len(upload.Data) > attachmentSizeLimit {
		return nil, newInvalidBodyError("the file of %d bytes is too large", len(upload.Data))
	}
	if upload.Filename == "" || p.Attachments != nil && (len(*p.Attachments) != 1 || (*p.Attachments)[0].ID != "0" || (*p.Attachments)[0].Filename != upload.Filename) {
		return nil, newInvalidBodyError("the attachments do not match the upload %q", upload.Filename)
	}
	return upload.Data, nil
}

func parseActionRows(rows []component) ([][]bottest.Button, error) {
	if len(rows) > 5 {
		return nil, newInvalidBodyError("%d rows exceed the limit of 5", len(rows))
	}
	var buttons [][]bottest.Button
	seenIDs := map[string]bool{}
	for _, row := range rows {
		if row.Type != componentActionRow || len(row.Components) < 1 || len(row.Components) > 5 {
			return nil, newInvalidBodyError("a row of %d components is not an action row of 1 to 5", len(row.Components))
		}
		var rowButtons []bottest.Button
		for _, b := range row.Components {
			if !b.isValidIn(row) || !isLengthInRange(b.CustomID, 1, 100) || seenIDs[b.CustomID] {
				return nil, newInvalidBodyError("the button %+v is malformed, blank or repeated", b)
			}
			seenIDs[b.CustomID] = true
			rowButtons = append(rowButtons, bottest.Button{Label: b.Emoji.Name + b.Label + b.Placeholder, Data: b.CustomID, Disabled: b.Disabled, IsPicker: b.Type != componentButton})
		}
		buttons = append(buttons, rowButtons)
	}
	return buttons, nil
}

func (c component) isValidIn(row component) bool {
	switch c.Type {
	case componentButton:
		return 1 <= c.Style && c.Style <= 4 && isLengthInRange(cmp.Or(strings.TrimSpace(c.Label), c.Emoji.Name), 1, 80) && c.Placeholder == ""
	case componentUserSelect, componentRoleSelect:
		return len(row.Components) == 1 && c.Style == 0 && c.Label == "" && isLengthInRange(c.Placeholder, 0, 150)
	default:
		return false
	}
}

// markdownPattern has these groups: an escaped character, code, bold, a user or role mention, a broadcast mention, a
// link without a preview, and any other markup that a client would interpret.
var markdownPattern = regexp.MustCompile(`(?m)\\([[:punct:]])|` + "`([^`]+)`" + `|(\*\*)|<@[!&]?(\d+)>|@(everyone|here)|<(https?://[^>\s]+)>|` +
	`(https?://\S+|discord\.gg/\S+|\[[^\]\n]*\]\(|<[#:/t][^>\s]*>|:\w+:|[*_~|` + "`" + `]|^(?:#+|>|-#?) )`)

// parseMarkdown renders content as a client would. links holds those without a preview, activeMarkup all other markup.
func parseMarkdown(content string) (text string, mentions, links, activeMarkup []string) {
	isBold, plainText, offset := false, strings.Builder{}, 0
	for _, match := range markdownPattern.FindAllStringSubmatchIndex(content, -1) {
		submatch := func(group int) string { return content[max(match[2*group], 0):max(match[2*group+1], 0)] }
		plainText.WriteString(content[offset:match[0]] + submatch(1) + submatch(2) + submatch(6))
		switch offset = match[1]; {
		case submatch(3) != "":
			isBold = !isBold
		case submatch(4) != "", submatch(5) != "":
			mentions = append(mentions, submatch(4)+submatch(5))
			plainText.WriteString("@" + submatch(4) + submatch(5))
		case submatch(6) != "":
			links = append(links, submatch(6))
		case submatch(7) != "":
			activeMarkup = append(activeMarkup, submatch(7))
			plainText.WriteString(submatch(7))
		}
	}
	if isBold {
		activeMarkup = append(activeMarkup, "**")
	}
	return plainText.String() + content[offset:], mentions, links, activeMarkup
}

type modal struct {
	CustomID string `json:"custom_id"`
	Title    string `json:"title"`
	Fields   []struct {
		Type  int    `json:"type"`
		Label string `json:"label"`
		Input struct {
			Type     int    `json:"type"`
			CustomID string `json:"custom_id"`
			Style    int    `json:"style"`
		} `json:"component"`
	} `json:"components"`
}

// parsePrompt validates m and returns the label of its first input.
func (m modal) parsePrompt() (string, error) {
	if !isLengthInRange(m.CustomID, 1, 100) || !isLengthInRange(m.Title, 1, 45) || len(m.Fields) < 1 || len(m.Fields) > 5 {
		return "", newInvalidBodyError("modal %q has an invalid custom_id, title or input count", m.Title)
	}
	seenIDs := map[string]bool{}
	for _, f := range m.Fields {
		input := f.Input
		if f.Type != componentLabel || !isLengthInRange(f.Label, 1, 45) || input.Type != componentTextInput || input.Style < 1 || input.Style > 2 ||
			!isLengthInRange(input.CustomID, 1, 100) || seenIDs[input.CustomID] {
			return "", newInvalidBodyError("the input %+v is malformed or repeated", f)
		}
		seenIDs[input.CustomID] = true
	}
	return m.Fields[0].Label, nil
}
