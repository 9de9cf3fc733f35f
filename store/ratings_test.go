package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/profile"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store"
	"noughts/store/storetest"
)

func listRatingPoints(stored *store.StoredMatch) (points []int) {
	for _, change := range stored.Ratings {
		points = append(points, int(math.Round(change.After.Points)))
	}
	return points
}

func TestRatingsArePerGameAndSurviveReset(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		stored := recordWin(t, s, ann, bob)
		assert.Equal(t, []int{1662, 1338}, listRatingPoints(stored))
		assert.Equal(t, rating.Initial, stored.Ratings[0].Before)
		assert.Equal(t, stored.Ratings, must(s.Load(t.Context(), stored.ID)).Ratings)
		misere := finishMatch(t, s, newSeatedMatch(engine.Misere, ann, bob), classicWinMoves)
		assert.Equal(t, []int{1338, 1662}, listRatingPoints(misere))
		assert.Equal(t, []record.GameRating{
			{Game: engine.Classic.ID, Rating: stored.Ratings[0].After, Wins: 1},
			{Game: engine.Misere.ID, Rating: misere.Ratings[0].After, Losses: 1},
		}, loadStats(t, s, ann).Ratings)
		assert.Equal(t, []record.Outcome{record.OutcomeLoss, record.OutcomeWin}, loadStats(t, s, ann).RecentOutcomes)
		assert.Equal(t, &misere.Ratings[1], must(s.LoadHistory(t.Context(), bob, 0, 1)).Games[0].RatingChange)

		require.NoError(t, s.ResetStats(t.Context(), ann, 2))
		assert.Len(t, loadStats(t, s, ann).Ratings, 2)
		assert.Empty(t, loadStats(t, s, ann).RecentOutcomes)
		assert.Empty(t, loadStats(t, s, ann).OpponentTallies)
		assert.Len(t, must(s.LoadHistory(t.Context(), ann, 0, 5)).Games, 2)
		assert.Len(t, loadStats(t, s, bob).OpponentTallies, 1)
	})
}

func TestIneligibleGamesAreUnrated(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		assert.Empty(t, finishMatch(t, s, match.NewAgainstCPU(classicSetup, ann, cpu.Easy, startTime, newRNG()), classicWinMoves).Ratings)
		assert.Empty(t, recordWin(t, s, ann, withPersona(bob, match.AnonymousPersona, "")).Ratings)
		assert.Empty(t, recordWin(t, s, ann, withPersona(ann, 1, "Twin")).Ratings)
		assert.Empty(t, createResignedMatch(t, s, playMoves(newStartedMatch(t, ann, bob), "a1"), bob).Ratings)
		assert.Empty(t, createResignedMatch(t, s, playMoves(newSeatedMatch(engine.Pairs, ann, bob), "a1 b1"), bob).Ratings, "the second seat has not completed a turn")
		afterCatLeft := must(playMoves(newSeatedMatch(engine.Trio, ann, bob, cat), "a1 b1").LeaveChat(cat, startTime))
		assert.Empty(t, createResignedMatch(t, s, afterCatLeft, bob).Ratings, "leaving must not count as a move")
		assert.Empty(t, loadStats(t, s, ann).Ratings)
		assert.NotEmpty(t, createResignedMatch(t, s, playMoves(newStartedMatch(t, ann, bob), "a1 a2"), bob).Ratings)
	})
}

func TestRatedGamesAreLimitedPerPairAndDay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openTestStore(t, storetest.NewDatabase(t, "sqlite"))
		assert.NotEmpty(t, recordWin(t, s, ann, bob).Ratings)
		assert.NotEmpty(t, recordWin(t, s, withPersona(bob, 1, "Bo"), ann).Ratings)
		last := finishMatch(t, s, newSeatedMatch(engine.Misere, ann, bob), classicWinMoves)
		assert.NotEmpty(t, last.Ratings)
		time.Sleep(24*time.Hour - time.Second)
		assert.Empty(t, recordWin(t, s, withPersona(ann, 1, "An"), withPersona(bob, 2, "B")).Ratings)
		assert.Empty(t, finishMatch(t, s, newSeatedMatch(engine.Trio, ann, bob, cat), trioWinMoves).Ratings)
		assert.NotEmpty(t, recordWin(t, s, ann, cat).Ratings)
		time.Sleep(time.Second)
		assert.Equal(t, last.Ratings[0].After.ApplyIdleTime(24*time.Hour), finishMatch(t, s, newSeatedMatch(engine.Misere, ann, bob), classicWinMoves).Ratings[0].Before)
	})
}

func TestThreePlayerGameIsRatedWhenItEnds(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		stored := createResignedMatch(t, s, playMoves(newSeatedMatch(engine.Trio, ann, bob, cat), "a1 a2 a3"), bob)
		assert.Empty(t, stored.Ratings)
		stored.Match = must(stored.Match.LeaveChat(ann, startTime))
		require.NoError(t, s.Save(t.Context(), stored, nil))
		assert.Equal(t, []int{1376, 1376, 1747}, listRatingPoints(stored))
		games := must(s.LoadHistory(t.Context(), bob, 0, 5)).Games
		require.Len(t, games, 1)
		assert.Equal(t, &stored.Ratings[1], games[0].RatingChange)
	})
}

func TestConcurrentResultsNeitherDeadlockNorMiscount(t *testing.T) {
	const accountCount, workerCount, gamesPerWorker = 9, 10, 8
	forEachStore(t, func(t *testing.T, s *store.Store) {
		var lastSeed, expectedResultCount atomic.Uint64
		runConcurrently(workerCount, func() {
			rng := rand.New(rand.NewPCG(lastSeed.Add(1), 0))
			for range gamesPerWorker {
				var people []match.Person
				for _, n := range rng.Perm(accountCount)[:3] {
					people = append(people, withCommunity(withPersona(newWebPerson(n), match.PersonaID(rng.IntN(2)), ""), match.CommunityID(fmt.Sprint(rng.IntN(3))), "P"))
				}
				m, moves := newSeatedMatch(engine.Classic, people[:2]...), classicWinMoves
				if rng.IntN(4) == 0 {
					m, moves = newSeatedMatch(engine.Trio, people...), trioWinMoves
				}
				stored := createMatch(t, s, newStoredMatch(m))
				stored.Match = playMoves(m, moves)
				expectedResultCount.Add(uint64(len(m.Players)))
				assert.NoError(t, s.Save(t.Context(), stored, newStoredMatch(stored.Match.StartRematch(timeControl, startTime, rng))))
			}
		})
		actualResultCount := 0
		for n := range 2 * accountCount {
			person := withPersona(newWebPerson(n/2), match.PersonaID(n%2), "")
			actualResultCount += loadStats(t, s, person).TotalTally().GameCount()
			assert.Len(t, must(s.LoadHistory(t.Context(), person, 0, 1000)).Games, loadStats(t, s, person).TotalTally().GameCount())
			for _, communityID := range []match.CommunityID{"", "0", "1", "2"} {
				leaderboard := must(s.LoadLeaderboard(t.Context(), communityID, engine.Classic.ID, person, 100))
				assert.Len(t, leaderboard.TopStandings, leaderboard.PlayerCount)
				assert.True(t, leaderboard.OwnStanding == nil || slices.Contains(leaderboard.TopStandings, *leaderboard.OwnStanding), "OwnStanding must equal its row in TopStandings")
			}
		}
		assert.EqualValues(t, expectedResultCount.Load(), actualResultCount)
	})
}

func formatLeaderboard(t *testing.T, s *store.Store, communityID match.CommunityID, viewer match.Person, size int) (lines []string) {
	t.Helper()
	leaderboard := must(s.LoadLeaderboard(t.Context(), communityID, engine.Classic.ID, viewer, size))
	for _, line := range leaderboard.TopStandings {
		lines = append(lines, fmt.Sprintf("%d %s %.0f", line.Rank, line.Name, line.Points))
	}
	if leaderboard.OwnStanding != nil {
		lines = append(lines, fmt.Sprintf("%s is %d of %d", leaderboard.OwnStanding.Name, leaderboard.OwnStanding.Rank, leaderboard.PlayerCount))
	}
	return lines
}

func TestLeaderboardNamesOnlyMembersAndOptedInPlayers(t *testing.T) {
	forEachStore(t, func(t *testing.T, s *store.Store) {
		catPersona := withPersona(cat, 4, "Hero")
		recordWin(t, s, withCommunity(ann, "x", "Annie"), withCommunity(bob, "x", "Bobby"))
		recordWin(t, s, withCommunity(catPersona, "y", "Hero"), newWebPerson(1))
		assert.Equal(t, []string{"1 Annie 1662", "2 Bobby 1338", "Bobby is 2 of 2"}, formatLeaderboard(t, s, "x", bob, 10))
		assert.Equal(t, []string{"1 Annie 1662", "2 Bobby 1338"}, formatLeaderboard(t, s, "x", catPersona, 10))
		assert.ElementsMatch(t, []string{"1  1662", "1  1662", "3  1338", "3 Bobby 1338", "Bobby is 3 of 4"}, formatLeaderboard(t, s, "", bob, 10))
		updateProfile(t, s, cat, func(p *profile.Profile) { p.Settings.OnGlobalLeaderboard = true })
		assert.ElementsMatch(t, []string{"1  1662", "1 Hero 1662", "Bobby is 3 of 4"}, formatLeaderboard(t, s, "", bob, 2))
		for _, line := range must(s.LoadLeaderboard(t.Context(), "", engine.Classic.ID, match.Person{}, 10)).TopStandings {
			assert.Contains(t, []match.Person{{}, catPersona}, line.Person)
		}

		recordWin(t, s, withCommunity(bob, "y", "Robert"), ann)
		assert.Equal(t, []string{"1 Bobby 1567", "2 Annie 1433"}, formatLeaderboard(t, s, "x", cat, 10))
		finishMatch(t, s, newSeatedMatch(engine.Misere, withCommunity(ann, "y", "Anne"), cat), classicWinMoves)
		assert.Equal(t, []string{"1 Hero 1662", "2 Robert 1567", "3 Anne 1433"}, formatLeaderboard(t, s, "y", cat, 10))
		assert.Empty(t, formatLeaderboard(t, s, "z", ann, 10))
	})
}

func TestEstablishedRatingRanksAboveProvisional(t *testing.T) {
	storetest.ForEachDialect(t, func(t *testing.T, url string) {
		s := openTestStore(t, url)
		recordWin(t, s, ann, bob)
		execSQL(t, url, "UPDATE ratings SET deviation = 50 WHERE player = 'telegram:2'")
		recordWin(t, s, ann, bob)
		leaderboard := must(s.LoadLeaderboard(t.Context(), "", engine.Classic.ID, ann, 1))
		assert.False(t, leaderboard.TopStandings[0].IsProvisional())
		assert.Less(t, leaderboard.TopStandings[0].Points, leaderboard.OwnStanding.Points)
		assert.Equal(t, 2, leaderboard.OwnStanding.Rank)
	})
}
