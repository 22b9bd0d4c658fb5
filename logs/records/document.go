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

func (v versioned) version() int { return v.Version }

var current = versioned{formatVersion}

// document is a stored JSON object, which can tell whether it makes sense.
type document interface {
	version() int
	// validate gives ErrNewer for a kind of object that this release does not know.
	validate() error
}

// decode fills doc from one JSON object. Any error but ErrNewer means damage.
func decode(data []byte, doc document) error {
	misfit := json.Unmarshal(data, doc)
	version := doc.version()
	if misfit != nil { // A newer format need not fit doc at all.
		var header versioned
		if err := json.Unmarshal(data, &header); err != nil {
			return err
		}
		version = header.Version
	}
	switch {
	case version > formatVersion:
		return ErrNewer
	case version < 1:
		return errors.New("no format version")
	}
	return errors.Join(misfit, doc.validate())
}

// encode returns doc as a line. It refuses one that would read back as damage.
func encode(doc document) ([]byte, error) {
	if err := doc.validate(); errors.Is(err, ErrNewer) {
		return nil, errors.New("no game")
	} else if err != nil {
		return nil, err
	}
	data, err := json.Marshal(doc)
	return append(data, '\n'), err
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
	if err != nil {
		return false, unlessAbsent(err)
	}
	switch err := decode(asUTF8(data), doc); {
	case errors.Is(err, ErrNewer):
		return false, fmt.Errorf("%s %w", path, ErrNewer)
	case err != nil: // Another reader may have been quicker to move it.
		return false, unlessAbsent(s.setAside(path, func(aside string) error { return os.Rename(path, aside) }))
	}
	return true, nil
}

// overwrite stores doc at path without a lock, unless the file there is from a
// newer release. old is an empty document of the same type.
func (s *Store) overwrite(path string, old, doc document) error {
	if _, err := s.load(path, old); err != nil {
		return err
	}
	return publish(path, doc, quick)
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
	s.tell("A damaged file was set aside as " + aside)
	return nil
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
