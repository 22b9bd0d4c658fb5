package coach

import (
	"fmt"
	"iter"
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// Pair is two empty cells: one and the cell above it, or two that can both be played.
type Pair [2]board.Cell

// Upright reports whether the second cell is on top of the first.
func (p Pair) Upright() bool { return p[0].Col == p[1].Col }

// Plan is a way to play that a person can follow without looking ahead: its owner
// makes each move by the first Rule that applies. The coach gives out only plans that
// reach their goal against every defence, and for every choice that the rules leave open.
type Plan struct {
	// Start is the position, with the other side to move. It is for reading.
	Start *board.Board
	// Goal is a win, or at least a draw.
	Goal judge.Outcome
	// Pairs holds those that stand side by side, and then the upright ones.
	Pairs []Pair
	// Groups would win for the owner even if no other group counted. A draw has none.
	Groups [][]board.Cell

	needs needs
	// example is the moves of one game by the rules, from Start to the end.
	example []int
	// rival is the position after the move that the plan is to be told from, or nil.
	rival *board.Board
}

// needs is what some defence makes a plan's owner do.
type needs struct {
	// waiting is to move by PlaySafe, and declining to do so though there is room on top.
	waiting, declining bool
}

// Owner returns the side that follows the plan.
func (p *Plan) Owner() board.Piece { return p.Start.Turn().Opponent() }

// Reply returns the owner's move on b, and the rule that gives it. The board must have
// come from Start by the plan, with the owner to move.
func (p *Plan) Reply(b *board.Board) (col int, rule Rule) {
	c := newPlanCheck(b, p.Owner(), nil)
	c.pair(p.Pairs)
	cols, rule := c.replies(c.next[b.Move(b.Played()-1)] - 1)
	return cols.first(), rule
}

// As many pairs across columns, and lines of groups, as a person can keep in mind.
const mostSidePairs, mostGroups = 3, 2

// planned reports whether plans are looked for on boards of a shape.
func planned(shape board.Shape) bool { return max(shape.Rows, shape.Cols) <= 20 }

// FindPlan returns a plan with which the side that has just moved on b reaches a goal, or
// nil. It takes a fraction of the work of a hint, and leaves the plan's groups to Explain.
func FindPlan(b *board.Board, goal judge.Outcome) *Plan {
	p := newPlanner()
	p.work = efforts[Theory].workEach
	return p.find(b, goal, mostSidePairs)
}

// HasPlan reports whether FindPlan finds one.
func HasPlan(b *board.Board, goal judge.Outcome) bool { return FindPlan(b, goal) != nil }

// Explain tells the owner what the plan gets them. Its Line is the move that led to Start,
// and its Plan a copy that has its groups.
func (p *Plan) Explain() Explanation {
	plan := *p
	newPlanner().illustrate(&plan)
	why := proof{side: plan.Owner(), plan: &plan}
	return why.explanation(why.tellOwner(fmt.Sprintf("Column %d %s.", why.first()+1, outlook(judge.Decided(why.first(), plan.Goal)))))
}

// planner looks for plans, until its work is spent.
type planner struct {
	// work is how many more moves its checks may try.
	work int
	// spent is the work of all the proofs that were looked for.
	spent int
	// held remembers the positions from which a plan holds. Each check has keys of its own.
	held   []uint64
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
	if b.Over() || !planned(b.Shape()) {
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
		var paired columnSet
		var extend func(pairs []Pair, from, more int) bool
		extend = func(pairs []Pair, from, more int) bool {
			if more == 0 {
				return yield(appendUpright(pairs, b, paired))
			}
			for left := from; left < shape.Cols; left++ {
				for right := left + 1; right < shape.Cols; right++ {
					both := only(left) | only(right)
					if paired&both != 0 || !b.CanDrop(left) || !b.CanDrop(right) {
						continue
					}
					paired |= both
					goOn := extend(append(pairs, Pair{b.Landing(left), b.Landing(right)}), left+1, more-1)
					paired &^= both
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
func appendUpright(pairs []Pair, b *board.Board, taken columnSet) []Pair {
	for col := range b.Shape().Cols {
		lower := b.Landing(col)
		if taken&only(col) != 0 {
			lower = lower.Above()
		}
		for ; lower.Row+1 < b.Shape().Rows; lower.Row += 2 {
			pairs = append(pairs, Pair{lower, lower.Above()})
		}
	}
	return pairs
}

// illustrate gives a plan its groups and its example.
func (p *planner) illustrate(plan *Plan) {
	if plan.Goal == judge.Win {
		p.work = groupsWork
		p.findGroups(plan)
	}
	plan.findExample()
}

// findGroups finds the groups that a winning plan rests on: one if that will do, and
// otherwise a few of which none can be spared. It leaves none if the work runs out.
func (p *planner) findGroups(plan *Plan) {
	check := newPlanCheck(plan.Start, plan.Owner(), p)
	check.pair(plan.Pairs)
	suffice := func(groups ...[]board.Cell) bool {
		check.own = newTally(plan.Start, groups)
		return check.holds(judge.Win)
	}
	groups := fullestGroups(plan.Start, plan.Owner())
	slices.SortStableFunc(groups, func(x, y []board.Cell) int { return len(plan.unclaimed(x)) - len(plan.unclaimed(y)) })
	// A check that fails is quick and one that holds is not, so the likeliest few go first.
	count := 1
	for count < len(groups) && !suffice(groups[:count]...) {
		count++
	}
	groups = groups[:count]
	if count > 1 && suffice(groups[count-1]) {
		groups = groups[count-1:]
	}
	for i := len(groups) - 2; i >= 0; i-- {
		if rest := slices.Concat(groups[:i], groups[i+1:]); suffice(rest...) {
			groups = rest
		}
	}
	if p.work > 0 {
		plan.Groups = groups
	}
}

// cells returns those of the groups that win, unless they are too many to take in.
func (p *Plan) cells() []board.Cell {
	if len(p.nameGroups()) > mostGroups {
		return nil
	}
	return union(p.Groups)
}

// Claims reports whether c is the upper cell of an upright pair, which falls to the owner
// as long as they answer on top.
func (p *Plan) Claims(c board.Cell) bool {
	return slices.ContainsFunc(p.Pairs, func(pair Pair) bool { return pair.Upright() && pair[1] == c })
}

// unclaimed returns the empty cells of a group that the plan does not claim.
func (p *Plan) unclaimed(group []board.Cell) []board.Cell {
	return slices.DeleteFunc(emptyCells(p.Start, group), p.Claims)
}

// openGroups returns the groups that side can still complete, the lowest first.
func openGroups(b *board.Board, side board.Piece) (groups [][]board.Cell) {
	for group := range b.Shape().Groups() {
		if !slices.ContainsFunc(group, func(c board.Cell) bool { return b.At(c.Row, c.Col) == side.Opponent() }) {
			groups = append(groups, group)
		}
	}
	return groups
}

// fullestGroups returns the open groups of a side, the fullest first.
func fullestGroups(b *board.Board, side board.Piece) [][]board.Cell {
	groups := openGroups(b, side)
	slices.SortStableFunc(groups, func(x, y []board.Cell) int { return len(emptyCells(b, x)) - len(emptyCells(b, y)) })
	return groups
}

func emptyCells(b *board.Board, cells []board.Cell) []board.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool { return b.At(c.Row, c.Col) != board.Empty })
}
