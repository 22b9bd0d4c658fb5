package exact

import (
	"context"
	"slices"

	"dropline/linesweeper/internal/chains"
)

// Tolerance is the difference below which two worths count as equal, so that
// rounding never decides between them.
const Tolerance = 1e-9

// New returns a search of b and of the boards that can follow from it, which
// gives up after budget units of work or when ctx is done. It reports false if
// b has too many unknown cells to search.
func New(ctx context.Context, b *chains.Board, budget int) (*Search, bool) {
	start, cells := tally{spare: int8(min(b.Spare, maxCells))}, 0
	for _, segment := range b.Segments {
		for _, chain := range segment.Chains {
			cells += chain.Size
			if cells > maxCells {
				return nil, false
			}
			start = start.plus(tallyOf(chain.Size))
		}
	}
	s := &Search{meter: meter{ctx: ctx, budget: budget}, table: newTable()}
	s.ceiling = newCeiling(start, cells, b.Safe, &s.meter)
	return s, true
}

// Extend allows more work to a search that has not given up.
func (s *Search) Extend(budget int) { s.meter.budget += budget }

// Result is what a search found.
type Result struct {
	Value float64 // the expected final score, or an upper bound if not Exact
	Exact bool
	Cells []int // if Exact, the indexes of the best guesses; only BestGuess sets it
}

// BestGuess returns the best cells to reveal on b, which must have no cell
// known to be safe. If no guess is worth more than floor, it returns floor and no cells.
func (s *Search) BestGuess(b *chains.Board, floor float64) Result {
	n := s.root(b.Segments, b.Spare, b.Secured())
	s.expand(n, true)
	best := Result{Value: floor, Exact: true}
	for len(n.guesses) > 0 {
		g := n.popHighest()
		g.bound = s.lowerGuess(0, g, best.Value-2*Tolerance)
		cell := b.Segments[g.segment].Chains[g.chain].Start
		if g.second {
			cell += 2
		}
		switch {
		case g.value < best.Value-Tolerance:
		case !g.exact:
			best = Result{Value: max(best.Value, g.value)}
		case g.value > best.Value+Tolerance:
			best.Value, best.Cells = g.value, []int{cell}
		case len(best.Cells) > 0:
			best.Cells = append(best.Cells, cell)
		}
	}
	return best
}

// Value returns the expected final score of b under best play.
func (s *Search) Value(b *chains.Board) Result {
	worth := s.settle(b.Segments, b.Odd, b.Spare, b.Secured())
	return Result{Value: worth.value, Exact: worth.exact}
}

// settle averages over all that the cascades from open ends may find.
func (s *Search) settle(segments []chains.Segment, slots, spare, points int) bound {
	if !s.meter.spend(nodeWork) {
		return bound{value: float64(s.ceiling.safe)}
	}
	i := slices.IndexFunc(segments, func(s chains.Segment) bool {
		return len(s.Chains) > 0 && (s.OpenLeft || s.OpenRight)
	})
	if i < 0 {
		if known := s.known(s.root(segments, spare, points).state); known.exact {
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
	sum := bound{exact: true}
	add := func(chance float64, spare, gain int) {
		if chance > 0 {
			worth := s.settle(segments, slots-odd, spare, points+gain)
			sum = bound{sum.value + float64(chance*worth.value), sum.exact && worth.exact}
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
		size, s.Chains = s.Chains[0].Size, s.Chains[1:]
		return size, &s.OpenLeft
	}
	last := len(s.Chains) - 1
	size, s.Chains = s.Chains[last].Size, s.Chains[:last]
	return size, &s.OpenRight
}

// root sets up the node of depth 0.
func (s *Search) root(segments []chains.Segment, spare, points int) *node {
	n := s.node(0)
	n.state = state{tally: tally{spare: int8(spare)}, points: int32(points)}
	n.segments = n.segments[:0]
	for _, segment := range segments {
		packed := pack(segment.Chains)
		n.segments = append(n.segments, packed)
		n.shape += packed.hash()
		for _, chain := range segment.Chains {
			n.tally = n.plus(tallyOf(chain.Size))
		}
	}
	return n
}
