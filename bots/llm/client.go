// Package llm requests moves and comments from a language model through OpenAI's chat-completions API. It sends only
// positions and results, which contain no name or ID, and treats every response as untrusted.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"noughts/engine"
	"noughts/engine/match"
)

// Every error wraps one of these, unless the caller canceled. None contains the API key.
var (
	ErrInvalidResponse   = errors.New("the model's response is invalid")
	ErrTimedOut          = errors.New("the model did not answer in time")
	ErrDailyLimitReached = errors.New("the daily call limit is reached")
	ErrUnavailable       = errors.New("the model is unavailable")
)

// Options configure a Client.
type Options struct {
	// BaseURL is the URL prefix of /chat/completions.
	BaseURL *url.URL
	// APIKey is empty for a server that needs none.
	APIKey string
	Model  string
	// ReasoningEffort is omitted from requests if it is empty, since a model that does not reason rejects the field.
	ReasoningEffort ReasoningEffort
	Timeout         time.Duration
	// Transport defaults to http.DefaultTransport.
	Transport http.RoundTripper
	// TryConsumeCall counts a request for a user just before it is sent, or returns false at the limit. No request is retried.
	TryConsumeCall func(context.Context, match.PlayerID) (bool, error)
	// DescribeRules returns a game's rules in English.
	DescribeRules func(engine.GameID) string
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	options Options
	api     *openai.Client
}

// New returns a Client without sending a request.
func New(options Options) *Client {
	config := openai.DefaultConfig(options.APIKey)
	config.BaseURL, config.HTTPClient = options.BaseURL.String(), limitedHTTPClient{cmp.Or(options.Transport, http.DefaultTransport)}
	return &Client{options, openai.NewClientWithConfig(config)}
}

// Timeout returns the maximum duration of a call.
func (c *Client) Timeout() time.Duration { return c.options.Timeout }

// CheckConnection sends one small request to verify the base URL, the API key and the model name.
func (c *Client) CheckConnection(ctx context.Context) error {
	_, err := c.requestText(ctx, "", "Answer with the one word: ready")
	return err
}

// requestText returns the model's answer to prompt, with any reasoning block removed.
func (c *Client) requestText(ctx context.Context, user match.PlayerID, prompt string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	answer, err := c.createCompletion(ctx, user, prompt)
	switch {
	case err == nil:
		return reasoningPattern.ReplaceAllString(answer, ""), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("%w: for a reasoning model, set model.reasoning_effort to low or less, or raise model.timeout", ErrTimedOut)
	}
	return "", cmp.Or(ctx.Err(), err)
}

// reasoningPattern also matches a truncated block, and one whose opening tag the server put in the prompt.
var reasoningPattern = regexp.MustCompile(`(?is)^.*</(?:think|thinking|thought|reasoning)>|<(?:think|thinking|thought|reasoning)>.*`)

func (c *Client) createCompletion(ctx context.Context, user match.PlayerID, prompt string) (string, error) {
	if allowed, err := c.options.TryConsumeCall(ctx, user); err != nil {
		return "", fmt.Errorf("%w: count the call: %w", ErrUnavailable, err)
	} else if !allowed {
		return "", ErrDailyLimitReached
	}
	// Services reject one another's parameter names for a token limit, and some models reject a system message or a
	// temperature, so by default only the parameters that all of them accept are sent.
	response, err := c.api.CreateChatCompletion(ctx, openai.ChatCompletionRequest{
		Model:           c.options.Model,
		ReasoningEffort: string(c.options.ReasoningEffort),
		Messages:        []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: prompt}},
	})
	switch {
	case err != nil:
		return "", fmt.Errorf("%w: %s", ErrUnavailable, c.redactAPIKey(err.Error()))
	case len(response.Choices) == 0:
		return "", fmt.Errorf("%w: the reply has no choices", ErrUnavailable)
	}
	choice := response.Choices[0]
	if choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter {
		return "", fmt.Errorf("%w: the model declined the request", ErrInvalidResponse)
	}
	parts := []string{choice.Message.Content}
	for _, part := range choice.Message.MultiContent {
		parts = append(parts, part.Text)
	}
	return strings.Join(parts, ""), nil
}

// redactAPIKey removes the API key from text. The errors of net/http can quote a malformed response.
func (c *Client) redactAPIKey(text string) string {
	if c.options.APIKey == "" {
		return text
	}
	return strings.ReplaceAll(text, c.options.APIKey, "…")
}

const maxResponseBytes = 256 << 10

// limitedHTTPClient sends one request per call. It follows no redirect, and reads at most maxResponseBytes.
type limitedHTTPClient struct {
	transport http.RoundTripper
}

// causeByStatus replaces the service's error messages, which can quote the API key.
var causeByStatus = map[int]string{
	http.StatusBadRequest:      "the service rejects the request, perhaps for the model's name or for model.reasoning_effort",
	http.StatusUnauthorized:    "the key is wrong or missing",
	http.StatusForbidden:       "the key may not use this model",
	http.StatusNotFound:        "there is no such model, or the base URL is wrong (most end in /v1)",
	http.StatusTooManyRequests: "the account's rate limit or credit is used up",
}

func (c limitedHTTPClient) Do(request *http.Request) (*http.Response, error) {
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if status := response.StatusCode; status != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("HTTP %d: %s", status, cmp.Or(causeByStatus[status], http.StatusText(status)))
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	return response, nil
}
