package animation

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/render"
)

func TestResultEffectFollowsHumanResult(t *testing.T) {
	m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID, Side: match.FirstSide}, match.Person{ID: "ann"}, cpu.Easy, time.Now(), rand.New(rand.NewPCG(1, 1)))
	require.True(t, m.Player(engine.Second).IsCPU())
	m.Phase = match.PhaseOver
	for expected, result := range map[render.ResultEffect]match.Result{
		render.EffectConfetti: {Ending: "line", Winner: engine.First}, render.EffectShake: {Ending: "line", Winner: engine.Second}, render.EffectPulse: {Ending: "draw"},
	} {
		m.Result = result
		assert.Equal(t, expected, selectResultEffect(m))
	}
}

func TestSharedReplayWithErrorFitsCaption(t *testing.T) {
	c := uitest.NewMenuContext(i18n.NewLocalizer())
	for _, game := range engine.Games {
		var view widget.ReplayView
		for m := range uitest.PlayRandomMatch(game, uitest.LongestNames[4]) {
			view.Match = m
		}
		screen, _ := renderSharedReplay(c, 1, view)
		uitest.RequireScreenFits(t, appendReplayError(c.Localizer, screen, errReplayUnsupported))
	}
}
