// Package latency times individual operations: the bot's features, the store's queries and the coach's computations.
package latency

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/dataset"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/match"
	"noughts/store"
)

// FeatureLatencyCommand is the wide subcommand.
type FeatureLatencyCommand struct {
	Suites           []string            `name:"parts" help:"What to measure: ${enum}." enum:"games,coach,endings,menus,copy,scale,page" default:"games,coach,endings,menus,copy,scale,page"`
	Transports       []harness.Transport `name:"ways" help:"The transports for games, coach, endings and menus: ${enum}." enum:"discord,discord-http,telegram,telegram-webhook,page" default:"discord,telegram,page"`
	StoredMatchCount int                 `name:"stored" help:"How many finished games a large database holds." default:"50000"`
	LiveCount        int64               `name:"live" help:"The highest number of live games in scale." default:"2000"`
	Duration         time.Duration       `name:"time" help:"How long each measurement of scale and page lasts." default:"3s"`
	PrintAll         bool                `name:"all" help:"Print every input, and not only each feature's slowest."`
	harness.GameFilter
	databaseFlag
}

type databaseFlag struct {
	DatabaseServers []string `name:"database" help:"A PostgreSQL or MySQL server on which to create databases, or sqlite. Repeat it for several." default:"sqlite" sep:"none" placeholder:"URL"`
}

const (
	matchesPerPlayer    = 10
	minStoredMatchCount = 10 * matchesPerPlayer * dataset.MinCommunitySize
	// animationsPerProcess is well below the number of result animations that a new process will render.
	animationsPerProcess = 3
	// profileDuration is how much of each transport's run a CPU profile covers.
	profileDuration = 20 * time.Second
)

// Validate checks the flags.
func (c FeatureLatencyCommand) Validate() error {
	if c.StoredMatchCount < minStoredMatchCount || c.LiveCount < 10 || c.Duration <= 0 {
		return fmt.Errorf("--stored must be at least %d, --live at least 10, and --time above zero", minStoredMatchCount)
	}
	return c.GameFilter.Validate()
}

func (c FeatureLatencyCommand) includesSuite(suite string) bool {
	return slices.Contains(c.Suites, suite)
}

// Run measures the selected suites on each database.
func (c FeatureLatencyCommand) Run(ctx context.Context, config harness.Config) error {
	sequences, animationSequences, err := c.buildSequences(ctx, config.Seed)
	if err != nil {
		return err
	}
	report, unprofiledConfig := &latencyReport{}, config
	unprofiledConfig.ProfileDir = ""
	for _, server := range c.DatabaseServers {
		for _, transport := range c.Transports {
			emptySpec := harness.BotSpec{DatabaseServer: server, Transports: []harness.Transport{transport}}
			seededSpec := emptySpec
			seededSpec.Prepare = func(env *harness.Environment) error { return c.seedWithBusiestUser(ctx, env, transport) }
			err := runSequences(ctx, config, seededSpec, sequences, report)
			for batch := range slices.Chunk(animationSequences, animationsPerProcess) {
				err = errors.Join(err, runSequences(ctx, unprofiledConfig, emptySpec, batch, report))
			}
			if err != nil {
				return fmt.Errorf("%s, %s: %w", harness.ParseScheme(server), transport, err)
			}
		}
		if c.includesSuite("copy") {
			if err := errors.Join(measureBackupAndCopy(ctx, config, server, c.StoredMatchCount/10, report), measureBackupAndCopy(ctx, config, server, c.StoredMatchCount, report)); err != nil {
				return err
			}
		}
	}
	report.printTable(config, c.PrintAll)
	for _, server := range c.DatabaseServers {
		if c.includesSuite("scale") {
			err = errors.Join(err, c.measureScaling(ctx, config, server))
		}
		if c.includesSuite("page") {
			err = errors.Join(err, c.measureWebPage(ctx, config, server))
		}
	}
	return err
}

// runSequences starts a bot with spec, which must have one transport, and runs each sequence as a different user.
func runSequences(ctx context.Context, config harness.Config, spec harness.BotSpec, sequences []requestSequence, report *latencyReport) error {
	if len(sequences) == 0 {
		return nil
	}
	return config.RunBot(ctx, spec, func(env *harness.Environment) error {
		return harness.WithStore(ctx, env.DatabaseURL, func(db *store.Store) error {
			bot := &serializedBot{env: env, transport: spec.Transports[0], db: db, report: report}
			finishProfile := env.StartProfile(ctx, "wide", profileDuration)
			if err := harness.RunWorkers(ctx, len(sequences), func(ctx context.Context, i int) error { return bot.runSequence(ctx, int64(i), sequences[i]) }); err != nil {
				return env.WrapWithLog(err)
			}
			return finishProfile()
		})
	})
}

// seedWithBusiestUser seeds a large database in which busiestUser has the most matches. It first starts
// a match on a separate bot, to find the player and community IDs that transport assigns to that user.
func (c FeatureLatencyCommand) seedWithBusiestUser(ctx context.Context, env *harness.Environment, transport harness.Transport) error {
	var account match.Person
	findAccount := func(client *timingClient) {
		client.user, client.room = busiestUser, client.groupRoom()
		if stored := client.startMatch("", bottest.Command{Level: "easy"}); client.err == nil {
			account = stored.Match.Players[0].Person
		}
	}
	config, spec := env.Config, harness.BotSpec{Transports: []harness.Transport{transport}}
	config.ProfileDir = ""
	if err := runSequences(ctx, config, spec, []requestSequence{findAccount}, &latencyReport{}); err != nil {
		return err
	}
	return seedMatches(ctx, env.DatabaseURL, c.StoredMatchCount, env.Seed, &account)
}

func seedMatches(ctx context.Context, databaseURL string, matchCount int, seed uint64, busiest *match.Person) error {
	_, err := dataset.SeedDatabase(ctx, databaseURL, matchCount/matchesPerPlayer, matchCount, seed, busiest)
	return err
}

func measureBackupAndCopy(ctx context.Context, config harness.Config, server string, matchCount int, report *latencyReport) error {
	backupDir, err := os.MkdirTemp(config.TempDir, "")
	if err != nil {
		return err
	}
	return config.WithDatabase(ctx, server, func(sourceURL string) error {
		if err := seedMatches(ctx, sourceURL, matchCount, config.Seed, nil); err != nil {
			return err
		}
		return config.WithDatabase(ctx, server, func(destinationURL string) error {
			for _, args := range [][]string{{"backup", "backup.db"}, {"copy", sourceURL, destinationURL}} {
				command := exec.CommandContext(ctx, config.BotPath, args...)
				command.Dir, command.Env = backupDir, []string{"NOUGHTS_DATABASE_URL=" + sourceURL}
				var output []byte
				latency := harness.MeasureDuration(func() { output, err = command.CombinedOutput() })
				if err != nil {
					return fmt.Errorf("%s: %w: %s", args[0], err, output)
				}
				labels := sampleLabels{args[0], fmt.Sprint(matchCount, " games"), "command line", harness.ParseScheme(sourceURL)}
				report.addSample(sample{labels, latency, command.ProcessState.UserTime() + command.ProcessState.SystemTime()})
			}
			return nil
		})
	})
}

type sampleLabels struct{ operation, input, transport, database string }

type sample struct {
	sampleLabels
	// cpuTime is zero if the operating system does not report it.
	latency, cpuTime time.Duration
}

// latencyReport is safe for concurrent use, except for groupSamples and printTable.
type latencyReport struct {
	mu      sync.Mutex
	samples []sample
	// failures describes the requests that the bot abandoned, as it may on a slow machine.
	failures []string
}

func (r *latencyReport) addSample(s sample) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.samples = append(r.samples, s)
}

func (r *latencyReport) addFailure(labels sampleLabels, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failures = append(r.failures, fmt.Sprintf("No %s for %s, on %s and %s: %s", labels.operation, labels.input, labels.transport, labels.database, reason))
}

// groupSamples groups by operation, or by all labels if byAllLabels is set. The groups, and the samples in each, are
// ordered slowest first.
func (r *latencyReport) groupSamples(byAllLabels bool) (groups [][]sample) {
	slices.SortStableFunc(r.samples, func(a, b sample) int { return cmp.Compare(b.latency, a.latency) })
	for _, s := range r.samples {
		i := slices.IndexFunc(groups, func(group []sample) bool {
			return group[0].sampleLabels == s.sampleLabels || !byAllLabels && group[0].operation == s.operation
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

func (r *latencyReport) printTable(config harness.Config, byAllLabels bool) {
	if len(r.samples) == 0 {
		return
	}
	config.PrintLine("From a request to its result, one at a time, slowest first. The CPU delay is off, and no rate limit is reached.")
	formatCell := func(d time.Duration) string { return fmt.Sprintf("%10s", harness.FormatMillis(d)) }
	rows := [][]any{{"feature", "requests", "median", "worst", "its CPU", "its input", "transport", "database"}}
	for _, group := range r.groupSamples(byAllLabels) {
		slowest, cpuCell := group[0], ""
		if slowest.cpuTime > 0 {
			cpuCell = formatCell(slowest.cpuTime)
		}
		rows = append(rows, []any{slowest.operation, len(group), formatCell(group[len(group)/2].latency), formatCell(slowest.latency), cpuCell, slowest.input, slowest.transport, slowest.database})
	}
	config.PrintTable(rows)
	for _, failure := range r.failures {
		config.PrintLine("%s", failure)
	}
}
