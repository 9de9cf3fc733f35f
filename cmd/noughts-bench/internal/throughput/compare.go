package throughput

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/profile"
)

// CompareCommand is the compare subcommand.
type CompareCommand struct {
	Duration     time.Duration `name:"time" help:"How long each timed measurement lasts." default:"10s"`
	LiveCount    int64         `name:"live" help:"The number of live games at which memory is measured." default:"1000"`
	Measurements []string      `name:"only" help:"The measurements to make: ${enum}." enum:"start-up,memory,saturated,paced" default:"start-up,memory,saturated,paced"`
	SkipPeers    bool          `name:"alone" help:"Measure only noughts, which needs no Node.js and no network."`
	PeersDir     string        `name:"cache" help:"Where to install the peers, if not in the user's cache directory." type:"path" placeholder:"DIR"`
}

const (
	// Each worker has its own channel, and cycles through pairsPerWorker pairs of users.
	pairsPerWorker = 4
	guildCount     = 100
)

type benchmarkTarget struct {
	name string
	spec harness.BotSpec
	// peerUI is nil for noughts.
	peerUI *harness.PeerUI
	benchmarkResults
}

// Run makes each measurement on all targets before the next, so that compared values are close in time.
func (c CompareCommand) Run(ctx context.Context, config harness.Config) (err error) {
	if c.Duration <= 0 || c.LiveCount <= 0 {
		return errors.New("--time and --live must be above zero")
	}
	targets := comparison{
		gatewayTarget:    newNoughtsTarget("noughts", harness.DiscordGateway),
		httpTarget:       newNoughtsTarget("noughts on the HTTP endpoint", harness.DiscordHTTP),
		autoAcceptTarget: newAutoAcceptTarget(ctx),
	}
	if !c.SkipPeers {
		if targets.peers, err = installPeers(ctx, c.PeersDir); err != nil {
			return err
		}
	}
	config.PrintLine("Random games between two players. Saturated: %d concurrent games. Paced: %d, each with a press every %s.",
		harness.SaturatedConcurrency, harness.PacedConcurrency, c.thinkTime())
	for _, measurement := range c.Measurements {
		selected := append(slices.Clone(targets.peers), targets.gatewayTarget)
		if measurement == "saturated" {
			selected = append(selected, targets.httpTarget, targets.autoAcceptTarget)
		}
		for _, target := range selected {
			if err := c.measureTarget(ctx, config, target, measurement); err != nil {
				return fmt.Errorf("%s, %s: %w", target.name, measurement, err)
			}
		}
	}
	config.PrintTable(targets.formatRows(c.LiveCount))
	return nil
}

func (c CompareCommand) thinkTime() time.Duration { return min(harness.PacedThinkTime, c.Duration/4) }

func (c CompareCommand) measureTarget(ctx context.Context, config harness.Config, target *benchmarkTarget, measurement string) error {
	if measurement == "start-up" {
		return target.measureStartup(ctx, config, target.spec)
	}
	return config.RunBot(ctx, target.spec, func(env *harness.Environment) (err error) {
		switch measurement {
		case "memory":
			err = c.measureMemory(ctx, env, target)
		case "saturated":
			target.saturatedCost, err = target.newLoad(env, 0).MeasureCost(ctx, harness.SaturatedConcurrency, c.Duration, c.Duration)
		case "paced":
			err = c.measurePacedLoad(ctx, env, target)
		}
		return err
	})
}

func (c CompareCommand) measureMemory(ctx context.Context, env *harness.Environment, target *benchmarkTarget) error {
	load := &harness.FailFastLoad{Env: env, NewMatch: func(matchIndex int64, _, _ int) harness.SimulatedMatch {
		return target.newMatch(env, matchIndex, matchIndex, matchIndex)
	}}
	if err := target.measureMemory(ctx, load, c.LiveCount, c.Duration/10, c.Duration/3); err != nil {
		return err
	}
	for i := range c.LiveCount {
		if sim := load.NewMatch(i+1, 0, 0); sim.ParseProgress(sim.LatestMessage()) == harness.ProgressEnded {
			return fmt.Errorf("match %d timed out before memory was measured", i+1)
		}
	}
	return nil
}

// measurePacedLoad first plays at full speed, to warm up a JIT compiler or a cache as a long uptime would.
func (c CompareCommand) measurePacedLoad(ctx context.Context, env *harness.Environment, target *benchmarkTarget) error {
	const warmupMatchesPerSecond = 40
	if err := target.newLoad(env, 0).Run(ctx, int64(warmupMatchesPerSecond*c.Duration.Seconds()), harness.SaturatedConcurrency); err != nil {
		return err
	}
	// A peer releases its players only after its last edit is confirmed.
	if err := harness.Sleep(ctx, 300*time.Millisecond); err != nil {
		return err
	}
	return target.measurePacedLoad(ctx, target.newLoad(env, c.thinkTime()), c.Duration/3, c.Duration)
}

func newNoughtsTarget(name string, transport harness.Transport) *benchmarkTarget {
	return &benchmarkTarget{name: name, spec: harness.BotSpec{Transports: []harness.Transport{transport}, KeepCPUMoveDelay: true}}
}

func newAutoAcceptTarget(ctx context.Context) *benchmarkTarget {
	target := newNoughtsTarget("noughts with quick moves", harness.DiscordGateway)
	target.spec.Prepare = func(env *harness.Environment) error {
		env.ProfilePrefix += "-quick"
		var profiles []profile.Profile
		for pairIndex := range int64(harness.SaturatedConcurrency * pairsPerWorker) {
			for _, user := range harness.NewUserPair(pairIndex) {
				profiles = append(profiles, profile.Profile{Account: harness.ToAccount(discord.Name, user), Settings: profile.Settings{AutoAccept: true}})
			}
		}
		return env.SeedProfiles(ctx, profiles)
	}
	return target
}

func (t *benchmarkTarget) newMatch(env *harness.Environment, matchIndex, pairIndex, channelIndex int64) harness.SimulatedMatch {
	sim := env.NewSimulatedMatch(env.Chats[0], matchIndex, false)
	sim.PeerUI, sim.Players = t.peerUI, harness.NewUserPair(pairIndex)
	sim.Room = bottest.Room{ID: harness.NewUserPair(channelIndex)[0].ID, ServerID: 1 + channelIndex%guildCount}
	return sim
}

// newLoad returns a load that reuses its users and channels. Each worker plays part of its first match
// without think time, so that even a short run includes both starts and ends of matches.
func (t *benchmarkTarget) newLoad(env *harness.Environment, thinkTime time.Duration) *harness.FailFastLoad {
	return &harness.FailFastLoad{Env: env, ThinkTime: thinkTime, NewMatch: func(matchIndex int64, workerIndex, round int) harness.SimulatedMatch {
		sim := t.newMatch(env, matchIndex, int64(workerIndex*pairsPerWorker+round%pairsPerWorker), int64(workerIndex))
		if round == 0 {
			sim.InstantTurnCount = workerIndex % 9
		}
		return sim
	}}
}

type comparison struct {
	peers                                       []*benchmarkTarget
	gatewayTarget, httpTarget, autoAcceptTarget *benchmarkTarget
}

type comparisonRow struct {
	label         string
	noughtsTarget *benchmarkTarget
	// readValue returns zero if the metric was not measured.
	readValue func(*benchmarkTarget) float64
	format    string
	// goalRatio is how many times better than the best peer noughts should be, or zero for no goal.
	goalRatio      float64
	isHigherBetter bool
}

func (c comparison) listRows(liveCount int64) []comparisonRow {
	const millisFormat, memoryFormat = "%.2f ms", "%.1f MiB"
	toMillis := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	readCPUPerPress := func(t *benchmarkTarget) float64 { return toMillis(t.saturatedCost.CPUPerPress) }
	readCPUPerMatch := func(t *benchmarkTarget) float64 { return toMillis(t.saturatedCost.CPUPerMatch) }
	readPressRate := func(t *benchmarkTarget) float64 { return t.saturatedCost.PressesPerSecond }
	return []comparisonRow{
		{"CPU per press, endpoint", c.httpTarget, readCPUPerPress, millisFormat, 2, false},
		{"CPU per press, gateway", c.gatewayTarget, readCPUPerPress, millisFormat, 1.5, false},
		{"Presses per second, endpoint", c.httpTarget, readPressRate, "%.0f", 0, true},
		{"Presses per second, gateway", c.gatewayTarget, readPressRate, "%.0f", 1.5, true},
		{"CPU per game, quick moves off", c.gatewayTarget, readCPUPerMatch, millisFormat, 0, false},
		{"CPU per game, quick moves on", c.autoAcceptTarget, readCPUPerMatch, millisFormat, 1, false},
		{"Paced: CPU per press", c.gatewayTarget, func(t *benchmarkTarget) float64 { return toMillis(t.pacedCost.CPUPerPress) }, millisFormat, 0, false},
		{"Paced: median latency", c.gatewayTarget, func(t *benchmarkTarget) float64 { return toMillis(t.medianLatency) }, millisFormat, 1, false},
		{"Paced: 99% latency", c.gatewayTarget, func(t *benchmarkTarget) float64 { return toMillis(t.p99Latency) }, millisFormat, 1, false},
		{"Memory, idle", c.gatewayTarget, func(t *benchmarkTarget) float64 { return float64(t.idleMemory) }, memoryFormat, 2.5, false},
		{fmt.Sprintf("Memory, %d live games", liveCount), c.gatewayTarget, func(t *benchmarkTarget) float64 { return float64(t.liveMemory) }, memoryFormat, 4, false},
		{"Memory, after saturation", c.gatewayTarget, func(t *benchmarkTarget) float64 { return float64(t.saturatedCost.FinalMemory) }, memoryFormat, 0, false},
		{"Start to ready", c.gatewayTarget, func(t *benchmarkTarget) float64 { return toMillis(t.startupTime) }, "%.0f ms", 5, false},
	}
}

func (c comparison) formatRows(liveCount int64) [][]any {
	headings := []any{"", "noughts"}
	for _, peer := range c.peers {
		headings = append(headings, peer.name)
	}
	if len(c.peers) > 0 {
		headings = append(headings, "lead on the best peer", "target")
	}
	rows := [][]any{headings}
	for _, row := range c.listRows(liveCount) {
		if row.readValue(row.noughtsTarget) > 0 {
			rows = append(rows, row.formatCells(c.peers))
		}
	}
	return rows
}

func (r comparisonRow) formatCells(peers []*benchmarkTarget) []any {
	noughtsValue := r.readValue(r.noughtsTarget)
	cells := []any{r.label, fmt.Sprintf(r.format, noughtsValue)}
	var ratios []float64
	for _, peer := range peers {
		peerValue := r.readValue(peer)
		ratio := peerValue / noughtsValue
		if r.isHigherBetter {
			ratio = 1 / ratio
		}
		cells, ratios = append(cells, fmt.Sprintf(r.format, peerValue)), append(ratios, ratio)
	}
	if len(ratios) == 0 {
		return cells
	}
	minRatio, verdict := slices.Min(ratios), "none"
	if r.goalRatio > 0 {
		verdict = fmt.Sprintf("%g× %s", r.goalRatio, formatVerdict(minRatio > r.goalRatio))
	}
	return append(cells, fmt.Sprintf("%.2f×", minRatio), verdict)
}

func formatVerdict(isMet bool) string {
	if isMet {
		return "met"
	}
	return "missed"
}
