package throughput

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"noughts/cmd/noughts-bench/internal/harness"
)

// LoadCommand is the load subcommand.
type LoadCommand struct {
	Transport      harness.Transport `name:"way" help:"The transport: ${enum}." enum:"discord,discord-http" default:"discord"`
	LiveCount      int               `name:"live" help:"How many games run concurrently." default:"10000"`
	ThinkTime      time.Duration     `name:"thinking" help:"The mean delay before a press. A move is two presses." default:"10s"`
	Duration       time.Duration     `name:"time" help:"How long the measurement lasts, after all the games have started." default:"45s"`
	DatabaseServer string            `name:"database" help:"A PostgreSQL or MySQL server on which to create the database, instead of using SQLite." placeholder:"URL"`
}

const (
	targetLatency = 50 * time.Millisecond
	// Discord drops a response that takes longer than interactionTimeout.
	interactionTimeout = 3 * time.Second
	// Match starts are spread over rampUpThinkTimeCount * ThinkTime. The measurement starts one ThinkTime later.
	rampUpThinkTimeCount  = 3
	fakeServerMemoryLimit = 6 << 30
)

// tolerantLoad plays concurrent matches. Unlike harness.FailFastLoad, it counts a lost press and continues.
type tolerantLoad struct {
	env          *harness.Environment
	thinkTime    time.Duration
	startedCount atomic.Int64
	isMeasuring  atomic.Bool
	// latencies includes each lost press, as interactionTimeout.
	latencies                         harness.Latencies
	withinTargetCount, lostPressCount atomic.Int64
}

type loadResult struct {
	// peakMemory includes the ramp-up.
	peakMemory harness.Mebibytes
	// harnessCPUTime is that of this process: the fake server and the simulated players.
	botCPUTime, harnessCPUTime time.Duration
	liveCount                  float64
	clockLateness              latenessHistogram
}

// Run returns an error only if it cannot measure. A missed target is a result.
func (c LoadCommand) Run(ctx context.Context, config harness.Config) error {
	if c.LiveCount <= 0 || c.ThinkTime <= 0 || c.Duration <= 0 {
		return errors.New("--live, --thinking and --time must be above zero")
	}
	// GC in the fake server would count as the bot's latency, so it runs only at the memory limit and once
	// just before the measurement.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(fakeServerMemoryLimit))
	spec := harness.BotSpec{DatabaseServer: c.DatabaseServer, Transports: []harness.Transport{c.Transport}, KeepCPUMoveDelay: true}
	return config.RunBot(ctx, spec, func(env *harness.Environment) error {
		rampUp := rampUpThinkTimeCount * c.ThinkTime
		config.PrintLine("%d games between two players, each with a press every %s: %s of ramp-up, then %s measured.", c.LiveCount, c.ThinkTime, rampUp+c.ThinkTime, c.Duration)
		load := &tolerantLoad{env: env, thinkTime: c.ThinkTime}
		loadCtx, cancel := context.WithCancel(ctx)
		var workers sync.WaitGroup
		for i := range c.LiveCount {
			workers.Go(func() { load.playMatches(loadCtx, rampUp*time.Duration(i)/time.Duration(c.LiveCount)) })
		}
		result, err := load.measureResult(ctx, rampUp+c.ThinkTime, c.Duration)
		cancel()
		if workers.Wait(); err != nil {
			return err
		} else if load.latencies.Count() == 0 {
			return errors.New("no press was sent during the measurement")
		}
		load.printResult(result, c.Duration)
		return nil
	})
}

func (l *tolerantLoad) measureResult(ctx context.Context, warmup, duration time.Duration) (loadResult, error) {
	warmupPeak, err := l.env.MeasurePeakMemory(ctx, warmup)
	if err != nil {
		return loadResult{}, err
	}
	runtime.GC()
	finishProfile := l.env.StartProfile(ctx, "load", duration)
	metricsBefore, metricsErr := fetchMetrics(ctx, l.env)
	botBefore, botErr := l.env.ReadUsage(ctx)
	harnessBefore, harnessErr := harness.ReadProcessUsage(ctx, os.Getpid())
	l.isMeasuring.Store(true)
	peak, peakErr := l.env.MeasurePeakMemory(ctx, duration)
	l.isMeasuring.Store(false)
	if err := errors.Join(metricsErr, botErr, harnessErr, peakErr); err != nil {
		return loadResult{}, err
	}
	botAfter, botErr := l.env.ReadUsage(ctx)
	harnessAfter, harnessErr := harness.ReadProcessUsage(ctx, os.Getpid())
	metricsAfter, metricsErr := fetchMetrics(ctx, l.env)
	liveCount, gaugeErr := metricsAfter.parseGauge("noughts_live_games")
	lateness, latenessErr := metricsAfter.parseLatenessSince(metricsBefore)
	return loadResult{
		peakMemory: max(warmupPeak, peak), liveCount: liveCount, clockLateness: lateness,
		botCPUTime: botAfter.CPUTime - botBefore.CPUTime, harnessCPUTime: harnessAfter.CPUTime - harnessBefore.CPUTime,
	}, errors.Join(botErr, harnessErr, metricsErr, gaugeErr, latenessErr, finishProfile())
}

func (l *tolerantLoad) printResult(result loadResult, duration time.Duration) {
	const targetFraction, targetMemory = 0.99, 150
	pressCount, printLine := l.latencies.Count(), l.env.PrintLine
	fraction := float64(l.withinTargetCount.Load()) / float64(pressCount)
	printLine("Live games at the end: %.0f. Presses: %d, %.0f per second, %d unanswered.", result.liveCount, pressCount, float64(pressCount)/duration.Seconds(), l.lostPressCount.Load())
	printLine("CPU: %.2f cores, %s per press including clock ticks. The fake server used %.2f cores.", result.botCPUTime.Seconds()/duration.Seconds(),
		harness.FormatMillis(result.botCPUTime/time.Duration(pressCount)), result.harnessCPUTime.Seconds()/duration.Seconds())
	printLine("Answered in %s: %.2f%%; median %s, 99%% in %s. Target 99%%: %s.", targetLatency, 100*fraction,
		l.latencies.FormatQuantile(0.5), l.latencies.FormatQuantile(targetFraction), formatVerdict(fraction >= targetFraction))
	if lateness := result.clockLateness; lateness.totalCount() > 0 {
		printLine("Latest of %.0f clocks: %s. Target 1s: %s.", lateness.totalCount(), lateness.formatUpperBound(), formatVerdict(lateness.findUpperBound() <= 1))
	} else {
		printLine("No clock was due.")
	}
	printLine("Peak memory: %s. Target %d MiB: %s.", result.peakMemory, targetMemory, formatVerdict(result.peakMemory < targetMemory))
}

func (l *tolerantLoad) playMatches(ctx context.Context, startDelay time.Duration) {
	for ; harness.Sleep(ctx, startDelay) == nil; startDelay = 0 {
		sim := l.env.NewSimulatedMatch(l.env.Chats[0], l.startedCount.Add(1), false)
		sim.Room.ServerID = 1 + sim.Room.ID/2%guildCount
		sim.SendPlayCommand()
		for isLive := true; isLive; {
			isLive = harness.Sleep(ctx, sim.AddJitter(l.thinkTime)) == nil && l.pressNextButton(sim)
		}
		sim.Chat.Transcript().DeleteRoom(sim.Room)
	}
}

// pressNextButton presses the one button that the latest message requires: Join, a cell or Accept.
func (l *tolerantLoad) pressNextButton(sim harness.SimulatedMatch) (isLive bool) {
	m := sim.LatestMessage()
	mover, hasMover := sim.FindMover(harness.ParseProgress(m))
	if !hasMover {
		return false
	}
	buttons := sim.ChooseButtons(m)
	if hasProposal := strings.Contains(m.FormatGrid(), "?"); hasProposal {
		slices.Reverse(buttons)
	}
	isMeasured := l.isMeasuring.Load()
	exchange := sim.Chat.Press(mover, m, buttons[0].Data)
	response, hasResponse := exchange.WaitForResponse(interactionTimeout)
	switch latency := response.ReceivedAt.Sub(exchange.SentAt); {
	case !isMeasured:
	case !hasResponse:
		l.lostPressCount.Add(1)
		l.latencies.Add(interactionTimeout)
	case latency <= targetLatency:
		l.withinTargetCount.Add(1)
		fallthrough
	default:
		l.latencies.Add(latency)
	}
	m, _ = sim.Chat.Transcript().Find(sim.Room, m.ID)
	return harness.ParseProgress(m) != harness.ProgressEnded
}

// metricsText is the body of the bot's /metrics endpoint, in the Prometheus text format.
type metricsText string

func fetchMetrics(ctx context.Context, env *harness.Environment) (metricsText, error) {
	_, body, err := env.Replicas[0].Get(ctx, "/metrics")
	return metricsText(body), err
}

func (m metricsText) parseGauge(name string) (float64, error) {
	groups := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(string(m))
	if groups == nil {
		return 0, fmt.Errorf("the bot does not report metric %s on this system", name)
	}
	return strconv.ParseFloat(groups[1], 64)
}

// latenessHistogram maps an upper bound in seconds to the cumulative count of clocks that the bot
// processed at most that long after they were due.
type latenessHistogram map[float64]float64

var latenessBucketPattern = regexp.MustCompile(`(?m)^noughts_clock_lateness_seconds_bucket\{.*le="([^"]+)".*\} (\S+)$`)

// parseLatenessSince returns the observations that m has and earlier does not, summed over platforms.
func (m metricsText) parseLatenessSince(earlier metricsText) (latenessHistogram, error) {
	histogram := latenessHistogram{}
	for sign, text := range map[float64]metricsText{+1: m, -1: earlier} {
		buckets := latenessBucketPattern.FindAllStringSubmatch(string(text), -1)
		if buckets == nil {
			return nil, errors.New("the bot does not report metric noughts_clock_lateness_seconds")
		}
		for _, groups := range buckets {
			bound, boundErr := strconv.ParseFloat(groups[1], 64)
			count, countErr := strconv.ParseFloat(groups[2], 64)
			if err := errors.Join(boundErr, countErr); err != nil {
				return nil, err
			}
			histogram[bound] += sign * count
		}
	}
	return histogram, nil
}

func (h latenessHistogram) totalCount() float64 { return h[math.Inf(1)] }

func (h latenessHistogram) findUpperBound() float64 {
	bounds := slices.Sorted(maps.Keys(h))
	return bounds[slices.IndexFunc(bounds, func(bound float64) bool { return h[bound] == h.totalCount() })]
}

func (h latenessHistogram) formatUpperBound() string {
	if bound := h.findUpperBound(); !math.IsInf(bound, 1) {
		return fmt.Sprintf("at most %gs late", bound)
	}
	return fmt.Sprintf("over %gs late", slices.Sorted(maps.Keys(h))[len(h)-2])
}
