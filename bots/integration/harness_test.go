// Package integration_test runs the real bot, store and adapters against each platform's fake server.
package integration_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/discord/discordtest"
	"noughts/bots/feature/signin"
	"noughts/bots/llm/llmtest"
	"noughts/bots/telegram"
	"noughts/bots/telegram/telegramtest"
	"noughts/bots/web"
	"noughts/bots/web/webtest"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

var (
	ann   = bottest.User{ID: 4503599627370495, Name: "Ann", Handle: "ann_a"}
	bob   = bottest.User{ID: 102, Name: "Bob", Handle: "Bob_B"}
	eve   = bottest.User{ID: 103, Name: "Eve"}
	group = bottest.Room{ID: 501}
)

// harness connects the real bot and adapters to a fake server, on an in-memory network and synctest's clock.
// It fails its test if the bot violates a platform rule or logs a token.
type harness struct {
	*testing.T
	transport    transport
	network      *bottest.MemoryNetwork
	balancer     *bottest.Balancer
	fakePlatform bottest.Chat
	// Exactly one of discord, telegram and web is set, to the same value as chat.
	discord  *discordtest.Server
	telegram *telegramtest.Server
	web      *webtest.Client
	replicas []*replica
	log      lockedBuffer

	// A harnessOption may set the remaining fields.
	config botConfig
	// databaseURL defaults to a new SQLite file.
	databaseURL string
	shardCount  int
	llmServer   *llmtest.Server
	// secondPlatform, if set, is another platform that the same bot serves.
	secondPlatform *harness
	// events, if set, receives the adapter's events, and no bot is started.
	events chan bots.Event

	// allowsRateLimiting permits 429 responses, for a test that causes them.
	allowsRateLimiting bool
	// expectedViolationCount is the number of rule violations that the test causes.
	expectedViolationCount int
}

// harnessOption changes the harness before it starts.
type harnessOption func(*harness)

func withSecondPlatform(second transport) harnessOption {
	return func(h *harness) { h.secondPlatform = &harness{transport: second} }
}

// replica is one process of the bot.
type replica struct {
	runningBot
	url     string
	adapter platformAdapter
	store   *store.Store
	state   *bots.ReplicaState
	// runResult receives the result of adapter.Run.
	runResult chan error
	stop      func(isGraceful bool)
}

type platformAdapter interface {
	bots.Platform
	Run(context.Context, bots.Handler) error
	Mount(*http.ServeMux)
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// runOnTransport runs test with a new harness, in a synctest bubble.
func runOnTransport(t *testing.T, transport transport, test func(*harness), options ...harnessOption) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		h := &harness{T: t, transport: transport, network: &bottest.MemoryNetwork{}, config: defaultBotConfig}
		for _, option := range options {
			option(h)
		}
		defer h.close()
		h.start()
		test(h)
	})
}

// listPlatforms returns h and, if it is set, h.secondPlatform.
func (h *harness) listPlatforms() []*harness {
	if h.secondPlatform != nil {
		return []*harness{h, h.secondPlatform}
	}
	return []*harness{h}
}

// needsDatabase is true for the page even without a bot, because it stores its names.
func (h *harness) needsDatabase() bool { return h.events == nil || h.transport == webPage }

func (h *harness) start() {
	h.balancer, h.replicas = bottest.NewBalancer(h.network), make([]*replica, 1)
	if h.events == nil && slices.Contains(replicatedTransports, h.transport) {
		h.replicas, h.config.hasReplicas = make([]*replica, 2), true
	}
	if h.needsDatabase() && h.databaseURL == "" {
		h.databaseURL = newMigratedDatabase(h)
	}
	for _, platform := range h.listPlatforms() {
		platform.T, platform.network, platform.config = h.T, h.network, h.config
		platform.balancer, platform.replicas = h.balancer, h.replicas
		platform.startFakeServer()
	}
	h.startStoppedReplicas()
	for _, platform := range h.listPlatforms() {
		if platform.transport == webPage {
			continue
		}
		select {
		case <-platform.remotePlatform().Ready():
		case <-time.After(time.Minute):
			h.Fatalf("%s was not ready within a minute", platform.transport)
		}
	}
	h.sleep(2 * time.Second)
}

func (h *harness) startFakeServer() {
	var err error
	switch h.transport {
	case discordGateway, discordEndpoint:
		options := discordtest.Options{Network: h.network, SpecsDir: bottest.LookupSpecsDir(), ShardCount: h.shardCount}
		if h.transport == discordEndpoint {
			options.Endpoint = h.balancer
		}
		h.discord, err = discordtest.Start(options)
		h.fakePlatform = h.discord
	case telegramPolling, telegramWebhook:
		h.telegram, err = telegramtest.Start(telegramtest.Options{Network: h.network, SpecsDir: bottest.LookupSpecsDir(), Webhook: h.balancer})
		h.fakePlatform = h.telegram
	case webPage:
		h.web = webtest.New(h.network, group)
		h.fakePlatform = h.web
	}
	require.NoError(h, err)
}

func (h *harness) close() {
	for _, r := range h.replicas {
		if r != nil {
			r.stop(true)
		}
	}
	for _, platform := range h.listPlatforms() {
		if platform.transport == webPage {
			platform.web.Close()
		} else {
			platform.remotePlatform().Close()
		}
	}
	h.balancer.Close()
	// discordgo sleeps while it closes, and a slow call may still be in flight.
	time.Sleep(time.Minute)

	log := h.log.String()
	for _, platform := range h.listPlatforms() {
		assert.Len(h, platform.fakePlatform.Transcript().Violations(), platform.expectedViolationCount)
		if !platform.allowsRateLimiting {
			assert.Zero(h, platform.fakePlatform.Transcript().RateLimitedCount(), "calls exceeded the platform's rate limits")
		}
	}
	for _, secret := range []string{discordtest.Token, telegramtest.Token, "interaction-token"} {
		assert.NotContains(h, log, secret)
	}
	if h.Failed() {
		h.Logf("end of the bot's log:\n%s", log[max(0, len(log)-3000):])
	}
}

func (h *harness) remotePlatform() bottest.Platform { return h.fakePlatform.(bottest.Platform) }

func parseURL(t testing.TB, rawURL string) *url.URL {
	parsed, err := url.Parse(rawURL)
	require.NoError(t, err)
	return parsed
}

// newAdapter uses db only for the page.
func (h *harness) newAdapter(db *store.Store, state *bots.ReplicaState, httpTransport *http.Transport, log *slog.Logger) platformAdapter {
	translations := h.config.newTranslations()
	switch {
	case h.discord != nil:
		options := discord.Options{Token: discordtest.Token, APIURL: parseURL(h, h.discord.APIURL), ReplicaState: state, Transport: httpTransport, Translations: translations, Log: log}
		if h.transport == discordEndpoint {
			options.PublicKey = h.discord.PublicKey()
		}
		return discord.New(options)
	case h.telegram != nil:
		options := telegram.Options{Token: telegramtest.Token, APIURL: parseURL(h, h.telegram.APIURL), ReplicaState: state, Transport: httpTransport, Translations: translations, Log: log}
		if h.transport == telegramWebhook {
			options.WebhookURL = parseURL(h, "https://bot.example"+telegram.WebhookPath)
		}
		return telegram.New(options)
	default:
		accessControl, _ := signin.New(db, h.config.maxPressesPerSecond, log)
		return web.New(web.Options{Translations: translations, AccessControl: h.web.OverrideAdmins(accessControl)})
	}
}

// forwardEvent is the adapter's handler when h.events replaces the bot.
func (h *harness) forwardEvent(event bots.Event) <-chan struct{} {
	h.events <- event
	saved := make(chan struct{})
	close(saved)
	return saved
}

func (h *harness) startReplica(index int) {
	httpTransport, log := bottest.NewTransport(h.network), slog.New(slog.NewTextHandler(&h.log, nil)).With("replica", index)
	var adapters []platformAdapter
	var platforms []bots.Platform
	state := &bots.ReplicaState{}
	var db *store.Store
	closeStore := func() {}
	if h.needsDatabase() {
		db = openStore(h, h.databaseURL)
		closeStore = func() { require.NoError(h, db.Close()) }
	}
	for i, platform := range h.listPlatforms() {
		adapters = append(adapters, platform.newAdapter(db, state, httpTransport, log))
		platforms = append(platforms, adapters[i])
	}
	r := &replica{adapter: adapters[0], store: db, state: state, runResult: make(chan error, 1)}
	if h.events != nil {
		r.runningBot = runningBot{handleEvent: h.forwardEvent, close: func(context.Context) { assert.ErrorIs(h, <-r.runResult, context.Canceled) }}
	} else {
		r.runningBot = h.config.startBot(h, index, r.store, state, platforms, log)
	}

	routes := http.NewServeMux()
	for _, adapter := range adapters {
		adapter.Mount(routes)
	}
	serverURL, stopServer, err := bottest.Serve(h.network, routes)
	require.NoError(h, err)
	runCtx, stopAdapters := context.WithCancel(context.Background())
	var adapterRuns sync.WaitGroup
	for _, adapter := range adapters {
		adapterRuns.Go(func() {
			if err := adapter.Run(runCtx, r.handleEvent); adapter == r.adapter {
				r.runResult <- err
			}
		})
	}
	r.url = serverURL
	r.stop = func(isGraceful bool) {
		closeCtx, cancelClose := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancelClose()
		if !isGraceful {
			// Like a killed process, the replica writes and sends nothing more.
			closeStore()
			cancelClose()
		}
		stopAdapters()
		adapterRuns.Wait()
		r.close(closeCtx)
		stopServer()
		httpTransport.CloseIdleConnections()
		closeStore()
		h.replicas[index] = nil
	}
	h.replicas[index] = r
}

func (h *harness) startStoppedReplicas() {
	var urls []string
	for i := range h.replicas {
		if h.replicas[i] == nil {
			h.startReplica(i)
		}
		urls = append(urls, h.replicas[i].url)
	}
	h.balancer.SetReplicas(urls...)
	for _, platform := range h.listPlatforms() {
		if platform.transport == webPage {
			require.NoError(h, platform.web.Connect(urls[0]))
		}
	}
}

// crashAndRestart kills every replica, and restarts them after downtime.
func (h *harness) crashAndRestart(downtime time.Duration) {
	for _, r := range h.replicas {
		r.stop(false)
	}
	h.sleep(downtime)
	h.startStoppedReplicas()
	h.sleep(time.Second)
}

// sleep advances the fake clock by duration, and then waits until every goroutine is blocked.
func (h *harness) sleep(duration time.Duration) { synctest.Sleep(duration) }

// skipIdleTime advances the fake clock by duration. Unless runsSlowTests is set, the bot is down meanwhile, because
// its polling for due matches costs over a CPU second per simulated hour.
func (h *harness) skipIdleTime(duration time.Duration) {
	if runsSlowTests {
		h.sleep(duration)
	} else {
		h.crashAndRestart(duration)
	}
}

func (h *harness) store() *store.Store { return h.replicas[len(h.replicas)-1].store }

// execSQL runs statement on a connection of its own, bypassing the store.
func (h *harness) execSQL(statement string) {
	h.Helper()
	require.NoError(h, storetest.Exec(h.Context(), h.databaseURL, statement))
}

// platformName returns the transport's platform: discord, telegram or web.
func (h *harness) platformName() string {
	name, _, _ := strings.Cut(string(h.transport), "-")
	return name
}

// lookUpAccount returns user as the store identifies them. On the web page, user must have played before.
func (h *harness) lookUpAccount(user bottest.User) match.Person {
	if h.transport != webPage {
		id := bots.PlatformName(h.platformName()).NewUserID(fmt.Sprint(user.ID))
		return match.Person{ID: match.PlayerID(id), Name: user.Name, Handle: user.Handle}
	}
	person, err := h.store().FindPersonByHandle(h.Context(), h.platformName(), web.NormalizeHandle(user.Name))
	require.NoError(h, err)
	return person
}

// loadTally returns the total wins, losses and draws of user.
func (h *harness) loadTally(user bottest.User) match.Tally {
	stats, err := h.store().LoadStats(h.Context(), h.lookUpAccount(user))
	require.NoError(h, err)
	return stats.TotalTally()
}
