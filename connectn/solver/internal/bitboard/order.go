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

// weights say what each feature of a move is worth.
type weights struct {
	// For each row through the cell:
	row       int // whatever it holds
	buildsTwo int // if it holds one piece, the player's
	blocksOne int // if it holds one piece, the opponent's
	blocksTwo int // if it holds more, all the opponent's

	// For the cell's place:
	rowAbove int // for each row through the cell above that is open to the opponent
	top      int
	upper    int
	onOwn    int // on top of the player's own piece

	// For each threat:
	upperThreat int // made on an upper cell
	lowerThreat int // made on any other
	forcing     int // that must be blocked at once
	stacked     int // directly on another
	above       int // on the cell above
	wasted      int // on the cell above, if it was there before

	reply int // for each safe move that the opponent has
}

// The weights are tuned for the fewest nodes on random standard positions: the
// best move to try first is the one that settles the question most cheaply.
var (
	attacking = weights{
		row: 2, buildsTwo: 30, blocksOne: 5, blocksTwo: 3,
		rowAbove: 13, top: 20, upper: 30, onOwn: 40,
		upperThreat: 125, lowerThreat: 75, forcing: 125, stacked: 200, above: -25, wasted: -200,
		reply: -55,
	}
	defending = weights{
		row: 20, buildsTwo: 20, blocksOne: 15, blocksTwo: 30,
		rowAbove: 10, top: 50, upper: 12, onOwn: 0,
		upperThreat: 110, lowerThreat: 150, forcing: 135, stacked: 170, above: 50, wasted: -200,
		reply: -40,
	}
)

// sort orders the open children of a frame, the most promising first.
func (g *geometry) sort(f *frame, open []*node) {
	f.stakes.update(g, &f.node.position)
	w := &defending
	if f.target > 0 {
		w = &attacking
	}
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
