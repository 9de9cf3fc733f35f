package render

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newSampleStats() StatsCard {
	return StatsCard{Wins: 12, Draws: 3, Losses: 7, Ratings: []int{1500, 1560, 1520, 1580}, RecentResults: slices.Repeat([]Result{ResultWin, ResultLoss, ResultDraw}, 4)}
}

func newSampleLeaderboard() LeaderboardCard {
	var leaderboard LeaderboardCard
	for i := range 14 {
		leaderboard.Standings = append(leaderboard.Standings, Standing{Rank: i + 1, Points: 1900 - 31*i, Provisional: i == 4, IsViewer: i == 12})
	}
	return leaderboard
}

func newModifiedStats(change func(*StatsCard)) StatsCard {
	card := newSampleStats()
	change(&card)
	return card
}

func newModifiedLeaderboard(change func([]Standing) []Standing) LeaderboardCard {
	return LeaderboardCard{Standings: change(newSampleLeaderboard().Standings)}
}

type cardSource interface {
	pngSource
	buildCard() *card
}

func newDistinctCards() map[string]cardSource {
	return map[string]cardSource{
		"stats":           newSampleStats(),
		"no games":        StatsCard{},
		"regal":           newModifiedStats(func(c *StatsCard) { c.Theme = Regal }),
		"another win":     newModifiedStats(func(c *StatsCard) { c.Wins++ }),
		"millions":        newModifiedStats(func(c *StatsCard) { c.Wins, c.Losses = 123_456_789, 1 }),
		"provisional":     newModifiedStats(func(c *StatsCard) { c.Provisional = true }),
		"unrated":         newModifiedStats(func(c *StatsCard) { c.Ratings = nil }),
		"one rating":      newModifiedStats(func(c *StatsCard) { c.Ratings = c.Ratings[:1] }),
		"lower rating":    newModifiedStats(func(c *StatsCard) { c.Ratings[2] -= 10 }),
		"below zero":      newModifiedStats(func(c *StatsCard) { c.Ratings = []int{-1, -45} }),
		"many ratings":    newModifiedStats(func(c *StatsCard) { c.Ratings = slices.Repeat(c.Ratings, 2500) }),
		"few results":     newModifiedStats(func(c *StatsCard) { c.RecentResults = c.RecentResults[:2] }),
		"leaderboard":     newSampleLeaderboard(),
		"no standings":    LeaderboardCard{},
		"viewer absent":   newModifiedLeaderboard(func(s []Standing) []Standing { return s[:10] }),
		"viewer on top":   newModifiedLeaderboard(func(s []Standing) []Standing { s[0].IsViewer = true; return s }),
		"viewer unranked": newModifiedLeaderboard(func(s []Standing) []Standing { s[12].Rank = 0; return s }),
		"viewer far down": newModifiedLeaderboard(func(s []Standing) []Standing { s[12].Rank = 1_234_567; return s }),
		"a tie":           newModifiedLeaderboard(func(s []Standing) []Standing { s[1].Rank = 1; return s }),
		"one point":       newModifiedLeaderboard(func(s []Standing) []Standing { s[5].Points++; return s }),
		"not provisional": newModifiedLeaderboard(func(s []Standing) []Standing { s[4].Provisional = false; return s }),
	}
}

func TestCardKeysAreEqualExactlyWhenPicturesAre(t *testing.T) {
	pictures, keys := map[string]string{}, map[string]string{}
	for name, card := range newDistinctCards() {
		pixels := string(renderImage(t, card).Pix)
		require.Empty(t, pictures[pixels], "%s has the same picture as another case", name)
		require.Empty(t, keys[card.Key()], "%s has the same key as another case", name)
		pictures[pixels], keys[card.Key()] = name, name
	}
	for name, card := range map[string]pngSource{
		"stats":       newModifiedStats(func(c *StatsCard) { c.RecentResults[0] = ResultLoss }),
		"leaderboard": newModifiedLeaderboard(func(s []Standing) []Standing { s[11].Points = 0; return s }),
	} {
		assert.Equal(t, name, pictures[string(renderImage(t, card).Pix)])
		assert.Equal(t, name, keys[card.Key()])
	}
}

func TestCardOpsStayWithinMargins(t *testing.T) {
	for name, source := range newDistinctCards() {
		c := source.buildCard()
		contentArea := image.Rectangle{Max: c.size()}.Inset(cardMargin)
		for _, op := range c.ops {
			assert.True(t, op.position.In(contentArea) && op.position.Add(op.span).In(contentArea), "%s: %+v", name, op)
		}
	}
}

func TestCardsMeetWCAGAA(t *testing.T) {
	for _, theme := range selectThemes() {
		stats, leaderboard := newSampleStats(), newSampleLeaderboard()
		stats.Theme, leaderboard.Theme = theme, theme
		for _, c := range []*card{stats.buildCard(), leaderboard.buildCard()} {
			size, style := c.size(), c.theme.style()
			picture := style.newCanvas(image.Rectangle{Max: size}, make([]pixel, size.X*size.Y))
			background{theme: c.theme, length: max(size.X, size.Y)}.paint(picture)
			for _, op := range c.ops {
				assert.GreaterOrEqual(t, drawAndMeasureContrast(picture, style, op), getMinContrast(op), "%s: %+v", theme, op)
			}
		}
	}
}
