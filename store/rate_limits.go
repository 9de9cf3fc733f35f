package store

import (
	"cmp"
	"context"
	"time"

	"gorm.io/gorm"

	"noughts/engine/match"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// NewMentionKey returns the key under which mentions of person are counted. It prefers the handle, which
// every way of challenging a person has in common.
func NewMentionKey(platform string, person match.Person) string {
	return newPersonKey(platform, match.Person{Handle: cmp.Or(person.Handle, string(person.ID))})
}

// TryConsumeMention counts a mention under key and returns true, unless the current window already has
// limit mentions. A window starts at its first mention.
func (s *Store) TryConsumeMention(ctx context.Context, key string, now time.Time, limit int, window time.Duration) (isAllowed bool, err error) {
	key, cutoff := sanitizeText(key), now.Add(-window).UnixMilli()
	err = s.transactWithoutSync(ctx, func(tx *gorm.DB) error {
		if err := tx.Exec("INSERT INTO pings (invitee, since, sent) VALUES (?, 0, 0)"+
			dialect.UpsertClause(tx, "invitee", "sent = pings.sent"), key).Error; err != nil {
			return err
		}
		// MySQL assigns from left to right, so sent must precede since.
		result := tx.Exec(`UPDATE pings SET sent = CASE WHEN since > ? THEN sent + 1 ELSE 1 END, since = CASE WHEN since > ? THEN since ELSE ? END
			WHERE invitee = ? AND CASE WHEN since > ? THEN sent ELSE 0 END < ?`, cutoff, cutoff, now.UnixMilli(), key, cutoff, limit)
		isAllowed = result.RowsAffected > 0
		return result.Error
	})
	return isAllowed, err
}

// TryStartCooldown starts player's cooldown in community and returns 0, or returns the remaining time of
// the current one.
func (s *Store) TryStartCooldown(ctx context.Context, community match.CommunityID, player match.PlayerID, now time.Time, period time.Duration) (remaining time.Duration, err error) {
	if community == "" || period <= 0 {
		return 0, nil
	}
	err = s.transactWithoutSync(ctx, func(tx *gorm.DB) error {
		row := schema.Cooldown{Account: player, Community: community}
		if err := insertAndLock(tx, &row); err != nil {
			return err
		}
		// A start that is over a period in the future was saved before the wall clock stepped back.
		if elapsed := now.Sub(time.UnixMilli(row.StartedAt)); elapsed.Abs() < period {
			remaining = period - elapsed
			return nil
		}
		return tx.Model(&row).Update("since", now.UnixMilli()).Error
	})
	return remaining, err
}
