package board_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots/llm"
	"noughts/bots/ui/board"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
)

func BenchmarkMatch(b *testing.B) {
	for _, game := range engine.Games {
		positions := slices.DeleteFunc(slices.Collect(uitest.PlayRandomMatch(game, "Ann")), func(m match.Match) bool { return m.Phase != match.PhasePlaying })
		b.Run(string(game.ID), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				board.RenderMatch(board.MatchView{ID: 1 << 60, Match: positions[i%len(positions)], Limits: uitest.Limits, PicturesEnabled: true})
			}
		})
	}
}

func TestEndingTextNamesPlayersAndReason(t *testing.T) {
	endings := map[match.Ending]struct {
		winner engine.Seat
		text   string
	}{
		match.ByLine:        {engine.Second, "🏆 Bob wins with a line!"},
		match.ByTimeout:     {engine.First, "⏰ Ann wins on time: Bob's clock ran out."},
		match.ByResignation: {engine.Second, "🏳️ Bob wins: Ann resigned."},
		match.ByLeaving:     {engine.First, "🚪 Ann wins: Bob left the chat."},
		match.ByLosingLine:  {engine.Second, "🏆 Bob wins: Ann completed a line."},
		match.ByBlockade:    {engine.First, "🏆 Ann wins: Bob has no move."},
		match.Forfeited:     {text: "🏳️ CPU wins: no person is left in the game."},
		match.ByRepetition:  {text: "🤝 It's a draw: the same position came up three times."},
		match.ByAgreement:   {text: "🤝 It's a draw by agreement."},
		match.ByMoveLimit:   {text: "🤝 It's a draw: the game has reached 1,000 moves."},
		match.Drawn:         {text: "🤝 It's a draw."},
		match.Declined:      {text: "Bob declined Ann's challenge."},
		match.Withdrawn:     {text: "Ann withdrew the challenge."},
		match.Expired:       {text: "Ann's challenge lapsed with no answer."},
		match.Aborted:       {text: "This game was called off, with no result."},
		match.Unreachable:   {text: "This game ended with no result, because I couldn't keep showing its board. Nobody lost."},
	}
	require.Len(t, endings, len(i18n.NewLocalizer().LookupGroup("ending.")), "endings must list every match.Ending")
	for ending := range endings {
		m, _ := uitest.NewChallenge(engine.Classic, "Ann", "Bob")
		m.Phase, m.Result = match.PhaseOver, match.Result{Ending: ending, Winner: endings[ending].winner}
		assert.Contains(t, strings.Split(board.RenderMatch(board.MatchView{ID: 1, Match: m, Limits: uitest.Limits}).Text.String(), "\n"), endings[ending].text)
	}
}

func TestEveryBoardFitsPlatformLimits(t *testing.T) {
	const maxAltTextLength = 1024
	score := match.Tally{Wins: math.MaxInt32, Losses: math.MaxInt32, Draws: math.MaxInt32}
	for _, game := range engine.Games {
		for m := range uitest.PlayRandomMatch(game, "Ann") {
			languages := i18n.ListLanguages()
			if m.IsLive() && m.TurnCount() > 12 {
				// Later turns use the same templates.
				languages = []match.Language{"en"}
			}
			view := board.MatchView{
				ID: 1, Viewer: m.Mover(), HeadToHeadTally: score, TimeLeft: m.TimeControl.TurnTimeout, Limits: uitest.Limits, PicturesEnabled: true,
			}
			for _, name := range listLongestNames() {
				view.Match = withPlayerNames(m, name)
				for _, language := range languages {
					view.Localizer = i18n.NewLocalizer(language)
					screen := board.RenderMatch(view)
					uitest.RequireScreenFits(t, screen)
					if screen.Picture != nil {
						require.LessOrEqual(t, utf8.RuneCountInString(screen.Picture.Alt), maxAltTextLength)
					}
				}
			}
		}
	}
}

// listLongestNames returns uitest.LongestNames or, with -short, only the one that is longest after sanitizing.
func listLongestNames() []string {
	if testing.Short() {
		return uitest.LongestNames[len(uitest.LongestNames)-1:]
	}
	return uitest.LongestNames
}

func withPlayerNames(m match.Match, name string) match.Match {
	m.Players = slices.Clone(m.Players)
	for seat := range m.People {
		m.Players[seat-engine.First].Name = name
	}
	return m
}

func BenchmarkBoardScreen(b *testing.B) {
	m := match.NewAgainstCPU(match.Setup{Game: engine.Classic.ID, TimeControl: match.TimeControl{TurnTimeout: time.Minute}}, match.Person{ID: "ann", Name: "Ann"}, cpu.Easy, time.Now(), rand.New(rand.NewPCG(1, 2)))
	b.ReportAllocs()
	for b.Loop() {
		board.RenderMatch(board.MatchView{ID: 1, Match: m, Limits: uitest.Limits, PicturesEnabled: true})
	}
}

func TestFinishedMatchWithRatingsAndCommentFitsCaption(t *testing.T) {
	for _, game := range engine.Games {
		view := board.MatchView{ID: 1, Limits: uitest.Limits, PicturesEnabled: true}
		for m := range uitest.PlayRandomMatch(game, uitest.LongestNames[4]) {
			view.Match = m
		}
		view.Match.LLMComment = strings.Repeat("w", llm.MaxCommentLength)
		view.Ratings = slices.Repeat([]rating.Change{{After: uitest.MaxRating}}, game.SeatCount)
		for _, language := range i18n.ListLanguages() {
			view.Localizer = i18n.NewLocalizer(language)
			uitest.RequireScreenFits(t, board.RenderMatch(view))
		}
	}
}
