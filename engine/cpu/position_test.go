package cpu

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
)

func TestSearchPositionsMatchEngineRules(t *testing.T) {
	for id, newPosition := range map[engine.GameID]func(engine.View) evaluablePosition{
		"stacks": newStacksPosition, "four": newFourPosition, "ultimate": newUltimatePosition,
		"gomoku": newGomokuPosition, "pairs": newPairsPosition, "trio": newTrioPosition,
	} {
		t.Run(string(id), func(t *testing.T) {
			game, _ := engine.FindGame(id)
			rng := newRNG(9)
			for range scaleForShortMode(20) {
				state := engine.WithoutHistory(game.InitialState)
				p := newPosition(state.View(engine.First))
				for !state.Outcome().Over {
					legal := state.Moves()
					require.Equal(t, state.Turn(), p.turn())
					for _, move := range p.appendMoves(nil) {
						require.True(t, slices.Contains(legal, move))
					}
					require.Equal(t, newPosition(state.View(p.turn())).appendMoves(nil), p.appendMoves(nil), "a position built from the view must match one reached by play")
					if id != engine.Pairs.ID {
						require.Equal(t, newGenericPosition(state.View(p.turn())).canWin(), p.canWin())
					}
					p.play(pickRandomMove(legal, rng))
					p.undo()
					move := pickRandomMove(legal, rng)
					p.play(move)
					state = engine.MustPlay(state, move)
					require.Equal(t, engine.Outcome{Over: state.Outcome().Over, Winner: state.Outcome().Winner}, p.outcome())
				}
			}
		})
	}
}

func TestThreatSearchWinHoldsAgainstPerfectDefense(t *testing.T) {
	for _, c := range []struct {
		game        engine.Game
		newPosition func(engine.View) evaluablePosition
	}{{engine.Gomoku, newGomokuPosition}, {engine.Pairs, newPairsPosition}} {
		rng, maxPlies := newRNG(10), 0
		for range 20 {
			state, attacker, predictedPlies := c.game.InitialState, engine.NoSeat, 0
			for !state.Outcome().Over {
				r := newRequest(c.game, state, Medium, rng)
				if p := c.newPosition(r.View); attacker == engine.NoSeat && !p.canWin() {
					if _, plies, found := p.(threatSearcher).findForcedWin(&nodeBudget{ctx: t.Context(), nodeLimit: maxThreatSearchNodes}, 3); found {
						attacker, predictedPlies = state.Turn(), plies
					}
				}
				if attacker != engine.NoSeat {
					r.Level = Perfect
				}
				state = playTurn(&countdownContext{t.Context(), 400}, t, state, r)
			}
			if attacker != engine.NoSeat {
				assert.Equal(t, attacker, state.Outcome().Winner, c.game.ID)
				maxPlies = max(maxPlies, predictedPlies)
			}
		}
		assert.GreaterOrEqual(t, maxPlies, 5, c.game.ID)
	}
}
