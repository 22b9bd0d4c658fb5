package records_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"dropline/logs/records"
)

func TestTwoWindowsKeepTheirOwnGames(t *testing.T) {
	f := newFolder(t)
	first, second := f.NewSlot(), f.NewSlot()
	f.must(first.Save(round("Ada", 0)))
	f.must(second.Save(round("Bo", 0)))
	if open := f.saved(); len(open) != 0 {
		t.Fatalf("games that are open were offered: %+v", open)
	}
	first.Release()
	f.must(second.Finish(round("Bo", 1)))
	left := f.saved()
	if len(left) != 1 || left[0].Player != "Ada" {
		t.Fatalf("the saves are %+v, want Ada's", left)
	}
	claimed, _, err := f.Claim(left[0].ID, anyGame)
	f.must(err)
	defer claimed.Release()
	if _, _, err := f.Claim(left[0].ID, anyGame); !errors.Is(err, records.ErrGone) {
		t.Errorf("a second window's claim gives %v", err)
	}
}

func TestAGameThatWasRecordedCannotBeContinued(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	f.must(slot.Save(round("Ada", 0)))
	slot.Release()
	id := f.saved()[0].ID
	save := f.read("saves/" + id + ".json")
	f.must(slot.Finish(round("Ada", 0)))
	f.write("saves/"+id+".json", save) // As if the program had died before deleting it.
	if _, _, err := f.Claim(id, anyGame); !errors.Is(err, records.ErrGone) || len(f.saved()) != 0 {
		t.Errorf("the claim gives %v and leaves %+v", err, f.saved())
	}
}

// lockElsewhere holds the folder's lock as another program would.
func (f *folder) lockElsewhere() (release func()) {
	lock := flock.New(filepath.Join(f.dir, "lock"))
	f.must(lock.Lock())
	return func() { f.must(lock.Close()) }
}

func TestALockedFolderIsStillReadAndWritten(t *testing.T) {
	f := sampleFolder(t)
	release := f.lockElsewhere()
	wantSample(t, f)
	id := f.finish(round("Bo", 3))
	f.must(errors.Join(f.Attempted(puzzle("Bo", 900)), f.Remember(func(s *records.Settings) { s.Name = "Bo" })))
	wantOnce := func() {
		t.Helper()
		settings, _ := f.Settings()
		entries, rated := f.all(records.Filter{Player: "Bo"}), f.progress("Bo", records.KindConnectN).PuzzleRating
		if best := f.totals().Player("Bo").Linesweeper; len(best) != 1 || best[0].Rounds != 1 || len(entries) != 1 || len(rated) != 1 || settings.Name != "Bo" {
			t.Fatalf("got %+v, %+v, %+v and %+v", best, entries, rated, settings)
		}
	}
	wantOnce()
	if err := f.Delete(f.game(id)); err == nil || !strings.Contains(err.Error(), "in use by another dropline") || strings.Contains(f.read("games.jsonl"), id) {
		t.Fatalf("the history was changed without the lock: %v", err)
	}

	release()
	wantOnce()
	if !strings.Contains(f.read("games.jsonl"), id) {
		t.Error("the result was not stored once the lock was free")
	}
}

func TestAPendingResultIsStoredOnceAtTheNextStart(t *testing.T) {
	const line = `{"version":1,"id":"pppppppppppppppp","player":"Bo","linesweeper":{"length":5,"mines":1,"score":2}}` + "\n"
	for name, history := range map[string]string{"not yet appended": "", "appended by a program that then died": line} {
		f := newFolder(t)
		f.write("games.jsonl", history)
		f.write("pending/games/1.json", line)
		release := f.lockElsewhere()
		locked := f.totals().Player("Bo").Linesweeper[0].Rounds
		release()
		free := f.totals().Player("Bo").Linesweeper[0].Rounds
		left, _ := os.ReadDir(filepath.Join(f.dir, "pending", "games"))
		if lines := strings.Count(f.read("games.jsonl"), "\n"); locked != 1 || free != 1 || lines != 1 || len(left) != 0 {
			t.Errorf("%s: counted %d and then %d times, stored %d times, and %v is left", name, locked, free, lines, left)
		}
	}
}

func TestReadersSeeEveryResultThatWasAcknowledged(t *testing.T) {
	f := newFolder(t)
	var players sync.WaitGroup
	for _, name := range []string{"Ada", "Bo", "Cy", "Di"} {
		players.Go(func() {
			for n := 1; n <= 10; n++ {
				err := f.NewSlot().Finish(round(name, n))
				history, readErr := f.History()
				best, entries := history.Totals(christmas).Player(name).Linesweeper, history.Select(records.Filter{Player: name})
				err = errors.Join(err, readErr)
				if err != nil || len(best) != 1 || best[0].Rounds != n || len(entries) != n {
					t.Errorf("after %d rounds %s has %+v and %d entries: %v", n, name, best, len(entries), err)
				}
			}
		})
	}
	players.Wait()
	if f.warnings != nil {
		t.Errorf("the warnings are %q", f.warnings)
	}
}
