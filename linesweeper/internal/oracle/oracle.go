// Package oracle is the tests' reference: Linesweeper by enumeration of every
// layout of the mines.
package oracle

import (
	"math/bits"
	"math/rand/v2"
	"strings"
)

const bank = 0

// Layout has bit i set if there is a mine at index i.
type Layout uint64

// MineAt reports whether index i holds a mine.
func (l Layout) MineAt(i int) bool { return i >= 0 && l>>i&1 == 1 }

// Clue returns the digit that index i would show.
func (l Layout) Clue(i int) byte {
	return '0' + byte(bits.OnesCount64(uint64(l)<<1>>i&0b101))
}

// Layouts lists every placement of the mines that agrees with text.
func Layouts(mines int, text string) []Layout {
	var all []Layout
	for l := range Layout(1) << len(text) {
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

// Solver plays by the rules alone: it tries every choice against every
// layout, and shares no idea with the coach. It holds the worth of each
// text, for one number of mines.
type Solver map[string]float64

// Best returns the mean final score of best play.
func (s Solver) Best(text string, possible []Layout) float64 {
	best, ok := s[text]
	if ok {
		return best
	}
	for _, choice := range Choices(text) {
		best = max(best, s.Worth(text, possible, choice))
	}
	s[text] = best
	return best
}

// Worth returns the mean final score of best play after a choice.
func (s Solver) Worth(text string, possible []Layout, choice int) float64 {
	if choice == bank {
		return float64(Score(text))
	}
	var byClue [3][]Layout
	for _, l := range possible {
		if !l.MineAt(choice - 1) {
			clue := l.Clue(choice-1) - '0'
			byClue[clue] = append(byClue[clue], l)
		}
	}
	sum := 0.0
	for _, group := range byClue {
		if len(group) > 0 {
			sum += float64(len(group)) * s.Best(Reveal(text, group[0], choice), group)
		}
	}
	return sum / float64(len(possible))
}

// Choices returns 0, for banking, and the hidden positions.
func Choices(text string) []int {
	all := []int{bank}
	for i := range text {
		if text[i] == '.' {
			all = append(all, i+1)
		}
	}
	return all
}

// Score returns how many positions are revealed.
func Score(text string) int { return len(text) - strings.Count(text, ".") }

// Untouched returns a line with nothing revealed.
func Untouched(length int) string { return strings.Repeat(".", length) }

// Reveal returns text with the clue of one more position.
func Reveal(text string, l Layout, position int) string {
	return text[:position-1] + string(l.Clue(position-1)) + text[position:]
}

// RandomLayout places mines uniformly.
func RandomLayout(random *rand.Rand, length, mines int) Layout {
	var l Layout
	for _, i := range random.Perm(length)[:mines] {
		l |= 1 << i
	}
	return l
}

// RandomLine returns a legal line with some of its safe cells revealed.
func RandomLine(random *rand.Rand, length int) (mines int, text string) {
	mines = random.IntN(length/2 + 1)
	if random.IntN(4) == 0 {
		mines = random.IntN(length + 1)
	}
	l := RandomLayout(random, length, mines)
	text = Untouched(length)
	// A 1 leaves the most to think about, so it is shown more often.
	share := random.Float64()
	for i := range length {
		if chance := random.Float64(); !l.MineAt(i) && (chance < share/5 || l.Clue(i) == '1' && chance < share) {
			text = Reveal(text, l, i+1)
		}
	}
	return mines, text
}
