package records_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"dropline/logs/records"
)

func values(points []records.Point) (values []float64) {
	for _, point := range points {
		values = append(values, point.Value)
	}
	return values
}

func TestOnlyFairGamesAgainstTheComputerAreRated(t *testing.T) {
	assisted, given, adaptive, other := match("human", "easy", 1), match("human", "easy", 1), match("adaptive", "human", 0), match("human", "easy", 1)
	assisted.Assisted, given.ConnectN.Given, adaptive.ConnectN.Rating, other.Player = true, 2, 1234, "Adam"
	f := newFolder(t)
	f.finish(match("hard", "human", 1), assisted, given, other, match("human", "human", 1), match("easy", "hard", 1),
		match("human", records.Program, 1), adaptive, round("Ada", 1), match("easy", "human", 2))
	var got []string
	for _, game := range f.history().RatedGames("Ada") {
		got = append(got, strings.Join(game.ConnectN.Players[:], " v "))
	}
	if want := []string{"easy v human", "adaptive v human", "hard v human"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASeriesHoldsTheLatestGames(t *testing.T) {
	f := newFolder(t)
	f.finish(match("human", "easy", 2))
	f.write("games.jsonl", strings.Repeat(f.read("games.jsonl"), 505))
	f.finish(match("human", "easy", 1))
	if got := f.history().RatedGames("Ada"); len(got) != 500 || got[0].Outcome(0) != records.Won {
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

func TestAMistakeComesBackAtGrowingIntervalsUntilItIsSolved(t *testing.T) {
	f := sampleFolder(t)
	mistakes := records.Analysis{Mistakes: []records.Mistake{
		{Move: 3, Position: "44", Idea: "block"}, {Move: 4, Seat: 1, Position: "445"}, {Move: 5},
	}}
	f.analysed("gq3tmnzyhe2dkmbr", mistakes)
	cards := f.history().Cards("Ada")
	if len(cards) != 1 || cards[0].Position != "44" || cards[0].Idea != "block" || !cards[0].Due.Equal(cards[0].Made) {
		t.Fatalf("the cards are %+v", cards)
	}
	key := cards[0].Key()
	day := func(n int) time.Time { return time.Date(2027, 1, n, 0, 0, 0, 0, time.Local) }
	for _, step := range []struct {
		day    int
		solved bool
		due    int // 0 once it is solved
	}{{1, true, 4}, {2, true, 4}, {4, false, 5}, {5, true, 8}, {8, true, 15}, {20, true, 0}} {
		f.must(f.Attempted(records.Attempt{Player: "Ada", Kind: records.KindConnectN, Card: key, Solved: step.solved, At: day(step.day).Add(time.Hour)}))
		cards := f.history().Cards("Ada")
		if len(cards) != min(step.due, 1) || step.due > 0 && !cards[0].Due.Equal(day(step.due)) {
			t.Fatalf("after %+v the cards are %+v", step, cards)
		}
	}

	again := strings.NewReplacer("gq3tmnzyhe2dkmbr", "again", "2026-12-24", "2027-02-01").Replace(strings.SplitAfter(f.read("games.jsonl"), "\n")[0])
	f.write("games.jsonl", f.read("games.jsonl")+again)
	f.analysed("again", mistakes)
	if cards := f.history().Cards("Ada"); len(cards) != 1 || cards[0].Right != 0 || cards[0].Game != "again" {
		t.Errorf("after the same mistake again the cards are %+v", cards)
	}
}
