package notation

import (
	"errors"
	"math/rand/v2"

	"dropline/connectn/board"
)

// The bounds of a search. The standard board has 7^7 sets of heights in all, so
// there it never gives up.
const (
	mostLooks    = 1 << 28
	mostDeadEnds = 1 << 20
)

var (
	errNoOrder = errors.New("no order of moves stacks the pieces so, with the players taking turns")
	errGaveUp  = errors.New("there are too many pieces to find an order of moves for: give the moves instead")
)

// search deals stacks out into moves by which the players take turns.
type search struct {
	stacks          stacks
	looks, deadEnds int // spent so far
}

func newSearch(s stacks) *search { return &search{stacks: s} }

// pile is a column that is being dealt out.
type pile struct {
	col, played int
	key         uint64 // summed over the moves, it stands for the heights
}

// order goes depth first, and remembers the heights that led nowhere.
func (s *search) order() ([]int, error) {
	var piles []pile
	total, keys := 0, rand.NewPCG(0, 0)
	s.looks += len(s.stacks)
	for col, stack := range s.stacks {
		total += len(stack)
		if len(stack) > 0 {
			piles = append(piles, pile{col: col, key: keys.Uint64()})
		}
	}
	var path []int // indexes into piles
	var heights uint64
	dead := map[uint64]bool{}
	for len(path) < total {
		s.looks += len(piles)
		if s.looks > mostLooks || s.deadEnds > mostDeadEnds {
			return nil, errGaveUp
		}
		turn := board.X + board.Piece(len(path)%2)
		if next := s.choose(piles, turn, func(p pile) bool { return dead[heights+p.key] }); next >= 0 {
			piles[next].played++
			path, heights = append(path, next), heights+piles[next].key
			continue
		}
		if len(path) == 0 {
			return nil, errNoOrder
		}
		dead[heights] = true
		s.deadEnds++
		back := &piles[path[len(path)-1]]
		back.played--
		path, heights = path[:len(path)-1], heights-back.key
	}
	for i, index := range path {
		path[i] = piles[index].col
	}
	return path, nil
}

// choose returns the pile to play from, or -1. It takes the one with most pieces
// to come, since a column that is left to the end has no other to take turns with.
func (s *search) choose(piles []pile, turn board.Piece, leadsNowhere func(pile) bool) int {
	best, most := -1, 0
	for i, p := range piles {
		if toCome := s.stacks[p.col][p.played:]; len(toCome) > most && toCome[0] == turn && !leadsNowhere(p) {
			best, most = i, len(toCome)
		}
	}
	return best
}
