package records_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"dropline/logs/records"
)

func TestTheBestScoreIsPerNameAndLineAndNeverAssistedOrSeeded(t *testing.T) {
	assisted, seeded, safe := round("Ada", 4), round("Ada", 4), round("Ada", 1)
	assisted.Assisted, seeded.Linesweeper.Seeded, safe.Linesweeper.SafeStart = true, true, true
	f := newFolder(t)
	f.finish(round("Ada", 2), round("Bo", 3), round("Ada", 0), assisted, seeded, safe)
	want := []records.Best{{Line: shortLine, Score: 2, Rounds: 2}, {Line: safe.Linesweeper.Line, Score: 1, Rounds: 1}}
	if totals := f.totals(); !slices.Equal(totals.Player("Ada").Linesweeper, want) || totals.Player("Bo").BestOn(shortLine) != 3 {
		t.Errorf("got %+v", totals)
	}
}

func TestNamesThatLookTheSameAreOnePlayer(t *testing.T) {
	f := newFolder(t)
	f.finish(round("Zo\u00eb", 3), round("Zoe\u0308 ", 2))
	if totals := f.totals(); len(totals.Players) != 1 || totals.Player("Zoe\u0308").BestOn(shortLine) != 3 {
		t.Errorf("got %+v", totals)
	}
}

func TestConnectNIsTalliedFromThePersonsSide(t *testing.T) {
	game := func(first, second string, winner int, assisted bool) records.Game {
		return records.Game{Player: "Ada", Assisted: assisted, ConnectN: &records.ConnectN{
			Board: standard, Players: [2]string{first, second}, Winner: winner,
		}}
	}
	f := newFolder(t)
	f.finish(game("human", "hard", 1, false), game("hard", "human", 2, false), game("hard", "human", 1, false),
		game("human", "hard", 0, true), game("human", "human", 2, false), game("easy", "hard", 2, false))
	want := []records.Tally{
		{Board: standard, Opponent: "hard", Unassisted: records.Count{Wins: 2, Losses: 1}, Assisted: records.Count{Ties: 1}},
		{Board: standard, Opponent: "human", Unassisted: records.Count{Losses: 1}},
	}
	if got := f.totals().Player("Ada").ConnectN; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheDailyLineCountsOnceADayAndKeepsAStreak(t *testing.T) {
	f := newFolder(t)
	for score, date := range []string{"2026-12-30", "2026-12-31", "2027-01-01", "2027-01-03", "2027-01-04", "2027-01-04"} {
		game := round("Ada", score)
		game.Linesweeper.Daily = date
		f.finish(game)
	}
	on := func(date string) records.Player { return f.history().Totals(date).Player("Ada") }
	ada := on("2027-01-04")
	if want := (records.Daily{Date: "2027-01-04", Score: 4, Days: 5, Streak: 2, LongestStreak: 3}); ada.Daily != want || ada.BestOn(shortLine) != 4 {
		t.Errorf("got %+v, want %+v", ada, want)
	}
	if next, late := on("2027-01-05").Daily.Streak, on("2027-01-06").Daily.Streak; next != 2 || late != 0 {
		t.Errorf("the streak is %d the next day and %d the day after", next, late)
	}
}

func TestAResultGoesToTheNamesShown(t *testing.T) {
	both, guest := match("human", "human", 2), match("easy", "human", 2)
	both.ConnectN.Names, guest.ConnectN.Names = [2]string{"Bo", "Cy"}, [2]string{"", "Cy"}
	f := newFolder(t)
	f.finish(both, guest)
	want := []records.Player{
		{Name: "Bo", Linesweeper: []records.Best{}, ConnectN: []records.Tally{{Board: standard, Opponent: "human", Unassisted: records.Count{Losses: 1}}}},
		{Name: "Cy", Linesweeper: []records.Best{}, ConnectN: []records.Tally{
			{Board: standard, Opponent: "easy", Unassisted: records.Count{Wins: 1}},
			{Board: standard, Opponent: "human", Unassisted: records.Count{Wins: 1}},
		}},
	}
	if got := f.totals().Players; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestALaterDateDoesNotTurnEarlierOnesIntoPractice(t *testing.T) {
	for later, want := range map[string]records.Daily{
		"2099-01-01": {Date: "2026-12-25", Score: 2, Days: 3, Streak: 2, LongestStreak: 2},
		"2026-12-26": {Date: "2026-12-25", Score: 2, Days: 3, Streak: 2, LongestStreak: 3},
	} {
		f := newFolder(t)
		f.finish(daily(later, 0), daily("2026-12-24", 1), daily("2026-12-25", 2), daily("2026-12-24", 4))
		ada, calendar := f.totals().Player("Ada"), f.calendar("Ada")
		if ada.Daily != want || ada.BestOn(shortLine) != 2 {
			t.Errorf("after a line of %s: got %+v, want %+v", later, ada, want)
		}
		if calendar.On("2026-12-24").Line.Linesweeper.Score != 1 || calendar.On("2026-12-23").Line != nil || calendar.StreakOn("2026-12-25") != 2 {
			t.Errorf("after a line of %s the calendar is %+v", later, calendar)
		}
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "absent")
	store := records.Open(dir, nil)
	_, totalsErr := store.History()
	_, settingsErr := store.Settings()
	_, savedErr := store.Saved(anyGame)
	if _, err := os.Stat(dir); err == nil || totalsErr != nil || settingsErr != nil || savedErr != nil {
		t.Errorf("got %v, %v, %v and %v", err, totalsErr, settingsErr, savedErr)
	}
}
