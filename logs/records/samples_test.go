package records_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"dropline/logs/records"
)

// Every release must open these samples whole. Never change them.

func TestAFolderThatTheFirstReleaseWroteOpensWhole(t *testing.T) {
	f := copyOf(t, "first-release")
	var want records.Totals
	f.must(json.Unmarshal([]byte(f.read("totals.json")), &want))
	if got := f.totals(); !reflect.DeepEqual(got, want) {
		t.Errorf("the totals are %+v, want %+v", got, want)
	}
	settings, err := f.Settings()
	if entries, saves := f.all(records.Filter{}), f.saved(); len(entries) != 7 || len(saves) != 2 || settings.Name != "Zoë" || err != nil {
		t.Errorf("got %+v, %+v, %+v and %v", entries, saves, settings, err)
	}
	results, calendar := f.progress("Ada", records.KindConnectN).Results, f.calendar("Ada")
	if len(results) != 1 || results[0].Opponent != "medium" || calendar.StreakOn("2026-12-25") != 1 || f.warnings != nil {
		t.Errorf("its games count as %+v and %+v, with the warnings %q", results, calendar, f.warnings)
	}
}

func TestAFolderWithEveryKindOfFileOpensWhole(t *testing.T) {
	f := copyOf(t, "training")
	settings, err := f.Settings()
	if entries, saves := f.all(records.Filter{}), f.saved(); len(entries) != 5 || len(saves) != 1 || settings.Guest != "Bo" || err != nil {
		t.Errorf("got %+v, %+v, %+v and %v", entries, saves, settings, err)
	}
	board, line := f.progress("Ada", records.KindConnectN), f.progress("Ada", records.KindLinesweeper)
	series := slices.Concat(board.Grades, board.PuzzleRating, line.Grades, line.PuzzleRating)
	cards, _ := f.Cards("Ada")
	if !slices.Equal(values(series), []float64{40, 1012, 75, 980}) || len(board.Results) != 2 || len(cards) != 1 || cards[0].Right != 1 {
		t.Errorf("the progress is %+v and %+v", board, line)
	}
	if bo := f.totals().Player("Bo").ConnectN; len(bo) != 1 || f.calendar("Ada").LongestStreak() != 2 || f.warnings != nil {
		t.Errorf("Bo has %+v, and the warnings are %q", bo, f.warnings)
	}
}
