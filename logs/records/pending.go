package records

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	pendingDir = "pending"
	// pendingRetry is how often a program tries again to store what is pending.
	pendingRetry = 200 * time.Millisecond
)

// add stores a result. If the journal cannot be had, the result is left pending:
// in a file of its own, until the next program to hold the lock moves it.
func (j journal[T]) add(s *Store, result T) error {
	if _, err := encode(result); err != nil {
		return err
	}
	err := s.write(func() error { return j.append(s, result) })
	if err == nil {
		return nil
	}
	name := fmt.Sprintf("%020d-%s.json", time.Now().UnixNano(), newID())
	kept := publish(s.path(pendingDir, j.name, name), result, synced)
	if !errors.Is(err, errLocked) {
		return err
	}
	if kept == nil && s.retrying.CompareAndSwap(false, true) {
		go s.retry()
	}
	return kept
}

// retry stores the pending results once the lock is free. The program need not
// wait for it: they are as safe where they are.
func (s *Store) retry() {
	for {
		time.Sleep(pendingRetry)
		s.retrying.Store(false) // First, or a result left just now would be overlooked.
		if locked := s.settle(); !locked || !s.retrying.CompareAndSwap(false, true) {
			return
		}
	}
}

// settle stores the pending results, if any, unless the folder is locked.
func (s *Store) settle() (locked bool) {
	if len(games.pendingFiles(s))+len(attempts.pendingFiles(s)) == 0 {
		return false
	}
	return errors.Is(s.write(func() error { return nil }), errLocked)
}

// pendingFiles returns the paths of the journal's pending results, oldest first.
func (j journal[T]) pendingFiles(s *Store) (paths []string) {
	dir := s.path(pendingDir, j.name)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

type pendingResult[T result] struct {
	path   string
	result T
}

// waiting returns the pending results that can be read, oldest first.
func (j journal[T]) waiting(s *Store) (pending []pendingResult[T]) {
	for _, path := range j.pendingFiles(s) {
		result := j.fresh()
		if found, _ := s.load(path, result); found {
			pending = append(pending, pendingResult[T]{path, result})
		}
	}
	return pending
}

// drain moves the pending results into the journal. Its caller holds the lock.
func (j journal[T]) drain(s *Store) error {
	for _, pending := range j.waiting(s) {
		// A program may have died between appending a result and deleting its file.
		stored, err := j.holds(s, pending.result.id())
		if err == nil && !stored {
			err = j.append(s, pending.result)
		}
		if err == nil {
			err = os.Remove(pending.path)
		}
		if err != nil {
			return err
		}
		syncFolder(filepath.Dir(pending.path)) // Or a power cut could bring back a deleted game.
	}
	return nil
}

// holds reports whether the journal's file has the result with an id.
func (j journal[T]) holds(s *Store, id string) (bool, error) {
	file, err := openText(j.path(s))
	if err != nil {
		return false, err
	}
	defer file.close()
	v := view[T]{textFile: file, journal: j}
	_, found := v.find(id)
	return found, v.err
}
