package llm

import "github.com/sashabaranov/go-openai"

// ReasoningEffort is how long a reasoning model may reason before it answers. The zero value is the service's default.
type ReasoningEffort string

// ReasoningEfforts lists the API's values, fastest first. A model may accept only some of them.
var ReasoningEfforts = []ReasoningEffort{
	openai.ReasoningEffortNone, openai.ReasoningEffortMinimal, openai.ReasoningEffortLow, openai.ReasoningEffortMedium,
	openai.ReasoningEffortHigh, openai.ReasoningEffortXHigh, openai.ReasoningEffortMax,
}
