package dialect

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/libtnb/sqlite"
)

// ConnectForReading returns a pool that works without write access, and that leaves no file behind.
func (f SQLiteFile) ConnectForReading() (*sql.DB, error) {
	if _, err := readFileStart(string(f), nil); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoSuchFile
	} else if err != nil {
		return nil, err
	}
	if err := f.checkWAL(); err != nil {
		return nil, err
	}
	_, walErr := os.Stat(f.resolveWALPath())
	_, indexErr := os.Stat(f.ResolvePath() + "-shm")
	hasWAL, hasWALIndex, isWritable := walErr == nil, indexErr == nil, f.CheckWritable() == nil
	var options string
	switch {
	case hasWAL && (hasWALIndex || isWritable):
		options = "mode=ro"
	case isWritable:
		// A reader creates the WAL and its index too, and only a connection that may write deletes them.
		options = "mode=rw"
	case hasWAL:
		// In exclusive mode the index is in memory. A read-only descriptor cannot take that mode's lock.
		options = "mode=ro&_pragma=locking_mode(EXCLUSIVE)&vfs=unix-none"
		if runtime.GOOS == "windows" {
			options = "mode=ro&_pragma=locking_mode(EXCLUSIVE)&vfs=win32-none"
		}
	default:
		options = "immutable=1"
	}
	return sql.Open(sqlite.DriverName, f.URI()+"?_pragma=busy_timeout(1000)&_pragma=temp_store(MEMORY)&_texttotime=1&"+options)
}

// ErrNoSuchFile means that the database file does not exist.
var ErrNoSuchFile = errors.New("there is no such file")

// CheckWritable returns an error unless this process could create or write the file, and create its WAL.
func (f SQLiteFile) CheckWritable() error {
	path := f.ResolvePath()
	if file, err := os.OpenFile(path, os.O_RDWR, 0); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for directory := filepath.Dir(path); ; directory = filepath.Dir(directory) {
		probe, err := os.CreateTemp(directory, ".noughts-")
		if err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		} else if !errors.Is(err, fs.ErrNotExist) || directory == filepath.Dir(directory) {
			return &fs.PathError{Op: "create a file in", Path: directory, Err: errors.Unwrap(err)}
		}
	}
}
