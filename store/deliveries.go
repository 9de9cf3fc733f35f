package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"noughts/engine/delivery"
	"noughts/engine/match"
	"noughts/store/internal/schema"
)

// deliveryBatchSize is the maximum number of matches in one statement of UpdateDeliveries.
const deliveryBatchSize = 64

// deliveryChange is the effect of a transition on a row. Rows with equal changes share one UPDATE.
type deliveryChange struct {
	// state has no Revision: revisionDelta is added to each row's own.
	state         delivery.State
	revisionDelta delivery.Revision
}

// UpdateDeliveries applies transition to the primary message of each match in ids, without decoding or rewriting its
// document. transition therefore sees and changes only the fields that have a column, and a lease is assumed to be for
// the latest revision. A changed match wakes at its MatchDueAt if the message is delivered, and otherwise at now. If a
// match gets a new revision concurrently, a transition that invalidates it is repeated, and any other is dropped.
func (s *Store) UpdateDeliveries(ctx context.Context, ids []match.ID, now time.Time, transition func(match.ID, delivery.State) delivery.State) error {
	for batch := range slices.Chunk(ids, deliveryBatchSize) {
		err := ErrConflict
		for errors.Is(err, ErrConflict) {
			err = s.withConn(ctx, func(db *gorm.DB) error {
				changes, err := computeDeliveryChanges(db, batch, transition)
				for change, rows := range changes {
					if err == nil {
						err = s.applyDeliveryChange(db, change, rows, now)
					}
				}
				return err
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rowRevisions lists matches with the revision that was read for each.
type rowRevisions struct {
	ids       []match.ID
	revisions []delivery.Revision
}

func computeDeliveryChanges(db *gorm.DB, ids []match.ID, transition func(match.ID, delivery.State) delivery.State) (map[deliveryChange]rowRevisions, error) {
	rows, err := db.Raw("SELECT id, revision, behind, unseen, drawer, failures FROM matches WHERE id IN ? ORDER BY id", ids).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	changes := map[deliveryChange]rowRevisions{}
	for rows.Next() {
		var id match.ID
		var before delivery.State
		if err := rows.Scan(&id, &before.Revision, &before.Stale, &before.TurnUndelivered, &before.LeaseOwner, &before.FailureCount); err != nil {
			return nil, err
		}
		before.InFlightRevision = before.Revision
		if after := transition(id, before); after != before {
			change := deliveryChange{after, after.Revision - before.Revision}
			change.state.Revision, change.state.InFlightRevision = 0, 0
			changes[change] = rowRevisions{append(changes[change].ids, id), append(changes[change].revisions, before.Revision)}
		}
	}
	return changes, rows.Err()
}

func (s *Store) applyDeliveryChange(db *gorm.DB, change deliveryChange, rows rowRevisions, now time.Time) error {
	state, wakeAt := change.state, new(now.UnixMilli())
	if state.IsDelivered() {
		wakeAt = nil
	}
	result := db.Exec(`UPDATE matches SET version = version + 1, revision = revision + ?, behind = ?, unseen = ?, drawer = ?, failures = ?,
		wake_at = COALESCE(?, due_at) WHERE id IN ? AND revision IN ?`,
		change.revisionDelta, state.Stale, state.TurnUndelivered, state.LeaseOwner, state.FailureCount, wakeAt, rows.ids, rows.revisions)
	if result.Error != nil {
		return result.Error
	} else if change.revisionDelta != 0 && result.RowsAffected < int64(len(rows.ids)) {
		return ErrConflict
	}
	for i, id := range rows.ids {
		s.cache.updateRow(id, func(row *schema.Match) {
			// A cached row with another revision is outdated, and must still fail its version check.
			if row.Revision == rows.revisions[i] {
				row.Version, row.Revision, row.MatchOrMessageDueAt = row.Version+1, row.Revision+change.revisionDelta, cmp.Or(wakeAt, row.MatchDueAt)
				row.Stale, row.TurnUndelivered, row.LeaseOwner, row.FailureCount = state.Stale, state.TurnUndelivered, state.LeaseOwner, state.FailureCount
			}
		})
	}
	return nil
}

// ListLiveIDsByPlatform returns the live matches that have a message on platform.
func (s *Store) ListLiveIDsByPlatform(ctx context.Context, platform string) (ids []match.ID, err error) {
	err = s.withConn(ctx, func(db *gorm.DB) error {
		return db.Raw(`SELECT id FROM matches WHERE wake_at IS NOT NULL AND live = TRUE
			AND (platform = ? OR id IN (SELECT match_id FROM links WHERE kind = ? AND name = ?))`, platform, schema.IndexByPlatform, platform).Scan(&ids).Error
	})
	return ids, err
}

// ListLiveIDsAfterRevision returns the live matches whose primary message has a later revision than revision.
func (s *Store) ListLiveIDsAfterRevision(ctx context.Context, revision delivery.Revision) (ids []match.ID, err error) {
	err = s.queryRows(ctx, &ids, "SELECT id FROM matches WHERE wake_at IS NOT NULL AND live = TRUE AND revision > ?", revision)
	return ids, err
}
