// Package records keeps finished games, games in progress, puzzle attempts and
// settings in a folder of plain JSON files, which any number of programs may
// share.
//
// Whatever happens to a program, a file is either as it was or as it was meant
// to become. A damaged file is set aside, and what a newer release wrote is left
// alone. No call waits long for another program: reading needs no lock, and a
// result that finds the folder locked waits in a file of its own. The format is
// described in the README of package logs.
package records

import (
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// ErrNewer means that a file has a format version that this release cannot read.
var ErrNewer = errors.New("was written by a newer dropline, and is left alone")

// Store is a data folder. Any number of goroutines may use it at once.
type Store struct {
	dir  string
	warn func(message string)

	warning  sync.Mutex  // held while warn runs
	settings sync.Mutex  // held while the settings are read and changed
	busy     atomic.Bool // the last wait for the folder's lock was in vain
	retrying atomic.Bool // a goroutine is waiting to store the pending results
}

// Open returns the store in dir, which is created only when there is something
// to keep. warn is told where each damaged file has been set aside: from any
// goroutine, but one message at a time.
func Open(dir string, warn func(message string)) *Store {
	return &Store{dir: dir, warn: warn}
}

func (s *Store) path(name ...string) string {
	return filepath.Join(append([]string{s.dir}, name...)...)
}

func (s *Store) tell(message string) {
	s.warning.Lock()
	defer s.warning.Unlock()
	if s.warn != nil {
		s.warn(message)
	}
}

func newID() string { return strings.ToLower(rand.Text()[:16]) }
