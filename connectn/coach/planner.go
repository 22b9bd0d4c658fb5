package coach

import (
	"iter"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// remembered is how many positions a planner has room for.
const remembered = 1 << 16

// planner looks for plans, until its work is spent.
type planner struct {
	// work is how many more moves its checks may try.
	work int
	// held remembers the positions from which a plan holds. Each check has keys of its own.
	held   *[remembered]uint64
	checks uint64
	// barren remembers the searches that found nothing. What one move allows is what the
	// next one misses, so a review comes to most positions twice.
	barren map[search]bool
}

type search struct {
	moves     string
	goal      judge.Outcome
	sidePairs int
}

func newPlanner() *planner { return &planner{barren: map[search]bool{}} }

// find returns the plan with the fewest pairs side by side, up to a limit, for the side
// that has just moved on b, or nil.
func (p *planner) find(b *board.Board, goal judge.Outcome, sidePairs int) *Plan {
	tooOpen := b.Shape().Cells()-b.Played() > mostEmpty
	if b.Over() || !planned(b.Shape()) || tooOpen {
		return nil
	}
	this := search{b.Notation(), goal, sidePairs}
	if p.barren[this] {
		return nil
	}
	check := newPlanCheck(b, b.Turn().Opponent(), p)
	for pairs := range pairings(b, sidePairs) {
		check.pair(pairs)
		if check.holds(goal) {
			return &Plan{Start: b.Clone(), Goal: goal, Pairs: slices.Clone(pairs), needs: check.needs}
		}
		if p.work <= 0 {
			return nil
		}
	}
	p.barren[this] = true
	return nil
}

// pairings yields each way to pair a few playable cells with each other, and the rest of
// every column from the bottom up. The slice is reused.
func pairings(b *board.Board, sidePairs int) iter.Seq[[]Pair] {
	shape := b.Shape()
	return func(yield func([]Pair) bool) {
		paired := make([]bool, shape.Cols)
		var extend func(pairs []Pair, from, more int) bool
		extend = func(pairs []Pair, from, more int) bool {
			if more == 0 {
				return yield(appendUpright(pairs, b, paired))
			}
			for left := from; left < shape.Cols; left++ {
				for right := left + 1; right < shape.Cols; right++ {
					if paired[left] || paired[right] || !b.CanDrop(left) || !b.CanDrop(right) {
						continue
					}
					paired[left], paired[right] = true, true
					goOn := extend(append(pairs, Pair{b.Landing(left), b.Landing(right)}), left+1, more-1)
					paired[left], paired[right] = false, false
					if !goOn {
						return false
					}
				}
			}
			return true
		}
		pairs := make([]Pair, 0, shape.Cells())
		for count := range sidePairs + 1 {
			if !extend(pairs, 0, count) {
				return
			}
		}
	}
}

// appendUpright pairs each column from its lowest free cell, or from the next if that
// one is taken.
func appendUpright(pairs []Pair, b *board.Board, taken []bool) []Pair {
	for col := range b.Shape().Cols {
		lower := b.Landing(col)
		if taken[col] {
			lower = lower.Above()
		}
		for ; lower.Row+1 < b.Shape().Rows; lower.Row += 2 {
			pairs = append(pairs, Pair{lower, lower.Above()})
		}
	}
	return pairs
}

// suffices reports whether a plan would win even if no other group of the owner's counted.
func (p *planner) suffices(plan *Plan, group []board.Cell) bool {
	check := plan.check(p)
	check.own, check.start.own = check.tabulate([][]board.Cell{group})
	return check.holds(judge.Win)
}
