package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
)

// grid is a board as it is drawn, before it is known which piece started.
type grid struct {
	shape board.Shape
	cells []symbol
	order CellOrder
}

func (g grid) at(row, col int) symbol {
	if g.order == rowsDown || g.order == columnsDown {
		row = g.shape.Rows - 1 - row
	}
	if g.order.byColumns() {
		return g.cells[col*g.shape.Rows+row]
	}
	return g.cells[row*g.shape.Cols+col]
}

func (g grid) count(piece symbol) int { return strings.Count(string(g.cells), string(piece)) }

// startedBy returns a game that reaches the grid.
func (g grid) startedBy(first, second symbol) (Position, error) {
	players := []symbol{first, second}
	position, err := FromGrid(g.shape, func(row, col int) board.Piece { return board.Piece(slices.Index(players, g.at(row, col)) + 1) })
	if err != nil && first != 'x' && strings.Contains(err.Error(), "X") {
		err = fmt.Errorf("with %v as X, %w", first, err)
	}
	position.starter = first
	return position, err
}

func (o Options) namesPiece() bool { return o.First != "" || o.Mover != "" || o.Turn != "" }

// findGame settles who started, by the options if they say.
func (p parser) findGame(g grid) (Position, error) {
	name := cmp.Or(p.First, p.Mover)
	named := flatCells(name)
	if p.namesPiece() && (len(named) != 1 || named[0].in(blanks)) {
		return Position{}, fmt.Errorf("%.20q is no player's piece", name)
	}
	first, second, err := players(slices.Concat(g.cells, named))
	if err != nil {
		return Position{}, err
	}
	if !p.namesPiece() {
		return p.findStarter(g, first, second)
	}
	namesStarter := p.First != "" || g.count(first) == g.count(second)
	if (named[0] == first) == namesStarter {
		return g.startedBy(first, second)
	}
	return g.startedBy(second, first)
}

// findStarter takes the usual piece to have started. Of two colours, the board may show that
// the other did, but then that may be so on boards that cannot show it.
func (p parser) findStarter(g grid, first, second symbol) (Position, error) {
	isRule := first == 'x' || second == '2' || p.Format == fenForm
	unknown := func(cause error) error {
		remedies := []remedy{
			startsRemedy(second),
			{fmt.Sprint(first, " is to move on every board"), fmt.Sprint("--mover ", first), func(o *Options) { o.Mover = first.String() }},
		}
		if p.Format == tableForm || p.Format == jsonForm {
			remedies = append(remedies, remedy{when: "a field has the piece to move", flag: "--turn FIELD"})
		}
		return doubt(cause, remedies...)
	}
	position, err := g.startedBy(first, second)
	switch {
	case err != nil:
		swapped, swappedErr := g.startedBy(second, first)
		if swappedErr != nil {
			return Position{}, err
		}
		if isRule {
			return Position{}, unknown(err)
		}
		position = swapped
		p.seen.secondStarted = true
	case position.Invented == 0, position.Board.Turn() == board.O, position.Board.Winner() != board.Empty:
		return position, nil // Who started is plain, or makes no difference.
	case slices.Equal(flatCells(p.turn), []symbol{second}):
		return Position{}, unknown(fmt.Errorf("a field says that %v is to move, and so started", second))
	case !isRule:
		position.Assumed = fmt.Sprintf("%v is taken to have started, and so to move", first)
		p.seen.firstAssumed = true
	}
	if p.seen.secondStarted && p.seen.firstAssumed {
		return Position{}, unknown(fmt.Errorf("%v starts some of these games, so who is to move in others is not known", second))
	}
	return position, nil
}

func startsRemedy(piece symbol) remedy {
	return remedy{fmt.Sprint(piece, " starts every game"), fmt.Sprint("--first ", piece), func(o *Options) { o.First = piece.String() }}
}

// players picks the two players out of a board's cells, the one that usually starts
// first. One that has no piece yet is made up.
func players(cells []symbol) (first, second symbol, err error) {
	empty := slices.IndexFunc(cells, func(s symbol) bool { return s.in(blanks) })
	if empty < 0 { // The first of the neutrals is the empty cell.
		empty = slices.IndexFunc(cells, func(s symbol) bool { return s.in(neutrals) })
	}
	found := slices.DeleteFunc([]symbol(pieces+neutrals+blanks), func(s symbol) bool {
		isEmpty := empty >= 0 && s == cells[empty]
		return isEmpty || !slices.Contains(cells, s)
	})
	if len(found) > 2 || !only(found, pieces+neutrals) {
		return 0, 0, fmt.Errorf("its pieces are drawn with %q, but there can be only one symbol for each player and one for an empty cell", fmt.Sprint(found))
	}
	for _, pair := range [][]symbol{{'x', 'o'}, {'1', '2'}, {'1', minusOne}, {'r', 'y'}, {'🔴', '🟡'}} {
		if only(found, string(pair)) {
			return pair[0], pair[1], nil
		}
	}
	return found[0], append(found, 'o')[1], nil
}
