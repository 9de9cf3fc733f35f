package store

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"noughts/store/internal/dialect"
)

// Scrub removes every copy of deleted data from SQLite's files, while games continue. It reads the whole file, and waits
// for any backup in progress, whose snapshot may need that data. For a server it returns immediately.
func (s *Store) Scrub(ctx context.Context) error {
	path, isSQLite := s.backend.(SQLiteFile)
	if !isSQLite {
		return nil
	}
	nextPage := 1
	pagesErr := s.transactInBatches(ctx, func(tx *gorm.DB) (hasMore bool, err error) {
		nextPage, err = dialect.ScrubPages(tx, nextPage)
		return nextPage != 0, err
	})
	if err := errors.Join(pagesErr, path.TruncateWAL(ctx, s.newWritePauser(ctx))); err != nil {
		return fmt.Errorf("scrub deleted data from %s: %w", path, err)
	}
	return nil
}
