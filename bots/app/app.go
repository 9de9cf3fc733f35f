// Package app wires the core and the features into a running bot.
package app

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"noughts/bots"
	"noughts/bots/core/health"
	"noughts/bots/core/matches"
	"noughts/bots/core/metrics"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/core/platform"
	"noughts/bots/core/router"
	"noughts/bots/core/scheduler"
	"noughts/bots/core/sender"
	"noughts/bots/core/worker"
	"noughts/bots/feature/ai"
	"noughts/bots/feature/animation"
	"noughts/bots/feature/cleanup"
	"noughts/bots/feature/help"
	"noughts/bots/feature/identity"
	"noughts/bots/feature/menu"
	"noughts/bots/feature/play"
	"noughts/bots/feature/privacy"
	"noughts/bots/llm"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// Quota limits each user.
type Quota struct {
	play.Quota
	// MaxEventsPerSecond counts commands too, on each replica separately.
	MaxEventsPerSecond int
}

// Options configure an App.
type Options struct {
	Store           *store.Store
	TimeControl     match.TimeControl
	PicturesEnabled bool
	// AnimationCPUShare is the fraction of a core that result animations may use. Zero disables them.
	AnimationCPUShare float64
	Quota             Quota
	// LLM is nil unless the operator has configured a language model.
	LLM     *llm.Client
	Metrics *metrics.Metrics
	// Replica differs between processes that use one database at the same time.
	Replica delivery.Replica
	// IsDatabaseShared is true if other replicas may use the database.
	IsDatabaseShared bool
	// ReplicaState is kept up to date for the adapters.
	ReplicaState *bots.ReplicaState
	// Now defaults to time.Now.
	Now health.WallClock
	// RandSource need not be safe for concurrent use.
	RandSource rand.Source
	Log        *slog.Logger
}

// App is the bot without its adapters.
type App struct {
	options    Options
	platforms  platform.Registry
	executor   worker.Executor
	background *worker.Background
	router     *router.Router
	matches    *matches.Service
	poller     scheduler.MatchPoller
	heartbeat  scheduler.Heartbeat
	jobs       *scheduler.JobRunner
	identities *identity.Feature
	cleanup    *cleanup.Feature
	schedulers sync.WaitGroup
}

// New builds an App. It uses no option that refers to a resource until Start.
func New(o Options) *App {
	if o.Now == nil {
		o.Now = time.Now
	}
	monitor, peers := health.NewMonitor(o.Log), health.NewPeers(o.Now)
	a := &App{options: o, background: worker.NewBackground(monitor.LogBackgroundError), jobs: scheduler.NewJobRunner(o.Store, monitor)}
	senders := &sender.Loader{Store: o.Store, TimeControl: o.TimeControl, PicturesEnabled: o.PicturesEnabled, Levels: i18n.ListLevels(o.LLM != nil)}
	a.matches = matches.New(matches.Options{
		Store: o.Store, Platforms: &a.platforms, Executor: &a.executor, Background: a.background, Health: monitor,
		Peers: peers, Now: o.Now, Replica: o.Replica, PicturesEnabled: o.PicturesEnabled,
	})
	a.router = router.New(router.Options{
		Store: o.Store, Platforms: &a.platforms, Executor: &a.executor, Health: monitor,
		OnFault: a.matches.RecordFailedRequest, EventsPerSecond: o.Quota.MaxEventsPerSecond,
	})
	a.poller = scheduler.MatchPoller{Store: o.Store, Matches: a.matches, Platforms: &a.platforms, Health: monitor, Now: o.Now, Replica: o.Replica}
	a.heartbeat = scheduler.Heartbeat{
		Store: o.Store, Matches: a.matches, Platforms: &a.platforms, Health: monitor, Peers: peers, ReplicaState: o.ReplicaState,
		Now: o.Now, Process: store.Heartbeat{Replica: o.Replica, StartedAt: o.Now()},
	}

	r, table, rng := a.router, pages.NewTable(a.router, senders), rand.New(&lockedSource{source: o.RandSource})
	starter := (&play.Feature{Store: o.Store, Matches: a.matches, SenderLoader: senders, Quota: o.Quota.Quota, RNG: rng}).Register(r)
	(&menu.Feature{Matches: a.matches, Pages: table, MatchStarter: starter, Health: monitor}).Register(r)
	(&privacy.Feature{Store: o.Store, Matches: a.matches, Pages: table, Jobs: a.jobs, Platforms: &a.platforms, Log: o.Log}).Register(r)
	(&ai.Feature{Store: o.Store, Matches: a.matches, Pages: table, Background: a.background, LLM: o.LLM, RNG: rng, Log: o.Log}).Register(r)
	(&animation.Feature{Matches: a.matches, Pages: table, Background: a.background, ResultCPUShare: o.AnimationCPUShare, Log: o.Log}).Register(r)
	a.identities = (&identity.Feature{Store: o.Store, Matches: a.matches, Executor: &a.executor, Jobs: a.jobs, Health: monitor}).Register()
	a.cleanup = (&cleanup.Feature{Store: o.Store, Jobs: a.jobs, Platforms: &a.platforms, Health: monitor}).Register()
	(&help.Feature{SenderLoader: senders}).Register(r)
	return a
}

// Translations returns the commands and strings that an adapter needs.
func (a *App) Translations() bots.Translations { return translations{a.router} }

// LoadTheme returns the theme of user in a community. A setting that cannot be read counts as unset.
func (a *App) LoadTheme(ctx context.Context, user bots.UserID, community bots.CommunityID) bots.Theme {
	p, _ := a.options.Store.LoadProfile(ctx, match.PlayerID(user))
	rules, _ := a.options.Store.LoadCommunity(ctx, match.CommunityID(community))
	return board.ResolveTheme(p.Settings.Theme, rules.Theme)
}

// Start resumes the stored matches and jobs on adapters, and runs them until Close.
func (a *App) Start(ctx context.Context, adapters ...bots.Platform) error {
	for _, adapter := range adapters {
		platformMetrics := a.options.Metrics.RegisterPlatform(adapter.Name())
		a.platforms.Runtimes = append(a.platforms.Runtimes, &platform.Runtime{
			Platform: adapter, Outbox: outbox.New(adapter, platformMetrics, a.options.Log.With("platform", adapter.Name())), Metrics: platformMetrics,
		})
	}
	if err := a.matches.MarkVolatileMessagesLost(ctx); err != nil {
		return err
	}
	a.executor.Start()
	a.schedulers.Go(func() { a.poller.Run(a.background.Context()) })
	if a.options.IsDatabaseShared {
		a.schedulers.Go(func() { a.heartbeat.Run(a.background.Context()) })
	}
	a.schedulers.Go(func() { a.jobs.Run(a.background.Context()) })
	a.schedulers.Go(func() { a.cleanup.EnsureJob(a.background.Context()) })
	a.schedulers.Go(func() { a.identities.Run(a.background.Context()) })
	return nil
}

// Handle implements bots.Handler.
func (a *App) Handle(event bots.Event) <-chan struct{} {
	a.identities.ObserveEvent(event)
	return a.router.Handle(event)
}

// Close finishes and answers the pending events, and abandons platform calls when ctx ends. The adapters must have
// stopped calling Handle. Background work is dropped, since the stored matches and jobs request it again.
func (a *App) Close(ctx context.Context) {
	a.background.Close()
	a.schedulers.Wait()
	a.executor.Drain()
	if a.options.IsDatabaseShared {
		if err := a.heartbeat.Close(); err != nil {
			a.options.Log.Warn("the other replicas will extend the running clocks once", "error", err)
		}
	}
	var closing sync.WaitGroup
	for _, runtime := range a.platforms.Runtimes {
		closing.Go(func() { runtime.Outbox.Close(ctx) })
	}
	closing.Wait()
	a.executor.Close()
	if err := a.matches.FlushAcks(); err != nil {
		a.options.Log.Warn("some messages will be redrawn at the next start", "error", err)
	}
}

// lockedSource makes a rand.Source safe for concurrent use.
type lockedSource struct {
	mu     sync.Mutex
	source rand.Source
}

func (s *lockedSource) Uint64() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.source.Uint64()
}

// translations implements bots.Translations from the catalogs and the router's commands.
type translations struct{ *router.Router }

func (translations) Languages() (languages []bots.Language) {
	for _, language := range i18n.ListLanguages() {
		languages = append(languages, bots.Language(language))
	}
	return languages
}

func (translations) LookupAdapterStrings(platform bots.PlatformName, language bots.Language) bots.AdapterStrings {
	l := i18n.NewLocalizer(match.Language(language))
	return bots.AdapterStrings{Language: bots.Language(l.Language()), Entries: l.LookupGroup(string(platform) + ".")}
}
