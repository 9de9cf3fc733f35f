package chaos

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/url"
	"sync"
	"time"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/cmd/noughts/noughtstest"
)

// databaseProxy forwards one replica's TCP connections to PostgreSQL.
type databaseProxy struct {
	upstreamAddress string
	// stallLock is held by stallConnections.
	stallLock sync.RWMutex

	mu sync.Mutex
	// connectionCtx is canceled while connections are dropped.
	connectionCtx     context.Context
	cancelConnections context.CancelFunc
}

// startDatabaseProxies puts a proxy between each replica and env.DatabaseURL.
func startDatabaseProxies(env *harness.Environment, replicaCount int) (proxies []*databaseProxy, err error) {
	databaseURL, err := url.Parse(env.DatabaseURL)
	if err != nil {
		return nil, err
	}
	upstreamAddress := net.JoinHostPort(databaseURL.Hostname(), cmp.Or(databaseURL.Port(), "5432"))
	env.ReplicaVariables = map[int]noughtstest.Environment{}
	for replicaIndex := range replicaCount {
		listener, err := bottest.Loopback{}.Listen()
		if err != nil {
			return nil, err
		}
		env.AddCleanup(func() { _ = listener.Close() })
		proxy := &databaseProxy{upstreamAddress: upstreamAddress}
		proxy.restoreConnections()
		go proxy.serve(listener)
		databaseURL.Host, proxies = listener.Addr().String(), append(proxies, proxy)
		env.ReplicaVariables[replicaIndex] = noughtstest.Environment{"NOUGHTS_DATABASE_URL": databaseURL.String()}
	}
	return proxies, nil
}

// dropConnections closes all existing and new connections, and returns after duration.
func (p *databaseProxy) dropConnections(ctx context.Context, duration time.Duration) error {
	p.mu.Lock()
	p.cancelConnections()
	p.mu.Unlock()
	defer p.restoreConnections()
	return harness.Sleep(ctx, duration)
}

// stallConnections keeps the connections open but holds their data, and returns after duration.
func (p *databaseProxy) stallConnections(ctx context.Context, duration time.Duration) error {
	p.stallLock.Lock()
	defer p.stallLock.Unlock()
	return harness.Sleep(ctx, duration)
}

func (p *databaseProxy) restoreConnections() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.connectionCtx, p.cancelConnections = context.WithCancel(context.Background())
}

func (p *databaseProxy) serve(listener net.Listener) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		p.mu.Lock()
		go p.forwardConnection(p.connectionCtx, client)
		p.mu.Unlock()
	}
}

func (p *databaseProxy) forwardConnection(ctx context.Context, client net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	upstream, err := new(net.Dialer).DialContext(ctx, "tcp", p.upstreamAddress)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = upstream.Close() })
	go func() {
		defer cancel()
		_, _ = io.Copy(stallingWriter{upstream, &p.stallLock}, client)
	}()
	_, _ = io.Copy(stallingWriter{client, &p.stallLock}, upstream)
}

// stallingWriter starts no write while stallLock is held.
type stallingWriter struct {
	destination io.Writer
	stallLock   *sync.RWMutex
}

func (w stallingWriter) Write(data []byte) (int, error) {
	w.stallLock.RLock()
	defer w.stallLock.RUnlock()
	return w.destination.Write(data)
}
