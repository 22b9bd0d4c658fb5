package bitboard

// rowSet is a set of the board's rows, for ordering moves. It leaves out the
// vertical rows, which are seldom more than a feint, and any beyond the 64th.
type rowSet = uint64

// numberRows fills in the rows through each cell.
func (g *geometry) numberRows() {
	row := rowSet(1)
	for _, d := range g.directions {
		for starts := d.starts; d.step != stepUp && starts != 0; starts &= starts - 1 {
			for k := range g.shape.N {
				g.through[index(starts)+k*int(d.step)] |= row
			}
			row <<= 1
		}
	}
}

// stake is the rows where a player has at least one piece, and at least two.
type stake struct {
	one, two rowSet
}

// stakes is how far both players have got in each row.
type stakes struct {
	counted cells
	players [2]stake // by the parity of the cells left on the player's turn
}

// update adds the pieces of p that are not counted yet.
func (s *stakes) update(g *geometry, p *position) {
	for fresh := p.filled ^ s.counted; fresh != 0; fresh &= fresh - 1 {
		cell := index(fresh)
		owner := &s.players[(p.left^has(^p.mine, cell))&1]
		owner.two |= owner.one & g.through[cell]
		owner.one |= g.through[cell]
	}
	s.counted = p.filled
}

// sort orders the open children of a frame, the most promising first.
func (g *geometry) sort(f *frame, open []*node) {
	f.stakes.update(g, &f.node.position)
	w := g.weightsFor(f.target)
	for i, child := range open {
		child.rating = g.rate(f, child, w)
		for ; i > 0 && open[i-1].rating < child.rating; i-- {
			open[i] = open[i-1]
		}
		open[i] = child
	}
}

func (g *geometry) rate(f *frame, child *node, w *weights) int {
	p, cell := f.node, index(child.move)
	mine, theirs := f.stakes.players[p.left&1], f.stakes.players[^p.left&1]
	rows := g.through[cell]
	rating := w.row*count(rows) +
		w.builds*count(rows&^theirs.one) + w.blocks*count(rows&^mine.one) +
		w.buildsTwo*count(rows&^theirs.one&(mine.one^mine.two)) +
		w.blocksOne*count(rows&^mine.one&(theirs.one^theirs.two)) +
		w.blocksTwo*count(rows&^mine.one&theirs.two) +
		w.rowAbove*count(g.through[(cell+1)%wordBits]&^mine.one) +
		w.top*has(g.spare>>1, cell) + w.upper*has(g.upper, cell) + w.onOwn*has(p.mine<<1, cell)
	if child.sign < 0 {
		rating += w.reply * (count(child.moves) - count(p.moves))
	}
	if child.moverThreats == 0 {
		return rating
	}
	// A threat directly on one of the opponent's is never reached.
	threats := child.moverThreats &^ (p.theirThreats << 1)
	made := threats &^ p.myThreats
	return rating + w.upperThreat*count(made&g.upper) + w.lowerThreat*count(made&^g.upper) +
		w.forcing*count(threats&g.playable(p.filled|child.move)) + w.stacked*count(threats&(threats<<1)) +
		w.above*has(child.moverThreats>>1, cell) + w.wasted*has(p.myThreats>>1, cell)
}
