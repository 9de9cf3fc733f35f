package harness

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/bottest"
	"noughts/engine"
)

func TestQuantileRoundsDownAndMedianRoundsUp(t *testing.T) {
	samples := []time.Duration{4, 1, 3, 2}
	var latencies Latencies
	for _, sample := range samples {
		latencies.Add(sample)
	}
	assert.Equal(t, []time.Duration{1, 2, 4}, []time.Duration{latencies.ComputeQuantile(0), latencies.ComputeQuantile(0.5), latencies.ComputeQuantile(1)})
	assert.Equal(t, time.Duration(3), ComputeMedian(samples))
}

func TestGameFilterSelectsKnownGames(t *testing.T) {
	assert.Len(t, GameFilter{}.SelectGames(), len(engine.Games))

	filter := GameFilter{GameIDs: []engine.GameID{engine.Morris.ID}}
	require.NoError(t, filter.Validate())
	require.Len(t, filter.SelectGames(), 1)
	assert.Equal(t, engine.Morris.ID, filter.SelectGames()[0].ID)

	assert.EqualError(t, GameFilter{GameIDs: []engine.GameID{"chess"}}.Validate(), `unknown game "chess"`)
}

func TestRunWorkersCancelsOthersAfterFirstError(t *testing.T) {
	expected := errors.New("worker failed")
	err := RunWorkers(t.Context(), 3, func(ctx context.Context, workerIndex int) error {
		if workerIndex == 1 {
			return expected
		}
		return Sleep(ctx, time.Hour)
	})
	assert.Equal(t, expected, err)
}

func TestFindMoverAlternatesAndSkipsCPU(t *testing.T) {
	twoUsers, againstCPU := Config{}.NewSimulatedMatch(nil, 7, false), Config{}.NewSimulatedMatch(nil, 7, true)
	host, opponent := twoUsers.Players[0], twoUsers.Players[1]
	for progress, expected := range map[Progress]bottest.User{
		ProgressNotPosted: {}, ProgressChallenge: opponent, 0: host, 1: opponent, 2: host, ProgressEnded: {},
	} {
		actual, _ := twoUsers.FindMover(progress)
		assert.Equal(t, expected, actual, "progress %d", progress)
		_, hasMover := againstCPU.FindMover(progress)
		assert.Equal(t, expected == host, hasMover, "progress %d against the CPU", progress)
	}
}
