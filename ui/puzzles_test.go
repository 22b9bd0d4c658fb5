package ui_test

import (
	"fmt"
	"regexp"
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
	for a := (puzzle.Attempt{Puzzle: posed}); err == nil && a.State != puzzle.Solved; {
		steps, _ := a.HintSteps(t.Context())
		right += strconv.Itoa(steps[2].Line[0] + 1)
		a, err = a.Play(t.Context(), steps[2].Line[0])
	}
	if err != nil {
		t.Fatal(err)
	}
	for col := range posed.Start.Shape().Cols {
		if col != posed.Solution[0] && posed.Start.CanDrop(col) {
			wrong = strconv.Itoa(col + 1)
		}
	}
	return right, wrong
}

var advice = regexp.MustCompile(`: play (?:\d, )*(?:\d or )?(\d)\.`)

// advised returns the last column that the note tells the player to play, or "".
func (p *player) advised() string {
	var note []string
	for line := range strings.Lines(p.screen()) {
		if parts := strings.Split(line, "│"); len(parts) > 2 {
			note = append(note, strings.Fields(parts[len(parts)-2])...)
		}
	}
	if found := advice.FindStringSubmatch(strings.Join(note, " ")); found != nil {
		return found[1]
	}
	return ""
}

// obeys finishes an exercise by the moves that the screen names, and asks for hints only
// where it names none. It returns how many moves needed no hint.
func (p *player) obeys() (unaided int) {
	p.tb.Helper()
	for moves := 0; p.shows("h hint") && moves < 30; moves++ {
		if col := p.advised(); col != "" {
			unaided++
			p.sees("rules, in order", "▸").press(col)
		} else {
			p.seesNo("rules, in order").press("hhh b")
		}
		p.seesNo("Not that one").seesNo("reads on")
	}
	p.sees("Solved")
	return unaided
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
	p.press("v").sees("Study").press("⎋").press("\n").sees("rating 974", "to move").quit()

	request.Number++
	request.Rating = 974
	posed, err = puzzle.Make(t.Context(), request)
	right, wrong := answers(t, posed, err)
	play(t, options, ratedPuzzles).press(wrong+wrong).sees("Not that one", " -").seesNo(posed.Idea.Title()).press(right).sees("Solved after 1 wrong move")
}

func TestASeededOrChosenPuzzleIsNotRated(t *testing.T) {
	options, _ := saving(t)
	chosen := func(_ *screen.Env, modes mode.Games) screen.Route {
		return mode.Of[*connectn.Mode](modes).Puzzles(puzzle.Request{Shape: board.Standard(), Idea: puzzle.Ideas()[0]})
	}
	play(t, options, chosen).sees(puzzle.Ideas()[0].Title()+" puzzles", "practice").followsHints().sees("Solved after").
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
	p := play(t, options, atMenu).press(toDailyPuzzle + "h" + right).sees("Solved after 1 wrong move and 1 hint")
	if got, want := p.copiesStrip(), headline+"🟥🟨"+strings.Repeat("🟩 ", len(right))+how; got != want {
		t.Errorf("the clipboard gets %q, want %q", got, want)
	}
	p.quit(headline+"[x][?][#]", how)
	play(t, options, atMenu).press(toPuzzles).sees("▸ 2 Daily line").press("1").sees("✓", "[x][?][#]").
		press("\n").sees("practice").press(right).sees("at the first try").quit(how)
	if history, _ := records.Open(options.DataDir, nil).History(); len(history.Attempts) != 3 {
		t.Errorf("the attempts are %+v, want one for each slip and one for the end", history.Attempts)
	}
}

func TestAMistakeComesBackAsAPuzzleUntilItIsSolved(t *testing.T) {
	options, now := saving(t)
	*now = time.Now().Add(time.Minute) // The store dates a game by the real clock.
	const toMistakes = toPuzzles + "5"
	play(t, options, atBoard(6, 7, 4)).press("414141524").sees("Ada Won!").press("⎋" + toMistakes).sees("1 to solve today").quit()
	play(t, options, atMenu).press(toMistakes+"\n").sees("Your mistakes", "X to move").press("4").sees("Solved at the first try").
		press("\n").sees("Linesweeper puzzles").seesNo("Your mistakes").quit()
	*now = now.Add(73 * time.Hour)
	play(t, options, atMenu).press(toMistakes).sees("1 to solve today")
}

func TestTheWholeCourseIsFinishedByDoingWhatTheScreenSays(t *testing.T) {
	const firstPlanLesson = 7
	options, _ := saving(t)
	options.Seed = seven.Seed
	p := play(t, options, atMenu).sees("New here?").press(toLessons).seesNo("✓").press("\n")
	for lesson := 1; lesson <= 10; lesson++ {
		p.sees(fmt.Sprint("lesson ", lesson, " •")).readsPages()
		for exercise := 1; exercise <= 3; exercise++ {
			unaided := p.sees(fmt.Sprintf("exercise %d of 3", exercise)).obeys()
			if lesson >= firstPlanLesson && unaided == 0 {
				t.Errorf("lesson %d, exercise %d gave no rule", lesson, exercise)
			}
			p.press("\n")
		}
	}
	p.sees("Training").press("⎋").sees("✓", "enter open").press("\n")
	for lesson := 1; lesson <= 3; lesson++ {
		p.sees(fmt.Sprint("Linesweeper lesson ", lesson, " •")).readsPages()
		for range 3 {
			p.followsHints().seesNo("reads on").press("\n")
		}
	}
	p.sees("✓", "enter open").quit()
	play(t, options, atMenu).sees("13 of 13 done")
}

func (p *player) readsPages() {
	p.tb.Helper()
	for p.shows("enter next") {
		p.seesNo("reads on").press("\n")
	}
	p.sees("try it").seesNo("reads on").press("\n")
}

func TestALessonGoesOnWhereItWasLeftAndCountsOnlyAtItsEnd(t *testing.T) {
	options, _ := saving(t)
	play(t, options, atMenu).press(toLessons + "\n\n").sees("exercise 1 of 3").followsHints().quit()
	p := play(t, options, atMenu).sees("New here?").press(toLessons + "\n").sees("exercise 2 of 3")
	bo := options
	bo.Name = "Bo"
	play(t, bo, atMenu).press(toLessons + "\n").sees("Take turns")
	p.press("r").sees("Take turns").press("\n").sees("exercise 2 of 3").followsHints().press("\n")
	play(t, options, atMenu).sees("New here?")
	p.followsHints().sees("next lesson").quit()
	play(t, options, atMenu).sees("1 of 13 done").press(toLessons).sees("▸ 2 ").press("↑\n").sees("Take turns")
	play(t, bo, atMenu).sees("New here?")
}

func TestAPlanPuzzleKeepsItsRulesBackUntilASlip(t *testing.T) {
	request := puzzle.Request{Shape: board.Standard(), Seed: *seven.Seed, Idea: coach.OddThreat, Rating: 1200}
	posed, err := puzzle.Make(t.Context(), request)
	right, wrong := answers(t, posed, err)
	play(t, seven, atPuzzles(request)).press(right[:1]).sees("Right", "that wins").seesNo("Solved").seesNo("rules, in order").
		press(right[1:]).sees("Solved at the first try")
	p := play(t, seven, atPuzzles(request)).press(wrong).sees("Not that one", "Column "+wrong).press("l").sees("plays " + wrong)
	if unaided := p.press(right[:1]).obeys(); unaided == 0 {
		t.Error("no rule was given")
	}
}

func TestAReviewOpensTheLessonOnWhatToPractise(t *testing.T) {
	play(t, withGames(t, lostGame), atHistory).press("\ng").sees("lesson 1 •")
}
