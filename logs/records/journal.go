package records

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const pendingDir = "pending"

// A journal is a file of records, one a line, oldest first. It is appended to, and
// rewritten only to mend it or to delete a game. Reading needs no lock, as the file
// only grows or is replaced whole.
type journal[T record] struct {
	name  string
	fresh func() T // an empty record to decode into
}

type record interface {
	document
	id() string
}

var (
	gameJournal    = journal[*storedGame]{"games", func() *storedGame { return new(storedGame) }}
	attemptJournal = journal[*storedAttempt]{"attempts", func() *storedAttempt { return new(storedAttempt) }}
	renameJournal  = journal[*storedRename]{"renames", func() *storedRename { return new(storedRename) }}
)

func (j journal[T]) path(s *Store) string { return s.path(j.name + ".jsonl") }

// write runs change with the journals to itself, after storing what is pending.
func (s *Store) write(change func() error) error {
	release, err := s.lock()
	if err != nil {
		return err
	}
	defer release()
	gameJournal.storePending(s)
	attemptJournal.storePending(s)
	return change()
}

// parse returns the sound records of a journal's file, and its lines without the
// damaged ones and those that drop, unless nil, picks. A newer release's lines stay.
func (j journal[T]) parse(data []byte, drop func(T) bool) (records []T, kept [][]byte, damaged bool) {
	for line := range bytes.Lines(asUTF8(data)) {
		line = bytes.Trim(line, " \t\n\ufeff")
		record := j.fresh()
		switch err := decode(line, record); {
		case len(line) == 0:
		case errors.Is(err, ErrNewer):
			kept = append(kept, line)
		case err != nil:
			damaged = true
		case drop == nil || !drop(record):
			records = append(records, record)
			kept = append(kept, line)
		}
	}
	return records, kept, damaged
}

// read returns every record, pending ones too, and mends any damage that it meets.
func (j journal[T]) read(s *Store) ([]T, error) {
	_, pending := j.pending(s) // First: a record that moves meanwhile is then seen twice, not missed.
	data, err := os.ReadFile(j.path(s))
	records, _, damaged := j.parse(data, nil)
	for _, record := range pending {
		if !slices.ContainsFunc(records, func(stored T) bool { return stored.id() == record.id() }) {
			records = append(records, record)
		}
	}
	if len(pending) > 0 {
		_ = s.write(func() error { return nil }) // Any write stores them, if the lock is free.
	}
	if damaged {
		if err := s.write(func() error { return j.rewrite(s, nil) }); err != nil && !errors.Is(err, errLocked) {
			s.warn("Damaged lines of " + j.path(s) + " were passed over: " + err.Error())
		}
	}
	return records, unlessAbsent(err)
}

// rewrite sets damage aside, deletes the records that drop picks, and leaves UTF-8
// lines that each end in a newline. Its caller holds the lock.
func (j journal[T]) rewrite(s *Store, drop func(T) bool) error {
	data, err := os.ReadFile(j.path(s))
	if err != nil {
		return unlessAbsent(err)
	}
	_, kept, damaged := j.parse(data, drop)
	if damaged { // A copy, not a move: the sound lines are never without a file.
		if err := s.setAside(j.path(s), func(aside string) error { return replace(aside, data) }); err != nil {
			return err
		}
	}
	return replace(j.path(s), bytes.Join(append(kept, nil), []byte("\n")))
}

// append adds a record to the file, unless it is there: a program may have died
// between appending a pending record and deleting its file. Its caller holds the lock.
func (j journal[T]) append(s *Store, record T) error {
	line, err := encode(record)
	if err != nil {
		return err
	}
	path := j.path(s)
	data, err := os.ReadFile(path)
	switch {
	case unlessAbsent(err) != nil:
		return err
	case len(data) > 0 && (data[len(data)-1] != '\n' || data[0] >= 0xfe): // Both marks of UTF-16 begin so.
		if err := j.rewrite(s, nil); err != nil {
			return err
		}
		return j.append(s, record)
	case bytes.Contains(data, []byte(`"id":"`+record.id()+`"`)):
		return nil
	}
	if err := writeFile(path, os.O_APPEND, line); err != nil {
		_ = os.Truncate(path, int64(len(data))) // A full disk may have taken half the line.
		return err
	}
	if len(data) == 0 {
		syncFolder(s.dir)
	}
	return nil
}

// add stores a record. If the journal cannot be had, the record is left pending: in
// a file of its own, until the next program to hold the lock moves it.
func (j journal[T]) add(s *Store, record T) error {
	if s.write(func() error { return j.append(s, record) }) == nil {
		return nil
	}
	name := fmt.Sprintf("%020d-%s.json", time.Now().UnixNano(), newID())
	return publish(s.path(pendingDir, j.name, name), record)
}

// pending returns the pending records that can be read, oldest first, and their files.
func (j journal[T]) pending(s *Store) (paths []string, records []T) {
	files, _ := os.ReadDir(s.path(pendingDir, j.name))
	for _, file := range files {
		path := s.path(pendingDir, j.name, file.Name())
		if filepath.Ext(path) != ".json" {
			continue
		}
		record := j.fresh()
		if found, _ := s.load(path, record); found {
			paths = append(paths, path)
			records = append(records, record)
		}
	}
	return paths, records
}

// storePending moves the pending records into the journal. What it cannot move stays
// where every reader still finds it. Its caller holds the lock.
func (j journal[T]) storePending(s *Store) {
	paths, records := j.pending(s)
	for i, path := range paths {
		if j.append(s, records[i]) != nil || os.Remove(path) != nil {
			return
		}
		syncFolder(filepath.Dir(path)) // Or a power cut could bring back a deleted game.
	}
}
