// Noughts-bench runs benchmarks and fault injection against a built bot and fake platform servers.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"noughts/cmd/noughts-bench/internal/chaos"
	"noughts/cmd/noughts-bench/internal/gallery"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/cmd/noughts-bench/internal/latency"
	"noughts/cmd/noughts-bench/internal/strength"
	"noughts/cmd/noughts-bench/internal/throughput"
)

type cli struct {
	BotPath    string `name:"bot" help:"The bot binary to run. By default it is built from this checkout." type:"existingfile" placeholder:"FILE"`
	Seed       uint64 `help:"Seeds the players' moves and the faults." default:"1"`
	ProfileDir string `name:"profile" help:"Build the bot with pprof, and write a CPU and a heap profile of each timed run of speed, compare, load or wide here." type:"path" placeholder:"DIR"`

	Compare throughput.CompareCommand        `cmd:"" help:"Compare noughts with two other bots, which it installs with npm."`
	Load    throughput.LoadCommand           `cmd:"" help:"Run many concurrent games at human pace, and measure press latency and clock lateness."`
	Speed   throughput.TransportSpeedCommand `cmd:"" default:"withargs" help:"Measure CPU per press, latency, presses per second, memory and startup time (the default)."`
	Games   throughput.GamesCommand          `cmd:"" help:"Measure each game with many players against the CPU concurrently."`
	Wide    latency.FeatureLatencyCommand    `cmd:"" help:"Time every feature on each platform, slowest first, and check that a press costs the same at ten times the size."`
	Chaos   chaos.Command                    `cmd:"" help:"Play through crashes and faults of the platforms and the database, and count the violations."`
	Soak    throughput.SoakCommand           `cmd:"" help:"Play many games, and check that memory, goroutines and connections do not grow."`

	Ladder    strength.LadderCommand    `cmd:"" help:"Play each CPU level against the one below, in every game."`
	Coach     latency.CoachCommand      `cmd:"" help:"Time the coach's advice, debate, sensitivity and review in every game, on one core."`
	Calibrate strength.CalibrateCommand `cmd:"" help:"Compare the coach's estimates with the results of self-play."`
	Records   latency.RecordsCommand    `cmd:"" help:"Seed a database with games, and time stats, history and leaderboard queries."`
	Gallery   gallery.Command           `cmd:"" help:"Render every theme and game in each kind of state."`
}

// inProcessCommands do not need the bot binary.
var inProcessCommands = []string{"ladder", "coach", "calibrate", "records", "gallery"}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "noughts-bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var flags cli
	parsed := kong.Parse(&flags, kong.Name("noughts-bench"), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Description("Plays games against a built bot through fake Discord and Telegram servers on loopback."))
	config := harness.Config{Seed: flags.Seed, Output: os.Stdout, ProfileDir: flags.ProfileDir}
	if config.TempDir, err = os.MkdirTemp("", "noughts-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(config.TempDir) }()
	if flags.BotPath != "" {
		config.BotPath, err = filepath.Abs(flags.BotPath)
	} else if !slices.Contains(inProcessCommands, parsed.Selected().Name) {
		config.BotPath, err = config.BuildBot(ctx)
	}
	if err != nil {
		return err
	}
	return parsed.Run(config)
}
