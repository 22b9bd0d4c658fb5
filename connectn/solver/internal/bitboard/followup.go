package bitboard

import "dropline/connectn/solver/internal/table"

// unbounded is the upper bound that says nothing.
const unbounded = table.MaxScore

// ceiling returns an upper bound on the score that takes no search. It is as
// low as can be shown only if that is below target. The opponent must have no
// threat that is playable now.
func (g *geometry) ceiling(p *position, target int) int {
	if target <= 0 && p.theirThreats == 0 && p.left&1 == 1 {
		return unbounded
	}
	odd := p.theirThreats &^ g.upper
	if p.left&1 == 0 {
		bound := g.followUp(p, g.upper)
		if bound >= target && several(odd) {
			first := g.column[index(odd)]
			if odd &^= first; odd != 0 {
				return g.followUp(p, g.upper^first^g.column[index(odd)])
			}
		}
		return bound
	}
	for odd != 0 {
		column := g.column[index(odd)]
		if bound := g.followUp(p, g.upper^column); bound < target {
			return bound
		}
		odd &^= column
	}
	if target > 0 && !g.hasRow(p.mine|(g.all^p.filled)) {
		return 0
	}
	return unbounded
}

func (g *geometry) followUp(p *position, replies cells) int {
	wins := p.theirThreats & replies
	open := g.upTo(wins) &^ p.filled
	loose := g.playable(p.filled) & replies
	mine := p.mine | open&^replies
	theirs := p.filled ^ p.mine | open&replies&^loose
	if g.hasUncutRow(mine, theirs) {
		return unbounded
	}
	if loose != 0 && g.hasUncutRow(mine|loose, theirs) {
		one := lowest(loose)
		rest := loose ^ one
		two := lowest(rest)
		if g.hasUncutRow(mine|rest, theirs) || g.hasUncutRow(mine|loose^two, theirs) {
			return unbounded
		}
	}
	if wins &= open; wins != 0 {
		return -winScore(p.left - count(open) + 2*count(wins) - 1)
	}
	if g.hasRow(theirs) {
		return -1
	}
	return 0
}
