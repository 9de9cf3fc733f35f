package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// updateRecords applies the changes since stored.savedSnapshot to the records, and sets stored.Ratings and
// stored.HeadToHeadTally. Every transaction locks in the same order: the match, players, pairs, score counts.
func updateRecords(tx *gorm.DB, stored *StoredMatch, now time.Time) error {
	if err := updateParticipants(tx, stored); err != nil {
		return err
	}
	m, results := stored.Match, record.ListSeatResults(stored.Match, stored.savedSnapshot)
	recordCount, err := updatePlayers(tx, stored, results, now)
	if err != nil {
		return err
	}
	if m.Result.IsCounted() {
		isRated, err := updatePairs(tx, record.ListAccountPairs(m, results), record.IsRateable(m, recordCount), now)
		if isRated && err == nil {
			stored.Ratings, err = updateRatings(tx, m, now)
		}
		if err != nil {
			return err
		}
	}
	if record.HasHeadToHead(m, results) {
		totals := make([]match.Tally, len(results))
		for i, result := range results {
			if totals[i], err = loadTally(tx, result.TallyKey); err != nil {
				return err
			}
		}
		stored.HeadToHeadTally = record.ComputeHeadToHead(results, totals)
	}
	return nil
}

func updateParticipants(tx *gorm.DB, stored *StoredMatch) error {
	for _, account := range stored.savedSnapshot.Accounts {
		if account == "" {
			continue
		}
		if err := tx.Exec("DELETE FROM engagements WHERE player = ? AND match_id = ?", account, stored.ID).Error; err != nil {
			return err
		}
	}
	for _, participant := range record.ListParticipants(stored.Match) {
		if err := tx.Exec("INSERT INTO engagements (player, match_id, phase) VALUES (?, ?, ?)",
			participant.Account, stored.ID, participant.Phase).Error; err != nil {
			return err
		}
	}
	// A change of name during a challenge is detected by comparison with this row.
	for seat, player := range stored.Match.People {
		if stored.Match.Phase == match.PhaseChallenge && player.Persona == 0 && player.ID != match.ErasedPlayerID && stored.savedSnapshot.Accounts[seat] == "" {
			return touchPlayer(tx, player.Person)
		}
	}
	return nil
}

// updatePlayers saves the new results. It locks every persona with an outcome, including one that was
// eliminated earlier and has yet to be rated, and returns how many of those have a record.
func updatePlayers(tx *gorm.DB, stored *StoredMatch, results []record.SeatResult, now time.Time) (recordCount int, err error) {
	for _, result := range results {
		if stored.savedSnapshot.Phase != match.PhasePlaying {
			if err := touchPlayer(tx, stored.Match.Player(result.Seat).Person); err != nil {
				return 0, err
			}
		}
		if result.Outcome == "" {
			continue
		}
		counters, hasRecord, err := lockPlayer(tx, result.Player)
		if err == nil && hasRecord {
			if recordCount++; result.IsNew {
				err = saveResult(tx, stored.ID, result, counters.AddResult(result), now)
			}
		}
		if err != nil {
			return 0, err
		}
	}
	return recordCount, nil
}

func saveResult(tx *gorm.DB, id match.ID, result record.SeatResult, counters record.Counters, now time.Time) error {
	if err := tx.Exec("UPDATE players SET streak = ?, best_streak = ?, form = ?, games = ?, version = ? WHERE id = ?",
		counters.Streak, counters.BestStreak, counters.EncodedOutcomes, counters.GameCount, counters.Version, result.Player).Error; err != nil {
		return err
	}
	if err := tx.Exec("INSERT INTO history (player, number, match_id, ended_at) VALUES (?, ?, ?, ?)",
		result.Player, counters.GameCount, id, now.UnixMilli()).Error; err != nil {
		return err
	}
	return addTally(tx, result.TallyKey, result.Tally)
}

func addTally(tx *gorm.DB, key record.TallyKey, tally match.Tally) error {
	if tally.GameCount() == 0 {
		return nil
	}
	return tx.Exec("INSERT INTO tallies (player, level, opponent, wins, losses, draws) VALUES (?, ?, ?, ?, ?, ?)"+
		dialect.UpsertClause(tx, "player, level, opponent", "wins = tallies.wins + ?, losses = tallies.losses + ?, draws = tallies.draws + ?"),
		key.Player, key.Level, key.Opponent, tally.Wins, tally.Losses, tally.Draws, tally.Wins, tally.Losses, tally.Draws).Error
}

func loadTally(db *gorm.DB, key record.TallyKey) (tally match.Tally, err error) {
	_, err = scanRow(db.Raw("SELECT wins, losses, draws FROM tallies WHERE player = ? AND level = ? AND opponent = ?",
		key.Player, key.Level, key.Opponent), &tally.Wins, &tally.Losses, &tally.Draws)
	return tally, err
}

// updatePairs records that each of pairs has finished a game. If the game isRateable, it also counts it
// against their daily limits, and reports whether it is rated.
func updatePairs(tx *gorm.DB, pairs []record.AccountPair, isRateable bool, now time.Time) (isRated bool, err error) {
	rows, counts := make([]schema.OpponentPair, len(pairs)), make([]record.DailyRatedGameCount, len(pairs))
	for i, pair := range pairs {
		rows[i].AccountPair = pair
		if err = lockPair(tx, &rows[i]); err == nil && isRateable && rows[i].Day == 0 {
			err = restorePairCount(tx, &rows[i], now)
		}
		if counts[i] = rows[i].DailyRatedGameCount; err != nil {
			return false, err
		}
	}
	if counts, isRated = record.IncrementDailyCounts(counts, now); !isRateable || !isRated {
		return false, nil
	}
	for i := range rows {
		rows[i].DailyRatedGameCount = counts[i]
	}
	return true, upsertRows(tx, rows...)
}

// lockPair locks and loads row. It inserts the row if the two accounts have never played each other.
func lockPair(tx *gorm.DB, row *schema.OpponentPair) error {
	found, err := scanRow(tx.Raw("SELECT day, rated FROM pairs WHERE low = ? AND high = ?"+dialect.ForUpdateClause(tx),
		row.Low, row.High), &row.Day, &row.RatedCount)
	if err != nil || found {
		return err
	}
	return insertAndLock(tx, row)
}

// HavePlayedTogether reports whether accounts a and b have finished a game together. It ignores games
// played anonymously, because the answer would identify the player.
func (s *Store) HavePlayedTogether(ctx context.Context, a, b match.PlayerID) (bool, error) {
	var rows []schema.OpponentPair
	err := s.findRows(ctx, &rows, "low = ? AND high = ?", min(a, b), max(a, b))
	return len(rows) > 0, err
}
