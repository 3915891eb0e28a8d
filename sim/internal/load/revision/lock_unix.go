//go:build unix

package revision

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

const (
	shared          = syscall.LOCK_SH
	exclusive       = syscall.LOCK_EX
	exclusiveOrFail = syscall.LOCK_EX | syscall.LOCK_NB
)

// lock locks a folder until the file is closed, or this process ends.
func lock(dir string, how int) (*os.File, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot lock %s: %w", dir, err), file.Close())
	}
	return file, nil
}
