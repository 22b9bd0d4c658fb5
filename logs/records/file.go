package records

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// durability says whether a write must outlive a power cut as well as the
// program. Waiting for the disk is too slow to do on every move.
type durability bool

const (
	quick  durability = false
	synced durability = true
)

// replace swaps in the whole of data or nothing. Its caller holds a lock that
// covers path, so the temporary name can be fixed, and crashes leave no litter.
func replace(path string, data []byte, durable durability) error {
	return swap(path, path+".tmp", data, durable)
}

// publish is replace for a caller without a lock: the last of several wins.
func publish(path string, doc document, durable durability) error {
	data, err := encode(doc)
	if err != nil {
		return err
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return swap(path, path+"."+newID()+".tmp", data, durable)
}

func swap(path, temporary string, data []byte, durable durability) error {
	err := writeFile(temporary, os.O_TRUNC, data, durable)
	if err == nil {
		err = rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	} else if durable == synced {
		syncFolder(filepath.Dir(path))
	}
	return err
}

// rename is patient on Windows, where a file cannot be replaced while it is read.
func rename(from, to string) error {
	for deadline := time.Now().Add(lockWait); ; time.Sleep(lockRetry) {
		if err := os.Rename(from, to); err == nil || runtime.GOOS != "windows" || time.Now().After(deadline) {
			return err
		}
	}
}

func writeFile(path string, mode int, data []byte, durable durability) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && durable == synced {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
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

// syncFolder writes a folder's list of names to the disk, on the systems that
// allow it: a synced file is lost all the same if its name is.
var syncFolder = func(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
