package coach

import (
	"cmp"
	"math/bits"

	"dropline/connectn/board"
	"dropline/connectn/judge"
)

// mostEmpty is the most empty cells with which a plan can be checked. With more, the defences
// are too many to try on any but the narrowest boards.
const mostEmpty = 64

// cellSet holds a bit for each cell that is empty at a plan's start, up each column in turn.
type cellSet uint64

func (s cellSet) lowest() cellSet { return s & -s }

func (s cellSet) several() bool { return s&(s-1) != 0 }

// index returns the number of the lowest cell of a set that has one.
func (s cellSet) index() int { return bits.TrailingZeros64(uint64(s)) & (mostEmpty - 1) }

// pick returns one cell of a set, if it has any, by lot.
func (s cellSet) pick(random uint64) cellSet {
	for skip := (random >> 32) * uint64(bits.OnesCount64(uint64(s))) >> 32; skip > 0; skip-- {
		s &= s - 1
	}
	return s.lowest()
}

// holding is the cells that a side has taken, and those in which it would win. The opponent's
// pieces need no telling: a group with one of them can lack only a cell that is taken.
type holding struct{ pieces, threats cellSet }

// groupTable lists, for each cell, what the groups through it lack at a plan's start.
type groupTable [mostEmpty][]cellSet

// add returns a holding with one more piece.
func (t *groupTable) add(h holding, cell cellSet) holding {
	h.pieces |= cell
	for _, group := range t[cell.index()] {
		if lacks := group &^ h.pieces; !lacks.several() {
			h.threats |= lacks
		}
	}
	return h
}

// planState is a position that play by a plan has come to.
type planState struct {
	playable   cellSet
	own, other holding
}

// planCheck plays a plan against every defence. It tries tens of millions of moves a second,
// so it has positions of its own.
type planCheck struct {
	*planner
	board *board.Board
	start planState

	cells      []board.Cell // by number
	landings   []int        // by column, the number of its lowest empty cell
	tops, even cellSet
	own, other groupTable
	partner    [mostEmpty]cellSet

	goal judge.Outcome
	// sampling says that only one move is tried at each turn, which the dice choose.
	sampling bool
	dice     uint64
	// seed gave the latest game of chance, and so most likely refuted the latest pairs.
	seed  uint64
	needs needs
}

// newPlanCheck takes a plan's start, which has at most mostEmpty empty cells.
func newPlanCheck(b *board.Board, p *planner) *planCheck {
	shape := b.Shape()
	c := &planCheck{planner: p, board: b, landings: make([]int, shape.Cols)}
	for col := range shape.Cols {
		c.landings[col] = len(c.cells)
		for cell := b.Landing(col); shape.Contains(cell); cell = cell.Above() {
			c.cells = append(c.cells, cell)
			if isEven(cell) {
				c.even |= c.set(cell)
			}
		}
		if b.CanDrop(col) {
			c.start.playable |= c.set(b.Landing(col))
			c.tops |= c.set(board.Cell{Row: shape.Rows - 1, Col: col})
		}
	}
	c.own, c.start.own = c.tabulate(openGroups(b, b.Turn().Opponent()))
	c.other, c.start.other = c.tabulate(openGroups(b, b.Turn()))
	return c
}

// set returns the set of one cell, which is empty if the cell was taken at the start.
func (c *planCheck) set(cell board.Cell) cellSet {
	above := cell.Row - c.board.Height(cell.Col)
	if above < 0 {
		return 0
	}
	return 1 << (c.landings[cell.Col] + above)
}

// column returns that of the leftmost cell of a set.
func (c *planCheck) column(cells cellSet) int { return c.cells[cells.index()].Col }

// tabulate takes in the groups that count for one side.
func (c *planCheck) tabulate(groups [][]board.Cell) (table groupTable, start holding) {
	for _, group := range groups {
		var lacks cellSet
		for _, cell := range group {
			lacks |= c.set(cell)
		}
		if !lacks.several() {
			start.threats |= lacks
			continue
		}
		for rest := lacks; rest != 0; rest &= rest - 1 {
			table[rest.index()] = append(table[rest.index()], lacks)
		}
	}
	return table, start
}

// check returns a check that is set up to play the plan.
func (p *Plan) check(planner *planner) *planCheck {
	c := newPlanCheck(p.Start, planner)
	c.pair(p.Pairs)
	return c
}

func (c *planCheck) pair(pairs []Pair) {
	clear(c.partner[:])
	for _, pair := range pairs {
		a, b := c.set(pair[0]), c.set(pair[1])
		c.partner[a.index()], c.partner[b.index()] = b, a
	}
}

// below returns the cells that lie directly below some.
func (c *planCheck) below(cells cellSet) cellSet { return cells >> 1 &^ c.tops }

// above returns the cells that lie directly above some.
func (c *planCheck) above(cells cellSet) cellSet { return cells &^ c.tops << 1 }

// defend returns the position after a move of the opponent's.
func (c *planCheck) defend(s planState, cell cellSet) planState {
	return planState{s.playable ^ cell | c.above(cell), s.own, c.other.add(s.other, cell)}
}

// reply returns the position after a move of the owner's.
func (c *planCheck) reply(s planState, cell cellSet) planState {
	return planState{s.playable ^ cell | c.above(cell), c.own.add(s.own, cell), s.other}
}

// holds reports whether the plan reaches a goal, and false if the work runs out first.
func (c *planCheck) holds(goal judge.Outcome) bool {
	const samples = 32
	if c.held == nil {
		c.held = new([remembered]uint64)
	}
	c.goal, c.needs = goal, needs{}
	if c.start.playable&c.start.other.threats != 0 {
		return false
	}
	// Most plans fail, and a few games of chance show that far sooner than a search.
	c.sampling = true
	for range samples {
		c.dice = scramble(c.seed)
		if !c.withstands(c.start) {
			return false
		}
		c.seed++
	}
	c.sampling = false
	c.checks++
	return c.withstands(c.start)
}

// choices returns those of some moves that are to be tried.
func (c *planCheck) choices(cells cellSet) cellSet {
	if !c.sampling {
		return cells
	}
	c.dice *= golden
	return cells.pick(c.dice)
}

// withstands reports whether the plan meets every move of the opponent's, who has no win in one.
func (c *planCheck) withstands(s planState) bool {
	if s.playable == 0 {
		return c.goal == judge.Draw
	}
	if c.sampling {
		return c.meetsAll(s)
	}
	key := scramble(scramble(c.checks*golden+uint64(s.own.pieces)) + uint64(s.other.pieces))
	slot := &c.held[key%remembered]
	if *slot != key && c.meetsAll(s) {
		*slot = key
	}
	return *slot == key
}

func (c *planCheck) meetsAll(s planState) bool {
	for cells := c.choices(c.defences(s)); cells != 0; cells &= cells - 1 {
		cell := cells.lowest()
		c.work--
		if c.work <= 0 || !c.meets(c.defend(s, cell), cell) {
			return false
		}
	}
	return true
}

// defences returns the opponent's moves that leave the owner no win in one.
func (c *planCheck) defences(s planState) cellSet {
	cells := s.playable
	if blocks := cells & s.own.threats; blocks.several() {
		return 0
	} else if blocks != 0 {
		cells = blocks
	}
	return cells &^ c.below(s.own.threats)
}

// meets reports whether the plan holds after every reply that it allows to a defence.
func (c *planCheck) meets(s planState, taken cellSet) bool {
	if s.playable == 0 {
		return c.goal == judge.Draw
	}
	cells, waits := c.replies(s, taken)
	if waits {
		c.needs.waiting = true
		c.needs.declining = c.needs.declining || c.above(taken) != 0
	}
	doubleThreat := (s.playable & s.other.threats).several()
	if cells == 0 || doubleThreat || cells&c.below(s.other.threats) != 0 {
		return false
	}
	for cells = c.choices(cells); cells != 0; cells &= cells - 1 {
		if !c.withstands(c.reply(s, cells.lowest())) {
			return false
		}
	}
	return true
}

// replies returns the moves that the plan allows after the opponent has taken a cell, and
// whether they are by its last rule.
func (c *planCheck) replies(s planState, taken cellSet) (cells cellSet, waits bool) {
	wins := s.playable & s.own.threats
	blocks := s.playable & s.other.threats
	partner := s.playable & c.partner[taken.index()]
	if cells := cmp.Or(wins, blocks, partner); cells != 0 {
		return cells, false
	}
	safe := s.playable &^ c.below(s.other.threats)
	sparing := cmp.Or(safe&^c.below(s.own.threats), safe)
	return cmp.Or(sparing&c.even, sparing), true
}

// follow makes some moves, of which the first and the last are the opponent's, and returns
// the replies to the last. There are none if the owner has left the plan.
func (c *planCheck) follow(moves []int) (cols []int, waits bool) {
	b, s := c.board.Clone(), c.start
	var allowed cellSet
	for i, col := range moves {
		cell := c.set(b.Landing(col))
		_ = b.Drop(col) // The moves are those of a game.
		switch {
		case i%2 == 0:
			s = c.defend(s, cell)
			allowed, waits = c.replies(s, cell)
		case allowed&cell == 0:
			return nil, false
		default:
			s = c.reply(s, cell)
		}
	}
	for ; allowed != 0; allowed &= allowed - 1 {
		cols = append(cols, c.column(allowed))
	}
	return cols, waits
}

// playOut returns the moves of one game by a plan that holds. The owner makes the moves that
// Plan.Answer gives.
func (c *planCheck) playOut(seed uint64) (moves []int) {
	for s := c.start; s.playable != 0; {
		seed = scramble(seed)
		blocks := s.playable & s.own.threats
		taken := cmp.Or(c.defences(s), blocks.lowest(), s.playable).pick(seed)
		s = c.defend(s, taken)
		moves = append(moves, c.column(taken))
		if s.playable == 0 {
			break
		}
		cells, _ := c.replies(s, taken)
		moves = append(moves, c.column(cells))
		if cells&s.own.threats != 0 {
			break
		}
		s = c.reply(s, cells.lowest())
	}
	return moves
}

// golden is the odd number by which SplitMix64 steps.
const golden = 0x9e3779b97f4a7c15

// scramble is SplitMix64's mixer.
func scramble(x uint64) uint64 {
	x += golden
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
