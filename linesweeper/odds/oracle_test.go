package odds_test

import (
	"math/bits"
	"math/rand/v2"
	"strings"

	"dropline/linesweeper/odds"
)

// The oracle is Linesweeper by enumeration of every layout of the mines. It is the
// reference for the odds, and for the coach and the puzzles that rest on them.

// layout has bit i set if there is a mine at index i.
type layout uint64

// MineAt reports whether index i holds a mine.
func (l layout) MineAt(i int) bool { return i >= 0 && l>>i&1 == 1 }

// Clue returns the digit that index i would show.
func (l layout) Clue(i int) byte {
	return '0' + byte(bits.OnesCount64(uint64(l)<<1>>i&0b101))
}

// layouts lists every placement of the mines that agrees with text.
func layouts(mines int, text string) []layout {
	var all []layout
	for l := range layout(1) << len(text) {
		fits := bits.OnesCount64(uint64(l)) == mines
		for i := 0; fits && i < len(text); i++ {
			fits = text[i] == '.' || !l.MineAt(i) && l.Clue(i) == text[i]
		}
		if fits {
			all = append(all, l)
		}
	}
	return all
}

// oracle plays by the rules alone: it tries every choice against every
// layout, and shares no idea with the coach. It holds the worth of each
// text, for one number of mines.
type oracle map[string]float64

// Best returns the mean final score of best play.
func (s oracle) Best(text string, possible []layout) float64 {
	best, ok := s[text]
	if ok {
		return best
	}
	for _, choice := range choicesOn(text) {
		best = max(best, s.Worth(text, possible, choice))
	}
	s[text] = best
	return best
}

// Worth returns the mean final score of best play after a choice.
func (s oracle) Worth(text string, possible []layout, choice int) float64 {
	if choice == odds.Bank {
		return float64(scoreOf(text))
	}
	var byClue [3][]layout
	for _, l := range possible {
		if !l.MineAt(choice - 1) {
			clue := l.Clue(choice-1) - '0'
			byClue[clue] = append(byClue[clue], l)
		}
	}
	sum := 0.0
	for _, group := range byClue {
		if len(group) > 0 {
			sum += float64(len(group)) * s.Best(reveal(text, group[0], choice), group)
		}
	}
	return sum / float64(len(possible))
}

// choicesOn returns odds.Bank and the hidden positions.
func choicesOn(text string) []int {
	all := []int{odds.Bank}
	for i := range text {
		if text[i] == '.' {
			all = append(all, i+1)
		}
	}
	return all
}

// scoreOf returns how many positions are revealed.
func scoreOf(text string) int { return len(text) - strings.Count(text, ".") }

// untouched returns a line with nothing revealed.
func untouched(length int) string { return strings.Repeat(".", length) }

// reveal returns text with the clue of one more position.
func reveal(text string, l layout, position int) string {
	return text[:position-1] + string(l.Clue(position-1)) + text[position:]
}

// randomLayout places mines uniformly.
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
	l := randomLayout(random, length, mines)
	text = untouched(length)
	// A 1 leaves the most to think about, so it is shown more often.
	share := random.Float64()
	for i := range length {
		if chance := random.Float64(); !l.MineAt(i) && (chance < share/5 || l.Clue(i) == '1' && chance < share) {
			text = reveal(text, l, i+1)
		}
	}
	return mines, text
}
