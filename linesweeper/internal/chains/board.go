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

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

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
	Segments []Segment
	Chains   []Chain // those of all the segments, from left to right
	Odd      int     // how many chains are of odd size
	Spare    int     // how many odd chains have mines at their ends
	Safe     int     // safe cells on the whole line: the highest possible score
	Revealed int     // the score so far
	Secured  int     // that plus the hidden cells that the clues show to be safe

	text  string
	cells []byte // what the clues alone, without the number of mines, say of each position
}

// What the clues may say of a position.
const (
	unknown = iota
	safe
	mine
)

// Len returns the number of positions.
func (b *Board) Len() int { return len(b.text) }

// Text returns the line as it was read.
func (b *Board) Text() string { return b.text }

// IsHidden reports whether the cell at index i is yet to be revealed.
func (b *Board) IsHidden(i int) bool { return b.text[i] == Hidden }

// Probabilities returns the chance of a mine at every index.
func (b *Board) Probabilities() []float64 {
	chances := make([]float64, len(b.cells))
	for i, c := range b.cells {
		if c == mine {
			chances[i] = 1
		}
	}
	for _, chain := range b.Chains {
		alternating := [2]float64{0.5, 0.5}
		if chain.Size%2 == 1 {
			alternating[0] = float64(b.Spare) / float64(b.Odd)
			alternating[1] = float64(b.Odd-b.Spare) / float64(b.Odd)
		}
		for k := range chain.Size {
			chances[chain.Start+2*k] = alternating[k%2]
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
// has C(Odd, Spare) layouts, doubled by each even chain, and nearly all factors cancel.
func (b *Board) shareOf(parent *Board) float64 {
	share := factorialRatio(b.Odd, parent.Odd) *
		factorialRatio(parent.Spare, b.Spare) *
		factorialRatio(parent.Odd-parent.Spare, b.Odd-b.Spare)
	return math.Ldexp(share, (len(b.Chains)-b.Odd)-(len(parent.Chains)-parent.Odd))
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

// Read works out what the clues in text imply, in linear time. The text holds
// only Hidden, '0', '1' and '2'. The error says why no layout fits the clues.
func Read(mines int, text string) (*Board, error) {
	b := &Board{
		Safe:     len(text) - mines,
		Revealed: len(text) - strings.Count(text, string(Hidden)),
		text:     text,
		cells:    make([]byte, len(text)),
	}
	if err := b.deduce(); err != nil {
		return nil, err
	}
	b.findSegments()
	return b, b.placeSpareMines(mines)
}

// at returns what is known of index i. There are no mines beyond the ends.
func (b *Board) at(i int) byte {
	if i < 0 || i >= len(b.cells) {
		return safe
	}
	return b.cells[i]
}

// deduce settles every cell that the clues decide. Knowledge travels along a
// chain in one direction or the other, so one pass each way is enough.
func (b *Board) deduce() error {
	for i := range b.cells {
		if !b.IsHidden(i) {
			b.cells[i] = safe
		}
	}
	for i := range b.cells {
		if !b.applyClue(i) {
			return b.contradiction(i)
		}
	}
	for i := range slices.Backward(b.cells) {
		if !b.applyClue(i) {
			return b.contradiction(i)
		}
	}
	return nil
}

// applyClue settles the neighbours of index i if its clue decides them, and
// reports whether the clue can be met.
func (b *Board) applyClue(i int) bool {
	if b.IsHidden(i) {
		return true
	}
	missing := int(b.text[i] - '0')
	room := 0
	neighbours := [2]int{i - 1, i + 1}
	for _, n := range neighbours {
		switch b.at(n) {
		case mine:
			missing--
		case unknown:
			room++
		}
	}
	for _, n := range neighbours {
		switch {
		case b.at(n) != unknown:
		case missing == 0:
			b.cells[n] = safe
		case missing == room:
			b.cells[n] = mine
		}
	}
	return 0 <= missing && missing <= room
}

func (b *Board) contradiction(i int) error {
	betweenMines := b.at(i-1) == mine && b.at(i+1) == mine
	reason := "too few of its neighbours can be mines"
	if b.text[i] == '0' || betweenMines {
		reason = "other clues put more mines beside it"
	}
	return fmt.Errorf("position %d shows %c, but %s", i+1, b.text[i], reason)
}

// findSegments groups the unknown cells into chains and segments.
func (b *Board) findSegments() {
	b.Chains = make([]Chain, 0, b.Len()-b.Revealed) // one allocation for all segments
	for i := 0; i < len(b.cells); i++ {
		if b.cells[i] != unknown {
			continue
		}
		first := len(b.Chains)
		openLeft := b.isHiddenSafe(i - 1)
		for b.at(i) == unknown {
			chain := b.chainAt(i)
			b.Chains = append(b.Chains, chain)
			i += 2*chain.Size - 1
		}
		b.Segments = append(b.Segments, Segment{b.Chains[first:], openLeft, b.isHiddenSafe(i)})
	}
}

// chainAt returns the chain that starts at index start. A clue beside an
// unknown cell is always a link, or it would have settled that cell.
func (b *Board) chainAt(start int) Chain {
	chain := Chain{Start: start, Size: 1}
	for link := start + 1; link < len(b.cells) && !b.IsHidden(link); link += 2 {
		chain.Size++
	}
	return chain
}

func (b *Board) isHiddenSafe(i int) bool {
	return 0 <= i && i < len(b.cells) && b.cells[i] == safe && b.IsHidden(i)
}

// placeSpareMines counts the chains, and the mines left over for the odd ones.
func (b *Board) placeSpareMines(mines int) error {
	pairs := 0
	for _, chain := range b.Chains {
		pairs += chain.Size / 2
		b.Odd += chain.Size % 2
	}
	fewest := bytes.Count(b.cells, []byte{mine}) + pairs
	b.Spare = mines - fewest
	b.Secured = b.Safe - (b.Odd - b.Spare) - pairs
	switch {
	case b.Spare < 0:
		return fmt.Errorf("MINES is %d, but they need at least %d", mines, fewest)
	case b.Spare > b.Odd:
		return fmt.Errorf("MINES is %d, but they leave room for at most %d", mines, fewest+b.Odd)
	}
	return nil
}

// BesideZeros yields the hidden positions beside a 0, counting from 1. If the
// caller reveals each in cells as it comes, none is left at the end.
func BesideZeros[Cell ~byte](cells []Cell) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 1; i < len(cells); i++ {
			if cells[i] == Hidden && cells[i-1] == '0' && !yield(i+1) {
				return
			}
		}
		for i := len(cells) - 2; i >= 0; i-- {
			if cells[i] == Hidden && cells[i+1] == '0' && !yield(i+1) {
				return
			}
		}
	}
}
