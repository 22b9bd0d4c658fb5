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

// sampleFolder returns a copy of the sample of format version 1.
func sampleFolder(tb testing.TB) *folder {
	tb.Helper()
	f := newFolder(tb)
	f.must(os.CopyFS(f.dir, os.DirFS("testdata/v1")))
	return f
}

func (f *folder) must(err error) {
	f.tb.Helper()
	if err != nil {
		f.tb.Fatal(err)
	}
}

func (f *folder) finish(games ...records.Game) {
	f.tb.Helper()
	for _, game := range games {
		f.must(f.NewSlot().Finish(game))
	}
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
