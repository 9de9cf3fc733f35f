// Package telegramtest is a strict fake of Telegram's Bot API, with privacy mode on. It rejects a request that the
// documentation forbids, and records a violation.
package telegramtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"

	lru "github.com/hashicorp/golang-lru/v2"

	"noughts/bots/bottest"
)

// Token is the only bot token that Server accepts.
const Token = "900000001:standin-not-a-real-telegram-token"

// Options configures a Server.
type Options struct {
	Network bottest.Network
	// SpecsDir, if set, is the directory that contains telegram-bot-api.json.
	SpecsDir string
	// Webhook receives the updates for any URL passed to setWebhook.
	Webhook *bottest.Balancer
	// NoInlineMode simulates a bot whose owner has not enabled inline mode.
	NoInlineMode bool
}

// Server implements bottest.Platform.
type Server struct {
	bottest.FakeServer
	APIURL string

	options Options
	spec    *apiSpec

	mu sync.Mutex
	// commandsByLanguage has the default list under the key "".
	commandsByLanguage map[string][]botCommand
	chats              map[int64]*chat
	callbackQueries    map[string]*callbackQuery
	mediaTypeByFileID  map[string]mediaType
	linkPreviewCount   atomic.Int64
	// apiVersion is set by SetAPIVersion.
	apiVersion APIVersion
	updateState
	webhookState
	inlineState
}

// Start returns a Server that listens on options.Network.
func Start(options Options) (*Server, error) {
	s := &Server{
		options: options, apiVersion: Version104, activeQueues: map[queueKey]bool{}, pollWakeup: make(chan struct{}), commandsByLanguage: map[string][]botCommand{},
		chats: map[int64]*chat{}, callbackQueries: map[string]*callbackQuery{}, mediaTypeByFileID: map[string]mediaType{},
		inlineQueries: map[string]*InlineQuery{}, answerCache: map[answerCacheKey]*InlineQuery{}, chatByInlineMessageID: map[string]*chat{},
	}
	// NewWithEvict fails only if the size is not positive. Every Add, and so every eviction, holds s.mu.
	s.sentUpdates, _ = lru.NewWithEvict(maxSentUpdates, func(exchangeID string, _ jsonObject) {
		delete(s.callbackQueries, exchangeID)
		delete(s.inlineQueries, exchangeID)
	})
	var err error
	if s.spec, err = loadSpec(options.SpecsDir); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{bot}/{method}", s.serveMethod)
	s.APIURL, err = s.Listen(options.Network, mux)
	return s, err
}

// LinkPreviewCount returns the number of sends and edits for which Telegram would show a link preview.
func (s *Server) LinkPreviewCount() int { return int(s.linkPreviewCount.Load()) }

func (s *Server) markReadyIfSubscribed() {
	if s.commandsByLanguage[""] != nil && s.allowedUpdates != nil {
		s.MarkReady()
	}
}

type jsonObject map[string]any

type request struct {
	*http.Request
	// fields holds strings verbatim, and other values as JSON.
	fields         map[string]string
	files          map[string]bottest.FormPart
	beforeResponse func()
}

func (r *request) parseIntField(field string) int64 {
	n, _ := strconv.ParseInt(r.fields[field], 10, 64)
	return n
}

// apiError is an error that a correct bot can receive. Any other error is recorded as a violation, with status 400.
type apiError struct {
	code        int
	description string
	parameters  jsonObject
}

func (e *apiError) Error() string { return e.description }

func newBadRequestError(description string) *apiError {
	return &apiError{code: http.StatusBadRequest, description: "Bad Request: " + description}
}

func (s *Server) serveMethod(w http.ResponseWriter, httpRequest *http.Request) {
	r := &request{Request: httpRequest, fields: map[string]string{}, files: map[string]bottest.FormPart{}, beforeResponse: func() {}}
	result, err := s.callMethod(r)
	r.beforeResponse()
	envelope := jsonObject{"ok": true, "result": result}
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		apiErr, isAPIError := errors.AsType[*apiError](err)
		if !isAPIError {
			s.Transcript().RecordViolation(fmt.Errorf("%s: %w", r.PathValue("method"), err))
			apiErr = newBadRequestError(err.Error())
		}
		envelope = jsonObject{"ok": false, "error_code": apiErr.code, "description": apiErr.description, "parameters": apiErr.parameters}
		w.WriteHeader(apiErr.code)
	}
	_ = json.NewEncoder(w).Encode(envelope)
}

// callMethod validates r, and then runs the handler of its method with s.mu held.
func (s *Server) callMethod(r *request) (any, error) {
	if r.PathValue("bot") != "bot"+Token {
		return nil, &apiError{code: http.StatusUnauthorized, description: "Unauthorized"}
	}
	method := r.PathValue("method")
	if err := r.readFields(); err != nil {
		return nil, err
	}
	if _, hasChatID := r.fields["chat_id"]; method == "sendMessage" && !hasChatID {
		return nil, s.rejectSendWithoutChat(r)
	}
	if err := s.spec.validateRequest(method, r); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.apiVersion.hasMethod(method) {
		return nil, &apiError{code: http.StatusNotFound, description: "Not Found: method not found"}
	}
	switch method {
	case "getMe":
		self := encodeUser(bottest.BotUser)
		self["can_join_groups"], self["can_read_all_group_messages"] = true, false
		self["supports_inline_queries"] = !s.options.NoInlineMode
		return self, nil
	case "setMyCommands":
		return true, s.setMyCommands(r)
	case "getUpdates":
		return s.getUpdates(r)
	case "setWebhook", "deleteWebhook":
		return true, s.setWebhook(r)
	case "getWebhookInfo":
		return s.getWebhookInfo(), nil
	case "answerCallbackQuery":
		return true, s.answerCallbackQuery(r)
	case "answerInlineQuery":
		return true, s.answerInlineQuery(r)
	case "getChatAdministrators":
		return s.getChatAdministrators(r)
	case "sendMessage", "sendPhoto", "sendAnimation", "sendDocument", "editMessageText", "editMessageCaption", "editMessageMedia":
		return s.sendOrEditMessage(method, r)
	case "editEphemeralMessageText", "editEphemeralMessageCaption", "editEphemeralMessageMedia":
		_, err := s.sendOrEditMessage(strings.Replace(method, "Ephemeral", "", 1), r)
		return true, err
	}
	return nil, errors.New("method not found")
}

func (r *request) readFields() error {
	form, err := bottest.ReadForm(r.Request)
	for name, part := range form.Parts {
		if part.Filename != "" {
			r.files[name] = part
		} else {
			r.fields[name] = string(part.Data)
		}
	}
	if form.JSON == nil {
		return err
	}
	var values map[string]json.RawMessage
	err = json.Unmarshal(form.JSON, &values)
	for name, value := range values {
		text := string(value)
		_ = json.Unmarshal(value, &text) // Anything but a string stays JSON.
		r.fields[name] = text
	}
	return err
}

// countUTF16Units returns the length of text as Telegram measures it.
func countUTF16Units(text string) int { return len(utf16.Encode([]rune(text))) }

type botCommand struct {
	Command     string `json:"command"`
	Description string `json:"description"`
	IsEphemeral bool   `json:"is_ephemeral"`
}

var (
	commandNamePattern  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCodePattern = regexp.MustCompile(`^([a-z]{2})?$`)
)

func (s *Server) setMyCommands(r *request) error {
	var commands []botCommand
	if err := json.Unmarshal([]byte(r.fields["commands"]), &commands); err != nil {
		return err
	}
	for _, c := range commands {
		if !commandNamePattern.MatchString(c.Command) || c.Description == "" || countUTF16Units(c.Description) > 256 {
			return fmt.Errorf("command %q has an invalid name or description", c.Command)
		}
	}
	language := r.fields["language_code"]
	if !languageCodePattern.MatchString(language) {
		return fmt.Errorf("language_code %q is not a two-letter code", language)
	}
	s.commandsByLanguage[language] = commands
	s.markReadyIfSubscribed()
	return nil
}

// CommandNames returns the commands that the bot has registered for the default language.
func (s *Server) CommandNames() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listCommandNames()
}

// listCommandNames must be called with s.mu held.
func (s *Server) listCommandNames() (names []string) {
	for _, c := range s.commandsByLanguage[""] {
		names = append(names, c.Command)
	}
	return names
}

// LookupCommandDescription returns the description that a client in language shows for the command name.
func (s *Server) LookupCommandDescription(name, language string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range slices.Concat(s.commandsByLanguage[language], s.commandsByLanguage[""]) {
		if c.Command == name {
			return c.Description
		}
	}
	return ""
}
