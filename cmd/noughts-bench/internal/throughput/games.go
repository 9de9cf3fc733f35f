package throughput

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/ui/callback"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
)

// GamesCommand is the games subcommand.
type GamesCommand struct {
	Transport   harness.Transport `name:"way" help:"The transport: ${enum}." enum:"discord,discord-http,telegram,telegram-webhook,page" default:"discord"`
	Level       string            `help:"The CPU's level." enum:"easy,medium,hard,perfect" default:"perfect"`
	Concurrency int               `name:"at-once" help:"How many players play the CPU concurrently." default:"100"`
	Duration    time.Duration     `name:"time" help:"How long each game is measured." default:"12s"`
	harness.GameFilter
}

// Run uses a new process for each game, so that its first CPU replies include building its lookup tables.
func (c GamesCommand) Run(ctx context.Context, config harness.Config) error {
	config.PrintLine("%d players against the CPU at %s, each pressing every %s. A reply is timed from Accept.", c.Concurrency, c.Level, harness.PacedThinkTime)
	printRow := config.StartTable(15, "game", "CPU per press", "press median", "press 99%", "reply median", "slowest reply", "peak memory")
	spec := harness.BotSpec{Transports: []harness.Transport{c.Transport}, KeepCPUMoveDelay: true}
	for _, game := range c.SelectGames() {
		if err := config.RunBot(ctx, spec, func(env *harness.Environment) error { return c.measureGame(ctx, env, game.ID, printRow) }); err != nil {
			return fmt.Errorf("%s: %w", game.ID, err)
		}
	}
	return nil
}

func (c GamesCommand) measureGame(ctx context.Context, env *harness.Environment, gameID engine.GameID, printRow func(...any)) error {
	var replyLatencies harness.Latencies
	load := &harness.FailFastLoad{Env: env, ThinkTime: harness.PacedThinkTime, NewMatch: func(matchIndex int64, _, _ int) harness.SimulatedMatch {
		return env.NewSimulatedMatch(env.Chats[0], matchIndex, true)
	}}
	load.PlayMatch = func(ctx context.Context, sim harness.SimulatedMatch) error {
		sim.Chat.SendCommand(sim.Players[0], sim.Room, bottest.Command{Name: "play", Game: string(gameID), Level: c.Level})
		return playAnyGame(ctx, load, sim, &replyLatencies)
	}
	var peakMemory harness.Mebibytes
	var usage harness.Usage
	if err := load.RunDuring(ctx, math.MaxInt64, c.Concurrency, func(ctx context.Context) (err error) {
		if peakMemory, err = env.MeasurePeakMemory(ctx, c.Duration); err == nil {
			usage, err = env.ReadUsage(ctx)
		}
		return err
	}); err != nil {
		return err
	} else if replyLatencies.Count() == 0 {
		return errors.New("the CPU made no move during the measurement")
	}
	printRow(gameID, harness.FormatMillis(usage.CPUTime/time.Duration(load.PressCount.Load())), load.Latencies.FormatQuantile(0.5), load.Latencies.FormatQuantile(0.99),
		replyLatencies.ComputeQuantile(0.5).Round(time.Millisecond), replyLatencies.ComputeQuantile(1).Round(time.Millisecond), peakMemory)
	return nil
}

// redrawNotePattern matches the responses that are followed by a redraw.
var redrawNotePattern = regexp.MustCompile(`^($|Proposed:|Played:|Now:)`)

// playAnyGame plays a match of any game against the CPU. In each turn it presses random board buttons
// until the message asks to confirm the proposal, and then presses Accept.
func playAnyGame(ctx context.Context, load *harness.FailFastLoad, sim harness.SimulatedMatch, replyLatencies *harness.Latencies) error {
	m, err := sim.WaitForMessage(harness.IsMatchMessage)
	for acceptButton, isLive := m.FindButton("Accept"); err == nil && isLive; acceptButton, isLive = m.FindButton("Accept") {
		candidates := slices.DeleteFunc(slices.Concat(m.Buttons...), func(button bottest.Button) bool {
			action, _ := callback.ParseAction(bots.ButtonData(button.Data))
			return action.Kind != callback.ActionPropose && action.Kind != callback.ActionZoomIn
		})
		if strings.Contains(m.Text, "?\n") {
			candidates = []bottest.Button{acceptButton}
		}
		var exchange *bottest.Exchange
		if exchange, err = load.PressButton(ctx, sim, sim.Players[0], m, candidates[sim.RNG.IntN(len(candidates))]); err != nil {
			break
		} else if response, _ := exchange.WaitForResponse(0); !redrawNotePattern.MatchString(response.Note) {
			continue
		}
		m, err = sim.WaitForMessage(func(latest bottest.Message) bool { return latest.ChangedAt.After(exchange.SentAt) })
		for turnStart := exchange.SentAt; err == nil && strings.Contains(m.Text, "CPU is thinking"); turnStart = m.ChangedAt {
			editCount := m.EditCount
			m, err = sim.WaitForMessage(func(latest bottest.Message) bool { return latest.EditCount > editCount })
			replyLatencies.Add(m.ChangedAt.Sub(turnStart))
		}
	}
	return err
}
