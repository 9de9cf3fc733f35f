// Package throughput measures the bot's CPU time, latency and memory under a sustained load of concurrent matches.
package throughput

import (
	"context"
	"fmt"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
)

// TransportSpeedCommand is the speed subcommand.
type TransportSpeedCommand struct {
	Transports     []harness.Transport `name:"ways" help:"The transports to measure: ${enum}." enum:"discord,discord-http,telegram,telegram-webhook,page" default:"discord,discord-http,telegram,telegram-webhook,page"`
	Duration       time.Duration       `name:"time" help:"How long each measurement lasts." default:"15s"`
	LiveCount      int64               `name:"live" help:"The number of live games at which memory is measured." default:"1000"`
	DatabaseServer string              `name:"database" help:"A PostgreSQL or MySQL server on which to create databases, instead of using SQLite." placeholder:"URL"`
}

// telegramSaturatedConcurrency is high because the per-chat rate limit makes each match wait.
const telegramSaturatedConcurrency = 1200

// Run prints one row per transport.
func (c TransportSpeedCommand) Run(ctx context.Context, config harness.Config) error {
	config.PrintLine("Saturated: as many presses as the bot can handle. Paced: %d games, each with a press every %s.", harness.PacedConcurrency, harness.PacedThinkTime)
	printRow := config.StartTable(17, "transport", "start-up", "idle", fmt.Sprint(c.LiveCount, " live"),
		"saturated CPU", "presses/s", "paced CPU", "paced median", "paced 99%")
	for _, transport := range c.Transports {
		var r benchmarkResults
		for _, name := range []string{"start-up", "memory", "saturated", "paced"} {
			if err := c.runMeasurement(ctx, config, transport, name, &r); err != nil {
				return fmt.Errorf("%s, %s: %w", transport, name, err)
			}
		}
		printRow(transport, r.startupTime.Round(time.Millisecond), r.idleMemory, r.liveMemory,
			harness.FormatMillis(r.saturatedCost.CPUPerPress), fmt.Sprintf("%.0f", r.saturatedCost.PressesPerSecond),
			harness.FormatMillis(r.pacedCost.CPUPerPress), harness.FormatMillis(r.medianLatency), harness.FormatMillis(r.p99Latency))
	}
	return nil
}

func (c TransportSpeedCommand) runMeasurement(ctx context.Context, config harness.Config, transport harness.Transport, name string, r *benchmarkResults) error {
	spec := harness.BotSpec{DatabaseServer: c.DatabaseServer, Transports: []harness.Transport{transport}, KeepCPUMoveDelay: name == "paced"}
	if name == "start-up" {
		return r.measureStartup(ctx, config, spec)
	}
	concurrency := harness.SaturatedConcurrency
	if transport.IsTelegram() {
		concurrency = telegramSaturatedConcurrency
	}
	return config.RunBot(ctx, spec, func(env *harness.Environment) (err error) {
		switch load := (&harness.FailFastLoad{Env: env}); name {
		case "memory":
			err = r.measureMemory(ctx, load, c.LiveCount, c.Duration/10, c.Duration)
		case "saturated":
			r.saturatedCost, err = load.MeasureCost(ctx, concurrency, c.Duration*2/3, c.Duration)
		case "paced":
			load.ThinkTime = min(harness.PacedThinkTime, c.Duration/10)
			err = r.measurePacedLoad(ctx, load, c.Duration/2, c.Duration)
		}
		return err
	})
}

// benchmarkResults holds the measurements of one bot. A field is zero if it was not measured.
type benchmarkResults struct {
	startupTime               time.Duration
	idleMemory, liveMemory    harness.Mebibytes
	saturatedCost, pacedCost  harness.CPUCost
	medianLatency, p99Latency time.Duration
}

func (r *benchmarkResults) measureStartup(ctx context.Context, config harness.Config, spec harness.BotSpec) error {
	var samples []time.Duration
	for range 5 {
		if err := config.RunBot(ctx, spec, func(env *harness.Environment) error {
			samples = append(samples, env.StartupTime)
			return nil
		}); err != nil {
			return err
		}
	}
	r.startupTime = harness.ComputeMedian(samples)
	return nil
}

// measureMemory records the peak memory of the idle bot, and then with liveCount matches that load has
// left after a few moves, with their clocks running.
func (r *benchmarkResults) measureMemory(ctx context.Context, load *harness.FailFastLoad, liveCount int64, idleDuration, liveDuration time.Duration) (err error) {
	if r.idleMemory, err = load.Env.MeasurePeakMemory(ctx, idleDuration); err != nil {
		return err
	}
	load.ChooseStopProgress = func(sim harness.SimulatedMatch) harness.Progress { return harness.Progress(sim.RNG.IntN(5)) }
	if err := load.Run(ctx, liveCount, harness.SaturatedConcurrency); err != nil {
		return err
	}
	r.liveMemory, err = load.Env.MeasurePeakMemory(ctx, liveDuration)
	return err
}

func (r *benchmarkResults) measurePacedLoad(ctx context.Context, load *harness.FailFastLoad, warmup, duration time.Duration) (err error) {
	if r.pacedCost, err = load.MeasureCost(ctx, harness.PacedConcurrency, warmup, duration); err == nil {
		r.medianLatency, r.p99Latency = load.Latencies.ComputeQuantile(0.5), load.Latencies.ComputeQuantile(0.99)
	}
	return err
}
