package chaos

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/store"
	"noughts/store/storetest"
)

// shortSchedule injects every fault once, in about 25 seconds.
var shortSchedule = faultSchedule{minPause: time.Second, isSinglePass: true, steps: [][]faultKind{
	{delayedDiscordEvents, delayedTelegramUpdates}, {processKill}, {unreachableEndpoint, removedWebhook, replicaPartition},
	{discordBlock, replacedWebhook}, {databaseOutage},
}}

func TestFaultsCauseNoViolations(t *testing.T) {
	if os.Getenv("NOUGHTS_TEST_SLOW") == "" {
		t.Skip("builds the bot and plays in real time; set NOUGHTS_TEST_SLOW")
	}
	config := harness.Config{TempDir: t.TempDir(), Seed: 1}
	var err error
	config.BotPath, err = config.BuildBot(t.Context())
	require.NoError(t, err)

	const matchCount = 28
	postgresServer := os.Getenv(storetest.ServerEnvVars["postgres"])
	for _, deployment := range listDeployments(postgresServer) {
		t.Run(deployment.name, func(t *testing.T) {
			if deployment.spec.ReplicaCount > 1 && postgresServer == "" {
				t.Skip(storetest.ServerEnvVars["postgres"], "is not set")
			}
			t.Parallel()
			report, err := Command{MatchCount: matchCount, Concurrency: matchCount}.runDeployment(t.Context(), config, deployment.spec, shortSchedule)
			require.NoError(t, err)
			assert.Empty(t, report.violations)
			assert.GreaterOrEqual(t, report.matchCount, matchCount)
			for feature, count := range report.matchCountByFeature {
				// A bot under load skips result animations, and in so few matches the faults can prevent every rated rematch.
				if feature != "with a result animation" && feature != "rated rematches" {
					assert.Positive(t, count, feature)
				}
			}
			injector := report.injector
			for kind := range injector.faults {
				assert.Positive(t, injector.countInjections(kind), kind)
			}
			assert.Positive(t, min(report.timeoutCount, report.deletionCount, report.lateTurnCount), report.String())
			assert.Positive(t, min(injector.failedCallCount.Load(), injector.redeliveryCount.Load()), report.String())
		})
	}
}

func TestAuditDetectsLostMoves(t *testing.T) {
	m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID}, match.Person{ID: "discord:1"}, cpu.Easy, time.Time{}, rand.New(rand.NewPCG(1, 0)))
	move := m.View(m.Mover()).Moves[0]
	m, err := m.PlayCPUTurn(cpu.Choice{Moves: []engine.Move{move}}, time.Time{})
	require.NoError(t, err)
	cell := int(move.To)
	for name, test := range map[string]struct {
		marksByCell map[int]string
		expected    []violationKind
	}{
		"stored mark":           {map[int]string{cell: "X"}, nil},
		"mark not stored":       {map[int]string{cell: "X", cell + 1: "O"}, []violationKind{lostMove}},
		"two marks on one cell": {map[int]string{cell: "XO"}, []violationKind{lostMove}},
	} {
		client := &recordingClient{players: []*player{{}}, matches: []*observedMatch{{id: 1, marksByCell: test.marksByCell}}}
		report := newAuditReport(&faultInjector{})
		report.checkMatch(client, 0, store.StoredMatch{ID: 1, Match: m})
		assert.Equal(t, test.expected, slices.Collect(maps.Keys(report.violations)), name)
	}
}
