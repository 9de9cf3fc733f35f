package integration_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/discord/discordtest"
)

// timeProbe probes connection with the core's timeout.
func (h *adapterHarness) timeProbe(connection bots.Connection) (elapsed time.Duration, err error) {
	ctx, cancel := context.WithTimeout(h.Context(), 5*time.Second)
	defer cancel()
	startedAt := time.Now()
	err = connection.Probe(ctx)
	return time.Since(startedAt), err
}

// probeDMs probes the connection that receives DMs.
func (h *adapterHarness) probeDMs() error {
	_, err := h.timeProbe(h.FindConnection(""))
	return err
}

// pressEverySecond presses sharedMessage and acknowledges each press, until stop is called.
func (h *adapterHarness) pressEverySecond() (stop func()) {
	ctx, cancel := context.WithCancel(h.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for ; ctx.Err() == nil; time.Sleep(time.Second) {
			event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
			assert.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
		}
	}()
	return func() { cancel(); <-stopped }
}

func TestDiscordProbeWaitsForDelayedPress(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		h.discord.DelayEvents(900 * time.Millisecond)
		h.discord.Press(ann, h.sharedMessage, "data")
		h.sleep(100 * time.Millisecond)
		elapsed, err := h.timeProbe(h.FindConnection(""))
		require.NoError(h, err)
		assert.Len(h, h.events, 1)
		assert.InDelta(h, time.Second, elapsed, float64(200*time.Millisecond))
	})
}

func TestGatewayProbeIgnoresAckOfEarlierHeartbeat(t *testing.T) {
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		h.discord.DelayEvents(time.Second)
		go func() { assert.NoError(h, h.probeDMs()) }()
		h.sleep(time.Millisecond)
		// Three presses block the reader until the test receives two of them.
		for range 3 {
			h.discord.Press(ann, h.sharedMessage, "data")
		}
		result := make(chan error, 1)
		go func() { result <- h.probeDMs() }()
		for range 2 {
			h.sleep(1500 * time.Millisecond)
			require.Empty(h, result)
			<-h.events
		}
		require.NoError(h, <-result)
	})
}

func TestGatewayProbesStayWithinSendLimit(t *testing.T) {
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		for startedAt := time.Now(); time.Since(startedAt) < 3*time.Minute; {
			elapsed, err := h.timeProbe(h.FindConnection(""))
			require.NoError(h, err)
			require.LessOrEqual(h, elapsed, 700*time.Millisecond)
		}
	})
}

func TestBusyGatewaySendsOnlyRegularAndRequestedHeartbeats(t *testing.T) {
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		defer h.pressEverySecond()()
		heartbeatCount := h.discord.HeartbeatCount()
		h.sleep(130 * time.Second)
		assert.Equal(h, heartbeatCount+3, h.discord.HeartbeatCount())
		h.discord.RequestHeartbeat()
		h.sleep(0)
		assert.Equal(h, heartbeatCount+4, h.discord.HeartbeatCount())
	})
}

func TestPromptResumeIsNoGap(t *testing.T) {
	for _, disconnect := range []func(*discordtest.Server){
		(*discordtest.Server).DropConnections, (*discordtest.Server).RequestReconnect, (*discordtest.Server).RequestResume,
	} {
		forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
			connectedSince := h.FindConnection("").ConnectedSince()
			disconnect(h.discord)
			h.sleep(time.Millisecond)
			h.discord.Press(ann, h.sharedMessage, "data")
			require.Empty(h, h.events)
			require.NoError(h, h.probeDMs())
			assert.Len(h, h.events, 1)
			h.sleep(10 * time.Second)
			assert.Equal(h, connectedSince, h.FindConnection("").ConnectedSince())
			identifyCount, resumeCount := h.discord.HandshakeCounts()
			assert.Equal(h, [2]int{1, 1}, [2]int{identifyCount, resumeCount})
		})
	}
}

func TestGatewayIdentifiesIfResumeURLStaysDown(t *testing.T) {
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		h.discord.SetResumeURLDown(true)
		h.discord.DropConnections()
		h.sleep(0)
		elapsed, err := h.timeProbe(h.FindConnection(""))
		require.Error(h, err)
		assert.Equal(h, 2*time.Second, elapsed)
		assert.Zero(h, h.FindConnection("").ConnectedSince())
		h.sleep(time.Minute)
		require.NoError(h, h.probeDMs())
	})
}

func TestStalledShardResumesAndAffectsNoOtherShard(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(base *harness) {
		h := &adapterHarness{harness: base, Platform: base.replicas[0].adapter}
		findConnection := func(room bottest.Room) bots.Connection {
			return h.FindConnection(h.sendPlayCommand(room).Community.ID)
		}
		shards := h.Connections()
		require.Len(h, shards, 3)
		assert.Same(h, shards[0], findConnection(ann.DM()))
		assert.Same(h, shards[0], findConnection(interactionOnlyServer))
		assert.Same(h, shards[1], findConnection(bottest.Room{ID: 700}))
		assert.Same(h, shards[2], findConnection(bottest.Room{ID: 701}))

		stalledAt := time.Now()
		h.discord.StallShard(1)
		h.discord.SendCommand(ann, bottest.Room{ID: 700}, bottest.Command{Name: "play"})
		<-h.events
		assert.Less(h, time.Since(stalledAt), 9*time.Second)
		h.sleep(0)
		for id, shard := range shards {
			assert.Equal(h, id == 1, shard.ConnectedSince().After(stalledAt), id)
		}
		identifyCount, resumeCount := h.discord.HandshakeCounts()
		assert.Equal(h, [2]int{3, 1}, [2]int{identifyCount, resumeCount})
	}, func(h *harness) { h.shardCount, h.events = 3, make(chan bots.Event, 1) })
}

func TestEndpointOutageIsReportedOnceAndEnds(t *testing.T) {
	for fault, outage := range map[discordtest.EndpointFault]struct {
		duration time.Duration
		cause    string
	}{
		discordtest.EndpointUnreachable:     {17 * time.Second, "status 502"},
		discordtest.EndpointServesOtherSite: {17 * time.Second, "status 200"},
		discordtest.EndpointURLCleared:      {40 * time.Second, "Interactions Endpoint URL"},
	} {
		forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
			connection := h.FindConnection("")
			require.NoError(h, h.probeDMs())
			h.discord.SetEndpointFault(fault)
			h.sleep(outage.duration)
			assert.True(h, connection.IsUnreachable())
			require.Error(h, h.probeDMs())
			assert.Equal(h, 1, strings.Count(h.log.String(), "the public URL is unreachable"))
			assert.Contains(h, h.log.String(), outage.cause)

			restoredAt := time.Now()
			h.discord.SetEndpointFault(discordtest.EndpointWorks)
			h.sleep(4 * time.Second)
			assert.False(h, connection.ConnectedSince().Before(restoredAt))
			require.NoError(h, h.probeDMs())
			assert.Equal(h, 1, strings.Count(h.log.String(), "the public URL is reachable"))
		})
	}
}

func TestEndpointProbeFailsAsSoonAsURLIsUnreachable(t *testing.T) {
	forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
		h.discord.SetEndpointFault(discordtest.EndpointUnreachable)
		elapsed, err := h.timeProbe(h.FindConnection(""))
		require.ErrorContains(h, err, "status 502")
		assert.Zero(h, elapsed)
	})
}

func TestEndpointProbeFailsIfAnyReplicaHasNoStore(t *testing.T) {
	forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
		h.replicas = append(h.replicas, nil)
		h.startStoppedReplicas()
		defer h.pressEverySecond()()
		h.replicas[0].state.SetPeerCount(1)
		h.replicas[1].state.SetStoreDown(true)
		for range 4 {
			require.ErrorContains(h, h.probeDMs(), "cannot use the database")
			assert.NotZero(h, h.FindConnection("").ConnectedSince(), "the other replica stays ready")
			h.sleep(1100 * time.Millisecond)
		}
		h.replicas[1].state.SetStoreDown(false)
		require.NoError(h, h.probeDMs())
	})
}

func TestEndpointWithoutHairpinRouteReliesOnInteractions(t *testing.T) {
	forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
		h.discord.SetEndpointFault(discordtest.EndpointHasNoHairpinRoute)
		h.crashAndRestart(0)
		h.Platform = h.replicas[0].adapter
		connectedSince := h.FindConnection("").ConnectedSince()
		require.NotZero(h, connectedSince)
		for range 2 {
			h.sleep(time.Minute)
			require.Error(h, h.probeDMs(), "an idle bot has no evidence")
			stop := h.pressEverySecond()
			h.sleep(time.Minute)
			elapsed, err := h.timeProbe(h.FindConnection(""))
			require.NoError(h, err)
			assert.Less(h, elapsed, 1500*time.Millisecond)
			stop()
		}
		assert.Equal(h, connectedSince, h.FindConnection("").ConnectedSince())
		assert.Equal(h, 1, strings.Count(h.log.String(), "cannot reach its public URL"))
	})
}

func TestEndpointRejectsProbeWithWrongMAC(t *testing.T) {
	forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
		assert.Equal(h, http.StatusUnauthorized, h.postForStatus(discord.EndpointPath, http.Header{"X-Noughts-Probe": {"nonce.00"}}, nil))
	})
}

func TestEndpointChecksSignatureAgeByDiscordsClock(t *testing.T) {
	forEachAdapter(t, []transport{discordEndpoint}, func(h *adapterHarness) {
		ping := []byte(`{"type":1}`)
		for _, offset := range []time.Duration{time.Hour, -time.Hour} {
			h.discord.SetClockOffset(offset)
			h.sleep(35 * time.Second)
			assert.Equal(h, http.StatusOK, h.postForStatus(discord.EndpointPath, h.discord.SignRequest(ping, time.Now().Add(offset)), ping))
			assert.Equal(h, http.StatusUnauthorized, h.postForStatus(discord.EndpointPath, h.discord.SignRequest(ping, time.Now()), ping))
		}
	})
}
