// Package records keeps finished games, games in progress and settings in a
// folder of plain JSON files, which any number of programs may share.
//
// Whatever happens to a program, a file is either as it was or as it was meant
// to become. A damaged file is set aside, and one from a newer release is left
// alone. The format is described in the README of package logs.
package records

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// storeLockWait outlasts any crowd of programs that finish together, and
	// still lets a game go on if one of them is stopped while holding the lock.
	storeLockWait = 10 * time.Second
	lockRetry     = 2 * time.Millisecond
)

// ErrNewer means that a file has a format version that this release cannot read.
var ErrNewer = errors.New("was written by a newer dropline, and is left alone")

// Store is a data folder.
type Store struct {
	dir  string
	warn func(message string)
}

// Open returns the store in dir, which is created only when there is something
// to keep. warn is told where each damaged file has been set aside.
func Open(dir string, warn func(message string)) *Store {
	return &Store{dir: dir, warn: warn}
}

func (s *Store) path(name ...string) string {
	return filepath.Join(append([]string{s.dir}, name...)...)
}

// write runs change with the store to itself.
func (s *Store) write(change func() error) error {
	lock, err := acquire(s.path("lock"), storeLockWait)
	if err != nil {
		return err
	}
	defer lock.Close()
	return change()
}

// read runs look with the store to itself if it can, as look may have to set a
// file aside. A folder that cannot be locked can still be read.
func (s *Store) read(look func() error) error {
	if _, err := os.Stat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if lock, err := acquire(s.path("lock"), storeLockWait); err == nil {
		defer lock.Close()
	}
	return look()
}

var errLocked = errors.New("is in use by another dropline")

// acquire locks the file at path. The system frees it if the program dies.
func acquire(path string, wait time.Duration) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if !locked && err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), wait)
		defer cancel()
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s %w", path, errLocked)
	}
	return lock, err
}
