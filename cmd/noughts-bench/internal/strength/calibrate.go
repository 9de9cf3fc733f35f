package strength

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/coach"
	"noughts/engine/cpu"
)

// CalibrateCommand is the calibrate subcommand.
type CalibrateCommand struct {
	GameCount int `name:"games" help:"How many games the hard level plays against itself, after two random turns." default:"100"`
	harness.GameFilter
}

// Validate checks the flags.
func (c CalibrateCommand) Validate() error {
	if c.GameCount < 1 {
		return errors.New("--games must be at least 1")
	}
	return c.GameFilter.Validate()
}

// calibrationHistogram groups positions by the coach's estimate, in buckets of 20 percentage points.
type calibrationHistogram [5]struct{ count, estimateSum, resultSum int }

// Run compares the coach's estimates with the results of self-play in every selected game that is not solved.
func (c CalibrateCommand) Run(ctx context.Context, config harness.Config) error {
	printRow := config.StartTable(14, "game", "0-19", "20-39", "40-59", "60-79", "80-99")
	for _, game := range c.SelectGames() {
		if cpu.IsSolved(game.ID) {
			continue
		}
		var buckets calibrationHistogram
		for i := range uint64(c.GameCount) {
			if err := buckets.sampleGame(ctx, game, rand.New(rand.NewPCG(config.Seed, i))); err != nil {
				return err
			}
		}
		row := []any{game.ID}
		for _, bucket := range buckets {
			divisor := max(bucket.count, 1)
			row = append(row, fmt.Sprintf("%d>%d (%d)", bucket.estimateSum/divisor, bucket.resultSum/divisor, bucket.count))
		}
		printRow(row...)
	}
	config.PrintLine("Each cell is: mean estimate of the medium coach > mean result (number of positions).")
	return nil
}

// sampleGame plays one game, and adds the inexact estimates of a few of its positions with the game's result.
func (h *calibrationHistogram) sampleGame(ctx context.Context, game engine.Game, rng *rand.Rand) error {
	const randomTurnCount, sampleCount = 2, 4
	turnCount := 0
	record, err := dataset.PlayGame(game, func(state engine.State) []engine.Move {
		if turnCount++; turnCount <= randomTurnCount {
			return dataset.NewCPUPolicy(ctx, game, cpu.Easy, rng)(state)
		}
		return dataset.NewCPUPolicy(ctx, game, cpu.Hard, rng)(state)
	})
	if err != nil {
		return err
	}
	for range sampleCount {
		state := record.States[randomTurnCount+rng.IntN(len(record.States)-randomTurnCount)]
		score := coach.Advise(ctx, coach.Request{Game: game.ID, View: state.View(state.Turn()), Level: cpu.Medium, Seed: rng.Uint64()}).Score
		if !score.IsExact() {
			bucket := &h[score.ExpectedPercent*len(h)/100]
			bucket.count, bucket.estimateSum = bucket.count+1, bucket.estimateSum+score.ExpectedPercent
			bucket.resultSum += map[engine.Seat]int{state.Turn(): 100, engine.NoSeat: 50}[record.Winner]
		}
	}
	return ctx.Err()
}
