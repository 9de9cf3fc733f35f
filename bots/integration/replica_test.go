package integration_test

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/app"
	"noughts/bots/core/metrics"
	"noughts/bots/llm"
	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store"
)

// botConfig holds the bot's options that a test may change. Only this file knows how the bot is constructed.
type botConfig struct {
	turnTimeout, cpuDelay                                time.Duration
	hasPictures                                          bool
	maxLiveGames, maxOpenChallenges, maxPressesPerSecond int
	// animationCPUShare is the fraction of a core for result animations. Zero disables them.
	animationCPUShare float64
	// randomSource defaults to a fixed seed per replica.
	randomSource rand.Source
	llmClient    *llm.Client
	hasReplicas  bool
	// clockOffset, if set, is added to the wall clock, in nanoseconds.
	clockOffset *atomic.Int64
}

var defaultBotConfig = botConfig{
	turnTimeout: time.Minute, cpuDelay: 600 * time.Millisecond, hasPictures: true,
	maxLiveGames: 50, maxOpenChallenges: 20, maxPressesPerSecond: 25,
}

// runningBot is the bot without its adapters.
type runningBot struct {
	handleEvent    bots.Handler
	metricsHandler http.Handler
	close          func(context.Context)
}

func (c botConfig) newTranslations() bots.Translations {
	return app.New(app.Options{LLM: c.llmClient}).Translations()
}

func (c botConfig) startBot(t testing.TB, replicaIndex int, db *store.Store, state *bots.ReplicaState, platforms []bots.Platform, log *slog.Logger) runningBot {
	if c.randomSource == nil {
		c.randomSource = rand.NewPCG(1, uint64(replicaIndex))
	}
	clockOffset := cmp.Or(c.clockOffset, &atomic.Int64{})
	registry := metrics.New(db.CountLiveMatches)
	bot := app.New(app.Options{
		Store:             db,
		TimeControl:       match.TimeControl{TurnTimeout: c.turnTimeout, CPUDelay: c.cpuDelay},
		PicturesEnabled:   c.hasPictures,
		AnimationCPUShare: c.animationCPUShare,
		Quota:             app.Quota{MaxLiveGames: c.maxLiveGames, MaxOpenChallenges: c.maxOpenChallenges, MaxEventsPerSecond: c.maxPressesPerSecond},
		LLM:               c.llmClient,
		Metrics:           registry,
		Replica:           delivery.Replica(strconv.Itoa(replicaIndex)),
		ReplicaState:      state,
		IsDatabaseShared:  c.hasReplicas,
		Now:               func() time.Time { return time.Now().Add(time.Duration(clockOffset.Load())) },
		RandSource:        c.randomSource,
		Log:               log,
	})
	require.NoError(t, bot.Start(t.Context(), platforms...))
	return runningBot{handleEvent: bot.Handle, metricsHandler: registry.Handler(), close: bot.Close}
}
