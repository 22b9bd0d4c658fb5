package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"dropline/connectn/board"
	"dropline/connectn/notation"
)

// Game is a game of ConnectN as far as its log can tell.
type Game struct {
	Rows, Cols int
	Moves      string
	// LeastN and MostN bound the N that it was played with. A log never says N,
	// but a winning group that is just long enough gives it away.
	LeastN, MostN int
	// Invented is how many of the first moves are in an order that was made up,
	// because the log shows their pieces arriving at once. They must not be judged.
	Invented int
}

var errNoGame = errors.New("no order of legal moves leads to this board")

// FindGame returns the whole game of ConnectN that a frame belongs to, without
// the moves that were taken back.
func (l *Log) FindGame(ctx context.Context, frame int) (Game, error) {
	last := l.MoveAt(frame)
	for last < l.Moves() && !l.stops[last].decided && l.stops[last+1].sameGame {
		last++
	}
	final, err := l.Frame(l.FrameOf(last))
	switch {
	case err != nil:
		return Game{}, err
	case !final.hasPieces():
		return Game{}, errors.New("this game has no move to review")
	}
	arrivals, err := l.arrivals(ctx, last, final)
	if err != nil {
		return Game{}, err
	}
	moves, invented, err := order(arrivals, final)
	if err != nil {
		return Game{}, err
	}
	if invented == len(moves) && strings.HasSuffix(final.Announcement(), "won!") {
		return Game{}, errors.New("the log opens after this game was won, so it has no move to review")
	}
	var text strings.Builder
	for _, col := range moves {
		fmt.Fprintf(&text, "%d,", col+1)
	}
	shape := final.Shape()
	return boundN(ctx, Game{Rows: shape.Rows, Cols: shape.Cols, Moves: text.String(), Invented: invented}, final.Announcement())
}

// arrivals returns the pieces of the final board by the move since which they have
// been there, earliest first. It reads frames only where several cells changed.
func (l *Log) arrivals(ctx context.Context, last int, final Frame) (arrivals [][]board.Cell, err error) {
	standing := map[board.Cell]bool{}
	for col := range final.Shape().Cols {
		for row := range final.Height(col) {
			standing[board.Cell{Row: row, Col: col}] = true
		}
	}
	for move := last; len(standing) > 0; move-- {
		arrived, err := l.arrivedAt(move, standing, final)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return nil, err
		}
		for _, cell := range arrived {
			delete(standing, cell)
		}
		arrivals = append(arrivals, arrived)
	}
	slices.Reverse(arrivals)
	return arrivals, nil
}

// arrivedAt returns those of the standing pieces that were not there before a move.
func (l *Log) arrivedAt(move int, standing map[board.Cell]bool, final Frame) (arrived []board.Cell, err error) {
	stop := l.stops[move]
	if stop.oneChange {
		if cell := (board.Cell{Row: int(stop.row), Col: int(stop.col)}); standing[cell] {
			arrived = append(arrived, cell)
		}
		return arrived, nil
	}
	var before Frame
	if stop.sameGame {
		before, err = l.Frame(l.FrameOf(move - 1))
		if err != nil {
			return nil, err
		}
	}
	sameBoard := before.Kind == ConnectN && before.Shape() == final.Shape()
	for cell := range standing {
		if !sameBoard || before.At(cell.Row, cell.Col) != final.At(cell.Row, cell.Col) {
			arrived = append(arrived, cell)
		}
	}
	return arrived, nil
}

// order returns the moves that made the arrivals. Turns tell the order of two
// pieces that came together. That of more is invented, with all before them.
func order(arrivals [][]board.Cell, final Frame) (moves []int, invented int, err error) {
	shape := final.Shape()
	shape.N = math.MaxInt
	known := len(arrivals)
	for known > 0 && len(arrivals[known-1]) <= 2 {
		known--
	}
	heights := make([]int, shape.Cols)
	for _, cell := range slices.Concat(arrivals[:known]...) {
		heights[cell.Col]++
	}
	opening, err := notation.FromGrid(shape, func(row, col int) board.Piece {
		if row < heights[col] {
			return final.At(row, col)
		}
		return board.Empty
	})
	if err != nil {
		return nil, 0, fmt.Errorf("the log opens on a board that cannot be played: %w", err)
	}
	moves = opening.Board.Moves()
	inTurn := func(cell board.Cell) bool { return final.At(cell.Row, cell.Col) == board.X+board.Piece(len(moves)%2) }
	for _, cells := range arrivals[known:] {
		if len(cells) == 2 && inTurn(cells[1]) {
			slices.Reverse(cells)
		}
		for _, cell := range cells {
			if !inTurn(cell) || cell.Row != heights[cell.Col] {
				return nil, 0, errNoGame
			}
			moves = append(moves, cell.Col)
			heights[cell.Col]++
		}
	}
	return moves, opening.Invented, nil
}

// boundN finds the values of N under which the game ends as announced.
func boundN(ctx context.Context, game Game, announcement string) (Game, error) {
	least := func(holds func(b *board.Board) bool) int {
		return 1 + sort.Search(max(game.Rows, game.Cols), func(i int) bool {
			if ctx.Err() != nil {
				return true
			}
			b, err := board.Parse(board.Shape{Rows: game.Rows, Cols: game.Cols, N: i + 1}, game.Moves)
			return err == nil && holds(b)
		})
	}
	playable := least(func(*board.Board) bool { return true })
	unwon := least(func(b *board.Board) bool { return b.Winner() == board.Empty })
	switch announcement {
	case "":
		game.LeastN, game.MostN = unwon, math.MaxInt
	case "Tie Game": // The course program also says so after a win in the last cell.
		game.LeastN, game.MostN = playable, math.MaxInt
	default:
		game.LeastN, game.MostN = playable, unwon-1
	}
	if err := ctx.Err(); err != nil || game.LeastN > game.MostN {
		return Game{}, cmp.Or(err, errNoGame)
	}
	return game, nil
}
