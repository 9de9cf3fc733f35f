package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/core/metrics"
	"noughts/bots/feature/ai"
	"noughts/bots/feature/signin"
	"noughts/bots/llm"
	"noughts/bots/web"
	"noughts/cmd/noughts/config"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

const (
	// shutdownTimeout bounds the pending responses and edits after a signal.
	shutdownTimeout = 5 * time.Second
	// An adapter that fails within startupPeriod terminates the process, so that the operator notices. After it, the
	// other adapters keep running.
	startupPeriod = time.Minute
	// animationCPUShare is a fraction of one core: one result animation about every three seconds.
	animationCPUShare = 0.05
)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, p process) (err error) {
	c, log, err := p.loadConfig()
	if err != nil {
		return err
	}
	defer startBackgroundTask(ctx, tuneGC)()
	listener, err := listenTCP(ctx, config.KeyHTTPListen, c.ListenAddress)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := store.OpenForBot(ctx, c.Database, func(path string) {
		log.Info("saved a backup before migrating; delete it when you no longer need to roll back", "file", path)
	})
	if err != nil {
		return fmt.Errorf("%w; check %s", err, config.KeyDatabaseURL)
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	warningLimiter := rate.Sometimes{Interval: time.Minute}
	defer startBackgroundTask(ctx, func(ctx context.Context) {
		db.RunCheckpointer(ctx, func(err error) {
			warningLimiter.Do(func() { log.Warn("could not write the database's log to the disk", "error", err) })
		})
	})()

	options := app.Options{
		Store: db, TimeControl: c.TimeControl, PicturesEnabled: c.PicturesEnabled, AnimationCPUShare: animationCPUShare, Quota: c.Quota,
		Metrics: metrics.New(db.CountLiveMatches), Log: log, IsDatabaseShared: c.Database.IsShared(), ReplicaState: &bots.ReplicaState{},
		Replica: computeReplicaName(c.Database, listener.Addr()), RandSource: rand.NewPCG(rand.Uint64(), rand.Uint64()),
	}
	if c.HasLLM() {
		c.LLM.Transport, c.LLM.DescribeRules = newTransport(), ai.FormatRulesText
		c.LLM.TryConsumeCall = func(ctx context.Context, user match.PlayerID) (bool, error) {
			return db.TryConsumeLLMCall(ctx, user, time.Now(), c.LLMDailyCallLimit)
		}
		options.LLM = llm.New(c.LLM)
	}
	bot := app.New(options)
	accessControl, adminSecret := signin.New(db, c.Quota.MaxEventsPerSecond, log)
	adapters := newAdapters(c, bot, accessControl, options.ReplicaState, log)
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", handleLiveness)
	stopMetrics, err := serveMetrics(ctx, c, options.Metrics.Handler(), listener.Addr(), routes, log)
	if err != nil {
		return err
	}
	defer stopMetrics()

	var platforms []bots.Platform
	for _, a := range adapters {
		a.Mount(routes)
		platforms = append(platforms, a)
	}
	routes.Handle("GET /readyz", &readinessHandler{pingDatabase: db.Ping, platforms: platforms})
	if err := bot.Start(ctx, platforms...); err != nil {
		return err
	}
	defer startHTTPServer(listener, routes, log)()
	defer func() {
		shutdownCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
		defer cancel()
		bot.Close(shutdownCtx)
	}()
	log.Info("started", "listen", listener.Addr().String(), "database", c.Database.String())
	p.printWebURLs(c, listener.Addr(), adminSecret)
	return runAdapters(ctx, adapters, bot.Handle, log)
}

// startBackgroundTask runs task in a goroutine. stop cancels it and waits for it to return.
func startBackgroundTask(ctx context.Context, task func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	wg.Go(func() { task(ctx) })
	return func() {
		cancel()
		wg.Wait()
	}
}

// computeReplicaName returns a name that is stable across restarts, so that the new process need not wait for the
// previous one's message leases to expire.
func computeReplicaName(database store.Backend, address net.Addr) delivery.Replica {
	if !database.IsShared() {
		return "only"
	}
	hostname, _ := os.Hostname() // Without it, the address still distinguishes replicas on one machine.
	return delivery.Replica(hostname + "/" + address.String())
}

func newAdapters(c *config.Config, bot *app.App, accessControl bots.AccessControl, replicaState *bots.ReplicaState, log *slog.Logger) []adapter {
	var adapters []adapter
	for _, platform := range newRemoteAdapters(c, bot.Translations(), replicaState, log) {
		adapters = append(adapters, platform)
	}
	if c.IsWebEnabled() {
		adapters = append(adapters, web.New(web.Options{
			AllowedHosts: c.WebHosts, AccessControl: accessControl, LoadTheme: bot.LoadTheme, Translations: bot.Translations(),
		}))
	}
	return adapters
}

// runAdapters blocks until all adapters have stopped.
func runAdapters(ctx context.Context, adapters []adapter, handle bots.Handler, log *slog.Logger) (fatalErr error) {
	ctx, stopAll := context.WithCancel(ctx)
	defer stopAll()
	startedAt, results := time.Now(), make(chan error)
	for _, a := range adapters {
		go func() {
			if err := a.Run(ctx, handle); ctx.Err() == nil {
				results <- wrapPlatformError(a.Name(), err)
			} else {
				results <- nil
			}
		}()
	}
	for runningCount := len(adapters); runningCount > 0; runningCount-- {
		switch err := <-results; {
		case err == nil, fatalErr != nil:
		case runningCount == 1 || time.Since(startedAt) < startupPeriod:
			fatalErr = err
			stopAll()
		default:
			log.Error("a platform has stopped; the others play on", "error", err)
		}
	}
	return fatalErr
}

func (p process) printWebURLs(c *config.Config, address net.Addr, adminSecret bots.Secret) {
	if !c.IsWebEnabled() {
		return
	}
	host, port, _ := net.SplitHostPort(address.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	pageURL := "http://" + net.JoinHostPort(host, port)
	p.printLine("Play at %s", pageURL)
	p.printLine("To become the page's admin, open this link. It works once:\n%s", web.FormatAdminLink(pageURL, adminSecret))
	if !c.HasToken() {
		p.printLine("To play on Discord or Telegram, set a token in %s or %s and start again.\nThe README has the steps.",
			config.KeyDiscordToken.VariableName(), config.KeyTelegramToken.VariableName())
	}
}
