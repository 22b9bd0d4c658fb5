package records

import (
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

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
