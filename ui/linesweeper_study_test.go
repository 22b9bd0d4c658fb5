package ui_test

import (
	"strconv"
	"strings"
	"testing"

	"dropline/linesweeper/odds"
	"dropline/linesweeper/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/draw"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/linesweeper"
	"dropline/ui/internal/screen"
	"dropline/ui/internal/term"
)

// atLineEntry opens the entry of Linesweeper's menus that has a title.
func atLineEntry(title string) start {
	return func(_ *screen.Env, modes mode.Table) screen.Route {
		for _, entry := range mode.Of[*linesweeper.Mode](modes).Entries(mode.Known{}) {
			if entry.Title == title {
				return entry.Open()
			}
		}
		return screen.Quit{}
	}
}

// atLastRound opens the review of the latest round in a folder, as the history does.
func atLastRound(t *testing.T, options screen.Options) start {
	t.Helper()
	history, err := records.Open(options.DataDir, func(message string) { t.Error(message) }).History()
	if err != nil || len(history.Games) == 0 {
		t.Fatalf("the history is %v, %v", history.Games, err)
	}
	return func(_ *screen.Env, modes mode.Table) screen.Route {
		return mode.Of[*linesweeper.Mode](modes).Review(history.Games[0].Game)
	}
}

func TestARoundsReviewStepsAlongTheLine(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("1\n4\nb").sees("Judgement 50%: 1 blunder.", "Best play averages 3.2 here", "A sure point was waiting").
		press("r").sees("Blunder step 3 of 3", "You banked 2.", "The 0 at 4 has no mine beside it, so 3 is safe.", "[0]", "best").
		press("←").sees("You took 1 sure point, at 4.").
		press("⇤").sees("You guessed 1, at a risk of 20%: nothing was better.").seesNo("*").
		press("n").sees("step 3 of 3").click("End").sees("You banked 2 points.", "*").
		press("⎋").sees("play another game?")
	play(t, seven, atLine(5, 1)).press("2\n").sees("Judgement 100%", "luck cost you 3 points").press("r").sees("The mine was bad luck.")
}

func TestTheReviewOfALongLineCanShowTheBetterChoice(t *testing.T) {
	play(t, seven, func(_ *screen.Env, modes mode.Table) screen.Route {
		game := mode.Of[*linesweeper.Mode](modes)
		game.Given = linesweeper.Given{Line: records.Line{Length: 200, Mines: 2}, MinesAt: []int{100, 199}}
		return game.Start()
	}).press("1\n200\n199\nr⇥←").sees("You revealed 199, a certain mine.", "198 199 200").seesNo("│ + │").
		press("v").sees("│ + │", "1 2 3").press("v").sees("198 199 200")
}

func TestAReviewOpenedAtOnceCatchesUp(t *testing.T) {
	play(t, seven, atLine(5, 1)).rush("1\nbr→").sees("Reviewing the round").wait().sees("Blunder step 2 of 2").press("⎋").sees("Judgement 25%")
}

// copiesStrip presses c, and returns what goes to the clipboard.
func (p *player) copiesStrip() string {
	p.tb.Helper()
	for _, cmd := range p.rush("c").pending {
		if msg, ok := cmd().(term.CopyMsg); ok {
			return string(msg)
		}
	}
	return ""
}

func TestTheDailyStripIsCopiedByOneKeyAndAgainFromTheHistory(t *testing.T) {
	const headline, strip = "dropline daily 2026-12-25: 1/12\n", "[#----] judgement 12%\n[###--] luck +1"
	options, _ := saving(t)
	p := play(t, options, atLineEntry("Daily line")).press("8\nb").sees(headline + strip)
	if got := p.copiesStrip(); got != headline+"🟩⬜⬜⬜⬜ judgement 12%\n🟨🟨🟨⬜⬜ luck +1" {
		t.Errorf("the clipboard gets %q", got)
	}
	p.quit(headline + strip)

	options.Terminal = draw.Terminal{ASCII: true}
	p = play(t, options, atLastRound(t, options)).sees("Review", "You banked 1.")
	if got := p.copiesStrip(); got != headline+strip || !p.shows(got) {
		t.Errorf("the clipboard gets %q, beside\n%s", got, p.screen())
	}
	if got := play(t, options, atLineEntry("Daily line")).press("8\nb").sees("practice").copiesStrip(); got != "" {
		t.Errorf("a practice round copies %q", got)
	}
}

// firstPuzzle returns the puzzle that a newcomer gets with the seed 7.
func firstPuzzle(t *testing.T, kind puzzle.Kind) puzzle.Puzzle {
	t.Helper()
	dealt, err := puzzle.New(t.Context(), kind, puzzle.Easy, *seven.Seed)
	if err != nil {
		t.Fatal(err)
	}
	return dealt
}

func TestClearingAPuzzle(t *testing.T) {
	dealt := firstPuzzle(t, puzzle.Clear)
	var solution, wrong string
	for now := dealt; now.Left() > 0; {
		for position := 1; position <= len(now.Sight.Cells); position++ {
			if next, err := now.Reveal(position); err == nil {
				now, solution = next, solution+strconv.Itoa(position)+"\n"
			} else if solution == "" && now.Sight.Cells[position-1] == '.' {
				wrong = strconv.Itoa(position) + "\n"
			}
		}
	}
	play(t, seven, atLineEntry("Clear the line")).sees("easy", "with no guess").press("99\n").sees("Position 99 is not on the line").
		press(solution).sees("Solved", "The key step: "+dealt.Explanation.Text).
		press("\n").sees("with no guess").press("d").sees("medium").quit("You solved 1 of 1 puzzle")
	play(t, seven, atLineEntry("Clear the line")).press(wrong).sees("No. ").press(solution).sees("not at the first try")
	play(t, seven, atLineEntry("Clear the line")).press("h").sees("is safe.", "[").press(solution).sees("not at the first try")
}

func TestBankOrGoOnHidesItsAnswerUntilItIsTried(t *testing.T) {
	answer, right, wrong := firstPuzzle(t, puzzle.BankOrGoOn).Explanation, "g", "b"
	if answer.Position == odds.Bank {
		right, wrong = wrong, right
	}
	play(t, seven, atLineEntry("Bank or go on?")).seesNo("average").press(right).sees("Solved", answer.Text)
	play(t, seven, atLineEntry("Bank or go on?")).press(wrong+right).sees("Not this time", answer.Text)
}

func TestThePuzzleRatingMovesOnceAndIsKept(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atLineEntry("Bank or go on?")).sees("your rating 1000").press("bgb")
	want := map[bool]string{true: "your rating 1011", false: "your rating 951"}[p.shows("Solved")]
	p.sees(want).quit()
	play(t, options, atLineEntry("Clear the line")).sees(want).press("h").sees(want)
}

func TestLinesweepersPagesFitInASCIIWithoutColour(t *testing.T) {
	options := seven
	options.Terminal = draw.Terminal{ASCII: true}
	for _, page := range []struct {
		at         start
		keys, last string
	}{
		{atLine(0, 0), "", "A mine ends the round with 0."},
		{atLine(5, 1), "1\nh", "so 3 is safe."},
		{atLine(5, 1), "1\nbr", "points on average."},
		{atLineEntry("Daily line"), "8\nb", "luck gave you 1 point."},
		{atLineEntry("Clear the line"), "ddh", "is safe."},
		{atLineEntry("Bank or go on?"), "b", firstPuzzle(t, puzzle.BankOrGoOn).Explanation.Text},
	} {
		shown := play(t, options, page.at).resize(80, 24).press(page.keys).sees(page.last).seesNo("lines 1-").seesNo("??").screen()
		if strings.ContainsFunc(shown, func(r rune) bool { return r > '~' }) {
			t.Errorf("this is not ASCII:\n%s", shown)
		}
	}
}
