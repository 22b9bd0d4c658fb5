package records_test

import (
	"slices"
	"strings"
	"testing"

	"dropline/logs/records"
)

func values(points []records.Point) (values []float64) {
	for _, point := range points {
		values = append(values, point.Value)
	}
	return values
}

func TestASeriesHoldsTheLatestGames(t *testing.T) {
	f := newFolder(t)
	f.finish(match("human", "easy", 2))
	f.write("games.jsonl", strings.Repeat(f.read("games.jsonl"), 505))
	f.finish(match("human", "easy", 1))
	if got := f.history().Latest("Ada", records.KindConnectN); len(got) != 500 || got[0].Outcome(0) != records.Won {
		t.Errorf("got %d games", len(got))
	}
}

func TestProgressIsFromThePlayersOwnSeat(t *testing.T) {
	f := newFolder(t)
	analysis := records.Analysis{
		Accuracy: [2]records.Grade{{Percent: 60, Moves: 5}, {Percent: 90, Moves: 5}},
		Mistakes: []records.Mistake{{Move: 3, Idea: "block"}, {Move: 4, Seat: 1, Idea: "odd-threat"}, {Move: 5}},
	}
	assisted := match("easy", "human", 1)
	assisted.Assisted = true
	for _, game := range []records.Game{match("human", "easy", 1), match("easy", "human", 1), assisted} {
		f.analysed(f.finish(game), analysis)
	}
	f.analysed(f.finish(round("Ada", 1)), records.Analysis{Judgement: records.Grade{Percent: 75, Moves: 2}})
	f.analysed(f.finish(round("Ada", 0)), records.Analysis{})
	for _, attempt := range []records.Attempt{puzzle("Ada", 900), puzzle("Bo", 500), puzzle("Ada", 0), puzzle("Ada", 920)} {
		f.must(f.Attempted(attempt))
	}
	board, line := f.progress("Ada", records.KindConnectN), f.progress("Ada", records.KindLinesweeper)
	if !slices.Equal(values(board.Grades), []float64{60, 90}) || !slices.Equal(values(board.PuzzleRating), []float64{900, 920}) ||
		!slices.Equal(board.Missed, []records.Missed{{Idea: "odd-threat", Times: 2}, {Idea: "block", Times: 1}}) {
		t.Errorf("at ConnectN: %+v", board)
	}
	if !slices.Equal(values(line.Grades), []float64{75}) || line.PuzzleRating != nil {
		t.Errorf("at Linesweeper: %+v", line)
	}
}

func TestEitherDailyKeepsTheStreak(t *testing.T) {
	f := newFolder(t)
	f.finish(daily("2026-12-20", 1), daily("2026-12-22", 1), daily("2026-12-24", 1))
	for _, solved := range []bool{false, true} {
		f.must(f.Attempted(records.Attempt{Player: "Ada", Kind: records.KindConnectN, Daily: "2026-12-23", Solved: solved}))
	}
	calendar := f.calendar("Ada")
	if first := calendar.On("2026-12-23").Puzzle; first == nil || first.Solved || calendar.LongestStreak() != 3 || len(f.calendar("Bo")) != 0 {
		t.Errorf("got %+v", calendar)
	}
	for date, want := range map[string]int{"2026-12-19": 0, "2026-12-21": 1, "2026-12-23": 2, "2026-12-24": 3, "2026-12-25": 3, "2026-12-26": 0} {
		if got := calendar.StreakOn(date); got != want {
			t.Errorf("the streak on %s is %d, want %d", date, got, want)
		}
	}
}
