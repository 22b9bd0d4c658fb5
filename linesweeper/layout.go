package linesweeper

import (
	"cmp"
	"fmt"
	"slices"
)

// Layout is a line whose mines are chosen rather than drawn. It is immutable.
type Layout struct {
	length int
	mines  []int
}

// NewLayout returns a line of some length with a mine at each given position.
// A length of 0 leaves it to the dialogue, which asks for the length and the
// mines as usual, and refuses answers that do not fit.
func NewLayout(length int, minesAt []int) (*Layout, error) {
	longest := cmp.Or(length, MaxLength)
	if err := checkLength(longest); err != nil {
		return nil, err
	}
	mines := slices.Sorted(slices.Values(minesAt))
	for i, position := range mines {
		switch {
		case position < 1 || position > longest:
			return nil, offTheLine(position, longest)
		case i > 0 && position == mines[i-1]:
			return nil, fmt.Errorf("position %d is given twice, but can hold only one mine", position)
		}
	}
	return &Layout{length, mines}, nil
}

// shortest returns the least length that has room for the mines, of any line if l
// is nil.
func (l *Layout) shortest() int {
	if l == nil || len(l.mines) == 0 {
		return 1
	}
	return l.mines[len(l.mines)-1]
}

// line returns a fresh line. It has no spare position, so no mine ever moves.
func (l *Layout) line(length int) *LineOfMines {
	line := emptyLine(length, len(l.mines))
	for _, position := range l.mines {
		line.lay(position)
	}
	return line
}
