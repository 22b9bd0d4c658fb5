package coach

import (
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
	this := search{b.Notation(), goal, sidePairs}
	tooOpen := b.Shape().Cells()-b.Played() > mostEmpty
	if b.Over() || !planned(b.Shape()) || tooOpen || p.barren[this] {
		return nil
	}
	check, room := newPlanCheck(b, p), make([]Pair, 0, b.Shape().Cells())
	for count := range sidePairs + 1 {
		if pairs := check.findPairs(goal, room, b.Legal(), count); pairs != nil {
			return &Plan{Start: b.Clone(), Goal: goal, Pairs: pairs, needs: check.needs}
		}
	}
	p.barren[this] = p.work > 0
	return nil
}

// findPairs tries each way to add so many pairs across the free columns to some others. It
// returns the first that reaches a goal, with the upright pairs too, or nil.
func (c *planCheck) findPairs(goal judge.Outcome, across []Pair, free []int, more int) []Pair {
	if more == 0 {
		pairs := appendUpright(across, c.board)
		c.pair(pairs)
		if !c.holds(goal) {
			return nil
		}
		return pairs
	}
	for i := range free {
		for j := i + 1; j < len(free) && c.work > 0; j++ {
			pair := Pair{c.board.Landing(free[i]), c.board.Landing(free[j])}
			rest := slices.Concat(free[i+1:j], free[j+1:])
			if pairs := c.findPairs(goal, append(across, pair), rest, more-1); pairs != nil {
				return pairs
			}
		}
	}
	return nil
}

// appendUpright pairs each column from its lowest cell that is empty and not paired across.
func appendUpright(across []Pair, b *board.Board) []Pair {
	pairs := across
	for col := range b.Shape().Cols {
		lower := b.Landing(col)
		if slices.ContainsFunc(across, func(pair Pair) bool { return pair[0] == lower || pair[1] == lower }) {
			lower = lower.Above()
		}
		for ; lower.Row+1 < b.Shape().Rows; lower.Row += 2 {
			pairs = append(pairs, Pair{lower, lower.Above()})
		}
	}
	return pairs
}

// illustrate gives a plan its Group, and as its example the shortest game that ends with that,
// from games of chance by its rules.
func (p *planner) illustrate(plan *Plan) {
	const games, work = 48, 300_000
	check := plan.check(p)
	if plan.Goal == judge.Draw {
		plan.example = check.playOut(0)
		return
	}
	var groups [][]board.Cell
	endedBy := map[string][][]int{} // the games, by the name of their group
	for seed := range uint64(games) {
		moves := check.playOut(seed)
		group := finalGroup(plan.Start, moves)
		if endedBy[nameGroup(group)] == nil {
			groups = append(groups, group)
		}
		endedBy[nameGroup(group)] = append(endedBy[nameGroup(group)], moves)
	}
	slices.SortStableFunc(groups, func(a, b []board.Cell) int { return len(endedBy[nameGroup(b)]) - len(endedBy[nameGroup(a)]) })
	p.work = work
	enough := slices.IndexFunc(groups, func(group []board.Cell) bool {
		check.own, check.start.own = check.tabulate([][]board.Cell{group}) // Now no other group counts.
		return check.holds(judge.Win)
	})
	plan.Group, plan.Enough = groups[max(enough, 0)], enough >= 0
	plan.example = slices.MinFunc(endedBy[nameGroup(plan.Group)], func(a, b []int) int { return len(a) - len(b) })
}
