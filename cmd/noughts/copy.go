package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"noughts/store"
)

type copyCommand struct {
	From string `arg:"" help:"The database to read: sqlite:PATH, postgres://… or mysql://…."`
	To   string `arg:"" help:"The empty database to fill, written the same way."`
}

func (c copyCommand) Run(ctx context.Context, p process) error {
	from, err := store.ParseBackend(c.From)
	if err != nil {
		return fmt.Errorf("FROM: %w", err)
	}
	to, err := store.ParseBackend(c.To)
	if err != nil {
		return fmt.Errorf("TO: %w", err)
	}
	rowCount, err := p.runTransfer(ctx, from, to, func(source *store.Store, progress store.ProgressFunc) (rowCount int64, err error) {
		target, err := store.OpenEmpty(ctx, to)
		if err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, target.Close()) }()
		return source.Copy(ctx, target, progress)
	})
	if err == nil {
		p.printLine("Copied %d rows from %s to %s; the counts agree.", rowCount, from, to)
	}
	return err
}

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist yet."`
}

func (b backupCommand) Run(ctx context.Context, p process) error {
	c, _, err := p.loadConfig()
	if err != nil {
		return err
	}
	if err := checkPlainPath(b.File); err != nil {
		return err
	}
	if _, err := os.Lstat(b.File); err == nil {
		return fmt.Errorf("%s already exists, and was left as it is", b.File)
	}
	target := store.SQLiteFile(b.File)
	rowCount, err := p.runTransfer(ctx, c.Database, target, func(source *store.Store, progress store.ProgressFunc) (int64, error) {
		return source.Backup(ctx, target, progress)
	})
	if err == nil {
		p.printLine("Backed up %d rows from %s to %s.", rowCount, c.Database, b.File)
	}
	return err
}

// checkPlainPath validates the argument FILE.
func checkPlainPath(path string) error {
	if strings.Contains(path, "://") || strings.HasPrefix(path, "sqlite:") {
		return errors.New("FILE is a plain path; for a database at a URL, use noughts copy")
	}
	if _, name := filepath.Split(path); name == "" {
		return errors.New("FILE needs the name of a file, such as backup.db")
	}
	return nil
}

// runTransfer opens the source database and calls transfer with it and a callback that draws a progress bar.
func (p process) runTransfer(ctx context.Context, from, to store.Backend, transfer func(*store.Store, store.ProgressFunc) (int64, error)) (rowCount int64, err error) {
	source, err := store.OpenExisting(ctx, from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	var bar *progressbar.ProgressBar
	rowCount, err = transfer(source, func(copied, total int64) {
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.stderr), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true),
				progressbar.OptionSetDescription("rows"), progressbar.OptionThrottle(200*time.Millisecond))
		} else if total != bar.GetMax64() {
			bar.ChangeMax64(total)
		}
		_ = bar.Set64(copied) // A failure to draw the bar must not abort the copy.
	})
	if bar != nil {
		_, _ = fmt.Fprintln(p.stderr)
	}
	if err != nil {
		err = fmt.Errorf("cannot copy %s to %s: %w", from, to, err)
	}
	return rowCount, err
}
