package llmtest_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/llm/llmtest"
)

func TestServerRejectsInvalidRequests(t *testing.T) {
	network := &bottest.MemoryNetwork{}
	server, err := llmtest.Start(llmtest.Options{Network: network, SkipsAuth: true})
	require.NoError(t, err)
	defer server.Close()
	const model, hello = `"model":"` + llmtest.Model + `"`, `"messages":[{"role":"user","content":"Hello"}]`
	const reasoningModel = `"model":"` + llmtest.ReasoningModel + `"`
	for fields, expectedStatus := range map[string]int{
		model + "," + hello:                     http.StatusOK,
		`"model":"other",` + hello:              http.StatusNotFound,
		hello:                                   http.StatusBadRequest,
		model + `,"messages":[]`:                http.StatusBadRequest,
		model + "," + hello + ",":               http.StatusBadRequest,
		model + "," + hello + `,"board":true`:   http.StatusBadRequest,
		model + `,"messages":[{"role":"user"}]`: http.StatusBadRequest,
		model + `,"messages":[{"role":"player","content":"Hello"}]`: http.StatusBadRequest,
		model + "," + hello + `,"reasoning_effort":"low"`:           http.StatusBadRequest,
		reasoningModel + "," + hello + `,"reasoning_effort":"low"`:  http.StatusOK,
		reasoningModel + "," + hello + `,"reasoning_effort":""`:     http.StatusBadRequest,
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.BaseURL.String()+"/chat/completions", strings.NewReader("{"+fields+"}"))
		require.NoError(t, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := bottest.NewTransport(network).RoundTrip(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, expectedStatus, response.StatusCode, fields)
		assert.Equal(t, expectedStatus != http.StatusOK, strings.Contains(string(body), `"type":"invalid_request_error","param":null,"code":`), fields)
	}
}
