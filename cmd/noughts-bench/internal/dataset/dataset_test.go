package dataset

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
)

func TestGeneratedMatchesAreFinishedAndSkewedTowardFirstPlayer(t *testing.T) {
	const playerCount, matchCount = 100, 1000
	population, err := newPopulation(playerCount, 1)
	require.NoError(t, err)
	require.Len(t, population.Players, playerCount)
	assert.Equal(t, IndexRange{0, playerCount / 5}, population.CommunityRanges[0])
	for _, community := range population.CommunityRanges {
		assert.GreaterOrEqual(t, community.Size, MinCommunitySize)
	}

	matches := slices.Collect(population.generateMatches(matchCount))
	require.Len(t, matches, matchCount)
	for _, stored := range matches {
		assert.False(t, stored.Match.IsLive())
	}
	assert.Positive(t, slices.Min(population.MatchCounts))
	assert.Equal(t, slices.Max(population.MatchCounts), population.MatchCounts[0])
}

func TestPlayGameIsReproducibleFromSeed(t *testing.T) {
	var records [2]GameRecord
	for i := range records {
		var err error
		records[i], err = PlayGame(engine.Classic, NewCPUPolicy(t.Context(), engine.Classic, cpu.Easy, rand.New(rand.NewPCG(1, 0))))
		require.NoError(t, err)
	}
	assert.Len(t, records[0].States, len(records[0].Turns))
	assert.Equal(t, records[0].Turns, records[1].Turns)
}
