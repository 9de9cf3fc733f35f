package web_test

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/core/metrics"
	"noughts/bots/feature/signin"
	"noughts/bots/web"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

// waitTimeout is long enough that only a failure reaches it, even on a loaded machine.
const waitTimeout = 30 * time.Second

const eventsPerSecond = 100

// newAccessControl returns the real access control on a new database, for a page without the bot.
func newAccessControl(t *testing.T, eventsPerSecond int) bots.AccessControl {
	t.Helper()
	database, err := store.ParseBackend(storetest.NewDatabase(t, "sqlite"))
	require.NoError(t, err)
	db, err := store.Open(t.Context(), database)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	accessControl, _ := signin.New(db, eventsPerSecond, slog.New(slog.DiscardHandler))
	return accessControl
}

// testServer serves a page on a loopback port. newTestServer backs it with the real bot and store.
type testServer struct {
	*httptest.Server
	t            *testing.T
	allowedHosts []string
	database     store.Backend

	// mu is held during a restart, so that HTTP requests wait for it.
	mu      sync.Mutex
	routes  *http.ServeMux
	sockets []net.Conn
	// adminSecret is that of the latest start.
	adminSecret bots.Secret
	stopBot     func()
}

func newTestServer(t *testing.T, hosts ...string) *testServer {
	t.Helper()
	database, err := store.ParseBackend(storetest.NewDatabase(t, "sqlite"))
	require.NoError(t, err)
	s := &testServer{t: t, allowedHosts: hosts, database: database}
	s.start()
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		routes := s.routes
		s.mu.Unlock()
		routes.ServeHTTP(w, r)
	}))
	s.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.sockets = append(s.sockets, conn)
		}
	}
	s.Start()
	t.Cleanup(func() {
		s.Close()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stop()
	})
	return s
}

func (s *testServer) start() {
	db, err := store.Open(s.t.Context(), s.database)
	require.NoError(s.t, err)
	log := slog.New(slog.NewTextHandler(s.t.Output(), nil))
	bot := app.New(app.Options{
		Store: db, TimeControl: match.TimeControl{TurnTimeout: time.Hour}, PicturesEnabled: true,
		Quota:   app.Quota{MaxLiveGames: 50, MaxOpenChallenges: 20, MaxEventsPerSecond: eventsPerSecond},
		Metrics: metrics.New(db.CountLiveMatches), Replica: "only", RandSource: rand.NewPCG(1, 2), Log: log,
	})
	var accessControl bots.AccessControl
	accessControl, s.adminSecret = signin.New(db, eventsPerSecond, log)
	page := web.New(web.Options{AccessControl: accessControl, AllowedHosts: s.allowedHosts, Translations: bot.Translations()})
	require.NoError(s.t, bot.Start(s.t.Context(), page))
	s.routes = http.NewServeMux()
	page.Mount(s.routes)
	ctx, cancel := context.WithCancel(context.Background())
	runResult := make(chan error)
	go func() { runResult <- page.Run(ctx, bot.Handle) }()
	s.stopBot = func() {
		cancel()
		require.ErrorIs(s.t, <-runResult, context.Canceled)
		bot.Close(context.Background())
		assert.NoError(s.t, db.Close())
	}
}

// stop also closes the WebSockets, as a process exit does. The caller must hold s.mu.
func (s *testServer) stop() {
	s.stopBot()
	for _, socket := range s.sockets {
		_ = socket.Close() // The browser may have closed it already.
	}
}

// restart keeps only the database and the address. It calls whileStopped in between.
func (s *testServer) restart(whileStopped func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
	defer s.start()
	whileStopped()
}
