package records

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"dropline/logs"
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
	records, kept, damaged := j.parse(data, nil)
	if len(kept) > len(records) && !s.toldNewer.Swap(true) {
		s.warn("Some lines of " + j.path(s) + " need a newer dropline. They are kept, but not shown.")
	}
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

const (
	// lockWait outlasts a few programs that finish together, and is too short to
	// notice when one of them is stopped while holding the lock.
	lockWait  = 100 * time.Millisecond
	lockRetry = 2 * time.Millisecond
	// markerLife is how long a marker counts as held: far longer than any write.
	markerLife = 30 * time.Second
)

var errLocked = errors.New("is in use by another dropline")

// lock takes the folder's lock, which covers the journals.
func (s *Store) lock() (release func(), err error) {
	wait := lockWait
	if s.busy.Load() { // A queue of writes must not wait once for each.
		wait = 0
	}
	release, err = acquire(s.path("lock"), wait, lockFileOrMarker)
	s.busy.Store(errors.Is(err, errLocked))
	return release, err
}

// acquire calls try until that gives anything but errLocked, or the time is up.
func acquire(path string, wait time.Duration, try func(path string) (func(), error)) (release func(), err error) {
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(wait); ; time.Sleep(lockRetry) {
		release, err = try(path)
		if !errors.Is(err, errLocked) {
			return release, err
		}
		if !time.Now().Before(deadline) {
			return nil, fmt.Errorf("%s %w", path, err)
		}
	}
}

// lockFile takes a lock that the system frees if the program dies.
func lockFile(path string) (release func(), err error) {
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errLocked
	}
	return func() { _ = lock.Close() }, err
}

// lockFileOrMarker makes do without file locks: only one program can create a
// folder. Nothing frees such a marker if its program dies, so it expires.
func lockFileOrMarker(path string) (release func(), err error) {
	release, err = lockFile(path)
	if err == nil || errors.Is(err, errLocked) {
		return release, err
	}
	marker := path + ".held"
	release = func() { _ = os.Remove(marker) }
	if err := os.Mkdir(marker, 0o700); !errors.Is(err, fs.ErrExist) {
		return release, err
	}
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() > markerLife {
		release()
	}
	return nil, errLocked
}

// replace swaps in the whole of data or nothing. Its caller holds a lock that
// covers path, so the temporary name can be fixed, and crashes leave no litter.
func replace(path string, data []byte) error { return swap(path, path+".tmp", data) }

// publish is replace for a caller without a lock: the last of several wins.
func publish(path string, doc document) error {
	data, err := encode(doc)
	if err != nil {
		return err
	}
	return swap(path, path+"."+newID()+".tmp", data)
}

func swap(path, temporary string, data []byte) error {
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	err := writeFile(temporary, os.O_TRUNC, data)
	if err == nil {
		err = move(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// move is patient on Windows, where a file cannot be replaced while it is read.
func move(from, to string) error {
	for deadline := time.Now().Add(lockWait); ; time.Sleep(lockRetry) {
		if err := os.Rename(from, to); err == nil || runtime.GOOS != "windows" || time.Now().After(deadline) {
			return err
		}
	}
}

func writeFile(path string, mode int, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, syncFile(file), file.Close())
}

// syncFile is a variable so that a test can see what would outlive a power cut.
var syncFile = (*os.File).Sync

// syncFolder writes a folder's list of names to the disk, on the systems that
// allow it: a synced file is lost all the same if its name is.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		defer folder.Close()
		_ = syncFile(folder)
	}
}

// makeFolder creates dir and the folders above it so that they outlive a power cut.
func makeFolder(dir string) error {
	if parent := filepath.Dir(dir); parent != dir && !exists(dir) {
		if err := makeFolder(parent); err != nil {
			return err
		}
		defer syncFolder(parent)
	}
	return os.MkdirAll(dir, 0o700)
}

// asUTF8 undoes what an editor may have done to a file's encoding.
func asUTF8(data []byte) []byte {
	text, _ := io.ReadAll(logs.Text(bytes.NewReader(data))) // Memory cannot fail to be read.
	return text
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
