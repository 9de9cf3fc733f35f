package integration_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/adapter"
	"noughts/bots/bottest"
	"noughts/bots/discord"
	"noughts/bots/discord/discordtest"
)

func TestDiscordRespondsAndEditsInOneCall(t *testing.T) {
	forEachTransport(t, discordTransports, func(h *harness) {
		m := h.sendCommand(ann, group, bottest.Command{Name: "play", Target: &bob})
		assert.Equal(h, []string{"102"}, m.Mentions)
		h.sleep(time.Second)
		response, _ := h.fakePlatform.Press(bob, m, h.findButtonData(m, "Join")).WaitForResponse(time.Second)
		assert.Equal(h, m.ID, response.MessageID)
	})
}

func TestDiscordEditsViaChannelAfterTokenExpiry(t *testing.T) {
	runOnSampledTransports(t, discordTransports, func(h *harness) {
		m := h.startGame(group)
		h.sleep(16*time.Minute + time.Second)
		assert.Contains(h, h.reloadMessage(m).Text, "Bob wins on time")
	}, func(h *harness) { h.config.turnTimeout = 16 * time.Minute })
}

func TestRedeliveredRejectedPressEditsBoardNotRejection(t *testing.T) {
	forEachTransport(t, []transport{discordEndpoint}, func(h *harness) {
		m := h.startGame(group)
		h.routeToReplica(0)
		earlyPress := h.fakePlatform.Press(ann, m, h.findButtonData(m, "Accept"))
		require.Contains(h, h.requireResponse(earlyPress), "Pick a free cell first")
		h.press(ann, m, "b2")
		h.routeToReplica(1)
		h.remotePlatform().Redeliver(earlyPress)
		h.sleep(time.Second)
		assert.Equal(h, ".../.X./...", h.reloadMessage(m).FormatGrid())
	})
}

func TestEditsTargetStoredMessageAfterLateDuplicatePost(t *testing.T) {
	forEachTransport(t, []transport{discordEndpoint}, func(h *harness) {
		h.routeToReplica(0)
		h.fakePlatform.Transcript().SetFaultFunc(func(call bottest.Call) bottest.Fault {
			if call.IsResponse {
				time.Sleep(2700 * time.Millisecond)
			}
			return bottest.NoFault
		})
		h.fakePlatform.SendCommand(ann, ann.DM(), bottest.Command{Name: "play"})
		h.sleep(10 * time.Millisecond)
		h.replicas[0].stop(false)
		h.startStoppedReplicas()
		h.sleep(30 * time.Second)
		h.fakePlatform.Transcript().SetFaultFunc(nil)
		messages, _ := h.fakePlatform.Transcript().ListMessages(ann.DM())
		require.Len(h, messages, 2)
		for _, m := range messages {
			note := h.requireResponse(h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2")))
			assert.Equal(h, m.EditCount > 0, note == "", "only the message that is edited accepts presses")
		}
	})
}

func TestGatewayResumesAndReceivesMissedEvents(t *testing.T) {
	for name, disconnect := range map[string]func(*discordtest.Server){
		"dropped": (*discordtest.Server).DropConnections, "asked to resume": (*discordtest.Server).RequestReconnect,
	} {
		t.Run(name, func(t *testing.T) {
			forEachTransport(t, []transport{discordGateway}, func(h *harness) {
				m := h.startGame(group)
				h.sleep(58 * time.Second)
				disconnect(h.discord)
				h.sleep(500 * time.Millisecond)
				_, hasResponse := h.fakePlatform.Press(ann, m, h.findButtonData(m, "b2")).WaitForResponse(3 * time.Second)
				assert.True(h, hasResponse)
				assert.Equal(h, ".../.?./...", h.reloadMessage(m).FormatGrid())
				identifyCount, resumeCount := h.discord.HandshakeCounts()
				assert.Equal(h, [2]int{1, 1}, [2]int{identifyCount, resumeCount})
			})
		})
	}
}

func TestGatewayBacksOffAfterInvalidSession(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		m := h.startGame(group)
		allowSessions := h.discord.InvalidateSessionsUntilRestored()
		h.sleep(10 * time.Minute)
		identifyCount, _ := h.discord.HandshakeCounts()
		assert.Less(h, identifyCount, 30)
		allowSessions()
		h.waitForMessage(group, "a new clock", func(current bottest.Message) bool { return current.EditCount > m.EditCount })
		assert.Equal(h, ".../.X./...", h.playMoves(m, "b2").FormatGrid())
	})
}

func TestGatewayIdentifiesAfterNonResumableClose(t *testing.T) {
	for _, code := range []int{4007, 4009} {
		forEachTransport(t, []transport{discordGateway}, func(h *harness) {
			m := h.startGame(group)
			h.discord.EndSessions(code)
			assert.Equal(h, ".../.X./...", h.playMoves(m, "b2").FormatGrid())
		})
	}
}

func TestGatewayStopsOnFatalCloseCode(t *testing.T) {
	for _, code := range []int{4004, 4012, 4013, 4014} {
		forEachTransport(t, []transport{discordGateway}, func(h *harness) {
			m := h.startGame(group)
			h.discord.RejectConnections(code)
			h.sleep(3 * time.Minute)
			require.Len(h, h.replicas[0].runResult, 1)
			if err := <-h.replicas[0].runResult; code == 4004 {
				require.ErrorIs(h, err, bots.ErrInvalidToken)
			} else {
				require.ErrorContains(h, err, "fatal close code")
			}
			assert.Contains(h, h.reloadMessage(m).Text, "Ann's turn", "no loss on time while disconnected")
		})
	}
}

func TestGatewayUsesRecommendedShardCount(t *testing.T) {
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		playInEveryShard := func() {
			for _, room := range []bottest.Room{{ID: 600}, {ID: 601}, {ID: 602}, {ID: 603}, ann.DM()} {
				assert.NotNil(h, h.sendCommand(ann, room, bottest.Command{Name: "play", Level: "easy"}).ListGridButtons())
			}
		}
		playInEveryShard()
		h.discord.SetShardCount(4)
		h.sleep(time.Minute)
		playInEveryShard()
	}, func(h *harness) { h.shardCount = 3 })
}

func TestCrashLoopDoesNotExhaustDailyIdentifyLimit(t *testing.T) {
	if !runsSlowTests {
		t.Skip("restarts the bot 1100 times; set NOUGHTS_TEST_SLOW")
	}
	forEachTransport(t, []transport{discordGateway}, func(h *harness) {
		for range 1100 {
			h.replicas[0].stop(false)
			h.startStoppedReplicas()
			h.sleep(5300 * time.Millisecond)
			if identifyCount, _ := h.discord.HandshakeCounts(); identifyCount > 520 {
				h.Fatal("more than 520 of the daily identifies were used")
			}
		}
		h.sleep(5 * time.Minute)
		assert.NotNil(h, h.sendCommand(ann, ann.DM(), bottest.Command{Name: "play"}).ListGridButtons(), "a process that keeps running connects")
	}, func(h *harness) { h.allowsRateLimiting = true }) // A new process cannot know when the last one identified.
}

func (h *harness) postForStatus(path string, header http.Header, body []byte) int {
	status, err := h.balancer.Post(h.Context(), path, header, body)
	require.NoError(h, err)
	return status
}

func TestEndpointAcceptsOnlyRecentSignedRequests(t *testing.T) {
	forEachTransport(t, []transport{discordEndpoint}, func(h *harness) {
		ping, oversizedBody, now := []byte(`{"type":1}`), bytes.Repeat([]byte(" "), adapter.MaxBodySize+1), time.Now()
		postInteraction := func(header http.Header, body []byte) int { return h.postForStatus(discord.EndpointPath, header, body) }
		assert.Equal(h, http.StatusOK, postInteraction(h.discord.SignRequest(ping, now), ping))
		assert.Equal(h, http.StatusUnauthorized, postInteraction(http.Header{}, ping))
		assert.Equal(h, http.StatusUnauthorized, postInteraction(h.discord.SignRequest(ping, now), []byte(`{"type":2}`)))
		assert.Equal(h, http.StatusUnauthorized, postInteraction(h.discord.SignRequest(ping, now.Add(-2*time.Minute)), ping))
		assert.Equal(h, http.StatusUnauthorized, postInteraction(h.discord.SignRequest(ping, now.Add(2*time.Minute)), ping))
		assert.Equal(h, http.StatusRequestEntityTooLarge, postInteraction(h.discord.SignRequest(oversizedBody, now), oversizedBody))
		assert.Equal(h, http.StatusBadRequest, postInteraction(h.discord.SignRequest(ping[1:], now), ping[1:]))
	})
}
