package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/engine"
	"noughts/engine/cpu"
	"noughts/engine/match"
	"noughts/engine/rating"
	"noughts/engine/record"
	"noughts/store/internal/schema"
)

// LoadStats returns the stats of person's persona, which are empty if it has never played.
func (s *Store) LoadStats(ctx context.Context, person match.Person) (record.Stats, error) {
	return s.loadStats(ctx, person, record.SummaryLength)
}

func (s *Store) loadStats(ctx context.Context, person match.Person, maxOpponents int) (record.Stats, error) {
	stats := record.Stats{Person: person, TallyByLevel: map[cpu.Level]match.Tally{}}
	var player schema.Player
	var levelTotals []schema.Tally
	var ratings []schema.Rating
	if err := s.withConn(ctx, func(db *gorm.DB) (err error) {
		if err := db.Where("id = ?", record.NewPlayerKey(person)).Find(&player).Error; err != nil || player.ID == "" {
			return err
		}
		if err := db.Select("level, SUM(wins) AS wins, SUM(losses) AS losses, SUM(draws) AS draws").
			Where("player = ?", player.ID).Group("level").Find(&levelTotals).Error; err != nil {
			return err
		}
		if stats.OpponentTallies, err = queryOpponentTallies(db, player.ID, maxOpponents); err != nil {
			return err
		}
		return db.Where("player = ?", player.ID).Order("wins + losses + draws DESC, game").Find(&ratings).Error
	}); err != nil {
		return record.Stats{}, fmt.Errorf("load the stats of %s: %w", person.ID, err)
	}
	stats.Streak, stats.BestStreak, stats.Version, stats.RecentOutcomes = player.Streak, player.BestStreak, player.Version, player.RecentOutcomes()
	for _, total := range levelTotals {
		stats.AddTally(total.Level, total.Tally)
	}
	for _, row := range ratings {
		stats.Ratings = append(stats.Ratings, toGameRating(row))
	}
	return stats, nil
}

type opponentRow struct {
	Opponent record.PlayerKey `gorm:"column:opponent"`
	Name     string           `gorm:"column:name"`
	Universe string           `gorm:"column:universe"`
	match.Tally
}

func queryOpponentTallies(db *gorm.DB, key record.PlayerKey, limit int) ([]record.OpponentTally, error) {
	var rows []opponentRow
	// The tally under this key is against all Anonymous players, so it is no head-to-head score.
	anonymousKey := record.NewPlayerKey(match.Person{Persona: match.AnonymousPersona})
	err := db.Raw(`SELECT t.*, COALESCE(p.name, '') AS name, COALESCE(p.universe, '') AS universe FROM (
			SELECT opponent, wins, losses, draws FROM tallies WHERE player = ? AND level = '' AND opponent NOT IN ('', ?)
			ORDER BY wins + losses + draws DESC, opponent LIMIT ?
		) t LEFT JOIN players p ON p.id = t.opponent
		ORDER BY wins + losses + draws DESC, opponent`, key, anonymousKey, limit).Find(&rows).Error
	return toOpponentTallies(rows), err
}

func toOpponentTallies(rows []opponentRow) (opponents []record.OpponentTally) {
	for _, row := range rows {
		opponents = append(opponents, record.OpponentTally{Person: row.Opponent.ToPerson(row.Name, row.Universe), Tally: row.Tally})
	}
	return opponents
}

// ResetStats clears the stats of person's persona, but not its ratings or history. It returns ErrConflict
// if the stats are no longer at version.
func (s *Store) ResetStats(ctx context.Context, person match.Person, version int) error {
	return s.transact(ctx, func(tx *gorm.DB) error { return resetStats(tx, record.NewPlayerKey(person), version) })
}

func resetStats(tx *gorm.DB, key record.PlayerKey, version int) error {
	if err := checkRowsAffected(tx.Exec(`UPDATE players SET streak = 0, best_streak = 0, form = '', version = version + 1
		WHERE id = ? AND version = ?`, key, version)); err != nil {
		return err
	}
	return tx.Where("player = ?", key).Delete(&schema.Tally{}).Error
}

// historyRow is a schema.HistoryEntry joined with its match's document.
type historyRow struct {
	MatchID match.ID `gorm:"column:id"`
	State   string   `gorm:"column:state"`
	EndedAt int64    `gorm:"column:ended_at"`
}

// LoadHistory returns a page of the games of person's persona. pageIndex is clamped to the existing pages.
func (s *Store) LoadHistory(ctx context.Context, person match.Person, pageIndex, pageSize int) (history record.History, err error) {
	var rows []historyRow
	key, pageSize := record.NewPlayerKey(person), max(pageSize, 1)
	if err := s.withConn(ctx, func(db *gorm.DB) error {
		var player schema.Player
		if err := db.Where("id = ?", key).Find(&player).Error; err != nil {
			return err
		}
		history.PageCount = 1 + max(player.GameCount-1, 0)/pageSize
		history.PageIndex = min(max(pageIndex, 0), history.PageCount-1)
		maxNumber := player.GameCount - history.PageIndex*pageSize
		return db.Raw(`SELECT m.id, m.state, h.ended_at FROM history h JOIN matches m ON m.id = h.match_id
			WHERE h.player = ? AND h.number > ? AND h.number <= ? ORDER BY h.number DESC`, key, max(maxNumber-pageSize, 0), maxNumber).Find(&rows).Error
	}); err != nil {
		return history, fmt.Errorf("load the history of %s: %w", person.ID, err)
	}
	history.Games = decodeHistory(key, rows)
	return history, nil
}

// LoadRatingTrend returns the latest rating changes of person's persona in game, oldest first.
func (s *Store) LoadRatingTrend(ctx context.Context, person match.Person, game engine.GameID) (trend []rating.Change, err error) {
	const maxTrendLength, maxScannedGames = 30, 200
	var rows []historyRow
	key := record.NewPlayerKey(person)
	// The patterns avoid decoding irrelevant matches. No name matches them, because JSON escapes its quotes.
	if err := s.queryRows(ctx, &rows, `SELECT m.id, m.state FROM (
			SELECT match_id, number FROM history WHERE player = ? ORDER BY number DESC LIMIT ?
		) h JOIN matches m ON m.id = h.match_id WHERE m.state LIKE ? AND m.state LIKE ? ORDER BY h.number DESC LIMIT ?`,
		key, maxScannedGames, `%"game":"`+game+`"%`, `%"ratings":%`, maxTrendLength); err != nil {
		return nil, fmt.Errorf("load the ratings of %s: %w", person.ID, err)
	}
	for _, entry := range slices.Backward(decodeHistory(key, rows)) {
		if entry.RatingChange != nil {
			trend = append(trend, *entry.RatingChange)
		}
	}
	return trend, nil
}

// decodeHistory omits a damaged match.
func decodeHistory(key record.PlayerKey, rows []historyRow) (entries []record.HistoryEntry) {
	for _, row := range rows {
		stored, err := decodeMatch(schema.Match{ID: row.MatchID, State: row.State})
		if err != nil {
			continue
		}
		// The seat may be missing, because Erase clears an account's seats before it deletes its history.
		if i := slices.IndexFunc(stored.Match.Players, func(p match.Player) bool { return record.NewPlayerKey(p.Person) == key }); i >= 0 {
			seat := engine.First + engine.Seat(i)
			entries = append(entries, record.NewHistoryEntry(stored.ID, stored.Match, seat, stored.Ratings, time.UnixMilli(row.EndedAt)))
		}
	}
	return entries
}

// HasPlayedMatch reports whether match id is in the history of person's persona.
func (s *Store) HasPlayedMatch(ctx context.Context, person match.Person, id match.ID) (bool, error) {
	var keys []record.PlayerKey
	err := s.queryRows(ctx, &keys, "SELECT player FROM history WHERE match_id = ?", id)
	return slices.Contains(keys, record.NewPlayerKey(person)), err
}
