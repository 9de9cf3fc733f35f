package web

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
)

func TestHistoryStaysWithinItsBytesAndKeepsLobby(t *testing.T) {
	h, rng, text := newHistory(), rand.New(rand.NewPCG(1, 2)), strings.Repeat("a", maxRequestBytes)
	h.putMessage(lobbyChat.ID, &Message{ID: "first"})
	for range 20_000 {
		// Low numbers are frequent, so that some rooms fill up and some messages are replaced.
		user := bots.UserID(strconv.Itoa(rng.IntN(1 + rng.IntN(1+rng.IntN(300)))))
		m := &Message{ID: bots.MessageID(strconv.Itoa(rng.IntN(1000))), Text: bots.Text{{Text: text[:rng.IntN(len(text))]}}}
		if rng.IntN(1000) == 0 {
			h.putMessage(lobbyChat.ID, &Message{ID: m.ID, authorID: user})
			h.deleteUserMessages(user)
		}
		h.putMessage(bots.ChatID(user), m)
	}
	var byteCount int
	for _, messages := range h.rooms.Values() {
		assert.LessOrEqual(t, len(messages), maxMessagesPerRoom)
		for _, m := range messages {
			byteCount += m.estimateSize()
		}
	}
	assert.Equal(t, byteCount, h.byteCount)
	assert.LessOrEqual(t, byteCount, maxHistoryBytes)
	assert.Greater(t, byteCount, maxHistoryBytes/2)
	assert.Len(t, h.listMessages(lobbyChat.ID), 1)
}

func TestSocketIsRefusedAboveMaxSessions(t *testing.T) {
	p := New(Options{})
	requestSocket := func() int {
		response := httptest.NewRecorder()
		p.serveSocket(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/socket", nil))
		return response.Code
	}
	require.True(t, p.sessionSlots.TryAcquire(maxSessions-1))
	for range 2 {
		assert.Equal(t, http.StatusBadRequest, requestSocket(), "a failed handshake returns its slot")
	}
	require.True(t, p.sessionSlots.TryAcquire(1))
	assert.Equal(t, http.StatusServiceUnavailable, requestSocket())
}
