// Package migrate holds the SQL migrations of each dialect, and applies them.
package migrate

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"noughts/store/internal/dialect"
)

//go:embed migrations
var migrations embed.FS

// versionTable is not goose's default, so that another program that uses goose can share the database.
const versionTable = "noughts_migrations"

// Format is a schema version: the number of the last migration that was applied.
type Format int64

// The supported formats.
const (
	FormatBaseline Format = 3
	FormatWithJobs Format = 4
	FormatLatest          = FormatWithJobs
)

// ErrUninitialized means that the database has none of the tables.
var ErrUninitialized = errors.New("it seems that noughts has never used it")

// ReadFormat returns the format of the database, or an error if it is unsupported or ErrUninitialized. It writes nothing.
func ReadFormat(ctx context.Context, pool *sql.DB) (current Format, err error) {
	err = pool.QueryRowContext(ctx, "SELECT COALESCE(MAX(version_id), 0) FROM "+versionTable).Scan(&current)
	if dialect.IsMissingTable(err) || err == nil && current == 0 {
		return 0, ErrUninitialized
	} else if err != nil {
		return 0, err
	}
	return current, checkSupported(current)
}

func checkSupported(current Format) error {
	switch {
	case current > FormatLatest:
		return fmt.Errorf("it is in format %d, from a newer release, and this one reads up to %d; upgrade noughts", current, FormatLatest)
	case current > 0 && current < FormatBaseline:
		return fmt.Errorf("it is in format %d, from an unreleased build, and this release reads formats %d to %d; use a new database",
			current, FormatBaseline, FormatLatest)
	}
	return nil
}

// Upgrade migrates the database to minFormat unless it is already in that or a later format, and returns
// the resulting format. It rejects an unsupported format without modifying the database.
func Upgrade(ctx context.Context, backend dialect.Backend, pool *sql.DB, minFormat Format) (current Format, err error) {
	scripts, err := fs.Sub(migrations, "migrations/"+string(backend.GooseDialect()))
	if err != nil {
		return 0, err
	}
	provider, err := goose.NewProvider(backend.GooseDialect(), pool, scripts, goose.WithTableName(versionTable))
	if err != nil {
		return 0, err
	}
	err = backend.WithMigrationLock(ctx, pool, func() error {
		version, err := provider.GetDBVersion(ctx)
		if current = Format(version); err == nil {
			err = checkSupported(current)
		}
		if err != nil || current >= minFormat {
			return err
		}
		// The release that wrote FormatBaseline left deleted data in free space, which dialect.ScrubPages does not clear.
		if path, isSQLite := backend.(dialect.SQLiteFile); isSQLite && current == FormatBaseline {
			err = path.Vacuum(ctx, pool)
		}
		if err == nil {
			_, err = provider.UpTo(ctx, int64(minFormat))
		}
		return err
	})
	return max(current, minFormat), err
}
