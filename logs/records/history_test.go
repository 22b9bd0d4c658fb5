package records_test

import (
	"errors"
	"fmt"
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
func initials(entries []records.Entry) string {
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

func TestPagesKeepTheirPlaceWhileTheHistoryChanges(t *testing.T) {
	for deleted, want := range map[string]string{
		"gq3tmnzyhe2dkmbr": "kf nn mf", "ov3ho6dzpiydcmrt": "kf nn mf gq", "i5euussljrgu4t2q": "kf nn mf gq",
	} {
		f := datedSample(t)
		first, err := f.History(records.Filter{}, records.Cursor{}, 3)
		f.must(errors.Join(err, f.Delete(deleted)))
		f.finish(round("Bo", 1))
		rest, err := f.History(records.Filter{}, first.Next, 4)
		if got := initials(rest.Entries); err != nil || got != want || !first.More || rest.More || f.warnings != nil {
			t.Errorf("without %s the second page is %q, want %q: %v, %q", deleted, got, want, err, f.warnings)
		}
	}
}

func TestALongHistoryIsListedWhole(t *testing.T) {
	var text strings.Builder
	for i := range 300 { // Some lines are longer than a block.
		fmt.Fprintf(&text, `{"version":1,"id":"%d","player":"Ada","linesweeper":{"length":5},"note":"%s"}`+"\r\n", i, strings.Repeat("x", i*i%97*(i%50/49)*400))
	}
	f := newFolder(t)
	f.write("games.jsonl", "\ufeff"+text.String())
	entries := f.all(records.Filter{})
	for i, entry := range entries {
		if entry.ID != fmt.Sprint(299-i) {
			t.Fatalf("entry %d is %+v", i, entry)
		}
	}
	if len(entries) != 300 || f.warnings != nil {
		t.Errorf("%d games are listed, with the warnings %q", len(entries), f.warnings)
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
		f.must(f.Analysed(id, analysis))
		if got := f.all(records.Filter{})[0].Analysis; !reflect.DeepEqual(got, &analysis) {
			t.Errorf("the analysis of %s comes back as %+v", id, got)
		}
		kept, _ := os.ReadDir(filepath.Join(f.dir, "analyses"))
		f.must(f.Delete(id))
		if left, _ := os.ReadDir(filepath.Join(f.dir, "analyses")); len(kept) != 1 || len(left) != 0 {
			t.Errorf("the analyses were %v, and are %v", kept, left)
		}
	}
	if entries, totals := f.all(records.Filter{}), f.totals(); len(entries)+len(totals.Players) != 0 {
		t.Errorf("%+v and %+v are left", entries, totals)
	}
}

func TestAGameThatIsOpenCannotBeDeleted(t *testing.T) {
	f := newFolder(t)
	slot := f.NewSlot()
	defer slot.Release()
	f.must(slot.Save(round("Ada", 0)))
	if err := f.Delete(slot.ID()); !errors.Is(err, records.ErrGone) || len(f.all(records.Filter{})) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestRenamingMergesAPlayerIntoAnother(t *testing.T) {
	f := datedSample(t)
	guests := match("human", "human", 2)
	guests.Player, guests.ConnectN.Names = "Bo", [2]string{"Bo", "Ada "}
	f.finish(guests)
	f.must(f.Attempted(puzzle("Ada", 900)))
	f.write("games.jsonl", strings.Replace(f.read("games.jsonl"), `"player":"Ada"`, `"mood":{"player":"Ada"}, "player" : "Ada"`, 1))
	before := initials(f.all(records.Filter{}))
	f.totals()

	f.must(f.Rename("Ada", "山田"))
	totals := f.totals()
	merged, settings := totals.Player("山田"), f.read("settings.json")
	if len(totals.Players) != 2 || len(merged.ConnectN) != 2 || len(merged.Linesweeper) != 2 || merged.Daily.Days != 1 {
		t.Errorf("the totals are %+v", totals)
	}
	if got := initials(f.all(records.Filter{Player: "山田"})); got != before || strings.Contains(settings, "Ada") {
		t.Errorf("the games are %q, want %q; the settings are %s", got, before, settings)
	}
	if rated := f.progress("山田", records.KindConnectN).PuzzleRating; len(rated) != 1 || !strings.Contains(f.read("games.jsonl"), `"mood":{"player":"Ada"}, "player" : "山田"`) {
		t.Errorf("the puzzle ratings are %+v, and the history\n%s", rated, f.read("games.jsonl"))
	}
	if err := f.Rename("Bo", " "); err == nil || !slices.ContainsFunc(f.totals().Players, func(p records.Player) bool { return p.Name == "Bo" }) {
		t.Errorf("renaming to nothing gives %v", err)
	}
}
