package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/store/internal/schema"
)

// A match is damaged if its row cannot be decoded. Lists omit it, and to other callers it does not exist.

const (
	damagedRetryDelay = time.Minute
	// During a rolling upgrade a newer replica may be able to decode the row, and would process it within maxDamagedOverdue.
	maxDamagedOverdue = 24 * time.Hour
)

// postponeDamagedMatch keeps the damaged match id from filling every batch of due matches. Once it is maxDamagedOverdue
// late it stops counting as live, so that it uses none of its players' quota. Its document is left as it is.
func (s *Store) postponeDamagedMatch(ctx context.Context, id match.ID, now time.Time) error {
	s.cache.evict(id)
	return s.transactWithoutSync(ctx, func(tx *gorm.DB) error {
		result := tx.Exec("UPDATE matches SET live = FALSE, due_at = NULL, wake_at = NULL WHERE id = ? AND wake_at <= ? AND (due_at IS NULL OR due_at <= ?)",
			id, now.UnixMilli(), now.Add(-maxDamagedOverdue).UnixMilli())
		if result.Error != nil {
			return result.Error
		} else if result.RowsAffected > 0 {
			return tx.Exec("DELETE FROM engagements WHERE match_id = ?", id).Error
		}
		return tx.Exec("UPDATE matches SET wake_at = ? WHERE id = ? AND wake_at <= ?", now.Add(damagedRetryDelay).UnixMilli(), id, now.UnixMilli()).Error
	})
}

// clearDamagedMatches empties each damaged match that contains data of personKey, because it cannot be anonymized.
func (s *Store) clearDamagedMatches(ctx context.Context, personKey string) error {
	_, damagedIDs, err := s.queryMatches(ctx, "links l JOIN matches m ON m.id = l.match_id WHERE l.kind = ? AND l.name = ?", schema.IndexByPerson, personKey)
	for _, id := range damagedIDs {
		s.cache.evict(id)
		err = errors.Join(err, s.transact(ctx, func(tx *gorm.DB) error {
			return errors.Join(
				tx.Exec(`UPDATE matches SET version = version + 1, state = '', origin = NULL, chat = '', live = FALSE,
					due_at = NULL, wake_at = NULL WHERE id = ?`, id).Error,
				tx.Exec("DELETE FROM engagements WHERE match_id = ?", id).Error,
				tx.Exec("DELETE FROM links WHERE match_id = ?", id).Error)
		}))
	}
	return err
}
