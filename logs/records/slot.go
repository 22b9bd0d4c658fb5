package records

import (
	"errors"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// Slot is the place of one game in progress. It is locked from its first save
// until Release, so no two windows ever play the same game. One goroutine at a
// time may use it.
type Slot struct {
	store *Store
	id    string
	lock  *flock.Flock
}

// NewSlot returns a place for a new game. Nothing is written until it is used.
func (s *Store) NewSlot() *Slot { return s.slot(newID()) }

func (s *Store) slot(id string) *Slot { return &Slot{store: s, id: id} }

// ID returns the ID that the slot's game has in the history.
func (s *Slot) ID() string { return s.id }

func (s *Slot) path(extension string) string { return s.store.path(savesDir, s.id+extension) }

// file returns the path of the slot's save.
func (s *Slot) file() string {
	if path := s.path(extendedSave); exists(path) {
		return path
	}
	return s.path(usualSave)
}

// acquire fails only if another window has the game. Where there are no locks,
// a game that two windows could open is better than one that is not saved.
func (s *Slot) acquire(wait time.Duration) error {
	if s.lock != nil {
		return nil
	}
	lock := flock.New(s.path(".lock"))
	if _, err := acquire(lock, wait, lockFile); errors.Is(err, errLocked) {
		return err
	}
	s.lock = lock
	return nil
}

// checkedGame is a save that the rules of its game must also accept.
type checkedGame struct {
	storedGame
	check func(Game) error
}

func (g *checkedGame) validate() error {
	if err := g.storedGame.validate(); err != nil {
		return err
	}
	return g.check(g.Game)
}

func (s *Slot) load(check func(Game) error) (game Game, found bool, err error) {
	saved := checkedGame{check: check}
	found, err = s.store.load(s.file(), &saved)
	saved.ID = s.id // The file's name is what is locked.
	return saved.Game, found, err
}

// Save replaces the slot's game.
func (s *Slot) Save(game Game) error {
	game.ID = s.id
	data, err := encode(&storedGame{versioned: current, Game: game})
	if err := errors.Join(err, makeFolder(s.store.path(savesDir)), s.acquire(claimWait)); err != nil {
		return err
	}
	path := s.file()
	if game.extended() && !exists(path) {
		path = s.path(extendedSave)
	}
	return replace(path, data, quick)
}

// extended reports whether the first release would take the game for damage, or
// continue it as a different one.
func (g Game) extended() bool {
	if g.ConnectN == nil {
		return len(g.Linesweeper.MinesAt) > 0
	}
	unnamed := *g.ConnectN
	unnamed.Names = [2]string{}
	unknown := func(player string) bool {
		return !slices.Contains([]string{Human, "easy", "medium", "hard", "master"}, player)
	}
	return unnamed.Unordered || slices.ContainsFunc(unnamed.Players[:], unknown) ||
		g.People() != Game{Player: g.Player, ConnectN: &unnamed}.People()
}

// Finish records a finished game and empties the slot, which must not be used
// again. It empties it even if the game cannot be recorded, as continuing from
// the old save would take back the last move.
func (s *Slot) Finish(game Game) error {
	game.ID = s.id
	finished := &storedGame{current, game, time.Now().UTC().Truncate(time.Second)}
	return errors.Join(games.add(s.store, finished), s.Discard())
}

// Discard deletes the slot's game, if it has one, and releases the slot.
func (s *Slot) Discard() error {
	err := os.Remove(s.file())
	s.Release()
	_ = os.Remove(s.path(".lock"))
	return unlessAbsent(err)
}

// Release leaves the slot's game for any window to continue.
func (s *Slot) Release() {
	if s.lock != nil {
		_ = s.lock.Close()
		s.lock = nil
	}
}
