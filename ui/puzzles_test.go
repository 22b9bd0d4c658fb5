package ui_test

import (
	"strconv"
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
	return func(_ *screen.Env, modes mode.Table) screen.Route {
		return mode.Of[*connectn.Mode](modes).Puzzles(request)
	}
}

// answers returns the keys that solve a puzzle, and the key of a wrong first move.
func answers(t *testing.T, posed puzzle.Puzzle, err error) (right, wrong string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(posed.Solution); i += 2 {
		right += strconv.Itoa(posed.Solution[i] + 1)
	}
	position := posed.Start
	for col := range position.Shape().Cols {
		if col != posed.Solution[0] && position.CanDrop(col) {
			wrong = strconv.Itoa(col + 1)
		}
	}
	return right, wrong
}

var doubleThreats = puzzle.Request{Shape: board.Standard(), Seed: 1, Idea: coach.DoubleThreat, Rating: 800}

func TestAPuzzleHidesItsAnswerRefutesAndRates(t *testing.T) {
	options, _ := saving(t)
	posed, err := puzzle.Make(t.Context(), doubleThreats)
	right, wrong := answers(t, posed, err)
	p := play(t, options, atPuzzles(doubleThreats)).sees(posed.Task(), "rating 900", "an estimate").seesNo("plays")
	p.press(right).sees("Solved!", "plays "+right[:1]).seesNo("rating 900").rush("\n").sees("to move").quit()

	lastRating := func() int {
		history, _ := records.Open(options.DataDir, nil).History()
		return history.Attempts[len(history.Attempts)-1].Rating
	}
	higher := lastRating()
	play(t, options, atPuzzles(doubleThreats)).sees("rating "+strconv.Itoa(higher)).
		press(wrong).sees("Not that one", "Try again", "reply in column").quit()
	lower := lastRating()
	if higher <= puzzle.FirstRating || lower >= higher {
		t.Errorf("the rating went to %d and then to %d", higher, lower)
	}
	play(t, options, atPuzzles(doubleThreats)).sees("rating "+strconv.Itoa(lower)).
		press("hh").sees("The answer is column "+right[:1]).press("v").sees("Study", "best is column "+right[:1])
}

func TestASeededPuzzleIsNotRated(t *testing.T) {
	options, _ := saving(t)
	options.Seed = &doubleThreats.Seed
	play(t, options, atPuzzles(doubleThreats)).seesNo("rating").press("hh").sees("The answer").quit()
	options.Seed = nil
	play(t, options, atPuzzles(doubleThreats)).sees("rating 900")
}

func TestPuzzlesAreChosenByIdea(t *testing.T) {
	play(t, screen.Options{Seed: new(uint64(1))}, atPuzzles(doubleThreats)).press("i←←").sees("Block").
		press("\n").sees("Puzzles • Block").press("⎋").sees("Menu")
}

func TestTheDailyPuzzleCountsOnceAndItsResultNamesNoColumn(t *testing.T) {
	options, now := saving(t)
	posed, err := puzzle.Daily(t.Context(), *now)
	right, wrong := answers(t, posed, err)
	const result = "dropline puzzle 2026-12-25: solved after 1 wrong move"
	play(t, options, atMenu).press("3\n").sees("Not tried yet").press("\n" + wrong + right + "c").sees("Copied: " + result).quit(result)
	play(t, options, atMenu).press("3\n\n").sees("practice").press(right).sees("Solved!").quit(result)
}

func TestAMistakeComesBackAsAPuzzleUntilItIsSolved(t *testing.T) {
	options, now := saving(t)
	*now = time.Now().Add(time.Minute) // The store dates a game by the real clock.
	const toMistakes = "3\n4"
	play(t, options, atBoard(6, 7, 4)).press("414141524").sees("Ada Won!").press("⎋" + toMistakes).sees("1 to solve today").quit()
	play(t, options, atMenu).press(toMistakes+"\n").sees("Your mistakes", "X to move").press("4").sees("Solved!").resize(120, 24).sees("you played 5").
		press("\n").sees("None due today").quit()
	*now = now.Add(73 * time.Hour)
	play(t, options, atMenu).press(toMistakes).sees("1 to solve today")
}

func TestAWrongMoveDoesNotNameThePuzzlesIdea(t *testing.T) {
	request := puzzle.Request{Shape: board.Standard(), Seed: 8, Rating: 840}
	posed, err := puzzle.Make(t.Context(), request)
	_, wrong := answers(t, posed, err)
	play(t, screen.Options{}, atPuzzles(request)).press(wrong).sees("Not that one").seesNo(posed.Idea.Title())
}
