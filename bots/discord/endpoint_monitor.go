package discord

import (
	"context"
	"errors"
	"time"

	"noughts/bots"
)

const (
	firstProbeDelay = time.Second
	// Discord drops an interaction that is delayed for 3 seconds. Any such delay holds up a probe for maxProbeDuration.
	probeInterval, maxProbeDuration = 2 * time.Second, time.Second
	// applicationTTL bounds how long a change of the Interactions Endpoint URL goes unnoticed.
	applicationTTL = 30 * time.Second
	// A probe sends a request for each replica, and more while one is silent, since a balancer may choose at random.
	requestsPerReplicaIfAnyIsSilent = 8
	maxProbeRequestCount            = 32
	// transitDelay is how long Probe waits for interactions that were sent earlier, but on other connections.
	transitDelay = 200 * time.Millisecond
)

var errProbeDelayed = errors.New("requests to the public URL are delayed")

// isAnswered reports whether err is the failure of a probe that a replica has answered, so that the URL is reachable.
func isAnswered(err error) bool {
	return errors.Is(err, errReplicaUnavailable) || errors.Is(err, errProbeDelayed)
}

// routeState is what is known about the route from this process to the public URL.
type routeState uint8

const (
	// routeUnknown means that no probe has returned yet. A failure is then no gap: there may be no hairpin route, and a
	// balancer may not use this replica until it is ready.
	routeUnknown routeState = iota
	routeWorks
	// routeMissing means that probes fail while interactions arrive, which are then the only evidence.
	routeMissing
)

// Probe implements bots.Connection.
func (e *endpoint) Probe(ctx context.Context) error {
	connectedSince, requestCount := e.ConnectedSince(), e.signedRequestCount.Load()
	hasReceivedRequest := func() bool { return e.signedRequestCount.Load() != requestCount }
	if connectedSince.IsZero() {
		return bots.ErrNotConnected
	}
	needsRequest := e.getRouteState() == routeMissing
	if !needsRequest {
		err := e.probeURL(ctx, requestCount)
		if needsRequest = err != nil; isAnswered(err) || needsRequest && e.IsUnreachable() {
			return err
		}
	}
	for needsRequest && !hasReceivedRequest() {
		if err := sleepWithContext(ctx, transitDelay); err != nil {
			return errors.Join(errors.New("no probe of the public URL has returned, and no interaction has arrived"), err)
		}
	}
	switch err := sleepWithContext(ctx, transitDelay); {
	case err != nil:
		return err
	case e.bot.options.ReplicaState.IsStoreDown():
		return errReplicaUnavailable
	case !e.ConnectedSince().Equal(connectedSince):
		return bots.ErrNotConnected
	default:
		return nil
	}
}

func (e *endpoint) getRouteState() routeState {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.route
}

// monitorURL probes the public URL until ctx is done. It refreshes the application after a failure, and when it expires.
func (e *endpoint) monitorURL(ctx context.Context) {
	refreshedAt, hasFailed := time.Now(), false
	var requestCount int64
	for delay := firstProbeDelay; sleepWithContext(ctx, delay) == nil; delay = probeInterval {
		if time.Since(refreshedAt) >= applicationTTL || hasFailed && e.getRouteState() != routeMissing {
			e.refreshApplication(ctx)
			refreshedAt = time.Now()
		}
		// After a failure, a request since then shows that only the probes fail.
		if !hasFailed {
			requestCount = e.signedRequestCount.Load()
		}
		err := e.probeURL(ctx, requestCount)
		hasFailed, requestCount = err != nil && !isAnswered(err), e.signedRequestCount.Load()
	}
}

// refreshApplication keeps the previous settings after an error.
func (e *endpoint) refreshApplication(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, responseTimeout)
	defer cancel()
	if app, err := e.bot.fetchApplication(ctx); err == nil {
		e.application.Store(&app)
	}
}

// probeURL probes the public URL and records the result. requestCount is an earlier value of e.signedRequestCount.
func (e *endpoint) probeURL(ctx context.Context, requestCount int64) (err error) {
	app, options, startedAt := e.application.Load(), e.bot.options, time.Now()
	if problem := app.describeProblem(options.PublicKey); problem != "" {
		err = errors.New(problem)
	} else {
		count := options.ReplicaState.ReplicaCount()
		if options.ReplicaState.HasSilentPeer() {
			count *= requestsPerReplicaIfAnyIsSilent
		}
		err = e.prober.sendProbes(ctx, app.EndpointURL, min(count, maxProbeRequestCount))
	}
	if duration := time.Since(startedAt); err == nil && duration >= maxProbeDuration {
		options.Log.Warn("the public URL responded slowly, so interactions may have been lost", "duration", duration.Round(time.Millisecond))
		err = errProbeDelayed
	}
	if ctx.Err() == nil {
		e.recordProbe(err, e.signedRequestCount.Load() != requestCount)
	}
	return err
}

func (e *endpoint) recordProbe(err error, hasReceivedRequest bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	log := e.bot.options.Log
	switch {
	case err == nil, isAnswered(err):
		if e.isFailureLogged {
			log.Info("the public URL is reachable")
		}
		if err != nil || e.isFailureLogged && e.route == routeUnknown {
			// Events have been lost until now, but this replica must stay ready.
			e.MarkDisconnected()
		}
		e.route, e.isFailureLogged = routeWorks, false
		e.MarkConnected()
	case e.route == routeMissing:
	case hasReceivedRequest && e.isFailureLogged:
		log.Warn("interactions arrive, but this process cannot reach its public URL; a turn times out only while other interactions arrive", "error", err)
		e.route = routeMissing
		e.MarkConnected()
	case hasReceivedRequest, e.route == routeUnknown:
		if !e.isFailureLogged {
			log.Warn("could not reach the public URL", "error", err)
		}
		e.isFailureLogged = true
	default:
		if e.isFailureLogged = true; e.MarkUnreachable() {
			log.Error("the public URL is unreachable, so interactions may not arrive", "error", err)
		}
	}
}
