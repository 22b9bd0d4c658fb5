package bitboard

import (
	"cmp"
	"math/bits"
	"slices"
)

// groupSet is a set of the groups on a roster.
type groupSet uint64

const rosterSize = 64

func size(set groupSet) int { return bits.OnesCount64(uint64(set)) }

// group is N cells in a straight line.
type group struct {
	members cells
	support cells // the members, and the cells under them
}

// roster numbers the groups that moves are rated by. It leaves out the vertical
// ones, which are seldom more than a feint.
type roster struct {
	groups, open []group
	total        [wordBits]uint8    // how many groups run through each cell
	through      [wordBits]groupSet // those of them that have a number
}

func newRoster(g *geometry) *roster {
	r := new(roster)
	for _, d := range g.directions {
		for starts := d.starts; d.step != stepUp && starts != 0; starts &= starts - 1 {
			members := spread(lowest(starts), d.step, g.shape.N)
			var support cells
			for rest := members; rest != 0; rest &= rest - 1 {
				r.total[index(rest)]++
				support |= g.column[index(rest)] & (rest ^ (rest - 1))
			}
			r.groups = append(r.groups, group{members, support})
		}
	}
	return r
}

// enrol numbers the groups that can still be made from p. If there are too many,
// it takes those that need the fewest moves.
func (r *roster) enrol(p *position) {
	r.open = r.open[:0]
	for _, g := range r.groups {
		if held := g.members & p.filled; held&p.mine == 0 || held&^p.mine == 0 {
			r.open = append(r.open, g)
		}
	}
	if len(r.open) > rosterSize {
		slices.SortStableFunc(r.open, func(a, b group) int {
			return cmp.Compare(count(a.support&^p.filled), count(b.support&^p.filled))
		})
		r.open = r.open[:rosterSize]
	}
	clear(r.through[:])
	for number, g := range r.open {
		for rest := g.members; rest != 0; rest &= rest - 1 {
			r.through[index(rest)] |= 1 << number
		}
	}
}

// stake is the groups where a player has at least one piece, and at least two.
type stake struct {
	one, two groupSet
}

// stakes is how far both players have got in each group.
type stakes struct {
	counted cells
	players [2]stake // by the parity of the cells left on the player's turn
}

// update adds the pieces of p that are not counted yet.
func (s *stakes) update(r *roster, p *position) {
	for fresh := p.filled ^ s.counted; fresh != 0; fresh &= fresh - 1 {
		cell := index(fresh)
		owner := &s.players[(p.left^has(^p.mine, cell))&1]
		owner.two |= owner.one & r.through[cell]
		owner.one |= r.through[cell]
	}
	s.counted = p.filled
}
