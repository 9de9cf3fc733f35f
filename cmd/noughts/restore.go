package main

import (
	"context"
	"fmt"
	"os"

	"noughts/store"
)

type restoreCommand struct {
	File string `arg:"" help:"The backup to read. It is left as it is."`
}

func (r restoreCommand) Run(ctx context.Context, p process) error {
	c, _, err := p.loadConfig()
	if err != nil {
		return err
	}
	if err := checkPlainPath(r.File); err != nil {
		return err
	}
	if target, isSQLite := c.Database.(store.SQLiteFile); isSQLite && isSameFile(r.File, string(target)) {
		return fmt.Errorf("%s is the database itself; FILE is the backup that replaces it", r.File)
	}
	var keptPath string
	rowCount, err := p.runTransfer(ctx, store.SQLiteFile(r.File), c.Database, func(source *store.Store, progress store.ProgressFunc) (rowCount int64, err error) {
		rowCount, keptPath, err = source.Restore(ctx, c.Database, progress)
		return rowCount, err
	})
	if err == nil {
		p.printLine("Restored %d rows from %s to %s.", rowCount, r.File, c.Database)
	}
	if keptPath != "" {
		p.printLine("The previous data is in %s.", keptPath)
	}
	return err
}

func isSameFile(firstPath, secondPath string) bool {
	first, firstErr := os.Stat(firstPath)
	second, secondErr := os.Stat(secondPath)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
