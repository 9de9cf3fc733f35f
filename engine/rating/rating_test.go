package rating_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine/rating"
)

const day = 24 * time.Hour

func TestApplyResultsMatchesGlickmanExample(t *testing.T) {
	after := rating.Rating{Points: 1500, Deviation: 200, Volatility: 0.06}.ApplyResults(
		rating.Result{Opponent: rating.Rating{Points: 1400, Deviation: 30}, Score: 1},
		rating.Result{Opponent: rating.Rating{Points: 1550, Deviation: 100}},
		rating.Result{Opponent: rating.Rating{Points: 1700, Deviation: 300}},
	)
	assert.InDelta(t, 1464.05, after.Points, 0.005)
	assert.InDelta(t, 151.52, after.Deviation, 0.005)
	assert.InDelta(t, 0.059996, after.Volatility, 0.0000005)
}

func TestDeviationGrowsWithIdleTimeUpToInitial(t *testing.T) {
	r := rating.Rating{Points: 1800, Deviation: 60, Volatility: 0.06}
	assert.Equal(t, r, r.ApplyIdleTime(0))
	assert.Equal(t, r, r.ApplyIdleTime(-day))
	assert.InDelta(t, 60.90, r.ApplyIdleTime(day).Deviation, 0.005)
	assert.False(t, r.ApplyIdleTime(60*day).IsProvisional())
	assert.True(t, r.ApplyIdleTime(90*day).IsProvisional())
	assert.Equal(t, rating.Rating{Points: 1800, Deviation: 350, Volatility: 0.06}, r.ApplyIdleTime(10_000*day))
}

func TestRatingIsProvisionalForAboutTwelveGames(t *testing.T) {
	r, gameCount := rating.Initial, 0
	for ; r.IsProvisional(); gameCount++ {
		r = r.ApplyResults(rating.Result{Opponent: r, Score: 0.5})
	}
	assert.InDelta(t, 12, gameCount, 2)
}

func TestWinRaisesAndLossLowersAnyRating(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	newRandomRating := func() rating.Rating {
		return rating.Rating{Points: 4000 * rng.Float64(), Deviation: 30 + 320*rng.Float64(), Volatility: 0.03 + 0.1*rng.Float64()}
	}
	for range 2000 {
		r, opponent := newRandomRating(), newRandomRating()
		afterWin, afterLoss := r.ApplyResults(rating.Result{Opponent: opponent, Score: 1}), r.ApplyResults(rating.Result{Opponent: opponent})
		require.True(t, afterLoss.Points < r.Points && r.Points < afterWin.Points, "%v against %v", r, opponent)
		require.LessOrEqual(t, max(afterWin.Deviation, afterLoss.Deviation), rating.Initial.Deviation)
		require.InEpsilon(t, r.Volatility, afterLoss.Volatility, 0.01)
	}
}
