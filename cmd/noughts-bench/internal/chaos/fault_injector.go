package chaos

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"noughts/bots/bottest"
	"noughts/cmd/noughts-bench/internal/harness"
)

const (
	callFaultProbability  = 0.05
	redeliveryProbability = 0.05
	maxRedeliveryDelay    = 2 * time.Second
)

var callFaults = []bottest.Fault{bottest.FaultHang, bottest.FaultLostResponse, bottest.FaultSlow, bottest.FaultServerError, bottest.FaultRateLimited}

type faultSchedule struct {
	// steps holds the faults that start together. A deployment skips those that do not apply to it.
	steps [][]faultKind
	// Each step follows a pause of one to two times minPause.
	minPause time.Duration
	// isSinglePass runs each step exactly once. Otherwise the steps repeat for as long as matches are played.
	isSinglePass bool
}

// In fullSchedule no two faults affect a platform at once, because the clock extension for one would hide a missing
// extension for the other.
var fullSchedule = faultSchedule{minPause: turnTimeout, steps: [][]faultKind{
	{processKill}, {delayedDiscordEvents, delayedTelegramUpdates}, {replicaPartition},
	{processKill}, {unreachableEndpoint, removedWebhook}, {databaseOutage},
	{processKill}, {discordBlock, replacedWebhook},
}}

type faultInjector struct {
	env      *harness.Environment
	schedule faultSchedule
	faults   map[faultKind]fault

	failedCallCount, redeliveryCount atomic.Int64

	mu  sync.Mutex
	rng *rand.Rand
	// injections is ordered by end time.
	injections []injection
}

type injection struct {
	kind faultKind
	interval
}

// newFaultInjector must be called before the bot starts, because it may put proxies in front of the database.
func newFaultInjector(env *harness.Environment, replicaCount int, schedule faultSchedule) (*faultInjector, error) {
	faults, err := newFaults(env, replicaCount)
	return &faultInjector{env: env, schedule: schedule, faults: faults, rng: rand.New(rand.NewPCG(env.Seed, 0))}, err
}

func (f *faultInjector) generateRandomFloat() float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.rng.Float64()
}

// injectFaults runs until stop is closed, and returns with every process running and no fault active.
func (f *faultInjector) injectFaults(ctx context.Context, stop <-chan struct{}) error {
	for _, platform := range f.env.Platforms {
		platform.Transcript().SetFaultFunc(f.chooseCallFault)
		defer platform.Transcript().SetFaultFunc(nil)
	}
	if f.schedule.isSinglePass {
		err := f.runSteps(ctx, len(f.schedule.steps), nil)
		if err == nil {
			<-stop
		}
		return err
	}
	return f.runSteps(ctx, math.MaxInt, stop)
}

func (f *faultInjector) runSteps(ctx context.Context, stepCount int, stop <-chan struct{}) error {
	for stepIndex := range stepCount {
		kinds := f.filterApplicable(f.schedule.steps[stepIndex%len(f.schedule.steps)])
		if len(kinds) == 0 {
			continue
		}
		select {
		case <-stop:
			return nil
		case <-time.After(time.Duration((1 + f.generateRandomFloat()) * float64(f.schedule.minPause))):
		}
		var group errgroup.Group
		for _, kind := range kinds {
			group.Go(func() error { return f.injectFault(ctx, kind) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// filterApplicable returns the kinds that the deployment has.
func (f *faultInjector) filterApplicable(kinds []faultKind) []faultKind {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind faultKind) bool { return f.faults[kind].inject == nil })
}

func (f *faultInjector) injectFault(ctx context.Context, kind faultKind) error {
	start := time.Now()
	err := f.faults[kind].inject(ctx, f.countInjections(kind))
	f.mu.Lock()
	defer f.mu.Unlock()
	f.injections = append(f.injections, injection{kind, interval{start, time.Now()}})
	return err
}

func (f *faultInjector) countInjections(kind faultKind) (count int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, injection := range f.injections {
		if injection.kind == kind {
			count++
		}
	}
	return count
}

// listInjections returns the injections that affected platform. injectFaults must have returned.
func (f *faultInjector) listInjections(platform bottest.Platform) []injection {
	return slices.DeleteFunc(slices.Clone(f.injections), func(i injection) bool {
		affected := f.faults[i.kind].platform
		return affected != nil && affected != platform
	})
}

func (f *faultInjector) chooseCallFault(bottest.Call) bottest.Fault {
	fraction := f.generateRandomFloat() / callFaultProbability
	if fraction >= 1 {
		return bottest.NoFault
	}
	f.failedCallCount.Add(1)
	return callFaults[int(fraction*float64(len(callFaults)))]
}

func (f *faultInjector) redeliverRandomly(platform bottest.Platform, exchange *bottest.Exchange) {
	if fraction := f.generateRandomFloat() / redeliveryProbability; fraction < 1 {
		f.redeliveryCount.Add(1)
		time.AfterFunc(time.Duration(fraction*float64(maxRedeliveryDelay)), func() { platform.Redeliver(exchange) })
	}
}
