package coach

import (
	"slices"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// finish is a group that ended some games of a plan, and the shortest of those games.
type finish struct {
	group []board.Cell
	games int
	moves []int
}

// illustrate gives a plan its Group and its example, from games of chance by its rules.
func (p *planner) illustrate(plan *Plan) {
	const games, work = 48, 300_000
	check := plan.check(p)
	if plan.Goal == judge.Draw {
		plan.example = check.playOut(0)
		return
	}
	var finishes []finish
	for seed := range uint64(games) {
		moves := check.playOut(seed)
		group := finalGroup(plan.Start, moves)
		i := slices.IndexFunc(finishes, func(f finish) bool { return slices.Equal(f.group, group) })
		if i < 0 {
			i = len(finishes)
			finishes = append(finishes, finish{group: group, moves: moves})
		}
		finishes[i].games++
		if len(moves) < len(finishes[i].moves) {
			finishes[i].moves = moves
		}
	}
	slices.SortStableFunc(finishes, func(a, b finish) int { return b.games - a.games })
	p.work = work
	enough := slices.IndexFunc(finishes, func(f finish) bool { return p.suffices(plan, f.group) })
	named := finishes[max(enough, 0)]
	plan.Group, plan.Enough, plan.example = named.group, enough >= 0, named.moves
}

// finalGroup returns a group that the last move of a line from b completes.
func finalGroup(b *board.Board, line []int) []board.Cell {
	last := len(line) - 1
	end := b.After(line[:last]...)
	return groupAt(end, end.Landing(line[last]), end.Turn())
}
