package main

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
)

// lossyConn discards all writes once isDead is set, and stays open.
type lossyConn struct {
	net.Conn
	isDead *atomic.Bool
}

func (c lossyConn) Write(data []byte) (int, error) {
	if c.isDead.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func TestTransportReplacesDeadHTTP2Connection(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { assert.Equal(t, 2, r.ProtoMajor) }))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	var dialCount atomic.Int32
	var isFirstConnDead atomic.Bool
	transport := newTransport()
	defer transport.CloseIdleConnections()
	transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := bottest.Loopback{}.Dial(ctx, network, address)
		if err == nil && dialCount.Add(1) == 1 {
			conn = lossyConn{conn, &isFirstConnDead}
		}
		return conn, err
	}
	sendRequest := func(timeout time.Duration) error {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
		response, err := (&http.Client{Transport: transport, Timeout: timeout}).Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	require.NoError(t, sendRequest(waitTimeout))

	isFirstConnDead.Store(true)
	require.Error(t, sendRequest(100*time.Millisecond))
	require.Eventually(t, func() bool { return sendRequest(time.Second) == nil }, waitTimeout, 10*time.Millisecond)
	assert.Greater(t, dialCount.Load(), int32(1))
}
