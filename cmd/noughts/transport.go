package main

import (
	"net"
	"net/http"
	"time"
)

// newTransport returns the transport for requests to a platform or a language model.
func newTransport() *http.Transport {
	const maxConnections = 128
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		// Keep-alive probes detect a dead connection in about 7 seconds.
		DialContext: (&net.Dialer{
			Timeout:         10 * time.Second,
			KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 3 * time.Second, Interval: time.Second, Count: 4},
		}).DialContext,
		ForceAttemptHTTP2: true,
		// All HTTP/2 requests to a host share one connection, which a request's timeout does not close. Keep-alive
		// probes are not sent while data is unacknowledged, and a proxy answers them even if the server is gone.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 4 * time.Second, PingTimeout: 4 * time.Second},
		// MaxConnsPerHost, MaxIdleConnsPerHost and WriteBufferSize matter only without HTTP/2, as behind some proxies.
		// An image that fits the buffer is sent in one write.
		MaxConnsPerHost:     maxConnections,
		MaxIdleConnsPerHost: maxConnections,
		WriteBufferSize:     32 << 10,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: 10 * time.Second,
	}
}
