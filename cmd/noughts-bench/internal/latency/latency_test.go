package latency

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/store/storetest"
)

func TestGroupSamplesOrdersSlowestFirst(t *testing.T) {
	fastMove := sample{operation: "move", input: "small", latency: 1}
	review := sample{operation: "review", input: "small", latency: 2}
	slowMove := sample{operation: "move", input: "large", latency: 3}
	report := &latencyReport{samples: []sample{fastMove, review, slowMove}}
	assert.Equal(t, [][]sample{{slowMove, fastMove}, {review}}, report.groupSamples(false))
	assert.Equal(t, [][]sample{{slowMove}, {review}, {fastMove}}, report.groupSamples(true))
}

func TestCoachIsMeasuredOnLongGames(t *testing.T) {
	latencies, err := CoachCommand{PositionCount: 3}.measureGame(t.Context(), engine.Morris, rand.New(rand.NewPCG(1, 0)))
	require.NoError(t, err)
	assert.Len(t, latencies.adviceLatencies, 3)
	assert.Greater(t, min(latencies.moveCounts[0], latencies.moveCounts[1]), 100)
}

func TestCoachLimitsApplyToSlowestSample(t *testing.T) {
	latencies := coachLatencies{adviceLatencies: []time.Duration{0, maxAdviceLatency}, reviewLatencies: [2]time.Duration{0, maxReviewLatency}}
	assert.False(t, latencies.exceedsLimits())
	latencies.reviewLatencies[1]++
	assert.True(t, latencies.exceedsLimits())
	assert.True(t, coachLatencies{adviceLatencies: []time.Duration{0, 0, maxAdviceLatency + 1}}.exceedsLimits())
}

func TestRecordsMeasuresTwoSizesOnEachDatabase(t *testing.T) {
	command := RecordsCommand{MatchCount: 500, PlayerCount: 50, SampleCount: 5, DatabaseServers: []string{"sqlite"}}
	if testing.Short() {
		command.MatchCount = 50
	}
	for _, variable := range storetest.ServerEnvVars {
		if server := os.Getenv(variable); server != "" {
			command.DatabaseServers = append(command.DatabaseServers, server)
		}
	}
	var output strings.Builder
	require.NoError(t, command.Validate())
	require.NoError(t, command.Run(t.Context(), harness.Config{TempDir: t.TempDir(), Seed: 1, Output: &output}))
	for _, size := range []string{" and 5 players", " and 50 players"} {
		assert.Equal(t, len(command.DatabaseServers), strings.Count(output.String(), size), size)
	}
}

func TestRecordsRejectsTooFewPlayers(t *testing.T) {
	assert.ErrorContains(t, RecordsCommand{MatchCount: 500, PlayerCount: 3, SampleCount: 1}.Validate(), "--players must be at least 50")
}

func TestFeatureLatencyMeasuresEverySuite(t *testing.T) {
	if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		t.Skip("builds the bot and plays in real time; set NOUGHTS_TEST_SLOW")
	}
	var output strings.Builder
	config := harness.Config{TempDir: t.TempDir(), Seed: 1, Output: &output}
	var err error
	config.BotPath, err = config.BuildBot(t.Context())
	require.NoError(t, err)
	command := FeatureLatencyCommand{
		Suites: []string{"games", "coach", "endings", "menus", "copy", "scale", "page"}, Transports: []harness.Transport{harness.DiscordGateway},
		StoredMatchCount: minStoredMatchCount, LiveCount: 10, Duration: time.Second, GameIDs: []engine.GameID{engine.Classic.ID}, DatabaseServers: []string{"sqlite"},
	}
	require.NoError(t, command.Run(t.Context(), config))
	for _, operation := range []string{"CPU's reply, perfect", "analysis", "review", "Replay GIF", "export", "/join", "backup"} {
		assert.Contains(t, output.String(), "\n"+operation+"  ")
	}
}
