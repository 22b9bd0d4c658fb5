package records

import (
	"bytes"
	"errors"
	"os"
	"time"
)

// A journal is a file of results, one a line, oldest first. It is appended to,
// and rewritten only to mend it or at the player's wish.
type journal[T result] struct {
	name string
	// fresh returns an empty result to decode into.
	fresh func() T
	// appended, if set, is told of each result and of the file before and after it.
	appended func(s *Store, result T, before, after stamp)
}

// result is a line of a journal.
type result interface {
	document
	id() string
}

var (
	games    = journal[*storedGame]{"games", func() *storedGame { return new(storedGame) }, (*Store).extendSummary}
	attempts = journal[*storedAttempt]{"attempts", func() *storedAttempt { return new(storedAttempt) }, nil}
)

func (j journal[T]) path(s *Store) string { return s.path(j.name + ".jsonl") }

// stamp tells whether a journal has changed. One that does not exist has the
// zero stamp.
type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified,string"`
}

func stampOf(info os.FileInfo, err error) (stamp, error) {
	if err != nil {
		return stamp{}, unlessAbsent(err)
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// append adds a result to the file. Its caller holds the lock.
func (j journal[T]) append(s *Store, result T) error {
	line, err := encode(result)
	if err != nil {
		return err
	}
	before, err := j.ready(s)
	if err != nil {
		return err
	}
	path := j.path(s)
	if err := writeFile(path, os.O_APPEND, line, synced); err != nil {
		_ = os.Truncate(path, before.Size) // A full disk may have taken half the line.
		return err
	}
	if before.Size == 0 {
		syncFolder(s.dir)
	}
	if after, err := stampOf(os.Stat(path)); err == nil && j.appended != nil {
		j.appended(s, result, before, after)
	}
	return nil
}

// ready makes the file fit to be appended to, and returns its stamp.
func (j journal[T]) ready(s *Store) (stamp, error) {
	file, err := openText(j.path(s))
	if err != nil {
		return stamp{}, err
	}
	file.close()
	if file.appendable {
		return file.stamp, nil
	}
	if err := j.mend(s); err != nil {
		return stamp{}, err
	}
	return stampOf(os.Stat(j.path(s)))
}

// An edit returns what becomes of a line: itself, another, or nil to delete it.
type edit[T result] func(line []byte, result T) []byte

// mend sets damage aside, and leaves UTF-8 lines that each end in a newline. Its
// caller holds the lock.
func (j journal[T]) mend(s *Store) error {
	return j.rewrite(s, anyLine, func(line []byte, _ T) []byte { return line })
}

// rewrite applies change to the lines that pass the sieve, and mends those. Its
// caller holds the lock.
func (j journal[T]) rewrite(s *Store, worth sieve, change edit[T]) error {
	path := j.path(s)
	data, err := os.ReadFile(path)
	if err != nil {
		return unlessAbsent(err)
	}
	text, damaged := j.edited(data, worth, change)
	if bytes.Equal(text, data) {
		return nil
	}
	if damaged { // A copy, not a move: the sound lines are never without a file.
		if err := s.setAside(path, func(aside string) error { return replace(aside, data, synced) }); err != nil {
			return err
		}
	}
	before, _ := stampOf(os.Stat(path))
	if err := replace(path, text, synced); err != nil {
		return err
	}
	if after, _ := stampOf(os.Stat(path)); after == before { // A file's clock may tick only every other second.
		return os.Chtimes(path, time.Time{}, time.Unix(2, before.Modified))
	}
	return nil
}

// edited returns data without its damaged lines. Lines from a newer release are
// kept as they are.
func (j journal[T]) edited(data []byte, worth sieve, change edit[T]) (text []byte, damaged bool) {
	text = make([]byte, 0, len(data))
	for line := range linesOf(asUTF8(data)) {
		if worth(line) {
			result := j.fresh()
			if err := decode(line, result); err == nil {
				line = change(line, result)
			} else if !errors.Is(err, ErrNewer) {
				line, damaged = nil, true
			}
		}
		if line != nil {
			text = append(append(text, line...), '\n')
		}
	}
	return text, damaged
}
