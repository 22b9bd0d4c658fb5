package bitboard

import (
	"math/bits"

	"dropline/connectn/board"
)

// sort orders the rated children of a node, the most promising first.
func (w *worker) sort(n *branch, open []*branch) {
	if w.learns(n) {
		tables := w.history.tables(n.empty, n.cell)
		for _, child := range open {
			child.rating += w.history.advice(&tables, child.cell)
		}
	}
	for i, child := range open {
		for ; i > 0 && open[i-1].rating < child.rating; i-- {
			open[i] = open[i-1]
		}
		open[i] = child
	}
}

func (w *wordTree) rate(open []*branch, depth, target int) {
	f := &w.frames[depth+1]
	f.holdings.update(w.groups, &f.node.position)
	weights := weightsFor(target, w.sparse)
	for _, child := range open {
		child.rating = w.rating(f, &f.children[child.place], w.groups, weights)
	}
}

func (g *geometry) rating(f *frame, child *node, r *groupIndex, w *weights) int {
	p := f.node
	cell := index(child.move)
	mine, theirs := f.holdings.players[p.left&1], f.holdings.players[^p.left&1]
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

// weights say what each feature of a move is worth.
type weights struct {
	// For each group through the cell:
	group     int // whatever it holds
	builds    int // if it is open to the player
	buildsTwo int // and more if it holds just one piece
	blocks    int // if it is open to the opponent
	blocksOne int // and more if it holds one piece
	blocksTwo int // or several

	// For the cell's place:
	groupAbove int // for each group through the cell above that is open to the opponent
	top        int
	upper      int
	onOwn      int // on top of the player's own piece

	// For each threat:
	upperThreat int // made on an upper cell
	lowerThreat int // made on any other
	forcing     int // that must be blocked at once
	stacked     int // directly on another
	above       int // on the cell above
	wasted      int // on the cell above, if it was there before

	reply int // for each safe move that the opponent has
}

// The weights were tuned by experiment for the fewest nodes on random positions, and have
// no fitter here. The best move to try first is the one that settles the question most
// cheaply. That depends on whether the player needs a win, and on how long a group is.
var (
	attacking = weights{
		group: 2, buildsTwo: 30, blocksOne: 5, blocksTwo: 3,
		groupAbove: 13, top: 20, upper: 30, onOwn: 40,
		upperThreat: 125, lowerThreat: 75, forcing: 125, stacked: 200, above: -25, wasted: -200,
		reply: -55,
	}
	defending = weights{
		group: 20, buildsTwo: 20, blocksOne: 15, blocksTwo: 30,
		groupAbove: 10, top: 50, upper: 12,
		upperThreat: 110, lowerThreat: 150, forcing: 135, stacked: 170, above: 50, wasted: -200,
		reply: -40,
	}
	sparseAttacking = weights{
		builds: 40, buildsTwo: 15, blocksTwo: 10,
		groupAbove: 5, upper: 25,
		upperThreat: 125, lowerThreat: 75, forcing: 120, stacked: 180, wasted: -220,
		reply: -80,
	}
	sparseDefending = weights{
		group: 40, builds: 10, blocks: 20, blocksOne: 40, blocksTwo: 90,
		groupAbove: 15, onOwn: 20,
		upperThreat: 130, lowerThreat: 170, forcing: 170, stacked: 140, above: 50, wasted: -200,
		reply: -35,
	}
)

func weightsFor(target int, sparse bool) *weights {
	switch {
	case sparse && target > 0:
		return &sparseAttacking
	case sparse:
		return &sparseDefending
	case target > 0:
		return &attacking
	default:
		return &defending
	}
}

// groupSet is a set of the groups in a groupIndex.
type groupSet uint64

func size(set groupSet) int { return bits.OnesCount64(uint64(set)) }

// groupIndex numbers the groups that moves are rated by. It leaves out the vertical
// ones, which are seldom more than a feint.
type groupIndex struct {
	shape   board.Shape
	groups  [][]board.Cell        // from the bottom of the board up
	total   [wordBits128]uint8    // how many groups run through each cell
	through [wordBits128]groupSet // those of them that have a number
}

func newGroupIndex(shape board.Shape) *groupIndex {
	r := &groupIndex{shape: shape}
	for group := range shape.Groups() {
		if len(group) > 1 && group[0].Col == group[1].Col {
			continue
		}
		r.groups = append(r.groups, group)
		for _, cell := range group {
			r.total[r.indexOf(cell)]++
		}
	}
	return r
}

func (r *groupIndex) indexOf(cell board.Cell) int { return cell.Col*(r.shape.Rows+1) + cell.Row }

// number numbers the groups that can still be made on b, or the lowest if there are too many.
func (r *groupIndex) number(b *board.Board) {
	clear(r.through[:])
	next := groupSet(1)
	for _, group := range r.groups {
		var holders board.Piece
		for _, cell := range group {
			holders |= b.At(cell.Row, cell.Col)
		}
		if holders == board.X|board.O {
			continue
		}
		for _, cell := range group {
			r.through[r.indexOf(cell)] |= next
		}
		next <<= 1
	}
}

// holding is the groups where a player has at least one piece, and at least two.
type holding struct {
	one, two groupSet
}

// holdings is how far both players have got in each group.
type holdings struct {
	counted cells
	players [2]holding // by the parity of the cells left on the player's turn
}

// update adds the pieces of p that are not counted yet.
func (s *holdings) update(r *groupIndex, p *position) {
	for fresh := p.filled ^ s.counted; fresh != 0; fresh &= fresh - 1 {
		cell := index(fresh)
		owner := &s.players[(p.left^has(^p.mine, cell))&1]
		owner.two |= owner.one & r.through[cell]
		owner.one |= r.through[cell]
	}
	s.counted = p.filled
}

// learns reports whether history applies to n. It only costs a sparse board nodes.
func (w *worker) learns(n *branch) bool {
	return n.empty <= maxLearningLeft && !isSparse(w.groups.shape)
}

// learn takes in that the moves to failed were tried before the move to best,
// which decided n after so many nodes in all.
func (w *worker) learn(n, best *branch, failed []*branch, nodes int64) {
	w.history.countMistake()
	tables := w.history.tables(n.empty, n.cell)
	tables.correct(best.cell, +1, nodes)
	for _, child := range failed {
		tables.correct(child.cell, -1, nodes)
	}
}
