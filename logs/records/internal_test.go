package records

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheFolderOfANewFileIsSynced(t *testing.T) {
	var folders []string
	defer func(usual func(string)) { syncFolder = usual }(syncFolder)
	syncFolder = func(dir string) { folders = append(folders, dir) }

	home := t.TempDir()
	store := Open(filepath.Join(home, "share", "dropline"), nil)
	for range 2 {
		if err := store.NewSlot().Finish(Game{Player: "Ada", Linesweeper: &Linesweeper{Line: Line{Length: 5}}}); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{home, filepath.Join(home, "share"), store.dir}; !slices.Equal(folders, want) {
		t.Errorf("synced %q, want %q", folders, want)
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
		sum := new(summary)
		if decode(text, sum) != nil || sum.Days == nil {
			sum = newSummary(stamp{})
		}
		sum.add(Game{Player: "Ada", Linesweeper: &Linesweeper{Daily: "2026-12-25"}})
		checkHistory(t, text, sum)
	})
}

func checkHistory(t *testing.T, text []byte, sum *summary) {
	t.Helper()
	v := view[*storedGame]{textFile: textOf(text), journal: games}
	var forwards, backwards []string
	renamed, _ := games.edited(text, anyLine, func(line []byte, game *storedGame) []byte {
		sum.add(game.Game)
		forwards = append(forwards, game.ID)
		name := usualSpelling(game.Player)
		if !holding(game.ID)(line) || !mentioning(name, string(game.Kind()))(line) {
			t.Errorf("a sieve holds back %q", line)
		}
		return renaming{name, "\"Bo\""}.game(line, game)
	})
	for _, game := range v.before(v.size, anyLine) {
		backwards = slices.Insert(backwards, 0, game.ID)
	}
	if !slices.Equal(forwards, backwards) {
		t.Errorf("the games are %q forwards and %q backwards", forwards, backwards)
	}
	v = view[*storedGame]{textFile: textOf(renamed), journal: games}
	count := 0
	for game := range v.oldestFirst {
		count++
		if game.Player != "\"Bo\"" {
			t.Errorf("renaming left %q", game.Player)
		}
	}
	if count != len(forwards) || v.damaged {
		t.Errorf("renaming left %d of %d games: %q", count, len(forwards), renamed)
	}
}
