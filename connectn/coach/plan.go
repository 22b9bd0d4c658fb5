package coach

import (
	"fmt"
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
