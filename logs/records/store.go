// Package records keeps finished games, games in progress, puzzle attempts and
// settings in a folder of plain JSON files, which any number of programs may
// share.
//
// Whatever happens to a program, a file is either as it was or as it was meant
// to become. A damaged file is set aside, and what a newer release wrote is left
// alone. No call waits long for another program: reading needs no lock, and a
// result that finds the folder locked waits in a file of its own. The format is
// described in the README beside this file.
package records

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/text/unicode/norm"
)

// ErrNewer means that a file has a format version that this release cannot read.
var ErrNewer = errors.New("was written by a newer dropline, and is left alone")

// Store is a data folder. Any number of goroutines may use it at once.
type Store struct {
	dir  string
	warn func(message string)

	toldNewer atomic.Bool  // warn has been told of lines that a newer release wrote
	busy      atomic.Bool  // the last wait for the folder's lock was in vain
	renames   atomic.Int64 // the last rename that the caller's names allow for
}

// Open returns the store in dir, which is created only when there is something
// to keep. warn is told where each damaged file has been set aside, and once
// of lines that a newer release wrote, by the goroutine that met them.
func Open(dir string, warn func(message string)) *Store {
	s := &Store{dir: dir, warn: warn}
	s.FollowRenames()
	return s
}

func (s *Store) path(name ...string) string {
	return filepath.Join(s.dir, filepath.Join(name...))
}

func newID() string { return strings.ToLower(rand.Text()[:16]) }

const formatVersion = 1

// header begins whatever is stored.
type header struct {
	Version int `json:"version"`
	// Renames is the number of the last rename that the object's names allow for.
	Renames int64 `json:"renames,omitempty"`
}

func (h header) version() int { return h.Version }

func (s *Store) header() header { return header{formatVersion, s.renames.Load()} }

// document is a stored JSON object, which can tell whether it makes sense.
type document interface {
	version() int
	// validate gives ErrNewer for a kind of object that this release does not know.
	validate() error
}

// decode fills doc from one JSON object. Any error but ErrNewer means damage.
func decode(data []byte, doc document) error {
	misfit := json.Unmarshal(data, doc) // A newer format need not fit, but its version is read.
	switch {
	case doc.version() > formatVersion:
		return ErrNewer
	case doc.version() < 1:
		return errors.New("no format version")
	}
	return errors.Join(misfit, doc.validate())
}

// encode returns doc as a line. It refuses one that would read back as damage.
func encode(doc document) ([]byte, error) {
	if err := doc.validate(); err != nil {
		return nil, errors.New("an incomplete record cannot be stored")
	}
	data, err := json.Marshal(doc)
	return append(data, '\n'), err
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

const settingsFile = "settings.json"

// Settings is what the player last chose. A zero field was never chosen.
type Settings struct {
	Name           string `json:"name,omitempty"`
	Guest          string `json:"guest,omitempty"` // the second person's name
	Board          Board  `json:"board,omitzero"`
	Level          string `json:"level,omitempty"`
	ComputerStarts bool   `json:"computer_starts,omitempty"`
	Clock          string `json:"clock,omitempty"` // as 3+2
	Line           Line   `json:"line,omitzero"`
}

// Follow brings the names up to date.
func (s *Settings) Follow(renames Renames) {
	s.Name = renames.Of(s.Name)
	s.Guest = renames.Of(s.Guest)
}

type storedSettings struct {
	header
	Settings
}

// validate accepts any values: they are only offered as defaults.
func (*storedSettings) validate() error { return nil }

// Settings returns what the player last chose.
func (s *Store) Settings() (Settings, error) {
	var stored storedSettings
	if found, err := s.load(s.path(settingsFile), &stored); !found {
		return Settings{}, err
	}
	stored.Follow(s.readRenames().after(stored.Renames))
	return stored.Settings, nil
}

// Remember applies change to the stored settings.
func (s *Store) Remember(change func(*Settings)) error {
	if release, err := s.lock(); err == nil { // Without it, at worst a choice made elsewhere in the same instant is undone.
		defer release()
	}
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	change(&settings)
	return publish(s.path(settingsFile), &storedSettings{s.header(), settings})
}

// A rename changes no stored object. It is numbered and noted, each object says which
// renames its names allow for, and the later ones are applied as it is read. So it
// also reaches the games of a window that still plays under the old name.
type storedRename struct {
	header
	ID     string `json:"id"`
	Number int64  `json:"number"`
	From   string `json:"from"`
	To     string `json:"to"`
}

func (r *storedRename) id() string { return r.ID }

func (r *storedRename) validate() error {
	if r.From == "" || r.To == "" {
		return errors.New("no name")
	}
	return nil
}

// Renames is some changes of name, oldest first.
type Renames []*storedRename

// Of returns what has become of a name.
func (r Renames) Of(name string) string {
	name = usualSpelling(name)
	for _, rename := range r {
		if name == rename.From {
			name = rename.To
		}
	}
	return name
}

func (r Renames) after(number int64) Renames {
	if i := slices.IndexFunc(r, func(rename *storedRename) bool { return rename.Number > number }); i >= 0 {
		return r[i:]
	}
	return nil
}

func (r Renames) last() int64 {
	if len(r) == 0 {
		return 0
	}
	return r[len(r)-1].Number
}

// readRenames leaves a failure for History to report.
func (s *Store) readRenames() Renames {
	renames, _ := renameJournal.read(s)
	return renames
}

// FollowRenames returns the renames, by any window, since its last call or Open. The
// caller must apply them to the names that it holds.
func (s *Store) FollowRenames() Renames {
	renames := s.readRenames()
	return renames.after(s.renames.Swap(renames.last()))
}

// Rename gives all that is stored under one name to another, which may have records
// already. It fails while another program has the folder locked.
func (s *Store) Rename(from, to string) error {
	return s.write(func() error {
		number := max(s.readRenames().last()+1, time.Now().Unix()) // The clock keeps it rising if the file is lost.
		return renameJournal.append(s, &storedRename{header{Version: formatVersion}, newID(), number, usualSpelling(from), usualSpelling(to)})
	})
}

// usualSpelling makes one name of those that look the same: keyboards differ in
// whether an accent is a character of its own.
func usualSpelling(name string) string { return norm.NFC.String(strings.TrimSpace(name)) }
