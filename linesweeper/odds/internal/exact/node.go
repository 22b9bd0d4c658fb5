package exact

// bound is an upper bound on a worth, or the worth itself.
type bound struct {
	value float64
	exact bool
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
	bound
	segment, chain int8
	second         bool  // the second cell of the chain rather than the first
	from, to       int32 // its part of node.edges
}

// outcome is a state that a guess may lead to.
type outcome struct {
	state
	bound
	chance      float64
	left, right segment // what becomes of the segment of the guess
}

// sum returns the bound on g that follows from those on its outcomes.
func (n *node) sum(g guess) bound {
	sum := bound{exact: true}
	for _, i := range n.edges[g.from:g.to] {
		o := &n.outcomes[i]
		sum.value += float64(o.chance * o.value)
		sum.exact = sum.exact && o.exact
	}
	return sum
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

// become makes n the outcome o of a guess in the given segment of parent.
func (n *node) become(parent *node, guessed int8, o *outcome) {
	n.state = o.state
	n.segments = append(n.segments[:0], parent.segments[:guessed]...)
	n.segments = append(n.segments, parent.segments[guessed+1:]...)
	for _, s := range [...]segment{o.left, o.right} {
		if s != noCells {
			n.segments = append(n.segments, s)
		}
	}
}
