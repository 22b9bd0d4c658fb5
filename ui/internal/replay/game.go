package replay

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"

	"dropline/connectn/board"
)

// Game is a game of ConnectN as far as its log can tell.
type Game struct {
	Rows, Cols int
	Moves      string
	// LeastN and MostN bound the N that it was played with. A log never says N,
	// but a winning row that is just long enough gives it away.
	LeastN, MostN int
}

var errNoGame = errors.New("no order of legal moves leads to this board")

// Game returns the whole game of ConnectN that a frame belongs to, without the
// moves that were taken back.
func (l *Log) Game(frame int) (Game, error) {
	lastMove, final, err := l.endOfGame(l.MoveAt(frame))
	if err != nil {
		return Game{}, err
	}
	arrivals, err := l.arrivals(lastMove, final)
	if err != nil {
		return Game{}, err
	}
	shape := final.Shape()
	search := moveOrder{final: final, arrivals: arrivals, heights: make([]int, shape.Cols), budget: 2*len(arrivals) + 100_000}
	if len(arrivals) == 0 {
		return Game{}, errors.New("this game has no move to review")
	}
	if !search.extend() {
		return Game{}, errNoGame
	}
	var moves strings.Builder
	for _, col := range search.moves {
		fmt.Fprintf(&moves, "%d,", col+1)
	}
	return boundN(Game{Rows: shape.Rows, Cols: shape.Cols, Moves: moves.String()}, final.Announcement())
}

// endOfGame goes on from a move until the game is decided, left or started anew.
func (l *Log) endOfGame(move int) (lastMove int, final Frame, err error) {
	final, err = l.Frame(l.FrameOf(move))
	for ; err == nil && move < l.Moves() && final.Announcement() == ""; move++ {
		var next Frame
		if next, err = l.Frame(l.FrameOf(move + 1)); err != nil || !next.hasPieces() || next.Shape() != final.Shape() {
			break
		}
		final = next
	}
	return move, final, err
}

// arrivals returns, for each piece of the final board, the move since which it
// has been there.
func (l *Log) arrivals(lastMove int, final Frame) (map[board.Cell]int, error) {
	arrivals := map[board.Cell]int{}
	var standing []board.Cell
	for col := range final.Shape().Cols {
		for row := range final.Height(col) {
			standing = append(standing, board.Cell{Row: row, Col: col})
		}
	}
	for move := lastMove; move >= 0 && len(standing) > 0; move-- {
		frame, err := l.Frame(l.FrameOf(move))
		if err != nil {
			return nil, err
		}
		if frame.Kind != ConnectN || frame.Shape() != final.Shape() {
			break
		}
		older := standing[:0]
		for _, cell := range standing {
			if frame.At(cell.Row, cell.Col) == final.At(cell.Row, cell.Col) {
				arrivals[cell], older = move, append(older, cell)
			}
		}
		standing = older
	}
	return arrivals, nil
}

// moveOrder searches for turns that build the final board. Arrivals settle the
// order, but for pieces that came together, as in a game that opens in progress.
type moveOrder struct {
	final    Frame
	arrivals map[board.Cell]int
	heights  []int
	moves    []int
	budget   int
}

func (m *moveOrder) extend() bool {
	if len(m.moves) == len(m.arrivals) {
		return true
	}
	turn := [...]board.Piece{board.X, board.O}[len(m.moves)%2]
	for _, col := range m.earliest() {
		if m.budget--; m.budget < 0 || m.final.At(m.heights[col], col) != turn {
			continue
		}
		m.heights[col]++
		m.moves = append(m.moves, col)
		if m.extend() {
			return true
		}
		m.heights[col]--
		m.moves = m.moves[:len(m.moves)-1]
	}
	return false
}

// earliest returns the columns whose next piece arrived first.
func (m *moveOrder) earliest() (cols []int) {
	first := math.MaxInt
	for col, row := range m.heights {
		switch arrival, ok := m.arrivals[board.Cell{Row: row, Col: col}]; {
		case ok && arrival < first:
			first, cols = arrival, append(cols[:0], col)
		case ok && arrival == first:
			cols = append(cols, col)
		}
	}
	return cols
}

// boundN finds the values of N under which the game ends as announced.
func boundN(game Game, announcement string) (Game, error) {
	least := func(holds func(b *board.Board) bool) int {
		return 1 + sort.Search(max(game.Rows, game.Cols), func(i int) bool {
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
	if game.LeastN > game.MostN {
		return Game{}, errNoGame
	}
	return game, nil
}
