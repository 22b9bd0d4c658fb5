package ui_test

import (
	"errors"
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
	return func(_ *screen.Env, modes mode.Games) screen.Route {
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
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		return mode.Of[*linesweeper.Mode](modes).Review(history.Games[0].Game)
	}
}

func TestARoundsReviewStepsAlongTheLine(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("1\n4\nb").sees("50%").
		press("v").sees("Blunder step 3 of 3", "You banked 2.", "The 0 at 4 has no mine beside it, so 3 is safe.", "[0]", "best").
		press("←").sees("You took 1 sure point, at 4.").
		press("⇤").sees("You guessed 1, at a risk of 20%: nothing was better.").seesNo("*").
		press("n").sees("step 3 of 3").press("⇥").sees("You banked 2 points. Judgement 50%: 1 blunder.", "Best play averages 3.2 here", "*").
		press("⎋").sees("n new round")
	play(t, seven, atLine(5, 1)).press("2\n").press("v").seesNo("g lesson").sees("The mine was bad luck.")
}

func TestAReviewLeadsToItsLessonAndBack(t *testing.T) {
	play(t, seven, atLine(5, 1)).press("4\nbv").sees("practise: Reading the clues", "g lesson").
		press("g").sees("lesson 1 • Reading the clues").press("⎋").sees("Blunder step")
}

func TestAReviewOpenedAtOnceCatchesUp(t *testing.T) {
	play(t, seven, atLine(5, 1)).rush("1\nbv").wait().sees("Blunder step 2 of 2").press("⎋").sees("25%")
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
	const headline, strip = "dropline daily 2026-12-25: 1/12\n", "[#----] judgement 13%\n[###--] luck +1"
	options, _ := saving(t)
	p := play(t, options, atLineEntry("Daily line")).press("8\nb").sees(headline + strip)
	if got := p.copiesStrip(); got != headline+"🟩⬜⬜⬜⬜ judgement 13%\n🟨🟨🟨⬜⬜ luck +1" {
		t.Errorf("the clipboard gets %q", got)
	}
	p.send(term.CopiedMsg(false)).sees("The terminal was asked to copy it.").quit(headline + strip)

	options.Terminal = draw.Terminal{ASCII: true}
	p = play(t, options, atLastRound(t, options)).sees("Review", "You banked 1.")
	if got := p.copiesStrip(); got != headline+strip || !p.shows(got) {
		t.Errorf("the clipboard gets %q, beside\n%s", got, p.screen())
	}
	if got := play(t, options, atLineEntry("Daily line")).press("8\nb").sees("practice").copiesStrip(); got != "" {
		t.Errorf("a practice round copies %q", got)
	}
}

var atLinePuzzles = atLineEntry("Linesweeper puzzles")

// toBet returns the keys that clear the two lines before a newcomer's first bet, and that bet.
func toBet(t *testing.T) (keys string, bet puzzle.Puzzle) {
	t.Helper()
	for number := range uint64(2) {
		right, _ := reveals(linePuzzle(t, puzzle.Clear, *seven.Seed+number))
		keys += right + "\n"
	}
	return keys, linePuzzle(t, puzzle.BankOrGoOn, *seven.Seed+2)
}

// firstPuzzle returns the puzzle that a newcomer gets with the seed 7.
func firstPuzzle(t *testing.T) puzzle.Puzzle {
	t.Helper()
	return linePuzzle(t, puzzle.Clear, *seven.Seed)
}

func linePuzzle(t *testing.T, kind puzzle.Kind, seed uint64) puzzle.Puzzle {
	t.Helper()
	dealt, err := puzzle.New(t.Context(), kind, puzzle.Easy, seed)
	if err != nil {
		t.Fatal(err)
	}
	return dealt
}

// reveals returns the keys that clear a puzzle, and those of a wrong first reveal.
func reveals(dealt puzzle.Puzzle) (right, wrong string) {
	for now := dealt; now.Left() > 0; {
		for position := 1; position <= len(now.Sight.Cells); position++ {
			next, err := now.Reveal(position)
			if err == nil {
				now = next
				right += strconv.Itoa(position) + "\n"
			} else if _, err := dealt.Reveal(position); errors.Is(err, puzzle.ErrNotCertain) {
				wrong = strconv.Itoa(position) + "\n"
			}
		}
	}
	return right, wrong
}

func TestClearingAPuzzle(t *testing.T) {
	dealt := firstPuzzle(t)
	right, wrong := reveals(dealt)
	play(t, seven, atLinePuzzles).sees("with no guess").press("99\n").sees("Position 99 is not on the line").
		press(right).sees("Solved at the first try", "The key step: "+dealt.Explanation.Text).press("\n").sees("with no guess")
	play(t, seven, atLinePuzzles).press(wrong + wrong).sees("No. ").press(right).sees("Solved after 1 wrong move")
	play(t, seven, atLinePuzzles).press("h").seesNo("[").press("h").sees("[").seesNo("is safe.").press("hh").sees("is safe.").
		press(right).sees("Solved after 3 hints")
}

func TestKeysTypedWhileAMoveIsJudgedAreNotLost(t *testing.T) {
	right, _ := reveals(firstPuzzle(t))
	play(t, seven, atLinePuzzles).rush(right).wait().sees("Solved at the first try")
}

func TestBankOrGoOnHidesItsAnswerUntilItIsTried(t *testing.T) {
	keys, bet := toBet(t)
	answer, right, wrong := bet.Explanation, "g", "b"
	if answer.Position == odds.Bank {
		right, wrong = wrong, right
	}
	play(t, seven, atLinePuzzles).press(keys).seesNo("average").press(right).sees("Solved", answer.Text)
	play(t, seven, atLinePuzzles).press(keys+wrong+right).sees("Not this time", answer.Text)
}

func TestARatedPuzzleCountsAtItsFirstSlip(t *testing.T) {
	options, _ := saving(t)
	right, wrong := reveals(linePuzzle(t, puzzle.Clear, mode.SeedOf(options.Name)))
	killed := play(t, options, atLinePuzzles).sees("rating 1000").press(wrong).sees("rating 962 -38")
	play(t, options, atLinePuzzles).sees("rating 962").press("h").sees("again for a hint").seesNo("-35").press("h").sees("rating 927 -35").quit()
	killed.press(right).sees("Solved after 1 wrong move", "rating 962").quit()
	play(t, options, atLinePuzzles).sees("rating 927")
}

func TestTheNextPuzzleIsTheSameAfterARestart(t *testing.T) {
	options, _ := saving(t)
	body := func(p *player) string { _, rest, _ := strings.Cut(p.screen(), "\n"); return rest }
	p := play(t, options, atLinePuzzles)
	for number := range uint64(6) { // On the way, the rating passes from easy to medium.
		if again := play(t, options, atLinePuzzles); body(again) != body(p) {
			t.Fatalf("puzzle %d is\n%s\nand after a restart\n%s", number, p.screen(), again.screen())
		}
		kind, difficulty := [...]puzzle.Kind{puzzle.Clear, puzzle.Clear, puzzle.BankOrGoOn}[number%3], puzzle.Easy
		if number >= 3 {
			difficulty = puzzle.Medium
		}
		dealt, _ := puzzle.New(t.Context(), kind, difficulty, mode.SeedOf(options.Name)+number)
		switch {
		case kind == puzzle.Clear:
			right, _ := reveals(dealt)
			p.press(right)
		case dealt.Explanation.Position == odds.Bank:
			p.press("b")
		default:
			p.press("g")
		}
		// A coin gets half of the bets right, so they are worth less.
		p.sees("Solved at the first try", []string{"+22", "+20", "+9", "+42", "+39", "+18"}[number]).press("\n")
	}
}

func TestLinesweepersPagesFitInASCIIWithoutColour(t *testing.T) {
	options := seven
	options.Terminal = draw.Terminal{ASCII: true}
	keys, bet := toBet(t)
	for _, page := range []struct {
		at         start
		keys, last string
	}{
		{atLine(0, 0), "", "Run of five"},
		{atLine(5, 1), "1\nh", "so 3 is safe."},
		{atLine(5, 1), "1\nbv", "points on average."},
		{atLineEntry("Daily line"), "8\nb", "luck +1"},
		{atLinePuzzles, "hhh", "is safe."},
		{atLinePuzzles, keys + "b", bet.Explanation.Text},
		{atLineEntry("Linesweeper: Bank or go on?"), "", "more than you lose."},
	} {
		shown := play(t, options, page.at).resize(80, 24).press(page.keys).sees(page.last).seesNo("lines 1-").seesNo("??").screen()
		if strings.ContainsFunc(shown, func(r rune) bool { return r > '~' }) {
			t.Errorf("this is not ASCII:\n%s", shown)
		}
	}
}

func TestQuittingDoesNotWaitForAHint(t *testing.T) {
	play(t, seven, atLinePuzzles).rush("h").quit()
}
