package records

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"time"
)

// Entry is a game of the history.
type Entry struct {
	Game
	// At is when the game was finished, or else last played.
	At         time.Time
	InProgress bool
	// Analysis is nil until Store.Analysed has kept one.
	Analysis *Analysis
}

// Page is a part of the history, newest first.
type Page struct {
	Entries []Entry
	// More tells whether there are older entries. They begin at Next.
	More bool
	Next Cursor
}

// Cursor is a place in the history. The zero Cursor is before the newest game.
// It keeps its place while other games are added and deleted.
type Cursor struct {
	// id and offset are those of the last line of the file that was listed.
	id     string
	offset int64
	// looseID and looseAt are those of the last game listed that is not in the file.
	looseID string
	looseAt time.Time
}

// History returns up to limit games that pass a filter, finished or in progress.
// It reads only as far back as it must. With an error come the games that could
// be read.
func (s *Store) History(filter Filter, from Cursor, limit int) (Page, error) {
	page := Page{Next: from}
	passes, worth := filter.compile()
	saves, savesErr := s.looseSaves()
	err := games.read(s, func(v *view[*storedGame]) {
		loose := newLooseGames(saves, v.pending, from, passes)
		list := func(entry Entry) bool {
			page.More = len(page.Entries) >= limit
			if !page.More {
				page.Entries = append(page.Entries, entry)
			}
			return !page.More
		}
		listLoose := func(since time.Time) bool {
			for entry, found := loose.take(since); found; entry, found = loose.take(since) {
				if !list(entry) {
					return false
				}
				page.Next.looseID, page.Next.looseAt = entry.ID, entry.At
			}
			return true
		}
		for offset, game := range v.before(from.offsetIn(v), worth) {
			if entry := game.entry(); passes(entry) {
				if !listLoose(entry.At) || !list(entry) {
					return
				}
				page.Next.id, page.Next.offset = entry.ID, offset
			}
		}
		listLoose(time.Time{})
	})
	for i := range page.Entries {
		if entry := &page.Entries[i]; !entry.InProgress {
			entry.Analysis = s.analysis(entry.ID)
		}
	}
	page.Entries = withoutStaleSaves(page.Entries)
	return page, errors.Join(err, savesErr)
}

func (g *storedGame) entry() Entry { return Entry{Game: g.Game, At: g.Finished} }

// offsetIn returns where the cursor's line is now.
func (c Cursor) offsetIn(v *view[*storedGame]) int64 {
	if c.id == "" {
		return math.MaxInt64
	}
	const enough = 128 // The id is near the start of a line.
	head, _ := io.ReadAll(io.NewSectionReader(v.text, c.offset, enough))
	if bytes.HasPrefix(head, []byte("{")) && holding(c.id)(head) {
		return c.offset
	}
	if offset, found := v.find(c.id); found {
		return offset
	}
	return c.offset // The line itself was deleted.
}

// withoutStaleSaves drops the save of a game that was recorded a moment ago.
func withoutStaleSaves(entries []Entry) []Entry {
	finished := map[string]bool{}
	for _, entry := range entries {
		finished[entry.ID] = finished[entry.ID] || !entry.InProgress
	}
	return slices.DeleteFunc(entries, func(entry Entry) bool { return entry.InProgress && finished[entry.ID] })
}
