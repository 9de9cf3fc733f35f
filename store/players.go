package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"noughts/engine/match"
	"noughts/engine/record"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// historyDeleteBatchSize is the number of history rows that one transaction deletes.
const historyDeleteBatchSize = 500

// newPersonKey returns person's account ID or, if that is unknown, "PLATFORM@HANDLE".
func newPersonKey(platform string, person match.Person) string {
	if person.ID != "" || person.Handle == "" {
		return string(person.ID)
	}
	return sanitizeText(platform + "@" + strings.ToLower(person.Handle))
}

func parsePlatform(account match.PlayerID) string {
	platform, _, _ := strings.Cut(string(account), ":")
	return platform
}

func newPlayerRow(person match.Person) schema.Player {
	row := schema.Player{
		ID: record.NewPlayerKey(person), Platform: parsePlatform(person.ID), SeenAt: time.Now().UnixMilli(),
		Name: sanitizeText(person.Name), Universe: sanitizeText(person.Universe), Handle: sanitizeText(strings.ToLower(person.Handle)),
	}
	if person.Persona != 0 {
		row.Owner, row.Handle = person.ID, ""
	}
	return row
}

// touchPlayer records that person was seen now, and inserts their row if it is missing. Only SaveIdentity changes the
// names in an existing row, because those of person may be as old as a match.
func touchPlayer(tx *gorm.DB, person match.Person) error {
	row := newPlayerRow(person)
	if result := tx.Exec("UPDATE players SET seen_at = ? WHERE id = ?", row.SeenAt, row.ID); result.Error != nil || result.RowsAffected > 0 {
		return result.Error
	}
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&row).Error
}

// lockPlayer locks the row of key and returns its counters. A deleted or missing persona has no record.
func lockPlayer(tx *gorm.DB, key record.PlayerKey) (counters record.Counters, hasRecord bool, err error) {
	var isDeleted bool
	found, err := scanRow(tx.Raw("SELECT deleted, streak, best_streak, form, games, version FROM players WHERE id = ?"+dialect.ForUpdateClause(tx), key),
		&isDeleted, &counters.Streak, &counters.BestStreak, &counters.EncodedOutcomes, &counters.GameCount, &counters.Version)
	return counters, found && !isDeleted, err
}

// FindPersonByHandle returns the account that was most recently seen with handle, or ErrNotFound.
func (s *Store) FindPersonByHandle(ctx context.Context, platform, handle string) (match.Person, error) {
	var player schema.Player
	err := s.withConn(ctx, func(db *gorm.DB) error {
		return db.Where("platform = ? AND handle = ? AND handle <> ''", platform, sanitizeText(strings.ToLower(handle))).
			Order("seen_at DESC").Take(&player).Error
	})
	return match.Person{ID: match.PlayerID(player.ID), Name: player.Name, Handle: player.Handle}, err
}

// LoadAccount returns account id with its last seen name and handle, which are empty if it was never seen.
func (s *Store) LoadAccount(ctx context.Context, id match.PlayerID) (match.Person, error) {
	var player schema.Player
	err := s.findRows(ctx, &player, "id = ?", id)
	return match.Person{ID: id, Name: player.Name, Handle: player.Handle}, err
}

// listPersonas returns the rows of account's personas, with the default persona last.
func (s *Store) listPersonas(ctx context.Context, account match.PlayerID) (players []schema.Player, err error) {
	err = s.queryRows(ctx, &players, "SELECT * FROM players WHERE id = ? OR owner = ? AND owner <> '' ORDER BY owner DESC, id", account, account)
	return players, err
}

// DeletePersona deletes a named persona's stats, history, ratings and standings. Its opponents keep
// theirs. After an interruption, another call completes the deletion.
func (s *Store) DeletePersona(ctx context.Context, person match.Person) error {
	if person.Persona <= 0 {
		return fmt.Errorf("persona %d of %s is not a named persona, and cannot be deleted", person.Persona, person.ID)
	}
	if err := s.deleteRecords(ctx, newPlayerRow(person)); err != nil {
		return fmt.Errorf("delete a persona of %s: %w", person.ID, err)
	}
	return nil
}

// deleteRecords deletes all of player's rows except that in the players table, which it marks as deleted.
func (s *Store) deleteRecords(ctx context.Context, player schema.Player) error {
	if err := s.transact(ctx, func(tx *gorm.DB) error {
		if err := insertAndLock(tx, &player); err != nil {
			return err
		}
		if err := resetStats(tx, player.ID, player.Version); err != nil {
			return err
		}
		var standings []schema.LeaderboardEntry
		if err := tx.Where("player = ?", player.ID).Find(&standings).Error; err != nil {
			return err
		}
		for _, model := range []any{&schema.Rating{}, &schema.Member{}, &schema.LeaderboardEntry{}} {
			if err := tx.Where("player = ?", player.ID).Delete(model).Error; err != nil {
				return err
			}
		}
		if err := tx.Exec("UPDATE players SET deleted = TRUE, games = 0 WHERE id = ?", player.ID).Error; err != nil {
			return err
		}
		return updateScoreCounts(tx, standings, nil)
	}); err != nil {
		return err
	}
	return s.transactInBatches(ctx, func(tx *gorm.DB) (bool, error) {
		var maxNumber int
		if err := tx.Raw("SELECT COALESCE(MAX(number), 0) FROM history WHERE player = ?", player.ID).Scan(&maxNumber).Error; err != nil {
			return false, err
		}
		keptCount := maxNumber - historyDeleteBatchSize
		return keptCount > 0, tx.Where("player = ? AND number > ?", player.ID, keptCount).Delete(&schema.HistoryEntry{}).Error
	})
}
