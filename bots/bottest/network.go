package bottest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"
)

// Network is where fake servers and bots listen and dial.
type Network interface {
	Listen() (net.Listener, error)
	Dial(ctx context.Context, network, address string) (net.Conn, error)
}

// NewTransport returns an HTTP transport that dials on n.
func NewTransport(n Network) *http.Transport {
	return &http.Transport{DialContext: n.Dial, MaxIdleConnsPerHost: 256}
}

// Serve serves handler on n at the returned url until stop is called.
func Serve(n Network, handler http.Handler) (url string, stop func(), err error) {
	listener, err := n.Listen()
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}

// Loopback is a Network of TCP sockets that rejects every address that is not loopback.
type Loopback struct{}

// Listen listens on a free port.
func (Loopback) Listen() (net.Listener, error) {
	return new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
}

// Dial implements Network.
func (Loopback) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if addrPort, err := netip.ParseAddrPort(address); err != nil || !addrPort.Addr().IsLoopback() {
		return nil, fmt.Errorf("%s is not a loopback address", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// MemoryNetwork is a Network of net.Pipe connections, so that tests can run on testing/synctest's clock.
type MemoryNetwork struct {
	mu        sync.Mutex
	listeners map[string]*pipeListener
}

type pipeListener struct {
	address *net.TCPAddr
	conns   chan net.Conn
	closed  chan struct{}
	close   func()
}

// Listen implements Network.
func (n *MemoryNetwork) Listen() (net.Listener, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners == nil {
		n.listeners = map[string]*pipeListener{}
	}
	l := &pipeListener{address: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: len(n.listeners) + 1}, conns: make(chan net.Conn), closed: make(chan struct{})}
	l.close = sync.OnceFunc(func() { close(l.closed) })
	n.listeners[l.address.String()] = l
	return l, nil
}

// Dial implements Network.
func (n *MemoryNetwork) Dial(ctx context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	l := n.listeners[address]
	n.mu.Unlock()
	if l == nil {
		return nil, fmt.Errorf("no listener at %s", address)
	}
	clientConn, serverConn := net.Pipe()
	select {
	case l.conns <- serverConn:
		return clientConn, nil
	case <-l.closed:
		return nil, errors.New("connection refused")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.close()
	return nil
}

func (l *pipeListener) Addr() net.Addr { return l.address }

// Balancer is a round-robin load balancer in front of the bot's replicas. It skips a replica that is unavailable.
type Balancer struct {
	client *http.Client

	mu          sync.Mutex
	replicaURLs []string
	// nextIndex is for Post, and nextProxyIndex for ServeHTTP.
	nextIndex, nextProxyIndex int
}

// NewBalancer returns a Balancer with no replicas.
func NewBalancer(n Network) *Balancer {
	return &Balancer{client: &http.Client{Transport: NewTransport(n), Timeout: time.Minute}}
}

// SetReplicas replaces the replicas' base URLs. The next request goes to urls[0].
func (b *Balancer) SetReplicas(urls ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.replicaURLs, b.nextIndex = urls, 0
}

// Post sends a JSON body to path on the next available replica, and returns the HTTP status.
func (b *Balancer) Post(ctx context.Context, path string, header http.Header, body []byte) (int, error) {
	b.mu.Lock()
	urls, firstIndex := b.replicaURLs, b.nextIndex
	b.nextIndex++
	b.mu.Unlock()
	for i := range urls {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, urls[(firstIndex+i)%len(urls)]+path, bytes.NewReader(body))
		if err != nil {
			return 0, err
		}
		request.Header = header.Clone()
		request.Header.Set("Content-Type", "application/json")
		if response, err := b.client.Do(request); err == nil {
			_, _ = io.Copy(io.Discard, response.Body)
			if err := response.Body.Close(); err == nil && response.StatusCode != http.StatusServiceUnavailable {
				return response.StatusCode, nil
			}
		}
	}
	return 0, errors.New("no replica is available")
}

// Close closes the idle connections.
func (b *Balancer) Close() { b.client.CloseIdleConnections() }
