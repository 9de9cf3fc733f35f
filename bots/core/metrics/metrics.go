// Package metrics defines what the bot reports to Prometheus.
package metrics

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"noughts/bots"
)

// histogramBuckets are in seconds.
var histogramBuckets = []float64{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10}

// Metrics is the registry of one process.
type Metrics struct {
	registry *prometheus.Registry
}

// Platform is the metrics of one platform.
type Platform struct {
	Commands, RateLimitedCalls, FailedCalls prometheus.Counter
	OutboxDepth                             prometheus.Gauge
	ClockLateness                           prometheus.Histogram

	presses      prometheus.Counter
	pressLatency prometheus.Histogram
}

// New registers the process metrics, and a gauge that calls countLive at each scrape.
func New(countLive func(context.Context) (int64, error)) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "noughts_live_games", Help: "Games and challenges that have not ended, on all replicas.",
	}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		liveCount, err := countLive(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(liveCount)
	})
	return &Metrics{registry}
}

// Handler serves /metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}

// RegisterPlatform registers the metrics of platform. It must be called once per platform.
func (m *Metrics) RegisterPlatform(platform bots.PlatformName) Platform {
	factory := promauto.With(prometheus.WrapRegistererWith(prometheus.Labels{"platform": string(platform)}, m.registry))
	newCounter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	newHistogram := func(name, help string) prometheus.Histogram {
		return factory.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: histogramBuckets})
	}
	return Platform{
		presses:          newCounter("noughts_presses_total", "Button presses received."),
		Commands:         newCounter("noughts_commands_total", "Commands received."),
		pressLatency:     newHistogram("noughts_press_latency_seconds", "From receiving a press until the platform has taken its answer."),
		RateLimitedCalls: newCounter("noughts_rate_limited_total", "Calls put off by a 429 or a spent rate limit."),
		FailedCalls:      newCounter("noughts_failed_calls_total", "Calls that failed for any other reason."),
		OutboxDepth:      factory.NewGauge(prometheus.GaugeOpts{Name: "noughts_outbox_depth", Help: "Messages with a redraw waiting or in flight."}),
		ClockLateness:    newHistogram("noughts_clock_lateness_seconds", "How long after it was due a tick, a deadline or a CPU turn was taken up."),
	}
}

// TrackPress counts a press, and returns a responder that measures its latency.
func (p Platform) TrackPress(responder bots.Responder) bots.Responder {
	p.presses.Inc()
	start := time.Now()
	return responder.WithOnSuccess(func() { p.pressLatency.Observe(time.Since(start).Seconds()) })
}
