package odds_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"dropline/linesweeper/odds"
)

func parse(tb testing.TB, mines int, text string) odds.Line {
	tb.Helper()
	line, err := odds.Parse(mines, text)
	if err != nil {
		tb.Fatalf("Parse(%d, %.60q): %v", mines, text, err)
	}
	return line
}

func advise(tb testing.TB, line odds.Line) odds.Advice {
	tb.Helper()
	advice, err := line.Advise(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return advice
}

func judge(tb testing.TB, line odds.Line, choice int) odds.Judgement {
	tb.Helper()
	judgement, err := line.Judge(tb.Context(), choice)
	if err != nil {
		tb.Fatal(err)
	}
	return judgement
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

// cases returns how many random cases to try, fewer with -short.
func cases(n int) int {
	if testing.Short() {
		return max(n/10, 1)
	}
	return n
}

// field is a layout of any length, with a spare safe cell at each end.
type field []byte

func randomField(random *rand.Rand, length, mines int) field {
	f := make(field, length+2)
	for _, i := range random.Perm(length)[:mines] {
		f[i+1] = 1
	}
	return f
}

func (f field) MineAt(position int) bool { return f[position] == 1 }

func (f field) Clue(position int) byte { return '0' + f[position-1] + f[position+1] }

// longLine returns a legal line with a share of its safe cells revealed.
func longLine(random *rand.Rand, length, mines int, share float64) string {
	f := randomField(random, length, mines)
	text := []byte(untouched(length))
	for i := range text {
		if !f.MineAt(i+1) && random.Float64() < share {
			text[i] = f.Clue(i + 1)
		}
	}
	return string(text)
}

// guessingLine returns a line on which a few lucky guesses were made, and
// every cell then known to be safe was revealed.
func guessingLine(tb testing.TB, random *rand.Rand, length, mines, guesses int) string {
	tb.Helper()
	f := randomField(random, length, mines)
	text := []byte(untouched(length))
	for _, i := range random.Perm(length) {
		if guesses > 0 && !f.MineAt(i+1) {
			text[i] = f.Clue(i + 1)
			guesses--
		}
	}
	for changed := true; changed; {
		changed = false
		for i, risk := range parse(tb, mines, string(text)).MineProbabilities() {
			if risk == 0 && text[i] == '.' {
				text[i] = f.Clue(i + 1)
				changed = true
			}
		}
	}
	return string(text)
}
