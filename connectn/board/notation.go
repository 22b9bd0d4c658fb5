package board

import (
	"fmt"
	"strconv"
	"strings"
)

// widestDigitBoard is the widest board whose columns all have one digit.
const widestDigitBoard = 9

// Parse returns the board after moves, which are 1-based columns: one digit
// each ("4453"), or separated by commas ("4,4,12"). A single column above 9
// takes a trailing comma ("12,"), since "12" is two moves on every board.
func Parse(shape Shape, moves string) (*Board, error) {
	b, err := New(shape)
	if err != nil || moves == "" {
		return b, err
	}
	separator := ""
	if strings.Contains(moves, ",") {
		separator = ","
	}
	for field := range strings.SplitSeq(strings.TrimSuffix(moves, ","), separator) {
		column, err := strconv.ParseUint(strings.TrimSpace(field), 10, 31)
		if err != nil {
			return nil, fmt.Errorf("move %d: %.20q is not a column from 1 to %d", b.Played()+1, field, shape.Cols)
		}
		if err := b.Drop(int(column) - 1); err != nil {
			return nil, fmt.Errorf("move %d: %w", b.Played()+1, err)
		}
	}
	return b, nil
}

// Notation returns the moves in the form that Parse reads: digits, or on a
// board of more than 9 columns, numbers and commas.
func (b *Board) Notation() string { return b.shape.Notation(b.moves) }

// Notation writes any columns as a Board of this shape writes its moves, such as a
// line that does not start from the empty board.
func (s Shape) Notation(cols []int) string {
	wide := s.Cols > widestDigitBoard
	var text []byte
	for i, col := range cols {
		text = strconv.AppendInt(text, int64(col+1), 10)
		if wide && (i == 0 || i < len(cols)-1) {
			text = append(text, ',')
		}
	}
	return string(text)
}
