package dialect

import (
	"errors"
	"os"
)

// ErrLocked means that another process, or another open file of this one, holds the lock.
var ErrLocked = errors.New("the file is locked")

// LockRange is a range of bytes in SQLite's lock-byte page, which never holds data. A lock on the database file
// itself applies to every path that leads to it, and the OS releases it when its process ends.
type LockRange struct{ offset, length int64 }

var (
	// ConnectionRange is where each connection to a database in WAL mode holds a shared lock.
	ConnectionRange = LockRange{offset: 1 << 30, length: 512}
	// OwnerRange is unused by SQLite, so a lock on it excludes no connection.
	OwnerRange = LockRange{offset: 1<<30 + 512, length: 1}
)

// OpenLocked opens the existing file for writing, and locks ranges until it is closed. It returns ErrLocked
// instead of waiting. Closing the file releases SQLite's locks too, so this process's connections must close first.
func (f SQLiteFile) OpenLocked(ranges ...LockRange) (*os.File, error) {
	file, err := os.OpenFile(string(f), os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	for _, lockRange := range ranges {
		if err := lockRange.TryLock(file); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return file, nil
}
