package play

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/discord"
	"noughts/bots/telegram"
	"noughts/bots/ui/board"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/web"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

// collectReachableMoves presses every button that the mover is shown, and those that follow,
// until one move is complete. A rejected press must not change the match.
func collectReachableMoves(t *testing.T, m match.Match, limits bots.Limits) []engine.Move {
	t.Helper()
	mover, moves, visited := m.Player(m.Mover()).Person, map[engine.Move]bool{}, map[string]bool{}
	for queue := []match.Match{m}; len(queue) > 0; queue = queue[1:] {
		screen := board.RenderMatch(board.MatchView{ID: 1, Match: queue[0], Viewer: m.Mover(), Limits: limits, PicturesEnabled: true})
		require.LessOrEqual(t, len(screen.Buttons), limits.MaxButtonRows)
		kinds := map[callback.ActionKind]bool{}
		for _, row := range screen.Buttons {
			require.LessOrEqual(t, len(row), limits.MaxButtonColumns)
			for _, button := range row {
				action, valid := callback.ParseAction(button.Data)
				require.True(t, valid)
				if kinds[action.Kind] = true; !slices.Contains([]callback.ActionKind{callback.ActionPropose, callback.ActionSelectStep, callback.ActionSelectPiece, callback.ActionZoomIn, callback.ActionZoomOut}, action.Kind) {
					continue
				}
				next, err := applyProposalAction(queue[0], mover, action)
				if err != nil {
					_, isUserError := i18n.Localizer{}.FormatError(err)
					require.True(t, isUserError)
					require.NotEqual(t, match.ErrNotOffered, err, "%q must have a specific error", button.Label)
					require.Equal(t, queue[0].Proposal, next.Proposal)
					continue
				}
				key, _ := json.Marshal(next.Proposal)
				if chosen, _ := next.BuildProposalView(m.Mover()).ListProposedMoves(); len(chosen) > 0 {
					moves[chosen[0]] = true
				} else if !visited[string(key)] {
					visited[string(key)], queue = true, append(queue, next)
				}
			}
		}
		require.True(t, kinds[callback.ActionAccept] && kinds[callback.ActionResign], "a player can always move or leave")
	}
	return slices.Collect(maps.Keys(moves))
}

func TestButtonsOfferExactlyTheLegalMoves(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			t.Parallel()
			rng, cellCount := rand.New(rand.NewPCG(7, 8)), game.InitialState.View(engine.NoSeat).Grid.CellCount()
			for _, platform := range []bots.Platform{&discord.Bot{}, &telegram.Bot{}, &web.Page{}} {
				m := match.NewAgainstCPU(match.Setup{Game: game.ID, TimeControl: match.TimeControl{TurnTimeout: time.Minute}}, match.Person{ID: "ann"}, cpu.Easy, time.Now(), rng)
				for m.IsLive() {
					if m.AwaitsPerson() && rng.IntN(cellCount) < 16 {
						require.ElementsMatch(t, m.View(m.Mover()).Moves, collectReachableMoves(t, m, platform.Limits()))
					}
					request := m.NewCPURequest(rng)
					request.Level = cpu.Easy
					var err error
					m, err = m.PlayCPUTurn(cpu.ChooseTurn(t.Context(), request), time.Now())
					require.NoError(t, err)
				}
			}
		})
	}
}
