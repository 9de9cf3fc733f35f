package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"noughts/store/internal/migrate"
	"noughts/store/internal/schema"
)

const insertBatchSize = 100

// ProgressFunc receives the number of rows copied so far, and the total.
type ProgressFunc func(copied, total int64)

type table struct {
	model    interface{ TableName() string }
	copyRows func(source, target *gorm.DB, onBatch func(rowCount int)) error
}

func newTable[Row interface{ TableName() string }]() table { return table{*new(Row), copyRows[Row]} }

// listTables returns all tables that exist in format. A test compares them with the migrations.
func listTables(format migrate.Format) []table {
	tables := []table{
		newTable[schema.Match](), newTable[schema.MatchIndexEntry](), newTable[schema.Participant](), newTable[schema.RateCounter](),
		newTable[schema.Cooldown](), newTable[schema.Profile](), newTable[schema.ProfileReference](), newTable[schema.Community](),
		newTable[schema.Player](), newTable[schema.Tally](), newTable[schema.HistoryEntry](), newTable[schema.OpponentPair](),
		newTable[schema.Rating](), newTable[schema.Member](), newTable[schema.LeaderboardEntry](), newTable[schema.ScoreCount](),
	}
	if format >= migrate.FormatWithJobs {
		tables = append(tables, newTable[schema.Job](), newTable[schema.Replica](), newTable[schema.NameBinding]())
	}
	return tables
}

// Copy copies a consistent snapshot of s into target, which must be empty, and returns the number of
// rows. It does not block writers of s. If it fails, target stays empty.
func (s *Store) Copy(ctx context.Context, target *Store, onProgress ProgressFunc) (total int64, err error) {
	return s.copyInto(ctx, target, onProgress, func(targetTx *gorm.DB) error {
		if err := target.checkEmpty(targetTx); err != nil || target.format < migrate.FormatWithJobs {
			return err
		}
		return targetTx.Exec("DELETE FROM replicas").Error
	})
}

// copyInto is Copy after prepareTarget, which runs in the same transaction and must leave target empty or fail.
func (s *Store) copyInto(ctx context.Context, target *Store, onProgress ProgressFunc, prepareTarget func(targetTx *gorm.DB) error) (total int64, err error) {
	if err := s.withConn(ctx, func(db *gorm.DB) (err error) {
		sourceTx := db.WithContext(ctx).Begin(&sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		if sourceTx.Error != nil {
			return sourceTx.Error
		}
		// Only the target's commit determines whether the copy succeeded.
		defer sourceTx.Rollback()
		var expected map[string]int64
		if expected, total, err = s.countRows(sourceTx); err != nil {
			return err
		}
		return target.transact(ctx, func(targetTx *gorm.DB) error {
			if err := prepareTarget(targetTx); err != nil {
				return err
			}
			var copied int64
			for _, t := range listTables(s.format) {
				if err := t.copyRows(sourceTx, targetTx, func(rowCount int) {
					copied += int64(rowCount)
					onProgress(copied, total)
				}); err != nil {
					return fmt.Errorf("copy %s: %w", t.model.TableName(), err)
				}
			}
			return s.checkRowCounts(targetTx, expected)
		})
	}); err != nil {
		// A cancellation can surface as an error about a finished transaction.
		return 0, cmp.Or(ctx.Err(), err)
	}
	return total, nil
}

// countRows returns the row count in db of each table of s.format, and their sum.
func (s *Store) countRows(db *gorm.DB) (countByTable map[string]int64, total int64, err error) {
	countByTable = map[string]int64{}
	for _, t := range listTables(s.format) {
		var count int64
		if err := db.Table(t.model.TableName()).Count(&count).Error; err != nil {
			return nil, 0, err
		}
		countByTable[t.model.TableName()] = count
		total += count
	}
	return countByTable, total, nil
}

// checkEmpty ignores the heartbeats that crashed replicas have left.
func (s *Store) checkEmpty(db *gorm.DB) error {
	counts, total, err := s.countRows(db)
	if total > counts[schema.Replica{}.TableName()] {
		return errors.New("the target already holds data, and was left as it is")
	}
	return err
}

func (s *Store) checkRowCounts(targetTx *gorm.DB, expected map[string]int64) error {
	actual, _, err := s.countRows(targetTx)
	for _, name := range slices.Sorted(maps.Keys(actual)) {
		if actual[name] != expected[name] {
			return fmt.Errorf("table %s has %d rows in the source, but %d in the target", name, expected[name], actual[name])
		}
	}
	return err
}

// copyRows reads the next batches while it writes the current one.
func copyRows[Row any](source, target *gorm.DB, onBatch func(rowCount int)) error {
	batches := make(chan []Row, 4)
	group, ctx := errgroup.WithContext(context.Background())
	group.Go(func() error {
		defer close(batches)
		return readBatches(ctx, source, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			if err := target.Create(&batch).Error; err != nil {
				return err
			}
			onBatch(len(batch))
		}
		return nil
	})
	return group.Wait()
}

func readBatches[Row any](ctx context.Context, source *gorm.DB, batches chan<- []Row) error {
	rows, err := source.Model(new(Row)).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for {
		batch := make([]Row, 0, insertBatchSize)
		for len(batch) < insertBatchSize && rows.Next() {
			batch = batch[:len(batch)+1]
			if err := source.ScanRows(rows, &batch[len(batch)-1]); err != nil {
				return err
			}
		}
		if len(batch) == 0 {
			return rows.Err()
		}
		select {
		case batches <- batch:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
