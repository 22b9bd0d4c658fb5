// Package words puts Linesweeper's numbers as a person would say them.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// List joins items with commas and a last "and".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Positions lists positions, as in "3, 5 and 9".
func Positions(positions []int) string {
	items := make([]string, len(positions))
	for i, position := range positions {
		items[i] = strconv.Itoa(position)
	}
	return List(items)
}

// Count returns a number with its noun, as in "1 mine" and "2 mines".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Percent returns a chance in whole per cent, and never rounds a doubt to a
// certainty.
func Percent(chance float64) string {
	switch rounded := math.Round(100 * chance); {
	case rounded == 0 && chance > 0:
		return "<1%"
	case rounded == 100 && chance < 1:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}

// Average returns an average score with one decimal, or none where that would
// be noise.
func Average(points float64) string {
	if points >= 20 {
		return fmt.Sprintf("%.0f", points)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", points), ".0")
}

// Points is Average with its noun.
func Points(points float64) string {
	if number := Average(points); number != "1" {
		return number + " points"
	}
	return "1 point"
}

// Sentence starts a clause with a capital and ends it with a full stop.
func Sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }
