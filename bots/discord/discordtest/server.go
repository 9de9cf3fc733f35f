// Package discordtest is a strict fake of Discord's API v10: the gateway, HTTP interactions and the REST routes that
// the bot calls. It rejects a request that Discord's documentation forbids, and records a violation.
package discordtest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"noughts/bots/bottest"
)

// Token is the only bot token that Server accepts.
const Token = "OTAwMDAwMDAx.standin.not-a-real-discord-token"

var defaultApplicationID = strconv.FormatInt(bottest.BotUser.ID, 10)

// Options configures a Server.
type Options struct {
	Network bottest.Network
	// SpecsDir, if set, is the directory that contains discord-openapi.json.
	SpecsDir string
	// ShardCount is the number of shards that the gateway requires; 0 means 1.
	ShardCount int
	// Endpoint, if set, receives interactions over HTTP instead of the gateway.
	Endpoint *bottest.Balancer
	// NoUserInstall enables only the guild install integration type.
	NoUserInstall bool
	// HasEntryPoint enables Activities, so that the application has an Entry Point command.
	HasEntryPoint bool
	// ThirdPartyBot is for benchmarking a bot other than noughts: see third_party.go.
	ThirdPartyBot bool
}

// Server implements bottest.Platform.
type Server struct {
	bottest.FakeServer
	// APIURL ends in /api.
	APIURL string

	options    Options
	privateKey ed25519.PrivateKey

	mu       sync.Mutex
	commands map[commandKey]command
	// interactions is read with Peek, so the oldest is evicted first.
	interactions *lru.Cache[string, *interaction]
	channels     map[int64]*channel
	guilds       map[int64]*guild
	// selectMenuTypes holds the component type of each select menu that the bot has sent.
	selectMenuTypes map[selectMenuKey]int
	globalLimiter   bottest.SlidingWindowLimiter
	requestCount    atomic.Int64
	gatewayState
	faultState
}

// Start returns a Server that listens on options.Network.
func Start(options Options) (*Server, error) {
	options.ShardCount = max(options.ShardCount, 1)
	s := &Server{
		options: options, privateKey: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)),
		channels: map[int64]*channel{}, guilds: map[int64]*guild{}, selectMenuTypes: map[selectMenuKey]int{},
		sessions: map[string]*session{}, remainingIdentifies: dailyIdentifyLimit,
	}
	s.interactions, _ = lru.New[string, *interaction](maxInteractions) // It fails only if the size is not positive.
	webhookPath := "/webhooks/" + s.applicationID() + "/{token}"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /gateway/{$}", s.serveGateway)
	mux.HandleFunc("GET "+resumePath, s.serveGateway)
	for pattern, handle := range map[string]func(*request) (any, error){
		"GET /gateway":          s.getGateway,
		"GET /gateway/bot":      s.requireBotToken(s.getGateway),
		"GET /applications/@me": s.requireBotToken(s.getApplication),
		"PUT /applications/" + s.applicationID() + "/commands": s.requireBotToken(s.putCommands),
		"GET /applications/" + s.applicationID() + "/commands": s.requireBotToken(s.getCommands),
		"PATCH /channels/{channel}":                            s.requireBotToken(s.modifyThread),
		"DELETE /channels/{channel}/messages/{message}":        s.requireBotToken(s.deleteMessage),
		"PATCH " + webhookPath + "/messages/{message}":         s.requireInteractionToken(s.editFollowUp),
		"DELETE " + webhookPath + "/messages/@original":        s.requireInteractionToken(s.deleteOriginalResponse),
		"POST /users/@me/channels":                             s.requireBotToken(s.createDM),
		"GET /guilds/{guild}":                                  s.requireBotToken(s.getGuild),
		"POST " + webhookPath:                                  s.requireInteractionToken(s.createFollowUp),
		"POST /channels/{channel}/messages":                    s.requireBotToken(s.postMessage),
		"PATCH /channels/{channel}/messages/{message}":         s.requireBotToken(s.editMessage),
		"POST /interactions/{id}/{token}/callback":             s.handleCallback,
		"PATCH " + webhookPath + "/messages/@original":         s.requireInteractionToken(s.editOriginalResponse),
		"GET " + webhookPath + "/messages/@original":           s.requireInteractionToken(s.getOriginalResponse),
	} {
		method, path, _ := strings.Cut(pattern, " ")
		mux.Handle(method+" /api/v10"+path, s.newHTTPHandler(handle))
	}
	if options.ThirdPartyBot {
		mux.Handle("GET /api/v10/guilds/{guild}/members/{user}", s.newHTTPHandler(s.requireBotToken(s.getMember)))
	}
	if options.Endpoint != nil {
		mux.HandleFunc(endpointPath, s.servePublicURL)
	}
	mux.Handle("/", s.newHTTPHandler(func(r *request) (any, error) {
		return nil, newInvalidBodyError("no route for %s %s", r.Method, r.URL.Path)
	}))

	url, err := s.Listen(options.Network, mux)
	s.APIURL = url + "/api"
	return s, err
}

// PublicKey returns the key that verifies the signatures of SignRequest.
func (s *Server) PublicKey() ed25519.PublicKey {
	return ed25519.PublicKey(s.privateKey[ed25519.SeedSize:])
}

// RequestCount returns the number of REST requests received.
func (s *Server) RequestCount() int { return int(s.requestCount.Load()) }

// markReadyIfConnected must be called with s.mu held.
func (s *Server) markReadyIfConnected() {
	if s.commands != nil && (s.options.Endpoint != nil || s.countConnectedShards() == s.options.ShardCount) {
		s.MarkReady()
	}
}

func (s *Server) allocateSnowflake() string {
	return fmt.Sprint(1_400_000_000_000_000_000 + s.AllocateID())
}

func (s *Server) getApplication(r *request) (any, error) {
	app := jsonObject{"id": s.applicationID(), "name": bottest.BotUser.Name, "bot": encodeUser(bottest.BotUser), "verify_key": hex.EncodeToString(s.PublicKey())}
	integrationTypes := jsonObject{"0": jsonObject{}}
	if !s.options.NoUserInstall {
		integrationTypes["1"] = jsonObject{}
	}
	app["integration_types_config"] = integrationTypes
	if s.options.Endpoint != nil && s.getEndpointFault() != EndpointURLCleared {
		app["interactions_endpoint_url"] = r.formatOwnURL("http", endpointPath)
	}
	return app, nil
}

type jsonObject map[string]any

type request struct {
	*http.Request
	form           bottest.Form
	responseHeader http.Header
	beforeResponse func()
	// receivedAt is when the body had been read, before validation.
	receivedAt time.Time
}

// formatOwnURL returns the URL of path on this server, with the TLS form of scheme if r used TLS.
func (r *request) formatOwnURL(scheme, path string) string {
	if r.TLS != nil {
		scheme += "s"
	}
	return scheme + "://" + r.Host + path
}

// apiError is the body of a Discord error response.
type apiError struct {
	status     int
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitempty"`
	IsGlobal   bool    `json:"global,omitempty"`
}

func (e *apiError) Error() string { return e.Message }

const codeInvalidBody = 50035

func newInvalidBodyError(format string, args ...any) error {
	return &apiError{status: http.StatusBadRequest, Code: codeInvalidBody, Message: fmt.Sprintf(format, args...)}
}

func newRateLimitError(retryAfter time.Duration) *apiError {
	return &apiError{status: http.StatusTooManyRequests, Message: "You are being rate limited.", RetryAfter: retryAfter.Seconds()}
}

func newGlobalRateLimitError(retryAfter time.Duration) *apiError {
	err := newRateLimitError(retryAfter)
	err.IsGlobal = true
	return err
}

func writeAPIError(w http.ResponseWriter, err *apiError) {
	if err.RetryAfter > 0 {
		setRetryAfter(w.Header(), err.RetryAfter)
	}
	if err.IsGlobal {
		w.Header().Set("X-RateLimit-Global", "true")
		w.Header().Set("X-RateLimit-Scope", "global")
	}
	writeJSON(w, err.status, err)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) newHTTPHandler(handle func(*request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, httpRequest *http.Request) {
		r := &request{Request: httpRequest, responseHeader: w.Header(), beforeResponse: func() {}}
		var responseBody any
		var err error
		r.form, err = bottest.ReadForm(httpRequest)
		w.Header().Set("Date", s.readClock().UTC().Format(http.TimeFormat))
		if s.requestCount.Add(1); s.rejectIfBlocked(w, httpRequest) {
			return
		}
		if r.receivedAt = time.Now(); err == nil && !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
			err = newInvalidBodyError("User-Agent must start with DiscordBot")
		} else if err == nil {
			responseBody, err = handle(r)
		}
		r.beforeResponse()
		switch {
		case err != nil:
			apiErr, isAPIError := errors.AsType[*apiError](err)
			if !isAPIError {
				apiErr = &apiError{status: http.StatusBadRequest, Code: codeInvalidBody, Message: err.Error()}
			}
			if apiErr.Code == codeInvalidBody {
				s.Transcript().RecordViolation(fmt.Errorf("%s: %w", httpRequest.Pattern, err))
			}
			writeAPIError(w, apiErr)
		case responseBody == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			writeJSON(w, http.StatusOK, responseBody)
		}
	}
}

func (s *Server) requireBotToken(handle func(*request) (any, error)) func(*request) (any, error) {
	return func(r *request) (any, error) {
		if r.Header.Get("Authorization") != "Bot "+Token {
			return nil, &apiError{status: http.StatusUnauthorized, Message: "401: Unauthorized"}
		}
		s.mu.Lock()
		_, retryAfter := s.globalLimiter.TryAcquire(50, time.Second)
		s.mu.Unlock()
		if retryAfter > 0 && !s.options.ThirdPartyBot {
			s.Transcript().RecordRateLimited()
			return nil, newGlobalRateLimitError(retryAfter)
		}
		return handle(r)
	}
}

// JSON pointers, relative to /paths, of the operations in the OpenAPI document.
const (
	callbackSchemaPointer     = "~1interactions~1{interaction_id}~1{interaction_token}~1callback/post"
	editOriginalSchemaPointer = "~1webhooks~1{webhook_id}~1{webhook_token}~1messages~1@original/patch"
	followUpSchemaPointer     = "~1webhooks~1{webhook_id}~1{webhook_token}/post"
	postSchemaRef             = "~1channels~1{channel_id}~1messages/post"
	editSchemaRef             = "~1channels~1{channel_id}~1messages~1{message_id}/patch"
	channelSchemaPointer      = "~1channels~1{channel_id}/patch"
	commandsSchemaPointer     = "~1applications~1{application_id}~1commands/put"
)

// schemaCompiler is shared because it caches compiled schemas, and compiling is slow.
var (
	compilerMutex  sync.Mutex
	schemaCompiler = jsonschema.NewCompiler()
)

func (r *request) jsonBody() []byte {
	if r.form.JSON != nil {
		return r.form.JSON
	}
	return r.form.Parts["payload_json"].Data
}

// decodeRequest decodes r into target and rejects unknown fields. With a SpecsDir it also validates the OpenAPI schema.
func (s *Server) decodeRequest(r *request, schemaPointer string, target any) error {
	body := r.jsonBody()
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		return err
	}
	if err := s.validateThirdPartyFields(target); err != nil || s.options.SpecsDir == "" {
		return err
	}
	compilerMutex.Lock()
	schema, err := schemaCompiler.Compile(filepath.Join(s.options.SpecsDir, "discord-openapi.json") + "#/paths/" + schemaPointer + "/requestBody/content/application~1json/schema")
	compilerMutex.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
