package records

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestSavesAndResultsAreSyncedWithTheirFolders(t *testing.T) {
	home := t.TempDir()
	var synced []string
	defer func(usual func(*os.File) error) { syncFile = usual }(syncFile)
	syncFile = func(file *os.File) error {
		name, err := filepath.Rel(home, file.Name())
		synced = append(synced, filepath.ToSlash(name))
		return err
	}
	slot := Open(filepath.Join(home, "data"), nil).slot("a")
	game := Game{Player: "Ada", Linesweeper: &Linesweeper{Line: Line{Length: 5}}}
	if err := errors.Join(slot.Save(game), slot.Finish(game)); err != nil {
		t.Fatal(err)
	}
	want := []string{".", "data", "data/saves/a.json.tmp", "data/saves", "data/games.jsonl", "data", "data/saves"}
	if !slices.Equal(synced, want) {
		t.Errorf("synced %q, want %q", synced, want)
	}
}

// FuzzStoredFiles reads text as each kind of file. It stays in memory, as a disk
// would make it a hundred times slower.
func FuzzStoredFiles(f *testing.F) {
	err := filepath.WalkDir("testdata", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for line := range bytes.Lines(data) {
			f.Add(line)
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte("null\r{\"version\":2}\r\n\ufeff{\"version\":1}"))
	f.Add([]byte("{\"version\":1,\"id\":\"\xc4\",\"player\":\"Zo\xeb\",\"linesweeper\":{\"length\":5}}"))
	f.Add([]byte("\xff\xfe{"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := asUTF8(data)
		_, _, _ = decode(text, new(storedSettings)), decode(text, new(storedAnalysis)), decode(text, new(storedAttempt))
		games, kept, _ := gameJournal.parse(data, nil)
		again, _, damaged := gameJournal.parse(bytes.Join(kept, []byte("\n")), nil)
		if len(again) != len(games) || damaged {
			t.Errorf("mending leaves %d of %d games", len(again), len(games))
		}
		var history History
		for _, game := range games {
			history.Games = append(history.Games, &Entry{Game: game.current(nil)})
		}
		history.Totals("2026-12-25")
		history.Select(Filter{Search: "a", Outcome: Won})
	})
}
