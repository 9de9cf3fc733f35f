package telegramtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"image/png"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"noughts/bots/bottest"
)

// buildMessage validates r and returns old with r applied. The caller must hold s.mu.
func (s *Server) buildMessage(method string, r *request, old bottest.Message) (bottest.Message, error) {
	content := struct {
		Media, Caption string
		ParseMode      string `json:"parse_mode"`
	}{Caption: r.fields["text"] + r.fields["caption"], ParseMode: r.fields["parse_mode"], Media: r.fields["photo"] + r.fields["animation"]}
	kind := r.parseMediaType(method)
	switch {
	case method == "editMessageText" && old.PictureHash != "":
		return old, newBadRequestError("there is no text in the message to edit")
	case method == "editMessageCaption" && old.PictureHash == "":
		return old, newBadRequestError("there is no caption in the message to edit")
	case method == "editMessageMedia":
		content.Caption, content.ParseMode = "", ""
		if err := json.Unmarshal([]byte(r.fields["media"]), &content); err != nil || kind != mediaPhoto && kind != mediaAnimation {
			return old, errors.New("can't parse InputMedia")
		}
	case kind != "" && content.Media == "":
		content.Media = "attach://" + string(kind)
	}
	if content.ParseMode != "HTML" {
		return old, errors.New("the fake server supports only parse_mode HTML")
	}
	m, err := parseHTML(content.Caption, s.listCommandNames())
	if err != nil {
		return old, err
	}
	m.ID, m.Room, m.ViewerID, m.PictureHash, m.Animated, m.UploadCount = old.ID, old.Room, old.ViewerID, old.PictureHash, old.Animated, old.UploadCount
	if err := s.attachMedia(&m, kind, content.Media, r); err != nil {
		return old, err
	}
	if size := countUTF16Units(m.Text); m.PictureHash == "" && (size == 0 || size > 4096) || m.PictureHash != "" && size > 1024 {
		return old, fmt.Errorf("a text of %d characters is empty or too long", size)
	}
	var preview struct {
		Disabled bool `json:"is_disabled"`
	}
	_ = json.Unmarshal([]byte(r.fields["link_preview_options"]), &preview) // The preview is enabled by default.
	if m.PictureHash == "" && len(m.Links) > 0 && !preview.Disabled {
		s.linkPreviewCount.Add(1)
	}
	m.Buttons, err = parseReplyMarkup(r.fields["reply_markup"])
	return m, err
}

// acceptDocument stores the file for the next callback query answer, and omits it from the transcript.
func (c *chat) acceptDocument(r *request, draft bottest.Message) (any, error) {
	file := r.files["document"].Data
	if len(file) == 0 || len(file) > 50_000_000 {
		return nil, fmt.Errorf("a document of %d bytes is empty or too large", len(file))
	} else if !c.room.Private {
		return nil, errors.New("the fake server accepts documents only in private chats")
	}
	c.pendingDocument = file
	return encodeMessage(draft), nil
}

func encodeMessage(m bottest.Message) jsonObject {
	id, _ := strconv.Atoi(m.ID)
	message := jsonObject{"message_id": id, "from": encodeUser(bottest.BotUser), "chat": encodeChat(m.Room), "date": time.Now().Unix()}
	if m.ViewerID != 0 {
		maps.Copy(message, encodeEphemeralFields(m))
	}
	maps.Copy(message, encodeTopicFields(m.Room))
	switch {
	case m.PictureHash == "":
		message["text"] = m.Text
	case m.Animated:
		message["caption"] = m.Text
		message["animation"] = jsonObject{"file_id": m.PictureHash, "file_unique_id": "u" + m.PictureHash, "width": 480, "height": 480, "duration": 2}
		message["document"] = jsonObject{"file_id": m.PictureHash, "file_unique_id": "u" + m.PictureHash}
	default:
		message["caption"] = m.Text
		message["photo"] = []jsonObject{
			{"file_id": "thumbnail", "file_unique_id": "t" + m.PictureHash, "width": 90, "height": 90},
			{"file_id": m.PictureHash, "file_unique_id": "u" + m.PictureHash, "width": 480, "height": 480},
		}
	}
	keyboard := inlineKeyboard{Rows: make([][]inlineButton, len(m.Buttons))}
	for i, row := range m.Buttons {
		for _, b := range row {
			keyboard.Rows[i] = append(keyboard.Rows[i], inlineButton{Text: b.Label, CallbackData: b.Data})
		}
	}
	if len(keyboard.Rows) > 0 {
		message["reply_markup"] = keyboard
	}
	return message
}

type mediaType string

const (
	mediaPhoto     mediaType = "photo"
	mediaAnimation mediaType = "animation"
)

// parseMediaType returns "" for a call without a picture.
func (r *request) parseMediaType(method string) mediaType {
	switch method {
	case "sendPhoto":
		return mediaPhoto
	case "sendAnimation":
		return mediaAnimation
	}
	var media struct{ Type mediaType }
	_ = json.Unmarshal([]byte(r.fields["media"]), &media) // buildMessage rejects a missing type.
	return media.Type
}

func (r *request) describeCall(room bottest.Room, method string) bottest.Call {
	kind := r.parseMediaType(method)
	return bottest.Call{RoomID: room.ID, HasPicture: kind != "", HasAnimation: kind == mediaAnimation}
}

// attachMedia accepts an upload or the file_id of an earlier one, which is its hash. The caller must hold s.mu.
func (s *Server) attachMedia(m *bottest.Message, kind mediaType, media string, r *request) (err error) {
	name, isUpload := strings.CutPrefix(media, "attach://")
	switch file := r.files[name]; {
	case media == "":
		return nil
	case isUpload:
		if err := validateUpload(kind, file); err != nil {
			return err
		}
		m.PictureHash, err = bottest.HashPicture(file.Data)
		m.UploadCount++
		s.mediaTypeByFileID[m.PictureHash] = kind
	case s.mediaTypeByFileID[media] == "" && strings.HasPrefix(r.PathValue("method"), "edit"):
		return newBadRequestError("MEDIA_EMPTY")
	case s.mediaTypeByFileID[media] == "":
		return newBadRequestError("wrong file identifier/HTTP URL specified")
	case s.mediaTypeByFileID[media] != kind:
		return fmt.Errorf("can't use file of type %s as %s", s.mediaTypeByFileID[media], kind)
	default:
		m.PictureHash = media
	}
	m.Animated = kind == mediaAnimation
	return err
}

func validateUpload(kind mediaType, file bottest.FormPart) error {
	if isAnimated := kind == mediaAnimation; isAnimated != bottest.IsGIF(file.Data) || isAnimated != (path.Ext(file.Filename) == ".gif") {
		return fmt.Errorf("the content or extension of upload %q does not match media type %s", file.Filename, kind)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(file.Data)); err == nil && max(size.Width, size.Height) > 20*min(size.Width, size.Height) {
		return errors.New("the photo's aspect ratio exceeds 20")
	}
	return nil
}

// InvalidateFileIDs invalidates every file_id issued so far.
func (s *Server) InvalidateFileIDs() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.mediaTypeByFileID)
}

var (
	tagPattern        = regexp.MustCompile(`^<(/?)(b|i|u|s|code|pre|a)(?: href="([^"<>]*)")?>`)
	htmlEntityPattern = regexp.MustCompile(`&(lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);`)
	// autoLinkPattern matches what Telegram auto-links outside code and a elements.
	autoLinkPattern = regexp.MustCompile(`(?:^|[^\w/])(?:(@\w{3,32})|(/\w+(?:@\w+)?|#\w+|\$[A-Z]{1,8}|\+?\d[\d -]{6,}))|(\w+://\S+|[\pL\d-]+\.\pL{2,})`)
)

// parseHTML renders source as a client would. botCommands are meant to be clickable, and are omitted from m.Links.
func parseHTML(source string, botCommands []string) (m bottest.Message, err error) {
	var openTags []string
	for source != "" {
		end := strings.IndexByte(source+"<", '<')
		text := source[:end]
		if strings.ContainsAny(htmlEntityPattern.ReplaceAllString(text, ""), "&>") {
			return m, fmt.Errorf("can't parse entities: %q is not escaped", text)
		}
		text = html.UnescapeString(text)
		m.Text += text
		if len(openTags) == 0 || openTags[len(openTags)-1] != "code" && openTags[len(openTags)-1] != "a" {
			collectAutoLinks(&m, text, botCommands)
		}
		if source = source[end:]; source == "" {
			break
		}
		parts := tagPattern.FindStringSubmatch(source)
		switch {
		case parts == nil:
			return m, fmt.Errorf("can't parse entities: unsupported tag at %.20q", source)
		case parts[1] == "":
			openTags = append(openTags, parts[2])
		case len(openTags) == 0 || openTags[len(openTags)-1] != parts[2]:
			return m, errors.New("can't parse entities: unmatched end tag")
		default:
			openTags = openTags[:len(openTags)-1]
		}
		if userID, isMention := strings.CutPrefix(parts[3], "tg://user?id="); isMention {
			m.Mentions = append(m.Mentions, userID)
		} else if parts[3] != "" {
			m.Links = append(m.Links, html.UnescapeString(parts[3]))
		}
		source = source[len(parts[0]):]
	}
	if len(openTags) > 0 {
		err = errors.New("can't parse entities: a tag is not closed")
	}
	return m, err
}

func collectAutoLinks(m *bottest.Message, text string, botCommands []string) {
	for _, parts := range autoLinkPattern.FindAllStringSubmatch(text, -1) {
		link := parts[2] + parts[3]
		if parts[1] != "" {
			m.Mentions = append(m.Mentions, parts[1])
		} else if !slices.Contains(botCommands, strings.TrimSuffix(strings.TrimPrefix(link, "/"), "@"+bottest.BotUser.Handle)) {
			m.Links = append(m.Links, link)
		}
	}
}

type inlineButton struct {
	Text         string `json:"text"`
	CallbackData string `json:"callback_data"`
	Style        string `json:"style,omitempty"`
}

type inlineKeyboard struct {
	Rows [][]inlineButton `json:"inline_keyboard"`
}

// parseReplyMarkup validates reply_markup. An empty markup removes the keyboard.
func parseReplyMarkup(markup string) ([][]bottest.Button, error) {
	if markup == "" {
		return nil, nil
	}
	var keyboard inlineKeyboard
	if err := json.Unmarshal([]byte(markup), &keyboard); err != nil || keyboard.Rows == nil {
		return nil, errors.New("can't parse reply keyboard markup")
	}
	buttons, count := make([][]bottest.Button, len(keyboard.Rows)), 0
	for i, row := range keyboard.Rows {
		if count += len(row); len(row) > 8 || count > 100 {
			return nil, errors.New("reply markup is too long")
		}
		for _, b := range row {
			if strings.TrimSpace(b.Text) == "" || b.CallbackData == "" || len(b.CallbackData) > 64 || !slices.Contains([]string{"", "primary", "success", "danger"}, b.Style) {
				return nil, fmt.Errorf("the button %+v is blank or malformed", b)
			}
			buttons[i] = append(buttons[i], bottest.Button{Label: b.Text, Data: b.CallbackData})
		}
	}
	return buttons, nil
}
