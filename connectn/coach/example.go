package coach

import (
	"slices"

	"dropline/connectn/board"
)

// findExample plays some games of chance by the plan's rules, against a defence that puts
// off a loss for as long as it can, and keeps a short one that ends with the commonest group.
func (p *Plan) findExample() {
	const games = 48
	type game struct {
		moves []int
		group []board.Cell
	}
	check := newPlanCheck(p.Start, p.Owner(), nil)
	check.pair(p.Pairs)
	played, wins := make([]game, games), map[[2]board.Cell]int{} // by a group's ends
	ends := func(group []board.Cell) [2]board.Cell { return [2]board.Cell{group[0], group[len(group)-1]} }
	for i := range played {
		moves := check.playOut(uint64(i))
		played[i].moves = moves
		last := len(moves) - 1
		if b := p.Start.After(moves[:last]...); b.WouldWin(moves[last], p.Owner()) && b.Turn() == p.Owner() {
			played[i].group = p.groupAt(b, b.Landing(moves[last]))
			wins[ends(played[i].group)]++
		}
	}
	merit := func(g game) int {
		switch {
		case g.group == nil:
			return 0
		case p.restsOn(g.group):
			return games + wins[ends(g.group)]
		default:
			return wins[ends(g.group)]
		}
	}
	best := played[0]
	for _, g := range played {
		if merit(g) > merit(best) || merit(g) == merit(best) && len(g.moves) < len(best.moves) {
			best = g
		}
	}
	p.example = best.moves
}

func (p *Plan) restsOn(group []board.Cell) bool {
	return slices.ContainsFunc(p.Groups, func(g []board.Cell) bool { return slices.Equal(g, group) })
}

// groupAt returns a group that the owner completes in a cell of b: one that the plan rests on, if it can.
func (p *Plan) groupAt(b *board.Board, threat board.Cell) []board.Cell {
	for _, group := range p.Groups {
		if completes(b, p.Owner(), threat, group) {
			return group
		}
	}
	return groupAt(b, threat, p.Owner())
}

// completes reports whether a cell is all that side lacks of a group.
func completes(b *board.Board, side board.Piece, threat board.Cell, group []board.Cell) bool {
	return !slices.ContainsFunc(group, func(c board.Cell) bool { return c != threat && b.At(c.Row, c.Col) != side })
}
