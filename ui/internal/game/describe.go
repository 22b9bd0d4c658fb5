package game

import (
	"fmt"

	"dropline/logs/records"
)

// Count returns a number of things, such as "1 mine" or "4 mines".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// DescribeBoard returns a shape in words, such as "6x7, 4 in a row".
func DescribeBoard(shape records.Board) string {
	return fmt.Sprintf("%dx%d, %d in a row", shape.Rows, shape.Cols, shape.N)
}

// DescribeLine returns a kind of line in words, such as "16 positions, 4 mines".
func DescribeLine(line records.Line) string {
	text := Count(line.Length, "position") + ", " + Count(line.Mines, "mine")
	if line.SafeStart {
		return text + ", safe start"
	}
	return text
}
