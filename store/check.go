package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gorm.io/gorm"

	"noughts/engine/community"
	"noughts/engine/profile"
	"noughts/store/internal/dialect"
	"noughts/store/internal/migrate"
	"noughts/store/internal/schema"
)

// maxCheckedRows bounds the time that Check spends on each table of documents.
const maxCheckedRows = 100_000

// Check verifies that backend is reachable, undamaged and in a supported format, or that it is new and the bot could
// initialize it. It leaves the database as it is. note is anything else that the operator should know, or empty.
func Check(ctx context.Context, backend Backend) (note string, err error) {
	s, err := OpenExisting(ctx, backend)
	if errors.Is(err, migrate.ErrUninitialized) || errors.Is(err, dialect.ErrNoSuchFile) {
		if err := checkCanInitialize(ctx, backend); err != nil {
			return "", openError{backend, err}
		}
		return "it is new, and the bot will create its tables", nil
	} else if err != nil {
		return "", err
	}
	if err = s.checkPages(ctx); err == nil {
		err = s.checkDocuments(ctx)
	}
	if err = errors.Join(err, s.Close()); err != nil {
		return "", err
	}
	if path, isSQLite := backend.(SQLiteFile); isSQLite && path.CheckWritable() != nil {
		note = "it is read-only for this user, who cannot run the bot on it"
	} else if s.format < migrate.FormatLatest {
		note = fmt.Sprintf("the bot will migrate it from format %d to %d", s.format, migrate.FormatLatest)
	}
	return note, nil
}

func checkCanInitialize(ctx context.Context, backend Backend) error {
	if path, isSQLite := backend.(SQLiteFile); isSQLite {
		return path.CheckWritable()
	}
	pool, err := backend.Connect()
	if err != nil {
		return err
	}
	if _, err = pool.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS noughts_probe (id INTEGER PRIMARY KEY)"); err == nil {
		_, err = pool.ExecContext(ctx, "DROP TABLE IF EXISTS noughts_probe")
	}
	return errors.Join(err, pool.Close())
}

// checkPages reads every page and index of an SQLite file. A server checks its own.
func (s *Store) checkPages(ctx context.Context) error {
	if s.backend.IsShared() {
		return nil
	}
	var result string
	err := s.withConn(ctx, func(db *gorm.DB) error {
		_, err := scanRow(db.WithContext(ctx).Raw("PRAGMA integrity_check(1)"), &result)
		return err
	})
	if ctx.Err() != nil || err == nil && result == "ok" {
		return ctx.Err()
	} else if err != nil {
		result = err.Error()
	}
	return fmt.Errorf("the database %s is corrupt (%s); restore an undamaged backup with noughts restore", s.backend, collapseWhitespace(result))
}

// checkDocuments decodes the maxCheckedRows highest IDs of each table of JSON documents.
func (s *Store) checkDocuments(ctx context.Context) error {
	const maxListedRows = 5
	var damagedRows []string
	for _, table := range []struct {
		name   string
		decode func(state string) error
	}{
		{"matches", func(state string) error {
			_, err := decodeMatch(schema.Match{State: state})
			return err
		}},
		{"profiles", checkJSON[profile.Profile]}, {"communities", checkJSON[community.Rules]},
	} {
		if err := s.withConn(ctx, func(db *gorm.DB) error {
			rows, err := db.WithContext(ctx).Raw("SELECT id, state FROM "+table.name+" ORDER BY id DESC LIMIT ?", maxCheckedRows).Rows()
			if err != nil {
				return err
			}
			defer rows.Close()
			for len(damagedRows) < maxListedRows && rows.Next() {
				var id, state string
				if err := rows.Scan(&id, &state); err != nil {
					return err
				}
				// An empty state is a migrated community, or a damaged match that has been erased.
				if state != "" && table.decode(state) != nil {
					damagedRows = append(damagedRows, table.name+" "+id)
				}
			}
			return rows.Err()
		}); err != nil {
			return fmt.Errorf("cannot read the table %s of %s: %w", table.name, s.backend, err)
		}
	}
	if len(damagedRows) > 0 {
		return fmt.Errorf("the database %s has damaged rows, which the bot ignores, including: %s; to recover them, restore a backup with noughts restore",
			s.backend, strings.Join(damagedRows, ", "))
	}
	return nil
}

func checkJSON[Document any](state string) error { return json.Unmarshal([]byte(state), new(Document)) }
