package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dropline/connectn/board"
)

// symbol is what a cell is drawn with, in lower case.
type symbol rune

// minusOne stands for the -1 with which arrays mark the second player.
const minusOne symbol = '¬'

const (
	blanks = " .*_-·0"
	// neutrals are empty cells in some pictures and a player's pieces in others.
	neutrals = "⚪⬜○◯⚫⬛🔵🟦"
	// pieces has those that usually start first.
	pieces = "x1r🔴🟥❌●o2" + string(minusOne) + "y🟡🟨🟠🟢🟣⭕"
)

var errTooLarge = errors.New("it has more than 1,000,000 cells")

func (s symbol) in(set string) bool { return strings.ContainsRune(set, rune(s)) }

func (s symbol) String() string {
	if s == minusOne {
		return "-1"
	}
	if s.in("xo") {
		return strings.ToUpper(string(s))
	}
	return string(s)
}

// drawing is what a form says about its cells, besides showing them.
type drawing struct {
	starter symbol // a colour that is known to start
	guess   symbol // a piece that is taken to start, unless the counts deny it
}

// readRows turns cells, top row first, into a game.
func (o Options) readRows(rows [][]symbol, form drawing) (Position, error) {
	var used []symbol
	for i, row := range rows {
		if len(row) != len(rows[0]) || len(row) == 0 {
			return Position{}, fmt.Errorf("row %d from the top has %d cells and the first has %d, but all must have as many", i+1, len(row), len(rows[0]))
		}
		for _, cell := range row {
			if !slices.Contains(used, cell) {
				used = append(used, cell)
			}
		}
	}
	shape, err := o.shapeShowing(board.Shape{Rows: len(rows), Cols: len(rows[0])})
	if err != nil {
		return Position{}, err
	}
	first, second, err := players(used)
	if err != nil {
		return Position{}, err
	}
	position, err := colour(shape, rows, first, second, form)
	if shape != o.Shape() && o.Given.N == 0 {
		position.assume("the board has %d rows and %d columns, and %d in a row is taken to win: --n says otherwise", shape.Rows, shape.Cols, shape.N)
	}
	return position, err
}

// players picks the two players out of the symbols in use, which are in the order
// of reading. One that has no piece yet is made up.
func players(used []symbol) (first, second symbol, err error) {
	found := slices.DeleteFunc(slices.Clone(used), func(s symbol) bool { return s.in(blanks) })
	if len(found) == len(used) { // The highest of the neutrals is the empty cell.
		if i := slices.IndexFunc(found, func(s symbol) bool { return s.in(neutrals) }); i >= 0 {
			found = slices.Delete(found, i, i+1)
		}
	}
	if len(found) > 2 || len(used)-len(found) > 1 {
		return 0, 0, fmt.Errorf("its cells are drawn with %q, but there can be only one symbol for each player and one for an empty cell", fmt.Sprint(used))
	}
	rank := func(s symbol) int { return strings.IndexRune(pieces+neutrals, rune(s)) }
	slices.SortFunc(found, func(a, b symbol) int { return cmp.Compare(rank(a), rank(b)) })
	switch len(found) {
	case 0:
		return 'x', 'o', nil
	case 2:
		return found[0], found[1], nil
	}
	for _, pair := range [][2]symbol{{'x', 'o'}, {'1', '2'}, {'1', minusOne}, {'r', 'y'}, {'🔴', '🟡'}} {
		if slices.Contains(pair[:], found[0]) {
			return pair[0], pair[1], nil
		}
	}
	return found[0], 'o', nil
}

// colour settles who started. X and 1 always do. Of two colours, either may have.
func colour(shape board.Shape, rows [][]symbol, first, second symbol, form drawing) (Position, error) {
	try := func(first, second symbol) (Position, error) {
		return fromGrid(shape, func(row, col int) board.Piece {
			switch rows[shape.Rows-1-row][col] {
			case first:
				return board.X
			case second:
				return board.O
			default:
				return board.Empty
			}
		}, names{board.X: first.String(), board.O: second.String()})
	}
	if second == form.guess {
		first, second = second, first
	}
	position, err := try(first, second)
	if fixed := first == form.starter || first == 'x' || first == '1' && second == '2'; fixed && form.guess == 0 {
		return position, err
	}
	if err != nil {
		swapped, errSwapped := try(second, first)
		if errSwapped != nil {
			return position, err
		}
		position, first = swapped, second
	}
	if played := position.Board.Played(); played > 0 && played%2 == 0 && position.Board.Winner() == board.Empty {
		position.assume("%v is taken to have started, and so to move", first)
	}
	return position, nil
}
