package menu

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/bots"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
	"noughts/bots/ui/widget"
	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
)

var englishMenu = uitest.NewMenuContext(i18n.NewLocalizer())

func TestLongestRoutesFitButtonData(t *testing.T) {
	for _, route := range []callback.Route{
		{Page: callback.PageReplay, StringArg: "1y2p0ij32e8e7", IntArg: match.MaxMoves, PageIndex: 1<<24 - 1},
		{Page: callback.PageBlock, StringArg: "18446744073709551615"},
		newDeletePersonaRoute(match.Person{Name: uitest.LongestNames[0], Persona: math.MaxInt32}),
	} {
		parsed, _, ok := callback.ParseRoute(route.Encode(callback.ComputeShortHash("discord:18446744073709551615")) + "~~~")
		assert.True(t, ok)
		assert.Equal(t, route, parsed)
	}
}

func TestReplayShowsEveryTurnAsPlayed(t *testing.T) {
	for _, game := range engine.Games {
		t.Run(string(game.ID), func(t *testing.T) {
			var finished match.Match
			viewByTurn := map[int]engine.View{}
			for finished = range uitest.PlayRandomMatch(game, uitest.LongestNames[4]) {
				if _, seen := viewByTurn[finished.TurnCount()]; !seen && finished.Phase != match.PhaseChallenge {
					// Abort reveals the hidden marks.
					viewByTurn[finished.TurnCount()] = finished.Abort().View(engine.NoSeat)
				}
			}
			view := widget.ReplayView{Match: finished, Ratings: slices.Repeat([]rating.Change{{After: uitest.MaxRating}}, game.SeatCount)}
			for turn, expected := range viewByTurn {
				require.Equal(t, expected.Squares, finished.ComputeSnapshot(turn).View.Squares, "turn %d", turn)
				route := callback.Route{Page: callback.PageReplay, StringArg: "1", IntArg: turn}
				for _, view.PicturesEnabled = range []bool{true, false} {
					screen := renderReplay(englishMenu, view, route)
					uitest.RequireScreenFits(t, screen)
					require.Equal(t, view.PicturesEnabled, screen.Picture != nil)
					require.NotEqual(t, view.PicturesEnabled, strings.Contains(screen.Text.String(), " # a b c"), "the diagram must be shown only without pictures")
					require.Equal(t, turn == finished.TurnCount(), strings.Contains(screen.Text.String(), "9999?"), "ratings must be shown only at the last turn")
				}
			}
			assert.Equal(t, finished.ComputeSnapshot(finished.TurnCount()), finished.ComputeSnapshot(math.MaxInt32))
			assert.Equal(t, finished.ComputeSnapshot(0), finished.ComputeSnapshot(-1))
			snapshots := slices.Collect(finished.IterateSnapshots(0))
			require.Len(t, snapshots, finished.TurnCount()+1)
			for turn, snapshot := range snapshots {
				require.Equal(t, finished.ComputeSnapshot(turn), snapshot)
			}
		})
	}
}

func TestReplayReportsEliminationInLiveMatch(t *testing.T) {
	var m match.Match
	for state := range uitest.PlayRandomMatch(engine.Trio, "Ann") {
		if state.TurnCount() == 7 {
			m = state
		}
	}
	renderTurn := func(turn int) string {
		return renderReplay(englishMenu, widget.ReplayView{Match: m, PicturesEnabled: true}, callback.Route{Page: callback.PageReplay, IntArg: turn}).Text.String()
	}
	assert.NotContains(t, renderTurn(4), "left")
	assert.Contains(t, renderTurn(5), "Turn 5 of 7\nAnn (O) left the chat.")
	assert.Regexp(t, `Turn 6 of 7 · Ann \(△\): \w\d\nAnn \(O\) left the chat.$`, renderTurn(6))
	assert.Contains(t, renderTurn(7), "The others are still playing.")
}

func TestSnapshotOfLiveMatchOmitsHiddenInfo(t *testing.T) {
	for m := range uitest.PlayRandomMatch(engine.Phantom, "Ann") {
		if m.HasHiddenInfo() {
			snapshot := m.ComputeSnapshot(m.TurnCount())
			require.Equal(t, m.View(engine.NoSeat), snapshot.View)
			require.Empty(t, snapshot.Moves)
		}
	}
}

func TestLongestRecordPagesFitCaption(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		c := uitest.NewMenuContext(l)
		tally := match.Tally{Wins: 99999, Losses: 99999, Draws: 99999}
		for _, name := range uitest.LongestNames {
			newPerson := func(i int) match.Person {
				return match.Person{ID: match.PlayerID(fmt.Sprint("web:", i)), Name: name, Universe: fmt.Sprint(i, name)}
			}
			stats := record.Stats{Person: newPerson(0), HumanTally: tally, TallyByLevel: map[cpu.Level]match.Tally{}, RecentOutcomes: slices.Repeat([]record.Outcome{record.OutcomeWin}, record.SummaryLength)}
			for _, level := range cpu.Levels {
				stats.TallyByLevel[level] = tally
			}
			for _, game := range engine.Games {
				stats.Ratings = append(stats.Ratings, record.GameRating{Game: game.ID, Rating: uitest.MaxRating})
			}
			leaderboard := leaderboardView{Game: engine.Classic.ID, IsGlobal: true, PlayerCount: 1e6, OwnStanding: &record.Standing{Rank: 1e6}}
			for i := range leaderboardSize {
				stats.OpponentTallies = append(stats.OpponentTallies[:min(i, record.SummaryLength-1)], record.OpponentTally{Person: newPerson(i + 1), Tally: tally})
				leaderboard.TopStandings = append(leaderboard.TopStandings, record.Standing{Rank: i + 1, Person: newPerson(i + 1), Rating: uitest.MaxRating, Tally: tally})
			}
			trio, _ := uitest.NewChallenge(engine.Trio, name)
			trio.Players[2].Person = newPerson(2)
			history := record.History{PageCount: 1e5, Games: slices.Repeat([]record.HistoryEntry{{
				Game: engine.Trio.ID, Opponents: trio.Players[1:], Outcome: record.OutcomeLoss, EndedAt: time.Date(2030, 12, 24, 0, 0, 0, 0, time.UTC), RatingChange: &rating.Change{After: uitest.MaxRating},
			}}, HistoryPageSize)}
			for _, screen := range []bots.Screen{
				renderOwnStatsPage(c, stats, true), renderResetConfirmationPage(c, stats), renderLeaderboard(c, leaderboard), renderHistory(c, newPerson(0), history, true),
				renderLiveGames(c, slices.Repeat([]liveGame{{ID: 1, Match: trio}}, 50), callback.Route{Page: callback.PageLiveGames}),
			} {
				uitest.RequireScreenFits(t, screen)
			}
			assert.Contains(t, renderHistory(c, newPerson(0), history, true).Text.String(), fmt.Sprint(HistoryPageSize, ". "), "every button must have a line of text")
		}
	})
}

func TestLeaderboardAddsUniverseToEqualNames(t *testing.T) {
	view := leaderboardView{Game: engine.Classic.ID, PlayerCount: 5}
	for i, person := range []match.Person{{Name: "Owl", Universe: "Club"}, {Name: "owl"}, {Name: "Fox", Universe: "Club"}, {Name: "Bob"}, {Name: "Bob"}} {
		person.ID = match.PlayerID(fmt.Sprint("web:", i+1))
		view.TopStandings = append(view.TopStandings, record.Standing{Rank: i + 1, Person: person})
	}
	text := renderLeaderboard(englishMenu, view).Text.String()
	for _, line := range []string{"🥇 Owl (Club) ·", "🥈 owl (everywhere) ·", "🥉 Fox ·", "4. Bob ·", "5. Bob ·"} {
		assert.Contains(t, text, line)
	}
}

func TestRecentOutcomesEndWithLatest(t *testing.T) {
	latestFirst := []record.Outcome{record.OutcomeWin, record.OutcomeLoss, record.OutcomeLoss}
	assert.Contains(t, renderStats(i18n.NewLocalizer(), record.Stats{RecentOutcomes: latestFirst}, false).Text.String(), "Form, latest last: 🔴🔴🟢")
}

func TestLastReplayTurnFitsCaptionInEveryLanguage(t *testing.T) {
	for _, game := range engine.Games {
		view := widget.ReplayView{Ratings: slices.Repeat([]rating.Change{{After: uitest.MaxRating}}, game.SeatCount), PicturesEnabled: true}
		for m := range uitest.PlayRandomMatch(game, uitest.LongestNames[4]) {
			view.Match = m
		}
		route := callback.Route{Page: callback.PageReplay, IntArg: view.Match.TurnCount()}
		for _, language := range i18n.ListLanguages() {
			uitest.RequireScreenFits(t, renderReplay(uitest.NewMenuContext(i18n.NewLocalizer(language)), view, route))
		}
	}
}
