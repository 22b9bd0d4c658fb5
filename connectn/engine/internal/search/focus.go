package search

import (
	"cmp"
	"slices"

	"dropline/connectn/engine/internal/field"
)

const (
	// maxFocus is the most columns among which a search chooses. Forced moves are
	// played wherever they are.
	maxFocus = 20

	// surveyWindows bounds the work of picking those columns.
	surveyWindows = 1 << 15
)

// Focus returns the open columns most worth a search, best first: all of them on
// a board of ordinary width. If any move avoids losing at once, one is among them.
func Focus(f *field.Field) []int {
	type rated struct{ col, rating int }
	var columns []rated
	limit, safe := max(2, surveyWindows/(f.MoveCost()+8)), false
	for col := range outwards(f.LastMove(), f.Shape().Cols) {
		if len(columns) >= limit && safe {
			break
		}
		if f.Open(col) && (len(columns) < limit || !f.Trap(col)) {
			columns = append(columns, rated{col, interest(f, col)})
			safe = safe || !f.Trap(col)
		}
	}
	slices.SortStableFunc(columns, func(a, b rated) int { return cmp.Compare(b.rating, a.rating) })

	focus := make([]int, min(len(columns), maxFocus))
	for i := range focus {
		focus[i] = columns[i].col
	}
	must := slices.IndexFunc(columns, func(c rated) bool { return !f.Trap(c.col) })
	switch me := f.Turn(); {
	case f.Wins(me) > 0:
		return including(focus, f.WinningColumn(me))
	case f.Wins(me.Other()) > 0:
		return including(focus, f.WinningColumn(me.Other()))
	case must >= 0:
		return including(focus, columns[must].col)
	}
	return focus
}

// including puts col in place of the least interesting column, unless it is there.
func including(focus []int, col int) []int {
	switch {
	case slices.Contains(focus, col):
		return focus
	case len(focus) < maxFocus:
		return append(focus, col)
	default:
		return append(focus[:maxFocus-1], col)
	}
}

func interest(f *field.Field, col int) int {
	appeal, _ := f.Appeal(col)
	return appeal + field.Unit/8*(f.Threats(0, col)+f.Threats(1, col))
}

// outwards yields the columns in order of their distance from one of them.
func outwards(from, cols int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for left, right := from, from+1; left >= 0 || right < cols; left, right = left-1, right+1 {
			if left >= 0 && !yield(left) || right < cols && !yield(right) {
				return
			}
		}
	}
}
