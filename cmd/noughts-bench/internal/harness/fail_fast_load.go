package harness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"noughts/bots/bottest"
)

const (
	// ResponseTimeout exceeds the longest wait for a chat's rate limit.
	ResponseTimeout = 75 * time.Second
	// SaturatedConcurrency is the number of concurrent matches that saturates a bot without per-chat rate limits.
	SaturatedConcurrency = 64
	// PacedConcurrency is the number of concurrent matches in a run at human pace.
	PacedConcurrency = 100
	// PacedThinkTime is the mean delay between presses at human pace.
	PacedThinkTime     = 1500 * time.Millisecond
	overloadRetryDelay = time.Second
)

// FailFastLoad plays concurrent matches against a bot, and stops at the first lost press or stalled match.
type FailFastLoad struct {
	Env *Environment
	// ThinkTime is the mean delay before a press. Latencies are recorded only if it is positive.
	ThinkTime time.Duration
	// ChooseStopProgress, if non-nil, returns the progress at which to leave a match live. Otherwise each
	// match is played to its end.
	ChooseStopProgress func(SimulatedMatch) Progress
	// NewMatch, if non-nil, replaces the default mix of matches. round counts the worker's earlier matches.
	NewMatch func(matchIndex int64, workerIndex, round int) SimulatedMatch
	// PlayMatch, if non-nil, replaces the default client, which plays only the classic game.
	PlayMatch func(context.Context, SimulatedMatch) error

	startedCount, CompletedCount, PressCount atomic.Int64
	Latencies                                Latencies
}

// Run plays matchCount matches on concurrency workers, or fewer if ctx is canceled.
func (l *FailFastLoad) Run(ctx context.Context, matchCount int64, concurrency int) error {
	newMatch, playMatch := l.NewMatch, l.PlayMatch
	if newMatch == nil {
		newMatch = l.newDefaultMatch
	}
	if playMatch == nil {
		playMatch = l.playClassicMatch
	}
	return l.Env.WrapWithLog(RunWorkers(ctx, concurrency, func(ctx context.Context, workerIndex int) error {
		for round, matchIndex := 0, l.startedCount.Add(1); matchIndex <= matchCount && ctx.Err() == nil; round, matchIndex = round+1, l.startedCount.Add(1) {
			if err := playMatch(ctx, newMatch(matchIndex, workerIndex, round)); errors.Is(err, context.Canceled) {
				break
			} else if err != nil {
				return err
			}
			l.CompletedCount.Add(1)
		}
		return nil
	}))
}

// RunWorkers calls work concurrently for each index below workerCount. The first error cancels the others.
func RunWorkers(ctx context.Context, workerCount int, work func(ctx context.Context, workerIndex int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for workerIndex := range workerCount {
		group.Go(func() error { return work(ctx, workerIndex) })
	}
	return group.Wait()
}

// RunDuring calls Run in the background until measure returns. The context of measure is canceled if Run fails.
func (l *FailFastLoad) RunDuring(ctx context.Context, matchCount int64, concurrency int, measure func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.Run(ctx, matchCount, concurrency) })
	err := measure(ctx)
	cancel()
	return errors.Join(group.Wait(), err)
}

// CPUCost attributes all of the bot's CPU time in a measurement to its presses and matches, including
// commands, CPU turns, clock ticks and background work.
type CPUCost struct {
	// CPUPerMatch is zero if no match ended.
	CPUPerPress, CPUPerMatch time.Duration
	PressesPerSecond         float64
	FinalMemory              Mebibytes
}

// MeasureCost runs the load for warmup and then for duration. The result and l.Latencies exclude warmup.
func (l *FailFastLoad) MeasureCost(ctx context.Context, concurrency int, warmup, duration time.Duration) (cost CPUCost, err error) {
	workload := "saturated"
	if l.ThinkTime > 0 {
		workload = "paced"
	}
	err = l.RunDuring(ctx, math.MaxInt64, concurrency, func(ctx context.Context) error {
		if err := Sleep(ctx, warmup); err != nil {
			return err
		}
		finishProfile := l.Env.StartProfile(ctx, workload, duration)
		l.Latencies.reset()
		before, err := l.Env.ReadUsage(ctx)
		start, pressCount, matchCount := time.Now(), l.PressCount.Load(), l.CompletedCount.Load()
		if err = errors.Join(err, Sleep(ctx, duration)); err != nil {
			return err
		}
		after, err := l.Env.ReadUsage(ctx)
		if pressCount, matchCount = l.PressCount.Load()-pressCount, l.CompletedCount.Load()-matchCount; pressCount == 0 {
			return l.Env.WrapWithLog(fmt.Errorf("no press received a response in %s", duration))
		}
		cpuTime := after.CPUTime - before.CPUTime
		cost = CPUCost{CPUPerPress: cpuTime / time.Duration(pressCount), PressesPerSecond: float64(pressCount) / time.Since(start).Seconds(), FinalMemory: after.Memory}
		if matchCount > 0 {
			cost.CPUPerMatch = cpuTime / time.Duration(matchCount)
		}
		return errors.Join(err, finishProfile())
	})
	return cost, err
}

// newDefaultMatch alternates between the chats, and between CPU and human opponents.
func (l *FailFastLoad) newDefaultMatch(matchIndex int64, workerIndex, _ int) SimulatedMatch {
	chat, isWeb := l.Env.Chats[matchIndex%int64(len(l.Env.Chats))], l.Env.WebClient != nil
	sim := l.Env.NewSimulatedMatch(chat, matchIndex, isWeb || matchIndex/2%2 == 0)
	if isWeb && l.ChooseStopProgress == nil {
		// The page has only one group, and each user holds a connection, so a worker reuses its user.
		sim.Players = NewUserPair(int64(workerIndex))[:1]
		sim.Room = sim.Players[0].DM()
	}
	return sim
}

func (l *FailFastLoad) playClassicMatch(ctx context.Context, sim SimulatedMatch) error {
	if err := startMatch(ctx, sim); err != nil {
		return err
	}
	stopProgress := ProgressEnded
	if l.ChooseStopProgress != nil {
		stopProgress = l.ChooseStopProgress(sim)
	}
	for lastProgress := ProgressNotPosted; ; sim.InstantTurnCount-- {
		m, err := sim.WaitForMessage(func(m bottest.Message) bool {
			progress := sim.ParseProgress(m)
			_, hasMover := sim.FindMover(progress)
			return progress > lastProgress && (hasMover || progress == ProgressEnded)
		})
		if err != nil {
			return err
		}
		if lastProgress = sim.ParseProgress(m); lastProgress >= stopProgress {
			if l.ChooseStopProgress == nil {
				sim.Chat.Transcript().DeleteRoom(sim.Room)
			}
			return l.Env.FetchPicture(ctx, m)
		}
		for _, button := range sim.ChooseButtons(m) {
			if _, err := l.PressButton(ctx, sim, sim.parseMover(m), m, button); err != nil {
				return err
			}
		}
	}
}

func isOverloadResponse(text string) bool { return strings.HasPrefix(text, "Sorry,") }

// startMatch sends /play until the bot does not shed it.
func startMatch(ctx context.Context, sim SimulatedMatch) error {
	for {
		response, _ := sim.SendPlayCommand().WaitForResponse(ResponseTimeout)
		// On Telegram the response to a shed command is a message.
		if !isOverloadResponse(response.Note) && !isOverloadResponse(sim.LatestMessage().Text) {
			return nil
		}
		if err := Sleep(ctx, overloadRetryDelay); err != nil {
			return err
		}
	}
}

// PressButton waits for the think time, presses button and waits for the response. A press that the bot
// sheds is retried, and counts once with the latency of all its attempts.
func (l *FailFastLoad) PressButton(ctx context.Context, sim SimulatedMatch, user bottest.User, m bottest.Message, button bottest.Button) (*bottest.Exchange, error) {
	m, _ = sim.Chat.Transcript().Find(sim.Room, m.ID)
	if err := l.Env.FetchPicture(ctx, m); err != nil {
		return nil, err
	}
	var delay time.Duration
	if l.ThinkTime > 0 && sim.InstantTurnCount <= 0 {
		delay = sim.AddJitter(l.ThinkTime)
	}
	for firstSentAt := (time.Time{}); Sleep(ctx, delay) == nil; delay = overloadRetryDelay {
		exchange := sim.Chat.Press(user, m, button.Data)
		if firstSentAt.IsZero() {
			firstSentAt = exchange.SentAt
		}
		if response, hasResponse := exchange.WaitForResponse(ResponseTimeout); !hasResponse {
			return nil, fmt.Errorf("press of %q received no response in %s", button.Label, ResponseTimeout)
		} else if !isOverloadResponse(response.Note) {
			if l.PressCount.Add(1); l.ThinkTime > 0 {
				l.Latencies.Add(response.ReceivedAt.Sub(firstSentAt))
			}
			return exchange, nil
		}
	}
	return nil, ctx.Err()
}
