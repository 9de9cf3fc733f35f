package integration_test

import (
	"hash/crc32"
	"os"
	"testing"
)

// transport is a platform and the protocol by which its events reach the bot.
type transport string

const (
	discordGateway  transport = "discord"
	discordEndpoint transport = "discord-http"
	telegramPolling transport = "telegram"
	telegramWebhook transport = "telegram-webhook"
	webPage         transport = "web"
)

var (
	allTransports                = []transport{discordGateway, telegramPolling, webPage, discordEndpoint, telegramWebhook}
	oneTransportPerAdapter       = []transport{discordGateway, telegramPolling, webPage}
	oneTransportPerRemoteAdapter = []transport{discordGateway, telegramPolling}
	remoteTransports             = []transport{discordGateway, telegramPolling, discordEndpoint, telegramWebhook}
	discordTransports            = []transport{discordGateway, discordEndpoint}
	// replicatedTransports run two replicas, which receive events in round-robin order.
	replicatedTransports = []transport{discordEndpoint, telegramWebhook}
)

// runsSlowTests selects the full matrices of transports, games and faults.
var runsSlowTests = os.Getenv("NOUGHTS_TEST_SLOW") != ""

// forEachTransportEvenIfShort runs test as a parallel subtest for each of transports, even with -short.
// Tests of concurrency and of replicas call it directly, so that the race detector sees all of them.
func forEachTransportEvenIfShort(t *testing.T, transports []transport, test func(*harness), options ...harnessOption) {
	t.Helper()
	for _, transport := range transports {
		t.Run(string(transport), func(t *testing.T) {
			t.Parallel()
			runOnTransport(t, transport, test, options...)
		})
	}
}

// forEachTransport runs test on each of transports, or with -short on one of them.
func forEachTransport(t *testing.T, transports []transport, test func(*harness), options ...harnessOption) {
	t.Helper()
	if testing.Short() {
		transports = sampleOne(t, transports)
	}
	forEachTransportEvenIfShort(t, transports, test, options...)
}

// runOnSampledTransports runs an expensive test on one of transports, or on all of them if runsSlowTests is set.
// With -short it skips the test.
func runOnSampledTransports(t *testing.T, transports []transport, test func(*harness), options ...harnessOption) {
	t.Helper()
	skipIfShort(t)
	if !runsSlowTests {
		transports = sampleOne(t, transports)
	}
	forEachTransportEvenIfShort(t, transports, test, options...)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too expensive for -short")
	}
}

// sampleOne selects one of items by a hash of the test's name, so that the choice is stable and varies between tests.
func sampleOne[T any](t *testing.T, items []T) []T {
	index := crc32.ChecksumIEEE([]byte(t.Name())) % uint32(len(items))
	return items[index : index+1]
}
