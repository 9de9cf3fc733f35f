// Package chaos plays matches while it injects faults, and then audits the stored data against what the players saw.
package chaos

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/telegram"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/store"
)

// Command is the chaos subcommand.
type Command struct {
	MatchCount     int64  `name:"games" help:"How many games to play in each deployment, half on each platform." default:"1000"`
	Concurrency    int    `name:"at-once" help:"How many run concurrently." default:"100"`
	SlowMatchCount int64  `name:"calm" help:"How many more are then played one at a time, slowly enough for the bot to animate their results." default:"14"`
	DatabaseFilter string `name:"only" help:"Run only the deployment with this database." enum:",postgres,sqlite" default:""`
	PostgresServer string `name:"postgres" help:"A PostgreSQL server on which to create the replicas' database." env:"NOUGHTS_TEST_POSTGRES" placeholder:"URL"`
}

const (
	// turnTimeout is short enough for a clock to expire between two faults.
	turnTimeout = 4 * time.Second
	// slowThinkTime keeps one match below the press rate at which the bot skips result animations.
	slowThinkTime = 250 * time.Millisecond
)

// Validate checks the flags.
func (c Command) Validate() error {
	if c.PostgresServer == "" && c.DatabaseFilter != "sqlite" {
		return errors.New("the replicas need --postgres URL; to skip them, add --only sqlite")
	}
	return nil
}

// deployment is one configuration of the bot. Its transports are in the order of platformNames.
type deployment struct {
	name string
	spec harness.BotSpec
}

func listDeployments(postgresServer string) []deployment {
	return []deployment{
		{"two replicas, PostgreSQL", harness.BotSpec{
			DatabaseServer: postgresServer, ReplicaCount: 2, Transports: []harness.Transport{harness.DiscordHTTP, harness.TelegramWebhook},
		}},
		{"one process, SQLite", harness.BotSpec{Transports: []harness.Transport{harness.DiscordGateway, harness.TelegramPolling}}},
	}
}

// Run tests each selected deployment, and returns an error if an audit finds a violation.
func (c Command) Run(ctx context.Context, config harness.Config) (violationErr error) {
	for _, deployment := range listDeployments(c.PostgresServer) {
		if !strings.Contains(strings.ToLower(deployment.name), c.DatabaseFilter) {
			continue
		}
		report, err := c.runDeployment(ctx, config, deployment.spec, fullSchedule)
		if err != nil {
			return fmt.Errorf("%s: %w", deployment.name, err)
		}
		config.PrintLine("%s\n%s", deployment.name, report)
		if len(report.violations) > 0 {
			violationErr = errors.New("the audit found violations")
		}
	}
	return violationErr
}

func (c Command) runDeployment(ctx context.Context, config harness.Config, spec harness.BotSpec, schedule faultSchedule) (report *auditReport, err error) {
	var injector *faultInjector
	spec.KeepCPUMoveDelay = true
	spec.Prepare = func(env *harness.Environment) (err error) {
		env.Variables["NOUGHTS_GAME_TURN_TIME"] = turnTimeout.String()
		if injector, err = newFaultInjector(env, max(spec.ReplicaCount, 1), schedule); err != nil {
			return err
		}
		// Each command that appears lost adds another client.
		return env.SeedProfiles(ctx, listProfiles(env, 3*(c.MatchCount+c.SlowMatchCount)))
	}
	err = config.RunBot(ctx, spec, func(env *harness.Environment) error {
		clients, matchIDs, err := c.playWithFaults(ctx, injector)
		if err != nil {
			return err
		}
		report = newAuditReport(injector)
		err = harness.WithStore(ctx, env.DatabaseURL, func(db *store.Store) error { return report.auditClients(ctx, db, matchIDs, clients) })
		return errors.Join(err, ctx.Err())
	})
	return report, err
}

func (c Command) playWithFaults(ctx context.Context, injector *faultInjector) (_ []*recordingClient, matchIDs []match.ID, err error) {
	clientCtx, stopClients := context.WithCancel(ctx)
	pool := &clientPool{injector: injector, clientCtx: clientCtx}
	defer pool.runningClients.Wait()
	defer stopClients()

	group, groupCtx := errgroup.WithContext(ctx)
	stopFaults := make(chan struct{})
	// This uses ctx because the restarted processes must outlive groupCtx.
	group.Go(func() error { return injector.injectFaults(ctx, stopFaults) })
	group.Go(func() error {
		defer close(stopFaults)
		if err := pool.playMatches(groupCtx, c.MatchCount, c.Concurrency, 0); err != nil {
			return err
		}
		return pool.playMatches(groupCtx, c.SlowMatchCount, 1, slowThinkTime)
	})
	if err = group.Wait(); err == nil {
		matchIDs, err = listMatchesWhenIdle(ctx, injector.env.DatabaseURL)
	}
	return pool.clients, matchIDs, err
}

// clientPool holds every client that has requested a match. A client runs until its match ends or clientCtx is canceled.
type clientPool struct {
	injector       *faultInjector
	clientCtx      context.Context
	runningClients sync.WaitGroup

	mu      sync.Mutex
	clients []*recordingClient
}

func (p *clientPool) playMatches(ctx context.Context, matchCount int64, concurrency int, thinkTime time.Duration) error {
	var startedCount atomic.Int64
	return harness.RunWorkers(ctx, concurrency, func(ctx context.Context, _ int) (err error) {
		for err == nil && startedCount.Add(1) <= matchCount {
			err = p.playMatch(ctx, thinkTime)
		}
		return err
	})
}

// playMatch starts clients until one's match appears, and waits for that client to finish. A client whose
// command appears lost keeps running, because the bot may still create its match.
func (p *clientPool) playMatch(ctx context.Context, thinkTime time.Duration) error {
	for start := time.Now(); ctx.Err() == nil; {
		if time.Since(start) > stallTimeout {
			return p.injector.env.WrapWithLog(fmt.Errorf("the bot posted no new match in %s", stallTimeout))
		}
		p.mu.Lock()
		client := newRecordingClient(p.injector, int64(len(p.clients)), thinkTime)
		p.clients = append(p.clients, client)
		p.mu.Unlock()
		client.requestMatch()
		finished, markFinished := context.WithCancel(ctx)
		p.runningClients.Go(func() {
			defer markFinished()
			client.runPlayers(p.clientCtx)
		})
		if _, isPosted := client.host().platform.Transcript().WaitForMessage(client.host().room, commandTimeout, harness.IsMatchMessage); isPosted {
			<-finished.Done()
			break
		}
	}
	return nil
}

type scenario struct {
	opponent                  profile.OpponentKind
	hostCoach                 match.Augmentation
	hasAutoAccept, hasRematch bool
}

// The rematch is played in DMs, because a Telegram group's rate limit would delay it by a minute.
var scenarios = []scenario{
	{opponent: profile.OpponentCPU},
	{opponent: profile.OpponentNamedUser},
	{opponent: profile.OpponentInvitee, hasAutoAccept: true, hasRematch: true},
	{opponent: profile.OpponentNamedUser, hostCoach: match.AugmentationReviewing, hasAutoAccept: true},
	{opponent: profile.OpponentCPU, hostCoach: match.AugmentationDelegated},
	{opponent: profile.OpponentInvitee},
	{opponent: profile.OpponentCPU, hasAutoAccept: true},
}

var platformNames = []bots.PlatformName{discord.Name, telegram.Name}

var themes, languages = board.ListThemes(), i18n.ListLanguages()

type platformRoom struct {
	platform bottest.Platform
	room     bottest.Room
}

// player is a simulated user, who sees only the messages in their own room.
type player struct {
	platformRoom
	user    bottest.User
	profile profile.Profile
}

// assignScenario cycles through the platforms and the scenarios by clientIndex. An invitee is on the other
// platform than the host, and every second player has a non-default theme and language.
func assignScenario(env *harness.Environment, clientIndex int64) (s scenario, sim harness.SimulatedMatch, players []*player) {
	s = scenarios[clientIndex/2%int64(len(scenarios))]
	sim = env.NewSimulatedMatch(env.Platforms[clientIndex%2], clientIndex, s.opponent == profile.OpponentCPU)
	for i, user := range sim.Players {
		platformIndex, room := clientIndex%2, sim.Room
		if s.opponent == profile.OpponentInvitee {
			platformIndex, room = (clientIndex+int64(i))%2, user.DM()
		}
		settings := profile.Settings{AutoAccept: s.hasAutoAccept}
		if settingsIndex := int(clientIndex/2) + i; settingsIndex%2 == 1 {
			settings.Theme, settings.Language = themes[settingsIndex/2%len(themes)], languages[settingsIndex/2%len(languages)]
		}
		account := harness.ToAccount(platformNames[platformIndex], user)
		players = append(players, &player{platformRoom{env.Platforms[platformIndex], room}, user, profile.Profile{Account: account, Settings: settings}})
	}
	return s, sim, players
}

// listProfiles returns the profiles of the first clientCount clients. Later clients have the default settings.
func listProfiles(env *harness.Environment, clientCount int64) (profiles []profile.Profile) {
	for clientIndex := range clientCount {
		_, _, players := assignScenario(env, clientIndex)
		for _, p := range players {
			profiles = append(profiles, p.profile)
		}
	}
	return profiles
}
