package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// withConn runs fn while it holds a unit of connSemaphore. It maps GORM's not-found error to ErrNotFound.
func (s *Store) withConn(ctx context.Context, fn func(*gorm.DB) error) error {
	if err := s.connSemaphore.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.connSemaphore.Release(1)
	db := s.db
	// SQLite responds immediately, and watching ctx would cost more than the query.
	if s.backend.IsShared() {
		db = db.WithContext(ctx)
	}
	err := fn(db)
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return ErrNotFound
	}
	return err
}

// transact runs fn in a transaction, which is on disk when it returns.
func (s *Store) transact(ctx context.Context, fn func(*gorm.DB) error) error {
	if err := s.transactWithoutSync(ctx, fn); err != nil {
		return err
	}
	return s.syncCommits()
}

// syncCommits waits until every earlier commit is on disk. The caller must not hold a connection. A server syncs each
// commit itself.
func (s *Store) syncCommits() error {
	if s.walSyncer == nil {
		return nil
	}
	err := s.walSyncer.Sync()
	if err != nil {
		s.saveFailedAt.Store(new(time.Now()))
	}
	return err
}

// transactWithoutSync is transact for changes that a power failure may undo, if they are under two seconds old.
func (s *Store) transactWithoutSync(ctx context.Context, fn func(*gorm.DB) error) error {
	return s.withConn(ctx, func(db *gorm.DB) error { return s.backend.Transact(db, fn) })
}

// transactInBatches runs each batch in its own transaction, so that games continue between batches.
func (s *Store) transactInBatches(ctx context.Context, runBatch func(tx *gorm.DB) (hasMore bool, err error)) (err error) {
	for hasMore := true; hasMore && err == nil; {
		err = s.transactWithoutSync(ctx, func(tx *gorm.DB) (err error) {
			hasMore, err = runBatch(tx)
			return err
		})
	}
	if err != nil {
		return err
	}
	return s.syncCommits()
}

func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.withConn(ctx, func(db *gorm.DB) error { return db.Exec(statement, args...).Error })
}

// queryRows scans the result of statement into dest, a pointer to a slice.
func (s *Store) queryRows(ctx context.Context, dest any, statement string, args ...any) error {
	return s.withConn(ctx, func(db *gorm.DB) error { return db.Raw(statement, args...).Find(dest).Error })
}

// queryRow scans the first row of statement's result, if any, into the pointers in dest.
func (s *Store) queryRow(ctx context.Context, dest []any, statement string, args ...any) error {
	return s.withConn(ctx, func(db *gorm.DB) error {
		_, err := scanRow(db.Raw(statement, args...), dest...)
		return err
	})
}

// findRows loads the rows that satisfy condition into dest, a pointer to a model or to a slice of them.
func (s *Store) findRows(ctx context.Context, dest any, condition string, args ...any) error {
	return s.withConn(ctx, func(db *gorm.DB) error { return db.Where(condition, args...).Find(dest).Error })
}

// scanRow scans the first row of query, if any, into dest. With raw SQL it serves the statements that
// every game runs, where building a statement from a model costs more than executing it.
func scanRow(query *gorm.DB, dest ...any) (found bool, err error) {
	rows, err := query.Rows()
	if err != nil {
		return false, err
	}
	defer rows.Close()
	if !rows.Next() {
		return false, rows.Err()
	}
	return true, rows.Scan(dest...)
}

// checkRowsAffected returns ErrConflict if a conditional update matched no row.
func checkRowsAffected(result *gorm.DB) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return ErrConflict
	}
	return result.Error
}

// insertAndLock inserts row unless its key exists, then locks and loads it. No key column may be zero.
func insertAndLock[Row any](tx *gorm.DB, row *Row) error {
	if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(row).Error; err != nil {
		return err
	}
	return tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Take(row).Error
}

func upsertRows[Row any](db *gorm.DB, rows ...Row) error {
	if len(rows) == 0 {
		return nil
	}
	return db.Clauses(clause.OnConflict{UpdateAll: true}).Create(&rows).Error
}

// indexRow is a model whose columns are never zero, so that a row can be its own WHERE condition.
type indexRow interface {
	comparable
	Insert(*gorm.DB) error
}

// replaceRows deletes the rows that are only in before, and inserts those that are only in after.
func replaceRows[Row indexRow](tx *gorm.DB, before, after []Row) error {
	for _, row := range subtractRows(before, after) {
		if err := tx.Where(&row).Delete(new(Row)).Error; err != nil {
			return err
		}
	}
	for _, row := range subtractRows(after, before) {
		if err := row.Insert(tx); err != nil {
			return err
		}
	}
	return nil
}

func subtractRows[Row comparable](rows, excluded []Row) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return slices.Contains(excluded, row) })
}

// compareAndSwapRow writes row, or returns ErrConflict unless the stored row is still at loadedVersion.
// A loadedVersion of 0 means that there was no row.
func compareAndSwapRow[Row any](db *gorm.DB, row *Row, loadedVersion int64) error {
	if loadedVersion > 0 {
		return checkRowsAffected(db.Where("version = ?", loadedVersion).Updates(row))
	}
	if err := db.Create(row).Error; !errors.Is(err, gorm.ErrDuplicatedKey) {
		return err
	}
	return ErrConflict
}

// mutateDocument applies mutate to document, and returns the resulting JSON and whether it has changed.
func mutateDocument[Document any](document *Document, mutate func(*Document) error) (encoded string, isChanged bool, err error) {
	before, err := json.Marshal(document)
	if err == nil {
		err = mutate(document)
	}
	if err != nil {
		return "", false, err
	}
	after, err := json.Marshal(document)
	return string(after), string(after) != string(before), err
}

// sanitizeText removes invalid UTF-8 and NUL, and truncates text to a length that every dialect can index.
func sanitizeText(text string) string {
	return fmt.Sprintf("%.160s", strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", ""))
}
