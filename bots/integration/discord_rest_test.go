package integration_test

import (
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/bottest"
	"noughts/bots/discord/discordtest"
)

// toChannelAddress returns the address of m without an edit token.
func toChannelAddress(m bottest.Message) bots.Address {
	return bots.Address{Chat: bots.Chat{ID: bots.ChatID(strconv.FormatInt(m.Room.ID, 10))}, Message: bots.MessageID(m.ID)}
}

func TestDiscordAdapterSendsNothingDuringBlock(t *testing.T) {
	for _, kind := range []discordtest.BlockKind{discordtest.BlockWithJSON, discordtest.BlockWithHTML, discordtest.BlockGlobalLimit} {
		forEachAdapter(t, discordTransports, func(h *adapterHarness) {
			address, other := toChannelAddress(h.sharedMessage), toChannelAddress(h.postSharedMessage(bob.DM()))
			h.discord.Block(kind, 10*time.Minute)
			assert.Equal(h, bots.RateLimitError{RetryAfter: 10 * time.Minute}, h.Edit(h.Context(), address, newTextScreen("Blocked"), bots.EditAll))

			h.sleep(time.Minute)
			event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
			expected := bots.RateLimitError{RetryAfter: 9 * time.Minute}
			assert.Equal(h, expected, event.Responder.Notify(h.Context(), bots.Note{}))
			assert.Equal(h, expected, h.Edit(h.Context(), other, newTextScreen("Blocked"), bots.EditAll))
			// A new session needs the gateway's details.
			h.discord.EndSessions(4009)
			h.sleep(9 * time.Minute)
			assert.Equal(h, 1, h.discord.BlockedRequestCount())
			assert.Equal(h, 1, strings.Count(h.log.String(), "pausing all requests"))
			require.NoError(h, h.Edit(h.Context(), address, newTextScreen("Back"), bots.EditAll))
		})
	}
}

func TestDiscordAdapterLimitsOnlyOneRouteAfterRouteLimit(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		other := toChannelAddress(h.postSharedMessage(bob.DM()))
		h.failCallsInRoom(group, bottest.FaultLongRateLimited)
		assert.Equal(h, bots.RateLimitError{RetryAfter: bottest.LongRetryAfter}, h.Edit(h.Context(), toChannelAddress(h.sharedMessage), newTextScreen("Limited"), bots.EditAll))
		require.NoError(h, h.Edit(h.Context(), other, newTextScreen("Edited"), bots.EditAll))
	})
}

func TestDiscordReplicasShareGlobalRateLimit(t *testing.T) {
	const replicaCount, callsPerReplica = 3, 60
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		var calls sync.WaitGroup
		state, httpTransport := h.replicas[0].state, bottest.NewTransport(h.network)
		defer httpTransport.CloseIdleConnections()
		state.SetPeerCount(replicaCount - 1)
		h.sleep(time.Second)
		for range replicaCount {
			adapter := h.newAdapter(nil, state, httpTransport, slog.New(slog.DiscardHandler))
			for i := range callsPerReplica {
				calls.Go(func() {
					err := adapter.Edit(h.Context(), toChannelAddress(bottest.Message{ID: "1", Room: bottest.Room{ID: int64(1000 + i)}}), newTextScreen("Edited"), bots.EditAll)
					assert.ErrorContains(h, err, "Unknown Channel")
				})
			}
		}
		calls.Wait()
	})
}

func TestDiscordAdapterStopsUsingRejectedToken(t *testing.T) {
	forEachAdapter(t, []transport{discordGateway}, func(h *adapterHarness) {
		h.failNextCall(true, bottest.FaultServerError)
		event, _ := h.pressAndReceiveEvent(ann, h.sharedMessage)
		h.sleep(10 * time.Second)
		requestCount := h.discord.RequestCount()
		for range 4 {
			require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen("Edited"), bots.EditAll))
		}
		assert.Equal(h, 1+4, h.discord.RequestCount()-requestCount)
	})
}

func TestDiscordAdapterUsesTokenThatWasRejectedBeforeItsResponse(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		event, _ := h.pressAndReceiveEvent(ann, h.postSharedMessage(interactionOnlyServer))
		require.ErrorIs(h, h.Edit(h.Context(), event.Address, newTextScreen("Early"), bots.EditAll), bots.ErrChatInaccessible)
		require.NoError(h, event.Responder.Notify(h.Context(), bots.Note{}))
		require.NoError(h, h.Edit(h.Context(), event.Address, newTextScreen("Edited"), bots.EditAll))
	})
}

func TestDiscordAdapterRetriesPostWithSameNonce(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		address := bots.Address{Chat: toChannelAddress(h.sharedMessage).Chat}
		for _, fault := range []bottest.Fault{bottest.FaultLostResponse, bottest.FaultRateLimited} {
			h.failNextCall(false, fault)
			_, err := h.Post(h.Context(), address, newTextScreen("60 seconds"))
			require.Error(h, err)
		}
		id, err := h.Post(h.Context(), address, newTextScreen("55 seconds"))
		require.NoError(h, err)
		assert.Equal(h, []string{"Shared", "55 seconds"}, h.listGroupTexts())

		h.discord.Transcript().Delete(h.findMessage(group, id))
		_, err = h.Post(h.Context(), address, newTextScreen("55 seconds"))
		require.NoError(h, err)
		assert.Equal(h, []string{"Shared", "55 seconds"}, h.listGroupTexts(), "a repost has a new nonce")
	})
}

func TestDiscordGameIsPlayedAsTextWhereUploadsAreLimited(t *testing.T) {
	forEachTransport(t, discordTransports, func(h *harness) {
		h.discord.ConfigureChannel(group, discordtest.ChannelSettings{LimitsUploads: true})
		m := h.playMoves(h.startGame(group), "b2")
		assert.Equal(h, ".../.X./...", m.FormatGrid())
		assert.Empty(h, m.PictureHash)
	})
}

func TestDiscordAdapterUnarchivesThreadToEdit(t *testing.T) {
	forEachAdapter(t, discordTransports, func(h *adapterHarness) {
		thread := bottest.Room{ID: 12, TopicID: 11}
		settings := discordtest.ChannelSettings{AutoArchiveDuration: time.Minute}
		h.discord.ConfigureChannel(thread, settings)
		address := toChannelAddress(h.postSharedMessage(thread))
		for _, text := range []string{"Unarchived by a post", "Unarchived as a member"} {
			h.sleep(time.Minute)
			require.NoError(h, h.Edit(h.Context(), address, newTextScreen(text), bots.EditAll))
			messages, _ := h.discord.Transcript().ListMessages(thread)
			require.Len(h, messages, 1)
			assert.Equal(h, text, messages[0].Text)
		}
		settings.IsLocked = true
		h.discord.ConfigureChannel(thread, settings)
		h.sleep(time.Minute)
		require.ErrorIs(h, h.Edit(h.Context(), address, newTextScreen("Locked"), bots.EditAll), bots.ErrChatInaccessible)
	})
}
