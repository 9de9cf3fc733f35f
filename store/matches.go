package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"gorm.io/gorm"

	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store/internal/dialect"
	"noughts/store/internal/schema"
)

// queryMatchRows runs the query that ends in from, where m is the table matches. A row that has a value of the wrong
// type is returned without its State, so that it fails to decode.
func (s *Store) queryMatchRows(ctx context.Context, from string, args ...any) (result []schema.Match, err error) {
	err = s.withConn(ctx, func(db *gorm.DB) error {
		rows, err := db.Raw(`SELECT m.id, m.version, m.platform, m.chat, m.state, m.revision, m.behind, m.unseen,
			m.drawer, m.lease, m.failures, m.due_at, m.wake_at FROM `+from, args...).Rows()
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var row schema.Match
			if rows.Scan(&row.ID, &row.Version, &row.Platform, &row.Chat, &row.State, &row.Revision, &row.Stale, &row.TurnUndelivered,
				&row.LeaseOwner, &row.LeaseExpiry, &row.FailureCount, &row.MatchDueAt, &row.MatchOrMessageDueAt) != nil {
				row.State = ""
			}
			result = append(result, row)
		}
		return rows.Err()
	})
	return result, err
}

// queryMatches decodes the result of queryMatchRows. Of the damaged matches it returns only the IDs.
func (s *Store) queryMatches(ctx context.Context, from string, args ...any) (matches []StoredMatch, damagedIDs []match.ID, err error) {
	rows, err := s.queryMatchRows(ctx, from, args...)
	if err != nil {
		return nil, nil, err
	}
	for _, row := range rows {
		if stored, err := decodeMatch(row); err != nil {
			damagedIDs = append(damagedIDs, row.ID)
		} else {
			matches = append(matches, stored)
		}
	}
	return matches, damagedIDs, nil
}

// Load returns match id, or ErrNotFound if it does not exist or is damaged.
func (s *Store) Load(ctx context.Context, id match.ID) (StoredMatch, error) {
	rows, err := s.queryMatchRows(ctx, "matches m WHERE m.id = ?", id)
	if err != nil || len(rows) == 0 {
		return StoredMatch{}, fmt.Errorf("load match %d: %w", id, cmp.Or(err, ErrNotFound))
	}
	stored, err := s.cache.decode(rows[0])
	if err != nil {
		err = fmt.Errorf("%w: %w", cmp.Or(s.postponeDamagedMatch(ctx, id, time.Now()), ErrNotFound), err)
	}
	return stored, err
}

// CheckVersion returns ErrConflict if the row of stored has changed since stored was loaded.
func (s *Store) CheckVersion(ctx context.Context, stored *StoredMatch) error {
	current, err := s.Load(ctx, stored.ID)
	if err == nil && (current.version != stored.version || current.savedRevision != stored.savedRevision) {
		s.cache.evict(stored.ID)
		return ErrConflict
	}
	return err
}

// Create inserts stored. origin is an idempotency key, such as the ID of the event that requested the
// match: a second match with the same origin is rejected with ErrDuplicate.
func (s *Store) Create(ctx context.Context, stored *StoredMatch, origin string) error {
	err := s.writeMatches(ctx, true, func(tx *gorm.DB) ([]*encodedMatch, error) {
		encoded, err := insertMatch(tx, stored, &origin)
		return []*encodedMatch{encoded}, err
	})
	if err == nil {
		err = s.syncCommits()
	}
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return ErrDuplicate
	} else if err != nil {
		return fmt.Errorf("create match %d: %w", stored.ID, err)
	}
	stored.markSaved(stored.version + 1)
	return nil
}

// Save updates stored, or returns ErrConflict if its row has changed since it was loaded. The same
// transaction adds any result to the players' records, and inserts rematch unless it is nil. A move, a change
// of seats, a result and a rematch are on disk when it returns. A power failure can undo any other change.
func (s *Store) Save(ctx context.Context, stored, rematch *StoredMatch) error {
	needsTransaction := rematch != nil || stored.needsReindex() || !slices.Equal(stored.computeLinks(), stored.savedLinks)
	needsSync := rematch != nil || stored.needsRecordUpdate() || len(stored.Match.Moves) != stored.savedMoveCount
	err := s.writeMatches(ctx, needsTransaction, func(db *gorm.DB) ([]*encodedMatch, error) {
		encoded, err := updateMatch(db, stored)
		if err != nil || rematch == nil {
			return []*encodedMatch{encoded}, err
		}
		encodedRematch, err := insertMatch(db, rematch, nil)
		return []*encodedMatch{encoded, encodedRematch}, err
	})
	if err == nil && needsSync {
		err = s.syncCommits()
	}
	if err != nil {
		s.cache.evict(stored.ID)
		return fmt.Errorf("save match %d: %w", stored.ID, err)
	}
	stored.markSaved(stored.version + 1)
	if rematch != nil {
		rematch.markSaved(rematch.version + 1)
	}
	return nil
}

// writeMatches runs write and caches the matches that it returns. It does so before it releases the
// connection, so that on SQLite no other statement can change their rows in between.
func (s *Store) writeMatches(ctx context.Context, needsTransaction bool, write func(*gorm.DB) ([]*encodedMatch, error)) error {
	return s.withConn(ctx, func(db *gorm.DB) (err error) {
		var written []*encodedMatch
		if needsTransaction {
			err = s.backend.Transact(db, func(tx *gorm.DB) (err error) {
				written, err = write(tx)
				return err
			})
		} else {
			written, err = write(db)
		}
		if errors.Is(err, ErrConflict) || errors.Is(err, gorm.ErrDuplicatedKey) {
			return err
		} else if err != nil {
			s.saveFailedAt.Store(new(time.Now()))
			return err
		}
		s.saveFailedAt.Store(nil)
		for _, encoded := range written {
			s.cache.put(encoded)
		}
		return nil
	})
}

func insertMatch(tx *gorm.DB, stored *StoredMatch, origin *string) (*encodedMatch, error) {
	encoded, err := updateRecordsAndEncode(tx, stored)
	if err != nil {
		return nil, err
	}
	row := &encoded.row
	if err := tx.Exec(`INSERT INTO matches (id, version, origin, platform, chat, live, state,
		revision, behind, unseen, drawer, lease, failures, due_at, wake_at) VALUES ?`, []any{
		row.ID, row.Version, origin, row.Platform, row.Chat, row.Live, row.State,
		row.Revision, row.Stale, row.TurnUndelivered, row.LeaseOwner, row.LeaseExpiry, row.FailureCount, row.MatchDueAt, row.MatchOrMessageDueAt,
	}).Error; err != nil {
		return nil, err
	}
	return encoded, replaceRows(tx, nil, stored.computeLinks())
}

func updateMatch(db *gorm.DB, stored *StoredMatch) (*encodedMatch, error) {
	const versionCondition = " WHERE id = ? AND version = ? AND revision = ?"
	version := stored.version
	if stored.needsReindex() {
		// Locking the row first makes a concurrent save wait, then fail, before it changes any record.
		// An ordinary move does not assign these columns, because SQLite would rewrite their index.
		if err := checkRowsAffected(db.Exec("UPDATE matches SET version = version + 1, chat = ?, live = ?"+versionCondition,
			stored.Primary.Chat, stored.Match.IsLive(), stored.ID, version, stored.savedRevision)); err != nil {
			return nil, err
		}
		version++
	}
	encoded, err := updateRecordsAndEncode(db, stored)
	if err != nil {
		return nil, err
	}
	row := &encoded.row
	if err := checkRowsAffected(db.Exec(`UPDATE matches SET version = ?, state = ?, revision = ?, behind = ?, unseen = ?,
		drawer = ?, lease = ?, failures = ?, due_at = ?, wake_at = ?`+versionCondition,
		row.Version, row.State, row.Revision, row.Stale, row.TurnUndelivered,
		row.LeaseOwner, row.LeaseExpiry, row.FailureCount, row.MatchDueAt, row.MatchOrMessageDueAt, row.ID, version, stored.savedRevision)); err != nil {
		return nil, err
	}
	return encoded, replaceRows(db, stored.savedLinks, stored.computeLinks())
}

func updateRecordsAndEncode(tx *gorm.DB, stored *StoredMatch) (*encodedMatch, error) {
	if stored.needsRecordUpdate() {
		if err := updateRecords(tx, stored, time.Now()); err != nil {
			return nil, err
		}
	}
	return stored.encode()
}

// FindMatchIDByInvitation returns the live match whose InvitationCode is code, or ErrNotFound.
func (s *Store) FindMatchIDByInvitation(ctx context.Context, code string) (match.ID, error) {
	var link schema.MatchIndexEntry
	err := s.withConn(ctx, func(db *gorm.DB) error {
		return db.Where("kind = ? AND name = ?", schema.IndexByInvitation, sanitizeText(code)).Take(&link).Error
	})
	return link.MatchID, err
}

// FindMatchIDByOrigin returns the match that was created with origin, or ErrNotFound.
func (s *Store) FindMatchIDByOrigin(ctx context.Context, origin string) (match.ID, error) {
	var row schema.Match
	err := s.withConn(ctx, func(db *gorm.DB) error { return db.Select("id").Where("origin = ?", origin).Take(&row).Error })
	return row.ID, err
}

// ListDueMatchIDs returns up to limit matches on platforms whose MatchOrMessageDueAt is not after now, the most overdue
// first. It omits those that only wait for an edit leased by a replica other than replica.
func (s *Store) ListDueMatchIDs(ctx context.Context, replica delivery.Replica, platforms []string, now time.Time, limit int) (ids []match.ID, err error) {
	nowMillis := now.UnixMilli()
	err = s.queryRows(ctx, &ids, `SELECT id FROM matches WHERE wake_at <= ? AND platform IN ?
		AND (drawer IN ('', ?) OR lease <= ? OR due_at <= ?) ORDER BY wake_at LIMIT `+strconv.Itoa(limit),
		nowMillis, platforms, replica, nowMillis, nowMillis)
	return ids, err
}

// ListLiveIDsByChat returns the live matches whose primary message is in chat.
func (s *Store) ListLiveIDsByChat(ctx context.Context, platform, chat string) (ids []match.ID, err error) {
	err = s.queryRows(ctx, &ids, "SELECT id FROM matches WHERE platform = ? AND chat = ? AND live = TRUE", platform, chat)
	return ids, err
}

// ListLiveIDsBySeatOrInvite returns the live matches in which account has a seat or is invited to one.
func (s *Store) ListLiveIDsBySeatOrInvite(ctx context.Context, account match.Person) (ids []match.ID, err error) {
	personKeys := []string{string(account.ID), newPersonKey(parsePlatform(account.ID), match.Person{Handle: account.Handle})}
	err = s.queryRows(ctx, &ids, `SELECT m.id FROM links l JOIN matches m ON m.id = l.match_id
		WHERE l.kind = ? AND l.name IN ? AND m.live = TRUE`, schema.IndexByPerson, personKeys)
	return ids, err
}

// ListLiveByPlayer returns player's games in play and the challenges that they made or joined, newest first.
func (s *Store) ListLiveByPlayer(ctx context.Context, player match.PlayerID) ([]StoredMatch, error) {
	matches, _, err := s.queryMatches(ctx, `engagements e JOIN matches m ON m.id = e.match_id
		WHERE e.player = ? ORDER BY e.match_id DESC`, player)
	if err != nil {
		return nil, fmt.Errorf("list the games of %s: %w", player, err)
	}
	return matches, nil
}

// listMatchesByPerson returns up to accountBatchSize of the next undamaged matches that contain data of personKey, by ID.
// It returns none only at the end.
func (s *Store) listMatchesByPerson(ctx context.Context, personKey string, afterID match.ID) ([]StoredMatch, error) {
	for {
		matches, damagedIDs, err := s.queryMatches(ctx, `(
				SELECT match_id FROM links WHERE kind = ? AND name = ? AND match_id > ? ORDER BY match_id LIMIT ?
			) l JOIN matches m ON m.id = l.match_id ORDER BY m.id`, schema.IndexByPerson, personKey, afterID, accountBatchSize)
		if len(matches) > 0 || len(damagedIDs) == 0 {
			return matches, err
		}
		afterID = damagedIDs[len(damagedIDs)-1]
	}
}

// CountLiveMatches returns the number of games and challenges that have not ended.
func (s *Store) CountLiveMatches(ctx context.Context) (count int64, err error) {
	err = s.withConn(ctx, func(db *gorm.DB) error {
		query := db.Model(&schema.Match{}).Where("live = TRUE")
		if !dialect.HasPartialIndexes(db) {
			// Every live match satisfies this condition, which has an index.
			query = query.Where("wake_at IS NOT NULL")
		}
		return query.Count(&count).Error
	})
	return count, err
}

// CountLiveByPlayer returns the number of player's games if phase is PhasePlaying, or of the challenges that
// they made if it is PhaseChallenge.
func (s *Store) CountLiveByPlayer(ctx context.Context, player match.PlayerID, phase match.Phase) (count int, err error) {
	err = s.queryRow(ctx, []any{&count}, "SELECT COUNT(*) FROM engagements WHERE player = ? AND phase = ?", player, phase)
	return count, err
}
