package bitboard

import "dropline/connectn/solver/internal/score"

// upperBound tries to show without search that the score is below target, by
// finding a plan for the opponent that needs no thought. The opponent must have
// no threat that is playable now.
//
// Following up needs an even number of cells in play. Play never gets past a
// threat that the opponent can claim, and one on a lower cell has an odd number
// of cells above it. So such threats are used in pairs if the count is even, and
// alone if it is odd.
func (g *geometry) upperBound(p *position, target int) int {
	lower := p.theirThreats &^ g.upper
	if p.left&1 == 0 {
		bound := g.followUp(p, g.upper)
		if bound >= target && several(lower) {
			first := g.column[index(lower)]
			if others := lower &^ first; others != 0 {
				return g.followUp(p, g.upper^first^g.column[index(others)])
			}
		}
		return bound
	}
	for lower != 0 {
		column := g.column[index(lower)]
		if bound := g.followUp(p, g.upper^column); bound < target {
			return bound
		}
		lower &^= column
	}
	// Whatever the count, answering on top stops every vertical group.
	if target > 0 && !g.hasSidewaysGroup(p.mine|(g.all^p.filled)) {
		return 0
	}
	return maxScore
}

// followUp bounds the score by letting the opponent answer every move on top of
// it, and so take replies, which is every second cell of each column.
//
// A reply that is playable already is loose: no move comes before it. There is an
// even number of these, so the opponent pairs them off and gets one of each pair.
//
//	. . . . .      o o o ? o      X is to move. Whatever it does, it gets the
//	. . . O .      x x x O x      cells x, and O the replies o. The two loose
//	. O . X O      ? O o X O      replies ? go one to each. As X has no group
//	X X . O X      X X x O X      even with both, it can at best draw.
func (g *geometry) followUp(p *position, replies cells) int {
	wins := p.theirThreats & replies
	inPlay := g.upTo(wins) &^ p.filled
	loose := g.playable(p.filled) & replies
	mine := p.mine | inPlay&^replies
	theirs := p.filled ^ p.mine | inPlay&replies&^loose
	if g.hasUncutGroup(mine|loose, theirs) {
		// All is not lost if every such group needs both cells of the first pair.
		first, second := lowest(loose), lowest(loose&(loose-1))
		if loose == 0 || g.hasUncutGroup(mine|loose&^first, theirs) || g.hasUncutGroup(mine|loose&^second, theirs) {
			return maxScore
		}
	}
	wins &= inPlay
	if wins != 0 {
		// The player holds out until only the wins, and the cells under them, are left.
		return -score.Win(p.left - count(inPlay) + 2*count(wins) - 1)
	}
	if g.hasSidewaysGroup(theirs) {
		return -1
	}
	return 0
}
