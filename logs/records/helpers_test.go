package records_test

import (
	"os"
	"path/filepath"
	"slices"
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

func (f *folder) history() records.History {
	f.tb.Helper()
	history, err := f.History()
	f.must(err)
	f.ReadAnalyses(history.Games)
	return history
}

func (f *folder) all(filter records.Filter) []*records.Entry { return f.history().Select(filter) }

// game returns the game with an id.
func (f *folder) game(id string) records.Entry {
	games := f.history().Games
	return *games[slices.IndexFunc(games, func(e *records.Entry) bool { return e.ID == id })]
}

func (f *folder) analysed(id string, analysis records.Analysis) {
	f.tb.Helper()
	f.must(f.Analysed(f.game(id).Game, analysis))
}

func (f *folder) progress(name string, kind records.Kind) records.Progress {
	return f.history().Progress(name, kind)
}

func (f *folder) calendar(name string) records.Calendar {
	return f.history().Totals(christmas).Player(name).Calendar
}

const christmas = "2026-12-25"

// totals returns what scripts get, as it stands at Christmas.
func (f *folder) totals() records.Totals {
	totals := f.history().Totals(christmas)
	for i := range totals.Players {
		totals.Players[i].Calendar = nil
	}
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
