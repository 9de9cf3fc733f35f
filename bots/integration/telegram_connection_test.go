package integration_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/telegram"
	"noughts/bots/telegram/telegramtest"
)

const (
	telegramWebhookURL = "https://bot.example" + telegram.WebhookPath
	// slowButtonData is the prefix of presses that take slowEventDuration to handle, as chat events do.
	slowButtonData    = "slow"
	slowEventDuration = 2 * time.Second
)

// telegramCluster runs Telegram adapters, without the core, against one fake server.
type telegramCluster struct {
	*testing.T
	*telegramtest.Server
	network   *bottest.MemoryNetwork
	balancer  *bottest.Balancer
	processes []*telegramProcess
	log       lockedBuffer
	// pressDuration is how long an ordinary press takes to handle.
	pressDuration time.Duration

	mu sync.Mutex
	// pressCounts is how often each button data has been passed to a handler.
	pressCounts map[string]int
}

type telegramProcess struct {
	*telegram.Bot
	state bots.ReplicaState
	url   string
	stop  func()
}

func runTelegramCluster(t *testing.T, test func(*telegramCluster)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &telegramCluster{T: t, network: &bottest.MemoryNetwork{}, pressCounts: map[string]int{}}
		c.balancer = bottest.NewBalancer(c.network)
		var err error
		c.Server, err = telegramtest.Start(telegramtest.Options{Network: c.network, SpecsDir: bottest.LookupSpecsDir(), Webhook: c.balancer})
		require.NoError(t, err)
		defer func() {
			for _, process := range c.processes {
				process.stop()
			}
			c.Close()
			c.balancer.Close()
			time.Sleep(time.Minute)
			assert.Empty(t, c.Transcript().Violations())
		}()
		test(c)
	})
}

func (c *telegramCluster) handleEvent(event bots.Event) <-chan struct{} {
	done := make(chan struct{})
	press, isPress := event.Action.(bots.Press)
	if !isPress {
		time.Sleep(slowEventDuration)
		close(done)
		return done
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pressCounts[string(press.Data)]++
	duration := c.pressDuration
	if strings.HasPrefix(string(press.Data), slowButtonData) {
		duration = slowEventDuration
	}
	time.AfterFunc(duration, func() { close(done) })
	return done
}

func (c *telegramCluster) countPresses(data string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pressCounts[data]
}

func (c *telegramCluster) sendPress(userID int, data string) {
	c.Press(bottest.User{ID: int64(userID), Name: "A player"}, bottest.Message{ID: "1", Room: group}, data)
}

// startProcess polls if webhookURL is empty.
func (c *telegramCluster) startProcess(webhookURL string) *telegramProcess {
	process, httpTransport := &telegramProcess{}, bottest.NewTransport(c.network)
	options := telegram.Options{
		Token: telegramtest.Token, APIURL: parseURL(c.T, c.APIURL), ReplicaState: &process.state, Transport: httpTransport,
		Translations: defaultBotConfig.newTranslations(), Log: slog.New(slog.NewTextHandler(&c.log, nil)),
	}
	if webhookURL != "" {
		options.WebhookURL = parseURL(c.T, webhookURL)
	}
	process.Bot = telegram.New(options)
	routes := http.NewServeMux()
	process.Mount(routes)
	serverURL, stopServer, err := bottest.Serve(c.network, routes)
	require.NoError(c, err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { assert.ErrorIs(c, process.Run(ctx, c.handleEvent), context.Canceled) })
	process.url, process.stop = serverURL, func() {
		cancel()
		running.Wait()
		stopServer()
		httpTransport.CloseIdleConnections()
	}
	c.processes = append(c.processes, process)
	synctest.Sleep(1100 * time.Millisecond)
	return process
}

func (c *telegramCluster) startWebhookReplicas() (first, second *telegramProcess) {
	first, second = c.startProcess(telegramWebhookURL), c.startProcess(telegramWebhookURL)
	first.state.SetPeerCount(1)
	second.state.SetPeerCount(1)
	c.balancer.SetReplicas(first.url, second.url)
	return first, second
}

// runProbe has the core's timeout.
func (c *telegramCluster) runProbe(process *telegramProcess) (elapsed time.Duration, err error) {
	ctx, cancel := context.WithTimeout(c.T.Context(), 5*time.Second)
	defer cancel()
	start := time.Now()
	err = process.Probe(ctx)
	return time.Since(start), err
}

func (c *telegramCluster) requireProbeWithin(process *telegramProcess, limit time.Duration) {
	c.Helper()
	elapsed, err := c.runProbe(process)
	require.NoError(c, err)
	require.LessOrEqual(c, elapsed, limit)
}

// sendPeriodically calls send with 0, 1, 2 and so on at each interval, until stop is called.
func sendPeriodically(interval time.Duration, send func(index int)) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for index := 0; ; index++ {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
				send(index)
			}
		}
	}()
	return func() { close(stopped) }
}

func TestTelegramProbeWaitsForDelayedUpdates(t *testing.T) {
	for name, start := range map[string]func(*telegramCluster) *telegramProcess{
		"polling": func(c *telegramCluster) *telegramProcess { return c.startProcess("") },
		"webhook": func(c *telegramCluster) *telegramProcess { first, _ := c.startWebhookReplicas(); return first },
	} {
		t.Run(name, func(t *testing.T) {
			runTelegramCluster(t, func(c *telegramCluster) {
				process := start(c)
				connectedSince := process.ConnectedSince()
				for range 5 {
					c.requireProbeWithin(process, 0)
					synctest.Sleep(200 * time.Millisecond)
				}
				for _, pressCount := range []int{1, 2, 250} {
					data := fmt.Sprint("delayed", pressCount)
					c.DelayUpdates(2800 * time.Millisecond)
					for i := range pressCount {
						c.sendPress(1+i, data)
					}
					synctest.Sleep(2 * time.Second)
					c.requireProbeWithin(process, time.Second)
					assert.Equal(c, pressCount, c.countPresses(data))
				}
				assert.Equal(c, connectedSince, process.ConnectedSince(), "neither a probe nor a short delay is a gap")

				c.DelayUpdates(time.Minute)
				c.sendPress(1, "stalled")
				_, err := c.runProbe(process)
				require.Error(c, err)
			})
		})
	}
}

func TestPollingProbeFailsDuringConflict(t *testing.T) {
	runTelegramCluster(t, func(c *telegramCluster) {
		process := c.startProcess("")
		c.SetPollConflict(true)
		elapsed, err := c.runProbe(process)
		require.Error(c, err)
		assert.Zero(c, elapsed)
		assert.Zero(c, process.ConnectedSince())
	})
}

func TestPollingIsNotDelayedBySlowEvents(t *testing.T) {
	for name, testCase := range map[string]struct {
		sendSlowEvent func(*telegramCluster)
		interval      time.Duration
		maxDelay      time.Duration
	}{
		"slow presses":      {func(c *telegramCluster) { c.sendPress(1, slowButtonData) }, 100 * time.Millisecond, 60 * time.Millisecond},
		"full batches":      {func(c *telegramCluster) { c.sendPress(1, slowButtonData) }, 4 * time.Millisecond, 300 * time.Millisecond},
		"blocking handlers": {func(c *telegramCluster) { c.LeaveChat(eve, group, false) }, 100 * time.Millisecond, 110 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			runTelegramCluster(t, func(c *telegramCluster) {
				process := c.startProcess("")
				defer sendPeriodically(testCase.interval, func(int) { testCase.sendSlowEvent(c) })()
				for i := range 6 {
					synctest.Sleep(230 * time.Millisecond)
					c.sendPress(2, "move")
					synctest.Sleep(testCase.maxDelay)
					require.Equal(c, i+1, c.countPresses("move"))
				}
				c.requireProbeWithin(process, 2*testCase.maxDelay)
			})
		})
	}
}

func TestPollingConfirmsUpdateOnlyAfterItIsSaved(t *testing.T) {
	runTelegramCluster(t, func(c *telegramCluster) {
		process := c.startProcess("")
		c.sendPress(1, slowButtonData)
		c.sendPress(2, "move")
		synctest.Sleep(slowEventDuration - time.Millisecond)
		assert.Equal(c, 2, c.PendingUpdateCount())
		synctest.Sleep(100 * time.Millisecond)
		assert.Zero(c, c.PendingUpdateCount())

		c.sendPress(1, slowButtonData)
		synctest.Sleep(time.Second)
		process.stop()
		assert.Zero(c, c.PendingUpdateCount(), "shutdown waits for the update, and confirms it")
		assert.Equal(c, []int{2, 1}, []int{c.countPresses(slowButtonData), c.countPresses("move")})
	})
}

func TestWebhookProbeSucceedsWhileUpdatesAreAlwaysPending(t *testing.T) {
	for name, testCase := range map[string]struct {
		send     func(c *telegramCluster, index int)
		maxDelay time.Duration
	}{
		"many users":            {func(c *telegramCluster, index int) { c.sendPress(1+index, "move") }, 500 * time.Millisecond},
		"a flood":               {func(c *telegramCluster, _ int) { c.sendPress(1, "move") }, 500 * time.Millisecond},
		"a flood of slow input": {func(c *telegramCluster, _ int) { c.sendPress(1, slowButtonData) }, 2 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			runTelegramCluster(t, func(c *telegramCluster) {
				c.pressDuration = 45 * time.Millisecond
				process, _ := c.startWebhookReplicas()
				defer sendPeriodically(20*time.Millisecond, func(index int) { testCase.send(c, index) })()
				synctest.Sleep(2 * time.Second)
				c.requireProbeWithin(process, testCase.maxDelay)

				c.DelayUpdates(time.Minute)
				_, err := c.runProbe(process)
				require.Error(c, err, "the same traffic does not hide a stall")
			})
		})
	}
}

func TestWebhookIsUnreachableUntilFailedUpdateIsDelivered(t *testing.T) {
	runTelegramCluster(t, func(c *telegramCluster) {
		first, second := c.startWebhookReplicas()
		first.state.SetStoreDown(true)
		second.state.SetStoreDown(true)
		c.sendPress(1, "move")
		synctest.Sleep(100 * time.Millisecond)
		for range 20 {
			elapsed, err := c.runProbe(first)
			require.Error(c, err)
			require.Zero(c, elapsed)
			require.True(c, first.IsUnreachable())
			synctest.Sleep(time.Second)
		}
		assert.Zero(c, c.countPresses("move"))
		assert.Equal(c, 2, strings.Count(c.log.String(), "cannot deliver to the webhook"), "once for each replica")

		recoveredAt := time.Now()
		second.state.SetStoreDown(false)
		synctest.Sleep(15 * time.Second)
		assert.Equal(c, 1, c.countPresses("move"))
		assert.True(c, first.ConnectedSince().After(recoveredAt))
		c.requireProbeWithin(first, 0)
	})
}

func TestMissingWebhookIsSetAgainOnce(t *testing.T) {
	for expectedLog, disrupt := range map[string]func(*telegramtest.Server){
		"the webhook was deleted":  (*telegramtest.Server).RemoveWebhook,
		"the webhook was replaced": (*telegramtest.Server).ReplaceWebhook,
	} {
		runTelegramCluster(t, func(c *telegramCluster) {
			first, second := c.startWebhookReplicas()
			disruptedAt := time.Now()
			disrupt(c.Server)
			_, err := c.runProbe(first)
			require.Error(c, err)
			assert.True(c, first.IsUnreachable())
			synctest.Sleep(7 * time.Second)
			assert.Equal(c, telegramWebhookURL, c.WebhookURL())
			assert.Equal(c, 2, strings.Count(c.log.String(), expectedLog))
			assert.Equal(c, 1, strings.Count(c.log.String(), "set the webhook again"))
			for _, process := range []*telegramProcess{first, second} {
				assert.True(c, process.ConnectedSince().After(disruptedAt))
				c.requireProbeWithin(process, 0)
			}
		})
	}
}

func TestDeploymentsWithDifferentWebhookURLsBackOff(t *testing.T) {
	runTelegramCluster(t, func(c *telegramCluster) {
		c.startProcess(telegramWebhookURL)
		c.startProcess("https://staging.example" + telegram.WebhookPath)
		synctest.Sleep(10 * time.Minute)
		assert.Less(c, strings.Count(c.log.String(), "set the webhook again"), 25)
	})
}

func TestPollerYieldsToWebhookUntilItIsAbandoned(t *testing.T) {
	runTelegramCluster(t, func(c *telegramCluster) {
		first, second := c.startWebhookReplicas()
		poller := c.startProcess("")
		assert.Contains(c, c.log.String(), "deleting the webhook in order to poll")
		synctest.Sleep(10 * time.Second)
		connectedSince := first.ConnectedSince()
		c.sendPress(1, "move")
		synctest.Sleep(2 * time.Minute)
		assert.Equal(c, 1, c.countPresses("move"))
		assert.Equal(c, telegramWebhookURL, c.WebhookURL())
		assert.Equal(c, connectedSince, first.ConnectedSince())
		assert.Zero(c, poller.ConnectedSince())
		assert.Contains(c, c.log.String(), "has set a webhook at bot.example")

		first.stop()
		second.stop()
		c.sendPress(1, "move")
		synctest.Sleep(90 * time.Second)
		assert.Equal(c, 2, c.countPresses("move"), "the pending press reaches the poller")
		c.requireProbeWithin(poller, 0)
	})
}
