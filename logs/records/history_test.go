package records_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/logs/records"
)

// initials abbreviates the ids of the sample's games.
func initials(entries []*records.Entry) string {
	var ids []string
	for _, entry := range entries {
		ids = append(ids, entry.ID[:2])
	}
	return strings.Join(ids, " ")
}

// datedSample is the sample, with its saves last played between its games.
func datedSample(t *testing.T) *folder {
	t.Helper()
	f := sampleFolder(t)
	for save, hour := range map[string]int{sampleSave: 12, "saves/kfjfgvcvkzlvqwk2.json": 10} {
		f.must(os.Chtimes(filepath.Join(f.dir, save), time.Time{}, time.Date(2026, 12, 24, hour, 2, 0, 0, time.UTC)))
	}
	return f
}

func TestTheHistoryIsListedNewestFirstThroughAFilter(t *testing.T) {
	f := datedSample(t)
	date := time.Date(2026, 12, 24, 9, 30, 0, 0, time.UTC).Local().Format(time.DateOnly)
	for filter, want := range map[records.Filter]string{
		{}:                                       "i5 gu ov kf nn mf gq",
		{Kind: records.KindConnectN}:             "i5 mf gq",
		{Player: "山田"}:                           "ov nn",
		{Player: "Ad"}:                           "",
		{Search: "田"}:                            "ov nn",
		{Search: " EAS  ad "}:                    "mf gq",
		{Search: "seed"}:                         "",
		{Search: date + " easy", Outcome: "won"}: "gq",
		{Outcome: records.Lost}:                  "mf",
		{Outcome: records.Unfinished}:            "i5 kf",
	} {
		if got := initials(f.all(filter)); got != want {
			t.Errorf("%+v lists %q, want %q", filter, got, want)
		}
	}
}

func TestAFilterFindsANameHoweverItIsSpelt(t *testing.T) {
	f := newFolder(t)
	f.finish(round("Zoe\u0308", 1), round("Zo\u00eb", 1), round("<Bo>", 1), round("Zoe", 1))
	for filter, want := range map[records.Filter]int{{Player: "Zo\u00eb"}: 2, {Search: "ZO\u00cb"}: 2, {Player: "<Bo>"}: 1} {
		if got := f.all(filter); len(got) != want {
			t.Errorf("%+v lists %+v", filter, got)
		}
	}
}

func TestListingSetsDamageAside(t *testing.T) {
	f := datedSample(t)
	f.write("games.jsonl", f.read("games.jsonl")+"oops\n")
	if got := initials(f.all(records.Filter{})); got != "i5 gu ov kf nn mf gq" || !strings.HasSuffix(f.read("games.jsonl.damaged"), "oops\n") {
		t.Errorf("got %q, with the warnings %q", got, f.warnings)
	}
}

func TestAnAnalysisStaysWithItsGameUntilThatIsDeleted(t *testing.T) {
	f := newFolder(t)
	f.write("games.jsonl", `{"version":1,"id":"../settings","player":"Ada","linesweeper":{"length":5}}`+"\n")
	analysis := records.Analysis{Accuracy: [2]records.Grade{{Percent: 80, Moves: 4}}, TurningPoint: 6, Mistakes: []records.Mistake{{Move: 6, Seat: 1}}}
	for _, id := range []string{f.finish(match("human", "easy", 1)), "../settings"} {
		f.analysed(id, analysis)
		if got := f.all(records.Filter{})[0].Analysis; got == nil || got.Accuracy != analysis.Accuracy || !reflect.DeepEqual(got.Mistakes, analysis.Mistakes) {
			t.Errorf("the analysis of %s comes back as %+v", id, got)
		}
		kept, _ := os.ReadDir(filepath.Join(f.dir, "analyses"))
		f.must(f.Delete(f.game(id)))
		if left, _ := os.ReadDir(filepath.Join(f.dir, "analyses")); len(kept) != 1 || len(left) != 0 {
			t.Errorf("the analyses were %v, and are %v", kept, left)
		}
	}
	if entries, totals := f.all(records.Filter{}), f.totals(); len(entries)+len(totals.Players) != 0 {
		t.Errorf("%+v and %+v are left", entries, totals)
	}
}

// A program may die between recording a game and deleting its save.
func TestADeletedGameDoesNotComeBackAsItsSave(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	f.must(slot.Save(round("Ada", 0)))
	path := filepath.Join("saves", slot.ID()+".json")
	save := f.read(path)
	f.must(slot.Finish(round("Ada", 1)))
	f.write(path, save)
	f.must(f.Delete(f.game(slot.ID())))
	if entries := f.all(records.Filter{}); len(entries) != 0 {
		t.Errorf("%+v is left", entries[0])
	}
}

func TestAGameThatIsOpenCannotBeDeleted(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	defer slot.Release()
	f.must(slot.Save(round("Ada", 0)))
	if err := f.Delete(f.game(slot.ID())); !errors.Is(err, records.ErrGone) || len(f.all(records.Filter{})) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestRenamingMergesAPlayerIntoAnother(t *testing.T) {
	f := datedSample(t)
	guests := match("human", "human", 2)
	guests.Player, guests.ConnectN.Names = "Bo", [2]string{"Bo", "Ada "}
	f.finish(guests)
	f.must(f.Attempted(puzzle("Ada", 900)))
	before := initials(f.all(records.Filter{}))

	f.must(f.Rename("Ada", "山田"))
	totals := f.totals()
	merged := totals.Player("山田")
	settings, _ := f.Settings()
	if len(totals.Players) != 2 || len(merged.ConnectN) != 2 || len(merged.Linesweeper) != 2 || merged.Daily.Days != 1 {
		t.Errorf("the totals are %+v", totals)
	}
	if got := initials(f.all(records.Filter{Player: "山田"})); got != before || settings.Name != "山田" {
		t.Errorf("the games are %q, want %q; the settings are %+v", got, before, settings)
	}
	if rated := f.progress("山田", records.KindConnectN).PuzzleRating; len(rated) != 1 {
		t.Errorf("the puzzle ratings are %+v", rated)
	}
	if err := f.Rename("Bo", " "); err == nil || !slices.ContainsFunc(f.totals().Players, func(p records.Player) bool { return p.Name == "Bo" }) {
		t.Errorf("renaming to nothing gives %v", err)
	}
}

func TestARenameReachesOnlyWhatWasNamedBeforeIt(t *testing.T) {
	f := newFolder(t)
	f.finish(round("Ada", 1), round("Bo", 2))
	other := records.Open(f.dir, nil)
	open := other.NewSlot()
	f.must(open.Save(round("Ada", 0)))
	f.must(errors.Join(f.Rename("Ada", "Cy"), f.Rename("Bo", "Ada")))
	open.Release()
	if got := f.FollowRenames().Of("Bo"); got != "Ada" {
		t.Errorf("Bo has become %s", got)
	}
	f.finish(round("Bo", 3)) // Someone new.
	f.must(errors.Join(other.NewSlot().Finish(round("Ada", 4)), other.Attempted(puzzle("Ada", 900))))

	totals := f.totals()
	for name, want := range map[string]int{"Ada": 2, "Bo": 3, "Cy": 4} {
		if got := totals.Player(name).BestOn(shortLine); got != want {
			t.Errorf("%s's best is %d, want %d", name, got, want)
		}
	}
	if saved, attempt := f.saved()[0], f.history().Attempts[0]; saved.Player != "Cy" || attempt.Player != "Cy" {
		t.Errorf("the other window left %+v and %+v", saved, attempt)
	}
}
