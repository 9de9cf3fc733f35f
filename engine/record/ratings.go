package record

import (
	"cmp"
	"math"
	"slices"
	"time"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/rating"
)

// MaxRatedGamesPerDay is the number of games between two accounts that are rated in one UTC day.
const MaxRatedGamesPerDay = 3

// IsRateable reports whether m may be rated, subject to IncrementDailyCounts. recordCount is the number of m's personas
// that have a record and have not been deleted.
func IsRateable(m match.Match, recordCount int) bool {
	return recordCount == len(m.Players) && m.IsRateable()
}

// AccountPair is two accounts in ascending order.
type AccountPair struct {
	Low  match.PlayerID `gorm:"column:low;primaryKey"`
	High match.PlayerID `gorm:"column:high;primaryKey"`
}

// ListAccountPairs returns every pair of the accounts in results. They are sorted, so that transactions
// lock rows in the same order.
func ListAccountPairs(m match.Match, results []SeatResult) (pairs []AccountPair) {
	var accounts []match.PlayerID
	for _, result := range results {
		accounts = append(accounts, m.Player(result.Seat).ID)
	}
	slices.Sort(accounts)
	accounts = slices.Compact(accounts)
	for i, low := range accounts {
		for _, high := range accounts[i+1:] {
			pairs = append(pairs, AccountPair{low, high})
		}
	}
	return pairs
}

// DailyRatedGameCount is the number of a pair's rated games on the last day that had one.
type DailyRatedGameCount struct {
	Day        int64 `gorm:"column:day"`
	RatedCount int   `gorm:"column:rated"`
}

// ToUnixDay returns the number of UTC days from 1970 to t, which is the unit of DailyRatedGameCount.Day.
func ToUnixDay(t time.Time) int64 { return t.Unix() / (24 * 60 * 60) }

// IncrementDailyCounts returns counts, one for each pair in a game, after that game ends at now. If any pair would
// exceed MaxRatedGamesPerDay, the game is unrated, and it returns nil and false.
func IncrementDailyCounts(counts []DailyRatedGameCount, now time.Time) (updated []DailyRatedGameCount, isRated bool) {
	for _, count := range counts {
		if today := ToUnixDay(now); today > count.Day {
			count = DailyRatedGameCount{Day: today}
		}
		if count.RatedCount++; count.RatedCount > MaxRatedGamesPerDay {
			return nil, false
		}
		updated = append(updated, count)
	}
	return updated, true
}

// RatingState is a persona's rating in one game, with its rated results. It is zero before the first.
type RatingState struct {
	rating.Rating
	match.Tally
	RatedAtMillis int64 `gorm:"column:rated_at"`
}

// ComputeRatings applies m, which ended at now, to states. All three slices have one element per seat.
// Players are compared pairwise, so two who lost to a third have drawn with each other.
func ComputeRatings(m match.Match, states []RatingState, now time.Time) (updated []RatingState, changes []rating.Change) {
	before := slices.Repeat([]rating.Rating{rating.Initial}, len(states))
	for i, state := range states {
		if state.GameCount() > 0 {
			before[i] = state.ApplyIdleTime(now.Sub(time.UnixMilli(state.RatedAtMillis)))
		}
	}
	computeNetWins := func(seat engine.Seat) int { return m.ComputeTally(seat).Wins - m.ComputeTally(seat).Losses }
	for seat := range m.Seats {
		var results []rating.Result
		for other := range m.Seats {
			if other != seat {
				score := float64(1+cmp.Compare(computeNetWins(seat), computeNetWins(other))) / 2
				results = append(results, rating.Result{Opponent: before[other-engine.First], Score: score})
			}
		}
		i := seat - engine.First
		changes = append(changes, rating.Change{Before: before[i], After: before[i].ApplyResults(results...)})
		updated = append(updated, RatingState{changes[i].After, states[i].Add(m.ComputeTally(seat)), now.UnixMilli()})
	}
	return updated, changes
}

// GameRating is a rating in Game, with the tally of its rated results.
type GameRating struct {
	Game engine.GameID
	rating.Rating
	match.Tally
}

// GlobalCommunity is the community of all rated personas.
const GlobalCommunity match.CommunityID = "everyone"

// ListCommunities returns the communities whose leaderboards person joins by finishing a rated game.
func ListCommunities(person match.Person) []match.CommunityID {
	if person.CommunityID == "" {
		return []match.CommunityID{GlobalCommunity}
	}
	return []match.CommunityID{GlobalCommunity, person.CommunityID}
}

// ComputeLeaderboardScore returns the sort key of r on a leaderboard: its rounded points, with every established
// rating above every provisional one.
func ComputeLeaderboardScore(r rating.Rating) int {
	const establishedOffset = 1_000_000
	if r.IsProvisional() {
		return int(math.Round(r.Points))
	}
	return int(math.Round(r.Points)) + establishedOffset
}

// Leaderboard ranks one game's players by ComputeLeaderboardScore.
type Leaderboard struct {
	TopStandings []Standing
	// OwnStanding is the viewer's standing, or nil if they have none.
	OwnStanding *Standing
	PlayerCount int
}

// Standing is one row of a Leaderboard. Equal scores share a Rank.
type Standing struct {
	Rank int
	// Person is zero if the viewer may not see the name.
	match.Person
	GameRating
}

// RankStandings returns top, the highest standings in community, sorted and ranked. In GlobalCommunity, it clears a
// standing's Person unless the account is viewer or hasOptedIn returns true for it.
func RankStandings(top []Standing, community match.CommunityID, viewer match.PlayerID, hasOptedIn func(match.PlayerID) bool) []Standing {
	ranked := slices.SortedFunc(slices.Values(top), func(a, b Standing) int {
		return cmp.Or(cmp.Compare(ComputeLeaderboardScore(b.Rating), ComputeLeaderboardScore(a.Rating)), cmp.Compare(NewPlayerKey(b.Person), NewPlayerKey(a.Person)))
	})
	for i, standing := range ranked {
		if ranked[i].Rank = i + 1; i > 0 && ComputeLeaderboardScore(standing.Rating) == ComputeLeaderboardScore(ranked[i-1].Rating) {
			ranked[i].Rank = ranked[i-1].Rank
		}
		if community == GlobalCommunity && standing.ID != viewer && !hasOptedIn(standing.ID) {
			ranked[i].Person = match.Person{}
		}
	}
	return ranked
}
