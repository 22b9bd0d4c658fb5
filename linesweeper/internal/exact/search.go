// Package exact finds best play in Linesweeper by expectimax search.
//
// Revealing a cell that is known to be safe never hurts, so the search visits
// only states in which none is left. It identifies states that differ in the
// order or direction of their segments, starts every state at an upper bound,
// and lowers that bound only as far as the decision above it needs.
package exact

import (
	"context"
	"slices"

	"dropline/linesweeper/internal/chains"
)

// Search holds what has been learnt about one line and the lines that can
// follow from it.
type Search struct {
	budget   budget
	ceiling  *ceiling
	cache    cache
	expander expander
	nodes    [maxCells + 1]node // one for each depth, as a guess takes at least one cell
}

// known returns the best bound on a state that needs no search.
func (s *Search) known(st state) Bound {
	points := float64(st.points)
	ceiling := s.ceiling.lookUp(st.tally, 0)
	if ceiling <= points+rounding {
		return Bound{points, true}
	}
	if b, ok := s.cache.get(st.key()); ok {
		return b
	}
	return Bound{Value: ceiling}
}

// rounding is far below Tolerance and far above the error of a sum of chances.
const rounding = 1e-11

// expand lays out n and gives its outcomes and guesses their first bounds.
func (s *Search) expand(n *node, all bool) {
	s.expander.expand(n, all)
	s.budget.spend(nodeWork + len(n.outcomes) + len(n.edges)/edgesPerWork)
	s.cache.warm(n.outcomes)
	for i := range n.outcomes {
		n.outcomes[i].Bound = s.known(n.outcomes[i].state)
	}
	for i, g := range n.guesses {
		n.guesses[i].Bound = n.sum(g)
	}
}

// lower returns the worth of the node at depth, or a bound no higher than
// target. Once the search has given up, the bound may be of any height.
func (s *Search) lower(depth int, target float64) Bound {
	n := &s.nodes[depth]
	s.expand(n, false)
	best := Bound{float64(n.points), true}
	for len(n.guesses) > 0 {
		g := n.popHighest()
		if g.Value <= best.Value {
			break
		}
		if b := s.lowerGuess(depth, g, max(target, best.Value)); b.Value > best.Value {
			best = b
		}
	}
	s.cache.put(n.key(), best)
	return best
}

// lowerGuess returns the worth of g, or a bound no higher than target. The
// outcome that takes most work, a clue of 1, comes last, when the others have
// made as much room for it as they can.
func (s *Search) lowerGuess(depth int, g guess, target float64) Bound {
	if g.Exact || g.Value <= target {
		return g.Bound
	}
	n := &s.nodes[depth]
	excess := n.sum(g).Value - target + float64(rounding*max(1, target/100))
	for _, i := range n.edges[g.from:g.to] {
		if excess <= 0 || s.budget.stopped {
			break
		}
		if o := &n.outcomes[i]; !o.Exact {
			before := o.Value
			enough := before - excess/o.chance
			// The search of an earlier outcome may have passed through this one.
			o.Bound = s.known(o.state)
			if !o.Exact && o.Value > enough {
				s.nodes[depth+1].become(n, g.segment, o)
				o.Bound = s.lower(depth+1, enough)
			}
			excess -= float64(o.chance * (before - o.Value))
		}
	}
	return n.sum(g)
}

// Tolerance is the difference below which two worths count as equal, so that
// rounding never decides between them.
const Tolerance = 1e-9

// New returns a search of b and of the boards that can follow from it, which
// gives up after an amount of work or when ctx is done. It returns nil if b
// has too many unknown cells to search.
func New(ctx context.Context, b *chains.Board, work int) *Search {
	cells := 0
	for _, chain := range b.Chains {
		cells += chain.Size
	}
	if cells > maxCells {
		return nil
	}
	s := &Search{budget: budget{ctx: ctx, limit: work}, cache: cache{entries: make([]entry, 256)}}
	s.ceiling = newCeiling(s.root(b.Segments, b.Spare, b.Secured).tally, cells, b.Safe, &s.budget)
	return s
}

// Bound is an expected final score if Exact, and otherwise an upper bound on one.
type Bound struct {
	Value float64
	Exact bool
}

// Extend allows more work to a search that has not given up.
func (s *Search) Extend(work int) { s.budget.limit += work }

// BestGuess returns the worth of the best guesses on b and, if that is exact, their
// indexes. No cell of b may be known to be safe. If no guess is worth more than
// floor, it returns floor and no cells.
func (s *Search) BestGuess(b *chains.Board, floor float64) (best Bound, cells []int) {
	n := s.root(b.Segments, b.Spare, b.Secured)
	s.expand(n, true)
	best = Bound{Value: floor, Exact: true}
	for len(n.guesses) > 0 {
		g := n.popHighest()
		g.Bound = s.lowerGuess(0, g, best.Value-2*Tolerance)
		cell := b.Segments[g.segment].Chains[g.chain].Start
		if g.second {
			cell += 2
		}
		switch {
		case g.Value < best.Value-Tolerance:
		case !g.Exact:
			best = Bound{Value: max(best.Value, g.Value)}
			cells = nil
		case g.Value > best.Value+Tolerance:
			best.Value = g.Value
			cells = []int{cell}
		case len(cells) > 0:
			cells = append(cells, cell)
		}
	}
	return best, cells
}

// Value returns the expected final score of b under best play.
func (s *Search) Value(b *chains.Board) Bound {
	return s.settle(b.Segments, b.Odd, b.Spare, b.Secured)
}

// settle averages over all that the cascades from open ends may find.
func (s *Search) settle(segments []chains.Segment, slots, spare, points int) Bound {
	if !s.budget.spend(nodeWork) {
		return Bound{Value: float64(s.ceiling.safe)}
	}
	i := slices.IndexFunc(segments, func(s chains.Segment) bool {
		return len(s.Chains) > 0 && (s.OpenLeft || s.OpenRight)
	})
	if i < 0 {
		if known := s.known(s.root(segments, spare, points).state); known.Exact {
			return known
		}
		return s.lower(0, 0)
	}
	segments = slices.Clone(segments)
	size, open := takeOpenChain(&segments[i])
	odd := size % 2
	onward := 0.5 // the chance that the far end of the chain is safe
	if odd == 1 {
		onward = float64(slots-spare) / float64(slots)
	}
	sum := Bound{Exact: true}
	add := func(chance float64, spare, gain int) {
		if chance > 0 {
			worth := s.settle(segments, slots-odd, spare, points+gain)
			sum = Bound{sum.Value + float64(chance*worth.Value), sum.Exact && worth.Exact}
		}
	}
	add(onward, spare, size/2+odd)
	*open = false
	add(1-onward, spare-odd, size/2)
	return sum
}

// takeOpenChain removes the chain at an open end of s, and returns its size
// and the flag of that end.
func takeOpenChain(s *chains.Segment) (size int, open *bool) {
	if s.OpenLeft {
		size = s.Chains[0].Size
		s.Chains = s.Chains[1:]
		return size, &s.OpenLeft
	}
	last := len(s.Chains) - 1
	size = s.Chains[last].Size
	s.Chains = s.Chains[:last]
	return size, &s.OpenRight
}

// root sets up the node of depth 0.
func (s *Search) root(segments []chains.Segment, spare, points int) *node {
	n := &s.nodes[0]
	n.state = state{tally: tally{spare: int8(spare)}, points: int32(points)}
	n.segments = n.segments[:0]
	for _, segment := range segments {
		packed := noCells
		for _, chain := range slices.Backward(segment.Chains) {
			packed = packed<<chain.Size | 1
			n.tally = n.plus(tallyOf(chain.Size))
		}
		n.segments = append(n.segments, packed)
		n.shape += packed.hash()
	}
	return n
}

// node is a state with its guesses laid out. The search reuses one per depth.
type node struct {
	state
	segments []segment
	guesses  []guess
	outcomes []outcome
	edges    []int32 // indexes into outcomes, guess by guess
}

// guess is a cell to reveal.
type guess struct {
	Bound
	segment, chain int8
	second         bool  // the second cell of the chain rather than the first
	from, to       int32 // its part of node.edges
}

// outcome is a state that a guess may lead to.
type outcome struct {
	state
	Bound
	chance      float64
	left, right segment // what becomes of the segment of the guess
}

// sum returns the bound on g that follows from those on its outcomes.
func (n *node) sum(g guess) Bound {
	sum := Bound{Exact: true}
	for _, i := range n.edges[g.from:g.to] {
		o := &n.outcomes[i]
		sum.Value += float64(o.chance * o.Value)
		sum.Exact = sum.Exact && o.Exact
	}
	return sum
}

// popHighest removes and returns the guess with the highest bound.
func (n *node) popHighest() guess {
	top := 0
	for i := range n.guesses {
		if n.guesses[i].Value > n.guesses[top].Value {
			top = i
		}
	}
	g := n.guesses[top]
	last := len(n.guesses) - 1
	n.guesses[top] = n.guesses[last]
	n.guesses = n.guesses[:last]
	return g
}

// become makes n the outcome o of a guess in the given segment of parent.
func (n *node) become(parent *node, guessed int8, o *outcome) {
	n.state = o.state
	n.segments = append(n.segments[:0], parent.segments[:guessed]...)
	n.segments = append(n.segments, parent.segments[guessed+1:]...)
	n.segments = append(n.segments, o.left, o.right)
	n.segments = slices.DeleteFunc(n.segments, func(s segment) bool { return s == noCells })
}

// One unit of work is one outcome laid out. The rest is priced to match.
const (
	nodeWork     = 24
	ceilingWork  = 4
	edgesPerWork = 8
	pollEvery    = 1 << 12
)

// budget counts work and says when to give up.
type budget struct {
	ctx         context.Context
	limit, work int
	stopped     bool
}

// spend counts work, and reports whether the search may go on.
func (b *budget) spend(work int) bool {
	poll := b.work/pollEvery != (b.work+work)/pollEvery
	b.work += work
	if b.work > b.limit || (poll && b.ctx.Err() != nil) {
		b.stopped = true
	}
	return !b.stopped
}

// cache remembers bounds by key. It does what a map would, at a fraction of
// the cost for keys that are hashes already.
type cache struct {
	entries []entry
	used    int
	warmed  uint64 // keeps the compiler from dropping the reads of warm
}

type entry struct {
	key   uint64
	value float64 // positive if exact, negative if a Bound, 0 in an empty entry
}

func (c *cache) find(key uint64) *entry {
	mask := uint64(len(c.entries) - 1)
	for i := key; ; i++ {
		if e := &c.entries[i&mask]; e.key == key || e.value == 0 {
			return e
		}
	}
}

// warm reads the entries of all outcomes in one tight loop, so that the processor
// waits for their cache misses together rather than in turn.
func (c *cache) warm(outcomes []outcome) {
	mask := uint64(len(c.entries) - 1)
	var sum uint64
	for i := range outcomes {
		sum += c.entries[outcomes[i].key()&mask].key
	}
	c.warmed = sum
}

func (c *cache) get(key uint64) (b Bound, ok bool) {
	value := c.find(key).value
	return Bound{Value: max(value, -value), Exact: value > 0}, value != 0
}

func (c *cache) put(key uint64, b Bound) {
	e := c.find(key)
	if e.value == 0 {
		c.used++
	}
	*e = entry{key, b.Value}
	if !b.Exact {
		e.value = -b.Value
	}
	if 2*c.used > len(c.entries) {
		c.grow()
	}
}

func (c *cache) grow() {
	old := c.entries
	c.entries = make([]entry, 2*len(old))
	for _, e := range old {
		if e.value != 0 {
			*c.find(e.key) = e
		}
	}
}
