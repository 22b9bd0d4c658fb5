package bitboard

// sort orders the open children of a frame, the most promising first.
func (w *worker) sort(f *frame, open []*node) {
	f.stakes.update(w.roster, &f.node.position)
	weights := w.weightsFor(f.target)
	for _, child := range open {
		child.rating = w.rate(f, child, w.roster, weights)
	}
	if w.learns(f.node) {
		w.history.advise(f.node, open)
	}
	for i, child := range open {
		for ; i > 0 && open[i-1].rating < child.rating; i-- {
			open[i] = open[i-1]
		}
		open[i] = child
	}
}

func (g *geometry) rate(f *frame, child *node, r *roster, w *weights) int {
	p, cell := f.node, index(child.move)
	mine, theirs := f.stakes.players[p.left&1], f.stakes.players[^p.left&1]
	groups := r.through[cell]
	rating := w.group*int(r.total[cell]) +
		w.builds*size(groups&^theirs.one) + w.blocks*size(groups&^mine.one) +
		w.buildsTwo*size(groups&^theirs.one&(mine.one^mine.two)) +
		w.blocksOne*size(groups&^mine.one&(theirs.one^theirs.two)) +
		w.blocksTwo*size(groups&^mine.one&theirs.two) +
		w.groupAbove*size(r.through[(cell+1)%wordBits]&^mine.one) +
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
