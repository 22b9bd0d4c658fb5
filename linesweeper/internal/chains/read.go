package chains

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Read works out what the clues in text imply, in linear time. The text holds
// only Hidden, '0', '1' and '2'. The error says why no layout fits the clues.
func Read(mines int, text string) (*Board, error) {
	b := &Board{
		Safe:     len(text) - mines,
		Revealed: len(text) - strings.Count(text, string(Hidden)),
		text:     text,
		cells:    make([]cell, len(text)),
	}
	if err := b.deduce(); err != nil {
		return nil, err
	}
	b.findSegments()
	if err := b.placeSpareMines(mines); err != nil {
		return nil, err
	}
	return b, nil
}

// at returns what is known of index i. There are no mines beyond the ends.
func (b *Board) at(i int) cell {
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
	missing, room := int(b.text[i]-'0'), 0
	neighbours := [2]int{i - 1, i + 1}
	for _, n := range neighbours {
		switch b.at(n) {
		case mine:
			missing--
		case unknown:
			room++
		case safe:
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
	left, right := b.at(i-1), b.at(i+1)
	reason := "too few of its neighbours can be mines"
	if b.text[i] == '0' || left == mine && right == mine {
		reason = "other clues put more mines beside it"
	}
	return fmt.Errorf("position %d shows %c, but %s", i+1, b.text[i], reason)
}

// findSegments groups the unknown cells into chains and segments.
func (b *Board) findSegments() {
	all := make([]Chain, 0, b.Len()-b.Revealed) // one allocation for all segments
	for i := 0; i < len(b.cells); i++ {
		if b.cells[i] != unknown {
			continue
		}
		first, openLeft := len(all), b.isHiddenSafe(i-1)
		for b.at(i) == unknown {
			chain := b.chainAt(i)
			all = append(all, chain)
			i += 2*chain.Size - 1
		}
		b.Segments = append(b.Segments, Segment{all[first:], openLeft, b.isHiddenSafe(i)})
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
	fewest := 0
	for _, c := range b.cells {
		if c == mine {
			fewest++
		}
	}
	for _, segment := range b.Segments {
		for _, chain := range segment.Chains {
			fewest += chain.Size / 2
			b.Odd += chain.Size % 2
			b.Even += 1 - chain.Size%2
		}
	}
	b.Spare = mines - fewest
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
