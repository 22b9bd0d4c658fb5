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
	"time"

	"dropline/logs"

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
