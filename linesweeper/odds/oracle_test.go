package odds_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"dropline/linesweeper/odds"
)

// layout has bit i set if there is a mine at index i.
type layout uint64

func (l layout) mineAt(i int) bool { return i >= 0 && l>>i&1 == 1 }

func (l layout) clue(i int) byte {
	return '0' + byte(bits.OnesCount64(uint64(l)<<1>>i&0b101))
}

// layouts lists every placement of the mines that agrees with text.
func layouts(mines int, text string) []layout {
	var all []layout
	for l := range layout(1) << len(text) {
		fits := bits.OnesCount64(uint64(l)) == mines
		for i := 0; fits && i < len(text); i++ {
			fits = text[i] == '.' || !l.mineAt(i) && l.clue(i) == text[i]
		}
		if fits {
			all = append(all, l)
		}
	}
	return all
}

// oracle plays by the rules alone: it tries every choice against every
// layout, and shares no idea with the package. It holds the worth of each
// text, for one number of mines.
type oracle map[string]float64

func (o oracle) best(text string, possible []layout) float64 {
	best, ok := o[text]
	if ok {
		return best
	}
	for _, choice := range choices(text) {
		best = max(best, o.worth(text, possible, choice))
	}
	o[text] = best
	return best
}

func (o oracle) worth(text string, possible []layout, choice int) float64 {
	if choice == odds.Bank {
		return float64(score(text))
	}
	var byClue [3][]layout
	for _, l := range possible {
		if !l.mineAt(choice - 1) {
			clue := l.clue(choice-1) - '0'
			byClue[clue] = append(byClue[clue], l)
		}
	}
	sum := 0.0
	for _, group := range byClue {
		if len(group) > 0 {
			sum += float64(len(group)) * o.best(reveal(text, group[0], choice), group)
		}
	}
	return sum / float64(len(possible))
}

func choices(text string) []int {
	all := []int{odds.Bank}
	for i := range text {
		if text[i] == '.' {
			all = append(all, i+1)
		}
	}
	return all
}

func score(text string) int { return len(text) - strings.Count(text, ".") }

func untouched(length int) string { return strings.Repeat(".", length) }

func reveal(text string, l layout, position int) string {
	return text[:position-1] + string(l.clue(position-1)) + text[position:]
}

func randomLayout(random *rand.Rand, length, mines int) layout {
	var l layout
	for _, i := range random.Perm(length)[:mines] {
		l |= 1 << i
	}
	return l
}

// randomLine returns a legal line with some of its safe cells revealed.
func randomLine(random *rand.Rand, length int) (mines int, text string) {
	mines = random.IntN(length/2 + 1)
	if random.IntN(4) == 0 {
		mines = random.IntN(length + 1)
	}
	l, text := randomLayout(random, length, mines), untouched(length)
	// A 1 leaves the most to think about, so it is shown more often.
	share := random.Float64()
	for i := range length {
		if chance := random.Float64(); !l.mineAt(i) && (chance < share/5 || l.clue(i) == '1' && chance < share) {
			text = reveal(text, l, i+1)
		}
	}
	return mines, text
}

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

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

// trials returns how many random cases to try, fewer with -short.
func trials(n int) int {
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

func (f field) mineAt(position int) bool { return f[position] == 1 }

func (f field) clue(position int) byte { return '0' + f[position-1] + f[position+1] }

// longLine returns a legal line with a share of its safe cells revealed.
func longLine(random *rand.Rand, length, mines int, share float64) string {
	f, text := randomField(random, length, mines), []byte(untouched(length))
	for i := range text {
		if !f.mineAt(i+1) && random.Float64() < share {
			text[i] = f.clue(i + 1)
		}
	}
	return string(text)
}

// guessingLine returns a line on which a few lucky guesses were made, and
// every cell then known to be safe was revealed.
func guessingLine(tb testing.TB, random *rand.Rand, length, mines, guesses int) string {
	tb.Helper()
	f, text := randomField(random, length, mines), []byte(untouched(length))
	for _, i := range random.Perm(length) {
		if guesses > 0 && !f.mineAt(i+1) {
			text[i] = f.clue(i + 1)
			guesses--
		}
	}
	for changed := true; changed; {
		changed = false
		for i, risk := range parse(tb, mines, string(text)).MineProbabilities() {
			if risk == 0 && text[i] == '.' {
				text[i], changed = f.clue(i+1), true
			}
		}
	}
	return string(text)
}
