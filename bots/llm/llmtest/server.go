// Package llmtest provides a fake server for OpenAI's chat-completions API. Like the strictest services, it rejects any
// request field other than model, messages and stream, and reasoning_effort for ReasoningModel.
package llmtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"noughts/bots/bottest"
)

// The API key and model names that the server accepts.
const (
	APIKey         = "sk-fake-5f0c2a9e7b"
	Model          = "fake-model-1"
	ReasoningModel = "fake-reasoning-model-1"
)

// Options configure a Server.
type Options struct {
	Network   bottest.Network
	SkipsAuth bool
}

// Server answers with the first legal moves or DefaultComment, unless a Reply is queued.
type Server struct {
	BaseURL   *url.URL
	Close     func()
	skipsAuth bool

	mu            sync.Mutex
	queuedReplies []Reply
	requests      []Request
}

// Request is a received request, valid or not.
type Request struct {
	Header http.Header
	Body   string
	// Prompt is the text of its messages.
	Prompt string
}

// Start serves until Close is called.
func Start(options Options) (*Server, error) {
	s := &Server{skipsAuth: options.SkipsAuth}
	serverURL, stop, err := bottest.Serve(options.Network, http.HandlerFunc(s.handleRequest))
	if err != nil {
		return nil, err
	}
	s.Close = stop
	s.BaseURL, err = url.Parse(serverURL + "/v1")
	return s, err
}

// QueueReplies queues the responses to the next valid requests.
func (s *Server) QueueReplies(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queuedReplies = append(s.queuedReplies, replies...)
}

// Requests returns every request received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) handleRequest(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A truncated body fails JSON validation.
	prompt, requestErr := s.validateRequest(r, body)
	var reply Reply
	s.mu.Lock()
	s.requests = append(s.requests, Request{r.Header, string(body), prompt})
	if requestErr == nil && len(s.queuedReplies) > 0 {
		reply, s.queuedReplies = s.queuedReplies[0], s.queuedReplies[1:]
	}
	s.mu.Unlock()

	w.Header().Set("Content-Type", "application/json")
	if requestErr != nil {
		requestErr.writeResponse(w)
		return
	}
	select {
	case <-time.After(reply.Delay):
		reply.writeResponse(w, prompt)
	case <-r.Context().Done():
	}
}

var (
	validRoles            = []string{"developer", "system", "user", "assistant"}
	validReasoningEfforts = []string{"none", "minimal", "low", "medium", "high", "xhigh", "max"}
)

func (s *Server) validateRequest(r *http.Request, body []byte) (prompt string, _ *apiError) {
	key, hasBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	var request struct {
		Model           string
		Stream          bool
		ReasoningEffort *string `json:"reasoning_effort"`
		Messages        []struct {
			Role    string
			Content *string
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&request); {
	case r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions":
		return "", newInvalidRequestError(http.StatusNotFound, "unknown_url", "Invalid URL ("+r.Method+" "+r.URL.Path+")")
	case !s.skipsAuth && (!hasBearer || key != APIKey):
		// The real service masks only the middle of a long key.
		return "", newInvalidRequestError(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: "+key)
	case r.Header.Get("Content-Type") != "application/json":
		return "", newInvalidRequestError(http.StatusBadRequest, "", "The body must be JSON.")
	case err != nil:
		return "", newInvalidRequestError(http.StatusBadRequest, "", err.Error())
	case request.Model == "" || len(request.Messages) == 0:
		return "", newInvalidRequestError(http.StatusBadRequest, "missing_required_parameter", "A model and a message are required.")
	case request.Stream:
		return "", newInvalidRequestError(http.StatusBadRequest, "unsupported_value", "This model does not stream.")
	case request.Model != Model && request.Model != ReasoningModel:
		return "", newInvalidRequestError(http.StatusNotFound, "model_not_found", "The model `"+request.Model+"` does not exist.")
	case request.ReasoningEffort != nil && request.Model != ReasoningModel:
		return "", newInvalidRequestError(http.StatusBadRequest, "unsupported_parameter", "This model does not support reasoning_effort.")
	case request.ReasoningEffort != nil && !slices.Contains(validReasoningEfforts, *request.ReasoningEffort):
		return "", newInvalidRequestError(http.StatusBadRequest, "invalid_value", "Invalid value for reasoning_effort.")
	}
	for _, message := range request.Messages {
		if !slices.Contains(validRoles, message.Role) || message.Content == nil {
			return "", newInvalidRequestError(http.StatusBadRequest, "invalid_value", "A message needs a known role and content.")
		}
		prompt += *message.Content + "\n"
	}
	return prompt, nil
}

// DefaultComment is the default answer to any prompt that does not request a move.
const DefaultComment = "Well played, both of you!"

// Reply is a scripted response, sent after Delay. If no other field is set, it is the default answer.
type Reply struct {
	Delay         time.Duration
	Text, Refusal string
	NoChoices     bool
	// Status is an HTTP error status, sent with the API's error body.
	Status int
	// Body is sent verbatim.
	Body string
}

type jsonObject map[string]any

func (r Reply) writeResponse(w http.ResponseWriter, prompt string) {
	message := jsonObject{"role": "assistant", "content": cmp.Or(r.Text, buildDefaultAnswer(prompt)), "refusal": nil}
	switch {
	case r.Body != "":
		_, _ = io.WriteString(w, r.Body)
		return
	case r.Status != 0:
		newStatusError(r.Status).writeResponse(w)
		return
	case r.Refusal != "":
		message["content"], message["refusal"] = nil, r.Refusal
	}
	choices := []jsonObject{{"index": 0, "message": message, "logprobs": nil, "finish_reason": "stop"}}
	if r.NoChoices {
		choices = choices[:0]
	}
	completion := jsonObject{"id": "chatcmpl-1", "object": "chat.completion", "created": time.Now().Unix(), "model": Model, "choices": choices}
	_ = json.NewEncoder(w).Encode(completion)
}

var moveTaskPattern = regexp.MustCompile(`You may play: (.+)\nAnswer with the best (\d)`)

func buildDefaultAnswer(prompt string) string {
	groups := moveTaskPattern.FindStringSubmatch(prompt)
	if groups == nil {
		return DefaultComment
	}
	legalMoves := strings.Fields(groups[1])
	stepCount, _ := strconv.Atoi(groups[2]) // moveTaskPattern matched a digit.
	return strings.Join(legalMoves[:min(stepCount, len(legalMoves))], " ")
}

type apiError struct {
	Message string  `json:"message"`
	Type    string  `json:"type"`
	Param   *string `json:"param"`
	Code    *string `json:"code"`
	status  int
}

func newInvalidRequestError(status int, code, message string) *apiError {
	apiErr := &apiError{Message: message, Type: "invalid_request_error", status: status}
	if code != "" {
		apiErr.Code = &code
	}
	return apiErr
}

func newStatusError(status int) *apiError {
	apiErr := newInvalidRequestError(status, "", http.StatusText(status))
	if status == http.StatusTooManyRequests {
		apiErr.Type, apiErr.Code = "requests", new("rate_limit_exceeded")
	} else if status >= http.StatusInternalServerError {
		apiErr.Type = "server_error"
	}
	return apiErr
}

func (apiErr *apiError) writeResponse(w http.ResponseWriter) {
	w.WriteHeader(apiErr.status)
	_ = json.NewEncoder(w).Encode(map[string]*apiError{"error": apiErr})
}
