package records

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
)

// textFile is a file as UTF-8, as long as it was when it was opened.
type textFile struct {
	text  io.ReaderAt
	size  int64
	stamp stamp
	// appendable is false for UTF-16, and if the last line has no end.
	appendable bool
	close      func()
}

func textOf(data []byte) textFile {
	return textFile{text: bytes.NewReader(data), size: int64(len(data)), appendable: len(data) == 0, close: func() {}}
}

// openText takes a file that does not exist for an empty one.
func openText(path string) (textFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return textOf(nil), unlessAbsent(err)
	}
	opened := textFile{text: file, appendable: true, close: func() { _ = file.Close() }}
	opened.stamp, err = stampOf(file.Stat())
	if err != nil || opened.stamp.Size == 0 {
		return textOf(nil), errors.Join(err, file.Close())
	}
	var first, last [1]byte
	opened.size = opened.stamp.Size
	if _, err := file.ReadAt(first[:], 0); err != nil || first[0] >= 0xfe { // Both marks of UTF-16 begin so.
		defer file.Close()
		data, err := io.ReadAll(file)
		converted := textOf(asUTF8(data))
		converted.stamp, converted.appendable = opened.stamp, false
		return converted, err
	}
	_, _ = file.ReadAt(last[:], opened.size-1)
	opened.appendable = last[0] == '\n'
	return opened, nil
}

// A view is a journal at one moment. It needs no lock, as a journal's file only
// grows, or is replaced whole.
type view[T result] struct {
	textFile
	journal journal[T]
	// pending holds the results that are not in the file yet, oldest first.
	pending []T
	// damaged and err say what reading has met so far.
	damaged bool
	err     error
}

// read gives look a view of the journal, and then mends any damage that it met.
func (j journal[T]) read(s *Store, look func(*view[T])) error {
	s.settle()
	pending := j.waiting(s) // First: a result that moves meanwhile is then seen twice, not missed.
	file, err := openText(j.path(s))
	if err != nil {
		return err
	}
	v := &view[T]{textFile: file, journal: j}
	for _, waiting := range pending {
		if _, found := v.find(waiting.result.id()); !found {
			v.pending = append(v.pending, waiting.result)
		}
	}
	look(v)
	v.close()
	if v.damaged {
		if err := s.write(func() error { return j.mend(s) }); err != nil && !errors.Is(err, errLocked) {
			s.tell("Damaged lines of " + j.path(s) + " were passed over: " + err.Error())
		}
	}
	return v.err
}

func (v *view[T]) decode(line []byte) (result T, sound bool) {
	result = v.journal.fresh()
	err := decode(line, result)
	v.damaged = v.damaged || err != nil && !errors.Is(err, ErrNewer)
	return result, err == nil
}

// before yields the file's results that begin before end, newest first, each
// with its offset.
func (v *view[T]) before(end int64, worth sieve) iter.Seq2[int64, T] {
	return func(yield func(int64, T) bool) {
		err := linesBefore(v.text, min(end, v.size), func(offset int64, line []byte) bool {
			if !worth(line) {
				return true
			}
			result, sound := v.decode(line)
			return !sound || yield(offset, result)
		})
		if !errors.Is(err, io.EOF) { // Only a half-written line is ever cut off.
			v.err = errors.Join(v.err, err)
		}
	}
}

// oldestFirst yields the file's results.
func (v *view[T]) oldestFirst(yield func(T) bool) {
	data := make([]byte, v.size)
	n, err := v.text.ReadAt(data, 0)
	if !errors.Is(err, io.EOF) {
		v.err = errors.Join(v.err, err)
	}
	for line := range linesOf(data[:n]) {
		if result, sound := v.decode(line); sound && !yield(result) {
			return
		}
	}
}

// find returns the offset in the file of the result with an id.
func (v *view[T]) find(id string) (offset int64, found bool) {
	for offset, result := range v.before(v.size, holding(id)) {
		if result.id() == id {
			return offset, true
		}
	}
	return 0, false
}

// latest returns up to limit of the newest results that are wanted, oldest first.
func (j journal[T]) latest(s *Store, limit int, worth sieve, wanted func(T) bool) (results []T, err error) {
	err = j.read(s, func(v *view[T]) {
		for _, result := range slices.Backward(v.pending) {
			if len(results) < limit && wanted(result) {
				results = append(results, result)
			}
		}
		for _, result := range v.before(v.size, worth) {
			if len(results) == limit {
				break
			}
			if wanted(result) {
				results = append(results, result)
			}
		}
	})
	slices.Reverse(results)
	return results, err
}
