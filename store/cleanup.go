package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/store/internal/schema"
)

// The methods in this file walk a table by ranges of its primary key. They need no index, which would cost every write,
// and hold a connection for one range at a time.
const (
	// cleanupMatchBatchSize is small because deleting a match takes several statements.
	cleanupMatchBatchSize = 25
	cleanupRowBatchSize   = 200
	// cleanupPause follows each batch, so that presses find the database idle.
	cleanupPause = 10 * time.Millisecond
	// pagePlatform is the platform whose accounts have a NameBinding.
	pagePlatform = "web"
)

func waitForNextBatch(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(cleanupPause):
		return nil
	}
}

// DeleteResultlessMatches examines the next batch of matches whose IDs are between afterID and beforeID, exclusive, and
// returns the last ID in it, or afterID if there is none. It deletes those that have ended without a result, are in
// nobody's history and have no edit left to deliver.
func (s *Store) DeleteResultlessMatches(ctx context.Context, afterID, beforeID match.ID) (lastID match.ID, err error) {
	if err := s.queryRow(ctx, []any{&lastID}, `SELECT COALESCE(MAX(id), 0) FROM (
		SELECT id FROM matches WHERE id > ? AND id < ? ORDER BY id LIMIT ?) batch`, afterID, beforeID, cleanupMatchBatchSize); err != nil || lastID == 0 {
		return afterID, err
	}
	var rows []schema.Match
	err = s.queryRows(ctx, &rows, `SELECT * FROM matches m WHERE id > ? AND id <= ? AND live = FALSE AND wake_at IS NULL
		AND NOT EXISTS (SELECT 1 FROM history h WHERE h.match_id = m.id) ORDER BY id`, afterID, lastID)
	var resultless []StoredMatch
	for _, row := range rows {
		// A damaged row stays, since its result is unknown.
		if stored, err := decodeMatch(row); err == nil && !stored.Match.Result.IsCounted() {
			resultless = append(resultless, stored)
		}
	}
	if err == nil && len(resultless) > 0 {
		err = s.transact(ctx, func(tx *gorm.DB) error { return deleteMatches(tx, resultless) })
	}
	if err != nil {
		return afterID, fmt.Errorf("delete the resultless matches after %d: %w", afterID, err)
	}
	return lastID, waitForNextBatch(ctx)
}

// deleteMatches skips a match that has changed since it was loaded. An ended match has no engagements.
func deleteMatches(tx *gorm.DB, matches []StoredMatch) error {
	for _, stored := range matches {
		result := tx.Exec("DELETE FROM matches WHERE id = ? AND version = ? AND wake_at IS NULL", stored.ID, stored.version)
		err := result.Error
		if result.RowsAffected > 0 {
			err = replaceRows(tx, stored.savedLinks, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// forEachKeyRange calls visit for consecutive ranges (afterKey, lastKey] of keyColumn, the first column of the primary
// key of table.
func (s *Store) forEachKeyRange(ctx context.Context, table, keyColumn string, visit func(afterKey, lastKey string) error) error {
	statement := fmt.Sprintf("SELECT MAX(%[2]s) FROM (SELECT %[2]s FROM %[1]s WHERE %[2]s > ? ORDER BY %[2]s LIMIT %[3]d) batch", table, keyColumn, cleanupRowBatchSize)
	for afterKey := ""; ; {
		var lastKey sql.NullString
		if err := s.queryRow(ctx, []any{&lastKey}, statement, afterKey); err != nil || !lastKey.Valid {
			return err
		}
		if err := visit(afterKey, lastKey.String); err != nil {
			return fmt.Errorf("clean up %s: %w", table, err)
		}
		if err := waitForNextBatch(ctx); err != nil {
			return err
		}
		afterKey = lastKey.String
	}
}

// DeleteExpiredRows deletes the mention counts, cooldowns and erased accounts' pairs from before cutoff, and the rows of the
// deleted personas that were last seen before it and that no opponent's record names.
func (s *Store) DeleteExpiredRows(ctx context.Context, cutoff time.Time) error {
	for _, rule := range []struct{ table, keyColumn, condition string }{
		{"pings", "invitee", "since < ?"},
		{"cooldowns", "account", "since < ?"},
		// Erase finds an interrupted deletion's history through this row.
		{"players", "id", `deleted = TRUE AND owner <> '' AND seen_at < ?
			AND NOT EXISTS (SELECT 1 FROM tallies t WHERE t.level IN ('', '+') AND t.opponent = players.id)
			AND NOT EXISTS (SELECT 1 FROM history h WHERE h.player = players.id)`},
	} {
		statement := fmt.Sprintf("DELETE FROM %s WHERE %[2]s > ? AND %[2]s <= ? AND %s", rule.table, rule.keyColumn, rule.condition)
		if err := s.forEachKeyRange(ctx, rule.table, rule.keyColumn, func(afterKey, lastKey string) error {
			return s.exec(ctx, statement, afterKey, lastKey, cutoff.UnixMilli())
		}); err != nil {
			return err
		}
	}
	return s.deleteErasedPairs(ctx, cutoff)
}

// EraseUnusedPageAccounts erases each account of the page that was last seen before cutoff, is in no stored match and
// is not the admin, and then passes it to onErased.
func (s *Store) EraseUnusedPageAccounts(ctx context.Context, cutoff time.Time, onErased func(match.PlayerID)) error {
	for _, rule := range []struct{ table, keyColumn, condition string }{
		{"name_bindings", "account", "is_admin = FALSE"},
		// Format 3 had no bindings.
		{"players", "id", "platform = '" + pagePlatform + "' AND owner = '' AND games = 0 AND NOT EXISTS (SELECT 1 FROM name_bindings n WHERE n.account = a.id)"},
	} {
		// Accounts are selected one at a time, so that none is erased long after it was found to be unused.
		statement := fmt.Sprintf(`SELECT %[2]s FROM %[1]s a WHERE %[2]s > ? AND %[2]s <= ? AND seen_at < ? AND %[3]s
			AND NOT EXISTS (SELECT 1 FROM links l WHERE l.kind = ? AND l.name = a.%[2]s) ORDER BY %[2]s LIMIT 1`, rule.table, rule.keyColumn, rule.condition)
		if err := s.forEachKeyRange(ctx, rule.table, rule.keyColumn, func(afterKey, lastKey string) error {
			for {
				var account match.PlayerID
				if err := s.queryRow(ctx, []any{&account}, statement, afterKey, lastKey, cutoff.UnixMilli(), schema.IndexByPerson); err != nil || account == "" {
					return err
				}
				if err := s.Erase(ctx, account); err != nil {
					return err
				}
				onErased(account)
				if err := waitForNextBatch(ctx); err != nil {
					return err
				}
				afterKey = string(account)
			}
		}); err != nil {
			return err
		}
	}
	return nil
}

// HasUserData reports whether anyone has used the database.
func (s *Store) HasUserData(ctx context.Context) (hasData bool, err error) {
	err = s.queryRow(ctx, []any{&hasData}, "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM matches) OR EXISTS (SELECT 1 FROM name_bindings)")
	return hasData, err
}
