// Package chains reduces a Linesweeper line to what is still unknown about it.
//
// A clue speaks of its two neighbours. A 0 or a 2 settles both, and so does a
// 1 with one neighbour known. Any other 1 links two cells as opposites, so the
// unknown cells fall into chains, such as ".1.1.", in which mines and safe
// cells alternate. A cell without links is a chain of one: a free cell.
//
// A chain has two states. An even chain holds the same number of mines in
// both, so it is a fair coin. An odd chain holds one mine more when its ends
// are mines. Those spare mines lie uniformly on the odd chains, and nothing
// else ties one chain to another.
package chains

import "math"

// Hidden is the character of a position that is not revealed.
const Hidden = '.'

// Chain is Size unknown cells at every other index from Start.
type Chain struct {
	Start, Size int
}

// Segment is a row of chains, each touching the next. Clues in one segment say
// nothing of another, except through the number of mines.
type Segment struct {
	Chains []Chain
	// An end is open if the cell beyond it is hidden but known to be safe:
	// revealing that cell will settle the chain at that end at no risk.
	OpenLeft, OpenRight bool
}

// Board is a line and all that follows from its clues. It is never modified.
type Board struct {
	Segments  []Segment
	Odd, Even int // how many chains there are of odd and of even size
	Spare     int // how many odd chains have mines at their ends
	Safe      int // safe cells on the whole line: the highest possible score
	Revealed  int // the score so far

	text  string
	cells []cell
}

// cell is what the clues alone, without the number of mines, say of a position.
type cell uint8

const (
	unknown cell = iota
	safe
	mine
)

// Len returns the number of positions.
func (b *Board) Len() int { return len(b.text) }

// Text returns the line as it was read.
func (b *Board) Text() string { return b.text }

// Found returns the positions, counting from 1, that the clues alone show to be
// mines.
func (b *Board) Found() []int {
	var found []int
	for i, c := range b.cells {
		if c == mine {
			found = append(found, i+1)
		}
	}
	return found
}

// IsHidden reports whether the cell at index i is yet to be revealed.
func (b *Board) IsHidden(i int) bool { return b.text[i] == Hidden }

// Secured returns the score so far plus the hidden cells that the clues show
// to be safe: all safe cells but those in chains.
func (b *Board) Secured() int {
	secured := b.Safe - (b.Odd - b.Spare)
	for _, segment := range b.Segments {
		for _, chain := range segment.Chains {
			secured -= chain.Size / 2
		}
	}
	return secured
}

// Probabilities returns the chance of a mine at every index.
func (b *Board) Probabilities() []float64 {
	chances := make([]float64, len(b.cells))
	for i, c := range b.cells {
		if c == mine {
			chances[i] = 1
		}
	}
	for _, segment := range b.Segments {
		for _, chain := range segment.Chains {
			alternating := [2]float64{0.5, 0.5}
			if chain.Size%2 == 1 {
				alternating[0] = float64(b.Spare) / float64(b.Odd)
				alternating[1] = float64(b.Odd-b.Spare) / float64(b.Odd)
			}
			for k := range chain.Size {
				chances[chain.Start+2*k] = alternating[k%2]
			}
		}
	}
	return chances
}

// Safest returns the index of the first hidden cell with the lowest risk, and that
// risk. If none is hidden, it returns -1 and 1.
func (b *Board) Safest() (index int, risk float64) {
	index, risk = -1, 1
	for i, chance := range b.Probabilities() {
		if b.IsHidden(i) && (index < 0 || chance < risk) {
			index, risk = i, chance
		}
	}
	return index, risk
}

// Outcome is one clue that a reveal may show.
type Outcome struct {
	Chance float64
	Board  *Board
}

// Reveal returns what revealing the hidden cell at index i may lead to. The
// chances fall short of 1 by the chance of a mine.
func (b *Board) Reveal(i int) []Outcome {
	var outcomes []Outcome
	for _, clue := range []string{"0", "1", "2"} {
		next, err := Read(b.Len()-b.Safe, b.text[:i]+clue+b.text[i+1:])
		if err == nil {
			outcomes = append(outcomes, Outcome{Chance: next.shareOf(b), Board: next})
		}
	}
	return outcomes
}

// shareOf returns the layouts of b as a share of those of its parent. A board
// has C(Odd, Spare) x 2^Even layouts, and nearly all factors cancel.
func (b *Board) shareOf(parent *Board) float64 {
	share := factorialRatio(b.Odd, parent.Odd) *
		factorialRatio(parent.Spare, b.Spare) *
		factorialRatio(parent.Odd-parent.Spare, b.Odd-b.Spare)
	return math.Ldexp(share, b.Even-parent.Even)
}

// factorialRatio returns a!/b!.
func factorialRatio(a, b int) float64 {
	if a < b {
		return 1 / factorialRatio(b, a)
	}
	ratio := 1.0
	for k := b + 1; k <= a; k++ {
		ratio *= float64(k)
	}
	return ratio
}
