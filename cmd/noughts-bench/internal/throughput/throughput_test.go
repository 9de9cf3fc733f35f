package throughput

import (
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts-bench/internal/harness"
)

func TestComparisonUsesBestPeerForEachMetric(t *testing.T) {
	newTarget := func(name string, idleMemory harness.Mebibytes, cpuPerPress time.Duration, pressesPerSecond float64) *benchmarkTarget {
		return &benchmarkTarget{name: name, idleMemory: idleMemory, saturatedCost: harness.CPUCost{CPUPerPress: cpuPerPress, PressesPerSecond: pressesPerSecond}}
	}
	targets := comparison{
		gatewayTarget: newTarget("noughts", 20, time.Millisecond, 3000), httpTarget: &benchmarkTarget{}, autoAcceptTarget: &benchmarkTarget{},
		peers: []*benchmarkTarget{newTarget("a", 90, 1200*time.Microsecond, 1500), newTarget("b", 60, 4*time.Millisecond, 500)},
	}
	assert.Equal(t, [][]any{
		{"CPU per press, gateway", "1.00 ms", "1.20 ms", "4.00 ms", "1.20×", "1.5× missed"},
		{"Presses per second, gateway", "3000", "1500", "500", "2.00×", "1.5× met"},
		{"Memory, idle", "20.0 MiB", "90.0 MiB", "60.0 MiB", "3.00×", "2.5× met"},
	}, targets.formatRows(1000)[1:])
}

func TestClockLatenessExcludesEarlierObservations(t *testing.T) {
	formatBuckets := func(withinHalfSecond, withinTwoSeconds, total int) metricsText {
		const bucketFormat = "noughts_clock_lateness_seconds_bucket{platform=\"discord\",le=%q} %d\n"
		return metricsText(fmt.Sprintf(bucketFormat+bucketFormat+bucketFormat, "0.5", withinHalfSecond, "2", withinTwoSeconds, "+Inf", total))
	}
	for expected, metrics := range map[string]metricsText{
		"at most 0.5s late": formatBuckets(5, 5, 6), "at most 2s late": formatBuckets(4, 5, 6), "over 2s late": formatBuckets(4, 4, 6),
	} {
		histogram, err := metrics.parseLatenessSince(formatBuckets(1, 1, 2))
		require.NoError(t, err)
		assert.Equal(t, expected, histogram.formatUpperBound())
	}
}

func TestIsStableIgnoresWarmupAndSpikes(t *testing.T) {
	assert.True(t, isStable([]float64{10, 30, 50, 51, 49, 50, 90, 52, 50, 51}))
	assert.False(t, isStable([]float64{10, 30, 50, 55, 60, 65, 70, 75, 80, 85}))
}

func TestMeasurementsAgainstBuiltBot(t *testing.T) {
	if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		t.Skip("builds the bot and plays in real time; set NOUGHTS_TEST_SLOW")
	}
	config := harness.Config{TempDir: t.TempDir(), Seed: 1, Output: io.Discard}
	var err error
	config.BotPath, err = config.BuildBot(t.Context())
	require.NoError(t, err)

	t.Run("quick moves halve the presses", func(t *testing.T) {
		const matchCount = 20
		countMovePresses := func(target *benchmarkTarget) (pressCount int64) {
			require.NoError(t, config.RunBot(t.Context(), target.spec, func(env *harness.Environment) error {
				load := target.newLoad(env, 0)
				err := load.Run(t.Context(), matchCount, 4)
				// Each match also has one press of Join.
				pressCount = load.PressCount.Load() - matchCount
				return err
			}))
			return pressCount
		}
		quickPressCount := countMovePresses(newAutoAcceptTarget(t.Context()))
		assert.GreaterOrEqual(t, quickPressCount, int64(5*matchCount))
		assert.Equal(t, 2*quickPressCount, countMovePresses(newNoughtsTarget("noughts", harness.DiscordGateway)))
	})

	t.Run("speed measures every value", func(t *testing.T) {
		for _, transport := range []harness.Transport{harness.DiscordGateway, harness.WebPage} {
			var actual benchmarkResults
			for _, name := range []string{"start-up", "memory", "saturated", "paced"} {
				require.NoError(t, TransportSpeedCommand{Duration: time.Second, LiveCount: 20}.runMeasurement(t.Context(), config, transport, name, &actual))
			}
			assert.Positive(t, min(actual.startupTime, actual.saturatedCost.CPUPerPress, actual.pacedCost.CPUPerPress, actual.medianLatency), transport)
			assert.Positive(t, min(actual.idleMemory, actual.liveMemory), transport)
		}
	})

	t.Run("compare measures every selected value", func(t *testing.T) {
		target := newNoughtsTarget("noughts", harness.DiscordGateway)
		for _, name := range []string{"start-up", "memory", "paced"} {
			require.NoError(t, CompareCommand{Duration: time.Second, LiveCount: 20}.measureTarget(t.Context(), config, target, name))
		}
		assert.Positive(t, min(target.startupTime, target.medianLatency))
		assert.Positive(t, target.liveMemory)
	})

	t.Run("load completes a measurement", func(t *testing.T) {
		command := LoadCommand{Transport: harness.DiscordGateway, LiveCount: 10, ThinkTime: 200 * time.Millisecond, Duration: 2 * time.Second}
		require.NoError(t, command.Run(t.Context(), config))
	})
}
