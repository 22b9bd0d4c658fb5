package records

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	savesDir = "saves"
	// An earlier release gave some saves the other extension.
	saveExtension, oldExtension = ".json", ".save"
	// maxListed keeps start-up quick however many games were left unfinished.
	maxListed = 20
	// claimWait outlasts another program's glance at a save.
	claimWait = 250 * time.Millisecond
)

// ErrGone means that a saved game was finished or taken up elsewhere after it
// was listed.
var ErrGone = errors.New("that game is finished, or open in another window")

// Slot is the place of one game in progress. It is locked from its first save
// until Release, so no two windows ever play the same game. One goroutine at a
// time may use it.
type Slot struct {
	store    *Store
	id       string
	header   header    // as it was when the game got its names
	modified time.Time // of a save that was listed
	finished time.Time // at the first try to record the game
	release  func()    // nil unless the slot is locked
}

// NewSlot returns a place for a new game. Nothing is written until it is used.
func (s *Store) NewSlot() *Slot { return s.slot(newID()) }

func (s *Store) slot(id string) *Slot { return &Slot{store: s, id: id, header: s.header()} }

// slots returns the slot of every save, latest first.
func (s *Store) slots() (slots []*Slot, err error) {
	files, err := os.ReadDir(s.path(savesDir))
	for _, file := range files {
		extension := filepath.Ext(file.Name())
		if info, err := file.Info(); err == nil && (extension == saveExtension || extension == oldExtension) {
			slot := s.slot(strings.TrimSuffix(file.Name(), extension))
			slot.modified = info.ModTime()
			slots = append(slots, slot)
		}
	}
	slices.SortFunc(slots, func(a, b *Slot) int { return b.modified.Compare(a.modified) })
	return slots, unlessAbsent(err)
}

// inProgress returns every saved game, open in a window or not, latest first.
func (s *Store) inProgress(renames Renames) (games []*Entry, err error) {
	slots, err := s.slots()
	for _, slot := range slots {
		if game, found, _ := slot.load(func(Game) error { return nil }, renames); found {
			games = append(games, &Entry{Game: game, At: slot.modified, InProgress: true})
		}
	}
	return games, err
}

// Saved returns the 20 latest games that can be continued and that no window has open,
// latest first. A game that check refuses is damaged. With an error come the games
// that could be read.
func (s *Store) Saved(check func(Game) error) (games []Game, err error) {
	renames := s.readRenames()
	slots, err := s.slots()
	for _, slot := range slots {
		if len(games) == maxListed || slot.acquire(0) != nil {
			continue
		}
		game, found, loadErr := slot.load(check, renames)
		slot.Release()
		if found && game.Resumable() {
			games = append(games, game)
		}
		err = errors.Join(err, loadErr)
	}
	return games, err
}

// Claim takes up a game that Saved listed, and returns it as it is now.
func (s *Store) Claim(id string, check func(Game) error) (*Slot, Game, error) {
	slot := s.slot(id)
	if slot.acquire(claimWait) != nil {
		return nil, Game{}, ErrGone
	}
	finished, _ := gameJournal.read(s)
	if slices.ContainsFunc(finished, func(game *storedGame) bool { return game.ID == id }) {
		return nil, Game{}, errors.Join(ErrGone, slot.Discard()) // Its program died between recording it and deleting it.
	}
	game, found, err := slot.load(check, s.readRenames())
	if !found {
		slot.Release()
		return nil, Game{}, errors.Join(ErrGone, err)
	}
	return slot, game, nil
}

// ID returns the ID that the slot's game has in the history.
func (s *Slot) ID() string { return s.id }

func (s *Slot) path(extension string) string { return s.store.path(savesDir, s.id+extension) }

// file returns the path of the slot's save.
func (s *Slot) file() string {
	if path := s.path(oldExtension); exists(path) {
		return path
	}
	return s.path(saveExtension)
}

// acquire fails only if another window has the game. Where there are no locks,
// a game that two windows could open is better than one that is not saved.
func (s *Slot) acquire(wait time.Duration) error {
	if s.release != nil {
		return nil
	}
	release, err := acquire(s.path(".lock"), wait, lockFile)
	if errors.Is(err, errLocked) {
		return err
	}
	if err == nil {
		s.release = release
	}
	return nil
}

// checkedGame is a save that the rules of its game must also accept, if it is ever
// to be continued.
type checkedGame struct {
	storedGame
	check func(Game) error
}

func (g *checkedGame) validate() error {
	if err := g.storedGame.validate(); err != nil || !g.Resumable() {
		return err
	}
	return g.check(g.Game)
}

func (s *Slot) load(check func(Game) error, renames Renames) (game Game, found bool, err error) {
	saved := checkedGame{check: check}
	if found, err := s.store.load(s.file(), &saved); !found {
		return Game{}, false, err
	}
	saved.ID = s.id // The file's name is what is locked.
	return saved.current(renames), true, nil
}

// Save replaces the slot's game.
func (s *Slot) Save(game Game) error {
	game.ID = s.id
	data, err := encode(&storedGame{header: s.header, Game: game})
	if err := errors.Join(err, s.acquire(claimWait)); err != nil {
		return err
	}
	return replace(s.file(), data)
}

// Finish records a finished game, and only then empties the slot. After an error the
// slot is as it was, and Finish may be tried again.
func (s *Slot) Finish(game Game) error {
	game.ID = s.id
	s.finished = cmp.Or(s.finished, time.Now().UTC().Truncate(time.Second))
	if err := gameJournal.add(s.store, &storedGame{s.header, game, s.finished}); err != nil {
		return err
	}
	_ = s.Discard() // The save of a recorded game is never continued.
	return nil
}

// Discard deletes the slot's game, if it has one, and releases the slot.
func (s *Slot) Discard() (err error) {
	if path := s.file(); exists(path) {
		err = os.Remove(path)
		syncFolder(filepath.Dir(path))
	}
	s.Release()
	_ = os.Remove(s.path(".lock"))
	return err
}

// Release leaves the slot's game for any window to continue.
func (s *Slot) Release() {
	if s.release != nil {
		s.release()
		s.release = nil
	}
}
