package latency

import (
	"context"
	"fmt"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/community"
	"noughts/engine/match"
	"noughts/store"
)

// dataSize is the amount of data that a bot holds in addition to the measured matches.
type dataSize struct {
	liveCount, communityCount int64
	storedMatchCount          int
}

// measureScaling measures the same saturated load at a base size, and with each of its counts multiplied by 10.
func (c FeatureLatencyCommand) measureScaling(ctx context.Context, config harness.Config, server string) error {
	base := dataSize{liveCount: c.LiveCount / 10, communityCount: c.LiveCount / 10, storedMatchCount: c.StoredMatchCount / 10}
	sizes := []dataSize{base, base, base, base}
	sizes[1].liveCount *= 10
	sizes[2].storedMatchCount *= 10
	sizes[3].communityCount *= 10
	config.PrintLine("\nThe cost of a press on %s, with the Discord gateway saturated. It includes the live games' clock ticks.", harness.ParseScheme(server))
	printRow := config.StartTable(14, "live games", "stored games", "communities", "CPU per press", "of the first", "presses/s")
	var baseCPUPerPress time.Duration
	for i, size := range sizes {
		cost, err := size.measureCost(ctx, config, server, c.Duration)
		if err != nil {
			return err
		} else if i == 0 {
			baseCPUPerPress = cost.CPUPerPress
		}
		printRow(size.liveCount, size.storedMatchCount, size.communityCount, harness.FormatMillis(cost.CPUPerPress),
			fmt.Sprintf("%.2f×", cost.CPUPerPress.Seconds()/baseCPUPerPress.Seconds()), fmt.Sprintf("%.0f", cost.PressesPerSecond))
	}
	return nil
}

func (s dataSize) measureCost(ctx context.Context, config harness.Config, server string, duration time.Duration) (cost harness.CPUCost, err error) {
	spec := harness.BotSpec{DatabaseServer: server, Transports: []harness.Transport{harness.DiscordGateway}, Prepare: func(env *harness.Environment) error {
		return seedMatches(ctx, env.DatabaseURL, s.storedMatchCount, env.Seed, nil)
	}}
	err = config.RunBot(ctx, spec, func(env *harness.Environment) error {
		if err := harness.WithStore(ctx, env.DatabaseURL, func(db *store.Store) error { return s.createCommunities(ctx, db) }); err != nil {
			return err
		}
		load := &harness.FailFastLoad{Env: env, NewMatch: func(matchIndex int64, _, _ int) harness.SimulatedMatch {
			sim := env.NewSimulatedMatch(env.Chats[0], matchIndex, false)
			sim.Room.ServerID = 1 + matchIndex%s.communityCount
			return sim
		}}
		// The first liveCount matches stay live with an empty board.
		load.ChooseStopProgress = func(harness.SimulatedMatch) harness.Progress { return 0 }
		if err := load.Run(ctx, s.liveCount, harness.SaturatedConcurrency); err != nil {
			return err
		}
		load.ChooseStopProgress = nil
		cost, err = load.MeasureCost(ctx, harness.SaturatedConcurrency, duration/2, duration)
		return err
	})
	return cost, err
}

func (s dataSize) createCommunities(ctx context.Context, db *store.Store) (err error) {
	for i := int64(0); i < s.communityCount && err == nil; i++ {
		_, err = db.UpdateCommunity(ctx, match.CommunityID(fmt.Sprint("discord:", i)), func(rules *community.Rules) error {
			rules.Game = engine.Classic.ID
			return nil
		})
	}
	return err
}

func (c FeatureLatencyCommand) measureWebPage(ctx context.Context, config harness.Config, server string) error {
	thinkTime := min(harness.PacedThinkTime, c.Duration/6).Round(time.Millisecond)
	config.PrintLine("\nThe page on %s, where each player plays the CPU and presses every %s.", harness.ParseScheme(server), thinkTime)
	printRow := config.StartTable(14, "players", "presses", "median", "90%", "slowest")
	spec := harness.BotSpec{DatabaseServer: server, Transports: []harness.Transport{harness.WebPage}}
	for _, userCount := range []int{1, harness.PacedConcurrency} {
		if err := config.RunBot(ctx, spec, func(env *harness.Environment) error {
			load := &harness.FailFastLoad{Env: env, ThinkTime: thinkTime}
			_, err := load.MeasureCost(ctx, userCount, c.Duration/2, 2*c.Duration)
			if latencies := &load.Latencies; err == nil {
				printRow(userCount, latencies.Count(), latencies.FormatQuantile(0.5), latencies.FormatQuantile(0.9), latencies.FormatQuantile(1))
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}
