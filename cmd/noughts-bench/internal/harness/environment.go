package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"noughts/bots/bottest"
	"noughts/bots/web/webtest"
	"noughts/cmd/noughts/noughtstest"
	"noughts/engine/profile"
	"noughts/store"
	"noughts/store/storetest"
)

// Transport identifies a platform and how its events reach the bot. The values are flag values.
type Transport string

// The supported transports.
const (
	DiscordGateway  Transport = "discord"
	DiscordHTTP     Transport = "discord-http"
	TelegramPolling Transport = "telegram"
	TelegramWebhook Transport = "telegram-webhook"
	WebPage         Transport = "page"
)

// IsTelegram reports whether t is one of Telegram's transports.
func (t Transport) IsTelegram() bool { return t == TelegramPolling || t == TelegramWebhook }

// BotSpec describes the bot that RunBot starts.
type BotSpec struct {
	// DatabaseServer is the server argument of WithDatabase.
	DatabaseServer string
	Transports     []Transport
	// ReplicaCount defaults to 1.
	ReplicaCount int
	// KeepCPUMoveDelay keeps the bot's default delay before a CPU move. Otherwise the delay is zero.
	KeepCPUMoveDelay bool
	// Prepare, if non-nil, runs before the first process starts.
	Prepare func(*Environment) error
	// StartPeer, if non-nil, starts a third-party bot instead of noughts.
	StartPeer func(*Environment) (*noughtstest.Process, error)
}

// Environment holds the fake servers, the database and the bot's processes for one measurement.
type Environment struct {
	Config
	// ProfilePrefix starts the file name of each profile.
	ProfilePrefix string
	DatabaseURL   string
	Variables     noughtstest.Environment
	// ReplicaVariables overrides Variables for the process at each index in Replicas.
	ReplicaVariables map[int]noughtstest.Environment
	// Chats holds Platforms and WebClient, in the order of BotSpec.Transports.
	Chats     []bottest.Chat
	Platforms []bottest.Platform
	WebClient *webtest.Client
	Replicas  []*noughtstest.Process
	// StartupTime is the time from launch until the bot could receive a press.
	StartupTime time.Duration

	balancer    *bottest.Balancer
	replicaURLs []string
	cleanups    []func()
}

// RunBot starts a bot on a new database, calls fn and stops the bot. It returns an error also if
// a fake server recorded a violation of its platform's rules.
func (c Config) RunBot(ctx context.Context, spec BotSpec, fn func(*Environment) error) (err error) {
	if c.TempDir, err = os.MkdirTemp(c.TempDir, ""); err != nil {
		return err
	}
	return c.WithDatabase(ctx, spec.DatabaseServer, func(databaseURL string) (err error) {
		env := &Environment{Config: c, DatabaseURL: databaseURL, balancer: bottest.NewBalancer(bottest.Loopback{})}
		defer env.close()
		if err := env.prepare(spec); err != nil {
			return err
		}
		if env.StartupTime = MeasureDuration(func() { err = env.start(ctx, spec) }); err != nil {
			return err
		}
		return errors.Join(fn(env), env.checkViolations())
	})
}

func (e *Environment) prepare(spec BotSpec) error {
	// Simulated players exceed the default rate limit.
	e.Variables = noughtstest.Environment{"NOUGHTS_DATABASE_URL": e.DatabaseURL, "NOUGHTS_LIMITS_PRESSES_PER_SECOND": "100000"}
	if !spec.KeepCPUMoveDelay {
		e.Variables["NOUGHTS_GAME_CPU_DELAY"] = "0s"
	}
	for _, transport := range spec.Transports {
		if err := e.addTransport(transport); err != nil {
			return err
		}
	}
	if spec.Prepare == nil {
		return nil
	}
	return spec.Prepare(e)
}

func (e *Environment) addTransport(transport Transport) error {
	e.ProfilePrefix = string(transport)
	if transport == WebPage {
		e.WebClient = webtest.New(bottest.Loopback{}, bottest.Room{})
		e.Chats = append(e.Chats, e.WebClient)
		e.AddCleanup(e.WebClient.Close)
		return nil
	}
	startFake, balancer := noughtstest.StartFakeDiscord, e.balancer
	if transport.IsTelegram() {
		startFake = noughtstest.StartFakeTelegram
	}
	if transport == DiscordGateway || transport == TelegramPolling {
		balancer = nil
	}
	fake, err := startFake(bottest.Loopback{}, "", balancer)
	if err == nil {
		e.Variables = e.Variables.With(fake.Environment)
		e.AddPlatform(fake.Platform)
	}
	return err
}

// AddPlatform registers a running fake server, which is closed with e.
func (e *Environment) AddPlatform(platform bottest.Platform) {
	e.Chats, e.Platforms = append(e.Chats, platform), append(e.Platforms, platform)
	e.AddCleanup(platform.Close)
}

// AddCleanup registers a function to call after the bot's processes are killed.
func (e *Environment) AddCleanup(cleanup func()) { e.cleanups = append(e.cleanups, cleanup) }

func (e *Environment) start(ctx context.Context, spec BotSpec) (err error) {
	replicaCount := max(spec.ReplicaCount, 1)
	e.Replicas, e.replicaURLs = make([]*noughtstest.Process, replicaCount), make([]string, replicaCount)
	for i := range replicaCount {
		if spec.StartPeer != nil {
			e.Replicas[i], err = spec.StartPeer(e)
		} else {
			err = e.StartReplica(ctx, i)
		}
		if err != nil {
			return err
		}
	}
	for _, platform := range e.Platforms {
		select {
		case <-platform.Ready():
		case <-time.After(time.Minute):
			return e.WrapWithLog(errors.New("the bot was not ready after 1m"))
		}
	}
	if e.WebClient != nil {
		return e.WebClient.Connect(e.replicaURLs[0])
	}
	return nil
}

// StartReplica starts the process at index in Replicas. The previous one must have exited.
func (e *Environment) StartReplica(ctx context.Context, index int) (err error) {
	if e.Replicas[index], err = noughtstest.StartProcess(ctx, e.BotPath, e.TempDir, e.Variables.With(e.ReplicaVariables[index])); err != nil {
		return err
	}
	if e.replicaURLs[index], err = e.Replicas[index].WaitForURL(); err != nil {
		return err
	}
	e.balancer.SetReplicas(slices.DeleteFunc(slices.Clone(e.replicaURLs), func(url string) bool { return url == "" })...)
	return nil
}

// FetchPicture downloads the picture of m, as a browser with no cache would. It does nothing without a WebClient.
func (e *Environment) FetchPicture(ctx context.Context, m bottest.Message) error {
	if e.WebClient == nil || m.PictureHash == "" {
		return nil
	}
	picture, err := e.WebClient.FetchPicture(ctx, m)
	if err == nil {
		_, err = bottest.HashPicture(picture)
	}
	return err
}

// WrapWithLog appends the end of the first replica's log to err. It returns nil if err is nil.
func (e *Environment) WrapWithLog(err error) error {
	if err == nil {
		return nil
	}
	log := e.Replicas[0].Output()
	return fmt.Errorf("%w; end of the bot's log:\n%s", err, log[max(0, len(log)-1000):])
}

func (e *Environment) checkViolations() error {
	for _, chat := range e.Chats {
		if violations := chat.Transcript().Violations(); len(violations) > 0 {
			return errors.New("the bot violated platform rules: " + strings.Join(violations[:min(len(violations), 3)], "; "))
		}
	}
	return nil
}

func (e *Environment) close() {
	for _, replica := range e.Replicas {
		if replica != nil {
			replica.Kill()
		}
	}
	for _, cleanup := range slices.Backward(e.cleanups) {
		cleanup()
	}
	e.balancer.Close()
}

// WithDatabase creates a database, calls fn with its URL and drops it. server is the URL of a PostgreSQL
// or MySQL server; if it is empty or "sqlite", the database is a file under c.TempDir.
func (c Config) WithDatabase(ctx context.Context, server string, fn func(databaseURL string) error) error {
	if server != "" && server != "sqlite" {
		databaseURL, drop, err := storetest.CreateDatabase(ctx, server)
		if err != nil {
			return err
		}
		return errors.Join(fn(databaseURL), drop())
	}
	dir, err := os.MkdirTemp(c.TempDir, "")
	if err != nil {
		return err
	}
	return errors.Join(fn("sqlite:"+filepath.Join(dir, "noughts.db")), os.RemoveAll(dir))
}

// ParseScheme returns the scheme of databaseURL, such as "postgres".
func ParseScheme(databaseURL string) string {
	scheme, _, _ := strings.Cut(databaseURL, ":")
	return scheme
}

// WithStore opens the store at databaseURL, calls fn and closes it.
func WithStore(ctx context.Context, databaseURL string, fn func(*store.Store) error) error {
	backend, err := store.ParseBackend(databaseURL)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, backend)
	if err != nil {
		return err
	}
	return errors.Join(fn(db), db.Close())
}

// SeedProfiles stores profiles in the empty database. It must be called before the bot starts.
func (e *Environment) SeedProfiles(ctx context.Context, profiles []profile.Profile) error {
	noMatches := func(func(store.StoredMatch) bool) {}
	return WithStore(ctx, e.DatabaseURL, func(db *store.Store) error { return db.Seed(ctx, profiles, noMatches) })
}
