package ui_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"dropline/connectn/board"
	"dropline/connectn/coach"
	"dropline/connectn/puzzle"
	"dropline/logs/records"
	"dropline/ui/internal/mode"
	"dropline/ui/internal/mode/connectn"
	"dropline/ui/internal/screen"
)

func atPuzzles(request puzzle.Request) start {
	return func(_ *screen.Env, modes mode.Games) screen.Route {
		return mode.Of[*connectn.Mode](modes).Puzzles(request)
	}
}

var (
	ratedPuzzles  = atPuzzles(puzzle.Request{Shape: board.Standard()})
	doubleThreats = puzzle.Request{Shape: board.Standard(), Idea: coach.DoubleThreat, Rating: 800}
)

// answers returns the keys that solve a puzzle, and the key of a wrong first move.
func answers(t *testing.T, posed puzzle.Puzzle, err error) (right, wrong string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(posed.Solution) && i < max(1, 2*posed.Within); i += 2 {
		right += strconv.Itoa(posed.Solution[i] + 1)
		if posed.Goal == puzzle.Defend {
			break
		}
	}
	for col := range posed.Start.Shape().Cols {
		if col != posed.Solution[0] && posed.Start.CanDrop(col) {
			wrong = strconv.Itoa(col + 1)
		}
	}
	return right, wrong
}

// followsHints finishes a puzzle of either game by its hints.
func (p *player) followsHints() *player {
	p.tb.Helper()
	for moves := 0; p.shows("h hint") && moves < 30; moves++ {
		p.press("hhh b")
	}
	return p.seesNo("h hint")
}

func TestARatedPuzzleHidesItsAnswerAndComesBackUntilItCounts(t *testing.T) {
	options, _ := saving(t)
	request := puzzle.Request{Shape: board.Standard(), Seed: mode.SeedOf(options.Name), Rating: puzzle.FirstRating}
	posed, err := puzzle.Make(t.Context(), request)
	right, _ := answers(t, posed, err)
	left := play(t, options, ratedPuzzles).sees("rating 900").seesNo(posed.Idea.Title()).screen()
	p := play(t, options, ratedPuzzles).sees(left).press(right).sees("Solved at the first try", posed.Idea.Title(), "+").seesNo("rating 900")
	p.press("v").sees("Study").press("⎋").rush("\n").sees("to move").quit()

	request.Number++
	posed, err = puzzle.Make(t.Context(), request)
	right, wrong := answers(t, posed, err)
	play(t, options, ratedPuzzles).press(wrong+wrong).sees("Not that one", " -").seesNo(posed.Idea.Title()).press(right).sees("Solved after 1 wrong move")
}

func TestASeededOrChosenPuzzleIsNotRated(t *testing.T) {
	options, _ := saving(t)
	play(t, options, ratedPuzzles).press("i→\n").sees(puzzle.Ideas()[0].Title()+" puzzles", "practice").followsHints().sees("Solved after").
		press("⎋").sees("Menu").quit()
	options.Seed = seven.Seed
	play(t, options, ratedPuzzles).seesNo("rating").followsHints().quit()
	options.Seed = nil
	play(t, options, ratedPuzzles).sees("rating 900")
}

func TestHintsComeInThreeSteps(t *testing.T) {
	play(t, seven, atPuzzles(doubleThreats)).seesNo("Double threat ─").press("h").sees("Double threat ─", "h show where").seesNo("(").
		press("h").sees("(", "h show the move").press("h ").seesNo("Not that one").followsHints().sees("Solved after")
}

func TestTheDailyPuzzleTellsItsWholeStoryOnceAndNamesNoColumn(t *testing.T) {
	options, now := saving(t)
	posed, err := puzzle.Daily(t.Context(), *now)
	right, wrong := answers(t, posed, err)
	play(t, options, atMenu).press(toDailyPuzzle + wrong) // The window stays open, as if it had been killed.

	headline := fmt.Sprintf("dropline puzzle 2026-12-25: rated %d\n", posed.Difficulty)
	const how = "solved after 1 wrong move and 1 hint"
	p := play(t, options, atMenu).press(toDailyPuzzle + "h" + right).sees("[x][?][#]")
	if got, want := p.copiesStrip(), headline+"🟥🟨"+strings.Repeat("🟩 ", len(right))+how; got != want {
		t.Errorf("the clipboard gets %q, want %q", got, want)
	}
	p.quit(headline+"[x][?][#]", how)
	play(t, options, atMenu).press(toPuzzles).sees("Daily line ◂ 2 of 2").press("→").sees("✓", "[x][?][#]").
		press("\n").sees("practice").press(right).sees("at the first try").quit(how)
	if history, _ := records.Open(options.DataDir, nil).History(); len(history.Attempts) != 3 {
		t.Errorf("the attempts are %+v, want one for each slip and one for the end", history.Attempts)
	}
}

func TestAMistakeComesBackAsAPuzzleUntilItIsSolved(t *testing.T) {
	options, now := saving(t)
	*now = time.Now().Add(time.Minute) // The store dates a game by the real clock.
	const toMistakes = toPuzzles + "4"
	play(t, options, atBoard(6, 7, 4)).press("414141524").sees("Ada Won!").press("⎋" + toMistakes).sees("1 to solve today").quit()
	play(t, options, atMenu).press(toMistakes+"\n").sees("Your mistakes", "X to move").press("4").sees("Solved at the first try").
		press("\n").sees("Linesweeper puzzles").seesNo("Your mistakes").quit()
	*now = now.Add(73 * time.Hour)
	play(t, options, atMenu).press(toMistakes).sees("1 to solve today")
}

func TestTheWholeCourseLeadsOnAndIsRemembered(t *testing.T) {
	options, _ := saving(t)
	options.Seed = seven.Seed
	p := play(t, options, atMenu).sees("New here?").press(toLessons).seesNo("✓")
	for _, lessons := range []int{10, 3} {
		p.press("\n")
		for lesson := 1; lesson <= lessons; lesson++ {
			p.sees(fmt.Sprint("lesson ", lesson, " •"), "try it").seesNo("reads on").press("\n")
			for exercise := 1; exercise <= 3; exercise++ {
				p.sees(fmt.Sprintf("exercise %d of 3", exercise)).followsHints().seesNo("reads on").press("\n")
			}
		}
		p.sees("✓", "enter open")
	}
	p.quit()
	play(t, options, atMenu).sees("13 of 13 done").press("7\n").sees("Solve a puzzle")
}

func TestALessonCountsOnlyAtItsEndAndForItsPlayer(t *testing.T) {
	options, _ := saving(t)
	p := play(t, options, atMenu).press(toLessons + "\n\n").followsHints().press("\n").followsHints().press("\n")
	play(t, options, atMenu).sees("New here?")
	p.followsHints().sees("next lesson").quit()
	play(t, options, atMenu).sees("1 of 13 done").press(toLessons).sees("▸ 2 ")
	options.Name = "Bo"
	play(t, options, atMenu).sees("New here?")
}

func TestAReviewOpensTheLessonOnWhatToPractise(t *testing.T) {
	play(t, withGames(t, lostGame), atHistory).press("\ng").sees("lesson 1 •")
}
