package play

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"noughts/bots"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
)

func TestEveryNoteFitsToast(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		notes := []bots.Note{widget.RenderBusyNote(l, time.Minute)}
		for _, key := range []i18n.Key{"note.draw_offered", "note.resign", "note.rematch_offered", "note.zoomed"} {
			notes = append(notes, renderNote(l, key))
		}
		for _, game := range engine.Games {
			for m := range uitest.PlayRandomMatch(game, "Ann") {
				if p := m.BuildProposalView(m.Mover()); m.Phase == match.PhasePlaying {
					notes = append(notes, renderProposalNote(l, p), renderPlayedNote(l, p, m))
				}
				if tips, err := renderPieceTips(l, m, engine.First); err == nil {
					notes = append(notes, tips)
				}
			}
		}
		for _, impulses := range []cpu.Impulses{{}, {FavorsEdge: true}, {FavorsBottomRight: true}, {FavorsEdge: true, FavorsBottomRight: true}} {
			notes = append(notes, renderImpulses(l, impulses))
		}
		for _, note := range notes {
			assert.NotEmpty(t, note.Text)
			assert.LessOrEqual(t, uitest.CountTelegramLength(note.Text), uitest.MaxNoteLength, note.Text.String())
		}
	})
}
