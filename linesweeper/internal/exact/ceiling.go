package exact

import "math"

// ceiling bounds a state's worth from above by solving an easier game, in
// which only the tally counts: the player chooses, as play goes, which kind of
// chain lies next to which, and is paid at once for all but one pair of cells
// in each chain. Any real arrangement is one of those choices.
type ceiling struct {
	safe    int
	strides [3]int
	// worths[i][n] is the worth of tally i with n cascades to run, or for
	// n = 0 that of its best guess. It is 0 until it is known.
	worths [][3]float64
	budget *budget
}

// newCeiling prepares for all tallies that can follow from start, which has
// the given number of unknown cells on a line with safe safe cells.
func newCeiling(start tally, cells, safe int, work *budget) *ceiling {
	// A new chain takes three free cells, of which one is a mine.
	spare := int(start.spare)
	linked := int(start.odd+start.even) + min(spare, (start.slots()-spare)/2)
	c := &ceiling{safe: safe, budget: work}
	c.strides[0] = spare + 1
	c.strides[1] = c.strides[0] * (int(start.free) + 1)
	c.strides[2] = c.strides[1] * (min(linked, cells/2) + 1)
	c.worths = make([][3]float64, c.strides[2]*(min(linked, cells/3)+1))
	return c
}

// lookUp returns the worth of t with some cascades to run. With none, it is a bound
// on the worth of going on from any state with that tally.
func (c *ceiling) lookUp(t tally, cascades int) float64 {
	i := int(t.spare) + int(t.free)*c.strides[0] + int(t.even)*c.strides[1] + int(t.odd)*c.strides[2]
	known := &c.worths[i][cascades]
	switch {
	case *known != 0:
	case !c.budget.spend(ceilingWork):
		*known = float64(c.safe)
	case cascades == 0:
		*known = max(c.bestGuess(t), math.SmallestNonzeroFloat64)
	default:
		*known = c.bestCascade(t, cascades)
	}
	return *known
}

// worth returns the worth of t with some cascades still to run.
func (c *ceiling) worth(t tally, cascades int) float64 {
	if cascades > 0 {
		return c.lookUp(t, cascades)
	}
	points := c.safe - (t.slots() - int(t.spare)) - int(t.odd+t.even)
	return max(float64(points), c.lookUp(t, 0))
}

// kinds holds the tally of one chain of each kind.
var kinds = [...]tally{{free: 1}, {odd: 1}, {even: 1}}

func (t tally) has(kind tally) bool {
	return t.free >= kind.free && t.odd >= kind.odd && t.even >= kind.even
}

// settle takes a chain of the given kind out of t, in the state whose near end
// is a mine or not. It returns the chance of that state, and 1 if the far end
// is safe and so starts a cascade.
func (t tally) settle(kind tally, nearMine bool) (rest tally, chance float64, cascades int) {
	rest = t.minus(kind)
	switch {
	case kind.even == 1 && nearMine:
		return rest, 0.5, 1
	case kind.even == 1:
		return rest, 0.5, 0
	case nearMine:
		rest.spare--
		return rest, float64(t.spare) / float64(t.slots()), 0
	}
	return rest, float64(t.slots()-int(t.spare)) / float64(t.slots()), 1
}

// weighted returns chance times the worth of t, which need not exist if the
// chance is 0.
func (c *ceiling) weighted(chance float64, t tally, cascades int) float64 {
	if chance == 0 {
		return 0
	}
	return float64(chance * c.worth(t, cascades))
}

// bestCascade lets one cascade meet a wall or the best kind of chain.
func (c *ceiling) bestCascade(t tally, cascades int) float64 {
	best := c.worth(t, cascades-1)
	for _, kind := range kinds {
		if !t.has(kind) {
			continue
		}
		sum := 0.0
		for _, nearMine := range [...]bool{false, true} {
			rest, chance, onward := t.settle(kind, nearMine)
			sum += c.weighted(chance, rest, cascades-1+onward)
		}
		best = max(best, sum)
	}
	return best
}

func (c *ceiling) bestGuess(t tally) float64 {
	best := 0.0
	if t.even > 0 {
		best = c.weighted(0.5, t.minus(tally{even: 1}), 1)
	}
	if t.odd > 0 {
		rest, chance, _ := t.settle(tally{odd: 1}, false)
		best = max(best, c.weighted(chance, rest, 2))
		rest, chance, _ = t.settle(tally{odd: 1}, true)
		best = max(best, c.weighted(chance, rest, 0))
	}
	if t.free > 0 && t.slots() > int(t.spare) {
		rest, chance, _ := t.settle(tally{free: 1}, false)
		best = max(best, chance*c.bestNeighbours(rest))
	}
	return best
}

// bestNeighbours returns the worth of a safe free cell, already taken out of
// t, beside a wall or between the best two kinds of chain.
func (c *ceiling) bestNeighbours(t tally) float64 {
	best := c.worth(t, 1)
	for i, left := range kinds {
		for _, right := range kinds[i:] {
			if t.has(left.plus(right)) {
				best = max(best, c.between(t, left, right))
			}
		}
	}
	return best
}

// between sums over the clues: 0 and 2 settle both neighbours, 1 links them.
func (c *ceiling) between(t, left, right tally) float64 {
	var sum, linkChance float64
	for _, nearMine := range [...]bool{false, true} {
		half, first, leftward := t.settle(left, nearMine)
		if first == 0 {
			continue
		}
		rest, same, rightward := half.settle(right, nearMine)
		sum += c.weighted(first*same, rest, leftward+rightward)
		linkChance += float64(first * (1 - same))
	}
	return sum + c.weighted(linkChance, t.linked(left, right), 0)
}

// linked returns t with two of its chains joined into one.
func (t tally) linked(left, right tally) tally {
	t = t.minus(left).minus(right)
	switch left.even + right.even {
	case 0: // Exactly one of two odd chains had a spare mine.
		t.spare--
		t.even++
	case 1:
		t.odd++
	default:
		t.even++
	}
	return t
}
