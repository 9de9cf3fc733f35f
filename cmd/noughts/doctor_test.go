package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/bots/llm/llmtest"
)

func TestDoctorChecksLLMWithoutPrintingAPIKey(t *testing.T) {
	t.Parallel()
	server, err := llmtest.Start(llmtest.Options{Network: bottest.Loopback{}})
	require.NoError(t, err)
	defer server.Close()
	validEnv := environment{
		"NOUGHTS_MODEL_BASE_URL": server.BaseURL.String(), "NOUGHTS_MODEL_NAME": llmtest.Model, "NOUGHTS_MODEL_KEY": llmtest.APIKey,
		"OPENAI_API_KEY": llmtest.APIKey,
	}
	for _, c := range []struct {
		overrides environment
		exitCode  int
		expected  string
	}{
		{nil, 0, "ok   language model at " + server.BaseURL.Host + ", for at most 200 calls a day"},
		{environment{"NOUGHTS_MODEL_KEY": "sk-wrong"}, 1, "the key is wrong or missing; check the settings under model (NOUGHTS_MODEL_*)"},
		{environment{"NOUGHTS_MODEL_KEY": ""}, 1, "the key is wrong or missing"},
		{environment{"NOUGHTS_MODEL_NAME": llmtest.APIKey}, 1, "no such model"},
	} {
		doctor := startBot(t, t.TempDir(), validEnv.With(c.overrides), "doctor")
		assert.Equal(t, c.exitCode, doctor.Wait())
		assert.Contains(t, doctor.Output(), c.expected)
		assert.NotContains(t, doctor.Output(), "sk-")
	}
}
