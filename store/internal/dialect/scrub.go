package dialect

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
)

// SQLite's secure_delete zeroes deleted cells and freed pages. Deleted data still remains in two locations, which this file
// clears: the WAL, and the unallocated region of a B-tree page, where rebalancing leaves copies of the cells that it moved.
// VACUUM would clear the latter too, but blocks every game while it rewrites the whole file.

const (
	// scrubBatchSize is the number of pages in one transaction.
	scrubBatchSize = 128
	// Up to maxScrubbedPageCount, the first byte of an overflow or freelist page is never a B-tree page type.
	maxScrubbedPageCount  = 1<<25 - 1
	truncateRetryInterval = time.Second
)

// ScrubPages zeroes the unallocated region of the B-tree pages in the batch that starts at firstPage, counted from 1. It
// returns the first page of the next batch, or 0 after the last. tx must be a write transaction on SQLite.
func ScrubPages(tx *gorm.DB, firstPage int) (nextPage int, err error) {
	var autoVacuum, pageCount int
	if err := tx.Raw("SELECT * FROM pragma_auto_vacuum, pragma_page_count").Row().Scan(&autoVacuum, &pageCount); err != nil {
		return 0, err
	}
	// With auto_vacuum, the first byte of a pointer map page can equal a B-tree page type.
	if autoVacuum != 0 || pageCount > maxScrubbedPageCount {
		return 0, fmt.Errorf("scrubbing needs auto_vacuum = 0 and at most %d pages, but the file has %d and %d", maxScrubbedPageCount, autoVacuum, pageCount)
	}
	var pages []struct {
		Number int    `gorm:"column:pgno"`
		Data   []byte `gorm:"column:data"`
	}
	// sqlite_dbpage looks up a page only by equality, and would scan the whole file for a range.
	nextPage = firstPage + scrubBatchSize
	if err := tx.Raw(`WITH RECURSIVE batch (number) AS (SELECT ? UNION ALL SELECT number + 1 FROM batch WHERE number + 1 < ?)
		SELECT pgno, data FROM batch CROSS JOIN sqlite_dbpage ON pgno = number`, firstPage, nextPage).Find(&pages).Error; err != nil {
		return 0, err
	}
	for _, page := range pages {
		if region := findUnallocatedRegion(page.Data); slices.ContainsFunc(region, func(b byte) bool { return b != 0 }) {
			clear(region)
			if err := tx.Exec("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page.Data, page.Number).Error; err != nil {
				return 0, err
			}
		}
	}
	if nextPage > pageCount {
		return 0, nil
	}
	return nextPage, nil
}

// findUnallocatedRegion returns the part of page between its cell pointers and its cells, or nil unless it is a B-tree page
// other than page 1, which holds only the schema. See https://www.sqlite.org/fileformat.html#b_tree_pages.
func findUnallocatedRegion(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	var headerSize int
	switch page[0] {
	case interiorIndex, interiorTable:
		headerSize = 12
	case leafIndex, leafTable:
		headerSize = 8
	default:
		return nil
	}
	cellCount, contentStart := int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if contentStart == 0 {
		contentStart = 1 << 16
	}
	if pointersEnd := headerSize + 2*cellCount; pointersEnd <= contentStart && contentStart <= len(page) {
		return page[pointersEnd:contentStart]
	}
	return nil
}

// Vacuum rewrites the file without its free space, which secure_delete does not clear retroactively. It uses a temporary
// file, because the database may not fit in memory, and creates it beside f, because no other directory may be writable.
// pool must have one connection.
func (f SQLiteFile) Vacuum(ctx context.Context, pool *sql.DB) error {
	directory := strings.ReplaceAll(filepath.Dir(f.ResolvePath()), "'", "''")
	if _, err := pool.ExecContext(ctx, "PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '"+directory+
		"'; VACUUM; PRAGMA temp_store_directory = ''; PRAGMA temp_store = MEMORY"); err != nil {
		return fmt.Errorf("remove deleted data from the file, which needs free disk space of twice its size: %w", err)
	}
	return nil
}

// TruncateWAL checkpoints the WAL and truncates it to zero bytes. It retries while another process, such as a backup, reads
// a snapshot. withWritesPaused runs fn while this process executes no other statement; it is not held while waiting.
func (f SQLiteFile) TruncateWAL(ctx context.Context, withWritesPaused func(fn func() error) error) (err error) {
	pool, err := f.openPool()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	for {
		// The passive checkpoint copies most pages while writes continue.
		if _, err := runCheckpoint(pool, modePassive); err != nil {
			return err
		}
		var isBusy bool
		if err := withWritesPaused(func() (err error) {
			isBusy, err = tryTruncateWAL(ctx, pool)
			return err
		}); err != nil || !isBusy {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(truncateRetryInterval):
		}
	}
}

// tryTruncateWAL disables the busy timeout, because the checkpoint holds the write lock while it waits for readers.
func tryTruncateWAL(ctx context.Context, pool *sql.DB) (isBusy bool, err error) {
	err = pool.QueryRowContext(ctx, "PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)").Scan(&isBusy, new(int), new(int))
	return isBusy, err
}
