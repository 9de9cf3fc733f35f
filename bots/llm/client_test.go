package llm_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/llm"
	"noughts/bots/llm/llmtest"
	"noughts/engine"
	"noughts/engine/match"
)

const testTimeout = 10 * time.Second

type reply = llmtest.Reply

// fixture is a fake server on synctest's clock, and the client options that connect to it.
type fixture struct {
	*testing.T
	*llmtest.Server
	options           llm.Options
	consumedCallCount atomic.Int32
}

func runWithFixture(t *testing.T, test func(*fixture)) {
	t.Helper()
	runWithFixtureOptions(t, llmtest.Options{}, test)
}

func runWithFixtureOptions(t *testing.T, options llmtest.Options, test func(*fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		options.Network = &bottest.MemoryNetwork{}
		server, err := llmtest.Start(options)
		require.NoError(t, err)
		defer server.Close()
		transport := bottest.NewTransport(options.Network)
		defer transport.CloseIdleConnections()
		f := &fixture{T: t, Server: server}
		f.options = llm.Options{
			BaseURL: server.BaseURL, APIKey: llmtest.APIKey, Model: llmtest.Model, Timeout: testTimeout, Transport: transport,
			TryConsumeCall: func(context.Context, match.PlayerID) (bool, error) { return f.consumedCallCount.Add(1) > 0, nil },
			DescribeRules:  func(game engine.GameID) string { return "Those of " + string(game) + "." },
		}
		test(f)
	})
}

// buildView returns the mover's view after moves.
func (f *fixture) buildView(game engine.Game, moves string) engine.View {
	state, _, err := game.PlayMoves(moves)
	require.NoError(f, err)
	return state.View(state.Turn())
}

// requestMove returns the notation of the turn that the model plays after moves.
func (f *fixture) requestMove(game engine.Game, moves string) (string, error) {
	view := f.buildView(game, moves)
	turn, err := llm.New(f.options).RequestMove(f.Context(), "ann", game.ID, view)
	var formatted []string
	for _, move := range turn {
		formatted = append(formatted, view.Grid.FormatMove(move))
	}
	return strings.Join(formatted, " "), err
}

func (f *fixture) lastPrompt() string {
	requests := f.Requests()
	return requests[len(requests)-1].Prompt
}

func TestFailureMapsToErrorWithoutRetry(t *testing.T) {
	for name, c := range map[string]struct {
		reply    reply
		expected error
		cause    string
	}{
		"bad request":    {reply{Status: 400}, llm.ErrUnavailable, "HTTP 400"},
		"rate limit":     {reply{Status: 429}, llm.ErrUnavailable, "rate limit or credit"},
		"server error":   {reply{Status: 500}, llm.ErrUnavailable, "HTTP 500: Internal Server Error"},
		"redirect":       {reply{Status: 307}, llm.ErrUnavailable, "HTTP 307"},
		"no choices":     {reply{NoChoices: true}, llm.ErrUnavailable, "no choices"},
		"HTML body":      {reply{Body: "<html>"}, llm.ErrUnavailable, "invalid character"},
		"truncated body": {reply{Body: `{"choices":[`}, llm.ErrUnavailable, "unexpected EOF"},
		"oversized body": {reply{Text: "b2" + strings.Repeat(" ", 256<<10)}, llm.ErrUnavailable, "too large"},
		"refusal":        {reply{Refusal: "I cannot play b2."}, llm.ErrInvalidResponse, "declined"},
		"filtered":       {reply{Body: `{"choices":[{"message":{"content":"b2"},"finish_reason":"content_filter"}]}`}, llm.ErrInvalidResponse, "declined"},
		"only reasoning": {reply{Body: `{"choices":[{"message":{"content":null,"reasoning_content":"b2"},"finish_reason":"length"}]}`}, llm.ErrInvalidResponse, "no complete turn"},
		"timeout":        {reply{Delay: testTimeout + time.Second}, llm.ErrTimedOut, "in time"},
	} {
		t.Run(name, func(t *testing.T) {
			runWithFixture(t, func(f *fixture) {
				f.QueueReplies(c.reply)
				startedAt := time.Now()
				_, err := f.requestMove(engine.Classic, "")
				require.ErrorIs(f, err, c.expected)
				require.ErrorContains(f, err, c.cause)
				assert.LessOrEqual(f, time.Since(startedAt), testTimeout)
				assert.Len(f, f.Requests(), 1)
				assert.EqualValues(f, 1, f.consumedCallCount.Load())

				f.QueueReplies(reply{Delay: testTimeout - time.Second})
				_, err = f.requestMove(engine.Classic, "")
				assert.NoError(f, err)
			})
		})
	}
}

type keyLeakingTransport struct{}

func (keyLeakingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return nil, errors.New("malformed HTTP response " + request.Header.Get("Authorization"))
}

func TestCheckConnectionReportsMisconfigurationWithoutAPIKey(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		require.NoError(f, llm.New(f.options).CheckConnection(f.Context()))
		for cause, misconfigure := range map[string]func(*llm.Options){
			"the key is wrong":  func(o *llm.Options) { o.APIKey = "sk-wrong" },
			"or missing":        func(o *llm.Options) { o.APIKey = "" },
			"no such model":     func(o *llm.Options) { o.Model = "other" },
			"base URL is wrong": func(o *llm.Options) { o.BaseURL = o.BaseURL.JoinPath("..") },
			"malformed":         func(o *llm.Options) { o.Transport = keyLeakingTransport{} },
		} {
			options := f.options
			misconfigure(&options)
			err := llm.New(options).CheckConnection(f.Context())
			require.ErrorIs(f, err, llm.ErrUnavailable)
			require.ErrorContains(f, err, cause)
			assert.NotContains(f, err.Error(), "sk-")
		}
	})
}

func TestClientIgnoresOpenAIEnvironmentVariables(t *testing.T) {
	for _, name := range []string{"API_KEY", "ORG_ID", "PROJECT_ID", "BASE_URL"} {
		t.Setenv("OPENAI_"+name, "from-the-environment")
	}
	runWithFixtureOptions(t, llmtest.Options{SkipsAuth: true}, func(f *fixture) {
		f.options.APIKey = ""
		require.NoError(f, llm.New(f.options).CheckConnection(f.Context()))
		for name := range f.Requests()[0].Header {
			assert.Contains(f, []string{"Accept", "Accept-Encoding", "Content-Length", "Content-Type", "User-Agent"}, name)
		}
	})
}

func TestNoRequestIsSentUnlessTryConsumeCallSucceeds(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		f.options.TryConsumeCall = func(context.Context, match.PlayerID) (bool, error) { return false, nil }
		_, err := f.requestMove(engine.Classic, "")
		require.ErrorIs(f, err, llm.ErrDailyLimitReached)
		_, err = f.requestComment()
		require.ErrorIs(f, err, llm.ErrDailyLimitReached)

		f.options.TryConsumeCall = func(context.Context, match.PlayerID) (bool, error) { return true, errors.New("database unavailable") }
		_, err = f.requestMove(engine.Classic, "")
		require.ErrorIs(f, err, llm.ErrUnavailable)
		assert.Empty(f, f.Requests())
	})
}

func TestReasoningEffortIsSentOnlyIfSet(t *testing.T) {
	runWithFixture(t, func(f *fixture) {
		require.NoError(f, llm.New(f.options).CheckConnection(f.Context()))
		assert.NotContains(f, f.Requests()[0].Body, "reasoning_effort")
		f.options.Model = llmtest.ReasoningModel
		for i, effort := range llm.ReasoningEfforts {
			f.options.ReasoningEffort = effort
			require.NoError(f, llm.New(f.options).CheckConnection(f.Context()))
			assert.Contains(f, f.Requests()[1+i].Body, `"reasoning_effort":"`+effort+`"`)
		}
		f.options.Model = llmtest.Model
		assert.ErrorContains(f, llm.New(f.options).CheckConnection(f.Context()), "model.reasoning_effort")
	})
}
