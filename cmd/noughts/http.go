package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"noughts/cmd/noughts/config"
)

// serverName is the Server header by which the doctor command recognizes a running bot.
const serverName = "noughts"

func handleLiveness(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Server", serverName)
	_, _ = fmt.Fprintln(w, "ok")
}

// serveMetrics serves handler on c.MetricsAddress if that is set. Otherwise it adds handler to routes, but only if
// mainAddress is a loopback address that receives no webhooks, and so is presumably private.
func serveMetrics(ctx context.Context, c *config.Config, handler http.Handler, mainAddress net.Addr, routes *http.ServeMux, log *slog.Logger) (stop func(), err error) {
	const route = "GET /metrics"
	if c.MetricsAddress == "" {
		if address, ok := mainAddress.(*net.TCPAddr); ok && address.IP.IsLoopback() && c.DiscordPublicKey == nil && c.WebhookURL == nil {
			routes.Handle(route, handler)
		}
		return func() {}, nil
	}
	listener, err := listenTCP(ctx, config.KeyMetricsListen, c.MetricsAddress)
	if err != nil {
		return nil, err
	}
	log.Info("serving metrics", "listen", listener.Addr().String())
	metricsRoutes := http.NewServeMux()
	metricsRoutes.Handle(route, handler)
	return startHTTPServer(listener, metricsRoutes, log), nil
}

func listenTCP(ctx context.Context, key config.Key, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with %s", address, opErr.Err, key)
	}
	return listener, err
}

// startHTTPServer serves routes on listener until stop is called.
func startHTTPServer(listener net.Listener, routes http.Handler, log *slog.Logger) (stop func()) {
	server := &http.Server{
		Handler: routes, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
	}
	var wg sync.WaitGroup
	wg.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the HTTP server has stopped", "error", err)
		}
	})
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = server.Shutdown(ctx) // Remaining connections close when the process exits.
		wg.Wait()
	}
}
