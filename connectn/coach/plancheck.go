package coach

import (
	"math/bits"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// columnSet holds a bit for each of its columns.
type columnSet uint32

func only(col int) columnSet { return 1 << col }

func (s columnSet) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s columnSet) list() (cols []int) {
	for ; s != 0; s &= s - 1 {
		cols = append(cols, s.first())
	}
	return cols
}

// pick returns one column of a set, if it has any, by lot.
func (s columnSet) pick(random uint64) columnSet {
	for skip := (random >> 32) * uint64(bits.OnesCount32(uint32(s))) >> 32; skip > 0; skip-- {
		s &= s - 1
	}
	return s & -s
}

// cellIndex numbers the cells up each column in turn. Two spare cells on top of a column
// never hold a threat, which saves asking where the board ends.
func cellIndex(shape board.Shape, c board.Cell) int { return c.Col*(shape.Rows+2) + c.Row }

// tally follows one side's groups as its pieces come and go.
type tally struct {
	through [][]*progress // by cell
	// threats counts, by cell, the groups that lack only that one. The opponent's pieces
	// need no telling: a group with one of them can lack only a cell that is taken.
	threats []int8
}

// progress is what a group lacks. When that is one cell, the sum is that cell.
type progress struct{ count, sum int }

func newTally(b *board.Board, groups [][]board.Cell) tally {
	shape := b.Shape()
	size := cellIndex(shape, board.Cell{Col: shape.Cols})
	t := tally{through: make([][]*progress, size), threats: make([]int8, size)}
	lacks := make([]progress, len(groups))
	for i, group := range groups {
		for _, c := range group {
			if b.At(c.Row, c.Col) == board.Empty {
				cell := cellIndex(shape, c)
				lacks[i].count++
				lacks[i].sum += cell
				t.through[cell] = append(t.through[cell], &lacks[i])
			}
		}
		if lacks[i].count == 1 {
			t.threats[lacks[i].sum]++
		}
	}
	return t
}

func (t *tally) add(cell int) {
	for _, lacks := range t.through[cell] {
		lacks.count--
		lacks.sum -= cell
		if lacks.count == 1 {
			t.threats[lacks.sum]++
		}
	}
}

func (t *tally) remove(cell int) {
	for _, lacks := range t.through[cell] {
		if lacks.count == 1 {
			t.threats[lacks.sum]--
		}
		lacks.count++
		lacks.sum += cell
	}
}

// planCheck plays a plan against every defence. It tries millions of moves a second,
// so it keeps a position of its own, in which threats are counted as they arise.
type planCheck struct {
	*planner
	shape      board.Shape
	own, other tally
	next       []int // by column, the cell in which a piece lands
	open       columnSet
	partner    []int // by cell; -1 for none

	goal judge.Outcome
	// sampling says that only one move is tried at each turn.
	sampling bool
	needs    needs
}

func newPlanCheck(b *board.Board, owner board.Piece, p *planner) *planCheck {
	shape := b.Shape()
	c := &planCheck{
		planner: p, shape: shape, next: make([]int, shape.Cols),
		own: newTally(b, openGroups(b, owner)), other: newTally(b, openGroups(b, owner.Opponent())),
	}
	c.partner = make([]int, len(c.own.threats))
	for col := range shape.Cols {
		c.next[col] = cellIndex(shape, b.Landing(col))
		if b.CanDrop(col) {
			c.open |= only(col)
		}
	}
	return c
}

func (c *planCheck) pair(pairs []Pair) {
	for cell := range c.partner {
		c.partner[cell] = -1
	}
	for _, pair := range pairs {
		a, b := cellIndex(c.shape, pair[0]), cellIndex(c.shape, pair[1])
		c.partner[a], c.partner[b] = b, a
	}
}

// holds reports whether the plan reaches a goal, and false if the work runs out first.
func (c *planCheck) holds(goal judge.Outcome) bool {
	const remembered, samples = 1 << 16, 64
	if c.held == nil {
		c.held = make([]uint64, remembered)
	}
	c.goal, c.needs = goal, needs{}
	for _, cell := range c.next {
		if c.other.threats[cell] > 0 {
			return false
		}
	}
	// Most plans fail, and a few games of chance show that far sooner than a search.
	for i := range samples + 1 {
		c.sampling = i < samples
		c.checks++
		if !c.withstands(scramble(c.checks << 32)) {
			return false
		}
	}
	return true
}

// withstands reports whether the plan meets every move of the opponent's, who has no win in one.
func (c *planCheck) withstands(key uint64) bool {
	if c.open == 0 {
		return c.goal == judge.Draw
	}
	slot := &c.held[key%uint64(len(c.held))]
	if !c.sampling && *slot == key {
		return true
	}
	cols := c.defences()
	if c.sampling {
		cols = cols.pick(key)
	}
	for ; cols != 0; cols &= cols - 1 {
		col := cols.first()
		cell := c.drop(col, &c.other)
		c.work--
		met := c.work > 0 && c.meets(cell, key^scramble(uint64(2*cell)))
		c.lift(col, &c.other)
		if !met {
			return false
		}
	}
	if !c.sampling {
		*slot = key
	}
	return true
}

// defences returns the opponent's moves that leave the owner no win in one.
func (c *planCheck) defences() columnSet {
	cols := c.open
	for col, cell := range c.next {
		if c.own.threats[cell] > 0 {
			cols &= only(col)
		}
		if c.own.threats[cell+1] > 0 {
			cols &^= only(col)
		}
	}
	return cols
}

// meets reports whether the plan holds after every reply that it allows to a defence.
func (c *planCheck) meets(taken int, key uint64) bool {
	if c.open == 0 {
		return c.goal == judge.Draw
	}
	cols, rule := c.replies(taken)
	if rule == PlaySafe {
		c.needs.waiting = true
		c.needs.declining = c.needs.declining || c.open&only(c.cell(taken).Col) != 0
	}
	if cols == 0 || rule == BlockWin && cols != only(cols.first()) {
		return false
	}
	if c.sampling {
		cols = cols.pick(key)
	}
	for ; cols != 0; cols &= cols - 1 {
		col := cols.first()
		cell := c.drop(col, &c.own)
		held := c.other.threats[cell+1] == 0 && c.withstands(key^scramble(uint64(2*cell+1)))
		c.lift(col, &c.own)
		if !held {
			return false
		}
	}
	return true
}

// replies returns the moves that the plan allows after the opponent has taken a cell.
func (c *planCheck) replies(taken int) (columnSet, Rule) {
	var blocks, partner columnSet
	for col, cell := range c.next {
		if c.own.threats[cell] > 0 {
			return only(col), WinAtOnce
		}
		if c.other.threats[cell] > 0 {
			blocks |= only(col)
		}
		if cell == c.partner[taken] {
			partner = only(col)
		}
	}
	switch {
	case blocks != 0 && blocks != partner: // A block that is the partner too is no change of plan.
		return blocks, BlockWin
	case partner != 0:
		return partner, TakePartner
	default:
		return c.safeMoves(), PlaySafe
	}
}

func (c *planCheck) safeMoves() columnSet {
	var safe, sparing, even columnSet
	for col, cell := range c.next {
		if c.other.threats[cell+1] == 0 {
			safe |= only(col)
		}
		if c.own.threats[cell+1] == 0 {
			sparing |= only(col)
		}
		if c.row(col)%2 == 1 { // People count rows from 1.
			even |= only(col)
		}
	}
	safe &= c.open
	for _, better := range [...]columnSet{sparing, even} {
		if safe&better != 0 {
			safe &= better
		}
	}
	return safe
}

// follow makes some moves, of which the first and the last are the opponent's, and returns
// the replies to the last. There are none if the owner has left the plan.
func (c *planCheck) follow(moves []int) (cols columnSet, rule Rule) {
	for i, col := range moves {
		switch {
		case i%2 == 0:
			cols, rule = c.replies(c.drop(col, &c.other))
		case cols&only(col) == 0:
			return 0, 0
		default:
			c.drop(col, &c.own)
		}
	}
	return cols, rule
}

// playOut returns the moves of one game by a plan that holds, and takes them back. The owner
// makes the moves that Plan.Answer gives.
func (c *planCheck) playOut(seed uint64) (moves []int) {
	for c.open != 0 {
		seed = scramble(seed)
		col := c.stubbornest().pick(seed).first()
		taken := c.drop(col, &c.other)
		defer c.lift(col, &c.other)
		moves = append(moves, col)
		if c.open == 0 {
			break
		}
		cols, rule := c.replies(taken)
		moves = append(moves, cols.first())
		if rule == WinAtOnce {
			break
		}
		c.drop(cols.first(), &c.own)
		defer c.lift(cols.first(), &c.own)
	}
	return moves
}

// stubbornest returns the opponent's defences, or else their blocks, or else any move.
func (c *planCheck) stubbornest() columnSet {
	if cols := c.defences(); cols != 0 {
		return cols
	}
	for col, cell := range c.next {
		if c.own.threats[cell] > 0 {
			return only(col)
		}
	}
	return c.open
}

// cell undoes cellIndex.
func (c *planCheck) cell(index int) board.Cell {
	height := cellIndex(c.shape, board.Cell{Col: 1})
	return board.Cell{Row: index % height, Col: index / height}
}

func (c *planCheck) row(col int) int { return c.next[col] - cellIndex(c.shape, board.Cell{Col: col}) }

func (c *planCheck) drop(col int, side *tally) (cell int) {
	cell = c.next[col]
	side.add(cell)
	c.next[col]++
	if c.row(col) == c.shape.Rows {
		c.open &^= only(col)
	}
	return cell
}

func (c *planCheck) lift(col int, side *tally) {
	c.next[col]--
	c.open |= only(col)
	side.remove(c.next[col])
}

// scramble is SplitMix64's mixer. It gives each piece in each cell a key.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
