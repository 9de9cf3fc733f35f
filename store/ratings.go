package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/engine"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// ratingIndex holds all the ratings and leaderboard memberships of some personas. Each key is its row
// with only the primary key set.
type ratingIndex struct {
	ratings map[schema.Rating]schema.Rating
	members map[schema.Member]schema.Member
}

func newRatingIndex() ratingIndex {
	return ratingIndex{map[schema.Rating]schema.Rating{}, map[schema.Member]schema.Member{}}
}

func (r ratingIndex) putRows(ratings []schema.Rating, members []schema.Member) {
	for _, row := range ratings {
		r.ratings[schema.Rating{Player: row.Player, Game: row.Game}] = row
	}
	for _, row := range members {
		r.members[schema.Member{Player: row.Player, Community: row.Community}] = row
	}
}

// applyMatch updates r with the rated match m. It returns the updated rows, and each seat's rating change.
func (r ratingIndex) applyMatch(m match.Match, now time.Time) (ratings []schema.Rating, members []schema.Member, changes []rating.Change) {
	var states []record.RatingState
	for _, player := range m.Players {
		key := schema.Rating{Player: record.NewPlayerKey(player.Person), Game: m.Game}
		ratings, states = append(ratings, key), append(states, r.ratings[key].RatingState)
		for _, community := range record.ListCommunities(player.Person) {
			members = append(members, schema.Member{Player: key.Player, Community: community, Name: sanitizeText(player.Name)})
		}
	}
	states, changes = record.ComputeRatings(m, states, now)
	for i, state := range states {
		ratings[i].RatingState = state
	}
	r.putRows(ratings, members)
	return ratings, members, changes
}

// computeStandings joins the memberships with the ratings.
func (r ratingIndex) computeStandings() (standings []schema.LeaderboardEntry) {
	ratingsByPlayer := map[record.PlayerKey][]schema.Rating{}
	for _, row := range r.ratings {
		ratingsByPlayer[row.Player] = append(ratingsByPlayer[row.Player], row)
	}
	for member := range r.members {
		for _, row := range ratingsByPlayer[member.Player] {
			standings = append(standings, schema.LeaderboardEntry{
				Player: row.Player, Community: member.Community, Game: row.Game, Score: record.ComputeLeaderboardScore(row.Rating),
			})
		}
	}
	return standings
}

// updateRatings saves the ratings of m's players, and their standings on every leaderboard.
func updateRatings(tx *gorm.DB, m match.Match, now time.Time) ([]rating.Change, error) {
	var keys []record.PlayerKey
	for _, player := range m.Players {
		keys = append(keys, record.NewPlayerKey(player.Person))
	}
	var oldRatings []schema.Rating
	var oldMembers []schema.Member
	var oldStandings []schema.LeaderboardEntry
	for _, dest := range []any{&oldMembers, &oldRatings, &oldStandings} {
		if err := tx.Where("player IN ?", keys).Find(dest).Error; err != nil {
			return nil, err
		}
	}
	index := newRatingIndex()
	index.putRows(oldRatings, oldMembers)
	ratings, members, changes := index.applyMatch(m, now)
	standings := index.computeStandings()
	if err := upsertRows(tx, ratings...); err != nil {
		return nil, err
	}
	if err := insertMembers(tx, m, members, oldMembers); err != nil {
		return nil, err
	}
	if err := upsertRows(tx, subtractRows(standings, oldStandings)...); err != nil {
		return nil, err
	}
	return changes, updateScoreCounts(tx, oldStandings, standings)
}

// insertMembers inserts the members that are not among oldMembers. The names in m may be outdated, so only a
// nickname is taken from it.
func insertMembers(tx *gorm.DB, m match.Match, members, oldMembers []schema.Member) error {
	for _, member := range members {
		if slices.ContainsFunc(oldMembers, func(old schema.Member) bool { return old.Player == member.Player && old.Community == member.Community }) {
			continue
		}
		if !slices.ContainsFunc(m.Players, func(p match.Player) bool {
			return p.HasNickname && p.CommunityID == member.Community && record.NewPlayerKey(p.Person) == member.Player
		}) {
			if _, err := scanRow(tx.Raw("SELECT name FROM players WHERE id = ?", member.Player), &member.Name); err != nil {
				return err
			}
		}
		if err := upsertRows(tx, member); err != nil {
			return err
		}
	}
	return nil
}

// diffScoreCounts returns the nonzero changes of the score counts from standings before to after. They
// are sorted, so that transactions lock rows in the same order.
func diffScoreCounts(before, after []schema.LeaderboardEntry) (rows []schema.ScoreCount) {
	deltas := map[schema.ScoreCount]int{}
	for delta, standings := range map[int][]schema.LeaderboardEntry{-1: before, 1: after} {
		for _, standing := range standings {
			deltas[schema.ScoreCount{Community: standing.Community, Game: standing.Game, Score: standing.Score}] += delta
		}
	}
	for _, row := range slices.SortedFunc(maps.Keys(deltas), func(a, b schema.ScoreCount) int {
		return cmp.Or(cmp.Compare(a.Community, b.Community), cmp.Compare(a.Game, b.Game), cmp.Compare(a.Score, b.Score))
	}) {
		if row.PlayerCount = deltas[row]; row.PlayerCount != 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// updateScoreCounts keeps a row whose count reaches 0, because deleting a row that other transactions
// are waiting to insert can deadlock MySQL.
func updateScoreCounts(tx *gorm.DB, before, after []schema.LeaderboardEntry) error {
	for _, delta := range diffScoreCounts(before, after) {
		if err := tx.Exec("INSERT INTO rungs (community, game, score, players) VALUES (?, ?, ?, ?)"+
			dialect.UpsertClause(tx, "community, game, score", "players = rungs.players + ?"),
			delta.Community, delta.Game, delta.Score, delta.PlayerCount, delta.PlayerCount).Error; err != nil {
			return err
		}
	}
	return nil
}

// leaderboardRow is a standing joined with its rating, its name and its account's profile.
type leaderboardRow struct {
	Rating       schema.Rating `gorm:"embedded"`
	Name         string        `gorm:"column:name"`
	Universe     string        `gorm:"column:universe"`
	ProfileState string        `gorm:"column:profile"`
}

// LoadLeaderboard returns the top size standings of community in game, and that of viewer. An empty
// community selects the global leaderboard.
func (s *Store) LoadLeaderboard(ctx context.Context, community match.CommunityID, game engine.GameID, viewer match.Person, size int) (record.Leaderboard, error) {
	community = cmp.Or(community, record.GlobalCommunity)
	var topRows, viewerRows []leaderboardRow
	var playerCount, aboveViewerCount int
	if err := s.withConn(ctx, func(db *gorm.DB) (err error) {
		newQuery := func() *gorm.DB { return db.Where("community = ? AND game = ?", community, game) }
		if topRows, err = queryLeaderboardRows(db, newQuery().Model(&schema.LeaderboardEntry{}).Order("score DESC, player DESC").Limit(max(size, 0))); err != nil {
			return err
		}
		// The viewer's row is not read from standings, where PostgreSQL may scan the whole leaderboard's index for it.
		viewerQuery := newQuery().Table("members JOIN ratings USING (player)").Select("player, community, game")
		if viewerRows, err = queryLeaderboardRows(db, viewerQuery.Where("player = ?", record.NewPlayerKey(viewer))); err != nil {
			return err
		}
		viewerScore := 0
		if len(viewerRows) > 0 {
			viewerScore = record.ComputeLeaderboardScore(viewerRows[0].Rating.Rating)
		}
		_, err = scanRow(db.Raw(`SELECT COALESCE(SUM(players), 0), COALESCE(SUM(CASE WHEN score > ? THEN players END), 0)
			FROM rungs WHERE community = ? AND game = ?`, viewerScore, community, game), &playerCount, &aboveViewerCount)
		return err
	}); err != nil {
		return record.Leaderboard{}, fmt.Errorf("load the leaderboard of %s: %w", community, err)
	}
	top, profileStates := make([]record.Standing, len(topRows)), map[match.PlayerID]string{}
	for i, row := range topRows {
		top[i] = row.toStanding(0)
		profileStates[top[i].ID] = row.ProfileState
	}
	leaderboard := record.Leaderboard{PlayerCount: playerCount}
	leaderboard.TopStandings = record.RankStandings(top, community, viewer.ID, func(account match.PlayerID) bool {
		return decodeProfile(account, profileStates[account]).Settings.OnGlobalLeaderboard
	})
	if len(viewerRows) > 0 {
		leaderboard.OwnStanding = new(viewerRows[0].toStanding(1 + aboveViewerCount))
	}
	return leaderboard, nil
}

func queryLeaderboardRows(db, standingsQuery *gorm.DB) (rows []leaderboardRow, err error) {
	err = db.Raw(`SELECT r.*, m.name, p.universe, COALESCE(f.state, '') AS profile FROM (?) s
		JOIN ratings r ON r.player = s.player AND r.game = s.game
		JOIN members m ON m.player = s.player AND m.community = s.community
		JOIN players p ON p.id = s.player
		LEFT JOIN profiles f ON f.id = COALESCE(NULLIF(p.owner, ''), p.id)`, standingsQuery).Find(&rows).Error
	return rows, err
}

func (r leaderboardRow) toStanding(rank int) record.Standing {
	return record.Standing{Rank: rank, Person: r.Rating.Player.ToPerson(r.Name, r.Universe), GameRating: toGameRating(r.Rating)}
}

func toGameRating(row schema.Rating) record.GameRating {
	return record.GameRating{Game: row.Game, Rating: row.Rating, Tally: row.Tally}
}
