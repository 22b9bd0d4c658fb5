package exact

import (
	"math/bits"
	"slices"
)

// A safe guess starts up to two cascades. Each reveals the next cell known to
// be safe, learns from its clue the state of the next chain, and so on until
// it meets a wall or leaves a chain whose far end is a mine. What is left of
// the segment, and how likely that is, depends only on where the two cascades
// stop. So the guesses in one segment share most of their outcomes.

// outcome is a state that a guess may lead to.
type outcome struct {
	state
	bound
	chance      float64
	left, right segment // what becomes of the segment of the guess
}

// guess is a cell to reveal.
type guess struct {
	segment, chain int
	second         bool  // the second cell of the chain rather than the first
	from, to       int32 // its outcomes are those in node.edges[from:to]
	bound
}

// node is a state with its guesses laid out. The search reuses one per depth.
type node struct {
	state
	segments []segment
	guesses  []guess
	outcomes []outcome
	edges    []int32
}

// stop is a place where a cascade can end: a wall or a chain.
type stop struct {
	kind          tally // zero for a wall
	start, size   int
	upTo          tally  // the chains before this one
	pairsUpTo     int    // the sum of size/2 over those chains
	before, after uint64 // hashes of the segment on either side
}

// expander lays out nodes. Stops are numbered from 0, the left wall.
type expander struct {
	*node
	search *Search
	index  int // of the segment in hand
	rest   state
	stops  []stop
	// draws[m][s] is the chance that m given slots hold spare mines and s others do not.
	draws [3][maxCells + 2]float64
	// cleared[a][b] is the outcome in which the cascades stop at a and b.
	cleared [maxCells + 2][maxCells + 2]int32
}

const (
	impossible = -1
	notLaidOut = -2
)

// expand fills in the guesses of n. Segments of the same shape are skipped
// unless all is set.
func (e *expander) expand(n *node, all bool) {
	e.node = n
	n.guesses, n.outcomes, n.edges = n.guesses[:0], n.outcomes[:0], n.edges[:0]
	e.countDraws()
	for i, s := range n.segments {
		if !all && slices.Contains(n.segments[:i], s) {
			continue
		}
		e.index = i
		e.findStops(s)
		for chain := 1; chain < len(e.stops)-1; chain++ {
			e.addGuesses(chain)
		}
	}
}

func (e *expander) countDraws() {
	slots, spare := e.slots(), int(e.spare)
	first := 1.0
	for mines := range e.draws {
		chance := first
		for safe := 0; safe <= slots; safe++ {
			e.draws[mines][safe] = chance
			chance *= float64(max(slots-spare-safe, 0)) / float64(max(slots-mines-safe, 1))
		}
		first *= float64(max(spare-mines, 0)) / float64(max(slots-mines, 1))
	}
}

func (e *expander) findStops(s segment) {
	e.rest = e.state
	e.rest.shape -= s.hash()
	e.stops = append(e.stops[:0], stop{})
	var next stop
	for s.from(next.start) != noCells {
		next.size = bits.TrailingZeros64(uint64(s.from(next.start+1))) + 1
		next.kind = tallyOf(next.size)
		next.before, next.after = s.before(next.start).hash(), s.from(next.start+next.size).hash()
		e.stops = append(e.stops, next)
		next = stop{start: next.start + next.size, upTo: next.upTo.plus(next.kind), pairsUpTo: next.pairsUpTo + next.size/2}
	}
	e.stops = append(e.stops, next)
	for a := range e.stops {
		for b := a; b < len(e.stops); b++ {
			e.cleared[a][b] = notLaidOut
		}
	}
}

// span is the stops from first to last, inclusive.
type span struct{ first, last int }

func (e *expander) addGuesses(i int) {
	wall := len(e.stops) - 1
	left, here, right := span{0, i - 1}, span{i, i}, span{i + 1, wall}
	switch kind := e.stops[i].kind; {
	case kind.even == 1:
		e.addCleared(left, here)
		e.endGuess(i, false)
		e.addCleared(here, right)
		e.endGuess(i, true)
	case kind.odd == 1:
		e.addCleared(left, right)
		e.endGuess(i, false)
		e.addCleared(here, here)
		e.endGuess(i, true)
	case i == 1 || i == wall-1:
		e.addCleared(left, right)
		e.endGuess(i, false)
	default:
		leftSafe, leftMine := e.byNearEnd(i-1, span{0, i - 2})
		rightSafe, rightMine := e.byNearEnd(i+1, span{i + 2, wall})
		e.addCleared(leftSafe, rightSafe)
		e.addCleared(leftMine, rightMine)
		e.addLinked(i)
		e.endGuess(i, false)
	}
}

// byNearEnd returns where a cascade into chain i stops if the near end of the
// chain is safe, and where if it is a mine.
func (e *expander) byNearEnd(i int, beyond span) (ifSafe, ifMine span) {
	if e.stops[i].kind.even == 1 {
		return span{i, i}, beyond
	}
	return beyond, span{i, i}
}

// endGuess makes a guess of the edges added since the last one, if any.
func (e *expander) endGuess(i int, second bool) {
	g := guess{segment: e.index, chain: i - 1, second: second, to: int32(len(e.edges))}
	if len(e.guesses) > 0 {
		g.from = e.guesses[len(e.guesses)-1].to
	}
	if g.from < g.to {
		g.bound = e.sum(&g)
		e.guesses = append(e.guesses, g)
	}
}

func (e *expander) addCleared(left, right span) {
	for a := left.first; a <= left.last; a++ {
		for b := right.first; b <= right.last; b++ {
			if e.cleared[a][b] == notLaidOut {
				e.cleared[a][b] = e.clear(a, b)
			}
			if e.cleared[a][b] != impossible {
				e.edges = append(e.edges, e.cleared[a][b])
			}
		}
	}
}

// clear lays out the outcome in which the chains from stop a to stop b go.
func (e *expander) clear(a, b int) int32 {
	first, last := &e.stops[a], &e.stops[b]
	gone := last.upTo.plus(last.kind).minus(first.upTo)
	gone.spare = int8(last.kind.slots())
	if a != b {
		gone.spare += int8(first.kind.slots())
	}
	safe := gone.slots() - int(gone.spare)
	chance := e.draws[gone.spare][safe] / float64(uint64(1)<<gone.even)
	if chance == 0 {
		return impossible
	}
	s := e.segments[e.index]
	return e.add(chance, s.before(first.start), s.from(last.start+last.size), state{
		tally:  e.rest.minus(gone),
		points: e.rest.points + int32(safe+last.pairsUpTo+last.size/2-first.pairsUpTo),
		shape:  e.rest.shape + first.before + last.after,
	})
}

// addLinked adds the outcome in which free cell i shows 1.
func (e *expander) addLinked(i int) {
	left, right := e.stops[i-1].kind, e.stops[i+1].kind
	chance := e.draws[0][1] / 2
	if left.even+right.even == 0 {
		chance = e.draws[1][2] * 2
	}
	if chance == 0 {
		return
	}
	s := e.segments[e.index].linkedAt(e.stops[i].start)
	e.edges = append(e.edges, e.add(chance, s, noCells, state{
		tally:  e.rest.minus(tally{free: 1}).linked(left, right),
		points: e.rest.points + 1,
		shape:  e.rest.shape + s.hash(),
	}))
}

func (e *expander) add(chance float64, left, right segment, s state) int32 {
	e.outcomes = append(e.outcomes, outcome{state: s, bound: e.search.known(s), chance: chance, left: left, right: right})
	return int32(len(e.outcomes) - 1)
}

// sum returns the bound on g that follows from those on its outcomes.
func (n *node) sum(g *guess) bound {
	sum := bound{exact: true}
	for _, i := range n.edges[g.from:g.to] {
		o := &n.outcomes[i]
		sum.value += float64(o.chance * o.value)
		sum.exact = sum.exact && o.exact
	}
	return sum
}
