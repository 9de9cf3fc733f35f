package throughput

import (
	"context"
	"fmt"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
)

// SoakCommand is the soak subcommand.
type SoakCommand struct {
	MatchCount  int64 `name:"games" help:"How many games to play, half on each platform." default:"100000"`
	Concurrency int   `name:"at-once" help:"How many run concurrently." default:"300"`
}

// soakGauges are the bot's metrics that must not grow.
var soakGauges = [...]struct {
	heading, metricName string
	divisor             float64
}{
	{"resident MiB", "process_resident_memory_bytes", 1 << 20},
	{"goroutines", "go_goroutines", 1},
	{"files, sockets", "process_open_fds", 1},
}

type gaugeSeries [len(soakGauges)][]float64

const (
	stageCount = 10
	// The first warmupStageCount stages fill the caches, and are not compared.
	warmupStageCount = 2
	// maxGrowthRatio bounds the median of the later stages relative to that of the earlier stages.
	maxGrowthRatio = 1.2
)

// Run plays the matches in stages, and returns an error if a gauge grows after the warmup.
func (c SoakCommand) Run(ctx context.Context, config harness.Config) error {
	spec := harness.BotSpec{Transports: []harness.Transport{harness.DiscordGateway, harness.TelegramPolling}}
	return config.RunBot(ctx, spec, func(env *harness.Environment) error {
		load := &harness.FailFastLoad{Env: env}
		// The extra matches keep the load constant until MatchCount matches are complete.
		return load.RunDuring(ctx, c.MatchCount+int64(c.Concurrency), c.Concurrency, func(ctx context.Context) error { return c.checkGrowth(ctx, load) })
	})
}

func (c SoakCommand) checkGrowth(ctx context.Context, load *harness.FailFastLoad) error {
	load.Env.PrintLine("Each value is the median of the samples since the previous row.")
	printRow := load.Env.StartTable(16, "games", soakGauges[0].heading, soakGauges[1].heading, soakGauges[2].heading)
	var medians gaugeSeries
	for stage := range int64(stageCount) {
		matchCount := c.MatchCount * (stage + 1) / stageCount
		samples, err := sampleGauges(ctx, load, matchCount)
		if err != nil {
			return err
		}
		row := []any{matchCount}
		for i := range soakGauges {
			medians[i] = append(medians[i], harness.ComputeMedian(samples[i]))
			row = append(row, fmt.Sprintf("%.0f", medians[i][stage]))
		}
		printRow(row...)
	}
	for i, gauge := range soakGauges {
		if !isStable(medians[i]) {
			return fmt.Errorf("%s grew by a factor over %g after warmup", gauge.metricName, maxGrowthRatio)
		}
	}
	load.Env.PrintLine("All are stable after warmup.")
	return nil
}

func isStable(stageValues []float64) bool {
	const middle = (warmupStageCount + stageCount) / 2
	return harness.ComputeMedian(stageValues[middle:]) <= maxGrowthRatio*harness.ComputeMedian(stageValues[warmupStageCount:middle])
}

// sampleGauges samples at least once, and until load has completed matchCount matches.
func sampleGauges(ctx context.Context, load *harness.FailFastLoad, matchCount int64) (samples gaugeSeries, err error) {
	for len(samples[0]) == 0 || load.CompletedCount.Load() < matchCount {
		if err := harness.Sleep(ctx, 250*time.Millisecond); err != nil {
			return samples, err
		}
		metrics, err := fetchMetrics(ctx, load.Env)
		if err != nil {
			return samples, err
		}
		for i, gauge := range soakGauges {
			value, err := metrics.parseGauge(gauge.metricName)
			if err != nil {
				return samples, err
			}
			samples[i] = append(samples[i], value/gauge.divisor)
		}
	}
	return samples, nil
}
