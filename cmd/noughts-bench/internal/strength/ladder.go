// Package strength measures the playing strength of the CPU levels and the accuracy of the coach by self-play.
package strength

import (
	"context"
	"errors"
	"fmt"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/cpu/cputest"
)

// LadderCommand is the ladder subcommand.
type LadderCommand struct {
	GameCount            int           `name:"games" help:"How many games each pairing plays. The stronger level takes each seat in turn." default:"60"`
	TableDrivenGameCount int           `name:"quick" help:"How many instead where no level has to search. Those games are mostly drawn or won by the first seat, so a lead needs more samples." default:"3000"`
	MoveTimeout          time.Duration `name:"move-time" help:"The time limit for a move. With 0 only the CPU's node limit applies, and a seed reproduces its games." default:"30ms"`
	harness.GameFilter
}

// Validate checks the flags.
func (c LadderCommand) Validate() error {
	if min(c.GameCount, c.TableDrivenGameCount) < 1 || c.MoveTimeout < 0 {
		return errors.New("--games and --quick must be at least 1, and --move-time cannot be negative")
	}
	return c.GameFilter.Validate()
}

// Run plays each CPU level against the next weaker one in every selected game.
func (c LadderCommand) Run(ctx context.Context, config harness.Config) error {
	printRow := config.StartTable(10, "game", "level", "against", "wins", "draws", "losses", "score", "lead σ", "nodes/s", "slowest")
	for _, game := range c.SelectGames() {
		template := cputest.Matchup{Game: game, GameCount: c.GameCount, Seed: config.Seed, MoveTimeout: c.MoveTimeout}
		if cputest.IsTableDriven(game) {
			template.GameCount = c.TableDrivenGameCount
		}
		for _, matchup := range cputest.ListAdjacentLevelMatchups(template) {
			result, err := matchup.Play(ctx)
			if err != nil {
				return err
			}
			printRow(game.ID, matchup.Stronger, matchup.Weaker, result.Wins, result.Draws, result.Losses,
				fmt.Sprintf("%.0f%%", 100*result.Score()), fmt.Sprintf("%.1f", result.ZScore()),
				fmt.Sprintf("%.0f", result.NodesPerSecond()), fmt.Sprintf("%.1f ms", 1000*result.MaxSearchTime.Seconds()))
		}
	}
	config.PrintLine("A lead of 2 σ or more is statistically significant.")
	return nil
}
