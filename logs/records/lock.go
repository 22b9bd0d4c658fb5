package records

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockWait outlasts a few programs that finish together, and is too short to
	// notice when one of them is stopped while holding the lock.
	lockWait  = 100 * time.Millisecond
	lockRetry = 2 * time.Millisecond
	// markerLife is how long a marker counts as held: far longer than any write.
	markerLife = 30 * time.Second
)

var errLocked = errors.New("is in use by another dropline")

// A locker takes a lock if it is free, and gives errLocked if not.
type locker func(lock *flock.Flock) (release func(), err error)

// write runs change with the journals to itself, after storing what is pending.
func (s *Store) write(change func() error) error {
	wait := lockWait
	if s.busy.Load() { // A queue of writes must not wait once for each.
		wait = 0
	}
	release, err := acquire(flock.New(s.path("lock")), wait, lockFileOrMarker)
	s.busy.Store(errors.Is(err, errLocked))
	if err != nil {
		return err
	}
	defer release()
	// What cannot be stored now stays pending, where every reader still finds it.
	_, _ = games.drain(s), attempts.drain(s)
	return change()
}

func acquire(lock *flock.Flock, wait time.Duration, try locker) (release func(), err error) {
	if err := makeFolder(filepath.Dir(lock.Path())); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(wait); ; time.Sleep(lockRetry) {
		release, err = try(lock)
		if !errors.Is(err, errLocked) {
			return release, err
		}
		if !time.Now().Before(deadline) {
			return nil, fmt.Errorf("%s %w", lock.Path(), err)
		}
	}
}

// lockFile takes a lock that the system frees if the program dies.
func lockFile(lock *flock.Flock) (release func(), err error) {
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !locked:
		return nil, errLocked
	}
	return func() { _ = lock.Close() }, nil
}

// lockFileOrMarker makes do without file locks: only one program can create a
// folder. Nothing frees such a marker if its program dies, so it expires.
func lockFileOrMarker(lock *flock.Flock) (release func(), err error) {
	release, err = lockFile(lock)
	if err == nil || errors.Is(err, errLocked) {
		return release, err
	}
	marker := lock.Path() + ".held"
	release = func() { _ = os.Remove(marker) }
	if err := os.Mkdir(marker, 0o700); !errors.Is(err, fs.ErrExist) {
		return release, err
	}
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() > markerLife {
		release()
	}
	return nil, errLocked
}
