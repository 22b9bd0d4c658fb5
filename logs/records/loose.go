package records

import (
	"cmp"
	"slices"
	"time"
)

// looseGame is a game of the history that has a file of its own: a save or a
// pending result. A save is read only when a page reaches it.
type looseGame struct {
	id   string
	at   time.Time
	load func() (entry Entry, found bool)
}

func newestFirst(a, b looseGame) int { return cmp.Or(b.at.Compare(a.at), cmp.Compare(b.id, a.id)) }

// looseGames is the loose games that are still to be listed, newest first.
type looseGames struct {
	games  []looseGame
	passes func(Entry) bool
}

func newLooseGames(saves []looseGame, pending []*storedGame, from Cursor, passes func(Entry) bool) *looseGames {
	games := saves
	for _, game := range pending {
		games = append(games, looseGame{game.ID, game.Finished, func() (Entry, bool) { return game.entry(), true }})
	}
	slices.SortFunc(games, newestFirst)
	if listed := (looseGame{id: from.looseID, at: from.looseAt}); listed.id != "" {
		games = slices.DeleteFunc(games, func(game looseGame) bool { return newestFirst(game, listed) <= 0 })
	}
	return &looseGames{games, passes}
}

// take returns the next game that passes, if it is no older than since.
func (l *looseGames) take(since time.Time) (entry Entry, found bool) {
	for len(l.games) > 0 && !l.games[0].at.Before(since) {
		entry, found = l.games[0].load()
		l.games = l.games[1:]
		if found && l.passes(entry) {
			return entry, true
		}
	}
	return Entry{}, false
}

// looseSaves returns every game in progress, open in a window or not.
func (s *Store) looseSaves() ([]looseGame, error) {
	files, err := s.saveFiles()
	saves := make([]looseGame, len(files))
	for i, file := range files {
		saves[i] = looseGame{file.id, file.modified, func() (Entry, bool) {
			game, found, _ := s.slot(file.id).load(func(Game) error { return nil })
			return Entry{Game: game, At: file.modified, InProgress: true}, found
		}}
	}
	return saves, err
}
