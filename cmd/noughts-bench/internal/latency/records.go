package latency

import (
	"context"
	"fmt"
	"time"

	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/match"
	"noughts/store"
)

// RecordsCommand is the records subcommand.
type RecordsCommand struct {
	MatchCount  int `name:"games" help:"How many games to store. A tenth as many are measured first." default:"1000000"`
	PlayerCount int `name:"players" help:"How many players have played them." default:"100000"`
	SampleCount int `name:"samples" help:"How many times each query is timed." default:"1000"`
	databaseFlag
}

const pageSize = 10

// Validate checks the flags.
func (c RecordsCommand) Validate() error {
	if c.PlayerCount < 10*dataset.MinCommunitySize || c.MatchCount < c.PlayerCount || c.SampleCount < 1 {
		return fmt.Errorf("--players must be at least %d, --games at least --players, and --samples at least 1", 10*dataset.MinCommunitySize)
	}
	return nil
}

// Run times the queries on each database, at a tenth of the size and at full size.
func (c RecordsCommand) Run(ctx context.Context, config harness.Config) error {
	for _, server := range c.DatabaseServers {
		for _, divisor := range []int{10, 1} {
			if err := config.WithDatabase(ctx, server, func(databaseURL string) error {
				return c.measureDatabase(ctx, config, databaseURL, c.MatchCount/divisor, c.PlayerCount/divisor)
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c RecordsCommand) measureDatabase(ctx context.Context, config harness.Config, databaseURL string, matchCount, playerCount int) error {
	population, err := dataset.SeedDatabase(ctx, databaseURL, playerCount, matchCount, config.Seed, nil)
	if err != nil {
		return err
	}
	config.PrintLine("%s: %d games and %d players, stored in %s.", harness.ParseScheme(databaseURL), matchCount, playerCount, population.SeedDuration.Round(time.Second))
	config.PrintLine("A leaderboard includes the viewer's rank. The busiest player has %d games, in a community of %d.", population.MatchCounts[0], population.CommunityRanges[0].Size)
	return harness.WithStore(ctx, databaseURL, func(db *store.Store) error {
		printRow := config.StartTable(22, "", "median", "99%", "busiest median", "busiest 99%")
		for _, query := range listQueries(ctx, db, population) {
			row := []any{query.name}
			// Sample among all players, and then only player 0.
			for _, indexLimit := range []int{playerCount, 1} {
				var latencies harness.Latencies
				for range c.SampleCount {
					if latencies.Add(harness.MeasureDuration(func() { err = query.run(population.RNG.IntN(indexLimit)) })); err != nil {
						return fmt.Errorf("%s: %w", query.name, err)
					}
				}
				row = append(row, latencies.FormatQuantile(0.5), latencies.FormatQuantile(0.99))
			}
			printRow(row...)
		}
		config.PrintLine("")
		return nil
	})
}

type storeQuery struct {
	name string
	run  func(playerIndex int) error
}

func listQueries(ctx context.Context, db *store.Store, p *dataset.Population) []storeQuery {
	loadLeaderboard := func(communityID match.CommunityID, playerIndex, rowCount int) error {
		leaderboard, err := db.LoadLeaderboard(ctx, communityID, engine.Classic.ID, p.Players[playerIndex], rowCount)
		if err == nil && leaderboard.OwnStanding == nil {
			return fmt.Errorf("%s has no rank", p.Players[playerIndex].Name)
		}
		return err
	}
	return []storeQuery{
		{"stats", func(i int) error {
			_, err := db.LoadStats(ctx, p.Players[i])
			return err
		}},
		{"rating chart", func(i int) error {
			_, err := db.LoadRatingTrend(ctx, p.Players[i], engine.Classic.ID)
			return err
		}},
		{"history, any page", func(i int) error {
			_, err := db.LoadHistory(ctx, p.Players[i], p.RNG.IntN(p.MatchCounts[i])/pageSize, pageSize)
			return err
		}},
		{"community leaderboard", func(i int) error { return loadLeaderboard(p.Players[i].CommunityID, i, pageSize) }},
		{"global leaderboard", func(i int) error { return loadLeaderboard("", i, pageSize) }},
		{"own rank only", func(i int) error { return loadLeaderboard("", i, 0) }},
	}
}
