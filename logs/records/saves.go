package records

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	savesDir = "saves"
	// maxListed keeps start-up quick however many games were left unfinished.
	maxListed = 20
	// claimWait outlasts another program's glance at a save.
	claimWait = 250 * time.Millisecond
)

// ErrGone means that a saved game was finished or taken up elsewhere after it
// was listed.
var ErrGone = errors.New("that game is finished, or open in another window")

// Slot is the place of one game in progress. It is locked from its first save
// until Release, so no two windows ever play the same game.
type Slot struct {
	store *Store
	id    string
	lock  *flock.Flock
}

// NewSlot returns a place for a new game. Nothing is written until it is used.
func (s *Store) NewSlot() *Slot {
	return &Slot{store: s, id: strings.ToLower(rand.Text()[:16])}
}

// Saved returns the 20 latest games in progress that no window has open, latest
// first. A game that check refuses is damaged. With an error come the games that
// could be read.
func (s *Store) Saved(check func(Game) error) ([]Game, error) {
	ids, err := s.savedIDs()
	var games []Game
	for _, id := range ids {
		if len(games) == maxListed {
			break
		}
		slot := &Slot{store: s, id: id}
		if errors.Is(slot.acquire(0), errLocked) {
			continue
		}
		game, found, loadErr := slot.load(check)
		slot.Release()
		if found {
			games = append(games, game)
		}
		err = errors.Join(err, loadErr)
	}
	return games, err
}

func (s *Store) savedIDs() ([]string, error) {
	entries, err := os.ReadDir(s.path(savesDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var ids []string
	modified := map[string]time.Time{}
	for _, entry := range entries {
		id, isSave := strings.CutSuffix(entry.Name(), ".json")
		if info, err := entry.Info(); isSave && err == nil {
			ids, modified[id] = append(ids, id), info.ModTime()
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return modified[b].Compare(modified[a]) })
	return ids, err
}

// Claim takes up a game that Saved listed, and returns it as it is now.
func (s *Store) Claim(id string, check func(Game) error) (*Slot, Game, error) {
	slot := &Slot{store: s, id: id}
	if errors.Is(slot.acquire(claimWait), errLocked) {
		return nil, Game{}, ErrGone
	}
	game, found, err := slot.load(check)
	if found && s.recorded(id) { // Its program died between recording it and deleting it.
		found, err = false, slot.Discard()
	}
	if !found {
		slot.Release()
		return nil, Game{}, errors.Join(ErrGone, err)
	}
	return slot, game, nil
}

func (s *Slot) path(extension string) string { return s.store.path(savesDir, s.id+extension) }

func (s *Slot) acquire(wait time.Duration) error {
	if s.lock != nil {
		return nil
	}
	lock, err := acquire(s.path(".lock"), wait)
	if err == nil {
		s.lock = lock
	}
	return err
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
	found, err = s.store.load(s.path(".json"), &saved)
	saved.ID = s.id // The file's name is what is locked.
	return saved.Game, found, err
}

// Save replaces the slot's game.
func (s *Slot) Save(game Game) error {
	if err := s.acquire(claimWait); err != nil {
		return err
	}
	game.ID = s.id
	return store(s.path(".json"), &storedGame{versioned: current, Game: game})
}

// Finish records a finished game and empties the slot, which must not be used
// again. It empties it even if the game cannot be recorded, as continuing from
// the old save would take back the last move.
func (s *Slot) Finish(game Game) error {
	game.ID = s.id
	return errors.Join(s.store.record(game), s.Discard())
}

// Discard deletes the slot's game, if it has one, and releases the slot.
func (s *Slot) Discard() error {
	err := os.Remove(s.path(".json"))
	s.Release()
	_ = os.Remove(s.path(".lock"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Release leaves the slot's game for any window to continue.
func (s *Slot) Release() {
	if s.lock != nil {
		_ = s.lock.Close()
		s.lock = nil
	}
}
