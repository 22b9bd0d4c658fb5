package records_test

import (
	"os"
	"path/filepath"
	"testing"

	"dropline/logs/records"
)

var (
	standard  = records.Board{Rows: 6, Cols: 7, N: 4}
	shortLine = records.Line{Length: 5, Mines: 1}
)

func round(player string, score int) records.Game {
	return records.Game{Player: player, Linesweeper: &records.Linesweeper{Line: shortLine, Score: score}}
}

func match(first, second string, winner int) records.Game {
	return records.Game{Player: "Ada", ConnectN: &records.ConnectN{Board: standard, Players: [2]string{first, second}, Winner: winner}}
}

func daily(date string, score int) records.Game {
	game := round("Ada", score)
	game.Linesweeper.Daily = date
	return game
}

func puzzle(player string, rating int) records.Attempt {
	return records.Attempt{Player: player, Kind: records.KindConnectN, Solved: true, Rating: rating}
}

func anyGame(records.Game) error { return nil }

// folder is a store under test, and what it has warned of.
type folder struct {
	*records.Store
	tb       testing.TB
	dir      string
	warnings []string
}

func newFolder(tb testing.TB) *folder {
	tb.Helper()
	f := &folder{tb: tb, dir: tb.TempDir()}
	f.Store = records.Open(f.dir, func(message string) { f.warnings = append(f.warnings, message) })
	return f
}

// sampleFolder returns a copy of the smallest sample.
func sampleFolder(tb testing.TB) *folder {
	tb.Helper()
	return copyOf(tb, "v1")
}

func copyOf(tb testing.TB, sample string) *folder {
	tb.Helper()
	f := newFolder(tb)
	f.must(os.CopyFS(f.dir, os.DirFS(filepath.Join("testdata", sample))))
	return f
}

func (f *folder) must(err error) {
	f.tb.Helper()
	if err != nil {
		f.tb.Fatal(err)
	}
}

func (f *folder) finish(games ...records.Game) (lastID string) {
	f.tb.Helper()
	for _, game := range games {
		slot := f.NewSlot()
		f.must(slot.Finish(game))
		lastID = slot.ID()
	}
	return lastID
}

// park leaves a game in progress.
func (f *folder) park(game records.Game) (id string) {
	f.tb.Helper()
	slot := f.NewSlot()
	defer slot.Release()
	f.must(slot.Save(game))
	return slot.ID()
}

// all reads the history three games at a time.
func (f *folder) all(filter records.Filter) (entries []records.Entry) {
	f.tb.Helper()
	for page := (records.Page{More: true}); page.More; entries = append(entries, page.Entries...) {
		var err error
		page, err = f.History(filter, page.Next, 3)
		f.must(err)
	}
	return entries
}

func (f *folder) progress(name string, kind records.Kind) records.Progress {
	f.tb.Helper()
	progress, err := f.Progress(name, kind)
	f.must(err)
	return progress
}

func (f *folder) calendar(name string) records.Calendar {
	f.tb.Helper()
	calendar, err := f.Calendar(name)
	f.must(err)
	return calendar
}

func (f *folder) totals() records.Totals {
	f.tb.Helper()
	totals, err := f.Totals()
	f.must(err)
	return totals
}

func (f *folder) saved() []records.Game {
	f.tb.Helper()
	games, err := f.Saved(anyGame)
	f.must(err)
	return games
}

func (f *folder) read(name string) string {
	f.tb.Helper()
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	f.must(err)
	return string(data)
}

func (f *folder) write(name, text string) {
	f.tb.Helper()
	path := filepath.Join(f.dir, name)
	f.must(os.MkdirAll(filepath.Dir(path), 0o700))
	f.must(os.WriteFile(path, []byte(text), 0o600))
}
