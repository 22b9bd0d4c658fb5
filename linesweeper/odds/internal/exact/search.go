// Package exact finds best play in Linesweeper by expectimax search.
//
// Revealing a cell that is known to be safe never hurts, so the search visits
// only states in which none is left. It identifies states that differ in the
// order or direction of their segments, starts every state at an upper bound,
// and lowers that bound only as far as the decision above it needs.
package exact

// Search holds what has been learnt about one line and the lines that can
// follow from it.
type Search struct {
	meter    meter
	ceiling  *ceiling
	table    table
	expander expander
	nodes    []*node
}

// node returns the scratch node of a depth.
func (s *Search) node(depth int) *node {
	for len(s.nodes) <= depth {
		s.nodes = append(s.nodes, new(node))
	}
	return s.nodes[depth]
}

// known returns the best bound on a state that needs no search.
func (s *Search) known(st state) bound {
	points, ceiling := float64(st.points), s.ceiling.guess(st.tally)
	if ceiling <= points+rounding {
		return bound{points, true}
	}
	if b, ok := s.table.get(st.key()); ok {
		return b
	}
	return bound{value: ceiling}
}

// rounding is far below Tolerance and far above the error of a sum of chances.
const rounding = 1e-11

// expand lays out n and gives its outcomes and guesses their first bounds.
func (s *Search) expand(n *node, all bool) {
	s.expander.expand(n, all)
	s.meter.spend(nodeWork + len(n.outcomes) + len(n.edges)/edgesPerWork)
	s.table.warm(n.outcomes)
	for i := range n.outcomes {
		n.outcomes[i].bound = s.known(n.outcomes[i].state)
	}
	for i, g := range n.guesses {
		n.guesses[i].bound = n.sum(g)
	}
}

// lower returns the worth of the node at depth, or a bound no higher than
// target. Once the search has given up, the bound may be of any height.
func (s *Search) lower(depth int, target float64) bound {
	n := s.nodes[depth]
	s.expand(n, false)
	best := bound{float64(n.points), true}
	for len(n.guesses) > 0 {
		g := n.popHighest()
		if g.value <= best.value {
			break
		}
		if b := s.lowerGuess(depth, g, max(target, best.value)); b.value > best.value {
			best = b
		}
	}
	s.table.put(n.key(), best)
	return best
}

// lowerGuess returns the worth of g, or a bound no higher than target. The
// outcome that takes most work, a clue of 1, comes last, when the others have
// made as much room for it as they can.
func (s *Search) lowerGuess(depth int, g guess, target float64) bound {
	if g.exact || g.value <= target {
		return g.bound
	}
	n := s.nodes[depth]
	excess := n.sum(g).value - target + float64(rounding*max(1, target/100))
	for _, i := range n.edges[g.from:g.to] {
		if excess <= 0 || s.meter.stopped {
			break
		}
		if o := &n.outcomes[i]; !o.exact {
			before := o.value
			s.lowerOutcome(depth, g, o, before-excess/o.chance)
			excess -= float64(o.chance * (before - o.value))
		}
	}
	return n.sum(g)
}

// lowerOutcome makes the outcome o of g exact, or lowers it to target.
func (s *Search) lowerOutcome(depth int, g guess, o *outcome, target float64) {
	// The search of an earlier outcome may have passed through this one.
	o.bound = s.known(o.state)
	if o.exact || o.value <= target {
		return
	}
	s.node(depth+1).become(s.nodes[depth], g.segment, o)
	o.bound = s.lower(depth+1, target)
}
