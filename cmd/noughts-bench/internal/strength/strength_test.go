package strength

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/cmd/noughts-bench/internal/harness"
	"noughts/engine"
)

func TestCalibrateSkipsSolvedGames(t *testing.T) {
	var output strings.Builder
	command := CalibrateCommand{GameCount: 2, GameIDs: []engine.GameID{engine.Classic.ID, engine.Phantom.ID}}
	require.NoError(t, command.Run(t.Context(), harness.Config{Seed: 1, Output: &output}))
	assert.Contains(t, output.String(), "phantom")
	assert.NotContains(t, output.String(), "classic")
}

func TestHistogramAddsEstimatesToTheirBuckets(t *testing.T) {
	var buckets calibrationHistogram
	for i := range uint64(10) {
		require.NoError(t, buckets.sampleGame(t.Context(), engine.Phantom, rand.New(rand.NewPCG(1, i))))
	}
	sampleCount := 0
	for i, bucket := range buckets {
		if sampleCount += bucket.count; bucket.count > 0 {
			assert.Equal(t, i, bucket.estimateSum/bucket.count/20)
		}
	}
	assert.Positive(t, sampleCount)
}

func TestLadderPlaysEachAdjacentPairOfLevels(t *testing.T) {
	var output strings.Builder
	command := LadderCommand{GameCount: 2, TableDrivenGameCount: 2, GameIDs: []engine.GameID{engine.Classic.ID}}
	require.NoError(t, command.Validate())
	require.NoError(t, command.Run(t.Context(), harness.Config{Seed: 1, Output: &output}))
	assert.Equal(t, 3, strings.Count(output.String(), "classic"))
}
