package latency

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// CoachCommand is the coach subcommand.
type CoachCommand struct {
	PositionCount int `name:"positions" help:"How many positions to time in each game." default:"12"`
	harness.GameFilter
}

// The coach's latency limits on one core.
const maxAdviceLatency, maxReviewLatency = time.Second, 5 * time.Second

type coachLatencies struct {
	// firstAdviceLatency includes building the game's lookup table.
	firstAdviceLatency                    time.Duration
	adviceLatencies                       []time.Duration
	maxCritiqueLatency, maxHeatmapLatency time.Duration
	// reviewLatencies[i] is for a game of moveCounts[i] moves.
	reviewLatencies [2]time.Duration
	moveCounts      [2]int
}

// Validate checks the flags.
func (c CoachCommand) Validate() error {
	if c.PositionCount < 1 {
		return errors.New("--positions must be at least 1")
	}
	return c.GameFilter.Validate()
}

// Run times the coach in every selected game, and returns an error if a latency exceeds its limit.
func (c CoachCommand) Run(ctx context.Context, config harness.Config) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	printRow := config.StartTable(12, "game", "first use", "advice", "slowest", "debate", "sensitivity", "review", "moves", "stalled", "moves")
	var limitErrors []error
	for _, game := range c.SelectGames() {
		l, err := c.measureGame(ctx, game, rand.New(rand.NewPCG(config.Seed, 0)))
		if err != nil {
			return err
		}
		format := harness.FormatMillis
		printRow(game.ID, format(l.firstAdviceLatency), format(harness.ComputeMedian(l.adviceLatencies)), format(slices.Max(l.adviceLatencies)), format(l.maxCritiqueLatency), format(l.maxHeatmapLatency),
			format(l.reviewLatencies[0]), l.moveCounts[0], format(l.reviewLatencies[1]), l.moveCounts[1])
		if l.exceedsLimits() {
			limitErrors = append(limitErrors, fmt.Errorf("%s takes over %s to advise or over %s to review", game.ID, maxAdviceLatency, maxReviewLatency))
		}
	}
	config.PrintLine("Measured at the strongest level on one core. Advice is the median; debate and sensitivity are the slowest.")
	config.PrintLine("Review is the latency for a long CPU game; stalled is that for a game whose players avoid ending it.")
	return errors.Join(limitErrors...)
}

func (l coachLatencies) exceedsLimits() bool {
	return max(l.firstAdviceLatency, slices.Max(l.adviceLatencies), l.maxCritiqueLatency, l.maxHeatmapLatency) > maxAdviceLatency || slices.Max(l.reviewLatencies[:]) > maxReviewLatency
}

// measureGame reviews two long games, and samples its positions from both.
func (c CoachCommand) measureGame(ctx context.Context, game engine.Game, rng *rand.Rand) (l coachLatencies, err error) {
	newRequest := func(state engine.State) coach.Request {
		return coach.Request{Game: game.ID, View: state.View(state.Turn()), Level: cpu.Perfect, Seed: rng.Uint64()}
	}
	l.firstAdviceLatency = harness.MeasureDuration(func() { coach.Advise(ctx, newRequest(game.InitialState)) })
	var records [2]dataset.GameRecord
	if records[0], err = dataset.FindLongGame(ctx, game, rng); err != nil {
		return l, err
	} else if records[1], err = dataset.PlayGame(game, dataset.NewStallingPolicy(ctx, game, rng)); err != nil {
		return l, err
	}
	for i, record := range records {
		moves := slices.Concat(record.Turns...)
		if l.reviewLatencies[i], l.moveCounts[i] = harness.MeasureDuration(func() { _, err = coach.ReviewGame(ctx, game, moves) }), len(moves); err != nil {
			return l, err
		}
	}
	for i := range c.PositionCount {
		states := records[i%len(records)].States
		state := states[i*len(states)/c.PositionCount]
		request, proposal := newRequest(state), dataset.NewCPUPolicy(ctx, game, cpu.Medium, rng)(state)
		var advice coach.Advice
		l.adviceLatencies = append(l.adviceLatencies, harness.MeasureDuration(func() { advice = coach.Advise(ctx, request) }))
		l.maxCritiqueLatency = max(l.maxCritiqueLatency, harness.MeasureDuration(func() { coach.CritiqueProposal(ctx, request, advice, proposal) }))
		l.maxHeatmapLatency = max(l.maxHeatmapLatency, harness.MeasureDuration(func() { coach.ComputeHeatmap(ctx, request, proposal) }))
	}
	return l, ctx.Err()
}
