package cputest_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/cpu/cputest"
)

// Perfect's full searches are too slow for a test: "noughts-bench ladder" plays those.
func TestEachLevelBeatsNextWeakerLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("plays thousands of games")
	}
	tableDrivenGameCount := 60
	if os.Getenv("NOUGHTS_TEST_SLOW") != "" {
		tableDrivenGameCount = 200
	}
	unknownGame := engine.Four
	unknownGame.ID = "unlisted"
	for _, game := range append([]engine.Game{unknownGame}, engine.Games...) {
		t.Run(string(game.ID), func(t *testing.T) {
			if !cputest.IsTableDriven(game) && game.ID != engine.Four.ID && os.Getenv("NOUGHTS_TEST_SLOW") == "" {
				t.Skip("searches every move; set NOUGHTS_TEST_SLOW")
			}
			t.Parallel()
			template := cputest.Matchup{Game: game, GameCount: 20, Seed: 1}
			if cputest.IsTableDriven(game) {
				template.GameCount = tableDrivenGameCount
			} else if game.SeatCount > 2 {
				template.GameCount = 45
			}
			for _, matchup := range cputest.ListAdjacentLevelMatchups(template) {
				if matchup.Stronger == cpu.Perfect && !cputest.IsTableDriven(game) {
					continue
				}
				result, err := matchup.Play(t.Context())
				require.NoError(t, err)
				assert.Greater(t, result.Wins*result.OpponentCount, result.Losses, "%s against %s", matchup.Stronger, matchup.Weaker)
			}
		})
	}
}

func TestZScoreAccountsForOpponentCount(t *testing.T) {
	evenResult := cputest.Result{Wins: 10, Draws: 30, Losses: 20, OpponentCount: 2}
	assert.InDelta(t, 0, evenResult.ZScore(), 1e-9)
	assert.InDelta(t, 1.0/3, evenResult.Score(), 1e-9)
	assert.InDelta(t, 3, cputest.Result{Wins: 9, Draws: 5, OpponentCount: 1}.ZScore(), 1e-9)
}

func TestMatchupStopsOnCanceledContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := cputest.Matchup{Game: engine.Gomoku, Stronger: cpu.Perfect, Weaker: cpu.Hard, GameCount: 1000}.Play(ctx)
	require.ErrorIs(t, err, context.Canceled)
}
