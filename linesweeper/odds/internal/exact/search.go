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
)

// Search holds what has been learnt about one line and the lines that can
// follow from it.
type Search struct {
	ctx      context.Context
	budget   int
	work     int
	stopped  bool
	ceiling  *ceiling
	table    table
	expander expander
	nodes    []*node
}

// known returns the best bound on s that needs no search.
func (s *Search) known(st state) bound {
	points, ceiling := float64(st.points), s.ceiling.guess(st.tally)
	if ceiling <= points {
		return bound{points, true}
	}
	if b, ok := s.table.get(st.key()); ok {
		return b
	}
	return bound{value: ceiling}
}

// spend counts work, and reports whether the search may go on.
func (s *Search) spend(work int) bool {
	const pollEvery = 1 << 12
	poll := s.work/pollEvery != (s.work+work)/pollEvery
	s.work += work
	if s.Work() > s.budget || poll && s.ctx.Err() != nil {
		s.stopped = true
	}
	return !s.stopped
}

// Work returns the work done so far.
func (s *Search) Work() int { return s.work + 8*s.ceiling.filled }

// node returns the scratch node of a depth.
func (s *Search) node(depth int) *node {
	for len(s.nodes) <= depth {
		s.nodes = append(s.nodes, new(node))
	}
	return s.nodes[depth]
}

// lower returns the worth of the node at depth, or a bound no higher than
// target. Once the search has stopped it returns a bound of any height.
func (s *Search) lower(depth int, target float64) bound {
	n := s.nodes[depth]
	s.expander.expand(n, false)
	s.spend(len(n.outcomes) + len(n.edges)/8 + 16)
	if n.spare == 0 || int(n.spare) == n.slots() {
		n.keepSafeGuess()
	}
	best := bound{float64(n.points), true}
	for len(n.guesses) > 0 {
		g := n.popHighest()
		if g.value <= best.value {
			break
		}
		if g.value > target {
			g.bound = s.lowerGuess(depth, &g, max(target, best.value))
		}
		if g.value > best.value {
			best = g.bound
		}
	}
	s.table.put(n.key(), best)
	return best
}

// keepSafeGuess drops all guesses but one without risk, if there is one.
func (n *node) keepSafeGuess() {
	for _, g := range n.guesses {
		survival := 0.0
		for _, i := range n.edges[g.from:g.to] {
			survival += n.outcomes[i].chance
		}
		if survival > 0.75 { // With the odd chains all alike, it is 1/2 or 1.
			n.guesses = append(n.guesses[:0], g)
			return
		}
	}
}

// popHighest removes and returns the guess with the highest bound.
func (n *node) popHighest() guess {
	top := 0
	for i := range n.guesses {
		if n.guesses[i].value > n.guesses[top].value {
			top = i
		}
	}
	g, last := n.guesses[top], len(n.guesses)-1
	n.guesses[top] = n.guesses[last]
	n.guesses = n.guesses[:last]
	return g
}

// lowerGuess returns the worth of g, or a bound no higher than target.
func (s *Search) lowerGuess(depth int, g *guess, target float64) bound {
	n := s.nodes[depth]
	sum := n.sum(g)
	edges := n.edges[g.from:g.to]
	if sum.exact || sum.value <= target {
		return sum
	}
	target -= 1e-11
	for _, i := range edges {
		if sum.value <= target || s.stopped {
			break
		}
		if o := &n.outcomes[i]; !o.exact {
			before := o.value
			s.lowerOutcome(depth, g.segment, o, before-(sum.value-target)/o.chance)
			sum.value -= float64(o.chance * (before - o.value))
		}
	}
	return n.sum(g)
}

// lowerOutcome makes o exact or lowers it to target.
func (s *Search) lowerOutcome(depth, replaced int, o *outcome, target float64) {
	if o.bound = s.known(o.state); o.exact || o.value <= target {
		return
	}
	parent, child := s.nodes[depth], s.node(depth+1)
	child.state = o.state
	child.segments = append(child.segments[:0], parent.segments...)
	child.segments[replaced] = o.left
	child.segments = slices.DeleteFunc(append(child.segments, o.right), func(s segment) bool { return s == noCells })
	o.bound = s.lower(depth+1, target)
}
