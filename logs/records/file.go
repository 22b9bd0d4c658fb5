package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// formatVersion stands in every stored JSON object.
const formatVersion = 1

// versioned is embedded in whatever is stored.
type versioned struct {
	Version int `json:"version"`
}

var current = versioned{formatVersion}

// document is a stored JSON object, which can tell whether it makes sense.
type document interface {
	validate() error
}

// decode fills doc from one JSON object. Any error but ErrNewer means damage.
func decode(data []byte, doc document) error {
	// The version comes first: a newer format need not fit doc at all.
	var header versioned
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return err
	case header.Version > formatVersion:
		return ErrNewer
	case header.Version < 1:
		return errors.New("no format version")
	}
	if err := json.Unmarshal(data, doc); err != nil {
		return err
	}
	return doc.validate()
}

// asUTF8 undoes what an editor may have done to a file's encoding.
func asUTF8(data []byte) []byte {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return data
	}
	return text
}

// load fills doc from the file at path, and reports whether there was a sound
// one. A damaged file is set aside.
func (s *Store) load(path string, doc document) (found bool, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	switch err := decode(asUTF8(data), doc); {
	case errors.Is(err, ErrNewer):
		return false, fmt.Errorf("%s %w", path, err)
	case err != nil:
		return false, s.setAside(path, func(aside string) error { return os.Rename(path, aside) })
	}
	return true, nil
}

// setAside has keep preserve the damaged file at path under a name that is not
// taken, and tells the player.
func (s *Store) setAside(path string, keep func(aside string) error) error {
	aside := path + ".damaged"
	for n := 2; exists(aside); n++ {
		aside = fmt.Sprintf("%s.damaged-%d", path, n)
	}
	if err := keep(aside); err != nil {
		return fmt.Errorf("%s is damaged and cannot be set aside: %w", path, err)
	}
	s.warn("A damaged file was set aside as " + aside)
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// durability says whether a write must outlive a power cut as well as the
// program. Waiting for the disk is too slow to do on every move.
type durability bool

const (
	quick  durability = false
	synced durability = true
)

func store(path string, doc document) error {
	data, err := json.Marshal(doc)
	if err != nil {
		return err
	}
	return replace(path, append(data, '\n'), quick)
}

// replace swaps in the whole of data or nothing. Its caller holds a lock that
// covers path, so the temporary name can be fixed, and crashes leave no litter.
func replace(path string, data []byte, durable durability) error {
	temporary := path + ".tmp"
	err := writeFile(temporary, os.O_TRUNC, data, durable)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

func writeFile(path string, mode int, data []byte, durable durability) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && durable == synced {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
