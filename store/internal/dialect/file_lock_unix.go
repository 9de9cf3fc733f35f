//go:build unix

package dialect

import (
	"errors"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// TryLock takes an exclusive lock on r of file, or returns ErrLocked.
func (r LockRange) TryLock(file *os.File) error {
	// F_OFD_SETLK ties the lock to file. The BSDs have only F_SETLK, whose lock is released whenever this
	// process closes a connection to the file.
	command := unix.F_SETLK
	switch runtime.GOOS {
	case "linux":
		command = 37
	case "darwin":
		command = 90
	}
	err := unix.FcntlFlock(file.Fd(), command, &unix.Flock_t{Type: unix.F_WRLCK, Start: r.offset, Len: r.length})
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return ErrLocked
	}
	return os.NewSyscallError("fcntl", err)
}
