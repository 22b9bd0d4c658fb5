package notation

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"dropline/connectn/board"
)

// FromGrid returns a game that ends with the pieces that at gives for each cell,
// where row 0 is the bottom, or the reason why no game does. The order of its
// moves is invented. The search for one is bounded, to about a second; on boards
// much larger than the standard one it can give up, and then says so.
func FromGrid(shape board.Shape, at func(row, col int) board.Piece) (Position, error) {
	return fromGrid(shape, at, names{board.X: "X", board.O: "O"})
}

// names holds what the user calls each player.
type names [board.O + 1]string

// stacks holds the pieces of each column, from the bottom up.
type stacks [][]board.Piece

func fromGrid(shape board.Shape, at func(row, col int) board.Piece, name names) (Position, error) {
	b, err := board.New(shape)
	if err != nil {
		return Position{}, err
	}
	pieces := make(stacks, shape.Cols)
	var count [len(name)]int
	for col := range shape.Cols {
		for row := range shape.Rows {
			switch piece := at(row, col); {
			case piece == board.Empty:
			case piece > board.O:
				return Position{}, fmt.Errorf("column %d, row %d holds no player's piece", col+1, row+1)
			case len(pieces[col]) < row:
				return Position{}, fmt.Errorf("the piece in column %d, row %d from the bottom %w", col+1, row+1, errFloats)
			default:
				pieces[col] = append(pieces[col], piece)
				count[piece]++
			}
		}
	}
	lead := count[board.X] - count[board.O]
	if lead != 0 && lead != 1 {
		return Position{}, fmt.Errorf("there are %d of %s and %d of %s, but %[2]s starts, and so has as many pieces or one more",
			count[board.X], name[board.X], count[board.O], name[board.O])
	}
	moves, err := pieces.game(shape, board.O-board.Piece(lead), name)
	for _, col := range moves {
		err = errors.Join(err, b.Drop(col))
	}
	return Position{Board: b, Invented: b.Played()}, err
}

var errFloats = errors.New("floats over an empty cell")

// game returns moves that stack the pieces so, and win no sooner than the last.
func (s stacks) game(shape board.Shape, last board.Piece, name names) ([]int, error) {
	if groups, _ := s.groups(shape.N, last.Opponent()); groups > 0 {
		return nil, fmt.Errorf("%s has %d in a row, but %s has moved since", name[last.Opponent()], shape.N, name[last])
	}
	search := search{stacks: s}
	groups, through := s.groups(shape.N, last)
	if groups == 0 {
		return search.order()
	}
	err := fmt.Errorf("%s had %d in a row before the last move, whichever that was", name[last], shape.N)
	for col, stack := range s {
		if through[col] < groups {
			continue
		}
		s[col] = stack[:len(stack)-1]
		var moves []int
		moves, err = search.order()
		switch {
		case err == nil:
			return append(moves, col), nil
		case errors.Is(err, errGaveUp):
			return nil, err
		}
		s[col] = stack
	}
	return nil, err
}

// groups counts the groups that a player has filled, and for each column, those
// of them that its top piece is in.
func (s stacks) groups(n int, player board.Piece) (total int, throughTop []int) {
	holds := func(row, col int) bool {
		return col >= 0 && col < len(s) && row >= 0 && row < len(s[col]) && s[col][row] == player
	}
	throughTop = make([]int, len(s))
	for _, step := range []board.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: -1, Col: 1}} {
		for col, stack := range s {
			for row := range stack {
				length := 0
				for (length > 0 || !holds(row-step.Row, col-step.Col)) && holds(row+length*step.Row, col+length*step.Col) {
					length++
				}
				for i := 0; length >= n && i < length; i++ {
					if c := col + i*step.Col; row+i*step.Row == len(s[c])-1 {
						throughTop[c] += min(i+1, length-i, n, length-n+1)
					}
				}
				total += max(0, length-n+1)
			}
		}
	}
	return total, throughTop
}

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

// pile is a column that is being dealt out.
type pile struct {
	col, played int
	key         uint64 // summed over the moves, it stands for the heights
}

// order goes depth first, and remembers the heights that led nowhere.
func (s *search) order() ([]int, error) {
	var piles []pile
	total := 0
	keys := rand.NewPCG(0, 0)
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
			path = append(path, next)
			heights += piles[next].key
			continue
		}
		if len(path) == 0 {
			return nil, errNoOrder
		}
		dead[heights] = true
		s.deadEnds++
		back := &piles[path[len(path)-1]]
		back.played--
		path = path[:len(path)-1]
		heights -= back.key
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
