package notation

import (
	"errors"
	"fmt"

	"dropline/connectn/board"
)

// FromGrid returns a game that ends with the pieces that at gives for each cell,
// where row 0 is the bottom, or the reason why no game does. The order of its
// moves is invented. The search for one is bounded, to about a second; on boards
// much larger than the standard one it can give up, and then says so.
func FromGrid(shape board.Shape, at func(row, col int) board.Piece) (Position, error) {
	return fromGrid(shape, at, [...]string{board.X: "X", board.O: "O"})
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
	pieces, count := make(stacks, shape.Cols), [len(name)]int{}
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
	search := newSearch(s)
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
