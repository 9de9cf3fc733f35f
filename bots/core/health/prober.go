package health

import (
	"context"
	"sync"
	"time"

	"noughts/bots"
	"noughts/bots/core/worker"
)

const (
	// ProbeTimeout bounds one probe.
	ProbeTimeout     = 5 * time.Second
	minProbeInterval = 200 * time.Millisecond
)

// Prober shares each probe of a connection among all callers that it can serve. The zero value is ready to use.
type Prober struct {
	mu           sync.Mutex
	latestProbes map[bots.Connection]*probe
}

type probe struct {
	// startAt may be in the future, to keep minProbeInterval.
	startAt time.Time
	done    chan struct{}
	// isFinished and err are set under Prober.mu, before done is closed.
	isFinished bool
	err        error
}

// ConfirmReceipt returns nil once a probe of connection that started at or after since has succeeded.
func (p *Prober) ConfirmReceipt(ctx context.Context, connection bots.Connection, since time.Time) error {
	for {
		current, isNew := p.findOrAddProbe(connection, since)
		if isNew {
			p.runProbe(ctx, connection, current)
		}
		if <-current.done; !current.startAt.Before(since) {
			return current.err
		}
	}
}

// findOrAddProbe returns the running probe, or a successful one that is recent enough, or else a new one for the caller
// to run.
func (p *Prober) findOrAddProbe(connection bots.Connection, since time.Time) (_ *probe, isNew bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	next := &probe{startAt: time.Now(), done: make(chan struct{})}
	switch latest := p.latestProbes[connection]; {
	case latest == nil:
	case !latest.isFinished, latest.err == nil && !latest.startAt.Before(since):
		return latest, false
	case next.startAt.Sub(latest.startAt) < minProbeInterval:
		next.startAt = latest.startAt.Add(minProbeInterval)
	}
	if p.latestProbes == nil {
		p.latestProbes = map[bots.Connection]*probe{}
	}
	p.latestProbes[connection] = next
	return next, true
}

func (p *Prober) runProbe(ctx context.Context, connection bots.Connection, current *probe) {
	time.Sleep(time.Until(current.startAt))
	ctx, cancel := context.WithTimeout(ctx, ProbeTimeout)
	defer cancel()
	err := worker.CallWithRecover(func() error { return connection.Probe(ctx) })
	p.mu.Lock()
	defer p.mu.Unlock()
	current.isFinished, current.err = true, err
	close(current.done)
}
