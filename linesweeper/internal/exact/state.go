package exact

import (
	"math/bits"
	"slices"
)

// maxCells is the most unknown cells that a segment's bits can describe.
const maxCells = 63

// segment is a row of chains. With its unknown cells numbered from 0, bit k is
// set if a chain starts at cell k or ends just before it.
type segment uint64

// noCells is the empty segment.
const noCells segment = 1

// before returns the chains left of cell k, where a chain starts.
func (s segment) before(k int) segment { return s & (2<<k - 1) }

// from returns the chains from cell k on, where a chain starts.
func (s segment) from(k int) segment { return s >> k }

// linkedAt drops the free cell k and joins the chains on either side of it.
func (s segment) linkedAt(k int) segment { return s&(1<<k-1) | s>>(k+2)<<(k+1) }

// hash is the same for a segment and its mirror image, and 0 for noCells.
func (s segment) hash() uint64 {
	mirror := bits.Reverse64(uint64(s)) >> bits.LeadingZeros64(uint64(s))
	h := min(uint64(s), mirror) - uint64(noCells)
	for range 2 {
		h *= 0xd6e8feb86659fd93
		h ^= h >> 32
	}
	return h
}

// tally counts what a state holds, whatever its arrangement.
type tally struct {
	free, odd, even int8 // chains of size 1, of size 3, 5..., and of size 2, 4...
	spare           int8 // free cells and odd chains with mines at their ends
}

// tallyOf returns the tally of one chain.
func tallyOf(size int) tally {
	switch {
	case size == 1:
		return tally{free: 1}
	case size%2 == 1:
		return tally{odd: 1}
	}
	return tally{even: 1}
}

func (t tally) plus(u tally) tally {
	return tally{t.free + u.free, t.odd + u.odd, t.even + u.even, t.spare + u.spare}
}

func (t tally) minus(u tally) tally {
	return tally{t.free - u.free, t.odd - u.odd, t.even - u.even, t.spare - u.spare}
}

// slots returns how many chains could take a spare mine.
func (t tally) slots() int { return int(t.free + t.odd) }

// state is a position in which every cell that the clues show to be safe has
// been revealed. Its segments are kept apart, in no particular order.
type state struct {
	tally
	points int32
	shape  uint64 // the sum of the segments' hashes, so that order is ignored
}

// key identifies a state. The points follow from the rest, since the safe
// cells of a line are either revealed or in its segments.
func (s state) key() uint64 { return s.shape + uint64(s.spare+1)*0x9e3779b97f4a7c15 }

// A safe guess starts up to two cascades. Each reveals the next cell known to
// be safe, learns from its clue the state of the next chain, and so on until
// it meets a wall or leaves a chain whose far end is a mine. What is left of
// the segment, and how likely that is, depends only on where the two cascades
// stop. So the guesses in one segment share most of their outcomes.

// stop is a place where a cascade can end: a wall or a chain.
type stop struct {
	kind  tally // zero for a wall
	start int
	// The chains to the left, without and with this one.
	upTo, through           tally
	pairsUpTo, pairsThrough int // the sum of size/2 over those chains
	// The rest of the segment on either side.
	before, after         segment
	beforeHash, afterHash uint64
}

// expander lays out nodes. Stops are numbered from 0, the left wall.
type expander struct {
	*node
	index int // of the segment in hand
	rest  state
	stops []stop
	// draws[m][s] is the chance that m given slots hold spare mines and s others do not.
	draws [3][maxCells + 2]float64
	// cleared[a][b] is the outcome in which the cascades stop at a and b.
	cleared [maxCells + 2][maxCells + 2]int32
}

const (
	impossible = -1
	notLaidOut = -2
)

// expand lays out the guesses of n and their outcomes, without bounds. It
// skips the repeats of a segment unless all is set.
func (e *expander) expand(n *node, all bool) {
	e.node = n
	n.guesses = n.guesses[:0]
	n.outcomes = n.outcomes[:0]
	n.edges = n.edges[:0]
	e.countDraws()
	for i, s := range n.segments {
		if !all && slices.Contains(n.segments[:i], s) {
			continue
		}
		e.index = i
		e.findStops(s)
		for chain := 1; chain < len(e.stops)-1; chain++ {
			e.addGuesses(chain)
			if e.isSafe(e.stops[chain].kind) {
				// No guess is better than one without risk.
				n.guesses = n.guesses[:copy(n.guesses, n.guesses[len(n.guesses)-1:])]
				return
			}
		}
	}
}

// isSafe reports whether the number of mines shows a chain of the given kind
// to have a safe cell.
func (e *expander) isSafe(kind tally) bool {
	return (e.spare == 0 && kind.even == 0) || (int(e.spare) == e.slots() && kind.odd == 1)
}

func (e *expander) countDraws() {
	slots := e.slots()
	spare := int(e.spare)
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
	e.stops = append(e.stops[:0], stop{before: noCells})
	var upTo tally
	var start, pairs int
	for s.from(start) != noCells {
		size := bits.TrailingZeros64(uint64(s.from(start+1))) + 1
		kind := tallyOf(size)
		before, after := s.before(start), s.from(start+size)
		e.stops = append(e.stops, stop{kind, start, upTo, upTo.plus(kind), pairs, pairs + size/2, before, after, before.hash(), after.hash()})
		start += size
		pairs += size / 2
		upTo = upTo.plus(kind)
	}
	e.stops = append(e.stops, stop{through: upTo, pairsThrough: pairs, after: noCells})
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
	g := guess{segment: int8(e.index), chain: int8(i - 1), second: second, to: int32(len(e.edges))}
	if len(e.guesses) > 0 {
		g.from = e.guesses[len(e.guesses)-1].to
	}
	if g.from < g.to {
		e.guesses = append(e.guesses, g)
	}
}

func (e *expander) addCleared(left, right span) {
	edges := e.edges
	for a := left.first; a <= left.last; a++ {
		row := &e.cleared[a]
		for b := right.first; b <= right.last; b++ {
			if row[b] == notLaidOut {
				row[b] = e.layOutCleared(a, b)
			}
			if row[b] != impossible {
				edges = append(edges, row[b])
			}
		}
	}
	e.edges = edges
}

// layOutCleared adds the outcome in which the chains from stop a to stop b go.
func (e *expander) layOutCleared(a, b int) int32 {
	first, last := &e.stops[a], &e.stops[b]
	gone := last.through.minus(first.upTo)
	gone.spare = int8(last.kind.slots()) // An odd chain stops a cascade with a mine.
	if a != b {
		gone.spare += int8(first.kind.slots())
	}
	safe := gone.slots() - int(gone.spare)
	chance := e.draws[gone.spare][safe] / float64(int64(1)<<gone.even)
	if chance == 0 {
		return impossible
	}
	points := e.rest.points + int32(safe+last.pairsThrough-first.pairsUpTo)
	next := state{e.rest.minus(gone), points, e.rest.shape + first.beforeHash + last.afterHash}
	e.outcomes = append(e.outcomes, outcome{state: next, chance: chance, left: first.before, right: last.after})
	return int32(len(e.outcomes) - 1)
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
	linked := e.segments[e.index].linkedAt(e.stops[i].start)
	next := state{e.rest.minus(tally{free: 1}).linked(left, right), e.rest.points + 1, e.rest.shape + linked.hash()}
	e.edges = append(e.edges, int32(len(e.outcomes)))
	e.outcomes = append(e.outcomes, outcome{state: next, chance: chance, left: linked, right: noCells})
}
