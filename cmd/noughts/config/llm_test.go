package config

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestLLMIsEnabledOnlyByModelSettings(t *testing.T) {
	assert.False(t, mustLoadYAML(t, "", "OPENAI_API_KEY=sk-a", "OPENAI_BASE_URL=https://a.example/v1", "OPENAI_MODEL=a").HasLLM())
	for _, address := range []string{"http://a.example/v1", "http://a.example/v1/", "http://a.example/v1/chat/completions/"} {
		c := mustLoadYAML(t, "model:\n  name: llama3.2:3b\n  base_url: "+address, "OPENAI_API_KEY=sk-a")
		assert.True(t, c.HasLLM())
		assert.Equal(t, "http://a.example/v1", c.LLM.BaseURL.String())
		assert.Equal(t, "llama3.2:3b", c.LLM.Model)
		assert.Empty(t, c.LLM.APIKey)
		assert.Equal(t, 10*time.Second, c.LLM.Timeout)
		assert.Empty(t, c.LLM.ReasoningEffort)
		assert.Equal(t, 200, c.LLMDailyCallLimit)
	}
	assert.Equal(t, "sk-a", mustLoadYAML(t, "model: {name: a, base_url: 'https://a.example'}", "NOUGHTS_MODEL_KEY=Bearer sk-a").LLM.APIKey)
	assert.EqualValues(t, "none", mustLoadYAML(t, "model: {reasoning_effort: none}").LLM.ReasoningEffort)
	assert.EqualValues(t, "low", mustLoadYAML(t, "", "NOUGHTS_MODEL_REASONING_EFFORT=Low").LLM.ReasoningEffort)
}

func TestInvalidLLMSettingsReturnOneLineError(t *testing.T) {
	for text, expected := range map[string]string{
		"base_url: https://a.example":          "config.yaml:2: model.base_url: the language model also needs model.name (NOUGHTS_MODEL_NAME)",
		"name: a":                              "config.yaml:2: model.name: the language model also needs model.base_url (NOUGHTS_MODEL_BASE_URL)",
		"key: secret":                          "config.yaml:2: model.key: the language model also needs model.base_url",
		"base_url: https://a:secret@a.example": "put any key in model.key",
		"reasoning_effort: fast":               `model.reasoning_effort: "fast" is not one of [none minimal low medium high xhigh max]`,
		"daily_calls: 0":                       "is not a whole number from 1",
	} {
		_, err := loadYAML(t, "model:\n  "+text)
		assertOneLineError(t, err, expected)
		assert.NotContains(t, err.Error(), "secret")
	}
}
