package records

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	savesDir = "saves"
	// A save that the first release would misread has a name that it passes over.
	usualSave, extendedSave = ".json", ".save"
	// maxListed keeps start-up quick however many games were left unfinished.
	maxListed = 20
	// claimWait outlasts another program's glance at a save.
	claimWait = 250 * time.Millisecond
)

// ErrGone means that a saved game was finished or taken up elsewhere after it
// was listed.
var ErrGone = errors.New("that game is finished, or open in another window")

// Saved returns the 20 latest games in progress that no window has open, latest
// first. A game that check refuses is damaged. With an error come the games that
// could be read.
func (s *Store) Saved(check func(Game) error) ([]Game, error) {
	files, err := s.saveFiles()
	var games []Game
	for _, file := range files {
		if len(games) == maxListed {
			break
		}
		slot := s.slot(file.id)
		if slot.acquire(0) != nil {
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

type saveFile struct {
	id       string
	modified time.Time
}

// saveFiles returns the saves, latest first.
func (s *Store) saveFiles() (files []saveFile, err error) {
	entries, err := os.ReadDir(s.path(savesDir))
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == usualSave || extension == extendedSave {
			if info, err := entry.Info(); err == nil {
				files = append(files, saveFile{strings.TrimSuffix(entry.Name(), extension), info.ModTime()})
			}
		}
	}
	slices.SortFunc(files, func(a, b saveFile) int { return b.modified.Compare(a.modified) })
	return files, unlessAbsent(err)
}

// Claim takes up a game that Saved listed, and returns it as it is now.
func (s *Store) Claim(id string, check func(Game) error) (*Slot, Game, error) {
	slot := s.slot(id)
	if slot.acquire(claimWait) != nil {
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

// recorded reports whether the game with an id is finished.
func (s *Store) recorded(id string) bool {
	finished, _ := games.latest(s, 1, holding(id), func(game *storedGame) bool { return game.ID == id })
	return len(finished) > 0
}
