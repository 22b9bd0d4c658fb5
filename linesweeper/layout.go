package linesweeper

import (
	"fmt"
	"slices"
)

// Layout is a line whose mines are chosen rather than drawn. It is immutable.
type Layout struct {
	length int
	mines  []int
}

// NewLayout returns a line of some length with a mine at each given position.
func NewLayout(length int, minesAt []int) (*Layout, error) {
	if err := checkLength(length); err != nil {
		return nil, err
	}
	mines := slices.Sorted(slices.Values(minesAt))
	for i, position := range mines {
		switch {
		case position < 1 || position > length:
			return nil, offTheLine(position, length)
		case i > 0 && position == mines[i-1]:
			return nil, fmt.Errorf("position %d is given twice, but can hold only one mine", position)
		}
	}
	return &Layout{length, mines}, nil
}

// line returns a fresh line. It has no spare position, so no mine ever moves.
func (l *Layout) line() *LineOfMines {
	line := emptyLine(l.length, len(l.mines))
	for _, position := range l.mines {
		line.lay(position)
	}
	return line
}
